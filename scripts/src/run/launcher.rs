//! The small process that starts and watches programs. It reads a request per line on stdin and
//! writes a reply per line. When stdin closes it kills its child and removes the scratch folder.

use super::{os, MOST_OUTPUT, STOP_SIGNALS};
use anyhow::{bail, Context, Result};
use signal_hook::consts::SIGCHLD;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(super) const ARGUMENT: &str = "--launcher";
pub(super) const STDOUT: &str = "stdout";
pub(super) const STDERR: &str = "stderr";

/// How often a running program is held against its limits.
const TICK: Duration = Duration::from_millis(10);
/// Wall-clock time that a program is not charged for: starting, and a hiccup of the machine.
const GRACE: Duration = Duration::from_millis(200);
/// Past this, what a program wrote to stderr so far is dropped.
const MOST_STDERR: u64 = 8 << 20;

/// The command, its input file, and its limits on time and on memory in KiB.
pub(super) type Request = (Vec<OsString>, OsString, Duration, u64);
/// The wait status, whether the clock ran out, the CPU time and the peak memory in KiB.
pub(super) type Measured = (i32, bool, Duration, u64);
/// What was measured, or else why the program could not be run.
pub(super) type Reply = (Option<Measured>, String);

/// The scratch folder, if this process was started as a launcher.
pub fn scratch_from_arguments() -> Option<PathBuf> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == ARGUMENT).and(arguments.next()).map(PathBuf::from)
}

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
    fn next_request(&mut self) -> Result<Option<Request>> {
        while !self.is_called(None)? {}
        let mut line = String::new();
        if self.told_to_stop.load(Ordering::Relaxed) || io::stdin().read_line(&mut line)? == 0 {
            return Ok(None);
        }
        Ok(Some(serde_json::from_str(&line)?))
    }
}

fn answer_requests(events: &mut Events, scratch: &Path) -> Result<()> {
    let files = [os::fresh_file(&scratch.join(STDOUT))?, os::fresh_file(&scratch.join(STDERR))?];
    while let Some(request) = events.next_request()? {
        let reply: Reply = match launch(&request, events, &files) {
            Ok(None) => break,
            Ok(measured) => (measured, String::new()),
            Err(error) => (None, format!("{error:#}")),
        };
        io::stdout().write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    }
    Ok(())
}

/// Runs one program to its end. `None` when we were told to stop meanwhile.
fn launch(
    request: &Request,
    events: &mut Events,
    [stdout, stderr]: &[File; 2],
) -> Result<Option<Measured>> {
    let (command, input, time, memory_kib) = request;
    let [program, arguments @ ..] = &command[..] else { bail!("an empty command") };
    stdout.set_len(0).and_then(|()| stderr.set_len(0))?;
    let child = Command::new(program)
        .args(arguments)
        .stdin(File::open(input).with_context(|| format!("cannot read {}", input.display()))?)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?)
        .process_group(0)
        .spawn()
        .with_context(|| format!("cannot start {}", program.display()))?;
    let (family, started, mut overdue) = (os::Family(child.id()), Instant::now(), false);
    // No request comes while a program runs, so a call can only mean stop.
    while !events.is_called(Some(TICK))? {
        if let Some((status, cpu, peak_kib)) = family.try_wait()? {
            return Ok(Some((status, overdue, cpu, peak_kib)));
        }
        overdue |= is_overdue(&family, started.elapsed(), *time);
        if overdue || family.memory_kib() > *memory_kib || stdout.metadata()?.len() > MOST_OUTPUT {
            family.kill();
        }
        if stderr.metadata()?.len() > MOST_STDERR {
            stderr.set_len(0)?;
        }
    }
    Ok(None)
}

/// A sleeping program uses no CPU, so the clock counts too, less the time that the program spent
/// waiting for a core on a busy machine.
fn is_overdue(family: &os::Family, elapsed: Duration, limit: Duration) -> bool {
    let late = elapsed.saturating_sub(limit + GRACE);
    !late.is_zero() && late > family.waited_for_cpu().unwrap_or(limit / 2).min(limit * 10)
}
