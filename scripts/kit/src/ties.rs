//! Finds out whether a model leaves open which of several answers is right.

use crate::defaults::{self, Method};
use crate::path::{self, Path};
use crate::search::{self, explore, priced_moves, Explored};
use crate::{Model, Paths, Rng};
use std::collections::HashMap;
use std::time::Duration;

/// Of the cheapest paths, so many are tried.
const TRIES: usize = 64;
/// A model with a search of its own may have far more states than the plain one can meet.
const PATIENCE: Duration = Duration::from_secs(1);

const ADVICE: &str = "Add `read_path`, which says how to read the moves back from an output. If \
    only the first path is right, set `paths: Paths::First` in `format` instead.";

/// Why nobody can tell that another output is wrong, for a model that reads no path.
pub fn doubt<M: Model>(case: &M) -> Option<String> {
    if M::format().paths == Paths::First {
        return None;
    }
    let (path, answer) = path::solve(case);
    let path = path?;
    let has_own_search = defaults::is_replaced(Method::Search);
    let explored = match has_own_search {
        false => explore(case, Duration::MAX),
        true if search::has_costs(case) => explore(case, PATIENCE),
        // Only that search knows which paths are the cheapest.
        true => None,
    };
    let Some(explored) = explored else {
        let doubt = format!("prints a path, and does not say which others are right. {ADVICE}");
        return path.was_asked_for_moves().then_some(doubt);
    };
    let other = some_answers(case, &explored).find(|other| *other != answer)?;
    let [answer, other] = [answer, other].map(|text| text.trim_end().replace('\n', " / "));
    Some(format!(
        "answers `{answer:.40}` for one cheapest path and `{other:.40}` for another. {ADVICE}"
    ))
}

/// For cheapest paths that are picked at random, each from a goal back to a start.
fn some_answers<'a, M: Model>(
    case: &'a M,
    Explored { states, goal }: &'a Explored<M::State>,
) -> impl Iterator<Item = String> + 'a {
    let numbers: HashMap<_, _> = states.iter().enumerate().map(|(at, (it, _))| (it, at)).collect();
    // For each state: the earlier ones, and their moves, by which it is reached most cheaply.
    let mut ways_in = vec![vec![]; states.len()];
    for (from, (state, cost)) in states.iter().enumerate() {
        if case.is_goal(state) {
            continue;
        }
        for (choice, (next, price)) in priced_moves(case, state).iter().enumerate() {
            let Some(&to) = numbers.get(next) else { continue };
            let (_, least) = states[to];
            if to > from && least == cost + price {
                ways_in[to].push((from, choice));
            }
        }
    }
    let starts: Vec<_> = case.starts().iter().map(|start| numbers[start]).collect();
    let is_end = |&at: &usize| {
        let (state, cost) = &states[at];
        let is_reached = !ways_in[at].is_empty() || starts.contains(&at);
        Some(*cost) == *goal && case.is_goal(state) && is_reached
    };
    let ends: Vec<_> = (0..states.len()).filter(is_end).collect();
    let mut rng = Rng::with_seed(0);
    (0..TRIES).map(move |turn| {
        let mut at = ends[turn % ends.len()];
        let mut visited = vec![states[at].0.clone()];
        let mut choices = vec![];
        while let Some(&(from, choice)) = rng.choice(&ways_in[at]) {
            at = from;
            visited.push(states[at].0.clone());
            choices.push(choice);
        }
        visited.reverse();
        choices.reverse();
        path::answer(case, Some(&Path::by_choices(case, visited, choices)))
    })
}
