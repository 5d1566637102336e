//! Python.

use std::collections::HashSet;
use std::iter::successors;
use std::sync::LazyLock;

use regex::Regex;

use super::grammar::Grammar;
use super::outline::{Import, Outline, Start};
use super::tree::{Node, Tree};
use super::usage::{Binding, Construct, Home};
use crate::text::pattern;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
/// Calls that a module makes to set itself up.
const SETTINGS: [&str; 4] = ["sys.setrecursionlimit", "sys.path.append", "sys.path.insert", "random.seed"];
const DEEPEST_PATTERN: usize = 8;

static PLACEHOLDER: LazyLock<Regex> =
    pattern!(r#"^(?:pass|\.\.\.|return(?:None|\[\]|''|"")?|raiseNotImplemented.*|.*NotDefined\(\))$"#);

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar {
    parser: tree_sitter_python::LANGUAGE.into(),
    keywords: KEYWORDS.split(' ').collect(),
    strings: &["string"],
    functions: &["function_definition"],
    classes: &["class_definition"],
    placeholder: &PLACEHOLDER,
    name: |definition| definition.field("name"),
    imports,
    start,
    unannounced_import,
    construct,
    binding,
});

fn imports(statement: Node) -> Vec<Import> {
    let from = match statement.kind() {
        "import_statement" => None,
        "import_from_statement" => statement.field("module_name").map(Node::spelling),
        "future_import_statement" => Some("__future__".into()),
        _ => return Vec::new(),
    };
    let read = |item: Node| {
        let name = item.field("name").unwrap_or(item).spelling();
        let (module, member) = match &from {
            Some(from) => (from.trim_start_matches('.').into(), Some(name)),
            None => (name, None),
        };
        let is_local = from.as_ref().is_some_and(|from| from.starts_with('.'));
        Import { module, member, alias: item.field("alias").map(Node::spelling), is_local, line: statement.line() }
    };
    statement.fields("name").chain(statement.child("wildcard_import")).map(read).collect()
}

fn start(tree: &Tree, outline: &Outline) -> Option<Start> {
    let tokens: Vec<Node> = tree.tokens().collect();
    let is_guard = |three: &&[Node]| {
        let has = |word: &str| three.iter().any(|token| token.text().trim_matches(['"', '\'']) == word);
        has("__name__") && has("__main__")
    };
    if let Some(guard) = tokens.windows(3).find(is_guard) {
        return Some(Start { line: guard[0].line(), class: None, is_declared: true });
    }
    let own: HashSet<&str> = outline.definitions.iter().filter(|it| !it.is_class).map(|it| &*it.name).collect();
    let does_work = |statement: &Node| {
        let mut called = statement.descendants().filter(|node| node.role() == "function").map(Node::text);
        match statement.kind() {
            "function_definition" | "class_definition" | "decorated_definition" | "ERROR" => false,
            "print_statement" => true,
            // A constant is often built with a call.
            _ if statement.child("assignment").is_some() => called.any(|name| name == "input" || own.contains(name)),
            _ => called.any(|name| !SETTINGS.contains(&name)),
        }
    };
    tree.root().children().find(does_work).map(|first| Start { line: first.line(), class: None, is_declared: false })
}

/// `__import__("os")` and `importlib.import_module("os")`.
fn unannounced_import(call: Node) -> Option<Import> {
    let function = Some(call).filter(|call| call.kind() == "call")?.field("function")?;
    let name = function.field("attribute").unwrap_or(function).text();
    let module = call.field("arguments").filter(|_| matches!(name, "__import__" | "import_module"))?.child("string")?;
    Some(Import { module: module.child("string_content")?.text().into(), line: call.line(), ..Import::default() })
}

fn construct(node: Node) -> Option<(Construct, &'static str)> {
    Some(match node.kind() {
        "while_statement" => (Construct::While, "a while loop"),
        "for_statement" => (Construct::For, "a for loop"),
        "for_in_clause" => (Construct::For, "a for loop, in a comprehension"),
        "class_definition" => (Construct::Class, "a class"),
        "global_statement" => (Construct::Global, "a global statement"),
        _ => return None,
    })
}

fn binding(name: Node) -> Option<Binding> {
    let is_part = |node: &Node| {
        matches!(node.parent().kind(), "pattern_list" | "tuple_pattern" | "list_pattern")
            || node.parent().kind().ends_with("splat_pattern")
    };
    let target =
        successors(Some(name), |node| Some(node.parent())).take(DEEPEST_PATTERN).find(|node| !is_part(node))?;
    let around = target.parent();
    let home = match (around.kind(), target.role()) {
        ("assignment" | "for_statement" | "for_in_clause", "left") | ("named_expression", "name") => Home::Anywhere,
        ("as_pattern_target", _) => Home::Anywhere,
        ("parameters" | "lambda_parameters" | "typed_parameter", _) => Home::Function,
        ("default_parameter" | "typed_default_parameter", "name") => Home::Function,
        _ => return None,
    };
    let is_whole = target.place == name.place;
    let value = Some(around).filter(|it| is_whole && it.kind() == "assignment").and_then(|it| it.field("right"));
    let declared =
        Some(around).filter(|it| is_whole && !it.kind().ends_with("parameters")).and_then(|it| it.field("type"));
    Some(Binding { home, typed: declared.or_else(|| value?.field("function")), value, is_shared: false })
}
