//! Runs a program under limits and measures it.
//!
//! Programs are started by a [`launcher`], a second copy of this tool that does nothing else, for
//! two reasons. A child's peak memory starts at its parent's, and the launcher stays small. And the
//! launcher outlives us just long enough to kill its children, however we end.

mod dialogue;
pub mod launcher;
mod parallel;
mod protocol;
mod relay;
mod server;
mod system;
mod watched;

pub use protocol::{Limits, Task, MOST_OUTPUT};
pub use server::Server;
pub use system::{shell, LEAST_MEMORY_KIB};
pub use watched::stack_kib;

use crate::text;
use anyhow::{Context, Result};
use protocol::{Excess, Measured, Ran, Reply, Request};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Status(ExitStatus),
    OutOfTime,
    OutOfMemory,
    OutOfOutput,
}

impl End {
    fn of(measured: Measured) -> Self {
        match measured.excess {
            Some(Excess::Output) => Self::OutOfOutput,
            Some(Excess::Memory) => Self::OutOfMemory,
            Some(Excess::Time) => Self::OutOfTime,
            None => Self::Status(system::exit_status(measured.raw_status)),
        }
    }
}

impl std::fmt::Display for End {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Status(status) => write!(formatter, "ended with {status}"),
            Self::OutOfTime => write!(formatter, "ran out of time"),
            Self::OutOfMemory => write!(formatter, "ran out of memory"),
            Self::OutOfOutput => write!(formatter, "wrote over {} MiB", MOST_OUTPUT >> 20),
        }
    }
}

pub struct Run {
    pub end: End,
    pub cpu: Duration,
    pub memory_kib: u64,
    pub stack_kib: u64,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub struct Dialogue {
    pub program: Run,
    pub interactor: Run,
    /// The last lines, each after `>` for the program or `<` for the interactor.
    pub last_words: String,
    pub interactor_ended_first: bool,
    /// Whether it took in anything that the program said.
    pub interactor_listened: bool,
}

impl Run {
    fn new(measured: Measured, stderr: &File) -> Result<Self> {
        let stderr = read_from_start(stderr)?;
        let mut end = End::of(measured);
        // Rust aborts with these words when the system refuses an allocation outright.
        let has_failed = matches!(end, End::Status(status) if !status.success());
        if has_failed && memchr::memmem::find(&stderr, b"memory allocation of ").is_some() {
            end = End::OutOfMemory;
        }
        let Measured { cpu, peak_kib, stack_kib, .. } = measured;
        Ok(Self { end, cpu, memory_kib: peak_kib, stack_kib, stdout: vec![], stderr })
    }

    pub fn code(&self) -> Option<i32> {
        match self.end {
            End::Status(status) => status.code(),
            _ => None,
        }
    }

    /// How the run ended, and the last that it said.
    pub fn ending(&self) -> String {
        // With these two a shell says that it could not start a program.
        let advice = match self.code() {
            Some(126 | 127) => {
                "give a command, such as 'python3 gen.py', or the path of a .rs or .cpp file"
            }
            _ => "",
        };
        text::lines([self.end.to_string(), text::stderr(&self.stderr), advice.to_owned()])
    }
}

/// Runs one program at a time, and owns a scratch folder.
pub struct Runner {
    launcher: Child,
    replies: BufReader<ChildStdout>,
    /// What the last program wrote. They stay open: each run empties them, and ext4 writes such a
    /// file to the disk whenever it is closed.
    stdout: File,
    stderr: File,
    interactors_stderr: File,
    scratch: Scratch,
}

/// The launcher removes this folder, unless the system minds that our files in it are open.
struct Scratch(PathBuf);

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

impl Runner {
    pub fn new() -> Result<Self> {
        Self::with_launcher(&std::env::current_exe()?)
    }

    /// For a program other than the tool itself, such as a test: `tool` is the tool's binary.
    pub fn with_launcher(tool: &Path) -> Result<Self> {
        let scratch = system::make_scratch().context("cannot make a temporary folder")?;
        let stdout = fresh_file(&scratch.join(protocol::STDOUT))?;
        let stderr = fresh_file(&scratch.join(protocol::STDERR))?;
        let interactors_stderr = fresh_file(&scratch.join(protocol::INTERACTORS_STDERR))?;
        let mut command = Command::new(tool);
        command.arg(launcher::ARGUMENT).arg(&scratch).stdin(Stdio::piped()).stdout(Stdio::piped());
        // A backtrace adds 40 MiB to a program that panics.
        command.env("RUST_BACKTRACE", "0");
        system::detach(&mut command);
        let mut launcher =
            command.spawn().context("the tools have been deleted or built anew; start again")?;
        let replies = BufReader::new(launcher.stdout.take().context("the launcher has no pipe")?);
        Ok(Self {
            launcher,
            replies,
            scratch: Scratch(scratch),
            stdout,
            stderr,
            interactors_stderr,
        })
    }

    /// A path in the scratch folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.0.join(name)
    }

    /// Puts `bytes` in a scratch file.
    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path(name);
        fresh_file(&path)?.write_all(bytes.as_ref())?;
        Ok(path)
    }

    /// A folder with nothing in it, whatever an earlier program did there.
    pub fn empty_folder(&self) -> Result<PathBuf> {
        let folder = self.path("folder");
        if !fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
            _ = fs::remove_dir_all(&folder);
            fs::create_dir(&folder)?;
        }
        Ok(folder)
    }

    pub fn run(&mut self, task: &Task) -> Result<Run> {
        let ran = self.ask(&Request { program: task.clone(), interactor: None })?;
        let mut run = Run::new(ran.program, &self.stderr)?;
        if self.stdout.metadata()?.len() > MOST_OUTPUT {
            run.end = End::OutOfOutput;
        }
        if matches!(run.end, End::Status(_)) {
            run.stdout = read_from_start(&self.stdout)?;
        }
        Ok(run)
    }

    pub fn converse(&mut self, program: Task, interactor: Task) -> Result<Dialogue> {
        let ran = self.ask(&Request { program, interactor: Some(interactor) })?;
        let talk = ran.talk.context("the launcher held no dialogue")?;
        Ok(Dialogue {
            program: Run::new(ran.program, &self.stderr)?,
            interactor: Run::new(talk.interactor, &self.interactors_stderr)?,
            last_words: talk.last_words,
            interactor_ended_first: talk.interactor_ended_first,
            interactor_listened: talk.interactor_listened,
        })
    }

    fn ask(&mut self, request: &Request) -> Result<Ran> {
        let request = serde_json::to_string(request)? + "\n";
        let mut reply = String::new();
        if let Some(pipe) = &mut self.launcher.stdin {
            _ = pipe.write_all(request.as_bytes());
            self.replies.read_line(&mut reply)?;
        }
        let reply: Reply = serde_json::from_str(&reply).context("the launcher stopped")?;
        reply.map_err(anyhow::Error::msg)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes its input, which tells it to clean up and go.
        _ = self.launcher.wait();
    }
}

/// Emptying an old file in place would make ext4 flush it on closing.
fn fresh_file(path: &Path) -> io::Result<File> {
    _ = fs::remove_file(path);
    File::create_new(path)
}

fn read_from_start(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
