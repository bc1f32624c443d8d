//! What the tests have in common.

mod machine;
mod ours;
mod process;
mod scratch;

pub(crate) use machine::needs;
pub use machine::{lacks, wine_lacks};
pub(crate) use ours::for_each_solution;
pub use ours::{answering, binary, dialects, file, fixture, model, random_cases, BUILDER, OURS};
pub use process::{feed, script, tool, Ran};
pub use scratch::Scratch;

/// A program that prints its input.
pub const COPY: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
