//! Reads limits as statements give them: a name for a limit, then a number and its unit.

use super::comments::Comment;
use super::field::Key;
use super::values::{mebibytes, seconds};
use anyhow::{anyhow, ensure, Result};
use itertools::Itertools;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Time(Duration),
    MemoryKib(u64),
}

/// A limit that a comment names.
pub struct Pasted {
    pub line: usize,
    pub key: Key,
    /// An error if it is unclear.
    pub limit: Result<Limit>,
}

const TIME: &[Key] = &[Key::TimeLimit];
const MEMORY: &[Key] = &[Key::MemoryLimit];
const BOTH: &[Key] = &[Key::TimeLimit, Key::MemoryLimit];

/// In lower case. A space stands for a hyphen or an underscore too.
const NAMES: [(&str, &[Key]); 13] = [
    ("time limit", TIME),
    ("timelimit", TIME),
    ("时间限制", TIME),
    ("时限", TIME),
    ("実行時間制限", TIME),
    ("memory limit", MEMORY),
    ("memorylimit", MEMORY),
    ("mem limit", MEMORY),
    ("内存限制", MEMORY),
    ("空间限制", MEMORY),
    ("メモリ制限", MEMORY),
    ("时/空限制", BOTH),
    ("时空限制", BOTH),
];

/// These have other meanings too, so they name a limit only before a number and its unit.
const LOOSE_NAMES: [(&str, &[Key]); 6] = [
    ("tl", TIME),
    ("timeout", TIME),
    ("ml", MEMORY),
    ("max memory", MEMORY),
    ("memory max", MEMORY),
    ("limits", BOTH),
];

/// What may stand between a name and its number.
const QUALIFIERS: [&str; 4] = ["per test case", "per test", "per case", "s:"];
const PUNCTUATION: [char; 13] =
    [' ', '\t', '\u{a0}', ':', '：', '=', '*', '`', '|', '-', '】', '为', '是'];

/// With no unit, a larger number is likelier to be of milliseconds or of KiB.
const MOST_BARE_SECONDS: Duration = Duration::from_secs(99);
const MOST_BARE_KIB: u64 = 2 << 20;

/// The value of a field, where the unit may be left out.
pub fn of_field(key: Key, value: &str) -> Result<Limit> {
    if value.parse::<f64>().is_err() {
        return Ok(with_unit(key, value)?.0);
    }
    let limit = parse(key, value)?;
    let is_clear = match limit {
        Limit::Time(time) => time <= MOST_BARE_SECONDS,
        Limit::MemoryKib(kib) => kib <= MOST_BARE_KIB,
    };
    ensure!(is_clear, "{value} needs its unit, as in {}", example(key));
    Ok(limit)
}

/// The limits that a comment names. Some sites put the number on the `next` line.
pub fn pasted(comment: &Comment, next: &str) -> Vec<Pasted> {
    let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let text = comment.text.split_whitespace().join(" ");
    let next = next.trim_start_matches(PUNCTUATION);
    let mut found = vec![];
    for Named { keys, is_loose, begins_line, rest } in names_in(&text) {
        let mut value = rest.trim_start_matches(PUNCTUATION);
        let has_colon = rest[..rest.len() - value.len()].contains([':', '：']);
        let is_label = begins_line
            && (has_colon
                || value.is_empty() && is_number(next)
                || !value.starts_with(char::is_alphabetic) && value.contains(char::is_numeric));
        let is_certain = !is_loose && (is_number(value) || is_label);
        if value.is_empty() {
            value = next;
        }
        for &key in keys {
            let read = with_unit(key, value);
            if let Ok((_, after)) = &read {
                value = after.trim_start_matches([' ', ',', '/', ';']);
            }
            // As in `Timeout: 30 seconds between rounds`.
            let goes_on = value.starts_with(char::is_alphabetic) && names_in(value).is_empty();
            if is_certain || read.is_ok() && !(is_loose && goes_on) {
                found.push(Pasted { line: comment.line, key, limit: read.map(|(limit, _)| limit) });
            }
        }
    }
    found
}

struct Named<'a> {
    keys: &'static [Key],
    is_loose: bool,
    begins_line: bool,
    /// The line after the name.
    rest: &'a str,
}

fn names_in(line: &str) -> Vec<Named<'_>> {
    let plain = line.to_ascii_lowercase().replace(['-', '_'], " ");
    let mut found = vec![];
    for (names, is_loose) in [(&NAMES[..], false), (&LOOSE_NAMES[..], true)] {
        for &(name, keys) in names.iter().filter(|(name, _)| plain.contains(name)) {
            for (at, _) in plain.match_indices(name) {
                let before = &plain[..at];
                let after = &plain[at + name.len()..];
                let qualified =
                    QUALIFIERS.iter().find_map(|it| after.trim_start().strip_prefix(it));
                let rest = &line[line.len() - qualified.unwrap_or(after).len()..];
                let is_in_a_word = name.is_ascii() && before.ends_with(char::is_alphabetic);
                if !(is_loose && is_in_a_word) {
                    let begins_line = !before.replace("cpu", "").contains(char::is_alphabetic);
                    found.push(Named { keys, is_loose, begins_line, rest });
                }
            }
        }
    }
    found
}

/// The limit at the start of `text`, and the text after it.
fn with_unit(key: Key, text: &str) -> Result<(Limit, &str)> {
    let unclear =
        || anyhow!("expected one number and its unit, as in {}; found {text:?}", example(key));
    let (quantity, rest) = split_quantity(text).ok_or_else(unclear)?;
    // As in `1 s ~ 3 s`, or in `1 s / 2 s` for two languages.
    let second = split_quantity(rest.trim_start_matches([' ', '-', '–', '~', '/']));
    if second.is_some_and(|(second, _)| parse(key, second).is_ok()) {
        return Err(unclear());
    }
    Ok((parse(key, quantity).map_err(|_| unclear())?, rest))
}

/// A number with the word after it, and the rest.
fn split_quantity(text: &str) -> Option<(&str, &str)> {
    let after_number = text.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let unit = after_number.trim_start();
    let rest = unit.trim_start_matches(|it: char| it.is_ascii_alphabetic() || "毫秒".contains(it));
    let has_both = after_number.len() < text.len() && rest.len() < unit.len();
    has_both.then(|| text.split_at(text.len() - rest.len()))
}

fn parse(key: Key, quantity: &str) -> Result<Limit> {
    match key {
        Key::TimeLimit => seconds(quantity).map(Limit::Time),
        _ => mebibytes(quantity).map(Limit::MemoryKib),
    }
}

fn example(key: Key) -> &'static str {
    match key {
        Key::TimeLimit => "1.5 s or 500 ms",
        _ => "256 MiB or 65536 KiB",
    }
}
