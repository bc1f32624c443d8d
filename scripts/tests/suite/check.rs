//! `scripts/check`, on programs that earn each verdict.

use crate::support::{feed, needs, wine_lacks, Ran, Scratch, COPY};
use itertools::Itertools;
use serde_json::Value;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

/// Does what the first line of its input says, then prints the rest.
const ACTOR: &str = r#"
use std::io::{Read, Write};
fn main() {
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input).unwrap();
    let end = input.iter().position(|&byte| byte == b'\n').unwrap();
    let order = std::str::from_utf8(&input[..end]).unwrap();
    let text = &input[end + 1..];
    let mut stdout = std::io::stdout();
    stdout.write_all(text).and_then(|()| stdout.flush()).unwrap();
    match order {
        "print" => {}
        "chatter" => (0..80).for_each(|_| eprintln!("{}", "x".repeat(1 << 20))),
        "spin" => loop { std::hint::black_box(()); },
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(600)),
        "hog" => {
            let _held = std::hint::black_box(vec![1_u8; 100 << 20]);
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        "impossible" => drop(std::hint::black_box(vec![1_u8; 1 << 60])),
        "flood" => loop { stdout.write_all(&[b'\n'; 1 << 16]).unwrap(); },
        "reject" => { eprintln!("debug\nline 1: bad"); std::process::exit(1) }
        "abort" => std::process::abort(),
        "panic" => panic!("line 1: bad"),
        "nap" => std::thread::sleep(std::time::Duration::from_millis(100)),
        _ => unreachable!(),
    }
}"#;

fn actor(name: &str) -> Scratch {
    let scratch = Scratch::bare(name);
    scratch.program("actor", ACTOR);
    scratch
}

/// `case:verdict` for each line of `--json`.
fn verdicts(ran: &Ran) -> String {
    let entries = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let describe = |entry: Value| {
        assert!(entry["cpu_ms"].is_number() && entry["memory_kib"].is_u64(), "{entry}");
        format!(
            "{}:{}",
            entry["case"].as_str().or(entry["binary"].as_str()).unwrap(),
            entry["verdict"].as_str().unwrap()
        )
    };
    entries.map(describe).join(" ").replace("actor-", "")
}

#[test]
fn each_verdict_goes_to_a_program_that_earns_it() {
    let scratch = actor("verdicts");
    let cases = [
        ("print\n1 2\n3\n", "AC"),
        ("print\n1 2 \r\n3\t\n\n\n", "AC"),
        ("print\n1 2\n3", "AC"),
        ("chatter\n1 2\n3\n", "AC"),
        ("print\n\n1 2\n3\n", "PE"),
        ("print\n1  2\n3\n", "PE"),
        ("print\n1 2 3\n", "PE"),
        ("print\n12\n3\n", "WA"),
        ("print\n1 2\n", "WA"),
        ("print\n1 2\n3\n4\n", "WA"),
        ("print\n1 2\n3\n\0", "WA"),
        ("print\n", "WA"),
        ("spin\n1 2\n3\n", "TLE"),
        ("sleep\n1 2\n3\n", "TLE"),
        ("hog\n1 2\n3\n", "MLE"),
        ("impossible\n1 2\n3\n", "MLE"),
        ("flood\n1 2\n3\n", "OLE"),
        ("reject\n1 2\n3\n", "RE"),
        ("abort\n1 2\n3\n", "RE"),
        ("panic\n1 2\n3\n", "RE"),
    ];
    for (number, (input, _)) in cases.iter().enumerate() {
        scratch.case(&format!("actor-{number}"), input, "1 2\n3\n");
    }
    scratch.program("broken", "fn main() { oops }").case("broken-1", "", "");
    let ran = scratch
        .run(&["check", "--json", "--time-limit", "1", "--memory-limit", "50"])
        .expect(1, &["oops"]);
    let wanted =
        cases.iter().enumerate().map(|(number, case)| format!("{number}:{}", case.1)).join(" ");
    assert_eq!(verdicts(&ran), format!("{wanted} broken-1:CE"));
}

