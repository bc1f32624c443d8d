//! Judges a program by its dialogue with an interactor, in testlib's way.

use super::{bad_ending, checker, Expected, Outcome, Program, Verdict};
use crate::build::Helper;
use crate::run::{scratch, Dialogue, Limits, Run, Task};
use crate::{saved, text};
use anyhow::{bail, ensure, Result};
use std::path::Path;

const DEADLOCK: &str = "it was waiting. Output is sent only once it is flushed, which #[fastout] \
    does at the end, and input! may wait for the end of the input, as input_interactive! does not";

/// What the interactor writes for a checker is left in the scratch file `tout`.
pub fn converse(interactor: &Helper, task: Task, input: &Path, answer: &[u8]) -> Result<Dialogue> {
    let files = [
        std::path::absolute(input)?,
        scratch::file("tout", "")?,
        scratch::file("answer", saved::as_typed(answer))?,
    ];
    let limits = Limits { time: Limits::HELPER.time + task.limits.time, ..Limits::HELPER };
    let arguments = files.each_ref().map(|file| file.as_os_str());
    let interactor = interactor.task(&arguments, limits)?;
    task.within(&scratch::empty_folder()?).talk_with(interactor)
}

pub fn judge(
    program: &Program,
    interactor: &Helper,
    input: &Path,
    expected: &Expected,
) -> Result<(Run, Outcome)> {
    let answer = expected.output.as_deref().unwrap_or_default();
    let dialogue = converse(interactor, program.task(), input, answer)?;
    let title = "the dialogue (> the program, < the interactor)";
    let ending = text::tail(title, dialogue.last_words.as_bytes(), program.shown_lines);
    let mut outcome = match verdict(program, &dialogue) {
        Ok(outcome) => outcome,
        Err(error) => bail!("{}", text::lines([error.to_string(), ending])),
    };
    if let Some(checker) = program.checker.as_ref().filter(|_| outcome.passed()) {
        let written = std::fs::read(scratch::path("tout")?)?;
        outcome = checker::judge(checker, input, &written, answer)?;
        ensure!(
            outcome.passed() || !answer.trim_ascii().is_empty(),
            "the case has no expected output to give the checker, and {}",
            outcome.detail
        );
    }
    outcome.detail = text::lines([outcome.detail, ending]);
    Ok((dialogue.program, outcome))
}

/// When one of the two ends badly the other soon does too, so the first to end counts.
fn verdict(program: &Program, dialogue: &Dialogue) -> Result<Outcome> {
    let Dialogue { interactor, interactor_ended_first, interactor_listened, .. } = dialogue;
    let ending = bad_ending(&dialogue.program, program.limits, None);
    let is_to_blame = !interactor_ended_first || interactor.code() == Some(0);
    if let Some(mut outcome) = ending.filter(|_| is_to_blame) {
        let has_waited = dialogue.program.usage.cpu < program.limits.time / 2;
        if outcome.verdict == Verdict::TimeLimit && has_waited && !interactor_ended_first {
            outcome.detail = text::lines([outcome.detail, DEADLOCK.to_owned()]);
        }
        return Ok(outcome);
    }
    let outcome = checker::read_verdict("interactor", interactor)?;
    // A script that is missing or crashes exits with 1 or 2, as if it had found a fault.
    let said = String::from_utf8_lossy(&interactor.stderr);
    let was_left_alone = !interactor_ended_first && said.contains("EOFError");
    let has_crashed = said.contains("Traceback (most recent call last)") && !was_left_alone;
    if !outcome.passed() && (has_crashed || *interactor_ended_first && !interactor_listened) {
        bail!("{}", outcome.detail);
    }
    Ok(outcome)
}
