//! What is known of a run once it is over.

use super::protocol::{Excess, Measured, MOST_OUTPUT};
use super::system;
use crate::text;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Status(ExitStatus),
    OutOfTime,
    OutOfMemory,
    OutOfOutput,
}

impl End {
    pub(super) fn of(measured: Measured) -> Self {
        match measured.excess {
            Some(Excess::Output) => Self::OutOfOutput,
            Some(Excess::Memory) => Self::OutOfMemory,
            Some(Excess::Time) => Self::OutOfTime,
            None => Self::Status(system::exit_status(measured.raw_status)),
        }
    }
}

impl std::fmt::Display for End {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Status(status) => write!(formatter, "ended with {status}"),
            Self::OutOfTime => write!(formatter, "ran out of time"),
            Self::OutOfMemory => write!(formatter, "ran out of memory"),
            Self::OutOfOutput => write!(formatter, "wrote over {} MiB", MOST_OUTPUT >> 20),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub peak_kib: u64,
}

impl Usage {
    pub fn milliseconds(self) -> f64 {
        self.cpu.as_micros() as f64 / 1e3
    }

    pub fn mebibytes(self) -> f64 {
        self.peak_kib as f64 / 1024.0
    }
}

pub struct Run {
    pub end: End,
    pub usage: Usage,
    pub stack_kib: u64,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub struct Dialogue {
    pub program: Run,
    pub interactor: Run,
    /// The last lines, each after `>` for the program or `<` for the interactor.
    pub last_words: String,
    pub interactor_ended_first: bool,
    /// Whether it took in anything that the program said.
    pub interactor_listened: bool,
}

impl Run {
    /// With no stdout yet.
    pub(super) fn new(measured: Measured, stderr: Vec<u8>) -> Self {
        let mut end = End::of(measured);
        // Rust aborts with these words when the system refuses an allocation outright.
        let has_failed = matches!(end, End::Status(status) if !status.success());
        if has_failed && memchr::memmem::find(&stderr, b"memory allocation of ").is_some() {
            end = End::OutOfMemory;
        }
        let Measured { cpu, peak_kib, stack_kib, .. } = measured;
        Self { end, usage: Usage { cpu, peak_kib }, stack_kib, stdout: vec![], stderr }
    }

    pub fn code(&self) -> Option<i32> {
        match self.end {
            End::Status(status) => status.code(),
            _ => None,
        }
    }

    /// How the run ended, and the last that it said.
    pub fn ending(&self) -> String {
        // With these two a shell says that it could not start a program.
        let advice = match self.code() {
            Some(126 | 127) => {
                "give a command, such as 'python3 gen.py', or the path of a .rs or .cpp file"
            }
            _ => "",
        };
        text::lines([self.end.to_string(), text::stderr(&self.stderr), advice.to_owned()])
    }
}
