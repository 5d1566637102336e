//! Rewrites a compiled language's source so that a run counts its steps, and records the squares that it touches.
//!
//! No line is ever added or removed, so the compiler and a crash name the student's own lines.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::grammar::Grammar;
use super::tree::{Lexeme, Node, Tree};

/// A factor that is written as a smaller number is arithmetic, and not the length of a row.
const SHORTEST_LITERAL_ROW: usize = 8;

/// What a language tells the rewriter about itself. The functions that the new code calls are in its harness.
pub struct Probes {
    /// What stands before the name of each of the harness's functions.
    pub prefix: &'static str,
    /// The type of a whole number that never changes.
    pub constant: &'static str,
    /// The body of a function that was left out. `{}` is its number.
    pub left_out: &'static str,
    /// What a node takes one element of, and the index.
    pub subscript: fn(Node) -> Option<Subscript>,
    /// Whether the compiler itself may have to evaluate a function, so that it cannot call the harness.
    pub is_constant: fn(Node) -> bool,
    /// The text of a macro that takes arguments.
    pub macro_body: fn(Node) -> Option<Node>,
    /// What to write in place of a node's first bytes, so that a clock or a random number is repeatable.
    pub repeatable: fn(Node) -> Option<(Range<usize>, String)>,
    /// Where a call has the library look through a list: the node to pass by the harness, and any arguments to go first.
    pub search: fn(Node) -> Option<(Node, String)>,
}

/// What the new code reports. Steps are always counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Adding {
    Steps,
    Squares,
    Searches,
}

pub struct Subscript<'t> {
    pub of: Node<'t>,
    pub index: Node<'t>,
    /// Whether it is a call that stores the element.
    pub stores: bool,
}

/// A place in a file that the new code reports. It is known by its position among all of a program's sites.
#[derive(Clone, Copy)]
pub struct Site {
    pub line: usize,
    pub kind: SiteKind,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum SiteKind {
    Loop,
    /// A square that is worked out from one number, so that the row may be the column.
    FlatSquare,
    Other,
}

/// Which part of a square's name an index is. The harnesses have the same numbers.
#[derive(Clone, Copy)]
enum Part {
    Row = 0,
    Col = 1,
    /// The column, in a row that an earlier statement chose.
    ColOfKeptRow = 2,
    /// The three numbers of `row * cols + col`.
    Factor = 3,
    OtherFactor = 4,
    Offset = 5,
}

/// Gives the new text, and its sites. The first of them has the number `first_site`.
pub fn instrument(
    grammar: &'static Grammar,
    probes: &Probes,
    text: &str,
    adding: Adding,
    first_site: usize,
) -> (String, Vec<Site>) {
    let mut rewriter = Rewriter { grammar, probes, adding, first_site, sites: Vec::new(), edits: Vec::new() };
    rewriter.rewrite(&Tree::of(grammar, text));
    (apply(text, &rewriter.edits), rewriter.sites)
}

/// Text to put around some bytes, or in their place.
struct Edit {
    bytes: Range<usize>,
    before: String,
    after: String,
    replaces: bool,
}

/// A function that is being rewritten.
struct Scope<'t> {
    body: Range<usize>,
    /// The name of its variable that says which statement called it. One helper may serve both a scan and the walk,
    /// and its callers tell those apart.
    caller: String,
    /// Each variable that holds one row, with that row's index and, once it is used, its site.
    rows: HashMap<&'t str, (Node<'t>, Option<usize>)>,
}

