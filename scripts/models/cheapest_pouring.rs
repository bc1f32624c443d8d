//! Cheapest pouring (UVa 10603).
//!
//! Three jugs hold `a`, `b` and `c` litres, and the third starts full. A pour ends when its source
//! is empty or its target full, and costs the litres that it moves. Find the largest amount up to
//! `d` that some jug can come to hold, and the least cost of getting it.
//!
//! A case is `a b c d`, each from 1 to 200. Print the cost, then the amount.
//!
//! cases: w
//! dialects: uva
//! time-limit: 1 s
//! memory-limit: 128 MiB

#[path = "shared/jugs.rs"]
mod jugs;

use itertools::Itertools;
use jugs::Levels;
use model::{count, Format, Input, Model, Path, Picture, Result, Rng, Step};
use pathfinding::prelude::bfs_reach;
use std::cell::OnceCell;
use std::fmt::Display;

struct CheapestPouring {
    capacities: Levels,
    wanted: u32,
    /// The most that can be measured without going over, once it is known.
    best: OnceCell<u32>,
}

const MOST_LITRES: u32 = 100_000;
const JUDGES_LITRES: u32 = 200;

impl CheapestPouring {
    fn new(capacities: Levels, wanted: u32) -> Self {
        Self { capacities, wanted, best: OnceCell::new() }
    }

    /// The most that a state measures without going over.
    fn amount(&self, levels: &Levels) -> u32 {
        levels.iter().copied().filter(|&level| level <= self.wanted).max().unwrap_or(0)
    }

    fn best_amount(&self) -> u32 {
        let pours = |&levels: &Levels| jugs::pours(self.capacities, levels).map(|(_, next)| next);
        let amounts = bfs_reach(self.start(), pours).map(|levels| self.amount(&levels));
        amounts.take_while_inclusive(|&amount| amount < self.wanted).max().unwrap_or(0)
    }
}

impl Model for CheapestPouring {
    type State = Levels;

    fn start(&self) -> Levels {
        [0, 0, self.capacities[2]]
    }

    fn moves(&self, &levels: &Levels) -> impl IntoIterator<Item = (impl Display, Levels)> {
        jugs::pours(self.capacities, levels)
    }

    fn is_goal(&self, levels: &Levels) -> bool {
        self.amount(levels) == *self.best.get_or_init(|| self.best_amount())
    }

    /// The litres that it moves.
    fn cost(&self, step: &Step<Levels>) -> u64 {
        (0..3).map(|jug| u64::from(step.to[jug].saturating_sub(step.from[jug]))).sum()
    }

    fn read(input: &mut Input) -> Result<Self> {
        Ok(Self::new(
            jugs::read_capacities(input, MOST_LITRES)?,
            input.number("an amount", 0..=MOST_LITRES)?,
        ))
    }

    fn write(&self) -> String {
        let Self { capacities: [a, b, c], wanted, .. } = self;
        format!("{a} {b} {c} {wanted}")
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        path.map(|path| format!("{} {}", path.cost(), self.amount(path.end()))).unwrap_or_default()
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let mut litres = || rng.u32(0..=size.min(MOST_LITRES as usize) as u32);
        Self::new([litres(), litres(), litres()], litres())
    }

    fn draw(&self, &levels: &Levels) -> Picture {
        jugs::draw(self.capacities, levels)
    }

    fn format() -> Format {
        Format { counted: true, file_size: 10_000, ..Format::default() }
    }

    fn answer_lines(&self, _: &str) -> usize {
        1
    }

    fn is_sent(&self, _: Option<&Path<Self>>) -> bool {
        self.capacities
            .iter()
            .chain([&self.wanted])
            .all(|litres| (1..=JUDGES_LITRES).contains(litres))
    }

    /// The two samples, no pour, one where the fewest pours cost more, and long ones: the judge's,
    /// then two whose cost is past 32 bits with a sign.
    fn landmarks() -> Vec<Self> {
        let cases = [
            [2, 3, 4, 2],
            [96, 97, 199, 62],
            [5, 7, 9, 9],
            [1, 3, 4, 2],
            [99, 101, 200, 100],
            [49_999, 50_000, MOST_LITRES, 25_000],
            [49_999, 50_001, MOST_LITRES, 50_000],
        ];
        cases.map(|[a, b, c, wanted]| Self::new([a, b, c], wanted)).into()
    }

    fn nearby(&self) -> Vec<Self> {
        jugs::nearby(self.capacities, self.wanted)
            .map(|(capacities, wanted)| Self::new(capacities, wanted))
            .collect()
    }

    fn summary(&self, path: &Path<Self>) -> String {
        let pours = count(path.length(), "pour", "pours");
        let amount = self.amount(path.end());
        let short =
            (amount != self.wanted).then(|| format!(" ({} L cannot be measured)", self.wanted));
        format!(
            "{pours}, moving {} L to measure {amount} L{}",
            path.cost(),
            short.unwrap_or_default()
        )
    }

    fn typical(rng: &mut Rng) -> Self {
        Self::random(rng, JUDGES_LITRES as usize)
    }
}

fn main() {
    model::main::<CheapestPouring>();
}
