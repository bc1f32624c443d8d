//! Fifteen-puzzle (十五数码): AOJ ALDS1_13_C, UVa 10181.
//!
//! A 4×4 board holds the tiles 1 to 15 and a blank, written `0`. A move swaps the blank with a
//! tile beside it. Find the fewest moves to the goal: 1 to 15 in order, then the blank. A path
//! lists the blank's moves.
//!
//! | Dialect | Input                | Answer                   | No solution                    |
//! |---------|----------------------|--------------------------|--------------------------------|
//! | `aoj`   | boards               | moves                    | `-1`                           |
//! | `uva`   | a count, then boards | any shortest `UDLR` path | `This puzzle is not solvable.` |
//!
//! time-limit: 30 s
//! memory-limit: 256 MiB
//!
//! # Idea
//!
//! Ten trillion boards are too many for BFS, so the plain method is the `idastar` of
//! `plain_eight_puzzle.rs`. IDA* tries each length in turn, shortest first, and drops a board whose
//! *estimate* is more than the moves that are left. The estimate must never be too high, or the
//! answer is wrong and still looks right. Four steps lead on from there.
//!
//! 1. *Additive pattern databases* replace Manhattan distance. Split the tiles into groups. For
//!    each group, a BFS finds the fewest moves of its own tiles that bring them home, when other
//!    tiles move for free. A move belongs to one group only, so the sum over the groups is a lower
//!    bound.
//! 2. *Symmetry.* The board flipped over its diagonal is exactly as hard, so the same tables give a
//!    second bound. Many of the hardest boards are their own twins, and need only half a search.
//! 3. *Tables on demand.* Larger groups estimate better but take longer to build. The search starts
//!    with small ones, and moves up only when it would otherwise spend more than the next cost.
//! 4. *Batches.* IDA* on one board at a time mostly waits for a table look-up or recovers from a
//!    wrongly predicted branch. This one takes a batch of boards one move deeper at a time, in
//!    loops without such branches, so that the look-ups overlap.
//!
//! - **State:** a `u64` with each tile's cell in four bits, group after group, so that a group's
//!   table index is a shift and a mask.
//! - **Moves:** the blank goes to a neighbouring cell, but never straight back.
//! - **Seen:** for each depth, a small cache of recent boards. It catches the routes that part and
//!   soon rejoin, and what it forgets is merely searched again.
//! - **Path:** a board knows where its blank came from, and so its parent in the batch above.
//!
//! # Cost
//!
//! Time grows about sixfold with every two moves that the estimate falls short. A random board
//! takes milliseconds, and one of the longest answers, 80 moves, about ten seconds. The slowest
//! found are near the goal mirrored so that 1 and the blank change corners, and take two minutes.
//! Memory is under 32 MiB while no board needs more than 45 moves.

use itertools::Itertools;
use judge::{Answers, FastHash, Judge};
use proconio::{read_value, source::Source};
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::{array, iter, mem};

/// A judge passes no argument, so its dialect goes here. The file can be pasted as it is only where
/// the judge has its crates, as AtCoder does. For any other, paste what `scripts/bundle` makes of it.
const DIALECT: &str = "aoj";
/// These separate as a space does.
const COMMAS: &[char] = &[',', '，'];

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Aoj,
    Uva,
}

/// `4 * row + column`.
type Cell = u8;

/// A set of cells, one bit each.
type Cells = u16;

/// The cell of each tile, by the tile's number; 0 is the blank.
type Places = [Cell; 16];

/// Four bits for each tile's cell, in the order of a `Partition`. The blank's come last.
type Board = u64;

struct Partition {
    groups: &'static [&'static [u8]],
    /// The boards that could be searched in the time that it takes to build these tables.
    price: u64,
    /// Shorter searches do without these tables, which bounds their memory.
    from_moves: usize,
    /// The most boards that one depth remembers. A larger cache is slower, but a long search gains.
    most_seen: usize,
}

/// The tiles in groups of three, five and six. The last two did best on random boards, of the
/// partitions into connected groups that were tried.
const PARTITIONS: [Partition; 3] = [
    Partition {
        groups: &[&[1, 2, 5], &[3, 4, 8], &[6, 7, 10], &[9, 13, 14], &[11, 12, 15]],
        price: 0,
        from_moves: 0,
        most_seen: 1 << 13,
    },
    Partition {
        groups: &[&[1, 2, 3, 6, 7], &[4, 8, 11, 12, 15], &[5, 9, 10, 13, 14]],
        price: 5_000_000,
        from_moves: 0,
        most_seen: 1 << 13,
    },
    Partition {
        groups: &[&[2, 3, 4, 6, 7, 8], &[10, 11, 12, 13, 14, 15], &[1, 5, 9]],
        price: 250_000_000,
        from_moves: 46,
        most_seen: 1 << 16,
    },
];