struct Rewriter<'a> {
    grammar: &'static Grammar,
    probes: &'a Probes,
    adding: Adding,
    first_site: usize,
    sites: Vec<Site>,
    edits: Vec<Edit>,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, tree: &Tree) {
        let (mut scopes, mut skipped_to) = (Vec::<Scope>::new(), 0);
        for node in tree.root().descendants() {
            let start = node.bytes().start;
            while scopes.pop_if(|scope| scope.body.end <= start).is_some() {}
            if start < skipped_to {
                continue;
            }
            // Java allows nothing before a constructor's call of another.
            if (self.probes.is_constant)(node) || node.kind() == "explicit_constructor_invocation" {
                skipped_to = node.bytes().end;
            } else if let Some((bytes, before)) = (self.probes.repeatable)(node) {
                self.edits.push(Edit { bytes, before, after: String::new(), replaces: true });
            } else if self.is_function_body(node) {
                scopes.push(self.enter(node));
            } else if let Some(body) = (self.probes.macro_body)(node) {
                self.rewrite_macro(body);
            }
            if let Some(scope) = scopes.last_mut().filter(|_| start >= skipped_to) {
                self.count_step(node);
                match self.adding {
                    Adding::Steps => {}
                    Adding::Searches => self.count_search(node),
                    Adding::Squares => {
                        self.mark_statement(node, &scope.caller);
                        self.record_square(node, scope);
                    }
                }
            }
        }
    }

    fn is_function_body(&self, node: Node) -> bool {
        let owner = node.parent().kind();
        let is_function = self.grammar.functions.contains(&owner) || owner == "lambda_expression";
        is_function && node.role() == "body" && node.text().starts_with('{')
    }

    fn enter<'t>(&mut self, body: Node<'t>) -> Scope<'t> {
        let Probes { prefix, constant, .. } = self.probes;
        let site = self.add_site(body.parent(), SiteKind::Other);
        let caller = format!("mg_caller_{site}");
        let remembers = if self.adding == Adding::Squares {
            format!(" {constant} {caller} = {prefix}caller();")
        } else {
            String::new()
        };
        let first =
            body.child("explicit_constructor_invocation").map_or(body.bytes().start + 1, |call| call.bytes().end);
        self.wrap(first - 1..first, String::new(), format!("{remembers} {prefix}step({site});"));
        Scope { body: body.bytes(), caller, rows: HashMap::new() }
    }

    fn count_step(&mut self, node: Node) {
        let repeated = match node.kind() {
            "goto_statement" => Some(node),
            // A `for` that only counts is a way to pause, and can take any number of turns.
            "for_statement" if node.field("update").is_some() => {
                node.field("body").filter(|body| !matches!(&*body.spelling(), ";" | "{}"))
            }
            "for_statement" | "while_statement" | "do_statement" | "for_range_loop" | "enhanced_for_statement" => {
                node.field("body")
            }
            _ => None,
        };
        if let Some(repeated) = repeated {
            let site = self.add_site(node, SiteKind::Loop);
            self.wrap(repeated.bytes(), format!("{{ {}step({site}); ", self.probes.prefix), " }".into());
        }
    }

    fn count_search(&mut self, call: Node) {
        if let Some((list, first)) = (self.probes.search)(call) {
            let site = self.add_site(call, SiteKind::Other);
            self.wrap(list.bytes(), format!("{}searched({site}, {first}", self.probes.prefix), ")".into());
        }
    }

    /// Says which statement is running, for the functions that it calls, and which `return` gave the answer.
    fn mark_statement(&mut self, node: Node, caller: &str) {
        let prefix = self.probes.prefix;
        let is_in_block = matches!(node.parent().kind(), "compound_statement" | "block" | "constructor_body");
        let is_statement = matches!(
            node.kind(),
            "expression_statement" | "if_statement" | "while_statement" | "declaration" | "local_variable_declaration"
        );
        if node.kind() == "return_statement" {
            let site = self.add_site(node, SiteKind::Other);
            self.wrap(node.bytes(), format!("{{ {prefix}leave({site}, {caller}); "), " }".into());
        } else if is_in_block && is_statement {
            let site = self.add_site(node, SiteKind::Other);
            self.wrap(node.bytes(), format!("{prefix}at({site}); "), String::new());
        }
    }

    fn record_square<'t>(&mut self, node: Node<'t>, scope: &mut Scope<'t>) {
        let subscript = |node: Node<'t>| (self.probes.subscript)(unbracketed(node));
        let row_of =
            |node: Node<'t>| subscript(node).filter(|row| subscript(row.of).is_none() && !is_literal(row.index));
        if let Some(col) = (self.probes.subscript)(node).filter(|col| !is_literal(col.index)) {
            let writes = col.stores || self.is_assigned(node);
            if let Some(row) = row_of(col.of) {
                let site = self.add_site(node, SiteKind::Other);
                self.record_index(row.index, site, Part::Row, writes, &scope.caller);
                self.record_index(col.index, site, Part::Col, writes, &scope.caller);
            } else if let Some((row_index, kept)) = scope.rows.get_mut(col.of.text()) {
                let site = kept.unwrap_or_else(|| self.add_site(node, SiteKind::Other));
                if kept.replace(site).is_none() {
                    self.record_index(*row_index, site, Part::Row, false, &scope.caller);
                }
                self.record_index(col.index, site, Part::ColOfKeptRow, writes, &scope.caller);
            }
        } else if let Some(parts) = flat_index(node) {
            let writes = (self.probes.subscript)(enclosing(node)).is_some() && self.is_assigned(enclosing(node));
            let site = self.add_site(node, SiteKind::FlatSquare);
            for (index, part) in parts.into_iter().zip([Part::Factor, Part::OtherFactor, Part::Offset]) {
                self.record_index(index, site, part, writes, &scope.caller);
            }
        } else if node.is(Lexeme::Name)
            && let Some(variable) = (self.grammar.binding)(node)
        {
            match variable.value.and_then(row_of) {
                Some(row) => scope.rows.insert(node.text(), (row.index, None)),
                None => scope.rows.remove(node.text()),
            };
        }
    }

    /// Whether the element, or a field or an element of it, is given a value.
    fn is_assigned(&self, element: Node) -> bool {
        let is_within = |node: &Node| {
            let is_field = matches!(node.parent().kind(), "field_expression" | "field_access");
            is_field || (self.probes.subscript)(node.parent()).is_some_and(|outer| outer.of.place == node.place)
        };
        let whole = std::iter::successors(Some(element), |node| is_within(node).then(|| node.parent())).take(4).last();
        whole.is_some_and(|whole| {
            whole.parent().kind() == "update_expression"
                || whole.parent().kind() == "assignment_expression" && whole.role() == "left"
        })
    }

    fn record_index(&mut self, index: Node, site: usize, part: Part, writes: bool, caller: &str) {
        let (prefix, part, writes) = (self.probes.prefix, part as u8, u8::from(writes));
        self.wrap(index.bytes(), format!("{prefix}index({site}, {part}, {writes}, {caller}, ("), "))".into());
    }

    /// The parser leaves a macro's text unread, so it is parsed here as the body of a function.
    fn rewrite_macro(&mut self, body: Node) {
        const OPENING: &str = "void f(void) {";
        let function = format!("{OPENING}{};}}", body.text().replace("\\\n", "  "));
        let tree = (self.adding == Adding::Squares).then(|| Tree::of(self.grammar, &function));
        let Some(tree) = tree.filter(|tree| tree.fault.is_none()) else { return };
        let (first_edit, first_site) = (self.edits.len(), self.sites.len());
        let mut scope = Scope { body: 0..function.len(), caller: "0".into(), rows: HashMap::new() };
        tree.root().descendants().for_each(|node| self.record_square(node, &mut scope));
        let in_file = |offset: usize| offset + body.bytes().start - OPENING.len();
        for edit in &mut self.edits[first_edit..] {
            edit.bytes = in_file(edit.bytes.start)..in_file(edit.bytes.end);
        }
        self.sites[first_site..].iter_mut().for_each(|site| site.line = body.line());
    }

    fn add_site(&mut self, node: Node, kind: SiteKind) -> usize {
        self.sites.push(Site { line: node.line(), kind });
        self.first_site + self.sites.len() - 1
    }

    fn wrap(&mut self, bytes: Range<usize>, before: String, after: String) {
        self.edits.push(Edit { bytes, before, after, replaces: false });
    }
}

