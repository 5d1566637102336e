//! The files that a run is given, and those that it writes.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result, ensure};

use super::Launch;
use crate::files;
use crate::sandbox::Scratch;
use crate::types::File;

/// Where a compiled program's harness says what it saw.
pub const REPORT_FILE: &str = ".mazegrade-report";
const MOST_FILES: usize = 8;
const MOST_BYTES: u64 = 256 << 10;

/// Makes `files` the folder's only contents. The inner `Err` is for names that this machine cannot hold.
pub fn write_files<'f>(folder: &mut Scratch, files: impl IntoIterator<Item = &'f File>) -> Result<Result<(), String>> {
    use ErrorKind::*;
    let named: Vec<_> = files.into_iter().map(|file| (&*file.path, &file.bytes[..])).collect();
    match folder.write_files(&named) {
        Err(error)
            if [InvalidFilename, InvalidInput, AlreadyExists, IsADirectory, NotADirectory].contains(&error.kind()) =>
        {
            Ok(Err(format!("its file names cannot be used on this machine ({error})")))
        }
        written => written.map(Ok).with_context(|| format!("cannot write to {}", folder.path().display())),
    }
}

/// Fails if the disk is full, which is the grader's trouble and never a student's.
pub fn require_room(folder: &Scratch) -> Result<()> {
    let trial = tempfile::tempfile_in(folder.path()).and_then(|mut file| file.write_all(&[1; 1 << 20]));
    ensure!(trial.is_ok(), "cannot write to {}: the disk is full", folder.path().display());
    Ok(())
}

/// Adds the files that a whole program is given.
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
    let is_own = |file: &(String, Vec<u8>)| !is_as_given(file) && file.0 != REPORT_FILE;
    let mut written: Vec<_> = folder.new_files(MOST_BYTES).filter(is_own).collect();
    written.sort_by_key(|(name, bytes)| (std::cmp::Reverse(bytes.len()), name.clone()));
    written.into_iter().take(MOST_FILES).map(|(name, bytes)| (name, files::decode(&bytes))).collect()
}

/// The same once it has ended. No later run will find them.
pub fn take(folder: &Scratch, launch: &Launch) -> Result<Vec<(String, String)>> {
    let written = look(folder, launch);
    // A full disk leaves a sound program's file empty, and that must not become its mark.
    if written.iter().any(|(_, text)| text.is_empty()) {
        require_room(folder)?;
    }
    folder.remove_new_files();
    Ok(written)
}
