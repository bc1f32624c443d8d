//! Clever pouring (巧妙取量): Codeup 5999.
//!
//! Three jugs hold `a`, `b` and `c` litres, and the first starts full. A pour ends when its source
//! is empty or its target full. Find the fewest pours after which some jug holds exactly `k`.
//!
//! | Dialect  | A case    | Answer                | No solution |
//! |----------|-----------|-----------------------|-------------|
//! | `codeup` | `a b c k` | `yes`, then the pours | `no`        |
//!
//! Capacities go from 0 to 10,000,000, in any order; `k` is any number that fits 64 bits.
//!
//! time-limit: 1 s
//! memory-limit: 32 MiB
//!
//! # Idea
//!
//! `plain_clever_pouring.rs` is a BFS that tries six pours from every state and marks each state as
//! visited. This file *prunes* that search until one pour is left to try, and almost nothing to
//! mark.
//!
//! Call a jug *tight* when it is empty or full; a pour always leaves one so. A state with two tight
//! jugs is a *corner*, and one with a single tight jug is on an *edge*. (Plot the levels of the
//! last two jugs: the states fill a `b` by `c` rectangle, less the part beyond a total of `a`, and
//! these are its corners and edges.)
//!
//! 1. Every corner is at most two pours from the start, by way of corners. If the last two jugs
//!    are both tight, fill those that are full from the first. If not, the first is empty (were it
//!    full, both would be empty): fill the tight one if it is full, then pour the rest into the
//!    other. And a single pour from the start gives a corner, as one jug is still empty.
//! 2. An edge state has four pours. Two are between its loose jugs and end in a corner, which by
//!    (1) is no news. The other two fill or drain the tight jug, and each can be poured back.
//! 3. One of those two undoes the pour that led here. So just one pour leads on: the one between
//!    the tight jug and the jug that the last pour left alone.
//!
//! Edge states thus form chains with no forks. A chain can be walked backward, so it cannot run
//! into itself: it ends in a corner, and only corners need to be remembered. With no forks there
//! is no need to take turns either: each chain is walked from each end for as long as it could
//! still beat the best answer so far.
//!
//! - **State:** the three jugs; on an edge, in an order that tells the last pour.
//! - **Moves:** all six pours from a corner, and one from an edge.
//! - **Seen:** a hash set of the corners, five at most.
//! - **Path:** only its length is asked for, and that travels with the state.
//!
//! # Cost
//!
//! Time O(min(a, b + c)) per case, and constant memory where a plain BFS stores every state.

use judge::{Answers, FastHash, Judge};
use proconio::{input, source::Source};
use std::collections::{HashSet, VecDeque};

/// A judge passes no argument, so its dialect goes here. The file can be pasted as it is only where
/// the judge has its crates, as AtCoder does. For any other, paste what `scripts/bundle` makes of it.
const DIALECT: &str = "codeup";
/// No comma separates here as a space does: `1,000` could be one number or two.
const COMMAS: &[char] = &[];

const MAX_CAPACITY: i128 = 10_000_000;

/// The six pours, each as source, target and bystander.
const POURS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

#[derive(Clone, Copy)]
struct Jug {
    level: u32,
    capacity: u32,
}

type Jugs = [Jug; 3];

fn main() {
    judge::dialect(DIALECT, &[("codeup", ())]);
    let mut judge = Judge::default();
    let mut search = Search::default();
    while !judge.is_empty() {
        let (start, wanted) = read_case(&mut judge);
        let pours = wanted.and_then(|wanted| search.solve(start, wanted));
        write_answer(&mut judge.answers, pours);
    }
    judge.answers.flush();
}

// ---- Reading ----

