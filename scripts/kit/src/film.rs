//! Turns a path into pictures.

use crate::path::{self, Path};
use crate::printed::{is_same, Walk};
use crate::protocol::{Film, Frame, Subject};
use crate::replay::{has_a_secret_cost, shortfall, Answers, SECRET_COST};
use crate::route::{has_map, Canvas};
use crate::{count, layers, Model};
use itertools::Itertools;

/// A path of more steps is cut down to its first and last few.
const MOST_STEPS: usize = 150;
const FIRST_STEPS: usize = 15;
const LAST_STEPS: usize = 4;

/// With `all`, every step is drawn apart.
pub fn film<M: Model>(case: &M, subject: &Subject, all: bool) -> Result<Film, String> {
    match subject {
        Subject::Shortest => Ok(match Path::cheapest(case) {
            Some(path) => of_path(case, &path, all),
            None => no_solution(case),
        }),
        Subject::Moves => Ok(of_moves(case)),
        Subject::Search => layers::film(case, all),
        Subject::Printed(text) => of_printed(case, text, all),
    }
}

fn start<M: Model>(case: &M, state: &M::State) -> Frame {
    let picture = case.draw(state);
    picture.frame("start".to_owned(), &picture)
}

fn on_map(summary: String, canvas: Option<Canvas>) -> Film {
    match canvas {
        Some(canvas) => Film { summary, scenes: vec![canvas.frames()], ..Film::default() },
        None => Film { summary: summary + "; the map is too large to draw", ..Film::default() },
    }
}

fn no_solution<M: Model>(case: &M) -> Film {
    let within = case.limit().map(|limit| format!(" within the limit of {limit}"));
    let summary = format!("no solution{}", within.unwrap_or_default());
    if has_map(case) {
        return on_map(summary, Canvas::of(case));
    }
    let starts = case.starts().iter().take(FIRST_STEPS).map(|state| start(case, state)).collect();
    Film { summary, scenes: vec![starts], ..Film::default() }
}

fn of_moves<M: Model>(case: &M) -> Film {
    let Some(state) = case.starts().into_iter().next() else { return no_solution(case) };
    let before = case.draw(&state);
    let mut frames = vec![start(case, &state)];
    for (name, next) in case.moves(&state) {
        // A move may have a longer name for pictures, which it writes for `{:#}`.
        frames.push(case.draw(&next).frame(format!("{name:#}"), &before));
    }
    let summary = count(frames.len() - 1, "move", "moves") + " from the start";
    Film { summary, scenes: vec![frames], ..Film::default() }
}

fn of_path<M: Model>(case: &M, path: &Path<M>, all: bool) -> Film {
    let summary = case.summary(path);
    if has_map(case) && !all {
        let mut canvas = Canvas::of(case);
        canvas.iter_mut().for_each(|canvas| canvas.draw_path(case, path));
        return on_map(summary, canvas);
    }
    let frame = |number: usize| match number.checked_sub(1) {
        None => start(case, &path.states[0]),
        Some(index) => path.step(index, |step| {
            case.draw(step.to).frame(format!("{number}: {:#}", step.name), &case.draw(step.from))
        }),
    };
    let length = path.length();
    let mut film = Film { summary, ..Film::default() };
    if all || length <= MOST_STEPS {
        film.scenes.push((0..=length).map(frame).collect());
    } else {
        film.scenes.push((0..=FIRST_STEPS).map(frame).collect());
        film.scenes.push((length + 1 - LAST_STEPS..=length).map(frame).collect());
        film.hidden = length - FIRST_STEPS - LAST_STEPS;
    }
    film
}

fn of_printed<M: Model>(case: &M, output: &str, all: bool) -> Result<Film, String> {
    let mut answers = Answers::new(output);
    answers.take_heading(&M::format().layout().heading(1));
    let text = answers.rest;
    let walk = Walk::of(case, text, false).ok_or(
        "the model reads no path from this output (see `read_path`), so --mine has no path to draw",
    )?;
    let says_none = walk.fault(case).is_some() && path::says_there_is_none(case, text);
    // Where the model is too slow to find a cheapest path, any that works will do.
    let is_known = says_none || M::format().paths_from.is_none();
    let known = if is_known { Path::cheapest(case) } else { None };
    if says_none || is_known && known.is_none() {
        let fault = match &known {
            Some(path) => Some(format!("there is one: {}", case.summary(path))),
            None => (!says_none).then(|| "the binary does not say so".to_owned()),
        };
        return Ok(Film { fault, ..no_solution(case) });
    }
    if let Some(fault) = walk.fault(case) {
        return Ok(Film { fault: Some(fault), ..of_broken_walk(case, &walk, all) });
    }
    if has_a_secret_cost(case) {
        return Err(format!("the model {SECRET_COST}"));
    }
    let fault = known.and_then(|known| shortfall(case, &walk.path, &known));
    Ok(Film { fault: fault.or_else(|| slip(case, &walk, text)), ..of_path(case, &walk.path, all) })
}

fn of_broken_walk<M: Model>(case: &M, walk: &Walk<M>, all: bool) -> Film {
    if has_map(case) && !all {
        let mut canvas = Canvas::of(case);
        if let Some(canvas) = &mut canvas {
            canvas.draw_path(case, &walk.path);
            canvas.draw_fault(case, walk.path.end());
        }
        return on_map(case.summary(&walk.path), canvas);
    }
    let caption = match &walk.illegal {
        Some(name) => format!("{}: {name} ✗", walk.path.length() + 1),
        None => "✗ not the goal".to_owned(),
    };
    let mut film = of_path(case, &walk.path, all);
    if let Some(scene) = film.scenes.last_mut() {
        scene.push(Frame { caption, rows: vec![] });
    }
    film
}

/// What is wrong with an output whose moves are right.
fn slip<M: Model>(case: &M, walk: &Walk<M>, text: &str) -> Option<String> {
    let answer = path::answer(case, Some(&walk.path));
    let pairs = text.lines().zip_longest(answer.lines()).map(|pair| pair.or("", ""));
    let (index, (got, wanted)) =
        pairs.enumerate().find(|(_, (got, it))| !is_same(got, it, false))?;
    Some(format!("the moves are right, but line {} is `{got:.80}` for `{wanted:.80}`", index + 1))
}
