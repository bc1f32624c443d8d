//! The one place that knows what editors add to the files that they save.

use anyhow::{ensure, Result};
use std::borrow::Cow;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A saved file without the marks that nobody sees, and with LF for each line end.
pub fn as_typed(file: &[u8]) -> Cow<'_, [u8]> {
    let file = file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(file);
    let file = file.trim_ascii_end().strip_suffix(b"\x1a").unwrap_or(file);
    let mut typed = vec![];
    let mut done = 0;
    for at in memchr::memchr_iter(b'\r', file) {
        typed.extend_from_slice(&file[done..at]);
        typed.extend_from_slice(if file.get(at + 1) == Some(&b'\n') { b"" } else { b"\n" });
        done = at + 1;
    }
    if done == 0 {
        return file.into();
    }
    typed.extend_from_slice(&file[done..]);
    typed.into()
}

/// `name` is what to call the file.
pub fn ensure_not_utf16(file: &[u8], name: &str) -> Result<()> {
    ensure!(
        !file.starts_with(&[0xff, 0xfe]) && !file.starts_with(&[0xfe, 0xff]),
        "{name} is UTF-16, as PowerShell 5's > writes; save it as UTF-8, or use | Set-Content FILE"
    );
    Ok(())
}
