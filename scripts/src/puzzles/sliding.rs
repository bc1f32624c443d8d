//! What the eight- and fifteen-puzzles share: a square board of `N` cells, where 0 is the blank.

use super::{Film, Frame};
use fastrand::Rng;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<const N: usize>(pub [u8; N]);

/// The blank's moves: a letter, a word, and the change of row and of column.
const MOVES: [(u8, &str, isize, isize); 4] =
    [(b'u', "up", -1, 0), (b'd', "down", 1, 0), (b'l', "left", 0, -1), (b'r', "right", 0, 1)];

impl<const N: usize> Board<N> {
    pub const SIDE: usize = N.isqrt();

    /// The tiles in order, then the blank.
    pub fn ordered() -> Self {
        Self(std::array::from_fn(|cell| ((cell + 1) % N) as u8))
    }

    pub fn new(tiles: &[i64]) -> Self {
        Self(std::array::from_fn(|cell| tiles[cell] as u8))
    }

    pub fn tiles(self) -> impl Iterator<Item = i64> {
        self.0.into_iter().map(i64::from)
    }

    pub fn cell_of(self, tile: u8) -> usize {
        self.0.iter().take_while(|&&other| other != tile).count()
    }

    pub fn moves(self) -> impl Iterator<Item = (u8, Self)> {
        let blank = self.cell_of(0);
        let shift = |at: usize, by| at.checked_add_signed(by).filter(|&to| to < Self::SIDE);
        MOVES.into_iter().filter_map(move |(letter, _, down, right)| {
            let (row, column) =
                (shift(blank / Self::SIDE, down)?, shift(blank % Self::SIDE, right)?);
            let mut next = self;
            next.0.swap(blank, row * Self::SIDE + column);
            Some((letter, next))
        })
    }

    /// The boards along a path, this one first, unless a letter is no move.
    pub fn replay(self, path: &[u8]) -> Option<Vec<Self>> {
        path.iter().try_fold(vec![self], |mut boards, &letter| {
            boards.push(boards.last()?.moves().find(|step| step.0 == letter)?.1);
            Some(boards)
        })
    }

    /// A random walk that never steps straight back.
    pub fn scramble(self, rng: &mut Rng, steps: usize) -> Self {
        let step = |(before, board): (Self, Self), _| {
            let onward =
                board.moves().map(|step| step.1).filter(|&next| next != before).collect_vec();
            (board, onward[rng.usize(..onward.len())])
        };
        (0..steps).fold((self, self), step).1
    }

    /// Swaps two tiles, which makes a solvable board unsolvable.
    pub fn spoil(mut self) -> Self {
        let (one, two) = (self.cell_of(1), self.cell_of(2));
        self.0.swap(one, two);
        self
    }

    pub fn misplaced(self, goal: Self) -> u64 {
        self.0.iter().zip(goal.0).filter(|&(&tile, wanted)| tile != wanted).count() as u64
    }

    fn move_from(self, before: Self) -> Option<(u8, &'static str)> {
        let letter = before.moves().find(|step| step.1 == self)?.0;
        MOVES.iter().find(|known| known.0 == letter).map(|known| (letter, known.1))
    }
}

pub fn letters<const N: usize>(path: &[Board<N>]) -> String {
    path.windows(2)
        .filter_map(|pair| pair[1].move_from(pair[0]))
        .map(|step| char::from(step.0))
        .collect()
}

pub fn film<const N: usize>(path: Vec<Board<N>>) -> Film {
    let width = (N - 1).to_string().len();
    Film::of(path, "move", move |&board, &before| {
        let cells = board.0.iter().zip(before.0).map(|(&tile, old)| {
            let text = if tile == 0 { ".".to_owned() } else { tile.to_string() };
            (format!("{text:>width$}"), tile != 0 && tile != old)
        });
        Frame::new(board.move_from(before).map_or("", |step| step.1), Board::<N>::SIDE, cells)
    })
}
