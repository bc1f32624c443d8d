//! The values that header lines and options take.

use crate::kit::Leniency;
use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use std::fmt;
use std::time::Duration;

pub fn word(text: &str) -> Result<String> {
    let allowed = |character: char| character.is_alphanumeric() || "_-".contains(character);
    ensure!(!text.is_empty() && text.chars().all(allowed), "expected one word, found {text:?}");
    Ok(text.to_owned())
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',']).filter(|word| !word.is_empty())
}

/// A positive number times its unit. Each unit has its spellings, and the first is the default.
fn quantity(text: &str, units: &[(&str, f64)], expected: &str) -> Result<f64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let Some(value) = number.trim().parse::<f64>().ok().filter(|&it| it > 0.0 && it <= 1e9) else {
        bail!("expected one number, above 0 and up to a billion, then {expected}; found {text:?}")
    };
    let unit = text[number.len()..].to_lowercase();
    let found = units.iter().find(|(names, _)| unit.is_empty() || words(names).contains(&&*unit));
    Ok(value * found.with_context(|| format!("expected {expected}, found {text:?}"))?.1)
}

pub fn seconds(text: &str) -> Result<Duration> {
    let units =
        [("s sec secs second seconds 秒", 1.0), ("ms msec millisecond milliseconds 毫秒", 1e-3)];
    quantity(text, &units, "s or ms").map(Duration::from_secs_f64)
}

/// The size in KiB. Judges write MB for MiB.
pub fn mebibytes(text: &str) -> Result<u64> {
    let units = [
        ("mib mb m megabyte megabytes mebibytes mbytes", 1024.0),
        ("kib kb k kilobytes kbytes", 1.0),
        ("gib gb g gigabyte gigabytes", 1024.0 * 1024.0),
    ];
    Ok(quantity(text, &units, "MiB")? as u64)
}

pub fn bytes(text: &str) -> Result<usize> {
    let units = [("b", 1.0), ("k kib", 1024.0), ("kb", 1000.0)];
    Ok(quantity(text, &units, "bytes, KiB or KB")? as usize)
}

impl Leniency {
    pub const WORDS: [&str; 3] = ["float", "ignore-case", "tokens"];

    pub fn parse(text: &str) -> Result<Self> {
        let mut leniency = Self::default();
        let mut words = words(text);
        while let Some(word) = words.next() {
            match word.to_lowercase().as_str() {
                "float" => {
                    let tolerance = words.next().and_then(|word| word.parse::<f64>().ok());
                    leniency.float = tolerance.filter(|it| it.is_finite() && *it >= 0.0);
                    ensure!(leniency.float.is_some(), "expected a tolerance, as in float 1e-6");
                }
                "ignore-case" => leniency.ignore_case = true,
                "tokens" => leniency.tokens = true,
                _ => bail!("expected float 1e-6, ignore-case or tokens, found {word:?}"),
            }
        }
        ensure!(leniency != Self::default(), "expected float 1e-6, ignore-case or tokens");
        Ok(leniency)
    }
}

impl fmt::Display for Leniency {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let parts = [
            self.float.map(|tolerance| format!("float {tolerance:e}")),
            self.ignore_case.then(|| "ignore-case".to_owned()),
            self.tokens.then(|| "tokens".to_owned()),
        ];
        write!(formatter, "{}", parts.iter().flatten().format(" "))
    }
}

/// The files that a program reads and writes in the place of its standard streams.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Files {
    pub fn parse(text: &str) -> Result<Self> {
        let is_plain = |name: &&str| !name.starts_with('.') && word(&name.replace('.', "")).is_ok();
        let Some((input, output)) =
            words(text).collect_tuple().filter(|(a, b)| is_plain(a) && is_plain(b) && a != b)
        else {
            bail!("expected two names with no folder, as in sum.in sum.out, found {text:?}")
        };
        let unless = |name: &str, stream| (name != stream).then(|| name.to_owned());
        Ok(Self { input: unless(input, "stdin"), output: unless(output, "stdout") })
    }
}

impl fmt::Display for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let input = self.input.as_deref().unwrap_or("stdin");
        let output = self.output.as_deref().unwrap_or("stdout");
        write!(formatter, "{input} {output}")
    }
}
