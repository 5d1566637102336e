//! Source as the words that are compared to find shared code: without comments, layout or boilerplate.

use std::ops::Range;

use super::outline::definitions;
use super::tree::{Lexeme, Node, Tree};
use crate::model::Language;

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

pub fn words(language: Language, source: &str) -> Vec<Token<'_>> {
    let tree = Tree::of(language, source);
    let mut borders: Vec<usize> = definitions(&tree).iter().flat_map(|it| [it.bytes.start, it.bytes.end]).collect();
    borders.sort_unstable();
    let mut borders = borders.into_iter().peekable();
    let mut reader = Reader { source, is_python: language == Language::Python, ..Reader::default() };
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
        } else if reader.is_python && node.kind() == "type" {
            // An annotation is as easy to add or take away as a comment.
            read_to = node.bytes().end;
            reader.tokens.pop_if(|mark| matches!(mark.word, Word::Fixed(":" | "->")));
        } else if let Some(lexeme) = node.lexeme() {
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
    is_python: bool,
    tokens: Vec<Token<'a>>,
    /// For each open parenthesis, whether it was kept.
    parentheses: Vec<bool>,
    border_ahead: bool,
    statement_ahead: bool,
}

impl<'a> Reader<'a> {
    /// The last word of this statement.
    fn previous(&self) -> Option<Word<'a>> {
        self.tokens.last().filter(|_| !self.statement_ahead).map(|token| token.word)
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
            ";" | "}" if !self.is_python => {
                self.statement_ahead = true;
                false
            }
            "{" => self.is_python,
            _ => mark != ";",
        }
    }
}

fn is_docstring(string: Node) -> bool {
    let around = string.parent().kind();
    around == "expression_statement" || (around == "ERROR" && string.text().ends_with("\"\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Language::{C, Java, Python};

    fn spell(language: Language, source: &str) -> String {
        let spell = |token: &Token| {
            let (Word::Name(text) | Word::Fixed(text)) = token.word else { return "TEXT".to_owned() };
            format!("{}{text}", if token.at_border { "¦" } else { "" })
        };
        words(language, source).iter().map(spell).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_layout_leave_no_trace() {
        let plain = spell(Python, "if a and b: f('x', [1, 2]); g()");
        assert_eq!(plain, "if a and b : f ( TEXT , [ 1 , 2 ] ) g ( )");
        let spread = "'''Doc.'''\nimport os\nif (a and \\\n  b):  # it's\n\tpass\n\tf(\n  R\"#\\\"\"\n  f'{y}',\n  [1, 2,],\n)\n\tg()";
        assert_eq!(spell(Python, spread), plain);
    }

    #[test]
    fn nor_do_annotations() {
        let annotated = "def f(a: list[int], b: 'B' = 1) -> int | None:\n  c: int = 2";
        assert_eq!(spell(Python, annotated), spell(Python, "def f(a, b=1):\n  c = 2"));
    }

    #[test]
    fn nor_do_braces_modifiers_or_boilerplate() {
        let plain = spell(C, "int f(int a) { if (a) return g('x'); }");
        assert_eq!(plain, "¦int f ( int a ) if a return g ( TEXT )");
        let spread = "#ifndef H\n#define H\n#include <a.h>\nstatic int f(const int a)\n{\n  if ((a)) { /* b */\n    return (g('y'));\n  }\n}\n#endif\n";
        assert_eq!(spell(C, spread), plain);
        assert_eq!(
            spell(Java, "package a;\nimport b.*;\npublic class M { @Override private final int f() {} }"),
            "¦class M ¦int f ( )"
        );
    }

    #[test]
    fn definitions_are_bordered_at_both_ends() {
        let source = "a\ndef f():\n  b\n  def g(): c\n  d\n'doc'\ne\n@h\nclass K: i";
        assert_eq!(spell(Python, source), "a ¦def f ( ) : b ¦def g ( ) : c ¦d ¦e ¦@ h class K : i");
    }

    #[test]
    fn a_syntax_error_spoils_only_its_own_place() {
        assert!(spell(Python, "a = 'oops\nb = 1").ends_with(" b = 1"));
        assert_eq!(spell(Python, "f(a\ndef g():\n  'doc'\n  b\nc"), "f ( a ¦def g ( ) : b ¦c");
    }

    #[test]
    fn every_short_text_is_read_in_order() {
        let pieces = ["'", "\"\"\"", "\\", "\n", "(", ")", ",", "é", "def ", "#", "\u{a0}", ";"];
        for number in 0..pieces.len().pow(3) {
            let source: String = (0..3).map(|place| pieces[number / pieces.len().pow(place) % pieces.len()]).collect();
            let tokens = words(Language::ALL[number % 7 % 4], &source);
            assert!(tokens.iter().all(|token| source.get(token.bytes.clone()).is_some_and(|text| !text.is_empty())));
            assert!(tokens.is_sorted_by(|a, b| a.bytes.end <= b.bytes.start), "{source:?}");
        }
    }
}
