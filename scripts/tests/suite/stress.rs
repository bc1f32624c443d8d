//! `scripts/stress`, on students' programs with a choice of faults.

use crate::support::{feed, fixture, needs, tool, wine_lacks, Ran, Scratch, COPY};
use std::process::Command;

/// The input that a fault is shrunk to.
fn shrunk(command: &mut Command, fault: &str, verdict: &str) -> (String, Ran) {
    let ran = feed(command.args(["--seed=1", "--seconds=30"]).env("FAULT", fault), "");
    let ran = ran.expect(1, &["seed 1\n", &format!("\n{verdict} within"), "expected:", "actual"]);
    let input = ran.stdout.split("input:\n").nth(1).unwrap().split("expected:").next().unwrap();
    (input.replace("    ", ""), ran)
}

fn shrunk_fixture(name: &str, fault: &str, verdict: &str) -> (String, Ran) {
    shrunk(&mut tool(&["stress", &fixture(name), "--time-limit=60"]), fault, verdict)
}

fn has_small_numbers(input: &str) -> bool {
    input.split_whitespace().all(|number| number.len() == 1)
}

#[test]
fn a_missing_move_is_found_and_shrunk() {
    let (input, _) = shrunk_fixture("fill", "missing move", "WA");
    assert!(input.lines().count() == 2 && has_small_numbers(&input), "{input}");
}

#[test]
#[ignore = "shrinks for 30 s"]
fn an_overflow_on_the_largest_jugs_is_found_and_named() {
    shrunk_fixture("fill", "", "WA").1.expect(1, &["integer overflow at", "fill.rs:"]);
}

#[test]
fn a_wrong_tie_break_is_found_and_shrunk() {
    let texts = ["5 8 7 6 3 2 1 4\nexpected:\n    2\n    AB\nactual:\n    2\n    BA\n", "a tie"];
    shrunk_fixture("board", "tie", "WA").1.expect(1, &texts);
}

#[test]
fn a_panic_is_found_and_shrunk() {
    let (input, ran) = shrunk_fixture("board", "panics", "RE");
    assert_eq!(input.lines().count(), 1);
    ran.expect(1, &["expected:\n    4\n", "path.len() < 4"]);
}

#[test]
fn an_off_by_one_is_found_and_shrunk() {
    shrunk_fixture("tiles", "off by one", "WA")
        .1
        .expect(1, &["expected:\n    3\nactual:\n    2\n"]);
}

#[test]
#[ignore = "each run fills a table of all boards"]
fn a_fault_on_the_deepest_boards_only_is_found() {
    shrunk_fixture("tiles", "shallow", "WA").1.expect(1, &["expected:\n    31\n"]);
}

#[test]
fn faults_between_cases_are_told_apart() {
    let scratch = Scratch::pots("between cases");
    for (fault, verdict, finding) in [
        ("uncleared", "WA", "but not in one run with the other cases"),
        ("one case", "WA", "but the output stops before its answer"),
        ("all at once", "RE", "but not in one run with the other cases"),
    ] {
        let (input, ran) = shrunk(&mut scratch.command(&["stress", "pots"]), fault, verdict);
        assert!(input.lines().count() == 2 && has_small_numbers(&input), "{input}");
        // That setting would only hide the other two faults.
        assert_eq!(ran.expect(1, &[finding]).stdout.contains("one_case"), fault == "one case");
    }
}

#[test]
fn a_model_may_say_that_an_input_holds_one_case() {
    let scratch = Scratch::pots("one case");
    let run = |command: &[&str], model| {
        feed(scratch.command(command).env("FAULT", "one case").env("MODEL_FAULT", model), "")
    };
    let stress = ["stress", "pots", "--seconds=0.1"];
    run(&stress, "").expect(1, &["set `one_case: true` in `format` in scripts/models/pots.rs"]);
    run(&stress, "one case").expect(0, &["no failure"]);
    let table = run(&["bench", "pots"], "one case").expect(0, &["worst case"]).stdout;
    assert!(!table.contains(" cases"), "{table}");
}

