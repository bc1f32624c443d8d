//! `scripts/new`, with real requests over loopback.

use crate::support::{feed, Scratch};
use itertools::Itertools;
use serde_json::{json, Value};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;
use tools::header::Header;

#[test]
fn a_new_problem_compiles_fails_until_filled_in_and_bundles() {
    let scratch = Scratch::with_crates("new");
    scratch
        .run(&["new", "cow-chase"])
        .expect(0, &["testcases/cow-chase-1.in", "scripts/check cow-chase"]);
    scratch.run(&["check"]).expect(1, &["WA"]);
    // 5, 10, 9, 18, 17.
    scratch.case("cow-chase-1", "5 17\n", "4\n").run(&["check"]).expect(0, &[]);
    scratch.run(&["bundle", "cow-chase"]).expect(0, &["mod bundled"]);
}

#[test]
fn a_taken_or_invalid_name_is_refused_and_nothing_is_overwritten() {
    let scratch = Scratch::bare("names");
    scratch.program("my_own", "mine").write("testcases/next-1.out", "kept");
    for name in [
        "my_own",
        "My-Own",
        "../up",
        "a b",
        "a.b",
        "9lives",
        "",
        "deps",
        "魔板",
        "min-steps-tools",
        "con",
        "Aux",
        "com1",
    ] {
        scratch.run(&["new", name]).expect(2, &["cannot name"]);
    }
    scratch.run(&["new", "next"]).expect(0, &["next-2.in"]);
    assert_eq!(
        [scratch.read("src/bin/my_own.rs"), scratch.read("testcases/next-1.out")],
        ["mine", "kept"]
    );
    scratch.case("next-big-1", "", "").run(&["new", "next-big"]).expect(2, &["away from next"]);
    // A file in the folder's place makes the model fail after the source was written.
    scratch.write("scripts", "").run(&["new", "halfway", "--model"]).expect(1, &["cannot create"]);
    assert_eq!(std::fs::read_dir(scratch.root.join("src/bin")).unwrap().count(), 2);
}

fn listen(scratch: &Scratch, arguments: &[&str]) -> (Child, String) {
    let mut command = scratch.command(&[&["new", "--listen", "--port=0"], arguments].concat());
    let mut listener = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(listener.stderr.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    let address = greeting.split(' ').nth(2).unwrap().trim_end_matches('.').to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    (listener, address)
}

fn post(address: &str, headers: &str, length: usize, body: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let mut reply = String::new();
    let request = format!("POST / HTTP/1.1\r\n{headers}content-length: {length}\r\n\r\n{body}");
    stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_string(&mut reply)).unwrap();
    reply
}

