//! Reads the types of a C or C++ function from its source.

use std::iter::successors;
use std::sync::LazyLock;

use regex::Regex;

use crate::runtime::{Function, Line, Outline, Role, Scope, Signature};
use crate::syntax::{self, Definition, Grammar, Lexeme, Node, Tree};
use crate::text::names::folded;
use crate::text::{pattern, single_spaced};

/// Of brackets, stars and scopes around one name.
const DEEPEST: usize = 16;

static ROWS: LazyLock<Regex> =
    pattern!(r"^(?:n|num|no|number|total|grid|maze)?(?:of)?(?:rows|height|rowsize|rowcount|size)$");
static COLS: LazyLock<Regex> =
    pattern!(r"^(?:n|num|no|number|total|grid|maze)?(?:of)?(?:cols|columns|width|colsize|colcount)$|^(?:w|cols?)$");
static BUFFER: LazyLock<Regex> = pattern!(r"path|route|trail|solution|^(?:out|res|ans|buf)");
static COUNT: LazyLock<Regex> = pattern!(r"len|count|size|^n");

/// One pointer or array of a parameter's type.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Pointer,
    Array,
}

pub struct Parameter<'t> {
    pub name: Option<Node<'t>>,
    pub declaration: Node<'t>,
    /// From the name outwards: `char *rows[]` is an array of pointers.
    pub levels: Vec<Level>,
    /// Such as `char`, with the file's own `typedef`s undone.
    pub base: &'t str,
}

/// A function's definition.
pub struct Declared<'t> {
    definition: Node<'t>,
    declarator: Node<'t>,
    name: Node<'t>,
    pub parameters: Vec<Parameter<'t>>,
}

/// The functions and the classes that a file defines.
pub fn outline(grammar: &'static Grammar, path: &str, text: &str) -> Outline {
    let tree = Tree::of(grammar, text);
    let (mut outline, declared) = (Outline::default(), Declared::all(grammar, &tree));
    let mut definitions = syntax::Outline::read(grammar, &tree).definitions;
    // Of two with one name the later is taken, and a stub is the less likely.
    definitions.sort_by_key(|definition| !definition.is_stub);
    for Definition { name, line, is_class, class, name_at, .. } in definitions {
        let at = Line { file: path.into(), line };
        let function = Function { defined_as: name.clone(), name, at, ..Function::default() };
        let is_special =
            function.name == "main" || Some(&function.name) == class.as_ref() || function.name.starts_with('~');
        if is_class {
            outline.classes.push(function);
        } else if !is_special {
            let scope = if class.is_some() { Scope::Method } else { Scope::Module };
            let place = declared.binary_search_by_key(&name_at, |declared| declared.name.bytes().start);
            let function = Function { scope, owner: class, ..function };
            outline.functions.push(place.map_or(function.clone(), |place| declared[place].describe(function)));
        }
    }
    outline
}

impl<'t> Declared<'t> {
    /// In the order of their names in the text.
    pub fn all(grammar: &Grammar, tree: &'t Tree) -> Vec<Declared<'t>> {
        let aliases: Vec<Parameter> = tree
            .root()
            .children()
            .filter(|node| node.kind() == "type_definition")
            .map(|node| parameter(node, &[]))
            .collect();
        let read = |definition: Node<'t>| {
            let name = (grammar.name_of)(definition)?;
            let declarator = around(name).find(|node| node.kind() == "function_declarator")?;
            let listed = declarator.field("parameters")?.children();
            let listed = listed.filter(|node| node.kind().ends_with("parameter_declaration") && node.text() != "void");
            Some(Declared {
                definition,
                declarator,
                name,
                parameters: listed.map(|node| parameter(node, &aliases)).collect(),
            })
        };
        let definitions = tree.root().descendants().filter(|node| node.kind() == "function_definition");
        let mut all: Vec<Declared> = definitions.filter_map(read).collect();
        all.sort_by_key(|declared| declared.name.bytes().start);
        all
    }

    pub fn is(&self, function: &Function) -> bool {
        self.name.line() == function.at.line && self.name.text() == function.name
    }

    /// With its namespaces and classes, as code at the end of the file must write it.
    pub fn full_name(&self) -> Vec<String> {
        let is_scope =
            |node: &Node| matches!(node.kind(), "namespace_definition" | "class_specifier" | "struct_specifier");
        let mut steps: Vec<String> =
            around(self.definition).filter(is_scope).filter_map(|node| Some(node.field("name")?.spelling())).collect();
        steps.reverse();
        let written = self.declarator.field("declarator").unwrap_or(self.name).spelling();
        steps.extend(written.split("::").map(String::from));
        steps
    }

