//! Checks again whenever something that the last check depended on is saved.

use super::{check, Options};
use crate::build::modified;
use crate::text;
use crate::workspace::{is_source, visible_entries, Workspace};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

const PAUSE: Duration = Duration::from_millis(25);
/// Looking for new files reads every header, so it takes one part in this many of the time at most.
const SURVEY_SHARE: u32 = 30;
/// Files are dated by a clock that may be this far behind. An editor also needs a moment to finish.
const SETTLING: Duration = Duration::from_millis(15);
/// Of a folder that is watched whole, the nearest so many entries count. It may be a home folder.
const MOST_ENTRIES: usize = 5000;

/// The date and the size of each file, or `None` where it is missing.
type Survey = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// Ends only on a wrong call, or with Ctrl-C.
pub fn main(options: &Options) -> Result<bool> {
    let mut inputs = BTreeSet::new();
    for round in 0.. {
        let started = SystemTime::now();
        sleep(SETTLING);
        let before = survey(options, &inputs);
        match check(options, &mut |paths| inputs = paths) {
            Err(error) if round == 0 && error.is::<crate::WrongCall>() => return Err(error),
            Err(error) => eprintln!("error: {}", text::error(&error)),
            Ok(_) => {}
        }
        // The wait may be long.
        crate::run::clean_up();
        let after = survey(options, &inputs);
        eprintln!("Waiting for a change; Ctrl-C stops.\n");
        if !was_saved_meanwhile(&before, &after, started) {
            wait_for_change(options, &inputs, &after);
        }
    }
    Ok(true)
}

/// The check may have come across files that nobody knew of before it.
fn was_saved_meanwhile(before: &Survey, after: &Survey, started: SystemTime) -> bool {
    let meanwhile = started..=SystemTime::now();
    after.iter().any(|(file, state)| match before.get(file) {
        Some(old) => old != state,
        None => state.is_some_and(|(date, _)| meanwhile.contains(&date)),
    })
}

fn wait_for_change(options: &Options, inputs: &BTreeSet<PathBuf>, known: &Survey) {
    let mut next_survey = Instant::now();
    while known.iter().all(|(file, old)| state(file) == *old) {
        let began = Instant::now();
        if began >= next_survey {
            if survey(options, inputs) != *known {
                return;
            }
            next_survey = began + began.elapsed() * SURVEY_SHARE;
        }
        sleep(PAUSE);
    }
}

/// `inputs` are the files and the folders that the last build depended on.
fn survey(options: &Options, inputs: &BTreeSet<PathBuf>) -> Survey {
    let built_from = inputs.iter().flat_map(|path| files_in(path));
    let files = planned_files(options).into_iter().chain(built_from);
    files.map(|file| (file.clone(), state(&file))).collect()
}

fn state(file: &Path) -> Option<(SystemTime, u64)> {
    Some((modified(file)?, file.metadata().ok()?.len()))
}

/// The sources and the cases that a check would take now.
fn planned_files(options: &Options) -> Vec<PathBuf> {
    let Ok(workspace) = Workspace::open(&options.selection.binaries) else { return vec![] };
    let Ok(plan) = options.selection.plan(&workspace) else { return vec![] };
    let mut files = vec![];
    for part in plan.parts {
        files.extend(part.problem.map(|problem| problem.path.clone()));
        files.extend(part.settled.into_iter().filter_map(|(name, _)| name.map(PathBuf::from)));
        files.extend(part.cases.iter().flat_map(|case| case.files().cloned()));
    }
    files
}

/// The file itself, or the sources and manifests that a folder holds. Other files are left out, as
/// one of them may be the log of this very watch.
fn files_in(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let mut files = vec![];
    let mut unread = VecDeque::from([path.to_owned()]);
    for _ in 0..MOST_ENTRIES {
        match unread.pop_front() {
            // Cargo marks its target folder with this file.
            Some(path) if path.join("CACHEDIR.TAG").exists() => {}
            Some(path) if path.is_dir() => {
                unread.extend(visible_entries(&path).unwrap_or_default())
            }
            Some(path) if is_built_from(&path) => files.push(path),
            Some(_) => {}
            None => break,
        }
    }
    files
}

fn is_built_from(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    is_source(file) || ["toml", "h", "hpp"].iter().any(|known| ending == *known)
}