#[test]
fn expected_files_may_be_untidy_unless_exact() {
    let scratch = actor("exact");
    scratch.case("actor-1", "print\n1\n", "\u{feff}1 \r\n\r\n\x1a").case(
        "actor-2",
        "print\n1\n",
        "1\n",
    );
    let ran = scratch.run(&["check"]).expect(0, &["2 passed, 0 failed", " ms ", " MiB"]);
    assert!(!ran.stdout.contains('\x1b'));
    scratch.case("actor-1", "print\n1\n", "1\r\n");
    assert_eq!(verdicts(&scratch.run(&["check", "--json", "--exact"]).expect(1, &[])), "1:PE 2:AC");
    scratch
        .write("testcases/actor-1.out", b"\xff\xfe1\0")
        .run(&["check"])
        .expect(1, &["FAIL", "the answer of actor-1 is UTF-16, as PowerShell"]);
    scratch.write("testcases/actor-1.out", "1").write("testcases/actor-1.in", b"\xff\xfe1\0");
    scratch.run(&["check"]).expect(1, &["FAIL", "the input of actor-1 is UTF-16"]);
    scratch.case("actor-1", "print\n1\n2\n", "1\r2\r").run(&["check"]).expect(0, &[]);
}

#[test]
fn a_rejection_needs_its_message_its_exit_code_and_its_earlier_answers() {
    let scratch = actor("rejections");
    let cases = [
        ("reject", "line 1: bad\r\n"),
        ("reject", "line 1: ba"),
        ("print", "line 1: bad"),
        ("panic", "line 1: bad"),
        ("reject", "\n"),
        ("reject", "line 1: bad"),
    ];
    for (number, (order, message)) in (1..).zip(cases) {
        scratch.write(&format!("testcases/actor-{number}.in"), format!("{order}\n7\n"));
        scratch.write(&format!("testcases/actor-{number}.err"), message);
    }
    scratch.write("testcases/actor-6.out", "8\n");
    assert_eq!(verdicts(&scratch.run(&["check", "--json"])), "1:AC 2:WA 3:WA 4:RE 5:FAIL 6:WA");
}

#[test]
fn what_is_missing_or_stray_fails() {
    let scratch = actor("strays");
    scratch.case("actor-1", "print\n", "").run(&["check"]).expect(0, &[]);
    for (file, reason) in [
        ("actor-2.in", "actor-2.out is missing"),
        ("actor-2.out", "actor-2.in is missing"),
        ("z1.in", "belongs to no binary"),
        ("actor-2.in.txt", "has to end in"),
        ("more/actor-2.in", "subfolder"),
    ] {
        scratch
            .write(&format!("testcases/{file}"), "print\n")
            .run(&["check"])
            .expect(1, &[reason, "1 passed, 1 failed"]);
        fs::remove_file(scratch.root.join("testcases").join(file)).unwrap();
    }
    scratch.write("testcases/z1.in", "").program("lonely", "fn main() {}");
    scratch.run(&["check", "actor"]).expect(0, &[]);
    scratch.run(&["check", "lonely"]).expect(1, &["no test cases; add lonely-1.in"]);
    scratch
        .program("lonely", "//! time-limit: soon\nfn main() {}")
        .run(&["check"])
        .expect(1, &["header line 1", "1 passed"]);
}

#[test]
fn a_failure_is_short_and_harmless_however_long_the_output() {
    let scratch = actor("excerpt");
    let same = "same\n".repeat(100_000);
    let long = "y".repeat(100_000);
    scratch.case(
        "actor-1 it's",
        &format!("print\n{same}{long}a \x1b[2J\t{long}\n{same}"),
        &format!("{same}{long}b\n"),
    );
    let texts = [
        "line 100001",
        "100000 | same↵",
        r"ya·\x1b[2J\ty",
        "yb↵",
        if cfg!(windows) {
            "--case \"actor-1 it's\""
        } else {
            "--bin actor < \"testcases/actor-1 it's.in\")"
        },
    ];
    let ran = scratch.run(&["check"]).expect(1, &texts);
    assert!(
        ran.stdout.lines().count() < 16 && ran.stdout.len() < 800 && !ran.stdout.contains('\x1b')
    );
}

