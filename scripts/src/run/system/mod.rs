//! All that differs between systems. Each has a module with the same interface, and no other code
//! asks which system it is on.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod process;
#[cfg_attr(unix, path = "sh.rs")]
#[cfg_attr(windows, path = "cmd.rs")]
pub mod shell;

pub use process::{
    detach, exit_status, make_scratch, prepare_launcher, stack_kib, sweep, Alarm, Process,
    LEAST_MEMORY_KIB,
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
