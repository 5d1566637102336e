//! Cases: mazes drawn from the seed until each tests one thing.

mod call_case;
mod case_set;
mod generator_case;
pub mod growth;
mod kinds;
mod mazes;
mod puzzle;

pub use call_case::CallCase;
pub use case_set::{CaseSet, Source, check_area};
pub use generator_case::GeneratorCase;
pub use mazes::Mazes;
pub use puzzle::{Puzzle, Reference};

/// What a case's `tests` may say, where the rubric has a `[maze]`.
pub fn kind_names() -> impl Iterator<Item = &'static str> {
    kinds::KINDS.iter().map(|kind| kind.name)
}
