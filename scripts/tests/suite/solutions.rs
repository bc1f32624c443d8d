//! Each solution against its independent model, and against published figures.

use crate::support::{
    answering, binary, dialects, feed, file, for_each_solution, random_cases, tool,
};
use crate::support::{model, OURS};
use fastrand::Rng;
use itertools::{iproduct, Itertools};
use tools::model::{Layout, Replayed, Request};
use tools::run::scratch;

for_each_solution!(
    passes_its_test_cases,
    agrees_on_seeded_cases,
    #[ignore = "exhaustive"]
    agrees_on_many_seeded_cases
);

/// Requires the model's answers, or paths that are as short, and returns the output.
fn require(name: &str, dialect: &str, input: &str, wanted: &str) -> String {
    let got = feed(binary(name).arg(dialect), input).expect(0, &[]).stdout;
    if got != wanted {
        let [input, expected, actual] = [("input", input), ("wanted", wanted), ("got", &got)]
            .map(|(name, text)| scratch::file(name, text).unwrap());
        let replayed: Replayed = model(name, dialect)
            .ask(&Request::Replay { input, expected, actual, leniency: Default::default() })
            .unwrap();
        let first = wanted.lines().zip(got.lines()).find_position(|(wanted, got)| wanted != got);
        assert!(
            replayed.expected.as_ref() == Some(&got) && got.len() == wanted.len(),
            "{dialect}: {first:?} {:?}",
            replayed.fault
        );
    }
    got
}

/// Runs all the cases in one process. Each is a line of words.
fn agree<T: ToString>(
    name: &str,
    dialect: &str,
    cases: impl IntoIterator<Item = Vec<T>>,
) -> String {
    let lines = cases.into_iter().map(|case| case.iter().map(T::to_string).join(" ")).collect_vec();
    let input = Layout { counted: dialect == "uva", ..Layout::default() }
        .input(lines.iter().map(String::as_str));
    require(
        name,
        dialect,
        &input,
        &feed(&mut answering(name, dialect), &input).expect(0, &[]).stdout,
    )
}

fn numbers(output: &str) -> Vec<i64> {
    output.lines().filter_map(|line| line.parse().ok()).collect()
}

fn passes_its_test_cases(name: &str) {
    // Byte for byte, and from another folder.
    let mut check = tool(&["check", "--exact", "--time-limit=60", name]);
    feed(check.current_dir(OURS.testcases()), "").expect(0, &[" passed, 0 failed\n"]);
}

fn agrees_on_seeded_cases(name: &str) {
    // The landmarks follow the first 64.
    let count = match name {
        "klotski" | "fifteen_puzzle" | "eight_puzzle" => 70,
        _ => 1000,
    };
    agrees_on_the_first(name, count);
}

fn agrees_on_many_seeded_cases(name: &str) {
    let count = match name {
        "klotski" | "fifteen_puzzle" => 300,
        "lights_out" => 3000,
        _ => 20_000,
    };
    agrees_on_the_first(name, count);
}

fn agrees_on_the_first(name: &str, count: usize) {
    for dialect in dialects(name) {
        let cases = random_cases(name, dialect, 7, count);
        let answers = cases.iter().map(|case| &case.answer).join("");
        require(name, dialect, &file(name, dialect, &cases), &answers);
    }
}

/// A search that lasts between cases answers the first few by another route than the rest.
fn hard_cases_in_a_fresh_process(name: &str, dialect: &str) {
    for case in &random_cases(name, dialect, 7, 500)[200..] {
        require(name, dialect, &case.input, &case.answer);
    }
}

/// It has several shortest paths, so as a test case it would make a first `check` build a model.
#[test]
fn the_sample_of_poj_1077() {
    require("eight_puzzle", "poj", "2 3 4 1 5 x 7 6 8\n", "ullddrurdllurdruldr\n");
}

#[test]
#[ignore = "exhaustive"]
fn all_magic_boards() {
    let lengths = numbers(&agree("magic_board", "codeup", (1..=8).permutations(8)));
    assert_eq!(lengths.len(), 40_320);
    assert_eq!(lengths.iter().max(), Some(&22));
    hard_cases_in_a_fresh_process("magic_board", "hdu");
}

