//! Runs a program on one input and gives the verdict.

pub mod attempt;
mod checker;
pub mod compare;
pub mod culprit;
mod ending;
mod excerpt;
mod expected;
mod files;
mod interactor;
mod lenient;
mod output;
mod overflow;
mod rules;
mod verdict;

pub use expected::Expected;
pub use rules::Rules;
pub use verdict::{Outcome, Verdict};

use crate::build::{Builder, Flavour, Helper};
use crate::cases::{Case, Sample};
use crate::header::Leniency;
use crate::model::Model;
use crate::run::{scratch, Limits, Run, Task};
use crate::workspace::Problem;
use crate::{saved, text};
use anyhow::Result;
use ending::bad_ending;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Of an input or an output that is shown whole.
pub const SHOWN_LINES: usize = 10;

/// A program, and all that decides its verdicts.
pub struct Program<'a> {
    pub builder: &'a Builder,
    pub problem: &'a Problem,
    pub executable: PathBuf,
    /// For its environment.
    pub variables: Vec<(String, String)>,
    /// The one that selects the dialect.
    pub argument: Option<OsString>,
    pub limits: Limits,
    /// Of its stderr and of its dialogue.
    pub shown_lines: usize,
    pub model: Option<Model<'a>>,
    checker: Option<Helper<'a>>,
    interactor: Option<Helper<'a>>,
    /// `None` when every byte counts.
    leniency: Option<Leniency>,
}

impl<'a> Program<'a> {
    pub fn new(
        builder: &'a Builder,
        problem: &'a Problem,
        executable: &Path,
        dialect: Option<&str>,
        rules: &Rules,
    ) -> Self {
        let header = &problem.header;
        let root = builder.root.as_path();
        let checkers = rules.checkers(problem);
        let checker = checkers.get(dialect.unwrap_or_default()).or(checkers.get(""));
        let checkers_folder = if rules.checker.is_some() { Path::new(".") } else { root };
        Self {
            builder,
            problem,
            executable: executable.to_owned(),
            variables: vec![],
            shown_lines: text::LAST_LINES,
            argument: problem.argument(dialect).map(OsString::from),
            limits: rules.limits(problem),
            model: Model::of(builder, problem, dialect),
            checker: checker.map(|command| Helper::new(builder, command, checkers_folder)),
            interactor: header
                .interactor
                .as_ref()
                .map(|command| Helper::new(builder, command, root)),
            leniency: rules.leniency(problem),
        }
    }

    /// Compiles the problem first.
    pub fn build(
        builder: &'a Builder,
        problem: &'a Problem,
        dialect: Option<&str>,
        rules: &Rules,
    ) -> Result<Self> {
        let built = builder.compile(&problem.path, Flavour::Judged)?;
        Ok(Self::new(builder, problem, &built.executable, dialect, rules))
    }

    /// One run of it, with no input yet.
    pub fn task(&self) -> Task {
        let mut task = Task::new([&self.executable], self.limits);
        task.add(&self.argument);
        Task { variables: self.variables.clone(), ..task }
    }

    pub fn judge_sample(&self, sample: Sample) -> Result<Outcome> {
        let input = scratch::file("input", sample.input)?;
        self.judge(&input, &Expected::output(sample.output))
    }

    pub fn judge(&self, input: &Path, expected: &Expected) -> Result<Outcome> {
        let (run, outcome) = match &self.interactor {
            Some(interactor) => interactor::judge(self, interactor, input, expected)?,
            None => {
                let run = self.run(self.task(), input)?;
                let outcome = self.judge_run(&run, input, expected)?;
                (run, outcome)
            }
        };
        Ok(Outcome { usage: Some(run.usage), stdout: run.stdout, stderr: run.stderr, ..outcome })
    }

    fn judge_run(&self, run: &Run, input: &Path, expected: &Expected) -> Result<Outcome> {
        if let Some(outcome) = bad_ending(run, self.limits, expected.rejection.as_deref()) {
            return Ok(outcome);
        }
        let Some(output) = &expected.output else { return Ok(Outcome::new(Verdict::Accepted, "")) };
        match &self.checker {
            Some(checker) if expected.rejection.is_none() => {
                checker::judge(checker, input, &run.stdout, output)
            }
            _ => output::judge(self, input, output, &run.stdout),
        }
    }

    /// A case with no answer fails, but its author may want to see what the program makes of it.
    pub fn judge_case(&self, case: &Case) -> Result<(Expected, Outcome)> {
        let expected = Expected::of(case)?;
        let mut outcome = self.judge(&case.input, &expected)?;
        // The mark is an editor's, except among a puzzle's own cases, where it is there to be coped
        // with.
        if !outcome.passed() && self.problem.header.prefix.is_none() && self.leniency.is_some() {
            if let Some(unmarked) = fs::read(&case.input)?.strip_prefix(saved::BYTE_ORDER_MARK) {
                outcome = self.judge(&scratch::file("unmarked", unmarked)?, &expected)?;
            }
        }
        if expected.output.is_none() && expected.rejection.is_none() && self.interactor.is_none() {
            let missing = format!("{} is missing", text::quote_path(&case.output));
            let printed = text::block("the program printed", &outcome.stdout, SHOWN_LINES);
            outcome.detail = text::lines([missing, printed, outcome.detail]);
            outcome.verdict = Verdict::Unjudged;
        }
        Ok((expected, outcome))
    }

    /// What else helps to find the cause of a failure: the last lines of stderr, and an overflow.
    pub fn clues(&self, input: &Path, outcome: &Outcome) -> String {
        let overflow = overflow::find(self, input, outcome.verdict);
        let stderr =
            self.builder.relative(&text::tail("stderr", &outcome.stderr, self.shown_lines));
        text::lines([stderr, overflow.unwrap_or_default()])
    }

    fn run(&self, task: Task, input: &Path) -> Result<Run> {
        let files = &self.problem.header.files;
        match &self.interactor {
            Some(interactor) => Ok(interactor::converse(interactor, task, input, b"")?.program),
            None => files::run(task, files, input),
        }
    }
}
