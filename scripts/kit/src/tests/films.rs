//! What is drawn of a program's own path.

use super::line::{Line, OwnSearch};
use super::{case, lines};
use crate::film::film;
use crate::protocol::{Film, Subject};
use crate::Model;

fn of_printed<M: Model>(input: &str, printed: &str) -> Result<Film, String> {
    film(&case::<M>(input), &Subject::Printed(lines(printed)), false)
}

#[test]
fn a_slip_beside_the_right_moves_is_shown_by_its_line() {
    let fault = |printed| of_printed::<Line>("1 9 4", printed).unwrap().fault;
    assert_eq!(fault("2/*2/*2"), None);
    assert_eq!(fault("3/*2/*2").unwrap(), "the moves are right, but line 1 is `3` for `2`");
}

#[test]
fn no_path_is_judged_where_the_model_keeps_its_cost_secret() {
    assert!(of_printed::<OwnSearch>("1 9 4", "2/*2/*2").is_err_and(|it| it.contains("Add `cost`")));
}
