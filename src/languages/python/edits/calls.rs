//! A near method, a call that is never made, and a list that is shared or back to front.

use super::scopes::Scopes;
use super::{Edits, Offer, operands};
use crate::syntax::Node;
use crate::types::SlipKind::*;

/// Any name of a family may have been meant for another.
#[rustfmt::skip]
const FAMILIES: &[&[&str]] = &[
    &["append", "extend", "appendleft", "add", "push", "put"], &["add", "update"], &["pop", "popleft", "get"],
    &["remove", "discard", "pop"], &["add", "remove", "discard"], &["min", "max"], &["any", "all"],
    &["sort", "reverse"], &["sorted", "reversed", "list"], &["list", "tuple", "set"], &["list", "deque"],
    &["keys", "values", "items"], &["split", "splitlines"], &["strip", "rstrip", "lstrip"], &["upper", "lower"],
    &["index", "find", "count"], &["find", "rfind"], &["startswith", "endswith"], &["randint", "randrange"],
    &["choice", "shuffle"], &["copy", "deepcopy"], &["floor", "ceil"], &["int", "round", "float", "str"],
    &["read", "readline", "readlines"], &["Stack", "Queue", "PriorityQueue", "LifoQueue"], &["heappush", "heappushpop"],
];

pub fn offer(edits: &mut Edits, node: Node, scopes: &Scopes) {
    match node.kind() {
        "call" => call(edits, node),
        "attribute" if node.role() != "function" && node.role() != "left" && node.role() != "object" => {
            let name = node.field("attribute").map_or("", Node::text);
            let is_method = FAMILIES.iter().any(|family| family.contains(&name)) || scopes.is_function(name);
            edits.wrap(node, "", "()", Offer(Method, 1, if is_method { 0.5 } else { 4.5 }));
        }
        "binary_operator" => repeated_row(edits, node),
        _ => {}
    }
    copy(edits, node, scopes);
    reverse(edits, node);
}

fn call(edits: &mut Edits, node: Node) {
    let (Some(function), Some(list)) = (node.field("function"), node.field("arguments")) else { return };
    let (name, arguments) = (function.field("attribute").unwrap_or(function), operands(list));
    for family in FAMILIES.iter().filter(|family| family.contains(&name.text())) {
        for (place, other) in family.iter().enumerate() {
            edits.replace(name, other, Offer(Method, 1, if place < 3 { 2.0 } else { 3.0 }));
        }
    }
    let mut rewrite = |text: &str, size, rarity| {
        edits.splice(node, name.bytes().start..list.bytes().end, text, Offer(Method, size, rarity));
    };
    match (name.text(), &arguments.iter().map(|argument| argument.text()).collect::<Vec<_>>()[..]) {
        ("pop", []) => rewrite("pop(0)", 1, 0.5),
        ("pop", ["0"]) => {
            [("pop()", 1), ("popleft()", 2)].into_iter().for_each(|(call, size)| rewrite(call, size, 0.5))
        }
        ("pop", ["-1"]) => rewrite("pop(0)", 1, 0.5),
        ("popleft", []) => rewrite("pop(0)", 2, 2.5),
        ("append", [item]) => rewrite(&format!("insert(0, {item})"), 3, 3.5),
        ("insert", ["0", item]) => rewrite(&format!("append({item})"), 3, 2.0),
        ("split", []) => rewrite("splitlines()", 1, 1.5),
        ("strip" | "rstrip", []) => rewrite(&format!("{}(\"\\n\")", name.text()), 1, 2.0),
        ("append" | "add" | "push" | "put", [_, _, ..]) => {
            rewrite(&format!("{}({})", name.text(), list.text()), 2, 3.0)
        }
        _ => {}
    }
    if let ([only], "abs" | "sorted" | "reversed" | "set" | "str" | "int") = (&arguments[..], function.text()) {
        edits.replace(node, only.text(), Offer(Method, 3, 4.0));
    }
}

/// `[row] * count` holds one row many times.
fn repeated_row(edits: &mut Edits, node: Node) {
    let (Some(left), Some(right)) = (node.field("left"), node.field("right")) else { return };
    if let ("list", [row], Some("*")) = (left.kind(), &operands(left)[..], node.field("operator").map(Node::text))
        && matches!(row.kind(), "list" | "binary_operator" | "list_comprehension" | "identifier" | "call")
    {
        let count = if right.kind() == "parenthesized_expression" { operands(right).pop() } else { None };
        let row = if row.kind() == "identifier" { format!("{}[:]", row.text()) } else { row.text().into() };
        edits.replace(node, &format!("[{row} for _ in range({})]", count.unwrap_or(right).text()), Offer(Copy, 3, 1.0));
    }
}

fn copy(edits: &mut Edits, node: Node, scopes: &Scopes) {
    let is_handed_on = match node.parent().kind() {
        "assignment" | "for_statement" => node.role() == "right",
        "argument_list" => node.parent().parent().field("function").is_some_and(|function| function.text() != "len"),
        "tuple" | "list" | "return_statement" | "expression_list" => true,
        _ => node.role() == "body",
    };
    let is_whole_slice = node.kind() == "subscript" && node.text().ends_with("[:]");
    let is_shallow = is_whole_slice || node.kind() == "call" && node.text().ends_with(".copy()");
    if is_shallow {
        let grid = node.text().trim_end_matches("[:]").trim_end_matches(".copy()");
        edits.replace(node, &format!("[row[:] for row in {grid}]"), Offer(Copy, 4, 2.5));
    }
    let is_list = match node.kind() {
        "identifier" => scopes.may_be_collection(node) || node.role() == "body",
        kind => matches!(kind, "attribute" | "subscript") && node.parent().kind() == "assignment" && !is_whole_slice,
    };
    if is_handed_on && is_list {
        let rarity = if node.parent().kind() == "assignment" { 2.0 } else { 3.5 };
        edits.wrap(node, "", ".copy()", Offer(Copy, 2, rarity));
        edits.wrap(node, "list(", ")", Offer(Copy, 2, rarity + 0.5));
        edits.wrap(node, "[row[:] for row in ", "]", Offer(Copy, 4, rarity + 1.0));
    }
}

fn reverse(edits: &mut Edits, node: Node) {
    if let Some(forwards) = node.text().strip_suffix("[::-1]")
        && node.kind() == "subscript"
    {
        edits.replace(node, forwards, Offer(Order, 2, 2.0));
    } else if matches!(node.kind(), "identifier" | "call" | "list") {
        match node.parent().kind() {
            "return_statement" => edits.wrap(node, "", "[::-1]", Offer(Order, 2, 2.5)),
            "for_statement" if node.role() == "right" => edits.wrap(node, "reversed(", ")", Offer(Order, 2, 4.5)),
            _ => {}
        }
    }
}
