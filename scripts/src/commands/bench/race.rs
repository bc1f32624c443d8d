//! Runs two programs by turns, so that a noisy machine slows both alike.

use crate::judge::{Expected, Program, Verdict};
use crate::run::{End, Limits, Task};
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::path::Path;
use std::time::{Duration, Instant};

const MOST_ROUNDS: usize = 31;
/// Rounds go on for `ROUNDS_TIME`, and for up to `FEW_ROUNDS_TIME` to get `FEW_ROUNDS` of them.
const ROUNDS_TIME: Duration = Duration::from_secs(1);
const FEW_ROUNDS: usize = 3;
const FEW_ROUNDS_TIME: Duration = Duration::from_secs(8);

/// A program that needs more is unfinished.
pub const LIMITS: Limits = Limits::HELPER;

/// One of the two programs' CPU time and peak memory in KiB, for each round.
#[derive(Default)]
pub struct Samples {
    rounds: Vec<(Duration, u64)>,
    pub is_unfinished: bool,
}

impl Samples {
    /// For an input that is larger than one which was not finished.
    pub fn unfinished(is_unfinished: bool) -> Self {
        Self { is_unfinished, rounds: vec![] }
    }

    /// Milliseconds and MiB.
    pub fn medians(&self) -> Option<(f64, f64)> {
        let rounds = self.rounds.iter().filter(|_| !self.is_unfinished);
        let middle = self.rounds.len() / 2;
        let cpu = rounds.clone().map(|round| round.0).sorted().nth(middle)?;
        let memory_kib = rounds.map(|round| round.1).sorted().nth(middle)?;
        Some((cpu.as_secs_f64() * 1e3, memory_kib as f64 / 1024.0))
    }
}

/// Where both finish, their answers have to agree.
pub fn race(
    program: &Program,
    ours: &mut Samples,
    peer: &Task,
    theirs: &mut Samples,
    input: &Path,
) -> Result<()> {
    let mut spent = Duration::ZERO;
    for round in 0..MOST_ROUNDS {
        if spent > if round < FEW_ROUNDS { FEW_ROUNDS_TIME } else { ROUNDS_TIME } {
            break;
        }
        let mut expected = Expected::default();
        if !theirs.is_unfinished {
            let started = Instant::now();
            let run = peer.clone().reading(input).run()?;
            theirs.is_unfinished = matches!(run.end, End::OutOfTime | End::OutOfMemory);
            if !theirs.is_unfinished {
                ensure!(run.code() == Some(0), "the peer {}", run.ending());
                theirs.rounds.push((run.cpu, run.memory_kib));
                (expected, spent) = (Expected::output(run.stdout), spent + started.elapsed());
            }
        }
        if !ours.is_unfinished {
            let started = Instant::now();
            let outcome = program.judge(input, &expected)?;
            ours.is_unfinished =
                matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
            if !ours.is_unfinished {
                let verdict = outcome.verdict;
                let detail = &outcome.detail;
                ensure!(
                    outcome.passed(),
                    "{verdict}, taking the peer's answers as expected: {detail}"
                );
                ours.rounds.extend(outcome.usage);
                spent += started.elapsed();
            }
        }
    }
    Ok(())
}
