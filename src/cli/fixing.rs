//! `--fixes`, as `grade` and `check` share it.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::engine::CompiledRubric;
use crate::grade::{Cache, Fixer, to_search};
use crate::runner::Runner;
use crate::types::{RawMarks, Submission};

#[derive(clap::Args)]
pub struct Fixes {
    /// In Python that lost marks, look for one line whose change earns a part's full marks. It takes seconds each
    #[arg(long)]
    pub fixes: bool,
}

impl Fixes {
    /// Where the rubric makes marks depend on fixes, they are always looked for.
    pub fn are_wanted(&self, compiled: &CompiledRubric) -> bool {
        self.fixes || compiled.rubric.fix_policy().is_granted
    }
}

/// Adds to `marks` each fix that is found in `class`.
pub fn add_fixes(
    (compiled, runner): (&CompiledRubric, &Runner),
    class: &[Submission],
    marks: &mut [RawMarks],
    cache: Option<&Cache>,
    jobs: usize,
) -> Result<()> {
    let queue = to_search(class, marks);
    if queue.is_empty() {
        return Ok(());
    }
    let progress = super::console::progress("Looking for fixes", queue.len())?;
    let found = Mutex::new(HashMap::new());
    Fixer::new(compiled, runner)?.find_all(&queue, cache, jobs, |copies, searched| {
        let each = copies.iter().map(|work| (work.id.clone(), searched.clone()));
        found.lock().unwrap_or_else(PoisonError::into_inner).extend(each);
        progress.inc(1);
        true
    })?;
    let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    for raw in marks {
        found.get(&raw.id).into_iter().for_each(|searched| searched.add_to(raw, compiled.rubric.fix_policy()));
    }
    Ok(())
}
