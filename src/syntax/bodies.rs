//! The function that holds a line, so that one which does not compile can be left out.

use std::ops::Range;

use super::grammar::Grammar;
use super::outline;
use super::tree::Tree;

pub struct Body {
    pub name: String,
    /// The line of the function's name.
    pub line: usize,
    /// From its opening brace to its closing one.
    bytes: Range<usize>,
}

impl Body {
    /// None if the line is in no function's body.
    pub fn around(grammar: &'static Grammar, text: &str, line: usize) -> Option<Body> {
        let tree = Tree::of(grammar, text);
        let functions = outline::definitions(grammar, &tree).into_iter().filter(|definition| !definition.is_class);
        functions.into_iter().find_map(|function| {
            let mut tokens = tree.tokens_in(function.name_at..function.bytes.end);
            let (opening, closing) = (tokens.find(|token| token.text() == "{")?, tokens.last()?);
            let holds_line = (function.line..=closing.line()).contains(&line) && closing.text() == "}";
            let bytes = opening.bytes().start..closing.bytes().end;
            holds_line.then_some(Body { name: function.name, line: function.line, bytes })
        })
    }

    /// The text with another body here, which takes up as many lines.
    pub fn replaced(&self, text: &str, body: &str) -> String {
        let line_ends: String = text[self.bytes.clone()].matches('\n').collect();
        [&text[..self.bytes.start], body, &line_ends, &text[self.bytes.end..]].concat()
    }
}
