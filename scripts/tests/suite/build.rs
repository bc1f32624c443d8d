//! What the scripts compile, and when they compile it again.

use crate::support::{feed, Scratch};
use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

#[test]
fn an_older_file_moved_into_place_is_never_missed_or_touched() {
    let scratch = Scratch::bare("stale/registry/clone");
    let word = |text: &str| format!("pub const WORD: &str = {text:?};");
    let main = |text: &str| {
        format!(
            "#[path = \"../a part.rs\"] mod part;
             fn main() {{ println!(\"{text}{{}}{{}}{{}}{{}}\", part::WORD, min_steps::WORD, near::WORD,
                 include_str!(\"../text\")) }}"
        )
    };
    let manifest = scratch.read("Cargo.toml") + "[dependencies]\nnear = { path = 'near' }\n";
    scratch.write("Cargo.toml", manifest).write("near/Cargo.toml", "[package]\nname = 'near'\n");
    scratch
        .write("src/lib.rs", "mod registry; pub use registry::WORD;")
        .case("one-1", "", "aaaaa\n");
    let files = [
        ("src/bin/one.rs", main("a"), main("b")),
        ("src/a part.rs", word("a"), word("b")),
        ("src/registry/mod.rs", word("a"), word("b")),
        ("near/src/lib.rs", word("a"), word("b")),
        ("src/text", "a".to_owned(), "b".to_owned()),
    ];
    for (path, right, _) in &files {
        scratch.write(path, right);
    }
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30);
    for (path, right, wrong) in &files {
        for (text, code) in [(right, 0), (wrong, 1), (right, 0)] {
            let file = scratch.write(path, text).root.join(path);
            File::options().write(true).open(&file).unwrap().set_modified(long_ago).unwrap();
            scratch.run(&["check"]).expect(code, &[["AC", "WA"][code as usize]]);
            assert_eq!(fs::metadata(file).unwrap().modified().unwrap(), long_ago);
        }
    }
    scratch.program("one", "fn main() {").run(&["check"]).expect(1, &["CE"]);
}

#[test]
fn an_unchanged_program_is_not_compiled_again() {
    let scratch = Scratch::bare("fresh");
    let source = "fn main() { let me = std::env::current_exe().unwrap().metadata().unwrap();
        println!(\"{:?}\", me.modified().unwrap()) }";
    let built = || {
        let ran = scratch.run(&["check"]).expect(1, &["actual"]);
        ran.stdout.lines().find(|line| line.contains("actual")).unwrap().to_owned()
    };
    scratch.program("one", source).case("one-1", "", "").run(&["check"]);
    let before = built();
    scratch.program("one", source);
    assert_eq!(built(), before);
    scratch.program("one", &format!("{source}\n"));
    assert_ne!(built(), before);
}

#[test]
fn cargos_own_settings_do_not_hide_the_crates() {
    let scratch = Scratch::depending_on("settings", "either = '1'");
    let profile = "[profile.release]\nlto = true\npanic = 'abort'\n";
    scratch.append("Cargo.toml", profile);
    scratch.program("one", "fn main() { println!(\"{}\", either::Left::<u8, u8>(7)) }");
    let mut bundle = scratch.case("one-1", "7", "7").command(&["bundle", "one", "--keep-crates"]);
    bundle.env("CARGO_BUILD_TARGET", "wasm32-unknown-unknown");
    feed(bundle.env("CARGO_BUILD_BUILD_DIR", scratch.root.join("apart")), "").expect(0, &[]);
}

#[test]
fn the_judged_binary_is_the_one_that_rustc_makes_whatever_the_settings_say() {
    let scratch = Scratch::bare("like a judge");
    let profile = "[profile.release]\noverflow-checks = true\ndebug-assertions = true\n";
    scratch.append("Cargo.toml", profile);
    scratch.write(
        ".cargo/config.toml",
        format!(
            "{profile}opt-level = 0\nincremental = true\ncodegen-units = 16\n\
        [profile.dev.package.'*']\noverflow-checks = true"
        ),
    );
    scratch.write("src/lib.rs", "pub fn next(n: u8) -> u8 { n + 1 }");
    // It prints the size of a frame, which depends on how the code is split up and inlined.
    let frame = "fn ways(n: u64, known: &mut std::collections::HashMap<u64, u64>) -> u64 {
            thread_local!(static LAST: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
            let here = std::hint::black_box(&n) as *const u64 as usize;
            let above = LAST.replace(here);
            if n == 0 { println!(\"{}\", above - here); return 1; }
            if let Some(&count) = known.get(&n) { return count; }
            let count = (1..=2).filter(|&step| step < n || step == 1).map(|step| ways(n - step, known)).sum();
            known.insert(n, count);
            count
        }
        fn main() {
            ways(std::hint::black_box(5), &mut Default::default());
            println!(\"{} {}\", next(std::hint::black_box(255)), cfg!(any(debug_assertions, mine)));
        }";
    scratch.write("main.rs", format!("{frame} {}", scratch.read("src/lib.rs")));
    feed(scratch.place(Command::new("rustc").args(["-O", "--edition=2021", "main.rs"])), "");
    let on_a_judge = feed(&mut Command::new(scratch.root.join("main")), "").expect(0, &["0 false"]);
    let check = || {
        let mut check = scratch.command(&["check"]);
        feed(check.env("RUSTFLAGS", "--cfg=mine").env("CARGO_INCREMENTAL", "1"), "")
    };
    scratch.program("deep", &format!("{frame} use min_steps::next;"));
    scratch.case("deep-1", "", &on_a_judge.stdout);
    check().expect(0, &[]);
    scratch.case("deep-1", "1", "2\n256 false");
    check().expect(1, &["WA", "integer overflow at src/lib.rs:1 "]);
}

#[test]
fn a_variable_that_the_source_reads_is_part_of_the_build() {
    let scratch = Scratch::bare("variable");
    scratch.program("one", "fn main() { print!(\"{}\", option_env!(\"WORD\").unwrap_or(\"a\")) }");
    scratch.case("one-1", "", "a").run(&["check"]).expect(0, &[]);
    feed(scratch.command(&["check"]).env("WORD", "b"), "").expect(1, &["WA"]);
}

#[test]
fn a_patched_crate_and_cargos_own_complaints_come_through() {
    let scratch = Scratch::depending_on("patched", "itertools = '0.14'");
    let manifest = scratch.read("Cargo.toml");
    scratch.append("Cargo.toml", "[patch.crates-io]\nitertools.path = 'mine'");
    scratch.write("mine/Cargo.toml", "[package]\nname = 'itertools'\nversion = '0.14.0'");
    scratch.write("mine/src/lib.rs", "pub const MINE: u8 = 7;");
    scratch.program("one", "fn main() { print!(\"{}\", itertools::MINE) }").case("one-1", "", "7");
    scratch.run(&["check"]).expect(0, &[]);
    scratch.append("mine/Cargo.toml", "\n[features]\neight = []");
    scratch.write("mine/src/lib.rs", "pub const MINE: u8 = 7 + cfg!(feature = \"eight\") as u8;");
    scratch.append("Cargo.toml", "\n[features]\ndefault = ['itertools/eight']");
    scratch.case("one-1", "", "8").run(&["check"]).expect(0, &[]);
    scratch.write("mine/build.rs", "fn main() { panic!(\"no wish to build\") }");
    scratch.write("mine/src/lib.rs", "").run(&["check"]).expect(1, &["CE", "custom build command"]);
    scratch
        .write("Cargo.toml", manifest + "oops")
        .run(&["check"])
        .expect(1, &["CE", "Cargo.toml:"]);
}

#[test]
fn a_broken_library_shows_its_error_and_stops_only_its_users() {
    let scratch = Scratch::bare("broken library");
    let warnings = (0..9).map(|it| format!("fn unused{it}() {{}}\n")).collect::<String>();
    scratch.write(
        "src/lib.rs",
        format!("{warnings}pub fn one() -> u8 {{ let v = vec![1]; drop(v); v[0] }}"),
    );
    scratch
        .program("user", "fn main() { print!(\"{}\", min_steps::one()) }")
        .case("user-1", "", "1");
    scratch.program("other", "fn main() {}").case("other-1", "", "");
    scratch.run(&["check"]).expect(1, &["1 passed", "moved value", "src/lib.rs:10"]);
    scratch.run(&["bundle", "other"]).expect(0, &[]);
    scratch
        .write("src/lib.rs", "pub fn one() -> u8 { 1 }")
        .run(&["check"])
        .expect(0, &["2 passed"]);
}
