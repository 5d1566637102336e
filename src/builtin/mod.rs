//! The readers and checks that only one handout needs, as forms of answer that its rubric names.

pub mod prg469;
pub mod recursive;

use std::path::Path;

use anyhow::Result;

use crate::engine::{CompiledRubric, Extensions};
use crate::rubric::Rubric;

static HANDOUTS: Extensions = Extensions {
    forms: &[prg469::MAZE, prg469::MATRIX, prg469::REPORT, recursive::MAZE, recursive::CARVING, recursive::DRAWING],
    kinds: &[prg469::KINDS, recursive::KINDS],
};

/// `source` is a built-in name or a path. `change` may alter the rubric first, say its seed.
pub fn load(source: &Path, change: impl FnOnce(&mut Rubric) -> Result<()>) -> Result<CompiledRubric> {
    CompiledRubric::load(source, &HANDOUTS, change)
}

/// The same rubric, with the cases of another seed.
pub fn reseeded(compiled: &CompiledRubric, seed: u64) -> Result<CompiledRubric> {
    compiled.reseeded(seed, &HANDOUTS)
}
