//! Macros that wrap the crates, one with the name of a macro of theirs.
use itertools::Itertools;

macro_rules! input {
    ($kind:ty) => {{
        proconio::input!(value: $kind);
        value
    }};
}

macro_rules! show {
    ($items:expr, $($method:ident),*) => {
        println!("{}", $items.iter()$(.$method())*.join(" "))
    };
}

fn main() {
    let values = (0..input!(usize)).map(|_| input!(i64)).collect_vec();
    show!(values, sorted, dedup);
    show!(values, duplicates);
}
