//! `scripts/show`: draws a path through each case, step by step.

mod chart;
mod layout;

use crate::build::Builder;
use crate::judge::{Expected, Program, Rules};
use crate::model::{self, Facts, Film, Model, Request, Split, Subject};
use crate::run::scratch;
use crate::text::{self, printable, BAD};
use crate::workspace::{Problem, Workspace};
use crate::WrongCall;
use anyhow::{anyhow, bail, ensure, Context, Result};
use itertools::Itertools;
use std::io::{self, Write};

/// Draw a shortest solution of each case on standard input
///
/// With --mine, exits 1 when a path is wrong.
#[derive(clap::Args)]
pub struct Options {
    /// A puzzle, or a binary that has a model
    binary: String,
    /// The dialect that the input is in [default: the first in the header]
    #[arg(long, value_name = "DIALECT")]
    judge: Option<String>,
    /// Draw every step or layer apart, however many there are
    #[arg(long)]
    all: bool,
    /// Draw the search: the states at each distance, up to the goal's
    #[arg(long, conflicts_with_all = ["moves", "mine"])]
    search: bool,
    /// Draw what each single move makes of the start
    #[arg(long, conflicts_with = "mine")]
    moves: bool,
    /// Draw the path that the binary prints, and mark where it goes wrong
    #[arg(long)]
    mine: bool,
}

pub fn main(options: &Options) -> Result<bool> {
    let workspace = Workspace::open([&options.binary])?;
    let stand_in = stand_in(&workspace, options);
    let problem = stand_in.as_ref().map_or_else(|| workspace.problem(&options.binary), Ok)?;
    let builder = Builder::new(&workspace.root)?;
    let dialect = problem.dialect(options.judge.as_deref())?;
    let model = Model::of(&builder, problem, dialect).ok_or_else(|| problem.no_model())?;
    let Facts { layout, paths_from, .. } = model.facts()?;
    let build = |dialect| Program::build(&builder, problem, dialect, &Rules::default());
    let program = match paths_from.as_deref() {
        _ if options.mine => Some(build(dialect)?),
        _ if options.moves || options.search => None,
        // A solution that does not compile is no help, and no reason to draw nothing.
        Some(helper) if problem.dialect(Some(helper)).is_ok() => build(Some(helper)).ok(),
        _ => None,
    };

    let (text, input) = model::hand_over_stdin()?;
    let Split { spans, error } = model.ask(&Request::Split { input, expected: None })?;
    let mut stdout = anstream::stdout();
    let mut is_right = true;
    for (number, span) in (1..).zip(spans) {
        let case = &text[span.input()];
        let printed = program.as_ref().map(|it| printed(it, case, options.all));
        let film = match printed {
            Some(film) if options.mine || film.as_ref().is_ok_and(|it| it.fault.is_none()) => film?,
            _ => film(&model, case, options.subject(), options.all)?,
        };
        write!(stdout, "{}case {number}: ", if number == 1 { "" } else { "\n" })?;
        draw(&mut stdout, &film, layout::terminal_width())?;
        is_right &= film.fault.is_none();
    }
    error
        .map_or(Ok(is_right), |error| bail!("{error}{}", reading(problem, dialect, layout.counted)))
}

impl Options {
    fn subject(&self) -> Subject {
        match (self.search, self.moves) {
            (true, _) => Subject::Search,
            (_, true) => Subject::Moves,
            _ => Subject::Shortest,
        }
    }
}

/// A puzzle can be drawn before anybody has solved it.
fn stand_in(workspace: &Workspace, options: &Options) -> Option<Problem> {
    let is_solved = workspace.problem(&options.binary).is_ok_and(|it| it.puzzle.is_some());
    let puzzle = workspace.puzzle(&options.binary).filter(|_| !is_solved && !options.mine)?;
    let header = format!("//! model: {}", puzzle.name);
    Some(Problem::new(puzzle.path.clone(), Ok(header.into()), &workspace.puzzles))
}

/// How the input was taken, for when it could not be read.
fn reading(problem: &Problem, dialect: Option<&str>, counted: bool) -> String {
    let others =
        problem.header.dialects.iter().filter(|it| Some(it.as_str()) != dialect).join(", ");
    let mut notes = String::new();
    if let Some(dialect) = dialect.filter(|_| !others.is_empty()) {
        notes +=
            &format!("\nThe input was read in the dialect {dialect}; --judge also takes {others}.");
    }
    notes + if counted { "\nAn input begins with its number of cases." } else { "" }
}

fn film(model: &Model, case: &str, subject: Subject, all: bool) -> Result<Film> {
    let film: Result<Film, String> =
        model.ask(&Request::Draw { case: case.into(), subject, all })?;
    film.map_err(|reason| anyhow!(WrongCall(reason)))
}

/// The path that a program prints for one case.
fn printed(program: &Program, case: &str, all: bool) -> Result<Film> {
    let model = program.model.as_ref().context("the model lacks that dialect")?;
    let layout = model.facts()?.layout;
    let tidy: String = model.ask(&Request::Tidy { case: case.into() })?;
    let input = scratch::file("input", layout.input([&*tidy].into_iter()))?;
    let outcome = program.judge(&input, &Expected::default())?;
    ensure!(
        outcome.passed(),
        "the binary {}",
        text::lines([outcome.detail, text::stderr(&outcome.stderr)])
    );
    let output = String::from_utf8(outcome.stdout).context("the binary's output")?;
    film(model, case, Subject::Printed(output), all)
}

fn draw(stdout: &mut impl Write, film: &Film, width: usize) -> io::Result<()> {
    writeln!(stdout, "{}", printable(&film.summary))?;
    for (index, scene) in film.scenes.iter().enumerate() {
        if index > 0 {
            writeln!(stdout, "\n… {} more steps (--all draws them) …", film.hidden)?;
        }
        layout::draw(stdout, scene, width)?;
    }
    chart::draw(stdout, film, width)?;
    film.fault
        .iter()
        .try_for_each(|fault| writeln!(stdout, "\n{BAD}wrong:{BAD:#} {}", printable(fault)))
}
