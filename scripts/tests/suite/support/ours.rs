//! Our own workspace: its solutions, its models and the tests' fixtures.

use super::process::TOOLS;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tools::build::{Builder, Flavour};
use tools::model::{Model, Request, Solved};
use tools::workspace::Workspace;

pub static OURS: LazyLock<Workspace> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    Workspace::at(root.into(), []).unwrap()
});

pub static BUILDER: LazyLock<Builder> = LazyLock::new(|| builder(&OURS.root, our_target()));

pub(super) fn our_target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

pub(super) fn builder(root: &Path, target: &Path) -> Builder {
    tools::run::set_launcher(TOOLS.into());
    Builder::with_target(root, target).unwrap()
}

/// Makes a test of each function for each of our solutions, so that one fault fails only its own.
macro_rules! for_each_solution {
    ($($(#[$attribute:meta])? $test:ident),*) => {
        $(mod $test {
            $(#[$attribute])? #[test] fn cheapest_pouring() { super::$test("cheapest_pouring") }
            $(#[$attribute])? #[test] fn clever_pouring() { super::$test("clever_pouring") }
            $(#[$attribute])? #[test] fn eight_puzzle() { super::$test("eight_puzzle") }
            $(#[$attribute])? #[test] fn fifteen_puzzle() { super::$test("fifteen_puzzle") }
            $(#[$attribute])? #[test] fn klotski() { super::$test("klotski") }
            $(#[$attribute])? #[test] fn lights_out() { super::$test("lights_out") }
            $(#[$attribute])? #[test] fn magic_board() { super::$test("magic_board") }
        })*
    };
}
pub(crate) use for_each_solution;

pub fn dialects(name: &str) -> impl Iterator<Item = &'static str> {
    OURS.puzzle(name).unwrap().header.dialects.iter().map(String::as_str)
}

pub fn model(name: &str, dialect: &str) -> Model<'static> {
    Model::new(&BUILDER, OURS.puzzle(name).unwrap(), Some(dialect), false).unwrap()
}

/// One of our models, as a program that answers its input.
pub fn answering(name: &str, dialect: &str) -> Command {
    let [executable, dialect] = model(name, dialect).command().unwrap();
    let mut command = Command::new(executable);
    command.arg(dialect);
    command
}

/// The first cases that stress would try with this seed.
pub fn random_cases(name: &str, dialect: &str, seed: u64, count: usize) -> Vec<Solved> {
    let model = model(name, dialect);
    let mut cases = vec![];
    while cases.len() < count {
        let request = Request::Random { seed, first: cases.len(), most: count - cases.len() };
        cases.extend(model.ask::<Vec<_>>(&request).unwrap());
    }
    cases
}

/// An input made of these cases.
pub fn file(name: &str, dialect: &str, cases: &[Solved]) -> String {
    let layout = model(name, dialect).facts().unwrap().layout;
    layout.input(cases.iter().map(|case| case.input.as_str()))
}

/// The path of a program in `fixtures`.
pub fn fixture(name: &str) -> String {
    format!("{}/fixtures/{name}.rs", env!("CARGO_MANIFEST_DIR"))
}

/// One of our solutions. They are built together, which takes one call of cargo.
pub fn binary(name: &str) -> Command {
    let sources: Vec<_> = OURS.problems.iter().map(|problem| problem.path.as_path()).collect();
    BUILDER.compile_all(&sources, Flavour::Judged);
    Command::new(executable(&OURS.problem(name).unwrap().path, Flavour::Judged))
}

pub(super) fn executable(source: &Path, flavour: Flavour) -> PathBuf {
    BUILDER.compile(source, flavour).unwrap().executable
}
