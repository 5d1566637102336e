//! Checks: pure functions from a case and an answer to a share of the marks and a mistake.

pub mod call;
pub mod cell_path;
pub mod cross_case_signals;
pub mod follow;
pub mod generated;
mod ordering;
pub mod path;
pub mod path_form;
pub mod path_run;
pub mod pattern;
pub mod progress;
pub mod search;
pub mod shown;
pub mod tried;
pub mod value;
pub mod walk;
