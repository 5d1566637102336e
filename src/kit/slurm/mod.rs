//! A Slurm array job that grades the shards, and the job that merges them.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};

use super::Piece;

pub const SUBMIT: &str = "submit.sh";
/// For the grader itself, which holds the whole class.
const GRADER_MB: u64 = 1024;

pub struct Plan<'a> {
    pub program: &'a Path,
    /// The folder that the other paths are relative to.
    pub home: &'a Path,
    pub kit: &'a Path,
    pub marks: &'a Path,
    /// The input and the flags for `grade`.
    pub arguments: Vec<&'a OsStr>,
    pub shards: u32,
    pub cpus: u16,
    /// What one submission may use.
    pub memory_mb: u32,
}

pub fn pieces(plan: &Plan) -> Result<Vec<Piece>> {
    let arguments: Vec<String> = plan.arguments.iter().map(quoted).collect::<Result<_>>()?;
    let settings = format!(
        "# Read by both jobs.\ncd {}\nmazegrade={}\nkit={}\nmarks={}\nshards={}\narguments=({})\n",
        quoted(plan.home)?,
        quoted(plan.program)?,
        quoted(plan.kit)?,
        quoted(plan.marks)?,
        plan.shards,
        arguments.join(" ")
    );
    let memory_mb = GRADER_MB + u64::from(plan.cpus) * u64::from(plan.memory_mb);
    let grade = include_str!("grade.sbatch")
        .replace("@SHARDS@", &plan.shards.to_string())
        .replace("@CPUS@", &plan.cpus.to_string())
        .replace("@MEMORY@", &memory_mb.to_string());
    Ok(vec![
        Piece::new("settings.sh", settings),
        Piece::new("grade.sbatch", grade),
        Piece::new("merge.sbatch", include_str!("merge.sbatch")),
        Piece::new(SUBMIT, include_str!("submit.sh")),
    ])
}

/// One word for the shell, whatever it holds.
pub fn quoted(word: impl AsRef<OsStr>) -> Result<String> {
    let word = word.as_ref();
    let text = word.to_str().with_context(|| format!("{} is not UTF-8, so a script cannot name it", word.display()))?;
    let is_plain =
        !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "/._-".contains(letter));
    Ok(if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) })
}
