//! Reads crates, and a solution's own module files, into the tree. A crate is read when somebody
//! first looks inside it.

use super::import::imports;
use super::made::{is_std_macro, Made};
use super::procedural::{self, STAND_IN};
use super::rewrite::{extern_crate, forward, Rewriter, Unit};
use super::text::{Edit, Text};
use super::tokens::{attribute, is_word, item_start, lex, list, start};
use super::tree::{is_disabled, make_outer, ItemId, Kind, Tree, CRATES_HOME, ROOT};
use super::HOME;
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote, ToTokens};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use tools::build::{Crates, Dependency, Library};

/// Those of a file's inner attributes that mean the same on a module.
const MODULE_ATTRIBUTES: [&str; 5] =
    ["cfg", "cfg_attr", "allow", "macro_use", "no_implicit_prelude"];

pub struct Loader<'a> {
    pub crates: &'a Crates,
    /// Leave the crates from a registry to the judge.
    keep_crates: bool,
    pub tree: Tree,
    /// By the id of its module.
    pub inlined: BTreeMap<ItemId, Inlined<'a>>,
    pub solution: Unit,
    /// The edits that let the solution take a macro in the place of one of std's.
    pub overrides: Vec<Edit>,
    /// What each item may make beside itself, if anything.
    pub made: HashMap<ItemId, Made>,
}

pub struct Inlined<'a> {
    pub library: &'a Library,
    pub unit: Unit,
    is_read: bool,
    /// Why it could not be read, which is no trouble unless something in it is needed.
    pub fault: Option<String>,
}

/// Where the files of a module's children are.
#[derive(Clone)]
pub struct Place {
    children: PathBuf,
    /// What a `#[path]` starts from.
    paths: PathBuf,
}

impl Place {
    /// For a crate's root, a `mod.rs` or the file of a `#[path]`.
    pub fn beside(file: &Path) -> Self {
        Self { children: file.with_file_name(""), paths: file.with_file_name("") }
    }

    pub fn inside(&self, module: &str) -> Self {
        let folder = self.children.join(module.trim_start_matches("r#"));
        Self { children: folder.clone(), paths: folder }
    }
}

impl<'a> Loader<'a> {
    pub fn new(crates: &'a Crates, keep_crates: bool) -> Self {
        let mut loader = Self {
            crates,
            keep_crates,
            tree: Tree::new(),
            inlined: BTreeMap::new(),
            solution: Unit::default(),
            overrides: vec![],
            made: HashMap::new(),
        };
        loader.solution.roots = loader.roots(&crates.direct());
        loader.solution.edition = crates.edition.clone();
        for library in &crates.libraries {
            if loader.is_inlined(library) {
                loader.announce(library);
            }
        }
        loader
    }

    fn is_inlined(&self, library: &Library) -> bool {
        !self.keep_crates || !library.package.is_published()
    }

    /// Gives a crate its module, which stays empty until it is read.
    fn announce(&mut self, library: &'a Library) {
        let name = self.module_name(library);
        let unit = Unit {
            module: Some(name.clone()),
            roots: self.roots(&library.dependencies),
            edition: library.package.edition.clone(),
            is_published: library.package.is_published(),
            conditions: library.conditions.clone(),
        };
        let module = self.add_crate_module(&name);
        self.inlined.insert(module, Inlined { library, unit, is_read: false, fault: None });
    }

