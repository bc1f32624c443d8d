//! A minimum-step puzzle is a state, its moves and a goal. A file in `scripts/models` says those by
//! implementing [`Model`], and this crate does the rest for every model: the search, replaying a
//! printed path, splitting a file into cases, making random ones, and drawing.
//!
//! [`Input`] reads numbers, words, lines and grids. [`Grid`] has what a maze needs, [`Printed`] the
//! ways to read a path back, and [`Format`] the ways to lay cases out.

mod defaults;
mod film;
mod format;
mod input;
mod layers;
mod map;
mod path;
mod picture;
mod printed;
// The tools compile this file too, and each side uses its own half.
#[allow(dead_code)]
mod protocol;
mod random;
mod replay;
mod route;
mod search;
mod serve;
#[cfg(test)]
mod tests;
mod ties;

pub use fastrand::Rng;
pub use format::{Format, Paths};
pub use input::{grid, Input, Result};
pub use map::{Grid, Place};
pub use path::{Path, Step};
pub use picture::Picture;
pub use printed::{Output, Printed};
pub use search::bfs;
pub use serve::{dialect, main};

use defaults::Method;
use std::fmt::Display;
use std::hash::Hash;

/// One case of a puzzle.
pub trait Model: Sized {
    /// Everything that tells one position from another.
    type State: Clone + Eq + Hash;

    /// Write this, or else [`Model::starts`].
    fn start(&self) -> Self::State {
        panic!("a model needs `start` or `starts`")
    }

    /// Each move's name, as an answer prints it, and the state that it leads to. Of several
    /// shortest paths, the search finds the first in this order.
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = (impl Display, Self::State)>;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Refuses what the statement forbids, since shrinking keeps whatever is read without an error.
    fn read(input: &mut Input) -> Result<Self>;

    /// The case as tidy input.
    fn write(&self) -> String;

    /// The output, given a cheapest path if there is one.
    fn answer(&self, path: Option<&Path<Self>>) -> String;

    /// A case that tends to be harder the larger `size` is. Most sizes are from 0 to 100, and a few
    /// go up to billions, so cut it down to the statement's limit.
    fn random(rng: &mut Rng, size: usize) -> Self;

    /// Write this, or else [`Model::on_map`].
    fn draw(&self, state: &Self::State) -> Picture {
        let (map, place) = self.on_map(state).expect("a model needs `draw` or `on_map`");
        Picture::of_map(map, place)
    }

    // What follows is optional.

    /// Where a path may begin at any of several states.
    fn starts(&self) -> Vec<Self::State> {
        vec![self.start()]
    }

    /// What a move costs. The answer then has the sum in `path.cost()`.
    fn cost(&self, _step: &Step<Self::State>) -> u64 {
        defaults::note(Method::Cost);
        1
    }

    /// The most moves that a path may have, or with [`Model::cost`] the most that it may cost.
    /// Beyond it there is no solution, so the states may be endless.
    fn limit(&self) -> Option<u64> {
        None
    }

    /// Where an answer lists a path: how to read it back from one case's output, so that any
    /// cheapest path is right.
    fn read_path(&self, _output: &Output) -> Printed<'_, Self> {
        Printed::nothing()
    }

    /// Where a state is a place on a map: the map, and that place.
    fn on_map(&self, _state: &Self::State) -> Option<(&Grid, Place)> {
        None
    }

    fn format() -> Format {
        Format::default()
    }

    /// The states from a start to a goal. Replace it only where the plain search is too slow.
    fn search(&self) -> Option<Vec<Self::State>> {
        defaults::note(Method::Search);
        search::cheapest(self)
    }

    /// How many lines the answer has, given its first. Replace it to save a search. Where the
    /// model reads a path, that corrects a wrong count.
    fn answer_lines(&self, _first: &str) -> usize {
        path::solve(self).1.lines().count()
    }

    /// Whether the judge may send this case, which [`Model::read`] may take more widely.
    fn is_sent(&self, _path: Option<&Path<Self>>) -> bool {
        true
    }

    /// Cases that chance would miss: the sample, a solved one, the deepest, one with a tie.
    fn landmarks() -> Vec<Self> {
        vec![]
    }

    /// Simpler cases of the same kind, for shrinking to try beside fresh and cut-down ones.
    fn nearby(&self) -> Vec<Self> {
        vec![]
    }

    /// What `scripts/show` says above the pictures.
    fn summary(&self, path: &Path<Self>) -> String {
        let moves = count(path.length(), "move", "moves");
        match path.cost() {
            cost if cost == path.length() as u64 => moves,
            cost => format!("{moves}, at a cost of {cost}"),
        }
    }

    /// For benchmarks: a case as a judge's file would hold it.
    fn typical(rng: &mut Rng) -> Self {
        Self::random(rng, random::USUAL_SIZE)
    }

    /// For benchmarks: the slowest case known, where that is not the one with the longest answer.
    fn slowest() -> Option<Self> {
        None
    }
}

/// "1 press", "2 presses".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