#[test]
fn headers_give_the_prefix_the_dialects_and_the_limits() {
    let scratch = Scratch::bare("headers");
    let source = "//! cases: q\n//! dialects: a b\nfn main() { println!(\"{:?}\", std::env::args().nth(1)) }";
    scratch
        .program("echo", source)
        .case("q1", "", "None\n")
        .case("q2.b", "", "Some(\"b\")\n")
        .case("q3.c", "", "Some(\"c\")\n");
    scratch.program("echo-two", "//! memory-limit: 0.1 MiB\nfn main() {}").case(
        "echo-two-1",
        "",
        "",
    );
    assert_eq!(
        verdicts(&scratch.run(&["check", "--json"])),
        "echo-two-1:AC q1:AC q2.b:AC q3.c:FAIL"
    );

    scratch.write("other/q7.in", "").write("other/q7.out", "None\n");
    assert_eq!(
        verdicts(&scratch.run(&["check", "--json", "--dir", "other"]).expect(0, &[])),
        "q7:AC"
    );
    scratch
        .run(&["check", "echo", "echo-two", "--dir", "other"])
        .expect(1, &["no test cases", "1 passed"]);
    scratch
        .run(&["check", "echo-two", "--time-limit=3"])
        .expect(0, &["echo-two: limits 3 s, 0.1 MiB ("]);
}

#[test]
fn a_checker_command_is_called_as_testlib_calls_one() {
    needs!("sh");
    let scratch = actor("checker");
    scratch.write(
        "judge it.sh",
        r#"grep -q print "$1" && [ "$(cat "$3")" = 0 ] || exit 3
           read -r code said < "$2"; echo "why"; echo "$said"; exit "$code""#,
    );
    let printed = [
        "0",
        "1",
        "2",
        "3",
        "7 points 1.0 all",
        "7 points 0.5",
        "7 points 100",
        "0 partially correct (0)",
        "3 partially correct (3)",
        "42",
    ];
    for (number, text) in printed.iter().enumerate() {
        scratch.case(&format!("actor-{number}"), &format!("print\n{text}\n"), "\u{feff}0\r\n\x1a");
    }
    let wanted = "0:AC 1:WA 2:PE 3:FAIL 4:AC 5:WA 6:FAIL 7:WA 8:WA 9:FAIL";
    assert_eq!(
        verdicts(
            &scratch.run(&["check", "--json", "--checker", "sh 'judge it.sh'"]).expect(1, &["why"])
        ),
        wanted
    );
    scratch.program("actor", &format!("//! checker: sh 'judge it.sh' # by hand{ACTOR}"));
    assert_eq!(verdicts(&feed(scratch.command(&["check", "--json"]).current_dir("/"), "")), wanted);
    scratch.run(&["check", "--case=4"]).expect(0, &["the checker said:", "points 1.0 all"]);
}

#[test]
fn a_wrong_call_exits_with_2() {
    let scratch = actor("wrong call");
    scratch.program("other", "").run(&["check", "acter"]).expect(2, &["actor, other"]);
    for call in [
        ["--time-limit", "0"],
        ["--memory-limit", "lots"],
        ["--dir", "no such folder"],
        ["--what", "ever"],
    ] {
        feed(scratch.command(&["check"]).args(call), "").expect(2, &[]);
    }
}

/// Starts a copy of itself, which holds a lock for as long as it lives. It then ends if its input
/// is empty, and sleeps if not.
const PARENT: &str = r#"
fn main() {
    let lock = std::path::Path::new(&std::env::var("MIN_STEPS_ROOT").unwrap()).join("lock");
    if std::env::args().count() == 1 {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        // It flees the group that is killed.
        #[cfg(target_os = "linux")]
        std::os::unix::process::CommandExt::process_group(&mut child, 0);
        child.arg("child").spawn().unwrap();
        while !lock.with_extension("held").exists() {}
        if std::io::read_to_string(std::io::stdin()).unwrap().is_empty() { return; }
    } else {
        let file = std::fs::File::create(&lock).unwrap();
        file.lock().unwrap();
        std::mem::forget(file);
        std::fs::write(lock.with_extension("held"), "").unwrap();
    }
    std::thread::sleep(std::time::Duration::from_secs(600));
}"#;

