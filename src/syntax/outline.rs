//! What a file defines and imports, and where it starts. A syntax error hides as little as it can.

use std::ops::Range;

use super::tree::{Lexeme, Node, Tree};
use super::{java, salvage};
use crate::model::Language;

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// In the order of the text, so that each comes after those that it is inside.
    pub definitions: Vec<Definition>,
    pub imports: Vec<Import>,
    /// Its entry point, if it can be run as a program.
    pub start: Option<Start>,
    /// Java's, such as `edu.maze`.
    pub package: Option<String>,
    /// Java's public top-level class, after which the file must be named.
    pub public_class: Option<String>,
    /// The lines that begin with something other than a comment or a string.
    pub code_lines: usize,
}

/// A function, a method or a class. A prototype is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Definition {
    pub name: String,
    pub line: usize,
    pub is_class: bool,
    /// The class that it is a member of.
    pub class: Option<String>,
    /// The place in `definitions` of the function or class that it is written inside.
    pub inside: Option<usize>,
    /// A function whose body does nothing yet.
    pub is_stub: bool,
    pub bytes: Range<usize>,
    /// Where its name begins.
    pub name_at: usize,
}

/// One thing imported or included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// `os.path`, `java.util` or `sys/types.h`.
    pub module: String,
    /// What is taken from the module: `deque`, `List` or `*`.
    pub member: Option<String>,
    pub alias: Option<String>,
    /// A relative import, or a header in quotes.
    pub is_local: bool,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    pub line: usize,
    /// The name that `java` takes, such as `edu.maze.Outer$Main`.
    pub class: Option<String>,
    /// False for Python that does work at its top level with no `__main__` guard.
    pub is_declared: bool,
}

impl Outline {
    pub fn of(language: Language, text: &str) -> Outline {
        Outline::read(&Tree::of(language, text))
    }

    pub(super) fn read(tree: &Tree) -> Outline {
        let grammar = tree.grammar();
        let mut outline = Outline {
            definitions: definitions(tree),
            imports: tree.root().descendants().flat_map(grammar.imports).collect(),
            code_lines: code_lines(tree),
            ..Outline::default()
        };
        if tree.language == Language::Java {
            outline.package = java::package(tree);
            outline.public_class = java::public_class(tree, &outline);
        }
        outline.start = (grammar.start)(tree, &outline);
        outline
    }
}

impl Definition {
    pub(super) fn new(name: Node, is_class: bool, bytes: Range<usize>) -> Definition {
        // C++ names the class of a method that is defined outside it.
        let qualified = Some(name.parent()).filter(|parent| parent.kind() == "qualified_identifier");
        let scope = qualified.and_then(|it| it.field("scope")).map(|scope| scope.field("name").unwrap_or(scope));
        let (class, name_at) = (scope.map(|scope| scope.text().into()), name.bytes().start);
        Definition { name: name.spelling(), line: name.line(), is_class, class, bytes, name_at, ..Default::default() }
    }
}

pub(super) fn definitions(tree: &Tree) -> Vec<Definition> {
    let grammar = tree.grammar();
    let read = |node: Node| {
        let is_class = grammar.classes.contains(&node.kind());
        if !(is_class || grammar.functions.contains(&node.kind())) || node.field("body").is_none() {
            return None;
        }
        let name = (grammar.name)(node).filter(|name| !name.is(Lexeme::Keyword) && !name.text().is_empty())?;
        let whole = if node.parent().kind() == "decorated_definition" { node.parent() } else { node };
        Some(Definition::new(name, is_class, whole.bytes()))
    };
    let mut found: Vec<Definition> = tree.root().descendants().filter_map(read).collect();
    if tree.fault.is_some() {
        found.extend(salvage::definitions(tree));
        found.sort_by_key(|definition| definition.name_at);
        found.dedup_by_key(|definition| definition.name_at);
    }
    let mut open: Vec<usize> = Vec::new();
    for place in 0..found.len() {
        while open.pop_if(|outer| found[*outer].bytes.end <= found[place].name_at).is_some() {}
        let class = open.last().map(|&outer| &found[outer]).filter(|it| it.is_class).map(|it| it.name.clone());
        let definition = &mut found[place];
        definition.inside = open.last().copied();
        definition.class = definition.class.take().or(class);
        definition.is_stub = !definition.is_class && is_stub(tree, definition);
        open.push(place);
    }
    found
}

fn is_stub(tree: &Tree, function: &Definition) -> bool {
    /// No stub is longer, which keeps the work in proportion to the file.
    const MOST_TOKENS: usize = 200;
    let tokens: Vec<Node> = tree.tokens_in(function.name_at..function.bytes.end).take(MOST_TOKENS).collect();
    let opener = if tree.language == Language::Python { ":" } else { "{" };
    let mut depth = 0;
    let header = tokens.iter().position(|token| {
        depth += i32::from(token.text() == "(") - i32::from(token.text() == ")");
        depth <= 0 && token.text() == opener
    });
    let is_placeholder = |line: &[Node]| {
        let spelling = || line.iter().map(|token| token.text()).collect::<String>();
        line[0].is(Lexeme::Text) || tree.grammar().placeholder.is_match(&spelling())
    };
    header.is_some_and(|end| tokens[end + 1..].chunk_by(|a, b| a.line() == b.line()).all(is_placeholder))
}

fn code_lines(tree: &Tree) -> usize {
    let mut last = 0;
    let begins_line = |token: &Node| {
        let end = token.line() + token.text().matches('\n').count();
        std::mem::replace(&mut last, end) < token.line() && !token.is(Lexeme::Text)
    };
    tree.tokens().filter(begins_line).count()
}
