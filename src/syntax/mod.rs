//! Reads source in every language that is marked, on tree-sitter. Any text can be read, valid or not.
//!
//! `parse` makes a `Tree`. Everything else is read from that tree, with the help of the language's `Grammar`.

mod c;
mod grammar;
mod highlight;
mod java;
mod outline;
mod parse;
mod python;
mod salvage;
#[cfg(test)]
mod tests;
mod tree;

pub use highlight::{Span, Style, highlight};
pub use outline::{Definition, Import, Outline, Start};
