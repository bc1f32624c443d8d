//! Pairs inputs with answers in test data as judges publish it.
//!
//! The rule: a case is two files whose paths differ only in the word for input and the word for
//! answer. So it is with `1.in`, `task.in.1a`, `in/a.txt`, `I.1` and `input/input00.txt`. Polygon's
//! word for input is no word at all: `01` goes with `01.a`.

use super::names::natural_order;
use super::Case;
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "i"];
/// Where an input has two answers, the one whose word comes first counts.
const ANSWER_WORDS: [&str; 8] = ["ans", "answer", "answers", "a", "out", "output", "outputs", "o"];

/// Folders in a whole package whose files look like tests, but test its validators and checkers.
const NOT_TESTS: [&str; 5] =
    ["/invalid_input", "/invalid_output", "/invalid_answer", "/valid_output/", "/files/tests/"];
/// The files that mark a Kattis or a Polygon package, and its other folders that may hold such.
const PACKAGE_MARKS: [&str; 2] = ["problem.yaml", "problem.xml"];
const PACKAGE_FOLDERS: [&str; 7] =
    ["attachments", "generators", "submissions", "validator", "statement", "files", "solutions"];
/// Of programs, notes and archives that are named after a test.
const OTHER_ENDINGS: [&str; 14] =
    ["py", "sh", "rs", "c", "cpp", "h", "java", "md", "tex", "desc", "png", "gz", "zip", "bak"];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    /// With its place in [`ANSWER_WORDS`].
    Answer(usize),
}

/// A word for input or for answer in a path.
struct Word {
    role: Role,
    /// It is the last ending, or else a whole one, as in `task.in.1`. Others may be of a title.
    is_ending: bool,
    is_letter: bool,
    is_folder: bool,
}

struct DataFile<'a> {
    path: &'a Path,
    /// The path with a mark in the place of each of its `words`.
    frame: String,
    words: Vec<Word>,
}

/// `files` lie under `folder`. An input that has no answer is a case too, and fails.
pub fn cases(folder: &Path, files: &[&Path]) -> Vec<Case> {
    let tests = files.iter().filter(is_among_tests(files));
    let data = tests.filter_map(|file| DataFile::new(file));
    let by_frame = data.into_group_map_by(|file| file.frame.to_lowercase());
    let mut cases = vec![];
    for group in by_frame.values() {
        let pairs = group.iter().filter(|file| file.may_be_input());
        let pairs = pairs.map(|input| (input, input.answer_among(group))).collect_vec();
        let answers: HashSet<_> = pairs.iter().filter_map(|(_, answer)| *answer).collect();
        for (input, answer) in pairs.into_iter().filter(|(it, _)| !answers.contains(it.path)) {
            let answer = answer.map(PathBuf::from).or_else(|| input.missing_answer());
            cases.extend(answer.map(|answer| case(folder, input.path, &answer)));
        }
    }
    cases.sort_by_cached_key(|case| (natural_order(&case.name), case.input.clone()));
    cases
}

fn case(folder: &Path, input: &Path, answer: &Path) -> Case {
    let is_plain = input.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"));
    let name = if is_plain { input.with_extension("") } else { input.to_owned() };
    Case {
        name: with_slashes(&name),
        dialect: None,
        input: folder.join(input),
        output: folder.join(answer),
        rejection: None,
    }
}

pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).join("/")
}

fn is_among_tests<'a>(files: &[&'a Path]) -> impl Fn(&&&Path) -> bool + 'a {
    let marks = files.iter().filter(|file| PACKAGE_MARKS.iter().any(|mark| file.ends_with(mark)));
    let packages: HashSet<_> = marks.filter_map(|file| file.parent()).collect();
    move |file| {
        let is_in_tests = |(inner, outer): (&Path, &Path)| {
            let name = inner.file_name().unwrap_or_default().to_string_lossy();
            !(packages.contains(outer) && PACKAGE_FOLDERS.iter().any(|it| name.contains(it)))
        };
        let folders = format!("/{}/", with_slashes(&file.with_file_name("")).to_lowercase());
        file.ancestors().skip(1).tuple_windows().all(is_in_tests)
            && !NOT_TESTS.iter().any(|name| folders.contains(name))
    }
}