#[test]
#[ignore = "exhaustive"]
fn all_eight_puzzle_boards() {
    let counts =
        numbers(&agree("eight_puzzle", "aoj", (0..9).permutations(9))).into_iter().counts();
    assert_eq!(counts[&-1], 181_440);
    assert_eq!(counts[&31], 2);
    assert_eq!(counts.get(&32), None);
    hard_cases_in_a_fresh_process("eight_puzzle", "codeup");
    hard_cases_in_a_fresh_process("eight_puzzle", "poj");
}

/// Every small one with its jugs in any order, then some large ones.
fn pourings() -> impl Iterator<Item = Vec<i64>> {
    let mut rng = Rng::with_seed(3);
    let small =
        iproduct!(0..=18, 0..=18, 0..=18, 0..=19).map(|(a, b, c, wanted)| vec![a, b, c, wanted]);
    small.chain((0..60).map(move |_| (0..4).map(|_| rng.i64(0..=100_000)).collect()))
}

#[test]
#[ignore = "exhaustive"]
fn all_small_clever_pourings() {
    agree("clever_pouring", "codeup", pourings());
}

#[test]
#[ignore = "exhaustive"]
fn all_small_cheapest_pourings() {
    agree("cheapest_pouring", "uva", pourings());
}

/// The model's heuristic shares nothing with the pattern databases. The same boards go through
/// each level of tables, which harder boards before them make the solution build.
#[test]
#[ignore = "exhaustive"]
fn deep_fifteen_puzzles_with_each_table() {
    let cases = random_cases("fifteen_puzzle", "aoj", 7, 260).into_iter().skip(200);
    let (boards, wanted): (String, String) = cases.map(|case| (case.input, case.answer)).unzip();
    assert!(numbers(&wanted).iter().any(|&moves| moves >= 36));
    let mut rng = Rng::with_seed(5);
    let mut shuffled = || {
        let mut tiles = (0..16).collect_vec();
        rng.shuffle(&mut tiles);
        tiles.iter().join(" ") + "\n"
    };
    let random = (0..60).map(|_| shuffled()).join("");
    let input = format!("{boards}{random}{boards}0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1\n{boards}");
    let output = feed(&mut binary("fifteen_puzzle"), input).expect(0, &[]).stdout;
    assert!(
        output.starts_with(&wanted) && output.ends_with(&format!("\n{wanted}80\n{wanted}")),
        "{output}"
    );
}

#[test]
#[ignore = "exhaustive"]
fn all_small_lights_out_grids() {
    let grid = |height: i64, width: i64, bits: i64| {
        [height, width]
            .into_iter()
            .chain((0..height * width).map(|cell| (bits >> cell) & 1))
            .collect()
    };
    let sizes = iproduct!(1..=12, 1..=12)
        .filter(|&(height, width)| height * width <= 12 || (height, width) == (4, 4));
    agree(
        "lights_out",
        "luogu",
        sizes.flat_map(|(height, width)| {
            (0..1 << (height * width)).map(move |bits| grid(height, width, bits))
        }),
    );
    agree("lights_out", "poj", (0..16).map(|_| ['w', 'b']).multi_cartesian_product());
}

fn all_lit(height: i64, width: i64) -> Vec<i64> {
    [vec![height, width], vec![1; (height * width) as usize]].concat()
}

#[test]
fn all_lit_squares_follow_oeis_a075464() {
    let presses = (1..=10)
        .map(|side| agree("lights_out", "luogu", [all_lit(side, side)]).matches('1').count());
    assert_eq!(presses.collect_vec(), [1, 4, 5, 4, 15, 28, 33, 40, 25, 44]);
}

#[test]
fn large_lights_out_grids() {
    let sizes = [(19, 19), (30, 30), (32, 32), (23, 31), (31, 23), (1, 32), (32, 1), (31, 32)];
    agree("lights_out", "luogu", sizes.map(|(height, width)| all_lit(height, width)));
}
