//! `scripts/stress`: looks for an input on which a binary is wrong, and shrinks it.

mod cuts;
mod engine;
mod source;

use crate::build::{Builder, Helper};
use crate::cases::{self, Folder, Sample};
use crate::judge::culprit::Cause;
use crate::judge::{attempt, Program, Rules, Verdict};
use crate::run::scratch;
use crate::text::{self, BAD, GOOD};
use crate::workspace::Workspace;
use crate::WrongCall;
use anyhow::{bail, Result};
use engine::{Engine, Failure};
use source::{Commands, Modelled, Solver, Source};
use std::io::Write;
use std::time::Duration;

const SHOWN_LINES: usize = 40;
/// Fewer cases than this show little.
const HANDFUL: usize = 30;

/// Test a binary on random cases, and shrink the first failure
///
/// Exits 0 when no failure is found, 1 when one is and 2 on a wrong call.
#[derive(clap::Args)]
pub struct Options {
    /// The binary to test, by name or by the path of its source
    binary: String,
    /// The dialect to test [default: the first in the header]
    #[arg(long, value_name = "DIALECT")]
    judge: Option<String>,
    /// The same seed gives the same cases [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to look
    #[arg(long, value_name = "S", default_value = "5", value_parser = crate::header::seconds)]
    seconds: Duration,
    /// Add the shrunk failure to testcases/
    #[arg(long)]
    save: bool,
    /// For your own problem: `COMMAND SEED` prints an input
    #[arg(long = "gen", value_name = "COMMAND")]
    generator: Option<String>,
    /// For your own problem: answers the input on stdin [default: the model]
    #[arg(long, value_name = "COMMAND", requires = "generator")]
    brute: Option<String>,
    /// For your own problem: exits 0 if the input on stdin is legal, which lets a failure be cut
    /// down
    #[arg(long, value_name = "COMMAND", requires = "generator")]
    validator: Option<String>,
    #[command(flatten)]
    rules: Rules,
}

pub fn main(options: &Options) -> Result<bool> {
    let workspace = Workspace::open([&options.binary])?;
    let problem = workspace.problem(&options.binary)?;
    let dialect = problem.dialect(options.judge.as_deref())?;
    let seed = options.seed.unwrap_or_else(super::random_seed);
    let builder = Builder::new(&workspace.root)?;
    let program = Program::build(&builder, problem, dialect, &options.rules)?;

    let mut stdout = anstream::stdout();
    let found = source(options, &program, seed).and_then(|mut source| {
        writeln!(stdout, "seed {seed}")?;
        search(Engine { program: &program, source: &mut *source }, options.seconds)
    });
    let failing = match found {
        Ok(None) => return Ok(true),
        Ok(Some(failing)) => failing,
        Err(error) if error.is::<WrongCall>() => return Err(error),
        Err(error) => {
            writeln!(stdout, "{BAD}{}{BAD:#} {}", Verdict::Unjudged, text::error(&error))?;
            return Ok(false);
        }
    };
    let input = scratch::file("input", &failing.input)?;
    if let Some(hint) = attempt::hint(&builder, problem, dialect, &[&input]) {
        eprintln!("{hint}");
    }
    if options.save {
        let mut folder = Folder::read(&workspace.testcases(), &workspace.problems)?;
        let files = folder.next_files(problem, dialect, &failing);
        cases::create(&files)?;
        writeln!(stdout, "saved as {} and its .out", text::quote_path(&files[0].path))?;
    }
    Ok(false)
}

fn source<'a>(
    options: &'a Options,
    program: &'a Program,
    seed: u64,
) -> Result<Box<dyn Source + 'a>> {
    let no_model = |advice| WrongCall(format!("{}, or give {advice}", program.problem.no_model()));
    let Some(generator) = &options.generator else {
        let model =
            program.model.as_ref().ok_or_else(|| no_model("--gen COMMAND and --brute COMMAND"))?;
        return Ok(Box::new(Modelled { model, facts: model.facts()?, seed }));
    };
    let solver = match (&options.brute, &program.model) {
        (Some(brute), _) => Solver::Brute(Helper::new(program.builder, brute, ".")),
        _ if program.problem.header.interactor.is_some() => Solver::Interactor,
        (None, Some(model)) => Solver::Model(model),
        (None, None) => bail!(no_model("--brute COMMAND")),
    };
    let validator = options.validator.as_deref();
    Ok(Box::new(Commands::new(program.builder, generator, validator, solver, seed)))
}

/// Reports what it finds, and returns the test that fails.
fn search(mut engine: Engine, time: Duration) -> Result<Option<Sample>> {
    let mut stdout = anstream::stdout();
    let status = text::status("starting");
    let (tried, failure) = engine.hunt(time, |tried, left| {
        status.set(&format!("{tried} cases passed; {:.0} s left", left.as_secs_f64()));
    })?;
    let cases = text::count(tried, "case");
    let Some(failure) = failure else {
        let few =
            if tried < HANDFUL { ", too few to show much; --seconds looks for longer" } else { "" };
        let coverage = text::printable(engine.source.coverage()?);
        drop(status);
        writeln!(
            stdout,
            "{GOOD}no failure{GOOD:#} in {cases} ({time:?}){few}; covered {coverage}"
        )?;
        return Ok(None);
    };
    status.set(&format!("{}; shrinking", failure.outcome.verdict));
    let validates = engine.source.validates();
    let failure = engine.shrink(failure, validates)?;
    let failing = engine.batch(&failure.cases).files(0..failure.cases.len());
    let report = describe(engine.program, &failure, &failing)?;
    drop(status);
    writeln!(stdout, "{BAD}{}{BAD:#} within {cases}; {report}", failure.outcome.verdict)?;
    if !validates {
        let cut = engine.shrink(failure, true)?.cases.swap_remove(0).input;
        if cut.len() < failing.input.len() {
            let title =
                "hint: this fails too, but may not be a legal input (--validator would tell)";
            writeln!(stdout, "{}", text::block(title, cut, SHOWN_LINES))?;
        }
    }
    Ok(Some(failing))
}

fn describe(program: &Program, failure: &Failure, failing: &Sample) -> Result<String> {
    let Failure { cases, outcome, cause } = failure;
    let input = failing.input.as_bytes();
    let mut parts = vec![];
    parts.push(match cause {
        Cause::FailsAlone => "the smallest failing input found:".to_owned(),
        _ => format!("one of these {} fails; {cause}:", cases.len()),
    });
    parts.push(match program.problem.header.interactor {
        Some(_) => text::block("input", input, SHOWN_LINES),
        None => text::case(input, failing.output.as_bytes(), &outcome.stdout, SHOWN_LINES),
    });
    parts.push(outcome.detail.clone());
    parts.push(program.clues(&scratch::file("input", input)?, outcome));

    let puzzle = program.problem.puzzle.as_ref();
    let users_own = puzzle.filter(|puzzle| !puzzle.has_own_cases() && !puzzle.is_practice);
    if let Some(puzzle) = users_own.filter(|_| *cause == Cause::StopsEarly) {
        let path = text::quote_path(&puzzle.path);
        parts.push(format!(
            "If the statement has one case to an input, set `one_case: true` in `format` in {path}."
        ));
    }
    Ok(text::lines(parts))
}
