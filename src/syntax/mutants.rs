//! Small changes to a source file, of the kinds that people make by mistake.

use std::ops::Range;

use super::grammar::Grammar;
use super::tree::{Lexeme, Node, Tree};

const JOINERS: [&str; 4] = ["and", "or", "&&", "||"];
const SWAPS: [(&str, &str); 8] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("0", "1"),
    ("1", "0"),
    ("popleft", "pop"),
    ("pop_front", "pop_back"),
];

#[derive(Clone)]
pub struct Mutation {
    pub line: usize,
    bytes: Range<usize>,
    pub from: String,
    pub to: String,
}

impl Mutation {
    pub fn made_in(&self, text: &str) -> String {
        [&text[..self.bytes.start], &self.to, &text[self.bytes.end..]].concat()
    }
}

/// Those that drop half of a condition come first, as they are the likeliest to go unnoticed.
pub fn mutations(grammar: &'static Grammar, text: &str) -> Vec<Mutation> {
    let tree = Tree::of(grammar, text);
    let change = |node: Node, to: &str| Mutation {
        line: node.line(),
        bytes: node.bytes(),
        from: node.text().into(),
        to: to.into(),
    };
    let is_joined = |node: &Node| node.field("operator").is_some_and(|operator| JOINERS.contains(&operator.text()));
    let halves = tree.root().descendants().filter(is_joined).flat_map(|node| {
        node.field("left").into_iter().chain(node.field("right")).map(move |half| change(node, half.text()))
    });
    // Angle brackets also enclose a type's arguments.
    let is_operand = |token: &Node| {
        !token.is(Lexeme::Mark) || ["binary_expression", "comparison_operator"].contains(&token.parent().kind())
    };
    let swapped = |token: Node| SWAPS.iter().find(|(from, _)| *from == token.text()).map(|(_, to)| change(token, to));
    let mut swaps: Vec<Mutation> = tree.tokens().filter(is_operand).filter_map(swapped).collect();
    swaps.sort_by_key(|swap| swap.from.parse::<u8>().is_ok());
    halves.chain(swaps).collect()
}