#[test]
fn no_child_outlives_the_run() {
    let scratch = Scratch::bare("children");
    let held = scratch.root.join("lock.held");
    let wait_for_its_end = || {
        let lock = fs::File::create(scratch.root.join("lock")).unwrap();
        let has_ended = (0..1000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            lock.try_lock().is_ok()
        });
        assert!(has_ended);
        fs::remove_file(&held).unwrap();
    };
    scratch.program("parent", PARENT).case("parent-1", "", "");
    scratch.run(&["check", "--time-limit=60"]).expect(0, &[]);
    wait_for_its_end();

    // The tool handles no signal, so this is also what Ctrl-C does to it.
    let mut check = scratch.case("parent-1", "sleep", "").command(&["check", "--time-limit=600"]);
    let mut check = check.stdout(Stdio::null()).spawn().unwrap();
    while !held.exists() {
        assert!(check.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    check.kill().and_then(|()| check.wait()).unwrap();
    wait_for_its_end();
}

/// Goes as deep as its input says, with 256 bytes to a frame at least.
const RECURSIVE: &str = r#"
fn depth(left: u64) -> u64 {
    let frame = std::hint::black_box([left; 32]);
    if left == 0 { 0 } else { 1 + depth(left - 1) + std::hint::black_box(&frame)[0] - left }
}
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", depth(input.trim().parse().unwrap()));
}"#;

#[test]
fn the_stack_is_as_large_as_the_memory_limit_in_every_command() {
    let scratch = Scratch::bare("stack");
    scratch.program("deep", RECURSIVE).case("deep-1", "100000\n", "100000\n");
    scratch.run(&["check"]).expect(0, &[]);
    scratch.run(&["bundle", "deep"]).expect(0, &["fn depth"]);
    let call = ["stress", "deep", "--seconds=0.1", "--gen", "gen.rs", "--brute", "copy.rs"];
    scratch.write("gen.rs", "fn main() { println!(\"100000\") }").write("copy.rs", COPY);
    scratch.run(&call).expect(0, &[]);

    scratch.case("deep-1", "1000000000000\n", "0\n").run(&["check"]).expect(1, &["MLE"]);

    needs!("sh");
    scratch.run(&["check"]).expect(1, &["stack"]);
    let ran = scratch.case("deep-1", "100000\n", "0\n").run(&["check"]).expect(1, &["WA"]);
    let rerun = ran.stdout.lines().find_map(|line| line.trim().strip_prefix("rerun: ")).unwrap();
    feed(scratch.place(Command::new("sh").args(["-c", rerun])), "").expect(0, &["100000\n"]);
}

#[test]
fn a_limit_too_small_for_any_program_is_raised() {
    let scratch = actor("small limit");
    scratch.case("actor-1", "print\n", "").case("actor-2", "hog\n", "");
    scratch.case("actor-3", "nap\n", "");
    assert_eq!(verdicts(&scratch.run(&["check", "--json", "--memory-limit=1"])), "1:AC 2:MLE 3:AC");
    scratch.run(&["check", "--case=2", "--memory-limit=0.1"]).expect(1, &["the limit of 0.1 MiB"]);
    // With what any program takes, this is just over.
    let kib = if cfg!(windows) { 16_000 } else { 3700 };
    let nap = if wine_lacks("the peak of a program that has ended") { 300 } else { 0 };
    let source = format!(
        "fn main() {{ std::hint::black_box(vec![1_u8; {kib} << 10]);
            std::thread::sleep(std::time::Duration::from_millis({nap})) }}"
    );
    scratch.program("actor", &source);
    scratch.run(&["check", "--memory-limit=4"]).expect(1, &["3 MLE"]);
}

