//! Runs two programs by turns, so that a noisy machine slows both alike.

use crate::judge::{Expected, Outcome, Program, Verdict};
use crate::run::{End, Limits, Task, Usage};
use anyhow::{bail, ensure, Result};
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

/// What one of the two programs used in each round.
#[derive(Default)]
pub struct Samples {
    rounds: Vec<Usage>,
    pub is_unfinished: bool,
}

/// Both programs on one input.
#[derive(Default)]
pub struct Race {
    pub ours: Samples,
    pub theirs: Samples,
}

impl Samples {
    pub fn medians(&self) -> Option<Usage> {
        if self.is_unfinished {
            return None;
        }
        let middle = self.rounds.len() / 2;
        let cpu = self.rounds.iter().map(|round| round.cpu).sorted().nth(middle)?;
        let peak_kib = self.rounds.iter().map(|round| round.peak_kib).sorted().nth(middle)?;
        Some(Usage { cpu, peak_kib })
    }
}

impl Race {
    /// For a larger input, which a program that did not finish this one need not try.
    pub fn next(&self) -> Self {
        let after = |samples: &Samples| Samples { rounds: vec![], ..*samples };
        Self { ours: after(&self.ours), theirs: after(&self.theirs) }
    }

    /// Where both finish, their answers have to agree.
    pub fn run(&mut self, program: &Program, peer: &Task, input: &Path) -> Result<()> {
        // Of the runs that finish.
        let mut spent = Duration::ZERO;
        for round in 0..MOST_ROUNDS {
            let allowed = if round < FEW_ROUNDS { FEW_ROUNDS_TIME } else { ROUNDS_TIME };
            if spent > allowed {
                break;
            }
            let mut expected = Expected::default();
            if !self.theirs.is_unfinished {
                let started = Instant::now();
                let run = peer.clone().reading(input).run()?;
                self.theirs.is_unfinished = matches!(run.end, End::OutOfTime | End::OutOfMemory);
                if !self.theirs.is_unfinished {
                    ensure!(run.code() == Some(0), "the peer {}", run.ending());
                    self.theirs.rounds.push(run.usage);
                    expected = Expected::output(run.stdout);
                    spent += started.elapsed();
                }
            }
            if !self.ours.is_unfinished {
                let started = Instant::now();
                let Outcome { verdict, detail, usage, .. } = program.judge(input, &expected)?;
                match verdict {
                    Verdict::TimeLimit | Verdict::MemoryLimit => self.ours.is_unfinished = true,
                    Verdict::Accepted => {
                        self.ours.rounds.extend(usage);
                        spent += started.elapsed();
                    }
                    _ => bail!("{verdict}, taking the peer's answers as expected: {detail}"),
                }
            }
        }
        Ok(())
    }
}
