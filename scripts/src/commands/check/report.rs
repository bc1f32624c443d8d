//! Prints a line per case, as text or JSON, and the summary.

use super::plan::Part;
use crate::judge::{Outcome, Rules, Verdict};
use crate::text::{self, printable, BAD, GOOD};
use crate::workspace::Problem;
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::io::Write;

pub struct Report<'a> {
    json: bool,
    rules: &'a Rules,
    binary_width: usize,
    case_width: usize,
    /// The binary whose limits were shown last.
    introduced: &'a str,
    counts: BTreeMap<Verdict, usize>,
    stdout: anstream::Stdout,
}

impl<'a> Report<'a> {
    pub fn new(json: bool, parts: &[Part], rules: &'a Rules) -> Self {
        let binaries = parts.iter().filter_map(|part| Some(part.problem?.label.len()));
        let cases = parts.iter().flat_map(|part| &part.cases).map(|case| case.name.len());
        Self {
            json,
            rules,
            binary_width: binaries.max().unwrap_or(0),
            case_width: cases.max().unwrap_or(0),
            introduced: "",
            counts: BTreeMap::new(),
            stdout: anstream::stdout(),
        }
    }

    pub fn add(
        &mut self,
        problem: Option<&'a Problem>,
        case: Option<&str>,
        outcome: &Outcome,
    ) -> Result<()> {
        *self.counts.entry(outcome.verdict).or_default() += 1;
        let binary = problem.map(|problem| problem.label.as_str());
        if self.json {
            return Ok(self.stdout.write_all((json(binary, case, outcome) + "\n").as_bytes())?);
        }
        if let Some(problem) = problem.filter(|it| it.label != self.introduced && it.flaw.is_none())
        {
            self.introduced = &problem.label;
            let name = printable(&problem.label);
            writeln!(self.stdout, "{name}: {}", printable(self.rules.describe(problem)))?;
            for note in &problem.header.notes {
                writeln!(self.stdout, "{name}: {note}")?;
            }
        }
        Ok(self.stdout.write_all((self.lines(binary, case, outcome) + "\n").as_bytes())?)
    }

    fn lines(&self, binary: Option<&str>, case: Option<&str>, outcome: &Outcome) -> String {
        let verdict = outcome.verdict;
        let style = match verdict {
            Verdict::Accepted => GOOD,
            Verdict::Skipped => anstyle::Style::new(),
            _ => BAD,
        };
        let [binary, case] = [binary, case].map(|name| printable(name.unwrap_or("-")));
        let Self { binary_width, case_width, .. } = *self;
        let mut lines =
            format!("{style}{verdict:4}{style:#} {binary:binary_width$}  {case:case_width$}");
        if let Some(usage) = outcome.usage {
            lines += &format!(" {:8.1} ms {:6.1} MiB", usage.milliseconds(), usage.mebibytes());
        }
        format!("{}\n{}", lines.trim_end(), text::indent(&outcome.detail)).trim_end().to_owned()
    }

    /// Whether everything passed. A run that judged nothing has not.
    pub fn finish(mut self, leftovers: Option<String>) -> Result<bool> {
        match leftovers {
            Some(leftovers) if self.json => eprintln!("{leftovers}"),
            Some(leftovers) => writeln!(self.stdout, "{leftovers}")?,
            None => {}
        }
        let skipped = self.counts.remove(&Verdict::Skipped);
        ensure!(!self.counts.is_empty(), "no test cases were found");
        let passed = self.counts.remove(&Verdict::Accepted).unwrap_or(0);
        let failed: usize = self.counts.values().sum();
        let style = if failed == 0 { GOOD } else { BAD };
        let mut summary = format!("{style}{passed} passed, {failed} failed{style:#}");
        if failed > 0 {
            let mut kinds = self.counts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
            summary += &format!(" ({})", kinds.join(", "));
        }
        if let Some(count) = skipped {
            summary += &format!(", {count} skipped");
        }
        if !self.json {
            writeln!(self.stdout, "{summary}")?;
        }
        Ok(failed == 0)
    }
}

fn json(binary: Option<&str>, case: Option<&str>, outcome: &Outcome) -> String {
    let usage = outcome.usage.unwrap_or_default();
    let entry = serde_json::json!({
        "binary": binary,
        "case": case,
        "verdict": outcome.verdict.to_string(),
        "cpu_ms": usage.milliseconds(),
        "memory_kib": usage.peak_kib,
        "detail": outcome.detail,
    });
    entry.to_string()
}
