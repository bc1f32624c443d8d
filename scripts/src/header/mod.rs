//! What the comments at the top of a solution say about it: a [`field`] in each `//! key: value`
//! line, and any [`limit`] that was pasted from the statement.

mod comments;
mod field;
mod limit;
mod values;

pub use crate::kit::Leniency;
pub use field::Key;
pub use values::{bytes, mebibytes, seconds, Files};

use anyhow::{ensure, Context, Result};
use comments::{comments, Comment};
use field::Field;
use itertools::Itertools;
use limit::Limit;
use std::collections::BTreeMap;
use std::time::Duration;
use values::{word, words};

#[derive(Clone, Debug, Default)]
pub struct Header {
    /// Test cases are named by this and a number.
    pub prefix: Option<String>,
    /// The first is the default.
    pub dialects: Vec<String>,
    pub time: Option<Duration>,
    pub memory_kib: Option<u64>,
    /// The puzzle that the file solves, where its name does not say.
    pub model: Option<String>,
    /// Held to what the judge of its one dialect really sends, and to nothing more.
    pub is_attempt: bool,
    /// Commands that judge an answer, by dialect. The one under `""` serves the other dialects.
    pub checkers: BTreeMap<String, String>,
    pub leniency: Leniency,
    pub files: Files,
    pub interactor: Option<String>,
    /// About lines that were not taken as their author may have meant them.
    pub notes: Vec<String>,
}

impl Header {
    /// `models` are the puzzles that there are.
    pub fn parse(source: &str, models: &[&str]) -> Result<Self> {
        let mut header = Self::default();
        let comments = comments(source);
        let mut given = vec![];
        for field in comments.iter().filter_map(Field::of) {
            let Field { line, key, dialect, .. } = field;
            ensure!(
                !given.contains(&(key, dialect)),
                "header line {line}: a second {}; give it on one line only",
                key.name()
            );
            given.push((key, dialect));
            header.set(&field, models).with_context(|| place(line, key))?;
        }
        header.read_prose(&comments, models)?;
        for dialect in header.checkers.keys().filter(|dialect| !dialect.is_empty()) {
            ensure!(
                header.dialects.contains(dialect),
                "header: a checker for {dialect}, which is not among its dialects"
            );
        }
        let has_both = header.interactor.is_some() && header.files != Files::default();
        ensure!(!has_both, "header: a program that has an interactor cannot have files");
        Ok(header)
    }

    fn set(&mut self, field: &Field, models: &[&str]) -> Result<()> {
        let value = field.value;
        match field.key {
            Key::TimeLimit | Key::MemoryLimit => self.set_limit(limit::of_field(field.key, value)?),
            Key::Compare => self.leniency = Leniency::parse(value)?,
            Key::Checker => _ = self.checkers.insert(field.dialect.to_owned(), command(value)?),
            Key::Interactor => self.interactor = Some(command(value)?),
            Key::Files => self.files = Files::parse(value)?,
            Key::Cases => self.prefix = Some(word(value)?),
            Key::Dialects => self.dialects = words(value).map(word).try_collect()?,
            Key::Model => self.model = Some(model(value, models)?),
            Key::Like => {
                let mut words = words(value);
                self.model = Some(model(words.next().unwrap_or_default(), models)?);
                self.dialects = words.map(word).try_collect()?;
                self.is_attempt = true;
            }
        }
        Ok(())
    }

    fn set_limit(&mut self, limit: Limit) {
        match limit {
            Limit::Time(time) => self.time = Some(time),
            Limit::MemoryKib(kib) => self.memory_kib = Some(kib),
        }
    }

    fn limit(&self, key: Key) -> Option<Limit> {
        match key {
            Key::TimeLimit => self.time.map(Limit::Time),
            _ => self.memory_kib.map(Limit::MemoryKib),
        }
    }

    /// Takes the pasted limits that no field overrules, and asks about lines that look like fields.
    fn read_prose(&mut self, comments: &[Comment], models: &[&str]) -> Result<()> {
        let by_fields = self.clone();
        for (index, comment) in comments.iter().enumerate() {
            let field = Field::of(comment);
            let mut later = comments[index + 1..].iter().map(|later| later.text);
            let next = later.find(|text| text.contains(char::is_alphanumeric)).unwrap_or_default();
            let may_have_limits = (comment.is_before_code || comment.is_doc)
                && field.as_ref().is_none_or(|field| field.key.is_limit());
            let pasted = if may_have_limits { limit::pasted(comment, next) } else { vec![] };
            if field.is_none() && pasted.is_empty() {
                self.notes.extend(question(comment, models));
            }
            for limit::Pasted { line, key, limit } in pasted {
                if let Some(ruling) = by_fields.limit(key) {
                    if limit.is_ok_and(|limit| limit != ruling) {
                        self.notes.push(format!("line {line} is overruled by `{}:`", key.name()));
                    }
                    continue;
                }
                let limit = limit.with_context(|| place(line, key))?;
                ensure!(
                    self.limit(key).is_none_or(|earlier| earlier == limit),
                    "header line {line}: a second {0}; say which one holds with `//! {0}:`",
                    key.name()
                );
                self.set_limit(limit);
            }
        }
        Ok(())
    }
}

/// The key of the field that a line is, if it is one.
pub fn key_of(line: &str) -> Option<Key> {
    Some(Field::of(comments(line).first()?)?.key)
}

fn place(line: usize, key: Key) -> String {
    format!("header line {line}, {}", key.name())
}

fn question(comment: &Comment, models: &[&str]) -> Option<String> {
    let field = Field::resembled_by(comment)?;
    Header::default().set(&field, models).ok()?;
    Some(format!("line {} is taken for prose; did you mean `{}:`?", field.line, field.key.name()))
}

fn model(name: &str, models: &[&str]) -> Result<String> {
    ensure!(models.contains(&name), "no model is named {name:?}; there are {}", models.join(", "));
    Ok(name.to_owned())
}

fn command(text: &str) -> Result<String> {
    ensure!(!text.is_empty(), "expected a command");
    Ok(text.to_owned())
}

#[cfg(test)]
mod tests;
