//! `scripts/show`.

use crate::support::{feed, tool, Ran, OURS};
use std::fs;

fn show(arguments: &[&str], input: &str) -> Ran {
    feed(tool(&["show"]).args(arguments), input)
}

#[test]
fn boards_stand_under_their_moves_with_the_changes_marked() {
    let wanted = "case 1: 1 move\n\n start      1: C\n 1 2 3 4    1[7 2]4\n 8 7 6 5    8[6 3]5\n";
    assert_eq!(show(&["magic_board"], "17245368").expect(0, &[]).stdout, wanted);
}

#[test]
fn every_sample_is_drawn_within_the_width() {
    for (name, case, summary) in [
        ("eight_puzzle", "c1", "5 moves (the answer is 6"),
        ("magic_board", "d1", "7 moves"),
        ("clever_pouring", "e1", "8 pours"),
        ("fifteen_puzzle", "f1", "8 moves"),
        ("klotski", "k1", "116 steps"),
        ("lights_out", "l1", "4 presses"),
        ("cheapest_pouring", "w1", "moving 9859 L to measure 62 L"),
    ] {
        let input = fs::read(OURS.testcases().join(format!("{case}.in"))).unwrap();
        let ran =
            feed(tool(&["show", name]).env("COLUMNS", "50"), input).expect(0, &[summary, "["]);
        assert!(
            ran.stdout.lines().all(|line| line.starts_with("case") || line.chars().count() <= 50),
            "{}",
            ran.stdout
        );
        assert!(!ran.stdout.contains('\x1b'));
    }
}

#[test]
fn jugs_are_bars_and_a_long_solution_is_cut() {
    show(&["clever_pouring"], "10 7 3 7")
        .expect(0, &["1: a → b, 7 L", "[b ███████     7/7 ]", " c ░░░         0/3"]);
    let ran = show(&["clever_pouring"], "1000 998 1 500")
        .expect(0, &["996 pours", "977 more steps", " 996: "]);
    assert!(ran.stdout.lines().count() < 60);
}

#[test]
fn says_when_there_is_no_solution_and_when_the_input_is_bad() {
    show(&["eight_puzzle", "--judge=aoj"], "213456780\n12345678y")
        .expect(1, &["case 1: no solution", "line 2: found \"y\""]);
    show(&["fifteen_puzzle"], "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0").expect(0, &["no solution"]);
    show(&["klotski", "--judge=hdu"], "").expect(2, &["cses, moves"]);
}
