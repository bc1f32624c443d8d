//! Prints a line per case, as text or JSON, and the summary.

use crate::cases::Case;
use crate::judge::{Outcome, Verdict};
use crate::text::{self, printable, BAD, GOOD};
use crate::workspace::Problem;
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::io::Write;

pub struct Report {
    json: bool,
    /// Of the columns for the binary and the case.
    widths: (usize, usize),
    counts: BTreeMap<Verdict, usize>,
    stdout: anstream::Stdout,
}

impl Report {
    pub fn new(json: bool, plan: &[(&Problem, Vec<Case>)]) -> Self {
        let binaries = plan.iter().map(|(problem, _)| problem.name.len());
        let cases = plan.iter().flat_map(|(_, cases)| cases).map(|case| case.name.len());
        let widths = (binaries.max().unwrap_or(0), cases.max().unwrap_or(0));
        Self { json, widths, counts: BTreeMap::new(), stdout: anstream::stdout() }
    }

    pub fn add(
        &mut self,
        binary: Option<&str>,
        case: Option<&str>,
        outcome: &Outcome,
    ) -> Result<()> {
        *self.counts.entry(outcome.verdict).or_default() += 1;
        let entry =
            if self.json { json(binary, case, outcome) } else { self.lines(binary, case, outcome) };
        Ok(self.stdout.write_all((entry + "\n").as_bytes())?)
    }

    fn lines(&self, binary: Option<&str>, case: Option<&str>, outcome: &Outcome) -> String {
        let (style, verdict) = (if outcome.passed() { GOOD } else { BAD }, outcome.verdict);
        let [binary, case] = [binary, case].map(|name| printable(name.unwrap_or("-")));
        let (binary_width, case_width) = self.widths;
        let mut lines =
            format!("{style}{verdict:4}{style:#} {binary:binary_width$}  {case:case_width$}");
        if let Some((cpu, memory_kib)) = outcome.usage {
            lines += &format!(
                " {:8.1} ms {:6.1} MiB",
                cpu.as_secs_f64() * 1e3,
                memory_kib as f64 / 1024.0
            );
        }
        format!("{}\n{}", lines.trim_end(), text::indent(&outcome.detail)).trim_end().to_owned()
    }

    /// Whether everything passed. A run that judged nothing has not.
    pub fn finish(mut self) -> Result<bool> {
        ensure!(!self.counts.is_empty(), "no test cases were found");
        let passed = self.counts.remove(&Verdict::Accepted).unwrap_or(0);
        let failed: usize = self.counts.values().sum();
        if !self.json {
            let kinds =
                self.counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).join(", ");
            let (style, kinds) =
                if failed == 0 { (GOOD, kinds) } else { (BAD, format!(" ({kinds})")) };
            writeln!(self.stdout, "{style}{passed} passed, {failed} failed{style:#}{kinds}")?;
        }
        Ok(failed == 0)
    }
}

fn json(binary: Option<&str>, case: Option<&str>, outcome: &Outcome) -> String {
    let (cpu, memory_kib) = outcome.usage.unwrap_or_default();
    let entry = serde_json::json!({
        "binary": binary,
        "case": case,
        "verdict": outcome.verdict.to_string(),
        "cpu_ms": cpu.as_micros() as f64 / 1e3,
        "memory_kib": memory_kib,
        "detail": outcome.detail,
    });
    entry.to_string()
}
