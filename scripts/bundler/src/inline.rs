//! Puts a solution together with the parts of its modules and crates that it reaches.

use super::cfg::compiled;
use super::load::{Inlined, Loader, Place};
use super::notice::notice;
use super::print::{heading, Printer, BANNER};
use super::procedural::{self, STAND_IN};
use super::reach::{reach, Live};
use super::rewrite::Rewriter;
use super::text::{edited, Edit, Text};
use super::tokens::{before, end, is_punct, is_word, item_start, lex, list, start};
use super::tree::{ItemId, CRATES_HOME};
use super::words::Words;
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::TokenTree;
use std::ops::Range;
use std::path::Path;
use tools::build::Library;

pub struct Bundle<'a> {
    pub source: String,
    /// Where the crates begin.
    pub solution_length: usize,
    pub crates: Vec<Crate<'a>>,
}

/// One that is in a bundle.
pub struct Crate<'a> {
    pub library: &'a Library,
    /// The comment that stands above its module.
    heading: String,
    /// Why it could not be read.
    pub fault: Option<String>,
}

/// A `mod NAME;` of the solution, and the module that is to take its place.
type Declared = (Range<usize>, ItemId);

/// `path` is where the solution's text came from.
pub fn inline<'a>(mut loader: Loader<'a>, text: &Text, path: &Path) -> Result<Bundle<'a>> {
    let has_proconio = loader.solution.roots.contains_key(procedural::HOME_CRATE);
    let text = &text.with(&if has_proconio { procedural::edits(text)? } else { vec![] })?;
    loader.add_solution(text)?;
    let text = &text.with(&loader.overrides)?;
    let unit = loader.solution.clone();
    let mut modules = vec![];
    add_modules(&mut loader, &text.tokens, &Place::beside(path), &mut modules)?;

    let mut edits = Rewriter::solution(&unit, text);
    let words = Words::of(&lex(&edited(&text.source, &edits))?);
    let mut live = reach(&mut loader, words)?;
    live.items.extend(modules.iter().map(|&(_, module)| module));
    let needs_crates = loader.inlined.keys().any(|module| live.items.contains(module));
    if !needs_crates {
        edits.clear();
        live.items.retain(|&id| !loader.is_import_of_prelude(id));
    }

    let printer = Printer::new(&loader, &live, text.own_macros());
    let filled_in = modules.iter().map(|(place, id)| -> Edit {
        (place.clone(), format!("#[allow(warnings)] {}", printer.item(*id)))
    });
    edits.extend(filled_in);
    let mut source = edited(&text.source, &edits);
    let solution_length = source.len();
    let crates = kept_crates(&loader, &live);
    if needs_crates {
        let libraries = crates.iter().map(|kept| kept.library).collect_vec();
        source += &format!("\n{BANNER}{}{}\n", printer.item(CRATES_HOME), unit.import_of_prelude());
        source += &notice(&libraries, &loader.crates.libraries);
    }
    Ok(Bundle { source, solution_length, crates })
}

fn add_modules(
    loader: &mut Loader,
    tokens: &[TokenTree],
    place: &Place,
    modules: &mut Vec<Declared>,
) -> Result<()> {
    for (index, token) in compiled(tokens) {
        if let TokenTree::Group(group) = token {
            let name =
                before(tokens, index, 1).filter(|_| is_word(before(tokens, index, 2), "mod"));
            let inner = name.map_or(place.clone(), |name| place.inside(&name.to_string()));
            add_modules(loader, &list(group.stream()), &inner, modules)?;
        } else if is_word(Some(token), "mod") && is_punct(tokens.get(index + 2), ';') {
            let declaration = &tokens[item_start(tokens, index)..=index + 2];
            let module = loader.add_own_module(declaration.iter().cloned().collect(), place)?;
            modules.push((start(&declaration[0])..end(&tokens[index + 2]), module));
        }
    }
    Ok(())
}

fn kept_crates<'a>(loader: &Loader<'a>, live: &Live) -> Vec<Crate<'a>> {
    let kept = loader.inlined.iter().filter(|(module, _)| live.items.contains(module));
    let describe = |(&module, inlined): (&ItemId, &Inlined<'a>)| Crate {
        library: inlined.library,
        heading: heading(&loader.tree.items[module].name),
        fault: inlined.fault.clone(),
    };
    kept.map(describe).collect()
}

impl Bundle<'_> {
    /// The crate that a byte of the source is in. `None` for the solution.
    pub fn crate_at(&self, at: usize) -> Option<&Crate<'_>> {
        let crates = self.source.get(self.solution_length..at)?;
        self.crates
            .iter()
            .filter(|it| crates.contains(&it.heading))
            .max_by_key(|it| crates.find(&it.heading))
    }

    /// Such as " with itertools, either".
    pub fn with_what(&self) -> String {
        let libraries = self.crates.iter().map(|kept| kept.library);
        let real = libraries.filter(|library| library.target.name != STAND_IN.0);
        match real.map(|library| &library.package.name).join(", ") {
            names if names.is_empty() => names,
            names => format!(" with {names}"),
        }
    }
}
