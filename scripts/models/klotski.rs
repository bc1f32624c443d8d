//! Klotski (华容道).
//!
//! A case is five rows of four characters. `.` is an empty cell, and the cells with one letter are
//! a piece: 1×1, 1×2, 2×1 or 2×2. Slide the one 2×2 piece to the middle of the bottom edge.
//!
//! [cses] Print the fewest steps, where a step is one piece moving one cell.
//! [moves] Print the fewest moves, where a move is one piece going any distance, corners included.
//!
//! cases: k
//! dialects: cses moves
//! time-limit: 1 s
//! memory-limit: 512 MiB

use itertools::{iproduct, Itertools};
use model::{count, dialect, grid, Format, Input, Model, Path, Picture, Result, Rng};
use pathfinding::prelude::bfs_reach;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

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
    fn new(case: &[u8]) -> Option<Self> {
        let piece = |&name: &u8| {
            let cells = case.iter().positions(|&other| other == name).collect_vec();
            let row = cells[0] as i8 / 4;
            let column = cells[0] as i8 % 4;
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
            .filter(|&&name| name != EMPTY)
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

    fn slides(&self) -> Vec<(Slide, Self)> {
        let cells = self.names();
        let mut slides = vec![];
        for (index, &piece) in self.0.iter().enumerate() {
            let mut places = piece.steps(&cells).collect_vec();
            if dialect() == "moves" && !places.is_empty() {
                places = bfs_reach(piece, |piece| piece.steps(&cells)).skip(1).collect();
            }
            for place in places {
                let mut next = self.clone();
                next.0[index] = place;
                slides.push((Slide { from: piece, to: place }, next));
            }
        }
        slides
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

/// A piece before and after a move.
struct Slide {
    from: Piece,
    to: Piece,
}

impl Display for Slide {
    /// Such as `A ↓↓←`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let down = self.to.row - self.from.row;
        let right = self.to.column - self.from.column;
        let ways = [(-down, "↑"), (down, "↓"), (-right, "←"), (right, "→")];
        let arrows = ways.map(|(cells, arrow)| arrow.repeat(cells.max(0) as usize));
        write!(formatter, "{} {}", char::from(self.from.name), arrows.concat())
    }
}

impl Model for Layout {
    type State = Self;

    fn start(&self) -> Self {
        self.clone()
    }

    fn moves(&self, layout: &Self) -> impl IntoIterator<Item = (impl Display, Self)> {
        layout.slides()
    }

    fn is_goal(&self, layout: &Self) -> bool {
        layout.0.iter().any(|piece| piece.is_square() && (piece.row, piece.column) == (3, 1))
    }

    fn read(input: &mut Input) -> Result<Self> {
        let name = |cell: char| {
            (cell.is_ascii_alphanumeric() || ".[\\]".contains(cell)).then_some(cell as u8)
        };
        let cells = input.cells(20, "a letter, a digit or a dot", name)?;
        if cells.contains(&b'0') && !cells.contains(&EMPTY) {
            return Err(input.error("a 0 and no dot", "a dot for each empty cell"));
        }
        let layout = Self::new(&cells)
            .ok_or_else(|| input.error("a misshapen piece", "1x1, 1x2, 2x1 or 2x2"))?;
        match layout.0.iter().filter(|piece| piece.is_square()).count() {
            1 => Ok(layout),
            squares => Err(input.error(&format!("{squares} pieces of 2x2"), "exactly one")),
        }
    }

    fn write(&self) -> String {
        grid(self.names().map(char::from), 4, "")
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        path.map_or("-1".to_owned(), |path| path.length().to_string())
    }

    /// The square, then pieces wherever they fit until few enough cells are empty.
    fn random(rng: &mut Rng, size: usize) -> Self {
        let empty = if size > 16 { [1, 2, 2, 2, 2, 3][rng.usize(..6)] } else { 16 - size };
        let mut layout = Self(vec![]);
        while layout.names().iter().filter(|&&cell| cell == EMPTY).count() > empty {
            let shapes =
                if layout.0.is_empty() { &[(2, 2)][..] } else { &[(1, 1), (1, 2), (2, 1), (2, 1)] };
            let (height, width) = shapes[rng.usize(..shapes.len())];
            let name = b'A' + layout.0.len() as u8;
            let piece = Piece { name, row: rng.i8(0..5), column: rng.i8(0..4), height, width };
            layout.0.extend(piece.fits(&layout.names()).then_some(piece));
        }
        layout
    }

    /// The tags mark the whole of a piece that moved.
    fn draw(&self, layout: &Self) -> Picture {
        let places = layout.paint(|piece| (4 * piece.row + piece.column) as u8);
        Picture::new(layout.names().map(char::from), 4).tagged(places.map(u64::from))
    }

    fn format() -> Format {
        Format { one_case: true, file_size: 40, ..Format::default() }
    }

    fn answer_lines(&self, _: &str) -> usize {
        1
    }

    fn is_sent(&self, path: Option<&Path<Self>>) -> bool {
        path.is_some()
    }

    /// The classic layout, a solved one, and a deeper one.
    fn landmarks() -> Vec<Self> {
        [b"AXXCAXXCBEEDBGHDF..I", b"ABCDABCDEFFGHXXI.XX.", b"XXFEXX.E.CBBHCDDIGAA"]
            .into_iter()
            .filter_map(|it| Self::new(it))
            .collect()
    }

    /// The layout without one of its small pieces, or after one move.
    fn nearby(&self) -> Vec<Self> {
        let without =
            |gone: &Piece| Self(self.0.iter().copied().filter(|piece| piece != gone).collect());
        let fewer = self.0.iter().filter(|piece| !piece.is_square()).map(without);
        fewer.chain(self.slides().into_iter().map(|slide| slide.1)).collect()
    }

    fn summary(&self, path: &Path<Self>) -> String {
        let (one, many) = if dialect() == "moves" { ("move", "moves") } else { ("step", "steps") };
        count(path.length(), one, many)
    }

    fn slowest() -> Option<Self> {
        Self::new(b".AA.IAA..DBB.DHGFEEC")
    }
}

fn main() {
    model::main::<Layout>();
}
