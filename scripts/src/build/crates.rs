//! Finds out which libraries programs may use, by having cargo build an empty program with them.

use super::cargo::{Artifact, Cargo, Report};
use super::manifest::{self, Binary, Flavour, Manifest, Requirement};
use super::metadata::{Dependency, Metadata, Package, Target};
use super::stamp::{self, Stamp, Stamped};
use anyhow::{ensure, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Crates {
    pub edition: String,
    /// Those that compile.
    pub libraries: Vec<Library>,
    /// Why the others do not. A program that names none of them can do without.
    pub errors: Option<String>,
    requirements: Vec<Requirement>,
    patches: String,
    pub(super) lock_file: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Library {
    pub package: Package,
    pub target: Target,
    /// The conditions that it is compiled under, such as `feature="std"`.
    pub conditions: Vec<String>,
    pub dependencies: Vec<Dependency>,
}

impl Crates {
    /// They are compiled as programs of this flavour need them.
    pub(super) fn of(cargo: &Cargo, flavour: Flavour) -> Result<Stamped<Self>> {
        let recipe = (&cargo.toolchain, manifest::LIKE_A_JUDGE, env!("CARGO_PKG_VERSION"));
        let stamp = Stamp::new(cargo.folder.join("crates.stamp"), recipe);
        if let Some(known) = stamp.standing::<Self>().filter(|it| it.made.errors.is_none()) {
            return Ok(known);
        }
        // This may write the lock file, which is no save during the build.
        let metadata = cargo.metadata()?;
        let empty = empty_program(cargo)?;
        let pending = stamp.begin(vec![
            cargo.base_manifest(),
            cargo.base_manifest().with_file_name("src/lib.rs"),
            metadata.workspace_root.join("Cargo.toml"),
            metadata.workspace_root.join("Cargo.lock"),
        ])?;
        let mut crates = Self {
            edition: metadata.root()?.package.edition.clone(),
            libraries: vec![],
            errors: None,
            requirements: manifest::requirements(&metadata)?,
            patches: manifest::patches(&metadata)?,
            lock_file: metadata.workspace_root.join("Cargo.lock"),
        };
        let manifest = Manifest {
            requirements: crates.requirements.iter().collect(),
            ..crates.manifest(vec![empty.clone()], flavour)
        };
        cargo.generate(&manifest, &crates.lock_file)?;
        cargo.forget(manifest.local().map(|package| &package.name))?;
        let report = cargo.build()?;

        let mut inputs = manifest.local().map(|it| it.manifest_path.clone()).collect_vec();
        crates.libraries = libraries(&metadata, &report)?;
        match report.binary(&empty.name).and_then(|built| built.executable.as_ref()) {
            Some(built) => {
                inputs.extend(stamp::needed_by(&built.with_extension("d"), &cargo.folder)?)
            }
            None => {
                let errors = report.errors(&empty.name);
                let lacks_a_library = crates.direct().len() < crates.requirements.len();
                ensure!(lacks_a_library, "cargo cannot build an empty program:\n{errors}");
                crates.errors = Some(errors);
            }
        }
        pending.finish(crates, inputs)
    }

    /// The ones that a program may name.
    pub fn direct(&self) -> Vec<Dependency> {
        self.usable().map(|requirement| requirement.dependency.clone()).collect()
    }

    pub fn library(&self, dependency: &Dependency) -> Option<&Library> {
        self.libraries.iter().find(|library| library.package.id == dependency.pkg)
    }

    /// The folders of the packages on this machine.
    pub(super) fn local_folders(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let local = self.requirements.iter().flat_map(|requirement| &requirement.local);
        local.map(|package| package.manifest_path.with_file_name(""))
    }

    /// For programs with all the libraries that compile.
    pub(super) fn manifest(&self, binaries: Vec<Binary>, flavour: Flavour) -> Manifest<'_> {
        Manifest {
            edition: &self.edition,
            requirements: self.usable().collect(),
            patches: &self.patches,
            flavour,
            binaries,
        }
    }

    fn usable(&self) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().filter(|it| self.library(&it.dependency).is_some())
    }
}

fn empty_program(cargo: &Cargo) -> Result<Binary> {
    let source = cargo.folder.join("empty.rs");
    fs::write(&source, "fn main() {}")?;
    Ok(Binary { name: format!("empty-{:016x}", stamp::hash(&source)), source })
}

fn libraries(metadata: &Metadata, report: &Report) -> Result<Vec<Library>> {
    let mut libraries = vec![];
    for artifact in report.artifacts.iter().filter(|artifact| artifact.target.is_library()) {
        // What runs inside the compiler has copies of its own, which are not optimised.
        if artifact.profile.opt_level != "0" || artifact.target.is_procedural() {
            libraries.push(Library {
                package: metadata.listed(&artifact.package_id)?.package.clone(),
                target: artifact.target.clone(),
                conditions: conditions(artifact, report),
                dependencies: metadata.dependencies(&artifact.package_id),
            });
        }
    }
    libraries.sort_by(|first, second| first.package.id.cmp(&second.package.id));
    libraries.dedup_by(|first, second| first.package.id == second.package.id);
    Ok(libraries)
}

fn conditions(artifact: &Artifact, report: &Report) -> Vec<String> {
    let features = artifact.features.iter().map(|feature| format!("feature=\"{feature}\""));
    let scripts = report.build_scripts.iter().filter(|it| it.package_id == artifact.package_id);
    features.chain(scripts.flat_map(|script| script.cfgs.clone())).collect()
}
