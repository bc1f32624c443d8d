//! What the programs behind the scripts have in common: their arguments and their exit codes.

use crate::header::Leniency;
use crate::run::launcher;
use crate::{text, WrongCall};
use anyhow::Result;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

/// With this argument after its command, a program prints its own path, which `scripts/start` remembers.
const WHERE: &str = "--where";

/// `run` says whether all went well.
pub fn main<Command: clap::Parser>(run: impl FnOnce(Command) -> Result<bool>) -> ExitCode {
    let result = match &arguments()[..] {
        [_, first, scratch] if first == launcher::ARGUMENT => {
            launcher::serve(scratch.as_ref()).map(|()| true)
        }
        [_, _, second] if second == WHERE => print_own_path(),
        arguments => run(Command::parse_from(arguments)),
    };
    crate::run::clean_up();
    let error = match result {
        Ok(passed) => return ExitCode::from(u8::from(!passed)),
        Err(error) => error,
    };
    if error.downcast_ref().is_none_or(|error: &io::Error| error.kind() != ErrorKind::BrokenPipe) {
        eprintln!("error: {}", text::error(&error));
    }
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}

fn print_own_path() -> Result<bool> {
    println!("{}", std::env::current_exe()?.display());
    Ok(true)
}

/// The command line, with the words after `--compare` made one, so that they need no quotes.
fn arguments() -> Vec<OsString> {
    let is_part = |word: &str| Leniency::WORDS.contains(&word) || word.parse::<f64>().is_ok();
    let mut arguments: Vec<OsString> = vec![];
    for argument in std::env::args_os() {
        match (&mut arguments[..], argument.to_str()) {
            ([.., option, value], Some(word)) if option == "--compare" && is_part(word) => {
                value.push(format!(" {word}"))
            }
            _ => arguments.push(argument),
        }
    }
    arguments
}
