//! Puts a bundle to the compiler as judges would, and to the test cases.

use super::editions;
use super::inline::{Bundle, Crate};
use super::rustc::{errors, Compiler, Diagnostic, Setting};
use anyhow::{bail, ensure, Result};
use itertools::Itertools;
use tools::cases::Case;
use tools::judge::{attempt, Program, Rules};
use tools::workspace::Problem;
use tools::{run, text};

/// Who compiles in each edition, going by their published configurations.
const JUDGES: [(&str, &str); 2] = [("2021", "CSES or Kattis"), ("2024", "AtCoder or Luogu")];

pub struct Trial<'a> {
    pub compiler: &'a Compiler<'a>,
    pub problem: &'a Problem,
    pub dialect: Option<&'a str>,
    /// With none, the bundle is only compiled.
    pub cases: &'a [Case],
    pub rules: &'a Rules,
    /// That of the solution, which is known to compile in it.
    pub edition: &'a str,
    pub demands: Vec<Demand>,
}

/// A setting to try the bundle in.
pub struct Demand {
    pub setting: Setting,
    /// Otherwise a failure is only a note.
    pub is_required: bool,
}

enum Finding {
    Passes,
    DoesNotCompile(Vec<Diagnostic>),
    Fails(String),
}

impl Trial<'_> {
    /// The report, if all is well where it has to be.
    pub fn run(&self, bundle: &mut Bundle) -> Result<String> {
        let mut findings = self.findings(bundle)?;
        let compiles = !findings.iter().any(|it| matches!(it, Finding::DoesNotCompile(_)));
        if !compiles && editions::migrate(self.compiler, bundle)? {
            findings = self.findings(bundle)?;
        }
        if let Finding::DoesNotCompile(said) = &findings[0] {
            if self.demands[0].setting.edition == self.edition {
                blame_crates(bundle, said)?;
            }
        }
        let lines = self.demands.iter().zip(findings).map(|(it, finding)| self.line(it, finding));
        Ok(lines.collect::<Result<Vec<_>>>()?.join("\n"))
    }

    /// One line of the report, or an error if a requirement is not met.
    fn line(&self, demand: &Demand, finding: Finding) -> Result<String> {
        let setting = &demand.setting;
        let fault = match finding {
            Finding::Passes if self.cases.is_empty() => return Ok(format!("{setting}: compiles")),
            Finding::Passes => {
                let cases = text::count(self.cases.len(), "local case");
                return Ok(format!("{setting}: compiles, AC on {cases}"));
            }
            Finding::DoesNotCompile(said) => {
                format!("does not compile in {setting}:\n{}", errors(&said).unwrap_or_default())
            }
            Finding::Fails(fault) => fault,
        };
        ensure!(!demand.is_required, "the bundle {fault}");
        let judges = JUDGES.iter().find(|(edition, _)| *edition == setting.edition);
        let judges = judges.map_or("", |(_, judges)| judges);
        Ok(format!("note: do not paste it into {judges}, as it {}", text::head(fault, 12)))
    }

    fn findings(&self, bundle: &Bundle) -> Result<Vec<Finding>> {
        let mut findings = vec![];
        let try_one = |demand: &Demand| self.finding(bundle, &demand.setting);
        run::in_parallel(&self.demands, try_one, |_, finding| {
            findings.push(finding?);
            Ok(())
        })?;
        Ok(findings)
    }

    fn finding(&self, bundle: &Bundle, setting: &Setting) -> Result<Finding> {
        let Self { compiler, problem, dialect, .. } = *self;
        let (executable, said) = compiler.build(&bundle.source, setting)?;
        if errors(&said).is_some() {
            return Ok(Finding::DoesNotCompile(said));
        }
        if let Some(change) = editions::change_of_meaning(compiler, bundle, self.edition, setting)?
        {
            let change = text::head(change.trim_end(), 24);
            return Ok(Finding::Fails(format!("may do another thing in {setting}:\n{change}")));
        }
        let mut program = Program::new(compiler.builder, problem, &executable, dialect, self.rules);
        // A judge passes no argument.
        program.argument = None;
        program.variables = setting.variables();
        for case in self.cases {
            let (_, outcome) = program.judge_case(case)?;
            if !outcome.passed() {
                let clues = program.clues(&case.input, &outcome);
                let hint = attempt::hint(compiler.builder, problem, dialect, &[&case.input]);
                let title = format!("gets {} on {} in {setting}:", outcome.verdict, case.name);
                let parts = [title, outcome.detail, clues, hint.unwrap_or_default()];
                return Ok(Finding::Fails(text::lines(parts)));
            }
        }
        Ok(Finding::Passes)
    }
}

/// An error, if the bundle has crates. The solution itself compiles.
fn blame_crates(bundle: &Bundle, said: &[Diagnostic]) -> Result<()> {
    if bundle.crates.is_empty() {
        return Ok(());
    }
    let has_published = bundle.crates.iter().any(|kept| kept.library.package.is_published());
    let advice = if has_published { "; a judge that has a crate takes --keep-crates" } else { "" };
    let errors = errors(said).unwrap_or_default();
    bail!("cannot inline the crate {}{advice}\n{errors}", culprits(bundle, said))
}

/// The crates that are to blame for a compiler's errors.
fn culprits(bundle: &Bundle, said: &[Diagnostic]) -> String {
    let spans = said.iter().filter(|it| it.is_error()).filter_map(|it| it.spans.first());
    let at_fault = spans.filter_map(|span| bundle.crate_at(span.range().start));
    let unread = bundle.crates.iter().filter(|kept| kept.fault.is_some());
    let mut culprits = unread.chain(at_fault).collect_vec();
    if culprits.is_empty() {
        culprits.extend(&bundle.crates);
    }
    let describe = |kept: &Crate| match &kept.fault {
        Some(fault) => format!("{} ({fault})", kept.library.package.name),
        None => kept.library.package.name.clone(),
    };
    culprits.into_iter().map(describe).unique().join(", ")
}
