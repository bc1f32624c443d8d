//! The four practice puzzles, as a learner meets them.

use crate::support::{feed, fixture, tool, Ran, Scratch};

const LABYRINTH: &str = "5 8\n########\n#.A#...#\n#.##.#B#\n#......#\n########\n";
const RESCUE: &str = "7 8 #.#####. #.a#..r. #..#x... ..#..#.# #...##.. .#...... ........";

struct Attempt {
    scratch: Scratch,
    puzzle: &'static str,
}

impl Attempt {
    fn passes(puzzle: &'static str) -> Self {
        let scratch = Scratch::learning(puzzle, puzzle);
        scratch
            .run(&["new", "mine", "--like", puzzle, "--template", &fixture("practice")])
            .expect(0, &[]);
        let attempt = Self { scratch, puzzle };
        attempt.run(&["check", "mine"], "").expect(0, &[]);
        attempt.run(&["stress", "mine", "--seconds=0.1"], "").expect(0, &[]);
        attempt
    }

    fn run(&self, arguments: &[&str], fault: &str) -> Ran {
        let mut command = self.scratch.command(arguments);
        feed(command.arg("--time-limit=20").env("PUZZLE", self.puzzle).env("FAULT", fault), "")
    }

    /// The counterexample may have this many characters beside spaces.
    fn is_caught(&self, fault: &str, most: usize) -> Ran {
        let ran =
            self.run(&["stress", "mine", "--seed=1", "--seconds=20"], fault).expect(1, &["WA"]);
        let input = ran.stdout.split("input:\n").nth(1).unwrap().split("expected:").next().unwrap();
        assert!(input.split_whitespace().map(str::len).sum::<usize>() <= most, "{fault}: {input}");
        ran
    }
}

/// The model has to give the statement's answer to its sample.
fn answers(puzzle: &str, input: &str, output: &str) {
    assert_eq!(feed(&mut tool(&["model", puzzle]), input).expect(0, &[]).stdout, output);
}

#[test]
fn add_a_factor_has_a_last_line_and_numbered_answers() {
    answers("add_a_factor", "6 12\n6 13\n0 0\n", "Case 1: 2\nCase 2: -1\n");
    let attempt = Attempt::passes("add_a_factor");
    assert!(attempt.scratch.read("src/bin/mine.rs").contains("until a line `0 0`"));
    attempt.run(&["bundle", "mine", "--edition=2021"], "").expect(0, &[]);
    attempt
        .is_caught("uncleared", 10)
        .expect(1, &["    0 0\n", "Case 2: ", "passes when run alone"]);
    attempt
        .run(&["stress", "mine", "--seconds=20", "--save"], "stack")
        .expect(1, &["    Case 1: "]);
    attempt.run(&["check", "mine"], "").expect(0, &[]);
    attempt.scratch.write("gen.rs", "fn main() { println!(\"12 99 6 900 0 0\") }");
    let generator = "--gen=gen.rs";
    attempt.run(&["stress", "mine", "--seconds=0.1", generator], "").expect(0, &[]);
    attempt.run(&["stress", "mine", "--seconds=0.1", generator], "stack").expect(1, &["WA"]);
}

#[test]
fn labyrinth_takes_any_shortest_path() {
    answers("labyrinth", LABYRINTH, "YES\n9\nLDDRRRRRU\n");
    Attempt::passes("labyrinth").is_caught("stack", 12).expect(1, &["where a shortest one has"]);
}

#[test]
#[ignore = "exhaustive"]
fn dungeon_keeps_its_empty_lines() {
    answers("dungeon", "1 3 3\nS##\n#E#\n###\n\n0 0 0\n", "Trapped!\n");
    let attempt = Attempt::passes("dungeon");
    assert_eq!(attempt.scratch.read("testcases/mine-1.in"), "1 3 3\nS##\n#E#\n###\n\n0 0 0\n");
    attempt.is_caught("uncleared", 14).expect(1, &["passes when run alone"]);
}

#[test]
#[ignore = "exhaustive"]
fn rescue_has_costs_and_several_starts() {
    answers("rescue", RESCUE, "13\n");
    feed(&mut tool(&["show", "rescue"]), RESCUE).expect(0, &["12 moves, at a cost of 13"]);
    let attempt = Attempt::passes("rescue");
    attempt.is_caught("plain", 12);
    attempt.is_caught("first friend", 7);
}

#[test]
fn a_file_that_has_the_name_of_a_practice_puzzle_is_the_users_own() {
    let scratch = Scratch::bare("namesake");
    scratch.write("scripts/models/practice/rescue.rs", "//! time-limit: 1 s\n//! memory-limit: 32");
    scratch.program("rescue", "fn main() { println!(\"1\") }").case("rescue-1", "no map", "2");
    scratch.run(&["check"]).expect(1, &["256 MiB (default)\nWA"]);
    scratch.program("mine", "//! like: rescue\nfn main() {}").case("mine-1", "", "");
    scratch.run(&["check", "mine"]).expect(0, &["limits 1 s, 32 MiB; like rescue"]);
    scratch.run(&["stress", "rescue"]).expect(2, &["no model"]);
}

#[test]
fn a_route_and_a_search_are_drawn_on_the_map() {
    let show = |more: &[&str]| feed(tool(&["show", "labyrinth"]).args(more), LABYRINTH);
    let route = " # ↓ A # . . . #\n # ↓ # # . # B #\n # → → → → → ↑ #\n";
    assert_eq!(show(&[]).expect(0, &[route]).stdout.lines().count(), 7);
    show(&["--search"]).expect(0, &[" # 1 0 # 8 9 . #\n # 2 # # 7 #[9]#\n # 3 4 5 6 7 8 #\n"]);
    feed(&mut tool(&["show", "labyrinth"]), "1 3 A#B").expect(0, &["no solution\n\n A # B\n"]);

    let scratch = Scratch::learning("mine", "labyrinth");
    scratch.program("mine", "//! like: labyrinth\nfn main() { println!(\"YES\\n9\\nLDDRRURRU\") }");
    let wrong = feed(&mut scratch.command(&["show", "mine", "--mine"]), LABYRINTH);
    wrong.expect(1, &[" # → → ✗ . . . #\n", "move 6, \"U\", is not a legal move"]);
}
