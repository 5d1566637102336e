//! Reads the methods and classes of a Java file. The harness learns their types by reflection.

use std::collections::HashMap;

use super::grammar::GRAMMAR;
use crate::runtime::{Function, Line, Outline, Role, Signature};
use crate::syntax::{self, Definition, Node, Tree};
use crate::text::single_spaced;

pub fn outline(path: &str, text: &str) -> Outline {
    let tree = Tree::of(&GRAMMAR, text);
    let methods = tree.root().descendants().filter(|node| node.kind() == "method_declaration");
    let methods: HashMap<usize, Node> =
        methods.filter_map(|node| Some((node.field("name")?.bytes().start, node))).collect();
    let mut definitions = syntax::Outline::read(&GRAMMAR, &tree).definitions;
    // Of two with one name the later is taken, and a stub is the less likely.
    definitions.sort_by_key(|definition| !definition.is_stub);
    let mut outline = Outline::default();
    for Definition { name, line, is_class, class, name_at, .. } in definitions {
        let at = Line { file: path.into(), line };
        let function = Function { defined_as: name.clone(), name, at, ..Function::default() };
        if is_class {
            outline.classes.push(function);
        } else if function.name != "main" && Some(&function.name) != class.as_ref() {
            let function = Function { owner: class, ..function };
            outline
                .functions
                .push(methods.get(&name_at).and_then(|method| describe(*method, &function)).unwrap_or(function));
        }
    }
    outline
}

fn describe(method: Node, function: &Function) -> Option<Function> {
    let (result, list) = (method.field("type")?, method.field("parameters")?);
    let name = |parameter: Node| {
        Some(parameter.child("variable_declarator").unwrap_or(parameter).field("name")?.text().into())
    };
    let parameters: Vec<String> = list.children().filter_map(name).collect();
    let heading = format!("{} {}{}", result.text(), function.name, list.text());
    let declarations = list.children().filter(|node| name(*node).is_some()).map(|node| single_spaced(node.text()));
    let count = parameters.len();
    let signature = Some(Signature {
        text: single_spaced(&heading),
        roles: vec![Role::Argument; count],
        declarations: declarations.collect(),
    });
    Some(Function { parameters, fewest: count, most: Some(count), signature, ..function.clone() })
}

/// The name by which the virtual machine knows the class of `function`, without its package.
pub fn class_of(definitions: &[Definition], function: &Function) -> Option<String> {
    let method = definitions.iter().find(|method| method.line == function.at.line && method.name == function.name)?;
    let around = std::iter::successors(method.inside, |&place| definitions[place].inside);
    let mut classes: Vec<&str> = around.map(|place| &*definitions[place].name).collect();
    classes.reverse();
    (!classes.is_empty()).then(|| classes.join("$"))
}
