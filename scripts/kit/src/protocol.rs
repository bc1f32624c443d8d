//! What the tools and a model say to each other: a line of JSON each way. Both compile this file.
//!
//! A model's first argument is the dialect. With no other, it answers the cases on stdin.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Answer the requests on stdin.
pub const SERVE: &str = "--serve";
/// What begins each reply, which leaves stdout free for a model's own debugging.
pub const REPLY: &str = "\u{1}reply ";
/// Keep to the cases that the judge sends.
pub const AS_SENT: &str = "--as-sent";

/// Whole inputs and outputs may be large, so they come in files. They are UTF-8 with LF line ends.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// For [`Facts`].
    Facts,
    /// For a list of [`Solved`]: the random cases from number `first` on, or as many as are quickly
    /// made. A seed and a number always give the same case.
    Random { seed: u64, first: usize, most: usize },
    /// For a sentence about the range of the random cases so far.
    Coverage,
    /// For a list of [`Solved`].
    Landmarks,
    /// For a list of cases to try in the place of a failing one.
    Simpler { case: String, seed: u64 },
    /// For a [`Solved`], or null if the text is not one legal case.
    Solve { case: String },
    /// For whether the judge could send this very file.
    IsSent { input: PathBuf },
    /// For the case as the model writes it.
    Tidy { case: String },
    /// For [`Split`].
    Split { input: PathBuf, expected: Option<PathBuf> },
    /// For [`Replayed`].
    Replay { input: PathBuf, expected: PathBuf, actual: PathBuf, leniency: Leniency },
    /// For a [`Film`].
    Draw { case: String, subject: Subject, all: bool },
    /// For a list of typical cases.
    Typical { seed: u64, count: usize },
    /// For the hardest case known.
    Slowest,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Leniency {
    pub ignore_case: bool,
    pub tokens: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Facts {
    pub counted: bool,
    pub one_case: bool,
    pub file_size: usize,
    pub paths_from: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Solved {
    pub input: String,
    pub answer: String,
    pub moves: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Split {
    pub spans: Vec<Span>,
    /// Why the rest of the input cannot be read.
    pub error: Option<String>,
}

/// Where a case starts and ends in the input, and where its answer ends in the output.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Span(pub u32, pub u32, pub u32);

#[derive(Default, Serialize, Deserialize)]
pub struct Replayed {
    /// The expected output with the program's own paths, if any of them is another and as good.
    pub expected: Option<String>,
    /// What is wrong with the first that is not, and the line where its answer begins.
    pub fault: Option<(usize, String)>,
}

#[derive(Serialize, Deserialize)]
pub enum Subject {
    Shortest,
    /// What each single move makes of the start.
    Moves,
    /// The path in this output.
    Printed(String),
}

#[derive(Serialize, Deserialize)]
pub struct Film {
    pub summary: String,
    /// A long film is cut in two, with `hidden` steps between the scenes.
    pub scenes: Vec<Vec<Frame>>,
    pub hidden: usize,
    pub fault: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub caption: String,
    /// Each cell's text, and whether the move changed it.
    pub rows: Vec<Vec<(String, bool)>>,
}

/// An input made of these cases.
pub fn file<'a>(counted: bool, cases: impl ExactSizeIterator<Item = &'a str>) -> String {
    let count = if counted { format!("{}\n", cases.len()) } else { String::new() };
    cases.fold(count, |file, case| file + case.trim_end() + "\n")
}
