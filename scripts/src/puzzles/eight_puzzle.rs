//! Eight-puzzle. A case is the start and then the goal, row by row.

use super::{grid, sliding, Case, Film, Known, Puzzle, Reader};
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;
use pathfinding::prelude::dijkstra_all;
use std::collections::HashMap;
use std::sync::OnceLock;

pub const KNOWN: Known = Known {
    name: "eight_puzzle",
    prefix: "c",
    dialects: &["codeup", "luogu", "aoj", "poj"],
    open: |dialect| Box::new(Model(dialect)),
};

/// In one dialect.
struct Model(&'static str);

type Board = sliding::Board<9>;
/// For each board that can reach a goal: the next board on the way, and the distance.
type Routes = HashMap<Board, (Board, u8)>;

/// By the cell of the goal's blank. Renaming the tiles makes all such goals one.
static ROUTES: [OnceLock<Routes>; 9] = [const { OnceLock::new() }; 9];

fn boards(case: &[i64]) -> (Board, Board) {
    (Board::new(case), Board::new(&case[9..]))
}

fn case_of(start: Board, goal: Board) -> Case {
    start.tiles().chain(goal.tiles()).collect()
}

fn routes(goal: Board) -> Routes {
    dijkstra_all(&goal, |board| board.moves().map(|(_, next)| (next, 1)))
}

/// The boards from the start to the goal. No parity rule: unsolvable means not reached.
fn solve(case: &[i64]) -> Option<Vec<Board>> {
    let (start, goal) = boards(case);
    let name = |tile| if tile == 0 { 0 } else { 1 + goal.cell_of(tile) as u8 };
    let (from, to) = (sliding::Board(start.0.map(name)), sliding::Board(goal.0.map(name)));
    let routes = ROUTES[goal.cell_of(0)].get_or_init(|| routes(to));
    let path = std::iter::successors(Some(from), |board| Some(routes.get(board)?.0)).collect_vec();
    let old_name = |name: u8| if name == 0 { 0 } else { goal.0[usize::from(name) - 1] };
    path.ends_with(&[to])
        .then(|| path.iter().map(|board| sliding::Board(board.0.map(old_name))).collect())
}

fn read_board(reader: &mut Reader) -> Result<Board> {
    let tile = |cell: char| if "xX".contains(cell) { Some(0) } else { cell.to_digit(9) };
    let tiles = reader.cells(9, "a tile from 1 to 8, 0 or x", tile)?;
    Ok(Board::new(&reader.permutation(tiles, 0)?))
}

impl Model {
    fn fixed_goal(&self) -> Option<Board> {
        match self.0 {
            "codeup" => None,
            "luogu" => Some(Board::new(&[1, 2, 3, 8, 0, 4, 7, 6, 5])),
            _ => Some(Board::ordered()),
        }
    }
}

impl Puzzle for Model {
    fn read(&self, reader: &mut Reader) -> Result<Case> {
        let start = read_board(reader)?;
        Ok(case_of(start, self.fixed_goal().map_or_else(|| read_board(reader), Ok)?))
    }

    fn commas_separate(&self) -> bool {
        true
    }

    fn write(&self, case: &[i64]) -> String {
        match self.0 {
            "codeup" => grid(case, 3, " "),
            "luogu" => grid(&case[..9], 9, ""),
            "aoj" => grid(&case[..9], 3, " "),
            _ => grid(&case[..9], 9, " ").replace('0', "x"),
        }
    }

    fn answer(&self, case: &[i64]) -> String {
        let answer = match (self.0, solve(case)) {
            ("poj", Some(path)) => sliding::letters(&path),
            ("poj", None) => "unsolvable".to_owned(),
            ("codeup", Some(path)) => path.len().to_string(),
            (_, Some(path)) => (path.len() - 1).to_string(),
            (_, None) => "-1".to_owned(),
        };
        answer + "\n"
    }

    fn takes_any_path(&self) -> bool {
        self.0 == "poj"
    }

    fn solves(&self, case: &[i64], path: &[u8]) -> bool {
        let (start, goal) = boards(case);
        start.replay(path).is_some_and(|boards| boards.ends_with(&[goal]))
    }

    fn random(&self, rng: &mut Rng, size: usize) -> Case {
        let mut goal = self.fixed_goal().unwrap_or_else(Board::ordered);
        if self.fixed_goal().is_none() && size > 2 {
            rng.shuffle(&mut goal.0);
        }
        let mut start = goal.scramble(rng, size.min(40));
        if size > 40 {
            rng.shuffle(&mut start.0);
        }
        case_of(if rng.u8(..8) == 0 { start.spoil() } else { start }, goal)
    }

    fn deepest(&self) -> Option<Case> {
        let goal = self.fixed_goal().unwrap_or_else(Board::ordered);
        let farthest =
            routes(goal).into_iter().map(|(board, (_, distance))| (distance, board.0)).max();
        Some(case_of(sliding::Board(farthest?.1), goal))
    }

    fn weight(&self, case: &[i64]) -> u64 {
        let (start, goal) = boards(case);
        let moves = solve(case).map_or(start.misplaced(goal), |path| path.len() as u64 - 1);
        10 * moves + goal.misplaced(Board::ordered())
    }

    /// The stretches of the solution that the dialect can state, and the plainest unsolvable case.
    fn nearby(&self, case: &[i64]) -> Vec<Case> {
        let (path, goal) = (solve(case).unwrap_or_default(), boards(case).1);
        let stretches =
            path.into_iter().tuple_combinations().chain([(goal, goal), (goal.spoil(), goal)]);
        let stated = stretches.filter(|&(_, to)| self.fixed_goal().is_none_or(|goal| goal == to));
        stated.map(|(from, to)| case_of(from, to)).collect()
    }

    fn film(&self, case: &[i64], _: &str) -> Option<Film> {
        let mut film = sliding::film(solve(case)?);
        if self.0 == "codeup" {
            film.summary +=
                &format!(" (the answer is {}: this judge counts the start)", film.steps + 1);
        }
        Some(film)
    }

    fn workload(&self) -> (String, usize) {
        ("8 6 7 2 5 4 3 0 1\n1 2 3 4 5 6 7 8 0\n".to_owned(), 10_000)
    }
}
