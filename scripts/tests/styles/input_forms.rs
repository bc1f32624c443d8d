//! Every form of `input!`, and the markers.
use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use proconio::{input, read_value};

fn main() {
    input! {
        n: usize,
        mut values: [i64; n],
        word: Chars,
        raw: Bytes,
        (from, to): (Usize1, Isize1),
        jagged: [u32],
        grid: [[u8; 2]; 1],
        _: u8,
    }
    values.reverse();
    let last = read_value!(f64);
    println!("{values:?} {word:?} {raw:?} {from} {to} {jagged:?} {grid:?} {last}");
}
