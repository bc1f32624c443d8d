//! A trait's method that nothing names goes from the trait and from each of its impls. Most impls
//! for numbers are made by macros, so it goes from their bodies too.

use super::cfg::ends_an_item;
use super::sight::Sight;
use super::subject::own_trait;
use super::tokens::{group, is_punct, is_word, list};
use super::tree::ItemId;
use super::words::plain;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::BTreeSet;

pub struct Trimmer<'a, 'b, 'c> {
    pub sight: &'a mut Sight<'b, 'c>,
    /// Where the macro is defined.
    pub module: ItemId,
    /// The names that stay.
    pub named: &'a BTreeSet<String>,
    /// The names that it has cut.
    pub cut: BTreeSet<String>,
}

impl Trimmer<'_, '_, '_> {
    pub fn trim(&mut self, code: &TokenStream) -> TokenStream {
        let mut tokens = list(code.clone());
        let mut last_impl = None;
        for index in 0..tokens.len() {
            if is_word(tokens.get(index), "impl") {
                last_impl = last_impl.or(Some(index));
            }
            let header = last_impl.take_if(|_| ends_an_item(&tokens[index]));
            let TokenTree::Group(old) = &tokens[index] else { continue };
            let header = header.map(|start| tokens[start + 1..index].iter().cloned().collect());
            let inside = match header.and_then(|it| own_trait(self.sight, self.module, &it)) {
                Some(methods) => self.without_unnamed(&list(old.stream()), &methods),
                None => self.trim(&old.stream()),
            };
            let mut new = Group::new(old.delimiter(), inside);
            new.set_span(old.span());
            tokens[index] = new.into();
        }
        tokens.into_iter().collect()
    }

    /// `methods` are those of the trait whose impl has this body.
    fn without_unnamed(&mut self, body: &[TokenTree], methods: &BTreeSet<String>) -> TokenStream {
        let mut kept = TokenStream::new();
        for member in body.split_inclusive(ends_an_item) {
            let name =
                method_name(member).filter(|it| methods.contains(it) && !self.named.contains(it));
            match name {
                Some(name) => _ = self.cut.insert(name),
                None => kept.extend(member.iter().cloned()),
            }
        }
        kept
    }
}

/// `None` unless the tokens are plainly one method: attributes, `fn`, a name and a body.
fn method_name(member: &[TokenTree]) -> Option<String> {
    let at = super::cfg::keyword_at(member, 0);
    let has_body = group(member.last(), Delimiter::Brace).is_some();
    let is_method = has_body && is_word(member.get(at), "fn") && !is_punct(member.get(at + 1), '$');
    member.get(at + 1).filter(|_| is_method).map(plain)
}
