//! Finds the items and methods that the solution needs, to a fixed point.

use super::load::{Item, ItemId, Kind, Tree, CRATES_HOME, ROOT};
use super::mentions::{Import, Mentions, Path};
use super::resolve::resolve;
use super::tokens::{is_word, list};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::{HashMap, HashSet};

/// The trait with so many methods that it pays to ask the compiler which of them are called.
pub const LARGE_TRAIT: &str = "Itertools";

#[derive(Default)]
pub struct Live {
    pub items: HashSet<ItemId>,
    /// An item, and the index of one of its members.
    pub members: HashSet<(ItemId, usize)>,
    /// Methods of `LARGE_TRAIT` that stay because the solution uses their names.
    pub doubtful: HashSet<String>,
}

impl Live {
    pub fn has_crate(&self, tree: &Tree, name: &str) -> bool {
        tree.named(CRATES_HOME, name).iter().any(|id| self.items.contains(id))
    }
}

/// `lookalikes` are names that the solution uses for something other than `LARGE_TRAIT`'s methods.
pub fn reach(tree: &Tree, solution: &Mentions, lookalikes: &HashSet<String>) -> Live {
    let mut walk = Walk::new(tree);
    walk.visit(ROOT, solution);
    let conditional =
        (0..tree.items.len()).filter_map(|id| Some((id, walk.subjects(id)?))).collect_vec();
    loop {
        let before = (walk.live.items.len(), walk.live.members.len());
        for (id, subjects) in &conditional {
            if subjects.iter().all(|subject| walk.live.items.contains(subject)) {
                walk.mark(*id);
            }
        }
        for id in walk.live.items.iter().copied().collect_vec() {
            walk.mark_members(id, solution, lookalikes);
        }
        if before == (walk.live.items.len(), walk.live.members.len()) {
            return walk.live;
        }
    }
}

struct Walk<'a> {
    tree: &'a Tree,
    live: Live,
    /// Method names that live code of the crates mentions.
    methods: HashSet<String>,
    traits_by_method: HashMap<&'a str, Vec<&'a str>>,
    /// A macro, and a module in which its body has been read.
    expanded: HashSet<(ItemId, ItemId)>,
}

impl<'a> Walk<'a> {
    fn new(tree: &'a Tree) -> Self {
        let traits = tree.items.iter().filter(|item| matches!(item.kind, Kind::Trait));
        let methods =
            traits.flat_map(|item| item.members.iter().map(|member| (&*member.name, &*item.name)));
        let traits_by_method = methods.into_group_map();
        Self {
            tree,
            live: Live::default(),
            methods: HashSet::new(),
            traits_by_method,
            expanded: HashSet::new(),
        }
    }

    fn mark(&mut self, id: ItemId) {
        if !self.live.items.insert(id) {
            return;
        }
        let (tree, item) = (self.tree, &self.tree.items[id]);
        self.mark(item.parent);
        match &item.kind {
            Kind::Module(children) => children
                .iter()
                .filter(|&&child| is_silent_import(tree, child))
                .for_each(|&child| self.mark(child)),
            // A glob of a module must not pick up a function that has the module's name.
            Kind::Use(Import { path, name }) => self.mark_path(item.parent, path, |target| {
                name != "*" || is_capitalised(path) || matches!(target.kind, Kind::Module(_))
            }),
            // Its body is read where it is called.
            Kind::Macro { .. } => {}
            _ => self.visit_code(item.parent, &item.tokens, false),
        }
    }

    fn mark_members(&mut self, id: ItemId, solution: &Mentions, lookalikes: &HashSet<String>) {
        let item = &self.tree.items[id];
        for (index, member) in item.members.iter().enumerate() {
            let is_large = item.name == LARGE_TRAIT;
            let named = [&solution.methods, &solution.defined]
                .iter()
                .any(|names| names.contains(&member.name))
                && !(is_large && lookalikes.contains(&member.name));
            if (named || !member.optional || self.methods.contains(&member.name))
                && self.live.members.insert((id, index))
            {
                self.live.doubtful.extend((named && is_large).then(|| member.name.clone()));
                self.visit_code(item.parent, &member.tokens, true);
            }
        }
    }

    fn mark_path(&mut self, module: ItemId, path: &Path, wanted: impl Fn(&Item) -> bool) {
        let found = resolve(self.tree, module, path);
        let tree = self.tree;
        let targets = found.targets.into_iter().filter(|&id| wanted(&tree.items[id]));
        found.trail.into_iter().chain(targets).for_each(|id| self.mark(id));
    }

