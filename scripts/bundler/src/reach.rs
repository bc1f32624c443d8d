//! Finds what the bundle has to keep, by the rule at the top of `lib.rs`.

use super::load::Loader;
use super::methods::Trimmer;
use super::rewrite::Rewriter;
use super::sight::{Items, Sight};
use super::subject::{conditions, own_trait, Condition};
use super::tokens::lex;
use super::tree::{ItemId, Kind, Member, Tree, CRATES_HOME, OUTSIDE, ROOT};
use super::words::Words;
use anyhow::{ensure, Result};
use itertools::Itertools;
use proc_macro2::TokenStream;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

/// Attributes by which the linker or the compiler uses an item that no code names.
const USED_UNNAMED: [&str; 7] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "unsafe", "cfg_attr"];

#[derive(Default)]
pub struct Live {
    pub items: Items,
    /// An item, and the index of one of its members.
    pub members: HashSet<(ItemId, usize)>,
    /// The body of each exported macro, as it has to be for its callers.
    pub exported: HashMap<ItemId, String>,
    /// Those of them that the solution calls.
    pub called_by_solution: Items,
    /// Each other macro, less the methods that nothing names.
    pub macros: HashMap<ItemId, TokenStream>,
}

/// An item or a member.
struct Code {
    module: ItemId,
    tokens: TokenStream,
    /// It may make imports for other code to use.
    makes_imports: bool,
}

/// What some words have led to.
struct Reached {
    /// The modules that they import by glob.
    globbed: Items,
    macros: Items,
}

struct TraitInSight {
    /// The trait, or an import of it.
    entry: ItemId,
    members: BTreeSet<String>,
}

struct Walk<'a, 'b> {
    sight: Sight<'a, 'b>,
    live: Live,
    /// Kept, but not yet read.
    unread: Vec<ItemId>,
    /// All kept words that may name a member.
    members: BTreeSet<String>,
    /// The solution's words and those of its modules, which may reach each other in any way.
    own_words: Words,
    /// The words of each macro, for the crate that calls it.
    macros: HashMap<(ItemId, ItemId), Rc<Words>>,
    /// The methods that have been cut from each macro so far.
    cut: HashMap<ItemId, BTreeSet<String>>,
    /// The code that has called such a macro, which is read again if a method comes back.
    provisional: Vec<(Code, Items)>,
    /// By module.
    traits: HashMap<ItemId, Rc<[TraitInSight]>>,
    waiting: Vec<(ItemId, Condition)>,
}

pub fn reach(loader: &mut Loader, solution: Words) -> Result<Live> {
    let mut walk = Walk {
        sight: Sight::new(loader),
        live: Live::default(),
        unread: vec![],
        members: BTreeSet::new(),
        own_words: solution,
        macros: HashMap::new(),
        cut: HashMap::new(),
        provisional: vec![],
        traits: HashMap::new(),
        waiting: vec![],
    };
    walk.keep(ROOT);
    loop {
        let before = walk.progress();
        walk.read_own_code()?;
        while let Some(id) = walk.unread.pop() {
            walk.read(id)?;
        }
        walk.keep_impls();
        walk.keep_members()?;
        let has_restored = walk.restore_methods()?;
        if !has_restored && before == walk.progress() {
            return Ok(walk.live);
        }
    }
}

impl Walk<'_, '_> {
    fn tree(&self) -> &Tree {
        self.sight.tree()
    }

    fn progress(&self) -> usize {
        self.live.items.len() + self.live.members.len() + self.members.len()
    }

    fn keep(&mut self, id: ItemId) {
        if id != OUTSIDE && self.live.items.insert(id) {
            self.unread.push(id);
            self.keep(self.tree().items[id].parent);
        }
    }

    fn read(&mut self, id: ItemId) -> Result<()> {
        let item = &self.tree().items[id];
        let module = item.parent;
        match &item.kind {
            Kind::Module(_) => self.read_module(id),
            Kind::Use(import) if self.tree().crate_of(id) != ROOT => {
                let path = import.path.clone();
                self.read_import(id, &path);
            }
            // A macro's body is read where it is called.
            Kind::Macro | Kind::Exported { .. } => {}
            _ => {
                let makes_imports =
                    self.sight.loader.made.get(&id).is_some_and(|it| it.has_hidden_uses);
                self.read_code(Code { module, tokens: item.tokens.clone(), makes_imports })?;
            }
        }
        Ok(())
    }

