//! The small process that starts and watches programs. It reads a request per line on stdin and
//! writes a reply per line. When stdin closes it kills its child and removes the scratch folder.

use super::protocol::{
    Limits, Measured, Reply, Task, LEAST_MEMORY_KIB, MOST_OUTPUT, STDERR, STDOUT,
};
use super::{os, STOP_SIGNALS};
use anyhow::{bail, Context, Result};
use signal_hook::consts::SIGCHLD;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How often a running program is held against its limits.
const TICK: Duration = Duration::from_millis(10);
/// Looking at a program takes one part in this many of the time at most. On macOS a look is slow.
const LOOK_SHARE: u32 = 10;
/// Clock time that a program is not charged for: starting, and a hiccup of the machine.
const GRACE: Duration = Duration::from_millis(200);
/// Waiting for a core is forgiven up to this many time limits, so that every run ends.
const MOST_WAIT: u32 = 10;
/// The share of the time limit that is taken to be such waiting, where the system does not tell.
const GUESSED_WAIT: f64 = 0.5;
/// Past this, what a program wrote to stderr so far is dropped.
const MOST_STDERR: u64 = 8 << 20;

/// A launcher's first argument. Its second is the scratch folder.
pub const ARGUMENT: &str = "--launcher";

pub fn serve(scratch: &Path) -> Result<()> {
    os::prepare_launcher();
    let served = Events::listen().and_then(|mut events| answer_requests(&mut events, scratch));
    fs::remove_dir_all(scratch)?;
    served
}

/// What the launcher waits for: stdin, and signals, which arrive as bytes on a socket.
struct Events {
    signals: UnixStream,
    told_to_stop: Arc<AtomicBool>,
}

impl Events {
    fn listen() -> Result<Self> {
        let ((signals, sender), told_to_stop) = (UnixStream::pair()?, Arc::default());
        for signal in STOP_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&told_to_stop))?;
        }
        for signal in STOP_SIGNALS.into_iter().chain([SIGCHLD]) {
            signal_hook::low_level::pipe::register(signal, sender.try_clone()?)?;
        }
        Ok(Self { signals, told_to_stop })
    }

    /// Waits for a tick at most. True if stdin has a request or has closed, or a signal says stop.
    fn is_called(&mut self, tick: Option<Duration>) -> Result<bool> {
        let [stdin, signalled] =
            os::wait_to_read([io::stdin().as_fd(), self.signals.as_fd()], tick);
        if signalled {
            _ = self.signals.read(&mut [0; 64])?;
        }
        Ok(stdin || self.told_to_stop.load(Ordering::Relaxed))
    }

    /// `None` when it is time to go.
    fn next_request(&mut self) -> Result<Option<Task>> {
        while !self.is_called(None)? {}
        let mut line = String::new();
        if self.told_to_stop.load(Ordering::Relaxed) || io::stdin().read_line(&mut line)? == 0 {
            return Ok(None);
        }
        Ok(Some(serde_json::from_str(&line)?))
    }
}

fn answer_requests(events: &mut Events, scratch: &Path) -> Result<()> {
    let open = |name| File::options().append(true).open(scratch.join(name));
    let files = [open(STDOUT)?, open(STDERR)?];
    while let Some(task) = events.next_request()? {
        let Some(reply) = launch(&task, events, &files).transpose() else { break };
        let reply: Reply = reply.map_err(|error| format!("{error:#}"));
        io::stdout().write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    }
    Ok(())
}

fn start(task: &Task, [stdout, stderr]: &[File; 2]) -> Result<Child> {
    let [program, arguments @ ..] = &task.command[..] else { bail!("an empty command") };
    let (input, mut command) = (&task.input, Command::new(program));
    stdout.set_len(0).and_then(|()| stderr.set_len(0))?;
    let pipe = task.talk.as_ref().map(|talk| File::options().write(true).open(&talk.output));
    command
        .args(arguments)
        .envs(task.variables.iter().cloned())
        .stdout(pipe.unwrap_or_else(|| stdout.try_clone())?)
        .stderr(stderr.try_clone()?);
    command.stdin(File::open(input).with_context(|| format!("cannot read {}", input.display()))?);
    if let Some(folder) = &task.folder {
        command.current_dir(folder);
    }
    os::set_stack(&mut command, os::stack_kib(task.limits))?;
    command.process_group(0).spawn().with_context(|| format!("cannot start {}", program.display()))
}

/// Runs one program to its end. `None` when we were told to stop meanwhile.
fn launch(task: &Task, events: &mut Events, files: &[File; 2]) -> Result<Option<Measured>> {
    let (child, [stdout, stderr]) = (start(task, files)?, files);
    let (family, started, mut measured) =
        (os::Family::of(&child), Instant::now(), Measured::default());
    let record = task.talk.as_ref().map(|talk| File::open(&talk.record)).transpose()?;
    let (mut next_look, mut clock, mut written) = (started + TICK, started, 0);
    // No request comes while a program runs, so a call can only mean stop.
    while !events.is_called(Some(TICK))? {
        if family.has_ended(&mut measured)? {
            measured.out_of_memory |= is_too_much(measured.peak_kib, task.limits);
            measured.out_of_output |= stdout.metadata()?.len() > MOST_OUTPUT;
            return Ok(Some(measured));
        }
        // Any child's end wakes us, and so does that of the `ps` that a look starts on macOS.
        let now = Instant::now();
        if now < next_look {
            continue;
        }
        let memory = os::memory(child.id());
        measured.stack_kib = measured.stack_kib.max(memory.stack_kib);
        measured.out_of_memory |= is_too_much(memory.resident_kib, task.limits);
        let size = record.as_ref().unwrap_or(stdout).metadata()?.len();
        // In a dialogue, time goes to the other program too, so only a silence counts.
        if record.is_some()
            && size > std::mem::replace(&mut written, size)
            && now - started < task.limits.time * MOST_WAIT
        {
            clock = now;
        }
        measured.out_of_clock_time |= is_overdue(&family, now - clock, task.limits.time);
        measured.out_of_output |= size > MOST_OUTPUT;
        if measured.out_of_clock_time || measured.out_of_memory || measured.out_of_output {
            family.kill();
        }
        if stderr.metadata()?.len() > MOST_STDERR {
            stderr.set_len(0)?;
        }
        next_look = now + TICK.max(now.elapsed() * LOOK_SHARE);
    }
    Ok(None)
}

fn is_too_much(kib: u64, limits: Limits) -> bool {
    kib > limits.memory_kib.max(LEAST_MEMORY_KIB)
}

/// A sleeping program uses no CPU, so the clock counts too, less the time that the program spent
/// waiting for a core on a busy machine.
fn is_overdue(family: &os::Family, elapsed: Duration, limit: Duration) -> bool {
    let late = elapsed.saturating_sub(limit + GRACE);
    let waited = || family.waited_for_cpu().unwrap_or(limit.mul_f64(GUESSED_WAIT));
    !late.is_zero() && late > waited().min(limit * MOST_WAIT)
}
