//! The modules and items of all that may be inlined.

use super::import::Import;
use super::rewrite::NEVER;
use super::tokens::{attribute, is_word, list};
use super::words::plain;
use super::HOME;
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote, ToTokens};
use std::collections::HashMap;
use std::mem;

pub type ItemId = usize;

/// The solution, which is the module around all the others.
pub const ROOT: ItemId = 0;
/// The module that holds the crates.
pub const CRATES_HOME: ItemId = 1;
/// Stands for whatever the tree does not hold, such as std.
pub const OUTSIDE: ItemId = 2;

pub struct Item {
    pub parent: ItemId,
    /// Empty if it has none.
    pub name: String,
    pub kind: Kind,
    /// The whole item, less any members or children.
    pub tokens: TokenStream,
    /// Of a trait or an impl.
    pub members: Vec<Member>,
    pub visibility: Visibility,
}

pub enum Kind {
    Module(Vec<ItemId>),
    Use(Import),
    /// A struct, an enum or a union.
    Type,
    /// A type alias, with its parameters and what it stands for.
    Alias(TokenStream),
    Trait,
    /// With its parameters, its trait and its type.
    Impl {
        header: TokenStream,
        is_inherent: bool,
    },
    /// A macro that the code after it sees.
    Macro,
    /// A macro that is found by a path. Its `tokens` are its attributes.
    Exported {
        body: String,
        has_local_macros: bool,
        /// The same macro where it is defined.
        in_place: ItemId,
    },
    /// A call that stands for items.
    MacroCall,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Private,
    /// Within its crate at most.
    Restricted,
    Public,
}

pub struct Member {
    /// Empty for a macro call.
    pub name: String,
    pub tokens: TokenStream,
    pub is_method: bool,
}

#[derive(Default)]
pub struct Tree {
    pub items: Vec<Item>,
    /// By module and name. Glob imports are under `*`.
    names: HashMap<ItemId, HashMap<String, Vec<ItemId>>>,
    /// Those of [`Kind::Macro`], by crate and name.
    macros: HashMap<ItemId, HashMap<String, Vec<ItemId>>>,
}

