//! A marker's edits to a student's code: making them, and finding those that turn one text into another.

mod between;
mod making;
mod renaming;

pub use between::{hunks, replacements, with_lines_of};
pub use making::{Unmade, make};
pub use renaming::suggest_renaming;
