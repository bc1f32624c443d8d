//! The edits that let code mean, inside the bundle, what it meant in a crate of its own.
//!
//! A path into another crate is left as it is. Each module gets a glob import of the crate's
//! *prelude* instead, which has the names of its dependencies. A name of the module's own hides
//! those, as it did before, and any other clash does not compile.

use super::cfg::{self, compiled, Condition};
use super::text::{edited, Edit, Text};
use super::tokens::{
    attribute, before, end, follows_separator, group, is_bare_call, is_macro_call, is_punct,
    is_word, list, start, starts_path,
};
use super::HOME;
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Delimiter, Group, TokenTree};
use std::collections::BTreeMap;

/// Attributes that change nothing in what a program does. Any other is kept, so that one which
/// needs a procedural macro fails to compile, and is not lost without a word.
const IDLE_ATTRIBUTES: &str =
    "doc warn deny forbid must_use deprecated rustfmt clippy diagnostic debugger_visualizer";

/// What a false condition becomes. Items that carry it are not loaded, and rustc drops the rest.
pub const NEVER: &str = "cfg(any())";

/// A crate, or the solution with its modules.
#[derive(Clone, Default)]
pub struct Unit {
    /// The module under [`HOME`] that a crate becomes. The solution stays where it is.
    pub module: Option<String>,
    /// The crates that it may name and that are inlined, with their modules.
    pub roots: BTreeMap<String, String>,
    pub edition: String,
    pub is_published: bool,
    /// The conditions that cargo sets for it, such as `feature="std"`.
    pub conditions: Vec<String>,
}

impl Unit {
    /// The name of its prelude, which is a module under [`HOME`].
    pub fn prelude(&self) -> String {
        self.module.as_ref().map_or("for_main".to_owned(), |module| format!("for_{module}_"))
    }

    pub fn import_of_prelude(&self) -> String {
        format!("#[allow(unused_imports)]use crate::{HOME}::{}::*;", self.prelude())
    }

    fn path(&self) -> String {
        self.module.as_ref().map_or("crate".to_owned(), |module| format!("crate::{HOME}::{module}"))
    }
}

pub struct Rewriter<'a> {
    /// The crate that the code was written in.
    home: &'a Unit,
    /// The crate that it is compiled in, which for an exported macro is its caller's.
    caller: &'a Unit,
    /// Evaluate its conditions and drop its idle attributes. The solution keeps all of those.
    tidies: bool,
    /// Look for the macros that it calls in its `home`.
    has_local_macros: bool,
    /// It is the body of an exported macro, which has to suit as many callers as it can.
    is_exported: bool,
    edits: Vec<Edit>,
}

/// Where some tokens stand.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Module,
    Item,
    /// The definition of a macro.
    Macro,
    /// The arguments of one.
    Call,
}

impl<'a> Rewriter<'a> {
    fn new(unit: &'a Unit) -> Self {
        Self {
            home: unit,
            caller: unit,
            tidies: true,
            has_local_macros: false,
            is_exported: false,
            edits: vec![],
        }
    }

    pub fn solution(unit: &'a Unit, text: &Text) -> Vec<Edit> {
        let mut rewriter = Self { tidies: false, ..Self::new(unit) };
        rewriter.visit(&text.tokens, Within::Module);
        rewriter.edits
    }

    /// The bodies of its exported macros are left for [`Self::exported_macro`].
    pub fn file(unit: &'a Unit, text: &Text) -> String {
        let mut rewriter = Self::new(unit);
        rewriter.visit(&text.tokens, Within::Module);
        format!("{}\n{}", edited(&text.source, &rewriter.edits), unit.import_of_prelude())
    }

    pub fn exported_macro(
        body: &str,
        home: &'a Unit,
        caller: &'a Unit,
        has_local_macros: bool,
    ) -> Result<String> {
        let mut rewriter = Self { caller, has_local_macros, is_exported: true, ..Self::new(home) };
        rewriter.visit(&Text::new(body.to_owned())?.tokens, Within::Macro);
        Ok(edited(body, &rewriter.edits))
    }

    fn replace(&mut self, tokens: &[TokenTree], new: impl Into<String>) {
        self.edits.push((start(&tokens[0])..end(&tokens[tokens.len() - 1]), new.into()));
    }

    fn insert(&mut self, at: usize, new: String) {
        self.edits.push((at..at, new));
    }

    fn visit(&mut self, tokens: &[TokenTree], within: Within) {
        let mut done = 0;
        let mut is_exported = false;
        let all = tokens.iter().enumerate().collect_vec();
        for (index, token) in if self.tidies { all } else { compiled(tokens).collect() } {
            if index < done {
                continue;
            }
            if let Some((inside, after)) = attribute(tokens, index) {
                is_exported |= is_word(inside.first(), "macro_export") && within == Within::Module;
                done = self.visit_attribute(tokens, index..after, &inside, within);
                continue;
            }
            match token {
                TokenTree::Group(_) if is_exported && self.home.module.is_some() => {
                    is_exported = false;
                }
                TokenTree::Group(group) => self.visit_group(tokens, index, group, within),
                TokenTree::Ident(_) => done = self.visit_word(tokens, index, within),
                _ => {}
            }
        }
    }

