//! Clever pouring: plain BFS over every state.

use super::jugs::{self, Levels};
use super::{grid, Case, Film, Known, Puzzle, Reader};
use anyhow::Result;
use fastrand::Rng;
use pathfinding::prelude::bfs;

pub const KNOWN: Known =
    Known { name: "clever_pouring", prefix: "e", dialects: &["codeup"], open: |_| Box::new(Model) };

struct Model;

fn solve(case: &[i64]) -> Option<Vec<Levels>> {
    let capacities = jugs::capacities(case);
    let next = |&levels: &Levels| jugs::pours(capacities, levels).map(|pour| pour.0);
    bfs(&[capacities[0], 0, 0], next, |levels| {
        levels.iter().any(|&level| i64::from(level) == case[3])
    })
}

impl Puzzle for Model {
    fn read(&self, reader: &mut Reader) -> Result<Case> {
        jugs::read(reader, 10_000_000, i64::MIN.into()..=u64::MAX.into())
    }

    fn write(&self, case: &[i64]) -> String {
        grid(case, 4, " ")
    }

    fn answer(&self, case: &[i64]) -> String {
        solve(case).map_or("no\n".to_owned(), |path| format!("yes\n{}\n", path.len() - 1))
    }

    fn answer_lines(&self, _: &[i64], first: &[u8]) -> usize {
        1 + usize::from(first == b"yes")
    }

    /// Half keep the judge's order, largest jug first.
    fn random(&self, rng: &mut Rng, size: usize) -> Case {
        let mut case: Case = (0..3).map(|_| rng.i64(0..=size.min(100) as i64)).collect();
        if rng.bool() {
            case.sort_by(|a, b| b.cmp(a));
        }
        case.push(rng.i64(0..=case[0] + 1));
        case
    }

    fn weight(&self, case: &[i64]) -> u64 {
        jugs::weight(case)
    }

    fn nearby(&self, case: &[i64]) -> Vec<Case> {
        jugs::nearby(case)
    }

    fn film(&self, case: &[i64], _: &str) -> Option<Film> {
        Some(jugs::film(jugs::capacities(case), solve(case)?))
    }

    fn workload(&self) -> (String, usize) {
        ("10000000 9999998 1 5000000\n".to_owned(), 10_000)
    }
}
