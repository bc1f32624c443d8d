//! Calls the compiler as a judge would, and reads what it says.

use super::text::Edit;
use anyhow::Result;
use itertools::Itertools;
use serde::Deserialize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use tools::build::{Builder, Toolchain, Trial};
use tools::run::{scratch, Limits, Task};
use tools::text;

/// Codeforces compiles with this `cfg`, and Luogu sets a variable of the same name.
pub const ONLINE_JUDGE: &str = "ONLINE_JUDGE";
const SHOWN_LINES: usize = 24;

/// One way in which a judge may compile.
#[derive(Clone, PartialEq)]
pub struct Setting {
    pub edition: String,
    pub is_online: bool,
}

pub struct Compiler<'a> {
    pub builder: &'a Builder,
    pub linked: Linked,
}

/// The crates that a file may name.
#[derive(Clone, Copy, PartialEq)]
pub enum Linked {
    /// Bare `rustc` compiles it, as on the judge. Cargo builds the other two.
    Nothing,
    Published,
    Everything,
}

#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    level: String,
    code: Option<Code>,
    pub spans: Vec<Span>,
    children: Vec<Diagnostic>,
    pub rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
pub struct Span {
    pub file_name: String,
    byte_start: usize,
    byte_end: usize,
    pub is_primary: bool,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
}

impl Span {
    pub fn range(&self) -> Range<usize> {
        self.byte_start..self.byte_end
    }
}

impl Diagnostic {
    pub fn is(&self, lint: &str) -> bool {
        self.code.as_ref().is_some_and(|code| code.code == lint)
    }

    pub fn is_error(&self) -> bool {
        self.level == "error"
    }

    /// The changes that the compiler is sure of.
    pub fn fixes(&self) -> impl Iterator<Item = Edit> + '_ {
        let spans = self.children.iter().flat_map(|child| &child.spans);
        let sure = spans
            .filter(|span| span.suggestion_applicability.as_deref() == Some("MachineApplicable"));
        sure.filter_map(|span| Some((span.range(), span.suggested_replacement.clone()?)))
    }
}

/// The errors among them, if there are any, for a terminal.
pub fn errors(diagnostics: &[Diagnostic]) -> Option<String> {
    let errors = diagnostics
        .iter()
        .filter(|it| it.is_error())
        .filter_map(|it| it.rendered.as_ref())
        .join("");
    (!errors.is_empty()).then(|| text::head(errors.trim_end(), SHOWN_LINES))
}

impl Setting {
    pub fn variables(&self) -> Vec<(String, String)> {
        self.is_online.then(|| (ONLINE_JUDGE.to_owned(), "1".to_owned())).into_iter().collect()
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "edition {}{}",
            self.edition,
            if self.is_online { " with ONLINE_JUDGE" } else { "" }
        )
    }
}

impl Compiler<'_> {
    /// Type-checks a file. The `lints` are reported whatever it allows.
    pub fn lint(&self, file: &Path, setting: &Setting, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        let mut flags = lints.iter().map(|lint| format!("--force-warn={lint}")).collect_vec();
        // Cargo insists on a program, and this is the quickest way to one.
        let unoptimised = ["-Copt-level=0", "-Cdebug-assertions=off"];
        match self.linked {
            Linked::Nothing => flags.push("--emit=metadata".to_owned()),
            _ => flags.extend(unoptimised.map(str::to_owned)),
        }
        self.call(file, &scratch::path("linted")?, setting, flags)
    }

    /// Compiles `source`, alone in the scratch folder.
    pub fn build(&self, source: &str, setting: &Setting) -> Result<(PathBuf, Vec<Diagnostic>)> {
        let file = scratch::file("main.rs", source)?;
        let flags = vec!["-Cstrip=debuginfo".into()];
        let executable = scratch::path("main")?.with_extension(std::env::consts::EXE_EXTENSION);
        let said = self.call(&file, &executable, setting, flags)?;
        Ok((executable, said))
    }

    fn call(
        &self,
        file: &Path,
        executable: &Path,
        setting: &Setting,
        mut flags: Vec<String>,
    ) -> Result<Vec<Diagnostic>> {
        flags.extend(setting.is_online.then(|| format!("--cfg={ONLINE_JUDGE}")));
        flags.push(format!("--remap-path-prefix={}=", scratch::path("")?.display()));
        let trial = Trial {
            source: file,
            executable,
            edition: &setting.edition,
            only_published: self.linked == Linked::Published,
            flags,
            variables: setting.variables(),
        };
        if self.linked == Linked::Nothing {
            return self.call_bare(trial);
        }
        let messages = self.builder.try_out(&trial)?;
        Ok(messages.into_iter().map(serde_json::from_value).try_collect()?)
    }

    fn call_bare(&self, trial: Trial) -> Result<Vec<Diagnostic>> {
        let mut task = Task::new([Toolchain::rustc()], Limits::NONE).within(&self.builder.root);
        task.add(["-O", "-Awarnings", "--error-format=json", "--edition", trial.edition]);
        task.add([trial.source, "-o".as_ref(), trial.executable]);
        task.add(self.builder.toolchain.stack_flags());
        task.add(trial.flags);
        task.variables = trial.variables;
        let run = task.run()?;
        let lines = run.stderr.split(|&byte| byte == b'\n');
        let diagnostics = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect_vec();
        let is_explained = run.code() == Some(0) || errors(&diagnostics).is_some();
        anyhow::ensure!(is_explained, "rustc {}", run.ending());
        Ok(diagnostics)
    }
}
