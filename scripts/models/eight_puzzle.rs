//! Eight-puzzle (八数码).
//!
//! A 3×3 board holds the tiles 1 to 8 and a blank. A move swaps the blank with a tile beside it.
//! Find the fewest moves from the start to the goal.
//!
//! [codeup] A case is the start and then the goal, each three rows of three numbers; 0 is the
//! [codeup] blank.
//! [codeup] Print the number of moves plus 1: the start counts as step 1.
//! [luogu] A case is the start, such as `283104765`; 0 is the blank. The goal is `123804765`.
//! [aoj] A case is the start, as three rows of three numbers; 0 is the blank. The goal is
//! [aoj] `123456780`.
//! [luogu aoj] Print the number of moves.
//! [poj] A case is the start, such as `2 3 4 1 5 x 7 6 8`; x is the blank. The goal is `12345678x`.
//! [poj] Print any shortest string of the blank's moves (`u`, `d`, `l`, `r`), or `unsolvable`.
//!
//! cases: c
//! dialects: codeup luogu aoj poj
//! time-limit: 1 s
//! memory-limit: 128 MiB

#[path = "shared/sliding.rs"]
mod sliding;

use itertools::Itertools;
use model::{
    count, dialect, grid, Format, Input, Model, Output, Path, Paths, Picture, Printed, Result, Rng,
    Step,
};
use pathfinding::prelude::dijkstra_all;
use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

type Board = sliding::Board<9>;
/// For each board that can reach a goal: the next board on the way, and the distance.
type Routes = HashMap<Board, (Board, usize)>;

struct EightPuzzle {
    start: Board,
    goal: Board,
}

const SPIRAL: Board = sliding::Board([1, 2, 3, 8, 0, 4, 7, 6, 5]);

fn fixed_goal() -> Option<Board> {
    match dialect() {
        "codeup" => None,
        "luogu" => Some(SPIRAL),
        _ => Some(Board::ordered()),
    }
}

/// The board with each tile named after its cell in `goal`, so that goals differ only in the blank.
fn renamed(board: Board, goal: Board) -> Board {
    sliding::Board(board.0.map(|tile| if tile == 0 { 0 } else { 1 + goal.cell_of(tile) as u8 }))
}

fn named_back(board: Board, goal: Board) -> Board {
    sliding::Board(board.0.map(|name| if name == 0 { 0 } else { goal.0[usize::from(name) - 1] }))
}

/// Between renamed boards.
fn routes(goal: Board) -> &'static Routes {
    static BY_BLANK: [OnceLock<Routes>; 9] = [const { OnceLock::new() }; 9];
    BY_BLANK[goal.cell_of(0)]
        .get_or_init(|| dijkstra_all(&renamed(goal, goal), |board| board.neighbours()))
}

impl Model for EightPuzzle {
    type State = Board;

    fn start(&self) -> Board {
        self.start
    }

    fn moves(&self, board: &Board) -> impl IntoIterator<Item = (impl Display, Board)> {
        board.moves(['u', 'd', 'l', 'r'])
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal
    }

    fn read(input: &mut Input) -> Result<Self> {
        let tile =
            |cell: char| if "xX".contains(cell) { Some(0) } else { Some(cell.to_digit(9)? as u8) };
        let mut board = || {
            let tiles = input.cells(9, "a tile from 1 to 8, 0 or x", tile)?;
            input.permutation(tiles, 0).map(sliding::Board)
        };
        Ok(Self { start: board()?, goal: fixed_goal().map_or_else(board, Ok)? })
    }

    fn write(&self) -> String {
        match dialect() {
            "codeup" => grid([self.start.0, self.goal.0].concat(), 3, " "),
            "luogu" => grid(self.start.0, 9, ""),
            "aoj" => grid(self.start.0, 3, " "),
            _ => grid(self.start.0, 9, " ").replace('0', "x"),
        }
    }

