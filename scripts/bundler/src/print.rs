//! Writes out the live items, compactly and in their original order.

use super::load::Loader;
use super::made::is_std_macro;
use super::reach::Live;
use super::rewrite::forward;
use super::tokens::{lex, list};
use super::tree::{ItemId, Kind, Tree, CRATES_HOME, ROOT};
use super::write::{write, Style};
use super::HOME;
use itertools::Itertools;
use proc_macro2::TokenStream;

pub const BANNER: &str = "// ---- The parts of the crates that the solution above uses ----\n\
    #[rustfmt::skip]\n\
    #[allow(warnings, unused, clippy::all, overflowing_literals, arithmetic_overflow, unconditional_panic, \
    bindings_with_variant_name)]\n";

pub struct Printer<'a> {
    loader: &'a Loader<'a>,
    tree: &'a Tree,
    live: &'a Live,
    /// The solution's macros. They stand before the crates in the text, and would be seen there.
    shadowing: Vec<String>,
}

/// What stands above the module of a crate.
pub fn heading(module: &str) -> String {
    format!("// -- {module} --\n")
}

impl<'a> Printer<'a> {
    pub fn new(loader: &'a Loader, live: &'a Live, mut shadowing: Vec<String>) -> Self {
        let tree = &loader.tree;
        let own =
            live.items.iter().filter(|&&id| tree.crate_of(id) == ROOT).map(|&id| &tree.items[id]);
        shadowing.extend(own.filter(|it| matches!(it.kind, Kind::Macro)).map(|it| it.name.clone()));
        Self { loader, tree, live, shadowing: shadowing.into_iter().unique().collect() }
    }

    pub fn item(&self, id: ItemId) -> String {
        let item = &self.tree.items[id];
        let end = self.line_end(id);
        let head = self.code(self.live.macros.get(&id).unwrap_or(&item.tokens), id);
        match item.kind {
            Kind::Module(_) if id == CRATES_HOME => {
                let body = self.children(id);
                format!("{head}{{\n{}{body}}}\n", self.forwards_to_std(&body))
            }
            Kind::Module(_) => {
                let heading = self.loader.inlined.get(&id).map(|_| heading(&item.name));
                format!("{}{head}{{{end}{}}}{end}", heading.unwrap_or_default(), self.children(id))
            }
            Kind::Trait | Kind::Impl { .. } => match (self.members(id), &item.kind) {
                (body, Kind::Impl { is_inherent: true, .. }) if body.is_empty() => body,
                (body, _) => format!("{head}{{{end}{body}}}{end}"),
            },
            Kind::Exported { .. } => self.exported_macro(id, &head),
            Kind::Use(_) if self.is_idle_import_of_prelude(id) => String::new(),
            _ => head + end,
        }
    }

    fn is_idle_import_of_prelude(&self, id: ItemId) -> bool {
        let prelude = self.tree.named(CRATES_HOME, &self.loader.unit_of(id).prelude());
        let mut entries = prelude.iter().flat_map(|&module| self.tree.children(module));
        self.loader.is_import_of_prelude(id) && !entries.any(|it| self.live.items.contains(it))
    }

    fn children(&self, module: ItemId) -> String {
        let children = self.tree.children(module).iter();
        let kept = children.filter(|id| self.live.items.contains(id));
        kept.map(|&id| self.item(id) + &self.pass_exports_up(id)).join("")
    }

    /// The macro in place that an exported one is, if both are kept and are the same. Two copies
    /// would be ambiguous wherever both are in scope.
    fn shared_definition(&self, id: ItemId) -> Option<ItemId> {
        let Kind::Exported { in_place, .. } = self.tree.items[id].kind else { return None };
        let own = list(self.tree.items[in_place].tokens.clone()).pop()?.to_string();
        let is_same = |body: &String| lex(body).is_ok_and(|it| it.to_string() == own);
        let are_kept = self.live.items.contains(&id) && self.live.items.contains(&in_place);
        (are_kept && self.live.exported.get(&id).is_none_or(is_same)).then_some(in_place)
    }