const BLANK_SHIFT: u32 = 60;
const BLANK_HOME: Cell = 15;
const NOT_LEFT_EDGE: Cells = 0xeeee;
const NOT_RIGHT_EDGE: Cells = 0x7777;
/// How many times more boards a search visits when it is allowed two more moves.
const GROWTH: u64 = 6;
/// Enough boards to keep the loops busy, and few enough to stay in the processor's cache.
const BATCH: usize = 1024;

fn main() {
    let dialect = judge::dialect(DIALECT, &[("aoj", Dialect::Aoj), ("uva", Dialect::Uva)]);
    let mut judge = Judge::default();
    let mut search = Search::new();
    while !judge.is_empty() {
        let cases = if dialect == Dialect::Uva { judge.count() } else { 1 };
        for _ in 0..cases {
            let places = read_case(&mut judge);
            write_answer(&mut judge.answers, dialect, search.solve(places));
        }
    }
    judge.answers.flush();
}

// ---- Reading ----

fn read_case(judge: &mut Judge) -> Places {
    let mut places = [Cell::MAX; 16];
    for cell in 0..16 {
        let tile = read_value!(from judge.numbers("a tile", 0..=15), usize);
        if places[tile] != Cell::MAX {
            judge.fail(&format!("a second {tile}"), "each tile from 0 to 15 once");
        }
        places[tile] = cell;
    }
    places
}

// ---- Search ----

/// Adds the pairs of tiles out of order to the blank's rows from home. A move along a row changes
/// neither, and one between rows changes the parity of both, so the sum stays even as at the goal.
fn is_solvable(places: Places) -> bool {
    let overtaken =
        |tile: usize| places[tile..].iter().filter(|&&cell| cell < places[tile]).count();
    let out_of_order: usize = (1..16).map(overtaken).sum();
    (out_of_order + usize::from(3 - places[0] / 4)) % 2 == 0
}

fn flip(cell: Cell) -> Cell {
    (cell % 4) * 4 + cell / 4
}

/// The board flipped over its diagonal, with the tiles renamed so that the goal stays the goal.
fn flip_places(places: Places) -> Places {
    let partner = |tile| if tile == 0 { 0 } else { flip(tile as Cell - 1) + 1 };
    array::from_fn(|tile| flip(places[usize::from(partner(tile))]))
}

fn pack(cells: impl DoubleEndedIterator<Item = Cell>) -> Board {
    cells.rfold(0, |board, cell| (board << 4) | Board::from(cell))
}

fn blank(board: Board) -> Cell {
    (board >> BLANK_SHIFT) as Cell
}

/// Moves the tile that is on `from` to `to`, and the blank the other way.
fn slide(board: Board, from: Cell, to: Cell) -> Board {
    const ONES: Board = 0x1111_1111_1111_1111;
    // Compares all sixteen places with `from` at once; `tile` gets a 1 where no bit differs.
    let differs = board ^ (ONES * Board::from(from));
    let differs = differs | (differs >> 1);
    let tile = !(differs | (differs >> 2)) & ONES;
    board ^ ((tile | (1 << BLANK_SHIFT)) * Board::from(from ^ to))
}

/// The neighbours of some cells. The masks stop a step sideways from wrapping into the next row.
fn around(cells: Cells) -> Cells {
    let sideways = ((cells << 1) & NOT_LEFT_EDGE) | ((cells >> 1) & NOT_RIGHT_EDGE);
    sideways | (cells << 4) | (cells >> 4)
}

fn each_cell(cells: Cells) -> impl Iterator<Item = Cell> {
    let rests = iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as Cell)
}

/// Where a blank on `cell` can go without moving the tiles on `taken`.
fn region(cell: Cell, taken: Cells) -> Cells {
    let mut region = 1 << cell;
    while around(region) & !taken & !region != 0 {
        region |= around(region) & !taken;
    }
    region
}

/// `Vec::retain` for the items after `from`, without the branch that is so often guessed wrong.
fn keep<T: Copy>(items: &mut Vec<T>, from: usize, mut test: impl FnMut(&mut T) -> bool) {
    let slots = items.as_mut_slice();
    let mut kept = from;
    for index in from..slots.len() {
        let mut item = slots[index];
        let passes = test(&mut item);
        slots[kept] = item;
        kept += usize::from(passes);
    }
    items.truncate(kept);
}

/// One group's part of a `Board`, which is its index in that group's table.
type Placing = u32;

/// Placings, by the cells that they take and the blank's region. Those under one key have the same
/// moves, so the moves are worked out once for them all.
type Frontier = HashMap<(Cells, Cells), Vec<Placing>, FastHash>;

