//! Judges the paths in an output. One is right when its moves are legal, reach a goal at the least
//! cost, and `answer` gives that very text for them.

use crate::defaults::{self, Method};
use crate::path::{self, Path};
use crate::printed::{is_same, Walk};
use crate::protocol::{Fault, Leniency, Replayed};
use crate::{input, search, ties, Model, Paths};

/// In looking for the end of one answer, about so many bytes are tried in all.
const MOST_TRIED: usize = 32 << 20;

pub const SECRET_COST: &str = "has a search of its own, and does not say what that minimises. Add \
    `cost`, even if every move costs 1.";

/// What is left of a file of answers.
pub struct Answers<'a> {
    pub rest: &'a str,
    leniency: Leniency,
}

/// One of them.
struct Answer<'a, 'b, M: Model> {
    text: &'a str,
    /// `None` if the model reads no path.
    walk: Option<Walk<'b, M>>,
}

impl<'a> Answers<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self { rest, leniency: Leniency::default() }
    }

    /// Takes what stands before an answer, if it is there.
    pub fn take_heading(&mut self, heading: &str) -> &'a str {
        let start = self.rest.get(..heading.len());
        let length = if self.leniency.tokens {
            self.length_of(heading.split_whitespace().count())
        } else if start.is_some_and(|start| start.eq_ignore_ascii_case(heading)) {
            heading.len()
        } else {
            self.length_of(heading.matches('\n').count())
        };
        self.take(length)
    }

    /// Takes the answer to a case from a file of expected ones.
    pub fn take_expected<M: Model>(&mut self, case: &M) -> &'a str {
        let lines = case.answer_lines(self.rest.lines().next().unwrap_or_default().trim());
        let usual = &self.rest[..self.length_of(lines)];
        let answer = self.find(case, usual);
        let optional_line = self.optional_line(case, &answer);
        self.take(answer.text.len() + optional_line.len());
        answer.text
    }

    /// Whether the next answer is this whole one, byte for byte. Its path need not be followed again.
    fn goes_on_with(&self, answer: &str) -> bool {
        let Some(after) = self.rest.strip_prefix(answer) else { return false };
        let may_have_optional_line = after.trim_start_matches([' ', '\t']).starts_with('\n');
        answer.ends_with('\n') && !self.leniency.tokens && !may_have_optional_line
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// In lines, or in words where line breaks do not count.
    fn size_of(&self, text: &str) -> usize {
        match self.leniency.tokens {
            true => text.split_whitespace().count(),
            false => text.lines().count(),
        }
    }

    /// In bytes, of the start of the rest that has this size.
    fn length_of(&self, size: usize) -> usize {
        if !self.leniency.tokens {
            return self.rest.split_inclusive('\n').take(size).map(str::len).sum();
        }
        let skip_word =
            |rest: &'a str, _| rest.trim_start().trim_start_matches(|it: char| !it.is_whitespace());
        self.rest.len() - (0..size).fold(self.rest, skip_word).len()
    }

    /// The next answer. It ends where it is the model's answer for its own path, if it is that at
    /// any size. Otherwise it is as large as `usual`.
    fn find<'b, M: Model>(&self, case: &'b M, usual: &str) -> Answer<'a, 'b, M> {
        let ignores_case = self.leniency.ignore_case;
        let read = |size: usize| {
            let text = &self.rest[..self.length_of(size)];
            let output =
                if self.leniency.tokens { laid_out_like(usual, text) } else { text.to_owned() };
            Answer { text, walk: Walk::of(case, &output, ignores_case) }
        };
        let is_whole = |it: &Answer<M>| {
            it.walk.as_ref().is_some_and(|walk| walk.gives(case, it.text, ignores_case))
        };
        let size = self.size_of(usual);
        let first = read(size);
        if first.walk.is_none() || is_whole(&first) || path::says_there_is_none(case, first.text) {
            return first;
        }
        let nearby = (1..=2 * size + 8).flat_map(|by| [Some(size + by), size.checked_sub(by)]);
        let others = nearby.flatten().take(1 + MOST_TRIED / (1 + usual.len())).map(read);
        others.filter(|it| !it.text.is_empty()).find(is_whole).unwrap_or(first)
    }

    /// The empty line after an answer, if it is there and may be. A model whose answer for no moves
    /// ends with a line end has not said whether they get a line of their own.
    fn optional_line<M: Model>(&self, case: &M, answer: &Answer<M>) -> &'a str {
        let no_moves =
            answer.walk.as_ref().filter(|it| it.path.length() == 0 && it.fault(case).is_none());
        let written = no_moves.map(|walk| case.answer(Some(&walk.path))).unwrap_or_default();
        let is_open = written.ends_with('\n') && !written.ends_with("\n\n") && !M::format().spaced;
        let next = self.rest[answer.text.len()..].split_inclusive('\n').next();
        next.filter(|line| is_open && line.trim().is_empty()).unwrap_or_default()
    }
}

