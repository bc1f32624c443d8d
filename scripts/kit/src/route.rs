//! Draws a whole path, or a whole search, on one map.

use crate::path::Path;
use crate::protocol::{Frame, Mark};
use crate::search::Explored;
use crate::{Grid, Model, Place};
use itertools::Itertools;

/// No terminal shows a larger map.
const MOST_CELLS: usize = 200 * 200;

pub struct Canvas<'a> {
    map: &'a Grid,
    cells: Vec<(String, Mark)>,
}

/// Whether the states are places on a map.
pub fn has_map<M: Model>(case: &M) -> bool {
    case.starts().first().is_some_and(|start| case.on_map(start).is_some())
}

fn place<M: Model>(case: &M, state: &M::State) -> Place {
    case.on_map(state).expect("`on_map` has a place for some states only").1
}

impl<'a> Canvas<'a> {
    /// `None` if there is no map, or it is too large.
    pub fn of<M: Model>(case: &'a M) -> Option<Self> {
        let (map, _) = case.on_map(case.starts().first()?)?;
        let cells = map.cells.iter().map(|cell| (cell.to_string(), Mark::None));
        (map.cells.len() <= MOST_CELLS).then(|| Self { map, cells: cells.collect() })
    }

    /// An arrow shows how the path leaves each place. Its two ends keep their characters, and so
    /// does a cell that costs more.
    pub fn draw_path<M: Model>(&mut self, case: &M, path: &Path<M>) {
        let places = path.states.iter().map(|state| place(case, state)).dedup().collect_vec();
        for (&from, &to) in places.iter().tuple_windows() {
            self.cells[self.map.offset(from)] = (self.arrow(from, to).to_string(), Mark::Route);
        }
        let dear = path.steps(|step| (case.cost(step) > 1).then(|| place(case, step.to)));
        let dear = dear.into_iter().flatten().filter(|&place| self.map[place] != '.');
        let start = Some(places[0]).filter(|&start| self.map[start] != '.');
        let end = places[places.len() - 1];
        for kept in dear.chain(start).chain([end]) {
            let character = if self.map[kept] == '.' { '•' } else { self.map[kept] };
            self.cells[self.map.offset(kept)] = (character.to_string(), Mark::Route);
        }
    }

    /// Marks the place where a path goes wrong.
    pub fn draw_fault<M: Model>(&mut self, case: &M, state: &M::State) {
        self.cells[self.map.offset(place(case, state))] = ("✗".to_owned(), Mark::Wrong);
    }

    /// Each place gets the least distance at which it is met.
    pub fn draw_distances<M: Model>(&mut self, case: &M, explored: &Explored<M::State>) {
        for (state, cost) in explored.states.iter().rev() {
            let is_goal = Some(*cost) == explored.goal && case.is_goal(state);
            let mark = if is_goal { Mark::Changed } else { Mark::Distance(*cost) };
            self.cells[self.map.offset(place(case, state))] = (cost.to_string(), mark);
        }
        let width = self.cells.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(0);
        for (text, mark) in &mut self.cells {
            // A wall fills its cell, so that it still looks like one.
            let is_wall = *mark == Mark::None && text == "#";
            *text = if is_wall { text.repeat(width) } else { format!("{text:>width$}") };
        }
    }

    /// One for each level.
    pub fn frames(self) -> Vec<Frame> {
        let rows = self.cells.chunks(self.map.width.max(1)).map(<[_]>::to_vec).collect_vec();
        let levels = rows.chunks(self.map.level_height.unwrap_or(rows.len()).max(1));
        let caption = |number: usize| self.map.level_height.map(|_| format!("level {number}"));
        let frame = |(number, rows): (usize, &[_])| Frame {
            caption: caption(number).unwrap_or_default(),
            rows: rows.to_vec(),
        };
        (1..).zip(levels).map(frame).collect()
    }

    /// `*` stands for any move but a step to the next cell.
    fn arrow(&self, from: Place, to: Place) -> char {
        match self.map.steps(from).find(|&(_, next)| next == to) {
            Some(('U', _)) => '↑',
            Some(('D', _)) => '↓',
            Some(('L', _)) => '←',
            Some(_) => '→',
            None => '*',
        }
    }
}
