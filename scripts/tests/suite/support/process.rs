//! Runs a command, and checks what it did.

use super::OURS;
use std::io::Write;
use std::process::{Command, Stdio};

/// The programs behind the scripts.
pub const TOOLS: &str = env!("CARGO_BIN_EXE_tools-under-test");
const BUNDLER: &str = env!("CARGO_BIN_EXE_bundler-under-test");

/// One of the scripts themselves.
pub fn script(name: &str) -> Command {
    let ending = if cfg!(windows) { "cmd" } else { "" };
    Command::new(OURS.root.join("scripts").join(name).with_extension(ending))
}

/// The program behind a script, on our workspace.
pub fn tool(arguments: &[&str]) -> Command {
    let mut command = Command::new(if arguments[0] == "bundle" { BUNDLER } else { TOOLS });
    command.env("MIN_STEPS_ROOT", &OURS.root);
    command.args(arguments).env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    command
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Requires an exit code, and each text somewhere in what was printed.
    #[track_caller]
    pub fn expect(self, code: i32, texts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, code, "{all}");
        for text in texts {
            // Windows has its own way to write a path.
            assert!(
                all.contains(text) || all.replace('\\', "/").contains(text),
                "no {text:?} in:\n{all}"
            );
        }
        self
    }
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    let output = std::thread::scope(|scope| {
        // A program that rejects its input stops reading it.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap_or(-1),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
