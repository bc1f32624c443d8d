//! Whole files: their cases, their layout, and whether a judge would send them.

use super::line::{Line, FORM};
use super::lines;
use super::maze::Maze;
use crate::serve::{is_sent, split};
use crate::{input, Model};
use itertools::Itertools;

/// Each case as it is written back, or the error.
fn read<M: Model>(form: &'static str, text: &str) -> Vec<String> {
    FORM.set(form);
    let written = |case: crate::Result<(M, _)>| case.map_or_else(|error| error, |it| it.0.write());
    input::cases::<M>(&lines(text)).map(written).collect()
}

#[test]
fn cases_go_on_to_the_end_or_the_last_line_and_counts_lead_batches() {
    assert_eq!(read::<Line>("", "1 2 3 4//5 6"), ["1 2 3", "4 5 6"]);
    assert_eq!(read::<Line>("", "0 0 1/0 0 0/4 5 6"), ["0 0 1"]);
    assert_eq!(read::<Line>("counted", "2/1 2 3/4 5 6/0/1/7 8 9"), ["1 2 3", "4 5 6", "7 8 9"]);
    assert_eq!(read::<Line>("commas", "1,2，3"), ["1 2 3"]);
}

#[test]
fn an_error_names_its_line_and_ends_the_cases() {
    let error =
        |line, found| format!("line {line}: found {found}, expected a number from 0 to 100");
    assert_eq!(read::<Line>("", "1 2 3//4 101 6/7 8 9"), ["1 2 3", &error(3, "\"101\"")]);
    assert_eq!(read::<Line>("", "1 2//"), [error(1, "the end of the input")]);
    assert_eq!(read::<Line>("", "1,2,3"), [error(1, "\"1,2,3\"")]);
    assert_eq!(read::<Maze>("", "1 3/AAB"), ["line 2: found 2 of 'A', expected exactly one"]);
    // What is left of a row begins no number.
    assert!(read::<Maze>("", "1 2/AB1 2/AB")[1].starts_with("line 2: found \"1\""));
}

#[test]
fn a_count_is_refused_only_where_the_first_case_then_ends_inside_a_line() {
    assert!(read::<Line>("", "1/4 5 6")[0].ends_with("the first line looks like a count"));
    assert_eq!(read::<Line>("", "1/4 5/6 7 8 9/1 2"), ["1 4 5", "6 7 8", "9 1 2"]);
}

#[test]
fn a_file_is_laid_out_as_its_format_says() {
    FORM.set("counted heading");
    let layout = Line::format().layout();
    assert_eq!(layout.input(["1 2 3", "4 5 6\n"].into_iter()), lines("2/1 2 3/4 5 6/0 0 0"));
    assert_eq!(layout.output(["a\n", "b\n"].into_iter()), lines("Case #1:/a//Case #2:/b"));
}

#[test]
fn each_case_is_paired_with_its_answer_whatever_path_that_takes() {
    FORM.set("dear heading");
    let input = lines("3 3 6/1 1 2/oops");
    // The model's own first answer may have four lines or two.
    for first in ["3/*2", "3/+1/+1/+1"] {
        let expected = lines(&format!("Case #1:/{first}//Case #2:/1/+1"));
        let found = split::<Line>(&input, Some(&expected)).unwrap();
        let pairs = found.spans.iter().map(|it| [&input[it.input()], &expected[it.answer()]]);
        assert_eq!(pairs.collect_vec(), [["3 3 6", &lines(first)], ["1 1 2", "1\n+1\n"]]);
        assert!(found.error.unwrap().starts_with("line 3"));
    }
}

#[test]
fn a_judge_sends_tidy_files_of_the_cases_that_it_has() {
    let is_sent = |form, text| {
        FORM.set(form);
        is_sent::<Line>(&lines(text))
    };
    assert!(is_sent("", "1 2 3/4 5 6/0 0 0"));
    assert!(is_sent("one-case", "1 2 3/0 0 0"));
    assert!(!is_sent("one-case", "1 2 3/4 5 6/0 0 0"));
    for text in ["0 0 0", "1  2 3/0 0 0", "1 2 3/3 3 3/0 0 0", "1 2 x/0 0 0"] {
        assert!(!is_sent("", text), "{text}");
    }
}
