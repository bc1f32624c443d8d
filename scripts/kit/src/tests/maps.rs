//! Grids, and the pictures of single states.

use crate::protocol::Mark;
use crate::{Grid, Picture, Rng};
use itertools::Itertools;

fn steps(grid: &Grid, row: usize, column: usize) -> String {
    grid.steps((row, column)).map(|(name, place)| format!("{name}{}", grid[place])).join(" ")
}

#[test]
fn a_step_stays_on_the_map_and_on_its_level() {
    let grid = Grid::of(&["abc", "def", "ghi", "jkl"]);
    assert_eq!(steps(&grid, 1, 1), "Ub Dh Ld Rf");
    assert_eq!(steps(&grid, 0, 0), "Dd Rb");
    assert_eq!(steps(&grid, 3, 2), "Ui Lk");
    let levels = grid.in_levels(2);
    assert_eq!(steps(&levels, 1, 0), "Ua Re");
    assert_eq!(steps(&levels, 2, 0), "Dj Rh");
    assert_eq!(levels.to_string(), "abc\ndef\n\nghi\njkl\n\n");
}

#[test]
fn cells_are_found_by_place_and_by_character() {
    let mut grid = Grid::new(2, 3, |(row, column)| if row == column { '#' } else { '.' });
    grid[(1, 2)] = '#';
    assert_eq!(grid.find('#'), [(0, 0), (1, 1), (1, 2)]);
    assert_eq!(grid.get((1, 0)), Some('.'));
    assert_eq!(grid.get((2, 0)), None);
    assert_eq!(grid.get((0, 3)), None);
}

#[test]
fn a_random_grid_has_each_special_cell_once_and_anywhere() {
    let mut rng = Rng::with_seed(1);
    let grids = (0..100).map(|_| Grid::random(&mut rng, 2, 3, ".#", "AB")).collect_vec();
    assert!(grids.iter().all(|grid| grid.find('A').len() == 1 && grid.find('B').len() == 1));
    assert_eq!(grids.iter().flat_map(|grid| grid.find('A')).unique().count(), 6);
}

#[test]
fn a_picture_fits_on_one_line() {
    assert_eq!(Picture::new(1..=6, 3).on_one_line(), "123/456");
    assert_eq!(Picture::new(1..=4, 2).on_one_line(), "1,2/3,4");
    assert_eq!(Picture::new(7..=12, 3).on_one_line(), "7,8,9/10,11,12");
    assert_eq!(Picture::new(1..=6, 3).in_brief("six").on_one_line(), "six");
}

#[test]
fn a_cell_is_marked_when_it_or_its_tag_changes_unless_it_is_left_empty() {
    let before = Picture::new("abcd".chars(), 4).tagged([0, 0, 0, 0]);
    let after = Picture::new("axc.".chars(), 4).tagged([0, 0, 1, 0]);
    let frame = after.frame(String::new(), &before);
    let marked = frame.rows[0].iter().positions(|(_, mark)| *mark == Mark::Changed);
    assert_eq!(marked.collect_vec(), [1, 2]);
}