    fn read_module(&mut self, module: ItemId) {
        self.sight.loader.open(module);
        if self.tree().crate_of(module) == module {
            self.read_crate(module);
        }
        for child in self.tree().children(module).to_vec() {
            let has_hidden_uses =
                self.sight.loader.made.get(&child).is_some_and(|it| it.has_hidden_uses);
            if has_hidden_uses || self.may_bring_unknown_names(child) {
                self.keep(child);
            }
        }
    }

    /// Finds the items that stay though nothing names them.
    fn read_crate(&mut self, home: ItemId) {
        let ids = (0..self.tree().items.len()).filter(|&id| self.tree().crate_of(id) == home);
        for id in ids.filter(|&id| id != OUTSIDE).collect_vec() {
            let item = &self.tree().items[id];
            let is_nameless = item.name.is_empty();
            let is_used = || item.attributes().any(|name| USED_UNNAMED.contains(&name.as_str()));
            if matches!(item.kind, Kind::Other) && (is_nameless || is_used()) {
                self.keep(id);
            }
            let conditions = conditions(&mut self.sight, id);
            self.waiting.extend(conditions.into_iter().map(|condition| (id, condition)));
        }
    }

    /// A glob may, and so may one of std's traits, which all have capitals.
    fn may_bring_unknown_names(&mut self, id: ItemId) -> bool {
        let Kind::Use(import) = &self.tree().items[id].kind else { return false };
        let is_capitalised =
            import.path.last().is_some_and(|it| it.starts_with(char::is_uppercase));
        import.is_glob()
            || is_capitalised && self.sight.definitions(&[id].into()).contains(&OUTSIDE)
    }

    fn read_import(&mut self, id: ItemId, path: &[String]) {
        let is_glob = self.tree().items[id].name == "*";
        let steps = self.sight.path(self.tree().items[id].parent, path);
        let on_the_way = steps.len() - usize::from(!is_glob);
        for (index, entries) in steps.into_iter().enumerate() {
            // A function may have the name of a module on the way.
            let scopes: Items = entries.iter().copied().filter(|&it| self.is_scope(it)).collect();
            let needed = if index < on_the_way && !scopes.is_empty() { scopes } else { entries };
            needed.into_iter().for_each(|entry| self.keep(entry));
        }
    }

    /// Whether a path may go on after this entry.
    fn is_scope(&mut self, entry: ItemId) -> bool {
        self.sight.definitions(&[entry].into()).iter().any(|&id| {
            let kind = &self.tree().items[id].kind;
            id == OUTSIDE
                || matches!(kind, Kind::Module(_) | Kind::Type | Kind::Alias(_) | Kind::Trait)
        })
    }

    fn read_code(&mut self, code: Code) -> Result<()> {
        let words = Words::of(&code.tokens);
        if self.tree().crate_of(code.module) == ROOT {
            self.own_words.add(&words);
            return Ok(());
        }
        let Reached { globbed, mut macros } = self.read_words(&[code.module].into(), words)?;
        // Any module may use what such a glob brings.
        for source in globbed.into_iter().filter(|_| code.makes_imports) {
            self.sight.all_entries(source).into_iter().for_each(|entry| self.keep(entry));
        }
        macros.retain(|id| self.cut.contains_key(id));
        if !macros.is_empty() {
            self.provisional.push((code, macros));
        }
        Ok(())
    }

    fn read_own_code(&mut self) -> Result<()> {
        let is_own = |&id: &ItemId| {
            self.tree().is_module(id) && self.tree().crate_of(id) == ROOT && id != CRATES_HOME
        };
        let modules = self.live.items.iter().copied().filter(is_own).collect();
        self.read_words(&modules, self.own_words.clone()).map(drop)
    }

