//! Shows a search: how many states it meets at each distance.

use crate::protocol::{Film, Layer};
use crate::route::Canvas;
use crate::search::{explore, Explored};
use crate::{count, Model};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(2);
/// Of each layer. No terminal has room for more.
const FIRST_STATES: usize = 8;
/// A search of more layers is cut down to its first and last few.
const MOST_LAYERS: usize = 150;
const FIRST_LAYERS: usize = 30;
const LAST_LAYERS: usize = 10;

pub fn film<M: Model>(case: &M, all: bool) -> Result<Film, String> {
    let explored = explore(case, PATIENCE).ok_or(format!(
        "the search is too large to draw: it was not over after {PATIENCE:?}; try a case nearer its goal"
    ))?;
    let mut film = Film { summary: summary(case, &explored), ..Film::default() };
    if let Some(mut canvas) = Canvas::of(case).filter(|_| !all) {
        canvas.draw_distances(case, &explored);
        film.scenes.push(canvas.frames());
        return Ok(film);
    }
    let mut layers: Vec<_> =
        explored.states.chunk_by(|first, second| first.1 == second.1).collect();
    if layers.len() > MOST_LAYERS && !all {
        film.hidden = layers.drain(FIRST_LAYERS..layers.len() - LAST_LAYERS).count();
        film.hidden_at = FIRST_LAYERS;
    }
    film.layers = layers.into_iter().map(|states| layer(case, states)).collect();
    Ok(film)
}

fn layer<M: Model>(case: &M, states: &[(M::State, u64)]) -> Layer {
    let brief = |(state, _): &(M::State, u64)| match case.on_map(state) {
        Some((_, (row, column))) => format!("({row},{column})"),
        None => case.draw(state).on_one_line(),
    };
    let first = states.iter().take(FIRST_STATES).map(brief).collect();
    Layer { distance: states[0].1, size: states.len(), first }
}

fn summary<M: Model>(case: &M, explored: &Explored<M::State>) -> String {
    let states = count(explored.states.len(), "state", "states");
    match (explored.goal, case.limit()) {
        (Some(distance), _) => {
            format!("the goal is at distance {distance}; {states} at that distance or less")
        }
        (None, Some(limit)) => {
            format!("no solution among the {states} at distance {limit} or less")
        }
        (None, None) => format!("no solution: the queue is empty after {states}"),
    }
}
