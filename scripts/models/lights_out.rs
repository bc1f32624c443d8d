//! Lights Out (翻转棋).
//!
//! A press flips a cell and its four neighbours. Reach the goal with the fewest presses.
//!
//! [luogu] A case is `M N`, each up to 15, then M rows of N numbers, 0 or 1. The goal is all 0.
//! [luogu] Print the grid of presses, and of several the least in row order; or `IMPOSSIBLE`.
//! [acwing] A case is five rows such as `00111`. The goal is all 1.
//! [acwing] Print the number of presses, or `-1` if six are not enough.
//! [poj] A case is four rows such as `bwwb`. The goal is all `b` or all `w`.
//! [poj] Print the number of presses, or `Impossible`.
//!
//! cases: l
//! dialects: luogu acwing poj
//! time-limit: 1 s
//! memory-limit: 128 MiB

use itertools::Itertools;
use model::{count, dialect, grid, Format, Input, Model, Path, Picture, Result, Rng};
use std::fmt::Display;
use std::ops::BitXor;

/// The size, and the cells that have to be flipped.
struct LightsOut(Size, Cells);

const MOST_SIDE: usize = 32;
const JUDGES_SIDE: usize = 15;

type Size = (usize, usize);

/// A set of cells. The first cell is the highest bit, so sets compare as they read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

/// Some presses, and the lights that they flip.
#[derive(Clone, Copy)]
struct Equation {
    presses: Cells,
    lights: Cells,
}

/// Adds to an equation the pivots that put its lights out. Each is listed under its first lit cell.
fn reduce(mut equation: Equation, pivots: &[Option<Equation>]) -> Equation {
    for (cell, pivot) in pivots.iter().enumerate() {
        if let Some(pivot) = pivot.as_ref().filter(|_| equation.lights.has(cell)) {
            equation.presses = equation.presses ^ pivot.presses;
            equation.lights = equation.lights ^ pivot.lights;
        }
    }
    equation
}

/// One equation per cell, solved by textbook elimination with no light chasing.
fn eliminate(size: Size, lights: Cells) -> Option<Cells> {
    let cells = size.0 * size.1;
    let first_lit = |lights: Cells| (0..cells).find(|&cell| lights.has(cell));
    let mut pivots = vec![None; cells];
    let mut quiet = vec![];
    for cell in 0..cells {
        let press = Equation { presses: Cells::of([cell]), lights: flipped_by(size, cell) };
        let reduced = reduce(press, &pivots);
        match first_lit(reduced.lights) {
            Some(first) => pivots[first] = Some(reduced),
            None => quiet.push(reduced.presses),
        }
    }
    let left = reduce(Equation { presses: Cells::default(), lights }, &pivots);
    first_lit(left.lights).is_none().then(|| least(left.presses, &quiet).1)
}

/// The best of `presses` combined with any of `quiet`, and its count.
fn least(presses: Cells, quiet: &[Cells]) -> (u32, Cells) {
    match quiet {
        [] => (presses.count(), presses),
        [first, rest @ ..] => least(presses, rest).min(least(presses ^ *first, rest)),
    }
}

fn fixed_size() -> Option<Size> {
    match dialect() {
        "acwing" => Some((5, 5)),
        "poj" => Some((4, 4)),
        _ => None,
    }
}

/// How a cell is written when it is as it should be, and when it has to be flipped.
fn symbols() -> [char; 2] {
    match dialect() {
        "acwing" => ['1', '0'],
        "poj" => ['w', 'b'],
        _ => ['0', '1'],
    }
}

impl LightsOut {
    /// Lit by these presses, and so solvable.
    fn pressed(size: Size, cells: impl IntoIterator<Item = usize>) -> Self {
        Self(
            size,
            cells
                .into_iter()
                .map(|cell| flipped_by(size, cell))
                .fold(Cells::default(), Cells::bitxor),
        )
    }

    fn cells(&self) -> std::ops::Range<usize> {
        0..self.0 .0 * self.0 .1
    }

    fn lights_after(&self, presses: &Cells) -> Cells {
        self.1 ^ Self::pressed(self.0, self.cells().filter(|&cell| presses.has(cell))).1
    }

    fn goals(&self) -> impl Iterator<Item = Cells> {
        [Cells::default()].into_iter().chain((dialect() == "poj").then(|| Cells::of(self.cells())))
    }

    fn spell(&self, cells: Cells) -> impl Iterator<Item = char> {
        self.cells().map(move |cell| symbols()[usize::from(cells.has(cell))])
    }
}

impl Model for LightsOut {
    /// The cells pressed so far.
    type State = Cells;

    fn start(&self) -> Cells {
        Cells::default()
    }

    /// Order does not matter, so cells are pressed in row order. The last is tried first, as the
    /// least grid is the one whose presses come latest.
    fn moves(&self, &presses: &Cells) -> impl IntoIterator<Item = (impl Display, Cells)> {
        let later = self.cells().rev().take_while(move |&cell| !presses.has(cell));
        let width = self.0 .1;
        later.map(move |cell| {
            (format!("r{} c{}", cell / width + 1, cell % width + 1), presses ^ Cells::of([cell]))
        })
    }

