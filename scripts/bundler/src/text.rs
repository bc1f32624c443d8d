//! The user's own text, and the edits to it. No edit adds or removes a line.

use super::cfg::compiled;
use super::tokens::{before, end, is_macro_call, is_punct, is_word, lex, list, start};
use super::write::one_line;
use anyhow::{ensure, Result};
use itertools::Itertools;
use proc_macro2::TokenTree;
use std::ops::Range;
use std::path::Path;

pub struct Text {
    pub source: String,
    pub tokens: Vec<TokenTree>,
}

pub type Edit = (Range<usize>, String);

/// `source` with the edits made. An edit that overlaps an earlier one is left out.
pub fn edited(source: &str, edits: &[Edit]) -> String {
    let mut text = String::new();
    let mut done = 0;
    for (range, new) in edits.iter().sorted_by_key(|edit| (edit.0.start, edit.0.end)) {
        if range.start >= done {
            let line_ends = source[range.clone()].matches('\n').count();
            text.extend([&source[done..range.start], new, &"\n".repeat(line_ends)]);
            done = range.end;
        }
    }
    text + &source[done..]
}

impl Text {
    pub fn new(source: String) -> Result<Self> {
        // The lexer passes over a byte-order mark, and counts its bytes.
        Ok(Self { tokens: list(lex(&source)?), source })
    }

    pub fn with(&self, edits: &[Edit]) -> Result<Self> {
        Self::new(edited(&self.source, edits))
    }

    /// The dialect that the file is to have, and the edit of `const DIALECT: &str` that gives it
    /// that.
    pub fn dialect(
        &self,
        asked: Option<&str>,
        known: &[String],
    ) -> Result<(Option<String>, Option<Edit>)> {
        let first = self
            .tokens
            .windows(2)
            .position(|pair| is_word(pair.first(), "const") && is_word(pair.last(), "DIALECT"));
        let definition = self
            .tokens
            .iter()
            .skip(first.unwrap_or(usize::MAX))
            .take_while(|token| !is_punct(Some(token), ';'));
        let Some(value) = definition
            .last()
            .filter(|value| value.to_string().starts_with('"') && !known.is_empty())
        else {
            let is_default = asked.is_none_or(|asked| asked == known[0]);
            ensure!(
                is_default,
                "cannot set the dialect: the file has no `const DIALECT: &str = \"…\";`"
            );
            return Ok((known.first().cloned(), None));
        };
        let dialect = asked.map_or(value.to_string().trim_matches('"').to_owned(), str::to_owned);
        ensure!(
            known.contains(&dialect),
            "DIALECT is {value}, which is not among the header's dialects"
        );
        let edit = (value.span().byte_range(), format!("{dialect:?}"));
        Ok((Some(dialect), Some(edit)))
    }

    /// What `pick` finds at the tokens that are compiled, at any depth.
    pub fn find<T>(&self, pick: impl Fn(&[TokenTree], usize) -> Option<T> + Copy) -> Vec<T> {
        fn under<T>(
            tokens: &[TokenTree],
            pick: impl Fn(&[TokenTree], usize) -> Option<T> + Copy,
        ) -> Vec<T> {
            let at = |(index, token): (usize, &TokenTree)| match token {
                TokenTree::Group(group) => under(&list(group.stream()), pick),
                _ => pick(tokens, index).into_iter().collect(),
            };
            compiled(tokens).flat_map(at).collect()
        }
        under(&self.tokens, pick)
    }

    pub fn own_modules(&self) -> Vec<String> {
        self.find(|tokens, index| {
            is_word(before(tokens, index, 1), "mod").then(|| tokens[index].to_string())
        })
    }

    pub fn own_macros(&self) -> Vec<String> {
        self.find(|tokens, index| {
            is_word(before(tokens, index, 2), "macro_rules").then(|| tokens[index].to_string())
        })
    }

    /// With each file that it includes in the place of its macro. It is the text of `file`.
    pub fn with_inclusions(self, file: &Path) -> Result<Self> {
        if !self.source.contains("include") {
            return Ok(self);
        }
        self.with(&self.find(|tokens, index| inclusion(tokens, index, file)))
    }

    /// The lines that call std's `dbg!`.
    pub fn debugging_lines(&self) -> Vec<usize> {
        let is_call = |tokens: &[TokenTree], index| {
            is_word(tokens.get(index), "dbg") && is_macro_call(tokens, index)
        };
        let lines = self.find(|tokens, index| {
            is_call(tokens, index).then(|| tokens[index].span().start().line)
        });
        lines
            .into_iter()
            .filter(|_| !self.own_macros().contains(&"dbg".to_owned()))
            .dedup()
            .collect()
    }
}

/// `None` for a file that cannot be included, so that the macro stays and does not compile.
fn inclusion(tokens: &[TokenTree], index: usize, from: &Path) -> Option<Edit> {
    let name = is_macro_call(tokens, index).then(|| tokens[index].to_string())?;
    let TokenTree::Group(path) = tokens.get(index + 2).filter(|_| name.starts_with("include"))?
    else {
        return None;
    };
    let file =
        from.with_file_name("").join(syn::parse2::<syn::LitStr>(path.stream()).ok()?.value());
    let contents = std::fs::read_to_string(&file).ok()?;
    let mut last = index + 2;
    let text = match name.as_str() {
        "include_str" => format!("{contents:?}"),
        "include" => {
            let code =
                Text::new(contents.replace("\r\n", "\n")).ok()?.with_inclusions(&file).ok()?;
            if syn::parse_str::<syn::File>(&code.source).is_ok() {
                // Items take no semicolon after them.
                last += usize::from(is_punct(tokens.get(index + 3), ';'));
                one_line(&code.tokens)
            } else {
                format!("({})", one_line(&code.tokens))
            }
        }
        _ => return None,
    };
    Some((start(&tokens[index])..end(&tokens[last]), text))
}
