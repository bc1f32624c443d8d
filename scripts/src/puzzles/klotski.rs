//! Klotski. A case is the twenty characters, row by row.

use super::{grid, Case, Film, Frame, Known, Puzzle, Reader};
use anyhow::Result;
use fastrand::Rng;
use itertools::{iproduct, Itertools};
use pathfinding::prelude::{bfs, bfs_reach};
use std::hash::{Hash, Hasher};

pub const KNOWN: Known = Known {
    name: "klotski",
    prefix: "k",
    dialects: &["cses", "moves"],
    open: |dialect| Box::new(Model(dialect)),
};

/// In one dialect.
struct Model(&'static str);

const EMPTY: u8 = b'.';
const DIRECTIONS: [(i8, i8); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Piece {
    name: u8,
    row: i8,
    column: i8,
    height: i8,
    width: i8,
}

/// Two layouts are equal when only the names differ.
#[derive(Clone)]
struct Layout(Vec<Piece>);

impl Piece {
    fn is_inside(self) -> bool {
        (0..=5 - self.height).contains(&self.row) && (0..=4 - self.width).contains(&self.column)
    }

    fn cells(self) -> impl Iterator<Item = usize> {
        let rows = self.row..self.row + self.height;
        rows.flat_map(move |row| {
            (0..self.width).map(move |right| (4 * row + self.column + right) as usize)
        })
    }

    fn is_square(self) -> bool {
        (self.height, self.width) == (2, 2)
    }

    fn fits(self, cells: &[u8; 20]) -> bool {
        self.is_inside() && self.cells().all(|cell| [EMPTY, self.name].contains(&cells[cell]))
    }

    fn steps(self, cells: &[u8; 20]) -> impl Iterator<Item = Self> + '_ {
        let step =
            move |(down, right)| Self { row: self.row + down, column: self.column + right, ..self };
        DIRECTIONS.into_iter().map(step).filter(|piece| piece.fits(cells))
    }
}

impl Layout {
    /// `None` if the cells of some name are not a piece.
    fn new(case: &[i64]) -> Option<Self> {
        let piece = |&name: &i64| {
            let cells = case.iter().positions(|&other| other == name).collect_vec();
            let (name, row, column) = (name as u8, cells[0] as i8 / 4, cells[0] as i8 % 4);
            let mut shapes = iproduct!(1..=2, 1..=2).map(|(height, width)| Piece {
                name,
                row,
                column,
                height,
                width,
            });
            shapes.find(|piece| piece.is_inside() && piece.cells().eq(cells.iter().copied()))
        };
        case.iter()
            .filter(|&&name| name != i64::from(EMPTY))
            .unique()
            .map(piece)
            .collect::<Option<_>>()
            .map(Self)
    }

    fn paint(&self, colour: impl Fn(Piece) -> u8) -> [u8; 20] {
        let mut cells = [EMPTY; 20];
        for &piece in &self.0 {
            piece.cells().for_each(|cell| cells[cell] = colour(piece));
        }
        cells
    }

    fn names(&self) -> [u8; 20] {
        self.paint(|piece| piece.name)
    }

    fn shapes(&self) -> [u8; 20] {
        self.paint(|piece| (2 * piece.height + piece.width) as u8)
    }

    fn case(&self) -> Case {
        self.names().map(i64::from).to_vec()
    }

    fn moves(&self, any_distance: bool) -> Vec<Self> {
        let (cells, mut layouts) = (self.names(), vec![]);
        for (index, &piece) in self.0.iter().enumerate() {
            let mut places = piece.steps(&cells).collect_vec();
            if any_distance && !places.is_empty() {
                places = bfs_reach(piece, |piece| piece.steps(&cells)).skip(1).collect();
            }
            for place in places {
                let mut next = self.clone();
                next.0[index] = place;
                layouts.push(next);
            }
        }
        layouts
    }

    /// How many cells the square is from the exit.
    fn distance(&self) -> u8 {
        let squares = self.0.iter().filter(|piece| piece.is_square());
        squares.map(|square| square.row.abs_diff(3) + square.column.abs_diff(1)).sum()
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.shapes() == other.shapes()
    }
}

impl Eq for Layout {}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shapes().hash(state);
    }
}

