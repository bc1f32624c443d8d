//! Prints the results, a row at a time.

use super::race::{Race, Samples};
use std::io::{self, Write};

pub struct Table {
    /// Of the first column.
    width: usize,
}

impl Table {
    /// Prints the head. `binaries` are all that will have rows.
    pub fn begin<'a>(binaries: impl Iterator<Item = &'a str>) -> io::Result<Self> {
        let table = Self { width: binaries.chain(["binary"]).map(str::len).max().unwrap_or(0) };
        table.print(["binary", "input", "time", "memory", "peer", "time", "memory", "speed"])?;
        Ok(table)
    }

    pub fn add(&self, binary: &str, input: &str, peer: &str, race: &Race) -> io::Result<()> {
        let [time, memory] = cells(&race.ours);
        let [peer_time, peer_memory] = cells(&race.theirs);
        let speed = match (race.ours.medians(), race.theirs.medians()) {
            (Some(ours), Some(theirs)) => speed(ours.milliseconds(), theirs.milliseconds()),
            _ => "-".to_owned(),
        };
        self.print([binary, input, &time, &memory, peer, &peer_time, &peer_memory, &speed])
    }

    pub fn add_remark(&self, binary: &str, remark: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{binary:0$}  {remark}", self.width)
    }

    fn print(&self, row: [&str; 8]) -> io::Result<()> {
        let [binary, input, time, memory, peer, peer_time, peer_memory, speed] = row;
        let ours = format!("{input:13}{time:>11}{memory:>10}");
        let theirs = format!("{peer:16}{peer_time:>11}{peer_memory:>11}");
        self.add_remark(binary, &format!("{ours}   {theirs}{speed:>16}"))
    }
}

/// The time and the memory.
fn cells(samples: &Samples) -> [String; 2] {
    match samples.medians() {
        Some(it) => [format!("{:.1} ms", it.milliseconds()), format!("{:.1} MiB", it.mebibytes())],
        None => ["unfinished".to_owned(), String::new()],
    }
}

/// How ours stands to the peer's, given the time of each.
fn speed(ours: f64, theirs: f64) -> String {
    let ratio = ours.max(theirs) / ours.min(theirs);
    // It would be printed as 1.0.
    if ours == theirs || ratio < 1.05 {
        return "level".to_owned();
    }
    format!("{ratio:.1}x {}", if ours < theirs { "faster" } else { "slower" })
}

#[cfg(test)]
mod tests {
    use super::speed;

    #[test]
    fn less_time_is_faster() {
        assert_eq!(speed(2.0, 5.0), "2.5x faster");
        assert_eq!(speed(93.0, 10.0), "9.3x slower");
        assert_eq!(speed(1.04, 1.0), "level");
        assert_eq!(speed(0.0, 0.0), "level");
    }
}
