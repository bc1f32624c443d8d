//! Where cases and their right answers come from: a model, or the user's commands.

use crate::build::{Builder, Helper};
use crate::judge::SHOWN_LINES;
use crate::model::{Facts, Layout, Model, Request, Solved};
use crate::run::{scratch, Limits, Run, Task};
use crate::text::{self, block};
use anyhow::{ensure, Context, Result};
use std::time::{Duration, Instant};

/// A brute force may hang on an input that shrinking has broken, so there it gets less time.
const WHILE_SHRINKING: Limits = Limits { time: Duration::from_secs(2), ..Limits::HELPER };
/// Shrinking asks the generator for so many fresh inputs, or for so long.
const FRESH_INPUTS: usize = 300;
const FRESH_TIME: Duration = Duration::from_secs(3);

pub trait Source {
    fn layout(&self) -> Layout {
        Layout::default()
    }

    /// Whether one run may hold several cases.
    fn has_batches(&self) -> bool {
        false
    }

    /// The cases from number `first` on: one at least, and `most` at most.
    fn random(&mut self, first: usize, most: usize) -> Result<Vec<Solved>>;

    /// Inputs to try in the place of a failing one, the most promising first.
    fn simpler(&mut self, case: &Solved) -> Result<Vec<String>>;

    /// `None` if the input has no answer, or is found to be illegal.
    fn solve(&mut self, input: String) -> Result<Option<Solved>>;

    /// Whether `solve` finds out every illegal input.
    fn validates(&self) -> bool;

    /// The range of the random cases so far.
    fn coverage(&mut self) -> Result<String>;
}

pub struct Modelled<'a> {
    pub model: &'a Model<'a>,
    pub facts: Facts,
    pub seed: u64,
}

impl Source for Modelled<'_> {
    fn layout(&self) -> Layout {
        self.facts.layout.clone()
    }

    fn has_batches(&self) -> bool {
        !self.facts.one_case
    }

    fn random(&mut self, first: usize, most: usize) -> Result<Vec<Solved>> {
        self.model.ask(&Request::Random { seed: self.seed, first, most })
    }

    fn simpler(&mut self, case: &Solved) -> Result<Vec<String>> {
        self.model.ask(&Request::Simpler { case: case.input.clone(), seed: self.seed })
    }

    fn solve(&mut self, case: String) -> Result<Option<Solved>> {
        self.model.ask(&Request::Solve { case })
    }

    fn validates(&self) -> bool {
        true
    }

    fn coverage(&mut self) -> Result<String> {
        self.model.ask(&Request::Coverage)
    }
}

/// Who knows the answers to generated inputs.
pub enum Solver<'a> {
    Brute(Helper<'a>),
    Model(&'a Model<'a>),
    /// It judges for itself, and needs none.
    Interactor,
}

pub struct Commands<'a> {
    generator: Helper<'a>,
    validator: Option<Helper<'a>>,
    solver: Solver<'a>,
    /// For the next input.
    seed: u64,
    sizes: Vec<usize>,
    fresh: Option<Vec<String>>,
}

impl<'a> Commands<'a> {
    pub fn new(
        builder: &'a Builder,
        generator: &str,
        validator: Option<&str>,
        solver: Solver<'a>,
        seed: u64,
    ) -> Self {
        let generator = Helper::new(builder, generator, ".");
        let validator = validator.map(|command| Helper::new(builder, command, "."));
        Self { generator, validator, solver, seed, sizes: vec![], fresh: None }
    }

    fn generate(&mut self) -> Result<String> {
        let seed = self.seed.to_string();
        self.seed = self.seed.wrapping_add(1);
        let task = self.generator.task(&[seed.as_ref()], Limits::HELPER)?;
        let made = task.run()?;
        ensure!(made.code() == Some(0), "on seed {seed}, the generator {}", made.ending());
        ensure!(
            !made.stdout.trim_ascii().is_empty(),
            "on seed {seed}, the generator printed nothing"
        );
        String::from_utf8(made.stdout)
            .with_context(|| format!("on seed {seed}, the generator's output"))
    }

    /// The case with its answer, or else which command refused it and how.
    fn answer(&self, input: String, limits: Limits) -> Result<Result<Solved, String>> {
        let file = scratch::file("input", &input)?;
        let refusal = |role, run: Run| {
            format!("the {role} {}\n{}", run.ending(), block("input", &input, SHOWN_LINES))
        };
        if let Some(validator) = &self.validator {
            let run = validator.task(&[], limits)?.reading(&file).run()?;
            if run.code() != Some(0) {
                return Ok(Err(refusal("validator", run)));
            }
        }
        let (role, task) = match &self.solver {
            Solver::Brute(brute) => ("brute force", brute.task(&[], limits)?),
            Solver::Model(model) => ("model", Task::new(model.command()?, limits)),
            Solver::Interactor => return Ok(Ok(Solved { input, answer: String::new(), moves: 0 })),
        };
        let run = task.reading(&file).run()?;
        if run.code() != Some(0) {
            return Ok(Err(refusal(role, run)));
        }
        let answer =
            String::from_utf8(run.stdout).with_context(|| format!("the {role}'s output"))?;
        Ok(Ok(Solved { input, answer, moves: 0 }))
    }
}

impl Source for Commands<'_> {
    fn random(&mut self, _: usize, _: usize) -> Result<Vec<Solved>> {
        let seed = self.seed;
        let input = self.generate()?;
        self.sizes.push(input.len());
        let solved = self.answer(input, Limits::HELPER)?;
        Ok(vec![solved.map_err(|refusal| anyhow::anyhow!("on seed {seed}, {refusal}"))?])
    }

    fn simpler(&mut self, _: &Solved) -> Result<Vec<String>> {
        if self.fresh.is_none() {
            let started = Instant::now();
            let turns = (0..FRESH_INPUTS).take_while(|_| started.elapsed() < FRESH_TIME);
            // What goes wrong with the generator now must not hide the failure that was found.
            let mut fresh: Vec<_> = turns.map_while(|_| self.generate().ok()).collect();
            fresh.sort_by_key(String::len);
            self.fresh = Some(fresh);
        }
        Ok(self.fresh.clone().unwrap_or_default())
    }

    fn solve(&mut self, input: String) -> Result<Option<Solved>> {
        Ok(self.answer(input, WHILE_SHRINKING)?.ok())
    }

    fn validates(&self) -> bool {
        self.validator.is_some()
    }

    fn coverage(&mut self) -> Result<String> {
        let least = self.sizes.iter().copied().min().unwrap_or(0);
        let most = self.sizes.iter().copied().max().unwrap_or(0);
        Ok(format!("inputs of {least} to {}", text::count(most, "byte")))
    }
}
