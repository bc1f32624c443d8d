//! `scripts/bundle`, on our solutions, on other people's styles and on all of itertools.

use crate::support::{dialects, feed, tool, Scratch, BUILDER, OURS};
use bundler::{inline, Compiler, Linked, Loader, Setting, Text};
use itertools::Itertools;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use tools::run::scratch;

/// An iterable expression on each line, built on `v()` and `ok()`.
const CALLS: &str = include_str!("../itertools_calls.txt");
const STYLES: &str = "scripts/tests/styles";
/// What the programs there read.
const INPUT: &str = "5\n3 1 4 1 5\nhello ab 2 -3\n2 8 9\n6 7\n0 2.5\n";

/// The crates beside ours, all at the versions that our own lock file has.
const MORE_CRATES: &str = "ac-library-rs = '0.2'\nsuperslice = '1'\nmaplit = '1'\nnum-integer = '0.1'\nrand = '0.9'\n\
    serde = { version = '1', features = ['derive'] }\nserde_json = '1'\nother = { package = 'either', version = '1' }\n";

static CONTEST: LazyLock<Scratch> = LazyLock::new(|| Scratch::with_crates("bundles"));

/// Its crates take half a minute to compile.
static MANY_CRATES: LazyLock<Scratch> = LazyLock::new(|| {
    let scratch = Scratch::with_crates("many crates");
    scratch.append("Cargo.toml", MORE_CRATES);
    scratch
});

fn program(calls: &[&str]) -> String {
    let body = calls
        .iter()
        .map(|call| format!("for item in {call} {{ println!(\"{{item:?}}\"); }}\n"))
        .join("");
    format!(
        "#![allow(warnings)]\nuse itertools::Itertools;\n\
         fn v() -> std::vec::IntoIter<i32> {{ vec![3, 1, 1, 4, 2].into_iter() }}\n\
         fn ok() -> impl Iterator<Item = Result<i32, ()>> {{ v().map(Ok) }}\nfn main() {{\n{body}}}\n"
    )
}

/// Bundles a program, which makes the tool compare it with what the cargo build printed.
fn bundle_like_cargo(scratch: &Scratch, name: &str, source: &str, options: &[&str]) -> String {
    let built = feed(&mut scratch.program(name, source).binary(name), INPUT).expect(0, &["\n"]);
    scratch.case(&format!("{name}-1"), INPUT, &built.stdout);
    let ran = feed(scratch.command(&["bundle", name, "--exact"]).args(options), "");
    unsealed(&ran.expect(0, &["edition 2024: compiles, AC on 1"]).stdout)
}

/// A bundle less its last line.
fn unsealed(bundle: &str) -> String {
    bundle.rsplit_once("\n// Made by scripts/bundle").unwrap().0.to_owned()
}

#[test]
fn a_tuned_solution_bundles() {
    bundles("klotski", "moves");
}

#[test]
#[ignore = "exhaustive"]
fn every_tuned_solution_bundles() {
    let puzzles = OURS.puzzles.iter().filter(|puzzle| !puzzle.is_practice);
    for puzzle in puzzles {
        dialects(&puzzle.name).for_each(|dialect| bundles(&puzzle.name, dialect));
    }
}

fn bundles(name: &str, dialect: &str) {
    let mut command = tool(&["bundle", name, "--judge", dialect, "--time-limit=600"]);
    let bundle = feed(&mut command, "").expect(0, &[]).stdout;
    assert!(bundle.len() <= 60 << 10, "{name} is {} bytes", bundle.len());
    assert!(bundle.contains(&format!("const DIALECT: &str = {dialect:?};")));
    assert!(bundle.contains("proconio 0.5.0, Copyright"));
    assert!(unsealed(&bundle).ends_with("SOFTWARE."));
    let lines = OURS.problem(name).unwrap().source.lines().zip(bundle.lines());
    // A module's closing brace gets an import before it.
    for (original, _) in lines.filter(|(original, bundled)| !bundled.ends_with(original)) {
        assert!(original.starts_with("const DIALECT"), "{original}");
    }
}

