//! Compiles a C++ file: a solution, or a judge's checker.

use super::stamp;
use crate::run::{Limits, Runner, Task};
use anyhow::{ensure, Result};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Judges define `ONLINE_JUDGE`, and many programs read a file unless it is defined.
const FLAGS: [&str; 5] = ["-O2", "-std=gnu++2a", "-w", "-DONLINE_JUDGE", "-MMD"];

const TESTLIB: &str = "testlib.h";

pub fn is_cpp(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["cpp", "cc", "cxx"].iter().any(|it| ending == *it))
}

pub fn compiler() -> Vec<OsString> {
    let program = std::env::var_os("CXX").unwrap_or("c++".into());
    [program].into_iter().chain(FLAGS.map(OsString::from)).collect()
}

/// Returns the files that it read.
pub fn compile(runner: &mut Runner, source: &Path, executable: &Path) -> Result<Vec<PathBuf>> {
    let folder = executable.with_file_name("");
    // The source's own folder is not searched for `<queue>`, as it may hold a program of that name.
    let headers = folder.join(".include");
    let testlibs = [source.with_file_name(TESTLIB), source.with_file_name("files").join(TESTLIB)];
    fs::create_dir_all(&headers)?;
    _ = fs::remove_file(headers.join(TESTLIB));
    if let Some(testlib) = testlibs.iter().find(|file| file.is_file()) {
        fs::write(headers.join(TESTLIB), fs::read(testlib)?)?;
    }

    let made = folder.join(".made.exe");
    let rule = folder.join(".made.d");
    let mut task = Task::new(compiler(), Limits::NONE);
    task.add([source, "-I".as_ref(), &headers, "-MF".as_ref(), &rule, "-o".as_ref(), &made]);
    let run = runner.run(&task)?;
    ensure!(run.code() == Some(0), "{}", String::from_utf8_lossy(&run.stderr));
    // Another script may be running the old one.
    fs::rename(made, executable)?;

    let mut inputs = stamp::needed_by(&rule, &folder)?;
    inputs.retain(|file| !file.starts_with(&headers));
    inputs.extend(testlibs);
    Ok(inputs)
}
