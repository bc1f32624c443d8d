//! `scripts/stress`, and `scripts/check` naming a case, on solutions with planted faults.

use crate::support::{dialects, feed, tool, Ran, Scratch, OURS};
use std::sync::LazyLock;

/// A name, the solution to damage, a piece of it, and what takes that piece's place.
const FAULTS: [(&str, &str, &str, &str); 9] = [
    ("too_shallow", "eight_puzzle", "moves + 1),", "moves.min(30) + 1),"),
    (
        "one_case",
        "magic_board",
        "answer(&mut input, &mut output)?;",
        "answer(&mut input, &mut output)?; if cases == 1 { return Ok(()); }",
    ),
    ("missing_move", "clever_pouring", "[2, 0, 1], [2, 1, 0]]", "[2, 0, 1], [2, 0, 1]]"),
    (
        "tie_break",
        "magic_board",
        "through_newest_layer.min()",
        "through_newest_layer.max_by_key(|&p| (99 - length(p), p))",
    ),
    ("off_by_one", "eight_puzzle", "moves + 1),", "moves + usize::from(moves < 3)),"),
    ("uncleared", "clever_pouring", "self.corners.clear();", ""),
    (
        "panics",
        "magic_board",
        "let length = length(path);",
        "let length = length(path); assert!(length < 4);",
    ),
    (
        "hangs",
        "magic_board",
        "let length = length(path);",
        "let length = length(path); while length > 2 { std::thread::park() }",
    ),
    (
        "slow",
        "magic_board",
        "let length = length(path);",
        "let length = length(path); (0..1 << 22).for_each(|n| _ = std::hint::black_box(n));",
    ),
];

static PLANTED: LazyLock<Scratch> = LazyLock::new(|| {
    let scratch = Scratch::with_crates("faults");
    for (name, solution, old, new) in FAULTS {
        let source = &OURS.problem(solution).unwrap().source;
        assert!(source.contains(old), "{solution} no longer has {old:?}");
        scratch.program(
            name,
            &source
                .replace(old, new)
                .replace("//! cases:", &format!("//! model: {solution}\n//! was:")),
        );
    }
    scratch
});

/// The input that a fault is shrunk to.
fn shrunk(name: &str, verdict: &str) -> (String, Ran) {
    let ran = PLANTED.run(&["stress", name, "--seed=1", "--seconds=60", "--time-limit=0.3"]);
    let ran = ran.expect(1, &["seed 1\n", &format!("\n{verdict} within"), "expected:", "actual"]);
    let input = ran.stdout.split("input:\n").nth(1).unwrap().split("expected:").next().unwrap();
    (input.replace("    ", ""), ran)
}

#[test]
fn a_missing_move_is_found_and_shrunk() {
    let (input, _) = shrunk("missing_move", "WA");
    assert!(
        input.lines().count() == 1 && input.split_whitespace().all(|number| number.len() == 1),
        "{input}"
    );
}

#[test]
fn a_wrong_tie_break_is_found_and_shrunk() {
    shrunk("tie_break", "WA")
        .1
        .expect(1, &["5 8 7 6 3 2 1 4\nexpected:\n    2\n    AB\nactual:\n    2\n    BA\n"]);
}

#[test]
fn an_off_by_one_is_found_and_shrunk() {
    shrunk("off_by_one", "WA").1.expect(1, &["expected:\n    4\nactual:\n    3\n"]);
}

#[test]
fn an_uncleared_queue_is_shrunk_to_two_cases() {
    let (input, ran) = shrunk("uncleared", "WA");
    assert!(
        input.lines().count() == 2 && input.split_whitespace().all(|number| number.len() == 1),
        "{input}"
    );
    ran.expect(1, &["left over from an earlier case"]);
}

#[test]
fn a_panic_is_found_and_shrunk() {
    let (input, ran) = shrunk("panics", "RE");
    assert_eq!(input.lines().count(), 1);
    ran.expect(1, &["expected:\n    4\n", "length < 4"]);
}

#[test]
fn a_hang_is_found_and_shrunk() {
    let (input, ran) = shrunk("hangs", "TLE");
    assert_eq!(input.lines().count(), 1);
    ran.expect(1, &["expected:\n    3\n"]);
}

