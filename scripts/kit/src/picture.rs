//! A state as rows of cells.

use crate::protocol::{Frame, Mark};
use crate::{Grid, Place};
use itertools::Itertools;
use std::fmt::Display;

/// A cell is marked when a move changes it, unless it is left as `.`.
pub struct Picture {
    cells: Vec<String>,
    width: usize,
    tags: Vec<u64>,
    brief: Option<String>,
}

impl Picture {
    /// `width` cells stand in a row.
    pub fn new(cells: impl IntoIterator<Item = impl Display>, width: usize) -> Self {
        let cells = cells.into_iter().map(|cell| cell.to_string()).collect();
        Self { cells, width: width.max(1), tags: vec![], brief: None }
    }

    /// The map, with `@` at one place.
    pub fn of_map(map: &Grid, place: Place) -> Self {
        let mut map = map.clone();
        map[place] = '@';
        Self::new(map.cells, map.width)
    }

    /// Gives each cell a number that is not drawn, so that a change of it is marked too.
    pub fn tagged(self, tags: impl IntoIterator<Item = u64>) -> Self {
        Self { tags: tags.into_iter().collect(), ..self }
    }

    /// Gives it a short form, for where many states stand on one line.
    pub fn in_brief(self, text: impl Display) -> Self {
        Self { brief: Some(text.to_string()), ..self }
    }

    /// Its short form, or else its rows with `/` between them.
    pub(crate) fn on_one_line(&self) -> String {
        // A few cells in one row are likelier numbers than tiles.
        let is_board = self.cells.len() > 4;
        let is_narrow = self.cells.iter().all(|cell| cell.chars().count() == 1);
        let between = if is_board && is_narrow { "" } else { "," };
        let row = |cells: &[String]| cells.iter().map(|cell| cell.trim()).join(between);
        self.brief.clone().unwrap_or_else(|| self.cells.chunks(self.width).map(row).join("/"))
    }

    /// With what has changed since the picture `before`.
    pub(crate) fn frame(&self, caption: String, before: &Self) -> Frame {
        let cell = |(at, text): (usize, &String)| {
            let differs =
                before.cells.get(at) != Some(text) || before.tags.get(at) != self.tags.get(at);
            (text.clone(), if differs && text.trim() != "." { Mark::Changed } else { Mark::None })
        };
        let cells = self.cells.iter().enumerate().map(cell).collect_vec();
        Frame { caption, rows: cells.chunks(self.width).map(<[_]>::to_vec).collect() }
    }
}
