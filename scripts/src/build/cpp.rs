//! Compiles a C++ file: a solution, or a judge's checker.

use super::stamp;
use crate::run::{Limits, Task};
use anyhow::{ensure, Result};
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

/// Judges define `ONLINE_JUDGE`, and many programs read a file unless it is defined.
const FLAGS: [&str; 4] = ["-O2", "-w", "-DONLINE_JUDGE", "-MD"];
/// The first that compiles it counts. Old programs use words that C++20 has taken, such as `ranges`.
const STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++2a"];
const VARIABLES: [&str; 3] = ["CXX", "CPATH", "CPLUS_INCLUDE_PATH"];
/// The compiler's own headers are too many to read at each check, and nobody edits them.
const SYSTEM_FOLDERS: [&str; 6] =
    ["/usr/include/", "/include/c++/", "/lib/gcc/", "/lib/clang/", ".sdk/", "-mingw32/include/"];

const TESTLIB: &str = "testlib.h";

pub fn is_cpp(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["cpp", "cc", "cxx"].iter().any(|it| ending == *it))
}

/// All that a build depends on beside files.
pub fn recipe() -> impl Hash {
    (FLAGS, STANDARDS, VARIABLES.map(std::env::var_os))
}

/// Where `<testlib.h>` is looked for. Polygon keeps it in `files/`.
pub fn testlibs(source: &Path) -> Vec<PathBuf> {
    vec![source.with_file_name(TESTLIB), source.with_file_name("files").join(TESTLIB)]
}

/// `CXX` may have flags of its own, which overrule ours.
fn compiler(standard: &str) -> Task {
    let named = std::env::var("CXX").unwrap_or("c++".to_owned());
    let (program, flags) = named.split_at(named.find(" -").unwrap_or(named.len()));
    let mut task = Task::new([program, standard], Limits::NONE);
    task.add(FLAGS);
    task.add(shlex::split(flags).unwrap_or_default());
    task
}

/// Returns the files that it read.
pub fn compile(source: &Path, made: &Path, flags: &[String]) -> Result<Vec<PathBuf>> {
    let folder = made.with_file_name("");
    // The source's own folder is not searched for `<queue>`, as it may hold a program of that name.
    let headers = folder.join(".include");
    fs::create_dir_all(&headers)?;
    _ = fs::remove_file(headers.join(TESTLIB));
    if let Some(testlib) = testlibs(source).iter().find(|file| file.is_file()) {
        fs::write(headers.join(TESTLIB), fs::read(testlib)?)?;
    }

    let rule = folder.join(".made.d");
    let mut errors = None;
    let mut has_compiled = false;
    for standard in STANDARDS {
        let mut task = compiler(standard);
        task.add([source, "-I".as_ref(), &headers, "-MF".as_ref(), &rule, "-o".as_ref(), made]);
        task.add(flags);
        let run = task.run()?;
        has_compiled = run.code() == Some(0);
        if has_compiled {
            break;
        }
        errors.get_or_insert(run.stderr);
    }
    ensure!(has_compiled, "{}", String::from_utf8_lossy(&errors.unwrap_or_default()));

    let mut inputs = stamp::needed_by(&rule, &folder)?;
    inputs.retain(|file| !file.starts_with(&headers) && !is_systems(file));
    Ok(inputs)
}

fn is_systems(header: &Path) -> bool {
    let path = header.to_string_lossy().replace('\\', "/");
    SYSTEM_FOLDERS.iter().any(|folder| path.contains(folder))
}
