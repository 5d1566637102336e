//! How much of one submission is looked at. docs/platforms.md lists these.

pub const MIB: u64 = 1 << 20;

/// Files and folders, outside those that are ignored.
pub const ENTRIES: usize = 5_000;
pub const FOLDER_DEPTH: usize = 20;
/// Zips inside zips, not counting the class's own.
pub const ARCHIVE_DEPTH: usize = 3;
/// Entries in a student's zip, ignored ones included.
pub const ARCHIVE_ENTRIES: usize = 100_000;
/// Everything that is read or unpacked. Files that are left out, such as videos, never are.
pub const UNPACKED_BYTES: u64 = 200 * MIB;
pub const SOURCE_FILE_BYTES: u64 = MIB;
pub const SOURCE_FILES: usize = 500;
pub const SOURCE_BYTES: u64 = 8 * MIB;
/// Saved output makes notebooks far larger than their code.
pub const NOTEBOOK_BYTES: u64 = 32 * MIB;
/// The largest text file that is read to see whether it is a program.
pub const TEXT_FILE_BYTES: u64 = 64 << 10;
/// Files of any other kind, in all: those that the code names, and the rest. A whole class is held in memory.
pub const NAMED_DATA_BYTES: u64 = 8 * MIB;
pub const OTHER_DATA_BYTES: u64 = 512 << 10;
/// Gradescope's description of a whole class.
pub const METADATA_BYTES: u64 = 256 * MIB;

pub fn in_words(bytes: u64) -> String {
    if bytes >= MIB { format!("{} MiB", bytes / MIB) } else { format!("{} KiB", bytes >> 10) }
}