    fn visit_code(&mut self, module: ItemId, code: &TokenStream, may_override: bool) {
        let mentions = Mentions::of(code.clone());
        self.visit(module, &mentions);
        self.methods.extend(mentions.methods);
        self.methods.extend(mentions.defined.into_iter().filter(|_| may_override));
    }

    fn visit(&mut self, module: ItemId, mentions: &Mentions) {
        for path in mentions.imports.iter().flat_map(|import| mentions.meanings(&import.path)) {
            self.mark_path(module, &path, |_| true);
        }
        // A method call needs its trait in scope without naming it.
        let traits =
            mentions.methods.iter().filter_map(|method| self.traits_by_method.get(method.as_str()));
        let traits = traits.flatten().map(|name| vec![name.to_string()]).collect_vec();
        for path in mentions.paths.iter().chain(&traits).flat_map(|path| mentions.meanings(path)) {
            // A variable may have the name of a module or a macro, but neither stands alone.
            self.mark_path(module, &path, |item| {
                !matches!(item.kind, Kind::Macro { .. } | Kind::Module(_))
            });
        }
        for path in mentions.macros.iter().flat_map(|path| mentions.meanings(path)) {
            for id in self.macros(module, &path) {
                self.mark_path(module, &path, |item| matches!(item.kind, Kind::Macro { .. }));
                self.mark(id);
                if self.expanded.insert((id, module)) {
                    self.visit_code(module, &self.tree.items[id].tokens, true);
                }
            }
        }
    }

    /// The macros that a path may name. Within its crate, a macro needs no import.
    fn macros(&self, module: ItemId, path: &[String]) -> Vec<ItemId> {
        let tree = self.tree;
        let in_crate = (0..tree.items.len()).filter(|&id| {
            path == [tree.items[id].name.as_str()] && tree.crate_of(id) == tree.crate_of(module)
        });
        let found = in_crate.chain(resolve(tree, module, path).targets);
        found.filter(|&id| matches!(tree.items[id].kind, Kind::Macro { .. })).collect()
    }

    /// For an impl, or a macro call that makes impls: it stays when all these items do.
    fn subjects(&self, id: ItemId) -> Option<Vec<ItemId>> {
        let item = &self.tree.items[id];
        let code = match &item.kind {
            Kind::Impl { subject, .. } => subject.clone(),
            Kind::MacroCall(name) => {
                let definitions = self.macros(item.parent, std::slice::from_ref(name));
                definitions
                    .iter()
                    .flat_map(|&id| impl_headers(self.tree.items[id].tokens.clone()))
                    .collect()
            }
            _ => return None,
        };
        // An impl is of no use to a solution that uses nothing of its crate.
        Some([self.types_in(item.parent, code), vec![self.tree.crate_of(id)]].concat())
    }

    /// The crates' own types and traits in some code, seen through aliases.
    fn types_in(&self, module: ItemId, code: TokenStream) -> Vec<ItemId> {
        let paths = Mentions::of(code).paths.into_iter().filter(|path| is_capitalised(path));
        let targets = paths.flat_map(|path| resolve(self.tree, module, &path).targets);
        let through_alias = |id: ItemId| match &self.tree.items[id].kind {
            Kind::Alias(meaning) => self.types_in(self.tree.items[id].parent, meaning.clone()),
            _ => vec![id],
        };
        targets.flat_map(through_alias).collect()
    }
}

fn is_capitalised(path: &[String]) -> bool {
    path.last().is_some_and(|name| name.starts_with(char::is_uppercase))
}

/// Whether an import may be needed though nothing names it: a trait of std, or an enum's variants.
fn is_silent_import(tree: &Tree, id: ItemId) -> bool {
    let Kind::Use(Import { path, name }) = &tree.items[id].kind else { return false };
    let from_std = ["std", "core"].contains(&path[0].as_str());
    if name == "*" {
        from_std || is_capitalised(path)
    } else {
        from_std && is_capitalised(path)
    }
}

/// What follows each `impl` in a macro's definition, up to its bounds or its body.
fn impl_headers(code: TokenStream) -> Vec<TokenTree> {
    let (mut headers, mut inside) = (vec![], false);
    for token in list(code) {
        match &token {
            TokenTree::Group(group)
                if !inside || group.delimiter() == proc_macro2::Delimiter::Brace =>
            {
                inside = false;
                headers.extend(impl_headers(group.stream()));
            }
            _ if is_word(Some(&token), "impl") => inside = true,
            _ if is_word(Some(&token), "where") => inside = false,
            _ if inside => headers.push(token),
            _ => {}
        }
    }
    headers
}
