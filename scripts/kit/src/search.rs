//! The searches, on the `pathfinding` crate.

use crate::defaults::{is_replaced, Method};
use crate::{Model, Paths, Step};
use pathfinding::prelude as find;
use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant};

/// Whether the model says what moves cost. With no move at all, that makes no difference.
pub fn has_costs<M: Model>(case: &M) -> bool {
    let has_move = |start: &M::State| !priced_moves(case, start).is_empty();
    case.starts().iter().any(has_move) && is_replaced(Method::Cost)
}

/// The states that are one move on, each with the cost of that move.
pub fn priced_moves<M: Model>(case: &M, from: &M::State) -> Vec<(M::State, u64)> {
    let price = |(name, to): (_, M::State)| {
        let cost = case.cost(&Step { from, name: &name, to: &to });
        (to, cost)
    };
    case.moves(from).into_iter().map(price).collect()
}

/// A state that the search has met. Two are the same if their states are.
#[derive(Clone)]
struct Met<State> {
    /// `None` stands before the starts.
    state: Option<State>,
    /// On the path by which it was first met.
    moves: u64,
}

impl<State> Met<State> {
    const ROOT: Self = Self { state: None, moves: 0 };
}

impl<State: PartialEq> PartialEq for Met<State> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<State: Eq> Eq for Met<State> {}

impl<State: Hash> Hash for Met<State> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if let Some(state) = &self.state {
            state.hash(hasher);
        }
    }
}

fn one_move_on<M: Model>(case: &M, from: &Met<M::State>) -> Vec<Met<M::State>> {
    let met = |state, moves| Met { state: Some(state), moves };
    let Some(state) = &from.state else {
        return case.starts().into_iter().map(|start| met(start, 0)).collect();
    };
    if case.limit().is_some_and(|limit| from.moves >= limit) {
        return vec![];
    }
    case.moves(state).into_iter().map(|(_, next)| met(next, from.moves + 1)).collect()
}

/// `None` stands before the starts.
fn one_price_on<M: Model>(case: &M, from: &Option<M::State>) -> Vec<(Option<M::State>, u64)> {
    let Some(state) = from else {
        return case.starts().into_iter().map(|start| (Some(start), 0)).collect();
    };
    priced_moves(case, state).into_iter().map(|(next, cost)| (Some(next), cost)).collect()
}

/// Plain breadth-first search, which takes no notice of costs.
pub fn bfs<M: Model>(case: &M) -> Option<Vec<M::State>> {
    let is_goal = |met: &Met<M::State>| met.state.as_ref().is_some_and(|it| case.is_goal(it));
    let path = find::bfs(&Met::ROOT, |met| one_move_on(case, met), is_goal)?;
    Some(path.into_iter().filter_map(|met| met.state).collect())
}

/// BFS, or Dijkstra's algorithm where moves have costs.
pub fn cheapest<M: Model>(case: &M) -> Option<Vec<M::State>> {
    if !has_costs(case) {
        return bfs(case);
    }
    if case.limit().is_some() || M::format().paths == Paths::First {
        return first_cheapest(case, &explore(case, Duration::MAX)?);
    }
    let is_goal = |state: &Option<M::State>| state.as_ref().is_some_and(|it| case.is_goal(it));
    let (path, _) = find::dijkstra(&None, |state| one_price_on(case, state), is_goal)?;
    Some(path.into_iter().flatten().collect())
}

/// Of the cheapest paths, the first in the order of the starts and the moves.
fn first_cheapest<M: Model>(case: &M, explored: &Explored<M::State>) -> Option<Vec<M::State>> {
    explored.goal?;
    let costs: HashMap<_, _> = explored.states.iter().map(|(state, cost)| (state, *cost)).collect();
    let mut tried = HashSet::new();
    let mut path = vec![];
    let mut untried = vec![one_price_on(case, &None).into_iter()];
    while let Some(options) = untried.last_mut() {
        let so_far = path.last().map_or(0, |state| costs[state]);
        let Some((Some(next), cost)) = options.next() else {
            untried.pop();
            path.pop();
            continue;
        };
        if costs.get(&next) == Some(&(so_far + cost)) && tried.insert(next.clone()) {
            path.push(next.clone());
            if case.is_goal(&next) {
                return Some(path);
            }
            untried.push(one_price_on(case, &Some(next)).into_iter());
        }
    }
    None
}

pub struct Explored<State> {
    /// In the order in which they leave the queue, with their costs. They are all that cost no
    /// more than the goal.
    pub states: Vec<(State, u64)>,
    pub goal: Option<u64>,
}

/// `None` if it takes longer than `patience`.
pub fn explore<M: Model>(case: &M, patience: Duration) -> Option<Explored<M::State>> {
    let started = Instant::now();
    let is_late = || started.elapsed() > patience;
    let is_uneven = Cell::new(false);
    let by_layers = find::bfs_reach(Met::ROOT, |met| {
        if let Some(state) = met.state.as_ref().filter(|_| is_replaced(Method::Cost)) {
            if priced_moves(case, state).iter().any(|&(_, cost)| cost != 1) {
                is_uneven.set(true);
            }
        }
        one_move_on(case, met)
    });
    let by_layers = by_layers.filter_map(|met| Some((met.state?, met.moves)));
    let explored = up_to_the_goal(case, by_layers.take_while(|_| !is_uneven.get()), is_late)?;
    if !is_uneven.get() {
        return Some(explored);
    }
    let by_cost = find::dijkstra_reach(&None, |state| one_price_on(case, state));
    let by_cost = by_cost.filter_map(|reached| Some((reached.node?, reached.total_cost)));
    up_to_the_goal(case, by_cost, is_late)
}

pub fn up_to_the_goal<M: Model>(
    case: &M,
    states: impl Iterator<Item = (M::State, u64)>,
    is_late: impl Fn() -> bool,
) -> Option<Explored<M::State>> {
    const LOOKS_AT_THE_CLOCK: usize = 64;
    let mut explored = Explored { states: vec![], goal: None };
    for (state, cost) in states {
        if explored.goal.or(case.limit()).is_some_and(|most| cost > most) {
            break;
        }
        if explored.states.len() % LOOKS_AT_THE_CLOCK == 0 && is_late() {
            return None;
        }
        if explored.goal.is_none() && case.is_goal(&state) {
            explored.goal = Some(cost);
        }
        explored.states.push((state, cost));
    }
    Some(explored)
}
