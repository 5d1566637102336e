//! Whole lines: their indentation, a `return` or a `global` that is missing, and a line too many.

use std::collections::BTreeSet;

use super::scopes::{MODULE, Scopes, scopes_of};
use super::{Edits, Offer, ancestors, indentation, is_statement, operands};
use crate::syntax::Node;
use crate::types::SlipKind::*;

const MOST_RETURNED: usize = 16;

pub fn offer(edits: &mut Edits, node: Node, scopes: &Scopes) {
    match node.kind() {
        "break_statement" => {
            edits.replace(node, "continue", Offer(Flow, 1, 1.5));
            edits.replace(node, "return", Offer(Flow, 1, 3.0));
        }
        "continue_statement" => edits.replace(node, "break", Offer(Flow, 1, 1.5)),
        "pass_statement" => {
            ["continue", "break", "return"].iter().for_each(|keyword| edits.replace(node, keyword, Offer(Flow, 1, 2.0)))
        }
        "if" if node.parent().kind() == "if_statement" => {
            edits.replace(node, "elif", Offer(Flow, 1, 3.0));
            edits.replace(node, "while", Offer(Flow, 1, 3.5));
        }
        "elif" | "while" => edits.replace(node, "if", Offer(Flow, 1, 3.0)),
        "return_statement" => returning(edits, node, scopes),
        "expression_statement" => unreturned(edits, node),
        "function_definition" => shared_names(edits, node, scopes),
        "block" => ending(edits, node, scopes),
        _ => {}
    }
    let begins_line =
        edits.starts[node.line() - 1] + indentation(edits.text_of(node.line())).len() == node.bytes().start;
    if begins_line && (is_statement(node) || matches!(node.kind(), "else_clause" | "elif_clause")) {
        indent(edits, node);
        remove(edits, node);
    }
}

/// The variables that a function could give back, and how rare it is to forget each.
fn returnable<'t>(node: Node, scopes: &Scopes<'t>) -> Vec<(&'t str, f64)> {
    let scope = scopes_of(node).next().filter(|scope| *scope != MODULE);
    let own = scope.into_iter().flat_map(|scope| scopes.bound_in(scope));
    let own = own.filter(|(_, variable)| variable.takes.is_none() && variable.bound_at < node.bytes().end);
    let mut all: Vec<_> = own
        .map(|(name, variable)| (name, f64::from(!variable.is_collection) + f64::from(variable.is_parameter) / 2.0))
        .collect();
    all.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    all.truncate(MOST_RETURNED);
    all.extend([("True", 0.5), ("False", 0.5), ("[]", 1.5)]);
    all
}

fn returning(edits: &mut Edits, node: Node, scopes: &Scopes) {
    let value = operands(node).pop();
    let is_empty =
        value.is_none_or(|value| matches!(value.text(), "None" | "[]" | "False" | "-1" | "0" | "\"\"" | "''"));
    if is_empty {
        for (name, rarity) in returnable(node, scopes).into_iter().chain([("None", 0.0), ("-1", 1.5)]) {
            let usual = if value.is_none() { 2.0 } else { 3.0 };
            edits.replace(node, &format!("return {name}"), Offer(Return, 1, usual + rarity));
        }
    }
    if is_empty && ancestors(node).any(|above| matches!(above.kind(), "for_statement" | "while_statement")) {
        ["continue", "break"].iter().for_each(|jump| edits.replace(node, jump, Offer(Flow, 2, 3.0)));
    }
    if let Some(call) = value.filter(|value| value.kind() == "call") {
        edits.replace(node, call.text(), Offer(Return, 1, 3.0));
    }
}

/// A value that is worked out or printed, and then dropped.
fn unreturned(edits: &mut Edits, node: Node) {
    let values = operands(node);
    let Some(value) = values.first().filter(|value| !value.kind().ends_with("assignment")) else { return };
    if scopes_of(node).next() == Some(MODULE) {
        return;
    }
    let is_last = node.parent().children().last().is_some_and(|last| last.place == node.place);
    let next = node.parent().children().skip_while(|other| other.place != node.place).nth(1);
    let leaves_next = next.is_some_and(|next| matches!(next.kind(), "return_statement" | "break_statement"));
    let printed = if value.field("function").is_some_and(|function| function.text() == "print") {
        value.field("arguments")
    } else {
        None
    };
    match printed.map(operands).as_deref() {
        // Elsewhere it would cut off the statements below, and that may hide any fault in them.
        Some([only]) if is_last || leaves_next => {
            edits.replace(node, &format!("return {}", only.text()), Offer(Return, 1, 2.0))
        }
        Some(_) => {}
        None if value.kind() != "call" => edits.wrap(node, "return ", "", Offer(Return, 1, 0.0)),
        None => edits.wrap(node, "return ", "", Offer(Return, 1, if is_last { 1.5 } else { 3.0 })),
    }
}

