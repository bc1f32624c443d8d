//! Linux and macOS. Where only Linux tells something, it is read from `/proc`, which macOS lacks.

use super::{Exit, Look};
use nix::poll::{poll, PollFd, PollFlags, PollTimeout};
use nix::sys::resource::{getrlimit, setrlimit, Resource};
use nix::sys::signal::{kill, killpg, Signal};
use nix::sys::wait::{waitpid, WaitPidFlag};
use nix::unistd::{mkdtemp, Pid};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use std::fs;
use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::sync::Arc;
use std::time::Duration;

/// No program can be told to use less: an empty one takes much of it.
pub const LEAST_MEMORY_KIB: u64 = 4 << 10;
/// What a shell gives. A small memory limit is no reason to give less.
const LEAST_STACK_KIB: u64 = 8 << 10;
/// The unit of the times in `/proc/PID/stat`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// A child that leads a process group, and all that it starts. Dropping it kills them all.
pub struct Process(Pid);

impl Process {
    pub fn start(mut command: Command, stack_kib: u64) -> io::Result<Self> {
        let (_, most) = getrlimit(Resource::RLIMIT_STACK)?;
        let set_stack = move || Ok(setrlimit(Resource::RLIMIT_STACK, stack_kib * 1024, most)?);
        // Work before `exec` also makes std fork, and a forked child's peak memory is its own.
        // Otherwise it would start at all that we have loaded, some 5 MiB.
        // SAFETY: the closure makes one system call, and allocates nothing.
        unsafe { command.pre_exec(set_stack) };
        let child = command.process_group(0).spawn()?;
        Ok(Self(Pid::from_raw(child.id() as i32)))
    }

    pub fn kill(&self) {
        _ = killpg(self.0, Signal::SIGKILL);
    }

    /// `None` while it runs. It tells of its end only once.
    pub fn exit(&mut self) -> io::Result<Option<Exit>> {
        let mut raw_status = 0;
        // SAFETY: all zeros is a valid `rusage`.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live values. Neither rustix nor nix wraps `wait4`, the one
        // call that gives a single child's peak memory.
        match unsafe { libc::wait4(self.0.as_raw(), &mut raw_status, libc::WNOHANG, &mut usage) } {
            -1 => return Err(io::Error::last_os_error()),
            0 => return Ok(None),
            _ => {}
        }
        let units_per_kib = if cfg!(target_os = "macos") { 1024 } else { 1 };
        Ok(Some(Exit {
            raw_status,
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_kib: usage.ru_maxrss as u64 / units_per_kib,
        }))
    }

    pub fn look(&self) -> Look {
        if !cfg!(target_os = "linux") {
            let ps = Command::new("ps").args(["-o", "rss=", "-p", &self.0.to_string()]).output();
            let report = String::from_utf8(ps.map(|ps| ps.stdout).unwrap_or_default());
            let resident_kib = numbers(&report.unwrap_or_default()).next().unwrap_or(0);
            return Look { resident_kib, ..Look::default() };
        }
        let read =
            |name| fs::read_to_string(format!("/proc/{}/{name}", self.0)).unwrap_or_default();
        let status = read("status");
        let kib = |name| status.split_once(name).and_then(|(_, rest)| numbers(rest).next());
        let stat = read("stat");
        let after_name = stat.rsplit_once(')').unwrap_or_default().1.split_whitespace();
        let user_and_system = after_name.skip(11).take(2).flat_map(str::parse::<u32>);
        Look {
            cpu: CLOCK_TICK * user_and_system.sum(),
            resident_kib: kib("VmRSS:").unwrap_or(0),
            stack_kib: kib("VmStk:").unwrap_or(0),
        }
    }

    /// How long it was ready to run but had no core, if the system tells.
    pub fn waited_for_cpu(&self) -> Option<Duration> {
        let waits = thread_files(self.0, "schedstat");
        waits.iter().filter_map(|stats| numbers(stats).nth(1)).max().map(Duration::from_nanos)
    }

    /// Whether it and its children do nothing but wait on a pipe, if the system tells.
    pub fn is_waiting_on_a_pipe(&self) -> Option<bool> {
        let mut places = vec![];
        let mut family = vec![self.0];
        while let Some(member) = family.pop() {
            family.extend(children(member));
            let states = thread_files(member, "stat");
            if states.iter().any(|stat| stat.contains(") R ")) {
                return Some(false);
            }
            places.extend(thread_files(member, "wchan"));
        }
        places.retain(|place| place != "0");
        let waits_for_family = |place: &str| place.contains("do_wait") || place.contains("futex");
        let is_waiting = places.iter().any(|place| place.contains("pipe"))
            && places.iter().all(|place| place.contains("pipe") || waits_for_family(place));
        // A program may call `select` to wait for input, or to sleep.
        let is_unclear =
            places.iter().any(|place| place.contains("poll") || place.contains("select"));
        (!places.is_empty() && !is_unclear).then_some(is_waiting)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Lets a launcher sleep until a child ends.
pub struct Alarm(PipeReader);

impl Alarm {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        signal_hook::low_level::pipe::register(SIGCHLD, writer)?;
        Ok(Self(reader))
    }

    /// Returns after `most` at the latest, and may return before any of them has ended.
    pub fn wait(&mut self, _running: &[&Process], most: Duration) {
        let timeout = most.try_into().unwrap_or(PollTimeout::MAX);
        let wait = || poll(&mut [PollFd::new(self.0.as_fd(), PollFlags::POLLIN)], timeout);
        // The signal itself interrupts the first wait.
        if wait().or_else(|_| wait()) == Ok(1) {
            _ = self.0.read(&mut [0; 64]);
        }
    }
}

/// Keeps Ctrl-C from a launcher, which has to clean up after it.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Turns core dumps off for our children, and makes their orphans ours. A signal to stop sets
/// `told_to_stop`.
pub fn prepare_launcher(told_to_stop: &Arc<AtomicBool>) -> io::Result<()> {
    _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::clone(told_to_stop))?;
    }
    Ok(())
}

/// Kills every child that a launcher has left. Whatever fled its group is one by now, or will be
/// once its parent is killed.
pub fn sweep() {
    while waitpid(None, Some(WaitPidFlag::WNOHANG)).is_ok() {
        let children = children(Pid::this());
        if children.is_empty() {
            break;
        }
        for child in children {
            _ = kill(child, Signal::SIGKILL);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Judges let the stack take all of the memory limit. The system may allow less.
pub fn stack_kib(memory_kib: Option<u64>) -> u64 {
    let most = getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard) / 1024;
    memory_kib.unwrap_or(0).max(LEAST_STACK_KIB).min(most)
}

/// A new folder that only we can enter.
pub fn make_scratch() -> io::Result<PathBuf> {
    std::path::absolute(mkdtemp(&std::env::temp_dir().join("min-steps-XXXXXX"))?)
}

pub fn exit_status(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw)
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

fn children(process: Pid) -> Vec<Pid> {
    let lists = thread_files(process, "children").join(" ");
    numbers(&lists).map(|child| Pid::from_raw(child as i32)).collect()
}

/// One of Linux's reports, for each thread of a process.
fn thread_files(process: Pid, name: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(|thread| fs::read_to_string(thread.path().join(name)).ok()).collect()
}

fn numbers(text: &str) -> impl Iterator<Item = u64> + '_ {
    text.split_whitespace().map_while(|word| word.parse().ok())
}
