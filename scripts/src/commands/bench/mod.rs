//! `scripts/bench`: times each binary beside a peer, on inputs made from a seed.

mod race;
mod table;

use crate::build::{Builder, Helper};
use crate::judge::{Program, Rules};
use crate::model::{Facts, Model, Request};
use crate::run::{self, scratch, Task};
use crate::text;
use crate::workspace::{Problem, Workspace};
use crate::WrongCall;
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use race::Race;
use std::io::Write;
use table::Table;

/// A plain solution starts afresh on each case, so its files hold no more than this, or ten times
/// it.
const ATTEMPT_FILE_SIZE: usize = 100;

/// Time the binaries beside a peer, on a worst case, a judge-sized file and one ten times larger
///
/// Exits 1 when the answers differ or a program fails.
#[derive(clap::Args)]
pub struct Options {
    /// The binaries to time; a puzzle brings the attempts at it along [default: all that have a
    /// model]
    #[arg(value_name = "BINARY")]
    binaries: Vec<String>,
    /// The same seed gives the same inputs [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The peer: any program that reads the default dialect [default: the model; for an attempt,
    /// the puzzle's own solution]
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
}

enum Peer<'a> {
    Command(&'a str),
    Solution(&'a Problem),
    Model,
}

pub fn main(options: &Options) -> Result<bool> {
    let workspace = Workspace::open(&options.binaries)?;
    let problems = entrants(&workspace, options)?;
    let builder = Builder::new(&workspace.root)?;
    let seed = options.seed.unwrap_or_else(super::random_seed);
    let title = "median CPU time and peak memory of the whole process";
    writeln!(std::io::stdout(), "seed {seed}; {title}\n")?;
    let table = Table::begin(problems.iter().map(|problem| problem.label.as_str()))?;
    let mut all_ran = true;
    for problem in problems {
        let peer = match &options.against {
            Some(command) => Peer::Command(command),
            None => tuned(&workspace, problem).map_or(Peer::Model, Peer::Solution),
        };
        let Err(error) = measure(&builder, problem, peer, seed, &table) else { continue };
        if error.is::<std::io::Error>() {
            return Err(error);
        }
        // An attempt that only came along may well be unfinished work.
        let name = &problem.name;
        let mut report = text::error(&error);
        if !options.binaries.contains(name) && problem.header.is_attempt {
            let first = report.lines().next().unwrap_or_default();
            report = format!("{first} ({} {name} says more)", text::script("bench"));
        }
        table.add_remark(name, &report)?;
        all_ran = false;
    }
    Ok(all_ran)
}

fn measure(
    builder: &Builder,
    problem: &Problem,
    peer: Peer,
    seed: u64,
    table: &Table,
) -> Result<()> {
    let dialect = problem.default_dialect();
    let rules = Rules::default();
    let mut ours = Program::build(builder, problem, dialect, &rules)?;
    ours.limits = run::Limits { time: ours.limits.time.max(race::LIMITS.time), ..race::LIMITS };
    let model = ours.model.as_ref().context("its model lacks its default dialect")?;
    let (peer_name, peer) = match peer {
        Peer::Command(command) => {
            let mut helper = Helper::new(builder, command, ".");
            helper.is_timed = true;
            ("yours", helper.task(&[], race::LIMITS)?)
        }
        Peer::Solution(tuned) => {
            let task = Program::build(builder, tuned, dialect, &rules)?.task();
            let task = Task { limits: race::LIMITS, ..task }.within(&scratch::empty_folder()?);
            (tuned.name.as_str(), task)
        }
        Peer::Model => ("model", Task::new(model.command()?, race::LIMITS)),
    };
    let mut race = Race::default();
    for (index, (label, input)) in inputs(model, problem, seed)?.into_iter().enumerate() {
        let status = text::status(&format!("{}: {label}", problem.name));
        race.run(&ours, &peer, &scratch::file("input", input)?).context(label.clone())?;
        drop(status);
        table.add(&problem.label, &label, peer_name, &race)?;
        // To fail on the worst case says nothing about the files.
        race = if index == 0 { Race::default() } else { race.next() };
    }
    Ok(())
}

fn entrants<'a>(workspace: &'a Workspace, options: &Options) -> Result<Vec<&'a Problem>> {
    let mut named = workspace.select(&options.binaries)?;
    named.retain(|problem| !options.binaries.is_empty() || problem.puzzle.is_some());
    for problem in &named {
        ensure!(problem.readable()?.puzzle.is_some(), problem.no_model());
    }
    if options.against.is_some() {
        ensure!(named.len() == 1, WrongCall("--against needs exactly one BINARY".to_owned()));
        return Ok(named);
    }
    let is_attempt_at =
        |other: &Problem, name| tuned(workspace, other).is_some_and(|it| it.name == name);
    let with_attempts = named.iter().flat_map(|&problem| {
        let attempts = workspace
            .problems
            .iter()
            .filter(move |other| is_attempt_at(other, problem.name.as_str()));
        [problem].into_iter().chain(attempts)
    });
    Ok(with_attempts.unique_by(|problem| &problem.path).collect())
}

/// For an attempt: the solution under the puzzle's own name.
fn tuned<'a>(workspace: &'a Workspace, attempt: &Problem) -> Option<&'a Problem> {
    let puzzle = attempt.puzzle.as_ref().filter(|_| attempt.header.is_attempt)?;
    workspace.problem(&puzzle.name).ok().filter(|it| !it.header.is_attempt && it.puzzle.is_some())
}

fn inputs(model: &Model, problem: &Problem, seed: u64) -> Result<Vec<(String, String)>> {
    let Facts { layout, one_case, file_size, .. } = model.facts()?;
    let file = |cases: &[String]| layout.input(cases.iter().map(String::as_str));
    let mut inputs = vec![("worst case".to_owned(), file(&[model.ask(&Request::Slowest)?]))];
    if !one_case {
        let size =
            if problem.header.is_attempt { file_size.min(ATTEMPT_FILE_SIZE) } else { file_size };
        let cases: Vec<String> = model.ask(&Request::Typical { seed, count: 11 * size })?;
        let (some, more) = cases.split_at(size);
        inputs.extend([some, more].map(|cases| (text::count(cases.len(), "case"), file(cases))));
    }
    Ok(inputs)
}
