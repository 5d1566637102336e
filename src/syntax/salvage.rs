//! Finds definitions by their tokens alone, where a syntax error has left them out of the tree.

use super::elements::Definition;
use super::grammar::Grammar;
use super::tree::{Lexeme, Node, Tree};

/// The longest header that is looked for, which keeps the work in proportion to the file.
const MOST_TOKENS: usize = 100;

pub fn definitions(grammar: &Grammar, tree: &Tree) -> Vec<Definition> {
    let tokens: Vec<Node> = tree.tokens().collect();
    if grammar.is_indented { by_indentation(tree.text, &tokens) } else { by_braces(tree.text, &tokens) }
}

fn by_indentation(text: &str, tokens: &[Node]) -> Vec<Definition> {
    let mut found: Vec<Definition> = Vec::new();
    let mut open: Vec<(usize, usize)> = Vec::new();
    for line in tokens.chunk_by(|a, b| a.line() == b.line()).filter(|line| !line[0].is(Lexeme::Mark)) {
        let start = line[0].bytes().start;
        let indent = start - text[..start].trim_end_matches([' ', '\t']).len();
        while let Some((_, closed)) = open.pop_if(|(outer, _)| *outer >= indent) {
            found[closed].bytes.end = start;
        }
        if let [keyword, name, ..] = line[usize::from(line[0].text() == "async")..]
            && matches!(keyword.text(), "def" | "class")
            && name.is(Lexeme::Name)
        {
            open.push((indent, found.len()));
            found.push(Definition::new(name, keyword.text() == "class", start..text.len()));
        }
    }
    found
}

fn by_braces(text: &str, tokens: &[Node]) -> Vec<Definition> {
    let mut found: Vec<Definition> = Vec::new();
    // For each open brace, the definition whose body it begins.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut function: Option<(usize, usize)> = None;
    let mut statement = 0;
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| matches!(token.text(), "{" | "}" | ";")) {
        let header = &tokens[statement.max(at.saturating_sub(MOST_TOKENS))..at];
        statement = at + 1;
        if token.text() == "}"
            && let Some(closed) = open.pop().flatten()
        {
            found[closed].bytes.end = token.bytes().end;
            function = function.filter(|&(function, _)| function != closed);
        } else if token.text() == "{" {
            let named = named(header);
            if let Some((name, is_class)) = named {
                let start = header[0].bytes().start;
                // Functions do not nest, so one that is still open has lost a brace.
                if let Some((unclosed, depth)) = function.take() {
                    found[unclosed].bytes.end = start;
                    open.truncate(depth);
                }
                function = (!is_class).then_some((found.len(), open.len()));
                found.push(Definition::new(name, is_class, start..text.len()));
            }
            open.push(named.map(|_| found.len() - 1));
        }
    }
    found
}

/// The name in the tokens before a brace, if they begin a definition, and whether it is a class.
fn named<'t>(header: &[Node<'t>]) -> Option<(Node<'t>, bool)> {
    let Some(bracket) = header.iter().position(|token| token.text() == "(") else {
        let is_class = |pair: &&[Node]| matches!(pair[0].text(), "class" | "interface") && pair[1].is(Lexeme::Name);
        return header.windows(2).rfind(is_class).map(|pair| (pair[1], true));
    };
    let [.., before, name] = header[..bracket] else { return None };
    let follows_type = match before.text() {
        "*" | "&" | ">" | ">>" | "]" | "::" => true,
        "new" | "else" | "return" | "do" => false,
        _ => !before.is(Lexeme::Mark),
    };
    let holds_statement = header.iter().any(|token| matches!(token.text(), "if" | "for" | "while" | "switch" | "->"));
    (follows_type && name.is(Lexeme::Name) && !holds_statement).then_some((name, false))
}
