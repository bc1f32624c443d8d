//! What the tool and its launcher say to each other: a line of JSON each way for every run.

use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Files in the scratch folder.
pub const STDOUT: &str = "stdout";
pub const STDERR: &str = "stderr";
pub const INTERACTORS_STDERR: &str = "stderr of the interactor";

pub const MOST_OUTPUT: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_kib: u64,
}

impl Limits {
    /// For the programs that help to judge: checkers, generators and brute forces.
    pub const HELPER: Self = Self { time: Duration::from_secs(10), memory_kib: 2 << 20 };
    /// For compilers.
    pub const NONE: Self = Self { time: Duration::from_secs(1 << 32), memory_kib: u64::MAX };

    /// To two decimals.
    pub fn mebibytes(&self) -> f64 {
        (self.memory_kib as f64 / 10.24).round() / 100.0
    }
}

impl std::fmt::Display for Limits {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} s, {} MiB", self.time.as_secs_f64(), self.mebibytes())
    }
}

/// One run of a program.
#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    pub command: Vec<OsString>,
    pub limits: Limits,
    pub input: Option<OsString>,
    /// Set on top of our own environment.
    pub variables: Vec<(String, String)>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<PathBuf>,
}

impl Task {
    /// With no input.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>, limits: Limits) -> Self {
        let command = command.into_iter().map(Into::into).collect();
        Self { command, limits, input: None, variables: vec![], folder: None }
    }

    pub fn add(&mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) {
        self.command.extend(arguments.into_iter().map(Into::into));
    }

    pub fn with(mut self, variable: &str, value: &str) -> Self {
        self.variables.push((variable.to_owned(), value.to_owned()));
        self
    }

    pub fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.into()), ..self }
    }

    pub fn within(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub program: Task,
    /// With one, each reads what the other writes.
    pub interactor: Option<Task>,
}

/// An error says why a program could not be run.
pub type Reply = Result<Ran, String>;

#[derive(Serialize, Deserialize)]
pub struct Ran {
    pub program: Measured,
    pub talk: Option<Talk>,
}

#[derive(Serialize, Deserialize)]
pub struct Talk {
    pub interactor: Measured,
    pub last_words: String,
    pub interactor_ended_first: bool,
    pub interactor_listened: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Measured {
    pub raw_status: i32,
    pub cpu: Duration,
    pub peak_kib: u64,
    /// The size of the stack when it was last looked at.
    pub stack_kib: u64,
    pub excess: Option<Excess>,
}

/// A limit that was passed. Of two, the later in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Excess {
    Time,
    Memory,
    Output,
}
