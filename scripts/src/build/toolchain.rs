//! Tells which compiler `cargo` and `rustc` mean, so that a change of it builds everything again.

use super::stamp::{modified, Stamp};
use crate::run::{Limits, Task};
use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};
use std::env::{consts::EXE_EXTENSION, var_os};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// With the files in [`choosers`], these decide which compiler is meant.
const VARIABLES: [&str; 4] = ["PATH", "RUSTC", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"];

#[derive(Clone, Serialize, Deserialize, Hash)]
pub struct Toolchain {
    /// Such as `rustc 1.89.0 (29483883e 2025-08-04)`.
    pub version: String,
    /// The target that runs on this machine.
    pub host: String,
    compiler: PathBuf,
    installed: Option<SystemTime>,
}

impl Toolchain {
    pub fn rustc() -> OsString {
        var_os("RUSTC").unwrap_or("rustc".into())
    }

    /// A stack as large as any memory limit, on a system where only the linker can give one. What a
    /// program does not use costs no memory.
    fn linked_stack_bytes(&self) -> Option<u32> {
        const BYTES: u32 = 0x7fff_0000;
        let bytes = if self.host.starts_with("i686") { BYTES / 8 } else { BYTES };
        self.host.contains("-windows-").then_some(bytes)
    }

    /// The flags that give a program that stack.
    pub fn stack_flags(&self) -> Vec<String> {
        let option = if self.host.ends_with("-msvc") { "/STACK:" } else { "-Wl,--stack," };
        self.linked_stack_bytes()
            .iter()
            .map(|bytes| format!("-Clink-arg={option}{bytes}"))
            .collect()
    }

    /// The same, for MinGW's C++ compiler.
    pub fn cpp_stack_flags(&self) -> Vec<String> {
        self.linked_stack_bytes().iter().map(|bytes| format!("-Wl,--stack,{bytes}")).collect()
    }

    /// The answer is kept in `stamp`, since asking takes longer than a check of a few cases.
    pub fn find(root: &Path, stamp: PathBuf) -> Result<Self> {
        let stamp = Stamp::new(stamp, VARIABLES.map(var_os));
        let known = stamp.standing::<Self>().map(|stamped| stamped.made);
        if let Some(known) = known.filter(|known| known.installed == modified(&known.compiler)) {
            return Ok(known);
        }
        let pending = stamp.begin(choosers(root))?;
        let sysroot = ask(root, "--print=sysroot")?;
        let compiler =
            Path::new(sysroot.trim_end()).join("bin/rustc").with_extension(EXE_EXTENSION);
        let about = ask(root, "-vV")?;
        let host = about.lines().find_map(|line| line.strip_prefix("host: "));
        let found = Self {
            version: about.lines().take(1).collect(),
            host: host.context("rustc does not name its host")?.to_owned(),
            installed: modified(&compiler),
            compiler,
        };
        Ok(pending.finish(found, vec![])?.made)
    }
}

fn ask(root: &Path, question: &str) -> Result<String> {
    let task = Task::new([Toolchain::rustc(), question.into()], Limits::NONE);
    let run = task.within(root).run()?;
    ensure!(run.code() == Some(0), "rustc {}", run.ending());
    Ok(String::from_utf8(run.stdout)?)
}

/// The files by which rustup chooses a toolchain.
fn choosers(root: &Path) -> Vec<PathBuf> {
    let mut files = vec![];
    for folder in root.ancestors() {
        files.push(folder.join("rust-toolchain"));
        files.push(folder.join("rust-toolchain.toml"));
    }
    let usual_home = std::env::home_dir().map(|home| home.join(".rustup"));
    let home = var_os("RUSTUP_HOME").map(PathBuf::from).or(usual_home);
    files.extend(home.map(|home| home.join("settings.toml")));
    files
}