    fn is_goal(&self, presses: &Cells) -> bool {
        self.goals().contains(&self.lights_after(presses))
    }

    fn read(input: &mut Input) -> Result<Self> {
        let size = match fixed_size() {
            Some(size) => size,
            None => {
                (input.number("a height", 1..=MOST_SIDE)?, input.number("a width", 1..=MOST_SIDE)?)
            }
        };
        let value = |cell| symbols().contains(&cell).then_some(cell == symbols()[1]);
        let cells = input.cells(size.0 * size.1, &symbols().iter().sorted().join(" or "), value)?;
        Ok(Self(size, Cells::of(cells.into_iter().positions(|is_lit| is_lit))))
    }

    fn write(&self) -> String {
        let Self((height, width), lights) = *self;
        match fixed_size() {
            Some(_) => grid(self.spell(lights), width, ""),
            None => format!("{height} {width}\n") + &grid(self.spell(lights), width, " "),
        }
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        match (dialect(), path) {
            ("luogu", Some(path)) => grid(self.spell(*path.end()), self.0 .1, " "),
            ("luogu", None) => "IMPOSSIBLE".to_owned(),
            ("poj", None) => "Impossible".to_owned(),
            (dialect, Some(path)) if dialect == "poj" || path.length() <= 6 => {
                path.length().to_string()
            }
            _ => "-1".to_owned(),
        }
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let longest = (1 + size / 7).min(MOST_SIDE);
        let shape =
            fixed_size().unwrap_or_else(|| (rng.usize(1..=longest), rng.usize(1..=longest)));
        let cells = shape.0 * shape.1;
        let presses = rng.usize(..=size.min(cells));
        let lights = Self::pressed(shape, (0..presses).map(|_| rng.usize(..cells))).1;
        // One more light may leave no solution, and the other colour is solved too in `poj`.
        let extra = match rng.u8(..8) {
            0 | 1 => Cells::of([rng.usize(..cells)]),
            2 => Cells::of(0..cells),
            _ => Cells::default(),
        };
        Self(shape, lights ^ extra)
    }

    fn draw(&self, presses: &Cells) -> Picture {
        Picture::new(self.spell(self.lights_after(presses)), self.0 .1)
    }

    fn search(&self) -> Option<Vec<Cells>> {
        let best = self
            .goals()
            .filter_map(|goal| eliminate(self.0, self.1 ^ goal))
            .min_by_key(Cells::count)?;
        let mut path = vec![Cells::default()];
        for cell in self.cells().filter(|&cell| best.has(cell)) {
            path.push(path[path.len() - 1] ^ Cells::of([cell]));
        }
        Some(path)
    }

    fn format() -> Format {
        let counted = dialect() == "acwing";
        Format { counted, one_case: !counted, file_size: 200, ..Format::default() }
    }

    fn answer_lines(&self, first: &str) -> usize {
        if dialect() == "luogu" && first != "IMPOSSIBLE" {
            self.0 .0
        } else {
            1
        }
    }

    fn is_sent(&self, _: Option<&Path<Self>>) -> bool {
        self.0 .0.max(self.0 .1) <= JUDGES_SIDE
    }

    /// The sample, a solved grid, one light, which cannot be put out, grids of six and of seven
    /// presses, and grids that are all lit, up to our largest. The small ones have several
    /// solutions.
    fn landmarks() -> Vec<Self> {
        let (size, sample) = match dialect() {
            "acwing" => ((5, 5), &[0, 1, 5, 7, 11, 12, 13, 17, 19, 23, 24][..]),
            "poj" => ((4, 4), &[0, 3, 4, 5, 7, 8, 11, 12][..]),
            _ => ((4, 4), &[0, 3, 5, 6, 9, 10, 12, 15][..]),
        };
        let others = [(3, 5), (JUDGES_SIDE, JUDGES_SIDE), (MOST_SIDE, MOST_SIDE)];
        let sizes = [size].into_iter().chain(others.into_iter().filter(|_| fixed_size().is_none()));
        let all_lit = sizes.map(|size| Self(size, Cells::of(0..size.0 * size.1)));
        let pressed = [6, 7].map(|presses| Self::pressed(size, (0..presses).map(|it| 2 * it)));
        let given = [sample, &[], &[0]].map(|lit| Self(size, Cells::of(lit.to_vec())));
        given.into_iter().chain(pressed).chain(all_lit).collect()
    }

    /// The grid after one press, or with one light changed.
    fn nearby(&self) -> Vec<Self> {
        let changes = self.cells().flat_map(|cell| [flipped_by(self.0, cell), Cells::of([cell])]);
        changes.map(|change| Self(self.0, self.1 ^ change)).collect()
    }

    fn summary(&self, path: &Path<Self>) -> String {
        let is_over = dialect() == "acwing" && path.length() > 6;
        count(path.length(), "press", "presses")
            + if is_over { " (the answer is -1: this judge allows 6)" } else { "" }
    }

    fn typical(rng: &mut Rng) -> Self {
        let size = fixed_size().unwrap_or((JUDGES_SIDE, JUDGES_SIDE));
        Self::pressed(size, (0..size.0 * size.1).filter(|_| rng.bool()))
    }
}

fn main() {
    model::main::<LightsOut>();
}