    fn add_crate_module(&mut self, name: &str) -> ItemId {
        let ident = format_ident!("{name}");
        self.tree.add(CRATES_HOME, name, Kind::Module(vec![]), quote!(pub mod #ident))
    }

    /// For each of these crates that is inlined: the name that code calls it by, and its module's.
    fn roots(&self, dependencies: &[Dependency]) -> BTreeMap<String, String> {
        let libraries = dependencies.iter().filter_map(|it| Some((it, self.crates.library(it)?)));
        let inlined = libraries.filter(|(_, library)| self.is_inlined(library));
        inlined.map(|(called, library)| (called.name.clone(), self.module_name(library))).collect()
    }

    /// With its version, where the build has two crates of one name.
    fn module_name(&self, library: &Library) -> String {
        let name = &library.target.name;
        if self.crates.libraries.iter().filter(|it| it.target.name == *name).count() == 1 {
            return name.clone();
        }
        format!("{name}_{}", library.package.version.replace(|it: char| !it.is_alphanumeric(), "_"))
    }

    pub fn unit_of(&self, id: ItemId) -> &Unit {
        self.inlined.get(&self.tree.crate_of(id)).map_or(&self.solution, |inlined| &inlined.unit)
    }

    pub fn is_import_of_prelude(&self, id: ItemId) -> bool {
        let prelude = self.unit_of(id).prelude();
        matches!(&self.tree.items[id].kind, Kind::Use(it) if it.is_glob() && it.path.ends_with(&[prelude]))
    }

    /// Reads the crate of this module, if it is one and that is not done yet.
    pub fn open(&mut self, module: ItemId) {
        let Some(inlined) = self.inlined.get_mut(&module).filter(|it| !it.is_read) else { return };
        inlined.is_read = true;
        let library = inlined.library;
        let unit = inlined.unit.clone();
        let fault = self.read_crate(module, library, &unit).err();
        self.inlined.entry(module).and_modify(|it| it.fault = fault.map(|it| format!("{it:#}")));
    }

    fn read_crate(&mut self, module: ItemId, library: &Library, unit: &Unit) -> Result<()> {
        let file = &library.target.src_path;
        let text = if library.target.name == STAND_IN.0 {
            Text::new(STAND_IN.1.to_owned())?
        } else {
            ensure!(!library.target.is_procedural(), "it is a procedural macro");
            read(file, unit)?
        };
        self.add_prelude(unit, &text)?;
        let first = self.tree.items.len();
        let parsed = parse(&text, file, unit)?;
        let attributes = for_module(parsed.attrs);
        let declaration = &mut self.tree.items[module].tokens;
        *declaration = quote!(#(#attributes)* #declaration);
        self.add_items(module, parsed.items, &Place::beside(file), unit)?;
        self.note_what_is_made(first);
        Ok(())
    }

    /// What a crate could name in each of its modules: its dependencies, and what the `extern
    /// crate` lines of its `root` bring.
    fn add_prelude(&mut self, unit: &Unit, root: &Text) -> Result<()> {
        let mut lines = unit.roots.iter().map(|(name, it)| format!("{it} as {name}")).collect_vec();
        let mut has_alloc = false;
        for statement in extern_crates(&root.tokens, unit) {
            let own = unit.module.as_ref().filter(|_| statement.name == "self");
            has_alloc |= statement.name == "alloc" && unit.module.is_some();
            let Some(module) = unit.roots.get(&statement.name).or(own) else { continue };
            lines.extend(statement.alias.map(|alias| format!("{module} as {alias}")));
            if statement.takes_macros {
                for name in self.exported_macros(module) {
                    let path = format!("{module}::{name}");
                    // No glob may hide one of std's macros.
                    if unit.module.is_none() && is_std_macro(&name) {
                        self.overrides.push((
                            statement.at..statement.at,
                            forward(&name, &format!("crate::{HOME}::{path}")),
                        ));
                    } else {
                        lines.push(path);
                    }
                }
            }
        }
        let lines = lines.iter().unique().map(|it| format!("pub use crate::{HOME}::{it};"));
        let alloc = has_alloc.then(|| "pub extern crate alloc;".to_owned());
        let items = syn::parse_str::<syn::File>(&lines.chain(alloc).join(""))?.items;
        let prelude = self.add_crate_module(&unit.prelude());
        self.add_items(prelude, items, &Place::beside(Path::new("")), unit)
    }

    fn exported_macros(&mut self, module: &str) -> Vec<String> {
        let module = self.tree.named(CRATES_HOME, module)[0];
        self.open(module);
        let items = self.tree.children(module).iter().map(|&id| &self.tree.items[id]);
        let exported = items.filter(|item| matches!(item.kind, Kind::Exported { .. }));
        exported.map(|item| item.name.clone()).collect()
    }

    /// The solution's own items stay out of the tree. It has only the import of its prelude there.
    pub fn add_solution(&mut self, text: &Text) -> Result<()> {
        // Its own module of a crate's name would clash wherever a glob brings it.
        for name in text.own_modules() {
            self.solution.roots.remove(&name);
        }
        let unit = self.solution.clone();
        self.add_prelude(&unit, text)?;
        self.add_imports(ROOT, &syn::parse_str(&unit.import_of_prelude())?, &unit.roots)
    }

    /// Reads a `mod NAME;` of the solution.
    pub fn add_own_module(&mut self, declaration: TokenStream, place: &Place) -> Result<ItemId> {
        let first = self.tree.items.len();
        let unit = self.solution.clone();
        let module = self.add_module(ROOT, syn::parse2(declaration)?, place, &unit)?;
        self.note_what_is_made(first);
        Ok(module)
    }

    /// Lets the names that the items from `first` on may define be looked up like any others.
    fn note_what_is_made(&mut self, first: ItemId) {
        for (id, made) in Made::by_each(&self.tree, first) {
            made.names.iter().for_each(|name| self.tree.add_name(id, name));
            self.made.insert(id, made);
        }
    }

    fn add_items(
        &mut self,
        module: ItemId,
        items: Vec<syn::Item>,
        place: &Place,
        unit: &Unit,
    ) -> Result<()> {
        let mut crates = unit.roots.clone();
        crates.retain(|name, _| {
            !items.iter().any(|it| matches!(it, syn::Item::Mod(it) if it.ident == name))
        });
        for item in items {
            match item {
                syn::Item::Mod(inner) => _ = self.add_module(module, inner, place, unit)?,
                syn::Item::Use(item) => self.add_imports(module, &item, &crates)?,
                syn::Item::ExternCrate(item) if !is_disabled(&item.to_token_stream()) => {
                    let syn::ItemExternCrate { vis, ident, rename, .. } = &item;
                    let name = rename.as_ref().map_or(ident, |(_, alias)| alias);
                    let tokens = quote!(#vis extern crate #ident as #name;);
                    self.tree.add(module, &name.to_string(), Kind::Other, tokens);
                }
                syn::Item::Macro(item) if unit.module.is_some() && export(&item).is_some() => {
                    self.add_exported_macro(module, item, unit)?;
                }
                item => self.tree.add_definition(module, item),
            }
        }
        Ok(())
    }

    /// `crates` are those that the module may name.
    fn add_imports(
        &mut self,
        module: ItemId,
        item: &syn::ItemUse,
        crates: &BTreeMap<String, String>,
    ) -> Result<()> {
        let syn::ItemUse { attrs, vis, leading_colon, .. } = item;
        if is_disabled(&quote!(#(#attrs)*)) {
            return Ok(());
        }
        // A macro that was exported is now only `pub(crate)`, and no import of it may be wider.
        let is_public = matches!(vis, syn::Visibility::Public(_));
        let vis = if is_public { quote!(pub(crate)) } else { quote!(#vis) };
        let attrs = attrs.iter().filter(|it| !it.path().is_ident("allow")).collect_vec();
        for mut import in imports(&item.tree) {
            // The prelude's glob is private, so a crate cannot be passed on from there.
            if let Some(name) = crates.get(&import.path.join("::")).filter(|_| is_public) {
                import.path = ["crate", HOME, name].map(str::to_owned).into();
            }
            let path = lex(&import.to_string())?;
            let tokens = quote!(#(#attrs)* #vis use #leading_colon #path;);
            self.tree.add(module, &import.name.clone(), Kind::Use(import), tokens);
        }
        Ok(())
    }

    /// It is two things: a macro that the code after it sees, and an item of the crate's root.
    fn add_exported_macro(
        &mut self,
        module: ItemId,
        mut item: syn::ItemMacro,
        unit: &Unit,
    ) -> Result<()> {
        let has_local_macros = export(&item).is_some_and(|it| it.require_list().is_ok());
        item.attrs.retain(|attribute| !attribute.path().is_ident("macro_export"));
        let syn::ItemMacro { attrs, ident, mac, .. } = item;
        let attrs = quote!(#(#attrs)*);
        if is_disabled(&attrs) {
            return Ok(());
        }
        let written = mac.delimiter.span().join().source_text().context("a macro has no text")?;
        let body = format!("{{{}}}", &written[1..written.len() - 1]);
        let at_home = lex(&Rewriter::exported_macro(&body, unit, unit, has_local_macros)?)?;
        let name = ident.to_token_stream().to_string();
        let in_place =
            self.tree.add(module, &name, Kind::Macro, quote!(#attrs macro_rules! #ident #at_home));

        let mut conditions = TokenStream::new();
        let mut around = module;
        while around != CRATES_HOME {
            conditions.extend(conditions_of(&self.tree.items[around].tokens));
            around = self.tree.items[around].parent;
        }
        conditions.extend(conditions_of(&attrs));
        let kind = Kind::Exported { body, has_local_macros, in_place };
        self.tree.add(self.tree.crate_of(module), &name, kind, conditions);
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
        make_outer(&mut attrs);
        let path = take_path(&mut attrs)?.map(|path| place.paths.join(path));
        let mut inner = place.inside(&name);
        let items = match (content, path) {
            _ if is_disabled(&quote!(#(#attrs)*)) => vec![],
            (Some((_, items)), folder) => {
                inner = folder.map_or(inner, |folder| Place::beside(&folder.join("mod.rs")));
                items
            }
            (None, path) => {
                let file = path.clone().unwrap_or_else(|| usual_file(&inner));
                inner.paths = file.with_file_name("");
                inner = path.map_or(inner, |file| Place::beside(&file));
                let parsed = parse(&read(&file, unit)?, &file, unit)?;
                attrs.extend(for_module(parsed.attrs));
                parsed.items
            }
        };
        let tokens = quote!(#(#attrs)* #vis mod #ident);
        let is_off = is_disabled(&tokens);
        let id =
            self.tree.add(parent, if is_off { "" } else { &name }, Kind::Module(vec![]), tokens);
        self.add_items(id, if is_off { vec![] } else { items }, &inner, unit)?;
        Ok(id)
    }
}

/// An `extern crate` line.
struct ExternCrate {
    name: String,
    alias: Option<String>,
    takes_macros: bool,
    /// Where it begins in the source, after any attributes of the file.
    at: usize,
}

fn extern_crates(tokens: &[TokenTree], unit: &Unit) -> Vec<ExternCrate> {
    let mut found = vec![];
    for statement in tokens.split_inclusive(super::cfg::ends_an_item) {
        let Some(name) = extern_crate(statement, 0) else { continue };
        let at = start(&statement[item_start(statement, super::cfg::keyword_at(statement, 0))]);
        let attributes = (0..statement.len()).filter_map(|at| attribute(statement, at));
        let attributes = attributes.map(|(inside, _)| inside).collect_vec();
        let alias = statement.iter().skip_while(|it| !is_word(Some(it), "as")).nth(1);
        if !attributes.iter().any(|inside| super::cfg::is_off(inside, &unit.conditions)) {
            found.push(ExternCrate {
                name,
                at,
                alias: alias.map(ToString::to_string).filter(|alias| alias != "_"),
                takes_macros: attributes.iter().any(|inside| is_word(inside.first(), "macro_use")),
            });
        }
    }
    found
}

fn export(item: &syn::ItemMacro) -> Option<&syn::Meta> {
    item.attrs.iter().map(|it| &it.meta).find(|meta| meta.path().is_ident("macro_export"))
}

/// The `cfg` attributes of an item.
fn conditions_of(item: &TokenStream) -> TokenStream {
    let tokens = list(item.clone());
    let attributes = (0..tokens.len()).filter_map(|at| attribute(&tokens, at));
    let conditions = attributes.filter(|(inside, _)| is_word(inside.first(), "cfg"));
    conditions.flat_map(|(inside, _)| quote!(#[#(#inside)*])).collect()
}

fn take_path(attributes: &mut Vec<syn::Attribute>) -> Result<Option<String>> {
    let Some(at) = attributes.iter().position(|it| it.path().is_ident("path")) else {
        return Ok(None);
    };
    let value = attributes.remove(at).meta.require_name_value()?.value.to_token_stream();
    Ok(Some(syn::parse2::<syn::LitStr>(value)?.value()))
}

/// `NAME/mod.rs`, or else `NAME.rs`.
fn usual_file(module: &Place) -> PathBuf {
    let inside = module.children.join("mod.rs");
    if inside.exists() {
        inside
    } else {
        module.children.with_extension("rs")
    }
}

fn for_module(mut inner: Vec<syn::Attribute>) -> Vec<syn::Attribute> {
    inner.retain(|it| MODULE_ATTRIBUTES.iter().any(|name| it.path().is_ident(name)));
    make_outer(&mut inner);
    inner
}

fn read(file: &Path, unit: &Unit) -> Result<Text> {
    let read = || {
        // The compiler reads CRLF as LF, in strings too.
        let text = Text::new(fs::read_to_string(file)?.replace("\r\n", "\n"))?;
        let text = text.with_inclusions(file)?;
        if unit.is_published {
            return Ok(text);
        }
        text.with(&procedural::edits(&text)?)
    };
    read().with_context(|| format!("cannot read {}", file.display()))
}

fn parse(text: &Text, file: &Path, unit: &Unit) -> Result<syn::File> {
    let parsed = syn::parse2(lex(&Rewriter::file(unit, text))?);
    parsed.with_context(|| format!("cannot parse {}", file.display()))
}
