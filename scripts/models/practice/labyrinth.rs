//! Labyrinth (CSES 1193).
//!
//! Find a shortest way from `A` to `B`. A step goes left, right, up or down, and never into a `#`.
//!
//! A case is `n m`, each up to 1,000, then n rows of m characters: `.`, `#`, one `A` and one `B`.
//! Print `YES`, the length, and any shortest string of `L`, `R`, `U` and `D`, each on a line of its
//! own; or `NO`.
//!
//! time-limit: 1 s
//! memory-limit: 512 MiB

use model::{Format, Grid, Input, Model, Output, Path, Place, Printed, Result, Rng};
use std::fmt::Display;

struct Labyrinth(Grid);

const MOST_SIDE: usize = 1000;

impl Model for Labyrinth {
    type State = Place;

    fn start(&self) -> Place {
        self.0.find('A')[0]
    }

    fn moves(&self, &place: &Place) -> impl IntoIterator<Item = (impl Display, Place)> {
        self.0.steps(place).filter(|&(_, next)| self.0[next] != '#')
    }

    fn is_goal(&self, &place: &Place) -> bool {
        self.0[place] == 'B'
    }

    fn read(input: &mut Input) -> Result<Self> {
        let height = input.number("n", 1..=MOST_SIDE)?;
        let width = input.number("m", 1..=MOST_SIDE)?;
        let map = input.grid(height, width, ".#AB")?;
        input.require_once(&map, "AB")?;
        Ok(Self(map))
    }

    fn write(&self) -> String {
        format!("{} {}\n{}", self.0.height, self.0.width, self.0)
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        match path {
            Some(path) => format!("YES\n{}\n{}", path.length(), path.moves().concat()),
            None => "NO".to_owned(),
        }
    }

    fn read_path(&self, output: &Output) -> Printed<'_, Self> {
        Printed::moves(self, output.line(2).chars())
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let height = rng.usize(1..=size.max(1)).min(MOST_SIDE);
        let width = rng.usize(1..=size.max(1)).min(MOST_SIDE).max(2 / height);
        Self(Grid::random(rng, height, width, "...#", "AB"))
    }

    fn on_map(&self, &place: &Place) -> Option<(&Grid, Place)> {
        Some((&self.0, place))
    }

    fn format() -> Format {
        Format { one_case: true, ..Format::default() }
    }

    fn answer_lines(&self, first: &str) -> usize {
        if first == "YES" {
            3
        } else {
            1
        }
    }

    /// The sample, no way, and the largest map with its two ends far apart.
    fn landmarks() -> Vec<Self> {
        let mut open = Grid::new(MOST_SIDE, MOST_SIDE, |_| '.');
        open[(0, 0)] = 'A';
        open[(MOST_SIDE - 1, MOST_SIDE - 1)] = 'B';
        let sample = Grid::of(&["########", "#.A#...#", "#.##.#B#", "#......#", "########"]);
        [sample, Grid::of(&["A#B"]), open].map(Self).into()
    }
}

fn main() {
    model::main::<Labyrinth>();
}
