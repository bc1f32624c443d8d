//! Skips, aloud, what this machine cannot do.

use std::io::Write;
use std::process::{Command, Stdio};

/// Ends a test early, and says so, if the machine lacks one of these programs.
macro_rules! needs {
    ($($program:literal),*) => {
        $(if crate::support::lacks($program) { return; })*
    };
}
pub(crate) use needs;

pub fn lacks(program: &str) -> bool {
    let started = Command::new(program).arg("--version").stdin(Stdio::null()).output();
    // On Windows the scripts run commands through cmd, even where there is an `sh`.
    let is_lacking = started.is_err() || program == "sh" && cfg!(windows);
    if is_lacking {
        say_skipped(program);
    }
    is_lacking
}

/// Wine does not count a child's CPU time, forgets its peak memory when it ends, and gives empty
/// backtraces. Says what is skipped there.
pub fn wine_lacks(need: &str) -> bool {
    let is_wine = cfg!(windows) && std::env::var_os("WINEPREFIX").is_some();
    if is_wine {
        say_skipped(need);
    }
    is_wine
}

fn say_skipped(need: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    // The test runner would hide what `eprintln!` prints.
    _ = writeln!(std::io::stderr(), "skipped {test}: it needs {need}");
}
