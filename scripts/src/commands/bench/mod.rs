//! `scripts/bench`: times each binary beside a peer, on inputs made from a seed.

mod race;

use crate::build::{Builder, Helper};
use crate::judge::{Program, Rules};
use crate::model::{Facts, Model, Request};
use crate::run::{self, scratch, Task};
use crate::text;
use crate::workspace::{Problem, Workspace};
use crate::WrongCall;
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use race::Samples;
use std::io::Write;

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

type Row<'a> = [&'a str; 8];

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
    let mut stdout = std::io::stdout();
    writeln!(stdout, "seed {seed}; median CPU time and peak memory of the whole process\n")?;
    let width = problems.iter().map(|problem| problem.label.len()).fold("binary".len(), usize::max);
    let mut print = |[binary, input, time, memory, peer, peer_time, peer_memory, ratio]: Row| {
        writeln!(stdout, "{binary:width$}  {input:13}{time:>11}{memory:>10}   {peer:16}{peer_time:>11}{peer_memory:>11}{ratio:>16}")
    };
    print(["binary", "input", "time", "memory", "peer", "time", "memory", "speed"])?;
    let mut all_ran = true;
    for problem in problems {
        let peer = options
            .against
            .as_deref()
            .map(Peer::Command)
            .or(tuned(&workspace, problem).map(Peer::Solution))
            .unwrap_or(Peer::Model);
        match measure(&builder, problem, peer, seed, &mut print) {
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => {
                // An attempt that only came along may well be unfinished work.
                let name = &problem.name;
                let mut report = text::error(&error);
                if !options.binaries.contains(name) && problem.header.is_attempt {
                    let first = report.lines().next().unwrap_or_default();
                    report = format!("{first} ({} {name} says more)", text::script("bench"));
                }
                println!("{name:width$}  {report}");
                all_ran = false;
            }
            Ok(()) => {}
        }
    }
    Ok(all_ran)
}

fn measure(
    builder: &Builder,
    problem: &Problem,
    peer: Peer,
    seed: u64,
    print: &mut impl FnMut(Row) -> std::io::Result<()>,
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
    let mut gave_up = [false; 2];
    for (index, (label, input)) in inputs(model, problem, seed)?.into_iter().enumerate() {
        let status = text::status(&format!("{}: {label}", problem.name));
        let input = scratch::file("input", input)?;
        let [mut own, mut theirs] = gave_up.map(Samples::unfinished);
        race::race(&ours, &mut own, &peer, &mut theirs, &input).context(label.clone())?;
        gave_up = [&own, &theirs].map(|samples| index > 0 && samples.is_unfinished);
        drop(status);
        let [time, memory] = cells(&own);
        let [peer_time, peer_memory] = cells(&theirs);
        print([
            &problem.label,
            &label,
            &time,
            &memory,
            peer_name,
            &peer_time,
            &peer_memory,
            &speed(own.medians().zip(theirs.medians()).map(|(own, theirs)| (own.0, theirs.0))),
        ])?;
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

fn cells(samples: &Samples) -> [String; 2] {
    match samples.medians() {
        Some((time, memory)) => [format!("{time:.1} ms"), format!("{memory:.1} MiB")],
        None => ["unfinished".to_owned(), String::new()],
    }
}

/// How ours stands to the peer's, given the time of each.
fn speed(times: Option<(f64, f64)>) -> String {
    match times {
        Some((ours, theirs)) if ours <= theirs => format!("{:.1}x faster", theirs / ours),
        Some((ours, theirs)) => format!("{:.1}x slower", ours / theirs),
        None => "-".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn less_time_is_faster() {
        assert_eq!(super::speed(Some((2.0, 5.0))), "2.5x faster");
        assert_eq!(super::speed(Some((93.0, 10.0))), "9.3x slower");
    }
}