/// The words of `text`, with the spaces and the line breaks that `usual` has between its own.
fn laid_out_like(usual: &str, text: &str) -> String {
    let gaps: Vec<_> =
        usual.trim().split(|it: char| !it.is_whitespace()).filter(|it| !it.is_empty()).collect();
    let gaps = gaps.iter().chain(std::iter::repeat(gaps.last().unwrap_or(&"\n")));
    text.split_whitespace().zip(gaps).flat_map(|(word, gap)| [word, gap]).collect()
}

/// Why a path that solves its case is not right, when `known` solves it too.
pub fn shortfall<M: Model>(case: &M, path: &Path<M>, known: &Path<M>) -> Option<String> {
    const SOLVES: &str = "the path is legal and reaches the goal, but";
    let paths = M::format().paths;
    if let Paths::UpTo(most) = paths {
        let rule = if most >= known.length() { "the judge allows" } else { "the expected one has" };
        let length = path.length();
        let most = most.max(known.length());
        return (length > most).then(|| format!("{SOLVES} has {length} moves where {rule} {most}"));
    }
    let cost = path.cost();
    // The expected path may itself be one that a lenient judge let pass.
    let least = if cost < known.cost() { Path::cheapest(case)?.cost() } else { known.cost() };
    if cost <= least {
        let loses_a_tie = paths == Paths::First && path.moves() != known.moves();
        let fault = "the path is legal and short enough, but a tie is broken the other way";
        return loses_a_tie.then(|| fault.to_owned());
    }
    let counts_moves = |path: &Path<M>| path.cost() == path.length() as u64;
    if counts_moves(path) && counts_moves(known) {
        return Some(format!("{SOLVES} has {cost} moves where a shortest one has {least}"));
    }
    Some(format!("{SOLVES} costs {cost} where a cheapest one costs {least}"))
}

enum Ruling {
    /// What the model answers for the program's path.
    AsGood(String),
    /// With what is wrong, if the path tells.
    Wrong(Option<String>),
    /// What the model has left unsaid.
    Unknown(String),
}

/// For an answer that is not the `wanted` one.
fn rule<M: Model>(case: &M, wanted: &str, got: &Answer<M>) -> Ruling {
    let Some((walk, known)) = got.walk.as_ref().zip(Walk::of(case, wanted, false)) else {
        return ties::doubt(case).map_or(Ruling::Wrong(None), Ruling::Unknown);
    };
    if known.fault(case).is_some() {
        return Ruling::Wrong(None);
    }
    if let Some(fault) = walk.fault(case) {
        // To say that there is no solution, or to say nothing, is no illegal move.
        let has_no_path = got.text.is_empty() || path::says_there_is_none(case, got.text);
        return Ruling::Wrong(Some(fault).filter(|_| !has_no_path));
    }
    if has_a_secret_cost(case) {
        return Ruling::Unknown(SECRET_COST.to_owned());
    }
    match shortfall(case, &walk.path, &known.path) {
        Some(fault) => Ruling::Wrong(Some(fault)),
        None => Ruling::AsGood(path::answer(case, Some(&walk.path))),
    }
}

pub fn has_a_secret_cost<M: Model>(case: &M) -> bool {
    if M::format().paths != Paths::AnyShortest || search::has_costs(case) {
        return false;
    }
    if defaults::is_replaced(Method::Search) {
        // The default may just not have run yet.
        case.search();
    }
    defaults::is_replaced(Method::Search)
}

/// Goes through the answers side by side, up to the first that differs and is not as good.
pub fn replay<M: Model>(input: &str, whole: &str, actual: &str, leniency: Leniency) -> Replayed {
    let layout = M::format().layout();
    let mut expected = Answers::new(whole);
    let mut actual = Answers { rest: actual, leniency };
    let mut adapted = String::new();
    let mut replayed = Replayed::default();
    for (number, (case, _)) in (1..).zip(input::cases::<M>(input).map_while(Result::ok)) {
        let heading = layout.heading(number);
        adapted += expected.take_heading(&heading);
        actual.take_heading(&heading);
        let wanted = expected.take_expected(&case);
        if actual.goes_on_with(wanted) {
            adapted += actual.take(wanted.len());
            continue;
        }
        let got = actual.find(&case, wanted);
        let optional_line = actual.optional_line(&case, &got);
        let ruling = match is_same(wanted, got.text, leniency.ignore_case) {
            true => Ruling::AsGood(wanted.to_owned()),
            false => rule(&case, wanted, &got),
        };
        let line = || adapted.matches('\n').count();
        replayed.fault = match ruling {
            Ruling::AsGood(answer) => {
                adapted += &answer;
                adapted += optional_line;
                actual.take(got.text.len() + optional_line.len());
                continue;
            }
            Ruling::Wrong(text) => text.map(|text| Fault { line: line(), text, is_models: false }),
            Ruling::Unknown(text) => Some(Fault { line: line(), text, is_models: true }),
        };
        adapted += wanted;
        break;
    }
    replayed.expected = Some(adapted + expected.rest).filter(|adapted| adapted != whole);
    replayed
}
