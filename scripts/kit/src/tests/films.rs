//! What is drawn of paths and searches.

use super::line::{Line, OwnSearch, FORM};
use super::maze::Maze;
use super::{case, lines};
use crate::film::film;
use crate::protocol::{Film, Frame, Mark, Subject};
use crate::{Grid, Model};
use itertools::Itertools;

fn of_printed<M: Model>(input: &str, printed: &str) -> Result<Film, String> {
    film(&case::<M>(input), &Subject::Printed(lines(printed)), false)
}

fn captions(scene: &[Frame]) -> Vec<&str> {
    scene.iter().map(|frame| frame.caption.as_str()).collect()
}

/// Its cells run together, with `/` between the rows.
fn drawn(frame: &Frame) -> String {
    frame.rows.iter().map(|row| row.iter().map(|(text, _)| text).join("")).join("/")
}

fn on_map(rows: &str, subject: Subject) -> Film {
    film(&Maze::of(rows), &subject, false).unwrap()
}

/// A maze whose path has so many moves.
fn corridor(moves: usize) -> Maze {
    Maze::of(&format!("A{}B", ".".repeat(moves - 1)))
}

#[test]
fn each_step_has_its_number_and_its_move() {
    let shortest = film(&case::<Line>("1 9 4"), &Subject::Shortest, false).unwrap();
    assert_eq!(shortest.summary, "2 moves");
    assert_eq!(captions(&shortest.scenes[0]), ["start", "1: +1", "2: *2"]);
    assert_eq!(shortest.scenes[0].iter().map(drawn).collect_vec(), ["1", "2", "4"]);

    let moves = film(&case::<Line>("5 9 4"), &Subject::Moves, false).unwrap();
    assert_eq!(moves.summary, "3 moves from the start");
    assert_eq!(moves.scenes[0].iter().map(drawn).collect_vec(), ["5", "6", "4", "10"]);
}

#[test]
fn a_long_path_loses_its_middle_unless_all_is_asked_for() {
    let there_and_back = |times| Subject::Printed(lines(&format!("0{}", "/+1/-1".repeat(times))));
    let line = case::<Line>("5 5 5");
    assert_eq!(film(&line, &there_and_back(75), false).unwrap().scenes[0].len(), 151);
    assert_eq!(film(&line, &there_and_back(76), true).unwrap().scenes[0].len(), 153);
    let cut = film(&line, &there_and_back(76), false).unwrap();
    assert_eq!(captions(&cut.scenes[0]).last(), Some(&"15: +1"));
    assert_eq!(captions(&cut.scenes[1]), ["149: +1", "150: -1", "151: +1", "152: -1"]);
    assert_eq!(cut.hidden, 133);
}

#[test]
fn no_solution_says_within_what_and_shows_the_starts() {
    FORM.set("limit");
    let none = film(&case::<Line>("1 50 9"), &Subject::Shortest, false).unwrap();
    assert_eq!(none.summary, "no solution within the limit of 3");
    assert_eq!(none.scenes[0].iter().map(drawn).collect_vec(), ["1", "50"]);
    // 0 to 6, and 8.
    let search = film(&case::<Line>("1 1 9"), &Subject::Search, false).unwrap();
    assert_eq!(search.summary, "no solution among the 8 states at distance 3 or less");
}

#[test]
fn a_search_is_counted_layer_by_layer() {
    let search = film(&case::<Line>("5 5 3"), &Subject::Search, false).unwrap();
    assert_eq!(search.summary, "the goal is at distance 2; 11 states at that distance or less");
    let layers = search.layers.iter().map(|layer| (layer.distance, layer.size));
    assert_eq!(layers.collect_vec(), [(0, 1), (1, 3), (2, 7)]);
    assert_eq!(search.layers[1].first, ["6", "4", "10"]);
}

