//! Marks a class or one submission: the workers, the saved marks, shards and the output folder.

mod applied;
mod cache;
mod compilers;
mod earlier;
mod edited;
mod fixing;
mod grader;
mod history;
mod marked;
pub mod model_solution;
mod mutants;
mod out;
mod plan;
mod proof;
mod published;
mod regrader;
mod shard;
mod splitting;
#[cfg(test)]
mod tests;
mod unattempted;
mod unwritten;
mod versions;

use anyhow::Result;

pub use applied::Applied;
pub use cache::Cache;
pub use compilers::{require_compilers, unlike_stated};
pub use fixing::{Fixer, to_search};
pub use grader::Grader;
pub use marked::{FinalMarks, MarkedClass};
pub use mutants::{Missed, Mutants, try_mutants};
pub use out::{Origin, OutFolder};
pub use plan::{Plan, Scope};
pub use proof::{Proof, prove};
pub use regrader::Regrader;
pub use shard::{MOST_SHARDS, check_nobody_is_set_back, merge, merged_origin, parse_shard};
pub use splitting::{sources, split};
pub use unwritten::{Unwritten, wait_until_written};

use crate::engine::CompiledRubric;
use crate::runner::Runner;
use crate::types::{RawMarks, Results, Submission, digest};

/// Marks the user's own work, with whatever confinement this machine has. `add_fixes` sees the raw marks.
pub fn one(
    compiled: &CompiledRubric,
    runner: &Runner,
    submission: &Submission,
    add_fixes: impl FnOnce(&mut [RawMarks]) -> Result<()>,
) -> Result<Results> {
    let mut grader = Grader::new(compiled, runner)?;
    let (mut raw, evidence) = split(submission, grader.mark(submission)?);
    add_fixes(std::slice::from_mut(&mut raw))?;
    let run = grader.provenance(inputs(std::slice::from_ref(submission), ""));
    Ok(Results::new(run, vec![raw.unadjusted().with_evidence(evidence)]))
}

/// A digest of a class, and of `rulings`: whatever else changes its final marks.
pub fn inputs(class: &[Submission], rulings: &str) -> String {
    let describe = |work: &Submission| {
        serde_json::json!([work.id, work.digest(), work.student, work.notes, work.review]).to_string()
    };
    let pieces: Vec<String> = class.iter().map(describe).collect();
    digest(pieces.iter().map(String::as_bytes).chain([rulings.as_bytes()]))
}
