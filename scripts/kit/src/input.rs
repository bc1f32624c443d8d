//! Reads cases in any layout, and writes rows of cells.

use crate::protocol::Layout;
use crate::{Grid, Model};
use itertools::Itertools;
use std::fmt::{Display, Write};
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

/// An error names the line, what was found and what was expected.
pub type Result<T> = std::result::Result<T, String>;

pub struct Input<'a> {
    whole: &'a str,
    rest: &'a str,
    commas: bool,
    /// The last thing that was read is a whole line, even an empty one, but for its end.
    is_at_end_of_a_line: bool,
    /// Each number that was read, and what it was called.
    pub(crate) numbers: Vec<(&'static str, i128)>,
}

impl<'a> Input<'a> {
    pub(crate) fn new<M: Model>(text: &'a str) -> Self {
        Self {
            whole: text,
            rest: text,
            commas: M::format().commas,
            is_at_end_of_a_line: false,
            numbers: vec![],
        }
    }

    pub fn number<T>(&mut self, what: &'static str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display + Copy + TryInto<i128>,
    {
        let word = self.next_word();
        // Cells that are left over from a board do not begin a number.
        let is_whole =
            self.whole[..self.offset()].chars().next_back().is_none_or(|it| self.separates(it));
        let Some(number) = word.parse().ok().filter(|number| is_whole && range.contains(number))
        else {
            return Err(self.unexpected(&format!(
                "{what} from {} to {}",
                range.start(),
                range.end()
            )));
        };
        self.numbers.extend(number.try_into().ok().map(|number| (what, number)));
        self.rest = &self.rest[word.len()..];
        Ok(number)
    }

    /// `count` cells of one character each, whether or not spaces stand between them.
    pub fn cells<T>(
        &mut self,
        count: usize,
        what: &str,
        value: impl Fn(char) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut cell = || {
            self.at_end();
            let mut characters = self.rest.chars();
            let value = characters.next().and_then(&value).ok_or_else(|| self.unexpected(what))?;
            self.rest = characters.as_str();
            Ok(value)
        };
        (0..count).map(|_| cell()).collect()
    }

    /// `height` rows of `width` cells, each one of the `allowed` characters. If a space is among
    /// those, each row is a line.
    pub fn grid(&mut self, height: usize, width: usize, allowed: &str) -> Result<Grid> {
        let what = format!("one of {allowed:?}");
        let cells = if allowed.contains(' ') {
            let rows = (0..height).map(|_| self.spaced_row(width, allowed, &what));
            rows.collect::<Result<Vec<_>>>()?.concat()
        } else {
            self.cells(height * width, &what, |cell| allowed.contains(cell).then_some(cell))?
        };
        Ok(Grid { cells, height, width, level_height: None })
    }

    /// An editor may have cut the spaces at its end.
    fn spaced_row(&mut self, width: usize, allowed: &str, what: &str) -> Result<Vec<char>> {
        let row: Vec<char> = format!("{:width$}", self.line(what)?.trim_end()).chars().collect();
        if row.len() > width || !row.iter().all(|&cell| allowed.contains(cell)) {
            return Err(self.error("another row", &format!("{width} cells, each {what}")));
        }
        Ok(row)
    }

    /// Refuses a grid unless each of these characters is in it just once.
    pub fn require_once(&self, grid: &Grid, cells: &str) -> Result<()> {
        let mut counted = cells.chars().map(|cell| (cell, grid.find(cell).len()));
        match counted.find(|&(_, count)| count != 1) {
            Some((cell, count)) => Err(self.error(&format!("{count} of {cell:?}"), "exactly one")),
            None => Ok(()),
        }
    }

    /// The rest of this line, or the whole of the next if nothing is left of this one.
    pub fn line(&mut self, what: &str) -> Result<&'a str> {
        let this_line = self.whole[..self.offset()].rsplit('\n').next().unwrap_or_default();
        let (left, later) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        if this_line.trim().is_empty() {
            // Spaces before a case's first word have been passed over.
            self.rest = &self.whole[self.offset() - this_line.len()..];
        }
        if !this_line.trim().is_empty() && left.trim().is_empty() || self.is_at_end_of_a_line {
            self.rest = later;
        }
        if self.rest.is_empty() {
            return Err(self.unexpected(what));
        }
        let line = self.rest.split('\n').next().unwrap_or_default();
        self.rest = &self.rest[line.len()..];
        self.is_at_end_of_a_line = true;
        Ok(line)
    }

