//! Notices a learner's program that is held to more than any judge asks.

use crate::build::Builder;
use crate::model::{Model, Request};
use crate::text;
use crate::workspace::Problem;
use std::path::Path;

/// Points to `--like`, if the judge of `dialect` would send none of the inputs that failed in it.
pub fn hint(
    builder: &Builder,
    problem: &Problem,
    dialect: Option<&str>,
    failed: &[&Path],
) -> Option<String> {
    // A file that can be set to a dialect means to take all that ours take.
    let is_plain = !problem.header.is_attempt && !problem.has_dialect_constant;
    let puzzle = problem.puzzle.as_ref().filter(|puzzle| is_plain && puzzle.has_own_cases())?;
    let model = Model::new(builder, puzzle, dialect, true)?;
    let is_sent =
        |input: &&Path| model.ask(&Request::IsSent { input: input.into() }).unwrap_or(true);
    if failed.iter().any(is_sent) {
        return None;
    }
    let mut command = format!("{} NAME --like {}", text::script("new"), puzzle.name);
    if let Some(dialect) = dialect {
        command += &format!(" --judge {dialect}");
    }
    Some(format!(
        "The judge does not send such input as {} failed on. To be held only to what it sends,\n\
         put your code in the file from: {command}",
        problem.name
    ))
}
