//! What flows between the stages, and the stored results format.

mod build;
mod decisions;
mod edit;
mod evidence;
mod fix;
mod hidden;
mod limits;
mod marking;
mod picture;
mod points;
mod raw;
mod results;
mod student;
mod submission;
mod sums;
mod transcript;
mod version;

pub use build::*;
pub use decisions::*;
pub use edit::*;
pub use evidence::*;
pub use fix::*;
pub use limits::*;
pub use marking::*;
pub use picture::*;
pub use points::*;
pub use raw::*;
pub use results::*;
pub use student::*;
pub use submission::*;
pub use transcript::*;
pub use version::*;
