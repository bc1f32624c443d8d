//! `scripts/check`: builds the solutions and judges each on its cases, in parallel.

mod plan;
mod report;
mod watch;

use crate::build::{is_cpp, Builder, Flavour};
use crate::cases::Case;
use crate::header::Files;
use crate::judge::{attempt, compare, culprit, Outcome, Program, Rules, Verdict, SHOWN_LINES};
use crate::run::{self, shell};
use crate::text;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use itertools::Itertools;
use plan::{Part, Plan, Selection};
use report::Report;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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
    let mut verdicts = vec![];
    run::in_parallel(&jobs, work, |job, outcome| {
        if let Work::Run(problem, case) = job.work {
            verdicts.push((problem, case, outcome.passed()));
        }
        report.add(job.problem, job.name, &outcome)
    })?;
    let passed = report.finish(leftovers)?;
    for verdicts in verdicts.chunk_by(|first, second| first.0.path == second.0.path) {
        if let Some(hint) = like_hint(&builder, verdicts) {
            eprintln!("{hint}");
        }
    }
    built_from(builder.inputs());
    Ok(passed)
}

/// For a problem that fails, but in some dialect only where no judge would ask.
fn like_hint(builder: &Builder, verdicts: &[(&Problem, &Case, bool)]) -> Option<String> {
    let (problem, ..) = verdicts.iter().find(|(.., passed)| !passed)?;
    problem.header.dialects.iter().find_map(|dialect| {
        let own = verdicts.iter().filter(|(_, case, _)| case.dialect.as_ref() == Some(dialect));
        let (passed, failed): (Vec<_>, Vec<_>) = own.partition(|(.., passed)| *passed);
        let failed: Vec<_> =
            failed.iter().map(|(_, case, _): &&(_, &Case, _)| &*case.input).collect();
        passed.first().and_then(|_| attempt::hint(builder, problem, Some(dialect), &failed))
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
        let output = expected.output.filter(|_| expected.rejection.is_none());
        let culprit = output.map(|it| culprit::in_file(&program, &case.input, &it, &outcome));
        // The verdict stands without the model, which only narrows it down.
        let culprit =
            culprit.and_then(|found| found.unwrap_or_else(|error| Some(text::error(&error))));
        let input = culprit.map_or_else(|| short_input(&case.input), Ok)?;
        let clues = program.clues(&case.input, &outcome);
        let rerun = format!("rerun: {}", rerun_command(&builder.root, &program, case));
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

/// The input, if it is short enough to show whole.
fn short_input(path: &Path) -> Result<String> {
    const MOST_BYTES: u64 = 600;
    let input = if path.metadata()?.len() <= MOST_BYTES {
        std::fs::read(path)?
    } else {
        return Ok(String::new());
    };
    let is_short = compare::lines(&input).count() <= SHOWN_LINES;
    Ok(if is_short { text::block("input", input, SHOWN_LINES) } else { String::new() })
}

/// A command to paste that runs the case again.
fn rerun_command(root: &Path, program: &Program, case: &Case) -> String {
    let header = &program.problem.header;
    let reads_stdin = header.files == Files::default() && header.interactor.is_none();
    let input = text::quote_path(&case.input);
    let direct = shell::with_stack_and_input(
        &run_command(root, program),
        run::stack_kib(program.limits),
        &input,
    );
    direct.filter(|_| reads_stdin).unwrap_or_else(|| check_command(root, program.problem, case))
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
    if let Some(folder) = case.input.ancestors().nth(case.name.split('/').count()) {
        if folder != root.join("testcases") {
            words.push(format!("--dir {}", text::quote_path(folder)));
            words.extend(
                case.dialect.iter().map(|dialect| format!("--judge {}", text::quote(dialect))),
            );
        }
    }
    words.push(format!("--case {}", text::quote(&case.name)));
    words.join(" ")
}