    fn answer(&self, path: Option<&Path<Self>>) -> String {
        match (dialect(), path) {
            ("poj", Some(path)) => path.moves().concat(),
            ("poj", None) => "unsolvable".to_owned(),
            ("codeup", Some(path)) => (path.length() + 1).to_string(),
            (_, Some(path)) => path.length().to_string(),
            (_, None) => "-1".to_owned(),
        }
    }

    fn read_path(&self, output: &Output) -> Printed<'_, Self> {
        match dialect() {
            "poj" => Printed::moves(self, output.line(0).chars()),
            _ => Printed::nothing(),
        }
    }

    fn random(rng: &mut Rng, size: usize) -> Self {
        let mut goal = fixed_goal().unwrap_or_else(Board::ordered);
        if fixed_goal().is_none() && size > 2 {
            rng.shuffle(&mut goal.0);
        }
        let mut start = goal.scramble(rng, size.min(40));
        if size > 40 {
            rng.shuffle(&mut start.0);
        }
        Self { start: if rng.u8(..8) == 0 { start.spoil() } else { start }, goal }
    }

    fn draw(&self, board: &Board) -> Picture {
        board.draw()
    }

    /// A model that has both `read_path` and a search of its own says what that minimises.
    fn cost(&self, _: &Step<Board>) -> u64 {
        1
    }

    /// No parity rule: unsolvable means not reached.
    fn search(&self) -> Option<Vec<Board>> {
        let routes = routes(self.goal);
        let start = renamed(self.start, self.goal);
        let path = std::iter::successors(Some(start), |board| Some(routes.get(board)?.0));
        let path = path.map(|board| named_back(board, self.goal)).collect_vec();
        path.ends_with(&[self.goal]).then_some(path)
    }

    fn format() -> Format {
        // The other dialects print only a number, so there is no tie to look for.
        let paths = if dialect() == "poj" { Paths::AnyShortest } else { Paths::First };
        Format { commas: true, one_case: true, file_size: 10_000, paths, ..Format::default() }
    }

    fn answer_lines(&self, _: &str) -> usize {
        1
    }

    fn is_sent(&self, path: Option<&Path<Self>>) -> bool {
        path.is_some() || dialect() == "poj"
    }

    /// The sample, the goal, the deepest board, and one that cannot be solved.
    fn landmarks() -> Vec<Self> {
        let (start, goal) = match dialect() {
            "codeup" => ([2, 8, 3, 1, 6, 4, 7, 0, 5], SPIRAL),
            "luogu" => ([2, 8, 3, 1, 0, 4, 7, 6, 5], SPIRAL),
            "aoj" => ([1, 3, 0, 4, 2, 5, 7, 8, 6], Board::ordered()),
            _ => ([2, 3, 4, 1, 5, 0, 7, 6, 8], Board::ordered()),
        };
        let sample = Self { start: sliding::Board(start), goal };
        let goal = fixed_goal().unwrap_or_else(Board::ordered);
        let farthest = routes(goal).iter().max_by_key(|(board, route)| (route.1, board.0));
        let starts = [goal]
            .into_iter()
            .chain(farthest.map(|it| named_back(*it.0, goal)))
            .chain([goal.spoil()]);
        [sample].into_iter().chain(starts.map(|start| Self { start, goal })).collect()
    }

    /// The stretches of the solution that the dialect can state.
    fn nearby(&self) -> Vec<Self> {
        let stretches = self.search().unwrap_or_default().into_iter().tuple_combinations();
        let stated = stretches.filter(|&(_, to)| fixed_goal().is_none_or(|goal| goal == to));
        stated.map(|(start, goal)| Self { start, goal }).collect()
    }

    fn summary(&self, path: &Path<Self>) -> String {
        let moves = count(path.length(), "move", "moves");
        match dialect() {
            "codeup" => format!(
                "{moves} (the answer is {}: this judge counts the start)",
                path.length() + 1
            ),
            _ => moves,
        }
    }
}

fn main() {
    model::main::<EightPuzzle>();
}
