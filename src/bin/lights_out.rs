//! Lights Out (翻转棋): Luogu P1985 and P10449, POJ 3279 and 1753, AcWing 95.
//!
//! A press flips a cell and its four neighbours. Reach the goal with the fewest presses, and of
//! several such grids of presses take the least when read row by row.
//!
//! | Dialect  | Input                    | Goal       | Answer                  | No solution  |
//! |----------|--------------------------|------------|-------------------------|--------------|
//! | `luogu`  | `M N`, M rows of 0 and 1 | all 0      | the grid of presses     | `IMPOSSIBLE` |
//! | `acwing` | a count, then 5×5 boards | all 1      | presses, if 6 or fewer  | `-1`         |
//! | `poj`    | 4×4 of `b` and `w`       | one colour | presses                 | `Impossible` |
//!
//! M and N go from 1 to 32.
//!
//! time-limit: 1 s
//! memory-limit: 32 MiB
//!
//! # Idea
//!
//! The plain method, a BFS over grids, would need 2^(M·N) states. Three steps lead away from it.
//!
//! 1. *Order does not matter,* and a second press undoes the first. So a solution is a set of
//!    cells.
//! 2. *Light chasing.* The first row decides the rest: a light that is still on can only be put out
//!    by the cell below it. That leaves some on in the last row, and a first row is right when it
//!    leaves none. Trying all 2^N first rows is the usual answer.
//! 3. *Gaussian elimination.* What is left over is linear in the first row, with XOR as addition,
//!    so elimination finds a right one. It also finds the *quiet* patterns, which change no light.
//!    Every solution is that one plus some of these, and in *Gray code* order each costs one XOR of
//!    grids.
//!
//! - **State:** a grid is one `u32` per row, its first column in the highest bit used, so that
//!   rows compare as they read.
//! - **Moves:** a whole row of presses at a time, by shifts.
//! - **Seen:** in place of visited states, a *basis*: the leftovers that first rows are
//!   known to make.
//! - **Path:** the grid of presses itself.
//!
//! # Cost
//!
//! O(M·N + N²) for each change of size, then O(M·2^q) per case, where q is the number of
//! independent quiet patterns: 0 for 15×15, 16 for 19×19 and never over 20.

use itertools::Itertools;
use judge::{Answers, Judge};
use proconio::{read_value, source::Source};

/// A judge passes no argument, so its dialect goes here. The file can be pasted as it is only where
/// the judge has its crates, as AtCoder does. For any other, paste what `scripts/bundle` makes of it.
const DIALECT: &str = "luogu";
/// No comma separates here as a space does.
const COMMAS: &[char] = &[];

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Luogu,
    Acwing,
    Poj,
}

type Row = u32;

/// Lights that are on, or cells that are pressed. Rows past the height are 0.
type Grid = [Row; MAX_SIDE];

#[derive(Clone, Copy, Default, PartialEq)]
struct Size {
    height: usize,
    width: usize,
}

const MAX_SIDE: usize = 32;
const ACWING_MOST_PRESSES: u32 = 6;

fn main() {
    use Dialect::*;
    let dialect = judge::dialect(DIALECT, &[("luogu", Luogu), ("acwing", Acwing), ("poj", Poj)]);
    let mut judge = Judge::default();
    let mut search = Search::default();
    while !judge.is_empty() {
        let cases = if dialect == Acwing { judge.count() } else { 1 };
        for _ in 0..cases {
            let (size, lights) = read_case(&mut judge, dialect);
            if size != search.size {
                search = Search::new(size);
            }
            let mut best = search.solve(&lights);
            if dialect == Poj {
                let other_colour = lights.map(|row| row ^ size.full_row());
                best = best.into_iter().chain(search.solve(&other_colour)).min();
            }
            write_answer(&mut judge.answers, dialect, size, best);
        }
    }
    judge.answers.flush();
}

// ---- Reading ----

