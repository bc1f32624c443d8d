//! A workspace of a test's own, under a path with a space. What it builds lasts between runs.

use super::ours::{builder, executable, our_target};
use super::{feed, fixture, tool, Ran, OURS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tools::build::Flavour;

/// Becomes the program `BUILT`.
const STAND_IN: &str = r#"
fn main() {
    let mut built = std::process::Command::new(BUILT);
    built.args(std::env::args().skip(1));
    #[cfg(unix)]
    let _ = std::os::unix::process::CommandExt::exec(&mut built);
    std::process::exit(built.status().unwrap().code().unwrap());
}"#;

pub struct Scratch {
    pub root: PathBuf,
    /// Where the tools build for it.
    target: PathBuf,
}

impl Scratch {
    /// With no dependencies, so that it builds at once, and never waits for another test's build.
    pub fn bare(name: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("scratch {name}"));
        _ = fs::remove_dir_all(&root);
        fs::create_dir_all(root.join("src/bin")).unwrap();
        let scratch = Self { target: root.with_extension("target"), root };
        let manifest = "[package]\nname = 'min-steps'\nedition = '2021'\n[workspace]\n";
        scratch.write("Cargo.toml", manifest);
        scratch
    }

    /// It builds where our workspace does, so no crate is compiled twice.
    fn beside_ours(name: &str) -> Self {
        Self { target: our_target().to_owned(), ..Self::bare(name) }
    }

    /// With one of the crates in our lock file. `line` declares it.
    pub fn depending_on(name: &str, line: &str) -> Self {
        let scratch = Self::bare(name);
        scratch.depend_on(&format!("[dependencies]\n{line}\n"));
        scratch
    }

    /// With proconio and itertools.
    pub fn with_crates(name: &str) -> Self {
        let ours = fs::read_to_string(OURS.root.join("Cargo.toml")).unwrap();
        let start = ours.find("[dependencies]").unwrap();
        let end = ours.find("[workspace]").unwrap();
        let scratch = Self::beside_ours(name);
        scratch.depend_on(&ours[start..end]);
        scratch
    }

    fn depend_on(&self, table: &str) {
        self.append("Cargo.toml", table);
        self.write("Cargo.lock", fs::read(OURS.root.join("Cargo.lock")).unwrap());
    }

    /// A model takes seconds to compile, so the one at `source` is compiled once for all tests. The
    /// file at `path` gets its header, and a program that only starts it.
    fn with_model(name: &str, path: &str, source: &Path) -> Self {
        let text = fs::read_to_string(source).unwrap();
        let header: String =
            text.split_inclusive('\n').take_while(|it| it.starts_with("//!")).collect();
        let built = executable(source, Flavour::Model);
        let scratch = Self::beside_ours(name);
        scratch.write(path, format!("{header}const BUILT: &str = {built:?};{STAND_IN}"));
        scratch
    }

    /// With one of our models, and no solution.
    pub fn learning(name: &str, puzzle: &str) -> Self {
        let source = &OURS.puzzle(puzzle).unwrap().path;
        let path = source.strip_prefix(&OURS.root).unwrap();
        Self::with_model(name, path.to_str().unwrap(), source)
    }

    /// With a user's own puzzle: a solution and a model.
    pub fn pots(name: &str) -> Self {
        let source = fixture("pots_model");
        let scratch = Self::with_model(name, "scripts/models/pots.rs", source.as_ref());
        scratch.write("src/bin/pots.rs", fs::read(fixture("pots")).unwrap());
        scratch
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn append(&self, path: &str, text: &str) -> &Self {
        self.write(path, self.read(path) + text)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn program(&self, name: &str, source: &str) -> &Self {
        self.write(&format!("src/bin/{name}.rs"), source)
    }

    pub fn case(&self, name: &str, input: &str, output: &str) -> &Self {
        self.write(&format!("testcases/{name}.in"), input)
            .write(&format!("testcases/{name}.out"), output)
    }

    /// One of its programs, as cargo builds it for a check.
    pub fn binary(&self, name: &str) -> Command {
        let source = self.root.join(format!("src/bin/{name}.rs"));
        let built = builder(&self.root, &self.target).compile(&source, Flavour::Judged);
        Command::new(built.unwrap().executable)
    }

    /// Makes a command run in this workspace.
    pub fn place<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .current_dir(&self.root)
            .env("MIN_STEPS_ROOT", &self.root)
            .env("CARGO_TARGET_DIR", &self.target)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = tool(arguments);
        self.place(&mut command);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        feed(&mut self.command(arguments), "")
    }
}
