//! Problem: @TITLE@
//!
//! Source: @SOURCE@
//!
//! Input: `start goal` per case, until EOF. Output: the fewest moves, or `-1`.
//! As a stand-in puzzle, a move adds 1 to the number, takes 1 from it or doubles it.
//! Replace the state, the moves and the reading with your own.
//!
//! time-limit: @TIME@ s
//! memory-limit: @MEMORY@ MiB

use judge::{FastHash, Format, Input};
use std::collections::{HashSet, VecDeque};
use std::io::{self, Write};

/// Everything that tells one position of the puzzle from another.
type State = u32;

const LARGEST: State = 100_000;

fn main() {
    judge::each_case(Format { counted: false, commas: false }, |input, output| {
        let (start, goal) = (read_state(input)?, read_state(input)?);
        match fewest_moves(start, goal) {
            Some(count) => writeln!(output, "{count}"),
            None => writeln!(output, "-1"),
        }
    });
}

fn read_state(input: &mut Input) -> io::Result<State> {
    input.number("a number", 0..=LARGEST)
}

/// The states that are one move away.
fn moves(state: State) -> impl Iterator<Item = State> {
    [state + 1, state.saturating_sub(1), state * 2].into_iter().filter(|&next| next <= LARGEST)
}

/// BFS takes states in order of distance, so it reaches the goal by a shortest path.
fn fewest_moves(start: State, goal: State) -> Option<u32> {
    let mut seen = HashSet::<State, FastHash>::from_iter([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, count)) = queue.pop_front() {
        if state == goal {
            return Some(count);
        }
        queue.extend(moves(state).filter(|&next| seen.insert(next)).map(|next| (next, count + 1)));
    }
    None
}

// ---- Plumbing, the same in every solution: nothing below is about the puzzle. ----

#[allow(dead_code)] // No one puzzle needs all of it.
mod judge {
    use proconio::source::{once::OnceSource, Source};
    use std::fmt::Display;
    use std::hash::{BuildHasherDefault, Hasher};
    use std::io::{self, BufRead, BufReader, BufWriter, Cursor, IsTerminal, Read, Write};
    use std::{env, ops::RangeInclusive, process::exit, str::FromStr};

    const MAX_LINE: usize = 64 << 20;

    pub type Output = BufWriter<io::StdoutLock<'static>>;

    pub struct Format {
        /// Cases come in batches, each led by its number of cases.
        pub counted: bool,
        /// A comma separates, as a space does.
        pub commas: bool,
    }

    /// The dialect that the first argument names, or else `default`.
    pub fn dialect<T: Copy>(default: &str, known: &[(&str, T)]) -> T {
        let asked = env::args_os().nth(1).unwrap_or(default.into());
        let Some(found) = known.iter().find(|(name, _)| asked == *name) else {
            let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
            eprintln!("unknown dialect {asked:?}; the known ones are {}", names.join(", "));
            exit(2)
        };
        found.1
    }

