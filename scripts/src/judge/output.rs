//! Judges an output that has no checker, against the expected one.

use super::compare::Difference;
use super::{excerpt, lenient, Outcome, Program, Verdict};
use crate::header::Leniency;
use crate::model::{self, Fault, Replayed, Request};
use crate::{saved, text};
use anyhow::{bail, Context, Result};
use std::path::Path;

pub fn judge(program: &Program, input: &Path, expected: &[u8], actual: &[u8]) -> Result<Outcome> {
    let accepted = Ok(Outcome::new(Verdict::Accepted, ""));
    let leniency = program.leniency;
    if expected == actual {
        return accepted;
    }
    let typed = if leniency.is_some() { saved::as_typed(expected) } else { expected.into() };
    let Some(mut difference) = lenient::difference(&typed, actual, leniency) else {
        return accepted;
    };
    str::from_utf8(&typed).context("the expected output is not saved as UTF-8")?;
    let Replayed { expected: adapted, fault } = replay(program, input, &typed, actual)?;
    if let Some(adapted) = &adapted {
        let Some(remaining) = lenient::difference(adapted.as_bytes(), actual, leniency) else {
            return accepted;
        };
        difference = remaining;
    }
    let fault = fault.filter(|fault| fault.line <= difference.line);
    if let (Some(Fault { is_models: true, text, .. }), Some(puzzle)) =
        (&fault, &program.problem.puzzle)
    {
        bail!(
            "the output is not the expected one, and may be right: {} {text}",
            text::quote_path(&puzzle.path)
        );
    }
    let fault = fault.map(|fault| text::printable(fault.text));
    let expected = adapted.as_ref().map_or(&*typed, String::as_bytes);
    Ok(refusal(program, &difference, expected, actual, fault))
}

/// Has the model follow the paths in an output, since another path may be just as right.
fn replay(program: &Program, input: &Path, expected: &[u8], actual: &[u8]) -> Result<Replayed> {
    let Some(model) = &program.model else { return Ok(Replayed::default()) };
    let file = |name, bytes| model::hand_over(name, bytes).map(|(_, file)| file);
    let input = std::fs::read(input)?;
    let input = file("input", &input)?;
    let expected = file("expected", expected)?;
    let actual = file("actual", actual)?;
    let leniency = program.leniency.unwrap_or_default();
    model.ask(&Request::Replay { input, expected, actual, leniency })
}

/// PE or WA, and the header line that would let the output pass, if one would.
fn refusal(
    program: &Program,
    difference: &Difference,
    expected: &[u8],
    actual: &[u8],
    fault: Option<String>,
) -> Outcome {
    let given = program.leniency.unwrap_or_default();
    // Where line breaks do not count, the two lines that differ need not begin at the same word.
    let (wanted, got) = if given.tokens {
        (expected, actual)
    } else {
        (&expected[difference.expected..], &actual[difference.actual..])
    };
    let enough = lenient::least_to_pass(wanted, got, given);
    let is_layout = enough.is_some_and(|it| Leniency { tokens: given.tokens, ..it } == given);
    let mut parts = vec![excerpt::around(difference, expected, actual)];
    // Where only the layout is wrong, the model looked for the moves on the wrong line.
    if !is_layout {
        parts.extend(fault);
    }
    // An attempt's statement is known, and allows no more.
    let may_allow_more = program.leniency.is_some() && !program.problem.header.is_attempt;
    if let Some(enough) = enough.filter(|_| may_allow_more) {
        parts.push(format!("if the statement allows this, add the line: //! compare: {enough}"));
    }
    let detail = text::lines(parts);
    let verdict = if is_layout { Verdict::Presentation } else { Verdict::WrongAnswer };
    Outcome { line: Some(difference.line), ..Outcome::new(verdict, detail) }
}
