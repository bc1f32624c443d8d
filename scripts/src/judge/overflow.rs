//! Finds the integer overflow behind a failure. A judge's build wraps around without a word.

use super::{Program, Verdict};
use crate::build::{is_cpp, Flavour};
use crate::text::printable;
use std::path::{Path, PathBuf};

/// The checks slow a program down, and a backtrace takes memory.
const TIME_FACTOR: u32 = 3;
const BACKTRACE_KIB: u64 = 128 << 10;

/// Runs the input once more with overflow checks, and says where that stopped on one.
pub fn find(program: &Program, input: &Path, verdict: Verdict) -> Option<String> {
    if !matches!(verdict, Verdict::WrongAnswer | Verdict::Runtime) || is_cpp(&program.problem.path)
    {
        return None;
    }
    let checked = program.builder.compile(&program.problem.path, Flavour::Checked).ok()?;
    let mut task = program.task().with("RUST_BACKTRACE", "1");
    task.command[0] = checked.executable.into();
    task.limits.time *= TIME_FACTOR;
    task.limits.memory_kib += BACKTRACE_KIB;
    let run = program.run(task, input).ok()?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    let (_, panic) = stderr.rsplit_once(" panicked at ")?;
    let message = panic.lines().nth(1).filter(|line| line.ends_with(" with overflow"))?;
    // In `sum` or `pow` the panic is std's, and the user's line is further up the backtrace.
    let frames = panic.lines().filter_map(|line| line.trim().strip_prefix("at "));
    let mut places = panic.lines().take(1).chain(frames);
    let place = places.find_map(|place| own_line(place, &checked.inputs))?;
    let place = program.builder.relative(&place);
    Some(printable(format!("integer overflow at {place} ({message})")))
}

/// `FILE:LINE`, if a place such as `FILE:LINE:COLUMN` is in one of the user's files.
fn own_line(place: &str, own_files: &[PathBuf]) -> Option<String> {
    let (place, _column) = place.trim_end_matches(':').rsplit_once(':')?;
    let (file, line) = place.rsplit_once(':')?;
    let file = Path::new(file).canonicalize().ok()?;
    let own = own_files.iter().find(|own| own.canonicalize().is_ok_and(|own| own == file))?;
    Some(format!("{}:{line}", own.display()))
}