/// The size, and the cells that have to be flipped.
fn read_case(judge: &mut Judge, dialect: Dialect) -> (Size, Grid) {
    let mut side = |what| read_value!(from judge.numbers(what, 1..=MAX_SIDE as i128), usize);
    let size = match dialect {
        Dialect::Luogu => Size { height: side("a height"), width: side("a width") },
        Dialect::Acwing => Size { height: 5, width: 5 },
        Dialect::Poj => Size { height: 4, width: 4 },
    };
    let what = if dialect == Dialect::Poj { "b or w" } else { "0 or 1" };
    let [off, on] = match dialect {
        Dialect::Luogu => ['0', '1'],
        Dialect::Acwing => ['1', '0'],
        Dialect::Poj => ['w', 'b'],
    };
    let mut lights = [0; MAX_SIDE];
    for row in &mut lights[..size.height] {
        for _ in 0..size.width {
            let cell = read_value!(from judge.cells(what), char);
            if (cell != on) & (cell != off) {
                judge.reject();
            }
            *row = (*row << 1) | Row::from(cell == on);
        }
    }
    (size, lights)
}

// ---- Search ----

impl Size {
    fn full_row(self) -> Row {
        Row::MAX >> (MAX_SIDE - self.width)
    }

    /// The presses that `first_row` forces, and the lights that they leave on in the last row.
    fn chase(self, lights: &Grid, first_row: Row) -> (Grid, Row) {
        let mut presses = [0; MAX_SIDE];
        let mut above = 0;
        let mut here = first_row;
        for (pressed, lit) in presses.iter_mut().zip(&lights[..self.height]) {
            *pressed = here;
            let still_on = (lit ^ above ^ here ^ (here << 1) ^ (here >> 1)) & self.full_row();
            above = here;
            here = still_on;
        }
        (presses, here)
    }
}

/// A first row, and what it leaves on when it is chased down a dark grid.
#[derive(Clone, Copy)]
struct Effect {
    first_row: Row,
    leftover: Row,
}

/// Ordered as the problem orders answers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Solution {
    count: u32,
    presses: Grid,
}

/// The elimination for one size, which serves every case of that size.
#[derive(Default)]
struct Search {
    size: Size,
    /// Each leftover's highest bit is clear in all the later ones.
    basis: Vec<Effect>,
    quiet_patterns: Vec<Grid>,
}

impl Search {
    fn new(size: Size) -> Self {
        let mut search = Self { size, ..Self::default() };
        let dark = [0; MAX_SIDE];
        for first_row in (0..size.width).map(|column| 1 << column) {
            let effect = search.eliminate(first_row, size.chase(&dark, first_row).1);
            match effect.leftover {
                0 => search.quiet_patterns.push(size.chase(&dark, effect.first_row).0),
                _ => search.basis.push(effect),
            }
        }
        search
    }

    /// Adds known effects to cancel as much of `leftover` as they can.
    fn eliminate(&self, mut first_row: Row, mut leftover: Row) -> Effect {
        for known in &self.basis {
            // The XOR is smaller just when it clears the highest bit of the known leftover.
            let helps = Row::from(leftover ^ known.leftover < leftover);
            first_row ^= helps * known.first_row;
            leftover ^= helps * known.leftover;
        }
        Effect { first_row, leftover }
    }

    fn solve(&self, lights: &Grid) -> Option<Solution> {
        let effect = self.eliminate(0, self.size.chase(lights, 0).1);
        (effect.leftover == 0).then(|| self.least(self.size.chase(lights, effect.first_row).0))
    }

    /// The least of the solutions that differ from `presses` by quiet patterns.
    fn least(&self, mut presses: Grid) -> Solution {
        // A multiple of four rows fills whole vector registers; the extra rows are 0.
        let rows = self.size.height.next_multiple_of(4);
        let count_of = |grid: &Grid| grid[..rows].iter().map(|row| row.count_ones()).sum();
        let mut best = Solution { count: count_of(&presses), presses };
        for choice in 1..1_u32 << self.quiet_patterns.len() {
            let pattern = &self.quiet_patterns[choice.trailing_zeros() as usize];
            presses[..rows].iter_mut().zip(pattern).for_each(|(row, change)| *row ^= change);
            let count = count_of(&presses);
            if (count, presses[0]) < (best.count, best.presses[0]) {
                best = Solution { count, presses };
            }
        }
        best
    }
}

// ---- Writing ----

