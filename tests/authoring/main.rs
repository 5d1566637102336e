//! Setting an assignment of one's own, and opening what earlier releases stored.

mod course_folder;
mod drivers;
mod forms;
mod functions;
mod programs;
mod proving;
mod refusals;
mod rules;
mod stored;
#[path = "../common/tools.rs"]
mod tools;