#[test]
fn inexact_answers_pass_only_when_the_header_or_the_option_says_so() {
    let scratch = actor("lenient");
    scratch.case("actor-1", "print\n0.3333333333333333\n", "0.333333333\n");
    scratch.case("actor-2", "print\nYes\n", "YES\n").case("actor-3", "print\n1\n2\n", "1 2\n");
    scratch.case("actor-4", "print\nNaN\n", "0.5\n");
    let hints =
        ["//! compare: float 1e-6\n", "//! compare: ignore-case\n", "//! compare: tokens\n"];
    scratch.run(&["check"]).expect(1, &hints).expect(1, &["0 passed"]);
    let ran = scratch.run(&["check", "--compare", "float", "1e-6", "tokens", "actor", "--json"]);
    assert_eq!(verdicts(&ran), "1:AC 2:WA 3:AC 4:WA");
    scratch.program("actor", &format!("//! compare: ignore-case float 1e-6{ACTOR}"));
    assert_eq!(verdicts(&scratch.run(&["check", "--json"])), "1:AC 2:AC 3:PE 4:WA");
}

#[test]
fn a_checker_that_refuses_the_expected_output_is_at_fault() {
    needs!("sh");
    let scratch = actor("broken checker");
    scratch.case("actor-1", "print\n1\n", "1\n");
    for checker in ["sh -c 'exit 1'", "sh -c 'exit 2'", "sh missing.sh", "false | cat"] {
        assert_eq!(verdicts(&scratch.run(&["check", "--json", "--checker", checker])), "1:FAIL");
    }
}

#[test]
fn a_file_that_looks_like_a_case_of_the_named_binary_fails_it() {
    let scratch = Scratch::bare("lookalikes");
    scratch.program("s", "//! cases: q\nfn main() {}").program("sum", "fn main() {}");
    scratch.case("s-1", "", "").case("sum-1", "", "");
    for file in [
        "q18.IN",
        "s-3.in.txt",
        "S-5.in",
        "s_6.in",
        "s4.in",
        "s.in",
        "Q 2.out",
        "s/1.in",
        "s_9.txt",
        "s10.input",
        "q1.x.in",
    ] {
        scratch.write(&format!("testcases/{file}"), "");
        scratch.run(&["check", "s"]).expect(1, &["FAIL", "1 passed"]);
        assert_eq!(scratch.run(&["bundle", "s"]).expect(1, &[]).stdout, "", "{file}");
        scratch.run(&["check", "sum"]).expect(0, &[]);
        fs::remove_file(scratch.root.join("testcases").join(file)).unwrap();
    }
}