#[test]
fn a_hang_is_shrunk_but_a_slow_and_right_solution_passes() {
    let scratch = Scratch::pots("time");
    let stress = || scratch.command(&["stress", "pots", "--time-limit=0.2"]);
    let (input, ran) = shrunk(&mut stress(), "hangs", "TLE");
    assert_eq!(input.lines().count(), 1);
    ran.expect(1, &["expected:\n    2\n"]);
    if wine_lacks("CPU times") {
        return;
    }
    // Each case takes 0.12 s of CPU time, and each run has two.
    feed(stress().arg("--seconds=0.1").env("FAULT", "slow"), "")
        .expect(0, &["in 4 cases", "too few"]);
}

#[test]
fn large_cases_come_too_and_a_failure_is_saved_under_the_next_number() {
    let scratch = Scratch::pots("saved");
    scratch
        .run(&["stress", "pots", "--seconds=0.1"])
        .expect(0, &["covered a pot from 1 to ", "paths of up to"]);
    scratch.write("testcases/pots-8.out", "kept");
    let (input, ran) = shrunk(&mut scratch.command(&["stress", "pots", "--save"]), "large", "WA");
    ran.expect(1, &["saved as testcases/pots-9.in"]);
    assert!(input.contains("501"), "{input}");
    assert_eq!(
        [scratch.read("testcases/pots-8.out"), scratch.read("testcases/pots-9.in")],
        ["kept", &input]
    );
    let mut check = scratch.command(&["check", "--case=9"]);
    feed(&mut check, "").expect(0, &[]);
    feed(check.env("FAULT", "large"), "").expect(1, &["WA"]);
}

#[test]
fn only_an_input_that_is_known_to_be_legal_is_the_failure() {
    needs!("sh");
    let scratch = Scratch::bare("own problem");
    let source = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!(\"{}\", text.split_whitespace().skip(1).map(|n| n.parse::<u32>().unwrap() % 50).sum::<u32>()) }";
    scratch.program("sum", source);
    scratch.write(
        "gen.sh",
        r#"if [ $(($1 % 5)) = 0 ]; then printf '2\n70 3\n'; else printf '4\n3 14 56 15\n'; fi"#,
    );
    scratch.write("brute.sh", r#"read -r n; read -r a; echo $(($(echo "$a" | tr ' ' +) + 0))"#);
    scratch.write("valid.sh", r#"read -r n; read -r a; set -- $a; [ "$n" = $# ]"#);
    let call =
        ["stress", "sum", "--seed=1", "--seconds=60", "--save", "--gen", "sh gen.sh", "--brute"];
    let stress = |more: &[&str]| feed(scratch.command(&call).args(more), "");

    stress(&["sh brute.sh"]).expect(1, &["input:\n    2\n    70 3\n", "may not be a legal input"]);
    assert_eq!(scratch.read("testcases/sum-1.in"), "2\n70 3\n");
    stress(&["sh brute.sh", "--validator=sh valid.sh"])
        .expect(1, &["expected:\n    50\nactual:\n    0\n"]);
    assert_eq!(scratch.read("testcases/sum-2.in"), "1\n50\n");
    stress(&["./brute.sh"]).expect(1, &["FAIL", "give a command, such as"]);
    stress(&["false"]).expect(1, &["FAIL on seed 1, the brute force ended"]);
    stress(&["sh brute.sh", "--validator=false"])
        .expect(1, &["FAIL on seed 1, the validator ended"]);
    scratch.run(&["stress", "sum"]).expect(2, &["scripts/new sum --model", "--gen"]);
}

#[test]
fn compiling_the_helpers_takes_none_of_the_time() {
    let scratch = Scratch::bare("slow start");
    scratch.program("seven", "fn main() { println!(\"7\") }");
    scratch.write("gen.rs", "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap()) }");
    // Right on the first seed alone.
    let call = ["stress", "seven", "--seed=7", "--seconds=0.01", "--gen=gen.rs", "--brute=copy.rs"];
    scratch.write("copy.rs", COPY).run(&call).expect(1, &["WA within 2 cases"]);
}

#[test]
fn shrinking_keeps_the_verdict() {
    let scratch = Scratch::bare("same verdict");
    // It is wrong from 100 up, and panics below.
    let source = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        assert!(text.trim().parse::<u32>().unwrap() >= 100) }";
    scratch.program("one", source).write("copy.rs", COPY);
    scratch.write("gen.rs", "fn main() { println!(\"500\") }");
    let call = ["stress", "one", "--gen=gen.rs", "--brute=copy.rs", "--validator=copy.rs"];
    scratch.run(&call).expect(1, &["WA within", "input:\n    100\n"]);
}
