//! Evaluates `cfg` conditions as far as they are known before the judge compiles.

use super::tokens::{group, is_punct, list};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

pub enum Condition {
    Known(bool),
    /// What is left for the judge's compiler to decide, such as `debug_assertions`.
    Open(TokenStream),
}

pub fn evaluate(condition: &[TokenTree], features: &[String]) -> Condition {
    let name = condition.first().map(ToString::to_string).unwrap_or_default();
    let inside = group(condition.get(1), Delimiter::Parenthesis)
        .map(|group| list(group.stream()))
        .unwrap_or_default();
    let parts = inside.split(|token| is_punct(Some(token), ',')).filter(|part| !part.is_empty());
    let mut parts = parts.map(|part| evaluate(part, features));
    match (name.as_str(), condition) {
        ("feature", [_, _, wanted]) => Condition::Known(
            features.iter().any(|feature| wanted.to_string().trim_matches('"') == feature),
        ),
        ("test" | "doc" | "doctest" | "docsrs", _) => Condition::Known(false),
        ("not", _) => match parts.next() {
            Some(Condition::Open(rest)) => Condition::Open(quote!(not(#rest))),
            known => Condition::Known(matches!(known, Some(Condition::Known(false)))),
        },
        ("all" | "any", [word, _]) => {
            let (deciding, mut open) = (name == "any", vec![]);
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
            let found = match evaluate(&list(condition.parse().unwrap()), &["std".to_owned()]) {
                Condition::Known(value) => value.to_string(),
                Condition::Open(rest) => rest.to_string(),
            };
            assert_eq!(found, wanted);
        }
    }
}
