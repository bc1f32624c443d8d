//! From `A` to `B` on a map, where a step onto `x` costs 2.

use crate::{Grid, Input, Model, Output, Path, Place, Printed, Result, Rng, Step};
use std::fmt::Display;

pub struct Maze(pub Grid);

impl Maze {
    pub fn of(rows: &str) -> Self {
        Self(Grid::of(&rows.split('/').collect::<Vec<_>>()))
    }
}

impl Model for Maze {
    type State = Place;

    fn start(&self) -> Place {
        self.0.find('A')[0]
    }

    fn moves(&self, &place: &Place) -> impl IntoIterator<Item = (impl Display, Place)> {
        self.0.steps(place).filter(|&(_, next)| self.0[next] != '#')
    }

    fn cost(&self, step: &Step<Place>) -> u64 {
        1 + u64::from(self.0[*step.to] == 'x')
    }

    fn is_goal(&self, &place: &Place) -> bool {
        self.0[place] == 'B'
    }

    fn read(input: &mut Input) -> Result<Self> {
        let height = input.number("a height", 1..=1)?;
        let width = input.number("a width", 2..=4096)?;
        let map = input.grid(height, width, ".#xAB")?;
        input.require_once(&map, "AB")?;
        Ok(Self(map))
    }

    fn write(&self) -> String {
        format!("{} {}\n{}", self.0.height, self.0.width, self.0)
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        path.map_or("NO".to_owned(), |path| path.moves().concat())
    }

    fn read_path(&self, output: &Output) -> Printed<'_, Self> {
        Printed::moves(self, output.line(0).chars())
    }

    /// One row, as wide as the size where that can be.
    fn random(rng: &mut Rng, size: usize) -> Self {
        Self(Grid::random(rng, 1, size.clamp(2, 4096), "..#", "AB"))
    }

    fn on_map(&self, &place: &Place) -> Option<(&Grid, Place)> {
        Some((&self.0, place))
    }
}