    /// What goes after a macro, and after each module around it, to lead it to the crate's root.
    fn pass_exports_up(&self, child: ItemId) -> String {
        let home = self.tree.crate_of(child);
        let item = &self.tree.items[child];
        let mut text = String::new();
        let may_hold_one = child != home && matches!(item.kind, Kind::Macro | Kind::Module(_));
        for &id in self.tree.children(home).iter().filter(|_| may_hold_one) {
            let Some(in_place) = self.shared_definition(id) else { continue };
            let conditions = self.code(&self.tree.items[id].tokens, id);
            let name = &item.name;
            if in_place == child {
                text += &format!(
                    "{conditions}pub(crate)mod macro_{id}{{pub(crate)use {name} as it;}}\n"
                );
            } else if self.tree.is_inside(in_place, child) {
                text += &format!("{conditions}pub(crate)use self::{name}::macro_{id};\n");
            }
        }
        text
    }

    /// Hides the solution's macros behind those of std that have their names.
    fn forwards_to_std(&self, crates: &str) -> String {
        let called = self.shadowing.iter().filter(|name| crates.contains(&format!("{name}!")));
        called.map(|name| forward(name, &format!("::std::{name}")) + "\n").join("")
    }

    /// `#[macro_export]` would put it beside the solution's own names. In a module of its own, no
    /// other code sees it by its bare name. One that is only imported needs no rules.
    fn exported_macro(&self, id: ItemId, conditions: &str) -> String {
        let name = &self.tree.items[id].name;
        let import = format!("{conditions}pub(crate)use self::macro_{id}::it as {name};\n");
        if self.shared_definition(id).is_some() {
            return import;
        }
        let body = self.live.exported.get(&id).map_or("{(@)=>{}}", String::as_str);
        let is_users = !self.loader.unit_of(id).is_published;
        // Where the solution calls it, its bare names are the solution's.
        let hidden =
            if self.live.called_by_solution.contains(&id) { vec![] } else { self.hidden(id) };
        let style = Style { keeps_spaces: is_users, is_users, hidden: &hidden };
        let body = write(&list(lex(body).unwrap_or_default()), style);
        // Under its own name, the import of a `println` would be ambiguous.
        format!("{conditions}mod macro_{id}{{macro_rules!it{body}pub(crate)use it;}}{import}")
    }

    /// A module of the solution goes on the line that declared it, so that later lines keep their
    /// numbers.
    fn line_end(&self, id: ItemId) -> &'static str {
        if self.tree.crate_of(id) == ROOT && id != CRATES_HOME {
            " "
        } else {
            "\n"
        }
    }

    fn members(&self, id: ItemId) -> String {
        let members = self.tree.items[id].members.iter().enumerate();
        let kept = members.filter(|&(index, _)| self.live.members.contains(&(id, index)));
        kept.map(|(_, member)| self.code(&member.tokens, id) + self.line_end(id)).join("")
    }

    /// The solution's macros that an item of a crate has others for, with the way to those.
    fn hidden(&self, id: ItemId) -> Vec<(&str, String)> {
        let home = self.tree.crate_of(id);
        let has = |module: ItemId, name: &str, is_it: fn(&Kind) -> bool| {
            let mut entries = self.tree.named(module, name).iter();
            entries.any(|entry| {
                self.live.items.contains(entry) && is_it(&self.tree.items[*entry].kind)
            })
        };
        let path = |name: &str| {
            if has(self.tree.items[id].parent, name, |kind| matches!(kind, Kind::Use(_))) {
                return Some("self".to_owned());
            }
            // The crate may mean std's macro in one place and its own in another.
            let is_stds = is_std_macro(name);
            let is_own = !is_stds && has(home, name, |kind| matches!(kind, Kind::Exported { .. }));
            is_own.then(|| format!("crate::{HOME}::{}", self.tree.items[home].name))
        };
        let names = self.shadowing.iter().filter(|_| home != ROOT);
        names.filter_map(|name| Some((name.as_str(), path(name)?))).collect()
    }

    /// Of the item `id`.
    fn code(&self, code: &TokenStream, id: ItemId) -> String {
        let hidden = self.hidden(id);
        let is_users = !self.loader.unit_of(id).is_published;
        write(&list(code.clone()), Style { keeps_spaces: false, is_users, hidden: &hidden })
    }
}