/// One of the programs in `styles/`.
fn bundle_style(scratch: &Scratch, name: &str) -> String {
    let source = fs::read_to_string(OURS.root.join(format!("{STYLES}/{name}.rs"))).unwrap();
    let bundle = bundle_like_cargo(scratch, name, &source, &[]);
    let main_line = |text: &str| text.lines().position(|line| line.starts_with("fn main"));
    assert_eq!(main_line(&bundle), main_line(&source), "{name}");
    bundle
}

#[test]
fn a_contestants_program_prints_the_same_from_bundle_and_cargo() {
    assert!(bundle_style(&CONTEST, "fastout_early_return").contains("BufWriter"));
}

#[test]
#[ignore = "exhaustive"]
fn every_style_prints_the_same_from_bundle_and_cargo() {
    let paths = tools::workspace::visible_entries(&OURS.root.join(STYLES)).unwrap();
    let names = paths.iter().map(|path| path.file_stem().unwrap().to_str().unwrap());
    let bundles: HashMap<_, _> = names.map(|it| (it, bundle_style(&MANY_CRATES, it))).collect();
    assert!(bundles["older_crates"].contains("superslice 1.0.0, Copyright 2017"));
    assert!(bundles["atcoder_library"].contains("CC0"));
    assert!(!bundles["atcoder_library"].contains("MfGraph"));
}

#[test]
#[ignore = "exhaustive"]
fn each_itertools_method_type_checks_when_bundled_alone() {
    let crates = BUILDER.crates().unwrap();
    let itertools =
        crates.libraries.iter().find(|library| library.target.name == "itertools").unwrap();
    let source = fs::read_to_string(&itertools.target.src_path).unwrap();
    let methods = source.split("pub trait Itertools").nth(1).unwrap().split("\n}").next().unwrap();
    let methods = methods
        .lines()
        .filter_map(|line| line.strip_prefix("    fn ")?.split(['<', '(']).next())
        .collect_vec();
    assert_eq!(methods.len(), 130);
    for method in methods {
        assert!(
            [".{}(", ".{}::<", "::{}("]
                .iter()
                .any(|form| CALLS.contains(&form.replace("{}", method))),
            "no call of {method}"
        );
    }
    let compiler = Compiler { builder: &BUILDER, linked: Linked::Nothing };
    let setting = Setting { edition: "2021".to_owned(), is_online: false };
    for call in CALLS.lines() {
        let text = Text::new(program(&[call])).unwrap();
        let bundle = inline(Loader::new(crates, false), &text, Path::new("main.rs")).unwrap();
        let file = scratch::file("main.rs", bundle.source).unwrap();
        let said = compiler.lint(&file, &setting, &[]).unwrap();
        assert_eq!(said.iter().find(|it| it.is_error()).map(|it| &it.message), None, "{call}");
    }
}

#[test]
#[ignore = "exhaustive"]
fn all_of_itertools_at_once_runs_as_in_cargo_but_is_too_large() {
    bundle_like_cargo(
        &CONTEST,
        "everything",
        &program(&CALLS.lines().collect_vec()),
        &["--max-size=512KiB"],
    );
    assert_eq!(
        CONTEST.run(&["bundle", "everything"]).expect(1, &["over the limit of 65536"]).stdout,
        ""
    );
}

#[test]
fn keeping_the_crates_changes_only_the_dialect() {
    let source = |dialect: &str| {
        format!("//! dialects: a b\nconst DIALECT: &str = {dialect:?};\nfn main() {{ proconio::input!(n: u8); println!(\"{{DIALECT}}{{n}}\") }}")
    };
    CONTEST.program("kept", &source("a")).case("kept-1.b", "1", "b1");
    assert_eq!(
        unsealed(
            &CONTEST.run(&["bundle", "kept", "--keep-crates", "--judge=b"]).expect(0, &[]).stdout
        ),
        source("b")
    );
}

