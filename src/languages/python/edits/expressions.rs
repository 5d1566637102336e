//! Operators, comparisons, constants, conditions, and things in the wrong order.

use std::collections::BTreeSet;

use super::scopes::Scopes;
use super::{Edits, Offer, operands};
use crate::syntax::{Node, Tree};
use crate::types::SlipKind::*;

const MOST_SYMBOLS: usize = 12;
const MOST_SWAPPED: usize = 8;

/// What each operator may have been meant for, the likeliest first.
#[rustfmt::skip]
const OPERATORS: &[(&str, &[&str])] = &[
    ("+", &["-", "*"]), ("-", &["+"]), ("*", &["+", "//", "**"]), ("/", &["//", "*"]), ("//", &["/", "*", "%"]),
    ("%", &["//"]), ("**", &["*"]), ("^", &["**", "|", "&"]), ("&", &["|", "and"]), ("|", &["&", "^", "or"]),
    ("<<", &[">>"]), (">>", &["<<"]), ("and", &["or"]), ("or", &["and"]),
    ("+=", &["-=", "="]), ("-=", &["+=", "="]), ("*=", &["+="]), ("/=", &["//="]), ("//=", &["/=", "*="]),
    ("|=", &["&=", "=", "^="]), ("&=", &["|=", "=", "^="]), ("^=", &["|=", "&="]),
];
#[rustfmt::skip]
const COMPARISONS: &[(&str, &[&str])] = &[
    ("<", &["<=", ">", ">=", "==", "!="]), ("<=", &["<", ">=", ">", "=="]),
    (">", &[">=", "<", "<=", "==", "!="]), (">=", &[">", "<=", "<", "=="]),
    ("==", &["!=", ">=", "<=", "in", "<", ">"]), ("!=", &["==", "<", ">", "not in"]),
    ("in", &["not in", "=="]), ("not in", &["in", "!="]), ("is", &["is not", "=="]), ("is not", &["is", "!="]),
];

/// The file's strings of one character, as they are written.
pub fn symbols<'t>(tree: &'t Tree) -> Vec<&'t str> {
    let all: BTreeSet<&str> = tree.tokens().filter(|token| is_symbol(*token)).map(Node::text).collect();
    all.into_iter().take(MOST_SYMBOLS).collect()
}

fn is_symbol(node: Node) -> bool {
    node.kind() == "string" && (node.text().chars().count() == 3 || node.text().get(1..3) == Some("\\n"))
}

pub fn offer(edits: &mut Edits, node: Node, scopes: &Scopes, symbols: &[&str]) {
    match node.kind() {
        "binary_operator" | "boolean_operator" | "augmented_assignment" => arithmetic(edits, node),
        "comparison_operator" => comparison(edits, node),
        "integer" => integer(edits, node),
        "true" => edits.replace(node, "False", Offer(Constant, 1, 1.5)),
        "false" => edits.replace(node, "True", Offer(Constant, 1, 1.5)),
        "string" if is_symbol(node) && node.text().len() <= 6 => {
            symbols.iter().for_each(|other| edits.replace(node, other, Offer(Constant, 1, 3.5)));
        }
        "unary_operator" | "not_operator" => {
            let kind = if node.kind() == "not_operator" { Condition } else { Operator };
            node.field("argument")
                .into_iter()
                .for_each(|argument| edits.replace(node, argument.text(), Offer(kind, 1, 1.5)));
        }
        "assignment" => assignment(edits, node),
        "argument_list" | "tuple" | "list" | "expression_list" | "pattern_list" | "tuple_pattern" | "parameters" => {
            sequence(edits, node);
        }
        "subscript" => indexes(edits, node),
        "conditional_expression" => {
            if let [then, _, otherwise] = operands(node)[..] {
                edits.swap(then, otherwise, 3.0);
            }
        }
        _ => {}
    }
    negate(edits, node);
    off_by_one(edits, node, scopes);
}

