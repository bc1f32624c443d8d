//! Writes tokens as text, on one line and compactly.

use super::tokens::{before, end, is_bare_call, is_punct, is_word, list, start};
use proc_macro2::{Delimiter, Group, Spacing, TokenTree};

/// How the tokens of one item are written.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    /// Keep a space where the source had one, since `stringify!` shows it.
    pub keeps_spaces: bool,
    /// Do that inside macros. Those of a published crate print no code but in a panic.
    pub is_users: bool,
    /// The macros that the solution hides, each with the path to call it by.
    pub hidden: &'a [(&'a str, String)],
}

/// The user's code on one line.
pub fn one_line(tokens: &[TokenTree]) -> String {
    write(tokens, Style { keeps_spaces: true, is_users: true, hidden: &[] })
}

/// With a space only where two tokens would otherwise read as one, unless the style keeps more.
pub fn write(tokens: &[TokenTree], style: Style) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let previous = before(tokens, index, 1);
        let is_apart = |previous| match style.keeps_spaces {
            true => end(previous) < start(token) || is_word_like(previous) && is_word_like(token),
            false => needs_space(previous, token),
        };
        if previous.is_some_and(is_apart) {
            text.push(' ');
        }
        let hidden = style.hidden.iter().find(|(name, _)| is_word(Some(token), name));
        if let Some((_, path)) = hidden.filter(|_| is_bare_call(tokens, index)) {
            text += &format!(" {path}::");
        }
        let is_macro = is_punct(previous, '!') || is_word(before(tokens, index, 3), "macro_rules");
        let keeps_spaces = style.keeps_spaces || is_macro && style.is_users;
        text += &match token {
            TokenTree::Group(group) => write_group(group, Style { keeps_spaces, ..style }),
            TokenTree::Literal(literal) => write_literal(literal),
            _ => token.to_string(),
        };
    }
    text
}

fn write_group(group: &Group, style: Style) -> String {
    let inside = list(group.stream());
    let text = write(&inside, style);
    let is_padded =
        || inside.first().is_some_and(|it| group.span_open().byte_range().end < start(it));
    match group.delimiter() {
        Delimiter::Brace if style.keeps_spaces && is_padded() => format!("{{ {text} }}"),
        Delimiter::Brace => format!("{{{text}}}"),
        Delimiter::Bracket => format!("[{text}]"),
        _ => format!("({text})"),
    }
}

/// On one line, whatever it holds.
fn write_literal(literal: &proc_macro2::Literal) -> String {
    let text = literal.to_string();
    match text.contains('\n').then(|| syn::Lit::new(literal.clone())) {
        Some(syn::Lit::Str(string)) => format!("{:?}", string.value()),
        Some(syn::Lit::ByteStr(bytes)) => format!("b\"{}\"", bytes.value().escape_ascii()),
        _ => text,
    }
}

fn is_word_like(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_))
}

fn needs_space(first: &TokenTree, second: &TokenTree) -> bool {
    use TokenTree::{Ident, Literal, Punct};
    match (first, second) {
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        // `name'a` and `name#` are reserved prefixes.
        (Ident(_) | Literal(_), Punct(next)) => {
            "'#".contains(next.as_char()) || first.to_string().ends_with('.')
        }
        (Punct(first), Punct(next)) => {
            first.spacing() == Spacing::Alone
                && !",;".contains(first.as_char())
                && !",;$'".contains(next.as_char())
        }
        _ => false,
    }
}
