//! What a file defines and imports, and where it starts. A syntax error hides as little as it can.

use super::elements::{Definition, Import, Start};
use super::grammar::Grammar;
use super::salvage;
use super::tree::{Lexeme, Node, Tree};

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// In the order of the text, so that each comes after those that it is inside.
    pub definitions: Vec<Definition>,
    pub imports: Vec<Import>,
    /// Its entry point, if it can be run as a program.
    pub start: Option<Start>,
    /// Such as `edu.maze`.
    pub package: Option<String>,
    /// The lines that begin with something other than a comment or a string.
    pub code_lines: usize,
}

impl Outline {
    pub fn of(grammar: &'static Grammar, text: &str) -> Outline {
        Outline::read(grammar, &Tree::of(grammar, text))
    }

    /// What is left of `text`, whose outline this is, without its functions and classes.
    pub fn outside_definitions(&self, text: &str) -> String {
        let (mut rest, mut at) = (String::new(), 0);
        for definition in self.definitions.iter().filter(|definition| definition.inside.is_none()) {
            rest += text.get(at..definition.bytes.start).unwrap_or_default();
            at = at.max(definition.bytes.end);
        }
        rest + text.get(at..).unwrap_or_default()
    }

    pub fn read(grammar: &Grammar, tree: &Tree) -> Outline {
        let definitions = definitions(grammar, tree);
        Outline {
            imports: tree.root().descendants().flat_map(grammar.imports).collect(),
            start: (grammar.start)(tree, &definitions),
            package: (grammar.package)(tree),
            code_lines: code_lines(tree),
            definitions,
        }
    }
}

pub(super) fn definitions(grammar: &Grammar, tree: &Tree) -> Vec<Definition> {
    let read = |node: Node| {
        let is_class = grammar.classes.contains(&node.kind());
        if !(is_class || grammar.functions.contains(&node.kind())) || node.field("body").is_none() {
            return None;
        }
        let name = (grammar.name_of)(node).filter(|name| !name.is(Lexeme::Keyword) && !name.text().is_empty())?;
        let whole = if node.parent().kind() == "decorated_definition" { node.parent() } else { node };
        Some(Definition::new(name, is_class, whole.bytes()))
    };
    let mut found: Vec<Definition> = tree.root().descendants().filter_map(read).collect();
    if tree.fault.is_some() {
        found.extend(salvage::definitions(grammar, tree));
        found.sort_by_key(|definition| definition.name_at);
        found.dedup_by_key(|definition| definition.name_at);
    }
    let mut open: Vec<usize> = Vec::new();
    for place in 0..found.len() {
        while open.pop_if(|outer| found[*outer].bytes.end <= found[place].name_at).is_some() {}
        let class =
            open.last().map(|&outer| &found[outer]).filter(|outer| outer.is_class).map(|outer| outer.name.clone());
        let definition = &mut found[place];
        definition.inside = open.last().copied();
        definition.class = definition.class.take().or(class);
        definition.is_stub = !definition.is_class && is_stub(grammar, tree, definition);
        open.push(place);
    }
    found
}

fn is_stub(grammar: &Grammar, tree: &Tree, function: &Definition) -> bool {
    /// No stub is longer, which keeps the work in proportion to the file.
    const MOST_TOKENS: usize = 200;
    let tokens: Vec<Node> = tree.tokens_in(function.name_at..function.bytes.end).take(MOST_TOKENS).collect();
    let opener = if grammar.is_indented { ":" } else { "{" };
    let mut depth = 0;
    let header = tokens.iter().position(|token| {
        depth += i32::from(token.text() == "(") - i32::from(token.text() == ")");
        depth <= 0 && token.text() == opener
    });
    let is_placeholder = |line: &[Node]| {
        let spelling = || line.iter().map(|token| token.text()).collect::<String>();
        line[0].is(Lexeme::Text) || grammar.placeholder.is_match(&spelling())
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
