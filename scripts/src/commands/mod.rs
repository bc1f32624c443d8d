//! One module for each script but `bundle`. They stand above the stages, and no stage uses them.

pub mod bench;
pub mod check;
pub mod model;
pub mod new;
pub mod show;
pub mod stress;

/// Short enough to type again.
fn random_seed() -> u64 {
    fastrand::u64(..1_000_000)
}
