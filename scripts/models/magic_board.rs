//! Magic board (魔板).
//!
//! A 2×4 board holds the tiles 1 to 8 and is written clockwise from the top left, so `12345678` is
//! the rows `1234` and `8765`. From that board, move A gives `87654321`, B gives `41236785` and
//! C gives `17245368`. Find the shortest sequence of moves from the start to the target, and of
//! several the first in dictionary order.
//!
//! [codeup luogu acwing] A case is the target, such as `2 6 8 4 5 7 3 1`. The start is `12345678`.
//! [codeup luogu] Print the length, then the sequence on a line of its own, even if it is empty.
//! [acwing] Print the length, then the sequence on a line of its own unless it is empty.
//! [hdu] A case is the start and then the target, each like `12345678`. Print the sequence.
//!
//! cases: d
//! dialects: codeup luogu acwing hdu
//! time-limit: 1 s
//! memory-limit: 128 MiB

use itertools::Itertools;
use model::{
    dialect, grid, Format, Input, Model, Output, Path, Paths, Picture, Printed, Result, Rng,
};
use pathfinding::prelude::dijkstra_all;
use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

type Board = [u8; 8];

struct MagicBoard {
    start: Board,
    target: Board,
}

const START: Board = [1, 2, 3, 4, 5, 6, 7, 8];

/// Each move, as what the statement says that it makes of `START`.
const MOVES: [(char, Board); 3] = [
    ('A', [8, 7, 6, 5, 4, 3, 2, 1]),
    ('B', [4, 1, 2, 3, 6, 7, 8, 5]),
    ('C', [1, 7, 2, 4, 5, 3, 6, 8]),
];

static FROM_START: LazyLock<HashMap<Board, (Board, usize)>> =
    LazyLock::new(|| dijkstra_all(&START, |&board| moves(board).map(|(_, next)| (next, 1))));

fn moves(board: Board) -> [(char, Board); 3] {
    MOVES.map(|(letter, places)| (letter, places.map(|place| board[usize::from(place) - 1])))
}

/// The same puzzle with the tiles renamed, so that it begins at `START`.
fn from_start(start: Board, target: Board) -> MagicBoard {
    let name = |tile| 1 + start.iter().take_while(|&&other| other != tile).count() as u8;
    MagicBoard { start: START, target: target.map(name) }
}

fn distance(start: Board, target: Board) -> usize {
    FROM_START.get(&from_start(start, target).target).map_or(0, |&(_, distance)| distance)
}

impl Model for MagicBoard {
    type State = Board;

    fn start(&self) -> Board {
        self.start
    }

    fn moves(&self, &board: &Board) -> impl IntoIterator<Item = (impl Display, Board)> {
        moves(board)
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == self.target
    }

    fn read(input: &mut Input) -> Result<Self> {
        let mut board = || {
            let tiles =
                input.cells(8, "a tile from 1 to 8", |cell| Some(cell.to_digit(9)? as u8))?;
            input.permutation(tiles, 1)
        };
        Ok(Self { start: if dialect() == "hdu" { board()? } else { START }, target: board()? })
    }

    fn write(&self) -> String {
        match dialect() {
            "hdu" => grid([self.start, self.target].concat(), 8, ""),
            _ => grid(self.target, 8, " "),
        }
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        let letters = path.map_or(&[][..], Path::moves);
        match (dialect(), letters.len()) {
            ("hdu", _) => letters.concat(),
            ("acwing", 0) => "0".to_owned(),
            (_, length) => format!("{length}\n{}\n", letters.concat()),
        }
    }

    fn read_path(&self, output: &Output) -> Printed<'_, Self> {
        Printed::moves(self, output.line(usize::from(dialect() != "hdu")).chars())
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let mut start = START;
        if dialect() == "hdu" && size > 2 {
            rng.shuffle(&mut start);
        }
        let mut target = (0..size.min(40)).fold(start, |board, _| moves(board)[rng.usize(..3)].1);
        if size > 40 {
            rng.shuffle(&mut target);
        }
        Self { start, target }
    }

    fn draw(&self, board: &Board) -> Picture {
        Picture::new([0, 1, 2, 3, 7, 6, 5, 4].map(|place| board[place]), 4)
    }

    /// Always the first move that gets nearer.
    fn search(&self) -> Option<Vec<Board>> {
        let mut path = vec![self.start];
        for left in (0..distance(self.start, self.target)).rev() {
            let options = moves(path[path.len() - 1]).map(|step| step.1);
            path.extend(options.into_iter().find(|&next| distance(next, self.target) == left));
        }
        Some(path)
    }

    fn format() -> Format {
        let one_case = matches!(dialect(), "luogu" | "acwing");
        let paths = Paths::First;
        Format { commas: true, one_case, file_size: 10_000, paths, ..Format::default() }
    }

    fn answer_lines(&self, first: &str) -> usize {
        2 - usize::from(matches!((dialect(), first), ("hdu", _) | ("acwing", "0")))
    }

    /// The sample, the start, one of the five targets that are 22 moves away, and one that both AB and BA
    /// reach.
    fn landmarks() -> Vec<Self> {
        let targets =
            [[2, 6, 8, 4, 5, 7, 3, 1], START, [4, 3, 1, 2, 5, 6, 7, 8], [5, 8, 7, 6, 3, 2, 1, 4]];
        targets.map(|target| Self { start: START, target }).into()
    }

    /// Each stretch of the solution.
    fn nearby(&self) -> Vec<Self> {
        let stretches = self.search().unwrap_or_default().into_iter().tuple_combinations();
        stretches.map(|(from, to)| from_start(from, to)).collect()
    }
}

fn main() {
    model::main::<MagicBoard>();
}
