//! What the tools and a model say to each other: a line of JSON each way. Both compile this file.
//!
//! A model's first argument is the dialect. With no other, it answers the cases on stdin.

use serde::{Deserialize, Serialize};
use std::ops::Range;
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

/// The differences from the expected output that a judge lets pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leniency {
    /// How far a number may be off, absolutely or as a share of the expected one.
    pub float: Option<f64>,
    pub ignore_case: bool,
    /// Any whitespace is as good as any other.
    pub tokens: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Facts {
    pub layout: Layout,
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

/// Where a case starts and ends in the input, then where its answer does in the output. A million
/// of them are quicker to send without names.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Span(pub u32, pub u32, pub u32, pub u32);

impl Span {
    pub fn input(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    /// Less its heading.
    pub fn answer(self) -> Range<usize> {
        self.2 as usize..self.3 as usize
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Replayed {
    /// The expected output with the program's own paths, if any of them is another and as good.
    pub expected: Option<String>,
    /// What is wrong with the first that is not.
    pub fault: Option<Fault>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Fault {
    /// Where the answer begins, counting from 0.
    pub line: usize,
    pub text: String,
    /// The model does not say whether the answer is right, and `text` goes on from its name.
    pub is_models: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Subject {
    Shortest,
    /// The states at each distance.
    Search,
    /// What each single move makes of the start.
    Moves,
    /// The path in this output.
    Printed(String),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Film {
    pub summary: String,
    /// A long film is cut in two, with `hidden` steps between the scenes.
    pub scenes: Vec<Vec<Frame>>,
    /// Of a search. `hidden` of them are missing before the one at `hidden_at`.
    pub layers: Vec<Layer>,
    pub hidden: usize,
    pub hidden_at: usize,
    pub fault: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub caption: String,
    pub rows: Vec<Vec<(String, Mark)>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    None,
    /// By the last move. In a search, it is the goal.
    Changed,
    Route,
    Wrong,
    Distance(u64),
}

/// The states at one distance.
#[derive(Serialize, Deserialize)]
pub struct Layer {
    pub distance: u64,
    pub size: usize,
    /// In the order of the queue.
    pub first: Vec<String>,
}

/// How cases and their answers are put together into files.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Layout {
    pub counted: bool,
    pub last_line: String,
    pub heading: String,
    pub spaced: bool,
}

impl Layout {
    pub fn input<'a>(&'a self, cases: impl ExactSizeIterator<Item = &'a str>) -> String {
        let mut file = if self.counted { format!("{}\n", cases.len()) } else { String::new() };
        for text in cases.chain([self.last_line.as_str()]).filter(|text| !text.is_empty()) {
            file += text;
            file += if text.ends_with('\n') { "" } else { "\n" };
        }
        file
    }

    pub fn output<'a>(&self, answers: impl Iterator<Item = &'a str>) -> String {
        let mut file = String::new();
        for (number, answer) in (1..).zip(answers) {
            file += &self.heading(number);
            file += answer;
        }
        file
    }

    /// All that stands before the answer with this number.
    pub fn heading(&self, number: usize) -> String {
        let gap = if self.spaced && number > 1 { "\n" } else { "" };
        match self.heading.as_str() {
            "" => gap.to_owned(),
            heading => format!("{gap}{}", heading.replace("{}", &number.to_string())),
        }
    }

    /// Whether the input's last line is what `text` begins with.
    pub fn is_ended_by(&self, text: &str) -> bool {
        let mut words = text.split_whitespace();
        !self.last_line.is_empty()
            && self.last_line.split_whitespace().all(|it| words.next() == Some(it))
    }
}
