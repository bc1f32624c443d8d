//! Finds the edits that lead a solution's paths from the crates to their copies below it.

use super::cfg::{compiled, item_end};
use super::load::{Loader, Place};
use super::mentions::{Import, Mentions};
use super::text::{Edit, Text};
use super::tokens::{
    attribute, before, continues_path, end, follows_dot, follows_separator, is_macro_call,
    is_punct, is_separator, is_word, list, start,
};
use super::tree::{ItemId, ROOT};
use super::unused::item_start;
use super::{procedural, HOME};
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::TokenTree;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

pub struct Editor<'a, 'b> {
    loader: &'a mut Loader<'b>,
    /// The crates that are inlined, less those whose name the file gives to a module of its own.
    roots: HashMap<String, String>,
    own_macros: Vec<String>,
    imports: Vec<Import>,
    pub edits: Vec<Edit>,
    /// Each `mod NAME;`, and the module that is to take its place.
    pub modules: Vec<(Range<usize>, ItemId)>,
}

impl<'a, 'b> Editor<'a, 'b> {
    /// Loads whatever the solution at `path` names.
    pub fn run(loader: &'a mut Loader<'b>, text: &Text, path: &Path) -> Result<Self> {
        let mut roots = loader.roots(&loader.crates.direct());
        text.own_modules().iter().for_each(|name| _ = roots.remove(name));
        let macro_crates = text.find(macro_use).into_iter().filter_map(|name| roots.get(&name));
        let sources = macro_crates.map(|module| loader.load(module)).collect();
        loader.tree.macro_sources.insert(ROOT, sources);
        let imports = Mentions::of(text.tokens.iter().cloned().collect()).imports;
        let mut editor = Self {
            loader,
            roots,
            own_macros: text.own_macros(),
            imports,
            edits: vec![],
            modules: vec![],
        };
        editor.edit(&text.tokens, &Place::beside(path), false)?;
        Ok(editor)
    }

    /// `in_use` is for the inside of `use { … }`, where a crate's name may stand alone.
    fn edit(&mut self, tokens: &[TokenTree], place: &Place, in_use: bool) -> Result<()> {
        let mut done = 0;
        for (index, token) in compiled(tokens) {
            let after_use = is_word(before(tokens, index, 1), "use");
            match token {
                _ if index < done => {}
                TokenTree::Punct(_) => done = self.edit_attribute(tokens, index)?,
                TokenTree::Group(group) if is_word(before(tokens, index, 2), "mod") => {
                    self.edit(
                        &list(group.stream()),
                        &place.inside(&tokens[index - 1].to_string()),
                        false,
                    )?;
                }
                TokenTree::Group(group) => self.edit(&list(group.stream()), place, after_use)?,
                TokenTree::Ident(word) if word == "extern" => {
                    done = self.edit_extern_crate(tokens, index)
                }
                TokenTree::Ident(word) if word == "mod" && is_punct(tokens.get(index + 2), ';') => {
                    let declaration = &tokens[item_start(tokens, index)..=index + 2];
                    let module =
                        self.loader.load_module(declaration.iter().cloned().collect(), place)?;
                    self.modules.push((start(&declaration[0])..end(&tokens[index + 2]), module));
                }
                TokenTree::Ident(_) => self.edit_word(tokens, index, in_use || after_use),
                TokenTree::Literal(_) => {}
            }
        }
        Ok(())
    }

    /// The path of the copy of the crate that the solution calls `name`.
    fn copy_of(&mut self, name: &str) -> Option<String> {
        let module = self.roots.get(name)?;
        self.loader.load(module);
        Some(format!("crate::{HOME}::{module}"))
    }

