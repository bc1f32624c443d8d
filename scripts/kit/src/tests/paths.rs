//! Printed paths in the forms that statements ask for, with costs, starts and limits.
//!
//! From 1 or 9 to 4 the model goes 1 +1 2 *2 4, and 1 *2 2 *2 4 is as short. From 5 or 1 to 3 it
//! goes 5 -1 4 -1 3, and 1 *2 2 +1 3 is as short.

use super::line::{Line, OwnSearch, FORM};
use super::lines;
use super::maze::Maze;
use crate::protocol::Leniency;
use crate::replay::replay;
use crate::{input, path, Model};

#[derive(Debug, PartialEq)]
enum Ruling {
    Right,
    /// With the model's reason, if it has one.
    Wrong(String),
    ModelsFault(String),
}

/// Judges `printed` as the tools do, with the model's own answers as the expected ones.
fn ruling<M: Model>(form: &'static str, input: &str, printed: &str) -> Ruling {
    FORM.set(form);
    let input = lines(input);
    let printed = lines(printed);
    let cases = input::cases::<M>(&input).map(|case| case.unwrap().0);
    let answers: Vec<_> = cases.map(|case| path::solve(&case).1).collect();
    let expected = M::format().layout().output(answers.iter().map(String::as_str));
    let replayed = replay::<M>(&input, &expected, &printed, Leniency::default());
    if replayed.expected.unwrap_or(expected) == printed {
        return Ruling::Right;
    }
    match replayed.fault {
        Some(fault) if fault.is_models => Ruling::ModelsFault(fault.text),
        Some(fault) => Ruling::Wrong(fault.text),
        None => Ruling::Wrong(String::new()),
    }
}

#[track_caller]
fn assert_wrong(form: &'static str, input: &str, printed: &str, reason: &str) {
    let found = ruling::<Line>(form, input, printed);
    assert!(matches!(&found, Ruling::Wrong(text) if text.contains(reason)), "{form}: {found:?}");
}

#[track_caller]
fn assert_models_fault(found: Ruling, advice: &str) {
    assert!(matches!(&found, Ruling::ModelsFault(text) if text.contains(advice)), "{found:?}");
}

#[test]
fn any_cheapest_path_passes_in_each_form_and_no_other_does() {
    for (form, input, right, wrong) in [
        ("", "1 9 4", "2/*2/*2", "3/+1/+1/+1"),
        ("numbered", "1 9 4", "2/1: *2/2: *2", "2/1: *2/1: *2"),
        ("with-state", "1 9 4", "2/*2 gives 2/*2 gives 4", "2/*2 gives 3/*2 gives 4"),
        ("pairs", "5 1 3", "2/1 2/2 3", "2/1 2/4 3"),
        ("backward", "5 1 3", "2/3/2/1", "2/1/2/3"),
        ("one-line", "1 9 4/7 7 7/1 9 4", "2/*2 *2/0//2/*2 *2", "2/*2 *2/0//3/*2 *2"),
        (
            "heading",
            "1 9 4/1 9 4",
            "Case #1:/2/*2/*2//Case #2:/2/*2/*2",
            "Case #1:/2/*2/*2//Case #1:/2/*2/*2",
        ),
        ("dear", "3 3 6/3 3 7", "3/*2/4/+1/+1/+1/+1", "3/*2/4/+1/+1/+1/+1/+1/-1"),
        ("dear", "1 1 2", "1/+1", "3/*2"),
        ("free", "1 1 3", "1/*2/*2/-1", "2/+1/+1"),
        ("limit", "1 1 8/1 1 9", "3/*2/*2/*2/NO ANSWER", "3/*2/*2/*2/4/*2/*2/*2/+1"),
        ("limit dear", "1 1 4/1 1 5", "3/+1/+1/+1/NO ANSWER", "NO ANSWER/NO ANSWER"),
        ("first", "1 9 4", "2/+1/*2", "2/*2/*2"),
        ("up-to-3", "1 9 4", "3/+1/+1/+1", "4/+1/-1/*2/*2"),
    ] {
        assert_eq!(ruling::<Line>(form, input, right), Ruling::Right, "{form}");
        assert_wrong(form, input, wrong, "");
    }
}

