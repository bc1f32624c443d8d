//! Windows, where a *job* holds a process and all that it starts.

use super::{Exit, Look};
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::sync::atomic::AtomicBool;
use std::sync::Arc;
use std::time::Duration;
use windows_sys::Win32::System::Diagnostics::Debug::{SetErrorMode, SEM_NOGPFAULTERRORBOX};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, WaitForMultipleObjects, CREATE_NEW_PROCESS_GROUP,
};

/// No program can be told to use less: an empty one takes much of it.
pub const LEAST_MEMORY_KIB: u64 = 16 << 10;
/// The unit of a job's times.
const NANOSECONDS_TO_A_TICK: u64 = 100;

/// Its processes are killed when it is dropped, or when we end in any way.
struct Job(OwnedHandle);

/// A child, and all that it starts. Dropping it kills them all.
pub struct Process {
    child: Child,
    job: Job,
}

fn checked(result: i32) -> io::Result<()> {
    if result == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

impl Job {
    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null.
        let handle = unsafe { CreateJobObjectW(null(), null()) };
        checked(i32::from(!handle.is_null()))?;
        // SAFETY: the handle is new, and nothing else owns it.
        let job = Self(unsafe { OwnedHandle::from_raw_handle(handle) });
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the pointer is to a live value of this class and size.
        checked(unsafe {
            SetInformationJobObject(handle, class, (&raw const limits).cast(), size)
        })?;
        Ok(job)
    }

    fn add(&self, process: RawHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    /// Of all its processes, living or not.
    fn cpu(&self) -> Duration {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let class = JobObjectBasicAccountingInformation;
        let size = size_of_val(&account) as u32;
        let place = (&raw mut account).cast();
        // SAFETY: the pointer is to a live value of this class and size.
        unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), class, place, size, null_mut())
        };
        let ticks = account.TotalUserTime + account.TotalKernelTime;
        Duration::from_nanos(ticks as u64 * NANOSECONDS_TO_A_TICK)
    }
}

impl Process {
    /// The linker has fixed the stack.
    pub fn start(mut command: Command, _stack_kib: u64) -> io::Result<Self> {
        let job = Job::new()?;
        let mut child = command.spawn()?;
        match job.add(child.as_raw_handle()) {
            // One that has ended already cannot join a job, and needs none.
            Err(error) if child.try_wait()?.is_none() => child.kill().and(Err(error)),
            _ => Ok(Self { child, job }),
        }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.0.as_raw_handle(), 1) };
    }

    /// `None` while it runs.
    pub fn exit(&mut self) -> io::Result<Option<Exit>> {
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        let Look { cpu, resident_kib, .. } = self.look();
        Ok(Some(Exit { raw_status: status.code().unwrap_or(1), cpu, peak_kib: resident_kib }))
    }

    /// Its memory is the most that it has held so far.
    pub fn look(&self) -> Look {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the pointer is to a live value of this size.
        unsafe { K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut counters, size) };
        let resident_kib = counters.PeakWorkingSetSize as u64 / 1024;
        Look { cpu: self.job.cpu(), resident_kib, stack_kib: 0 }
    }

    /// Windows does not tell.
    pub fn waited_for_cpu(&self) -> Option<Duration> {
        None
    }

    /// Windows does not tell.
    pub fn is_waiting_on_a_pipe(&self) -> Option<bool> {
        None
    }
}

/// Lets a launcher sleep until a child ends.
pub struct Alarm;

impl Alarm {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    /// Returns after `most` at the latest.
    pub fn wait(&mut self, running: &[&Process], most: Duration) {
        let handles: Vec<_> = running.iter().map(|process| process.child.as_raw_handle()).collect();
        let count = handles.len() as u32;
        // SAFETY: there are so many handles, and they are open.
        unsafe { WaitForMultipleObjects(count, handles.as_ptr(), 0, most.as_millis() as u32) };
    }
}

/// Keeps Ctrl-C from a launcher, which has to clean up after it.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Turns off the dialogue box for a crash. A job around the launcher also catches whatever a child
/// starts in the moment before it has its own.
pub fn prepare_launcher(_told_to_stop: &Arc<AtomicBool>) -> io::Result<()> {
    // SAFETY: it only sets a flag, which children inherit.
    unsafe { SetErrorMode(SEM_NOGPFAULTERRORBOX) };
    // SAFETY: it returns a constant that stands for this process.
    let launcher = unsafe { GetCurrentProcess() };
    let job = Job::new()?;
    job.add(launcher)?;
    std::mem::forget(job);
    Ok(())
}

/// No process leaves a job, so there is nothing to sweep up.
pub fn sweep() {}

/// Only the linker can set it.
pub fn stack_kib(_memory_kib: Option<u64>) -> u64 {
    0
}

/// A new folder. The one for temporary files is the user's own.
pub fn make_scratch() -> io::Result<PathBuf> {
    let folder = std::env::temp_dir().join(format!("min-steps-{:016x}", fastrand::u64(..)));
    std::fs::create_dir(&folder)?;
    std::path::absolute(folder)
}

pub fn exit_status(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw as u32)
}