fn write_answer(answers: &mut Answers, dialect: Dialect, size: Size, best: Option<Solution>) {
    match (dialect, best) {
        (Dialect::Luogu, Some(best)) => write_grid(answers, size, &best.presses),
        (Dialect::Luogu, None) => writeln!(answers, "IMPOSSIBLE"),
        (Dialect::Acwing, Some(best)) if best.count <= ACWING_MOST_PRESSES => {
            writeln!(answers, "{}", best.count)
        }
        (Dialect::Acwing, _) => writeln!(answers, "-1"),
        (Dialect::Poj, Some(best)) => writeln!(answers, "{}", best.count),
        (Dialect::Poj, None) => writeln!(answers, "Impossible"),
    }
}

fn write_grid(answers: &mut Answers, size: Size, grid: &Grid) {
    grid[..size.height].iter().cartesian_product((0..size.width).rev()).for_each(|(row, bit)| {
        let digit = b'0' + (row >> bit) as u8 % 2;
        let after = if bit == 0 { b'\n' } else { b' ' };
        answers.write(&[digit, after]);
    });
}

// ---- Plumbing, the same in every tuned solution: nothing below is about the puzzle. ----
mod judge {
    use std::io::{self, BufRead, IsTerminal, Read, Write};
    use std::{ops::RangeInclusive, process::exit};

    const LONGEST_LINE: usize = 64 << 20;

    /// The dialect that the first argument names, or else `default`.
    pub fn dialect<T: Copy>(default: &str, known: &[(&str, T)]) -> T {
        let asked = std::env::args_os().nth(1).unwrap_or(default.into());
        let Some(&(_, dialect)) = known.iter().find(|(name, _)| asked == *name) else {
            let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
            eprintln!("unknown dialect {asked:?}; the known ones are {}", names.join(", "));
            exit(2)
        };
        dialect
    }

    /// Editors add the two invisible marks: one at a file's start, and one at its end.
    fn is_gap(it: char) -> bool {
        it.is_whitespace() || matches!(it, '\u{feff}' | '\x1a') || super::COMMAS.contains(&it)
    }

    /// A source for `input!` that names the line where proconio's own would panic.
    #[derive(Default)]
    pub struct Judge {
        line: String,
        line_number: usize,
        /// How many bytes of the line have been read.
        cursor: usize,
        is_not_utf8: bool,
        /// What the next token is called, for an error.
        wanted: &'static str,
        /// The numbers that it may be. With none, a token is a single character.
        range: Option<RangeInclusive<i128>>,
        /// A number alone on the first line, until the first case is over. It may be a stray count.
        lone_number: Option<u32>,
        is_at_terminal: bool,
        /// They go out before an error does, and at a terminal before the next line is awaited.
        pub answers: Answers,
    }

    impl proconio::source::Source<io::Empty> for Judge {
        #[inline(always)]
        fn next_token(&mut self) -> Option<&str> {
            // A short cut: nearly always, a cell is the next character or follows one space.
            let bytes = self.line.as_bytes();
            let at = self.cursor + usize::from(bytes.get(self.cursor) == Some(&b' '));
            if self.range.is_none() && matches!(bytes.get(at), Some(b'.'..=b'z')) {
                self.cursor = at + 1;
                return self.line.get(at..self.cursor);
            }
            Some(self.token())
        }

        /// Asked once before each case, or each counted batch.
        fn is_empty(&mut self) -> bool {
            if self.lone_number.take().is_some() && !self.line[self.cursor..].chars().all(is_gap) {
                self.answers = Answers::default();
                self.fail("a case ending mid-line", "none: the first line looks like a count");
            } else if self.line_number == 0 {
                self.is_at_terminal = io::stdin().is_terminal() || io::stdout().is_terminal();
                self.peek();
                self.lone_number = self.line.trim_matches(is_gap).parse().ok();
            }
            self.peek().is_none() && !self.is_not_utf8
        }
    }

    impl Judge {
        /// Says what was found and what was expected, and ends the run.
        pub fn fail(&mut self, found: &str, expected: &str) -> ! {
            self.answers.flush();
            let is_count = matches!(self.lone_number, Some(0..=99)) && self.line_number > 1;
            let hint = if is_count { "; the first line looks like a count" } else { "" };
            eprintln!("line {}: found {found}, expected {expected}{hint}", self.line_number);
            exit(1)
        }

