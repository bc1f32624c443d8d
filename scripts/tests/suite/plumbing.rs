//! The block at the foot of the tuned solutions.

use crate::support::{for_each_solution, OURS};
use itertools::Itertools;
use std::hash::BuildHasher;

for_each_solution!(has_the_shared_block);

#[allow(dead_code)]
mod block {
    const COMMAS: &[char] = &[];
    include!("../plumbing.txt");
    pub use judge::FastHash;
}

#[test]
fn its_hasher_tells_long_keys_apart() {
    let boards = (1..=8_usize).permutations(8);
    let hashes = boards.map(|board| block::FastHash::default().hash_one(board));
    assert_eq!(hashes.unique().count(), 40_320);
}

/// A file may leave out a whole method or type that it does not use, but changes nothing.
fn has_the_shared_block(name: &str) {
    let source = &OURS.problem(name).unwrap().source;
    let block = &source[source.find("// ---- Plumbing").unwrap()..];
    let paragraphs = |text: &'static str| text.strip_suffix("\n}\n").unwrap().split("\n\n");
    let mut whole = paragraphs(include_str!("../plumbing.txt"));
    for paragraph in paragraphs(block) {
        assert!(whole.contains(&paragraph), "this is not the next in plumbing.txt:\n{paragraph}");
    }
}