fn role(word: &str) -> Option<Role> {
    let is_it = |known: &&str| known.eq_ignore_ascii_case(word);
    let answer = ANSWER_WORDS.iter().position(is_it).map(Role::Answer);
    answer.or(INPUT_WORDS.iter().any(is_it).then_some(Role::Input))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> DataFile<'a> {
    /// `None` for a program, a statement or a picture.
    fn new(path: &'a Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let mut endings = name.split('.').skip(1);
        let last = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
        let is_data = ["", "txt", "dat"].contains(&last.as_str())
            || last.starts_with(|first: char| first.is_ascii_digit())
            || role(last.trim_end_matches(|it: char| it.is_ascii_digit())).is_some()
            || endings.any(|ending| ending.len() > 1 && role(ending).is_some());
        let mut file = Self { path, frame: String::new(), words: vec![] };
        let in_folder =
            path.parent()?.iter().any(|it| it.len() > 1 && role(&it.to_string_lossy()).is_some());
        let implied = if is_number(&name) && !in_folder { ".i" } else { "" };
        file.read(&(with_slashes(path) + implied), name.len() + implied.len());
        ((is_data || in_folder) && !OTHER_ENDINGS.contains(&last.as_str())).then_some(file)
    }

    fn read(&mut self, path: &str, name_length: usize) {
        let name_start = path.len() - name_length;
        let mut start = 0;
        for (_, run) in &path.chars().chunk_by(char::is_ascii_alphabetic) {
            let run: String = run.collect();
            let after = &path[start + run.len()..];
            let is_ending = start > name_start && path[..start].ends_with('.');
            let is_letter = run.len() == 1;
            let is_folder = after.starts_with('/') && (start == 0 || path[..start].ends_with('/'));
            // A single letter is a word only in `I.1` and in `01.a`.
            let is_word = !is_letter
                || is_ending && after.is_empty()
                || start == name_start && after.strip_prefix('.').is_some_and(is_number);
            match role(&run).filter(|_| is_word) {
                Some(role) => {
                    self.frame.push('\0');
                    self.words.push(Word { role, is_ending, is_letter, is_folder });
                }
                None => self.frame += &run,
            }
            start += run.len();
        }
    }

    /// The role that its last ending gives it, which no word in its title changes.
    fn ending(&self) -> Option<Role> {
        self.words.last().filter(|word| word.is_ending).map(|word| word.role)
    }

    fn may_be_input(&self) -> bool {
        self.ending().is_none_or(|role| role == Role::Input)
            && self.words.iter().any(|word| word.role == Role::Input)
    }

    fn may_be_answer(&self) -> bool {
        let is_answers = |word: &Word| word.is_folder && word.role != Role::Input;
        self.ending() != Some(Role::Input) || self.words.iter().any(is_answers)
    }

    /// Of several, the one that differs least.
    fn answer_among<'b>(&self, group: &'b [Self]) -> Option<&'b Path> {
        let rank = |other: &Self| {
            let pairs = self.words.iter().zip(&other.words);
            let changed = pairs.filter(|(own, theirs)| own.role != theirs.role);
            let ranks = changed.map(|(own, theirs)| match (own.role, theirs.role) {
                (Role::Input, Role::Answer(rank)) => Some(rank),
                _ => None,
            });
            let ranks: Vec<_> = ranks.collect::<Option<_>>()?;
            let is_answer = !ranks.is_empty() && other.may_be_answer();
            is_answer.then_some((other.frame != self.frame, ranks.len(), ranks))
        };
        let ranked = group.iter().filter_map(|other| Some((rank(other)?, other.path)));
        ranked.min().map(|(_, path)| path)
    }

    /// Where the answer should be, unless the file only happens to have such a word in its name.
    fn missing_answer(&self) -> Option<PathBuf> {
        let word = self.words.iter().rfind(|word| word.role == Role::Input)?;
        let path = with_slashes(self.path);
        if word.is_letter && word.is_ending {
            return Some(format!("{path}.a").into());
        }
        let (old, new) = if word.is_letter { ("i", "O") } else { ("in", "out") };
        let lower = path.to_ascii_lowercase();
        let begins_word = |at: usize| !lower[..at].ends_with(char::is_alphabetic);
        let (at, _) = lower.rmatch_indices(old).find(|&(at, _)| begins_word(at))?;
        Some(format!("{}{new}{}", &path[..at], &path[at + old.len()..]).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(files: &str) -> String {
        let cases = cases(Path::new(""), &files.split(' ').map(Path::new).collect_vec());
        let files = cases.iter().flat_map(|case| [&case.input, &case.output]);
        files.map(|file| with_slashes(file)).collect_vec().join(" ")
    }

    #[test]
    fn pairs_each_judges_layout_in_natural_order() {
        for files in [
            "P2730_2.in P2730_2.out P2730_10.in P2730_10.out",
            "test/sample-1.in test/sample-1.out",
            "data/sample/1.in data/sample/1.ans data/secret/g2/1.in data/secret/g2/1.ans",
            "in/00_sample.txt out/00_sample.txt in/all_in_one.txt out/all_in_one.txt",
            "in/01 out/01",
            "in/1.in out/1.ans",
            "in/01.in out/01.in in/max.random out/max.random",
            "data/secret/invalid_moves/1.in data/secret/invalid_moves/1.ans",
            "tests/01 tests/01.a",
            "input1.txt output1.txt input/input00.txt output/output00.txt",
            "sign-in/way-in.in sign-in/way-in.out sign-in/way-out.in sign-in/way-out.out",
            "t.dummy.in.1 t.dummy.out.1 t.in.1 t.out.1 t.in.2a t.out.2a t.in.2b t.out.2b",
            "t.in.2i t.out.2i t.in.2o t.out.2o t.in.big t.out.big",
            "I.1 O.1 I.10 O.10",
            "a.in a.out i.in i.out o.in o.out",
            "t.in1 t.out1",
        ] {
            assert_eq!(pairs(files), files);
            assert_eq!(pairs(&files.to_uppercase()), files.to_uppercase());
        }
        assert_eq!(pairs("A.in A.out a.in a.out"), "A.in A.out a.in a.out");
    }

    #[test]
    fn takes_only_the_tests_of_a_whole_package() {
        let kattis =
            "data/sample/1.in data/sample/1.out data/sample/1.ans data/invalid_input/x.in \
            data/invalid_output/y.in data/invalid_output/y.ans data/invalid_output/y.out \
            input_validators/v/main.h output_validators/v/main.h";
        assert_eq!(pairs(kattis), "data/sample/1.in data/sample/1.ans");
        let more = "p/problem.yaml p/attachments/1.in p/data/secret/1.in p/data/secret/1.ans";
        assert_eq!(pairs(more), "p/data/secret/1.in p/data/secret/1.ans");
        assert_eq!(pairs("problem.yaml 1.in 1.in.py 1.out"), "1.in 1.out");
        let polygon = "tests/01 tests/01.a files/tests/checker-tests/01 \
            files/tests/checker-tests/01.a files/tests/validator-tests/01 en/input.tex en/output.tex";
        assert_eq!(pairs(polygon), "tests/01 tests/01.a");
    }

    #[test]
    fn an_input_with_no_answer_stays_a_case() {
        let files =
            "1.in 2.ans 03 I.4 input/5.txt t.in.6a validators/in.py README.txt 1.desc a.out";
        let wanted = "1.in 1.out 03 03.a I.4 O.4 input/5.txt output/5.txt t.in.6a t.out.6a";
        assert_eq!(pairs(files), wanted);
    }
}
