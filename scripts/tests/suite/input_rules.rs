//! The rules that every binary keeps, whatever its puzzle.

use crate::support::{
    answering, binary, dialects, feed, file, for_each_solution, model, random_cases,
};
use fastrand::Rng;
use itertools::Itertools;
use std::fs::File;
use std::time::Duration;
use tools::model::{Request, Solved};
use tools::run::{scratch, Limits, Task};

for_each_solution!(
    untidy_files_give_the_clean_answer,
    bad_input_keeps_the_earlier_answers_and_names_its_line,
    damaged_input_is_taken_or_rejected_as_the_model_does,
    #[ignore = "exhaustive"]
    much_damaged_input_is_taken_or_rejected_as_the_model_does,
    an_unknown_dialect_lists_the_known_ones,
    a_count_that_the_dialect_lacks_is_refused_before_any_answer
);

fn some_input(name: &str, dialect: &str, cases: usize) -> String {
    let small = &random_cases(name, dialect, 2, 14)[8..];
    file(name, dialect, &small.iter().cycle().take(cases).cloned().collect_vec())
}

fn untidy_files_give_the_clean_answer(name: &str) {
    for dialect in dialects(name) {
        let clean = some_input(name, dialect, 3);
        let answer = |input: &str| feed(binary(name).arg(dialect), input);
        let wanted = answer(&clean).expect(0, &["\n"]);
        let mut untidy = vec![
            format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n")),
            format!("\n \t\n{}", clean.replace('\n', " \n\n").trim_end()),
            clean.replace('\n', "\r"),
            clean.replace(['\n', ' '], "\u{a0}\t\u{3000}"),
            clean.replace('\n', &"\n".repeat(9000)),
        ];
        if name.contains("puzzle") || name == "magic_board" {
            untidy.extend([clean.replace(' ', ", "), clean.replace([' ', '\n'], "，")]);
        }
        for input in untidy {
            assert_eq!(answer(&input), wanted, "{name} {dialect} {input:.200?}");
        }
        assert_eq!(answer(&clean.repeat(2)).stdout, wanted.stdout.repeat(2));
        assert_eq!(answer(" \n").expect(0, &[]).stdout, "");
    }
}

fn bad_input_keeps_the_earlier_answers_and_names_its_line(name: &str) {
    for dialect in dialects(name) {
        let good = some_input(name, dialect, 700);
        let wanted = feed(binary(name).arg(dialect), &good).stdout;
        let one = some_input(name, dialect, 1);
        let line = good.lines().count() + 1;
        let cut = one.trim_end().trim_end_matches(|last: char| !last.is_whitespace());
        let cut = if cut.is_empty() { &one[..3] } else { cut };
        let long = "?".repeat(5000);
        let flat = cut.replace('\n', " ");
        let endings: [(&[u8], &str); 4] = [
            (b"?\x1b[2J", r#""?\u{1b}[2J""#),
            (b"\xff\xfe", "text that is not UTF-8"),
            (long.as_bytes(), "\"????"),
            (flat.as_bytes(), "the end of the input"),
        ];
        for (ending, found) in endings {
            let ran = feed(binary(name).arg(dialect), [good.as_bytes(), ending].concat());
            let ran = ran.expect(1, &[&format!("line {line}: found {found}"), ", expected "]);
            assert_eq!(ran.stdout, wanted);
            assert_eq!(ran.stderr.lines().count(), 1);
            assert!(ran.stderr.len() < 140, "{name}: {}", ran.stderr);
        }
    }
}

fn damaged_input_is_taken_or_rejected_as_the_model_does(name: &str) {
    damage(name, 8);
}

fn much_damaged_input_is_taken_or_rejected_as_the_model_does(name: &str) {
    damage(name, 40);
}

/// The binary and the model read with unrelated code, so they check each other.
fn damage(name: &str, times: usize) {
    let mut rng = Rng::with_seed(9);
    for dialect in dialects(name) {
        let whole = some_input(name, dialect, 2);
        let mut model = answering(name, dialect);
        for _ in 0..times {
            let mut input = whole.clone();
            let at = rng.usize(..input.len());
            input.replace_range(
                at..at + rng.usize(..2),
                ["", " ", "0", "1", "9", "-", ",", "x", "A"][rng.usize(..9)],
            );
            assert_eq!(
                feed(binary(name).arg(dialect), &input).code,
                feed(&mut model, &input).code,
                "{name} {dialect} {input:?}"
            );
        }
    }
}

fn a_count_that_the_dialect_lacks_is_refused_before_any_answer(name: &str) {
    for dialect in dialects(name).filter(|&dialect| file(name, dialect, &[]).is_empty()) {
        let sample = &model(name, dialect).ask::<Vec<Solved>>(&Request::Landmarks).unwrap()[0];
        for count in [1, 2, 7] {
            let input = format!("{count}\n{}", sample.input.repeat(count));
            let ran = feed(binary(name).arg(dialect), &input);
            assert!(ran.code == 1 && ran.stdout.is_empty(), "{dialect} {input}{ran:?}");
            // Where the count is no cell at all, it is what the message quotes.
            assert!(
                ran.stderr.contains("looks like a count") || ran.stderr.starts_with("line 1"),
                "{ran:?}"
            );
        }
    }
}

#[test]
fn a_line_may_have_64_mib_and_no_more() {
    let line = |length: usize| format!("10 7 3 10\n10 7 3 5{}\r\n", " ".repeat(length - 8));
    feed(&mut binary("clever_pouring"), line(64 << 20)).expect(0, &["yes\n0\nyes\n8\n"]);
    let ran = feed(&mut binary("clever_pouring"), line((64 << 20) + 1))
        .expect(1, &["line 2: found a line over 64 MiB"]);
    assert_eq!(ran.stdout, "yes\n0\n");
}

fn an_unknown_dialect_lists_the_known_ones(name: &str) {
    feed(binary(name).arg("nowhere"), "").expect(2, &[&dialects(name).join(", ")]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut board = binary("magic_board");
    let input = File::open(scratch::file("input", "26845731\n".repeat(100_000)).unwrap()).unwrap();
    let output = board.stdin(input).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr, b"");
}

#[test]
#[cfg(unix)]
fn at_a_terminal_a_case_is_answered_before_the_next_is_typed() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let pty = nix::pty::openpty(None, None).unwrap();
    let mut keyboard = File::from(pty.master);
    let mut child =
        binary("cheapest_pouring").stdin(pty.slave).stdout(Stdio::piped()).spawn().unwrap();
    keyboard.write_all(b"2\n2 3 4 2\n").unwrap();
    let (sender, answers) = std::sync::mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || sender.send(stdout.lines().next().and_then(Result::ok)));
    let answer = answers.recv_timeout(Duration::from_secs(30));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(answer, Ok(Some("2 2".to_owned())));
}

fn fits_two_million_cases(name: &str) {
    let typical = Request::Typical { seed: 4, count: 100_000 };
    let cases: Vec<String> = model(name, "codeup").ask(&typical).unwrap();
    let input = scratch::file("input", cases.concat().repeat(20)).unwrap();
    let limits = Limits { time: Duration::from_secs(600), memory_kib: 32 << 10 };
    let run = Task::new([binary(name).get_program()], limits).reading(&input).run().unwrap();
    assert_eq!(run.code(), Some(0), "{}", run.ending());
}

#[test]
fn two_million_cases_fit_in_32_mib() {
    for name in ["magic_board", "eight_puzzle", "clever_pouring"] {
        fits_two_million_cases(name);
    }
}