/// The fewest moves of a group's own tiles from each placing: a BFS from the goal, layer by layer.
fn pattern_database(group: &[u8]) -> Vec<u8> {
    let size = 1 << (4 * group.len());
    // For each placing, `seen` holds the regions of the blank that it has been reached with.
    let mut costs = vec![u8::MAX; size];
    let mut seen = vec![0; size];
    let home = pack(group.iter().map(|tile| tile - 1)) as Placing;
    let taken = group.iter().map(|tile| 1 << (tile - 1)).sum();
    seen[home as usize] = region(BLANK_HOME, taken);
    let mut frontier = Frontier::from_iter([((taken, seen[home as usize]), vec![home])]);
    for cost in 0..u8::MAX {
        for &placing in frontier.values().flatten() {
            costs[placing as usize] = costs[placing as usize].min(cost);
        }
        frontier = next_frontier(frontier, &mut seen);
    }
    costs
}

fn next_frontier(frontier: Frontier, seen: &mut [Cells]) -> Frontier {
    let mut next = Frontier::default();
    let mask = seen.len() as Placing - 1;
    for ((taken, free), placings) in frontier.into_iter().filter(|entry| !entry.1.is_empty()) {
        for from in each_cell(around(free) & taken) {
            for to in each_cell(around(1 << from) & free) {
                let taken = taken ^ (1 << from) ^ (1 << to);
                let free = region(from, taken);
                let moved = next.entry((taken, free)).or_default();
                let old = moved.len();
                moved.extend(
                    placings.iter().map(|&at| slide(at.into(), from, to) as Placing & mask),
                );
                keep(moved, old, |&mut placing| {
                    let regions = &mut seen[placing as usize];
                    mem::replace(regions, *regions | free) & free == 0
                });
            }
        }
    }
    next
}

/// A board of the search, with its flipped twin.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    flipped: Board,
    /// Where the blank was a move ago.
    previous: Cell,
    /// The sum of the two estimates, once they are known. Lower is more promising.
    score: u8,
}

impl Node {
    fn step(self, to: Cell) -> Self {
        let previous = blank(self.board);
        let flipped = slide(self.flipped, flip(to), blank(self.flipped));
        Self { board: slide(self.board, to, previous), flipped, previous, score: 0 }
    }
}

/// Fills `next` with every board that is one move on from a batch.
fn moves(batch: &[Node], next: &mut Vec<Node>) {
    // Write down all four steps of a board, as 16 * index + cell, but count only the allowed ones.
    let mut steps = [0_u16; 4 * BATCH];
    let mut count = 0;
    for (index, node) in (0..).zip(batch) {
        let from = blank(node.board);
        let allowed = around(1 << from) & !(1 << node.previous);
        // Right, down, up and left, modulo 16.
        for offset in [1, 4, 16 - 4, 16 - 1] {
            let to = (from + offset) % 16;
            steps[count % steps.len()] = 16 * index + u16::from(to);
            count += usize::from((allowed >> to) & 1);
        }
    }
    next.clear();
    next.extend(
        steps[..count].iter().map(|&step| batch[usize::from(step / 16)].step(step as Cell % 16)),
    );
}

/// What the search keeps for one depth.
#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// A board goes in the slot that its hash picks, over whichever was there.
    seen: Vec<Board>,
}

impl Layer {
    fn drop_repeats(&mut self) {
        let seen = self.seen.as_mut_slice();
        let hasher = FastHash::default();
        keep(&mut self.nodes, 0, |node| {
            // A board and its twin are equally far from the goal, so one of them is enough.
            let board = node.board.min(node.flipped);
            let slot = hasher.hash_one(board) as usize & (seen.len() - 1);
            mem::replace(&mut seen[slot], board) != board
        });
    }
}

struct Search {
    /// Which of `PARTITIONS` the tables are for.
    level: usize,
    tables: Vec<Vec<u8>>,
    /// Boards visited in the whole run.
    visited: u64,
    /// By the number of moves that are left.
    layers: Vec<Layer>,
}

impl Search {
    fn new() -> Self {
        let mut search = Self { level: 0, tables: Vec::new(), visited: 0, layers: Vec::new() };
        search.build_tables(0);
        search
    }

    fn build_tables(&mut self, level: usize) {
        self.tables =
            PARTITIONS[level].groups.iter().map(|group| pattern_database(group)).collect();
        self.level = level;
    }

    fn root(&self, places: Places) -> Node {
        let order = PARTITIONS[self.level].groups.iter().copied().flatten().chain(&[0]);
        let board = |places: Places| pack(order.clone().map(|&tile| places[usize::from(tile)]));
        Node {
            board: board(places),
            flipped: board(flip_places(places)),
            previous: places[0],
            score: 0,
        }
    }

