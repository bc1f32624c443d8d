//! A field is `//!`, one of the manual's keys, a colon and a value. Any other line is prose.

use super::comments::Comment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    TimeLimit,
    MemoryLimit,
    Compare,
    Checker,
    Interactor,
    Files,
    Cases,
    Dialects,
    Model,
    Like,
}

const KEYS: [(&str, Key); 10] = [
    ("time-limit", Key::TimeLimit),
    ("memory-limit", Key::MemoryLimit),
    ("compare", Key::Compare),
    ("checker", Key::Checker),
    ("interactor", Key::Interactor),
    ("files", Key::Files),
    ("cases", Key::Cases),
    ("dialects", Key::Dialects),
    ("model", Key::Model),
    ("like", Key::Like),
];

/// No key is longer, even with a dialect after it.
const LONGEST_KEY: usize = 40;

impl Key {
    pub fn name(self) -> &'static str {
        KEYS.iter().find(|(_, key)| *key == self).map_or("", |(name, _)| name)
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    /// Any text at all is a value for these.
    fn takes_any_text(self) -> bool {
        matches!(self, Self::Checker | Self::Interactor | Self::Dialects)
    }
}

pub struct Field<'a> {
    pub line: usize,
    pub key: Key,
    /// What stands between `checker` and the colon.
    pub dialect: &'a str,
    pub value: &'a str,
}

impl<'a> Field<'a> {
    pub fn of(comment: &Comment<'a>) -> Option<Self> {
        Self::read(comment, &[':', '：'], |written, (name, _)| written == name)
    }

    /// The field that a line of prose looks like. This is good for a question, and nothing more.
    pub fn resembled_by(comment: &Comment<'a>) -> Option<Self> {
        Self::read(comment, &[':', '：', '='], |written, (name, key)| {
            let is_slip = || written.len() > 3 && strsim::osa_distance(written, name) <= 1;
            written.eq_ignore_ascii_case(name)
                || key.is_limit() && name.strip_suffix("-limit") == Some(written)
                || !key.takes_any_text() && written.len().abs_diff(name.len()) <= 1 && is_slip()
        })
    }

    fn read(
        comment: &Comment<'a>,
        separators: &[char],
        is_key: impl Fn(&str, (&str, Key)) -> bool,
    ) -> Option<Self> {
        let mut start = comment.text.char_indices().take(LONGEST_KEY).filter(|_| comment.is_doc);
        let (at, separator) = start.find(|(_, character)| separators.contains(character))?;
        let before = comment.text[..at].trim();
        let (written, dialect) = before.split_once(' ').unwrap_or((before, ""));
        let dialect = dialect.trim_start();
        let (_, key) = KEYS.into_iter().find(|&key| is_key(written, key))?;
        let value = comment.text[at + separator.len_utf8()..].trim();
        let fits = dialect.is_empty() || key == Key::Checker && !dialect.contains(' ');
        fits.then_some(Self { line: comment.line, key, dialect, value })
    }
}
