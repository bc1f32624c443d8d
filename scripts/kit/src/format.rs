//! How a dialect lays out its files, and judges a path.

use crate::protocol::Layout;

pub struct Format {
    /// The judge runs a program once for each case.
    pub one_case: bool,
    /// Cases come in batches, each led by its number of cases.
    pub counted: bool,
    /// What ends the input and is no case, such as `"0 0 0"`.
    pub last_line: &'static str,
    /// What stands before each answer, such as `"Case {}: "`. `{}` is the case's number, from 1.
    pub heading: &'static str,
    /// An empty line stands between two answers.
    pub spaced: bool,
    /// A comma separates, as a space does.
    pub commas: bool,
    /// The number of typical cases in a judge-sized file.
    pub file_size: usize,
    pub paths: Paths,
    /// Where hard cases are beyond the model: a dialect in which the solution prints a path to
    /// draw.
    pub paths_from: Option<&'static str>,
}

/// Which paths are right, where the answer depends on the path.
#[derive(Clone, Copy, PartialEq)]
pub enum Paths {
    /// Any that costs least.
    AnyShortest,
    /// Only the one that the search finds.
    First,
    /// Any with at most so many moves, or as many as the expected one has.
    UpTo(usize),
}

impl Default for Format {
    fn default() -> Self {
        Self {
            one_case: false,
            counted: false,
            last_line: "",
            heading: "",
            spaced: false,
            commas: false,
            file_size: 100,
            paths: Paths::AnyShortest,
            paths_from: None,
        }
    }
}

impl Format {
    pub(crate) fn layout(&self) -> Layout {
        Layout {
            counted: self.counted,
            last_line: self.last_line.trim().to_owned(),
            heading: self.heading.to_owned(),
            spaced: self.spaced,
        }
    }
}
