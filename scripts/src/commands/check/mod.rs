//! `scripts/check`: builds the solutions and judges each on its cases, in parallel.

mod plan;
mod report;
mod rerun;
mod watch;

use crate::build::{Builder, Flavour};
use crate::cases::Case;
use crate::judge::{
    attempt, compare, culprit, Expected, Outcome, Program, Rules, Verdict, SHOWN_LINES,
};
use crate::run;
use crate::text;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use plan::{Part, Plan, Selection};
use report::Report;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Of stderr and of a dialogue, when one case is asked for.
const DEBUGGING_LINES: usize = 200;

/// Build the solutions and judge them on their test cases
///
/// Exits 0 when every case passes, 1 when any fails and 2 on a wrong call.
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Print one JSON object per case
    #[arg(long)]
    json: bool,
    /// Check again on each save of a source, what it includes, or its cases
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    rules: Rules,
}

/// One line of the report.
struct Job<'a> {
    problem: Option<&'a Problem>,
    name: Option<&'a str>,
    work: Work<'a>,
}

enum Work<'a> {
    Run(&'a Problem, &'a Case),
    Settled(Outcome),
}

struct Judged<'a> {
    problem: &'a Problem,
    case: &'a Case,
    passed: bool,
}

pub fn main(options: &Options) -> Result<bool> {
    match options.watch {
        true => watch::main(options),
        false => check(options, &mut drop),
    }
}

/// `built_from` is told the files that the programs were built from.
fn check(options: &Options, built_from: &mut dyn FnMut(BTreeSet<PathBuf>)) -> Result<bool> {
    let workspace = Workspace::open(&options.selection.binaries)?;
    let Plan { parts, leftovers } = options.selection.plan(&workspace)?;
    let builder = Builder::new(&workspace.root)?;
    let built = build(&builder, &parts);
    let jobs: Vec<_> =
        parts.iter().zip(&built).flat_map(|(part, built)| jobs(part, built)).collect();

    let mut report = Report::new(options.json, &parts, &options.rules);
    let work = |job: &Job| match job.work {
        Work::Run(problem, case) => judge(&builder, problem, case, options)
            .unwrap_or_else(|error| Outcome::from_error(Verdict::Unjudged, &error)),
        Work::Settled(ref outcome) => outcome.clone(),
    };
    let mut judged = vec![];
    run::in_parallel(&jobs, work, |job, outcome| {
        if let Work::Run(problem, case) = job.work {
            judged.push(Judged { problem, case, passed: outcome.passed() });
        }
        report.add(job.problem, job.name, &outcome)
    })?;
    let passed = report.finish(leftovers)?;
    for cases in judged.chunk_by(|first, second| first.problem.path == second.problem.path) {
        if let Some(hint) = like_hint(&builder, cases) {
            eprintln!("{hint}");
        }
    }
    built_from(builder.inputs());
    Ok(passed)
}

/// For a problem that fails, but in some dialect only where no judge would ask.
fn like_hint(builder: &Builder, cases: &[Judged]) -> Option<String> {
    let problem = cases.iter().find(|judged| !judged.passed)?.problem;
    problem.header.dialects.iter().find_map(|dialect| {
        let own = cases.iter().filter(|judged| judged.case.dialect.as_ref() == Some(dialect));
        let (passed, failed): (Vec<&Judged>, Vec<&Judged>) = own.partition(|judged| judged.passed);
        if passed.is_empty() {
            return None;
        }
        let inputs: Vec<_> = failed.iter().map(|judged| judged.case.input.as_path()).collect();
        attempt::hint(builder, problem, Some(dialect), &inputs)
    })
}

/// For each part, why it does not compile, if it has something to run.
fn build(builder: &Builder, parts: &[Part]) -> Vec<Result<()>> {
    let _status = text::status("building");
    let sources: Vec<_> = parts.iter().filter_map(Part::source_to_run).collect();
    let mut built = builder.compile_all(&sources, Flavour::Judged).into_iter();
    let mut result = |part: &Part| part.source_to_run().and_then(|_| built.next()).transpose();
    parts.iter().map(|part| result(part).map(drop)).collect()
}

fn jobs<'a>(part: &'a Part, built: &'a Result<()>) -> Vec<Job<'a>> {
    let problem = part.problem;
    let mut jobs = vec![];
    for (number, case) in (1..).zip(&part.cases) {
        let work = match (problem, built) {
            (Some(problem), Ok(())) => Work::Run(problem, case),
            // Every case fails, and the last carries the compiler's message.
            (_, Err(error)) if number == part.cases.len() => {
                Work::Settled(Outcome::from_error(Verdict::Compile, error))
            }
            _ => Work::Settled(Outcome::new(Verdict::Compile, "")),
        };
        jobs.push(Job { problem, name: Some(&case.name), work });
    }
    for (name, outcome) in &part.settled {
        jobs.push(Job { problem, name: name.as_deref(), work: Work::Settled(outcome.clone()) });
    }
    jobs
}

fn judge(builder: &Builder, problem: &Problem, case: &Case, options: &Options) -> Result<Outcome> {
    let dialect = problem.dialect(case.dialect.as_deref())?;
    let mut program = Program::build(builder, problem, dialect, &options.rules)?;
    let is_debugging = options.selection.case.is_some();
    if is_debugging {
        program.shown_lines = DEBUGGING_LINES;
    }
    let (expected, mut outcome) = program.judge_case(case)?;
    if !outcome.passed() {
        let input = failing_input(&program, case, &expected, &outcome)?;
        let clues = program.clues(&case.input, &outcome);
        let rerun = format!("rerun: {}", rerun::command(&program, case));
        outcome.detail = text::lines([outcome.detail, input, clues, rerun]);
    } else if is_debugging {
        let stderr = program.clues(&case.input, &outcome);
        outcome.detail = text::lines([outcome.detail, stderr]);
    } else {
        outcome.detail.clear();
    }
    // Results wait for their turn to be printed, and must not hold outputs meanwhile.
    Ok(Outcome { stdout: vec![], stderr: vec![], ..outcome })
}

/// The case at fault in the file, or else the whole file if it is short.
fn failing_input(
    program: &Program,
    case: &Case,
    expected: &Expected,
    outcome: &Outcome,
) -> Result<String> {
    const MOST_BYTES: u64 = 600;
    if let Expected { output: Some(output), rejection: None } = expected {
        match culprit::in_file(program, &case.input, output, outcome) {
            Ok(Some(culprit)) => return Ok(culprit),
            Ok(None) => {}
            // The verdict stands without the model, which only narrows it down.
            Err(error) => return Ok(text::error(&error)),
        }
    }
    if case.input.metadata()?.len() > MOST_BYTES {
        return Ok(String::new());
    }
    let input = std::fs::read(&case.input)?;
    let is_short = compare::lines(&input).count() <= SHOWN_LINES;
    Ok(if is_short { text::block("input", input, SHOWN_LINES) } else { String::new() })
}