    /// All that is written before its name, such as `static char *`.
    pub fn result_type(&self) -> &'t str {
        &self.definition.text()[..self.declarator.bytes().start - self.definition.bytes().start]
    }

    fn describe(&self, function: Function) -> Function {
        let roles = self.roles();
        let given = || {
            self.parameters
                .iter()
                .zip(&roles)
                .filter(|(_, role)| !matches!(role, Role::Buffer | Role::Count | Role::RowLengths))
        };
        let is_needed = |(parameter, role): &(&Parameter, &Role)| {
            !matches!(role, Role::Rows | Role::Cols) && parameter.declaration.field("default_value").is_none()
        };
        let declarations =
            self.parameters.iter().map(|parameter| single_spaced(parameter.declaration.text())).collect();
        let heading = [self.result_type(), self.declarator.text()].concat();
        Function {
            parameters: given().map(|(parameter, _)| parameter.name.map_or("", Node::text).into()).collect(),
            fewest: given().filter(is_needed).count(),
            most: Some(given().count()),
            signature: Some(Signature { text: single_spaced(&heading), roles, declarations }),
            ..function
        }
    }

    fn roles(&self) -> Vec<Role> {
        let mut roles = vec![Role::Argument; self.parameters.len()];
        let arrays: Vec<usize> = (0..roles.len()).filter(|place| !self.parameters[*place].levels.is_empty()).collect();
        let is_buffer = |parameter: &Parameter| {
            !parameter.declaration.text().starts_with("const ")
                && (BUFFER.is_match(&parameter.word()) || parameter.declaration.spelling().ends_with("][2]"))
        };
        let maze = arrays.iter().copied().find(|place| !is_buffer(&self.parameters[*place]));
        for &place in &arrays {
            let parameter = &self.parameters[place];
            let is_flat =
                parameter.levels.len() == 1 && !parameter.base.contains("string") && !parameter.base.contains('<');
            roles[place] = match parameter.word() {
                _ if Some(place) == maze && is_flat => Role::FlatArgument,
                _ if Some(place) == maze => Role::Argument,
                word if is_flat && COLS.is_match(word.trim_end_matches("izes")) || COLS.is_match(&word) => {
                    Role::RowLengths
                }
                word if is_flat && parameter.base != "char" && COUNT.is_match(&word) => Role::Count,
                _ if is_buffer(parameter) => Role::Buffer,
                _ => Role::Argument,
            };
        }
        if maze.is_some() {
            self.find_sides(&mut roles);
        }
        roles
    }

    /// The sides are the only one or two numbers beside a plain array, or else those that are named for them.
    fn find_sides(&self, roles: &mut [Role]) {
        let is_number = |place: &usize| {
            let Parameter { levels, base, .. } = &self.parameters[*place];
            levels.is_empty()
                && ["int", "long", "short", "size_t", "unsigned"].iter().any(|word| base.contains(word))
                && !base.contains('<')
        };
        let mut sides: Vec<usize> = (0..roles.len()).filter(is_number).collect();
        if sides.len() > 2 {
            let is_side =
                |word: String| ROWS.is_match(&word) || COLS.is_match(&word) || ["n", "m", "h"].contains(&&*word);
            sides.retain(|place| is_side(self.parameters[*place].word()) && self.parameters[*place].word() != "col");
        }
        if sides.first().is_some_and(|place| COLS.is_match(&self.parameters[*place].word())) {
            sides.reverse();
        }
        for (place, role) in sides.into_iter().zip([Role::Rows, Role::Cols]) {
            roles[place] = role;
        }
    }
}

impl Parameter<'_> {
    fn word(&self) -> String {
        folded(self.name.map_or("", Node::text))
    }
}

/// The nodes around one, innermost first.
fn around(node: Node) -> impl Iterator<Item = Node> {
    successors(Some(node.parent()), |node| Some(node.parent()).filter(|_| node.place > 0)).take(DEEPEST)
}

/// Reads a parameter, or a `typedef`, which is written like one.
fn parameter<'t>(declaration: Node<'t>, aliases: &[Parameter<'t>]) -> Parameter<'t> {
    let inner = |node: &Node<'t>| {
        node.field("declarator").or_else(|| {
            node.children().find(|child| child.kind().ends_with("declarator") || child.kind() == "identifier")
        })
    };
    let declarators: Vec<Node> = successors(declaration.field("declarator"), inner).take(DEEPEST).collect();
    let level = |node: &Node| match node.kind().trim_start_matches("abstract_") {
        "pointer_declarator" => Some(Level::Pointer),
        "array_declarator" => Some(Level::Array),
        _ => None,
    };
    let mut levels: Vec<Level> = declarators.iter().rev().filter_map(level).collect();
    let mut base = declaration.field("type").map_or("", Node::text);
    if let Some(alias) = aliases.iter().find(|alias| alias.name.is_some_and(|name| name.text() == base)) {
        levels.extend(&alias.levels);
        base = alias.base;
    }
    Parameter { name: declarators.last().copied().filter(|node| node.is(Lexeme::Name)), declaration, levels, base }
}

#[cfg(test)]
mod tests {
    use super::super::grammar::GRAMMAR;
    use super::Role::*;
    use super::*;

    fn roles(heading: &str) -> Vec<Role> {
        let text = format!("typedef char Grid[9][9];\n{heading} {{ return 0; }}");
        outline(&GRAMMAR, "a.c", &text).functions.remove(0).signature.unwrap().roles
    }

    #[test]
    fn the_parameters_that_a_plain_array_needs_are_told_from_the_rest() {
        assert_eq!(roles("int f(int rows, int cols, char **grid, int path[][2])"), [Rows, Cols, Argument, Buffer]);
        assert_eq!(roles("int f(int **grid, int gridSize, int *gridColSize)"), [Argument, Rows, RowLengths]);
        assert_eq!(
            roles("void f(const char *g, int w, int h, int *out, int *len)"),
            [FlatArgument, Cols, Rows, Buffer, Count]
        );
        assert_eq!(
            roles("int f(Grid g, int nRows, int nCols, int row, int col)"),
            [Argument, Rows, Cols, Argument, Argument]
        );
        assert_eq!(roles("int f(int rows, int cols)"), [Argument, Argument]);
        assert_eq!(roles("int f(void)"), []);
    }
}