fn unbracketed(mut node: Node) -> Node {
    while let Some(inner) = node.children().nth(1).filter(|_| node.kind() == "parenthesized_expression") {
        node = inner;
    }
    node
}

/// The subscript that `index` may be the index of. C++ has a list between the two.
fn enclosing(index: Node) -> Node {
    if index.parent().kind() == "subscript_argument_list" { index.parent().parent() } else { index.parent() }
}

/// Tables of directions and lists of pairs are indexed by such numbers, and a walk never is.
fn is_literal(index: Node) -> bool {
    unbracketed(index).is(Lexeme::Number)
}

/// The two factors and the offset of `row * cols + col`, in either order.
fn flat_index<'t>(sum: Node<'t>) -> Option<[Node<'t>; 3]> {
    let operands = |node: Node<'t>, operator: &str| {
        let node = Some(unbracketed(node)).filter(|node| node.kind() == "binary_expression")?;
        (node.field("operator")?.text() == operator).then_some([node.field("left")?, node.field("right")?])
    };
    let [left, right] = operands(sum, "+").filter(|_| sum.kind() == "binary_expression")?;
    let ([one, other], offset) = match (operands(left, "*"), operands(right, "*")) {
        (Some(factors), None) => (factors, right),
        (None, Some(factors)) => (factors, left),
        _ => return None,
    };
    let is_variable = |node: Node| {
        let is_name = |part: Node| part.is(Lexeme::Name) && part.text().contains(char::is_lowercase);
        node.descendants().any(is_name) && !node.text().contains(['"', '\'']) && !node.text().contains("sizeof")
    };
    let is_small = |node: Node| node.text().parse().is_ok_and(|number: usize| number < SHORTEST_LITERAL_ROW);
    let names_square = is_variable(offset) && (is_variable(one) || is_variable(other));
    (names_square && !is_small(one) && !is_small(other)).then_some([one, other, offset])
}

/// Edits never cross. Of two around the same bytes, the earlier goes outside.
fn apply(text: &str, edits: &[Edit]) -> String {
    let mut pieces = Vec::new();
    for (order, Edit { bytes, before, after, replaces }) in (0isize..).zip(edits) {
        let (length, resumes_at) = (bytes.len() as isize, if *replaces { bytes.end } else { bytes.start });
        pieces.push(((bytes.end, Reverse(true), length, -order), after, bytes.end));
        pieces.push(((bytes.start, Reverse(false), -length, order), before, resumes_at));
    }
    pieces.sort_by_key(|(place, ..)| *place);
    let (mut rewritten, mut copied_to) = (String::new(), 0);
    for ((at, ..), piece, resumes_at) in pieces {
        rewritten += text.get(copied_to..at).unwrap_or_default();
        rewritten += piece;
        rewritten.extend(text.get(at..resumes_at).unwrap_or_default().matches('\n'));
        copied_to = copied_to.max(resumes_at);
    }
    rewritten + text.get(copied_to..).unwrap_or_default()
}
