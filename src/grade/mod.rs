//! Marks a class or one submission: the workers, the saved marks, shards and the output folder.

mod applied;
mod cache;
mod compilers;
mod earlier;
mod fixing;
mod history;
mod marked;
mod marker;
pub mod model_solution;
mod out;
mod plan;
mod proof;
mod published;
mod shard;
#[cfg(test)]
mod tests;
mod unwritten;
mod versions;

use anyhow::Result;

pub use applied::Applied;
pub use cache::Cache;
pub use compilers::{require_compilers, unlike_stated};
pub use fixing::{Fixer, to_search};
pub use marked::{Marked, Settled};
pub use marker::Marker;
pub use out::{Origin, OutFolder};
pub use plan::{Plan, Scope};
pub use proof::{Proof, prove};
pub use shard::{MOST_SHARDS, check_nobody_is_set_back, merge, merged_origin, parse_shard};
pub use unwritten::{Unwritten, wait_until_written};

use crate::engine::Scheme;
use crate::model::{Graded, Results, Submission, digest};
use crate::runner::Runner;

/// Marks the user's own work, with whatever confinement this machine has.
pub fn one(scheme: &Scheme, runner: &Runner, submission: &Submission) -> Result<Results> {
    let mut marker = Marker::new(scheme, runner)?;
    let graded = Graded::new(submission, marker.mark(submission)?);
    Ok(marker.results(vec![graded], inputs(std::slice::from_ref(submission), "")))
}

/// A digest of a class, and of `rulings`: whatever else changes its final marks.
pub fn inputs(class: &[Submission], rulings: &str) -> String {
    let describe = |work: &Submission| {
        serde_json::json!([work.id, work.digest(), work.student, work.notes, work.review]).to_string()
    };
    let pieces: Vec<String> = class.iter().map(describe).collect();
    digest(pieces.iter().map(String::as_bytes).chain([rulings.as_bytes()]))
}