/// Posts the problems as a batch of `size`, and returns the exit code and all that was printed.
fn import(scratch: &Scratch, arguments: &[&str], size: usize, problems: &[Value]) -> (i32, String) {
    let (listener, address) = listen(scratch, arguments);
    for mut problem in problems.iter().cloned() {
        problem["batch"] = json!({ "id": "round", "size": size });
        problem["tests"] = json!([{ "input": "5 17\n", "output": "4\n" }]);
        post(&address, "", problem.to_string().len(), &problem.to_string());
    }
    let output = listener.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn a_whole_contest_is_taken_and_nothing_is_lost_or_overwritten() {
    let scratch = Scratch::bare("contest");
    let names = || {
        let files = tools::workspace::visible_entries(&scratch.root.join("src/bin")).unwrap();
        files.iter().map(|file| file.file_stem().unwrap().display()).join(" ")
    };
    let round = [
        json!({ "name": "A. Two Cows" }),
        json!({ "name": "B - Guess", "interactive": true }),
        json!({ "name": "1003 Sum", "input": { "type": "file", "fileName": "sum.in" }, "output": { "type": "stdout" } }),
        json!({ "name": "魔板" }),
        json!({ "name": "Build" }),
    ];
    let (code, said) = import(scratch.program("r_a", "mine"), &["r"], 5, &round);
    assert_eq!(code, 0);
    assert_eq!(names(), "r_1003 r_4 r_a r_a_2 r_b r_build");
    assert_eq!(scratch.read("src/bin/r_a.rs"), "mine");
    assert!(said.contains("A. Two Cows: src/bin/r_a_2.rs, with 1 sample\n"), "{said}");
    assert!(scratch.read("src/bin/r_1003.rs").contains("//! files: sum.in stdout\n"));
    assert!(scratch.read("src/bin/r_b.rs").contains("//! interactor: helpers/r_b.rs\n"));
    assert!(
        scratch.read("testcases/r_b-1.in").is_empty()
            && !scratch.root.join("testcases/r_b-1.out").exists()
    );
    assert!(import(&scratch, &["r"], 5, &round).1.matches("is there already").count() == 5);

    assert_eq!(import(&scratch, &[], 5, &round).0, 0);
    assert!(names().starts_with("a_two_cows b_guess build_2 p1003_sum p4 r_1003"), "{}", names());
}

#[test]
#[ignore = "waits 10 s"]
fn a_problem_that_does_not_arrive_is_reported() {
    let (code, said) = import(&Scratch::bare("half"), &[], 2, &[json!({ "name": "A" })]);
    assert_eq!(code, 1);
    assert!(said.contains("Only 1 of the 2 problems arrived"), "{said}");
}

#[test]
fn a_posted_problem_fills_the_header_and_the_cases_and_stays_text() {
    let scratch = Scratch::with_crates("listen");
    let (mut listener, address) = listen(&scratch, &["posted"]);
    let post = |headers: &str, length: usize, body: &str| post(&address, headers, length, body);
    let problem = json!({
        "name": "../../魔板\ncompile_error!(\"out\");\r//! checker: false\u{202e}\u{2028}*/ @TIME@",
        "url": "https://judge.example/1\n//! cases: d",
        "timeLimit": 1500,
        "memoryLimit": 64,
        "tests": [{ "input": "5 17\n", "output": "4\n" }, { "input": "3 3", "output": "0" }],
    })
    .to_string();
    assert!(post("", 1 << 30, "").contains("over 8 MiB"));
    let outside = json!({ "type": "file", "fileName": "../x\n//! checker: ./x" });
    let outside = json!({ "name": "C", "tests": [], "input": outside }).to_string();
    assert!(post("", outside.len(), &outside).contains("fileName"));
    assert!(post("", 2, "{]").starts_with("HTTP/1.1 400"));
    assert!(post("Origin: https://page.example\r\n", problem.len(), &problem).contains("web page"));
    assert!(
        post("Origin: moz-extension://x\r\n", problem.len(), &problem).starts_with("HTTP/1.1 200")
    );
    assert!(listener.wait().unwrap().success());

    let source = scratch.read("src/bin/posted.rs");
    let header = Header::parse(&source, &[]).unwrap();
    assert_eq!(header.time, Some(Duration::from_millis(1500)));
    assert_eq!(header.memory_kib, Some(64 << 10));
    assert!(header.prefix.is_none() && header.checkers.is_empty());
    assert!(
        source.starts_with("//! Problem: ../../魔板 compile_error!")
            && source.contains("*/ @TIME@\n")
    );
    scratch.run(&["check"]).expect(0, &["2 passed"]);
}

#[test]
fn a_new_model_works_at_once_and_may_come_later() {
    let scratch = Scratch::with_crates("new model");
    scratch.run(&["new", "cow", "--model"]).expect(0, &["scripts/models/cow.rs"]);
    scratch.run(&["stress", "cow", "--seconds=0.1"]).expect(0, &["no failure"]);
    feed(&mut scratch.command(&["show", "cow"]), "5 17").expect(0, &["4 moves", "[17]"]);
    scratch.run(&["new", "cow", "--model"]).expect(2, &["exists"]);
    scratch
        .program("calf", "mine")
        .run(&["new", "calf", "--model"])
        .expect(0, &["scripts/models/calf.rs"]);
    assert_eq!(scratch.read("src/bin/calf.rs"), "mine");
}

#[test]
fn a_template_of_ones_own_is_kept_as_it_is_under_the_header() {
    let scratch = Scratch::bare("own template");
    let body = "fn main() { let n @ 7 = 7 else { return }; println!(\"{n}@TITLE@\") }\n";
    scratch
        .write("mine.rs", format!("\u{feff}//! time-limit: 5 s\r\n//! compare: tokens\r\n{body}"));
    scratch.run(&["new", "cow", "--template=mine.rs"]).expect(0, &[]);
    assert!(scratch.read("src/bin/cow.rs").ends_with(&format!("//! compare: tokens\n{body}")));
    scratch
        .case("cow-1", "", " 7@TITLE@")
        .run(&["check"])
        .expect(0, &["limits 5 s, 256 MiB (default); compare tokens"]);
    scratch.run(&["new", "calf", "--template=lost.rs"]).expect(2, &["cannot read lost.rs"]);
}
