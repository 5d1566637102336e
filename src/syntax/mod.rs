//! Reads source in every language that is marked, on tree-sitter. Any text can be read, valid or not.
//!
//! `parse` makes a `Tree`. Everything else is read from that tree, with the help of the language's `Grammar`.
//! For rules, each file's `usage` goes into a `program`, whose names `links` resolves to make its `graph`.

mod bodies;
mod elements;
mod grammar;
mod graph;
mod highlight;
mod instrument;
mod links;
mod mentions;
mod meter;
mod mutants;
mod outline;
mod parse;
pub mod parser;
mod program;
mod salvage;
mod skeleton;
mod tree;
mod usage;
mod words;

pub use bodies::Body;
pub use elements::{Binding, Construct, Definition, Home, Import, Start};
pub use grammar::{Grammar, Hides, ImportStyle};
pub use graph::{Graph, Reach};
pub use highlight::{Span, highlight};
pub use instrument::{Adding, Probes, SiteKind, Subscript, instrument};
pub use links::{Certainty, Link};
pub use mentions::Manner;
pub use mutants::{Mutation, mutations};
pub use outline::Outline;
pub use program::{Id, Program, SourceFile, Unit};
pub use skeleton::Skeleton;
pub use tree::{Lexeme, Node, Tree};
pub use usage::{Kind, TOP};
pub use words::{Token, Word, words};
