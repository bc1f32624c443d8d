//! What the name of a test file says about whose it is.

use crate::workspace::Problem;
use itertools::Itertools;

pub const EXTENSIONS: [&str; 3] = ["in", "out", "err"];

/// What comes before the number in the name of a problem's case.
pub fn prefix(problem: &Problem) -> String {
    problem.header.prefix.clone().unwrap_or_else(|| format!("{}-", problem.name))
}

pub fn stem(file: &str) -> Option<&str> {
    let (stem, extension) = file.rsplit_once('.')?;
    (EXTENSIONS.contains(&extension) && !stem.contains('/')).then_some(stem)
}

/// How much of a file's name says that it is this problem's: `NAME-`, or its prefix before a digit.
pub fn claim(problem: &Problem, file: &str) -> Option<usize> {
    let by_name = file.strip_prefix(&problem.name).and_then(|rest| rest.strip_prefix('-'));
    let by_prefix = problem.header.prefix.as_ref().and_then(|prefix| file.strip_prefix(prefix));
    let by_prefix = by_prefix.filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    by_name.or(by_prefix).map(|rest| file.len() - rest.len())
}

/// The dialect of a case whose name gives none. A puzzle's own cases are in the puzzle's default,
/// whichever dialects the file that takes them has.
pub fn unnamed_dialect<'a>(problem: &'a Problem, stem: &str) -> Option<&'a str> {
    let header = problem.puzzle.as_ref().map(|model| &model.header);
    let shared = header.filter(|it| {
        it.prefix.is_some()
            && it.prefix.as_deref() == claim(problem, stem).map(|length| &stem[..length])
    });
    shared.unwrap_or(&problem.header).dialects.first().map(String::as_str)
}

pub fn number(problem: &Problem, file: &str) -> Option<u64> {
    let rest = &file[claim(problem, file)?..];
    rest.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

/// A key that puts `2` before `10`, wherever they stand in a name.
pub fn natural_order(name: &str) -> Vec<(usize, String)> {
    let mut key = vec![];
    for (is_number, run) in &name.chars().chunk_by(char::is_ascii_digit) {
        let run: String = run.collect();
        if is_number {
            let digits = run.trim_start_matches('0');
            key.push((digits.len(), digits.to_owned()));
        } else {
            key.push((usize::MAX, run.to_lowercase()));
        }
    }
    key
}
