//! Temporary files. Each thread has a folder for them, which goes when its launcher does.

use super::runner::scratch_folder;
use anyhow::Result;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn path(name: &str) -> Result<PathBuf> {
    Ok(scratch_folder()?.join(name))
}

/// Puts `bytes` in a file, in the place of an earlier one of that name.
pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
    let path = path(name)?;
    fresh_file(&path)?.write_all(bytes.as_ref())?;
    Ok(path)
}

/// A folder with nothing in it, whatever an earlier program did there.
pub fn empty_folder() -> Result<PathBuf> {
    let folder = path("folder")?;
    let is_empty = fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none());
    if !is_empty {
        _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder)?;
    }
    Ok(folder)
}

/// Emptying an old file in place would make ext4 flush it on closing.
pub(super) fn fresh_file(path: &Path) -> io::Result<File> {
    _ = fs::remove_file(path);
    File::create_new(path)
}
