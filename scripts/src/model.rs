//! Asks a puzzle's model, which is a program of its own. It is built and started when it is first
//! needed, so a command that needs no model pays nothing for one.

pub use crate::kit::{
    Facts, Fault, Film, Frame, Layer, Layout, Mark, Replayed, Request, Solved, Span, Split, Subject,
};

use crate::build::{Builder, Flavour};
use crate::run::{scratch, shell, Limits, Server};
use crate::workspace::{Problem, Puzzle};
use crate::{kit, saved, text};
use anyhow::{anyhow, Context, Result};
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// For one question. A search through ten million states fits.
const LIMITS: Limits = Limits { time: Duration::from_secs(30), memory_kib: 2 << 20 };

pub struct Model<'a> {
    builder: &'a Builder,
    puzzle: &'a Puzzle,
    dialect: String,
    /// Keep to the cases that the judge sends.
    as_sent: bool,
    server: RefCell<Option<Server>>,
}

impl<'a> Model<'a> {
    /// `None` if the model lacks the dialect.
    pub fn new(
        builder: &'a Builder,
        puzzle: &'a Puzzle,
        dialect: Option<&str>,
        as_sent: bool,
    ) -> Option<Self> {
        let known = &puzzle.header.dialects;
        let dialect = match dialect {
            Some(asked) => known.iter().find(|known| *known == asked)?.clone(),
            None => known.first().cloned().unwrap_or_default(),
        };
        Some(Self { builder, puzzle, dialect, as_sent, server: RefCell::new(None) })
    }

    pub fn of(builder: &'a Builder, problem: &'a Problem, dialect: Option<&str>) -> Option<Self> {
        let puzzle = problem.puzzle.as_ref()?;
        // A model with no dialects is one of the solution's default.
        let is_implied = puzzle.header.dialects.is_empty() && dialect == problem.default_dialect();
        Self::new(builder, puzzle, dialect.filter(|_| !is_implied), problem.header.is_attempt)
    }

    /// The model as a program that answers its input, like a solution.
    pub fn command(&self) -> Result<[OsString; 2]> {
        let _status = text::status(&format!("building the model of {}", self.puzzle.name));
        let executable = self.builder.compile(&self.puzzle.path, Flavour::Model)?.executable;
        Ok([executable.into(), self.dialect.clone().into()])
    }

    /// Each [`Request`] says what `Reply` has to be.
    pub fn ask<Reply: DeserializeOwned>(&self, request: &Request) -> Result<Reply> {
        let mut server = self.server.take().map_or_else(|| self.start(), Ok)?;
        let fault = |what| anyhow!("the model {} {what}", text::quote_path(&self.puzzle.path));
        let reply = server.ask(&(serde_json::to_string(request)? + "\n"));
        let reply = reply.map_err(|error| fault(error.to_string()))?;
        let reply = reply.map_err(|end| fault(format!("{end}; one question gets {LIMITS}")))?;
        self.server.replace(Some(server));
        Ok(serde_json::from_str(&reply)?)
    }

    /// Among a puzzle's own test cases, cases repeat until EOF in every dialect.
    pub fn facts(&self) -> Result<Facts> {
        let mut facts: Facts = self.ask(&Request::Facts)?;
        facts.one_case &= self.as_sent || !self.puzzle.has_own_cases();
        Ok(facts)
    }

    fn start(&self) -> Result<Server> {
        let [executable, dialect] = self.command()?;
        let flags = [kit::SERVE].into_iter().chain(self.as_sent.then_some(kit::AS_SENT));
        let mut command = Command::new(executable);
        command.arg(dialect).args(flags);
        Server::start(command, kit::REPLY, LIMITS)
    }
}

/// A file as a model reads one, and its copy in a scratch file.
pub fn hand_over(name: &str, saved: &[u8]) -> Result<(String, PathBuf)> {
    let typed = String::from_utf8_lossy(&saved::as_typed(saved)).into_owned();
    let path = scratch::file(&format!("{name} for the model"), &typed)?;
    Ok((typed, path))
}

/// Standard input, for a model.
pub fn hand_over_stdin() -> Result<(String, PathBuf)> {
    if io::IsTerminal::is_terminal(&io::stdin()) {
        eprintln!("Type the input, then {}.", shell::END_OF_INPUT);
    }
    let mut input = vec![];
    io::Read::read_to_end(&mut io::stdin(), &mut input)?;
    saved::ensure_not_utf16(&input, "the input")?;
    str::from_utf8(&input).context("the input is not UTF-8")?;
    hand_over("input", &input)
}
