//! What contest problems need beside a plain input and output: files, helpers and dialogues.

use crate::support::{feed, fixture, needs, Scratch};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

#[test]
fn a_program_may_read_and_write_files_in_an_empty_folder() {
    let scratch = Scratch::bare("files");
    let source = "//! files: sum.in sum.out\nfn main() {
        assert_eq!(std::fs::read_dir(\".\").unwrap().count(), 1);
        let input = std::fs::read_to_string(\"sum.in\").unwrap();
        println!(\"{input}\");
        if input != \"0\" { std::fs::write(\"sum.out\", input).unwrap() } }";
    scratch
        .program("sum", source)
        .case("sum-1", "1", "1")
        .case("sum-2", "2", "2")
        .case("sum-3", "3", "3");
    scratch.run(&["bundle", "sum"]).expect(0, &[]);
    let texts =
        ["3 passed", "wrote no sum.out", "rerun: scripts/check src/bin/sum.rs --case sum-4"];
    scratch.case("sum-4", "0", "0").run(&["check"]).expect(1, &texts);
    assert!(!scratch.root.join("sum.out").exists());
}

#[test]
fn a_helper_may_be_a_rust_or_cpp_file_and_is_compiled_again_when_it_changes() {
    needs!("sh", "c++");
    let scratch = Scratch::with_crates("helpers");
    scratch.program("echo", "//! checker: 'my tools/same.cpp' -v\nfn main() { proconio::input!(n: u8); println!(\"{n}.\") }");
    let checker = "#include <fstream>\n#include <testlib.h>\nint main(int, char** words) {
        int got, wanted; std::ifstream(words[3]) >> got; std::ifstream(words[4]) >> wanted; return got == wanted ? 0 : CODE; }";
    scratch
        .write("my tools/same.cpp", checker)
        .write("my tools/files/testlib.h", "#define CODE 1\n");
    scratch.write("my tools/fstream", "a compiled program of that name");
    scratch
        .case("echo-1", "7", "7")
        .case("echo-2", "7", "8")
        .run(&["check"])
        .expect(1, &["1 passed", "1 WA"]);
    scratch.write("my tools/testlib.h", "#define CODE 2\n").run(&["check"]).expect(1, &["1 PE"]);

    scratch.write(
        "my tools/gen.rs",
        "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap().len()) }",
    );
    scratch.write("brute.rs", "fn main() { proconio::input!(n: u8); println!(\"{n}\") }");
    let stress = |brute| {
        scratch.run(&["stress", "echo", "--seconds=0.1", "--gen=my tools/gen.rs", "--brute", brute])
    };
    stress("brute.rs | cat").expect(0, &["no failure"]);
    stress("lost.rs").expect(1, &["FAIL there is no file lost.rs"]);
    scratch.write("brute.rs", "fn main() { oops }");
    stress("brute.rs").expect(1, &["FAIL brute.rs does not compile"]);
}

#[test]
fn a_dialogue_is_judged_by_whichever_program_ends_first() {
    let scratch = Scratch::bare("dialogue");
    let [source, interactor] =
        ["guess", "guess_interactor"].map(|name| std::fs::read_to_string(fixture(name)).unwrap());
    scratch
        .program("guess", &source)
        .write("interactor.rs", interactor)
        .write("testcases/guess-1.in", "750\n");
    let run = |command: &[&str], fault| feed(scratch.command(command).env("FAULT", fault), "");
    scratch.write("gen.rs", "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap()) }");
    let stress = ["stress", "guess", "--seconds=0.1", "--seed=20", "--gen=gen.rs"];
    for command in [&["check"][..], &["bundle", "guess"], &stress] {
        run(command, "").expect(0, &[]);
        run(command, "creeps").expect(1, &["WA", "not found", "> 10\n"]);
    }
    let crashed = run(&["check"], "panics");
    assert!(!crashed.stdout.contains("it was waiting"));
    crashed.expect(1, &["RE", "lost my way", "< 1000\n        > 500\n        < >\n"]);
    run(&["check", "--time-limit=0.3"], "unflushed")
        .expect(1, &["TLE", "flush", "input_interactive!"]);
    needs!("sh");
    let check_guesses = || run(&["check", r#"--checker=sh -c 'cmp "$1" "$2"'"#], "");
    run(&["check", r#"--checker=sh -c 'test $(cat "$1") = 2'"#], "").expect(0, &[]);
    check_guesses().expect(1, &["FAIL", "no expected output"]);
    scratch.write("testcases/guess-1.out", "1");
    check_guesses().expect(1, &["WA"]);

    scratch
        .write("testcases/guess-1.in", "no number")
        .run(&["check"])
        .expect(1, &["FAIL", "the interactor ended"]);
    for broken in [
        "sh missing.sh",
        "sh -c 'echo 1000; exit 1'",
        "sh -c 'echo 1000; read -r guess; kill -SEGV $$'",
    ] {
        scratch.program(
            "guess",
            &format!("//! interactor: {broken}\n{}", &source[source.find("use").unwrap()..]),
        );
        scratch.run(&["check"]).expect(1, &["FAIL"]);
    }
}

#[test]
fn in_a_dialogue_each_side_is_charged_for_its_own_time() {
    needs!("sh");
    let scratch = Scratch::bare("dialogue clocks");
    scratch.write("testcases/talk-1.in", "");
    let check = |interactor: &str, code: &str| {
        scratch.program(
            "talk",
            &format!("//! interactor: sh -c '{interactor}'\nfn main() {{ {code} }}"),
        );
        scratch.run(&["check", "--time-limit=0.2"])
    };
    let echo = "for line in std::io::stdin().lines() { println!(\"{}\", line.unwrap()) }";
    check("echo 1; read -r a; sleep 0.6; echo 2; sleep 0.6; echo 3; read -r b", echo)
        .expect(0, &[]);
    let flood = "loop { println!(\"{}\", \"x\".repeat(50_000)) }";
    let busy = check("read -r a; exit 1", "loop {}").expect(1, &["1 TLE"]);
    assert!(!busy.stdout.contains("it was waiting"));
    check("cat > /dev/null; exit 1", flood).expect(1, &["1 OLE"]);
    check("cat; exit 1", flood).expect(1, &["1 TLE"]);
    let python = r#"cat; echo "Traceback (most recent call last): EOFError" >&2; exit 1"#;
    check(python, "").expect(1, &["1 WA"]);
    check("read -r a; exit 1", flood).expect(1, &["1 WA"]);
}

#[test]
fn a_solution_cannot_read_the_workspaces_files() {
    let scratch = Scratch::bare("leftover");
    let source =
        "fn main() { print!(\"{}\", std::fs::read_to_string(\"testcases/x-1.in\").unwrap()) }";
    scratch.program("x", source).case("x-1", "1", "1");
    scratch.run(&["check"]).expect(1, &["1 RE"]);
    scratch.run(&["bundle", "x"]).expect(1, &["gets RE"]);
}

#[test]
fn a_watch_judges_again_when_the_source_a_module_or_a_case_is_saved() {
    let scratch = Scratch::bare("watch");
    let main = "#[path = \"../../part.rs\"] mod part; fn main() { print!(\"{}\", part::N) }";
    let part = "pub const N: u8 = ";
    scratch.program("one", main).write("part.rs", format!("{part}1;")).case("one-1", "", "1");
    let mut watch = scratch
        .command(&["check", "one", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let stdout = BufReader::new(watch.stdout.take().unwrap());
    std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let saves = [
        ("notes.txt", "", "1 passed, 0 failed"),
        ("part.rs", &format!("{part}2;"), "0 passed, 1 failed (1 WA)"),
        ("testcases/one-1.out", "2", "1 passed, 0 failed"),
        ("testcases/one-2.in", "", "1 passed, 1 failed (1 FAIL)"),
        ("src/bin/one.rs", "fn main() {", "0 passed, 2 failed (2 CE)"),
        (
            "src/bin/one.rs",
            "#[path = \"../../new/part.rs\"] mod part; fn main() {}",
            "0 passed, 2 failed (2 CE)",
        ),
        ("new/part.rs", "", "0 passed, 2 failed (1 WA, 1 FAIL)"),
        ("src/bin/one.rs", "fn main() { include_str!(\"t.txt\"); }", "0 passed, 2 failed (2 CE)"),
        ("src/bin/t.txt", "", "0 passed, 2 failed (1 WA, 1 FAIL)"),
    ];
    let missed = saves.iter().find(|(file, text, summary)| {
        scratch.write(file, text);
        !std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(120)).ok())
            .any(|line| line == *summary)
    });
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert_eq!(missed, None);
}
