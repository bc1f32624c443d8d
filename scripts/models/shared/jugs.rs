//! What the two pouring puzzles share: three jugs, and the pours between them.

use itertools::{iproduct, Itertools};
use model::{Input, Picture, Result};
use std::fmt;

pub type Levels = [u32; 3];

const BAR_WIDTH: u64 = 10;
const NAMES: [char; 3] = ['a', 'b', 'c'];

pub struct Pour {
    from: usize,
    to: usize,
    litres: u32,
}

impl fmt::Display for Pour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} → {}, {} L", NAMES[self.from], NAMES[self.to], self.litres)
    }
}

pub fn read_capacities(input: &mut Input, most: u32) -> Result<Levels> {
    let mut capacity = || input.number("a capacity", 0..=most);
    Ok([capacity()?, capacity()?, capacity()?])
}

/// Each pour that moves something, and the levels after it.
pub fn pours(capacities: Levels, levels: Levels) -> impl Iterator<Item = (Pour, Levels)> {
    iproduct!(0..3, 0..3).filter(|(from, to)| from != to).filter_map(move |(from, to)| {
        let mut next = levels;
        let litres = levels[from].min(capacities[to] - levels[to]);
        next[from] -= litres;
        next[to] += litres;
        (litres > 0).then_some((Pour { from, to, litres }, next))
    })
}

/// The capacities and the amount, with some of them halved or made a little smaller.
pub fn nearby([a, b, c]: Levels, wanted: u32) -> impl Iterator<Item = (Levels, u32)> {
    let smaller =
        |litres: u32| [litres / 2, litres.saturating_sub(2), litres.saturating_sub(1), litres];
    [a, b, c, wanted]
        .map(smaller)
        .into_iter()
        .multi_cartesian_product()
        .map(|it| ([it[0], it[1], it[2]], it[3]))
}

pub fn draw(capacities: Levels, levels: Levels) -> Picture {
    let most = capacities.into_iter().max().unwrap_or(0);
    let digits = most.to_string().len();
    let jug = |jug: usize| {
        let name = NAMES[jug];
        let level = levels[jug];
        let capacity = capacities[jug];
        format!("{name} {} {level:>digits$}/{capacity:<digits$}", bar(level, capacity, most))
    };
    Picture::new((0..3).map(jug), 1).in_brief(levels.iter().join(","))
}

/// A jug to the scale of the largest. Only an empty jug looks empty.
fn bar(level: u32, capacity: u32, most: u32) -> String {
    let scale = |litres: u32| (u64::from(litres) * BAR_WIDTH).div_ceil(most.max(1).into()) as usize;
    let filled = scale(level);
    let whole = scale(capacity);
    "█".repeat(filled) + &"░".repeat(whole - filled) + &" ".repeat(scale(most) - whole)
}
