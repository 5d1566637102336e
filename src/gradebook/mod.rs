//! What happens to marks after the work is judged: roster, lateness, adjustments, and the platform's import file.

mod absence;
mod adjusting;
pub mod adjustments;
mod agreement;
mod books;
mod changes;
mod classlist;
mod columns;
mod deadlines;
mod enrolling;
mod export;
mod lateness;
mod matching;
mod mismatch;
mod names;
mod numbers;
mod pins;
mod platform;
mod recording;
mod register;
mod remarks;
mod roster;
mod sharing;
mod slips;
mod spreadsheet;
mod teammates;
mod teams;
mod terms;
mod waiving;
mod worksheet;

pub use adjusting::is_hand_mark;
pub use books::Books;
pub use changes::changes;
pub use classlist::Classlist;
pub use export::{Request, export};
pub use pins::reasons_tied_to;
pub use platform::Platform;
pub use slips::{SLIP, limit_slip, slip_reason};
pub use terms::Terms;

/// The most students that one warning names. The results list them all.
const MOST_NAMED: usize = 20;