fn alternatives(edits: &mut Edits, operator: Node, table: &[(&str, &[&str])], kind: crate::types::SlipKind) {
    let written = operator.text().split_whitespace().collect::<Vec<_>>().join(" ");
    let others = table.iter().find(|(known, _)| *known == written).map_or(&[][..], |(_, others)| others);
    let is_spaced = edits.source[..operator.bytes().start].ends_with(' ');
    for (place, other) in others.iter().enumerate() {
        let gap = if other.starts_with(char::is_alphabetic) && !is_spaced { " " } else { "" };
        edits.replace(operator, &[gap, other, gap].concat(), Offer(kind, 1, 1.0 + place.min(3) as f64));
    }
}

fn arithmetic(edits: &mut Edits, node: Node) {
    let (Some(left), Some(operator), Some(right)) = (node.field("left"), node.field("operator"), node.field("right"))
    else {
        return;
    };
    alternatives(edits, operator, OPERATORS, Operator);
    match operator.text() {
        "+" | "-" if right.text() == "1" => edits.replace(node, left.text(), Offer(OffByOne, 2, 1.5)),
        "+" | "-" | "/" | "//" | "%" => edits.swap(left, right, 3.0),
        "and" | "or" => {
            edits.swap(left, right, 4.0);
            edits.replace(node, left.text(), Offer(Condition, 4, 4.5));
            edits.replace(node, right.text(), Offer(Condition, 4, 4.5));
        }
        _ => {}
    }
}

fn comparison(edits: &mut Edits, node: Node) {
    for operator in node.fields("operators") {
        alternatives(edits, operator, COMPARISONS, Comparison);
        if operator.text() == "==" && super::is_statement(node.parent()) && node.parent().child("block").is_none() {
            let is_bare = node.parent().kind() == "expression_statement";
            edits.replace(operator, "=", Offer(Operator, 1, if is_bare { 0.0 } else { 6.0 }));
        }
    }
    // An upper bound alone lets an index wrap round.
    if let ([low, _], Some("<")) = (&operands(node)[..], node.field("operators").map(Node::text)) {
        edits.wrap(*low, "0 <= ", "", Offer(Comparison, 2, 4.0));
    }
}

fn integer(edits: &mut Edits, node: Node) {
    let Ok(value) = node.text().parse::<i32>().map(i64::from) else { return };
    let is_signed = node.parent().kind() == "unary_operator" && node.parent().text().starts_with('-');
    let (whole, value) = if is_signed { (node.parent(), -value) } else { (node, value) };
    let is_operand = whole.parent().kind() == "binary_operator";
    // Nobody means `% 1`, which only switches a test off.
    let is_modulus =
        whole.role() == "right" && whole.parent().field("operator").is_some_and(|operator| operator.text() == "%");
    let least = if is_modulus { 2 } else { 0 };
    for other in [value + 1, value - 1].into_iter().filter(|other| *other >= least || !is_operand) {
        // `x + 0` is better written without the sum.
        let rarity = if other == 0 && is_operand { 2.5 } else { 1.5 };
        edits.replace(whole, &other.to_string(), Offer(OffByOne, 1 + 2 * usize::from(rarity > 2.0), rarity));
    }
    if value > 0 && !is_operand {
        edits.replace(whole, &(-value).to_string(), Offer(Operator, 1, 2.0));
    }
}

fn assignment(edits: &mut Edits, node: Node) {
    let (Some(sign), Some(left), Some(right)) = (node.child("="), node.field("left"), node.field("right")) else {
        return;
    };
    if left.kind() != "pattern_list" {
        let rarity = if right.kind() == "unary_operator" { 1.0 } else { 3.0 };
        ["+=", "-=", "|="].into_iter().zip([0.0, 1.5, 2.5]).for_each(|(other, more)| {
            edits.replace(sign, other, Offer(Operator, 1, rarity + more));
        });
    }
    if left.kind() == "subscript" {
        // As in `parent[square] = next`.
        left.field("subscript").into_iter().for_each(|key| edits.swap(key, right, 3.0));
    }
}

