//! Passes on what a program and its interactor say, and writes down the end of it.

use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

/// Of the record, in bytes.
const KEPT: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Program,
    Interactor,
}

#[derive(Default)]
pub struct Relay {
    record: Mutex<Record>,
    /// In bytes, by speaker.
    said: [AtomicU64; 2],
    /// By speaker: whether its words are waiting to be taken.
    is_blocked: [AtomicBool; 2],
    ended_first: OnceLock<Speaker>,
}

#[derive(Default)]
struct Record {
    /// What each said at a stretch, in order.
    turns: Vec<(Speaker, Vec<u8>)>,
    size: usize,
}

impl Relay {
    /// Until the speaker ends. Only then does the other learn of that, so the order of their ends
    /// is that of cause and effect.
    pub fn pass_on(&self, speaker: Speaker, mut from: PipeReader, mut to: PipeWriter) {
        let mut buffer = [0; KEPT / 2];
        let is_blocked = &self.is_blocked[speaker as usize];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.record.lock().expect("no panic").add(speaker, &buffer[..length]);
            self.said[speaker as usize].fetch_add(length as u64, Ordering::Relaxed);
            is_blocked.store(true, Ordering::Relaxed);
            // One may go on talking after the other has gone.
            _ = to.write_all(&buffer[..length]);
            is_blocked.store(false, Ordering::Relaxed);
        }
        self.ended_first.get_or_init(|| speaker);
    }

    pub fn said(&self, speaker: Speaker) -> u64 {
        self.said[speaker as usize].load(Ordering::Relaxed)
    }

    /// Whether the program has said more than a pipe holds, and the interactor has not taken it.
    pub fn is_flooded(&self) -> bool {
        self.is_blocked[Speaker::Program as usize].load(Ordering::Relaxed)
    }

    pub fn ended_first(&self) -> Option<Speaker> {
        self.ended_first.get().copied()
    }

    /// The last lines, each after `>` for the program or `<` for the interactor.
    pub fn last_words(&self) -> String {
        const MOST_LINES: usize = 400;
        let record = self.record.lock().expect("no panic");
        let turns = record.turns.chunk_by(|(first, _), (second, _)| first == second);
        let mut lines = vec![];
        for turn in turns {
            let mark = if turn[0].0 == Speaker::Program { '>' } else { '<' };
            let bytes: Vec<u8> = turn.iter().flat_map(|(_, bytes)| bytes).copied().collect();
            let text = String::from_utf8_lossy(&bytes);
            lines.extend(text.lines().map(|line| format!("{mark} {line}\n")));
        }
        lines[lines.len().saturating_sub(MOST_LINES)..].concat()
    }
}

impl Record {
    fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        self.turns.push((speaker, bytes.to_vec()));
        self.size += bytes.len();
        if self.size > 2 * KEPT {
            self.turns.drain(..self.turns.len() / 2);
            self.size = self.turns.iter().map(|(_, bytes)| bytes.len()).sum();
        }
    }
}
