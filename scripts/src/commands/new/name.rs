//! The names that a new binary may have.

use crate::cases::Folder;
use crate::text;
use crate::workspace::Workspace;
use crate::WrongCall;
use anyhow::{bail, ensure, Result};
use itertools::Itertools;

/// Cargo keeps the first four for its own folders, and the others are the programs behind the
/// scripts.
const RESERVED: [&str; 6] =
    ["build", "deps", "examples", "incremental", "min_steps_tools", "min_steps_bundler"];
const LONGEST: usize = 64;
/// Of a title, in a name that is made from it.
const MOST_WORDS: usize = 3;

fn refusal(name: &str, reason: &str) -> WrongCall {
    WrongCall(format!("cannot name a binary {name:?}: {reason}"))
}

pub fn ensure_legal(name: &str) -> Result<()> {
    let allowed = |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
    let is_legal =
        name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(allowed);
    let rule =
        format!("use up to {LONGEST} ASCII letters, digits, _ and -, beginning with a letter");
    ensure!(is_legal && name.len() <= LONGEST, refusal(name, &rule));
    Ok(())
}

pub fn ensure_free(workspace: &Workspace, name: &str) -> Result<()> {
    // Windows and macOS do not tell the cases of a file name apart, nor rustc a hyphen from an underscore.
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    ensure!(!RESERVED.contains(&plain(name).as_str()), refusal(name, "the build needs that name"));
    ensure!(!is_device(&plain(name)), refusal(name, "Windows can have no file of that name"));
    if let Some(other) = workspace.problems.iter().find(|other| plain(&other.name) == plain(name)) {
        bail!(refusal(name, &format!("{} exists", text::quote_path(&other.path))));
    }
    if let Some((file, owner)) =
        Folder::read(&workspace.testcases(), &workspace.problems)?.taken_by(name)
    {
        bail!(refusal(name, &format!("it would take testcases/{file} away from {}", owner.name)));
    }
    Ok(())
}

fn is_device(name: &str) -> bool {
    let port = name.strip_suffix(|last: char| last.is_ascii_digit());
    ["con", "prn", "aux", "nul"].contains(&name) || matches!(port, Some("com" | "lpt"))
}

/// `wanted`, or that with a number after it. A posted problem is no attempt at a puzzle of its
/// name.
pub fn free(workspace: &Workspace, wanted: &str) -> Result<String> {
    let numbered = (2..).map(|number| format!("{wanted:.0$}_{number}", LONGEST - 4));
    for name in [format!("{wanted:.LONGEST$}")].into_iter().chain(numbered) {
        match ensure_free(workspace, &name) {
            Err(error) if !error.is::<WrongCall>() => return Err(error),
            Ok(()) if workspace.puzzle(&name).is_none_or(|puzzle| puzzle.is_practice) => {
                return Ok(name)
            }
            _ => {}
        }
    }
    unreachable!("the numbers do not end")
}

/// "B1. Two Cows" gives `b1_two_cows`, or `PREFIX_b1`. A title with no ASCII in it gives its
/// `place`.
pub fn from_title(title: &str, place: usize, prefix: Option<&str>) -> String {
    let words = title.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.map(str::to_lowercase).take(MOST_WORDS).collect_vec();
    let name = match (prefix, &words[..]) {
        (_, []) => place.to_string(),
        (Some(_), [label, ..]) if label.len() == 1 || label.contains(char::is_numeric) => {
            label.clone()
        }
        _ => words.join("_"),
    };
    match prefix {
        Some(prefix) => format!("{prefix}_{name}"),
        None if name.starts_with(char::is_numeric) => format!("p{name}"),
        None => name,
    }
}
