//! Eight-puzzle (八数码), by five textbook searches.
//!
//! A 3×3 board holds the tiles 1 to 8 and a blank, written 0. A move swaps the blank with a tile
//! beside it. Each case is the start and then the goal, row by row. Print the fewest moves plus 1
//! (this judge counts the start as a step), or -1 if there is no way.
//! The numbers need spaces between them.
//!
//! The scripts read the next line, and test this file as that judge would.
//! like: eight_puzzle codeup
//!
//! The first argument picks the search. Read them in this order: each changes one thing.
//!
//! | Argument        | What it changes                                                          |
//! |-----------------|--------------------------------------------------------------------------|
//! | `bfs` (default) | Nothing: it takes boards in order of their distance from the start.      |
//! | `cantor`        | It numbers the boards, so that an array can replace the hash map.        |
//! | `bidirectional` | It searches from both ends, and two small searches beat a large one.     |
//! | `astar`         | It takes first the board that looks best, by Manhattan distance.         |
//! | `idastar`       | It uses the same estimate depth first, and stores only the current path. |
//! | `compare`       | It runs all five, and prints how much work each did.                     |
//!
//! 9!/2 = 181,440 boards can be reached from any start, in at most 31 moves. Only the length of the
//! **path** is asked for; `plain_magic_board.rs` shows how to get the moves back.

use itertools::Itertools;
use proconio::{input, is_stdin_empty};
use std::cmp::Reverse;
use std::collections::{hash_map::Entry, BinaryHeap, HashMap, VecDeque};
use std::process::exit;
use std::time::Instant;

/// The **state**: the tiles row by row.
type Board = [u8; 9];

struct Found {
    moves: usize,
    /// How many times the search tried the moves of a board.
    expanded: usize,
    /// The most boards that it held at once.
    stored: usize,
}

/// From a start to a goal that can be reached.
type Search = fn(Board, Board) -> Found;

const SEARCHES: [(&str, Search); 5] = [
    ("bfs", bfs),
    ("cantor", cantor),
    ("bidirectional", bidirectional),
    ("astar", astar),
    ("idastar", idastar),
];

fn main() {
    let choice = std::env::args().nth(1).unwrap_or("bfs".to_owned());
    if choice != "compare" && SEARCHES.iter().all(|(name, _)| *name != choice) {
        eprintln!("choose {} or compare", SEARCHES.iter().map(|(name, _)| name).join(", "));
        exit(2);
    }
    while !is_stdin_empty() {
        let start = read_board();
        let goal = read_board();
        if is_odd(start) != is_odd(goal) {
            println!("-1");
        } else if let Some((_, search)) = SEARCHES.iter().find(|(name, _)| *name == choice) {
            println!("{}", search(start, goal).moves + 1);
        } else {
            compare(start, goal);
        }
    }
}

fn read_board() -> Board {
    input! { tiles: [u8; 9] }
    if !tiles.iter().copied().sorted().eq(0..9) {
        eprintln!("{} is no board: each number from 0 to 8 goes once", tiles.iter().join(" "));
        exit(1);
    }
    std::array::from_fn(|cell| tiles[cell])
}

// ---- The puzzle ----

/// The steps along rows and columns from one cell to another.
fn steps(from: usize, to: usize) -> usize {
    (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3)
}

fn cell_of(tile: u8, board: Board) -> usize {
    board.iter().position(|&other| other == tile).expect("a board has every tile")
}

/// The **moves**: the blank changes places with a tile that is one step away.
fn moves(board: Board) -> impl Iterator<Item = Board> {
    let blank = cell_of(0, board);
    (0..9).filter(move |&cell| steps(blank, cell) == 1).map(move |cell| {
        let mut next = board;
        next.swap(blank, cell);
        next
    })
}

/// Whether an odd number of pairs of tiles is out of order, reading row by row. In that order a
/// move takes a tile past no others or past two, so this never changes; and all boards that agree
/// in it are joined by moves. Asking first matters most to IDA*, which would never learn that there
/// is no way.
fn is_odd(board: Board) -> bool {
    let tiles = board.iter().filter(|&&tile| tile != 0);
    tiles.tuple_combinations().filter(|(earlier, later)| earlier > later).count() % 2 == 1
}

// ---- 1. Breadth-first search ----

/// A queue hands out boards in the order in which they were found, so nearer ones come first, and
/// the first way to a board is a shortest one.
fn bfs(start: Board, goal: Board) -> Found {
    // What is **seen**: each board reached, and its distance from the start.
    let mut distances = HashMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    let mut expanded = 0;
    while let Some(board) = queue.pop_front() {
        let distance = distances[&board];
        if board == goal {
            return Found { moves: distance, expanded, stored: distances.len() };
        }
        expanded += 1;
        for next in moves(board) {
            if let Entry::Vacant(unseen) = distances.entry(next) {
                unseen.insert(distance + 1);
                queue.push_back(next);
            }
        }
    }
    unreachable!("the goal can be reached")
}

// ---- 2. The same on Cantor ranks (康托展开) ----

/// 9!, the number of ways to fill the board.
const ARRANGEMENTS: usize = 362_880;

/// How many boards come before this one in dictionary order. Each smaller tile to the right of a
/// cell could have stood there, with the cells after it in any order: 8! ways for the first cell,
/// 7! for the second, and so on. Multiplying as we go builds those factorials.
fn rank(board: Board) -> usize {
    (0..9).fold(0, |rank, cell| {
        let smaller = board[cell + 1..].iter().filter(|&&tile| tile < board[cell]).count();
        rank * (9 - cell) + smaller
    })
}

