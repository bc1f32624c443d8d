//! Lights Out. A case is the height, the width, and a 1 for each cell that has to be flipped.
//!
//! Small grids are searched state by state. Larger ones are one equation per cell, solved by
//! textbook elimination with no light chasing.

use super::{grid, Case, Film, Frame, Known, Puzzle, Reader};
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;
use pathfinding::prelude::dijkstra_all;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::BitXor;

pub const KNOWN: Known = Known {
    name: "lights_out",
    prefix: "l",
    dialects: &["luogu", "acwing", "poj"],
    open: |dialect| Box::new(Model(dialect)),
};

/// In one dialect.
struct Model(&'static str);

/// The most cells for which every state is searched.
const SEARCHED_CELLS: usize = 16;

type Size = (usize, usize);

/// A set of cells. The first cell is the highest bit, so sets compare as they read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cells([u64; 16]);

impl Cells {
    fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.0[cell / 64] ^= 1 << (63 - cell % 64));
        set
    }

    fn has(&self, cell: usize) -> bool {
        (self.0[cell / 64] >> (63 - cell % 64)) & 1 == 1
    }

    fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

impl BitXor for Cells {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

fn flipped_by((height, width): Size, cell: usize) -> Cells {
    let near = |&other: &usize| {
        (cell / width).abs_diff(other / width) + (cell % width).abs_diff(other % width) <= 1
    };
    Cells::of(
        [cell.wrapping_sub(width), cell.wrapping_sub(1), cell, cell + 1, cell + width]
            .into_iter()
            .unique()
            .filter(|&other| other < height * width)
            .filter(near),
    )
}

/// A search from the dark grid over bit masks. Every press costs 1, as in BFS, and a second, lesser
/// cost spells out which cells were pressed, so the cheapest route is the answer asked for.
fn search(size: Size, lights: Cells) -> Option<Cells> {
    type Routes = HashMap<u16, (u16, u64)>;
    thread_local!(static ROUTES: RefCell<HashMap<Size, Routes>> = RefCell::default());
    let mask = |cells: Cells| (cells.0[0] >> 48) as u16;
    let routes = || {
        let press =
            |cell| (mask(flipped_by(size, cell)), (1 << 32) + u64::from(mask(Cells::of([cell]))));
        let presses = (0..size.0 * size.1).map(press).collect_vec();
        dijkstra_all(&0, |&state| presses.iter().map(move |&(flips, cost)| (state ^ flips, cost)))
    };
    let cost = match mask(lights) {
        0 => 0,
        lit => ROUTES
            .with_borrow_mut(|known| Some(known.entry(size).or_insert_with(routes).get(&lit)?.1))?,
    };
    Some(Cells::of((0..SEARCHED_CELLS).filter(|cell| (cost >> (15 - cell)) & 1 == 1)))
}

fn eliminate(size: Size, lights: Cells) -> Option<Cells> {
    // By their first lit cell: lights, and presses that make them.
    let mut pivots: Vec<Option<(Cells, Cells)>> = vec![None; size.0 * size.1];
    let reduce = |pivots: &[Option<(Cells, Cells)>], mut lights: Cells, mut presses: Cells| {
        for (cell, pivot) in pivots.iter().enumerate() {
            if let (true, Some(pivot)) = (lights.has(cell), pivot) {
                (lights, presses) = (lights ^ pivot.0, presses ^ pivot.1);
            }
        }
        ((0..pivots.len()).find(|&cell| lights.has(cell)), lights, presses)
    };
    let mut quiet = vec![];
    for cell in 0..pivots.len() {
        match reduce(&pivots, flipped_by(size, cell), Cells::of([cell])) {
            (Some(first), lights, presses) => pivots[first] = Some((lights, presses)),
            (None, _, presses) => quiet.push(presses),
        }
    }
    let (still_lit, _, presses) = reduce(&pivots, lights, Cells::default());
    still_lit.is_none().then(|| least(presses, &quiet).1)
}

/// The best of `presses` combined with any of `quiet`, and its count.
fn least(presses: Cells, quiet: &[Cells]) -> (u32, Cells) {
    match quiet {
        [] => (presses.count(), presses),
        [first, rest @ ..] => least(presses, rest).min(least(presses ^ *first, rest)),
    }
}

fn parts(case: &[i64]) -> (Size, Cells) {
    ((case[0] as usize, case[1] as usize), Cells::of(case[2..].iter().positions(|&cell| cell == 1)))
}

fn case_of((height, width): Size, lights: Cells) -> Case {
    [height as i64, width as i64]
        .into_iter()
        .chain((0..height * width).map(|cell| lights.has(cell).into()))
        .collect()
}

impl Model {
    fn fixed_size(&self) -> Option<Size> {
        match self.0 {
            "acwing" => Some((5, 5)),
            "poj" => Some((4, 4)),
            _ => None,
        }
    }

    /// How a cell is written when it is as it should be, and when it has to be flipped.
    fn symbols(&self) -> [char; 2] {
        match self.0 {
            "acwing" => ['1', '0'],
            "poj" => ['w', 'b'],
            _ => ['0', '1'],
        }
    }

    fn solve(&self, case: &[i64]) -> Option<Cells> {
        let (size, lights) = parts(case);
        let method = if size.0 * size.1 <= SEARCHED_CELLS { search } else { eliminate };
        let other_colour = (self.0 == "poj").then(|| lights ^ Cells::of(0..16));
        [lights]
            .into_iter()
            .chain(other_colour)
            .filter_map(|lights| method(size, lights))
            .min_by_key(Cells::count)
    }