    /// The text up to the next space.
    pub fn word(&mut self, what: &str) -> Result<&'a str> {
        let word = Some(self.next_word()).filter(|word| !word.is_empty());
        let word = word.ok_or_else(|| self.unexpected(what))?;
        self.rest = &self.rest[word.len()..];
        Ok(word)
    }

    /// Passes on `tiles` if they are each number from `first` up, once.
    pub fn permutation<const N: usize>(&self, tiles: Vec<u8>, first: u8) -> Result<[u8; N]> {
        match (first..).take(N).find(|tile| !tiles.contains(tile)) {
            Some(missing) => {
                Err(self.error(&format!("a board without {missing}"), "each tile once"))
            }
            None => Ok(std::array::from_fn(|place| tiles[place])),
        }
    }

    pub fn error(&self, found: &str, expected: &str) -> String {
        let read = &self.whole[..self.offset()];
        let read = if self.rest.is_empty() { read.trim_end() } else { read };
        format!("line {}: found {found}, expected {expected}", read.split('\n').count())
    }

    /// The whole text as one case.
    pub(crate) fn only_case<M: Model>(&mut self) -> Result<M> {
        let case = M::read(self)?;
        self.at_end().then_some(case).ok_or_else(|| self.unexpected("the end of the case"))
    }

    fn offset(&self) -> usize {
        self.whole.len() - self.rest.len()
    }

    fn separates(&self, character: char) -> bool {
        character.is_whitespace() || self.commas && matches!(character, ',' | '，')
    }

    /// Whether nothing but spaces is left, for a case that goes on until the end of the input.
    pub fn at_end(&mut self) -> bool {
        self.is_at_end_of_a_line = false;
        self.rest = self.rest.trim_start_matches(|character| self.separates(character));
        self.rest.is_empty()
    }

    fn next_word(&mut self) -> &'a str {
        self.at_end();
        self.rest.split(|character| self.separates(character)).next().unwrap_or_default()
    }

    fn unexpected(&mut self, expected: &str) -> String {
        match self.next_word() {
            "" => self.error("the end of the input", expected),
            word => self.error(&format!("\"{word:.24}\""), expected),
        }
    }

    /// A lone number on the first line is a count if the first case then ends inside a line.
    fn refuse_a_count(&self) -> Result<()> {
        let is_separator = |character| self.separates(character);
        let first = self.whole.trim_start().lines().next().unwrap_or_default();
        let rest_of_line = self.rest.lines().next().unwrap_or_default().trim_matches(is_separator);
        if first.trim_matches(is_separator).parse::<u32>().is_ok() && !rest_of_line.is_empty() {
            return Err(
                self.error("a case ending mid-line", "none: the first line looks like a count")
            );
        }
        Ok(())
    }
}

/// Each case of a file, and where it stands there. An error is the last item.
pub fn cases<M: Model>(text: &str) -> impl Iterator<Item = Result<(M, Range<usize>)>> + use<'_, M> {
    let mut file = File {
        input: Input::new::<M>(text),
        layout: M::format().layout(),
        left_in_batch: 0,
        is_at_first_case: true,
    };
    std::iter::from_fn(move || file.next_case().transpose()).take_while_inclusive(Result::is_ok)
}

struct File<'a> {
    input: Input<'a>,
    layout: Layout,
    left_in_batch: u32,
    is_at_first_case: bool,
}

impl File<'_> {
    fn next_case<M: Model>(&mut self) -> Result<Option<(M, Range<usize>)>> {
        let Self { input, layout, .. } = self;
        while self.left_in_batch == 0 {
            if input.at_end() || layout.is_ended_by(input.rest) {
                return Ok(None);
            }
            self.left_in_batch =
                if layout.counted { input.number("a count", 0..=u32::MAX)? } else { 1 };
        }
        self.left_in_batch -= 1;
        input.at_end();
        input.numbers.clear();
        let start = input.offset();
        let case = M::read(input)?;
        assert!(input.offset() > start, "`read` has to read something");
        if self.is_at_first_case && !layout.counted {
            input.refuse_a_count()?;
        }
        self.is_at_first_case = false;
        Ok(Some((case, start..input.offset())))
    }
}

/// Lines of `width` cells, with `between` between those of a line.
pub fn grid(cells: impl IntoIterator<Item = impl Display>, width: usize, between: &str) -> String {
    let mut text = String::new();
    for (count, cell) in (1..).zip(cells) {
        _ = write!(text, "{cell}{}", if count % width == 0 { "\n" } else { between });
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(text: &str) -> Input<'_> {
        Input {
            whole: text,
            rest: text,
            commas: false,
            is_at_end_of_a_line: false,
            numbers: vec![],
        }
    }

    #[test]
    fn a_line_is_the_rest_of_this_one_or_else_the_next() {
        let mut input = input("2 \n a b\n\nc\n3 d e\n");
        assert_eq!(input.number("n", 0..=9), Ok(2));
        assert_eq!([(); 3].map(|()| input.line("text").unwrap()), [" a b", "", "c"]);
        assert_eq!(input.number("n", 0..=9), Ok(3));
        assert_eq!(input.line("text"), Ok(" d e"));
        assert!(input.line("text").unwrap_err().contains("the end of the input"));
    }

    #[test]
    fn words_and_tiles_are_read_or_refused() {
        let mut input = input(" one\ttwo ");
        assert_eq!(input.word("a name"), Ok("one"));
        assert_eq!(input.word("a name"), Ok("two"));
        assert!(input
            .word("a name")
            .unwrap_err()
            .ends_with("the end of the input, expected a name"));
        assert_eq!(input.permutation(vec![3, 1, 2], 1), Ok([3, 1, 2]));
        assert!(input.permutation::<3>(vec![3, 1, 1], 1).unwrap_err().contains("without 2"));
        assert_eq!(grid(1..=4, 2, " "), "1 2\n3 4\n");
    }

    #[test]
    fn a_grid_may_have_spaces_for_cells() {
        assert_eq!(input("a. b\n.").grid(2, 2, "ab.").unwrap().to_string(), "a.\nb.\n");
        assert_eq!(input(" #\n#\n").grid(2, 2, " #").unwrap().to_string(), " #\n# \n");
        assert!(input("# #").grid(1, 2, " #").is_err() && input("x").grid(1, 2, " #").is_err());
        assert!(input("ax").grid(1, 2, "ab").is_err_and(|error| error.contains("\"x\"")));
    }
}
