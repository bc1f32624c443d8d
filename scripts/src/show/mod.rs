//! `scripts/show`: draws a path through each case, step by step.

mod layout;

use crate::build::Builder;
use crate::judge::{Expected, Program, Rules};
use crate::oracle::{self, Facts, Film, Oracle, Request, Span, Split, Subject};
use crate::run::Runner;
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
    /// A binary that has a model
    binary: String,
    /// The dialect that the input is in [default: the first in the header]
    #[arg(long, value_name = "DIALECT")]
    judge: Option<String>,
    /// Draw every step of a long solution
    #[arg(long)]
    all: bool,
    /// Draw what each single move makes of the start
    #[arg(long, conflicts_with = "mine")]
    moves: bool,
    /// Draw the path that the binary prints, and mark where it goes wrong
    #[arg(long)]
    mine: bool,
}

pub fn main(options: &Options) -> Result<bool> {
    let (workspace, mut runner) = (Workspace::open([&options.binary])?, Runner::new()?);
    let (problem, builder) =
        (workspace.problem(&options.binary)?, Builder::new(&mut runner, &workspace.root)?);
    let dialect = problem.dialect(options.judge.as_deref())?;
    let oracle = Oracle::of(&builder, problem, dialect);
    let oracle = oracle.ok_or_else(|| problem.no_model())?;
    let Facts { counted, paths_from, .. } = oracle.facts(&mut runner)?;
    let helper =
        paths_from.as_deref().filter(|&it| !options.moves && problem.dialect(Some(it)).is_ok());
    let mut build =
        |dialect| Program::build(&mut runner, &builder, problem, dialect, &Rules::default());
    let program = match (options.mine, helper) {
        (true, _) => Some(build(dialect)?),
        // A solution that does not compile is no help, and no reason to draw nothing.
        (_, helper) => helper.and_then(|_| build(helper).ok()),
    };

    let (text, input) = oracle::hand_over_stdin(&runner)?;
    let Split { spans, error } =
        oracle.ask(&mut runner, &Request::Split { input, expected: None })?;
    let (mut stdout, width, mut is_right) = (anstream::stdout(), layout::terminal_width(), true);
    for (number, Span(start, end, _)) in (1..).zip(spans) {
        let case = &text[start as usize..end as usize];
        let film = match program
            .as_ref()
            .map(|program| printed(&mut runner, program, case, options.all))
        {
            Some(film) if options.mine || film.as_ref().is_ok_and(|it| it.fault.is_none()) => film?,
            _ if options.moves => film(&mut runner, &oracle, (case, Subject::Moves), true)?,
            _ => film(&mut runner, &oracle, (case, Subject::Shortest), options.all)?,
        };
        write!(stdout, "{}case {number}: ", if number == 1 { "" } else { "\n" })?;
        draw(&mut stdout, &film, width)?;
        is_right &= film.fault.is_none();
    }
    error.map_or(Ok(is_right), |error| bail!("{error}{}", reading(problem, dialect, counted)))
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

fn film(
    runner: &mut Runner,
    oracle: &Oracle,
    (case, subject): (&str, Subject),
    all: bool,
) -> Result<Film> {
    let film: Result<Film, String> =
        oracle.ask(runner, &Request::Draw { case: case.into(), subject, all })?;
    film.map_err(|reason| anyhow!(WrongCall(reason)))
}

/// The path that a program prints for one case.
fn printed(runner: &mut Runner, program: &Program, case: &str, all: bool) -> Result<Film> {
    let oracle = program.oracle.as_ref().context("the model lacks that dialect")?;
    let Facts { counted, .. } = oracle.facts(runner)?;
    let tidy: String = oracle.ask(runner, &Request::Tidy { case: case.into() })?;
    let input = runner.file("input", oracle::file(counted, [&*tidy].into_iter()))?;
    let outcome = program.judge(runner, &input, &Expected::default())?;
    ensure!(
        outcome.passed(),
        "the binary {}",
        text::lines([outcome.detail, text::stderr(&outcome.stderr)])
    );
    let output = String::from_utf8(outcome.stdout).context("the binary's output")?;
    film(runner, oracle, (case, Subject::Printed(output)), all)
}

fn draw(stdout: &mut impl Write, film: &Film, width: usize) -> io::Result<()> {
    writeln!(stdout, "{}", printable(&film.summary))?;
    for (index, scene) in film.scenes.iter().enumerate() {
        if index > 0 {
            writeln!(stdout, "\n… {} more steps (--all draws them) …", film.hidden)?;
        }
        layout::draw(stdout, scene, width)?;
    }
    film.fault
        .iter()
        .try_for_each(|fault| writeln!(stdout, "\n{BAD}wrong:{BAD:#} {}", printable(fault)))
}