    /// Calls `answer` until EOF. Bad input ends the run, after the answers so far.
    pub fn each_case(
        format: Format,
        mut answer: impl FnMut(&mut Input, &mut Output) -> io::Result<()>,
    ) {
        let watched = io::stdin().is_terminal() || io::stdout().is_terminal();
        let mut input = Input::new(format.commas);
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let mut answer_all = || {
            while !input.at_end()? {
                let cases =
                    if format.counted { input.number("a count", 0..=u32::MAX)? } else { 1 };
                for _ in 0..cases {
                    answer(&mut input, &mut output)?;
                    if watched {
                        output.flush()?;
                    }
                }
            }
            Ok(())
        };
        match answer_all().and(output.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                eprintln!("{error}");
                exit(1)
            }
            _ => {}
        }
    }

    /// Gives proconio a few whole lines at a time. `input!` would hold the whole file in memory
    /// and panic on bad input.
    pub struct Input {
        stdin: BufReader<io::Stdin>,
        commas: bool,
        lines_before: usize,
        lines: String,
        tokens: OnceSource<Cursor<String>>,
        tokens_taken: usize,
        /// The unread rest of a token that runs cells together, last cell first.
        cells: Vec<char>,
    }

    impl Input {
        fn new(commas: bool) -> Self {
            let (stdin, tokens) = (BufReader::new(io::stdin()), OnceSource::new(Cursor::default()));
            let (lines, cells) = Default::default();
            Self { stdin, commas, lines_before: 0, lines, tokens, tokens_taken: 0, cells }
        }

        pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> io::Result<T>
        where
            T: FromStr + PartialOrd + Display,
        {
            // Cells that are left over from a board do not begin a number.
            let leftover = !self.cells.is_empty();
            let parsed =
                if leftover { Some(None) } else { self.token(|text, _| text.parse().ok())? };
            let (at_end, low, high) = (parsed.is_none(), range.start(), range.end());
            let number = parsed.flatten().filter(|number| range.contains(number));
            number.ok_or_else(|| self.unexpected(at_end, &format!("{what} from {low} to {high}")))
        }

        /// One character, whether or not a space follows it.
        pub fn cell<T>(&mut self, what: &str, parse: impl Fn(char) -> Option<T>) -> io::Result<T> {
            let split = |token: &str, cells: &mut Vec<char>| {
                if let &[byte] = token.as_bytes() {
                    return Some(char::from(byte));
                }
                cells.extend(token.chars().rev());
                cells.pop()
            };
            let cell = match self.cells.pop() {
                None => self.token(split)?.flatten(),
                cell => cell,
            };
            cell.and_then(parse).ok_or_else(|| self.unexpected(cell.is_none(), what))
        }

        /// An error at the line of the last token read.
        pub fn error(&self, found: &str, expected: &str) -> io::Error {
            let line = self.last_token().0;
            io::Error::other(format!("line {line}: found {found}, expected {expected}"))
        }

        #[cold]
        fn unexpected(&self, at_end: bool, expected: &str) -> io::Error {
            let token = self.last_token().1;
            let found = match token.char_indices().nth(24) {
                _ if at_end => "the end of the input".into(),
                _ if token.contains(char::REPLACEMENT_CHARACTER) => "text that is not UTF-8".into(),
                Some((cut, _)) => format!("{:?}...", &token[..cut]),
                None => format!("{token:?}"),
            };
            self.error(&found, expected)
        }

        fn last_token(&self) -> (usize, &str) {
            let numbered = (self.lines_before + 1..).zip(self.lines.lines());
            let tokens =
                numbered.flat_map(|(n, text)| text.split_whitespace().map(move |t| (n, t)));
            tokens.take(self.tokens_taken).last().unwrap_or((self.lines_before + 1, ""))
        }

        fn token<T>(&mut self, take: impl Fn(&str, &mut Vec<char>) -> T) -> io::Result<Option<T>> {
            loop {
                if let Some(token) = self.tokens.next_token() {
                    self.tokens_taken += 1;
                    return Ok(Some(take(token, &mut self.cells)));
                } else if !self.read_lines()? {
                    return Ok(None);
                }
            }
        }

        fn at_end(&mut self) -> io::Result<bool> {
            while self.cells.is_empty() && self.tokens.is_empty() {
                if !self.read_lines()? {
                    return Ok(true);
                }
            }
            Ok(false)
        }

        /// Waits for one line, and takes the whole lines that came with it. False at EOF.
        fn read_lines(&mut self) -> io::Result<bool> {
            let mut bytes = Vec::new();
            if (&mut self.stdin).take(MAX_LINE as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(false);
            }
            self.lines_before += self.lines.bytes().filter(|&byte| byte == b'\n').count();
            self.tokens_taken = 0;
            if bytes.iter().skip(MAX_LINE).any(|byte| !b"\r\n".contains(byte)) {
                return Err(self.error("a line over 64 MiB", "a shorter one"));
            }
            let last_end = self.stdin.buffer().iter().rposition(|&byte| byte == b'\n');
            let whole_lines = last_end.map_or(0, |end| end as u64 + 1);
            (&mut self.stdin).take(whole_lines).read_to_end(&mut bytes)?;
            self.lines = String::from_utf8(bytes)
                .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned());
            // A byte-order mark and Ctrl-Z are as good as spaces.
            for blank in if self.commas { "\u{feff}\x1a,，" } else { "\u{feff}\x1a" }.chars() {
                if self.lines.contains(blank) {
                    self.lines = self.lines.replace(blank, " ");
                }
            }
            self.tokens = OnceSource::new(Cursor::new(self.lines.clone()));
            Ok(true)
        }
    }

    /// Hashes a word with one multiplication. std's default is built to resist crafted keys and
    /// takes several times as long.
    pub type FastHash = BuildHasherDefault<WordHasher>;

    #[derive(Default)]
    pub struct WordHasher(u64);

    impl Hasher for WordHasher {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
            for chunk in bytes.chunks(8) {
                let mut word = [0; 8];
                word[..chunk.len()].copy_from_slice(chunk);
                let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * GOLDEN_RATIO;
                self.0 = product as u64 ^ (product >> 64) as u64;
            }
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }
}
