//! What flows between the stages, and the stored results format.

mod build;
mod decisions;
mod fix;
mod language;
mod limits;
mod marking;
mod picture;
mod points;
mod results;
mod student;
mod submission;
mod sums;
mod version;

pub use build::*;
pub use decisions::*;
pub use fix::*;
pub use language::*;
pub use limits::*;
pub use marking::*;
pub use picture::*;
pub use points::*;
pub use results::*;
pub use student::*;
pub use submission::*;
pub use version::*;
