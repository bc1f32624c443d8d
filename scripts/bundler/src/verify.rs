//! Puts a bundle to the compiler as judges would, and to the test cases.

use super::editions;
use super::inline::{Bundle, Crate};
use super::rustc::{errors, Compiler, Diagnostic, Setting};
use anyhow::{bail, Result};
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
    /// Each with whether the bundle has to pass in it. The solution is known to compile in the
    /// first.
    pub settings: Vec<(Setting, bool)>,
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
        if findings.iter().any(|it| matches!(it, Finding::DoesNotCompile(_)))
            && editions::migrate(self.compiler, bundle)?
        {
            findings = self.findings(bundle)?;
        }
        let mut lines = vec![];
        for ((setting, is_required), finding) in self.settings.iter().zip(findings) {
            let fault = match finding {
                Finding::Passes if self.cases.is_empty() => Ok("compiles".to_owned()),
                Finding::Passes => {
                    Ok(format!("compiles, AC on {}", text::count(self.cases.len(), "local case")))
                }
                Finding::Fails(fault) => Err(fault),
                Finding::DoesNotCompile(said) => {
                    let errors = errors(&said).unwrap_or_default();
                    let culprits = culprits(bundle, &said);
                    if lines.is_empty()
                        && setting.edition == self.edition()?
                        && !culprits.is_empty()
                    {
                        let advice =
                            if bundle.crates.iter().any(|it| it.library.package.source.is_some()) {
                                "; a judge that has a crate takes --keep-crates"
                            } else {
                                ""
                            };
                        bail!("cannot inline the crate {culprits}{advice}\n{errors}");
                    }
                    Err(format!("does not compile in {setting}:\n{errors}"))
                }
            };
            let judges =
                JUDGES.iter().find(|judges| judges.0 == setting.edition).map_or("", |it| it.1);
            lines.push(match fault {
                Ok(success) => format!("{setting}: {success}"),
                Err(fault) if *is_required => bail!("the bundle {fault}"),
                Err(fault) => {
                    format!("note: do not paste it into {judges}, as it {}", text::head(fault, 12))
                }
            });
        }
        Ok(lines.join("\n"))
    }

    fn edition(&self) -> Result<&str> {
        Ok(&self.compiler.builder.crates()?.edition)
    }

    fn findings(&self, bundle: &Bundle) -> Result<Vec<Finding>> {
        let mut findings = vec![];
        let try_one = |it: &(Setting, bool)| self.finding(bundle, &it.0);
        run::in_parallel(&self.settings, try_one, |_, finding| {
            finding.map(|it| findings.push(it))
        })?;
        Ok(findings)
    }

    fn finding(&self, bundle: &Bundle, setting: &Setting) -> Result<Finding> {
        let (executable, said) = self.compiler.build(&bundle.source, setting)?;
        if errors(&said).is_some() {
            return Ok(Finding::DoesNotCompile(said));
        }
        let own = self.edition()?;
        if let Some(change) = editions::change_of_meaning(self.compiler, bundle, own, setting)? {
            return Ok(Finding::Fails(format!(
                "may do another thing in {setting}:\n{}",
                text::head(change.trim_end(), 24)
            )));
        }
        let mut program = Program::new(
            self.compiler.builder,
            self.problem,
            &executable,
            self.dialect,
            self.rules,
        );
        // A judge passes no argument.
        program.argument = None;
        program.variables = setting.variables();
        for case in self.cases {
            let (_, outcome) = program.judge_case(case)?;
            if !outcome.passed() {
                let hint = attempt::hint(
                    self.compiler.builder,
                    self.problem,
                    self.dialect,
                    &[&case.input],
                );
                let detail = text::lines([
                    outcome.detail.clone(),
                    program.clues(&case.input, &outcome),
                    hint.unwrap_or_default(),
                ]);
                return Ok(Finding::Fails(format!(
                    "gets {} on {} in {setting}:\n{detail}",
                    outcome.verdict, case.name
                )));
            }
        }
        Ok(Finding::Passes)
    }
}

/// The crates that are to blame for a compiler's errors, when the solution itself compiles.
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
