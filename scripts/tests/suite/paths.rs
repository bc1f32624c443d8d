//! Printed paths in the forms that statements ask for, with costs, starts and limits.

use crate::support::{feed, fixture, Ran, Scratch};

fn workspace(name: &str) -> Scratch {
    let scratch = Scratch::bare(name);
    scratch.write("scripts/models/line.rs", std::fs::read(fixture("line_model")).unwrap());
    scratch.program("line", "fn main() { println!(\"{}\", std::env::var(\"PRINT\").unwrap()) }");
    scratch
}

/// In the texts, `/` is a line break. The expected output is the model's.
fn check(scratch: &Scratch, form: &str, input: &str, printed: &str) -> Ran {
    let input = input.replace('/', "\n") + "\n0 0 0\n";
    let expected = feed(scratch.command(&["model", "line"]).env("FORM", form), &input);
    scratch.case("line-1", &input, &expected.expect(0, &[]).stdout);
    feed(scratch.command(&["check"]).env("FORM", form).env("PRINT", printed.replace('/', "\n")), "")
}

#[test]
fn any_cheapest_path_passes_in_each_form_and_no_other_does() {
    let scratch = workspace("forms");
    // From 1 or 9 to 4: the model goes 1 +1 2 *2 4, and 1 *2 2 *2 4 is as short.
    // From 2 to 6: it goes 2 +1 3 *2 6. From 5 to 3: 5 -1 4 -1 3, as does 1 *2 2 +1 3.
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
    ] {
        println!("{form}");
        check(&scratch, form, input, right).expect(0, &[]);
        check(&scratch, form, input, wrong).expect(1, &["1 WA"]);
    }
    check(&scratch, "dear", "1 1 2", "3/*2").expect(1, &["costs 3 where a cheapest one costs 1"]);
    check(&scratch, "heading", "1 1 2/1 1 2", "Case #1:/1/+1//Case #2:/1/-1")
        .expect(1, &["case 2 of 2"]);
}

#[test]
fn a_slip_beside_the_right_moves_is_shown_by_its_line() {
    let mut show = workspace("slip").command(&["show", "line", "--mine"]);
    feed(show.env("PRINT", "3\n*2\n*2"), "1 9 4").expect(1, &["line 1 is `3` for `2`"]);
}

#[test]
fn a_model_that_leaves_a_tie_open_is_at_fault() {
    let scratch = workspace("open tie");
    let ran = check(&scratch, "silent", "1 9 4", "2/*2/*2");
    assert!(!ran.expect(1, &["1 FAIL", "Add `read_path`"]).stdout.contains("WA"));
    // One path alone is the shortest here.
    check(&scratch, "silent", "3 3 6", "1/+1").expect(1, &["1 WA"]);

    let model = scratch.read("scripts/models/line.rs");
    let cost = &model[model.find("    fn cost").unwrap()..model.find("    fn limit").unwrap()];
    let own_search = "fn search(&self) -> Option<Vec<u32>> { model::bfs(self) }";
    scratch.write("scripts/models/line.rs", model.replace(cost, own_search));
    check(&scratch, "silent", "3 3 6", "1/+1").expect(1, &["1 FAIL", "Add `read_path`"]);
    check(&scratch, "", "1 9 4", "2/*2/*2").expect(1, &["1 FAIL", "Add `cost`"]);
    let mut show = scratch.command(&["show", "line", "--mine"]);
    feed(show.env("PRINT", "2\n*2\n*2"), "1 9 4").expect(2, &["Add `cost`"]);
}
