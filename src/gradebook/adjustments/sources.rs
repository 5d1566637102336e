//! From the paths that `--adjustments` names to the files that are read.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

pub const MOST_BYTES: u64 = 16 << 20;

/// Each file, and each folder's .toml files by name. A file that is named twice is read once.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        match path.is_dir() {
            true => found.extend(in_folder(path).with_context(|| format!("cannot read {}", path.display()))?),
            false => found.push(path.clone()),
        }
    }
    let mut seen = HashSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}

fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        // Editors and macOS leave hidden files beside the real ones, and Notepad adds to a name.
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !name.starts_with(['.', '~']) && name.trim_end_matches(".txt").ends_with(".toml") {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}

pub fn read_text(path: &Path) -> Result<String> {
    files::read_text(path, MOST_BYTES)
}
