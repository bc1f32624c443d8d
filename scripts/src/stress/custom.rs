//! Stress against a user's generator and brute force, shrinking an input of unknown format.

use super::{Failure, Oracle};
use crate::judge::Program;
use crate::run::{self, Limits, Run, Runner};
use crate::text::block;
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

pub struct Commands<'a> {
    pub program: &'a Program,
    pub generator: &'a str,
    pub brute: &'a str,
    /// For the next input.
    pub seed: u64,
}

/// The words of each line.
type Text = Vec<Vec<String>>;

impl Commands<'_> {
    fn ask_brute(&self, runner: &mut Runner, input: &[u8], limits: Limits) -> Result<Run> {
        runner.run(&run::shell(self.brute, []), &runner.file("input", input)?, limits)
    }

    fn attempt(&self, runner: &mut Runner, input: Vec<u8>, expected: Vec<u8>) -> Result<Failure> {
        let outcome = self.program.judge_text(runner, &input, expected.as_slice())?;
        Ok(Failure { input, expected, outcome, cases: 1 })
    }
}

impl Oracle for Commands<'_> {
    fn try_more(&mut self, runner: &mut Runner, _: Instant) -> Result<(usize, Option<Failure>)> {
        let seed = self.seed.to_string();
        self.seed = self.seed.wrapping_add(1);
        let made = runner.run(
            &run::shell(self.generator, [seed.as_ref()]),
            Path::new("/dev/null"),
            Limits::HELPER,
        )?;
        ensure!(made.code() == Some(0), "on seed {seed}, the generator {}", made.ending());
        ensure!(
            !made.stdout.trim_ascii().is_empty(),
            "on seed {seed}, the generator printed nothing"
        );
        let answer = self.ask_brute(runner, &made.stdout, Limits::HELPER)?;
        let input = block("input", &made.stdout, 10);
        ensure!(
            answer.code() == Some(0),
            "on seed {seed}, the brute force {}\n{input}",
            answer.ending()
        );
        let attempt = self.attempt(runner, made.stdout, answer.stdout)?;
        Ok((1, (!attempt.outcome.passed()).then_some(attempt)))
    }

    fn shrink(
        &mut self,
        runner: &mut Runner,
        mut failure: Failure,
        deadline: Instant,
    ) -> Result<Failure> {
        // A brute force may hang on an input that shrinking has broken.
        let limits = Limits { time: Limits::HELPER.time / 5, ..Limits::HELPER };
        let mut tried = HashSet::new();
        'smaller: loop {
            let input = String::from_utf8_lossy(&failure.input);
            let text: Text = input
                .lines()
                .map(|line| line.split_whitespace().map(str::to_owned).collect())
                .collect();
            for candidate in smaller(&text).take_while(|_| Instant::now() < deadline) {
                let input =
                    candidate.iter().map(|line| line.join(" ") + "\n").join("").into_bytes();
                if input.trim_ascii().is_empty() || !tried.insert(input.clone()) {
                    continue;
                }
                let answer = self.ask_brute(runner, &input, limits)?;
                if answer.code() == Some(0) {
                    let attempt = self.attempt(runner, input, answer.stdout)?;
                    if attempt.outcome.verdict == failure.outcome.verdict {
                        failure = attempt;
                        continue 'smaller;
                    }
                }
            }
            return Ok(failure);
        }
    }
}

/// Inputs with less in them, the boldest cuts first.
fn smaller(text: &Text) -> impl Iterator<Item = Text> + '_ {
    let places = move || {
        text.iter()
            .enumerate()
            .flat_map(|(row, line)| (0..line.len()).map(move |column| (row, column)))
    };
    let fewer_lines = runs(text.len()).flat_map(move |run| {
        let mut cut = text.clone();
        cut.drain(run.clone());
        with_count_lowered(cut, (run.start, 0), run.len(), text.len())
    });
    let fewer_words = text.iter().enumerate().flat_map(move |(row, line)| {
        runs(line.len()).filter(|run| run.len() < line.len()).flat_map(move |run| {
            let mut cut = text.clone();
            cut[row].drain(run.clone());
            with_count_lowered(cut, (row, run.start), run.len(), line.len())
        })
    });
    let lesser_words = places().flat_map(move |(row, column)| {
        lesser(&text[row][column]).into_iter().map(move |word| {
            let mut changed = text.clone();
            changed[row][column] = word;
            changed
        })
    });
    fewer_lines.chain(fewer_words).chain(lesser_words)
}

/// Halves of `0..length`, then quarters, and so on down to single items.
fn runs(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2).max(1)), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

/// Most formats say how many items follow. So after `removed` of `total` items were cut at `place`,
/// try lowering each of the first few numbers that could have counted them, and last none.
fn with_count_lowered(cut: Text, place: (usize, usize), removed: usize, total: usize) -> Vec<Text> {
    let words = cut.iter().enumerate().flat_map(|(row, line)| {
        line.iter().enumerate().map(move |(column, word)| ((row, column), word))
    });
    let counts = words
        .take_while(|&(at, _)| at < place)
        .filter_map(|(at, word)| Some((at, word.parse::<usize>().ok()?)));
    let lower = |((row, column), count): ((usize, usize), usize)| {
        let mut lowered = cut.clone();
        lowered[row][column] = (count - removed).to_string();
        lowered
    };
    let lowered = counts
        .filter(|&(_, count)| (removed..=total).contains(&count))
        .take(4)
        .map(lower)
        .collect_vec();
    lowered.into_iter().chain([cut]).collect()
}

/// Numbers nearer to 0, or the word with a part cut out.
fn lesser(word: &str) -> Vec<String> {
    if let Ok(number) = word.parse::<i128>() {
        let steps = std::iter::successors(Some(number), |step| Some(step / 2))
            .take_while(|&step| step != 0);
        return steps.map(|step| (number - step).to_string()).collect();
    }
    let letters = word.chars().collect_vec();
    let cuts = runs(letters.len()).filter(|run| run.len() < letters.len()).take(64);
    cuts.map(|run| letters[..run.start].iter().chain(&letters[run.end..]).collect()).collect()
}
