//! Runs a program and its interactor, each with the other's output as its input, and keeps their
//! clocks. While the interactor works or sleeps, the program's clock stands still.

use super::protocol::{Excess, Limits, Ran, Talk};
use super::relay::{Relay, Speaker};
use super::system::{self, Process};
use super::watched::{Watched, TICK};
use anyhow::Result;
use std::io;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

/// A program that keeps talking may keep its interactor waiting for this many time limits in all.
const MOST_LIMITS: u32 = 10;

/// One of the two, before it starts.
pub struct Party {
    pub command: Command,
    pub limits: Limits,
}

struct Clocks {
    last_look: Instant,
    /// How many bytes had been said by then.
    said: u64,
    /// How long each has kept the dialogue going.
    program: Duration,
    interactor: Duration,
}

/// `wait` returns when one of the processes may have ended.
pub fn hold(
    mut program: Party,
    mut interactor: Party,
    mut wait: impl FnMut(&[&Process]) -> Result<()>,
) -> Result<Ran> {
    let (program_in, to_program) = io::pipe()?;
    let (from_program, program_out) = io::pipe()?;
    let (interactor_in, to_interactor) = io::pipe()?;
    let (from_interactor, interactor_out) = io::pipe()?;
    // What the interactor leaves unread comes out of here, once it has gone.
    let mut unread = Some(interactor_in.try_clone()?);
    program.command.stdin(program_in).stdout(program_out);
    interactor.command.stdin(interactor_in).stdout(interactor_out);
    let mut program = Watched::start(program.command, program.limits)?;
    let mut interactor = Watched::start(interactor.command, interactor.limits)?;

    let relay = &Relay::default();
    let left_unread = thread::scope(|scope| {
        scope.spawn(|| relay.pass_on(Speaker::Program, from_program, to_interactor));
        scope.spawn(|| relay.pass_on(Speaker::Interactor, from_interactor, to_program));
        let mut drain = None;
        let watched = watch(&mut program, &mut interactor, relay, &mut wait, || {
            if let Some(mut pipe) = unread.take() {
                drain = Some(scope.spawn(move || io::copy(&mut pipe, &mut io::sink())));
            }
        });
        // The threads end when no process holds a pipe any more.
        drop(unread.take());
        program.process.kill();
        interactor.process.kill();
        system::sweep();
        watched?;
        anyhow::Ok(drain.map_or(Ok(0), |drain| drain.join().expect("no panic"))?)
    })?;
    let talk = Talk {
        interactor: interactor.measured(),
        last_words: relay.last_words(),
        interactor_ended_first: relay.ended_first() == Some(Speaker::Interactor),
        interactor_listened: relay.said(Speaker::Program) > left_unread,
    };
    Ok(Ran { program: program.measured(), talk: Some(talk) })
}

/// Until both have ended.
fn watch(
    program: &mut Watched,
    interactor: &mut Watched,
    relay: &Relay,
    mut wait: impl FnMut(&[&Process]) -> Result<()>,
    mut when_interactor_is_gone: impl FnMut(),
) -> Result<()> {
    let mut clocks = Clocks::new();
    loop {
        // Its time is counted here.
        interactor.restart_clock();
        let program_ended = program.has_ended(relay.said(Speaker::Program))?;
        let interactor_ended = interactor.has_ended(relay.said(Speaker::Interactor))?;
        if interactor_ended {
            when_interactor_is_gone();
        }
        match (program_ended, interactor_ended) {
            (true, true) => return Ok(()),
            (false, true) => wait(&[&program.process])?,
            (true, false) => {
                wait(&[&interactor.process])?;
                clocks.charge_alone(interactor);
            }
            (false, false) => {
                wait(&[&program.process, &interactor.process])?;
                clocks.charge(program, interactor, relay);
            }
        }
    }
}

impl Clocks {
    fn new() -> Self {
        Self {
            last_look: Instant::now(),
            said: 0,
            program: Duration::ZERO,
            interactor: Duration::ZERO,
        }
    }

    fn since_last_look(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_look, Instant::now());
        self.last_look - before
    }

    /// Charges the time since the last look to the one that the other is waiting for.
    fn charge(&mut self, program: &mut Watched, interactor: &mut Watched, relay: &Relay) {
        if self.last_look.elapsed() < TICK {
            return;
        }
        let elapsed = self.since_last_look();
        let said = relay.said(Speaker::Program) + relay.said(Speaker::Interactor);
        let has_spoken = std::mem::replace(&mut self.said, said) < said;
        let is_waiting = interactor.process.is_waiting_on_a_pipe();
        if has_spoken || is_waiting != Some(true) {
            program.restart_clock();
        }
        if is_waiting.unwrap_or(has_spoken) || relay.is_flooded() {
            self.program += elapsed;
        } else {
            self.interactor += elapsed;
        }
        let is_interactor_late = self.interactor > interactor.limits.time;
        // Where the system does not tell a wait from a sleep, so long a silence is a deadlock.
        let is_deadlock = is_interactor_late && is_waiting.is_none();
        if is_deadlock || self.program > program.limits.time * MOST_LIMITS {
            program.stop(Excess::Time);
        } else if is_interactor_late {
            interactor.stop(Excess::Time);
        }
    }

    /// After the program's end, the interactor has its time limit once more.
    fn charge_alone(&mut self, interactor: &mut Watched) {
        if self.last_look.elapsed() > interactor.limits.time {
            interactor.stop(Excess::Time);
        }
    }
}
