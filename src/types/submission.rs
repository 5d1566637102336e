//! One student's work, as intake hands it to grading.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Prose, Student};
use crate::text::only;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Submission {
    pub id: String,
    pub student: Student,
    /// Sorted by path.
    pub files: Vec<File>,
    /// The path of the program among `files`, or why there is nothing to run.
    pub entry: Entry,
    /// What intake decided, for the student and the instructor to read.
    pub notes: Vec<String>,
    /// Why a person should look at what intake decided.
    pub review: Vec<String>,
    /// Notebooks' Markdown, with the path of each one's code. It is for markers to read, and no part of the digest.
    pub prose: Vec<(String, Prose)>,
    /// Whether it replaced work that had been marked, whose feedback may have shown the student some of the mazes.
    pub is_resubmission: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    Program(String),
    Unusable(String),
    /// A bug in the grader kept the work from being read.
    Unread,
}

impl Default for Entry {
    fn default() -> Entry {
        Entry::Unusable("No Python file was found.".into())
    }
}

/// A file to lay in the run's folder. Source files hold UTF-8 with `\n` line ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    /// Relative, with `/` separators and no `..`. One that ends in `/` is an empty folder.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// Its path's last step.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Empty at the top.
    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}

impl Submission {
    /// By its path, or else by its name in any letter case, if only one file has that.
    pub fn file_called(&self, name: &str) -> Option<&File> {
        let by_name = || only(self.files.iter().filter(|file| file.name().eq_ignore_ascii_case(name)));
        self.files.iter().find(|file| file.path == name).or_else(by_name)
    }

    /// Changes whenever the work does.
    pub fn digest(&self) -> String {
        let entry = if let Entry::Program(entry) | Entry::Unusable(entry) = &self.entry { entry } else { "" };
        let files = self.files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes]);
        digest(files.chain([entry.as_bytes()]))
    }
}

/// 128 bits of SHA-256, in hexadecimal, over pieces whose boundaries count.
pub fn digest<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for piece in pieces {
        hasher.update((piece.len() as u64).to_le_bytes());
        hasher.update(piece);
    }
    format!("{:032x}", hasher.finalize()[..16].iter().fold(0, |bits, byte| bits << 8 | u128::from(*byte)))
}
