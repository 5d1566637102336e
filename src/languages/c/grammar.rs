//! C's syntax. C++ builds on it, as their grammars name their nodes alike.

use std::iter::successors;
use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::{Binding, Construct, Definition, Grammar, Hides, Home, Import, ImportStyle, Node, Start, Tree};
use crate::text::pattern;

pub const KEYWORDS: &str = "NULL auto bool break case char const continue default do double else enum extern false float \
    for goto if inline int long register restrict return short signed sizeof static struct switch true typedef union \
    unsigned void volatile while";
const DEEPEST_DECLARATOR: usize = 12;
/// C++ also has each of these as `<cNAME>`.
const C_HEADERS: &str = "assert ctype errno float inttypes limits locale math setjmp signal stdarg stdbool stddef stdint \
    stdio stdlib string time wchar";

static PLACEHOLDER: LazyLock<Regex> =
    pattern!(r"^(?:\(void\)\w+;|return\(?(?:-?[01]|NULL|nullptr|false|\{\})?\)?;)?\}?$");

/// Valid C that the grammar cannot read: a type as an argument, `bool` as a name, and braces that only C++ sees.
static AWKWARD: LazyLock<Regex> = pattern!(
    r#"\bva_arg\s*\(\s*\*?\w+\s*(,[\w\s*]+)\)|\bb(o)ol\b|(#\s*ifdef\s+__cplusplus\s+(?:extern\s+"C"\s*\{|\})\s+#\s*endif)"#
);

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar {
    reparse: |first| reparse(&GRAMMAR, first),
    // `ops.exit()` calls a field, and not the library's function.
    may_call: |path, _| path.len() == 1,
    ..like_c(Grammar::new("C", tree_sitter_c::LANGUAGE, &[KEYWORDS]))
});

pub fn like_c(grammar: Grammar) -> Grammar {
    Grammar {
        strings: &["string_literal", "raw_string_literal", "char_literal", "system_lib_string"],
        placeholder: &PLACEHOLDER,
        imports_by: ImportStyle::Headers,
        libraries: &["std"],
        has_pointers: true,
        name_of,
        imports,
        start,
        construct,
        binding,
        hides: |path| (path == ["dlsym"]).then_some(Hides::Calls),
        header_name,
        ..grammar
    }
}

/// A tree with no syntax error, if the only trouble was the grammar's own.
pub fn reparse<'a>(grammar: &'static Grammar, first: &Tree<'a>) -> Option<Tree<'a>> {
    Some(Tree::in_pieces(grammar, first.text, &eased(first.text), &[])).filter(|tree| tree.fault.is_none())
}

/// One spelling for `<stdio.h>`, `cstdio` and `stdio`. C++'s `string` is not `string.h`.
fn header_name(name: &str) -> String {
    let name = name.trim_matches(['<', '>']);
    let is_c = |stem: &&str| C_HEADERS.split_whitespace().any(|header| header == *stem);
    let stem = name
        .strip_prefix('c')
        .filter(is_c)
        .or(Some(name).filter(|name| is_c(name) && !matches!(*name, "string" | "limits" | "locale")));
    stem.map_or(name.into(), |stem| format!("{stem}.h"))
}

/// A text of the same length and lines that the grammar can read, if the only trouble is its own.
fn eased(text: &str) -> String {
    let mut eased = text.as_bytes().to_vec();
    for found in AWKWARD.captures_iter(text).filter_map(|groups| groups.iter().skip(1).flatten().next()) {
        let filler = if found.as_str() == "o" { b'_' } else { b' ' };
        eased[found.range()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = filler);
    }
    String::from_utf8_lossy(&eased).into()
}

/// The name lies at the heart of its declarator: `f` of `*Maze::f(int)`.
fn name_of(definition: Node) -> Option<Node> {
    // With no return type, as old C has it, `main()` is read as a type.
    let untyped = if definition.child("parenthesized_declarator").is_some() { definition.field("type") } else { None };
    let is_name = |node: &Node| node.lexeme().is_some() || matches!(node.kind(), "destructor_name" | "operator_name");
    successors(untyped.or_else(|| within(definition)), |&node| within(node)).find(is_name)
}

fn within(node: Node) -> Option<Node> {
    let unnamed = || node.children().filter(|child| child.text() != ")").last();
    let is_wrapper = matches!(node.kind(), "reference_declarator" | "parenthesized_declarator");
    if is_wrapper { unnamed() } else { node.field("declarator").or_else(|| node.field("name")) }
}

fn imports(directive: Node) -> Vec<Import> {
    if directive.kind() != "preproc_include" {
        return Vec::new();
    }
    let read = |path: Node| Import {
        module: path.text().trim_matches(['"', '<', '>', ' ']).into(),
        is_local: path.text().starts_with('"'),
        line: directive.line(),
        ..Import::default()
    };
    directive.fields("path").map(read).collect()
}

fn start(_: &Tree, definitions: &[Definition]) -> Option<Start> {
    let main = definitions.iter().find(|definition| {
        matches!(&*definition.name, "main" | "_tmain") && !definition.is_class && definition.class.is_none()
    })?;
    Some(Start { line: main.line, class: None, is_declared: true })
}

fn construct(node: Node) -> Option<(Construct, &'static str)> {
    let is_method = |member: Node| {
        member.kind() == "function_definition"
            || member.child("function_declarator").is_some_and(|node| node.child("field_identifier").is_some())
    };
    Some(match node.kind() {
        "while_statement" => (Construct::While, "a while loop"),
        // `do { } while (0)` only groups statements.
        "do_statement" if !matches!(&*node.field("condition")?.spelling(), "(0)" | "(false)") => {
            (Construct::While, "a do-while loop")
        }
        "for_statement" | "for_range_loop" => (Construct::For, "a for loop"),
        "goto_statement" => (Construct::Goto, "a goto"),
        "class_specifier" if node.field("body").is_some() => (Construct::Class, "a class"),
        "struct_specifier" if node.field("body")?.children().any(is_method) => {
            (Construct::Class, "a struct with methods")
        }
        _ => return None,
    })
}

fn binding(name: Node) -> Option<Binding> {
    let is_wrapped = matches!(
        name.parent().kind(),
        "reference_declarator" | "parenthesized_declarator" | "structured_binding_declarator"
    );
    if name.role() != "declarator" && !is_wrapped {
        return None;
    }
    let mut around: Vec<Node> = Vec::new();
    for node in successors(Some(name.parent()), |node| Some(node.parent())).take(DEEPEST_DECLARATOR) {
        around.push(node);
        if !node.kind().ends_with("declarator") {
            break;
        }
    }
    let declaration = *around.last().filter(|node| node.kind() != "ERROR")?;
    // They stand before the declarator, of which there may be very many.
    let words = || {
        around.iter().flat_map(|node| node.children().take(DEEPEST_DECLARATOR)).filter(|node| node.role().is_empty())
    };
    let says = |word: &str| words().any(|node| node.text() == word);
    let home = match declaration.kind() {
        _ if name.parent().kind() == "function_declarator" || says("extern") => Home::Nowhere,
        "declaration" => Home::Anywhere,
        "field_declaration" => Home::Class,
        _ => Home::Function,
    };
    let is_shared = (home == Home::Anywhere || says("static")) && !says("const") && !says("constexpr");
    let value = around.iter().find(|node| node.kind() == "init_declarator").and_then(|node| node.field("value"));
    Some(Binding { home, typed: declaration.field("type"), value, is_shared })
}