    fn edit_word(&mut self, tokens: &[TokenTree], index: usize, may_stand_alone: bool) {
        let (word, at) = (tokens[index].to_string(), start(&tokens[index]));
        let (previous, is_absolute) = (before(tokens, index, 1), follows_separator(tokens, index));
        if continues_path(tokens, index) || follows_dot(tokens, index) || is_punct(previous, '$') {
            return;
        }
        // After `use std::iter::once as num`, or `use rand::Rng as num`, that word is no crate.
        let is_imported =
            self.imports.iter().any(|import| import.name == word && import.path[0] != word);
        let is_root = may_stand_alone && !is_word(previous, "as")
            || is_separator(tokens, index + 1) && (is_absolute || !is_imported);
        if let Some(mut path) = is_root.then(|| self.copy_of(&word)).flatten() {
            let is_last = !is_separator(tokens, index + 1) && !is_word(tokens.get(index + 1), "as");
            path += &if is_last && self.roots[&word] != word {
                format!(" as {word}")
            } else {
                String::new()
            };
            self.edits.push((
                if is_absolute { start(&tokens[index - 2]) } else { at }..end(&tokens[index]),
                path,
            ));
        } else if is_macro_call(tokens, index) && !self.own_macros.contains(&word) {
            let home = self
                .loader
                .tree
                .exporter(&word, ROOT)
                .map(|home| &self.loader.tree.items[home].name);
            self.edits.extend(home.map(|home| (at..at, format!("crate::{HOME}::{home}::"))));
        }
    }

    /// Turns `extern crate` into `use`. Returns the index up to which the tokens are dealt with.
    fn edit_extern_crate(&mut self, tokens: &[TokenTree], index: usize) -> usize {
        let Some(name) = extern_crate(tokens, index).filter(|name| self.roots.contains_key(name))
        else {
            return 0;
        };
        let is_renamed = is_word(tokens.get(index + 3), "as");
        let import = self.copy_of(&name).filter(|_| is_renamed).map(|path| format!("use {path}"));
        // Every path that begins with the crate's own name is led to the copy anyway.
        self.edits.push((
            start(&tokens[index])..end(&tokens[index + 2]),
            import.unwrap_or("use {}".to_owned()),
        ));
        index + 3
    }

    /// Handles the attributes that need a crate. Returns the index up to which the tokens are dealt
    /// with.
    fn edit_attribute(&mut self, tokens: &[TokenTree], index: usize) -> Result<usize> {
        let Some((inside, after)) = attribute(tokens, index) else { return Ok(0) };
        let (range, written) =
            (start(&tokens[index])..end(&tokens[after - 1]), inside.iter().join(""));
        let name = written.rsplit(':').next().unwrap_or_default();
        let import = self.imports.iter().find(|import| import.name == name);
        let (name, item) = (
            import.and_then(|it| it.path.last()).map_or(name, |it| it).to_owned(),
            &tokens[after..],
        );
        if let Some(edits) = procedural::edits(&name, item, || self.copy_of(procedural::HOME_CRATE))
        {
            self.edits.extend(edits?);
            self.edits.push((range, String::new()));
        } else if macro_use(tokens, index).is_some_and(|name| self.roots.contains_key(&name)) {
            self.edits.push((range, "#[allow(unused_imports)]".to_owned()));
        } else {
            return Ok(0);
        }
        Ok(after)
    }
}

/// The crate's name, if `extern crate` begins at `index`.
fn extern_crate(tokens: &[TokenTree], index: usize) -> Option<String> {
    let begins = is_word(tokens.get(index), "extern") && is_word(tokens.get(index + 1), "crate");
    tokens.get(index + 2).filter(|_| begins).map(ToString::to_string)
}

/// The crate's name, if a `#[macro_use]` for an `extern crate` begins at `index`.
fn macro_use(tokens: &[TokenTree], index: usize) -> Option<String> {
    let (_, after) =
        attribute(tokens, index).filter(|(inside, _)| is_word(inside.first(), "macro_use"))?;
    (after..item_end(tokens, after)).find_map(|at| extern_crate(tokens, at))
}
