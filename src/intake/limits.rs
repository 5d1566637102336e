//! How much of one submission is looked at. docs/platforms.md lists these.

use anyhow::{Result, ensure};

pub const MIB: u64 = 1 << 20;

/// Files and folders that are listed. In an archive, those that are ignored count too.
pub const ENTRIES: usize = 100_000;
/// Of those, how many that are not code are laid in the run's folder.
pub const KEPT_FILES: usize = 5_000;
pub const FOLDER_DEPTH: usize = 20;
/// Archives inside archives, not counting the class's own.
pub const ARCHIVE_DEPTH: usize = 3;
/// Everything that is read or unpacked. Files that are left out, such as videos, never are.
pub const UNPACKED_BYTES: u64 = 200 * MIB;
/// A whole class's tar archive, which cannot be read without being unpacked.
pub const CLASS_TAR_BYTES: u64 = 8192 * MIB;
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

pub fn check_size(bytes: u64, most: u64) -> Result<()> {
    ensure!(bytes <= most, "it is larger than the limit of {}", in_words(most));
    Ok(())
}

/// How many bytes may still be read or unpacked.
pub struct Budget {
    /// What a message calls the thing that is unpacked.
    subject: &'static str,
    limit: u64,
    left: u64,
}

impl Budget {
    pub fn for_student() -> Budget {
        Budget { subject: "the submission", limit: UNPACKED_BYTES, left: UNPACKED_BYTES }
    }

    pub fn for_class() -> Budget {
        Budget { subject: "the class", limit: CLASS_TAR_BYTES, left: CLASS_TAR_BYTES }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        ensure!(bytes <= self.left, self.overspent());
        self.left -= bytes;
        Ok(())
    }

    pub fn overspent(&self) -> String {
        format!("{} unpacks to more than the limit of {}", self.subject, in_words(self.limit))
    }
}
