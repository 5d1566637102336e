//! Setting an assignment of one's own, and opening what earlier releases stored.

mod answers;
mod calls;
mod course_folder;
mod drivers;
mod forms;
mod functions;
mod handouts;
mod hidden;
mod manual;
mod programs;
mod proving;
mod refusals;
mod resources;
mod rules;
mod stored;
mod suites;
#[path = "../common/tools.rs"]
mod tools;
