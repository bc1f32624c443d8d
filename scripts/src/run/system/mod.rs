//! What the standard library does not offer about processes. Each system has the same interface.

mod unix;

pub use unix::{
    detach, exit_status, make_scratch, prepare_launcher, stack_kib, sweep, Alarm, Process,
};

use std::time::Duration;

/// What a running process holds and has used. Zero stands for what a system does not tell.
#[derive(Default)]
pub struct Look {
    pub cpu: Duration,
    pub resident_kib: u64,
    pub stack_kib: u64,
}

/// How a process ended.
pub struct Exit {
    /// For [`exit_status`].
    pub raw_status: i32,
    pub cpu: Duration,
    pub peak_kib: u64,
}
