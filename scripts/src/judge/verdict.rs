//! What judging a run comes to.

use crate::run::Usage;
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
        formatter.pad(match self {
            Self::Accepted => "AC",
            Self::Presentation => "PE",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::Runtime => "RE",
            Self::Compile => "CE",
            Self::Unjudged => "FAIL",
            Self::Skipped => "SKIP",
        })
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What went wrong, ready for a terminal.
    pub detail: String,
    /// `None` if the program did not run.
    pub usage: Option<Usage>,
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
        self.usage.unwrap_or_default().cpu
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}
