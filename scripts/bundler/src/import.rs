//! A `use` statement, taken apart.

use std::fmt;

/// One leaf of a `use` tree.
#[derive(Clone)]
pub struct Import {
    pub path: Vec<String>,
    /// What it is called where it is imported; `*` for a glob.
    pub name: String,
    /// Where its last token stands in the source.
    pub at: usize,
    /// It is written `path::{self}`, which takes a module and not the function of the same name.
    pub is_self: bool,
}

impl Import {
    pub fn is_glob(&self) -> bool {
        self.name == "*"
    }
}

impl fmt::Display for Import {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let path = self.path.join("::");
        let is_renamed = self.path.last() != Some(&self.name);
        let alias = if is_renamed { format!(" as {}", self.name) } else { String::new() };
        match self {
            _ if self.is_glob() => write!(formatter, "{path}::*"),
            Self { is_self: true, .. } => write!(formatter, "{path}::{{self{alias}}}"),
            _ => write!(formatter, "{path}{alias}"),
        }
    }
}

pub fn imports(tree: &syn::UseTree) -> Vec<Import> {
    under(&[], tree)
}

fn under(prefix: &[String], tree: &syn::UseTree) -> Vec<Import> {
    let longer = |segment: &syn::Ident| [prefix, &[segment.to_string()]].concat();
    let leaf = |last: &syn::Ident, alias: Option<&syn::Ident>| {
        let is_self = last == "self" && !prefix.is_empty();
        let path = if is_self { prefix.to_vec() } else { longer(last) };
        let name = alias.map_or_else(|| path[path.len() - 1].clone(), ToString::to_string);
        vec![Import { path, name, at: last.span().byte_range().start, is_self }]
    };
    match tree {
        syn::UseTree::Name(used) => leaf(&used.ident, None),
        syn::UseTree::Rename(used) => leaf(&used.ident, Some(&used.rename)),
        syn::UseTree::Glob(glob) => vec![Import {
            path: prefix.to_vec(),
            name: "*".to_owned(),
            at: glob.star_token.span.byte_range().start,
            is_self: false,
        }],
        syn::UseTree::Group(group) => group.items.iter().flat_map(|it| under(prefix, it)).collect(),
        syn::UseTree::Path(outer) => under(&longer(&outer.ident), &outer.tree),
    }
}