#[test]
fn a_case_runs_in_its_own_dialect_or_is_skipped() {
    let scratch = Scratch::bare("own dialect");
    scratch.write("scripts/models/tiles.rs", "//! cases: c\n//! dialects: codeup luogu");
    let body = "const DIALECT: &str = \"luogu\";
        fn main() { println!(\"{}\", std::env::args().nth(1).unwrap_or(DIALECT.into())) }";
    scratch.program("tiles", body).case("c1", "", "codeup").case("c2.luogu", "", "luogu");
    scratch.run(&["check"]).expect(0, &["2 passed"]);
    scratch
        .program("mine", &format!("//! cases: c\n//! dialects: luogu\n{body}"))
        .case("mine-1", "", "luogu");
    scratch
        .run(&["check", "mine"])
        .expect(0, &["SKIP mine  c1\n", "2 passed, 0 failed, 1 skipped"]);
    scratch
        .case("c3.lougu", "", "lougu")
        .run(&["check", "mine"])
        .expect(1, &["no dialect \"lougu\""]);
}

#[test]
fn a_binary_may_be_a_folder_or_be_named_by_its_path() {
    let scratch = Scratch::bare("places");
    scratch
        .write("src/bin/deep/main.rs", "mod part; fn main() { part::say() }")
        .case("deep-1", "", "1");
    scratch.write("src/bin/deep/part.rs", "pub fn say() { println!(\"1\") }");
    scratch.run(&["check"]).expect(0, &["AC   deep"]);
    scratch.run(&["check", "src/bin/deep/main.rs", "deep"]).expect(0, &["1 passed"]);
    scratch
        .write("drafts/deep.rs", "fn main() {}")
        .run(&["check", "drafts/deep.rs"])
        .expect(1, &["WA"]);
    scratch.run(&["check", "draft/deep.rs"]).expect(2, &["no file"]);
    scratch.write("more/deep.rs", "fn main() { print!(\"1\") }");
    let all = scratch.run(&["check", "--json", "drafts/deep.rs", "more/deep.rs", "deep"]);
    let all = all.expect(1, &["drafts/deep.rs", "more/deep.rs"]);
    assert_eq!(verdicts(&all), "deep-1:WA deep-1:AC deep-1:AC");
}

#[test]
fn a_cpp_file_is_a_solution_in_every_command_but_bundle() {
    needs!("sh", "c++");
    let scratch = Scratch::bare("cpp");
    let source = "// Memory Limit: 64 MB\n#include <cstdio>\nint main() {
        #ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif
        int n; scanf(\"%d\", &n); printf(\"%d\", n % 10); }";
    scratch.write("echo.cpp", source).case("echo-1", "7", "7").case("echo-2", "17", "17");
    scratch.run(&["check", "echo.cpp"]).expect(1, &["64 MiB", "1 passed", "1 WA", "/echo"]);
    scratch
        .run(&["stress", "echo.cpp", "--seed=8", "--gen=echo", "--brute=cat"])
        .expect(1, &["WA"]);
    scratch.run(&["bundle", "echo.cpp"]).expect(2, &["paste it as it is"]);
    let mut check = scratch.command(&["check", "echo.cpp", "--case=1"]);
    check.env("CPLUS_INCLUDE_PATH", scratch.root.join("my $library"));
    scratch.write("echo.cpp", "#include <mine.h>\nint ranges; int main() { printf(ANSWER); }");
    let includes = "#include <cstdio>\n#include <iterator>\nusing namespace std;";
    for (answer, code) in [(7, 0), (8, 1)] {
        scratch.write("my $library/mine.h", format!("{includes}\n#define ANSWER \"{answer}\""));
        feed(&mut check, "").expect(code, &[]);
    }
    scratch
        .write("echo.cpp", "oops")
        .run(&["check", "echo.cpp"])
        .expect(1, &["2 CE", "echo.cpp:1"]);
}

#[test]
fn downloaded_data_is_paired_and_run_in_the_dialect_that_is_asked_for() {
    let scratch = Scratch::bare("download");
    let source = "//! dialects: a b\nfn main() { println!(\"{}\", std::env::args().count()) }";
    scratch.program("one", source).case("one-1", "", "1").case("one-2.b", "", "2");
    for (file, text) in
        [("in/10.txt", ""), ("out/10.txt", "2"), ("in/9.txt", ""), ("out/9.txt", "2")]
    {
        scratch.write(&format!("data/{file}"), text);
    }
    let check = |more: &[&str]| scratch.run(&[&["check", "one", "--json"], more].concat());
    assert_eq!(verdicts(&check(&["--dir=data"])), "in/9.txt:WA in/10.txt:WA");
    assert_eq!(verdicts(&check(&["--dir=data", "--judge=b"])), "in/9.txt:AC in/10.txt:AC");
    scratch.write("data/notes.md", "");
    check(&["--dir=data", "--judge=b"])
        .expect(0, &["not run: 1 other file in the folder (notes.md)"]);
    scratch.write("data/X.IN", "");
    check(&["--dir=data", "--judge=b"]).expect(1, &["X.out is missing"]);
    check(&["--dir=data", "--judge=b", "--case=in/9.txt"]).expect(0, &[]);

    for only in ["--judge=b", "--case=one-2", "--case=2", "--case=testcases/one-2.b.in"] {
        assert_eq!(verdicts(&check(&[only])), "one-2.b:AC");
    }
    check(&["--case=3"]).expect(2, &["the first are one-1, one-2.b"]);
    scratch.program("two", "//! cases: d\nfn main() {}");
    let put = |folder, name, ending, answer| {
        scratch
            .write(&format!("{folder}/{name}.in"), "")
            .write(&format!("{folder}/{name}.{ending}"), answer)
    };
    for (folder, first, wanted) in
        [("theirs", "1", "1:AC d1:WA z:WA"), ("ours", "one-1", "one-1:AC z:WA")]
    {
        put(folder, first, "out", "1");
        put(folder, "d1", "out", "9");
        put(folder, "z", "ans", "9");
        assert_eq!(verdicts(&check(&["--dir", folder])), wanted);
    }
    scratch.write("kattis/one-1.out", "9").write("kattis/one/data/invalid_input/x.in", "");
    put("kattis", "one-1", "ans", "1")
        .run(&["check", "one", "--dir=kattis"])
        .expect(0, &["1 passed"]);
    scratch.write("packed/tests.ZIP", "");
    check(&["--dir=packed"]).expect(1, &["unpack tests.ZIP"]);
    check(&["--dir=packed/tests.ZIP"]).expect(2, &["unpack"]);
}

#[test]
fn a_failure_shows_the_input_the_end_of_stderr_and_an_overflow() {
    let scratch = Scratch::bare("clues");
    let source = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<i32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
        (0..20).for_each(|step| eprintln!("debug {step}"));
        let product = numbers[0] * numbers[1];
        println!("{product} {}", numbers.iter().sum::<i32>());
    }"#;
    let check = |input, output| scratch.case("area-1", input, output).run(&["check"]);
    scratch.program("area", source);
    assert!(!check("\u{feff}2 3", "6 5").expect(0, &[]).stdout.contains("debug"));
    scratch.run(&["check", "--case=1"]).expect(0, &["debug 0\n", "debug 19\n"]);
    let wrong = check("2 3", "7 5").expect(1, &["input:\n        2 3\n", "debug 19\n"]).stdout;
    assert!(!wrong.contains("debug 0") && !wrong.contains("overflow"));
    check("2", "").expect(1, &["RE", "area.rs:5", "index out of bounds"]);
    check("100000 100000", "10000000000 200000")
        .expect(1, &["WA", "integer overflow at src/bin/area.rs:5 "]);
    if !wine_lacks("a backtrace") {
        check("1 2147483647", "2147483647 2147483648")
            .expect(1, &["integer overflow at src/bin/area.rs:6 "]);
    }
    scratch
        .write("testcases/area-2.in", "4 5")
        .run(&["check", "--case=2"])
        .expect(1, &["FAIL", "area-2.out is missing", "20 9"]);
}

#[test]
#[cfg(target_os = "linux")]
fn cpu_time_counts_to_the_end_with_the_systems_share() {
    let scratch = Scratch::bare("cpu time");
    // It reads zeros, which is all the system's work, until it has used so many nanoseconds.
    let source = r#"fn main() {
        let wanted: u64 = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
        let stats = || std::fs::read_to_string("/proc/self/schedstat").unwrap();
        let mut zeros = std::fs::File::open("/dev/zero").unwrap();
        let mut buffer = vec![0; 1 << 20];
        while stats().split(' ').next().unwrap().parse::<u64>().unwrap() < wanted {
            std::io::Read::read_exact(&mut zeros, &mut buffer).unwrap();
        }
    }"#;
    scratch.program("actor", source).case("actor-1", "100000000", "");
    scratch.case("actor-2", "302000000", "");
    assert_eq!(verdicts(&scratch.run(&["check", "--json", "--time-limit=0.3"])), "1:AC 2:TLE");
}

#[test]
fn a_dialect_may_have_a_checker_of_its_own() {
    let scratch = actor("dialect checker");
    scratch.program("actor", &format!("//! dialects: a hdu\n//! checker hdu: any.rs{ACTOR}"));
    scratch.write("any.rs", "fn main() {}");
    scratch.case("actor-1", "print\n1\n", "2").case("actor-2.hdu", "print\n1\n", "2");
    assert_eq!(verdicts(&scratch.run(&["check", "--json"])), "1:WA 2.hdu:AC");
}
