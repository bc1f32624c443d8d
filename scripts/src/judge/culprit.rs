//! Says which case of a multi-case file failed, and whether it fails on its own.

use super::compare::{line_start, lines};
use super::{Outcome, Program, Verdict, SHOWN_LINES};
use crate::cases::Sample;
use crate::model::{self, Layout, Request, Solved, Span, Split};
use crate::text;
use anyhow::Result;
use std::fmt;
use std::ops::Range;
use std::path::Path;

/// Cases that run in one process, with their answers.
pub struct Batch {
    input: String,
    answers: String,
    spans: Vec<Span>,
    layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    FailsAlone,
    /// Every case passes, and together they take too long.
    TooMany,
    /// The program answers the first cases and no more.
    StopsEarly,
    /// The case passes alone, and not in one run with the others.
    Company,
}

pub struct Culprit {
    pub index: usize,
    pub cause: Cause,
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::FailsAlone => "it also fails when run alone",
            Self::TooMany => "it passes when run alone, but the cases together take too long",
            Self::StopsEarly => "it passes when run alone, but the output stops before its answer",
            Self::Company => "it passes when run alone, but not in one run with the other cases",
        })
    }
}

/// The least count from 1 to `total` that `fails`, if all the larger ones do. It doubles first and
/// then halves, since runs on small counts are quick.
pub fn fewest(total: usize, mut fails: impl FnMut(usize) -> Result<bool>) -> Result<Option<usize>> {
    let mut passing = 0;
    let mut failing = total + 1;
    while passing + 1 < failing {
        let count = (2 * passing + 1).min(passing.midpoint(failing));
        if fails(count)? {
            failing = count;
        } else {
            passing = count;
        }
    }
    Ok((failing <= total).then_some(failing))
}

impl Batch {
    pub fn new(cases: &[Solved], layout: Layout) -> Self {
        let mut input = String::new();
        let mut answers = String::new();
        let mut spans = vec![];
        for (number, case) in (1..).zip(cases) {
            answers += &layout.heading(number);
            let input_start = input.len() as u32;
            let answer_start = answers.len() as u32;
            input += &case.input;
            answers += &case.answer;
            spans.push(Span(input_start, input.len() as u32, answer_start, answers.len() as u32));
        }
        Self { input, answers, spans, layout }
    }

    fn case(&self, index: usize) -> &str {
        &self.input[self.spans[index].input()]
    }

    /// The output for the first `count` cases.
    fn answers(&self, count: usize) -> &str {
        let end = self.spans[..count].last().map_or(0, |span| span.answer().end);
        &self.answers[..end]
    }

    /// For a run of these cases.
    pub fn files(&self, cases: Range<usize>) -> Sample {
        let spans = &self.spans[cases];
        let input = self.layout.input(spans.iter().map(|span| &self.input[span.input()]));
        let output = self.layout.output(spans.iter().map(|span| &self.answers[span.answer()]));
        Sample { input, output }
    }

    pub fn judge(&self, program: &Program, cases: Range<usize>) -> Result<Outcome> {
        program.judge_sample(self.files(cases))
    }

    /// `outcome` is that of the whole batch. `None` if its cases pass when they are laid out
    /// afresh.
    pub fn culprit(&self, program: &Program, outcome: &Outcome) -> Result<Option<Culprit>> {
        let total = self.spans.len();
        let mut earns_it = |count| Ok(self.judge(program, 0..count)?.verdict == outcome.verdict);
        let index = match outcome.line {
            // Lines past the end go to the last case, or to the first whose answer is missing.
            Some(line) => {
                let offset = line_start(self.answers.as_bytes(), line);
                self.spans.partition_point(|span| span.answer().end <= offset).min(total - 1)
            }
            // A crash or a hang loses buffered output, so only running again can tell.
            None => match fewest(total, &mut earns_it)? {
                Some(count) => count - 1,
                None => return Ok(None),
            },
        };
        let alone = self.judge(program, index..index + 1)?;
        let cause = if alone.passed() {
            self.why_not_together(program, outcome, index, &alone)?
        } else {
            Cause::FailsAlone
        };
        Ok(Some(Culprit { index, cause }))
    }

    fn why_not_together(
        &self,
        program: &Program,
        outcome: &Outcome,
        index: usize,
        alone: &Outcome,
    ) -> Result<Cause> {
        if outcome.verdict == Verdict::TimeLimit {
            // A hang comes from nowhere, where a slow program has used its time up on the way.
            let earlier = self.judge(program, 0..index)?;
            let is_slow = earlier.cpu() + alone.cpu() > program.limits.time / 2;
            return Ok(if is_slow { Cause::TooMany } else { Cause::Company });
        }
        let printed = lines(outcome.stdout.trim_ascii_end()).count();
        let lines_before = self.answers(index).lines().count();
        let stops_early = outcome.verdict == Verdict::WrongAnswer && printed <= lines_before;
        Ok(if stops_early { Cause::StopsEarly } else { Cause::Company })
    }
}

/// The case at fault in a test file, if the file has several and a model can tell them apart.
pub fn in_file(
    program: &Program,
    input: &Path,
    expected: &[u8],
    outcome: &Outcome,
) -> Result<Option<String>> {
    let Some(model) = &program.model else { return Ok(None) };
    let (input, input_file) = model::hand_over("input", &std::fs::read(input)?)?;
    let (answers, answers_file) = model::hand_over("expected", expected)?;
    let request = Request::Split { input: input_file, expected: Some(answers_file) };
    let Split { spans, .. } = model.ask(&request)?;
    let layout = model.facts()?.layout;
    let total = spans.len();
    let batch = Batch { input, answers, spans, layout };
    if total < 2 {
        return Ok(None);
    }
    let Some(Culprit { index, cause }) = batch.culprit(program, outcome)? else {
        return Ok(Some(
            "no one case is at fault: they pass when the file is laid out afresh".to_owned(),
        ));
    };
    let answer = &batch.answers(index + 1)[batch.answers(index).len()..];
    let stdout = &outcome.stdout;
    let mut printed = &stdout[line_start(stdout, batch.answers(index).lines().count())..];
    if index + 1 < total {
        printed = &printed[..line_start(printed, answer.lines().count())];
    }
    let blocks = text::case(batch.case(index).as_bytes(), answer.as_bytes(), printed, SHOWN_LINES);
    Ok(Some(format!("case {} of {total} fails; {cause}\n{blocks}", index + 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fewest_that_fail_are_found_in_few_runs_and_none_much_larger() {
        for least in 1..=101 {
            let mut asked = vec![];
            let found = fewest(100, |count| {
                asked.push(count);
                Ok(count >= least)
            });
            assert_eq!(found.unwrap(), Some(least).filter(|&least| least <= 100));
            assert!(asked.len() <= 14, "{asked:?}");
            assert!(asked.iter().all(|&count| count < 2 * least && count <= 100), "{asked:?}");
        }
    }

    #[test]
    fn any_stretch_of_a_batch_is_a_file_of_its_own() {
        let case =
            |text: &str| Solved { input: text.into(), answer: text.to_uppercase(), moves: 0 };
        let layout = Layout { counted: true, heading: "{}: ".into(), ..Layout::default() };
        let batch = Batch::new(&["a\n", "b\n", "c\n"].map(case), layout);
        let Sample { input, output } = batch.files(1..3);
        assert_eq!(input, "2\nb\nc\n");
        assert_eq!(output, "1: B\n2: C\n");
        assert_eq!([batch.answers(0), batch.answers(2)], ["", "1: A\n2: B\n"]);
    }
}
