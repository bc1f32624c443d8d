//! A program that stays, and answers each line that it is sent with a line.

use super::watched::{Watched, TICK};
use super::{End, Limits};
use crate::text;
use anyhow::{bail, Result};
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

/// Of what the program prints beside its answers, in bytes.
const KEPT: usize = 64 << 10;

pub struct Server {
    program: Watched,
    questions: PipeWriter,
    answers: Receiver<String>,
    /// Returns the end of all else that the program printed.
    listener: Option<JoinHandle<Vec<u8>>>,
}

impl Server {
    /// An answer is what follows `mark` on a line, so the program is free to print other things.
    /// The `limits` are for each question. The program has to end when its stdin does.
    pub fn start(mut command: Command, mark: &'static str, limits: Limits) -> Result<Self> {
        let (stdin, questions) = io::pipe()?;
        let (printed, stdout) = io::pipe()?;
        command.stdin(stdin).stderr(stdout.try_clone()?).stdout(stdout).env("RUST_BACKTRACE", "0");
        let program = Watched::start(command, limits)?;
        let (sender, answers) = mpsc::channel();
        let listener = Some(thread::spawn(move || listen(printed, mark, &sender)));
        Ok(Self { program, questions, answers, listener })
    }

    /// The answer, or else which limit the program passed while it worked on one.
    pub fn ask(&mut self, line: &str) -> Result<Result<String, End>> {
        self.program.restart();
        _ = self.questions.write_all(line.as_bytes());
        while !self.program.has_ended(0)? {
            match self.answers.recv_timeout(TICK) {
                Ok(answer) => return Ok(Ok(answer)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK),
            }
        }
        let end @ End::Status(_) = End::of(self.program.measured()) else {
            return Ok(Err(End::of(self.program.measured())));
        };
        let said = self.listener.take().and_then(|it| it.join().ok()).unwrap_or_default();
        bail!("{}", text::lines([end.to_string(), text::stderr(&said)]))
    }
}

fn listen(printed: PipeReader, mark: &str, answers: &Sender<String>) -> Vec<u8> {
    let mut said = vec![];
    for line in BufReader::new(printed).split(b'\n').map_while(Result::ok) {
        match String::from_utf8_lossy(&line).split_once(mark) {
            Some((_, answer)) => _ = answers.send(answer.to_owned()),
            None => said.extend(line.iter().chain(b"\n")),
        }
        if said.len() > 2 * KEPT {
            said.drain(..said.len() - KEPT);
        }
    }
    said
}
