//! Finds each problem's test cases in a folder, and adds new ones.

mod download;
mod index;
mod names;

pub use names::prefix;

use crate::workspace::{visible_entries, Problem};
use anyhow::{Context, Result};
use index::Index;
use itertools::Itertools;
use names::{claim, stem, EXTENSIONS};
use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Deeper than any judge's data lies. A link to a parent folder would have no bottom.
const MOST_DEPTH: usize = 8;

/// One test. Any of its files may be missing.
pub struct Case {
    pub name: String,
    pub dialect: Option<String>,
    pub input: PathBuf,
    pub output: PathBuf,
    /// Holds the message with which the input must be rejected.
    pub rejection: Option<PathBuf>,
}

impl Case {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input, &self.output].into_iter().chain(&self.rejection)
    }
}

/// A test that is not in files.
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// A file that is yet to be written.
pub struct NewFile {
    pub path: PathBuf,
    pub text: String,
}

/// A file that looks like a test but would never be run.
pub struct Stray {
    pub file: String,
    pub reason: String,
}

pub struct Folder<'a> {
    pub path: PathBuf,
    index: Index<'a>,
    /// From `path` down, subfolders included.
    files: Vec<String>,
    /// The same, with no loss for a name that is not UTF-8.
    paths: Vec<PathBuf>,
    /// The names of each problem's cases, by the path of its source.
    stems: HashMap<&'a Path, BTreeSet<String>>,
    /// By the name of the problem whose they seem to be.
    strays: HashMap<Option<&'a str>, Vec<Stray>>,
}

impl<'a> Folder<'a> {
    pub fn read(path: &Path, problems: &'a [Problem]) -> Result<Self> {
        let paths = if path.exists() { files_under(path, MOST_DEPTH)? } else { vec![] };
        let paths =
            paths.iter().flat_map(|file| file.strip_prefix(path)).map(PathBuf::from).collect_vec();
        let files = paths.iter().map(|file| download::with_slashes(file)).collect_vec();
        let mut folder = Self {
            path: path.to_owned(),
            index: Index::new(problems),
            files: vec![],
            paths,
            stems: HashMap::new(),
            strays: HashMap::new(),
        };
        files.into_iter().for_each(|file| folder.add(file));
        Ok(folder)
    }

    fn add(&mut self, file: String) {
        let stem = stem(&file).unwrap_or_default();
        let owners = self.index.owners(stem);
        if owners.is_empty() {
            let problem = self.index.lookalike(&file);
            let stray = self.stray(&file, problem);
            self.strays.entry(problem.map(|it| it.name.as_str())).or_default().extend(stray);
        }
        for owner in owners {
            self.stems.entry(&owner.path).or_default().insert(stem.to_owned());
        }
        self.files.push(file);
    }

    /// The cases in a judge's own layout, among the files that are `wanted`.
    pub fn downloaded(&self, wanted: impl Fn(&str) -> bool) -> Vec<Case> {
        let files = self.files.iter().zip(&self.paths).filter(|(file, _)| wanted(file));
        download::cases(&self.path, &files.map(|(_, path)| path.as_path()).collect_vec())
    }

    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// The cases of a problem, with `d2` before `d10`.
    pub fn cases(&self, problem: &Problem) -> Vec<Case> {
        let stems = self.stems.get(problem.path.as_path()).into_iter().flatten();
        let stems = stems.sorted_by_cached_key(|stem| names::natural_order(stem));
        stems.map(|stem| self.case(problem, stem)).collect()
    }

    fn case(&self, problem: &Problem, name: &str) -> Case {
        let named = name.rsplit_once('.').filter(|_| !problem.header.dialects.is_empty());
        let dialect = named.map(|(_, dialect)| dialect).or(names::unnamed_dialect(problem, name));
        let [input, output, rejection] =
            EXTENSIONS.map(|it| self.path.join(format!("{name}.{it}")));
        Case {
            name: name.to_owned(),
            dialect: dialect.map(str::to_owned),
            input,
            output,
            rejection: Some(rejection).filter(|file| file.exists()),
        }
    }