    fn visit_group(&mut self, tokens: &[TokenTree], index: usize, group: &Group, within: Within) {
        let called = before(tokens, index, 2).filter(|_| is_punct(before(tokens, index, 1), '!'));
        let inside = list(group.stream());
        if is_word(called, "stringify") {
            return;
        }
        if is_word(called, "cfg") && self.tidies {
            let condition = cfg::evaluate(&inside, &self.caller.conditions);
            return self.replace(&tokens[index..=index], format!("({condition})"));
        }
        if is_word(before(tokens, index, 1), "pub") && inside.len() == 1 {
            if is_word(inside.first(), "crate") && self.caller.module.is_some() && !self.is_exported
            {
                self.replace(&inside, format!("in {}", self.caller.path()));
            }
            return;
        }
        let name_length = if is_punct(before(tokens, index, 2), '$') { 2 } else { 1 };
        let is_module = is_word(before(tokens, index, name_length + 1), "mod");
        let inner = match within {
            Within::Macro | Within::Call => within,
            _ if is_word(before(tokens, index, 3), "macro_rules") => Within::Macro,
            _ if index >= 2 && is_macro_call(tokens, index - 2) => Within::Call,
            _ if is_module => within,
            _ => Within::Item,
        };
        // A `$name:ident` after `mod` is a pattern, and no module.
        if is_module && group.delimiter() == Delimiter::Brace && within != Within::Call {
            let solutions = self.is_exported.then(|| Unit::default().import_of_prelude());
            let imports = self.home.import_of_prelude() + &solutions.unwrap_or_default();
            self.insert(group.span_close().byte_range().start, imports);
        }
        self.visit(&inside, inner);
    }

    /// Returns the index up to which the tokens are dealt with.
    fn visit_word(&mut self, tokens: &[TokenTree], index: usize, within: Within) -> usize {
        let word = tokens[index].to_string();
        let previous = before(tokens, index, 1);
        let is_variable = is_punct(previous, '$');
        let is_2015 = self.home.edition == "2015";
        let is_old = is_2015 || self.home.edition == "2018";
        match word.as_str() {
            "crate" if is_variable && self.home.module.is_some() => {
                self.replace(&tokens[index - 1..=index], self.home.path());
            }
            _ if is_variable => {}
            "crate" => self.replace(&tokens[index..=index], self.caller.path()),
            "extern" if is_word(tokens.get(index + 1), "crate") => {
                return self.visit_extern_crate(tokens, index);
            }
            // What is inlined is no more than `pub(crate)`, and in a binary that is as good.
            "pub" if !self.tidies && is_word(tokens.get(index + 1), "use") => {
                self.replace(&tokens[index..=index], "pub(crate)");
            }
            // A macro may make a condition of it.
            "feature"
                if self.tidies
                    && within == Within::Call
                    && is_punct(tokens.get(index + 1), '=')
                    && tokens.get(index + 2).is_some_and(is_literal) =>
            {
                let condition = &tokens[index..index + 3];
                self.replace(
                    condition,
                    cfg::evaluate(condition, &self.caller.conditions).to_string(),
                );
            }
            // In edition 2021, `pat` began to match `A | B` too.
            "pat"
                if is_old && is_punct(previous, ':') && is_punct(before(tokens, index, 3), '$') =>
            {
                self.replace(&tokens[index..=index], "pat_param");
            }
            _ if follows_separator(tokens, index) && starts_path(tokens, index - 2) => {
                self.visit_absolute_path(&tokens[index - 2..=index], &word);
            }
            // In edition 2015, an import starts from the crate's root.
            "self" | "super" | "std" | "core" => {}
            _ if is_2015 && is_word(previous, "use") => {
                self.insert(start(&tokens[index]), format!("{}::", self.home.path()));
            }
            _ if self.has_local_macros && is_bare_call(tokens, index) => {
                self.insert(start(&tokens[index]), format!("{}::", self.home.path()));
            }
            _ => {}
        }
        index + 1
    }

    /// `tokens` are `::` and the path's first word.
    fn visit_absolute_path(&mut self, tokens: &[TokenTree], word: &str) {
        match self.caller.roots.get(word) {
            _ if word == "std" || word == "core" => {}
            _ if self.home.edition == "2015" => {
                self.replace(tokens, format!(" {}::{word}", self.home.path()));
            }
            Some(_) => {
                self.replace(tokens, format!(" crate::{HOME}::{}::{word}", self.caller.prelude()));
            }
            None if word == "alloc" => self.replace(tokens, " ::std"),
            None => {}
        }
    }

