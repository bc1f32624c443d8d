//! A template that imports everything, and uses little of it.
#![allow(unused_imports)]
use itertools::*;
use proconio::{marker::*, *};
use std::{cmp::*, collections::*, fmt::Debug};

#[fastout]
fn main() {
    input! { n: usize, a: [Usize1; n] }
    let best = a.iter().copied().sorted().dedup().tuple_windows().map(|(x, y)| y - x).max();
    println!("{best:?} {}", join(izip!(&a, 0.., 7..).map(|(x, y, z)| x + y + z), " "));
}
