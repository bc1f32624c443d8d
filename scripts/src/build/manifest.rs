//! Writes the manifest of the small package in which programs are built. It has the dependencies
//! of the user's package, and none of its profiles.

use super::metadata::{Dependency, Listed, Metadata, Package};
use anyhow::{Context, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub const PROFILE: &str = "judge";

/// What `rustc -O` does. Each setting is spelt out, since cargo's configuration files and variables
/// may change the profile that this one inherits. Only `codegen-units` cannot be: any value at all
/// changes what is inlined. People set that for `release`, which is why this inherits `dev`.
pub const LIKE_A_JUDGE: &str = "
[profile.judge]
inherits = 'dev'
opt-level = 3
debug = false
debug-assertions = false
overflow-checks = false
lto = false
panic = 'unwind'
incremental = false
strip = 'debuginfo'
build-override = { opt-level = 0 }

[profile.judge.package]
'*' = { debug-assertions = false, overflow-checks = false }
";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Flavour {
    /// As a judge compiles.
    Judged,
    /// The same, but the user's own code panics on an integer overflow, and a backtrace tells where.
    Checked,
    /// With the crates of `scripts/kit` in the place of the solutions'. It panics on an overflow too.
    Model,
}

impl Flavour {
    /// For the packages on this machine alone, so that the published crates are built only once.
    fn own_settings(self) -> Option<&'static str> {
        match self {
            Self::Judged => None,
            Self::Checked => {
                Some("{ overflow-checks = true, debug = 'line-tables-only', strip = false }")
            }
            Self::Model => Some("{ overflow-checks = true }"),
        }
    }
}

const CRATES_IO: &str = "registry+https://github.com/rust-lang/crates.io-index";

/// A crate that programs may name.
#[derive(Clone, Serialize, Deserialize)]
pub struct Requirement {
    pub dependency: Dependency,
    pub is_published: bool,
    /// Its line under `[dependencies]`.
    line: String,
    /// The packages on this machine that it is or needs.
    pub local: Vec<Package>,
}

#[derive(Clone)]
pub struct Manifest<'a> {
    pub edition: &'a str,
    pub requirements: Vec<&'a Requirement>,
    pub patches: &'a str,
    pub flavour: Flavour,
    pub binaries: Vec<Binary>,
}

#[derive(Clone)]
pub struct Binary {
    pub name: String,
    pub source: PathBuf,
}

impl Manifest<'_> {
    pub fn text(&self, package: &str) -> Result<String> {
        let mut lines = vec![
            format!("[package]\nname = '{package}'\nedition = '{}'", self.edition),
            "[workspace]\n[dependencies]".to_owned(),
        ];
        lines.extend(self.requirements.iter().map(|requirement| requirement.line.clone()));
        for Binary { name, source } in &self.binaries {
            let path = source.to_str().context("cargo takes no path that is not UTF-8")?;
            lines.push(format!("[[bin]]\nname = '{name}'\npath = {}", json!(path)));
        }
        lines.push(self.patches.to_owned());
        lines.push(LIKE_A_JUDGE.to_owned());
        if let Some(settings) = self.flavour.own_settings() {
            lines.push(format!("{package} = {settings}"));
            lines.extend(self.local().map(|local| format!("{} = {settings}", json!(local.id))));
        }
        Ok(lines.join("\n"))
    }

    /// The packages on this machine that it needs.
    pub fn local(&self) -> impl Iterator<Item = &Package> {
        let all = self.requirements.iter().flat_map(|requirement| &requirement.local);
        all.unique_by(|package| &package.id)
    }
}

/// What a binary of the root package may name: its dependencies, and its own library.
pub fn requirements(metadata: &Metadata) -> Result<Vec<Requirement>> {
    let root = metadata.root()?;
    let mut dependencies = metadata.dependencies(&root.package.id);
    for library in root.targets.iter().filter(|target| target.is_library()) {
        dependencies.push(Dependency { name: library.name.clone(), pkg: root.package.id.clone() });
    }
    dependencies.into_iter().map(|dependency| requirement(metadata, root, dependency)).collect()
}

fn requirement(metadata: &Metadata, root: &Listed, dependency: Dependency) -> Result<Requirement> {
    let package = &metadata.listed(&dependency.pkg)?.package;
    let declared = root.dependencies.iter().filter(|declared| {
        let rename = declared.rename.as_ref();
        declared.kind.is_none()
            && declared.name == package.name
            && rename.is_none_or(|rename| rename.replace('-', "_") == dependency.name)
    });
    let declared = declared.collect_vec();
    let has_defaults = declared.is_empty() || declared.iter().any(|it| it.uses_default_features);
    let mut features = declared.iter().flat_map(|declared| declared.features.clone()).collect_vec();
    for declared in &declared {
        features
            .extend(root.default_features_of(declared.rename.as_ref().unwrap_or(&declared.name)));
    }
    let line = format!(
        "{} = {{ {}, default-features = {has_defaults}, features = {} }}",
        dependency.name,
        location(package),
        json!(features)
    );
    let mut local = vec![];
    for id in metadata.closure(std::slice::from_ref(&dependency)) {
        let needed = &metadata.listed(&id)?.package;
        if !needed.is_published() {
            local.push(needed.clone());
        }
    }
    Ok(Requirement { dependency, is_published: package.is_published(), line, local })
}

/// The user's `[patch]` tables, as they took effect: a package that came from elsewhere than it was
/// asked for.
pub fn patches(metadata: &Metadata) -> Result<String> {
    let mut by_source: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for user in &metadata.packages {
        for dependency in metadata.dependencies(&user.package.id) {
            let package = &metadata.listed(&dependency.pkg)?.package;
            let declared = user.dependencies.iter().filter(|it| it.name == package.name);
            let asked = declared.map(|declared| declared.source.as_deref()).collect_vec();
            let got = package.source.as_deref().map(without_commit);
            if asked.contains(&got) {
                continue;
            }
            if let Some(Some(source)) = asked.first() {
                let line = format!("{} = {{ {} }}", dependency.name, location(package));
                by_source.entry(address(source)).or_default().insert(line);
            }
        }
    }
    let table = |(source, lines): (&&str, &BTreeSet<String>)| {
        format!("[patch.{}]\n{}\n", json!(source), lines.iter().join("\n"))
    };
    Ok(by_source.iter().map(table).collect())
}

/// The keys that tell cargo where to find this very package.
fn location(package: &Package) -> String {
    let place = match package.source.as_deref().map(without_commit) {
        None => format!("path = {}", json!(package.manifest_path.with_file_name(""))),
        Some(CRATES_IO) => format!("version = '={}'", package.version),
        Some(source) if source.starts_with("git+") => {
            let revision = source.split_once('?').and_then(|(_, query)| query.split_once('='));
            let revision = revision.map(|(key, value)| format!(", {key} = {}", json!(value)));
            format!("git = {}{}", json!(address(source)), revision.unwrap_or_default())
        }
        Some(source) => {
            format!("version = '={}', registry-index = {}", package.version, json!(address(source)))
        }
    };
    format!("package = '{}', {place}", package.name)
}

fn without_commit(source: &str) -> &str {
    source.split_once('#').map_or(source, |(source, _)| source)
}

/// Of a registry or a repository, given a source such as `git+https://host/name?branch=main`.
fn address(source: &str) -> &str {
    let address = source.trim_start_matches("registry+").trim_start_matches("git+");
    address.split_once('?').map_or(address, |(address, _)| address)
}
