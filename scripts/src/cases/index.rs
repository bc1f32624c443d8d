//! Finds the problems that a file's name points to, in a time that does not grow with their number.

use super::names::claim;
use crate::workspace::Problem;
use std::collections::HashMap;

/// Problems by their names and by their prefixes, in a [`plain`] spelling.
pub struct Index<'a>(HashMap<String, Vec<&'a Problem>>);

/// As a person reads a name: capitals and the kind of separator do not count.
fn plain(text: &str) -> String {
    text.to_lowercase().replace(['_', ' '], "-")
}

impl<'a> Index<'a> {
    pub fn new(problems: &'a [Problem]) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for problem in problems {
            for start in [&problem.name].into_iter().chain(&problem.header.prefix) {
                index.entry(plain(start)).or_default().push(problem);
            }
        }
        Self(index)
    }

    /// The problems whose case a file is. The longest claim wins, so `two-sum-1` is a case of
    /// `two-sum` and not of `two`.
    pub fn owners(&self, file: &str) -> Vec<&'a Problem> {
        let candidates = self.by_start(&plain(file));
        let claims = candidates.iter().filter_map(|&(_, problem)| claim(problem, file));
        let Some(longest) = claims.max() else { return vec![] };
        let problems = candidates.into_iter().map(|(_, problem)| problem);
        problems.filter(|problem| claim(problem, file) == Some(longest)).collect()
    }

    /// The problem that a person would take a file to belong to: its name or its prefix is there in
    /// capitals, with another separator or none, or as a folder.
    pub fn lookalike(&self, file: &str) -> Option<&'a Problem> {
        let mut alike = vec![];
        for part in plain(file).split('/') {
            for (length, problem) in self.by_start(part) {
                let (start, rest) = part.split_at(length);
                let is_number = rest.trim_start_matches(['-', '.']).starts_with(char::is_numeric);
                if is_number || start == plain(&problem.name) {
                    alike.push((length, problem));
                }
            }
        }
        alike.into_iter().max_by_key(|&(length, _)| length).map(|(_, problem)| problem)
    }

    /// Those that are listed under a start of `name` which no letter follows, with its length.
    fn by_start(&self, name: &str) -> Vec<(usize, &'a Problem)> {
        let ends = name.match_indices(|next: char| !next.is_alphabetic()).map(|(at, _)| at);
        let mut found = vec![];
        for end in ends.chain([name.len()]) {
            found.extend(self.0.get(&name[..end]).into_iter().flatten().map(|&it| (end, it)));
        }
        found
    }
}
