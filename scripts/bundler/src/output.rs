//! Writes a bundle to a file, over nothing but an earlier bundle that nobody has edited.

use anyhow::{ensure, Result};
use std::fs;
use std::path::{Path, PathBuf};
use tools::workspace::visible_entries;
use tools::{saved, WrongCall};

/// What begins a bundle's last line. The digest of all the lines before it follows.
const SEAL: &str = "// Made by scripts/bundle, which may replace it while it is unedited: ";

pub fn sealed(bundle: &str) -> String {
    let end = if bundle.ends_with('\n') { "" } else { "\n" };
    format!("{bundle}{end}{SEAL}{}\n", digest(bundle))
}

fn is_sealed(file: &[u8]) -> bool {
    let file = String::from_utf8_lossy(file);
    file.rsplit_once(SEAL).is_some_and(|(bundle, seal)| seal.trim() == digest(bundle))
}

/// FNV-1a, which unlike std's hasher is the same in every release. Line ends do not count.
fn digest(bundle: &str) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let typed = saved::as_typed(bundle.as_bytes());
    format!("{:016x}", typed.trim_ascii_end().iter().fold(0xcbf2_9ce4_8422_2325, step))
}

/// `source` is the file that is being bundled.
pub fn ensure_replaceable(path: &Path, source: &Path, root: &Path) -> Result<()> {
    let Some(target) = path.canonicalize().ok().filter(|target| target.is_file()) else {
        return Ok(());
    };
    let old = fs::read(&target)?;
    // A bundle that was copied there has become a source.
    let sources = visible_entries(&root.join("src/bin"))?;
    let mut sources =
        sources.iter().map(PathBuf::as_path).chain([source]).flat_map(Path::canonicalize);
    ensure!(
        (is_sealed(&old) || old.is_empty()) && !sources.any(|source| target.starts_with(source)),
        WrongCall(format!(
            "will not overwrite {}, which is no bundle or was edited; choose another name",
            path.display()
        ))
    );
    Ok(())
}
