//! A grader for maze assignments.

mod builtin;
mod cli;
mod engine;
mod files;
mod fixes;
mod fixtures;
mod grade;
mod gradebook;
mod intake;
mod kit;
mod maze;
mod model;
mod report;
mod review;
mod rubric;
mod runner;
mod sandbox;
mod similar;
mod syntax;
mod text;

pub use cli::run;
