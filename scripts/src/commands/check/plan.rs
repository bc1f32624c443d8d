//! Decides what a check runs, and what it fails or skips without running.

use crate::cases::{self, Case, Folder, Stray};
use crate::judge::{Outcome, Verdict};
use crate::text::{self, printable};
use crate::workspace::{name_of, Problem, Workspace};
use crate::WrongCall;
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Which binaries and which cases.
#[derive(clap::Args)]
pub struct Selection {
    /// The binaries to check, by name or by the path of the source [default: all]
    #[arg(value_name = "BINARY")]
    pub binaries: Vec<String>,
    /// Take the cases from this folder; for one binary, it may be a judge's data as downloaded
    #[arg(long, value_name = "PATH")]
    dir: Option<PathBuf>,
    /// Run only this dialect's cases, and take downloaded data to be in it
    #[arg(long, value_name = "DIALECT")]
    judge: Option<String>,
    /// Run only the case of this name, and show its stderr even if it passes
    #[arg(long, value_name = "NAME")]
    pub case: Option<String>,
}

const ARCHIVES: [&str; 7] = [".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz"];

pub struct Plan<'a> {
    pub parts: Vec<Part<'a>>,
    /// What to say of the files under `--dir` that are in no case.
    pub leftovers: Option<String>,
}

/// One binary's part of the check.
pub struct Part<'a> {
    pub problem: Option<&'a Problem>,
    pub cases: Vec<Case>,
    /// What is settled already, with the name of its case.
    pub settled: Vec<(Option<String>, Outcome)>,
}

impl Part<'_> {
    pub fn source_to_run(&self) -> Option<&Path> {
        let problem = self.problem.filter(|_| !self.cases.is_empty())?;
        Some(&problem.path)
    }
}

fn unjudged(reason: &str) -> Outcome {
    Outcome::new(Verdict::Unjudged, printable(reason))
}

fn strays<'a>(strays: impl IntoIterator<Item = &'a Stray>) -> Vec<(Option<String>, Outcome)> {
    let settle = |stray: &Stray| {
        let case = stray.file.strip_suffix(".in").unwrap_or(&stray.file);
        (Some(case.to_owned()), unjudged(&format!("{}: {}", stray.file, stray.reason)))
    };
    strays.into_iter().map(settle).collect()
}

/// The pairs in a judge's layout, less the `own` cases that are whole. A folder that has cases
/// named for this problem is shared, and those that are named for another are left to it.
fn downloaded(folder: &Folder, problem: &Problem, own: &[Case]) -> Vec<Case> {
    let whole = own.iter().filter(|case| {
        (case.output.exists() || case.rejection.is_some())
            && !case.input.with_extension("ans").exists()
    });
    let whole: HashSet<_> = whole.map(|case| case.name.as_str()).collect();
    let is_taken = |file: &str| file.rsplit_once('.').is_some_and(|(stem, _)| whole.contains(stem));
    let is_anothers = |file: &str| {
        let owners = folder.owners(file);
        !file.contains('/') && !owners.is_empty() && owners.iter().all(|it| it.name != problem.name)
    };
    folder.downloaded(|file| !is_taken(file) && (own.is_empty() || !is_anothers(file)))
}

/// How many of the folder's files are in no case, and the first few.
fn leftovers(folder: &Folder, parts: &[Part]) -> Option<String> {
    const SHOWN: usize = 4;
    let cases = parts.iter().flat_map(|part| &part.cases);
    let used: HashSet<_> = cases.flat_map(Case::files).collect();
    let left = folder.files().iter().filter(|file| !used.contains(&folder.path.join(file)));
    let left = left.collect_vec();
    let first = left.iter().take(SHOWN).map(printable).join(", ");
    let more = if left.len() > SHOWN { ", …" } else { "" };
    let count = text::count(left.len(), "other file");
    (!left.is_empty()).then(|| format!("not run: {count} in the folder ({first}{more})"))
}

fn is_archive(file: &str) -> bool {
    ARCHIVES.iter().any(|ending| file.to_lowercase().ends_with(ending))
}

