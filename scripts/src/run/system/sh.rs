//! Commands as a Unix shell reads them.

use crate::run::{Limits, Task};
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

/// What ends typed input.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// `None` if a quote is not closed.
pub fn split(command: &str) -> Option<Vec<String>> {
    shlex::split(command)
}

/// One word of a command.
pub fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// A path as the first word of a command.
pub fn program(path: &str) -> String {
    quote(path)
}

/// A command to paste that runs `command` on a file, with a stack of this size. It is in a subshell,
/// so that the stack is for this run alone.
pub fn with_stack_and_input(command: &str, stack_kib: u64, input: &str) -> Option<String> {
    Some(format!("(ulimit -s {stack_kib}; {command} < {input})"))
}

/// Has the shell run `script`, with `program` before it and `arguments` after it as plain words.
pub fn task(program: Option<&Path>, script: &str, arguments: &[&OsStr], limits: Limits) -> Task {
    let before = if program.is_some() { "\"$0\" " } else { "" };
    let after = if arguments.is_empty() { "" } else { " \"$@\"" };
    let mut task = Task::new(["sh", "-c", &format!("{before}{script}{after}")], limits);
    task.add([program.unwrap_or("sh".as_ref())]);
    task.add(arguments);
    task
}

pub fn command(program: &OsStr, arguments: &[OsString]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}
