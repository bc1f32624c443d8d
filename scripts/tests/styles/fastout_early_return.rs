//! `#[fastout]` on a function with a result and an early return.
use proconio::{fastout, input};

#[fastout]
fn solve(limit: usize) -> usize {
    #![allow(unused_mut)]
    for line in 0.. {
        if line == limit {
            return line;
        }
        print!("{line} ");
        println!();
    }
    0
}

#[proconio::fastout]
fn main() {
    input!(n: usize);
    let printed = solve(n * 1000);
    println!("{printed}")
}
