//! The files that a whole program is given, and those that it writes.

use anyhow::{Context, Result, ensure};

use super::{Launch, has_room};
use crate::files;
use crate::sandbox::Scratch;

const MOST_FILES: usize = 8;
const MOST_BYTES: u64 = 256 << 10;

pub fn give(folder: &Scratch, launch: &Launch) -> Result<()> {
    // A folder that a student handed in under the same name gives way.
    launch.files.iter().for_each(|(name, _)| drop(std::fs::remove_dir_all(folder.path().join(name))));
    let files: Vec<_> = launch.files.iter().map(|(name, text)| (&**name, text.as_bytes())).collect();
    folder.add(&files).with_context(|| format!("cannot write to {}", folder.path().display()))
}

/// What it has written so far, the largest files first.
pub fn look(folder: &Scratch, launch: &Launch) -> Vec<(String, String)> {
    let is_as_given = |(name, bytes): &(String, Vec<u8>)| {
        launch.files.iter().any(|(given, text)| given == name && text.as_bytes() == bytes)
    };
    let mut written: Vec<_> = folder.new_files(MOST_BYTES).filter(|file| !is_as_given(file)).collect();
    written.sort_by_key(|(name, bytes)| (std::cmp::Reverse(bytes.len()), name.clone()));
    written.into_iter().take(MOST_FILES).map(|(name, bytes)| (name, files::decode(&bytes))).collect()
}

/// The same once it has ended. No later run will find them.
pub fn take(folder: &Scratch, launch: &Launch) -> Result<Vec<(String, String)>> {
    let written = look(folder, launch);
    // A full disk leaves a sound program's file empty, and that must not become its mark.
    let is_cut = written.iter().any(|(_, text)| text.is_empty());
    ensure!(!is_cut || has_room(folder), "cannot write to {}: the disk is full", folder.path().display());
    folder.remove_new_files();
    Ok(written)
}
