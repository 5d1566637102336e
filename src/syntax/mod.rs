//! Reads source in every language that is marked, on tree-sitter. Any text can be read, valid or not.
//!
//! `parse` makes a `Tree`. Everything else is read from that tree, with the help of the language's `Grammar`.
//! For rules, each file's `usage` goes into a `program`, whose names `links` resolves to make its `graph`.

mod c;
mod effort;
mod grammar;
mod graph;
mod highlight;
mod java;
mod links;
mod mentions;
mod meter;
mod outline;
mod parse;
mod program;
mod python;
mod salvage;
#[cfg(test)]
mod tests;
mod tree;
mod usage;
mod words;

pub use graph::{Graph, Reach};
pub use highlight::{Span, Style, highlight};
pub use links::{Certainty, Link};
pub use mentions::Manner;
pub use outline::{Definition, Import, Outline};
pub use program::{Id, Program, Unit, names_of};
pub use tree::{Node, Tree};
pub use usage::{Construct, Kind, TOP};
pub use words::{Token, Word, words};
