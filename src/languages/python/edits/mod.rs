//! The single edits that are worth trying in a Python file. Pure.
//!
//! Each is offered with its rarity: about 1 for the usual slips, and up to about 6. One more is a few times less likely.

mod calls;
mod expressions;
mod names;
mod scopes;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use super::grammar::GRAMMAR;
use crate::languages::language::Edit;
use crate::runtime::LineEdit;
use crate::syntax::{Node, Tree};
use crate::types::SlipKind;
use scopes::Scopes;
pub use syntax::of_syntax;

/// Past these, a file or a line is data or was not written by hand.
const MOST_BYTES: usize = 200_000;
const LONGEST_LINE: usize = 300;
const MOST_CANDIDATES: usize = 60_000;

/// `marked` names the functions that the rubric marks.
pub fn of(path: &str, source: &str, marked: &[&str]) -> Vec<Edit> {
    if source.len() > MOST_BYTES {
        return Vec::new();
    }
    let tree = Tree::of(&GRAMMAR, source);
    let (scopes, mut edits) = (Scopes::of(&tree), Edits::new(path, source));
    let symbols = expressions::symbols(&tree);
    let mut skipped = 0;
    for node in tree.root().descendants() {
        if is_never_run(node) {
            skipped = skipped.max(node.bytes().end);
        }
        if node.bytes().start >= skipped && edits.list.len() < MOST_CANDIDATES {
            expressions::offer(&mut edits, node, &scopes, &symbols);
            calls::offer(&mut edits, node, &scopes);
            names::offer(&mut edits, node, &scopes, marked);
            statements::offer(&mut edits, node, &scopes);
        }
    }
    edits.finish()
}

/// Or never to any effect on an answer.
fn is_never_run(node: Node) -> bool {
    let is_docstring = node.kind() == "expression_statement" && node.children().all(|child| child.kind() == "string");
    is_docstring
        || matches!(node.kind(), "type" | "import_statement" | "import_from_statement" | "future_import_statement")
}

/// A node's children, less punctuation and keywords.
fn operands(node: Node) -> Vec<Node> {
    node.children().filter(|child| child.kind() != child.text() || child.kind() == "identifier").collect()
}

/// The node and those around it, from the inside out, without the root.
fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(node), |above| Some(above.parent())).take_while(|above| above.place > 0)
}

fn is_statement(node: Node) -> bool {
    node.place > 0 && (node.parent().place == 0 || node.parent().kind() == "block")
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Collects one file's candidates.
struct Edits<'a> {
    path: &'a str,
    source: &'a str,
    /// The byte at which each line begins.
    starts: Vec<usize>,
    list: Vec<Edit>,
}

impl<'a> Edits<'a> {
    fn new(path: &'a str, source: &'a str) -> Edits<'a> {
        let starts = [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Edits { path, source, starts, list: Vec::new() }
    }

    fn line_at(&self, byte: usize) -> usize {
        self.starts.partition_point(|start| *start <= byte)
    }

    /// That of its last token.
    fn last_line(&self, mut node: Node) -> usize {
        while let Some(last) = node.children().last() {
            node = last;
        }
        self.line_at(node.bytes().end.saturating_sub(1))
    }

    fn text_of(&self, line: usize) -> &'a str {
        let start = self.starts.get(line.wrapping_sub(1)).copied().unwrap_or(self.source.len());
        self.source[start..].split('\n').next().unwrap_or_default()
    }

    /// The lines of the statement that holds it, or of that statement's heading. A function's are those of its body.
    fn reach(&self, node: Node) -> RangeInclusive<usize> {
        let is_clause = |above: Node| matches!(above.kind(), "elif_clause" | "except_clause" | "case_clause");
        let statement = ancestors(node).find(|above| is_statement(*above) || is_clause(*above)).unwrap_or(node);
        let (first, last) = match statement.child("block") {
            Some(body) if statement.kind() == "function_definition" => (body.line(), self.last_line(body)),
            Some(_) => (statement.line(), statement.child(":").map_or(statement.line(), Node::line)),
            None => (statement.line(), self.last_line(statement)),
        };
        first..=last.max(first)
    }

    fn push(&mut self, line: usize, change: (bool, Option<String>), offer: Offer, reach: RangeInclusive<usize>) {
        let ((removes, text), Offer(kind, size, rarity)) = (change, offer);
        let old = self.text_of(line);
        if !removes || old.len() <= LONGEST_LINE && text.as_deref() != Some(old) {
            let edit = LineEdit { file: self.path.into(), line, removes, text };
            self.list.push(Edit { edit, kind, size, rarity, reach });
        }
    }

    /// Puts `text` in place of `bytes`, which lie in or beside `node`, if all of that is on one line.
    fn splice(&mut self, node: Node, bytes: Range<usize>, text: &str, offer: Offer) {
        let line = self.line_at(bytes.start);
        let (start, old) = (self.starts[line - 1], self.text_of(line));
        if old.len() <= LONGEST_LINE && bytes.end <= start + old.len() && !text.contains('\n') {
            let new = [&old[..bytes.start - start], text, &old[bytes.end - start..]].concat();
            self.push(line, (true, Some(new)), offer, self.reach(node));
        }
    }

    fn replace(&mut self, node: Node, text: &str, offer: Offer) {
        if node.text().len() <= LONGEST_LINE {
            self.splice(node, node.bytes(), text, offer);
        }
    }

    /// Writes `before` and `after` round it.
    fn wrap(&mut self, node: Node, before: &str, after: &str, offer: Offer) {
        if node.text().len() <= LONGEST_LINE {
            self.replace(node, &[before, node.text(), after].concat(), offer);
        }
    }

    /// `first` comes before `second`.
    fn swap(&mut self, first: Node, second: Node, rarity: f64) {
        let bytes = first.bytes().start..second.bytes().end;
        if bytes.len() <= LONGEST_LINE {
            let between = self.source.get(first.bytes().end..second.bytes().start).unwrap_or_default();
            let text = [second.text(), between, first.text()].concat();
            self.splice(first, bytes, &text, Offer(SlipKind::Order, 1, rarity));
        }
    }

    /// The likeliest first, and each edit once.
    fn finish(mut self) -> Vec<Edit> {
        self.list.sort_by(|one, other| one.rarity.total_cmp(&other.rarity));
        let mut seen = HashSet::new();
        self.list.retain(|candidate| seen.insert(candidate.edit.clone()));
        self.list
    }
}

/// The kind of slip that an edit mends, its size and its rarity.
#[derive(Clone, Copy)]
struct Offer(SlipKind, usize, f64);