    /// Keeps all that code with these words may name, if it stands in any of the modules `homes`.
    fn read_words(&mut self, homes: &Items, mut words: Words) -> Result<Reached> {
        let caller = homes.first().map_or(ROOT, |&home| self.tree().crate_of(home));
        let mut open = homes.clone();
        let mut globbed = Items::new();
        let mut expanded = Items::new();
        loop {
            let before = open.len() + globbed.len() + expanded.len();
            for name in &words.crates {
                for module in self.sight.entries(CRATES_HOME, name) {
                    self.keep(module);
                    open.insert(module);
                    globbed.extend(words.may_be_globbed(name).then_some(module));
                }
            }
            let in_scope = homes.union(&globbed).copied().collect();
            for (word, entry) in self.named_by(&words, &in_scope, &open, caller) {
                let mut found = self.sight.definitions(&[entry].into());
                // A variable may have the name of a module or a macro, which never stand alone.
                found.retain(|&id| match self.tree().items[id].kind {
                    Kind::Module(_) => words.may_name_a_module(&word),
                    Kind::Macro | Kind::Exported { .. } => words.may_name_a_macro(&word),
                    _ => true,
                });
                if !found.is_empty() {
                    self.keep(entry);
                }
                let (modules, others): (Items, Items) =
                    found.iter().partition(|&&id| self.tree().is_module(id));
                open.extend(&modules);
                globbed.extend(modules.iter().filter(|_| words.may_be_globbed(&word)));
                for id in others {
                    let body = self.words_of_macro(id, caller)?;
                    if let Some(body) = body.filter(|_| expanded.insert(id)) {
                        words.add(&body);
                    }
                }
            }
            if before == open.len() + globbed.len() + expanded.len() {
                break;
            }
        }
        for &module in homes.union(&globbed) {
            self.keep_traits(module, &words);
        }
        self.members.extend(words.members);
        self.members.extend(words.defined);
        Ok(Reached { globbed, macros: expanded })
    }

    /// Each word, with each entry of that name among the macros of `caller` and in the modules: those
    /// whose names are `in_scope`, or after a `::` all that are `open` to a path.
    fn named_by(
        &mut self,
        words: &Words,
        in_scope: &Items,
        open: &Items,
        caller: ItemId,
    ) -> Vec<(String, ItemId)> {
        let mut named = vec![];
        for word in &words.items {
            let modules = if words.may_be_qualified(word) { open } else { in_scope };
            let mut entries = self.tree().macros(caller, word).to_vec();
            entries.extend(modules.iter().flat_map(|&module| self.sight.entries(module, word)));
            named.extend(entries.into_iter().map(|entry| (word.clone(), entry)));
        }
        named
    }

    /// A method call needs its trait in scope without naming it.
    fn keep_traits(&mut self, module: ItemId, words: &Words) {
        if !self.traits.contains_key(&module) {
            let mut traits = vec![];
            for entry in self.sight.all_entries(module) {
                for id in self.sight.definitions(&[entry].into()) {
                    let item = &self.tree().items[id];
                    let made = self.sight.loader.made.get(&id).filter(|it| it.has_hidden_uses);
                    let mut names = made.map(|made| made.words.clone()).unwrap_or_default();
                    if let Kind::Trait = item.kind {
                        let is_type = |it: &Member| it.tokens.to_string().starts_with("type ");
                        let called = item.members.iter().filter(|member| !is_type(member));
                        names.extend(called.map(|member| member.name.clone()));
                    }
                    traits.extend(
                        (!names.is_empty()).then_some(TraitInSight { entry, members: names }),
                    );
                }
            }
            self.traits.insert(module, traits.into());
        }
        for TraitInSight { entry, members } in Rc::clone(&self.traits[&module]).iter() {
            // A macro call among its members may make any method.
            if members.contains("") || !members.is_disjoint(&words.members) {
                self.keep(*entry);
            }
        }
    }