impl Model {
    fn solve(&self, case: &[i64]) -> Option<Vec<Layout>> {
        bfs(
            &Layout::new(case)?,
            |layout| layout.moves(self.0 == "moves"),
            |layout| layout.distance() == 0,
        )
    }
}

/// Which way the piece went, such as `↓↓←`.
fn arrows(from: Piece, to: Piece) -> String {
    let (down, right) = (to.row - from.row, to.column - from.column);
    let ways = [(-down, '↑'), (down, '↓'), (-right, '←'), (right, '→')];
    ways.iter().map(|&(cells, arrow)| arrow.to_string().repeat(cells.max(0) as usize)).collect()
}

impl Puzzle for Model {
    fn read(&self, reader: &mut Reader) -> Result<Case> {
        let name = |cell: char| {
            (cell.is_ascii_alphanumeric() || ".[\\]".contains(cell)).then_some(cell.into())
        };
        let case = reader.cells(20, "a letter, a digit or a dot", name)?;
        let layout = Layout::new(&case)
            .ok_or_else(|| reader.error("a misshapen piece", "1x1, 1x2, 2x1 or 2x2"))?;
        match layout.0.iter().filter(|piece| piece.is_square()).count() {
            1 => Ok(case),
            squares => Err(reader.error(&format!("{squares} pieces of 2x2"), "exactly one")),
        }
    }

    fn write(&self, case: &[i64]) -> String {
        grid(case.iter().map(|&name| char::from(name as u8)), 4, "")
    }

    fn answer(&self, case: &[i64]) -> String {
        format!("{}\n", self.solve(case).map_or(-1, |path| path.len() as i64 - 1))
    }

    /// The square, then pieces wherever they fit until few enough cells are empty.
    fn random(&self, rng: &mut Rng, size: usize) -> Case {
        let empty = if size > 16 { [1, 2, 2, 2, 2, 3][rng.usize(..6)] } else { 16 - size };
        let mut layout = Layout(vec![]);
        loop {
            let cells = layout.names();
            if cells.iter().filter(|&&cell| cell == EMPTY).count() <= empty {
                return layout.case();
            }
            let shapes =
                if layout.0.is_empty() { &[(2, 2)][..] } else { &[(1, 1), (1, 2), (2, 1), (2, 1)] };
            let ((height, width), name) =
                (shapes[rng.usize(..shapes.len())], b'A' + layout.0.len() as u8);
            let piece = Piece { name, row: rng.i8(0..5), column: rng.i8(0..4), height, width };
            layout.0.extend(piece.fits(&cells).then_some(piece));
        }
    }

    fn weight(&self, case: &[i64]) -> u64 {
        Layout::new(case)
            .map_or(0, |layout| 8 * layout.0.len() as u64 + u64::from(layout.distance()))
    }

    /// The layout without one of its small pieces, or after one move.
    fn nearby(&self, case: &[i64]) -> Vec<Case> {
        let Some(layout) = Layout::new(case) else { return vec![] };
        let without =
            |gone: &Piece| Layout(layout.0.iter().copied().filter(|piece| piece != gone).collect());
        let fewer = layout.0.iter().filter(|piece| !piece.is_square()).map(without);
        fewer.chain(layout.moves(true)).map(|layout| layout.case()).collect()
    }

    fn film(&self, case: &[i64], _: &str) -> Option<Film> {
        let noun = if self.0 == "moves" { "move" } else { "step" };
        Some(Film::of(self.solve(case)?, noun, |layout, before| {
            let moved = before.0.iter().zip(&layout.0).find(|(from, to)| from != to);
            let cells = layout.names().map(|name| {
                (char::from(name).to_string(), moved.is_some_and(|(piece, _)| piece.name == name))
            });
            let caption =
                moved.map(|(&from, &to)| format!("{} {}", char::from(to.name), arrows(from, to)));
            Frame::new(caption.unwrap_or_default(), 4, cells)
        }))
    }

    fn workload(&self) -> (String, usize) {
        (".AA.\nIAA.\n.DBB\n.DHG\nFEEC\n".to_owned(), 40)
    }
}
