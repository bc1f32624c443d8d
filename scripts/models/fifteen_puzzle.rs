//! Fifteen-puzzle (十五数码).
//!
//! A 4×4 board holds the tiles 1 to 15 and a blank, written 0. A move swaps the blank with a tile
//! beside it. The goal is 1 to 15 in order, then the blank. A case is four rows of four numbers.
//!
//! [aoj] It can be solved in 45 moves or fewer. Print the fewest.
//! [uva] It can be solved in 45 moves or fewer, or not at all. Print any string of up to 50 of the
//! [uva] blank's moves (`U`, `D`, `L`, `R`) that solves it, or `This puzzle is not solvable.`
//!
//! cases: f
//! dialects: aoj uva
//! time-limit: 3 s
//! memory-limit: 128 MiB

#[path = "shared/sliding.rs"]
mod sliding;

use itertools::Itertools;
use model::{
    dialect, grid, Format, Input, Model, Output, Path, Paths, Picture, Printed, Result, Rng,
};
use pathfinding::prelude::idastar;
use std::array::from_fn;
use std::fmt::Display;

type Board = sliding::Board<16>;

struct FifteenPuzzle(Board);

/// The judges send nothing deeper, and this model is quick only so far.
const MOST_MOVES: usize = 45;

/// Every move is one swap, and takes the blank one step.
fn is_solvable(board: Board) -> bool {
    let homes = board.0.map(|tile| (tile + 15) % 16);
    let inversions = homes.iter().tuple_combinations().filter(|(a, b)| a > b).count();
    let blank = board.cell_of(0);
    inversions % 2 == (blank / 4 + blank % 4) % 2
}

/// The moves that the tiles of one line must make across it. `home` gives a tile's line, and its
/// place in that line.
fn line_cost(line: usize, tiles: [u8; 4], home: fn(usize) -> (usize, usize)) -> usize {
    // For each place: the most tiles in the right order, of which the last belongs there.
    let mut steps = 0;
    let mut at_home = 0;
    let mut in_order = [0; 4];
    let homes = tiles.into_iter().filter(|&tile| tile != 0).map(|tile| home(usize::from(tile) - 1));
    for (own_line, place) in homes {
        steps += own_line.abs_diff(line);
        if own_line == line {
            at_home += 1;
            in_order[place] = 1 + in_order[..place].iter().max().unwrap_or(&0);
        }
    }
    steps + 2 * (at_home - in_order.iter().max().unwrap_or(&0))
}

/// Manhattan distance and linear conflicts, which share nothing with a pattern database.
fn estimate(&sliding::Board(tiles): &Board) -> usize {
    let row = |row| line_cost(row, from_fn(|at| tiles[4 * row + at]), |it| (it / 4, it % 4));
    let column =
        |column| line_cost(column, from_fn(|at| tiles[4 * at + column]), |it| (it % 4, it / 4));
    (0..4).map(|line| row(line) + column(line)).sum()
}

impl Model for FifteenPuzzle {
    type State = Board;

    fn start(&self) -> Board {
        self.0
    }

    fn moves(&self, board: &Board) -> impl IntoIterator<Item = (impl Display, Board)> {
        board.moves(['U', 'D', 'L', 'R'])
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == Board::ordered()
    }

    fn read(input: &mut Input) -> Result<Self> {
        let tiles = (0..16).map(|_| input.number("a tile", 0..=15)).try_collect()?;
        Ok(Self(sliding::Board(input.permutation(tiles, 0)?)))
    }

    fn write(&self) -> String {
        grid(self.0 .0, 4, " ")
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        match (dialect(), path) {
            ("uva", Some(path)) => path.moves().concat(),
            ("uva", None) => "This puzzle is not solvable.".to_owned(),
            (_, Some(path)) => path.length().to_string(),
            (_, None) => "-1".to_owned(),
        }
    }

    fn read_path(&self, output: &Output) -> Printed<'_, Self> {
        match dialect() {
            "uva" => Printed::moves(self, output.line(0).chars()),
            _ => Printed::nothing(),
        }
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let steps = if size > 40 { rng.usize(20..=MOST_MOVES) } else { size };
        let board = Board::ordered().scramble(rng, steps);
        Self(if rng.u8(..8) == 0 { board.spoil() } else { board })
    }

    fn draw(&self, board: &Board) -> Picture {
        board.draw()
    }

    fn search(&self) -> Option<Vec<Board>> {
        let start = Some(self.0).filter(|&board| is_solvable(board))?;
        Some(idastar(&start, |board| board.neighbours(), estimate, |board| self.is_goal(board))?.0)
    }

    fn format() -> Format {
        let counted = dialect() == "uva";
        let paths = if dialect() == "uva" { Paths::UpTo(50) } else { Paths::First };
        let paths_from = Some("uva");
        Format { counted, commas: true, one_case: !counted, paths, paths_from, ..Format::default() }
    }

    fn answer_lines(&self, _: &str) -> usize {
        1
    }

    fn is_sent(&self, path: Option<&Path<Self>>) -> bool {
        path.map_or(dialect() == "uva", |path| path.length() <= MOST_MOVES)
    }

    /// The sample, the goal, a board 45 moves deep, and one that cannot be solved.
    fn landmarks() -> Vec<Self> {
        let sample = sliding::Board([1, 2, 3, 4, 6, 7, 8, 0, 5, 10, 11, 12, 9, 13, 14, 15]);
        let deep = sliding::Board([15, 7, 8, 6, 13, 2, 0, 11, 3, 14, 4, 10, 1, 5, 9, 12]);
        [sample, Board::ordered(), deep, Board::ordered().spoil()].map(Self).into()
    }

    fn nearby(&self) -> Vec<Self> {
        self.search().unwrap_or_default().into_iter().rev().map(Self).collect()
    }

    /// One of the 80-move boards. The very slowest take minutes, too long for a benchmark.
    fn slowest() -> Option<Self> {
        Some(Self(sliding::Board([0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1])))
    }
}

fn main() {
    model::main::<FifteenPuzzle>();
}
