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

const SCRIPTS: [&str; 6] = ["check", "bundle", "stress", "show", "new", "bench"];

/// `start` gives the command for a script.
fn each_script_works(start: impl Fn(&str) -> Command) {
    let script = |name: &str| {
        let mut command = start(name);
        command.current_dir(std::env::temp_dir());
        command
    };
    for name in SCRIPTS {
        feed(script(name).arg("--help"), "").expect(0, &[&format!("Usage: scripts/{name} ")]);
        feed(script(name).arg("--no-such-option"), "").expect(2, &["'--no-such-option'"]);
    }
    feed(script("check").arg("nobody"), "").expect(2, &["the binaries are cheapest_pouring"]);
}

#[test]
#[ignore = "builds the tools again, under the scripts' profile"]
fn each_script_builds_and_starts_its_command() {
    each_script_works(script);
    feed(script("show").args([&fixture("board"), "--mine"]), "87654321").expect(0, &["1: A"]);
    feed(script("start").args(["model", "clever_pouring"]), "10 7 3 5").expect(0, &["yes\n8\n"]);
}

#[test]
#[cfg(unix)]
fn each_script_starts_its_own_command_and_asks_cargo_only_once() {
    use std::os::unix::fs::PermissionsExt;

    // This cargo builds nothing, and names the programs that the tests have.
    let cargo = r#"#!/bin/sh
        case "$*" in
            run*min-steps-tools*) echo tools >> "$LOG"; echo "$TOOLS" ;;
            run*min-steps-bundler*) echo bundler >> "$LOG"; echo "$BUNDLER" ;;
        esac"#;
    let scratch = Scratch::bare("scripts");
    scratch.write("bin/cargo", cargo).write("target/tools/made by cargo", "");
    std::fs::set_permissions(scratch.root.join("bin/cargo"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let path = format!("{}/bin:{}", scratch.root.display(), std::env::var("PATH").unwrap());
    each_script_works(|name| {
        let mut command = script(name);
        command.env("PATH", &path).env("CARGO_TARGET_DIR", scratch.root.join("target"));
        command.env("LOG", scratch.root.join("log"));
        command.env("TOOLS", tool(&["check"]).get_program());
        command.env("BUNDLER", tool(&["bundle"]).get_program());
        command
    });
    assert_eq!(scratch.read("log"), "tools\nbundler\n");
}

#[test]
fn a_script_needs_no_run_bits() {
    needs!("sh");
    let scratch = Scratch::bare("zip");
    scratch.write("scripts/check", std::fs::read(OURS.root.join("scripts/check")).unwrap());
    scratch.write("scripts/start", "echo started $1");
    feed(scratch.place(Command::new("sh").arg("scripts/check")), "").expect(0, &["started check"]);
}
