//! Ties something that was built to the contents of all that it was built from. Cargo goes by
//! modification times, which miss an older file that is moved into place.

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The file that tells what one thing was last built from.
pub struct Stamp {
    file: PathBuf,
    /// The digest of all that went into the build beside files.
    recipe: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Stamped<T> {
    pub made: T,
    recipe: u64,
    /// The digest of each, or `None` for one that cannot be vouched for.
    files: BTreeMap<PathBuf, Option<u64>>,
    /// The digest of each environment variable that the files read as they compile.
    variables: BTreeMap<String, u64>,
}

/// A build that is under way.
pub struct Pending {
    stamp: Stamp,
    started: SystemTime,
    given: Vec<PathBuf>,
    /// The digests, before the build, of the files that it was expected to read.
    before: BTreeMap<PathBuf, u64>,
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A file that is missing has a digest too.
fn digest_of_file(file: &Path) -> u64 {
    hash(fs::read(file).ok())
}

fn digest_of_variable(name: &str) -> u64 {
    hash(std::env::var_os(name))
}

pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

impl Stamp {
    pub fn new(file: PathBuf, recipe: impl Hash) -> Self {
        Self { file, recipe: hash(recipe) }
    }

    /// What was made, if nothing that it was made from has changed.
    pub fn standing<T: DeserializeOwned>(&self) -> Option<Stamped<T>> {
        let old = self.read()?;
        let stands = old.recipe == self.recipe
            && old.files.iter().all(|(file, &digest)| digest == Some(digest_of_file(file)))
            && old.variables.iter().all(|(name, &digest)| digest == digest_of_variable(name));
        stands.then_some(old)
    }

    /// Voids the stamp, as a build is about to begin. It depends on the `given` files, whether or
    /// not they exist.
    pub fn begin(self, given: Vec<PathBuf>) -> Result<Pending> {
        let old = self.read::<serde::de::IgnoredAny>();
        let mut expected = given.clone();
        expected.extend(old.into_iter().flat_map(|old| old.files.into_keys()));
        let before = expected.into_iter().map(|file| (file.clone(), digest_of_file(&file)));
        let before = before.collect();
        fs::create_dir_all(self.file.with_file_name(""))?;
        fs::write(&self.file, "")?;
        Ok(Pending { stamp: self, started: SystemTime::now(), given, before })
    }

    fn read<T: DeserializeOwned>(&self) -> Option<Stamped<T>> {
        serde_json::from_slice(&fs::read(&self.file).ok()?).ok()
    }
}

impl Pending {
    /// `inputs` are the files that the build read.
    pub fn finish<T: Serialize>(self, made: T, inputs: Vec<PathBuf>) -> Result<Stamped<T>> {
        let mut files = BTreeMap::new();
        let mut variables = BTreeMap::new();
        for file in inputs.into_iter().chain(self.given.clone()) {
            let contents = fs::read(&file).ok();
            for name in variables_read_by(contents.as_deref().unwrap_or_default()) {
                variables.insert(name.to_owned(), digest_of_variable(name));
            }
            // A list that names a missing file has been misread.
            let is_found = file.exists() || self.given.contains(&file);
            let digest = Some(hash(contents)).filter(|&it| is_found && !self.was_saved(&file, it));
            files.insert(file, digest);
        }
        let stamped = Stamped { made, recipe: self.stamp.recipe, files, variables };
        fs::write(&self.stamp.file, serde_json::to_vec(&stamped)?)?;
        Ok(stamped)
    }

    /// A file that was saved during the build may or may not be in it.
    fn was_saved(&self, file: &Path, digest: u64) -> bool {
        let during = self.started..=SystemTime::now();
        self.before.get(file).is_some_and(|&before| before != digest)
            || modified(file).is_some_and(|time| during.contains(&time))
    }
}

impl<T> Stamped<T> {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    /// For the recipe of whatever is built on this.
    pub fn digest(&self) -> u64 {
        hash((self.recipe, &self.files, &self.variables))
    }
}

/// The names in `env!("NAME")` and `option_env!("NAME")`.
fn variables_read_by(source: &[u8]) -> impl Iterator<Item = &str> {
    memchr::memmem::find_iter(source, b"env!").filter_map(|at| {
        let name = source[at..].split(|&byte| byte == b'"').nth(1)?;
        str::from_utf8(name).ok()
    })
}

/// The files that a makefile rule needs, as cargo and C++ compilers write one. Paths in it start
/// from `folder`.
pub fn needed_by(rule_file: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let rule = fs::read_to_string(rule_file).context("the compiler did not list its inputs")?;
    let rule = rule.lines().map(|line| line.strip_suffix(" \\").unwrap_or(line));
    let rule = rule.collect::<String>().replace("\\ ", "\0");
    let (_, needs) = rule.split_once(": ").context("the compiler's list of inputs has no rule")?;
    let unescape = |word: &str| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
    Ok(needs.split_ascii_whitespace().map(|word| folder.join(unescape(word))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    /// Whether a build stands, if `meanwhile` happens to a file that it turns out to read.
    fn stands_after(name: &str, is_expected: bool, meanwhile: impl Fn(&Path)) -> bool {
        let folder = std::env::temp_dir().join(format!("stamp-{name}-{}", std::process::id()));
        let source = folder.join("source");
        let stamp = || Stamp::new(folder.join("stamp"), "recipe");
        fs::create_dir_all(&folder).unwrap();
        fs::write(&source, "old").unwrap();
        let pending =
            stamp().begin(is_expected.then(|| source.clone()).into_iter().collect()).unwrap();
        // The clock that dates files may be some milliseconds behind.
        std::thread::sleep(Duration::from_millis(30));
        meanwhile(&source);
        pending.finish((), vec![source]).unwrap();
        let stands = stamp().standing::<()>().is_some();
        fs::remove_dir_all(&folder).unwrap();
        stands
    }

    #[test]
    fn a_save_during_a_build_voids_it() {
        let save = |file: &Path| fs::write(file, "new").unwrap();
        let move_older_file_in = |file: &Path| {
            save(file);
            let file = fs::File::options().write(true).open(file).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        };
        assert!(stands_after("untouched", true, |_| {}));
        assert!(!stands_after("lost", false, |file| fs::remove_file(file).unwrap()));
        assert!(!stands_after("saved", false, save));
        assert!(!stands_after("moved", true, move_older_file_in));
    }
}
