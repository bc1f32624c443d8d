//! The cases that a model makes up.

use super::case;
use super::line::{Line, FORM};
use super::maze::Maze;
use crate::protocol::Solved;
use crate::random::{simpler, Maker};
use crate::Model;
use itertools::Itertools;

/// The cases with these numbers.
fn made<M: Model>(maker: &mut Maker, seed: u64, numbers: std::ops::Range<usize>) -> Vec<Solved> {
    numbers.flat_map(|number| maker.some::<M>(seed, number, 1)).collect()
}

fn inputs(cases: &[Solved]) -> Vec<&str> {
    cases.iter().map(|case| case.input.trim_end()).collect()
}

#[test]
fn a_seed_and_a_number_always_give_the_same_case() {
    let mut maker = Maker::new(false);
    let one_by_one = made::<Line>(&mut maker, 5, 100..110);
    let together = maker.some::<Line>(5, 100, 10);
    // A slow machine may make fewer.
    assert!(inputs(&one_by_one).starts_with(&inputs(&together)));
    assert!(inputs(&one_by_one).iter().all_unique());
    assert_ne!(inputs(&made::<Line>(&mut maker, 6, 100..110)), inputs(&one_by_one));
}

#[test]
fn small_cases_come_first_and_large_ones_now_and_then() {
    let cases = made::<Maze>(&mut Maker::new(false), 1, 0..420);
    let widths = cases.iter().map(|it| case::<Maze>(&it.input).0.width).collect_vec();
    assert!(widths[..20].iter().all(|&width| width < 10));
    assert!(widths[60..120].iter().any(|&width| width > 30));
    assert_eq!(
        widths.iter().positions(|&width| width > 100).collect_vec(),
        [144, 196, 256, 324, 400]
    );
    assert!(widths.contains(&4096));
}

#[test]
fn the_landmarks_follow_the_small_cases_and_the_longest_is_the_slowest() {
    FORM.set("landmarks");
    let mut maker = Maker::new(false);
    assert_eq!(inputs(&made::<Line>(&mut maker, 1, 64..66)), ["1 1 95", "99 99 99"]);
    assert_eq!(maker.slowest::<Line>(), "1 1 95\n");
    // 1 2 3 6 12 24 48 96 95.
    let coverage = "a number from 1 to 99, paths of up to 8 moves, in 50% of the cases";
    assert_eq!(maker.coverage(), coverage);
}

#[test]
fn an_attempt_gets_only_the_cases_that_its_judge_sends() {
    FORM.set("landmarks");
    let is_solved = |case: &Solved| case.moves == 0;
    assert!(made::<Line>(&mut Maker::new(false), 1, 0..70).iter().any(is_solved));
    assert!(!made::<Line>(&mut Maker::new(true), 1, 0..70).iter().any(is_solved));
    let typical = Maker::new(true).typical::<Line>(1, 300);
    assert_eq!(typical.len(), 300);
    assert!(!typical
        .iter()
        .map(|it| case::<Line>(it))
        .any(|it| it.starts().iter().any(|at| it.is_goal(at))));
}

#[test]
fn no_case_is_made_that_would_end_the_input() {
    assert!(!inputs(&made::<Line>(&mut Maker::new(false), 1, 0..20)).contains(&"0 0 0"));
}

#[test]
fn shrinking_is_offered_the_models_own_cases_and_fresh_ones_shortest_first() {
    let offered = simpler(&case::<Line>("70 80 90"), 1);
    assert!(offered.contains(&"70 80 45\n".to_owned()));
    assert!(offered.len() > 100 && offered.is_sorted_by_key(String::len));
}
