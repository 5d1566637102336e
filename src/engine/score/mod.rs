//! Verdicts on one part, and the arithmetic that turns them into marks and findings.

mod part_result;
mod total;

pub use part_result::{CLEAR_GAIN, CaseMarks, INTERFACE, PartResult, Severity, Shrunk, Slip};
pub use total::{WeighedPart, total};
