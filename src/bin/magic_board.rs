//! Magic board (魔板): Codeup 5998, Luogu P2730, USACO msquare, AcWing 1107, HDU 1430.
//!
//! A 2×4 board holds the tiles 1 to 8 and is written clockwise from the top left, so `12345678`
//! is the rows `1234` and `8765`. Move A swaps the rows, B takes the right column to the left end,
//! and C turns the middle four tiles clockwise. Find the shortest sequence of moves from the start
//! to the target, and of several the first in dictionary order.
//!
//! | Dialect  | A case                      | Answer                | Already solved     |
//! |----------|-----------------------------|-----------------------|--------------------|
//! | `codeup` | target; start is `12345678` | length, then sequence | `0`, an empty line |
//! | `luogu`  | the same                    | the same              | the same           |
//! | `acwing` | the same                    | the same              | `0` alone          |
//! | `hdu`    | start, then target          | the sequence alone    | an empty line      |
//!
//! time-limit: 1 s
//! memory-limit: 32 MiB
//!
//! # Idea
//!
//! `plain_magic_board.rs` runs a BFS for each case, on arrays, with a map of parents. This file
//! takes four steps away from it.
//!
//! 1. *State compression.* A board is one integer, so a move is a few shifts and hashing is cheap.
//! 2. *No parent links.* A path is an integer too, and is stored with its board.
//! 3. *Precomputation.* Moves act on places, whatever tiles stand there. So the tiles can be
//!    renamed to make any start `12345678`, and one BFS serves every case.
//! 4. *Meet in the middle.* That BFS grows by a layer only when a target is missing from it. A
//!    shortest path to a farther target crosses the newest layer, and the rest of that path is, by
//!    the same renaming, a path from `12345678` too. So 11 layers answer a target 22 moves away.
//!
//! - **State:** a `u32` whose hex digits are the board as written. A move is a few shifts.
//! - **Moves:** A, B, C, tried in that order. The queue then holds the paths of each length in
//!   dictionary order, so the first path to a board is the one asked for. (A search backward from
//!   the target finds the right length but not this order.)
//! - **Seen:** a hash map from each board reached to its path.
//! - **Path:** at most 22 moves of two bits, so it fits a `u64` and needs no parent links.
//!
//! # Cost
//!
//! All 8! = 40,320 boards can be reached. Each is expanded at most once in the whole run, and one
//! case needs about 3,000 of them. A target that the BFS has already reached is one look-up.

use judge::{Answers, FastHash, Judge};
use proconio::{read_value, source::Source};
use std::collections::{hash_map::Entry, HashMap, VecDeque};

/// A judge passes no argument, so its dialect goes here. The file can be pasted as it is only where
/// the judge has its crates, as AtCoder does. For any other, paste what `scripts/bundle` makes of it.
const DIALECT: &str = "codeup";
/// These separate as a space does.
const COMMAS: &[char] = &[',', '，'];

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Codeup,
    Acwing,
    Hdu,
}

/// One hex digit per tile, in the order in which the board is written.
type Board = u32;

/// A 1 bit that marks the beginning, then two bits per move. Of two paths the smaller number is
/// the shorter, or else the first in dictionary order.
type Path = u64;

const START: Board = 0x1234_5678;
const EMPTY_PATH: Path = 1;
const LONGEST_PATH: usize = 22;

fn main() {
    use Dialect::*;
    let known = [("codeup", Codeup), ("luogu", Codeup), ("acwing", Acwing), ("hdu", Hdu)];
    let dialect = judge::dialect(DIALECT, &known);
    let mut judge = Judge::default();
    let mut search = Search::new();
    while !judge.is_empty() {
        let target = read_case(&mut judge, dialect);
        write_answer(&mut judge.answers, dialect, search.solve(target));
    }
    judge.answers.flush();
}

// ---- Reading ----

/// The target, for a search that begins at `START`.
fn read_case(judge: &mut Judge, dialect: Dialect) -> Board {
    let first = read_board(judge);
    match dialect {
        Dialect::Hdu => rename(read_board(judge), first),
        _ => first,
    }
}

fn read_board(judge: &mut Judge) -> Board {
    let mut board = 0;
    let mut unused = 0b1_1111_1110;
    for _ in 0..8 {
        let cell = read_value!(from judge.cells("each tile from 1 to 8 once"), char);
        let tile = cell.to_digit(10).filter(|tile| unused & (1 << tile) != 0);
        let tile = tile.unwrap_or_else(|| judge.reject());
        unused ^= 1 << tile;
        board = (board << 4) | tile;
    }
    board
}

