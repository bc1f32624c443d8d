//! Reads an input as freely as the solutions must: any layout, and cells run together.

use super::Case;
use anyhow::{anyhow, Error, Result};
use std::ops::RangeInclusive;

pub struct Reader<'a> {
    whole: &'a str,
    rest: &'a str,
    commas: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: &'a str, commas: bool) -> Self {
        Self { whole: input, rest: input, commas }
    }

    fn separates(&self, character: char) -> bool {
        character.is_whitespace()
            || matches!(character, '\u{feff}' | '\x1a')
            || self.commas && matches!(character, ',' | '，')
    }

    pub fn at_end(&mut self) -> bool {
        self.rest = self.rest.trim_start_matches(|character| self.separates(character));
        self.rest.is_empty()
    }

    /// What `read` reads, and the text that it took.
    pub fn with_text(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Case>,
    ) -> Result<(&'a str, Case)> {
        self.at_end();
        let start = self.rest;
        let case = read(self)?;
        Ok((&start[..start.len() - self.rest.len()], case))
    }

    /// Numbers past `i64` are all alike to the puzzles, and come back as its largest.
    pub fn number(&mut self, what: &str, range: RangeInclusive<i128>) -> Result<i64> {
        let word = self.word();
        let number = word.parse().ok().filter(|number| range.contains(number));
        let number = number.ok_or_else(|| {
            self.unexpected(&format!("{what} from {} to {}", range.start(), range.end()))
        })?;
        self.rest = &self.rest[word.len()..];
        Ok(number.try_into().unwrap_or(i64::MAX))
    }

    /// `count` cells of one character each.
    pub fn cells(
        &mut self,
        count: usize,
        what: &str,
        value: impl Fn(char) -> Option<u32>,
    ) -> Result<Case> {
        let mut cell = || {
            self.at_end();
            let mut characters = self.rest.chars();
            let value = characters.next().and_then(&value).ok_or_else(|| self.unexpected(what))?;
            self.rest = characters.as_str();
            Ok(value.into())
        };
        (0..count).map(|_| cell()).collect()
    }

    /// Passes on `tiles` if they are each number from `first` up, once.
    pub fn permutation(&self, tiles: Case, first: i64) -> Result<Case> {
        match (first..).take(tiles.len()).find(|tile| !tiles.contains(tile)) {
            Some(missing) => {
                Err(self.error(&format!("a board without {missing}"), "each tile once"))
            }
            None => Ok(tiles),
        }
    }

    pub fn error(&self, found: &str, expected: &str) -> Error {
        let read = &self.whole[..self.whole.len() - self.rest.len()];
        let read = if self.rest.is_empty() { read.trim_end() } else { read };
        anyhow!("line {}: found {found}, expected {expected}", read.split('\n').count())
    }

    fn word(&mut self) -> &'a str {
        self.at_end();
        self.rest.split(|character| self.separates(character)).next().unwrap_or_default()
    }

    fn unexpected(&mut self, expected: &str) -> Error {
        match self.word() {
            "" => self.error("the end of the input", expected),
            word => self.error(&format!("\"{word:.24}\""), expected),
        }
    }
}
