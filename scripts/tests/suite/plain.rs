//! The three textbook solutions, against the models.

use crate::support::{binary, feed, random_cases, tool};
use itertools::Itertools;

const SEARCHES: [&str; 5] = ["bfs", "cantor", "bidirectional", "astar", "idastar"];
/// So many random cases are the small ones, then the sample, the deepest and their like.
const UP_TO_THE_LANDMARKS: usize = 70;

/// The cases run in one process.
fn agrees(puzzle: &str, arguments: &[&str], count: usize) {
    let cases = random_cases(puzzle, "codeup", 3, count).into_iter();
    let (input, answers): (String, String) = cases.map(|case| (case.input, case.answer)).unzip();
    let mut plain = binary(&format!("plain_{puzzle}"));
    assert_eq!(feed(plain.args(arguments), input).expect(0, &[]).stdout, answers, "{arguments:?}");
}

#[test]
#[ignore = "exhaustive"]
fn each_plain_solution_bundles() {
    for name in ["plain_magic_board", "plain_clever_pouring", "plain_eight_puzzle"] {
        feed(&mut tool(&["bundle", name, "--time-limit=60"]), "").expect(0, &[]);
    }
}

fn passes_as_an_attempt(name: &str) {
    feed(&mut tool(&["check", name, "--time-limit=60"]), "").expect(0, &[]);
}

#[test]
#[ignore = "exhaustive"]
fn each_plain_solution_agrees_on_many_hard_cases() {
    agrees("magic_board", &[], 200);
    for search in SEARCHES {
        agrees("eight_puzzle", &[search], 250);
    }
}

#[test]
fn plain_magic_board() {
    agrees("magic_board", &[], UP_TO_THE_LANDMARKS);
    passes_as_an_attempt("plain_magic_board");
    let ran = feed(&mut binary("plain_magic_board"), "8 7 6 5 4 3 2 1\n1 2 3 4 5 6 7 9\n");
    assert_eq!(ran.expect(1, &["no moves make 1 2 3 4 5 6 7 9"]).stdout, "1\nA\n");
}

#[test]
fn plain_clever_pouring() {
    agrees("clever_pouring", &[], 5000);
    passes_as_an_attempt("plain_clever_pouring");
}

#[test]
fn plain_eight_puzzle() {
    for search in SEARCHES {
        agrees("eight_puzzle", &[search], UP_TO_THE_LANDMARKS);
    }
    passes_as_an_attempt("plain_eight_puzzle");
    let run = |argument, input| feed(binary("plain_eight_puzzle").arg(argument), input);
    run("idastar", "1 1 3 4 5 6 7 8 0\n").expect(1, &["is no board"]);
    run("dfs", "").expect(2, &["bfs, cantor"]);

    // One of the two boards that are 31 moves away, so BFS has met all 9!/2 by then.
    let table = run("compare", "8 6 7 2 5 4 3 0 1\n1 2 3 4 5 6 7 8 0\n").expect(0, &[]).stdout;
    let rows =
        table.lines().skip(1).take(5).map(|row| row.split_whitespace().collect_vec()).collect_vec();
    assert_eq!(
        rows.iter().map(|row| (row[0], row[1])).collect_vec(),
        SEARCHES.map(|name| (name, "32"))
    );
    assert_eq!([rows[0][3], rows[1][3], rows[4][3]], ["181440", "181440", "32"]);
}
