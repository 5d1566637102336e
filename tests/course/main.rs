//! An instructor's work around the marking: downloads, rosters, adjustments, reports, exports and shared code.

mod desk;
mod gradebook;
mod intake;
mod platforms;
mod regrading;
mod reports;
mod similar;
mod staff;