#[test]
fn answers_are_kept_apart_even_where_the_model_miscounts_their_lines() {
    let input = "1 9 4/7 7 7/1 9 4/7 7 7/1 9 4";
    assert_eq!(ruling::<Line>("miscounted", input, "2/+1/*2/0/2/*2/*2/0//2/+1/*2"), Ruling::Right);
    assert_wrong("miscounted", input, "2/+1/*2/0/2/*2/*2/0/2/+1/+1", "not at the goal");
}

#[test]
fn a_path_is_read_as_loosely_as_the_header_allows() {
    // The expected output, with the program's paths where they are as good.
    let adapted = |printed: &str, leniency| {
        let expected = lines("Case #1:/2/+1/*2//Case #2:/2/+1/*2");
        replay::<Line>("1 9 4 1 9 4", &expected, printed, leniency).expected
    };
    FORM.set("heading");
    let wanted = Some(lines("Case #1:/2/*2/*2//Case #2:/2/*2/*2"));
    let run_together = "Case #1: 2 *2 *2 Case #2: 2 *2 *2";
    assert_eq!(adapted(run_together, Leniency { tokens: true, ..Leniency::default() }), wanted);
    assert_eq!(adapted(run_together, Leniency::default()), None);

    let maze = |leniency| replay::<Maze>("1 3 A.B", "RR\n", "rlrr\n", leniency).fault.unwrap().text;
    assert!(maze(Leniency::default()).starts_with("move 1"));
    assert!(maze(Leniency { ignore_case: true, ..Leniency::default() }).contains("has 4 moves"));
}

#[test]
fn a_fault_is_placed_at_the_line_where_its_answer_begins() {
    let expected = lines("2/+1/*2/1/+1");
    let replayed =
        replay::<Line>("1 9 4 1 1 2", &expected, "2\n*2\n*2\n1\n-1\n", Leniency::default());
    assert_eq!(replayed.fault.unwrap().line, 3);
    assert_eq!(replayed.expected, Some(lines("2/*2/*2/1/+1")));
}

#[test]
fn to_say_that_there_is_no_way_or_to_say_nothing_is_no_illegal_move() {
    for printed in ["NO\n", ""] {
        assert!(replay::<Maze>("1 3 A.B", "RR\n", printed, Leniency::default()).fault.is_none());
    }
}

#[test]
fn a_wrong_path_is_told_what_is_wrong_with_it() {
    assert_wrong("", "1 9 4", "3/+1/+1/+1", "has 3 moves where a shortest one has 2");
    assert_wrong("dear", "1 1 2", "3/*2", "costs 3 where a cheapest one costs 1");
    assert_wrong("first", "1 9 4", "2/*2/*2", "a tie is broken the other way");
    assert_wrong("up-to-3", "1 9 4", "4/+1/-1/*2/*2", "has 4 moves where the judge allows 3");
    assert_wrong("", "1 1 4", "2/*2/*3", "move 2, \"*3\", is not a legal move");
    assert_wrong("", "1 1 4", "2/+1/+1", "after 2 moves the path ends, but not at the goal");
    assert_wrong("backward", "5 1 3", "1/3/2", "\"2\" is not the start");
}

#[test]
fn a_model_that_leaves_a_tie_open_is_at_fault() {
    assert_models_fault(ruling::<Line>("silent", "1 9 4", "2/*2/*2"), "Add `read_path`");
    // One path alone is the shortest here, or is right.
    assert_wrong("silent", "3 3 6", "1/+1", "");
    assert_wrong("silent first", "1 9 4", "2/*2/*2", "");
}

#[test]
fn a_model_with_a_search_of_its_own_has_to_say_which_paths_are_right() {
    assert_models_fault(ruling::<OwnSearch>("silent", "3 3 6", "1/+1"), "Add `read_path`");
    assert_models_fault(ruling::<OwnSearch>("", "1 9 4", "2/*2/*2"), "Add `cost`");
}

#[test]
fn an_answer_that_is_only_a_count_leaves_nothing_open() {
    assert_eq!(
        ruling::<OwnSearch>("silent count-only", "1 9 4", "3"),
        Ruling::Wrong(String::new())
    );
}

#[test]
fn an_answer_does_not_end_where_only_its_cost_is_right() {
    FORM.set("free");
    // Its first two lines are the answer for a path too, but that stops short of the goal.
    let printed = lines("1/+1/*2/*2");
    let replayed = replay::<Line>("13 2 12", &lines("1/-1"), &printed, Leniency::default());
    assert_eq!(replayed.expected, Some(printed));
}