    /// The problems whose case a file is.
    pub fn owners(&self, file: &str) -> Vec<&'a Problem> {
        self.index.owners(file)
    }

    /// Those that seem to be this problem's, or nobody's.
    pub fn strays(&self, problem: Option<&'a Problem>) -> &[Stray] {
        self.strays.get(&problem.map(|it| it.name.as_str())).map_or(&[], Vec::as_slice)
    }

    fn stray(&self, file: &str, problem: Option<&Problem>) -> Option<Stray> {
        let is_data = |ending: &str| {
            EXTENSIONS.contains(&ending) || ["ans", "input", "output"].contains(&ending)
        };
        let has_extension = file.to_lowercase().split('.').skip(1).any(is_data);
        let is_numbered_text = problem.is_some()
            && file.strip_suffix(".txt").is_some_and(|it| it.ends_with(char::is_numeric));
        let reason = match stem(file) {
            Some(_) => "this test file belongs to no binary",
            None if file.contains('/') && has_extension => "cases in a subfolder are not run",
            None if file.contains('/') => return None,
            None if has_extension || is_numbered_text || !self.owners(file).is_empty() => {
                "a test file has to end in .in, .out or .err"
            }
            None => return None,
        };
        let advice =
            problem.map(|it| format!("; those of {} are named like {}1.in", it.name, prefix(it)));
        let reason = reason.to_owned() + &advice.unwrap_or_default();
        Some(Stray { file: file.to_owned(), reason })
    }

    /// A file that a new binary of this name would take away, and the problem that has it now.
    pub fn taken_by(&self, name: &str) -> Option<(&str, &Problem)> {
        let start = format!("{name}-");
        let mut files = self.files.iter().filter(|file| file.starts_with(&start));
        files.find_map(|file| {
            let owner = *self.owners(file).first()?;
            (claim(owner, file)? <= name.len()).then_some((file.as_str(), owner))
        })
    }

    /// A name for one more case, with the number after the highest in use. It has no extension.
    fn next_name(&mut self, problem: &Problem, dialect: Option<&str>) -> String {
        let highest = self.files.iter().filter_map(|file| names::number(problem, file)).max();
        let mut name = format!("{}{}", prefix(problem), highest.unwrap_or(0).saturating_add(1));
        if let Some(dialect) = dialect.filter(|_| dialect != names::unnamed_dialect(problem, &name))
        {
            name += &format!(".{dialect}");
        }
        self.files.push(format!("{name}.in"));
        name
    }

    /// The input and the output of one more case, ready for [`create`].
    pub fn next_files(
        &mut self,
        problem: &Problem,
        dialect: Option<&str>,
        sample: &Sample,
    ) -> [NewFile; 2] {
        let name = self.next_name(problem, dialect);
        let file = |extension, text: &str| NewFile {
            path: self.path.join(format!("{name}.{extension}")),
            text: text.to_owned(),
        };
        [file("in", &sample.input), file("out", &sample.output)]
    }
}

/// Writes all of these files or none of them, and never over an old one.
pub fn create(files: &[NewFile]) -> Result<()> {
    let Some((NewFile { path, text }, rest)) = files.split_first() else { return Ok(()) };
    let failure = || format!("cannot create {}", path.display());
    fs::create_dir_all(path.with_file_name("")).with_context(failure)?;
    let mut file = File::create_new(path).with_context(failure)?;
    let written = file.write_all(text.as_bytes()).with_context(failure).and_then(|()| create(rest));
    if written.is_err() {
        _ = fs::remove_file(path);
    }
    written
}

fn files_under(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let inside = |path: PathBuf| match path.is_dir() {
        true if depth > 0 => files_under(&path, depth - 1),
        _ => Ok(vec![path]),
    };
    visible_entries(folder)?.into_iter().map(inside).flatten_ok().collect()
}
