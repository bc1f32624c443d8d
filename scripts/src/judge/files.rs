//! Runs a program in an empty folder, on the files that its judge gives it if there are any.

use crate::header::Files;
use crate::run::{scratch, End, Run, Task, MOST_OUTPUT};
use anyhow::Result;
use std::fs;
use std::path::Path;

/// An output file comes back as the run's stdout.
pub fn run(mut task: Task, files: &Files, input: &Path) -> Result<Run> {
    let folder = scratch::empty_folder()?;
    match &files.input {
        Some(name) => _ = fs::copy(input, folder.join(name))?,
        None => task = task.reading(input),
    }
    let mut run = task.within(&folder).run()?;
    let Some(name) = files.output.as_ref().filter(|_| matches!(run.end, End::Status(_))) else {
        return Ok(run);
    };
    run.stdout.clear();
    match fs::metadata(folder.join(name)) {
        Ok(file) if file.len() > MOST_OUTPUT => run.end = End::OutOfOutput,
        Ok(_) => run.stdout = fs::read(folder.join(name))?,
        Err(_) => run.stderr.extend(format!("\n(the program wrote no {name})").bytes()),
    }
    Ok(run)
}
