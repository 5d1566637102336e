//! An instructor's work around the marking: downloads, rosters, adjustments, reports, exports and shared code.

mod archives;
mod classes;
mod desk;
mod disputes;
mod edits;
mod exporting;
mod fixes;
mod gradebook;
mod groups;
mod intake;
mod moodle;
mod notebooks;
mod platforms;
mod regrading;
mod reports;
mod review;
mod semesters;
mod server;
mod similar;
mod similar_languages;
mod site;
mod staff;
#[path = "../common/tools.rs"]
mod tools;
