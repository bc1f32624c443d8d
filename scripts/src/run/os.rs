//! What the standard library does not offer about processes, on Linux and macOS.

use libc::pid_t;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::path::Path;
use std::process::Command;
use std::ptr::null_mut;
use std::time::Duration;

/// A child that leads a process group, and all that it starts. Dropping it kills them all.
pub struct Family(pub u32);

impl Family {
    pub fn kill(&self) {
        send(-(self.0 as pid_t), libc::SIGKILL);
    }

    /// Once the child has ended: its wait status, CPU time and peak memory in KiB.
    pub fn try_wait(&self) -> io::Result<Option<(i32, Duration, u64)>> {
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
        let (ended, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(self.0 as pid_t, &mut status, libc::WNOHANG, &mut usage), usage)
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let peak_kib = usage.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 };
        match ended {
            -1 => Err(io::Error::last_os_error()),
            0 => Ok(None),
            _ => Ok(Some((status, time(usage.ru_utime) + time(usage.ru_stime), peak_kib))),
        }
    }

    /// The memory that the child holds now; 0 once it has gone.
    pub fn memory_kib(&self) -> u64 {
        let report = if cfg!(target_os = "linux") {
            let status = fs::read_to_string(format!("/proc/{}/status", self.0)).unwrap_or_default();
            status.split_once("VmRSS:").unwrap_or_default().1.to_owned()
        } else {
            let ps = Command::new("ps").args(["-o", "rss=", "-p", &self.0.to_string()]).output();
            String::from_utf8(ps.map(|ps| ps.stdout).unwrap_or_default()).unwrap_or_default()
        };
        report.split_whitespace().next().and_then(|kib| kib.parse().ok()).unwrap_or(0)
    }

    /// How long the child was ready to run but had no core. Only Linux tells.
    pub fn waited_for_cpu(&self) -> Option<Duration> {
        let waits = thread_files(&self.0.to_string(), "schedstat");
        waits.iter().filter_map(|stats| numbers(stats).nth(1)).max().map(Duration::from_nanos)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
        // Whatever left the group is our child by now, or will be once its parent is killed.
        // SAFETY: `waitpid` accepts a null pointer for the status.
        while unsafe { libc::waitpid(-1, null_mut(), libc::WNOHANG) } != -1 {
            let children = thread_files("self", "children").join(" ");
            numbers(&children).for_each(|child| send(child as pid_t, libc::SIGKILL));
            if children.trim().is_empty() {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Turns core dumps off for our children, and makes their orphans ours.
pub fn prepare_launcher() {
    // SAFETY: the pointer is to a live value, and `prctl` gets plain numbers.
    unsafe {
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

/// Which of the files can be read or have closed. None, after `timeout` or a signal.
pub fn wait_to_read(files: [BorrowedFd; 2], timeout: Option<Duration>) -> [bool; 2] {
    let mut polled =
        files.map(|file| libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 });
    let milliseconds = timeout.map_or(-1, |timeout| timeout.as_millis() as i32);
    // SAFETY: the pointer is to two live entries.
    unsafe { libc::poll(polled.as_mut_ptr(), 2, milliseconds) };
    polled.map(|file| file.revents != 0)
}

/// Asks a child to end, and waits until it has.
pub fn terminate(child: u32) {
    send(child as pid_t, libc::SIGTERM);
    // SAFETY: `waitpid` accepts a null pointer for the status.
    unsafe { libc::waitpid(child as pid_t, null_mut(), 0) };
}

/// An empty file to append to. Emptying the old one in place would make ext4 flush it on closing.
pub fn fresh_file(path: &Path) -> io::Result<File> {
    _ = fs::remove_file(path);
    File::options().append(true).create_new(true).open(path)
}

fn send(target: pid_t, signal: i32) {
    // SAFETY: `kill` gets plain numbers. It fails, harmlessly, when the target has gone.
    unsafe { libc::kill(target, signal) };
}

/// One of Linux's reports, for each thread of a process.
fn thread_files(process: &str, name: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(|thread| fs::read_to_string(thread.path().join(name)).ok()).collect()
}

fn numbers(text: &str) -> impl Iterator<Item = u64> + '_ {
    text.split_whitespace().map_while(|word| word.parse().ok())
}
