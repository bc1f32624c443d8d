//! The small process that starts and watches programs. It reads a request per line on stdin and
//! writes a reply per line. When stdin closes it kills its children and removes the scratch folder.

use super::dialogue::{self, Party};
use super::protocol::{Ran, Reply, Request, Task, INTERACTORS_STDERR, STDERR, STDOUT};
use super::system::{self, Alarm, Process};
use super::watched::{Watched, TICK};
use anyhow::{bail, ensure, Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::Arc;

/// A launcher's first argument. Its second is the scratch folder.
pub const ARGUMENT: &str = "--launcher";

/// Past this, what a program wrote to stderr so far is dropped.
const MOST_STDERR: u64 = 8 << 20;

struct Launcher {
    alarm: Alarm,
    told_to_stop: Arc<AtomicBool>,
    stdout: File,
    stderr: File,
    interactors_stderr: File,
}

pub fn serve(scratch: &Path) -> Result<()> {
    let served = Launcher::new(scratch).and_then(Launcher::answer_requests);
    _ = fs::remove_dir_all(scratch);
    served
}

impl Launcher {
    fn new(scratch: &Path) -> Result<Self> {
        let told_to_stop = Arc::default();
        system::prepare_launcher(&told_to_stop)?;
        let open = |name| File::options().write(true).open(scratch.join(name));
        Ok(Self {
            alarm: Alarm::new()?,
            told_to_stop,
            stdout: open(STDOUT)?,
            stderr: open(STDERR)?,
            interactors_stderr: open(INTERACTORS_STDERR)?,
        })
    }

    fn answer_requests(mut self) -> Result<()> {
        let requests = self.listen();
        while !self.told_to_stop.load(Ordering::Relaxed) {
            let line = match requests.recv_timeout(TICK * 10) {
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
                Ok(line) => line,
            };
            let ran = self.run(&serde_json::from_str(&line)?);
            system::sweep();
            let reply: Reply = ran.map_err(|error| format!("{error:#}"));
            io::stdout().write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
        }
        Ok(())
    }

    /// Reads on a thread of its own, to notice the end of stdin while a program runs.
    fn listen(&self) -> Receiver<String> {
        let (sender, requests) = mpsc::channel();
        let told_to_stop = Arc::clone(&self.told_to_stop);
        std::thread::spawn(move || {
            for line in io::stdin().lines().map_while(Result::ok) {
                _ = sender.send(line);
            }
            told_to_stop.store(true, Ordering::Relaxed);
        });
        requests
    }

    fn run(&mut self, request: &Request) -> Result<Ran> {
        let Request { program, interactor } = request;
        let mut command = prepare(program, &self.stderr)?;
        if let Some(interactor) = interactor {
            let program = Party { command, limits: program.limits };
            let command = prepare(interactor, &self.interactors_stderr)?;
            let interactor = Party { command, limits: interactor.limits };
            return dialogue::hold(program, interactor, |running| self.wait(running));
        }
        if let Some(input) = program.input.as_ref() {
            let failure = || format!("cannot read {}", input.display());
            command.stdin(File::open(input).with_context(failure)?);
        }
        command.stdout(emptied(&self.stdout)?);
        let mut program = Watched::start(command, program.limits)?;
        loop {
            self.wait(&[&program.process])?;
            if program.has_ended(self.stdout.metadata()?.len())? {
                return Ok(Ran { program: program.measured(), talk: None });
            }
        }
    }

    /// For a tick at most.
    fn wait(&mut self, running: &[&Process]) -> Result<()> {
        self.alarm.wait(running, TICK);
        ensure!(!self.told_to_stop.load(Ordering::Relaxed), "the run was stopped");
        for stderr in [&self.stderr, &self.interactors_stderr] {
            if stderr.metadata()?.len() > MOST_STDERR {
                emptied(stderr)?;
            }
        }
        Ok(())
    }
}

fn prepare(task: &Task, stderr: &File) -> Result<Command> {
    let [program, arguments @ ..] = &task.command[..] else { bail!("an empty command") };
    let mut command = system::shell::command(program, arguments);
    command.envs(task.variables.iter().cloned());
    command.stdin(Stdio::null()).stderr(emptied(stderr)?);
    if let Some(folder) = &task.folder {
        command.current_dir(folder);
    }
    Ok(command)
}

/// A copy of the file's handle. Both share their position.
fn emptied(mut file: &File) -> io::Result<File> {
    io::Seek::rewind(&mut file)?;
    file.set_len(0)?;
    file.try_clone()
}
