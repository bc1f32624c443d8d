//! Reads crates, and a solution's own module files, into the tree.

use super::clean::{self, Unit, Within};
use super::mentions::{imports, Import};
use super::procedural::{self, STAND_IN};
use super::tokens::{lex, list};
use super::tree::{is_disabled, ItemId, Kind, Tree, CRATES_HOME, ROOT};
use super::HOME;
use anyhow::{ensure, Context, Result};
use proc_macro2::TokenStream;
use quote::{format_ident, quote, ToTokens};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use tools::build::{Crates, Dependency, Library};

pub struct Loader<'a> {
    pub crates: &'a Crates,
    /// Leave the crates from a registry to the judge.
    keep_crates: bool,
    pub tree: Tree,
    /// Each with its module, and with why it could not be read if so.
    pub loaded: Vec<(&'a Library, ItemId, Option<String>)>,
}

/// Where the files of a module's children are.
#[derive(Clone)]
pub struct Place {
    pub children: PathBuf,
    /// What a `#[path]` starts from.
    pub paths: PathBuf,
}

impl Place {
    /// For a crate's root, a `mod.rs` or the file of a `#[path]`.
    pub fn beside(file: &Path) -> Self {
        Self { children: file.with_file_name(""), paths: file.with_file_name("") }
    }

    pub fn inside(&self, module: &str) -> Self {
        Self { children: self.children.join(module), paths: self.children.join(module) }
    }
}

impl<'a> Loader<'a> {
    pub fn new(crates: &'a Crates, keep_crates: bool) -> Self {
        Self { crates, keep_crates, tree: Tree::new(), loaded: vec![] }
    }

    /// For each of these crates that is inlined: the name that code calls it by, and its module's.
    pub fn roots(&self, dependencies: &[Dependency]) -> HashMap<String, String> {
        let libraries = dependencies.iter().filter_map(|it| Some((it, self.crates.library(it)?)));
        let inlined =
            libraries.filter(|(_, library)| !self.keep_crates || library.package.source.is_none());
        inlined
            .map(|(dependency, library)| (dependency.name.clone(), self.module_name(library)))
            .collect()
    }

    /// With its version, where the build has two crates of one name.
    fn module_name(&self, library: &Library) -> String {
        let (name, package) = (&library.target.name, &library.package);
        match self
            .crates
            .libraries
            .iter()
            .any(|it| it.target.name == *name && it.package.id != package.id)
        {
            true => {
                format!("{name}_{}", package.version.replace(|it: char| !it.is_alphanumeric(), "_"))
            }
            false => name.clone(),
        }
    }

