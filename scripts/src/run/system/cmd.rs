//! Commands as cmd reads them. What we print for pasting suits PowerShell and Git Bash too.

use crate::run::{Limits, Task};
use itertools::Itertools;
use std::ffi::{OsStr, OsString};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// What ends typed input.
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";

/// No start-up script, no `!name!`, and the quotes around the whole script are dropped.
const CMD: [&str; 5] = ["cmd", "/d", "/v:off", "/s", "/c"];

/// `None` if a quote is not closed. A backslash is part of a path.
pub fn split(command: &str) -> Option<Vec<String>> {
    shlex::split(&command.replace('\\', "/"))
}

/// One word of a command. A path has `/` between its parts, which all three shells pass on.
pub fn quote(word: &str) -> String {
    let word = word.replace('\\', "/");
    if word.chars().all(|it| it.is_alphanumeric() || "_-./:".contains(it)) {
        word
    } else {
        format!("\"{word}\"")
    }
}

/// A path as the first word of a command, where cmd takes no `/` and Git Bash no `\`.
pub fn program(path: &str) -> String {
    match std::env::var_os("MSYSTEM") {
        Some(_) => quote(path),
        None => quote(path).replace('/', "\\"),
    }
}

/// There is no such command: PowerShell has no `<`, and the linker has fixed the stack.
pub fn with_stack_and_input(_command: &str, _stack_kib: u64, _input: &str) -> Option<String> {
    None
}

/// Has the shell run `script`, with `program` before it and `arguments` after it as plain words.
/// Those go in variables, so that cmd reads nothing in them.
pub fn task(program: Option<&Path>, script: &str, arguments: &[&OsStr], limits: Limits) -> Task {
    let mut task = Task::new(CMD, limits);
    let mut variable = |word: &OsStr| {
        let name = format!("MIN_STEPS_WORD_{}", task.variables.len());
        task.variables.push((name.clone(), word.to_string_lossy().into_owned()));
        format!("\"%{name}%\"")
    };
    let mut words = Vec::from_iter(program.map(|program| variable(program.as_os_str())));
    words.push(requoted(script).filter(|_| program.is_none()).unwrap_or_else(|| script.to_owned()));
    words.extend(arguments.iter().map(|argument| variable(argument)));
    task.add([words.join(" ")]);
    task
}

/// A command of plain words may be written as on other systems: `./check.bat 'a b'`.
fn requoted(script: &str) -> Option<String> {
    let rest_is_plain = !script.contains(['"', '\\', '|', '&', '<', '>', '%', '^']);
    let words = shlex::split(script).filter(|_| rest_is_plain)?;
    let (first, rest) = words.split_first()?;
    let first = quote(first).replace('/', "\\");
    Some([first].into_iter().chain(rest.iter().map(|word| quote(word))).join(" "))
}

pub fn command(program: &OsStr, arguments: &[OsString]) -> Command {
    let mut command = Command::new(program);
    match arguments {
        // cmd does not undo the quoting that other programs get.
        [flags @ .., script] if program == CMD[0] && flags == &CMD[1..] => {
            command.args(flags).raw_arg(format!("\"{}\"", script.display()))
        }
        _ => command.args(arguments),
    };
    command
}
