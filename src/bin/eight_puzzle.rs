//! Eight-puzzle (八数码): Codeup 5997, Luogu P1379, AOJ ALDS1_13_B, AcWing 845 and 179,
//! POJ 1077, HDU 1043.
//!
//! A 3×3 board holds the tiles 1 to 8 and a blank, written `0`, `x` or `X`. A move swaps the blank
//! with a tile beside it. Find the fewest moves from the start to the goal. A path lists the
//! blank's moves.
//!
//! | Dialect  | A case                     | Answer                         | No solution  |
//! |----------|----------------------------|--------------------------------|--------------|
//! | `codeup` | start, then goal           | moves + 1: the start is step 1 | `-1`         |
//! | `luogu`  | start; goal is `123804765` | moves                          | `-1`         |
//! | `aoj`    | start; goal is `123456780` | moves                          | `-1`         |
//! | `poj`    | as `aoj`                   | any shortest `udlr` path       | `unsolvable` |
//!
//! time-limit: 1 s
//! memory-limit: 32 MiB
//!
//! # Idea
//!
//! `plain_eight_puzzle.rs` has five textbook searches. Its BFS stores up to 181,440 boards for each
//! case. This file joins its bidirectional search to its IDA*, in these steps.
//!
//! 1. *Inversion parity.* A move takes a tile past no others or past two in reading order, so it
//!    keeps the parity of the number of pairs out of order. Boards of unlike parity are never
//!    joined, and all others are: half of the cases need no search.
//! 2. *State compression.* A board is one integer, and so is a path.
//! 3. *Precomputation.* Turning the board and renaming the tiles leaves only three goals (the blank
//!    in a corner, on an edge or in the centre). A BFS from each is kept from case to case, and
//!    knows every board within some radius.
//! 4. *Bidirectional search, with IDA\* from the start.* A depth-first *probe* tries each length in
//!    turn, shortest first, and only has to get inside that radius.
//! 5. *A better heuristic than Manhattan distance.* The probe drops a board when its *walking
//!    distance* is more than the moves that are left. Forget all but a *census*: how many tiles in
//!    each row belong in each row. That easier puzzle has 105 states, so a tiny BFS tells the
//!    fewest moves up and down. The same for columns tells those sideways, and the sum is a lower
//!    bound.
//!
//! Between tries the BFS gains a layer, if the probes have cost as much as that layer would. So a
//! single case stores next to nothing, and in a long file the radius grows until little probing is
//! left.
//!
//! - **State:** a `u64` with four bits per cell, then the blank's cell and the two censuses.
//! - **Moves:** the blank goes up, right, down or left.
//! - **Seen:** for each goal, a hash map from each board reached to its path. A probe remembers
//!   only its last move, so as not to undo it.
//! - **Path:** at most 31 moves of two bits, so it fits a `u64`. The goal's part is read backward.
//!
//! # Cost
//!
//! The hardest case alone probes about 4,000 boards. Each of the three BFSs expands a board at most
//! once in the whole run, and in a long file the probes take about as long as they do.

use itertools::iproduct;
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
    Luogu,
    Aoj,
    Poj,
}

/// The tiles row by row; 0 is the blank.
type Tiles = [u8; 9];

/// Cell `i` in the bits from `4 * i`. Above them, from the three shifts below: the blank's cell,
/// the census of the rows and that of the columns.
type Board = u64;

/// A 1 bit that marks the beginning, then two bits per move.
type Path = u64;

const BLANK_SHIFT: usize = 36;
const ROWS_SHIFT: usize = 40;
const COLUMNS_SHIFT: usize = 52;
/// A census is nine counts of two bits. The last line's follow from the rest, so 12 bits tell it.
const CENSUSES: usize = 1 << 12;

const EMPTY_PATH: Path = 1;
const LONGEST_PATH: usize = 31;

/// The directions run clockwise: a quarter turn adds 1 and turning back adds 2, modulo 4.
const LETTERS: [u8; 4] = *b"urdl";
const UP: u64 = 0;
const RIGHT: u64 = 1;
const DOWN: u64 = 2;
const LEFT: u64 = 3;

/// For each cell, the directions that stay on the board and the cells that they lead to.
const NEIGHBOURS: [&[(u64, usize)]; 9] = [
    &[(RIGHT, 1), (DOWN, 3)],
    &[(RIGHT, 2), (DOWN, 4), (LEFT, 0)],
    &[(DOWN, 5), (LEFT, 1)],
    &[(UP, 0), (RIGHT, 4), (DOWN, 6)],
    &[(UP, 1), (RIGHT, 5), (DOWN, 7), (LEFT, 3)],
    &[(UP, 2), (DOWN, 8), (LEFT, 4)],
    &[(UP, 3), (RIGHT, 7)],
    &[(UP, 4), (RIGHT, 8), (LEFT, 6)],
    &[(UP, 5), (LEFT, 7)],
];

/// Quarter turns bring any cell to one of these: a corner, an edge, the centre.
const GOAL_BLANKS: [usize; 3] = [0, 1, 4];

/// Storing a board takes about as long as probing this many.
const PROBES_PER_BOARD: usize = 3;

