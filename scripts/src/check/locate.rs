//! Says which case of a multi-case file failed, and whether it fails on its own.

use crate::judge::{compare, Expected, Outcome, Program, Verdict};
use crate::puzzles::Puzzle;
use crate::run::Runner;
use crate::text::block;
use anyhow::Result;
use std::path::Path;

const SHOWN_LINES: usize = 6;

/// A test file cut into cases. Answers come from its `.out`, which may be beyond the model's reach.
struct Parts<'a> {
    puzzle: &'a dyn Puzzle,
    inputs: Vec<&'a str>,
    output: &'a [u8],
    /// Where each answer starts in `output`, and where the last one ends.
    bounds: Vec<usize>,
}

impl<'a> Parts<'a> {
    /// `None` unless the whole input is well formed.
    fn new(puzzle: &'a dyn Puzzle, input: &'a str, output: &'a [u8]) -> Option<Self> {
        let (mut inputs, mut bounds, mut end) = (vec![], vec![0], 0);
        for case in puzzle.cases(input) {
            let (text, case) = case.ok()?;
            end += puzzle.first_answer(&case, &output[end..]).len();
            inputs.push(text);
            bounds.push(end);
        }
        Some(Self { puzzle, inputs, output, bounds })
    }

    fn judge(
        &self,
        runner: &mut Runner,
        program: &Program,
        from: usize,
        to: usize,
    ) -> Result<Outcome> {
        let input = self.puzzle.file(&self.inputs[from..to]);
        program.judge_text(runner, input, &self.output[self.bounds[from]..self.bounds[to]])
    }

    /// The case whose answer holds a line of the output. Lines past the end go to the last case.
    fn case_at_line(&self, line: usize) -> usize {
        let offset: usize = compare::lines(self.output).take(line).map(<[u8]>::len).sum();
        (self.bounds.partition_point(|&start| start <= offset) - 1).min(self.inputs.len() - 1)
    }

    /// The first case that earns `verdict` when it follows those before it. A crash or a hang loses
    /// buffered output, so this reruns ever longer beginnings of the file, then bisects.
    fn first_to_earn(
        &self,
        runner: &mut Runner,
        program: &Program,
        verdict: Verdict,
    ) -> Result<usize> {
        let (mut passing, mut failing) = (0, self.inputs.len());
        while passing + 1 < failing {
            let count = (2 * passing + 1).min(passing.midpoint(failing));
            if self.judge(runner, program, 0, count)?.verdict == verdict {
                failing = count;
            } else {
                passing = count;
            }
        }
        Ok(passing)
    }

    /// What the program printed in the place of a case's answer.
    fn printed<'b>(&self, index: usize, stdout: &'b [u8]) -> &'b [u8] {
        let lines_before = compare::lines(&self.output[..self.bounds[index]]).count();
        let rest = &stdout[compare::lines(stdout).take(lines_before).map(<[u8]>::len).sum()..];
        let case =
            self.puzzle.parse(self.inputs[index]).ok().filter(|_| index + 1 < self.inputs.len());
        case.map_or(rest, |case| self.puzzle.first_answer(&case, rest))
    }
}

pub fn culprit(
    runner: &mut Runner,
    program: &Program,
    input: &Path,
    expected: &Expected,
    outcome: &Outcome,
) -> Result<Option<String>> {
    let (Some(puzzle), Some(output), None) =
        (&program.puzzle, &expected.output, &expected.rejection)
    else {
        return Ok(None);
    };
    let input = std::fs::read(input)?;
    let input = String::from_utf8_lossy(&input);
    let parts = Parts::new(&**puzzle, &input, compare::as_typed(output));
    let Some(parts) = parts.filter(|parts| parts.inputs.len() > 1) else { return Ok(None) };
    let index = match outcome.line {
        Some(line) => parts.case_at_line(line),
        None => parts.first_to_earn(runner, program, outcome.verdict)?,
    };
    let alone = parts.judge(runner, program, index, index + 1)?;
    let passes_alone = alone.passed();
    // With no earlier case to blame, the fault is in how the file is laid out, or comes and goes.
    if passes_alone
        && outcome.line.is_none()
        && parts.judge(runner, program, 0, index + 1)?.passed()
    {
        return Ok(Some(
            "no one case is at fault: they pass when the file is laid out afresh".to_owned(),
        ));
    }
    let note = match outcome.verdict {
        _ if !passes_alone => "it also fails when run alone",
        _ if index == 0 => "it passes when run alone",
        Verdict::TimeLimit => "it passes when run alone: either state is left over from an earlier case, or the cases are too slow together",
        _ => "it passes when run alone: look for state left over from an earlier case",
    };
    Ok(Some(itertools::join(
        [
            format!("case {} of {} fails; {note}", index + 1, parts.inputs.len()),
            block("input", parts.inputs[index], SHOWN_LINES),
            block(
                "expected",
                &parts.output[parts.bounds[index]..parts.bounds[index + 1]],
                SHOWN_LINES,
            ),
            block("actual", parts.printed(index, &outcome.stdout), SHOWN_LINES),
        ],
        "\n",
    )))
}
