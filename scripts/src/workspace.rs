//! Finds the problems, one for each binary in `src/bin`, and the puzzles that have a model.

use crate::build::is_cpp;
use crate::header::Header;
use crate::{saved, text, WrongCall};
use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Workspace {
    pub root: PathBuf,
    pub problems: Vec<Problem>,
    pub puzzles: Vec<Puzzle>,
    /// Where each problem stands among them, by what the user may call it.
    places: HashMap<String, usize>,
}

/// What is known of a puzzle's model without building it.
#[derive(Clone)]
pub struct Puzzle {
    pub name: String,
    pub path: PathBuf,
    /// It stands in for a solution's, so that a learner may write over the whole file.
    pub header: Header,
    /// It has no solution of ours. A file of its name is the user's own, and nothing to do with it.
    pub is_practice: bool,
    flaw: Option<String>,
}

pub struct Problem {
    pub name: String,
    /// What a report calls it: its name, or its path where it shares that with another file.
    pub label: String,
    pub path: PathBuf,
    pub source: String,
    pub header: Header,
    pub puzzle: Option<Puzzle>,
    /// Whether it has the constant that sets its dialect for pasting.
    pub has_dialect_constant: bool,
    /// Why the file or its header cannot be read. It stops this problem, and no other.
    pub flaw: Option<String>,
}

impl Workspace {
    /// The workspace whose script was called. Those of the `wanted` binaries that are given by
    /// their source's path are in it, wherever they lie.
    pub fn open<'a>(wanted: impl IntoIterator<Item = &'a String>) -> Result<Self> {
        let root =
            std::env::var_os("MIN_STEPS_ROOT").context("start this with one of the scripts")?;
        Self::at(std::path::absolute(root)?, wanted)
    }

    pub fn at<'a>(root: PathBuf, wanted: impl IntoIterator<Item = &'a String>) -> Result<Self> {
        let models = root.join("scripts").join("models");
        // A user's model comes before a practice puzzle of the same name.
        let own = Puzzle::all_in(&models, false)?;
        let practice = Puzzle::all_in(&models.join("practice"), true)?;
        let puzzles = own.into_iter().chain(practice).unique_by(|it| it.name.clone()).collect();
        let entries = visible_entries(&root.join("src").join("bin"))?.into_iter();
        let files = entries.map(|path| if path.is_dir() { path.join("main.rs") } else { path });
        let sources = files.filter(|path| is_rust(path) && path.exists());
        let mut workspace = Self { root, problems: vec![], puzzles, places: HashMap::new() };
        for source in sources {
            workspace.add(name_of(&source), source);
        }
        workspace.add_files(wanted.into_iter().filter(|it| is_source(it.as_ref())).collect())?;
        Ok(workspace)
    }

    fn add(&mut self, called: String, source: PathBuf) {
        self.places.insert(called, self.problems.len());
        self.problems.push(Problem::new(source.clone(), fs::read(source), &self.puzzles));
    }

    /// A file that is a problem already stays that one.
    fn add_files(&mut self, paths: Vec<&String>) -> Result<()> {
        let mut known = HashMap::new();
        for (place, problem) in self.problems.iter().enumerate().filter(|_| !paths.is_empty()) {
            known.insert(problem.path.canonicalize()?, place);
        }
        let names = paths.iter().counts_by(|path| name_of(path.as_ref()));
        for typed in paths {
            let path = Path::new(typed);
            let name = name_of(path);
            let Ok(file) = path.canonicalize() else {
                // `cow.rs` may stand for `src/bin/cow.rs`.
                let is_bare = is_rust(path) && path.parent() == Some(Path::new(""));
                let place = self.places.get(&name).filter(|_| is_bare);
                let place = place.ok_or_else(|| WrongCall(format!("there is no file {typed}")))?;
                self.places.insert(typed.clone(), *place);
                continue;
            };
            let place = *known.entry(file).or_insert(self.problems.len());
            self.places.insert(typed.clone(), place);
            if place == self.problems.len() {
                self.add(typed.clone(), std::path::absolute(path)?);
                if names[&name] > 1 || self.places.contains_key(&name) {
                    self.problems[place].label = typed.clone();
                }
            }
        }
        Ok(())
    }

    pub fn testcases(&self) -> PathBuf {
        self.root.join("testcases")
    }

    /// The problems with these names, or all of them when there is no name.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Problem>> {
        if names.is_empty() {
            return Ok(self.problems.iter().collect());
        }
        let problems: Vec<_> = names.iter().map(|name| self.named(name)).try_collect()?;
        Ok(problems.into_iter().unique_by(|problem| &problem.path).collect())
    }

    /// The problem with this name, which has to be readable.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.named(name)?.readable()
    }

    pub fn puzzle(&self, name: &str) -> Option<&Puzzle> {
        self.puzzles.iter().find(|puzzle| puzzle.name == name)
    }

    fn named(&self, name: &str) -> Result<&Problem> {
        self.places.get(name).map(|&place| &self.problems[place]).ok_or_else(|| {
            let names = self.problems.iter().map(|problem| &problem.name).join(", ");
            WrongCall(format!("no binary is named {name:?}; the binaries are {names}")).into()
        })
    }
}

impl Puzzle {
    fn all_in(folder: &Path, is_practice: bool) -> Result<Vec<Self>> {
        let files = if folder.exists() { visible_entries(folder)? } else { vec![] };
        let read = |path: PathBuf| {
            let Problem { name, path, header, flaw, .. } =
                Problem::new(path.clone(), fs::read(path), &[]);
            Self { name, path, header, is_practice, flaw }
        };
        Ok(files.into_iter().filter(|path| is_rust(path)).map(read).collect())
    }

