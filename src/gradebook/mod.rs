//! What happens to marks after the work is judged: roster, lateness, adjustments, and the platform's import file.

mod absence;
mod adjusting;
pub mod adjustments;
mod agreement;
mod apply;
mod changes;
mod classlist;
mod columns;
mod deadlines;
mod editing;
mod enrolling;
mod export;
mod lateness;
mod matching;
mod mismatch;
mod names;
mod numbers;
mod platform;
mod policy;
mod recording;
mod remarks;
mod roster;
mod sharing;
mod slips;
mod spreadsheet;
mod staleness;
mod student_index;
mod teammates;
mod teams;
mod waiving;
mod worksheet;

pub use adjusting::is_hand_mark;
pub use agreement::{Agreement, Dispute, answer, change_of, is_disputed};
pub use apply::Gradebook;
pub use changes::changes;
pub use classlist::Classlist;
pub use editing::{Editing, agreement_on};
pub use export::{Request, export};
pub use platform::Platform;
pub use policy::GradingPolicy;
pub use slips::{SLIP, limit_slip, slip_reason};
pub use staleness::reasons_tied_to;

/// The most students that one warning names. The results list them all.
const MOST_NAMED: usize = 20;
