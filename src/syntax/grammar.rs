//! What differs from one language to another.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::outline::{Import, Outline, Start};
use super::tree::{Node, Tree};
use super::usage::{Binding, Construct};
use super::{c, java, python};
use crate::model::Language;

/// The lists name kinds of node, in the words of the language's tree-sitter grammar.
pub struct Grammar {
    pub parser: tree_sitter::Language,
    /// Known by their spelling, since near a syntax error the parser may take one for a name.
    pub keywords: HashSet<&'static str>,
    pub strings: &'static [&'static str],
    pub functions: &'static [&'static str],
    pub classes: &'static [&'static str],
    /// A line of a body that does nothing yet, without its spaces.
    pub placeholder: &'static LazyLock<Regex>,
    /// The name that a function or class is given.
    pub name: fn(Node) -> Option<Node>,
    /// What a node imports, if it is an import.
    pub imports: fn(Node) -> Vec<Import>,
    pub start: fn(&Tree, &Outline) -> Option<Start>,
    /// A library that a node uses with no import statement.
    pub unannounced_import: fn(Node) -> Option<Import>,
    /// What a node is, if a rule can name it, and the words for it.
    pub construct: fn(Node) -> Option<(Construct, &'static str)>,
    /// The variable that an identifier gives its name to.
    pub binding: fn(Node) -> Option<Binding>,
}

impl Grammar {
    pub fn of(language: Language) -> &'static Grammar {
        match language {
            Language::Python => &python::GRAMMAR,
            Language::C => &c::C,
            Language::Cpp => &c::CPP,
            Language::Java => &java::GRAMMAR,
        }
    }
}
