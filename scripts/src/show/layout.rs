//! Lays frames side by side, wrapped to the terminal.

use crate::puzzles::{Film, Frame};
use crate::text::HIGHLIGHT;
use itertools::Itertools;
use std::io::{self, Write};
use std::ops::RangeInclusive;

const GAP: usize = 2;

/// A line with its colours, and how many columns it takes.
type Line = (String, usize);

pub fn terminal_width() -> usize {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let of_terminal =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    columns.or_else(of_terminal).unwrap_or(80)
}

pub fn draw(
    stdout: &mut impl Write,
    film: &Film,
    steps: RangeInclusive<usize>,
    width: usize,
) -> io::Result<()> {
    let picture = |step| lines(step, &(film.frame)(step));
    let widest = steps.clone().flat_map(picture).map(|line| line.1).max().unwrap_or(0);
    for band in &steps.chunks(((width + GAP) / (widest + GAP)).max(1)) {
        let pictures = band.map(picture).collect_vec();
        writeln!(stdout)?;
        for row in 0..pictures[0].len() {
            let padded = pictures
                .iter()
                .map(|lines| lines[row].0.clone() + &" ".repeat(widest + GAP - lines[row].1));
            writeln!(stdout, "{}", padded.collect::<String>().trim_end())?;
        }
    }
    Ok(())
}

fn lines(step: usize, frame: &Frame) -> Vec<Line> {
    let caption =
        if step == 0 { " start".to_owned() } else { format!(" {step}: {}", frame.caption) };
    let width = caption.chars().count();
    [(caption, width)].into_iter().chain(frame.rows.iter().map(|cells| row(cells))).collect()
}

/// Brackets take the place of the spaces around changed cells, so they show without colour too.
fn row(cells: &[(String, bool)]) -> Line {
    let (mut line, mut inside) = (String::new(), false);
    for (text, changed) in cells.iter().chain([&(String::new(), false)]) {
        line += &match (inside, changed) {
            (false, true) => format!("{HIGHLIGHT}[{text}"),
            (true, false) => format!("]{HIGHLIGHT:#}{text}"),
            _ => format!(" {text}"),
        };
        inside = *changed;
    }
    (line, 1 + cells.iter().map(|(text, _)| 1 + text.chars().count()).sum::<usize>())
}
