//! The files that set mazegrade up on someone else's service.

pub mod github;
mod grader;
pub mod gradescope;
pub mod slurm;
pub mod students;

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;
use crate::rubric::Rubric;
pub use grader::GraderSource;

const MOST_BYTES: u64 = 200 << 20;

/// One file of a kit.
pub struct Piece {
    /// From the kit's root, with `/` separators.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Piece {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Piece {
        Piece { path: path.into(), bytes: bytes.into() }
    }
}

/// Writes the `pieces` into `folder`, and gives a line to print for each. Without `force`, it writes nothing if any
/// of them would replace a file that differs.
pub fn write(pieces: &[Piece], folder: &Path, force: bool) -> Result<String> {
    let placed = || pieces.iter().map(|piece| (folder.join(&piece.path), &piece.bytes));
    placed().try_for_each(|(path, bytes)| files::check_free(&path, bytes, force))?;
    placed().try_for_each(|(path, bytes)| files::write(&path, bytes))?;
    Ok(placed().map(|(path, _)| format!("Wrote {}\n", path.display())).collect())
}

/// The drivers, checks, staff files and jars, in `folder`, where `rubric` now finds them.
fn staff_code(rubric: &mut Rubric, folder: &str) -> Vec<Piece> {
    let jars: Vec<Piece> =
        rubric.programs.jars.iter().map(|jar| Piece::new(format!("{folder}/{}", jar.path), &*jar.bytes)).collect();
    rubric.build.jars = jars.iter().map(|jar| jar.path.clone().into()).collect();
    rubric.move_code_to(folder).into_iter().map(|file| Piece::new(file.name, file.text)).chain(jars).collect()
}

/// The rubric with every value stated, so that it needs no file that it extends. `check` ignores lateness.
fn whole_rubric(comment: &str, rubric: Rubric) -> Result<String> {
    Ok(format!("# {comment}\n\n{}", toml::to_string(&Rubric { late: None, ..rubric })?))
}

/// A program, or a file in a kit or a wheel.
fn read(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is larger than the limit of {} MB", MOST_BYTES >> 20);
    Ok(bytes)
}
