//! From text to a `Tree`, with a second try where a syntax error has misled the parser.

use super::grammar::Grammar;
use super::parser::{self, RawNode};
use super::tree::{Entry, Lexeme, Tree};

const MOST_BYTES: usize = 2 << 20;

impl<'a> Tree<'a> {
    pub fn of(grammar: &'static Grammar, text: &'a str) -> Tree<'a> {
        if text.len() > MOST_BYTES || (grammar.is_unsafe)(text) {
            return Tree { fault: Some(1), ..Tree::empty(text) };
        }
        let whole = Tree::in_pieces(grammar, text, text, &[]);
        if whole.fault.is_some() { (grammar.reparse)(&whole).unwrap_or(whole) } else { whole }
    }

    fn empty(text: &'a str) -> Tree<'a> {
        let bytes = 0..text.len().min(MOST_BYTES) as u32;
        let root = Entry { kind: "root", field: "", lexeme: None, bytes, line: 1, parent: 0, after: 1 };
        Tree { text, fault: None, entries: vec![root], leaves: Vec::new() }
    }

    /// Parses the text between one cut and the next by itself. The parser is shown `shown`, which is as long as `text`.
    pub fn in_pieces(grammar: &'static Grammar, text: &'a str, shown: &str, cuts: &[usize]) -> Tree<'a> {
        let (mut tree, mut allowance) = (Tree::empty(text), parser::allowance_for(text));
        let (mut start, mut line) = (0, 1);
        for &end in cuts.iter().chain([&text.len()]) {
            let piece = &shown[start..end];
            match parser::parse(grammar.name, piece, &mut allowance) {
                Some(nodes) => tree.append(grammar, &nodes, start, line),
                None => return Tree { fault: tree.fault.or(Some(line)), ..tree },
            }
            (start, line) = (end, line + piece.matches('\n').count());
        }
        tree
    }

    /// This second reading of a text, which keeps the `first` reading's syntax error if it has none of its own.
    pub fn after(self, first: &Tree) -> Tree<'a> {
        Tree { fault: self.fault.or(first.fault), ..self }
    }

    /// Puts `nodes` under the root. They were read from byte `offset`, on `first_line`.
    fn append(&mut self, grammar: &'static Grammar, nodes: &[RawNode], offset: usize, first_line: usize) {
        // The depth and place of each node around the one being read.
        let mut open: Vec<(usize, u32)> = Vec::new();
        let (mut token_end, mut comment_depth) = (0, usize::MAX);
        for (index, node) in nodes.iter().enumerate() {
            let kind = grammar.parser.node_kind_for_id(node.kind).unwrap_or("ERROR");
            // Tree-sitter's own root is left out, unless it is an error.
            if node.depth == 0 && kind != "ERROR" && nodes.len() > 1 || node.depth > comment_depth {
                continue;
            }
            while let Some((_, closed)) = open.pop_if(|(depth, _)| *depth >= node.depth) {
                self.entries[closed as usize].after = self.entries.len() as u32;
            }
            let (parent, place) = (open.last().map_or(0, |(_, place)| *place), self.entries.len() as u32);
            let field = grammar.parser.field_name_for_id(node.field).unwrap_or("");
            let kind = if field != "alternative" && self.is_switched_off(parent) { "comment" } else { kind };
            comment_depth = if kind == "comment" { node.depth } else { usize::MAX };
            let (bytes, line) = (offset + node.start..offset + node.end, first_line + node.row);
            if node.is_fault && kind != "comment" {
                self.fault.get_or_insert(line);
            }
            let is_leaf = kind == "comment" || nodes.get(index + 1).is_none_or(|next| next.depth <= node.depth);
            let lexeme = lexeme(grammar, kind, self.text.get(bytes.clone()).unwrap_or_default(), is_leaf);
            if lexeme.is_some() && bytes.start >= token_end {
                self.leaves.push(place);
                token_end = bytes.end;
            }
            let (bytes, line) = (bytes.start as u32..bytes.end as u32, line as u32);
            self.entries.push(Entry { kind, field, lexeme, bytes, line, parent, after: place + 1 });
            open.push((node.depth, place));
        }
        for closed in open.into_iter().map(|(_, place)| place).chain([0]) {
            self.entries[closed as usize].after = self.entries.len() as u32;
        }
    }

    /// What follows `#if 0` is a comment in all but name.
    fn is_switched_off(&self, parent: u32) -> bool {
        let text = |entry: &Entry| self.text.get(entry.bytes.start as usize..entry.bytes.end as usize);
        self.entries[parent as usize].kind == "preproc_if"
            && self.entries.get(parent as usize + 2).and_then(text) == Some("0")
    }
}

fn lexeme(grammar: &Grammar, kind: &str, text: &str, is_leaf: bool) -> Option<Lexeme> {
    if grammar.strings.contains(&kind) {
        return Some(Lexeme::Text);
    }
    if !is_leaf || kind == "line_continuation" {
        return None;
    }
    let first = text.trim_start().chars().next()?;
    Some(match first {
        _ if kind.ends_with("comment") => Lexeme::Comment,
        _ if kind == "preproc_arg" => Lexeme::Mark,
        _ if grammar.keywords.contains(text) || (first == '#' && text.len() > 1) => Lexeme::Keyword,
        _ if first.is_alphabetic() || first == '_' || first == '$' => Lexeme::Name,
        _ if text.trim_start_matches(['.', '-', '+']).starts_with(|c: char| c.is_ascii_digit()) => Lexeme::Number,
        _ => Lexeme::Mark,
    })
}
