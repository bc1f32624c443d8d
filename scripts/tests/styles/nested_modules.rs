//! Imports inside modules and functions, renamed and with a leading `::`.
#![allow(clippy::single_component_path_imports)]
use itertools;

mod outer {
    pub mod inner {
        use ::itertools::{self as it, Itertools as _};
        use {it::EitherOrBoth::*, proconio::input as read};

        pub fn describe() -> String {
            read!(n: usize, a: [u32; n]);
            let mut pairs = a.iter().zip_longest(0..3).map(|pair| match pair {
                Both(x, y) => x + y,
                Left(x) => *x,
                Right(y) => y,
            });
            pairs.join(",")
        }
    }
}

fn main() {
    use itertools::free::sorted;
    println!("{} {:?}", outer::inner::describe(), ::itertools::max(sorted([3, 1, 2])));
}