fn sequence(edits: &mut Edits, node: Node) {
    let items = operands(node);
    if items.len() > MOST_SWAPPED {
        return;
    }
    let is_movable =
        |item: &Node| !matches!(item.kind(), "keyword_argument" | "default_parameter") && item.text() != "self";
    for (at, first) in items.iter().enumerate().filter(|(_, item)| is_movable(item)) {
        for (gap, second) in items[at + 1..].iter().enumerate().filter(|(_, item)| is_movable(item)) {
            // Where a pair is made or used is likelier to be wrong than where it is taken apart.
            let is_target = matches!(node.kind(), "pattern_list" | "tuple_pattern" | "parameters");
            edits.swap(*first, *second, 2.0 + f64::from(is_target) * 0.3 + gap.min(1) as f64 * 2.0);
        }
    }
}

fn indexes(edits: &mut Edits, node: Node) {
    let inner =
        node.field("value").filter(|value| value.kind() == "subscript").and_then(|indexed| indexed.field("subscript"));
    let own: Vec<Node> = node.fields("subscript").collect();
    match (inner, &own[..]) {
        (_, &[first, second]) | (Some(first), &[second]) => edits.swap(first, second, 1.5),
        _ => {}
    }
}

fn negate(edits: &mut Edits, node: Node) {
    let parent = node.parent();
    let is_tested = node.role() == "condition"
        || matches!(parent.kind(), "boolean_operator") && node.role() != "operator"
        || parent.kind() == "if_clause" && node.kind() != "if"
        || parent.kind() == "conditional_expression"
            && operands(parent).get(1).is_some_and(|operand| operand.place == node.place)
        || parent.kind() == "return_statement" && matches!(node.kind(), "comparison_operator" | "boolean_operator");
    match node.kind() {
        _ if !is_tested => {}
        "not_operator" => {}
        "comparison_operator" if node.fields("operators").count() == 1 => {}
        "boolean_operator" => edits.wrap(node, "not (", ")", Offer(Condition, 2, 2.5)),
        _ => edits.wrap(node, "not ", "", Offer(Condition, 1, 1.5)),
    }
}

/// Adds or takes one where a count, a bound or an index is used.
fn off_by_one(edits: &mut Edits, node: Node, scopes: &Scopes) {
    let parent = node.parent();
    let is_length = node.kind() == "call" && node.field("function").is_some_and(|function| function.text() == "len");
    let is_sum = node.kind() == "binary_operator" && node.field("right").is_some_and(|right| right.text() != "1");
    let is_name = node.kind() == "identifier" && scopes.may_be_number(node);
    if !(is_length || is_sum || is_name || matches!(node.kind(), "subscript" | "attribute" | "call")) {
        return;
    }
    let callee = || parent.parent().field("function").map_or("", Node::text);
    let rarity = match parent.kind() {
        "argument_list" if ["range", "randint", "randrange"].iter().any(|name| callee().ends_with(name)) => 2.5,
        "comparison_operator" if parent.fields("operators").any(|operator| operator.text().starts_with(['<', '>'])) => {
            3.5
        }
        "slice" => 3.0,
        "subscript" if node.role() == "subscript" => 3.5,
        "assignment" if node.role() == "right" => 3.5,
        "comparison_operator"
        | "return_statement"
        | "tuple"
        | "expression_list"
        | "argument_list"
        | "interpolation" => 4.0,
        "binary_operator" if is_length => 4.0,
        _ => return,
    };
    let rarity = rarity + if is_length || is_sum { -0.5 } else { f64::from(!is_name) };
    let is_tight =
        parent.kind() == "binary_operator" && parent.field("operator").is_some_and(|operator| operator.text() != "+");
    for step in [" + 1", " - 1"] {
        let (before, after) = if is_tight { ("(", format!("{step})")) } else { ("", step.into()) };
        edits.wrap(node, before, &after, Offer(OffByOne, 2, rarity));
    }
}
