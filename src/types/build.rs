//! How compiled programs are built. The rubric sets this and the runner keeps it.

use std::num::NonZeroU32;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Version;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Build {
    /// Builds C and C++ in place of the grader's own call of the compiler.
    pub command: Vec<String>,
    /// Java's libraries, relative to the file that names them.
    pub jars: Vec<PathBuf>,
    pub cpu_seconds: NonZeroU32,
    pub memory_mb: NonZeroU32,
    pub c: Compiler,
    pub cpp: Compiler,
    pub java: Compiler,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Compiler {
    /// A name on PATH, or a whole path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<Version>,
    pub flags: Vec<String>,
}

impl Default for Build {
    fn default() -> Build {
        let (command, jars, c, cpp, java) = Default::default();
        let [cpu_seconds, memory_mb] = [30, 2048].map(|limit| NonZeroU32::new(limit).unwrap_or(NonZeroU32::MAX));
        Build { command, jars, cpu_seconds, memory_mb, c, cpp, java }
    }
}

impl Build {
    pub fn is_usual(&self) -> bool {
        *self == Build::default()
    }
}