// ---- Search ----

fn moves(board: Board) -> [Board; 3] {
    [swap_rows(board), shift_columns(board), turn_middle(board)]
}

/// A: 12345678 becomes 87654321.
fn swap_rows(board: Board) -> Board {
    (((board & 0x0f0f_0f0f) << 4) | ((board >> 4) & 0x0f0f_0f0f)).swap_bytes()
}

/// B: 12345678 becomes 41236785. The bottom row is written right to left, so it turns the other
/// way.
fn shift_columns(board: Board) -> Board {
    let top = (board >> 16) as u16;
    let bottom = board as u16;
    (Board::from(top.rotate_right(4)) << 16) | Board::from(bottom.rotate_left(4))
}

/// C: 12345678 becomes 17245368.
fn turn_middle(board: Board) -> Board {
    (board & 0xf00f_f00f)
        | ((board & 0x0f00_0f00) >> 4)
        | ((board & 0x00f0_0000) >> 12)
        | ((board & 0x0000_00f0) << 20)
}

/// What `target` becomes when the tiles get the names that turn `start` into `START`.
fn rename(target: Board, start: Board) -> Board {
    let tile = |board: Board, place: u32| (board >> (32 - 4 * place)) as usize & 15;
    let mut names = [0; 16];
    for place in 1..=8 {
        names[tile(start, place)] = place;
    }
    (1..=8).fold(0, |board, place| (board << 4) | names[tile(target, place)])
}

fn length(path: Path) -> usize {
    path.ilog2() as usize / 2
}

fn join(first: Path, second: Path) -> Path {
    // `second` brings its own marker bit, which adds 1 to `first`.
    ((first - 1) << (2 * length(second))) + second
}

/// A BFS from `START` that lasts from case to case. Between layers, the queue is the newest one.
struct Search {
    seen: HashMap<Board, Path, FastHash>,
    queue: VecDeque<(Board, Path)>,
}

impl Search {
    fn new() -> Self {
        let start = [(START, EMPTY_PATH)];
        Self { seen: HashMap::from_iter(start), queue: VecDeque::from(start) }
    }

    fn solve(&mut self, target: Board) -> Path {
        if let Some(&path) = self.seen.get(&target) {
            return path;
        }
        loop {
            self.expand_layer();
            let through_newest_layer = self.queue.iter().filter_map(|&(middle, first)| {
                self.seen.get(&rename(target, middle)).map(|&second| join(first, second))
            });
            if let Some(path) = through_newest_layer.min() {
                return path;
            }
        }
    }

    /// Reaches every board that is one move farther than those reached so far.
    fn expand_layer(&mut self) {
        for _ in 0..self.queue.len() {
            let (board, path) = self.queue.pop_front().expect("the layer was counted");
            for (letter, next) in (0..).zip(moves(board)) {
                if let Entry::Vacant(entry) = self.seen.entry(next) {
                    let longer = (path << 2) | letter;
                    entry.insert(longer);
                    self.queue.push_back((next, longer));
                }
            }
        }
    }
}

// ---- Writing ----

fn write_answer(answers: &mut Answers, dialect: Dialect, path: Path) {
    let length = length(path);
    if dialect != Dialect::Hdu {
        writeln!(answers, "{length}");
    }
    if dialect == Dialect::Acwing && length == 0 {
        return;
    }
    // Spelling a fixed number of moves and cutting the line is quicker than a loop of any length.
    let mut line = [b'\n'; LONGEST_PATH + 1];
    for (age, letter) in line[..LONGEST_PATH].iter_mut().rev().enumerate() {
        *letter = b'A' + ((path >> (2 * age)) & 3) as u8;
    }
    answers.write(&line[LONGEST_PATH - length..]);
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

    /// One multiplication for each eight bytes. std's hasher resists crafted keys, and is slower.
    #[derive(Default)]
    pub struct WordHasher(u64);
    pub type FastHash = std::hash::BuildHasherDefault<WordHasher>;

    impl std::hash::Hasher for WordHasher {
        fn write(&mut self, bytes: &[u8]) {
            for chunk in bytes.chunks(8) {
                let word = chunk.iter().rfold(0, |word, &byte| (word << 8) | u64::from(byte));
                let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
                self.0 = product as u64 ^ (product >> 64) as u64;
            }
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }
}
