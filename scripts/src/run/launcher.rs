//! The small process that starts and watches programs. It reads a request per line on stdin and
//! writes a reply per line. When stdin closes it kills its child and removes the scratch folder.

use super::{os, MOST_OUTPUT, STOP_SIGNALS};
use anyhow::{bail, Context, Result};
use signal_hook::{consts::SIGCHLD, iterator::Signals};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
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

enum Event {
    Request(String),
    ChildChanged,
    Stop,
}

/// The scratch folder, if this process was started as a launcher.
pub fn scratch_from_arguments() -> Option<PathBuf> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == ARGUMENT).and(arguments.next()).map(PathBuf::from)
}

pub fn serve(scratch: &Path) -> Result<()> {
    os::prepare_launcher();
    let served = listen().and_then(|events| answer_requests(&events, scratch));
    fs::remove_dir_all(scratch)?;
    served
}

fn listen() -> Result<Receiver<Event>> {
    let (sender, events) = mpsc::channel();
    let (mut signals, signal_sender) =
        (Signals::new(STOP_SIGNALS.iter().chain(&[SIGCHLD]))?, sender.clone());
    thread::spawn(move || {
        let event = |signal| if signal == SIGCHLD { Event::ChildChanged } else { Event::Stop };
        signals.forever().try_for_each(|signal| signal_sender.send(event(signal)))
    });
    thread::spawn(move || {
        let requests = io::stdin().lines().map_while(Result::ok).map(Event::Request);
        requests.chain([Event::Stop]).try_for_each(|event| sender.send(event))
    });
    Ok(events)
}

fn answer_requests(events: &Receiver<Event>, scratch: &Path) -> Result<()> {
    loop {
        let request = match events.recv()? {
            Event::Request(line) => serde_json::from_str(&line)?,
            Event::ChildChanged => continue,
            Event::Stop => return Ok(()),
        };
        let Some(measured) = launch(&request, events, scratch).transpose() else { return Ok(()) };
        let reply: Reply = measured.map_or_else(
            |error| (None, format!("{error:#}")),
            |measured| (Some(measured), String::new()),
        );
        io::stdout().write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    }
}

/// Runs one program to its end. `None` when we were told to stop meanwhile.
fn launch(request: &Request, events: &Receiver<Event>, scratch: &Path) -> Result<Option<Measured>> {
    let (command, input, time, memory_kib) = request;
    let [program, arguments @ ..] = &command[..] else { bail!("an empty command") };
    let (stdout, stderr) =
        (os::fresh_file(&scratch.join(STDOUT))?, os::fresh_file(&scratch.join(STDERR))?);
    let child = Command::new(program)
        .args(arguments)
        .stdin(File::open(input).with_context(|| format!("cannot read {}", input.display()))?)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?)
        .process_group(0)
        .spawn()
        .with_context(|| format!("cannot start {}", program.display()))?;
    let (family, started, mut overdue) = (os::Family(child.id()), Instant::now(), false);
    loop {
        match events.recv_timeout(TICK) {
            Ok(Event::Stop) => return Ok(None),
            Ok(_) if started.elapsed() < TICK => {}
            _ => {
                // A sleeping program uses no CPU, so the clock counts too, less any time that the
                // program spent waiting for a core on a busy machine.
                let late = started.elapsed().saturating_sub(*time + GRACE);
                overdue |= !late.is_zero()
                    && late > family.waited_for_cpu().unwrap_or(*time / 2).min(*time * 4);
                if overdue
                    || family.memory_kib() > *memory_kib
                    || stdout.metadata()?.len() > MOST_OUTPUT
                {
                    family.kill();
                }
                if stderr.metadata()?.len() > MOST_STDERR {
                    stderr.set_len(0)?;
                }
            }
        }
        if let Some((status, cpu, peak_kib)) = family.try_wait()? {
            return Ok(Some((status, overdue, cpu, peak_kib)));
        }
    }
}
