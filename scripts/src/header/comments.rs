//! Finds the comments at the top of a Rust or C++ file.

/// One line of a comment, without the `//` or `/*` that opens it.
pub struct Comment<'a> {
    /// Counting from 1.
    pub line: usize,
    pub text: &'a str,
    /// It began its line with `//!`.
    pub is_doc: bool,
    pub is_before_code: bool,
}

/// Those before the first `{` of the code, since after it a `//!` may be about a module. An
/// attribute or an `#include` is not code.
pub fn comments(source: &str) -> Vec<Comment<'_>> {
    let mut comments = vec![];
    let mut in_block = false;
    let mut is_before_code = true;
    for (line, whole) in (1..).zip(source.lines()) {
        let mut rest = whole.trim();
        while !rest.is_empty() {
            let mut add =
                |text, is_doc| comments.push(Comment { line, text, is_doc, is_before_code });
            if in_block {
                let (text, after) = rest.split_once("*/").unwrap_or((rest, ""));
                add(text, false);
                in_block = text.len() == rest.len();
                rest = after.trim_start();
            } else if let Some(text) = rest.strip_prefix("//") {
                add(text.strip_prefix('!').unwrap_or(text), text.starts_with('!'));
                rest = "";
            } else if let Some(after) = rest.strip_prefix("/*") {
                in_block = true;
                rest = after;
            } else {
                let openings = [rest.find("//"), rest.find("/*")].into_iter().flatten();
                let (code, after) = rest.split_at(openings.min().unwrap_or(rest.len()));
                let is_directive = code.starts_with('#');
                if code.contains('{') && !is_directive {
                    return comments;
                }
                is_before_code &= is_directive;
                rest = after;
            }
        }
    }
    comments
}