    /// `None` if the item is no macro.
    fn words_of_macro(&mut self, id: ItemId, caller: ItemId) -> Result<Option<Rc<Words>>> {
        if let Some(known) = self.macros.get(&(id, caller)) {
            return Ok(Some(Rc::clone(known)));
        }
        let item = &self.sight.loader.tree.items[id];
        let definition = match &item.kind {
            Kind::Macro => self.trimmed(id),
            Kind::Exported { body, has_local_macros, .. } => {
                self.live.called_by_solution.extend((caller == ROOT).then_some(id));
                let home = self.sight.loader.unit_of(id);
                let caller = self.sight.loader.unit_of(caller);
                let body = Rewriter::exported_macro(body, home, caller, *has_local_macros)?;
                ensure!(
                    *self.live.exported.entry(id).or_insert_with(|| body.clone()) == body,
                    "cannot inline the macro {}!, which means another thing in each crate that \
                     calls it; it has a `crate` that is no `$crate`, or asks for a feature",
                    item.name
                );
                lex(&format!("macro_rules! it {body}"))?
            }
            _ => return Ok(None),
        };
        let words = Rc::new(Words::of(&definition));
        self.macros.insert((id, caller), Rc::clone(&words));
        Ok(Some(words))
    }

    fn keep_impls(&mut self) {
        for (id, condition) in std::mem::take(&mut self.waiting) {
            let item = &self.tree().items[id];
            let count = item.members.len();
            let is_of_use = !matches!(item.kind, Kind::Impl { is_inherent: true, .. })
                || (0..count).any(|index| self.is_needed(id, index));
            if is_of_use && condition.iter().all(|subjects| !subjects.is_disjoint(&self.live.items))
            {
                self.keep(id);
            } else {
                self.waiting.push((id, condition));
            }
        }
    }

    fn keep_members(&mut self) -> Result<()> {
        for id in self.live.items.clone() {
            let members = self.tree().items[id].members.iter().enumerate();
            let waiting = members.filter(|&(index, _)| !self.live.members.contains(&(id, index)));
            for index in waiting.map(|(index, _)| index).collect_vec() {
                if self.is_needed(id, index) {
                    self.live.members.insert((id, index));
                    let item = &self.tree().items[id];
                    let tokens = item.members[index].tokens.clone();
                    self.read_code(Code { module: item.parent, tokens, makes_imports: false })?;
                }
            }
        }
        Ok(())
    }

    fn is_needed(&mut self, id: ItemId, index: usize) -> bool {
        let item = &self.tree().items[id];
        let Member { name, is_method, .. } = &item.members[index];
        // What makes an impl from inside a method stays whole.
        if name.is_empty()
            || self.members.contains(name)
            || self.sight.loader.made.contains_key(&id)
        {
            return true;
        }
        match &item.kind {
            Kind::Impl { is_inherent: true, .. } => false,
            Kind::Impl { header, .. } if *is_method => {
                let module = item.parent;
                let header = header.clone();
                own_trait(&mut self.sight, module, &header).is_none()
            }
            _ => !is_method,
        }
    }

    fn trimmed(&mut self, id: ItemId) -> TokenStream {
        let item = &self.tree().items[id];
        let whole = item.tokens.clone();
        let module = item.parent;
        let mut trimmer =
            Trimmer { sight: &mut self.sight, module, named: &self.members, cut: BTreeSet::new() };
        let trimmed = trimmer.trim(&whole);
        if !trimmer.cut.is_empty() {
            self.cut.insert(id, trimmer.cut);
        }
        self.live.macros.insert(id, trimmed.clone());
        trimmed
    }

    /// Puts methods back into macros, if they have been named since. Says whether any was.
    fn restore_methods(&mut self) -> Result<bool> {
        let is_outdated = |(_, cut): &(&ItemId, &BTreeSet<String>)| !cut.is_disjoint(&self.members);
        let outdated: Items = self.cut.iter().filter(is_outdated).map(|(&id, _)| id).collect();
        self.cut.retain(|id, _| !outdated.contains(id));
        self.macros.retain(|(id, _), _| !outdated.contains(id));
        for (code, macros) in std::mem::take(&mut self.provisional) {
            if macros.is_disjoint(&outdated) {
                self.provisional.push((code, macros));
            } else {
                self.read_code(code)?;
            }
        }
        Ok(!outdated.is_empty())
    }
}
