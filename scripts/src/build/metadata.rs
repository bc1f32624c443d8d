//! The parts that we need of what `cargo metadata` prints.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Listed>,
    resolve: Graph,
    pub workspace_root: PathBuf,
}

#[derive(Deserialize)]
pub struct Listed {
    #[serde(flatten)]
    pub package: Package,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Declared>,
    features: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub edition: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    pub manifest_path: PathBuf,
    /// None for a package on this machine.
    pub source: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
}

/// A dependency as a manifest declares it.
#[derive(Deserialize)]
pub struct Declared {
    pub name: String,
    pub rename: Option<String>,
    pub source: Option<String>,
    /// None, unless it is for tests or build scripts only.
    pub kind: Option<String>,
    pub uses_default_features: bool,
    pub features: Vec<String>,
}

/// A dependency as cargo has resolved it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dependency {
    /// As code spells it.
    pub name: String,
    /// The id of its package.
    pub pkg: String,
}

#[derive(Deserialize)]
struct Graph {
    root: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    #[serde(flatten)]
    dependency: Dependency,
    dep_kinds: Vec<Kind>,
}

#[derive(Deserialize)]
struct Kind {
    kind: Option<String>,
}

impl Package {
    /// It comes from a registry or a repository, and is not the user's own.
    pub fn is_published(&self) -> bool {
        self.source.is_some()
    }
}

impl Target {
    pub fn is_library(&self) -> bool {
        self.kind.iter().any(|kind| ["lib", "rlib", "proc-macro"].contains(&kind.as_str()))
    }

    pub fn is_procedural(&self) -> bool {
        self.kind == ["proc-macro"]
    }
}

impl Listed {
    /// The features of a dependency that this package's default features turn on.
    pub fn default_features_of(&self, dependency: &str) -> Vec<String> {
        let mut enabled = BTreeSet::new();
        let mut unread = vec!["default"];
        while let Some(feature) = unread.pop() {
            if enabled.insert(feature) {
                unread.extend(self.features.get(feature).into_iter().flatten().map(String::as_str));
            }
        }
        let of_others = enabled.into_iter().filter_map(|feature| feature.split_once('/'));
        let wanted = of_others.filter(|(name, _)| name.trim_end_matches('?') == dependency);
        wanted.map(|(_, feature)| feature.to_owned()).collect()
    }
}

impl Metadata {
    /// The package that cargo was asked about.
    pub fn root(&self) -> Result<&Listed> {
        self.listed(&self.resolve.root)
    }

    pub fn listed(&self, id: &str) -> Result<&Listed> {
        self.packages.iter().find(|listed| listed.package.id == id).context("cargo lost a package")
    }

    /// Those that the package's library and binaries may name.
    pub fn dependencies(&self, id: &str) -> Vec<Dependency> {
        let nodes = self.resolve.nodes.iter().filter(|node| node.id == id);
        let edges = nodes.flat_map(|node| &node.deps);
        let normal = edges.filter(|edge| edge.dep_kinds.iter().any(|kind| kind.kind.is_none()));
        normal.map(|edge| edge.dependency.clone()).collect()
    }

    /// The ids of these packages and of all that they need.
    pub fn closure(&self, wanted: &[Dependency]) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut unread = wanted.to_vec();
        while let Some(dependency) = unread.pop() {
            if found.insert(dependency.pkg.clone()) {
                unread.extend(self.dependencies(&dependency.pkg));
            }
        }
        found
    }
}
