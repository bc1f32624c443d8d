//! Runs, groups and `Either`.
use itertools::{Either, Itertools};
use proconio::input;

fn main() {
    input!(n: usize, a: [u32; n], word: String);
    for (letter, run) in &word.chars().chunk_by(|&letter| letter) {
        print!("{letter}{}", run.count());
    }
    let side = |&x: &u32| if x % 2 == 0 { Either::Left(x) } else { Either::Right(x) };
    let (even, odd): (Vec<_>, Vec<_>) = a.iter().partition_map(side);
    let sums = a.iter().copied().into_grouping_map_by(|x| x % 3).sum();
    let order = if n % 2 == 0 { Either::Left(0..n) } else { Either::Right((0..n).rev()) };
    println!(" {even:?} {odd:?} {:?} {:02}", sums.iter().sorted().format("|"), order.format(" "));
}