impl Tree {
    pub fn new() -> Self {
        let mut tree = Self::default();
        let home = format_ident!("{HOME}");
        tree.items.push(Item::new(ROOT, "", Kind::Module(vec![]), quote!()));
        tree.add(ROOT, HOME, Kind::Module(vec![]), quote!(mod #home));
        tree.items.push(Item::new(ROOT, "", Kind::Other, quote!()));
        tree
    }

    /// The macros that a crate's own code may call by this bare name.
    pub fn macros(&self, home: ItemId, name: &str) -> &[ItemId] {
        self.macros.get(&home).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    pub fn named(&self, module: ItemId, name: &str) -> &[ItemId] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    pub fn children(&self, module: ItemId) -> &[ItemId] {
        match &self.items[module].kind {
            Kind::Module(children) => children,
            _ => &[],
        }
    }

    pub fn is_module(&self, id: ItemId) -> bool {
        matches!(self.items[id].kind, Kind::Module(_))
    }

    /// The module of the crate that an item belongs to. The solution's own modules belong to
    /// `ROOT`.
    pub fn crate_of(&self, id: ItemId) -> ItemId {
        match self.items[id].parent {
            ROOT => ROOT,
            CRATES_HOME => id,
            parent => self.crate_of(parent),
        }
    }

    /// A module counts as inside itself.
    pub fn is_inside(&self, id: ItemId, module: ItemId) -> bool {
        id == module || id != ROOT && self.is_inside(self.items[id].parent, module)
    }

    /// Whether a glob import in the module `viewer` may take the item.
    pub fn is_visible(&self, id: ItemId, viewer: ItemId) -> bool {
        match self.items[id].visibility {
            Visibility::Public => true,
            Visibility::Restricted => self.crate_of(id) == self.crate_of(viewer),
            Visibility::Private => self.is_inside(viewer, self.items[id].parent),
        }
    }

    pub fn add(&mut self, parent: ItemId, name: &str, kind: Kind, tokens: TokenStream) -> ItemId {
        let id = self.items.len();
        if let Kind::Module(children) = &mut self.items[parent].kind {
            children.push(id);
        }
        let is_textual = matches!(kind, Kind::Macro);
        self.items.push(Item::new(parent, name, kind, tokens));
        if is_textual {
            let macros = self.macros.entry(self.crate_of(id)).or_default();
            macros.entry(plain(name)).or_default().push(id);
        } else {
            self.add_name(id, name);
        }
        id
    }

    pub fn add_name(&mut self, id: ItemId, name: &str) {
        let names = self.names.entry(self.items[id].parent).or_default();
        names.entry(plain(name)).or_default().push(id);
    }

    /// Any item but a module, an import or an exported macro.
    pub fn add_definition(&mut self, module: ItemId, item: syn::Item) {
        let mut members = vec![];
        let mut tokens = item.to_token_stream();
        let mut name = defined_name(&tokens);
        let kind = match item {
            syn::Item::Struct(_) | syn::Item::Enum(_) | syn::Item::Union(_) => Kind::Type,
            syn::Item::Type(syn::ItemType { generics, ty, .. }) => {
                Kind::Alias(quote!(#generics #ty))
            }
            syn::Item::Trait(mut definition) => {
                for item in mem::take(&mut definition.items) {
                    members.extend(Member::new(&item, matches!(item, syn::TraitItem::Fn(_))));
                }
                make_outer(&mut definition.attrs);
                tokens = without_body(&definition);
                Kind::Trait
            }
            syn::Item::Impl(mut block) => {
                let is_inherent = block.trait_.is_none();
                for item in mem::take(&mut block.items) {
                    members.extend(Member::new(&item, matches!(item, syn::ImplItem::Fn(_))));
                }
                make_outer(&mut block.attrs);
                tokens = without_body(&block);
                name.clear();
                let of_trait = block.trait_.map(|(path, _)| path);
                let syn::ItemImpl { generics, self_ty, .. } = block;
                Kind::Impl { header: quote!(#generics #of_trait for #self_ty), is_inherent }
            }
            syn::Item::Macro(definition) if definition.ident.is_some() => Kind::Macro,
            syn::Item::Macro(_) => {
                name.clear();
                Kind::MacroCall
            }
            _ => Kind::Other,
        };
        if !is_disabled(&tokens) {
            let id = self.add(module, &name, kind, tokens);
            self.items[id].members = members;
        }
    }
}

impl Item {
    fn new(parent: ItemId, name: &str, kind: Kind, tokens: TokenStream) -> Self {
        let words = list(tokens.clone());
        let at = words.iter().position(|word| is_word(Some(word), "pub"));
        let visibility = match (&kind, at.and_then(|at| words.get(at + 1))) {
            // Nobody knows what a call makes public.
            (Kind::MacroCall | Kind::Exported { .. }, _) => Visibility::Public,
            (_, None) => Visibility::Private,
            (_, Some(TokenTree::Group(scope))) if scope.stream().to_string() != "crate" => {
                Visibility::Restricted
            }
            _ => Visibility::Public,
        };
        Self { parent, name: name.to_owned(), kind, tokens, members: vec![], visibility }
    }

    /// The names of its attributes.
    pub fn attributes(&self) -> impl Iterator<Item = String> {
        attributes(&self.tokens).into_iter().filter_map(|inside| Some(inside.first()?.to_string()))
    }
}

impl Member {
    fn new(item: &impl ToTokens, is_method: bool) -> Option<Self> {
        let tokens = item.to_token_stream();
        let name = plain(defined_name(&tokens));
        (!is_disabled(&tokens)).then_some(Self { name, tokens, is_method })
    }
}

/// The braces that inner attributes stand in are written anew.
pub fn make_outer(attributes: &mut [syn::Attribute]) {
    for attribute in attributes {
        attribute.style = syn::AttrStyle::Outer;
    }
}

/// A trait or an impl, up to its braces.
fn without_body(item: &impl ToTokens) -> TokenStream {
    let mut tokens = list(item.to_token_stream());
    tokens.pop();
    tokens.into_iter().collect()
}

/// The first word after the keywords that introduce a definition; empty if there is none.
fn defined_name(item: &TokenStream) -> String {
    const KEYWORDS: [&str; 9] =
        ["fn", "struct", "enum", "union", "trait", "type", "const", "static", "macro_rules"];
    const QUALIFIERS: [&str; 5] = ["fn", "unsafe", "mut", "extern", "async"];
    let words = item.clone().into_iter().filter(|token| matches!(token, TokenTree::Ident(_)));
    let mut words = words.map(|word| word.to_string());
    words.find(|word| KEYWORDS.contains(&word.as_str()));
    let name = words.find(|word| !QUALIFIERS.contains(&word.as_str()));
    name.filter(|name| name != "_").unwrap_or_default()
}

fn attributes(item: &TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = list(item.clone());
    let next = |(_, after): &(_, usize)| attribute(&tokens, *after);
    std::iter::successors(attribute(&tokens, 0), next).map(|(inside, _)| inside).collect()
}

pub fn is_disabled(item: &TokenStream) -> bool {
    let written = |inside: &[TokenTree]| inside.iter().map(ToString::to_string).collect::<String>();
    attributes(item).iter().any(|inside| written(inside).replace(' ', "") == NEVER)
}