impl Selection {
    pub fn plan<'a>(&self, workspace: &'a Workspace) -> Result<Plan<'a>> {
        let problems = workspace.select(&self.binaries)?;
        let folder = Folder::read(&self.folder(workspace)?, &workspace.problems)?;
        let mut parts: Vec<_> = problems.iter().map(|it| self.part(it, &folder)).try_collect()?;
        // An unreadable header may be the one that claims these files.
        if self.binaries.is_empty() && problems.iter().all(|problem| problem.flaw.is_none()) {
            let settled = strays(folder.strays(None));
            parts.push(Part { problem: None, cases: vec![], settled });
        }
        let leftovers = self.dir.as_ref().and_then(|_| leftovers(&folder, &parts));
        if let Some(wanted) = &self.case {
            keep_only(wanted, &mut parts)?;
        }
        Ok(Plan { parts, leftovers })
    }

    /// One program is named, or several files of the same name.
    fn is_of_one_problem(&self) -> bool {
        let mut names = self.binaries.iter().map(|binary| name_of(binary.as_ref()));
        names.all_equal_value().is_ok()
    }

    fn folder(&self, workspace: &Workspace) -> Result<PathBuf> {
        let Some(path) = self.dir.clone() else { return Ok(workspace.testcases()) };
        let name = path.display().to_string();
        let fault =
            if is_archive(&name) { "is an archive; unpack it first" } else { "is not a folder" };
        ensure!(path.is_dir(), WrongCall(format!("{name} {fault}")));
        Ok(path)
    }

    fn part<'a>(&self, problem: &'a Problem, folder: &Folder<'a>) -> Result<Part<'a>> {
        let mut part = Part { problem: Some(problem), cases: vec![], settled: vec![] };
        if let Some(flaw) = &problem.flaw {
            part.settled.push((None, unjudged(flaw)));
            return Ok(part);
        }
        let is_named = !self.binaries.is_empty();
        let judge = self.judge.as_deref();
        let dialect = if is_named { problem.dialect(judge)? } else { judge };
        let mut own = folder.cases(problem);
        let is_download = self.dir.is_some() && self.is_of_one_problem();
        let downloaded = if is_download { downloaded(folder, problem, &own) } else { vec![] };
        let paired: HashSet<_> =
            downloaded.iter().flat_map(|case| [&case.input, &case.output]).collect();
        own.retain(|case| {
            let is_left = is_download && (paired.contains(&case.input) || !case.input.exists());
            !is_left && (judge.is_none() || case.dialect.as_deref() == judge)
        });
        for case in own {
            if problem.leaves_out(case.dialect.as_deref()) {
                part.settled.push((Some(case.name), Outcome::new(Verdict::Skipped, "")));
            } else {
                part.cases.push(case);
            }
        }
        if !is_download {
            part.settled.extend(strays(folder.strays(Some(problem))));
        }
        part.cases.extend(
            downloaded.into_iter().map(|case| Case { dialect: dialect.map(str::to_owned), ..case }),
        );
        if part.cases.is_empty() && (is_named || self.dir.is_none() && judge.is_none()) {
            part.settled.push((None, unjudged(&self.why_no_cases(problem, folder))));
        }
        Ok(part)
    }

    fn why_no_cases(&self, problem: &Problem, folder: &Folder) -> String {
        let first = cases::prefix(problem) + "1";
        let place = text::quote_path(&folder.path);
        // Only a download is searched, since a workspace may have many problems with no case.
        let files = if self.dir.is_some() { folder.files() } else { &[] };
        let owned = files.iter().find_map(|file| Some((file, &folder.owners(file).pop()?.name)));
        match (&self.judge, files.iter().find(|file| is_archive(file)), owned) {
            (_, Some(archive), _) => format!("no test cases; unpack {archive} first"),
            (Some(dialect), ..) => format!("no test cases in the dialect {dialect}"),
            (_, _, Some((file, owner))) => {
                format!("no test cases; by its name, {file} is a case of {owner}")
            }
            _ if self.dir.is_some() => format!(
                "no test cases in {place}; name them like 1.in and 1.out, or in/a.txt and out/a.txt"
            ),
            _ => format!("no test cases; add {first}.in and {first}.out to {place}"),
        }
    }
}

/// A case is known by its name, that less its dialect or its problem, or the path of its input.
fn keep_only(wanted: &str, parts: &mut [Part]) -> Result<()> {
    let names =
        parts.iter().flat_map(|part| &part.cases).map(|case| case.name.clone()).collect_vec();
    for part in parts.iter_mut() {
        let prefix = part.problem.map(cases::prefix).unwrap_or_default();
        part.cases.retain(|case| {
            let short =
                case.dialect.as_ref().and_then(|it| case.name.strip_suffix(&format!(".{it}")));
            let mut names = [&*case.name].into_iter().chain(short);
            names.any(|name| name == wanted || name.strip_prefix(&prefix) == Some(wanted))
                || case.input.ends_with(wanted)
        });
        part.settled.retain(|_| part.problem.is_some_and(|problem| problem.flaw.is_some()));
    }
    let is_found = parts.iter().any(|part| !part.cases.is_empty() || !part.settled.is_empty());
    let some = names.iter().take(5).join(", ");
    ensure!(is_found, WrongCall(format!("no case is named {wanted:?}; the first are {some}")));
    Ok(())
}
