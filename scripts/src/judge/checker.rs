//! Asks a user's checker, in testlib's way.

use super::{Outcome, Verdict};
use crate::build::Helper;
use crate::run::{scratch, Limits, Run};
use crate::{saved, text};
use anyhow::{bail, ensure, Result};
use std::path::Path;

pub fn judge(checker: &Helper, input: &Path, actual: &[u8], expected: &[u8]) -> Result<Outcome> {
    // testlib's readers stumble on a byte-order mark.
    let answer = scratch::file("answer", saved::as_typed(expected))?;
    let input = std::path::absolute(input)?;
    let output = scratch::file("output", actual)?;
    let ask = |output: &Path| {
        let arguments = [&input, output, &answer].map(Path::as_os_str);
        let task = checker.task(&arguments, Limits::HELPER)?;
        let mut run = task.run()?;
        run.stderr.append(&mut run.stdout);
        read_verdict("checker", &run)
    };
    let outcome = ask(&output)?;
    // A script that is missing or broken exits with 1 or 2 as well.
    if !outcome.passed() {
        let on_answer = ask(&answer)?;
        ensure!(on_answer.passed(), "given the expected output itself, {}", on_answer.detail);
    }
    Ok(outcome)
}

/// What testlib's exit codes mean. `role` names the program that gave one.
pub fn read_verdict(role: &str, run: &Run) -> Result<Outcome> {
    let said = String::from_utf8_lossy(&run.stderr);
    // `_pc(n)` exits with n, whatever that means otherwise.
    let is_partial = said.lines().any(|line| line.starts_with("partially correct"));
    let verdict = match (run.code(), points(&said)) {
        (Some(_), _) if is_partial => Verdict::WrongAnswer,
        (Some(0), _) | (Some(7), Some(1.0)) => {
            let message = text::tail(&format!("the {role} said"), &run.stderr, text::LAST_LINES);
            return Ok(Outcome::new(Verdict::Accepted, message));
        }
        (Some(1), _) | (Some(7), Some(..1.0)) => Verdict::WrongAnswer,
        (Some(2), _) => Verdict::Presentation,
        (Some(7), _) => bail!("full marks are `points 1`, and the {role} {}", run.ending()),
        (Some(42 | 43), _) => {
            bail!("Kattis's validators are not taken, and the {role} {}", run.ending())
        }
        _ => bail!("the {role} {}", run.ending()),
    };
    Ok(Outcome::new(verdict, format!("the {role} {}", run.ending())))
}

/// `quitp` prints "points", the number, and its message.
fn points(said: &str) -> Option<f64> {
    said.lines()
        .rev()
        .find_map(|line| line.strip_prefix("points ")?.split(' ').next()?.parse().ok())
}