fn main() {
    use Dialect::*;
    let known = [("codeup", Codeup), ("luogu", Luogu), ("aoj", Aoj), ("poj", Poj)];
    let dialect = judge::dialect(DIALECT, &known);
    let mut judge = Judge::default();
    let mut searches = [None, None, None];
    while !judge.is_empty() {
        let (start, goal) = read_case(&mut judge, dialect);
        write_answer(&mut judge.answers, dialect, solve(&mut searches, start, goal));
    }
    judge.answers.flush();
}

// ---- Reading ----

fn read_case(judge: &mut Judge, dialect: Dialect) -> (Tiles, Tiles) {
    let start = read_tiles(judge, "each tile from 1 to 8 and the blank (0 or x) once");
    let goal = match dialect {
        Dialect::Codeup => read_tiles(judge, "the goal after the start, with each tile once"),
        Dialect::Luogu => [1, 2, 3, 8, 0, 4, 7, 6, 5],
        Dialect::Aoj | Dialect::Poj => [1, 2, 3, 4, 5, 6, 7, 8, 0],
    };
    (start, goal)
}

/// `what` is for an error to say.
fn read_tiles(judge: &mut Judge, what: &'static str) -> Tiles {
    let mut tiles = [0; 9];
    let mut unused = 0b1_1111_1111;
    for tile in &mut tiles {
        let cell = read_value!(from judge.cells(what), char);
        let number = if matches!(cell, 'x' | 'X') { Some(0) } else { cell.to_digit(10) };
        let Some(number) = number.filter(|it| unused & (1 << it) != 0) else { judge.reject() };
        unused ^= 1 << number;
        *tile = number as u8;
    }
    tiles
}

// ---- Search ----

/// Whether an odd number of pairs of tiles is out of order.
fn is_odd(tiles: Tiles) -> bool {
    // `earlier >> tile` has a bit for each larger tile before this one. XOR keeps their parity.
    let mut earlier = 0_u32;
    let mut larger_ones = 0;
    for tile in tiles {
        let counted = u32::from(tile != 0);
        larger_ones ^= counted * (earlier >> tile);
        earlier |= counted << tile;
    }
    larger_ones.count_ones() % 2 == 1
}

fn turn_clockwise(tiles: Tiles) -> Tiles {
    [6, 3, 0, 7, 4, 1, 8, 5, 2].map(|cell| tiles[cell])
}

/// What a tile adds to a census when it is in `line` and belongs in `home`.
const fn count(line: usize, home: usize) -> usize {
    1 << (2 * (3 * line + home))
}

/// A board is the sum of `SHARES[name][cell]` over its cells. A tile's name is 1 more than its cell
/// in the goal, so that goals differ only in the blank, whose name is 0.
const SHARES: [[Board; 9]; 10] = {
    let mut shares = [[0; 9]; 10];
    let mut pair = 0;
    while pair < 9 * 9 {
        let home = pair / 9;
        let cell = pair % 9;
        let rows = (count(cell / 3, home / 3) % CENSUSES) as Board;
        let columns = (count(cell % 3, home % 3) % CENSUSES) as Board;
        let name = (home as Board + 1) << (4 * cell);
        shares[home + 1][cell] = name | (rows << ROWS_SHIFT) | (columns << COLUMNS_SHIFT);
        shares[0][cell] = (cell as Board) << BLANK_SHIFT;
        pair += 1;
    }
    shares
};

fn pack(tiles: Tiles, goal: Tiles) -> Board {
    let mut names = [0; 9];
    for (name, tile) in (1..).zip(goal) {
        names[usize::from(tile)] = name;
    }
    names[0] = 0;
    (0..9).map(|cell| SHARES[names[usize::from(tiles[cell])]][cell]).sum()
}

fn blank(board: Board) -> usize {
    (board >> BLANK_SHIFT) as usize % 16
}

/// Swaps the blank with the tile on `cell`.
fn slide(board: Board, cell: usize) -> Board {
    let blank = blank(board);
    let tile = (board >> (4 * cell)) as usize % 16;
    board - SHARES[tile][cell] - SHARES[0][blank] + SHARES[tile][blank] + SHARES[0][cell]
}

/// The boards one move on, with their paths. Undoing the last move is left out.
fn moves(board: Board, path: Path) -> impl Iterator<Item = (Board, Path)> {
    let undo = (path != EMPTY_PATH).then_some((path + 2) % 4);
    let ways = NEIGHBOURS[blank(board)].iter().filter(move |way| Some(way.0) != undo);
    ways.map(move |&(direction, cell)| (slide(board, cell), (path << 2) | direction))
}

/// For each census, the fewest moves between lines to the goal's, whose blank is in `goal_line`.
fn walking_distances(goal_line: usize) -> Vec<u8> {
    let goal = 3 * (count(0, 0) + count(1, 1) + count(2, 2)) - count(goal_line, goal_line);
    let mut distances = vec![u8::MAX; CENSUSES];
    let mut queue = VecDeque::from([(goal, goal_line)]);
    distances[goal % CENSUSES] = 0;
    while let Some((census, blank)) = queue.pop_front() {
        for (line, home) in iproduct!(0..3, 0..3) {
            if blank.abs_diff(line) == 1 && census & (3 * count(line, home)) != 0 {
                let next = census - count(line, home) + count(blank, home);
                if distances[next % CENSUSES] == u8::MAX {
                    distances[next % CENSUSES] = distances[census % CENSUSES] + 1;
                    queue.push_back((next, line));
                }
            }
        }
    }
    distances
}

