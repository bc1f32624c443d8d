//! A model of the stand-in puzzle: what is right, said in the plainest way. Put your own puzzle in
//! its place. `scripts/README.md` describes these methods and the optional ones, and
//! `scripts/models/practice` has examples.

use model::{Format, Input, Model, Path, Picture, Result, Rng};
use std::fmt::Display;

/// What the input says about one case.
struct Case {
    start: u32,
    goal: u32,
}

const LARGEST: u32 = 100_000;

impl Model for Case {
    type State = u32;

    fn start(&self) -> u32 {
        self.start
    }

    /// Name a move as the output prints it, if it does. The states must not be endless.
    fn moves(&self, &number: &u32) -> impl IntoIterator<Item = (impl Display, u32)> {
        let moves = [("+1", number + 1), ("-1", number.saturating_sub(1)), ("*2", number * 2)];
        moves.into_iter().filter(|&(_, next)| next <= LARGEST)
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == self.goal
    }

    fn read(input: &mut Input) -> Result<Self> {
        let start = input.number("a start", 0..=LARGEST)?;
        Ok(Self { start, goal: input.number("a goal", 0..=LARGEST)? })
    }

    fn write(&self) -> String {
        format!("{} {}", self.start, self.goal)
    }

    /// To print the moves, join `path.moves()`, and add `read_path` so that any shortest path passes.
    fn answer(&self, path: Option<&Path<Self>>) -> String {
        path.map_or("-1".to_owned(), |path| path.length().to_string())
    }

    /// `size` starts at 0 and is mostly under 100, but now and then huge.
    fn random(rng: &mut Rng, size: usize) -> Self {
        let most = size.min(LARGEST as usize) as u32;
        Self { start: rng.u32(0..=most), goal: rng.u32(0..=most) }
    }

    /// The cells, and how many stand in a row.
    fn draw(&self, number: &u32) -> Picture {
        Picture::new([number], 1)
    }

    /// Cases repeat until EOF. Set `one_case` if an input holds only one, or `counted` if it begins
    /// with their number. `last_line: "0 0"` ends the input, and `heading: "Case {}: "` numbers the
    /// answers.
    fn format() -> Format {
        Format { one_case: false, counted: false, ..Format::default() }
    }
}

fn main() {
    model::main::<Case>();
}
