//! Calls cargo, through its documented commands, and reads its messages.

use super::manifest::{Manifest, PROFILE};
use super::metadata::{Metadata, Target};
use super::stamp::hash;
use super::toolchain::Toolchain;
use crate::run::{Limits, Run, Task};
use crate::text;
use anyhow::{ensure, Result};
use serde::Deserialize;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Builds programs that have the dependencies of one package, the *base*.
pub struct Cargo {
    /// Where cargo runs, and so finds its configuration and its toolchain.
    root: PathBuf,
    base: PathBuf,
    pub toolchain: Toolchain,
    /// Cargo's own. Only cargo makes it, and we take from it only what cargo's messages name.
    target: PathBuf,
    /// Ours: the generated package, the programs and their stamps.
    pub folder: PathBuf,
    /// Of the generated package. Several clones may share the target folder.
    name: String,
}

/// What one build made and said.
#[derive(Default)]
pub struct Report {
    pub artifacts: Vec<Artifact>,
    pub messages: Vec<Message>,
    pub build_scripts: Vec<BuildScript>,
    pub has_succeeded: bool,
    stderr: Vec<u8>,
}

/// One that cargo prints.
#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Line {
    CompilerArtifact(Artifact),
    CompilerMessage(Message),
    BuildScriptExecuted(BuildScript),
}

#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub target: Target,
    pub profile: Profile,
    pub features: Vec<String>,
    pub executable: Option<PathBuf>,
    /// All that was made for it.
    pub filenames: Vec<PathBuf>,
    /// Cargo took it to be up to date, and did not compile it.
    pub fresh: bool,
}

#[derive(Deserialize)]
pub struct Profile {
    pub opt_level: String,
}

#[derive(Deserialize)]
pub struct BuildScript {
    pub package_id: String,
    /// The conditions that it sets.
    pub cfgs: Vec<String>,
}

#[derive(Deserialize)]
pub struct Message {
    pub target: Target,
    /// As the compiler gave it.
    pub message: serde_json::Value,
}

impl Cargo {
    /// `cache` is the folder of all that the tools build.
    pub fn new(root: &Path, base: PathBuf, toolchain: &Toolchain, cache: &Path) -> Self {
        let name = format!("judged-{:016x}", hash(&base));
        Self {
            root: root.to_owned(),
            base,
            toolchain: toolchain.clone(),
            target: cache.join("cargo"),
            folder: cache.join(&name),
            name,
        }
    }

    pub fn base_manifest(&self) -> PathBuf {
        self.base.join("Cargo.toml")
    }

    /// Scripts take turns with the generated package. The turn lasts as long as the result.
    pub fn wait_for_turn(&self) -> Result<File> {
        fs::create_dir_all(&self.folder)?;
        let turn = File::create(self.folder.join("turn"))?;
        // Some network drives have no locks.
        _ = turn.lock();
        Ok(turn)
    }

    pub fn metadata(&self) -> Result<Metadata> {
        let mut task = self.task("metadata", &self.base_manifest());
        task.add(["--format-version=1", "--filter-platform", &self.toolchain.host]);
        let run = succeeded(task.run()?)?;
        Ok(serde_json::from_slice(&run.stdout)?)
    }

    /// The base's `lock_file` holds the generated package to the same versions.
    pub fn generate(&self, manifest: &Manifest, lock_file: &Path) -> Result<()> {
        fs::write(self.folder.join("Cargo.toml"), manifest.text(&self.name)?)?;
        Ok(fs::write(self.folder.join("Cargo.lock"), fs::read(lock_file)?)?)
    }

    /// Makes cargo compile the generated package and these others again, whatever their dates.
    pub fn forget<'a>(&self, others: impl IntoIterator<Item = &'a String>) -> Result<()> {
        if !self.target.exists() {
            return Ok(());
        }
        let mut task = self.task_on_generated("clean");
        task.add(["--package", &self.name]);
        for name in others {
            task.add(["--package", name]);
        }
        succeeded(task.run()?).map(drop)
    }

    /// Builds each binary of the generated package that compiles.
    pub fn build(&self) -> Result<Report> {
        let mut task = self.task_on_generated("build");
        task.add(["--message-format=json", "--keep-going"]);
        task.run().map(Report::read)
    }

    /// Builds its one binary, with more flags for the compiler and more variables.
    pub fn build_with(&self, flags: &[String], variables: &[(String, String)]) -> Result<Report> {
        let mut task = self.task_on_generated("rustc");
        task.add(["--message-format=json", "--"]);
        task.add(flags);
        task.variables.extend_from_slice(variables);
        task.run().map(Report::read)
    }

    fn task_on_generated(&self, command: &str) -> Task {
        let mut task = self.task(command, &self.folder.join("Cargo.toml"));
        task.add(["--profile", PROFILE, "--target", &self.toolchain.host, "--target-dir"]);
        task.add([&self.target]);
        let task = task.with("CARGO_BUILD_DEP_INFO_BASEDIR", &self.folder.to_string_lossy());
        let flags = [vec!["-Awarnings".to_owned()], self.toolchain.stack_flags()].concat();
        // These two overrule all other ways to set flags, and to make a build incremental.
        task.with("CARGO_ENCODED_RUSTFLAGS", &flags.join("\x1f")).with("CARGO_INCREMENTAL", "0")
    }

    fn task(&self, command: &str, manifest: &Path) -> Task {
        let words = ["cargo", command, "--quiet", "--color=never", "--manifest-path"];
        let words = words.map(OsString::from).into_iter().chain([manifest.into()]);
        Task::new(words, Limits::NONE).within(&self.root)
    }
}

fn succeeded(run: Run) -> Result<Run> {
    ensure!(run.code() == Some(0), "cargo {}\n{}", run.end, shorten(&run.stderr));
    Ok(run)
}

/// The beginning of what a compiler said.
pub fn shorten(said: impl AsRef<[u8]>) -> String {
    const SHOWN_LINES: usize = 20;
    text::head(said.as_ref().trim_ascii(), SHOWN_LINES)
}

impl Report {
    fn read(run: Run) -> Self {
        let has_succeeded = run.code() == Some(0);
        let mut report = Self { has_succeeded, stderr: run.stderr, ..Self::default() };
        for line in run.stdout.split(|&byte| byte == b'\n') {
            match serde_json::from_slice(line) {
                Ok(Line::CompilerArtifact(artifact)) => report.artifacts.push(artifact),
                Ok(Line::CompilerMessage(message)) => report.messages.push(message),
                Ok(Line::BuildScriptExecuted(script)) => report.build_scripts.push(script),
                // Cargo has other kinds, and a procedural macro may print anything.
                Err(_) => {}
            }
        }
        report
    }

    pub fn binary(&self, name: &str) -> Option<&Artifact> {
        self.artifacts.iter().find(|it| it.target.name == name && it.executable.is_some())
    }

    /// Why a binary was not built: the compiler's errors in it and in libraries, or else cargo's.
    pub fn errors(&self, binary: &str) -> String {
        let about_it = self.messages.iter().filter(|it| {
            it.message["level"] == "error" && (it.target.name == binary || it.target.is_library())
        });
        let errors: String = about_it.filter_map(|it| it.message["rendered"].as_str()).collect();
        if errors.is_empty() {
            String::from_utf8_lossy(&self.stderr).into_owned()
        } else {
            errors
        }
    }
}
