//! Decides whether two outputs count as the same.

use super::compare::{first_difference, Difference};
use crate::header::Leniency;
use itertools::{iproduct, EitherOrBoth::Both, Itertools};

/// The tolerances that statements usually give, for a hint to try.
const USUAL_TOLERANCES: [f64; 4] = [1e-6, 1e-5, 1e-4, 1e-3];

/// With no `leniency`, every byte counts. With any, whitespace at the end of a line and blank lines
/// at the very end do not.
pub fn difference(
    expected: &[u8],
    actual: &[u8],
    leniency: Option<Leniency>,
) -> Option<Difference> {
    let Some(leniency) = leniency else {
        return first_difference(expected, actual, |wanted, got| wanted == got);
    };
    if leniency.tokens {
        return first_different_token(expected, actual, leniency);
    }
    let is_strict = leniency == Leniency::default();
    first_difference(expected, actual, |wanted, got| {
        let wanted = wanted.trim_ascii_end();
        let got = got.trim_ascii_end();
        let words = |line| <[u8]>::split(line, |&byte| byte == b' ');
        let is_same = |pair| matches!(pair, Both(wanted, got) if is_same(wanted, got, leniency));
        // Byte by byte, because a call to `memcmp` costs more than a short line.
        wanted.iter().eq(got) || !is_strict && words(wanted).zip_longest(words(got)).all(is_same)
    })
}

/// The least that would have to be added to `leniency` for the outputs to count as the same.
pub fn least_to_pass(expected: &[u8], actual: &[u8], leniency: Leniency) -> Option<Leniency> {
    // A large whole number that is off by one is wrong, though a tolerance would pass it.
    let has_fractions =
        leniency.float.is_none() && [expected, actual].iter().any(|it| it.contains(&b'.'));
    let tolerances = USUAL_TOLERANCES.map(Some).into_iter().filter(|_| has_fractions);
    let tolerances = [leniency.float].into_iter().chain(tolerances);
    iproduct!(tolerances, [leniency.ignore_case, true], [leniency.tokens, true])
        .map(|(float, ignore_case, tokens)| Leniency { float, ignore_case, tokens })
        .find(|&wider| difference(expected, actual, Some(wider)).is_none())
}

/// The rule for numbers is that of Kattis's default validator. NaN is near nothing.
fn is_same(wanted: &[u8], got: &[u8], leniency: Leniency) -> bool {
    let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok();
    let is_near = |tolerance: f64| {
        let wanted = number(wanted).filter(|it| it.is_finite())?;
        let got = number(got)?;
        Some((got - wanted).abs() <= tolerance * wanted.abs().max(1.0))
    };
    wanted == got
        || leniency.ignore_case && wanted.eq_ignore_ascii_case(got)
        || leniency.float.and_then(is_near) == Some(true)
}

fn first_different_token(expected: &[u8], actual: &[u8], leniency: Leniency) -> Option<Difference> {
    let mut wanted_end = 0;
    let mut got_end = 0;
    loop {
        let wanted = next_token(expected, &mut wanted_end);
        let got = next_token(actual, &mut got_end);
        if !is_same(wanted, got, leniency) {
            let line_start =
                |text: &[u8]| text.iter().rposition(|&it| it == b'\n').map_or(0, |at| at + 1);
            let before = &expected[..wanted_end];
            let actual = line_start(&actual[..got_end]);
            let line = before.iter().filter(|&&byte| byte == b'\n').count();
            return Some(Difference { line, expected: line_start(before), actual });
        } else if wanted.is_empty() {
            return None;
        }
    }
}

/// The token after `end`, which moves past it. Empty when there is none.
fn next_token<'a>(text: &'a [u8], end: &mut usize) -> &'a [u8] {
    let rest = text[*end..].trim_ascii_start();
    let token = rest.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    *end = text.len() - rest.len() + token.len();
    token
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(expected: &str, actual: &str, leniency: Option<Leniency>) -> bool {
        difference(expected.as_bytes(), actual.as_bytes(), leniency).is_none()
    }

    #[test]
    fn agrees_with_tidying_both_texts_first() {
        let tidy = |text: &str| text.trim_end().lines().map(str::trim_end).join("\n");
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let mut text =
                || (0..rng.usize(..6)).map(|_| ['a', ' ', '\n', '\r'][rng.usize(..4)]).join("");
            let first = text();
            let second = text();
            let same = |leniency| passes(&first, &second, leniency);
            assert_eq!(same(Some(Leniency::default())), tidy(&first) == tidy(&second));
            assert_eq!(same(None), first == second);
            let same_tokens = first.split_whitespace().eq(second.split_whitespace());
            assert_eq!(same(Leniency::parse("tokens").ok()), same_tokens, "{first:?} {second:?}");
        }
    }

    #[test]
    fn a_number_passes_absolutely_or_relative_to_the_expected_one() {
        let passes =
            |expected, actual| passes(expected, actual, Leniency::parse("float 0.01").ok());
        assert!(passes("0.001", "-0.008") && passes("x 1000", "x 1009.9") && passes("0.5", "5e-1"));
        assert!(!passes("0.001", "0.012") && !passes("1000", "1010.05") && !passes("1 2", "1"));
        assert!(
            !passes("1", "NaN") && !passes("1", "inf") && !passes("inf", "5") && !passes("a", "A")
        );
    }

    #[test]
    fn the_least_leniency_that_passes_is_suggested() {
        let least = |expected: &str, actual: &str| {
            least_to_pass(expected.as_bytes(), actual.as_bytes(), Leniency::default()).unwrap()
        };
        assert_eq!(least("a b", "a\nb").to_string(), "tokens");
        assert_eq!(least("YES", "Yes").to_string(), "ignore-case");
        assert_eq!(least("0.5 a", "0.50005\nA").to_string(), "float 1e-4 ignore-case tokens");
    }

    #[test]
    fn a_token_that_differs_is_placed_at_its_line_in_each_text() {
        let found =
            difference(b"1\n22\n3 4", b"1 22 3\n5", Leniency::parse("tokens").ok()).unwrap();
        assert_eq!([found.line, found.expected, found.actual], [2, 5, 7]);
    }

    #[test]
    fn no_tolerance_is_suggested_for_whole_numbers() {
        assert_eq!(least_to_pass(b"1000000000", b"1000000001", Leniency::default()), None);
    }

    #[test]
    fn counts_lines_across_blocks() {
        let same = "12345\n".repeat(3000);
        let crlf = "12345\r\n".repeat(3000);
        for (start, leniency) in iproduct!([&same, &crlf], ["tokens", "ignore-case"]) {
            let expected = format!("{start}1\n");
            let actual = format!("{same}2\n");
            let found =
                difference(expected.as_bytes(), actual.as_bytes(), Leniency::parse(leniency).ok());
            assert_eq!(found.unwrap().line, 3000);
        }
    }
}
