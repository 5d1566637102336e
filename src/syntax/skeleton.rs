//! A source file with only the headings of some of its functions and classes left.

use std::collections::BTreeSet;

use super::grammar::Grammar;
use super::tree::{Lexeme, Node, Tree};

/// Kinds of node that only group others.
const GROUPS: [&str; 6] = [
    "namespace_definition",
    "preproc_ifdef",
    "preproc_if",
    "template_declaration",
    "decorated_definition",
    "linkage_specification",
];
/// Kinds of node that hold no part of a solution.
const HARMLESS: [&str; 6] = [
    "package_declaration",
    "using_declaration",
    "access_specifier",
    "preproc_call",
    "template_parameter_list",
    "decorator",
];

pub struct Skeleton<'a> {
    pub grammar: &'static Grammar,
    /// The functions, classes and other declarations to keep. A class that holds one is kept too.
    pub wanted: &'a BTreeSet<String>,
    /// The statement that stands for the body of a function with this heading.
    pub stub: &'a dyn Fn(&str) -> &'static str,
}

impl Skeleton<'_> {
    /// Empty if the file has nothing that is wanted.
    pub fn of(&self, text: &str) -> String {
        let text = &self.without_comments(text);
        let tree = Tree::of(self.grammar, text);
        let (kept, is_wanted) = self.members(tree.root(), text, None);
        let is_used = |line: &&str| !self.is_idle_import(line, &kept);
        let lines: Vec<&str> = kept.lines().map(str::trim_end).filter(is_used).collect();
        let paragraphs = lines.chunk_by(|one, other| one.is_empty() && other.is_empty()).map(|run| run[0]);
        if is_wanted { paragraphs.collect::<Vec<_>>().join("\n").trim().to_string() + "\n" } else { String::new() }
    }

    fn without_comments(&self, text: &str) -> String {
        let tree = Tree::of(self.grammar, text);
        let (mut bare, mut done) = (String::new(), 0);
        for comment in tree.tokens_and_comments().filter(|token| token.is(Lexeme::Comment)) {
            bare += text.get(done..comment.bytes().start).unwrap_or_default();
            done = comment.bytes().end;
        }
        bare + &text[done..]
    }

    /// An import that names what only the solution used would be a hint.
    fn is_idle_import(&self, line: &str, kept: &str) -> bool {
        let last = line.trim_end_matches(';').rsplit([' ', '.']).next().unwrap_or_default();
        let is_import = line.starts_with("import ") || line.starts_with("from ");
        is_import
            && last != "*"
            && kept.split(|letter: char| !letter.is_alphanumeric()).filter(|word| *word == last).count() < 2
    }

    /// What is left of a node's children, and whether any of them is wanted.
    fn members(&self, parent: Node, text: &str, class: Option<&str>) -> (String, bool) {
        let (mut kept, mut is_any_wanted, mut done) = (String::new(), false, parent.bytes().start);
        let mut follows_kept = true;
        for node in parent.children() {
            let gap = &text[done..node.bytes().start];
            done = node.bytes().end;
            let left = if node.kind() == ";" && !follows_kept { None } else { self.member(node, text, class) };
            follows_kept = left.is_some();
            if let Some((left, is_wanted)) = left {
                (kept, is_any_wanted) = (kept + gap + &left, is_any_wanted || is_wanted);
            }
        }
        (kept, is_any_wanted)
    }

    /// None if nothing of it is left.
    fn member(&self, node: Node, text: &str, class: Option<&str>) -> Option<(String, bool)> {
        let (grammar, kind) = (self.grammar, node.kind());
        let name = (grammar.name_of)(node).or_else(|| declared(node)).map_or("", Node::text);
        let is_wanted = self.wanted.contains(name);
        let heading = |body: Node| &text[node.bytes().start..body.bytes().start];
        match node.field("body") {
            Some(body) if grammar.functions.contains(&kind) => {
                let is_constructor =
                    class.is_some_and(|class| self.wanted.contains(class) && [class, "__init__"].contains(&name));
                (is_wanted || is_constructor).then(|| (self.stubbed(node, body, text), true))
            }
            Some(body) if grammar.classes.contains(&kind) || GROUPS.contains(&kind) => {
                let (inside, holds_wanted) = self.members(body, text, Some(name));
                let inside = if grammar.is_indented && !holds_wanted { (self.stub)("") } else { inside.trim_start() };
                let is_class = grammar.classes.contains(&kind);
                (holds_wanted || is_wanted && is_class).then(|| (format!("{}{inside}", heading(body)), true))
            }
            _ if GROUPS.contains(&kind) => Some(self.members(node, text, class)).filter(|(_, is_wanted)| *is_wanted),
            _ => {
                let is_guard = kind == "preproc_def" && node.field("value").is_none();
                let is_harmless = node.lexeme().is_some() || HARMLESS.contains(&kind) || is_guard;
                (is_wanted || is_harmless || !(grammar.imports)(node).is_empty())
                    .then(|| (node.text().into(), is_wanted))
            }
        }
    }

    fn stubbed(&self, function: Node, body: Node, text: &str) -> String {
        let start = function.bytes().start;
        let indent: String = text[text[..start].rfind('\n').map_or(0, |at| at + 1)..]
            .chars()
            .take_while(|letter| *letter == ' ')
            .collect();
        if self.grammar.is_indented {
            let parameters =
                function.field("parameters").into_iter().flat_map(Node::children).filter_map(bare_parameter);
            let name = (self.grammar.name_of)(function).map_or("", Node::text);
            let heading = format!("def {name}({}):", parameters.collect::<Vec<_>>().join(", "));
            return format!("{heading}\n{indent}    # Your code goes here.\n{indent}    {}", (self.stub)(&heading));
        }
        let end = function.child("field_initializer_list").unwrap_or(body).bytes().start;
        let heading = text[start..end].trim_end();
        let statement =
            Some((self.stub)(heading)).filter(|stub| !stub.is_empty()).map(|stub| format!("{indent}    {stub}\n"));
        format!("{heading} {{\n{indent}    // Your code goes here.\n{}{indent}}}", statement.unwrap_or_default())
    }
}

/// The name that a variable, a type or a function without a body is declared with.
fn declared(node: Node) -> Option<Node> {
    let inwards = std::iter::successors(Some(node), |node| node.field("declarator").or(node.field("name")));
    inwards.skip(1).last().filter(|name| name.is(Lexeme::Name))
}

/// Without its annotation, which may name the solution's own types.
fn bare_parameter(parameter: Node) -> Option<String> {
    let name = parameter.descendants().find(|node| node.is(Lexeme::Name))?.text();
    Some(format!("{name}{}", if parameter.field("value").is_some() { "=None" } else { "" }))
}
