//! What the two pouring puzzles share. A case is three capacities and the amount wanted.

use super::{Case, Film, Frame, Reader};
use anyhow::Result;
use itertools::{iproduct, Itertools};
use std::ops::RangeInclusive;

pub type Levels = [u32; 3];

const BAR_WIDTH: u64 = 10;
const NAMES: [char; 3] = ['a', 'b', 'c'];

pub fn read(reader: &mut Reader, most: i128, wanted: RangeInclusive<i128>) -> Result<Case> {
    let mut case: Case = (0..3).map(|_| reader.number("a capacity", 0..=most)).try_collect()?;
    case.push(reader.number("an amount", wanted)?);
    Ok(case)
}

pub fn capacities(case: &[i64]) -> Levels {
    [case[0] as u32, case[1] as u32, case[2] as u32]
}

/// The levels after each pour that moves something, and the litres that it moves.
pub fn pours(capacities: Levels, levels: Levels) -> impl Iterator<Item = (Levels, u64)> {
    iproduct!(0..3, 0..3).filter(|(from, to)| from != to).filter_map(move |(from, to)| {
        let (mut next, litres) = (levels, levels[from].min(capacities[to] - levels[to]));
        next[from] -= litres;
        next[to] += litres;
        (litres > 0).then_some((next, litres.into()))
    })
}

pub fn weight(case: &[i64]) -> u64 {
    case.iter().map(|number| number.unsigned_abs()).fold(0, u64::saturating_add)
}

/// Some of the numbers halved, or made a little smaller.
pub fn nearby(case: &[i64]) -> Vec<Case> {
    let options = case.iter().map(|&number| [number, number - 1, number - 2, number / 2]);
    options
        .multi_cartesian_product()
        .filter(|case| case.iter().all(|&number| number >= 0))
        .collect()
}

pub fn film(capacities: Levels, path: Vec<Levels>) -> Film {
    let most = capacities.into_iter().max().unwrap_or(0);
    let digits = most.to_string().len();
    Film::of(path, "pour", move |levels, before| {
        let jugs = (0..3).map(|jug| {
            let (level, capacity) = (levels[jug], capacities[jug]);
            let text = format!(
                "{} {} {level:>digits$}/{capacity:<digits$}",
                NAMES[jug],
                bar(level, capacity, most)
            );
            (text, level != before[jug])
        });
        let (from, to) = (
            (0..3).find(|&jug| levels[jug] < before[jug]),
            (0..3).find(|&jug| levels[jug] > before[jug]),
        );
        let pour = from.zip(to).map(|(from, to)| {
            format!("{} → {}, {} L", NAMES[from], NAMES[to], levels[to] - before[to])
        });
        Frame::new(pour.unwrap_or_default(), 1, jugs)
    })
}

/// A jug to the scale of the largest. Only an empty jug looks empty.
fn bar(level: u32, capacity: u32, most: u32) -> String {
    let scale = |litres: u32| (u64::from(litres) * BAR_WIDTH).div_ceil(most.max(1).into()) as usize;
    let (filled, whole) = (scale(level), scale(capacity));
    "█".repeat(filled) + &"░".repeat(whole - filled) + &" ".repeat(scale(most) - whole)
}
