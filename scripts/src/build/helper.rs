//! A command that a user gives: a checker, an interactor, a generator, a brute force or a peer.

use super::{Builder, Flavour};
use crate::run::{shell, Limits, Task};
use crate::workspace::is_source;
use anyhow::{ensure, Result};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub struct Helper<'a> {
    builder: &'a Builder,
    /// As the user would type it. If its first word is a source file, that stands for its
    /// executable.
    text: String,
    /// Where it runs.
    folder: PathBuf,
    pub is_timed: bool,
}

/// The shell has to read a command that has any of these.
const SPECIAL: &str = "|&;<>()$`*?[~=#\n";

impl<'a> Helper<'a> {
    pub fn new(builder: &'a Builder, text: &str, folder: impl AsRef<Path>) -> Self {
        Self {
            builder,
            text: text.trim().to_owned(),
            folder: folder.as_ref().to_owned(),
            is_timed: false,
        }
    }

    /// One run, with `arguments` after the command as plain words.
    pub fn task(&self, arguments: &[&OsStr], limits: Limits) -> Result<Task> {
        let (program, rest) = match self.source() {
            Some((source, rest)) => {
                let path = std::path::absolute(self.folder.join(&source))?;
                self.builder.note_inputs([path.clone()]);
                ensure!(path.is_file(), "there is no file {source}");
                (Some(self.builder.compile(&path, Flavour::Judged)?.executable), rest)
            }
            None => (None, self.text.as_str()),
        };
        let rest = &rest[..unquoted(rest, " #").unwrap_or(rest.len())];
        ensure!(
            arguments.is_empty() || unquoted(rest, "|").is_none(),
            "the last command of a pipe would get the arguments of `{}`; put it in a script",
            self.text
        );
        let words = shell::split(rest).filter(|_| !rest.contains(|it| SPECIAL.contains(it)));
        let files = words.iter().flatten().map(|word| self.folder.join(word));
        self.builder.note_inputs(files.filter(|file| file.is_file()));
        // A shell takes as long to start as a small program does, which would count against a peer.
        let task = match words.filter(|_| program.is_some() || self.is_timed) {
            Some(words) => {
                let mut task = Task::new(program, limits);
                task.add(words);
                task.add(arguments);
                task
            }
            None => shell::task(program.as_deref(), rest, arguments, limits),
        };
        Ok(task.within(&self.folder))
    }

    /// The source file that the command begins with, and the rest of the command.
    fn source(&self) -> Option<(String, &str)> {
        let text = self.text.as_str();
        let ends = text.match_indices(char::is_whitespace).map(|found| found.0).chain([text.len()]);
        let (word, rest) = match self.folder.join(text).is_file() {
            true => (text.to_owned(), ""),
            false => ends
                .into_iter()
                .find_map(|end| Some((shell::split(&text[..end])?.pop()?, &text[end..])))?,
        };
        is_source(word.as_ref()).then_some((word, rest))
    }
}

/// Where `wanted` first stands outside quotes.
fn unquoted(command: &str, wanted: &str) -> Option<usize> {
    let mut quote = None;
    for (at, character) in command.char_indices() {
        match quote {
            None if command[at..].starts_with(wanted) => return Some(at),
            None if character == '"' || character == '\'' => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    None
}
