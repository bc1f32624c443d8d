//! Checks again whenever something that the last check depended on is saved.

use super::{check, Options};
use crate::text;
use crate::workspace::{visible_entries, Workspace};
use anyhow::Result;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

const PAUSE: Duration = Duration::from_millis(25);
/// Looking for new files reads every header, so it takes one part in this many of the time at most.
const PLAN_SHARE: u32 = 30;
/// Files are stamped by a clock that may be this far behind. An editor also needs a moment to
/// finish.
const SETTLING: Duration = Duration::from_millis(15);

/// Ends only on a wrong call, or with Ctrl-C.
pub fn main(options: &Options) -> Result<bool> {
    let mut inputs = BTreeSet::new();
    for round in 0.. {
        let started = SystemTime::now();
        sleep(SETTLING);
        let planned = planned_files(options);
        match check(options, &mut |files| inputs.extend(files)) {
            Err(error) if round == 0 && error.is::<crate::WrongCall>() => return Err(error),
            Err(error) => eprintln!("error: {}", text::error(&error)),
            Ok(_) => {}
        }
        eprintln!("Waiting for a change; Ctrl-C stops.\n");
        wait_for_change(options, &planned, &inputs, started);
    }
    Ok(true)
}

/// Until a known file is saved or deleted, or the check would take other files than the `planned`.
fn wait_for_change(
    options: &Options,
    planned: &[PathBuf],
    inputs: &BTreeSet<PathBuf>,
    since: SystemTime,
) {
    let files = planned.iter().chain(inputs).map(|file| (file, file.exists())).collect_vec();
    let is_changed =
        |&(file, existed): &(&PathBuf, bool)| changed_at(file).map_or(existed, |time| time > since);
    let mut next_plan = Instant::now();
    while !files.iter().any(is_changed) {
        let now = Instant::now();
        if now >= next_plan {
            if planned != planned_files(options) {
                return;
            }
            next_plan = now + now.elapsed() * PLAN_SHARE;
        }
        sleep(PAUSE);
    }
}

/// The sources and the cases as they are now, and the library, which may not have compiled yet.
fn planned_files(options: &Options) -> Vec<PathBuf> {
    let Ok(workspace) = Workspace::open(&options.selection.binaries) else { return vec![] };
    let mut files = vec![workspace.root.join("Cargo.toml")];
    let mut unread = vec![workspace.root.join("src")];
    while let Some(path) = unread.pop() {
        match visible_entries(&path) {
            Ok(inner) => unread.extend(
                inner.into_iter().filter(|it| !it.ends_with("src/bin") && !it.is_symlink()),
            ),
            Err(_) => files.push(path),
        }
    }
    for part in options.selection.plan(&workspace).map(|plan| plan.parts).unwrap_or_default() {
        files.extend(part.problem.map(|problem| problem.path.clone()));
        files.extend(part.settled.into_iter().filter_map(|(name, _)| name.map(PathBuf::from)));
        let cases = part
            .cases
            .into_iter()
            .flat_map(|case| [Some(case.input), Some(case.output), case.rejection]);
        files.extend(cases.flatten().filter(|file| file.exists()));
    }
    files
}

/// Unlike the modification time, this is new when an old file is moved into place.
fn changed_at(file: &Path) -> Option<SystemTime> {
    let metadata = file.metadata().ok()?;
    Some(UNIX_EPOCH + Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32))
}
