//! The names that code uses, such as `self.walk` or `std::sort`, and whether it calls them.

use std::collections::HashSet;

use super::elements::LONGEST_PATH;
use super::grammar::Grammar;
use super::tree::{Lexeme, Node, Tree};

#[derive(Clone)]
pub struct Mention {
    /// The first is empty where an expression stands in its place, as in `cells[0].walk`.
    pub path: Vec<String>,
    /// Whether `::` comes before its last name.
    pub is_scoped: bool,
    pub manner: Manner,
    pub line: usize,
    pub(super) at: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// With this many arguments.
    Called(usize),
    /// As in `self(self, row)`, which is how a C++ lambda recurses.
    CalledWithItself,
    /// As an argument, for another function to call.
    Passed,
    Named,
}

/// `declared` holds the first bytes of the names that are given, and not used.
pub fn read(grammar: &Grammar, tree: &Tree, declared: &HashSet<usize>) -> Vec<Mention> {
    let mut skipped_to = 0;
    // Not the tree's tokens, which leave out the code inside an f-string.
    let is_code = |node: &Node| {
        // An annotation, which a grammar may call a type, runs nothing.
        if !(grammar.imports)(*node).is_empty() || matches!(node.kind(), "package_declaration" | "type") {
            skipped_to = skipped_to.max(node.bytes().end);
        }
        node.lexeme().is_some_and(|lexeme| lexeme != Lexeme::Comment) && node.bytes().start >= skipped_to
    };
    let tokens: Vec<Node> = tree.root().descendants().filter(is_code).collect();
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text());
    let is_name = |at: usize| {
        let is_identifier = |token: &Node| token.kind().ends_with("identifier") && token.is(Lexeme::Name);
        tokens
            .get(at)
            .is_some_and(|token| is_identifier(token) || matches!(token.kind(), "this" | "super" | "print" | "exec"))
    };
    let has_pointers = grammar.has_pointers;
    let joins = |at: usize| {
        tokens.get(at).is_some_and(|token| matches!(token.kind(), "." | "::") || (has_pointers && token.kind() == "->"))
    };
    let (mut mentions, mut next) = (Vec::new(), 0);
    while let Some(first) = (next..tokens.len()).find(|&at| is_name(at)) {
        let mut last = first;
        while joins(last + 1) && is_name(last + 2) && last - first < LONGEST_PATH {
            last += 2;
        }
        next = last + 1;
        let name = tokens[last];
        if declared.contains(&name.bytes().start) || (name.role(), name.parent().kind()) == ("name", "keyword_argument")
        {
            continue;
        }
        let before = |steps: usize| first.checked_sub(steps).map_or("", text);
        let is_member = first > 0 && joins(first - 1) && !(has_pointers && before(1) == "::");
        let head = is_member.then(|| if before(4) == "super" { "super" } else { "" });
        let path = head.into_iter().chain((first..=last).step_by(2).map(text)).map(String::from).collect();
        // The bracket of `f<int>(x)` comes after the whole of the name.
        let is_generic = matches!(name.parent().kind(), "template_function" | "template_method" | "generic_type");
        let end = if is_generic { name.parent() } else { name }.bytes().end;
        let after = next + tokens[next..].partition_point(|token| token.bytes().start < end);
        let manner = match (before(1), text(after)) {
            (_, "(") if has_pointers && first == last && text(after + 1) == name.text() => Manner::CalledWithItself,
            (_, "(") => Manner::Called(arguments(tokens[after].parent())),
            _ if matches!(name.kind(), "print" | "exec") => Manner::Called(1),
            ("(" | "," | "=" | "&", ")" | ",") if !is_type_test(name) => Manner::Passed,
            ("=" | "&", ";") if has_pointers => Manner::Passed,
            _ => Manner::Named,
        };
        let is_scoped = last > first && text(last - 1) == "::";
        mentions.push(Mention { path, is_scoped, manner, line: name.line(), at: name.bytes().start });
    }
    mentions
}

fn arguments(list: Node) -> usize {
    /// Far more than any function takes. After a syntax error, the list may be the whole file.
    const MOST: usize = 200;
    list.children().take(MOST).filter(|child| !child.is(Lexeme::Mark)).count()
}

/// `set` in `isinstance(x, (set, list))` is not handed over to be called.
fn is_type_test(name: Node) -> bool {
    let around = std::iter::successors(Some(name), |node| Some(node.parent())).take(4);
    around.filter(|node| node.kind() == "call").any(|call| call.text().starts_with("isinstance"))
}