    /// Reads the crate of a module under `HOME`, and those that it names, unless that is done.
    pub fn load(&mut self, name: &str) -> ItemId {
        let library =
            self.crates.libraries.iter().find(|library| self.module_name(library) == name);
        let (None, Some(library)) = (self.tree.named(CRATES_HOME, name).first(), library) else {
            return self.tree.named(CRATES_HOME, name).first().copied().unwrap_or(CRATES_HOME);
        };
        let ident = format_ident!("{name}");
        let module = self.tree.add(CRATES_HOME, name, Kind::Module(vec![]), quote!(pub mod #ident));
        let mut unit = Unit::of_crate(name, library, self.roots(&library.dependencies));
        // A crate that cannot be read is no trouble unless something in it is needed.
        let read = self.read_crate(module, library, &mut unit);
        self.loaded.push((library, module, read.err().map(|error| format!("{error:#}"))));
        unit.named.take().iter().for_each(|name| _ = self.load(name));
        module
    }

    fn read_crate(&mut self, module: ItemId, library: &Library, unit: &mut Unit) -> Result<()> {
        let file = &library.target.src_path;
        let source = if library.target.name == STAND_IN.0 {
            lex(STAND_IN.1)?
        } else {
            ensure!(library.target.kind != ["proc-macro"], "it is a procedural macro");
            read(file, unit)?
        };
        unit.learn_aliases(&list(source.clone()));
        self.add_items(module, parse(source, file, unit)?, &Place::beside(file), unit)
    }

    /// Reads a `mod NAME;` of the solution.
    pub fn load_module(&mut self, declaration: TokenStream, place: &Place) -> Result<ItemId> {
        let unit = Unit::of_solution(self.roots(&self.crates.direct()));
        let module = self.add_module(
            ROOT,
            syn::parse2(clean::clean(declaration, &unit, Within::Items))?,
            place,
            &unit,
        )?;
        unit.named.take().iter().for_each(|name| _ = self.load(name));
        Ok(module)
    }

    fn add_items(
        &mut self,
        module: ItemId,
        items: Vec<syn::Item>,
        place: &Place,
        unit: &Unit,
    ) -> Result<()> {
        for item in items {
            let tokens = item.to_token_stream();
            match item {
                _ if is_disabled(&tokens) => {}
                syn::Item::ExternCrate(named) => {
                    let has_macros = named.attrs.iter().any(|it| it.path().is_ident("macro_use"));
                    if let Some(name) =
                        unit.roots.get(&named.ident.to_string()).filter(|_| has_macros)
                    {
                        let (user, source) = (self.tree.crate_of(module), self.load(name));
                        self.tree.macro_sources.entry(user).or_default().push(source);
                    }
                }
                syn::Item::Mod(inner) => _ = self.add_module(module, inner, place, unit)?,
                syn::Item::Use(item) => self.add_imports(module, &item, unit)?,
                item => self.tree.add_definition(module, item, tokens, unit.module.is_some()),
            }
        }
        Ok(())
    }

    fn add_imports(&mut self, module: ItemId, item: &syn::ItemUse, unit: &Unit) -> Result<()> {
        // A macro that was exported is now only `pub(crate)`, and no import of it may be wider.
        let (attrs, vis) = (&item.attrs, &item.vis);
        let vis = if matches!(vis, syn::Visibility::Public(_)) {
            quote!(pub(crate))
        } else {
            quote!(#vis)
        };
        for mut import in imports(&item.tree) {
            let Import { path, name, .. } = &mut import;
            let is_anchored = ["crate", "self", "super", "std", "core"]
                .contains(&path.first().map_or("", |it| it));
            if let Some(own) = unit.module.as_ref().filter(|_| unit.is_2015 && !is_anchored) {
                // In edition 2015 an import starts from the crate's root.
                path.splice(..0, ["crate", HOME, own].map(str::to_owned));
            }
            let (name, text) = (name.clone(), lex(&import.to_string())?);
            self.tree.add(module, &name, Kind::Use(import), quote!(#(#attrs)* #vis use #text;));
        }
        Ok(())
    }

    fn add_module(
        &mut self,
        parent: ItemId,
        module: syn::ItemMod,
        place: &Place,
        unit: &Unit,
    ) -> Result<ItemId> {
        let syn::ItemMod { mut attrs, vis, ident, content, .. } = module;
        let name = ident.to_string();
        let path =
            attrs.iter().position(|it| it.path().is_ident("path")).map(|at| attrs.remove(at).meta);
        let path = path
            .map(|meta| {
                syn::parse2::<syn::LitStr>(meta.require_name_value()?.value.to_token_stream())
            })
            .transpose()?;
        let id =
            self.tree.add(parent, &name, Kind::Module(vec![]), quote!(#(#attrs)* #vis mod #ident));
        let inner = place.inside(name.trim_start_matches("r#"));
        let (file, inner) = match (&content, path.map(|path| place.paths.join(path.value()))) {
            (Some(_), Some(folder)) => (PathBuf::new(), Place::beside(&folder.join("mod.rs"))),
            (None, Some(file)) => (file.clone(), Place::beside(&file)),
            (None, None) if !inner.children.join("mod.rs").exists() => (
                inner.children.with_extension("rs"),
                Place { paths: place.children.clone(), ..inner },
            ),
            (_, None) => (inner.children.join("mod.rs"), inner),
        };
        let items = content
            .map_or_else(|| parse(read(&file, unit)?, &file, unit), |(_, items)| Ok(items))?;
        self.add_items(id, items, &inner, unit).map(|()| id)
    }
}

fn read(file: &Path, unit: &Unit) -> Result<TokenStream> {
    let text = fs::read_to_string(file).map_err(anyhow::Error::from);
    let source = text.and_then(|text| {
        lex(&if unit.is_published { text } else { procedural::written_out(text)? })
    });
    source.with_context(|| format!("cannot read {}", file.display()))
}

fn parse(source: TokenStream, file: &Path, unit: &Unit) -> Result<Vec<syn::Item>> {
    let parsed = syn::parse2::<syn::File>(clean::clean(source, unit, Within::Items));
    Ok(parsed.with_context(|| format!("cannot parse {}", file.display()))?.items)
}
