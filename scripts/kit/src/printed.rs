//! How a model says where the path is in an output, and the walk along that path.

use crate::path::{self, Path, Step};
use crate::{count, Model};
use std::fmt::Display;

/// What a program printed for one case, less its heading. It may be anything at all.
pub struct Output<'a>(pub(crate) &'a str);

impl<'a> Output<'a> {
    /// Counting from 0. Empty if there is no such line.
    pub fn line(&self, number: usize) -> &'a str {
        self.0.lines().nth(number).unwrap_or_default().trim()
    }

    /// The lines from that one on, less the empty ones.
    pub fn lines_from(&self, number: usize) -> impl DoubleEndedIterator<Item = &'a str> {
        let lines = self.0.lines().skip(number).map(str::trim).filter(|line| !line.is_empty());
        lines.collect::<Vec<_>>().into_iter()
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.0.split_whitespace()
    }
}

/// A path as an output lists it, from the start to the goal. Empty pieces do not count.
///
/// Each form is given the case, which tells the compiler what a state is.
pub struct Printed<'a, M: Model> {
    pieces: Vec<String>,
    form: Form<'a, M::State>,
}

type WriteStep<'a, State> = Box<dyn Fn(&Step<State>) -> String + 'a>;

enum Form<'a, State> {
    Nothing,
    Steps(WriteStep<'a, State>),
    States(Box<dyn Fn(&State) -> String + 'a>),
}

/// A printed path, as far as it is legal.
pub(crate) struct Walk<'a, M: Model> {
    pub path: Path<'a, M>,
    /// The first piece that is no legal move.
    pub illegal: Option<String>,
    /// Whether that is the very first state.
    is_no_start: bool,
}

impl<'a, M: Model> Printed<'a, M> {
    /// For an answer that lists no path.
    pub fn nothing() -> Self {
        Self { pieces: vec![], form: Form::Nothing }
    }

    /// The name of each move: `Printed::moves(self, output.line(1).chars())`.
    pub fn moves(case: &M, names: impl IntoIterator<Item = impl Display>) -> Self {
        Self::steps(case, names, |step| step.name.to_string())
    }

    /// Each state, the start included, and how one is written:
    /// `Printed::states(self, output.line(1).split("->"), |(x, y)| format!("({x}, {y})"))`.
    pub fn states(
        _case: &M,
        pieces: impl IntoIterator<Item = impl Display>,
        write: impl Fn(&M::State) -> String + 'a,
    ) -> Self {
        Self::new(pieces, Form::States(Box::new(write)))
    }

    /// A piece for each move, and how one is written:
    /// `Printed::steps(self, output.lines_from(1), |step| format!("{} {}", step.from, step.to))`.
    pub fn steps(
        _case: &M,
        pieces: impl IntoIterator<Item = impl Display>,
        write: impl Fn(&Step<M::State>) -> String + 'a,
    ) -> Self {
        Self::new(pieces, Form::Steps(Box::new(write)))
    }

    fn new(pieces: impl IntoIterator<Item = impl Display>, form: Form<'a, M::State>) -> Self {
        let pieces = pieces.into_iter().map(|piece| piece.to_string().trim().to_owned());
        Self { pieces: pieces.filter(|piece| !piece.is_empty()).collect(), form }
    }

    pub(crate) fn is_nothing(&self) -> bool {
        matches!(self.form, Form::Nothing)
    }

    /// From each start that it may have begun at.
    pub(crate) fn walks(&self, case: &'a M, ignores_case: bool) -> Vec<Walk<'a, M>> {
        let starts = case.starts();
        let walk = |start: &M::State, pieces| self.walk(case, start.clone(), pieces, ignores_case);
        let Form::States(write) = &self.form else {
            return starts.iter().map(|start| walk(start, &self.pieces)).collect();
        };
        let first = self.pieces.first().map_or("", String::as_str);
        let rest = self.pieces.get(1..).unwrap_or_default();
        let named = starts.iter().filter(|start| is_same(&write(start), first, ignores_case));
        let mut walks: Vec<_> = named.map(|start| walk(start, rest)).collect();
        if walks.is_empty() {
            let path = Path::through(case, starts[..1].to_vec());
            walks.push(Walk { path, illegal: Some(first.to_owned()), is_no_start: true });
        }
        walks
    }

    fn walk(
        &self,
        case: &'a M,
        start: M::State,
        pieces: &[String],
        ignores_case: bool,
    ) -> Walk<'a, M> {
        let mut states = vec![start];
        let mut choices = vec![];
        let mut illegal = None;
        for piece in pieces {
            let from = &states[choices.len()];
            let fitting =
                case.moves(from).into_iter().enumerate().filter_map(|(choice, (name, to))| {
                    let step = Step { from, name: &name, to: &to };
                    is_same(&self.write(&step), piece, ignores_case)
                        .then(|| (case.cost(&step), choice, to.clone()))
                });
            let Some((_, choice, next)) = fitting.min_by_key(|&(cost, ..)| cost) else {
                illegal = Some(piece.chars().take(24).collect());
                break;
            };
            choices.push(choice);
            states.push(next);
        }
        Walk { path: Path::by_choices(case, states, choices), illegal, is_no_start: false }
    }

    fn write(&self, step: &Step<M::State>) -> String {
        match &self.form {
            Form::Nothing => String::new(),
            Form::Steps(write) => write(step),
            Form::States(write) => write(step.to),
        }
    }
}

/// Whether two texts have the same words.
pub(crate) fn is_same(first: &str, second: &str, ignores_case: bool) -> bool {
    let mut others = second.split_whitespace();
    let is_next = |word: &str| {
        others.next().is_some_and(|it| it == word || ignores_case && it.eq_ignore_ascii_case(word))
    };
    first.split_whitespace().all(is_next) && others.next().is_none()
}

impl<'a, M: Model> Walk<'a, M> {
    /// The likeliest reading of an output. `None` if the model reads no path.
    pub fn of(case: &'a M, output: &str, ignores_case: bool) -> Option<Self> {
        let printed = Some(case.read_path(&Output(output))).filter(|it| !it.is_nothing())?;
        let mut walks = printed.walks(case, ignores_case);
        if walks.len() == 1 {
            return walks.pop();
        }
        walks.into_iter().min_by_key(|walk| {
            let solves = walk.fault(case).is_none();
            let cost = if solves { walk.path.cost() } else { 0 };
            let gives = walk.gives(case, output, ignores_case);
            (!gives, !solves, cost, std::cmp::Reverse(walk.path.length()))
        })
    }

    /// Whether it solves its case, and `answer` gives this very output for it.
    pub fn gives(&self, case: &M, output: &str, ignores_case: bool) -> bool {
        self.fault(case).is_none()
            && is_same(&path::answer(case, Some(&self.path)), output, ignores_case)
    }

    /// Why the path does not solve its case.
    pub fn fault(&self, case: &M) -> Option<String> {
        let length = self.path.length();
        match &self.illegal {
            Some(piece) if self.is_no_start => Some(format!("{piece:?} is not the start")),
            Some(piece) => {
                Some(format!("move {}, {piece:?}, is not a legal move there", length + 1))
            }
            None if case.is_goal(self.path.end()) => None,
            None => Some(format!(
                "after {} the path ends, but not at the goal",
                count(length, "move", "moves")
            )),
        }
    }
}
