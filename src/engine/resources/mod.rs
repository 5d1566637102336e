//! The checks of what a solution uses, and not of what it answers. Each needs runs of its own.

mod growth;
mod memory;

use anyhow::Result;

use super::bind::Caller;
use super::score::CLEAR_GAIN;
use super::spec::Spec;
use super::task::{Attempt, Task};
pub use growth::measure;

pub const MEMORY_SAFE: &str = "memory-safe";
pub const EFFICIENT: &str = "efficient";

/// A search that earns less than this may be quick only because it gives up.
const LEAST_OF_A_SEARCH: f64 = 0.5;

/// Code that does not do its job uses little, and earns no more for that than it does for the job.
pub fn judge<T: Task>(task: &T, caller: &mut Caller, spec: &Spec, attempt: &mut Attempt<T>) -> Result<()> {
    let (Attempt { runs, result, .. }, main) = (attempt, task.main_check());
    let earned = result.earned(main) * result.kept(main);
    let charged = || result.charges.first().map(|charge| &charge.mistake);
    let cause = result.cases.iter().find_map(|case| case.mistake(main)).or_else(charged).cloned();
    if spec.part.has_marks_for(MEMORY_SAFE) {
        match cause.clone().filter(|_| earned < CLEAR_GAIN) {
            Some(mistake) => result.charge(MEMORY_SAFE, earned, mistake),
            None => memory::judge(caller, runs, main, result)?,
        }
    }
    match (spec.growth, cause) {
        (Some(_), Some(mistake)) if earned < LEAST_OF_A_SEARCH => result.charge(EFFICIENT, earned, mistake),
        (Some(growth), _) => growth.judge(caller, result)?,
        (None, _) => {}
    }
    Ok(())
}
