//! Reads what a test case asks for.

use crate::cases::Case;
use crate::saved;
use crate::text::quote_path;
use anyhow::{ensure, Context, Result};
use std::io::Read;
use std::path::Path;
use std::{fs, io};

/// What a case asks for. With neither, the program only has to end well.
#[derive(Default)]
pub struct Expected {
    pub output: Option<Vec<u8>>,
    /// The message with which the input must be rejected.
    pub rejection: Option<Vec<u8>>,
}

impl Expected {
    pub fn output(output: impl Into<Vec<u8>>) -> Self {
        Self { output: Some(output.into()), rejection: None }
    }

    pub(super) fn of(case: &Case) -> Result<Self> {
        let read = |path: &Path| match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", quote_path(path))),
        };
        ensure!(case.input.is_file(), "{} is missing", quote_path(&case.input));
        let output = read(&case.output)?;
        let rejection = case.rejection.as_deref().map(read).transpose()?.flatten();
        saved::ensure_not_utf16(
            output.as_deref().unwrap_or_default(),
            &format!("the answer of {}", case.name),
        )?;
        // An input that has to be refused may be anything.
        if rejection.is_none() {
            let mut start = vec![];
            fs::File::open(&case.input)?.take(2).read_to_end(&mut start)?;
            saved::ensure_not_utf16(&start, &format!("the input of {}", case.name))?;
        }
        let is_blank = |message: &Vec<u8>| saved::as_typed(message).trim_ascii().is_empty();
        ensure!(!rejection.as_ref().is_some_and(is_blank), "{}.err holds no message", case.name);
        Ok(Self { output, rejection })
    }
}