    /// Never more than the moves needed, and of the same parity. Only the goal gets 0.
    #[inline(always)]
    fn estimate(&self, level: usize, mut board: Board) -> u8 {
        let mut sum = 0;
        for (index, group) in PARTITIONS[level].groups.iter().enumerate() {
            let size = 1 << (4 * group.len());
            sum += self.tables[index][..size][board as usize % size];
            board /= size as Board;
        }
        sum
    }

    /// The cells that the blank visits on a shortest path, its first one included.
    fn solve(&mut self, places: Places) -> Option<Vec<Cell>> {
        if !is_solvable(places) {
            return None;
        }
        let mut length = usize::from(self.estimate(self.level, self.root(places).board));
        // The boards that the next try is expected to visit.
        let mut forecast = 0;
        loop {
            self.move_up_if_it_pays(length, forecast);
            self.reset_layers(length, forecast);
            let before = self.visited;
            if let Some((_, cells)) = self.descend(&[self.root(places)], length) {
                return Some(cells.into_iter().rev().collect());
            }
            length += 2;
            forecast = GROWTH * (self.visited - before);
        }
    }

    fn move_up_if_it_pays(&mut self, length: usize, forecast: u64) {
        let Some(next) = PARTITIONS.get(self.level + 1) else { return };
        if self.visited + forecast > next.price && length >= next.from_moves {
            self.build_tables(self.level + 1);
        }
    }

    /// Empties the caches, and sizes them to the search so that easy boards stay cheap.
    fn reset_layers(&mut self, length: usize, forecast: u64) {
        let most = PARTITIONS[self.level].most_seen;
        let slots = (forecast as usize / (length + 1)).next_power_of_two().min(most);
        self.layers.resize_with(self.layers.len().max(length), Layer::default);
        for layer in &mut self.layers[..length] {
            layer.seen.clear();
            layer.seen.resize(slots, 0);
        }
    }

    /// One of `nodes` that is `left` moves from the goal, with the blank's cells from the goal
    /// back.
    fn descend(&mut self, nodes: &[Node], left: usize) -> Option<(Node, Vec<Cell>)> {
        if left == 0 {
            return Some((nodes[0], vec![BLANK_HOME]));
        }
        let mut layer = mem::take(&mut self.layers[left - 1]);
        self.expand(nodes, left - 1, &mut layer);
        let found = layer.nodes.chunks(BATCH).find_map(|batch| self.descend(batch, left - 1));
        self.layers[left - 1] = layer;
        let (child, mut cells) = found?;
        cells.push(child.previous);
        let parent = child.step(child.previous).board;
        nodes.iter().find(|node| node.board == parent).map(|&node| (node, cells))
    }

    /// Fills `layer` with the new boards, one move on, that `left` more moves might solve.
    fn expand(&mut self, nodes: &[Node], left: usize, layer: &mut Layer) {
        moves(nodes, &mut layer.nodes);
        self.visited += layer.nodes.len() as u64;
        match self.level {
            0 => self.drop_hopeless::<0>(&mut layer.nodes, left),
            1 => self.drop_hopeless::<1>(&mut layer.nodes, left),
            _ => self.drop_hopeless::<2>(&mut layer.nodes, left),
        }
        layer.drop_repeats();
        // The last length tried is the dearest, and ends sooner if the best boards go first.
        if layer.nodes.len() > BATCH {
            layer.nodes.select_nth_unstable_by_key(BATCH, |node| node.score);
        }
    }

    /// Compiled once per level, so that the loop over its groups unrolls.
    fn drop_hopeless<const LEVEL: usize>(&self, nodes: &mut Vec<Node>, left: usize) {
        keep(nodes, 0, |node| {
            let one = self.estimate(LEVEL, node.board);
            let other = self.estimate(LEVEL, node.flipped);
            node.score = one + other;
            usize::from(one.max(other)) <= left
        });
    }
}

// ---- Writing ----

fn write_answer(answers: &mut Answers, dialect: Dialect, cells: Option<Vec<Cell>>) {
    match (dialect, cells) {
        (Dialect::Aoj, Some(cells)) => writeln!(answers, "{}", cells.len() - 1),
        (Dialect::Aoj, None) => writeln!(answers, "-1"),
        (Dialect::Uva, Some(cells)) => writeln!(answers, "{}", spell(&cells)),
        (Dialect::Uva, None) => writeln!(answers, "This puzzle is not solvable."),
    }
}

fn spell(cells: &[Cell]) -> String {
    let letter = |(&from, &to): (&Cell, &Cell)| match to.wrapping_sub(from) as i8 {
        -4 => 'U',
        4 => 'D',
        -1 => 'L',
        _ => 'R',
    };
    cells.iter().tuple_windows().map(letter).collect()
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
