//! `scripts/show`.

use crate::support::{feed, tool, Ran, Scratch};
use std::fs;
use std::path::Path;
use std::process::Command;

/// On one of our models, with an empty file in the place of its solution.
fn command(name: &str) -> Command {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no solutions");
    let source = folder.join(format!("{name}.rs"));
    fs::create_dir_all(folder).and_then(|()| fs::write(&source, "")).unwrap();
    tool(&["show", source.to_str().unwrap()])
}

fn show(arguments: &[&str], input: &str) -> Ran {
    feed(command(arguments[0]).args(&arguments[1..]), input)
}

#[test]
fn boards_stand_under_their_moves_with_the_changes_marked() {
    let wanted = "case 1: 1 move\n\n start      1: C\n 1 2 3 4    1[7 2]4\n 8 7 6 5    8[6 3]5\n";
    assert_eq!(show(&["magic_board"], "17245368").expect(0, &[]).stdout, wanted);
}

#[test]
fn every_sample_is_drawn_within_the_width() {
    for (name, input, summary) in [
        ("eight_puzzle", "283164705 123804765", "5 moves (the answer is 6"),
        ("magic_board", "26845731", "7 moves"),
        ("clever_pouring", "10 7 3 5", "8 pours"),
        ("fifteen_puzzle", "1 2 3 4 6 7 8 0 5 10 11 12 9 13 14 15", "8 moves"),
        ("klotski", "AXXC AXXC BEED BGHD F..I", "116 steps"),
        ("lights_out", "4 4 1001 0110 0110 1001", "4 presses"),
        ("cheapest_pouring", "1 96 97 199 62", "moving 9859 L to measure 62 L"),
    ] {
        let ran = feed(command(name).env("COLUMNS", "50"), input).expect(0, &[summary, "["]);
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
    show(&["eight_puzzle", "--judge=aoj"], "213456780\n12345678y").expect(
        1,
        &["case 1: no solution", "line 2: found \"y\"", "dialect aoj; --judge also takes"],
    );
    show(&["cheapest_pouring"], "1 3 4 2").expect(1, &["begins with its number of cases"]);
    show(&["fifteen_puzzle"], "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0").expect(0, &["no solution"]);
    show(&["klotski", "--judge=hdu"], "").expect(2, &["cses, moves"]);
}

#[test]
fn each_single_move_is_drawn_from_the_start() {
    let wanted = "case 1: 3 moves from the start\n\n start      A          B          C\n \
                  1 2 3 4   [8 7 6 5]  [4 1 2 3]   1[7 2]4\n 8 7 6 5   [1 2 3 4]  [5 8 7 6]   8[6 3]5\n";
    assert_eq!(show(&["magic_board", "--moves"], "26845731").expect(0, &[]).stdout, wanted);
    show(&["klotski", "--moves"], "XXA. XXA. .... .... ....")
        .expect(0, &["A ↓", " X X . .", " X X[A].", " . .[A]."]);
}

#[test]
fn a_programs_own_path_is_drawn_up_to_its_fault() {
    let scratch = Scratch::pots("show");
    let mine = |fault| {
        feed(
            scratch.command(&["show", "pots", "--mine"]).env("FAULT", fault),
            "5 5 5\n3 2 1\n2 4 3",
        )
    };
    mine("").expect(0, &["1: FILL(2)", "2: POUR(1,2)", "case 3: no solution"]);
    mine("misnamed").expect(1, &["2: SPILL ✗", "wrong: move 2, \"SPILL\", is not a legal move"]);
    mine("backward").expect(1, &["✗ not the goal", "wrong: after 2 moves the path ends"]);
    mine("detour").expect(1, &["1: DROP(1)", "has 2 moves where"]);
    scratch.run(&["show", "pots", "--mine", "--moves"]).expect(2, &[]);
}

#[test]
fn a_search_is_drawn_layer_by_layer() {
    let ran = show(&["magic_board", "--search"], "26845731").expect(0, &["at distance 7"]);
    let sizes = ran.stdout.lines().skip(3).map(|line| line.split_whitespace().nth(1).unwrap());
    assert_eq!(sizes.take(6).collect::<Vec<_>>(), ["1", "3", "7", "14", "26", "51"]);
    ran.expect(0, &["8765/1234  4123/5876  1724/8635\n"]);
    show(&["eight_puzzle", "--judge=aoj", "--search"], "213456780")
        .expect(0, &["after 181440 states"]);
    show(&["eight_puzzle", "--judge=aoj"], "213456780")
        .expect(0, &["no solution\n\n start\n 2 1 3"]);
}

#[test]
#[ignore = "searches for 2 s"]
fn a_search_that_is_too_large_is_refused() {
    let far = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";
    show(&["fifteen_puzzle", "--search"], far).expect(2, &["too large to draw"]);
}
