//! Shows the lines around a difference, in a few short lines however large the output is.

use super::compare::{common_prefix, lines, Difference};
use crate::text::printable;
use itertools::Itertools;

const CONTEXT_LINES: usize = 2;
/// Of a long line, the bytes shown in all and before the difference.
const WIDTH: usize = 56;
const LEAD: usize = 20;

pub fn around(difference: &Difference, expected: &[u8], actual: &[u8]) -> String {
    let (before, wanted) = expected.split_at(difference.expected);
    let got = &actual[difference.actual..];
    let number = difference.line + 1;
    let column = common_prefix(wanted, got);
    let from = if column < WIDTH - LEAD { 0 } else { column - LEAD };

    let mut rows = vec![format!("first difference at line {number}")];
    let earlier = (1..number).rev().zip(lines(before).rev()).take(CONTEXT_LINES).collect_vec();
    rows.extend(earlier.iter().rev().map(|&(number, line)| row("", number, &visible(line, 0))));
    for (label, text) in [("expected", wanted), ("actual", got)] {
        let mut lines = lines(text);
        let first = lines.next().map_or("(end of output)".to_owned(), |line| visible(line, from));
        rows.push(row(label, number, &first));
        let later = (number + 1..).zip(lines).take(CONTEXT_LINES);
        rows.extend(later.map(|(number, line)| row("", number, &visible(line, 0))));
    }
    rows.join("\n")
}

fn row(label: &str, number: usize, line: &str) -> String {
    format!("{label:8} {number:>4} | {line}")
}

/// A stretch of a line from about byte `from`, with its spaces and its end marked.
fn visible(line: &[u8], from: usize) -> String {
    // Cut between characters, not inside one.
    let boundary = |at: usize| {
        let at = at.min(line.len());
        (at.saturating_sub(3)..=at)
            .rfind(|&at| line.get(at).is_none_or(|byte| byte & 0xc0 != 0x80))
            .unwrap_or(at)
    };
    let start = boundary(from);
    let end = boundary(from + WIDTH);
    let stretch = &line[start..end];
    let shown = printable(stretch.strip_suffix(b"\n").unwrap_or(stretch)).replace(' ', "·");
    let before = if start > 0 { "…" } else { "" };
    let after = match stretch.last() {
        Some(b'\n') => "↵",
        _ if end < line.len() => "…",
        _ => "",
    };
    format!("{before}{shown}{after}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::lenient::difference;

    fn rows(expected: &str, actual: &str) -> Vec<String> {
        let found = difference(expected.as_bytes(), actual.as_bytes(), None).unwrap();
        around(&found, expected.as_bytes(), actual.as_bytes()).lines().map(String::from).collect()
    }

    #[test]
    fn two_lines_stand_on_each_side_of_a_difference() {
        let wanted = [
            "first difference at line 4",
            "            2 | b↵",
            "            3 | c↵",
            "expected    4 | d·e↵",
            "            5 | f↵",
            "            6 | g↵",
            "actual      4 | (end of output)",
        ];
        assert_eq!(rows("a\nb\nc\nd e\nf\ng\nh\n", "a\nb\nc\n"), wanted);
    }

    #[test]
    fn a_long_line_is_cut_around_the_difference_and_between_characters() {
        let shown = |start: &str, end: &str| {
            let row = rows(&format!("{start}1{end}"), &format!("{start}2")).remove(1);
            row.split_once("| ").unwrap().1.to_owned()
        };
        let letters = |count| "a".repeat(count);
        assert_eq!(shown(&letters(35), &letters(20)), format!("{}1{}", letters(35), letters(20)));
        assert_eq!(shown(&letters(36), &letters(50)), format!("…{}1{}…", letters(20), letters(35)));
        // Each takes three bytes.
        let wide = |count| "魔".repeat(count);
        assert_eq!(shown(&wide(20), &wide(20)), format!("…{}1{}…", wide(7), wide(11)));
    }
}
