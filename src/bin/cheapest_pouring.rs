//! Cheapest pouring: UVa 10603 (Fill).
//!
//! Three jugs hold `a`, `b` and `c` litres, and the third starts full. A pour ends when its source
//! is empty or its target full, and costs the litres that it moves. Find the largest amount up to
//! `d` that some jug can come to hold, and the least cost of getting it.
//!
//! | Dialect | Input                         | Answer                    |
//! |---------|-------------------------------|---------------------------|
//! | `uva`   | a count, then cases `a b c d` | the cost, then the amount |
//!
//! All four numbers go from 0 to 100,000.
//!
//! time-limit: 1 s
//! memory-limit: 128 MiB
//!
//! # Idea
//!
//! The BFS of `plain_clever_pouring.rs` is wrong here. Pours differ in cost, so the fewest are not
//! always the cheapest: for `1 3 4 2` it pays 4 where 3 is enough. Three steps lead away from it.
//!
//! 1. *Dijkstra's algorithm.* A priority queue replaces the queue, so the cheapest state is taken
//!    next. No cost is negative, so no later route to that state can be cheaper, and the first
//!    state taken with some amount is the cheapest way to measure it.
//! 2. *State compression.* The three levels are one integer, which is quick to hash and to compare.
//! 3. *Early exit.* The search stops at an amount that cannot be bettered. No jug ever holds more
//!    than `c`, and every level is a multiple of the greatest common divisor of the capacities.
//!
//! - **State:** the three levels, 20 bits each, in a `u64`.
//! - **Moves:** the six pours, each with its cost.
//! - **Seen:** a hash map from each state reached to the least cost found so far.
//! - **Path:** only its cost is asked for, and that travels with the state.
//!
//! # Cost
//!
//! A pour leaves some jug empty or full, so there are n = O(a + b) states, and time is O(n log n).

use judge::{Answers, FastHash, Judge};
use proconio::{input, source::Source};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// A judge passes no argument, so its dialect goes here. The file can be pasted as it is only where
/// the judge has its crates, as AtCoder does. For any other, paste what `scripts/bundle` makes of it.
const DIALECT: &str = "uva";
/// No comma separates here as a space does: `1,000` could be one number or two.
const COMMAS: &[char] = &[];

type Litres = u64;

/// Jug `i` has its level in the bits from `LEVEL_BITS * i`.
type State = u64;

const MAX_LITRES: i128 = 100_000;
const LEVEL_BITS: usize = 20;
/// Room for any case within the judge's limits. Clearing a larger table would slow every small
/// case that follows a large one.
const KEPT_STATES: usize = 1000;

/// The six pours, each as source and target.
const POURS: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];

struct Solution {
    cost: Litres,
    amount: Litres,
}

fn main() {
    judge::dialect(DIALECT, &[("uva", ())]);
    let mut judge = Judge::default();
    let mut search = Search::default();
    while !judge.is_empty() {
        for _ in 0..judge.count() {
            let (capacities, wanted) = read_case(&mut judge);
            write_answer(&mut judge.answers, search.solve(capacities, wanted));
        }
    }
    judge.answers.flush();
}

// ---- Reading ----

fn read_case(judge: &mut Judge) -> ([Litres; 3], Litres) {
    input! { from judge.numbers("a capacity", 0..=MAX_LITRES), a: Litres, b: Litres, c: Litres }
    input! { from judge.numbers("an amount", 0..=MAX_LITRES), d: Litres }
    ([a, b, c], d)
}

// ---- Search ----

fn level(state: State, jug: usize) -> Litres {
    (state >> (LEVEL_BITS * jug)) & ((1 << LEVEL_BITS) - 1)
}

/// The states one pour on, each with the litres moved.
fn moves(state: State, capacities: [Litres; 3]) -> impl Iterator<Item = (State, Litres)> {
    POURS.into_iter().map(move |(source, target)| {
        let litres = level(state, source).min(capacities[target] - level(state, target));
        let next = state - (litres << (LEVEL_BITS * source)) + (litres << (LEVEL_BITS * target));
        (next, litres)
    })
}

fn gcd(a: Litres, b: Litres) -> Litres {
    if b == 0 {
        a
    } else {
        gcd(b, a % b)
    }
}

/// No amount above this one and up to `wanted` can be measured.
fn best_possible([a, b, c]: [Litres; 3], wanted: Litres) -> Litres {
    // A jug larger than all the oil there is acts like one of size `c`.
    let unit = gcd(gcd(a.min(c), b.min(c)), c).max(1);
    wanted.min(c) / unit * unit
}

/// Lasts from case to case only to reuse its memory.
#[derive(Default)]
struct Search {
    seen: HashMap<State, Litres, FastHash>,
    queue: BinaryHeap<Reverse<(Litres, State)>>,
}

impl Search {
    fn solve(&mut self, capacities: [Litres; 3], wanted: Litres) -> Solution {
        self.seen.clear();
        self.seen.shrink_to(KEPT_STATES);
        self.queue.clear();
        self.reach(capacities[2] << (LEVEL_BITS * 2), 0);

        let limit = best_possible(capacities, wanted);
        let mut best = Solution { cost: 0, amount: 0 };
        while let Some(Reverse((cost, state))) = self.queue.pop() {
            for amount in (0..3).map(|jug| level(state, jug)) {
                if best.amount < amount && amount <= limit {
                    best = Solution { cost, amount };
                }
            }
            if best.amount == limit {
                break;
            }
            for (next, litres) in moves(state, capacities) {
                if litres > 0 {
                    self.reach(next, cost + litres);
                }
            }
        }
        best
    }

    /// Queues `state` if this is its cheapest route so far. A dearer entry may stay in the heap:
    /// it comes out later and improves nothing.
    fn reach(&mut self, state: State, cost: Litres) {
        let least = self.seen.entry(state).or_insert(Litres::MAX);
        if cost < *least {
            *least = cost;
            self.queue.push(Reverse((cost, state)));
        }
    }
}

// ---- Writing ----

fn write_answer(answers: &mut Answers, Solution { cost, amount }: Solution) {
    writeln!(answers, "{cost} {amount}");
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