/// The jugs at the start, and `k` unless it is negative or more than there is.
fn read_case(judge: &mut Judge) -> (Jugs, Option<u32>) {
    input! { from judge.numbers("a capacity", 0..=MAX_CAPACITY), a: u32, b: u32, c: u32 }
    input! { from judge.numbers("an amount", i64::MIN.into()..=u64::MAX.into()), k: i128 }
    let jugs = [(a, a), (0, b), (0, c)].map(|(level, capacity)| Jug { level, capacity });
    (jugs, u32::try_from(k).ok().filter(|&k| k <= a))
}

// ---- Search ----

impl Jug {
    fn is_tight(self) -> bool {
        self.level == 0 || self.level == self.capacity
    }
}

/// Pours the first jug into the second.
fn pour([mut source, mut target, bystander]: Jugs) -> Jugs {
    let litres = source.level.min(target.capacity - target.level);
    source.level -= litres;
    target.level += litres;
    [source, target, bystander]
}

/// A state of the search. On an edge, the jugs stand in the order of the last pour: source, target,
/// bystander.
#[derive(Clone, Copy)]
struct State {
    jugs: Jugs,
    pours: u32,
}

impl State {
    fn holds(self, litres: u32) -> bool {
        self.jugs.iter().any(|jug| jug.level == litres)
    }

    fn is_corner(self) -> bool {
        self.jugs.iter().filter(|jug| jug.is_tight()).count() >= 2
    }

    /// `is_corner`, but quicker: along a chain the bystander is never tight.
    fn ends_chain(self) -> bool {
        let [source, target, _] = self.jugs;
        source.level | (target.capacity - target.level) == 0
    }

    /// The one pour that leads on from an edge: refill an empty source, or drain a full target.
    fn along_chain(self) -> Self {
        let [source, target, bystander] = self.jugs;
        let jugs = if source.level == 0 {
            [bystander, source, target]
        } else {
            [target, bystander, source]
        };
        Self { jugs: pour(jugs), pours: self.pours + 1 }
    }
}

/// Lasts from case to case only to reuse its memory.
#[derive(Default)]
struct Search {
    seen: HashSet<(u32, u32), FastHash>,
    corners: VecDeque<State>,
    edges: VecDeque<State>,
}

impl Search {
    fn solve(&mut self, jugs: Jugs, wanted: u32) -> Option<u32> {
        self.seen.clear();
        self.corners.clear();
        self.edges.clear();
        // No corner is farther than two pours and no edge is nearer, so corners may all go first.
        self.visit_corners(jugs, wanted).or_else(|| self.visit_edges(wanted))
    }

    fn visit_corners(&mut self, jugs: Jugs, wanted: u32) -> Option<u32> {
        self.seen.insert((0, 0));
        self.corners.push_back(State { jugs, pours: 0 });
        while let Some(state) = self.corners.pop_front() {
            if state.holds(wanted) {
                return Some(state.pours);
            }
            for order in POURS {
                let jugs = pour(order.map(|jug| state.jugs[jug]));
                let mut next = State { jugs, pours: state.pours + 1 };
                if !next.is_corner() {
                    self.edges.push_back(next);
                } else if next.pours <= 2 && jugs[0].level != state.jugs[order[0]].level {
                    // A corner has its jugs in the order of the input again.
                    (0..3).for_each(|place| next.jugs[order[place]] = jugs[place]);
                    if self.seen.insert((next.jugs[1].level, next.jugs[2].level)) {
                        self.corners.push_back(next);
                    }
                }
            }
        }
        None
    }

    fn visit_edges(&mut self, wanted: u32) -> Option<u32> {
        let mut fewest = u32::MAX;
        for mut state in self.edges.drain(..) {
            while state.pours < fewest && !state.ends_chain() {
                if state.holds(wanted) {
                    fewest = state.pours;
                }
                state = state.along_chain();
            }
        }
        (fewest < u32::MAX).then_some(fewest)
    }
}

// ---- Writing ----

fn write_answer(answers: &mut Answers, pours: Option<u32>) {
    match pours {
        Some(pours) => writeln!(answers, "yes\n{pours}"),
        None => writeln!(answers, "no"),
    }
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
