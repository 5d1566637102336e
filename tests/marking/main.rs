//! Marks are those that were decided for each sample beforehand.

mod at_home;
mod feedback;
mod four_languages;
mod functions;
mod labels;
mod prg469;
mod programs;
mod recursive;
mod search_problem;
mod shortest_path;
#[path = "../common/tools.rs"]
mod tools;
mod truth;
mod unearned;
