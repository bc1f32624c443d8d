//! Klotski (华容道): cses.fi/102/task/K, and the traditional count.
//!
//! A case is five rows of four characters. `.` is an empty cell, and the cells with one ASCII
//! letter or digit are a piece: 1×1, 1×2, 2×1 or 2×2. Exactly one piece is 2×2. Find the fewest
//! slides that bring it to the middle of the bottom edge. Any number of cells may be empty.
//! Published layouts count their names on past `Z`, so `[`, `\` and `]` are letters too. A board
//! with a `0` and no `.` is refused, since the `0` may mean an empty cell.
//!
//! | Dialect | What counts as one                              | Answer    | No solution |
//! |---------|-------------------------------------------------|-----------|-------------|
//! | `cses`  | one piece moving one cell                       | the count | `-1`        |
//! | `moves` | one piece moving any distance, corners included | the count | `-1`        |
//!
//! time-limit: 2 s
//! memory-limit: 128 MiB
//!
//! # Idea
//!
//! The plain method is a BFS on the grid of letters. This is the same BFS, three steps on.
//!
//! 1. *A canonical form.* Pieces of one shape are interchangeable, so a layout stores shapes and
//!    forgets letters: for the classic layout that is 576 times fewer states.
//! 2. *Symmetry.* The goal is symmetric, so a layout and its mirror image are equally far from it,
//!    and only the smaller of the two is kept.
//! 3. *Bitboards.* A set of cells is an integer, so one shift asks a question of every piece.
//!
//! - **State:** three sets of 20 cells in a `u64`: the top left cell of every piece, of the wide
//!   ones and of the tall ones. The 2×2 piece is the one that is both wide and tall.
//! - **Moves:** shifting the set of empty cells finds all pieces that can move, at once. Only those
//!   few are then tried.
//! - **Seen:** a hash set of recent layers. Every move can be undone, so a move from one layer
//!   lands in the layer before, the same one or the next, and older ones may be forgotten.
//! - **Path:** only its length is asked for, which is the number of layers.
//!
//! # Cost
//!
//! Time is linear in the layouts nearer than the goal, about 12,000 for the classic one. Memory is
//! linear in the widest layer.

use judge::{Answers, FastHash, Judge};
use proconio::{read_value, source::Source};
use std::collections::{HashSet, VecDeque};
use std::iter;

/// A judge passes no argument, so its dialect goes here. The file can be pasted as it is only where
/// the judge has its crates, as AtCoder does. For any other, paste what `scripts/bundle` makes of it.
const DIALECT: &str = "cses";
/// No comma separates here as a space does.
const COMMAS: &[char] = &[];

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Cses,
    Moves,
}

/// A set of cells: bit `4 * row + column`.
type Cells = u64;

/// The pieces' top left cells, then those of the wide pieces, then those of the tall ones.
type Layout = u64;

const WIDE_SHIFT: u32 = 20;
const TALL_SHIFT: u32 = 40;
/// Times a set of cells, this gives those cells in all three parts of a layout.
const ALL_PARTS: Layout = 1 | (1 << WIDE_SHIFT) | (1 << TALL_SHIFT);

const ALL_CELLS: Cells = 0xf_ffff;
const NOT_LEFT_EDGE: Cells = 0xe_eeee;
const NOT_RIGHT_EDGE: Cells = 0x7_7777;
/// Where the top left cell of the 2×2 piece has to be.
const EXIT: Cells = 1 << (4 * 3 + 1);

/// Old layers are forgotten once they are this many times the size of the two that matter.
const FORGET_FACTOR: usize = 8;

fn main() {
    let dialect = judge::dialect(DIALECT, &[("cses", Dialect::Cses), ("moves", Dialect::Moves)]);
    let mut judge = Judge::default();
    let mut search = Search::default();
    while !judge.is_empty() {
        let start = read_case(&mut judge);
        write_answer(&mut judge.answers, search.solve(start, dialect == Dialect::Moves));
    }
    judge.answers.flush();
}

// ---- Reading ----

fn read_case(judge: &mut Judge) -> Layout {
    let cells_of = read_cells(judge);
    let mut layout = 0;
    for (name, cells) in ('\0'..).zip(cells_of).filter(|&(name, cells)| name != '.' && cells != 0) {
        match piece_on(cells) {
            Some(piece) => layout |= piece,
            None => judge.fail(&format!("a misshapen piece {name}"), "1x1, 1x2, 2x1 or 2x2"),
        }
    }
    let (_, wide, tall) = parts(layout);
    match (wide & tall).count_ones() {
        1 => layout,
        squares => judge.fail(&format!("{squares} pieces of 2x2"), "exactly one"),
    }
}

/// The cells that each ASCII character stands in.
fn read_cells(judge: &mut Judge) -> [Cells; 128] {
    let mut cells_of = [0; 128];
    for cell in 0..20 {
        match read_value!(from judge.cells("a letter, a digit or a dot"), char) {
            name @ ('.' | '0'..='9' | 'A'..=']' | 'a'..='z') => {
                cells_of[name as usize] |= 1 << cell
            }
            _ => judge.reject(),
        }
    }
    if cells_of['0' as usize] != 0 && cells_of['.' as usize] == 0 {
        judge.fail("a 0 and no dot", "a dot for each empty cell");
    }
    cells_of
}

