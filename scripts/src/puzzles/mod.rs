//! A slow, plain model of each puzzle. The models share no code with the solutions, and leave the
//! searching to the `pathfinding` crate.

mod cheapest_pouring;
mod clever_pouring;
mod eight_puzzle;
mod fifteen_puzzle;
mod jugs;
mod klotski;
mod lights_out;
mod magic_board;
mod reader;
mod sliding;

use crate::judge::compare;
use crate::WrongCall;
use anyhow::Result;
use fastrand::Rng;
use reader::Reader;
use std::io::{self, Write};

/// The numbers of one case. Each model says what they mean.
pub type Case = Vec<i64>;

/// A puzzle in one dialect.
pub trait Puzzle {
    fn read(&self, reader: &mut Reader) -> Result<Case>;

    /// The case as input, with a final line end.
    fn write(&self, case: &[i64]) -> String;

    /// The expected output, with a final line end.
    fn answer(&self, case: &[i64]) -> String;

    /// A case that tends to be harder the larger `size` is, up to what the model solves quickly.
    fn random(&self, rng: &mut Rng, size: usize) -> Case;

    /// Shrinking looks for the failing case that weighs least.
    fn weight(&self, case: &[i64]) -> u64;

    /// Similar cases, for shrinking to try.
    fn nearby(&self, case: &[i64]) -> Vec<Case>;

    /// A shortest solution to draw, if there is one. `path` is the answer in `path_dialect`.
    fn film(&self, case: &[i64], path: &str) -> Option<Film>;

    /// For benchmarks, in the default dialect: the hardest input known to us, and the number of
    /// `typical` cases in a judge-sized file.
    fn workload(&self) -> (String, usize);

    fn typical(&self, rng: &mut Rng) -> Case {
        self.random(rng, usize::MAX)
    }

    /// A case with the longest answer, where those are too rare for `random` to meet.
    fn deepest(&self) -> Option<Case> {
        None
    }

    /// Whether cases come in batches, each led by a count.
    fn counted(&self) -> bool {
        false
    }

    fn commas_separate(&self) -> bool {
        false
    }

    /// How many lines an answer has, given its first.
    fn answer_lines(&self, _case: &[i64], _first: &[u8]) -> usize {
        1
    }

    /// Whether any shortest path is a right answer. If so, `solves` replays one.
    fn takes_any_path(&self) -> bool {
        false
    }

    fn solves(&self, _case: &[i64], _path: &[u8]) -> bool {
        false
    }

    /// Where hard cases are beyond the model: the dialect in which the binary prints a path.
    fn path_dialect(&self) -> Option<&'static str> {
        None
    }
}

/// A solution as pictures, which are made only when they are asked for.
pub struct Film {
    pub steps: usize,
    pub summary: String,
    /// The picture after so many steps.
    pub frame: Box<dyn Fn(usize) -> Frame>,
}

pub struct Frame {
    /// The move that led here.
    pub caption: String,
    /// Each cell's text, and whether the move changed it.
    pub rows: Vec<Vec<(String, bool)>>,
}

/// A puzzle that has a model. Its prefix and dialects stand in for a solution's header, so that a
/// learner may write over the whole file.
pub struct Known {
    pub name: &'static str,
    pub prefix: &'static str,
    /// The default first.
    pub dialects: &'static [&'static str],
    open: fn(&'static str) -> Box<dyn Puzzle>,
}

pub const MODELS: [Known; 7] = [
    cheapest_pouring::KNOWN,
    clever_pouring::KNOWN,
    eight_puzzle::KNOWN,
    fifteen_puzzle::KNOWN,
    klotski::KNOWN,
    lights_out::KNOWN,
    magic_board::KNOWN,
];

pub fn known(name: &str) -> Option<Known> {
    MODELS.into_iter().find(|model| model.name == name)
}

pub fn open(name: &str, dialect: Option<&str>) -> Option<Box<dyn Puzzle>> {
    let model = known(name)?;
    let found = model.dialects.iter().find(|&&known| dialect.is_none_or(|asked| asked == known));
    found.map(|known| (model.open)(known))
}

/// Answers the cases on stdin, as the puzzle's binary would.
pub fn main(name: &str, dialect: Option<&str>) -> Result<bool> {
    let puzzle = open(name, dialect)
        .ok_or_else(|| WrongCall(format!("no model of {name} in that dialect")))?;
    let (input, mut output) = (io::read_to_string(io::stdin())?, io::BufWriter::new(io::stdout()));
    for case in puzzle.cases(&input) {
        output.write_all(puzzle.answer(&case?.1).as_bytes())?;
    }
    output.flush()?;
    Ok(true)
}

impl dyn Puzzle + '_ {
    /// Each case of an input, and its text. An error is the last item.
    pub fn cases<'a>(
        &self,
        input: &'a str,
    ) -> impl Iterator<Item = Result<(&'a str, Case)>> + use<'a, '_> {
        let (mut reader, mut left_in_batch, mut failed) =
            (Reader::new(input, self.commas_separate()), 0, false);
        let mut next = move || {
            while left_in_batch == 0 {
                if reader.at_end() {
                    return Ok(None);
                }
                left_in_batch = if self.counted() {
                    reader.number("a count", 0..=u32::MAX.into())?
                } else {
                    1
                };
            }
            left_in_batch -= 1;
            reader.with_text(|reader| self.read(reader)).map(Some)
        };
        std::iter::from_fn(move || {
            let case = if failed { None } else { next().transpose() };
            failed = !matches!(case, Some(Ok(_)));
            case
        })
    }

    /// An input made of these cases.
    pub fn file(&self, cases: &[impl AsRef<str>]) -> String {
        let count = if self.counted() { format!("{}\n", cases.len()) } else { String::new() };
        cases.iter().fold(count, |file, case| file + case.as_ref().trim_end() + "\n")
    }

    /// The lines at the start of `output` that answer `case`.
    pub fn first_answer<'a>(&self, case: &[i64], output: &'a [u8]) -> &'a [u8] {
        let first = compare::lines(output).next().unwrap_or_default().trim_ascii();
        &output[..compare::line_start(output, self.answer_lines(case, first))]
    }
}

/// Rows of `width` cells.
fn grid(
    cells: impl IntoIterator<Item = impl std::fmt::Display>,
    width: usize,
    between: &str,
) -> String {
    let separators = (1..).map(|count| if count % width == 0 { "\n" } else { between });
    cells
        .into_iter()
        .zip(separators)
        .fold(String::new(), |text, (cell, separator)| text + &cell.to_string() + separator)
}

impl Frame {
    fn new(
        caption: impl ToString,
        width: usize,
        cells: impl IntoIterator<Item = (String, bool)>,
    ) -> Self {
        let cells: Vec<_> = cells.into_iter().collect();
        Self {
            caption: caption.to_string(),
            rows: cells.chunks(width).map(<[_]>::to_vec).collect(),
        }
    }
}

impl Film {
    /// `draw` gets a state and the one before it; the start is its own predecessor.
    fn of<S: 'static>(
        states: Vec<S>,
        noun: &str,
        draw: impl Fn(&S, &S) -> Frame + 'static,
    ) -> Self {
        let steps = states.len() - 1;
        let frame = move |step: usize| draw(&states[step], &states[step.saturating_sub(1)]);
        Self { steps, summary: crate::text::count(steps, noun), frame: Box::new(frame) }
    }
}
