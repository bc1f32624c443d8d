//! Cheapest pouring: plain Dijkstra, which stops early only for the amount wanted.

use super::jugs::{self, Levels};
use super::{grid, Case, Film, Known, Puzzle, Reader};
use anyhow::Result;
use fastrand::Rng;
use pathfinding::prelude::{dijkstra, dijkstra_reach};

pub const KNOWN: Known =
    Known { name: "cheapest_pouring", prefix: "w", dialects: &["uva"], open: |_| Box::new(Model) };

struct Model;

/// The least cost of the best amount, and that amount.
fn solve(case: &[i64]) -> (u64, u32) {
    let (capacities, wanted, mut best) = (jugs::capacities(case), case[3] as u32, (0, 0));
    for state in dijkstra_reach(&[0, 0, capacities[2]], |&levels| jugs::pours(capacities, levels)) {
        for level in state.node {
            if best.1 < level && level <= wanted {
                best = (state.total_cost, level);
            }
        }
        if best.1 == wanted {
            break;
        }
    }
    best
}

impl Puzzle for Model {
    fn read(&self, reader: &mut Reader) -> Result<Case> {
        jugs::read(reader, 100_000, 0..=100_000)
    }

    fn write(&self, case: &[i64]) -> String {
        grid(case, 4, " ")
    }

    fn answer(&self, case: &[i64]) -> String {
        let (cost, amount) = solve(case);
        format!("{cost} {amount}\n")
    }

    fn counted(&self) -> bool {
        true
    }

    fn random(&self, rng: &mut Rng, size: usize) -> Case {
        (0..4).map(|_| rng.i64(0..=size.min(200) as i64)).collect()
    }

    fn weight(&self, case: &[i64]) -> u64 {
        jugs::weight(case)
    }

    fn nearby(&self, case: &[i64]) -> Vec<Case> {
        jugs::nearby(case)
    }

    fn film(&self, case: &[i64], _: &str) -> Option<Film> {
        let (capacities, (cost, amount)) = (jugs::capacities(case), solve(case));
        let next = |&levels: &Levels| jugs::pours(capacities, levels);
        let (path, _) = dijkstra(&[0, 0, capacities[2]], next, |levels| levels.contains(&amount))?;
        let mut film = jugs::film(capacities, path);
        film.summary += &format!(", moving {cost} L to measure {amount} L");
        if i64::from(amount) != case[3] {
            film.summary += &format!(" ({} L cannot be measured)", case[3]);
        }
        Some(film)
    }

    fn workload(&self) -> (String, usize) {
        ("1\n49999 50001 100000 50000\n".to_owned(), 10_000)
    }
}
