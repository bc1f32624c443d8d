//! Finds each problem's test cases in a folder, and adds new ones.

use crate::workspace::{visible_entries, Problem};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 3] = ["in", "out", "err"];

/// The files that share a stem, such as `c5.luogu`. Any of them may be missing.
pub struct Case {
    folder: PathBuf,
    pub name: String,
    pub dialect: Option<String>,
}

impl Case {
    pub fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.name))
    }
}

pub struct Folder<'a> {
    path: PathBuf,
    problems: &'a [Problem],
    files: Vec<String>,
}

impl<'a> Folder<'a> {
    pub fn read(path: &Path, problems: &'a [Problem]) -> Result<Self> {
        let entries = if path.exists() { visible_entries(path)? } else { vec![] };
        let names = entries.iter().filter_map(|entry| entry.file_name());
        let files = names.map(|name| name.to_string_lossy().into_owned()).collect();
        Ok(Self { path: path.to_owned(), problems, files })
    }

    /// The cases of a problem, with `d2` before `d10`.
    pub fn cases(&self, problem: &Problem) -> Vec<Case> {
        let stems = self.files.iter().filter_map(|file| stem(file));
        let owned = stems.filter(|stem| self.owns(problem, stem)).unique();
        let case = |name: &str| {
            let suffix = name.rsplit_once('.').filter(|_| !problem.header.dialects.is_empty());
            let dialect = suffix.map(|(_, dialect)| dialect.to_owned());
            Case { folder: self.path.clone(), name: name.to_owned(), dialect }
        };
        owned.sorted_by_cached_key(|stem| (number(problem, stem), *stem)).map(case).collect()
    }

    /// What looks like a test but would never be run, and why.
    pub fn strays(&self) -> Vec<(&str, &'static str)> {
        self.files.iter().filter_map(|file| Some((file.as_str(), self.why_stray(file)?))).collect()
    }

    fn why_stray(&self, file: &str) -> Option<&'static str> {
        let claimed = |name| self.problems.iter().any(|problem| claim(problem, name).is_some());
        let lower = file.to_lowercase();
        if let Some(stem) = stem(file) {
            (!claimed(stem)).then_some("this test file belongs to no binary")
        } else if let Ok(inner) = visible_entries(&self.path.join(file)) {
            let holds_cases = inner.iter().any(|path| stem(&path.to_string_lossy()).is_some());
            holds_cases.then_some("cases in a subfolder are not run; move them up")
        } else {
            let like_a_test =
                claimed(file) || lower.split('.').skip(1).any(|part| EXTENSIONS.contains(&part));
            like_a_test.then_some("a test file has to end in .in, .out or .err")
        }
    }

    /// The longest claim wins, so `two-sum-1` is a case of `two-sum` and not of `two`.
    fn owns(&self, problem: &Problem, stem: &str) -> bool {
        let Some(length) = claim(problem, stem) else { return false };
        self.problems.iter().all(|other| claim(other, stem) <= Some(length))
    }

    /// Writes a case under the number after the highest in use, and returns its input file.
    pub fn add(
        &mut self,
        problem: &Problem,
        dialect: Option<&str>,
        input: &[u8],
        output: &[u8],
    ) -> Result<PathBuf> {
        let highest = self.files.iter().filter_map(|file| number(problem, file)).max();
        let dialect = dialect.filter(|_| dialect != problem.or_default(None));
        let suffix = dialect.map(|dialect| format!(".{dialect}")).unwrap_or_default();
        let name = format!("{}{}{suffix}", prefix(problem), highest.unwrap_or(0).saturating_add(1));
        fs::create_dir_all(&self.path)?;
        for (file, bytes) in [(format!("{name}.in"), input), (format!("{name}.out"), output)] {
            create(&self.path.join(&file), bytes)?;
            self.files.push(file);
        }
        Ok(self.path.join(format!("{name}.in")))
    }
}

/// Writes a new file, never over an old one.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(bytes));
    written.with_context(|| format!("cannot create {}", path.display()))
}

/// What comes before the number in the name of a problem's case.
pub fn prefix(problem: &Problem) -> String {
    problem.header.prefix.clone().unwrap_or_else(|| format!("{}-", problem.name))
}

fn stem(file: &str) -> Option<&str> {
    file.rsplit_once('.')
        .filter(|(_, extension)| EXTENSIONS.contains(extension))
        .map(|(stem, _)| stem)
}

/// How much of a file's name says that it is this problem's: `NAME-`, or its prefix before a digit.
fn claim(problem: &Problem, file: &str) -> Option<usize> {
    let by_name = file.strip_prefix(&problem.name).and_then(|rest| rest.strip_prefix('-'));
    let by_prefix = problem.header.prefix.as_ref().and_then(|prefix| file.strip_prefix(prefix));
    let by_prefix = by_prefix.filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    by_name.or(by_prefix).map(|rest| file.len() - rest.len())
}

fn number(problem: &Problem, file: &str) -> Option<u64> {
    file[claim(problem, file)?..]
        .split(|character: char| !character.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
