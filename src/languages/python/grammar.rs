//! Python's syntax, and what its library can hide from a rule.

use std::collections::{BTreeSet, HashSet};
use std::iter::successors;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::{Binding, Construct, Definition, Grammar, Hides, Home, Import, Lexeme, Node, Start, Tree};
use crate::text::pattern;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
/// Calls that a module makes to set itself up.
const SETTINGS: [&str; 4] = ["sys.setrecursionlimit", "sys.path.append", "sys.path.insert", "random.seed"];
const DEEPEST_PATTERN: usize = 8;
/// The grammar's scanner overruns its own buffer at 384 levels of indentation. Python itself stops at 100.
const MOST_INDENTS: usize = 300;
/// One of these names means the built-in function, and not a method or a library's function.
const BUILT_IN: &str = "__import__ abs all any bool breakpoint chr compile dict dir divmod enumerate eval exec filter float \
    format frozenset getattr globals hash id input int iter len list locals map max min next open ord pow print range repr \
    reversed round set setattr sorted str sum tuple type vars zip";
/// Of a piece of a file that was too much work as a whole.
const MOST_LINES: usize = 100;

/// A line that begins something new, even if a bracket or a quote above it was left open.
static FRESH_START: LazyLock<Regex> = pattern!(r"^(?:(?:async +)?def |class |import |from \S+ import|if __name__)");

static PLACEHOLDER: LazyLock<Regex> =
    pattern!(r#"^(?:pass|\.\.\.|return(?:None|\[\]|''|"")?|raiseNotImplemented.*|.*NotDefined\(\))$"#);

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar {
    classes: &["class_definition"],
    placeholder: &PLACEHOLDER,
    is_indented: true,
    is_dynamic: true,
    is_unsafe: |text| widths_of_space(text) > MOST_INDENTS,
    // With no braces to find its place by, the parser can lose the rest of a file to one slip.
    reparse: |first| Some(Tree::in_pieces(&GRAMMAR, first.text, first.text, &cuts(first)).after(first)),
    imports,
    start,
    unannounced_import,
    construct,
    binding,
    hides,
    may_call,
    is_always_allowed: |steps| steps.first() == Some(&"__future__"),
    ..Grammar::new("Python", tree_sitter_python::LANGUAGE, &[KEYWORDS])
});

/// How many different widths of white space there are, measured as the scanner measures indentation.
fn widths_of_space(text: &str) -> usize {
    let mut widths = BTreeSet::new();
    let (mut width, mut is_continued) = (0, false);
    for byte in text.bytes() {
        match byte {
            b' ' => width += 1,
            b'\t' => width += 8,
            b'\\' => {}
            b'\r' | b'\n' if is_continued => {}
            _ if width > 1 => _ = widths.insert(std::mem::take(&mut width)),
            _ => width = 0,
        }
        is_continued = byte == b'\\' || (is_continued && byte == b'\r');
    }
    widths.len()
}

/// Where to cut a file, so that each definition is parsed by itself.
fn cuts(tree: &Tree) -> Vec<usize> {
    let is_long_string = |text: &str| text.ends_with("'''") || text.ends_with("\"\"\"");
    let strings = tree.tokens().filter(|token| token.is(Lexeme::Text) && is_long_string(token.text()));
    let strings: Vec<Range<usize>> = strings.map(|token| token.bytes()).collect();
    let is_quoted =
        |at| strings.get(strings.partition_point(|string| string.end <= at)).is_some_and(|string| string.start < at);
    let starts = (1..).zip(tree.text.match_indices('\n').map(|(at, _)| at + 1));
    let was_given_up = tree.tokens_and_comments().next().is_none();
    let is_cut = |&(line, at): &(usize, usize)| {
        (was_given_up && line % MOST_LINES == 0) || (!is_quoted(at) && FRESH_START.is_match(&tree.text[at..]))
    };
    starts.filter(is_cut).map(|(_, at)| at).collect()
}

fn hides(path: &[&str]) -> Option<Hides> {
    match path {
        ["exec" | "eval"] | ["builtins", "exec" | "eval"] => Some(Hides::Anything),
        ["getattr" | "globals" | "locals"] => Some(Hides::Calls),
        ["__import__"] | ["importlib", "import_module"] => Some(Hides::Imports),
        _ => None,
    }
}

fn may_call(path: &[&str], wanted: &[&str]) -> bool {
    let is_built_in = matches!(wanted, [name] if BUILT_IN.split_whitespace().any(|built_in| built_in == *name));
    !is_built_in || matches!(path, [_] | ["builtins" | "__builtins__", _])
}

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

fn start(tree: &Tree, definitions: &[Definition]) -> Option<Start> {
    let tokens: Vec<Node> = tree.tokens().collect();
    let is_guard = |three: &&[Node]| {
        let has = |word: &str| three.iter().any(|token| token.text().trim_matches(['"', '\'']) == word);
        has("__name__") && has("__main__")
    };
    if let Some(guard) = tokens.windows(3).find(is_guard) {
        return Some(Start { line: guard[0].line(), class: None, is_declared: true });
    }
    let own: HashSet<&str> =
        definitions.iter().filter(|definition| !definition.is_class).map(|definition| &*definition.name).collect();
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
    if !matches!(name, "__import__" | "import_module") {
        return None;
    }
    let module = call.field("arguments")?.child("string")?;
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
    let value =
        Some(around).filter(|node| is_whole && node.kind() == "assignment").and_then(|node| node.field("right"));
    let declared = Some(around)
        .filter(|node| is_whole && !node.kind().ends_with("parameters"))
        .and_then(|node| node.field("type"));
    Some(Binding { home, typed: declared.or_else(|| value?.field("function")), value, is_shared: false })
}
