//! A thread's side of the talk with its launcher.

use super::ended::{Dialogue, End, Run};
use super::protocol::{self, Ran, Reply, Request, Task, MOST_OUTPUT};
use super::scratch::fresh_file;
use super::{launcher, system};
use anyhow::{Context, Result};
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::OnceLock;

static LAUNCHER: OnceLock<PathBuf> = OnceLock::new();

thread_local! {
    /// It is made when it is first needed.
    static RUNNER: Cell<Option<Runner>> = const { Cell::new(None) };
}

/// Runs one program at a time.
struct Runner {
    launcher: Child,
    replies: BufReader<ChildStdout>,
    /// What the last program wrote. They stay open: each run empties them, and ext4 writes such a
    /// file to the disk whenever it is closed.
    stdout: File,
    stderr: File,
    interactors_stderr: File,
    scratch: Folder,
}

/// The launcher removes this folder, unless the system minds that our files in it are open.
struct Folder(PathBuf);

impl Task {
    pub fn run(&self) -> Result<Run> {
        with_runner(|runner| runner.run(self.clone()))
    }

    /// Each of the two reads what the other writes.
    pub fn talk_with(self, interactor: Self) -> Result<Dialogue> {
        with_runner(|runner| runner.converse(self, interactor))
    }
}

/// For a program that cannot be its own launcher, such as a test: `tool` is the tools' program.
pub fn set_launcher(tool: PathBuf) {
    LAUNCHER.get_or_init(|| tool);
}

/// Starts this thread's launcher now, so that a failure to start it is blamed on no program.
pub fn get_ready() -> Result<()> {
    with_runner(|_| Ok(()))
}

/// Ends this thread's launcher and removes its scratch folder. The end of a thread does that too,
/// but a process may exit without waiting for it.
pub fn clean_up() {
    drop(RUNNER.take());
}

pub(super) fn scratch_folder() -> Result<PathBuf> {
    with_runner(|runner| Ok(runner.scratch.0.clone()))
}

fn with_runner<T>(work: impl FnOnce(&mut Runner) -> Result<T>) -> Result<T> {
    let mut runner = match RUNNER.take() {
        Some(runner) => runner,
        None => Runner::new()?,
    };
    let result = work(&mut runner);
    RUNNER.set(Some(runner));
    result
}

impl Runner {
    fn new() -> Result<Self> {
        let scratch = Folder(system::make_scratch().context("cannot make a temporary folder")?);
        let stdout = fresh_file(&scratch.0.join(protocol::STDOUT))?;
        let stderr = fresh_file(&scratch.0.join(protocol::STDERR))?;
        let interactors_stderr = fresh_file(&scratch.0.join(protocol::INTERACTORS_STDERR))?;

        let tool = LAUNCHER.get().cloned().map_or_else(std::env::current_exe, Ok)?;
        let mut command = Command::new(&tool);
        command.arg(launcher::ARGUMENT).arg(&scratch.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        // A backtrace adds 40 MiB to a program that panics.
        command.env("RUST_BACKTRACE", "0");
        system::detach(&mut command);
        let mut launcher = command
            .spawn()
            .with_context(|| format!("cannot start the tools' own program, {}", tool.display()))?;
        let replies = BufReader::new(launcher.stdout.take().context("the launcher has no pipe")?);
        Ok(Self { launcher, replies, stdout, stderr, interactors_stderr, scratch })
    }

    fn run(&mut self, program: Task) -> Result<Run> {
        let ran = self.ask(&Request { program, interactor: None })?;
        let mut run = Run::new(ran.program, read_from_start(&self.stderr)?);
        if self.stdout.metadata()?.len() > MOST_OUTPUT {
            run.end = End::OutOfOutput;
        }
        if matches!(run.end, End::Status(_)) {
            run.stdout = read_from_start(&self.stdout)?;
        }
        Ok(run)
    }

    fn converse(&mut self, program: Task, interactor: Task) -> Result<Dialogue> {
        let ran = self.ask(&Request { program, interactor: Some(interactor) })?;
        let talk = ran.talk.context("the launcher held no dialogue")?;
        Ok(Dialogue {
            program: Run::new(ran.program, read_from_start(&self.stderr)?),
            interactor: Run::new(talk.interactor, read_from_start(&self.interactors_stderr)?),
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

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

fn read_from_start(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
