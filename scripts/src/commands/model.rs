//! `scripts/start model`: answers the cases on stdin, as the puzzle's solution would.

use crate::build::Builder;
use crate::model::{hand_over_stdin, Model};
use crate::workspace::Workspace;
use crate::WrongCall;
use anyhow::Result;
use std::fs::File;
use std::process::Command;

/// Answer the cases on standard input with a puzzle's independent model
#[derive(clap::Args)]
pub struct Options {
    /// A puzzle, or a binary that has a model
    puzzle: String,
    /// The format of the input and the output [default: the first in the header]
    dialect: Option<String>,
}

pub fn main(options: &Options) -> Result<bool> {
    let name = &options.puzzle;
    let dialect = options.dialect.as_deref();
    let workspace = Workspace::open([])?;
    let builder = Builder::new(&workspace.root)?;
    let model = match (workspace.puzzle(name), workspace.problem(name)) {
        (Some(puzzle), _) => Model::new(&builder, puzzle, dialect, false),
        (None, Ok(problem)) => Model::of(&builder, problem, dialect.or(problem.default_dialect())),
        (None, Err(_)) => None,
    };
    let asked = dialect.map(|it| format!(" in the dialect {it}")).unwrap_or_default();
    let model = model.ok_or_else(|| WrongCall(format!("there is no model of {name}{asked}")))?;
    let [executable, dialect] = model.command()?;
    let (_, input) = hand_over_stdin()?;
    Ok(Command::new(executable).arg(dialect).stdin(File::open(input)?).status()?.success())
}