fn length(path: Path) -> usize {
    path.ilog2() as usize / 2
}

/// Two paths to one board, on a puzzle that was turned clockwise `turns` times.
struct Solution {
    from_start: Path,
    from_goal: Path,
    turns: u64,
}

fn solve(
    searches: &mut [Option<Search>; 3],
    mut start: Tiles,
    mut goal: Tiles,
) -> Option<Solution> {
    if is_odd(start) != is_odd(goal) {
        return None;
    }
    let mut turns = 0;
    loop {
        if let Some(kind) = GOAL_BLANKS.iter().position(|&cell| goal[cell] == 0) {
            let search = searches[kind].get_or_insert_with(|| Search::new(pack(goal, goal)));
            let (from_start, from_goal) = search.meet(pack(start, goal));
            return Some(Solution { from_start, from_goal, turns });
        }
        start = turn_clockwise(start);
        goal = turn_clockwise(goal);
        turns += 1;
    }
}

/// A BFS from one goal that lasts from case to case.
struct Search {
    /// Every board within `radius` moves of the goal.
    seen: HashMap<Board, Path, FastHash>,
    /// Those at exactly `radius` moves.
    queue: VecDeque<(Board, Path)>,
    radius: usize,
    /// Boards probed since the last layer was added.
    probed: usize,
    by_rows: Vec<u8>,
    by_columns: Vec<u8>,
}

impl Search {
    fn new(goal: Board) -> Self {
        Self {
            seen: HashMap::from_iter([(goal, EMPTY_PATH)]),
            queue: VecDeque::from([(goal, EMPTY_PATH)]),
            radius: 0,
            probed: 0,
            by_rows: walking_distances(blank(goal) / 3),
            by_columns: walking_distances(blank(goal) % 3),
        }
    }

    /// Never more than the moves needed, and of the same parity.
    fn estimate(&self, board: Board) -> usize {
        let census = |shift| (board >> shift) as usize % CENSUSES;
        usize::from(self.by_rows[census(ROWS_SHIFT)] + self.by_columns[census(COLUMNS_SHIFT)])
    }

    /// The two parts of a shortest path: from `start` and from the goal.
    fn meet(&mut self, start: Board) -> (Path, Path) {
        let mut length = self.estimate(start);
        loop {
            if self.probed > PROBES_PER_BOARD * self.queue.len() {
                self.expand_layer();
            }
            match self.probe(start, EMPTY_PATH, length) {
                Some(paths) => return paths,
                None => length += 2,
            }
        }
    }

    fn expand_layer(&mut self) {
        for _ in 0..self.queue.len() {
            let (board, path) = self.queue.pop_front().expect("the layer was counted");
            for (next, path) in moves(board, path) {
                if let Entry::Vacant(entry) = self.seen.entry(next) {
                    entry.insert(path);
                    self.queue.push_back((next, path));
                }
            }
        }
        self.radius += 1;
        self.probed = 0;
    }

    /// Looks for a way on from `board`, reached by `path`, that takes `left` more moves.
    fn probe(&mut self, board: Board, path: Path, left: usize) -> Option<(Path, Path)> {
        if left <= self.radius {
            return self.seen.get(&board).map(|&from_goal| (path, from_goal));
        }
        self.probed += 1;
        for (next, path) in moves(board, path) {
            if self.estimate(next) < left {
                if let Some(paths) = self.probe(next, path, left - 1) {
                    return Some(paths);
                }
            }
        }
        None
    }
}

// ---- Writing ----

fn write_answer(answers: &mut Answers, dialect: Dialect, solution: Option<Solution>) {
    let Some(solution) = solution else {
        return answers.write(if dialect == Dialect::Poj { b"unsolvable\n" } else { b"-1\n" });
    };
    let moves = length(solution.from_start) + length(solution.from_goal);
    match dialect {
        Dialect::Codeup => writeln!(answers, "{}", moves + 1),
        Dialect::Luogu | Dialect::Aoj => writeln!(answers, "{moves}"),
        Dialect::Poj => answers.write(&spell(&solution)[..=moves]),
    }
}

/// The blank's moves as letters, padded with line ends.
fn spell(&Solution { from_start, from_goal, turns }: &Solution) -> [u8; LONGEST_PATH + 1] {
    let there = (0..length(from_start)).rev().map(|age| from_start >> (2 * age));
    let back = (0..length(from_goal)).map(|age| (from_goal >> (2 * age)) + 2);
    let mut line = [b'\n'; LONGEST_PATH + 1];
    for (letter, direction) in line.iter_mut().zip(there.chain(back)) {
        *letter = LETTERS[(direction + 4 - turns) as usize % 4];
    }
    line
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
