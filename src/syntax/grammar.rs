//! What a language tells the readers of source about itself.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::elements::{Binding, Construct, Definition, Import, Start};
use super::tree::{Node, Tree};
use crate::text::pattern;

/// The lists name kinds of node, in the words of the language's tree-sitter grammar. `Grammar::new` gives the defaults.
pub struct Grammar {
    /// The name of the language, by which the parser's process finds this grammar.
    pub name: &'static str,
    pub parser: tree_sitter::Language,
    /// Known by their spelling, since near a syntax error the parser may take one for a name.
    pub keywords: HashSet<&'static str>,
    pub strings: &'static [&'static str],
    pub functions: &'static [&'static str],
    pub classes: &'static [&'static str],
    /// A line of a body that does nothing yet, without its spaces.
    pub placeholder: &'static LazyLock<Regex>,
    pub imports_by: ImportStyle,
    /// The first names of the standard library's namespaces.
    pub libraries: &'static [&'static str],
    /// Whether indentation, and not braces, makes a block.
    pub is_indented: bool,
    /// Whether a name is looked up as the program runs, so that the latest definition holds and no type is known.
    pub is_dynamic: bool,
    /// Whether `->` reaches a member, and a function's name alone may be its address.
    pub has_pointers: bool,
    pub has_namespaces: bool,
    /// Whether functions of one name are told apart by their arguments.
    pub has_overloads: bool,
    /// Whether every function is a method, so that no program can do without a class.
    pub has_only_methods: bool,

    /// Whether a text must be kept from the parser.
    pub is_unsafe: fn(&str) -> bool,
    /// Other ways to parse a text, where a syntax error has misled the parser.
    pub reparse: for<'a> fn(&Tree<'a>) -> Option<Tree<'a>>,
    /// The name that a function or class is given.
    pub name_of: fn(Node) -> Option<Node>,
    /// What a node imports, if it is an import.
    pub imports: fn(Node) -> Vec<Import>,
    /// A library that a node uses with no import statement.
    pub unannounced_import: fn(Node) -> Option<Import>,
    pub package: fn(&Tree) -> Option<String>,
    pub start: fn(&Tree, &[Definition]) -> Option<Start>,
    /// What a node is, if a rule can name it, and the words for it.
    pub construct: fn(Node) -> Option<(Construct, &'static str)>,
    /// The variable that an identifier gives its name to.
    pub binding: fn(Node) -> Option<Binding>,

    /// What a call of the library's function with this dotted name can hide from a rule.
    pub hides: fn(&[&str]) -> Option<Hides>,
    /// Whether a call of the first dotted name can be one of the second, which a rule names. They end alike.
    pub may_call: fn(&[&str], &[&str]) -> bool,
    /// Whether an import is part of the language, so that every rule allows it.
    pub is_always_allowed: fn(&[&str]) -> bool,
    /// One spelling for each of the names that a header has.
    pub header_name: fn(&str) -> String,
}

/// How one file comes to use another.
#[derive(Clone, Copy, PartialEq)]
pub enum ImportStyle {
    /// It imports the other by its path, as a module.
    Modules,
    /// It names one of the other's classes.
    Classes,
    /// It includes a header, and the linker finds the other.
    Headers,
}

#[derive(Clone, Copy)]
pub enum Hides {
    /// It runs a string as code.
    Anything,
    /// It finds a function by a name that is only known when the program runs.
    Calls,
    Imports,
}

impl Grammar {
    /// A language of braces and modules, in which any file can be run, and no rule finds anything.
    pub fn new(name: &'static str, parser: impl Into<tree_sitter::Language>, keywords: &[&'static str]) -> Grammar {
        static EMPTY_LINE: LazyLock<Regex> = pattern!(r"^\}?$");
        Grammar {
            name,
            parser: parser.into(),
            keywords: keywords.iter().flat_map(|words| words.split(' ')).collect(),
            strings: &["string"],
            functions: &["function_definition"],
            classes: &[],
            placeholder: &EMPTY_LINE,
            imports_by: ImportStyle::Modules,
            libraries: &[],
            is_indented: false,
            is_dynamic: false,
            has_pointers: false,
            has_namespaces: false,
            has_overloads: false,
            has_only_methods: false,
            is_unsafe: |_| false,
            reparse: |_| None,
            name_of: |definition| definition.field("name"),
            imports: |_| Vec::new(),
            unannounced_import: |_| None,
            package: |_| None,
            start: |_, _| Some(Start { line: 1, class: None, is_declared: false }),
            construct: |_| None,
            binding: |_| None,
            hides: |_| None,
            may_call: |_, _| true,
            is_always_allowed: |_| false,
            header_name: str::to_string,
        }
    }
}

impl ImportStyle {
    /// What a file can be imported or included as: `a/b.py` is `a.b` or `b`, and `a/B.h` is `b.h`, since a header is
    /// found whatever its capitals.
    pub fn names_of(self, path: &str) -> Vec<String> {
        if self == ImportStyle::Headers {
            return path.rsplit(['/', '\\']).take(1).map(str::to_lowercase).collect();
        }
        let module = path.rsplit_once('.').map_or(path, |(module, _)| module);
        let steps: Vec<&str> = module.trim_end_matches("/__init__").split('/').collect();
        (0..steps.len()).map(|from| steps[from..].join(".")).collect()
    }

    /// What `names_of` gives for the files that an import may bring in.
    pub fn names_in(self, import: &Import) -> Vec<String> {
        if self == ImportStyle::Headers {
            return self.names_of(&import.module);
        }
        let steps = import.steps();
        (1..=steps.len()).map(|length| steps[..length].join(".")).collect()
    }
}
