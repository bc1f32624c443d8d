//! Writes a bundle to a file, over nothing but an earlier bundle.

use super::print::BANNER;
use anyhow::{ensure, Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use tools::build::{hash, Builder};
use tools::WrongCall;

pub struct Output<'a> {
    pub path: &'a Path,
    pub builder: &'a Builder,
}

impl Output<'_> {
    /// `source` is the file that is being bundled.
    pub fn ensure_replaceable(&self, source: &Path) -> Result<()> {
        let Ok(target) = self.path.canonicalize() else { return Ok(()) };
        if !target.is_file() {
            return Ok(());
        }
        let old = fs::read(&target)?;
        let has_banner =
            String::from_utf8_lossy(&old).contains(BANNER.lines().next().unwrap_or(BANNER));
        // One that was edited since we wrote it is the user's work.
        let is_bundle = match fs::read_to_string(self.receipt()?) {
            Ok(written) => written == hash(&old).to_string(),
            Err(_) => has_banner,
        };
        // A bundle that was copied there has become a source.
        let sources = tools::workspace::visible_entries(&self.builder.root.join("src/bin"))?;
        let mut sources =
            sources.iter().map(PathBuf::as_path).chain([source]).flat_map(Path::canonicalize);
        ensure!(
            (is_bundle || old.is_empty()) && !sources.any(|source| target.starts_with(source)),
            WrongCall(format!(
                "will not overwrite {}, which is no bundle or was edited; choose another name",
                self.path.display()
            ))
        );
        Ok(())
    }

    pub fn write(&self, bundle: &str) -> Result<()> {
        fs::write(self.path, bundle)
            .with_context(|| format!("cannot write {}", self.path.display()))?;
        if self.path.is_file() {
            fs::write(self.receipt()?, hash(bundle.as_bytes()).to_string())?;
        }
        Ok(())
    }

    /// A bundle that inlines nothing looks like any source, so we note what we wrote, and where.
    fn receipt(&self) -> Result<PathBuf> {
        Ok(self.builder.cache().join(format!("bundle-{:016x}", hash(self.path.canonicalize()?))))
    }
}
