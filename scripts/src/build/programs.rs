//! Builds the programs whose stamps no longer stand.

use super::cargo::{Artifact, Cargo, Report};
use super::cpp;
use super::crates::Crates;
use super::manifest::{Binary, Flavour, Manifest};
use super::stamp::{self, hash, Pending, Stamp, Stamped};
use anyhow::{bail, ensure, Result};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Built {
    pub executable: PathBuf,
    /// The user's files that are in it.
    pub inputs: Vec<PathBuf>,
}

/// A compilation that is not kept.
pub struct Trial<'a> {
    pub source: &'a Path,
    pub executable: &'a Path,
    pub edition: &'a str,
    /// Leave out the libraries that are on this machine.
    pub only_published: bool,
    pub flags: Vec<String>,
    pub variables: Vec<(String, String)>,
}

pub struct Programs<'a> {
    pub cargo: &'a Cargo,
    pub crates: &'a Stamped<Crates>,
}

/// Where one program is kept.
struct Slot {
    binary: Binary,
    executable: PathBuf,
    stamp: PathBuf,
}

impl Slot {
    fn new(cargo: &Cargo, source: &Path, flavour: Flavour) -> Self {
        let name = format!("main-{:016x}", hash((&cargo.folder, source, flavour)));
        let folder = cargo.folder.join(&name);
        let mut file_name = source.file_stem().unwrap_or_default().to_owned();
        file_name.push(EXE_SUFFIX);
        Self {
            binary: Binary { name, source: source.to_owned() },
            executable: folder.join(file_name),
            stamp: folder.join(".stamp"),
        }
    }

    fn standing(&self, recipe: impl Hash) -> Option<Built> {
        let stamped = Stamp::new(self.stamp.clone(), recipe).standing::<()>()?;
        self.executable.exists().then(|| self.built(&stamped))
    }

    fn begin(&self, recipe: impl Hash, mut given: Vec<PathBuf>) -> Result<Pending> {
        given.push(self.binary.source.clone());
        Stamp::new(self.stamp.clone(), recipe).begin(given)
    }

    /// Another script may be running the old one, which every system lets us move aside.
    fn take(&self, made: &Path) -> Result<()> {
        let aside = self.stamp.with_file_name(".old");
        _ = fs::rename(&self.executable, &aside);
        fs::rename(made, &self.executable)?;
        _ = fs::remove_file(aside);
        Ok(())
    }

    /// On Windows a backtrace has line numbers only if the program's `.pdb` file is beside it.
    fn take_symbols(&self, made: &[PathBuf]) -> Result<()> {
        for symbols in made.iter().filter(|file| file.extension() == Some("pdb".as_ref())) {
            let name = symbols.file_name().unwrap_or_default();
            fs::copy(symbols, self.executable.with_file_name(name))?;
        }
        Ok(())
    }

    fn built(&self, stamped: &Stamped<()>) -> Built {
        Built { executable: self.executable.clone(), inputs: stamped.inputs().cloned().collect() }
    }
}

pub fn build_cpp(cargo: &Cargo, source: &Path) -> Result<Built> {
    let _turn = cargo.wait_for_turn()?;
    let slot = Slot::new(cargo, source, Flavour::Judged);
    if let Some(built) = slot.standing(cpp::recipe()) {
        return Ok(built);
    }
    let pending = slot.begin(cpp::recipe(), cpp::testlibs(source))?;
    let made = slot.stamp.with_file_name(".made.exe");
    let inputs = cpp::compile(source, &made, &cargo.toolchain.cpp_stack_flags())?;
    slot.take(&made)?;
    Ok(slot.built(&pending.finish((), inputs)?))
}

impl Programs<'_> {
    /// The result for each source, in order.
    pub fn build(&self, sources: &[&Path], flavour: Flavour) -> Result<Vec<Result<Built>>> {
        let _turn = self.cargo.wait_for_turn()?;
        let recipe = self.crates.digest();
        let mut results = vec![];
        let mut stale = vec![];
        for (index, source) in sources.iter().enumerate() {
            let slot = Slot::new(self.cargo, source, flavour);
            match slot.standing(recipe) {
                Some(built) => results.push((index, Ok(built))),
                None => stale.push((index, slot.begin(recipe, vec![])?, slot)),
            }
        }
        if !stale.is_empty() {
            let binaries = stale.iter().map(|(.., slot)| slot.binary.clone()).collect();
            let manifest = self.crates.made.manifest(binaries, flavour);
            let report = self.compile_afresh(&manifest)?;
            self.list_inputs(manifest, &report)?;
            for (index, pending, slot) in stale {
                results.push((index, self.keep(&report, &slot, pending)));
            }
        }
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// The contents of these binaries have changed, so cargo is wrong if it finds one up to date.
    fn compile_afresh(&self, manifest: &Manifest) -> Result<Report> {
        self.cargo.generate(manifest, &self.crates.made.lock_file)?;
        let report = self.cargo.build()?;
        if !report.artifacts.iter().any(|it| it.executable.is_some() && it.fresh) {
            return Ok(report);
        }
        self.cargo.forget([])?;
        self.cargo.build()
    }

    /// Cargo lists the inputs of its binaries only after a build in which all of them compile.
    fn list_inputs(&self, mut manifest: Manifest, built: &Report) -> Result<()> {
        manifest.binaries.retain(|binary| built.binary(&binary.name).is_some());
        if !built.has_succeeded && !manifest.binaries.is_empty() {
            self.cargo.generate(&manifest, &self.crates.made.lock_file)?;
            let again = self.cargo.build()?;
            ensure!(again.has_succeeded, "it compiled once, but not a second time");
        }
        Ok(())
    }

    fn keep(&self, report: &Report, slot: &Slot, pending: Pending) -> Result<Built> {
        let name = &slot.binary.name;
        let Some(Artifact { executable: Some(made), filenames, .. }) = report.binary(name) else {
            bail!("{}", self.with_library_errors(&report.errors(name)));
        };
        let inputs = stamp::needed_by(&made.with_extension("d"), &self.cargo.folder)?;
        slot.take(made)?;
        slot.take_symbols(filenames)?;
        Ok(slot.built(&pending.finish((), inputs)?))
    }

    /// A program that is built without a broken library may fail for that very reason.
    fn with_library_errors(&self, errors: &str) -> String {
        match &self.crates.made.errors {
            Some(first) => format!("{}\nand without that library:\n{errors}", first.trim_end()),
            None => errors.to_owned(),
        }
    }

    pub fn try_out(&self, trial: &Trial) -> Result<Vec<serde_json::Value>> {
        let _turn = self.cargo.wait_for_turn()?;
        let name = format!("trial-{:016x}", hash(&self.cargo.folder));
        let binary = Binary { name: name.clone(), source: trial.source.to_owned() };
        let mut manifest = self.crates.made.manifest(vec![binary], Flavour::Judged);
        manifest.edition = trial.edition;
        manifest.requirements.retain(|it| it.is_published || !trial.only_published);
        self.cargo.generate(&manifest, &self.crates.made.lock_file)?;
        self.cargo.forget([])?;
        let report = self.cargo.build_with(&trial.flags, &trial.variables)?;
        if let Some(made) = report.binary(&name).and_then(|it| it.executable.as_ref()) {
            fs::copy(made, trial.executable)?;
        }
        let own = report.messages.iter().filter(|it| it.target.name == name);
        let messages: Vec<_> = own.map(|it| it.message.clone()).collect();
        let has_error = messages.iter().any(|message| message["level"] == "error");
        ensure!(report.has_succeeded || has_error, "{}", report.errors(&name));
        Ok(messages)
    }
}