#[test]
fn a_file_without_crates_passes_through_and_a_saved_one_keeps_its_marks() {
    let plain = "// no proconio::input here\r\nfn main() { println!(\"1\") }";
    assert_eq!(bundle_like_cargo(&CONTEST, "plain", plain, &[]), plain);
    let saved = "\u{feff}// é\r\nuse proconio::input;\r\nfn main() { input!(n: u8); println!(\"{n}\") } // end";
    assert!(bundle_like_cargo(&CONTEST, "saved", saved, &[]).starts_with(saved));

    CONTEST.write("gen.py", "print(1)").write("elsewhere.rs", plain);
    for precious in ["src/bin/saved.rs", "elsewhere.rs", "gen.py", "Cargo.toml"] {
        CONTEST.run(&["bundle", "plain", "-o", precious]).expect(2, &["overwrite"]);
    }
    for name in ["plain", "saved", "plain"] {
        assert_eq!(CONTEST.run(&["bundle", name, "-o", "out.rs"]).expect(0, &[]).stdout, "");
    }
    assert_eq!(unsealed(&CONTEST.read("out.rs")), plain);
    assert_eq!(CONTEST.read("src/bin/saved.rs"), saved);
    let printed = CONTEST.run(&["bundle", "saved"]).expect(0, &[]).stdout;
    for (file, code) in [
        (printed.replace("\r\n", "\n").replace('\n', "\r\n"), 0),
        (printed.replace("n: u8", "n: u64"), 2),
        (printed.clone() + "// mine", 2),
    ] {
        CONTEST.write("out.rs", file).run(&["bundle", "saved", "-o", "out.rs"]).expect(code, &[]);
    }
}

#[test]
#[ignore = "builds many crates"]
fn any_crate_may_be_kept_and_one_that_cannot_be_inlined_is_named() {
    let renamed =
        "fn main() { println!(\"{}\", other::Either::<u8, u8>::Left(1).flip().is_right()) }";
    assert!(bundle_like_cargo(&MANY_CRATES, "renamed", renamed, &[]).contains("pub mod either"));
    let derived = "#[derive(serde::Serialize)] struct P; fn main() { println!(\"{}\", serde_json::json!(P)) }";
    assert_eq!(bundle_like_cargo(&MANY_CRATES, "derived", derived, &["--keep-crates"]), derived);
    MANY_CRATES
        .run(&["bundle", "derived", "--max-size=9000k"])
        .expect(1, &["cannot inline the crate ", "serde"]);
}

