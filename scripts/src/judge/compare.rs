//! Compares an output with the expected one, without copying either.

use crate::saved;
use memchr::memchr_iter;

/// The first line that differs: its number from 0, and where it starts in each text.
pub struct Difference {
    pub line: usize,
    pub expected: usize,
    pub actual: usize,
}

/// Each line with its line end.
pub fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// Where a line begins, counting from 0; the end of the text if it has no such line.
pub fn line_start(text: &[u8], line: usize) -> usize {
    line.checked_sub(1)
        .map_or(0, |ends| memchr_iter(b'\n', text).nth(ends).map_or(text.len(), |end| end + 1))
}

pub fn common_prefix(first: &[u8], second: &[u8]) -> usize {
    const BLOCK: usize = 4096;
    let blocks = first.chunks_exact(BLOCK).zip(second.chunks_exact(BLOCK));
    let skipped = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    skipped + first[skipped..].iter().zip(&second[skipped..]).take_while(|(a, b)| a == b).count()
}

/// The first line that `is_same` refuses, which gets the lines with their ends. Past the end of a
/// text, its lines are empty.
pub fn first_difference(
    expected: &[u8],
    actual: &[u8],
    is_same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    let same = &expected[..common_prefix(expected, actual)];
    let start = same.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let line = memchr_iter(b'\n', same).count();
    let mut at = Difference { line, expected: start, actual: start };
    let mut wanted = lines(&expected[start..]);
    let mut got = lines(&actual[start..]);
    while at.expected < expected.len() || at.actual < actual.len() {
        let wanted = wanted.next().unwrap_or_default();
        let got = got.next().unwrap_or_default();
        if !is_same(wanted, got) {
            return Some(at);
        }
        at = Difference {
            line: at.line + 1,
            expected: at.expected + wanted.len(),
            actual: at.actual + got.len(),
        };
    }
    None
}

/// Whether the lines of `message` stand together in `text`, whatever else it holds.
pub fn has_lines(text: &[u8], message: &[u8]) -> bool {
    let trimmed = |text| lines(text).map(<[u8]>::trim_ascii).collect::<Vec<_>>();
    let message = saved::as_typed(message);
    let message = trimmed(message.trim_ascii());
    trimmed(text).windows(message.len()).any(|window| window == message)
}
