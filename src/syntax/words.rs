//! Source as the words that are compared to find shared code: without comments, layout or boilerplate.

use std::ops::Range;

use super::grammar::Grammar;
use super::outline::definitions;
use super::tree::{Lexeme, Node, Tree};

/// Kinds of node that every program has, and that say nothing of who wrote it.
const BOILERPLATE: [&str; 9] = [
    "future_import_statement",
    "import_declaration",
    "import_from_statement",
    "import_statement",
    "marker_annotation",
    "package_declaration",
    "preproc_call",
    "preproc_include",
    "using_declaration",
];
/// These can be added or taken away without changing what a program does.
const OPTIONAL: [&str; 8] = ["pass", "const", "final", "inline", "private", "protected", "public", "static"];
/// Besides statements, declarations and definitions, kinds of node that stand on a line of their own.
const CLAUSES: [&str; 10] = [
    "case_clause",
    "catch_clause",
    "decorator",
    "elif_clause",
    "else_clause",
    "except_clause",
    "explicit_constructor_invocation",
    "finally_clause",
    "preproc_def",
    "switch_label",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word<'a> {
    Name(&'a str),
    /// Any string literal: messages are as easy to change as names.
    Text,
    /// A keyword, a number or an operator.
    Fixed(&'a str),
}

#[derive(Debug)]
pub struct Token<'a> {
    pub word: Word<'a>,
    pub bytes: Range<usize>,
    /// A definition begins here, or one ended just before.
    pub at_border: bool,
    pub begins_statement: bool,
}

pub fn words<'a>(grammar: &'static Grammar, source: &'a str) -> Vec<Token<'a>> {
    let tree = Tree::of(grammar, source);
    let mut borders: Vec<usize> = definitions(grammar, &tree)
        .iter()
        .flat_map(|definition| [definition.bytes.start, definition.bytes.end])
        .collect();
    borders.sort_unstable();
    let mut borders = borders.into_iter().peekable();
    let mut reader = Reader { source, is_indented: grammar.is_indented, ..Reader::default() };
    // After an unclosed bracket the parser finds no statements, and lines are the best guess at them.
    let goes_by_lines = grammar.is_indented && tree.root().descendants().any(|node| node.kind() == "ERROR");
    let mut read_to = 0;
    for node in tree.root().descendants() {
        if node.bytes().start < read_to {
            continue;
        }
        while borders.next_if(|&border| border <= node.bytes().start).is_some() {
            (reader.border_ahead, reader.statement_ahead) = (true, true);
        }
        reader.statement_ahead |= begins_statement(node);
        if is_boilerplate(node) {
            read_to = node.bytes().end;
        } else if grammar.is_dynamic && node.kind() == "type" {
            // An annotation is as easy to add or take away as a comment.
            read_to = node.bytes().end;
            reader.tokens.pop_if(|mark| matches!(mark.word, Word::Fixed(":" | "->")));
        } else if let Some(lexeme) = node.lexeme() {
            reader.statement_ahead |= goes_by_lines && source[read_to..node.bytes().start].contains('\n');
            read_to = node.bytes().end;
            reader.take(node, lexeme);
        }
    }
    reader.tokens
}

fn is_boilerplate(node: Node) -> bool {
    let is_guard = node.parent().kind() == "preproc_ifdef" && node.lexeme().is_some();
    BOILERPLATE.contains(&node.kind()) || is_guard || (node.kind() == "preproc_def" && node.field("value").is_none())
}

fn begins_statement(node: Node) -> bool {
    let kind = node.kind();
    let is_whole = ["_statement", "declaration", "_definition"].iter().any(|end| kind.ends_with(end));
    (is_whole && !kind.contains("parameter")) || CLAUSES.contains(&kind)
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    is_indented: bool,
    tokens: Vec<Token<'a>>,
    /// For each open parenthesis, whether it was kept.
    parentheses: Vec<bool>,
    border_ahead: bool,
    statement_ahead: bool,
}

impl<'a> Reader<'a> {
    /// The last word of this statement.
    fn previous(&self) -> Option<Word<'a>> {
        if self.statement_ahead { None } else { self.tokens.last().map(|token| token.word) }
    }

    fn take(&mut self, node: Node, lexeme: Lexeme) {
        let text = self.source.get(node.bytes()).unwrap_or_default();
        let word = match lexeme {
            Lexeme::Comment => return,
            // Literals side by side are one string, split to fit the line.
            Lexeme::Text if self.previous() == Some(Word::Text) || is_docstring(node) => return,
            Lexeme::Keyword if OPTIONAL.contains(&text) => return,
            Lexeme::Mark if node.kind() == "preproc_arg" => Word::Text,
            Lexeme::Mark if !self.keeps(text) => return,
            Lexeme::Text => Word::Text,
            Lexeme::Name => Word::Name(text),
            Lexeme::Keyword | Lexeme::Number | Lexeme::Mark => Word::Fixed(text),
        };
        let (at_border, begins_statement) =
            (std::mem::take(&mut self.border_ahead), std::mem::take(&mut self.statement_ahead));
        self.tokens.push(Token { word, bytes: node.bytes(), at_border, begins_statement });
    }

    /// Formatters and disguises add and remove grouping parentheses, trailing commas and the braces of a block.
    fn keeps(&mut self, mark: &str) -> bool {
        if matches!(mark, ")" | "]" | "}") && self.previous() == Some(Word::Fixed(",")) {
            self.tokens.pop();
        }
        match mark {
            "(" => {
                let is_call = matches!(self.previous(), Some(Word::Name(_) | Word::Fixed(")" | "]")));
                self.parentheses.push(is_call);
                is_call
            }
            ")" => self.parentheses.pop().unwrap_or(false),
            ";" | "}" if !self.is_indented => {
                self.statement_ahead = true;
                false
            }
            "{" => self.is_indented,
            _ => mark != ";",
        }
    }
}

fn is_docstring(string: Node) -> bool {
    let around = string.parent().kind();
    around == "expression_statement" || (around == "ERROR" && string.text().ends_with("\"\"\""))
}
