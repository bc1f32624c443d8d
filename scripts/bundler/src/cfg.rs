//! Evaluates `cfg` conditions as far as they are known before the judge compiles.

use super::tokens::{attribute, group, is_punct, is_word, list};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use std::fmt;

pub enum Condition {
    Known(bool),
    /// What is left for the judge's compiler to decide, such as `debug_assertions`.
    Open(TokenStream),
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Known(true) => formatter.write_str("all()"),
            Self::Known(false) => formatter.write_str("any()"),
            Self::Open(rest) => rest.fmt(formatter),
        }
    }
}

/// `set` are the conditions that hold for the crate, such as `feature="std"`.
pub fn evaluate(condition: &[TokenTree], set: &[String]) -> Condition {
    let name = condition.first().map(ToString::to_string).unwrap_or_default();
    let inside = group(condition.get(1), Delimiter::Parenthesis)
        .map(|group| list(group.stream()))
        .unwrap_or_default();
    let parts = inside.split(|token| is_punct(Some(token), ',')).filter(|part| !part.is_empty());
    let mut parts = parts.map(|part| evaluate(part, set));
    match (name.as_str(), condition) {
        _ if set.contains(&condition.iter().map(ToString::to_string).collect()) => {
            Condition::Known(true)
        }
        // A feature that a macro is given could be any, so the bundle is made not to compile.
        ("feature", [_, _, _, _]) => Condition::Open(quote!(feature = unknown)),
        ("feature", _) => Condition::Known(false),
        ("test" | "doc" | "doctest" | "docsrs", _) => Condition::Known(false),
        ("not", _) => match parts.next() {
            Some(Condition::Open(rest)) => Condition::Open(quote!(not(#rest))),
            known => Condition::Known(matches!(known, Some(Condition::Known(false)))),
        },
        ("all" | "any", [word, _]) => {
            let deciding = name == "any";
            let mut open = vec![];
            for part in parts {
                match part {
                    Condition::Known(value) if value == deciding => return part,
                    Condition::Known(_) => {}
                    Condition::Open(rest) => open.push(rest),
                }
            }
            if open.is_empty() {
                Condition::Known(!deciding)
            } else {
                Condition::Open(quote!(#word(#(#open),*)))
            }
        }
        _ => Condition::Open(condition.iter().cloned().collect()),
    }
}

/// The tokens and their places, less the items and statements that a judge does not compile.
pub fn compiled(tokens: &[TokenTree]) -> impl Iterator<Item = (usize, &TokenTree)> {
    let mut skip_to = 0;
    tokens.iter().enumerate().filter(move |&(index, _)| {
        if let Some((inside, after)) =
            attribute(tokens, index).filter(|it| index >= skip_to && it.1 == index + 2)
        {
            if is_off(&inside, &[]) {
                skip_to = item_end(tokens, after);
            }
        }
        index >= skip_to
    })
}

/// Whether an attribute keeps its item from being compiled.
pub fn is_off(attribute: &[TokenTree], set: &[String]) -> bool {
    let condition = group(attribute.get(1), Delimiter::Parenthesis)
        .filter(|_| is_word(attribute.first(), "cfg"));
    is_word(attribute.first(), "test")
        || condition
            .is_some_and(|it| matches!(evaluate(&list(it.stream()), set), Condition::Known(false)))
}

/// The index after the item that goes on at `from`. For a field or a match arm it is `from`.
pub fn item_end(tokens: &[TokenTree], from: usize) -> usize {
    let keyword = tokens.get(keyword_at(tokens, from));
    let is_item = "use mod fn impl extern macro_rules".split(' ').any(|it| is_word(keyword, it));
    let is_import = is_word(keyword, "use");
    let ends = |&at: &usize| match is_import {
        true => is_punct(tokens.get(at), ';'),
        false => ends_an_item(&tokens[at]),
    };
    (from..tokens.len()).find(ends).filter(|_| is_item).map_or(from, |end| end + 1)
}

pub fn ends_an_item(token: &TokenTree) -> bool {
    is_punct(Some(token), ';') || group(Some(token), Delimiter::Brace).is_some()
}

/// The index after the attributes and the visibility of the item that goes on at `from`.
pub fn keyword_at(tokens: &[TokenTree], mut from: usize) -> usize {
    while let Some((_, after)) = attribute(tokens, from) {
        from = after;
    }
    if is_word(tokens.get(from), "pub") {
        from += 1 + usize::from(group(tokens.get(from + 1), Delimiter::Parenthesis).is_some());
    }
    from
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_only_the_unknown() {
        for (condition, wanted) in [
            (r#"any(test, feature = "std")"#, "true"),
            (r#"all(feature = "std", not(feature = "serde"))"#, "true"),
            (r#"all(debug_assertions, feature = "serde")"#, "false"),
            (r#"all(not(debug_assertions), feature = "std")"#, "all (not (debug_assertions))"),
        ] {
            let found =
                match evaluate(&list(condition.parse().unwrap()), &[r#"feature="std""#.to_owned()])
                {
                    Condition::Known(value) => value.to_string(),
                    Condition::Open(rest) => rest.to_string(),
                };
            assert_eq!(found, wanted);
        }
    }
}
