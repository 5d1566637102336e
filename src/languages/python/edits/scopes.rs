//! The names of a file: where each is bound, and what its uses say that it holds.

use std::collections::{BTreeMap, BTreeSet};

use super::{ancestors, operands};
use crate::syntax::{Node, Tree};

/// Of the whole file, which is also a scope.
pub const MODULE: usize = 0;
/// Deeper than this, an expression was not written by hand.
const DEEPEST: usize = 100;

#[derive(Default)]
pub struct Variable {
    /// The byte at which it is first bound.
    pub bound_at: usize,
    pub is_parameter: bool,
    pub reads: usize,
    pub is_number: bool,
    pub is_collection: bool,
    /// How many parameters it takes, if it is a function or a class.
    pub takes: Option<usize>,
}

#[derive(Default)]
pub struct Scopes<'t> {
    /// By the place of their function.
    variables: BTreeMap<usize, BTreeMap<&'t str, Variable>>,
    /// Names that are written side by side, as a row and a column are.
    pairs: BTreeSet<(&'t str, &'t str)>,
    /// Those after a dot, and those of methods, with whether the file itself defines each.
    pub attributes: BTreeMap<&'t str, bool>,
    /// Those that are read where nothing binds them.
    pub unbound: BTreeSet<&'t str>,
    functions: BTreeSet<&'t str>,
}

/// The functions round a node, from the inside out, and then the module.
pub fn scopes_of(node: Node) -> impl Iterator<Item = usize> {
    // A function's own name belongs to the scope outside it.
    let around = ancestors(node).take(DEEPEST).skip(if node.role() == "name" { 2 } else { 1 });
    around.filter(|above| above.kind() == "function_definition").map(|above| above.place).chain([MODULE])
}

/// Whether an identifier names a variable, and not an attribute or a keyword argument.
pub fn is_variable(node: Node) -> bool {
    node.kind() == "identifier"
        && node.role() != "attribute"
        && !(node.role() == "name" && node.parent().kind() == "keyword_argument")
}

pub fn is_binding(node: Node) -> bool {
    let is_pattern = |above: &Node| matches!(above.parent().kind(), "pattern_list" | "tuple_pattern" | "list_pattern");
    let whole = ancestors(node).find(|above| !is_pattern(above)).unwrap_or(node);
    match whole.parent().kind() {
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => whole.role() == "left",
        "parameters" | "lambda_parameters" | "typed_parameter" | "as_pattern_target" | "list_splat_pattern" => true,
        "dotted_name" | "aliased_import" => true,
        _ => whole.role() == "name",
    }
}

