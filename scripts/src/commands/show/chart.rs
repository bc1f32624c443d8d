//! Draws the layers of a search as a bar chart.

use super::layout::colour_of;
use crate::model::{Film, Layer};
use crate::text::printable;
use std::io::{self, Write};

const LONGEST_BAR: usize = 20;
const DISTANCE: &str = "distance";
const STATES: &str = "states";

pub fn draw(stdout: &mut impl Write, film: &Film, width: usize) -> io::Result<()> {
    let Some(largest) = film.layers.iter().map(|layer| layer.size).max() else { return Ok(()) };
    let digits = largest.to_string().len().max(STATES.len());
    let longest = LONGEST_BAR.min(width / 4).min(largest);
    writeln!(stdout, "\n{DISTANCE}  {STATES:>digits$}  {:longest$}  first in the queue", "")?;
    for (index, Layer { distance, size, first }) in film.layers.iter().enumerate() {
        if film.hidden > 0 && index == film.hidden_at {
            writeln!(stdout, "… {} more layers (--all draws them) …", film.hidden)?;
        }
        let numbers = format!("{distance:>0$}  {size:>digits$}", DISTANCE.len());
        let bar = "█".repeat((size * longest).div_ceil(largest));
        let room = width.saturating_sub(numbers.len() + longest + 4);
        let style = colour_of(*distance);
        let line =
            format!("{numbers}  {style}{bar:longest$}{style:#}  {}", some(first, *size, room));
        writeln!(stdout, "{line}")?;
    }
    Ok(())
}

/// As many of the first states as there is room for, and one at least.
fn some(first: &[String], size: usize, room: usize) -> String {
    const MORE: &str = "  …";
    let mut shown: Vec<String> = vec![];
    for state in first.iter().map(printable) {
        let used: usize = shown.iter().map(|it| it.chars().count() + 2).sum();
        if !shown.is_empty() && used + state.chars().count() + MORE.chars().count() > room {
            break;
        }
        shown.push(state);
    }
    shown.join("  ") + if shown.len() < size { MORE } else { "" }
}
