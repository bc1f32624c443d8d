//! What a word may name in a module, through its imports and its globs. It errs towards too much:
//! what one name hides is found as well.

use super::load::Loader;
use super::tree::{ItemId, Kind, Tree, CRATES_HOME, OUTSIDE, ROOT};
use super::words::plain;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

pub type Items = BTreeSet<ItemId>;

/// A module whose items a glob import brings.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    module: ItemId,
    /// The module of that import, which gets only what it may see.
    viewer: ItemId,
}

pub struct Sight<'a, 'b> {
    pub loader: &'a mut Loader<'b>,
    /// What each import that has been asked about leads to.
    targets: HashMap<ItemId, Items>,
    /// Imports may lead in circles, so new ones are followed again until none leads further.
    unsettled: Vec<ItemId>,
    /// For each module, once its imports are settled.
    sources: HashMap<ItemId, Rc<[Source]>>,
}

impl<'a, 'b> Sight<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>) -> Self {
        Self { loader, targets: HashMap::new(), unsettled: vec![], sources: HashMap::new() }
    }

    pub fn tree(&self) -> &Tree {
        &self.loader.tree
    }

    /// The definitions and the imports that have this name in a module.
    pub fn entries(&mut self, module: ItemId, word: &str) -> Items {
        self.settled(|sight| sight.look_up(module, word))
    }

    /// All that a module has, whatever its name.
    pub fn all_entries(&mut self, module: ItemId) -> Items {
        self.settled(|sight| sight.gather(module, |tree, module| tree.children(module)))
    }

    /// The definitions that these stand for. An import may lead to [`OUTSIDE`].
    pub fn definitions(&mut self, entries: &Items) -> Items {
        self.settled(|sight| sight.follow(entries))
    }

    /// The entries of each segment of a path. If it goes on into a type, it ends there.
    pub fn path(&mut self, module: ItemId, path: &[String]) -> Vec<Items> {
        self.settled(|sight| sight.walk(module, path))
    }

    fn settled<T>(&mut self, question: impl Fn(&mut Self) -> T) -> T {
        loop {
            let answer = question(self);
            if self.unsettled.is_empty() {
                return answer;
            }
            while self.follow_unsettled() {}
            for import in std::mem::take(&mut self.unsettled) {
                let targets = self.targets.entry(import).or_default();
                targets.extend(targets.is_empty().then_some(OUTSIDE));
            }
        }
    }

    /// Says whether any import has led further.
    fn follow_unsettled(&mut self) -> bool {
        let mut has_grown = false;
        let mut next = 0;
        while let Some(&id) = self.unsettled.get(next) {
            let item = &self.tree().items[id];
            let Kind::Use(import) = &item.kind else { unreachable!("only imports are followed") };
            let path = import.path.clone();
            let last = self.walk(item.parent, &path).pop().unwrap_or_default();
            let mut found = self.follow(&last);
            found.extend(["std", "core", "alloc"].contains(&path[0].as_str()).then_some(OUTSIDE));
            let targets = self.targets.entry(id).or_default();
            has_grown |= !found.is_subset(targets);
            targets.extend(found);
            next += 1;
        }
        has_grown
    }

    fn walk(&mut self, module: ItemId, path: &[String]) -> Vec<Items> {
        let mut modules = Items::from([module]);
        let mut steps = vec![];
        for segment in path {
            let word = plain(segment);
            let mut entries: Items =
                modules.iter().flat_map(|&it| self.look_up(it, &word)).collect();
            if path.len() == 1 {
                entries.extend(self.tree().macros(self.tree().crate_of(module), &word));
            }
            modules = self.follow(&entries);
            modules.retain(|&id| self.tree().is_module(id));
            steps.push(entries);
            if modules.is_empty() {
                break;
            }
        }
        steps
    }

    fn follow(&mut self, entries: &Items) -> Items {
        let mut definitions = Items::new();
        for &id in entries {
            if !matches!(self.tree().items[id].kind, Kind::Use(_)) {
                definitions.insert(id);
            } else if let Some(targets) = self.targets.get(&id) {
                definitions.extend(targets);
            } else {
                self.targets.insert(id, Items::new());
                self.unsettled.push(id);
            }
        }
        definitions
    }

    fn look_up(&mut self, module: ItemId, word: &str) -> Items {
        match word {
            "crate" => Items::from([ROOT]),
            "self" => Items::from([module]),
            "super" if self.tree().crate_of(module) == module => Items::new(),
            "super" => Items::from([self.tree().items[module].parent]),
            _ if module == CRATES_HOME => {
                // A crate's prelude comes into being when the crate is read.
                self.tree().named(module, word).iter().copied().collect()
            }
            _ => self.gather(module, |tree, module| tree.named(module, word)),
        }
    }

    /// What `pick` takes from a module, and from those that its globs bring.
    fn gather(&mut self, module: ItemId, pick: impl Fn(&Tree, ItemId) -> &[ItemId]) -> Items {
        let mut found = Items::new();
        for source in self.sources(module).iter() {
            let tree = self.tree();
            found.extend(
                pick(tree, source.module).iter().filter(|&&it| tree.is_visible(it, source.viewer)),
            );
        }
        found
    }

    /// The module itself comes first.
    fn sources(&mut self, module: ItemId) -> Rc<[Source]> {
        if let Some(known) = self.sources.get(&module) {
            return Rc::clone(known);
        }
        let mut sources = vec![Source { module, viewer: module }];
        let mut next = 0;
        while let Some(&Source { module, viewer }) = sources.get(next) {
            self.loader.open(module);
            let globs = self.tree().named(module, "*").iter().copied();
            let globs = globs.filter(|&glob| self.tree().is_visible(glob, viewer)).collect();
            for inner in self.follow(&globs) {
                let source = Source { module: inner, viewer: module };
                if self.tree().is_module(inner) && !sources.contains(&source) {
                    sources.push(source);
                }
            }
            next += 1;
        }
        let sources: Rc<[Source]> = sources.into();
        if self.unsettled.is_empty() {
            self.sources.insert(module, Rc::clone(&sources));
        }
        sources
    }
}
