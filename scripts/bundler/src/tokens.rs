//! Small questions about tokens, for the passes that work before or without parsing.

use anyhow::{anyhow, Result};
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

pub fn lex(source: &str) -> Result<TokenStream> {
    source.parse().map_err(|error| anyhow!("cannot read the source: {error}"))
}

pub fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

pub fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(word)) if word == wanted)
}

pub fn group(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<&Group> {
    match token {
        Some(TokenTree::Group(group)) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

/// The token `steps` before the one at `index`.
pub fn before(tokens: &[TokenTree], index: usize, steps: usize) -> Option<&TokenTree> {
    tokens.get(index.checked_sub(steps)?)
}

/// Whether `::` begins at `index`.
pub fn is_separator(tokens: &[TokenTree], index: usize) -> bool {
    matches!(tokens.get(index), Some(TokenTree::Punct(punct)) if punct.as_char() == ':' && punct.spacing() == Spacing::Joint)
        && is_punct(tokens.get(index + 1), ':')
}

pub fn follows_separator(tokens: &[TokenTree], index: usize) -> bool {
    index >= 2 && is_separator(tokens, index - 2)
}

/// Whether the word at `index` is a later segment of a path. After a leading `::` it is the first.
pub fn continues_path(tokens: &[TokenTree], index: usize) -> bool {
    follows_separator(tokens, index) && !starts_path(tokens, index - 2)
}

/// Whether the `::` at `index` is a leading one.
pub fn starts_path(tokens: &[TokenTree], index: usize) -> bool {
    const KEYWORDS: &str =
        "use in as let mut return for impl dyn if else match while where break const move";
    match before(tokens, index, 1) {
        Some(TokenTree::Ident(word)) => KEYWORDS.split(' ').any(|keyword| word == keyword),
        // `Vec<u8>::new` goes on, and `-> ::std::u8` or `impl<T> ::std::Drop` begins.
        Some(TokenTree::Punct(punct)) if punct.as_char() == '>' => {
            punct.span().byte_range().end < start(&tokens[index])
        }
        _ => true,
    }
}

/// Whether the word at `index` is a field or a method, and not the end of a range.
pub fn follows_dot(tokens: &[TokenTree], index: usize) -> bool {
    is_punct(before(tokens, index, 1), '.') && !is_punct(before(tokens, index, 2), '.')
}

/// What stands between the brackets of an attribute that begins at `index`, and the index after it.
pub fn attribute(tokens: &[TokenTree], index: usize) -> Option<(Vec<TokenTree>, usize)> {
    let brackets = index + 1 + usize::from(is_punct(tokens.get(index + 1), '!'));
    let inside = group(tokens.get(brackets), Delimiter::Bracket)
        .filter(|_| is_punct(tokens.get(index), '#'))?;
    Some((list(inside.stream()), brackets + 1))
}

/// Whether the word at `index` is followed by `!` and brackets.
pub fn is_macro_call(tokens: &[TokenTree], index: usize) -> bool {
    matches!(&tokens[index..], [TokenTree::Ident(_), bang, TokenTree::Group(_), ..] if is_punct(Some(bang), '!'))
}

/// Whether the word at `index` calls a macro by its name alone.
pub fn is_bare_call(tokens: &[TokenTree], index: usize) -> bool {
    is_macro_call(tokens, index)
        && !follows_separator(tokens, index)
        && !is_punct(before(tokens, index, 1), '$')
        && !["if", "while", "match", "return", "in"].iter().any(|it| is_word(tokens.get(index), it))
}

pub fn start(token: &TokenTree) -> usize {
    token.span().byte_range().start
}

pub fn end(token: &TokenTree) -> usize {
    token.span().byte_range().end
}

/// The index of the first attribute, or else of the visibility, of the item whose keyword is at
/// `index`.
pub fn item_start(tokens: &[TokenTree], mut index: usize) -> usize {
    index -= (1..=2).find(|&back| is_word(before(tokens, index, back), "pub")).unwrap_or(0);
    while index >= 2 && attribute(tokens, index - 2).is_some_and(|(_, after)| after == index) {
        index -= 2;
    }
    index
}
