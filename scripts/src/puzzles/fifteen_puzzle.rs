//! Fifteen-puzzle. A case is the board, row by row.
//!
//! The search uses Manhattan distance and linear conflicts, and no pattern database. It is quick
//! up to about 45 moves.

use super::{grid, sliding, Case, Film, Known, Puzzle, Reader};
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;
use pathfinding::prelude::idastar;

pub const KNOWN: Known = Known {
    name: "fifteen_puzzle",
    prefix: "f",
    dialects: &["aoj", "uva"],
    open: |dialect| Box::new(Model(dialect)),
};

/// In one dialect.
struct Model(&'static str);

type Board = sliding::Board<16>;

/// Every move is one swap, and takes the blank one step.
fn is_solvable(board: Board) -> bool {
    let homes = board.0.map(|tile| (tile + 15) % 16);
    let inversions = homes.iter().tuple_combinations().filter(|(a, b)| a > b).count();
    let blank = board.cell_of(0);
    inversions % 2 == (blank / 4 + blank % 4) % 2
}

/// The moves that the tiles of one line must make across it. `home` gives a tile's line, and its
/// place in that line.
fn line_cost(line: usize, tiles: [u8; 4], home: fn(usize) -> (usize, usize)) -> usize {
    // For each place: the most tiles in the right order, of which the last belongs there.
    let (mut steps, mut at_home, mut in_order) = (0, 0, [0; 4]);
    for (own_line, place) in
        tiles.into_iter().filter(|&tile| tile != 0).map(|tile| home(usize::from(tile) - 1))
    {
        steps += own_line.abs_diff(line);
        if own_line == line {
            at_home += 1;
            in_order[place] = 1 + in_order[..place].iter().max().unwrap_or(&0);
        }
    }
    steps + 2 * (at_home - in_order.iter().max().unwrap_or(&0))
}

fn estimate(&sliding::Board(tiles): &Board) -> usize {
    let row = |row| {
        line_cost(row, std::array::from_fn(|at| tiles[4 * row + at]), |cell| (cell / 4, cell % 4))
    };
    let column = |column| {
        line_cost(column, std::array::from_fn(|at| tiles[4 * at + column]), |cell| {
            (cell % 4, cell / 4)
        })
    };
    (0..4).map(|line| row(line) + column(line)).sum()
}

fn solve(case: &[i64]) -> Option<Vec<Board>> {
    let (start, goal) =
        (Some(Board::new(case)).filter(|&board| is_solvable(board))?, Board::ordered());
    let next = |board: &Board| board.moves().map(|(_, next)| (next, 1));
    idastar(&start, next, estimate, |&board| board == goal).map(|(path, _)| path)
}

/// The boards along a path of capital letters, if it reaches the goal.
fn replay(case: &[i64], path: &[u8]) -> Option<Vec<Board>> {
    let boards = Board::new(case).replay(&path.to_ascii_lowercase())?;
    (path.iter().all(u8::is_ascii_uppercase) && boards.ends_with(&[Board::ordered()]))
        .then_some(boards)
}

impl Puzzle for Model {
    fn read(&self, reader: &mut Reader) -> Result<Case> {
        let tiles = (0..16).map(|_| reader.number("a tile", 0..=15)).try_collect()?;
        reader.permutation(tiles, 0)
    }

    fn commas_separate(&self) -> bool {
        true
    }

    fn write(&self, case: &[i64]) -> String {
        grid(case, 4, " ")
    }

    fn answer(&self, case: &[i64]) -> String {
        let answer = match (self.0, solve(case)) {
            ("uva", Some(path)) => sliding::letters(&path).to_uppercase(),
            ("uva", None) => "This puzzle is not solvable.".to_owned(),
            (_, Some(path)) => (path.len() - 1).to_string(),
            (_, None) => "-1".to_owned(),
        };
        answer + "\n"
    }

    fn counted(&self) -> bool {
        self.0 == "uva"
    }

    fn takes_any_path(&self) -> bool {
        self.0 == "uva"
    }

    fn solves(&self, case: &[i64], path: &[u8]) -> bool {
        replay(case, path).is_some()
    }

    fn path_dialect(&self) -> Option<&'static str> {
        Some("uva")
    }

    fn random(&self, rng: &mut Rng, size: usize) -> Case {
        let steps = if size > 40 { rng.usize(20..=45) } else { size };
        let board = Board::ordered().scramble(rng, steps);
        if rng.u8(..8) == 0 { board.spoil() } else { board }.tiles().collect()
    }

    fn weight(&self, case: &[i64]) -> u64 {
        estimate(&Board::new(case)) as u64
    }

    fn nearby(&self, case: &[i64]) -> Vec<Case> {
        let boards = solve(case).unwrap_or_else(|| vec![Board::ordered().spoil()]);
        boards.into_iter().map(|board| board.tiles().collect()).collect()
    }

    fn film(&self, case: &[i64], path: &str) -> Option<Film> {
        // A path that does not work is the binary's fault; the model then takes as long as it
        // takes.
        replay(case, path.trim().as_bytes()).or_else(|| solve(case)).map(sliding::film)
    }

    fn workload(&self) -> (String, usize) {
        ("0 12 9 13\n15 11 10 14\n3 7 2 5\n4 8 6 1\n".to_owned(), 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_plain_bfs_on_shallow_boards() {
        let mut rng = Rng::with_seed(1);
        for steps in (0..=14).cycle().take(60) {
            let board = Board::ordered().scramble(&mut rng, steps);
            let next = |board: &Board| board.moves().map(|step| step.1);
            let plain = pathfinding::prelude::bfs(&board, next, |&board| board == Board::ordered());
            let found = solve(&board.tiles().collect_vec());
            assert_eq!(found.unwrap().len(), plain.unwrap().len());
            assert!(!is_solvable(board.spoil()));
        }
    }
}
