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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_begins_after_the_end_of_the_one_before() {
        assert_eq!([0, 1, 2, 3].map(|line| line_start(b"a\nbc\nd", line)), [0, 2, 5, 6]);
    }

    #[test]
    fn a_common_prefix_is_found_within_and_across_blocks() {
        for length in [0, 1, 4095, 4096, 4097, 9000] {
            let text = |last: &str| "a".repeat(length) + last + &"z".repeat(5000);
            assert_eq!(common_prefix(text("b").as_bytes(), text("c").as_bytes()), length);
        }
    }

    #[test]
    fn a_difference_has_its_own_place_in_each_text() {
        let is_same = |wanted: &[u8], got: &[u8]| wanted.trim_ascii() == got.trim_ascii();
        let found = first_difference(b"1\n22\n3\n4\n", b"1\n22  \n3\n5\n", is_same).unwrap();
        assert_eq!([found.line, found.expected, found.actual], [3, 7, 9]);
    }

    #[test]
    fn a_message_is_found_only_as_whole_lines_that_stand_together() {
        assert!(has_lines(b"noise\n one\ntwo\r\nnoise", b"one\r\ntwo\n"));
        assert!(!has_lines(b"one\nnoise\ntwo", b"one\ntwo"));
        assert!(!has_lines(b"none", b"one"));
    }
}
