//! What an item may make beside itself: the names that a macro call defines, and impls, which take
//! effect from wherever they stand. It goes by the text of the item and of the macros that it calls.

use super::tokens::{before, group, is_macro_call, is_punct, is_word, list};
use super::tree::{ItemId, Kind, Tree};
use super::words::{plain, Words};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeSet, HashMap};

const DEFINING_KEYWORDS: [&str; 11] =
    ["fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod", "ref", "mut"];

/// These make nothing but what their arguments spell out.
const STD_MACROS: &str = "assert assert_eq assert_ne cfg compile_error concat dbg debug_assert \
    debug_assert_eq debug_assert_ne eprint eprintln format format_args matches panic print println \
    stringify thread_local todo unimplemented unreachable vec write writeln";

pub fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split_whitespace().any(|known| known == name)
}

#[derive(Clone, Default)]
pub struct Made {
    pub names: BTreeSet<String>,
    /// For each impl, what stands between `impl` and its bounds or its body.
    pub impls: Vec<TokenStream>,
    /// It has an import, a trait or a macro, whose uses no name gives away.
    pub has_hidden_uses: bool,
    /// It calls a macro of another crate, which may make any impl.
    pub calls_a_stranger: bool,
    /// The item's own words, and those of the macros that it calls.
    pub words: BTreeSet<String>,
    /// The types that it defines. `$` stands for those that a macro is given.
    types: BTreeSet<String>,
    /// One of its names is among the arguments.
    is_named_by_arguments: bool,
    /// The macros that it calls where an item may stand.
    calls: BTreeSet<String>,
}

impl Made {
    /// For the items from `first` on that make anything.
    pub fn by_each(tree: &Tree, first: ItemId) -> Vec<(ItemId, Self)> {
        let mut macros = HashMap::new();
        let mut all = vec![];
        for (id, item) in tree.items.iter().enumerate().skip(first) {
            if matches!(item.kind, Kind::Module(_) | Kind::Macro | Kind::Use(_)) {
                continue;
            }
            let is_call = matches!(item.kind, Kind::MacroCall);
            let mut made = Self::default();
            if is_call {
                made.scan(&list(item.tokens.clone()), true);
            } else {
                // The impl that it is itself is no part of this.
                let parts = item.members.iter().map(|member| &member.tokens).chain([&item.tokens]);
                parts.for_each(|part| made.scan_bodies(&list(part.clone())));
            }
            made.follow_calls(tree, tree.crate_of(id), &mut macros);
            if is_call {
                made.finish_call(&item.tokens);
            } else {
                made.finish_definition();
            }
            if is_call || !made.impls.is_empty() {
                made.words.extend(Words::of(&item.tokens).all());
                all.push((id, made));
            }
        }
        all
    }

    fn finish_call(&mut self, call: &TokenStream) {
        if self.is_named_by_arguments || self.calls_a_stranger {
            self.names.extend(Words::of(call).items);
        }
    }

    /// What a function's body defines is its own, but for the impls of other types.
    fn finish_definition(&mut self) {
        let types = std::mem::take(&mut self.types);
        self.impls
            .retain(|header| !header.clone().into_iter().any(|it| types.contains(&plain(it))));
        self.names.clear();
        self.has_hidden_uses = false;
        self.calls_a_stranger = false;
    }

    fn follow_calls(&mut self, tree: &Tree, home: ItemId, known: &mut HashMap<ItemId, Self>) {
        let mut followed = BTreeSet::new();
        while let Some(name) = self.calls.pop_first() {
            if !followed.insert(name.clone()) {
                continue;
            }
            self.calls_a_stranger |= tree.macros(home, &name).is_empty() && !is_std_macro(&name);
            for &id in tree.macros(home, &name) {
                self.add(known.entry(id).or_insert_with(|| Self::by_macro(&tree.items[id].tokens)));
            }
        }
    }

    fn by_macro(definition: &TokenStream) -> Self {
        let mut made = Self { words: Words::of(definition).all().collect(), ..Self::default() };
        let bodies = definition.clone().into_iter().filter_map(|token| match token {
            TokenTree::Group(body) => Some(list(body.stream())),
            _ => None,
        });
        bodies.for_each(|body| made.scan(&body, true));
        made
    }

    fn add(&mut self, other: &Self) {
        self.names.extend(other.names.iter().cloned());
        self.impls.extend(other.impls.iter().cloned());
        self.words.extend(other.words.iter().cloned());
        self.types.extend(other.types.iter().cloned());
        self.calls.extend(other.calls.iter().cloned());
        self.has_hidden_uses |= other.has_hidden_uses;
        self.is_named_by_arguments |= other.is_named_by_arguments;
    }

    fn scan_bodies(&mut self, item: &[TokenTree]) {
        for token in item {
            if let Some(body) = group(Some(token), Delimiter::Brace) {
                self.scan(&list(body.stream()), false);
            }
        }
    }

    /// `is_outermost` is false inside another item, whose names are not the module's.
    fn scan(&mut self, tokens: &[TokenTree], is_outermost: bool) {
        let mut is_in_item = false;
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(inner) => {
                    let is_body = inner.delimiter() == Delimiter::Brace;
                    self.scan(&list(inner.stream()), is_outermost && !(is_in_item && is_body));
                    is_in_item &= !is_body;
                }
                TokenTree::Ident(word) => {
                    let word = word.to_string();
                    self.scan_word(tokens, index, &word, is_outermost && !is_in_item);
                    is_in_item |= ["fn", "impl", "mod", "trait"].contains(&word.as_str());
                }
                _ => is_in_item &= !is_punct(Some(token), ';'),
            }
        }
    }

    fn scan_word(&mut self, tokens: &[TokenTree], index: usize, word: &str, is_outermost: bool) {
        let next = tokens.get(index + 1);
        if is_punct(before(tokens, index, 1), '\'') || is_punct(before(tokens, index, 1), '$') {
            // A macro that is given as an argument may be any.
            self.calls.extend(is_macro_call(tokens, index).then(String::new));
        } else if word == "impl" && begins_an_item(tokens, index) {
            let ends = |it: &&TokenTree| {
                is_word(Some(it), "where") || group(Some(it), Delimiter::Brace).is_some()
            };
            self.impls
                .push(tokens[index + 1..].iter().take_while(|it| !ends(it)).cloned().collect());
        } else if is_macro_call(tokens, index) && (is_outermost || begins_an_item(tokens, index)) {
            self.calls.insert(plain(word));
        } else if DEFINING_KEYWORDS.contains(&word) {
            let is_type = ["struct", "enum", "union", "trait"].contains(&word);
            self.types.extend(next.filter(|_| is_type).map(plain));
            self.names.extend(next.filter(|_| is_outermost).map(plain));
            self.is_named_by_arguments |= is_outermost && is_punct(next, '$');
        }
        self.has_hidden_uses |= is_outermost && ["use", "trait", "macro_rules"].contains(&word);
    }
}

/// As `impl` does not in `-> impl Iterator` or in `&impl Display`.
fn begins_an_item(tokens: &[TokenTree], index: usize) -> bool {
    match before(tokens, index, 1) {
        None | Some(TokenTree::Group(_)) => true,
        Some(TokenTree::Punct(punct)) => ";*+?".contains(punct.as_char()),
        // After a variable such as `$unsafety`, too.
        word => is_word(word, "unsafe") || is_punct(before(tokens, index, 2), '$'),
    }
}