#[test]
fn a_long_search_loses_its_middle() {
    // Too large a map to draw, with a corridor at its top.
    let mut map = Grid::new(300, 151, |(row, _)| if row == 0 { '.' } else { '#' });
    map[(0, 0)] = 'A';
    let layers = |map: &Grid, goal, all| {
        let mut map = map.clone();
        map[(0, goal)] = 'B';
        film(&Maze(map), &Subject::Search, all).unwrap()
    };
    assert_eq!(layers(&map, 149, false).layers.len(), 150);
    assert_eq!(layers(&map, 150, true).layers.len(), 151);
    let cut = layers(&map, 150, false);
    assert_eq!([cut.layers.len(), cut.hidden_at, cut.hidden], [40, 30, 111]);
    assert_eq!(cut.layers[30].first, ["(0,141)"]);
}

#[test]
fn a_route_is_one_picture_that_keeps_its_ends_and_its_dear_cells() {
    let route = on_map(".../.#./A#x/#B.", Subject::Shortest);
    assert_eq!(route.summary, "8 moves, at a cost of 9");
    assert_eq!(drawn(&route.scenes[0][0]), "→→↓/↑#↓/A#x/#B←");
    assert_eq!(drawn(&on_map("A#B", Subject::Shortest).scenes[0][0]), "A#B");

    let apart = film(&corridor(2), &Subject::Shortest, true).unwrap();
    assert_eq!(apart.scenes[0].iter().map(drawn).collect_vec(), ["@.B", "A@B", "A.@"]);
}

#[test]
fn each_level_is_a_picture_and_a_huge_map_is_none() {
    let levels = Maze(Grid::of(&["A.B", "..#"]).in_levels(1));
    let levels = film(&levels, &Subject::Shortest, false).unwrap();
    assert_eq!(captions(&levels.scenes[0]), ["level 1", "level 2"]);
    assert_eq!(film(&corridor(39_999), &Subject::Shortest, false).unwrap().scenes.len(), 1);
    let huge = film(&corridor(40_000), &Subject::Shortest, false).unwrap();
    assert_eq!(huge.summary, "40000 moves; the map is too large to draw");
}

#[test]
fn a_search_on_a_map_writes_each_distance_in_its_cell() {
    let search = on_map("#Axxxxx./#######B", Subject::Search);
    let frame = &search.scenes[0][0];
    assert_eq!(drawn(frame), "## 0 2 4 6 81011/##############12");
    assert!(frame.rows[0][2].1 == Mark::Distance(2) && frame.rows[1][7].1 == Mark::Changed);
    assert_eq!(
        on_map("A.#B", Subject::Search).summary,
        "no solution: the queue is empty after 2 states"
    );
}

#[test]
fn a_printed_path_is_drawn_up_to_where_it_goes_wrong() {
    let last = |printed| of_printed::<Line>("1 1 4", printed).unwrap().scenes[0].pop().unwrap();
    assert_eq!(last("2/+1/*3").caption, "2: *3 ✗");
    assert_eq!(last("1/+1").caption, "✗ not the goal");
    let wrong = on_map("A..B", Subject::Printed("RRU".to_owned()));
    assert_eq!(drawn(&wrong.scenes[0][0]), "A→✗B");
}

#[test]
fn a_program_has_to_say_whether_there_is_a_way() {
    let fault = |rows, printed: &str| on_map(rows, Subject::Printed(printed.to_owned())).fault;
    assert_eq!(fault("A#B", "NO"), None);
    assert_eq!(fault("A#B", "RR").unwrap(), "the binary does not say so");
    assert_eq!(fault("A.B", "NO").unwrap(), "there is one: 2 moves");
    assert!(fault("A.B", "RLRR").unwrap().ends_with("has 4 moves where a shortest one has 2"));
}

#[test]
fn a_slip_beside_the_right_moves_is_shown_by_its_line() {
    let fault = |printed| of_printed::<Line>("1 9 4", printed).unwrap().fault;
    assert_eq!(fault("2/*2/*2"), None);
    assert_eq!(fault("3/*2/*2").unwrap(), "the moves are right, but line 1 is `3` for `2`");
}

#[test]
fn no_path_is_judged_where_the_model_keeps_its_cost_secret() {
    assert!(of_printed::<OwnSearch>("1 9 4", "2/*2/*2").is_err_and(|it| it.contains("Add `cost`")));
}