/// The layout of one piece that covers exactly `cells`, if there is such a piece.
fn piece_on(cells: Cells) -> Option<Layout> {
    let corner = cells & cells.wrapping_neg();
    let wide = corner & (cells >> 1) & NOT_RIGHT_EDGE;
    let tall = corner & (cells >> 4);
    let piece = corner | (wide << WIDE_SHIFT) | (tall << TALL_SHIFT);
    (covered(piece) == cells).then_some(piece)
}

// ---- Search ----

/// The top left cells of all pieces, of the wide ones and of the tall ones.
fn parts(layout: Layout) -> (Cells, Cells, Cells) {
    (layout & ALL_CELLS, (layout >> WIDE_SHIFT) & ALL_CELLS, layout >> TALL_SHIFT)
}

fn covered(layout: Layout) -> Cells {
    let (corners, wide, tall) = parts(layout);
    corners | (wide << 1) | (tall << 4) | ((wide & tall) << 5)
}

fn is_solved(layout: Layout) -> bool {
    let (_, wide, tall) = parts(layout);
    wide & tall == EXIT
}

fn mirror(layout: Layout) -> Layout {
    // The right cell of a wide piece becomes its left one. Then each row's four bits are reversed.
    let wide_pieces = layout & (parts(layout).1 * ALL_PARTS);
    let bits = (layout ^ wide_pieces) | (wide_pieces << 1);
    let bits = ((bits & 0x5555_5555_5555_5555) << 1) | ((bits >> 1) & 0x5555_5555_5555_5555);
    ((bits & 0x3333_3333_3333_3333) << 2) | ((bits >> 2) & 0x3333_3333_3333_3333)
}

/// The cells of a set, by number.
fn each_cell(mut cells: Cells) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros());
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// The top left cells of the pieces that have a whole side next to empty cells.
fn movable(layout: Layout, empty: Cells) -> Cells {
    let (corners, wide, tall) = parts(layout);
    let below = |empty: Cells| (!tall & (empty >> 4)) | (tall & (empty >> 8));
    let beside = |empty: Cells| (!wide & (empty >> 1)) | (wide & (empty >> 2));
    let up = (empty << 4) & (!wide | (empty << 3));
    let down = below(empty) & (!wide | below(empty >> 1));
    let left = (empty << 1) & NOT_LEFT_EDGE & (!tall | (empty >> 3));
    let right = beside(empty & NOT_LEFT_EDGE) & (!tall | beside(empty >> 4));
    corners & (up | down | left | right)
}

/// Where the top left cell of a lone `piece` can go, by one step or by any number.
fn destinations(piece: Layout, empty: Cells, any_distance: bool) -> Cells {
    let (corner, wide, tall) = parts(piece);
    let mut fits = empty | covered(piece);
    if wide != 0 {
        fits &= (fits >> 1) & NOT_RIGHT_EDGE;
    }
    if tall != 0 {
        fits &= fits >> 4;
    }
    let step = |from: Cells| {
        let sideways = ((from << 1) & NOT_LEFT_EDGE) | ((from >> 1) & NOT_RIGHT_EDGE);
        (from | sideways | (from << 4) | (from >> 4)) & fits
    };
    let mut reached = step(corner);
    while any_distance && step(reached) != reached {
        reached = step(reached);
    }
    reached ^ corner
}

/// Calls `visit` with each layout that is one move on.
fn moves(layout: Layout, any_distance: bool, mut visit: impl FnMut(Layout)) {
    let empty = ALL_CELLS ^ covered(layout);
    for from in each_cell(movable(layout, empty)) {
        let piece = layout & (ALL_PARTS << from);
        for to in each_cell(destinations(piece, empty, any_distance)) {
            visit(layout ^ piece ^ ((piece >> from) << to));
        }
    }
}

/// Lasts from case to case only to reuse its memory.
#[derive(Default)]
struct Search {
    seen: HashSet<Layout, FastHash>,
    /// The newest layer, after the one before it.
    queue: VecDeque<Layout>,
}

impl Search {
    fn solve(&mut self, start: Layout, any_distance: bool) -> Option<u32> {
        self.queue.clear();
        self.queue.push_back(start.min(mirror(start)));
        self.forget_old_layers();
        let mut count = 0;
        let mut newest = 0..1;
        while !newest.is_empty() {
            for index in newest.clone() {
                if is_solved(self.queue[index]) {
                    return Some(count);
                }
                self.expand(self.queue[index], any_distance);
            }
            self.queue.drain(..newest.start);
            newest = newest.len()..self.queue.len();
            count += 1;
            if self.seen.len() > FORGET_FACTOR * self.queue.len() {
                self.forget_old_layers();
            }
        }
        None
    }

    fn expand(&mut self, layout: Layout, any_distance: bool) {
        moves(layout, any_distance, |next| {
            let next = next.min(mirror(next));
            if self.seen.insert(next) {
                self.queue.push_back(next);
            }
        });
    }

    fn forget_old_layers(&mut self) {
        self.seen.clear();
        self.seen.extend(&self.queue);
    }
}

// ---- Writing ----

fn write_answer(answers: &mut Answers, count: Option<u32>) {
    writeln!(answers, "{}", count.map_or(-1, i64::from));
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
