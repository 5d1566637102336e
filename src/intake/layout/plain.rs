//! One file or one folder a student, named after them.

use super::{Claim, Node, take};
use crate::files;
use crate::intake::form::{Form, as_program, form_of, may_be_notebook, unwrapped_name};
use crate::intake::limits;
use crate::intake::notebook::Notebook;
use crate::intake::tree::Kind;
use crate::languages;

pub fn claims(nodes: &mut Vec<Node>, functions: &[String]) -> Vec<Claim> {
    let mut work = take(nodes, |node| (is_work(node) || holds_code(node, functions)).then(|| node.clone()));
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
    let name = real_name(node);
    match node.kind() {
        Kind::File => match form_of(name).1 {
            Form::Source => !languages::is_header(name),
            Form::Text | Form::Data | Form::Other => false,
            Form::Python | Form::Notebook | Form::Zip | Form::Tar | Form::Document | Form::OtherArchive => true,
        },
        Kind::Folder | Kind::Special => true,
        // An escaping path at the top of the class's archive is nobody's.
        Kind::Escaping => !node.name.contains('/'),
    }
}

/// Whether a file is somebody's program, though its name does not say so.
fn holds_code(node: &Node, functions: &[String]) -> bool {
    let is_source = |bytes: Vec<u8>| {
        let text = files::decode(&bytes);
        as_program(&bytes, functions).is_some() || text.contains("#include") || text.contains("void main(")
    };
    let is_notebook = |bytes: Vec<u8>| Notebook::read(&bytes).is_ok();
    (form_of(&node.name).1 == Form::Text && node.read(limits::TEXT_FILE_BYTES).is_ok_and(is_source))
        || (may_be_notebook(&node.name) && node.read(limits::NOTEBOOK_BYTES).is_ok_and(is_notebook))
}

fn real_name(node: &Node) -> &str {
    unwrapped_name(&node.name).unwrap_or(&node.name)
}

pub fn stem(node: &Node) -> &str {
    let stem = form_of(real_name(node)).0;
    if node.is_folder() || stem.is_empty() { &node.name } else { stem.strip_suffix(".tar").unwrap_or(stem) }
}
