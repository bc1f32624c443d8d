//! Puts text that users or their programs wrote on a terminal or in a command, so that it stays
//! text.

use crate::run::shell;
use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use std::fmt::Write;
use std::path::Path;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const HIGHLIGHT: Style = AnsiColor::Yellow.on_default().bold();

const WIDEST_LINE: usize = 160;
/// Of stderr: enough for a panic or a traceback.
pub const LAST_LINES: usize = 8;

/// One line, with control characters, invisible ones and invalid bytes escaped.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' '..='~' => shown.push(character),
                _ if character.is_ascii() => {
                    _ = write!(shown, "{}", [character as u8].escape_ascii());
                }
                _ => shown.extend(character.escape_debug()),
            }
        }
        _ = write!(shown, "{}", chunk.invalid().escape_ascii());
    }
    shown
}

pub fn error(error: &anyhow::Error) -> String {
    format!("{error:#}").split('\n').map(printable).join("\n")
}

/// The first `most` lines, each cut to fit a screen, and a count of the rest.
pub fn head(bytes: impl AsRef<[u8]>, most: usize) -> String {
    let bytes = bytes.as_ref();
    let mut lines = bytes.strip_suffix(b"\n").unwrap_or(bytes).split(|&byte| byte == b'\n');
    let cut = |line: &[u8]| match line.strip_suffix(b"\r").unwrap_or(line) {
        line if line.len() > WIDEST_LINE => printable(&line[..WIDEST_LINE]) + "…",
        line => printable(line),
    };
    let shown = lines.by_ref().take(most).map(cut).join("\n");
    match lines.count() {
        0 => shown,
        rest => format!("{shown}\n… and {}", count(rest, "more line")),
    }
}

/// The parts that are not empty, each from a new line.
pub fn lines(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).join("\n")
}

/// The end of what a program wrote to stderr, which is where a panic or a traceback says why.
pub fn stderr(bytes: &[u8]) -> String {
    tail("stderr", bytes, LAST_LINES)
}

/// A title and the last `most` lines, or nothing if there are none.
pub fn tail(title: &str, bytes: &[u8], most: usize) -> String {
    let is_news =
        |line: &&[u8]| !line.is_empty() && !line.starts_with(b"note: run with `RUST_BACKTRACE");
    let mut lines = bytes.trim_ascii().rsplit(|&byte| byte == b'\n').filter(is_news);
    let mut last = lines.by_ref().take(most).collect_vec();
    last.reverse();
    let last = last.join(&b'\n');
    match (last.is_empty(), lines.next()) {
        (true, _) => String::new(),
        (false, None) => block(title, last, most),
        (false, Some(_)) => block(&format!("the end of {title}"), last, most),
    }
}

pub fn indent(text: &str) -> String {
    text.split('\n').map(|line| format!("    {line}").trim_end().to_owned()).join("\n")
}

/// A title, and under it the first `most` lines of `bytes`.
pub fn block(title: &str, bytes: impl AsRef<[u8]>, most: usize) -> String {
    match bytes.as_ref() {
        [] => format!("{title}: nothing"),
        bytes => format!("{title}:\n{}", indent(&head(bytes, most))),
    }
}

/// A failed case, with up to `most` lines of each part.
pub fn case(input: &[u8], expected: &[u8], actual: &[u8], most: usize) -> String {
    let parts = [("input", input), ("expected", expected), ("actual", actual)];
    parts.iter().map(|(title, bytes)| block(title, bytes, most)).join("\n")
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// One word of a shell command.
pub fn quote(word: &str) -> String {
    printable(shell::quote(word))
}

/// A path as a word of a shell command, relative to the current folder if it lies there.
pub fn quote_path(path: &Path) -> String {
    quote(&from_here(path))
}

/// The same, as the command's first word.
pub fn quote_program(path: &Path) -> String {
    printable(shell::program(&from_here(path)))
}

/// How one of the scripts is called from the workspace's root.
pub fn script(name: &str) -> String {
    shell::program(&format!("scripts/{name}"))
}

fn from_here(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).to_string_lossy().into_owned()
}

/// A line on stderr that says what is going on, on a terminal only, and goes away when dropped.
pub struct Status(console::Term);

pub fn status(message: &str) -> Status {
    let status = Status(console::Term::stderr());
    status.set(message);
    status
}

impl Status {
    pub fn set(&self, message: &str) {
        if self.0.is_term() {
            _ = self.0.clear_line().and_then(|()| self.0.write_str(&printable(message)));
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.set("");
    }
}