/// What may be missing at the end of a function or of a branch.
fn ending(edits: &mut Edits, block: Node, scopes: &Scopes) {
    let (Some(last), owner) = (block.children().last(), block.parent()) else { return };
    let jumps = ["return_statement", "break_statement", "continue_statement", "raise_statement"];
    let usual = match owner.kind() {
        _ if jumps.contains(&last.kind()) || last.line() == owner.line() => return,
        "function_definition" if block.descendants().all(|inner| inner.kind() != "return") => 1.5,
        "function_definition" => 2.5,
        "if_statement" | "elif_clause" | "else_clause" => 4.0,
        _ => return,
    };
    let (margin, end) = (indentation(edits.text_of(last.line())), edits.last_line(last));
    let mut add = |text: &str, offer| {
        edits.push(end + 1, (false, Some(format!("{margin}{text}"))), offer, last.line()..=end.max(last.line()));
    };
    if scopes_of(last).next() != Some(MODULE) {
        for (name, rarity) in returnable(last, scopes) {
            add(&format!("return {name}"), Offer(Return, 2, usual + rarity));
        }
        add("return", Offer(Return, 2, 3.0));
    }
    if ancestors(owner).any(|above| matches!(above.kind(), "for_statement" | "while_statement")) {
        ["break", "continue"].iter().for_each(|jump| add(jump, Offer(Flow, 2, 3.0)));
    }
}

/// A name that a function sets, and that is also known outside it.
fn shared_names(edits: &mut Edits, function: Node, scopes: &Scopes) {
    let Some(body) = function.field("body") else { return };
    let Some(first) = body
        .children()
        .find(|statement| !super::is_never_run(*statement))
        .filter(|statement| statement.line() > function.line())
    else {
        return;
    };
    let (margin, reach) = (indentation(edits.text_of(first.line())), edits.reach(function));
    let (mut globals, mut nonlocals) = (Vec::new(), Vec::new());
    for (name, _) in
        scopes.bound_in(function.place).filter(|(_, variable)| !variable.is_parameter && variable.takes.is_none())
    {
        match scopes_of(function).find(|scope| scopes.get(*scope, name).is_some()) {
            Some(MODULE) => globals.push(name),
            Some(_) => nonlocals.push(name),
            None => globals.extend(scopes.unbound.contains(name).then_some(name)),
        }
    }
    for (keyword, names) in [("global", globals), ("nonlocal", nonlocals)] {
        let together = (names.len() > 1).then(|| (names.join(", "), names.len()));
        for (listed, count) in names.iter().map(|name| (name.to_string(), 1)).chain(together) {
            let line = Some(format!("{margin}{keyword} {listed}"));
            edits.push(first.line(), (false, line), Offer(Global, 1 + count, 1.0), reach.clone());
        }
    }
}

/// To the level of any block that is open above it. Python says which of those it can read.
fn indent(edits: &mut Edits, node: Node) {
    let (line, text) = (node.line(), edits.text_of(node.line()));
    let earlier = node.parent().children().take_while(|sibling| sibling.place < node.place).last();
    let mut inside = earlier;
    let mut levels = BTreeSet::new();
    while let Some(at) = inside {
        levels.insert(indentation(edits.text_of(at.line())));
        inside = at.children().last();
    }
    let is_last = node.parent().children().last().is_some_and(|last| last.place == node.place);
    if is_last && earlier.is_some() {
        levels.extend(ancestors(node).map(|above| indentation(edits.text_of(above.line()))));
    }
    let is_clause = !is_statement(node);
    if node.child("block").is_some() && !is_clause {
        return;
    }
    let (own, first) = (indentation(text), earlier.map_or(line, Node::line).min(line));
    for level in levels {
        let rarity = if level.len().abs_diff(own.len()) <= 4 { 1.5 } else { 2.5 };
        // Where it moves out of a branch, it may run when nothing near it did.
        let first = if level.len() < own.len() { node.parent().parent().line().min(first) } else { first };
        let moved = Some([level, &text[own.len()..]].concat());
        edits.push(line, (true, moved), Offer(Indentation, 1, rarity), first..=line);
    }
}

fn remove(edits: &mut Edits, node: Node) {
    let (line, is_alone) = (node.line(), node.parent().children().count() == 1);
    if is_statement(node) && node.child("block").is_none() && edits.last_line(node) == line && !is_alone {
        let reach = if node.kind() == "global_statement" { edits.reach(node.parent().parent()) } else { line..=line };
        edits.push(line, (true, None), Offer(Statement, 2, 2.5), reach);
    }
}
