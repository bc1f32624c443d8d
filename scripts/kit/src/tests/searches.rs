//! The searches, against trying every path.

use super::case;
use super::line::{Line, FORM};
use crate::search::{explore, priced_moves, up_to_the_goal};
use crate::{Model, Path};
use itertools::iproduct;
use std::cell::Cell;
use std::time::Duration;

/// The least cost of each number, by going over all moves until nothing gets cheaper.
fn least_costs(line: &Line) -> Vec<u64> {
    let mut costs = vec![u64::MAX / 2; 101];
    for start in line.starts() {
        costs[start as usize] = 0;
    }
    loop {
        let before = costs.clone();
        for from in 0..=100 {
            for (to, cost) in priced_moves(line, &from).into_iter().filter(|&(to, _)| to <= 100) {
                costs[to as usize] = costs[to as usize].min(costs[from as usize] + cost);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

#[test]
fn the_path_that_is_found_costs_least_and_keeps_to_the_limit() {
    let forms = ["", "dear", "free", "first dear", "first free", "limit", "limit dear"];
    for (form, start, goal) in iproduct!(forms, [0, 3, 7], 0..25) {
        FORM.set(form);
        let line = case::<Line>(&format!("{start} 20 {goal}"));
        let least = least_costs(&line)[goal];
        let wanted = Some(least).filter(|&least| line.limit().is_none_or(|limit| least <= limit));
        let found = Path::cheapest(&line);
        assert_eq!(found.as_ref().map(Path::cost), wanted, "{form}: {start} to {goal}");
        if let Some(path) = found {
            assert!(line.starts().contains(&path.states[0]) && line.is_goal(path.end()));
        }
    }
}

#[test]
fn a_search_meets_all_that_costs_no_more_than_the_goal() {
    for form in ["", "dear", "free"] {
        FORM.set(form);
        let line = case::<Line>("3 50 11");
        let costs = least_costs(&line);
        let mut wanted: Vec<_> = (0..).zip(costs.iter().copied()).collect();
        wanted.retain(|&(_, cost)| cost <= costs[11]);
        let mut explored = explore(&line, Duration::MAX).unwrap();
        assert_eq!(explored.goal, Some(costs[11]));
        assert!(explored.states.is_sorted_by_key(|&(_, cost)| cost));
        explored.states.sort();
        assert_eq!(explored.states, wanted, "{form}");
    }
}

#[test]
fn a_search_that_runs_out_of_time_gives_up() {
    assert!(explore(&case::<Line>("1 1 95"), Duration::ZERO).is_none());
    let looks = Cell::new(0);
    let is_late = || looks.replace(looks.get() + 1) == 100;
    let states = std::iter::repeat_n((1, 0), 1_000_000);
    assert!(up_to_the_goal(&case::<Line>("1 1 95"), states, is_late).is_none());
}

#[test]
fn of_the_cheapest_paths_the_first_follows_the_order_of_the_moves() {
    FORM.set("first dear");
    // Both +1 +1 +1 and *2 cost 3.
    assert_eq!(Path::cheapest(&case::<Line>("3 3 6")).unwrap().moves(), ["+1", "+1", "+1"]);
}
