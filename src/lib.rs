//! A grader for maze assignments.

mod builtin;
mod cli;
mod edits;
mod engine;
mod files;
mod fixes;
mod fixtures;
mod grade;
mod gradebook;
mod handout;
mod intake;
mod kit;
mod languages;
mod maze;
mod report;
mod review;
mod rubric;
mod runner;
mod runtime;
mod sandbox;
mod similar;
mod syntax;
mod text;
mod types;

pub use cli::run;
