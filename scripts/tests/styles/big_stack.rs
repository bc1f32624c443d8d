//! Deep recursion on a thread of its own, with text that looks like code.
use itertools::Itertools;
use proconio::{fastout as quick, input};

fn depth(level: u64) -> u64 {
    if level == 0 {
        0
    } else {
        1 + std::hint::black_box(depth(level - 1))
    }
}

#[quick]
fn solve() {
    input!(n: u64);
    // use proconio::derive_readable; 注释
    let itertools = ["itertools::join", r#"#[fastout] "proconio::""#];
    println!("{} {}", depth(n * 100_000), itertools.iter().rev().join(" "));
}

fn main() {
    std::thread::Builder::new().stack_size(1 << 28).spawn(solve).unwrap().join().unwrap();
}
