//! Has programs compiled as a judge compiles them, and keeps each until something that it was built
//! from changes.
//!
//! [`cargo`] builds every Rust file as a binary of a generated package, whose [`manifest`] has the
//! [`crates`] of the user's package. While a program's [`stamp`] stands, cargo is not asked.

mod cargo;
mod cpp;
mod crates;
mod helper;
mod manifest;
mod metadata;
mod programs;
mod stamp;
mod toolchain;

pub use cpp::is_cpp;
pub use crates::{Crates, Library};
pub use helper::Helper;
pub use manifest::Flavour;
pub use metadata::Dependency;
pub use programs::{Built, Trial};
pub use stamp::{hash, modified};
pub use toolchain::Toolchain;

use crate::run;
use anyhow::{anyhow, Result};
use cargo::Cargo;
use programs::Programs;
use stamp::Stamped;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf, MAIN_SEPARATOR};
use std::sync::{Mutex, OnceLock};

/// Why something could not be built, ready to be shown more than once.
type Failure = String;

pub struct Builder {
    pub root: PathBuf,
    pub toolchain: Toolchain,
    for_solutions: Base,
    for_models: Base,
    /// Threads that want a program wait here for the one that is building.
    built: Mutex<HashMap<(PathBuf, Flavour), Result<Built, Failure>>>,
    inputs: Mutex<BTreeSet<PathBuf>>,
}

/// A package whose crates programs are built with.
struct Base {
    cargo: Cargo,
    /// Of most of those programs.
    flavour: Flavour,
    crates: OnceLock<Result<Stamped<Crates>, Failure>>,
}

impl Builder {
    pub fn new(root: &Path) -> Result<Self> {
        let target = std::env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), Into::into);
        Self::with_target(root, &target)
    }

    /// `target` is cargo's folder for what it builds.
    pub fn with_target(root: &Path, target: &Path) -> Result<Self> {
        run::get_ready()?;
        let cache = std::path::absolute(target)?.join("judge");
        let stamp = cache.join(format!("toolchain-{:016x}", hash(root)));
        let toolchain = Toolchain::find(root, stamp)?;
        let base = |folder, flavour| Base {
            flavour,
            cargo: Cargo::new(root, folder, &toolchain, &cache),
            crates: OnceLock::new(),
        };
        // A workspace with no scripts of its own has the kit that these tools came with.
        let scripts =
            [&root.join("scripts"), Path::new(env!("CARGO_MANIFEST_DIR"))].map(|it| it.join("kit"));
        let kit = scripts.iter().find(|kit| kit.exists()).unwrap_or(&scripts[0]).clone();
        Ok(Self {
            root: root.to_owned(),
            for_solutions: base(root.to_owned(), Flavour::Judged),
            for_models: base(kit, Flavour::Model),
            toolchain,
            built: Mutex::default(),
            inputs: Mutex::default(),
        })
    }

    /// The files that the programs so far were made from. Where a build failed, nobody knows which
    /// files would mend it, so there are whole folders.
    pub fn inputs(self) -> BTreeSet<PathBuf> {
        self.inputs.into_inner().unwrap_or_default()
    }

    fn note_inputs(&self, paths: impl IntoIterator<Item = PathBuf>) {
        self.inputs.lock().expect("no thread panics").extend(paths);
    }

    /// Those that solutions may use.
    pub fn crates(&self) -> Result<&Crates> {
        Ok(&self.programs(&self.for_solutions)?.crates.made)
    }

    pub fn compile(&self, source: &Path, flavour: Flavour) -> Result<Built> {
        self.compile_all(&[source], flavour).remove(0)
    }

    /// One call of cargo builds them side by side. One that does not compile spares the others.
    pub fn compile_all(&self, sources: &[&Path], flavour: Flavour) -> Vec<Result<Built>> {
        let mut built = self.built.lock().expect("no thread panics");
        let key = |source: &Path| (source.to_owned(), flavour);
        let mut new = sources.to_vec();
        new.retain(|source| !built.contains_key(&key(source)));
        if !new.is_empty() {
            for (source, result) in new.iter().zip(self.build(&new, flavour)) {
                match &result {
                    Ok(program) => self.note_inputs(program.inputs.clone()),
                    Err(_) => self.note_inputs(may_mend(source, &self.root)),
                }
                built.insert(key(source), result);
            }
        }
        let result = |source: &&Path| built[&key(source)].clone().map_err(|why| anyhow!(why));
        sources.iter().map(result).collect()
    }

    /// Compiles a file afresh, and does not keep it. Returns the compiler's messages.
    pub fn try_out(&self, trial: &Trial) -> Result<Vec<serde_json::Value>> {
        self.programs(&self.for_solutions)?.try_out(trial)
    }

    /// What a compiler or a panic said, with the workspace's files named as the user names them.
    pub fn relative(&self, said: &str) -> String {
        said.replace(&format!("{}{MAIN_SEPARATOR}", self.root.display()), "")
    }

    fn build(&self, sources: &[&Path], flavour: Flavour) -> Vec<Result<Built, Failure>> {
        let base = if flavour == Flavour::Model { &self.for_models } else { &self.for_solutions };
        let (cpp, rust): (Vec<&Path>, Vec<&Path>) = sources.iter().partition(|it| is_cpp(it));
        let mut results = HashMap::new();
        for source in cpp {
            results.insert(source, programs::build_cpp(&base.cargo, source));
        }
        if !rust.is_empty() {
            match self.programs(base).and_then(|it| it.build(&rust, flavour)) {
                Ok(built) => results.extend(rust.into_iter().zip(built)),
                Err(error) => {
                    results.extend(rust.iter().map(|&it| (it, Err(anyhow!("{error:#}")))))
                }
            }
        }
        let explain = |source: &&Path| match &results[source] {
            Ok(built) => Ok(built.clone()),
            Err(error) => {
                let said = cargo::shorten(self.relative(&format!("{error:#}")));
                Err(self.relative(&format!("{} does not compile:\n{said}", source.display())))
            }
        };
        sources.iter().map(explain).collect()
    }

    fn programs<'a>(&self, base: &'a Base) -> Result<Programs<'a>> {
        let find = || {
            let _turn = base.cargo.wait_for_turn()?;
            let crates = Crates::of(&base.cargo, base.flavour)?;
            self.note_inputs(crates.inputs().cloned());
            if crates.made.errors.is_some() {
                self.note_inputs(crates.made.local_folders());
            }
            anyhow::Ok(crates)
        };
        let crates = base.crates.get_or_init(|| find().map_err(|error| format!("{error:#}")));
        let crates = crates.as_ref().map_err(|why| anyhow!("{why}"))?;
        Ok(Programs { cargo: &base.cargo, crates })
    }
}

/// Where a change may mend a source that does not compile: the folders around it, and the files that
/// its strings name.
fn may_mend(source: &Path, root: &Path) -> Vec<PathBuf> {
    let folder = source.with_file_name("");
    let text = std::fs::read_to_string(source).unwrap_or_default();
    let strings =
        text.split('"').filter(|it| it.ends_with(char::is_alphanumeric) && !it.contains('\n'));
    strings.map(|name| folder.join(name)).chain([folder.clone(), root.to_owned()]).collect()
}