/// It visits the very boards that `bfs` does, with one byte for each arrangement and no hashing.
fn cantor(start: Board, goal: Board) -> Found {
    const UNSEEN: u8 = u8::MAX;
    let mut distances = vec![UNSEEN; ARRANGEMENTS];
    distances[rank(start)] = 0;
    let mut queue = VecDeque::from([start]);
    let mut expanded = 0;
    while let Some(board) = queue.pop_front() {
        let distance = distances[rank(board)];
        if board == goal {
            let stored = distances.iter().filter(|&&it| it != UNSEEN).count();
            return Found { moves: distance.into(), expanded, stored };
        }
        expanded += 1;
        for next in moves(board) {
            let slot = &mut distances[rank(next)];
            if *slot == UNSEEN {
                queue.push_back(next);
                *slot = distance + 1;
            }
        }
    }
    unreachable!("the goal can be reached")
}

// ---- 3. Bidirectional BFS (双向 BFS) ----

/// Every move can be undone, so a second BFS may run from the goal. The two take turns, a whole
/// layer at a time. While they are `a` and `b` layers deep and have not touched, no path has
/// `a + b` moves or fewer. So the first touch, one move later, is on a shortest path.
fn bidirectional(start: Board, goal: Board) -> Found {
    if start == goal {
        return Found { moves: 0, expanded: 0, stored: 1 };
    }
    let mut distances = HashMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    let mut others = HashMap::from([(goal, 0)]);
    let mut other_queue = VecDeque::from([goal]);
    let mut expanded = 0;
    loop {
        for board in std::mem::take(&mut queue) {
            let distance = distances[&board];
            expanded += 1;
            for next in moves(board) {
                if let Some(rest) = others.get(&next) {
                    let stored = distances.len() + others.len();
                    return Found { moves: distance + 1 + rest, expanded, stored };
                }
                if let Entry::Vacant(unseen) = distances.entry(next) {
                    unseen.insert(distance + 1);
                    queue.push_back(next);
                }
            }
        }
        // Now it is the turn of the search from the other end.
        std::mem::swap(&mut distances, &mut others);
        std::mem::swap(&mut queue, &mut other_queue);
    }
}

// ---- 4. A* ----

/// The steps that each tile is from its place in the goal. A move takes one tile one step, so at
/// least this many moves are left. The blank must not count, or the estimate could be too high.
fn manhattan(board: Board, goal: Board) -> usize {
    let tiles = (0..9).filter(|&cell| board[cell] != 0);
    tiles.map(|cell| steps(cell, cell_of(board[cell], goal))).sum()
}

/// A heap replaces the queue, and hands out the board with the least moves made plus estimate. That
/// sum is never more than the best path through the board, so when the goal comes out, nothing in
/// the heap can beat it.
fn astar(start: Board, goal: Board) -> Found {
    let mut distances = HashMap::from([(start, 0)]);
    // Of two equal sums, the board with more moves made is nearer to the goal and goes first.
    let mut heap = BinaryHeap::from([(Reverse(manhattan(start, goal)), 0, start)]);
    let mut expanded = 0;
    while let Some((_, distance, board)) = heap.pop() {
        if board == goal {
            return Found { moves: distance, expanded, stored: distances.len() };
        }
        expanded += 1;
        for next in moves(board) {
            // Unlike in BFS, the first way to a board need not be the shortest.
            let known = distances.entry(next).or_insert(usize::MAX);
            if distance + 1 < *known {
                *known = distance + 1;
                heap.push((Reverse(distance + 1 + manhattan(next, goal)), distance + 1, next));
            }
        }
    }
    unreachable!("the goal can be reached")
}

// ---- 5. IDA* (iterative deepening, 迭代加深) ----

/// Asks whether 0 moves are enough, then 1, and so on, so the first yes is the answer. It repeats
/// work that A* would remember, but its memory is one path, which is what the fifteen-puzzle needs.
fn idastar(start: Board, goal: Board) -> Found {
    let mut limit = 0;
    let mut expanded = 0;
    while !is_within(limit, start, start, goal, &mut expanded) {
        limit += 1;
    }
    Found { moves: limit, expanded, stored: limit + 1 }
}

/// Depth-first search that gives up as soon as the estimate is more than the moves that are `left`.
fn is_within(
    left: usize,
    board: Board,
    previous: Board,
    goal: Board,
    expanded: &mut usize,
) -> bool {
    if board == goal {
        return true;
    }
    if manhattan(board, goal) > left {
        return false;
    }
    *expanded += 1;
    // Nothing is marked as seen, but a step straight back is never of use.
    let mut onward = moves(board).filter(|&next| next != previous);
    onward.any(|next| is_within(left - 1, next, board, goal, expanded))
}

// ---- Comparing ----

fn compare(start: Board, goal: Board) {
    println!("search         answer  expanded    stored        time");
    for (name, search) in SEARCHES {
        let began = Instant::now();
        let Found { moves, expanded, stored } = search(start, goal);
        let answer = moves + 1;
        let time = began.elapsed().as_secs_f64() * 1000.0;
        println!("{name:13} {answer:7} {expanded:9} {stored:9} {time:8.2} ms");
    }
    println!();
}
