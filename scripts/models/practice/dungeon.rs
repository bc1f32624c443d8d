//! Dungeon (POJ 2251).
//!
//! Get from `S` to `E` in a dungeon of several levels. A minute takes you one cell north, south,
//! east, west, up or down, but never into rock, which is `#`.
//!
//! A case is `L R C`, each up to 30, then L levels of R rows of C characters: `.`, `#`, one `S` and
//! one `E`. An empty line follows each level.
//! Print `Escaped in X minute(s).` or `Trapped!`
//!
//! time-limit: 1 s
//! memory-limit: 128 MiB

use model::{Format, Grid, Input, Model, Path, Place, Result, Rng};
use std::fmt::Display;

struct Dungeon {
    /// The levels, one under another.
    map: Grid,
    rows: usize,
}

const MOST_SIDE: usize = 30;

impl Dungeon {
    fn new(map: Grid, rows: usize) -> Self {
        Self { map: map.in_levels(rows), rows }
    }
}

impl Model for Dungeon {
    type State = Place;

    fn start(&self) -> Place {
        self.map.find('S')[0]
    }

    fn moves(&self, &(row, column): &Place) -> impl IntoIterator<Item = (impl Display, Place)> {
        let stairs =
            [('-', (row.wrapping_sub(self.rows), column)), ('+', (row + self.rows, column))];
        let steps = self.map.steps((row, column)).chain(stairs);
        steps.filter(|&(_, next)| self.map.get(next).is_some_and(|cell| cell != '#'))
    }

    fn is_goal(&self, &place: &Place) -> bool {
        self.map[place] == 'E'
    }

    fn read(input: &mut Input) -> Result<Self> {
        let levels = input.number("L", 1..=MOST_SIDE)?;
        let rows = input.number("R", 1..=MOST_SIDE)?;
        let columns = input.number("C", 1..=MOST_SIDE)?;
        let map = input.grid(levels * rows, columns, ".#SE")?;
        input.require_once(&map, "SE")?;
        Ok(Self::new(map, rows))
    }

    fn write(&self) -> String {
        let Self { map, rows } = self;
        format!("{} {rows} {}\n{map}", map.height / rows, map.width)
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        match path {
            Some(path) => format!("Escaped in {} minute(s).", path.length()),
            None => "Trapped!".to_owned(),
        }
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let [levels, rows, columns] = [(); 3].map(|()| rng.usize(1..=1 + size / 4).min(MOST_SIDE));
        let height = levels * rows;
        Self::new(Grid::random(rng, height, columns.max(2 / height), "...##", "SE"), rows)
    }

    fn on_map(&self, &place: &Place) -> Option<(&Grid, Place)> {
        Some((&self.map, place))
    }

    fn format() -> Format {
        Format { last_line: "0 0 0", ..Format::default() }
    }

    /// The sample, and a way that has to go down a level and up again.
    fn landmarks() -> Vec<Self> {
        vec![
            Self::new(Grid::of(&["S##", "#E#", "###"]), 3),
            Self::new(Grid::of(&["S#E", "..."]), 1),
        ]
    }
}

fn main() {
    model::main::<Dungeon>();
}
