//! The shell scripts themselves.

use crate::support::{feed, fixture, needs, script, tool, Scratch, OURS};
use std::process::Command;

#[test]
fn our_own_cases_pass_with_no_model_to_build() {
    needs!("sh");
    let mut check = tool(&["check", "--time-limit=60"]);
    // With a checker, no model is asked whether another path is as good.
    feed(check.args(["--checker", "sh -c 'cmp \"$1\" \"$2\"'"]), "").expect(0, &[]);
}

#[test]
fn each_script_starts_its_own_command_from_any_folder() {
    let script = |name: &str| {
        let mut command = script(name);
        command.current_dir(std::env::temp_dir());
        command
    };
    for name in ["check", "bundle", "stress", "show", "new", "bench"] {
        feed(script(name).arg("--help"), "").expect(0, &[&format!("Usage: scripts/{name} ")]);
        feed(script(name).arg("--no-such-option"), "").expect(2, &["'--no-such-option'"]);
    }
    feed(script("show").args([&fixture("board"), "--mine"]), "87654321").expect(0, &["1: A"]);
    feed(script("start").args(["model", "clever_pouring"]), "10 7 3 5").expect(0, &["yes\n8\n"]);
}

#[test]
fn a_script_needs_no_run_bits() {
    needs!("sh");
    let scratch = Scratch::bare("zip");
    scratch.write("scripts/check", std::fs::read(OURS.root.join("scripts/check")).unwrap());
    scratch.write("scripts/start", "echo started $1");
    feed(scratch.place(Command::new("sh").arg("scripts/check")), "").expect(0, &["started check"]);
}