    /// Lit by random presses, and so solvable.
    fn pressed(rng: &mut Rng, size: Size, presses: usize) -> Cells {
        (0..presses).fold(Cells::default(), |lights, _| {
            lights ^ flipped_by(size, rng.usize(..size.0 * size.1))
        })
    }
}

impl Puzzle for Model {
    fn read(&self, reader: &mut Reader) -> Result<Case> {
        let size = match self.fixed_size() {
            Some((height, width)) => vec![height as i64, width as i64],
            None => vec![reader.number("a height", 1..=32)?, reader.number("a width", 1..=32)?],
        };
        let symbols = self.symbols();
        let value =
            |cell| symbols.iter().position(|&symbol| symbol == cell).map(|value| value as u32);
        let cells = reader.cells(
            (size[0] * size[1]) as usize,
            &symbols.iter().sorted().join(" or "),
            value,
        )?;
        Ok([size, cells].concat())
    }

    fn write(&self, case: &[i64]) -> String {
        let (cells, width) =
            (case[2..].iter().map(|&cell| self.symbols()[cell as usize]), case[1] as usize);
        match self.fixed_size() {
            Some(_) => grid(cells, width, ""),
            None => grid(&case[..2], 2, " ") + &grid(cells, width, " "),
        }
    }

    fn answer(&self, case: &[i64]) -> String {
        match (self.0, self.solve(case)) {
            ("luogu", Some(presses)) => {
                grid(&case_of(parts(case).0, presses)[2..], case[1] as usize, " ")
            }
            ("luogu", None) => "IMPOSSIBLE\n".to_owned(),
            ("poj", None) => "Impossible\n".to_owned(),
            (dialect, Some(presses)) if dialect == "poj" || presses.count() <= 6 => {
                format!("{}\n", presses.count())
            }
            _ => "-1\n".to_owned(),
        }
    }

    fn counted(&self) -> bool {
        self.0 == "acwing"
    }

    fn answer_lines(&self, case: &[i64], first: &[u8]) -> usize {
        if self.0 == "luogu" && first != b"IMPOSSIBLE" {
            case[0] as usize
        } else {
            1
        }
    }

    fn random(&self, rng: &mut Rng, size: usize) -> Case {
        let longest = (1 + size / 4).min(15);
        let (height, width) =
            self.fixed_size().unwrap_or_else(|| (rng.usize(1..=longest), rng.usize(1..=longest)));
        let presses = rng.usize(..=size.min(height * width));
        let lights = Self::pressed(rng, (height, width), presses);
        // One more light may leave no solution, and the other colour is solved too in `poj`.
        let extra = match rng.u8(..8) {
            0 | 1 => Cells::of([rng.usize(..height * width)]),
            2 => Cells::of(0..height * width),
            _ => Cells::default(),
        };
        case_of((height, width), lights ^ extra)
    }

    fn typical(&self, rng: &mut Rng) -> Case {
        case_of((15, 15), Self::pressed(rng, (15, 15), 225))
    }

    fn weight(&self, case: &[i64]) -> u64 {
        ((case.len() as u64) << 10) + u64::from(parts(case).1.count())
    }

    /// The grid after one press, with one light less, or without its last row or column.
    fn nearby(&self, case: &[i64]) -> Vec<Case> {
        let (size @ (height, width), lights) = parts(case);
        let changes =
            (0..height * width).flat_map(|cell| [flipped_by(size, cell), Cells::of([cell])]);
        let sizes = [(height - 1, width), (height, width - 1)].into_iter();
        let cropped =
            sizes.filter(|size| size.0 * size.1 > 0 && self.fixed_size().is_none()).map(|size| {
                case_of(
                    size,
                    Cells::of(
                        (0..size.0 * size.1)
                            .filter(|cell| lights.has(cell / size.1 * width + cell % size.1)),
                    ),
                )
            });
        changes.map(|change| case_of(size, lights ^ change)).chain(cropped).collect()
    }

    fn film(&self, case: &[i64], _: &str) -> Option<Film> {
        let ((size @ (height, width), lights), presses, symbols) =
            (parts(case), self.solve(case)?, self.symbols());
        let mut states = vec![(0, lights)];
        for cell in (0..height * width).filter(|&cell| presses.has(cell)) {
            states.push((cell, states[states.len() - 1].1 ^ flipped_by(size, cell)));
        }
        let mut film = Film::of(states, "flip", move |&(pressed, lights), (_, before)| {
            let cell = |cell| {
                (
                    symbols[usize::from(lights.has(cell))].to_string(),
                    lights.has(cell) != before.has(cell),
                )
            };
            Frame::new(
                format!("r{} c{}", pressed / width + 1, pressed % width + 1),
                width,
                (0..height * width).map(cell),
            )
        });
        film.summary =
            format!("{} {}", film.steps, if film.steps == 1 { "press" } else { "presses" });
        if self.0 == "acwing" && film.steps > 6 {
            film.summary += " (the answer is -1: this judge allows 6)";
        }
        Some(film)
    }

    fn workload(&self) -> (String, usize) {
        (self.write(&case_of((32, 32), Cells::of(0..32 * 32))), 200)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elimination_agrees_with_search() {
        for size in [(1, 2), (2, 3), (3, 2), (5, 3), (2, 7), (4, 4)] {
            for bits in
                (0..1_usize << (size.0 * size.1)).step_by(if size.0 * size.1 > 8 { 7 } else { 1 })
            {
                let lights = Cells::of((0..16).filter(|cell| (bits >> cell) & 1 == 1));
                assert_eq!(eliminate(size, lights), search(size, lights), "{size:?} {bits:b}");
            }
        }
    }
}
