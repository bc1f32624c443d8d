//! Runs random cases until one fails, then makes the failure as small as it can.

use super::cuts;
use super::source::Source;
use crate::judge::culprit::{fewest, Batch, Cause, Culprit};
use crate::judge::{Outcome, Program, Verdict};
use crate::model::Solved;
use anyhow::Result;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const LARGEST_BATCH: usize = 4096;
/// Batches grow while they take less than one part in this many of the time limit.
const QUICK_SHARE: u32 = 10;
/// Shrinking then stops with the smallest input found so far.
const SHRINK_TIME: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Failure {
    pub cases: Vec<Solved>,
    pub outcome: Outcome,
    pub cause: Cause,
}

pub struct Engine<'a> {
    pub program: &'a Program<'a>,
    pub source: &'a mut dyn Source,
}

/// Shorter text first, then a shorter path, then fewer pieces or lights and lower digits.
fn weight(case: &Solved) -> (usize, usize, usize) {
    (case.input.len(), case.moves, case.input.bytes().map(usize::from).sum())
}

impl Engine<'_> {
    pub fn batch(&self, cases: &[Solved]) -> Batch {
        Batch::new(cases, self.source.layout())
    }

    fn judge(&self, cases: &[Solved]) -> Result<Outcome> {
        self.batch(cases).judge(self.program, 0..cases.len())
    }

    /// How many cases were tried, and the first failure. `progress` hears of each batch that
    /// passes, and of the time that is left.
    pub fn hunt(
        &mut self,
        time: Duration,
        progress: impl Fn(usize, Duration),
    ) -> Result<(usize, Option<Failure>)> {
        let most = if self.source.has_batches() { LARGEST_BATCH } else { 1 };
        let mut tried = 0;
        let mut size = 2;
        // The clock starts after the first batch, for which the helpers are compiled.
        let mut started: Option<Instant> = None;
        while started.is_none_or(|started| started.elapsed() < time) {
            let mut cases = vec![];
            // Two at least where a run may hold them, as only then can state be left over.
            while cases.len() < most.min(2) {
                cases.extend(self.source.random(tried + cases.len(), size.min(most))?);
            }
            let outcome = self.judge(&cases)?;
            tried += cases.len();
            // A right but slow solution must not be handed more than it can finish.
            let is_quick = outcome.cpu() < self.program.limits.time / QUICK_SHARE;
            size = if is_quick { size * 2 } else { size / 2 };
            size = size.clamp(2, LARGEST_BATCH);
            if let Some(failure) = self.isolate(cases, outcome)? {
                return Ok((tried, Some(failure)));
            }
            let spent = started.get_or_insert_with(Instant::now).elapsed();
            progress(tried, time.saturating_sub(spent));
        }
        Ok((tried, None))
    }

    /// The fewest of these cases that fail. `None` if they pass, or are only too many for the time.
    fn isolate(&mut self, cases: Vec<Solved>, outcome: Outcome) -> Result<Option<Failure>> {
        if outcome.passed() {
            return Ok(None);
        }
        if cases.len() == 1 {
            return Ok(Some(Failure { cases, outcome, cause: Cause::FailsAlone }));
        }
        let Culprit { index, cause } = match self.batch(&cases).culprit(self.program, &outcome)? {
            Some(culprit) => culprit,
            // It failed once and passes now. At the edge of the time limit that is no fault.
            None if outcome.verdict == Verdict::TimeLimit => return Ok(None),
            None => return Ok(Some(Failure { cases, outcome, cause: Cause::Company })),
        };
        let fewer = match cause {
            Cause::TooMany => return Ok(None),
            Cause::FailsAlone => vec![cases[index].clone()],
            Cause::StopsEarly | Cause::Company => self.fewest_together(&cases[..=index.max(1)])?,
        };
        let again = self.judge(&fewer)?;
        if again.passed() {
            return Ok(Some(Failure { cases, outcome, cause }));
        }
        Ok(Some(Failure { cases: fewer, outcome: again, cause }))
    }

    /// Of cases that fail only together. The last to begin a failing run is the one that spoils it.
    fn fewest_together(&self, cases: &[Solved]) -> Result<Vec<Solved>> {
        let last = |count: usize| &cases[cases.len() - count..];
        let length = fewest(cases.len(), |count| Ok(!self.judge(last(count))?.passed()))?;
        let run = length.map_or(cases, last);
        let ends = vec![run[0].clone(), run[run.len() - 1].clone()];
        Ok(if self.judge(&ends)?.passed() { run.to_vec() } else { ends })
    }

    /// Replaces each case by lighter ones, for as long as the verdict stays. With `cutting`, those
    /// include pieces cut from its text, which only a source that validates can call legal.
    pub fn shrink(&mut self, mut failure: Failure, cutting: bool) -> Result<Failure> {
        let deadline = Instant::now() + SHRINK_TIME;
        for index in (0..failure.cases.len()).rev() {
            let mut tried = HashSet::new();
            while self.lighten(&mut failure, index, cutting, deadline, &mut tried)? {}
        }
        Ok(self.isolate(failure.cases.clone(), failure.outcome.clone())?.unwrap_or(failure))
    }

    /// Says whether a lighter case was found.
    fn lighten(
        &mut self,
        failure: &mut Failure,
        index: usize,
        cutting: bool,
        deadline: Instant,
        tried: &mut HashSet<String>,
    ) -> Result<bool> {
        let old = failure.cases[index].clone();
        let simpler = self.source.simpler(&old)?;
        let text = cuts::parse(&old.input);
        let cuts =
            cuts::smaller(&text).take_while(|_| cutting).map(|cut| (cuts::write(&cut), true));
        let candidates = simpler.into_iter().map(|input| (input, false)).chain(cuts);
        tried.insert(old.input.clone());
        for (input, is_cut) in candidates.take_while(|_| Instant::now() < deadline) {
            let is_worth_a_try = !input.trim().is_empty() && input.len() <= old.input.len();
            if !is_worth_a_try || !tried.insert(input.clone()) {
                continue;
            }
            // A lower number may have higher digits.
            let is_lighter = |new: &Solved| {
                weight(new) < weight(&old)
                    || is_cut && new.moves <= old.moves && new.input != old.input
            };
            let Some(new) = self.source.solve(input)?.filter(is_lighter) else {
                continue;
            };
            let mut cases = failure.cases.clone();
            cases[index] = new;
            let outcome = self.judge(&cases)?;
            if outcome.verdict == failure.outcome.verdict {
                failure.cases = cases;
                failure.outcome = outcome;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
