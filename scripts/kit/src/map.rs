//! A rectangle of characters, and the steps between its cells.

use crate::Rng;
use std::fmt::{self, Display, Write};
use std::ops::{Index, IndexMut};

/// A row and a column, each from 0.
pub type Place = (usize, usize);

/// `grid[place]` is a cell, and `{grid}` writes the rows as a statement has them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) cells: Vec<char>,
    pub height: usize,
    pub width: usize,
    /// The number of rows in each level, for a map that has several.
    pub(crate) level_height: Option<usize>,
}

impl Grid {
    /// `cell` is asked about each place, row by row.
    pub fn new(height: usize, width: usize, cell: impl FnMut(Place) -> char) -> Self {
        let cells = itertools::iproduct!(0..height, 0..width).map(cell).collect();
        Self { cells, height, width, level_height: None }
    }

    /// From its rows, which are all as long.
    pub fn of(rows: &[&str]) -> Self {
        let cells: Vec<char> = rows.concat().chars().collect();
        Self {
            width: cells.len() / rows.len().max(1),
            height: rows.len(),
            cells,
            level_height: None,
        }
    }

    /// Each cell is one of `usual`, so a character that is there twice is twice as likely. Then each
    /// of `once` takes a cell of its own.
    pub fn random(rng: &mut Rng, height: usize, width: usize, usual: &str, once: &str) -> Self {
        let usual: Vec<char> = usual.chars().collect();
        let mut grid = Self::new(height, width, |_| usual[rng.usize(..usual.len())]);
        assert!(once.chars().count() <= grid.cells.len(), "the grid is too small for {once:?}");
        let mut taken = vec![];
        for cell in once.chars() {
            let mut places = std::iter::repeat_with(|| rng.usize(..height * width));
            let free = places.find(|at| !taken.contains(at)).expect("the places do not end");
            grid.cells[free] = cell;
            taken.push(free);
        }
        grid
    }

    /// Takes the rows as levels of `rows` each. An empty line is written after each level, and no
    /// step leads from one to another.
    pub fn in_levels(self, rows: usize) -> Self {
        Self { level_height: Some(rows), ..self }
    }

    /// The places that hold this character, row by row.
    pub fn find(&self, wanted: char) -> Vec<Place> {
        let places = (0..self.cells.len()).filter(|&at| self.cells[at] == wanted);
        places.map(|at| (at / self.width, at % self.width)).collect()
    }

    /// The places beside one, under the names `U`, `D`, `L` and `R`. Walls are among them.
    pub fn steps(&self, (row, column): Place) -> impl Iterator<Item = (char, Place)> {
        let rows = self.level_height.unwrap_or(self.height);
        let steps = [
            (row % rows > 0).then(|| ('U', (row - 1, column))),
            (row % rows + 1 < rows).then(|| ('D', (row + 1, column))),
            (column > 0).then(|| ('L', (row, column - 1))),
            (column + 1 < self.width).then(|| ('R', (row, column + 1))),
        ];
        steps.into_iter().flatten()
    }

    /// The cell at a place, if that is on the map.
    pub fn get(&self, (row, column): Place) -> Option<char> {
        (row < self.height && column < self.width).then(|| self[(row, column)])
    }

    pub(crate) fn offset(&self, (row, column): Place) -> usize {
        assert!(row < self.height && column < self.width, "({row}, {column}) is off the map");
        row * self.width + column
    }
}

impl Index<Place> for Grid {
    type Output = char;

    fn index(&self, place: Place) -> &char {
        &self.cells[self.offset(place)]
    }
}

impl IndexMut<Place> for Grid {
    fn index_mut(&mut self, place: Place) -> &mut char {
        let at = self.offset(place);
        &mut self.cells[at]
    }
}

impl Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (count, row) in (1..).zip(self.cells.chunks(self.width.max(1))) {
            writeln!(formatter, "{}", String::from_iter(row))?;
            if self.level_height.is_some_and(|rows| count % rows == 0) {
                formatter.write_char('\n')?;
            }
        }
        Ok(())
    }
}
