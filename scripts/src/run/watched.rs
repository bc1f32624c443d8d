//! A running program, held against its limits. Every limit is enforced here.

use super::protocol::{Excess, Limits, Measured, MOST_OUTPUT};
use super::system::{self, Process};
use anyhow::{Context, Result};
use std::process::Command;
use std::time::{Duration, Instant};

/// How often a running program is looked at.
pub const TICK: Duration = Duration::from_millis(10);
/// Looking takes one part in this many of the time at most. On macOS a look is slow.
const LOOK_SHARE: u32 = 10;
/// Clock time that a program is not charged for: starting, and a hiccup of the machine.
const GRACE: Duration = Duration::from_millis(200);
/// Waiting for a core is forgiven up to this many time limits, so that every run ends.
const MOST_WAIT: u32 = 10;
/// The share of the time limit that is taken to be such waiting, where the system does not tell.
const ASSUMED_WAIT: f64 = 0.5;

pub struct Watched {
    pub process: Process,
    pub limits: Limits,
    measured: Measured,
    has_ended: bool,
    /// Since when the clock has run against it.
    clock: Instant,
    /// The CPU time that it had used by then and is not charged for.
    forgiven: Duration,
    next_look: Instant,
}

impl Watched {
    pub fn start(command: Command, limits: Limits) -> Result<Self> {
        let failure = format!("cannot start {}", command.get_program().display());
        let process = Process::start(command, stack_kib(limits)).context(failure)?;
        Ok(Self {
            process,
            limits,
            measured: Measured::default(),
            has_ended: false,
            clock: Instant::now(),
            forgiven: Duration::ZERO,
            next_look: Instant::now() + TICK,
        })
    }

    /// For a program that is waiting on another through no fault of its own.
    pub fn restart_clock(&mut self) {
        self.clock = Instant::now();
    }

    /// For a program that has the whole time limit for each piece of work.
    pub fn restart(&mut self) {
        self.forgiven += self.measured.cpu;
        self.measured.cpu = Duration::ZERO;
        self.restart_clock();
    }

    /// Stops it if it is past a limit. `written` is the size of its output so far.
    pub fn has_ended(&mut self, written: u64) -> Result<bool> {
        if self.has_ended {
            return Ok(true);
        }
        let began = Instant::now();
        if let Some(exit) = self.process.exit()? {
            self.has_ended = true;
            self.process.kill();
            self.measured.raw_status = exit.raw_status;
            self.measured.peak_kib = self.measured.peak_kib.max(exit.peak_kib);
            self.measured.cpu = exit.cpu.saturating_sub(self.forgiven);
            let at_the_end = excess(self.measured, written, self.limits);
            self.measured.excess = self.measured.excess.max(at_the_end);
        } else if began >= self.next_look {
            self.look(written);
            self.next_look = began + TICK.max(began.elapsed() * LOOK_SHARE);
        }
        Ok(self.has_ended)
    }

    pub fn stop(&mut self, excess: Excess) {
        self.measured.excess = self.measured.excess.max(Some(excess));
        self.process.kill();
    }

    pub fn measured(&self) -> Measured {
        self.measured
    }

    fn look(&mut self, written: u64) {
        let look = self.process.look();
        self.measured.cpu = look.cpu.saturating_sub(self.forgiven);
        self.measured.peak_kib = self.measured.peak_kib.max(look.resident_kib);
        self.measured.stack_kib = self.measured.stack_kib.max(look.stack_kib);
        let waited = || self.process.waited_for_cpu();
        if let Some(excess) = excess(self.measured, written, self.limits) {
            self.stop(excess);
        } else if is_overdue(self.clock.elapsed(), waited, self.limits.time) {
            self.stop(Excess::Time);
        }
    }
}

fn excess(measured: Measured, written: u64, limits: Limits) -> Option<Excess> {
    if written > MOST_OUTPUT {
        Some(Excess::Output)
    } else if measured.peak_kib > limits.memory_kib.max(system::LEAST_MEMORY_KIB) {
        Some(Excess::Memory)
    } else if measured.cpu > limits.time {
        Some(Excess::Time)
    } else {
        None
    }
}

/// A sleeping program uses no CPU, so the clock counts too, less the time that the program `waited`
/// for a core on a busy machine.
fn is_overdue(elapsed: Duration, waited: impl Fn() -> Option<Duration>, limit: Duration) -> bool {
    let late = elapsed.saturating_sub(limit + GRACE);
    if late.is_zero() {
        return false;
    }
    let waited = waited().unwrap_or(limit.mul_f64(ASSUMED_WAIT));
    late > waited.min(limit * MOST_WAIT)
}

/// What a program with these limits may use for its stack.
pub fn stack_kib(limits: Limits) -> u64 {
    system::stack_kib((limits != Limits::NONE).then_some(limits.memory_kib))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory_kib: 32 << 10 };

    #[test]
    fn a_limit_may_be_reached_but_not_passed() {
        let excess = |milliseconds, peak_kib, written| {
            let cpu = Duration::from_millis(milliseconds);
            excess(Measured { cpu, peak_kib, ..Measured::default() }, written, LIMITS)
        };
        assert_eq!(excess(1000, 32 << 10, 64 << 20), None);
        assert_eq!(excess(1001, 0, 0), Some(Excess::Time));
        assert_eq!(excess(1001, (32 << 10) + 1, 0), Some(Excess::Memory));
        assert_eq!(excess(1001, (32 << 10) + 1, (64 << 20) + 1), Some(Excess::Output));
    }

    #[test]
    fn the_wait_for_a_core_is_forgiven_up_to_ten_limits() {
        // In milliseconds: the wait, and the last moment at which it is in time.
        for (waited, last) in
            [(Some(0), 1200), (Some(3000), 4200), (Some(99_000), 11_200), (None, 1700)]
        {
            let waited = || waited.map(Duration::from_millis);
            assert!(!is_overdue(Duration::from_millis(last), waited, LIMITS.time), "{last}");
            assert!(is_overdue(Duration::from_millis(last + 1), waited, LIMITS.time), "{last}");
        }
    }
}
