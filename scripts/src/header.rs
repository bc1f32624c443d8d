//! The `//! key: value` lines at the top of a solution.

use crate::run::Limits;
use anyhow::{bail, ensure, Context, Result};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Header {
    /// Test cases are named by this and a number.
    pub prefix: Option<String>,
    /// The first is the default.
    pub dialects: Vec<String>,
    pub limits: Limits,
    /// The puzzle that the file solves, where its name does not say.
    pub model: Option<String>,
    /// Commands that judge an answer, by dialect. The one under `""` serves the other dialects.
    pub checkers: HashMap<String, String>,
}

impl Default for Header {
    fn default() -> Self {
        let limits = Limits { time: Duration::from_secs(2), memory_kib: 256 << 10 };
        Self { prefix: None, dialects: vec![], limits, model: None, checkers: HashMap::new() }
    }
}

impl Header {
    pub fn parse(source: &str) -> Result<Self> {
        let (mut header, mut keys) = (Self::default(), HashSet::new());
        let lines = (1..).zip(source.trim_start_matches('\u{feff}').lines().map(str::trim));
        for (number, line) in lines.take_while(|(_, line)| !may_open_a_scope(line)) {
            let Some((key, value)) = line.strip_prefix("//!").and_then(|line| line.split_once(':'))
            else {
                continue;
            };
            let key =
                key.trim().to_lowercase().replace("_limit", "-limit").replace(" limit", "-limit");
            let known = header.set(&key, value.trim());
            let known = known.with_context(|| format!("header line {number}, {key}"))?;
            ensure!(!known || keys.insert(key.clone()), "header line {number}: a second {key}");
        }
        for dialect in header.checkers.keys().filter(|dialect| !dialect.is_empty()) {
            ensure!(
                header.dialects.contains(dialect),
                "header: a checker for {dialect}, which is not among its dialects"
            );
        }
        Ok(header)
    }

    /// False for a line that is only prose with a colon in it.
    fn set(&mut self, key: &str, value: &str) -> Result<bool> {
        match key.split_whitespace().collect::<Vec<_>>()[..] {
            ["cases" | "model"] if value.contains(' ') => return Ok(false),
            ["cases"] => self.prefix = Some(word(value)?),
            ["model"] => self.model = Some(word(value)?),
            ["dialects"] => {
                let names = value.split([' ', '\t', ',']).filter(|name| !name.is_empty());
                self.dialects = names.map(word).collect::<Result<_>>()?;
            }
            ["time-limit"] => self.limits.time = seconds(value)?,
            ["memory-limit"] => self.limits.memory_kib = mebibytes(value)?,
            ["checker"] => self.add_checker("", value)?,
            ["checker", dialect] => self.add_checker(dialect, value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn add_checker(&mut self, dialect: &str, command: &str) -> Result<()> {
        ensure!(!command.is_empty(), "expected a command");
        self.checkers.insert(dialect.to_owned(), command.to_owned());
        Ok(())
    }
}

/// Only inside a module or a function can a `//!` line be about something other than the file.
fn may_open_a_scope(line: &str) -> bool {
    ["mod ", "fn ", "pub "].iter().any(|start| line.starts_with(start)) && line.contains('{')
}

fn word(text: &str) -> Result<String> {
    let allowed = |character: char| character.is_alphanumeric() || "_-".contains(character);
    ensure!(!text.is_empty() && text.chars().all(allowed), "expected one word, found {text:?}");
    Ok(text.to_owned())
}

/// A positive number, and the unit after it in lower case.
fn quantity(text: &str) -> Result<(f64, String)> {
    let number = text.trim_end_matches(char::is_alphabetic);
    match number.trim().parse() {
        Ok(value) if value > 0.0 && value <= 1e9 => {
            Ok((value, text[number.len()..].to_lowercase()))
        }
        _ => bail!("expected a number above 0 and up to a billion, found {text:?}"),
    }
}

pub fn seconds(text: &str) -> Result<Duration> {
    let (value, unit) = quantity(text)?;
    match unit.as_str() {
        "" | "s" | "sec" | "second" | "seconds" => Ok(Duration::from_secs_f64(value)),
        "ms" => Ok(Duration::from_secs_f64(value / 1e3)),
        _ => bail!("expected s or ms, found {text:?}"),
    }
}

/// The size in KiB. Judges write MB for MiB.
pub fn mebibytes(text: &str) -> Result<u64> {
    let (value, unit) = quantity(text)?;
    ensure!(["", "mib", "mb", "megabytes"].contains(&&*unit), "expected MiB, found {text:?}");
    Ok((value * 1024.0) as u64)
}

pub fn bytes(text: &str) -> Result<usize> {
    let (value, unit) = quantity(text)?;
    match unit.as_str() {
        "" | "b" => Ok(value as usize),
        "k" | "kib" => Ok((value * 1024.0) as usize),
        "kb" => Ok((value * 1000.0) as usize),
        _ => bail!("expected bytes, KiB or KB, found {text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_fields_as_people_write_them() {
        let source = "\u{feff}/* mine\r\n */\r\n//! Model: some prose\r\n//!\r\n//! Cases: d\r\n//! Time Limit: 500ms\r\n\
                      //! memory_limit : 64 MB\r\n//! dialects: a, b\r\n//! checker b: ./judge\r\n\
                      fn main() {}\r\n//! cases: e";
        let header = Header::parse(source).unwrap();
        assert_eq!(header.prefix.as_deref(), Some("d"));
        assert_eq!(header.limits.time, Duration::from_millis(500));
        assert_eq!(header.limits.memory_kib, 65_536);
        assert_eq!(header.dialects, ["a", "b"]);
        assert_eq!(header.checkers["b"], "./judge");
    }

    #[test]
    fn a_bad_field_is_an_error_and_not_a_default() {
        for (source, cause) in [
            ("//! time-limit: 1,5 s", "line 1, time-limit"),
            ("//! time-limit: 2 min", "expected s or ms"),
            ("//! memory-limit: 0", "above 0"),
            ("//! cases: ../d", "one word"),
            ("//! cases: d\n//! cases: e", "line 2: a second cases"),
            ("//! checker poj: true", "not among its dialects"),
        ] {
            let message = format!("{:#}", Header::parse(source).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
