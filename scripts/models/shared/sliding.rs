//! What the eight- and fifteen-puzzles share: a square board of `N` cells, where 0 is the blank.

use itertools::Itertools;
use model::{Picture, Rng};
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board<const N: usize>(pub [u8; N]);

/// Where the blank goes: a letter in an answer, and a word under a picture.
pub struct Direction(char, &'static str);

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match formatter.alternate() {
            true => formatter.write_str(self.1),
            false => self.0.fmt(formatter),
        }
    }
}

/// With the change of row and of column.
const MOVES: [(&str, isize, isize); 4] =
    [("up", -1, 0), ("down", 1, 0), ("left", 0, -1), ("right", 0, 1)];

impl<const N: usize> Board<N> {
    const SIDE: usize = N.isqrt();

    /// The tiles in order, then the blank.
    pub fn ordered() -> Self {
        Self(std::array::from_fn(|cell| ((cell + 1) % N) as u8))
    }

    pub fn cell_of(self, tile: u8) -> usize {
        self.0.iter().take_while(|&&other| other != tile).count()
    }

    /// `letters` are for up, down, left and right.
    pub fn moves(self, letters: [char; 4]) -> impl Iterator<Item = (Direction, Self)> {
        let blank = self.cell_of(0);
        let shift = |at: usize, by| at.checked_add_signed(by).filter(|&to| to < Self::SIDE);
        MOVES.into_iter().zip(letters).filter_map(move |((word, down, right), letter)| {
            let (row, column) =
                (shift(blank / Self::SIDE, down)?, shift(blank % Self::SIDE, right)?);
            let mut next = self;
            next.0.swap(blank, row * Self::SIDE + column);
            Some((Direction(letter, word), next))
        })
    }

    /// The boards one move on, each at a cost of 1.
    pub fn neighbours(self) -> impl Iterator<Item = (Self, usize)> {
        self.moves([' '; 4]).map(|(_, next)| (next, 1))
    }

    /// A random walk that never steps straight back.
    pub fn scramble(self, rng: &mut Rng, steps: usize) -> Self {
        let step = |(before, board): (Self, Self), _| {
            let onward = board.neighbours().filter(|next| next.0 != before).collect_vec();
            (board, onward[rng.usize(..onward.len())].0)
        };
        (0..steps).fold((self, self), step).1
    }

    /// Swaps two tiles, which makes a solvable board unsolvable.
    pub fn spoil(mut self) -> Self {
        let one = self.cell_of(1);
        let two = self.cell_of(2);
        self.0.swap(one, two);
        self
    }

    pub fn draw(self) -> Picture {
        let width = (N - 1).to_string().len();
        let text = |tile: u8| if tile == 0 { ".".to_owned() } else { tile.to_string() };
        Picture::new(self.0.map(|tile| format!("{:>width$}", text(tile))), Self::SIDE)
    }
}