    /// Whether the puzzle comes with test cases, which ask more of a solution than its judge does.
    pub fn has_own_cases(&self) -> bool {
        self.header.prefix.is_some()
    }

    /// Fills in what the header of the solution `name` leaves to its model.
    fn complete(&self, header: &mut Header, name: &str) -> Result<()> {
        let own = &self.header;
        if header.dialects.is_empty() {
            header.dialects = own.dialects.clone();
        }
        if header.is_attempt {
            header.dialects.truncate(1);
            let is_known = header.dialects.iter().all(|dialect| own.dialects.contains(dialect));
            ensure!(
                is_known,
                "in `like`, the dialects of {} are {}",
                self.name,
                own.dialects.join(", ")
            );
            header.time = header.time.or(own.time);
            header.memory_kib = header.memory_kib.or(own.memory_kib);
        } else if self.name == name && header.prefix.is_none() {
            header.prefix = own.prefix.clone();
        }
        self.flaw.as_ref().map_or(Ok(()), |flaw| bail!("{flaw}"))
    }
}

impl Problem {
    pub fn new(path: PathBuf, bytes: io::Result<Vec<u8>>, puzzles: &[Puzzle]) -> Self {
        let name = name_of(&path);
        let bytes = bytes.map_err(anyhow::Error::from);
        // The compiler reports text that is not UTF-8, and the header still says whose cases fail.
        let typed = bytes.as_deref().map(saved::as_typed).unwrap_or_default();
        let source = String::from_utf8_lossy(&typed).into_owned();
        let names = puzzles.iter().map(|puzzle| puzzle.name.as_str()).collect_vec();
        let (mut header, flaw) = match bytes.and_then(|_| Header::parse(&source, &names)) {
            Ok(header) => (header, None),
            Err(error) => {
                (Header::default(), Some(format!("{}: {error:#}", text::quote_path(&path))))
            }
        };
        // Whoever takes a puzzle's test cases solves that puzzle.
        let by_cases =
            |puzzle: &&Puzzle| header.prefix.is_some() && puzzle.header.prefix == header.prefix;
        let by_name = puzzles.iter().find(|puzzle| match &header.model {
            Some(named) => puzzle.name == *named,
            None => puzzle.name == name && !puzzle.is_practice,
        });
        let puzzle = by_name.or(puzzles.iter().find(by_cases)).cloned();
        let flaw = flaw.or_else(|| {
            puzzle.as_ref()?.complete(&mut header, &name).err().map(|it| format!("{name}: {it}"))
        });
        Self {
            has_dialect_constant: source.contains("DIALECT"),
            label: name.clone(),
            name,
            path,
            source,
            header,
            puzzle,
            flaw,
        }
    }

    pub fn readable(&self) -> Result<&Self> {
        self.flaw.as_ref().map_or(Ok(self), |flaw| bail!("{flaw}"))
    }

    /// For a command that cannot do without a model.
    pub fn no_model(&self) -> WrongCall {
        let name = &self.name;
        let new = text::script("new");
        WrongCall(format!("{name} has no model; start one with {new} {name} --model"))
    }

    pub fn default_dialect(&self) -> Option<&str> {
        self.header.dialects.first().map(String::as_str)
    }

    /// The dialect that the user asked for if this problem has it, or else its default.
    pub fn dialect<'a>(&'a self, asked: Option<&'a str>) -> Result<Option<&'a str>, WrongCall> {
        let name = &self.name;
        let known = &self.header.dialects;
        match asked {
            Some(asked) if !known.iter().any(|dialect| dialect == asked) => {
                let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                Err(WrongCall(format!("{name} has no dialect {asked:?}; it has {known}")))
            }
            _ => Ok(asked.or(self.default_dialect())),
        }
    }

    /// Whether a dialect is one of the puzzle's that this file does not have.
    pub fn leaves_out(&self, dialect: Option<&str>) -> bool {
        let has = |header: &Header| header.dialects.iter().any(|it| Some(it.as_str()) == dialect);
        !has(&self.header) && self.puzzle.as_ref().is_some_and(|puzzle| has(&puzzle.header))
    }

    /// The argument that selects a dialect. The default needs none, unless the file has the
    /// constant that changes it for pasting.
    pub fn argument<'a>(&self, dialect: Option<&'a str>) -> Option<&'a str> {
        let may_differ = !self.header.is_attempt && self.has_dialect_constant;
        dialect.filter(|_| dialect != self.default_dialect() || may_differ)
    }
}

pub fn is_source(path: &Path) -> bool {
    is_rust(path) || is_cpp(path)
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

/// As cargo names a binary: `NAME.rs`, or `NAME/main.rs`.
pub fn name_of(source: &Path) -> String {
    let source = std::path::absolute(source).unwrap_or_default();
    let folder = source.parent().filter(|it| {
        source.file_stem().is_some_and(|stem| stem == "main") && !it.ends_with("src/bin")
    });
    let name = folder.and_then(Path::file_name).or(source.file_stem());
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// What a folder holds, in order, less the hidden files and backups that editors leave.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let visible = entries.iter().filter(|entry| {
        let name = entry.file_name();
        !matches!(name.as_encoded_bytes(), [b'.', ..] | [.., b'~'])
    });
    Ok(visible.map(fs::DirEntry::path).sorted().collect())
}
