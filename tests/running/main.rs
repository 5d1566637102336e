//! Running a class: containment, limits, repeatable marks, stops and shards.
//!
//! Every probe is harmless even with no sandbox: it aims only at files, processes and a listener that its test made.
#![cfg(target_os = "linux")]

mod compiled;
mod containment;
mod course;
mod environment;
mod gradescope;
mod limits;
mod repeating;
mod resuming;
mod sharding;
#[path = "../common/tools.rs"]
mod tools;