    /// An inlined crate is imported from the prelude instead. Returns the index after its name.
    fn visit_extern_crate(&mut self, tokens: &[TokenTree], index: usize) -> usize {
        let name = tokens.get(index + 2).map(ToString::to_string).unwrap_or_default();
        let statement = &tokens[index..tokens.len().min(index + 3)];
        if self.caller.roots.contains_key(&name) {
            self.replace(
                statement,
                format!("use crate::{HOME}::{}::{name}", self.caller.prelude()),
            );
        } else if name == "self" && self.caller.module.is_some() {
            self.replace(statement, format!("use {}", self.caller.path()));
        }
        index + 3
    }

    /// Returns the index up to which the tokens are dealt with.
    fn visit_attribute(
        &mut self,
        tokens: &[TokenTree],
        place: std::ops::Range<usize>,
        inside: &[TokenTree],
        within: Within,
    ) -> usize {
        let after = place.end;
        let inlined = extern_crate(tokens, after).filter(|it| self.caller.roots.contains_key(it));
        if is_word(inside.first(), "macro_use") && inlined.is_some() {
            self.replace(&tokens[place], "#[allow(unused_imports)]");
            return after;
        }
        if !self.tidies {
            return after;
        }
        // No parser will see the items in a macro, so its tests are dropped here.
        let item_end = cfg::item_end(tokens, after);
        if within == Within::Macro
            && cfg::is_off(inside, &self.caller.conditions)
            && item_end > after
        {
            self.replace(&tokens[place.start..item_end], "");
            return item_end;
        }
        let opening = if place.len() == 2 { "#" } else { "#!" };
        let kept = self.tidied(inside, within);
        let mut new = kept.iter().map(|kept| format!("{opening}[{kept}]")).join("");
        if new.is_empty() && within == Within::Call && attribute(tokens, after).is_none() {
            // The macro may insist on one.
            new = format!("{opening}[doc=\"\"]");
        }
        self.replace(&tokens[place], new);
        after
    }

    /// The attributes that take the place of one.
    fn tidied(&self, inside: &[TokenTree], within: Within) -> Vec<String> {
        let whole =
            || vec![inside.iter().cloned().collect::<proc_macro2::TokenStream>().to_string()];
        let name = inside.first().map(ToString::to_string).unwrap_or_default();
        let arguments = group(inside.get(1), Delimiter::Parenthesis).map(|it| list(it.stream()));
        let arguments = arguments.unwrap_or_default();
        let mut parts = arguments.split(|it| is_punct(Some(it), ',')).filter(|it| !it.is_empty());
        // In a macro's pattern, a variable has to stay.
        let has_variable = whole()[0].contains('$') && inside.iter().all(|it| !is_literal(it));
        match name.as_str() {
            _ if has_variable && !whole()[0].contains("feature") => whole(),
            "cfg" => match cfg::evaluate(&arguments, &self.caller.conditions) {
                // A macro may have matched on it.
                Condition::Known(true) if matches!(within, Within::Module | Within::Item) => vec![],
                condition => vec![format!("cfg({condition})")],
            },
            "cfg_attr" => {
                let condition = cfg::evaluate(parts.next().unwrap_or(&[]), &self.caller.conditions);
                let then = parts.flat_map(|part| self.tidied(part, within)).collect_vec();
                match condition {
                    Condition::Known(true) => then,
                    Condition::Open(_) if !then.is_empty() => {
                        vec![format!("cfg_attr({condition},{})", then.join(","))]
                    }
                    _ => vec![],
                }
            }
            // Some lints are errors unless they are allowed.
            "allow" | "expect" => {
                let lints = parts.filter(|lint| lint.len() == 1).map(|lint| &lint[0]).join(",");
                (!lints.is_empty()).then(|| format!("allow({lints})")).into_iter().collect()
            }
            "test" | "bench" => vec![NEVER.to_owned()],
            _ if IDLE_ATTRIBUTES.split(' ').contains(&name.as_str()) => vec![],
            _ => whole(),
        }
    }
}

fn is_literal(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Literal(_))
}

/// The crate's name, if the item that goes on at `from` is an `extern crate`.
pub fn extern_crate(tokens: &[TokenTree], from: usize) -> Option<String> {
    let at = cfg::keyword_at(tokens, from);
    let is_one = is_word(tokens.get(at), "extern") && is_word(tokens.get(at + 1), "crate");
    tokens.get(at + 2).filter(|_| is_one).map(ToString::to_string)
}

/// A macro that only calls another.
pub fn forward(name: &str, path: &str) -> String {
    format!("macro_rules!{name}{{($($t:tt)*)=>{{{path}!{{$($t)*}}}}}}")
}
