//! `scripts/bench`: what it reports and refuses. No figure is asserted.

use crate::support::Scratch;

#[test]
fn reports_three_inputs_beside_the_peer_and_refuses_one_that_disagrees() {
    let scratch = Scratch::pots("bench");
    let ran = scratch
        .run(&["bench", "--seed=5"])
        .expect(0, &["seed 5", "worst case", " 100 cases", " 1000 cases"]);
    let speeds = ["x faster", "x slower", " level"];
    let is_compared = |row: &&str| speeds.iter().any(|speed| row.ends_with(speed));
    assert_eq!(ran.stdout.lines().filter(is_compared).count(), 3);
    scratch.write("says.rs", "fn main() { println!(\"21\") }");
    scratch.run(&["bench", "pots", "--against", "says.rs"]).expect(1, &["WA", "worst case"]);
    scratch.write("fails.rs", "fn main() { panic!() }");
    scratch.run(&["bench", "pots", "--against", "fails.rs"]).expect(1, &["the peer ended"]);
    scratch
        .program("other", "//! model: pots")
        .run(&["bench", "--against", "true"])
        .expect(2, &["exactly one"]);
}

#[test]
fn an_attempt_stands_beside_the_puzzles_solution_and_may_be_unfinished() {
    let scratch = Scratch::pots("bench attempt");
    scratch.program(
        "greedy",
        "//! like: pots\nfn main() { std::hint::black_box(vec![1_u8; 1 << 60]); }",
    );
    let ran = scratch.program("blank", "//! like: pots\nfn main() {}").run(&["bench", "pots"]);
    let ran = ran.expect(1, &["blank   worst case: WA", "(scripts/bench blank says more)\ngreedy"]);
    let rows = ran.stdout.lines().filter(|line| line.starts_with("greedy"));
    assert_eq!(
        rows.filter(|row| row.contains("unfinished") && row.contains(" pots ")).count(),
        3,
        "{}",
        ran.stdout
    );
}
