//! One file or one folder a student, named after them.

use super::{Claim, Node, take};
use crate::intake::gather::{Form, as_program, form_of};
use crate::intake::limits;
use crate::intake::tree::Kind;
use crate::model::Language;

pub fn claims(nodes: &mut Vec<Node>, functions: &[String]) -> Vec<Claim> {
    let is_program = |node: &Node| {
        let form = form_of(&node.name).1;
        form == Form::Text
            && node.read(limits::TEXT_FILE_BYTES).is_ok_and(|bytes| as_program(form, &bytes, functions).is_some())
    };
    let mut work = take(nodes, |node| (is_work(node) || is_program(node)).then(|| node.clone()));
    // Where names clash, the first keeps the short one.
    work.sort_by_key(|node| (!node.is_folder()).then(|| form_of(&node.name).1));
    let claim = |(index, node): (usize, Node)| Claim {
        owner: format!("plain/{index}"),
        id: stem(&node).into(),
        node: Some(node),
        ..Claim::default()
    };
    work.into_iter().enumerate().map(claim).collect()
}

pub fn is_work(node: &Node) -> bool {
    match node.kind() {
        Kind::File => match form_of(&node.name).1 {
            Form::Source => !Language::is_header(&node.name),
            form => matches!(form, Form::Python | Form::Notebook | Form::Zip | Form::Document),
        },
        Kind::Folder | Kind::Special => true,
        // An escaping path at the top of the class's zip is nobody's.
        Kind::Unsafe(_) => !node.name.contains('/'),
    }
}

pub fn stem(node: &Node) -> &str {
    let stem = form_of(&node.name).0;
    if node.is_folder() || stem.is_empty() { &node.name } else { stem.strip_suffix(".tar").unwrap_or(stem) }
}
