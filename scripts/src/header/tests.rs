use super::*;

fn parse(source: &str) -> Result<Header> {
    Header::parse(source, &["hanoi_towers"])
}

#[test]
fn reads_each_field_of_the_manual() {
    let source = "/* mine\r\n */\r\n//! cases: d\r\n//! time-limit: 500ms\r\n//! memory-limit : 64\r\n\
        //! dialects: a, b\r\n//! checker b: ./judge --time-limit 5\r\n//! compare: tokens, float 1e-4\r\n\
        //! model：hanoi_towers\r\n//! files: a.in stdout\r\nfn main() {}\r\n//! cases: e";
    let header = parse(source).unwrap();
    assert_eq!(header.prefix.as_deref(), Some("d"));
    assert_eq!(header.time, Some(Duration::from_millis(500)));
    assert_eq!(header.memory_kib, Some(64 << 10));
    assert_eq!(header.dialects, ["a", "b"]);
    assert_eq!(header.checkers["b"], "./judge --time-limit 5");
    assert_eq!(header.leniency.to_string(), "float 1e-4 tokens");
    assert_eq!(header.model.as_deref(), Some("hanoi_towers"));
    assert_eq!(header.files.to_string(), "a.in stdout");
    assert!(header.notes.is_empty());
}

#[test]
fn a_pasted_memory_limit_is_read() {
    for source in [
        "//! memory limit per test: 16 megabytes",
        "//! memory limit per test16 megabytes",
        "//! mem-limit = 16 MiB",
        "//! memory_limit : 16M",
        "//! memory-limit: 16 MB (judge)",
        "//! - **Memory limit:** 16384 KB",
        "//! 内存限制：16.00MB",
        "/*\nA maze.\nMemory Limit: 16 MB\n*/",
        "/* Memory Limit: 16 MB (judge) */ fn main() {}",
        "/**\n * Memory Limit:\n * 16 MB\n */",
        "#![allow(unused)]\n// Memory Limit: 16 MB",
        "#include <queue> // Memory Limit: 16384K\nint main() {}",
        "using namespace std;\n//! memory-limit: 16",
        "// TL: 1 s, ML: 16 MB",
        "// Memory\u{a0} Limit - 16 MB",
        "// 【空间限制】16MB",
        "// 内存限制为 16MB",
        "// Memory Limit\n//\n// 16 MB",
        "//! Limits: 1 s, 16 MiB",
        "// 时/空限制：1s / 16MB",
        "//! memory limit per test\n//! 16 megabytes",
        "//! Time Limit: 1 sec / Memory Limit: 16 MB",
        "// 时间限制: 1 Sec  内存限制: 16 MB",
        "// Memory Limit: 16 MB\n// Memory Limit: 16384 KB",
        "//! memory limit per test: 512 megabytes\n//! memory-limit: 16",
        "// Memory Limit: 65536/32768 K (Java/Others)\n//! memory-limit: 16 MiB",
    ] {
        let header = parse(source).unwrap_or_else(|error| panic!("{source}: {error:#}"));
        assert_eq!(header.memory_kib, Some(16 << 10), "{source}");
    }
}

#[test]
fn a_pasted_time_limit_is_read() {
    for source in [
        "//! time limit per test: 1 second",
        "// CPU Time limit: 1 second",
        "/* CPU Time limit\n1 second\nMemory limit\n1024 MB */",
        "// Time limit: 1.000 seconds.",
        "//! 时间限制：1秒",
        "// 実行時間制限: 1 sec / メモリ制限: 1024 MiB",
        "//! TL = 1000 ms",
        "//! time-limit: 1",
    ] {
        assert_eq!(parse(source).unwrap().time, Some(Duration::from_secs(1)), "{source}");
    }
}

#[test]
fn prose_stays_prose() {
    for source in [
        "//! Checked: against brute.py",
        "//! Tiles: 1..8",
        "//! File: cow.cpp",
        "// ml = 5",
        "// Timeout: 30 seconds between two rounds",
        "// pours 5 ml 3 times, in html 5 m",
        "//! Model: BFS",
        "// checker: rm -r .",
        "//! Time: 15 ms\n//! Memory: O(n)",
        "//! Compare: BFS with A*",
        "//! Time limit exceeded on test: 5",
        "//! Mind the time limit: DFS is too slow",
        "//! It beats the time limit\n//! 2. And then",
        "//! Limits: up to 100 jugs",
        "use std::io;\n// time_limit = 1.9 s",
        "mod inner {\n//! cases: d\n}",
    ] {
        let header = parse(source).unwrap_or_else(|error| panic!("{source}: {error:#}"));
        assert_eq!(format!("{header:?}"), format!("{:?}", Header::default()), "{source}");
    }
}

#[test]
fn a_line_that_looks_like_a_field_gets_a_question_and_no_more() {
    for (source, key) in [
        ("//! Checker: ./judge", "checker"),
        ("//! modle: hanoi_towers", "model"),
        ("//! cases = d", "cases"),
        ("//! memory: 16 MiB", "memory-limit"),
        ("//! memory-limt: 16M", "memory-limit"),
    ] {
        let notes = vec![format!("line 1 is taken for prose; did you mean `{key}:`?")];
        let wanted = Header { notes, ..Header::default() };
        assert_eq!(format!("{:?}", parse(source).unwrap()), format!("{wanted:?}"));
    }
    let notes = parse("// Time Limit: 3 s\n//! time-limit: 1 s").unwrap().notes;
    assert_eq!(notes, ["line 1 is overruled by `time-limit:`"]);
}

#[test]
fn a_bad_field_or_an_unclear_limit_is_an_error_and_not_a_default() {
    for (source, cause) in [
        ("//! time-limit: 1,5 s", "line 1, time-limit"),
        ("//! time-limit: 1000", "1000 needs its unit"),
        ("//! memory-limit: 65536", "65536 needs its unit"),
        ("//! time limit = 2 min", "found \"2 min\""),
        ("\n// Time Limit: 2000/1000 MS (Java/Others)", "line 2, time-limit"),
        ("// Time Limit: 1 s  Memory Limit: 65536/32768 K", "line 1, memory-limit"),
        ("// Time limit: 0.1s-1s", "one number and its unit"),
        ("// 时间限制：C/C++ 1秒，其他语言2秒", "one number and its unit"),
        ("/*\n内存限制\n16.00MB ~ 32.00MB\n*/", "line 2, memory-limit"),
        ("// Time Limit\n// 2000/1000 MS", "one number and its unit"),
        ("// Memory Limit (MB): 16", "one number and its unit"),
        ("// Time Limit: 1", "one number and its unit"),
        ("// Time Limit: 16 MB", "one number and its unit"),
        ("//! memory-limit: 0", "above 0"),
        ("//! cases: ../d", "one word"),
        ("//! cases: d\n//! cases: e", "line 2: a second cases"),
        ("//! ML: 1 MB\n//! ML: 2 MB", "line 2: a second memory-limit"),
        ("//! checker poj: true", "not among its dialects"),
        ("//! model: hanoi", "there are hanoi_towers"),
        ("//! compare: flaot 1e-6", "found \"flaot\""),
        ("//! compare: float", "expected a tolerance"),
    ] {
        let message = format!("{:#}", parse(source).expect_err(source));
        assert!(message.contains(cause), "{message}");
    }
}
