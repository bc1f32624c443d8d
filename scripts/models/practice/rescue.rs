//! Rescue (HDU 1242).
//!
//! Angel is held at `a`, and each `r` is a friend. A step goes left, right, up or down, and never
//! into a `#`. It takes 1, or 2 onto a guard `x`. Find the least time in which any friend reaches
//! Angel.
//!
//! A case is `N M`, each up to 200, then N rows of M characters: `.`, `#`, `x`, one `a` and at
//! least one `r`.
//! Print the time, or `Poor ANGEL has to stay in the prison all his life.`
//!
//! time-limit: 1 s
//! memory-limit: 32 MiB

use model::{Grid, Input, Model, Path, Place, Result, Rng, Step};
use std::fmt::Display;

struct Rescue(Grid);

const MOST_SIDE: usize = 200;

impl Model for Rescue {
    type State = Place;

    fn starts(&self) -> Vec<Place> {
        self.0.find('r')
    }

    fn moves(&self, &place: &Place) -> impl IntoIterator<Item = (impl Display, Place)> {
        self.0.steps(place).filter(|&(_, next)| self.0[next] != '#')
    }

    fn cost(&self, step: &Step<Place>) -> u64 {
        if self.0[*step.to] == 'x' {
            2
        } else {
            1
        }
    }

    fn is_goal(&self, &place: &Place) -> bool {
        self.0[place] == 'a'
    }

    fn read(input: &mut Input) -> Result<Self> {
        let height = input.number("N", 1..=MOST_SIDE)?;
        let width = input.number("M", 1..=MOST_SIDE)?;
        let map = input.grid(height, width, ".#xar")?;
        input.require_once(&map, "a")?;
        if map.find('r').is_empty() {
            return Err(input.error("no friend", "at least one 'r'"));
        }
        Ok(Self(map))
    }

    fn write(&self) -> String {
        format!("{} {}\n{}", self.0.height, self.0.width, self.0)
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        match path {
            Some(path) => path.cost().to_string(),
            None => "Poor ANGEL has to stay in the prison all his life.".to_owned(),
        }
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let people = ["ar", "arr", "arrr"][rng.usize(..3)];
        let height = rng.usize(1..=1 + size / 4).min(MOST_SIDE);
        let width = rng.usize(1..=1 + size / 4).min(MOST_SIDE).max(people.len().div_ceil(height));
        Self(Grid::random(rng, height, width, "...xx#", people))
    }

    fn on_map(&self, &place: &Place) -> Option<(&Grid, Place)> {
        Some((&self.0, place))
    }

    /// The sample, no way, a longer way that is quicker, and a nearer friend who comes second.
    fn landmarks() -> Vec<Self> {
        let sample =
            ["#.#####.", "#.a#..r.", "#..#x...", "..#..#.#", "#...##..", ".#......", "........"];
        let maps = [&sample[..], &["r#a"], &["rxxxa", "....."], &["r..ar"]];
        maps.map(|rows| Self(Grid::of(rows))).into()
    }
}

fn main() {
    model::main::<Rescue>();
}