#[test]
fn a_fault_on_the_deepest_boards_only_is_found() {
    shrunk("too_shallow", "WA").1.expect(1, &["expected:\n    32\n"]);
}

#[test]
fn a_program_that_answers_one_case_is_told_so() {
    shrunk("one_case", "WA").1.expect(1, &["cases repeat until EOF"]);
    PLANTED.case("one_case-1", "87654321\n41236785\n", "1\nA\n1\nB\n");
    PLANTED.run(&["check", "one_case"]).expect(1, &["case 2 of 2", "cases repeat until EOF"]);
}

#[test]
fn a_slow_but_right_solution_passes() {
    PLANTED.run(&["stress", "slow", "--seconds=1", "--time-limit=0.2"]).expect(0, &["no failure"]);
}

#[test]
fn our_solutions_pass() {
    for (name, dialect) in dialects() {
        feed(&mut tool(&["stress", name, "--judge", dialect, "--seconds=0.1", "--seed=1"]), "")
            .expect(0, &["no failure"]);
    }
}

#[test]
fn a_saved_failure_takes_the_next_number_and_fails_the_check() {
    PLANTED.write("testcases/tie_break-8.hdu.out", "kept");
    PLANTED
        .run(&["stress", "tie_break", "--judge=acwing", "--seed=2", "--seconds=60", "--save"])
        .expect(1, &["saved as testcases/tie_break-9.acwing.in"]);
    assert_eq!(PLANTED.read("testcases/tie_break-8.hdu.out"), "kept");
    assert_eq!(PLANTED.read("testcases/tie_break-9.acwing.out"), "2\nAB\n");
    PLANTED.run(&["check", "tie_break"]).expect(1, &["WA   tie_break  tie_break-9.acwing"]);
}

#[test]
fn check_names_the_case_that_failed() {
    let (boards, answers) = (
        "87654321 12345678\n41236785\n2 6 8 4 5 7 3 1\n87654321\n",
        "1\nA\n0\n\n1\nB\n7\nBCABCCB\n1\nA\n",
    );
    for name in ["panics", "hangs"] {
        let texts = [
            "case 4 of 5 fails; it also fails when run alone",
            "input:\n        2 6 8 4 5 7 3 1\n",
            "expected:\n        7\n        BCABCCB\n",
        ];
        PLANTED
            .case(&format!("{name}-1"), boards, answers)
            .run(&["check", name, "--time-limit=0.3"])
            .expect(1, &texts);
    }
    PLANTED.case(
        "uncleared-1",
        "5 3 1 9\n10 7 3 7\n4 2 2 3\n4 4 4 4\n",
        "no\nyes\n1\nno\nyes\n0\n",
    );
    let texts = [
        "case 3 of 4 fails; it passes when run alone",
        "input:\n        4 2 2 3\n",
        "expected:\n        no\n",
        "actual:\n        yes\n",
    ];
    PLANTED.run(&["check", "uncleared"]).expect(1, &texts);
}

#[test]
fn a_problem_of_ones_own_is_shrunk_to_what_the_brute_force_accepts() {
    let scratch = Scratch::bare("own problem");
    let source = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!(\"{}\", text.split_whitespace().skip(1).map(|n| n.parse::<u32>().unwrap() % 50).sum::<u32>()) }";
    scratch.program("sum", source).write("gen.sh", r#"echo 6; echo "3 14 $(($1 * 7)) 15 9 2""#);
    scratch.write(
        "brute.sh",
        r#"read -r n; read -r a; set -- $a; [ "$n" = $# ] && echo $(($(echo "$a" | tr ' ' +)))"#,
    );
    let call = ["stress", "sum", "--seed=1", "--seconds=60", "--gen", "sh gen.sh", "--brute"];
    feed(scratch.command(&call).arg("sh brute.sh"), "")
        .expect(1, &["input:\n    1\n    50\nexpected:\n    50\nactual:\n    0\n"]);
    feed(scratch.command(&call).arg("false"), "").expect(1, &["on seed 1, the brute force ended"]);
    scratch.run(&["stress", "sum"]).expect(2, &["--gen"]);
}
