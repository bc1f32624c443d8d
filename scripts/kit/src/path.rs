//! A path through a case, and the answer for it.

use crate::protocol::Solved;
use crate::Model;
use std::cell::OnceCell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

/// One move.
pub struct Step<'a, State> {
    pub from: &'a State,
    pub name: &'a dyn Display,
    pub to: &'a State,
}

pub struct Path<'a, M: Model> {
    case: &'a M,
    /// The start, then the state after each move.
    pub states: Vec<M::State>,
    /// For each move, its place among those of its state. Two may lead to the same state.
    choices: OnceCell<Vec<usize>>,
    /// Most answers need no names, so they are worked out when they are asked for.
    names: OnceCell<Vec<String>>,
}

impl<'a, M: Model> Path<'a, M> {
    pub(crate) fn cheapest(case: &'a M) -> Option<Self> {
        let path = Self::through(case, case.search()?);
        case.limit().is_none_or(|limit| path.cost() <= limit).then_some(path)
    }

    pub(crate) fn through(case: &'a M, states: Vec<M::State>) -> Self {
        Self { case, states, choices: OnceCell::new(), names: OnceCell::new() }
    }

    pub(crate) fn by_choices(case: &'a M, states: Vec<M::State>, choices: Vec<usize>) -> Self {
        Self { choices: choices.into(), ..Self::through(case, states) }
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.states.len() - 1
    }

    /// What the moves cost together.
    pub fn cost(&self) -> u64 {
        self.steps(|step| self.case.cost(step)).into_iter().sum()
    }

    pub fn end(&self) -> &M::State {
        &self.states[self.length()]
    }

    /// The names of the moves.
    pub fn moves(&self) -> &[String] {
        self.names.get_or_init(|| self.steps(|step| step.name.to_string()))
    }

    /// What `look` makes of each move.
    pub fn steps<T>(&self, look: impl Fn(&Step<M::State>) -> T) -> Vec<T> {
        (0..self.length()).map(|index| self.step(index, &look)).collect()
    }

    /// Whether anything has asked about its moves, beyond their number and their cost.
    pub(crate) fn was_asked_for_moves(&self) -> bool {
        self.names.get().is_some()
    }

    pub(crate) fn step<T>(&self, index: usize, look: impl Fn(&Step<M::State>) -> T) -> T {
        let choices =
            self.choices.get_or_init(|| (0..self.length()).map(|it| self.choose(it)).collect());
        let from = &self.states[index];
        let (name, _) =
            self.case.moves(from).into_iter().nth(choices[index]).expect("`moves` changed");
        look(&Step { from, name: &name, to: &self.states[index + 1] })
    }

    /// The first of the cheapest moves from one state to the next.
    fn choose(&self, index: usize) -> usize {
        let from = &self.states[index];
        let moves = self.case.moves(from).into_iter().enumerate();
        let fitting = moves.filter(|(_, (_, to))| *to == self.states[index + 1]);
        let cheapest =
            fitting.min_by_key(|(_, (name, to))| self.case.cost(&Step { from, name, to }));
        cheapest.expect("`search` took a step that is not among the moves").0
    }
}

/// A model may write a last line with or without its end.
fn ended(text: String) -> String {
    if text.ends_with('\n') {
        text
    } else {
        text + "\n"
    }
}

pub fn answer<M: Model>(case: &M, path: Option<&Path<M>>) -> String {
    ended(case.answer(path))
}

pub fn write<M: Model>(case: &M) -> String {
    ended(case.write())
}

pub fn solve<M: Model>(case: &M) -> (Option<Path<'_, M>>, String) {
    let path = Path::cheapest(case);
    let answer = answer(case, path.as_ref());
    (path, answer)
}

/// `None` for a case that cannot be sent: it reads as the input's last line, or the cases have to
/// be `as_sent` and the judge would not send it.
pub fn solved<M: Model>(case: &M, as_sent: bool) -> Option<Solved> {
    let input = write(case);
    if M::format().layout().is_ended_by(&input) {
        return None;
    }
    let (path, answer) = solve(case);
    let moves = path.as_ref().map_or(0, Path::length);
    (!as_sent || case.is_sent(path.as_ref())).then_some(Solved { input, answer, moves })
}

/// Whether an output is the answer for no solution. A model need not have one, where the statement
/// promises that there is always a way.
pub fn says_there_is_none<M: Model>(case: &M, output: &str) -> bool {
    let report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let answer = panic::catch_unwind(AssertUnwindSafe(|| case.answer(None)));
    panic::set_hook(report);
    answer.is_ok_and(|answer| answer.split_whitespace().eq(output.split_whitespace()))
}