        /// From now on, each token is one character.
        pub fn cells(&mut self, what: &'static str) -> &mut Self {
            self.wanted = what;
            self.range = None;
            self
        }

        /// From now on, each token is a number in this range.
        pub fn numbers(&mut self, what: &'static str, range: RangeInclusive<i128>) -> &mut Self {
            self.wanted = what;
            self.range = Some(range);
            self
        }

        pub fn count(&mut self) -> u32 {
            self.lone_number = None;
            proconio::read_value!(from self.numbers("a count", 0..=u32::MAX.into()), u32)
        }

        /// Fails on the word at the cursor.
        pub fn reject(&mut self) -> ! {
            let found = match self.word() {
                _ if self.is_not_utf8 => "text that is not UTF-8".to_owned(),
                (_, "") => "the end of the input".to_owned(),
                (_, word) => format!("{:?}", format!("{word:.24}")),
            };
            let expected = match &self.range {
                Some(range) => format!("{} from {} to {}", self.wanted, range.start(), range.end()),
                None => self.wanted.to_owned(),
            };
            self.fail(&found, &expected)
        }

        fn token(&mut self) -> &str {
            let Some(first) = self.peek() else { self.reject() };
            let start = self.cursor;
            self.cursor += match &self.range {
                None => first.len_utf8(),
                Some(range) => self.length_of_number(range).unwrap_or_else(|| self.reject()),
            };
            &self.line[start..self.cursor]
        }

        /// `None` unless a whole word begins at the cursor, and is a number in the range.
        fn length_of_number(&self, range: &RangeInclusive<i128>) -> Option<usize> {
            let (start, word) = self.word();
            // Even `-0` would make `input!` panic for a type with no sign.
            let has_wrong_sign = word.starts_with('-') && *range.start() >= 0;
            let is_legal = range.contains(&word.parse().ok()?) && !has_wrong_sign;
            (start == self.cursor && is_legal).then_some(word.len())
        }

        /// The word that the cursor is in, and where it starts.
        fn word(&self) -> (usize, &str) {
            let start = self.line[..self.cursor].trim_end_matches(|it| !is_gap(it)).len();
            (start, self.line[start..].split(is_gap).next().unwrap_or_default())
        }

        /// Moves the cursor to the next character that is no gap, on this line or a later one.
        fn peek(&mut self) -> Option<char> {
            loop {
                match self.line[self.cursor..].chars().next() {
                    Some(next) if is_gap(next) => self.cursor += next.len_utf8(),
                    Some(next) => return Some(next),
                    None if self.is_not_utf8 || !self.read_line() => return None,
                    None => {}
                }
            }
        }

        /// Says whether there was another line.
        fn read_line(&mut self) -> bool {
            if self.is_at_terminal || self.answers.are_many() {
                self.answers.flush();
            }
            self.line.clear();
            self.cursor = 0;
            let mut stdin = io::stdin().lock().take((LONGEST_LINE + "\r\n".len()) as u64);
            self.is_not_utf8 = stdin.read_line(&mut self.line).is_err();
            self.line_number += usize::from(self.is_not_utf8 || !self.line.is_empty());
            let is_long = stdin.limit() < 2;
            if is_long && self.line.trim_end_matches(['\r', '\n']).len() != LONGEST_LINE {
                self.fail("a line over 64 MiB", "a shorter one");
            }
            !self.line.is_empty()
        }
    }

    /// The output so far. Printing it in large pieces is far quicker than a line at a time.
    #[derive(Default)]
    pub struct Answers(Vec<u8>);

    impl Answers {
        fn are_many(&self) -> bool {
            self.0.len() > 64 << 10
        }

        /// This is what `write!` calls.
        pub fn write_fmt(&mut self, text: std::fmt::Arguments) {
            self.0.write_fmt(text).expect("`write!` to a vector cannot fail");
        }

        pub fn write(&mut self, bytes: &[u8]) {
            self.0.extend_from_slice(bytes);
        }

        pub fn flush(&mut self) {
            match io::stdout().write_all(&self.0) {
                Ok(()) => self.0.clear(),
                // Whoever reads them has had enough, as `head` does.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => exit(0),
                Err(error) => {
                    eprintln!("cannot write the answers: {error}");
                    exit(1)
                }
            }
        }
    }
}
