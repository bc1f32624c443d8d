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
    account: Account,
}

/// How long each has kept the dialogue going, and may do so.
struct Account {
    program: Duration,
    interactor: Duration,
    programs_limit: Duration,
    interactors_limit: Duration,
}

/// The state of a dialogue at one look.
#[derive(Clone, Copy)]
struct Scene {
    /// Either has said something since the last look.
    has_spoken: bool,
    /// Whether the interactor waits for the program, if the system tells.
    is_waiting: Option<bool>,
    /// The program has said more than the interactor takes.
    is_flooded: bool,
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
    let mut clocks = Clocks::new(program.limits, interactor.limits);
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
    fn new(program: Limits, interactor: Limits) -> Self {
        Self {
            last_look: Instant::now(),
            said: 0,
            account: Account::new(program.time, interactor.time),
        }
    }

    fn since_last_look(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_look, Instant::now());
        self.last_look - before
    }

    /// Charges the time since the last look, and stops the one that has had too much.
    fn charge(&mut self, program: &mut Watched, interactor: &mut Watched, relay: &Relay) {
        if self.last_look.elapsed() < TICK {
            return;
        }
        let elapsed = self.since_last_look();
        let said = relay.said(Speaker::Program) + relay.said(Speaker::Interactor);
        let scene = Scene {
            has_spoken: said > self.said,
            is_waiting: interactor.process.is_waiting_on_a_pipe(),
            is_flooded: relay.is_flooded(),
        };
        self.said = said;
        if !scene.is_programs_silence() {
            program.restart_clock();
        }
        match self.account.charge(elapsed, scene) {
            Some(Speaker::Program) => program.stop(Excess::Time),
            Some(Speaker::Interactor) => interactor.stop(Excess::Time),
            None => {}
        }
    }

    /// After the program's end, the interactor has its time limit once more.
    fn charge_alone(&mut self, interactor: &mut Watched) {
        if self.last_look.elapsed() > interactor.limits.time {
            interactor.stop(Excess::Time);
        }
    }
}

impl Scene {
    /// Only then does the program's own clock run, as if it were alone.
    fn is_programs_silence(self) -> bool {
        !self.has_spoken && self.is_waiting == Some(true)
    }
}

impl Account {
    fn new(programs_limit: Duration, interactors_limit: Duration) -> Self {
        Self {
            program: Duration::ZERO,
            interactor: Duration::ZERO,
            programs_limit,
            interactors_limit,
        }
    }

    /// Charges the one that the other is waiting for. Returns the one that is out of time.
    fn charge(&mut self, elapsed: Duration, scene: Scene) -> Option<Speaker> {
        if scene.is_waiting.unwrap_or(scene.has_spoken) || scene.is_flooded {
            self.program += elapsed;
        } else {
            self.interactor += elapsed;
        }
        let is_interactor_late = self.interactor > self.interactors_limit;
        // Where the system does not tell a wait from a sleep, so long a silence is a deadlock.
        let is_deadlock = is_interactor_late && scene.is_waiting.is_none();
        if is_deadlock || self.program > self.programs_limit * MOST_LIMITS {
            return Some(Speaker::Program);
        }
        is_interactor_late.then_some(Speaker::Interactor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SILENT: Scene = Scene { has_spoken: false, is_waiting: Some(false), is_flooded: false };

    /// Who is stopped if a scene goes on, and in which second. The limits are 1 s and 3 s.
    fn stopped(scene: Scene) -> Option<(Speaker, u32)> {
        let second = Duration::from_secs(1);
        let mut account = Account::new(second, 3 * second);
        (1..100).find_map(|count| Some((account.charge(second, scene)?, count)))
    }

    #[test]
    fn the_one_that_the_other_waits_for_is_charged() {
        assert_eq!(stopped(SILENT), Some((Speaker::Interactor, 4)));
        assert_eq!(stopped(Scene { has_spoken: true, ..SILENT }), Some((Speaker::Interactor, 4)));
        assert_eq!(
            stopped(Scene { is_waiting: Some(true), ..SILENT }),
            Some((Speaker::Program, 11))
        );
        assert_eq!(stopped(Scene { is_flooded: true, ..SILENT }), Some((Speaker::Program, 11)));
    }

    #[test]
    fn where_the_system_does_not_tell_a_long_silence_is_a_deadlock() {
        let unknown = Scene { is_waiting: None, ..SILENT };
        assert_eq!(stopped(unknown), Some((Speaker::Program, 4)));
        assert_eq!(stopped(Scene { has_spoken: true, ..unknown }), Some((Speaker::Program, 11)));
    }

    #[test]
    fn the_programs_clock_runs_only_while_it_keeps_a_waiting_interactor_in_silence() {
        let waiting = Scene { is_waiting: Some(true), ..SILENT };
        assert!(waiting.is_programs_silence());
        assert!(!Scene { has_spoken: true, ..waiting }.is_programs_silence());
        assert!(!Scene { is_waiting: None, ..waiting }.is_programs_silence());
        assert!(!SILENT.is_programs_silence());
    }
}
