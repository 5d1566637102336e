//! Marks any assignment. A rubric becomes cases; each is put to the student's code, read, checked and scored.
//!
//! Only `invoke` runs code. Readers and checks are pure functions of what was observed.

pub mod attempt;
pub mod bind;
pub mod cases;
pub mod checks;
pub mod choose;
mod compile;
mod compiled_rubric;
mod extra;
pub mod feedback;
mod find;
mod function;
mod hidden;
pub mod invoke;
mod locate;
pub mod model_solution;
pub mod overall;
pub mod part;
pub mod patch_tester;
mod porting;
pub mod program;
pub mod read;
pub mod reproduce;
mod resources;
pub mod rules;
pub mod score;
pub mod spec;
mod suite;
pub mod task;
pub mod tasks;
pub mod trace;
mod transcript;
pub mod trial;
mod unseen;

pub use compile::Extensions;
pub use compiled_rubric::CompiledRubric;
