//! Java's syntax, and what its library can hide from a rule.

use std::iter::successors;
use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::{
    Binding, Construct, Definition, Grammar, Hides, Home, Import, ImportStyle, Lexeme, Node, Start, Tree,
};
use crate::text::pattern;

const KEYWORDS: &str = "abstract assert boolean break byte case catch char class continue default do double else enum \
    extends false final finally float for if implements import instanceof int interface long native new null package \
    private protected public return short static super switch synchronized this throw throws transient true try void \
    volatile while";
/// Of a header or a package's name.
const MOST_TOKENS: usize = 100;

static PLACEHOLDER: LazyLock<Regex> = pattern!(r#"^(?:return(?:-?[01]|null|false|"")?;|thrownewUnsupported.*;)?\}?$"#);

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar {
    strings: &["string_literal", "character_literal"],
    functions: &["method_declaration", "constructor_declaration", "compact_constructor_declaration"],
    classes: &["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"],
    placeholder: &PLACEHOLDER,
    imports_by: ImportStyle::Classes,
    libraries: &["java", "javax"],
    has_overloads: true,
    has_only_methods: true,
    // The grammar lets a string run on past the end of its line.
    reparse: |first| Some(Tree::in_pieces(&GRAMMAR, first.text, &without_open_quotes(first.text), &[]).after(first)),
    package,
    imports,
    start,
    unannounced_import,
    construct,
    binding,
    hides,
    is_always_allowed,
    ..Grammar::new("Java", tree_sitter_java::LANGUAGE, &[KEYWORDS])
});

fn without_open_quotes(text: &str) -> String {
    let is_open = |line: &str| {
        let bare = line.replace("\\\\", "").replace("\\\"", "").replace("'\"'", "").replace("\"\"\"", "");
        bare.matches('"').count() % 2 == 1
    };
    text.split_inclusive('\n').map(|line| if is_open(line) { line.replace('"', " ") } else { line.into() }).collect()
}

fn hides(path: &[&str]) -> Option<Hides> {
    match path {
        [.., "getMethod" | "getDeclaredMethod"] => Some(Hides::Calls),
        [.., "Class", "forName"] => Some(Hides::Imports),
        _ => None,
    }
}

/// The classes of `java.lang`, but not its packages.
fn is_always_allowed(steps: &[&str]) -> bool {
    match steps {
        ["java", "lang", class, ..] => class.starts_with(char::is_uppercase),
        _ => steps == ["java", "lang"],
    }
}

fn imports(declaration: Node) -> Vec<Import> {
    if declaration.kind() != "import_declaration" {
        return Vec::new();
    }
    let is_path = |part: &Node| !part.is(Lexeme::Keyword) && part.kind() != ";";
    let path: String = declaration.children().filter(is_path).map(Node::spelling).collect();
    let (module, member) = path.rsplit_once('.').map_or((&*path, None), |(module, last)| (module, Some(last.into())));
    vec![Import { module: module.into(), member, line: declaration.line(), ..Import::default() }]
}

fn package(tree: &Tree) -> Option<String> {
    let after = tree.tokens().skip_while(|token| token.text() != "package").skip(1).take(MOST_TOKENS);
    let name: String =
        after.take_while(|token| token.is(Lexeme::Name) || token.text() == ".").map(Node::text).collect();
    (!name.is_empty()).then_some(name)
}

/// The public top-level class, after which the file must be named.
pub fn public_class(tree: &Tree, definitions: &[Definition]) -> Option<String> {
    let is_public = |definition: &&Definition| {
        definition.is_class && definition.inside.is_none() && header(tree, definition).contains(&"public")
    };
    definitions.iter().find(is_public).map(|class| class.name.clone())
}

/// Its tokens before its body.
fn header<'t>(tree: &'t Tree, definition: &Definition) -> Vec<&'t str> {
    let is_before_body = |token: &Node| token.bytes().start <= definition.name_at || token.text() != "{";
    tree.tokens_in(definition.bytes.clone()).take(MOST_TOKENS).take_while(is_before_body).map(Node::text).collect()
}

/// Since Java 25 it need not be static, or take arguments. Of several, one that does, and then the public class's own.
fn start(tree: &Tree, definitions: &[Definition]) -> Option<Start> {
    let is_main = |definition: &&Definition| {
        let words = if definition.name == "main" { header(tree, definition) } else { Vec::new() };
        let takes_arguments = words.contains(&"String") && (words.contains(&"[") || words.contains(&"..."));
        let takes_nothing = words.windows(3).any(|words| words == ["main", "(", ")"]);
        words.contains(&"void") && (takes_arguments || takes_nothing && !words.contains(&"private"))
    };
    let public_class = public_class(tree, definitions);
    let rank = |main: &&Definition| (!header(tree, main).contains(&"String"), main.class != public_class);
    let main = definitions.iter().filter(is_main).min_by_key(rank)?;
    let around = successors(main.inside, |&place| definitions[place].inside);
    let around = around.map(|place| &definitions[place]).filter(|definition| definition.is_class);
    let mut classes: Vec<&str> = around.map(|class| &*class.name).collect();
    classes.reverse();
    let package = package(tree).map_or(String::new(), |package| format!("{package}."));
    let class = (!classes.is_empty()).then(|| package + &classes.join("$"));
    Some(Start { line: main.line, class, is_declared: true })
}

/// A class written out in full, such as `java.util.Stack`, needs no import.
fn unannounced_import(head: Node) -> Option<Import> {
    let is_chain = |node: &Node| matches!(node.kind(), "scoped_type_identifier" | "field_access");
    let first = Some(head).filter(|head| matches!(head.text(), "java" | "javax") && is_chain(&head.parent()))?;
    let chains = successors(Some(first.parent()), |node| Some(node.parent())).take(MOST_TOKENS).take_while(is_chain);
    chains.map(Node::spelling).find_map(|path| {
        let (module, class) = path.rsplit_once('.').filter(|(_, last)| last.starts_with(char::is_uppercase))?;
        Some(Import { module: module.into(), member: Some(class.into()), line: head.line(), ..Import::default() })
    })
}

fn construct(node: Node) -> Option<(Construct, &'static str)> {
    Some(match node.kind() {
        "while_statement" => (Construct::While, "a while loop"),
        "do_statement" => (Construct::While, "a do-while loop"),
        "for_statement" | "enhanced_for_statement" => (Construct::For, "a for loop"),
        "class_declaration" | "record_declaration" => (Construct::Class, "a class"),
        _ => return None,
    })
}

fn binding(name: Node) -> Option<Binding> {
    let around = name.parent();
    let declaration = match (around.kind(), name.role()) {
        ("variable_declarator", "name") => around.parent(),
        ("formal_parameter" | "catch_formal_parameter" | "enhanced_for_statement" | "resource", "name") => around,
        ("lambda_expression", "parameters") | ("inferred_parameters", _) => around,
        _ => return None,
    };
    let leading = || declaration.children().take(2);
    let says = |word| leading().any(|node| node.kind() == "modifiers" && node.child(word).is_some());
    Some(Binding {
        home: if declaration.kind() == "field_declaration" { Home::Class } else { Home::Function },
        typed: leading().chain(around.children().take(4)).find(|node| node.role() == "type"),
        value: Some(around).filter(|node| node.kind() == "variable_declarator").and_then(|node| node.field("value")),
        is_shared: says("static") && !says("final"),
    })
}
