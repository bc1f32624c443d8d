//! Writes a command to paste that runs one case again.

use crate::build::is_cpp;
use crate::cases::Case;
use crate::header::Files;
use crate::judge::Program;
use crate::run::{self, shell};
use crate::text;
use crate::workspace::Problem;
use itertools::Itertools;
use std::path::Path;

pub fn command(program: &Program, case: &Case) -> String {
    let root = &program.builder.root;
    let header = &program.problem.header;
    let reads_stdin = header.files == Files::default() && header.interactor.is_none();
    let stack_kib = run::stack_kib(program.limits);
    let input = text::quote_path(&case.input);
    match shell::with_stack_and_input(&run_command(root, program), stack_kib, &input) {
        Some(direct) if reads_stdin => direct,
        _ => check_command(root, program.problem, case),
    }
}

/// Through cargo where it can be, since cargo's own profile has the overflow checks on.
fn run_command(root: &Path, program: &Program) -> String {
    let problem = program.problem;
    let argument = program.argument.iter().map(|it| text::quote(&it.to_string_lossy()));
    if is_cpp(&problem.path) || !problem.path.starts_with(root.join("src/bin")) {
        return [text::quote_program(&program.executable)].into_iter().chain(argument).join(" ");
    }
    let mut command = format!("cargo run --bin {}", text::quote(&problem.name));
    if std::env::current_dir().ok().as_deref() != Some(root) {
        command += &format!(" --manifest-path {}", text::quote_path(&root.join("Cargo.toml")));
    }
    [command].into_iter().chain(argument).join(" -- ")
}

fn check_command(root: &Path, problem: &Problem, case: &Case) -> String {
    let mut words =
        vec![text::quote_program(&root.join("scripts/check")), text::quote_path(&problem.path)];
    let depth = case.name.split('/').count();
    let folder = case.input.ancestors().nth(depth);
    if let Some(folder) = folder.filter(|folder| *folder != root.join("testcases")) {
        words.push(format!("--dir {}", text::quote_path(folder)));
        if let Some(dialect) = &case.dialect {
            words.push(format!("--judge {}", text::quote(dialect)));
        }
    }
    words.push(format!("--case {}", text::quote(&case.name)));
    words.join(" ")
}