impl<'t> Scopes<'t> {
    pub fn of(tree: &'t Tree) -> Scopes<'t> {
        let mut scopes = Scopes::default();
        let names = || tree.root().descendants().filter(|node| node.kind() == "identifier");
        let mut shared = BTreeSet::new();
        for node in names() {
            let (parent, own) = (node.parent(), scopes_of(node).next().unwrap_or(MODULE));
            if matches!(parent.kind(), "global_statement" | "nonlocal_statement") {
                shared.insert((own, node.text()));
                if parent.kind() == "global_statement" {
                    scopes.variables.entry(MODULE).or_default().entry(node.text()).or_default();
                }
            } else if node.role() == "attribute" {
                *scopes.attributes.entry(node.text()).or_default() |= is_binding(parent);
            } else if is_variable(node) && is_binding(node) && !shared.contains(&(own, node.text())) {
                scopes.bind(node, own);
            }
        }
        names().filter(|node| is_variable(*node)).for_each(|node| scopes.note_use(node));
        for list in tree.root().descendants() {
            scopes.note_pairs(list);
        }
        scopes
    }

    fn bind(&mut self, node: Node<'t>, scope: usize) {
        let parent = node.parent();
        let is_definition = matches!(parent.kind(), "function_definition" | "class_definition");
        if is_definition {
            self.functions.insert(node.text());
            if ancestors(parent).skip(1).take(3).any(|above| above.kind() == "class_definition") {
                self.attributes.insert(node.text(), true);
                return;
            }
        }
        let is_import = matches!(parent.kind(), "dotted_name" | "aliased_import");
        let takes = parent.field("parameters").map_or(usize::MAX, |list| operands(list).len());
        self.variables.entry(scope).or_default().entry(node.text()).or_insert(Variable {
            bound_at: node.bytes().start,
            is_parameter: ancestors(node).take(3).any(|above| above.kind() == "parameters"),
            takes: (is_definition || is_import).then_some(takes),
            ..Variable::default()
        });
    }

    fn note_use(&mut self, node: Node<'t>) {
        let Some(scope) = self.home(node) else {
            self.unbound.insert(node.text());
            return;
        };
        let Some(variable) = self.variables.get_mut(&scope).and_then(|all| all.get_mut(node.text())) else { return };
        let parent = node.parent();
        let callee = || parent.parent().field("function").map_or("", Node::text);
        let has_operator = |signs: &[&str]| parent.children().any(|child| signs.contains(&child.kind()));
        let value = if node.role() == "left" { parent.field("right").map_or("", Node::kind) } else { "" };
        variable.reads += usize::from(!is_binding(node));
        match parent.kind() {
            "subscript" if node.role() == "value" => variable.is_collection = true,
            "attribute" => variable.is_collection = true,
            "for_statement" | "for_in_clause" if node.role() == "right" => variable.is_collection = true,
            "argument_list" if callee() == "len" => variable.is_collection = true,
            "argument_list" if callee() == "range" => variable.is_number = true,
            "comparison_operator" if has_operator(&["<", "<=", ">", ">="]) => variable.is_number = true,
            "binary_operator" if has_operator(&["-", "//", "/"]) => variable.is_number = true,
            "assignment" | "augmented_assignment" if value == "integer" => variable.is_number = true,
            "assignment" if ["list", "dictionary", "set"].iter().any(|kind| value.starts_with(kind)) => {
                variable.is_collection = true;
            }
            _ => {}
        }
    }

    fn note_pairs(&mut self, list: Node<'t>) {
        let items = match list.kind() {
            "pattern_list" | "tuple_pattern" | "parameters" | "tuple" | "expression_list" | "argument_list" => {
                operands(list)
            }
            "subscript" => {
                let inner = list.field("value").and_then(|value| value.field("subscript"));
                inner.into_iter().chain(list.field("subscript")).collect()
            }
            _ => return,
        };
        for pair in items.windows(2).filter(|pair| pair.iter().all(|item| item.kind() == "identifier")) {
            self.pairs.extend([(pair[0].text(), pair[1].text()), (pair[1].text(), pair[0].text())]);
        }
    }

    /// The scope that binds an identifier.
    pub fn home(&self, node: Node) -> Option<usize> {
        scopes_of(node).find(|scope| self.get(*scope, node.text()).is_some())
    }

    pub fn get(&self, scope: usize, name: &str) -> Option<&Variable> {
        self.variables.get(&scope)?.get(name)
    }

    pub fn variable(&self, node: Node) -> Option<&Variable> {
        self.get(self.home(node)?, node.text())
    }

    pub fn bound_in(&self, scope: usize) -> impl Iterator<Item = (&'t str, &Variable)> {
        self.variables.get(&scope).into_iter().flatten().map(|(name, variable)| (*name, variable))
    }

    pub fn are_paired(&self, one: &'t str, other: &'t str) -> bool {
        self.pairs.contains(&(one, other))
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.functions.contains(name)
    }

    pub fn may_be_number(&self, node: Node) -> bool {
        self.variable(node)
            .is_some_and(|variable| variable.takes.is_none() && (variable.is_number || !variable.is_collection))
    }

    pub fn may_be_collection(&self, node: Node) -> bool {
        let is_assigned = node.parent().kind() == "assignment";
        self.variable(node).is_some_and(|variable| {
            variable.takes.is_none() && (variable.is_collection || is_assigned && !variable.is_number)
        })
    }
}
