//! Runs a program under limits and measures it: make a [`Task`], and call [`Task::run`].
//!
//! Programs are started by a [`launcher`], a second copy of this tool that does nothing else, for
//! two reasons. A child's peak memory starts at its parent's, and the launcher stays small. And the
//! launcher outlives us just long enough to kill its children, however we end.
//!
//! Each thread has a launcher and a [`scratch`] folder of its own, so threads never get in each
//! other's way.

mod dialogue;
mod ended;
pub mod launcher;
mod parallel;
mod protocol;
mod relay;
mod runner;
pub mod scratch;
mod server;
mod system;
mod watched;

pub use ended::{Dialogue, End, Run, Usage};
pub use parallel::in_parallel;
pub use protocol::{Limits, Task, MOST_OUTPUT};
pub use runner::{clean_up, get_ready, set_launcher};
pub use server::Server;
pub use system::{shell, LEAST_MEMORY_KIB};
pub use watched::stack_kib;
