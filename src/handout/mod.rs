//! What students are given: a handout and starter code, both made from the rubric and its model solution.

mod document;
mod page;
mod starter;
mod terms;

pub use document::Document;
pub use page::{marking_scheme, page};
pub use starter::starter;