#[test]
fn the_users_own_library_and_modules_are_inlined_and_pruned() {
    let scratch = Scratch::with_crates("library");
    let files = [
        ("src/lib.rs", "#[macro_use] mod macros; pub mod graph; pub mod prelude { pub use crate::graph::dsu::*; pub use std::fmt::Write; }
            pub const LIMIT: u8 = 9; pub fn never_called() { unreachable!() } pub fn twice(n: u8) -> u8 { double!(n) }"),
        ("src/macros.rs", "macro_rules! double { ($n:expr) => { $n * 2 } }
            #[macro_export] macro_rules! chmax { ($a:expr, $b:expr) => { $a = $crate::twice($b).max($a) } }"),
        ("src/graph.rs", "pub mod dsu; #[cfg(test)] mod tests;"),
        ("src/graph/dsu.rs", "use itertools::Itertools; pub struct Dsu(pub Vec<u8>);
            impl Dsu { pub fn show(&self) -> String { self.0.iter().join(\"+\") } pub fn never_called(&self) {} }"),
        ("src/bin/near/mod.rs", "use super::*; macro_rules! shout { () => { \"!\" } }
            pub fn read() -> u8 { input!(n: u8); n + crate::ONE } pub fn never_called() {}"),
        ("far away.rs", "pub static WORD: &str = \"far\"; pub struct NeverCalled;"),
        ("src/bin/uses.rs", "#[macro_use] mod near;\n#[path = \"../../far away.rs\"] mod far;\nuse proconio::input;
            use min_steps::{chmax, prelude::*, LIMIT};\nconst ONE: u8 = 1;
            fn main() { let (mut n, mut text) = (0, String::new()); chmax!(n, near::read());
                write!(text, \"{} {}{}\", Dsu(vec![n, 2]).show(), far::WORD, shout!()).unwrap(); println!(\"{text} {LIMIT} {}\", line!()) }"),
    ];
    files.iter().for_each(|(path, text)| _ = scratch.write(path, text));
    scratch.case("uses-1", "3", "8+2 far! 9 7").run(&["check", "uses"]).expect(0, &[]);
    for (option, has_crates) in [("--max-size=64k", true), ("--keep-crates", false)] {
        let bundle = scratch
            .run(&["bundle", "uses", option])
            .expect(0, &["edition 2024: compiles, AC"])
            .stdout;
        assert!(!bundle.contains("never_called") && !bundle.contains("NeverCalled"), "{bundle}");
        assert_eq!(bundle.contains("pub mod itertools"), has_crates);
    }
}

#[test]
fn included_files_and_proconios_attributes_work_outside_the_solution() {
    let part = "#[proconio::derive_readable] pub struct Size(pub proconio::marker::Usize1);
        #[proconio::fastout] pub fn say(size: Size) { println!(\"{}\", size.0) }";
    CONTEST
        .write("parts/size.rs", part)
        .write("parts/items.rs", "// Two.\nconst TWO: u8 = 2;")
        .write("parts/text", "a \"b\"\n");
    let source = "#[path = \"../../parts/size.rs\"] mod size;\ninclude!(\"../../parts/items.rs\");
        fn main() { proconio::input!(n: size::Size); size::say(n); println!(\"{TWO} {} {}\", include_str!(\"../../parts/text\"), line!()) }";
    for options in [&[][..], &["--keep-crates"]] {
        bundle_like_cargo(&CONTEST, "parts", source, options);
    }
}

#[test]
fn the_workspaces_edition_is_required_and_the_rest_are_notes() {
    let source = "fn main() {\n    let most = [1].iter().enumerate().max_by_key(|(_, &n)| n);\n    dbg!(most);\n}";
    CONTEST.program("older", source).case("older-1", "", "");
    CONTEST
        .run(&["bundle", "older"])
        .expect(0, &["AtCoder or Luogu", "dbg! is left on line 3", "max_by_key"]);
    assert_eq!(
        CONTEST.run(&["bundle", "older", "--edition=2024"]).expect(1, &["edition 2024"]).stdout,
        ""
    );
}

#[test]
fn nothing_unverified_is_handed_over_unless_that_is_asked_for() {
    for (name, source, reason) in [
        ("wrong", "fn main() { println!(\"no\") }", "gets WA on wrong-1"),
        ("online", "fn main() { if cfg!(ONLINE_JUDGE) { println!(\"no\") } }", "with ONLINE_JUDGE"),
        ("variable", "fn main() { std::env::var(\"ONLINE_JUDGE\").unwrap_err(); }", "gets RE"),
        ("bytes", "fn main() { include_bytes!(\"bytes.rs\"); }", "does not compile"),
        ("broken", "fn main() { oops }", "does not compile"),
    ] {
        CONTEST.program(name, source).case(&format!("{name}-1"), "", "");
        assert_eq!(CONTEST.run(&["bundle", name]).expect(1, &[reason]).stdout, "");
    }
    CONTEST.case("wrong-1", "", "no").case("wrong-2", "", "");
    CONTEST.run(&["bundle", "wrong"]).expect(1, &["gets WA on wrong-2"]);
    CONTEST.run(&["bundle", "wrong", "--no-verify"]).expect(0, &["println", "was not run"]);
    assert_eq!(CONTEST.run(&["bundle", "broken", "--no-verify"]).expect(1, &[]).stdout, "");
    CONTEST
        .program("untested", "//! dialects: a b\nfn main() {}")
        .run(&["bundle", "untested"])
        .expect(1, &["no test case"]);
    CONTEST.run(&["bundle", "untested", "--judge=b"]).expect(1, &["const DIALECT"]);
    CONTEST.run(&["bundle", "untested", "--judge=c"]).expect(2, &["it has a, b"]);
}
