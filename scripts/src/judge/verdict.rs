//! What judging a run comes to.

use crate::text;
use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    Presentation,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Runtime,
    Compile,
    /// The fault is in the test and not in the program: a missing file, a broken checker.
    Unjudged,
    /// The case is in a dialect of the puzzle that the program does not have.
    Skipped,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(
            ["AC", "PE", "WA", "TLE", "MLE", "OLE", "RE", "CE", "FAIL", "SKIP"][*self as usize],
        )
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What went wrong, ready for a terminal.
    pub detail: String,
    /// CPU time and peak memory in KiB, if the program ran.
    pub usage: Option<(Duration, u64)>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Where a compared output first differs, counting from 0.
    pub line: Option<usize>,
}

impl Outcome {
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self {
            verdict,
            detail: detail.into(),
            usage: None,
            stdout: vec![],
            stderr: vec![],
            line: None,
        }
    }

    /// For a case that never got a verdict of its own.
    pub fn from_error(verdict: Verdict, error: &anyhow::Error) -> Self {
        Self::new(verdict, text::error(error))
    }

    /// Zero if the program did not run.
    pub fn cpu(&self) -> Duration {
        self.usage.unwrap_or_default().0
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}
