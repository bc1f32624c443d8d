//! Lays frames side by side, wrapped to the terminal.

use crate::model::{Frame, Mark};
use crate::text::{printable, BAD, GOOD, HIGHLIGHT};
use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use std::io::{self, Write};

const GAP: usize = 2;
/// Distances go round these, so that a search looks like ripples.
const RIPPLES: [AnsiColor; 4] =
    [AnsiColor::Cyan, AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Blue];

/// A line with its colours, and how many columns it takes.
type Line = (String, usize);

pub fn colour_of(distance: u64) -> Style {
    RIPPLES[distance as usize % RIPPLES.len()].on_default()
}

pub fn terminal_width() -> usize {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let of_terminal = || console::Term::stdout().size_checked().map(|(_, width)| width.into());
    columns.or_else(of_terminal).unwrap_or(80)
}

pub fn draw(stdout: &mut impl Write, frames: &[Frame], width: usize) -> io::Result<()> {
    let widest = frames.iter().flat_map(lines).map(|line| line.1).max().unwrap_or(0);
    for band in frames.chunks(((width + GAP) / (widest + GAP)).max(1)) {
        let pictures = band.iter().map(lines).collect_vec();
        writeln!(stdout)?;
        for row in 0..pictures.iter().map(Vec::len).max().unwrap_or(0) {
            let lines = pictures.iter().map(|lines| lines.get(row).cloned().unwrap_or_default());
            let padded = lines.map(|(line, columns)| line + &" ".repeat(widest + GAP - columns));
            writeln!(stdout, "{}", padded.collect::<String>().trim_end())?;
        }
    }
    Ok(())
}

fn lines(frame: &Frame) -> Vec<Line> {
    let caption = Some(&frame.caption).filter(|it| !it.is_empty());
    let caption =
        caption.map(|it| format!(" {}", printable(it))).map(|it| (it.clone(), it.chars().count()));
    caption.into_iter().chain(frame.rows.iter().map(|cells| row(cells))).collect()
}

/// Brackets take the place of the spaces around changed cells, so they show without colour too.
fn row(cells: &[(String, Mark)]) -> Line {
    let mut line = String::new();
    let mut is_inside = false;
    for (text, mark) in cells.iter().chain([&(String::new(), Mark::None)]) {
        let is_changed = *mark == Mark::Changed;
        line += &match (is_inside, is_changed) {
            (false, true) => format!("{HIGHLIGHT}["),
            (true, false) => format!("]{HIGHLIGHT:#}"),
            _ => " ".to_owned(),
        };
        let style = match *mark {
            Mark::None | Mark::Changed => Style::new(),
            Mark::Route => GOOD,
            Mark::Wrong => BAD,
            Mark::Distance(distance) => colour_of(distance),
        };
        line += &format!("{style}{}{style:#}", printable(text));
        is_inside = is_changed;
    }
    (line, 1 + cells.iter().map(|(text, _)| 1 + text.chars().count()).sum::<usize>())
}
