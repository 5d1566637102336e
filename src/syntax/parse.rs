//! From text to a `Tree`, with a second try where a syntax error has misled the parser.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::c;
use super::effort::{Effort, MOST_BYTES, is_out_of_bounds};
use super::tree::{Entry, Lexeme, Tree};
use crate::model::Language;
use crate::text::pattern;

/// Of a piece of a file that was too much work as a whole.
const MOST_LINES: usize = 100;

/// A line that begins something new, even if a bracket or a quote above it was left open.
static FRESH_START: LazyLock<Regex> = pattern!(r"^(?:(?:async +)?def |class |import |from \S+ import|if __name__)");

impl<'a> Tree<'a> {
    pub fn of(language: Language, text: &'a str) -> Tree<'a> {
        if is_out_of_bounds(language, text) {
            return Tree { fault: Some(1), ..Tree::empty(language, text) };
        }
        let whole = Tree::in_pieces(language, text, text, &[]);
        let mended = match language {
            _ if whole.fault.is_none() => return whole,
            // With no braces to find its feet by, the parser can lose the rest of a file to one slip.
            Language::Python => Tree::in_pieces(language, text, text, &whole.cuts()),
            // Its grammar lets a string run on past the end of the line.
            Language::Java => Tree::in_pieces(language, text, &without_open_quotes(text), &[]),
            // A header is read as C++, but may be C that uses `new` or `operator` as a name.
            Language::C | Language::Cpp => {
                let (eased, others) = (c::eased(text), (language == Language::Cpp).then_some(Language::C));
                let mut tries = [language].into_iter().chain(others).map(|it| Tree::in_pieces(it, text, &eased, &[]));
                return tries.find(|tree| tree.fault.is_none()).unwrap_or(whole);
            }
        };
        Tree { fault: mended.fault.or(whole.fault), ..mended }
    }

    fn empty(language: Language, text: &'a str) -> Tree<'a> {
        let bytes = 0..text.len().min(MOST_BYTES) as u32;
        let root = Entry { kind: "root", field: "", lexeme: None, bytes, line: 1, parent: 0, after: 1 };
        Tree { language, text, fault: None, entries: vec![root], leaves: Vec::new() }
    }

    /// Parses the text between one cut and the next by itself. The parser is shown `shown`, which is as long.
    fn in_pieces(language: Language, text: &'a str, shown: &str, cuts: &[usize]) -> Tree<'a> {
        let mut tree = Tree::empty(language, text);
        let mut effort = Effort::new(language, text);
        let (mut start, mut line) = (0, 1);
        for &end in cuts.iter().chain([&text.len()]) {
            let piece = &shown[start..end];
            match effort.parse(piece) {
                Some(parsed) => tree.append(&parsed, start, line),
                None => return Tree { fault: tree.fault.or(Some(line)), ..tree },
            }
            (start, line) = (end, line + piece.matches('\n').count());
        }
        tree
    }

    fn cuts(&self) -> Vec<usize> {
        let is_long_string = |text: &str| text.ends_with("'''") || text.ends_with("\"\"\"");
        let strings = self.tokens().filter(|token| token.is(Lexeme::Text) && is_long_string(token.text()));
        let strings: Vec<Range<usize>> = strings.map(|token| token.bytes()).collect();
        let is_quoted = |at| strings.get(strings.partition_point(|it| it.end <= at)).is_some_and(|it| it.start < at);
        let starts = (1..).zip(self.text.match_indices('\n').map(|(at, _)| at + 1));
        let is_cut = |&(line, at): &(usize, usize)| {
            (self.leaves.is_empty() && line % MOST_LINES == 0)
                || (!is_quoted(at) && FRESH_START.is_match(&self.text[at..]))
        };
        starts.filter(is_cut).map(|(_, at)| at).collect()
    }

    /// Puts what `parsed` holds under the root. It was read from byte `offset`, on `first_line`.
    fn append(&mut self, parsed: &tree_sitter::Tree, offset: usize, first_line: usize) {
        let grammar = self.grammar();
        let mut cursor = parsed.walk();
        // The nodes around the cursor. Tree-sitter's own root is left out, unless it is an error.
        let mut open = vec![0];
        let mut string_end = 0;
        let mut more = parsed.root_node().is_error() || cursor.goto_first_child();
        while let Some(&parent) = open.last().filter(|_| more) {
            let node = cursor.node();
            let bytes = offset + node.start_byte()..offset + node.end_byte();
            let line = first_line + node.start_position().row;
            let field = cursor.field_id().and_then(|id| grammar.parser.field_name_for_id(id.get())).unwrap_or("");
            let kind = match grammar.parser.node_kind_for_id(node.kind_id()) {
                _ if field != "alternative" && self.is_switched_off(parent) => "comment",
                kind => kind.unwrap_or("ERROR"),
            };
            let is_leaf = kind == "comment" || node.child_count() == 0;
            // A missing piece may be one that the grammar hides.
            let is_fault = || node.is_error() || !node.children(&mut node.walk()).any(|child| child.has_error());
            if self.fault.is_none() && kind != "comment" && node.has_error() && is_fault() {
                self.fault = Some(line);
            }
            let text = self.text.get(bytes.clone()).unwrap_or_default();
            let lexeme = self.lexeme(kind, text, is_leaf);
            let place = self.entries.len() as u32;
            if lexeme.is_some() && bytes.start >= string_end {
                self.leaves.push(place);
                string_end = bytes.end;
            }
            let (bytes, line) = (bytes.start as u32..bytes.end as u32, line as u32);
            self.entries.push(Entry { kind, field, lexeme, bytes, line, parent, after: place + 1 });
            if !is_leaf && cursor.goto_first_child() {
                open.push(place);
                continue;
            }
            while more && !cursor.goto_next_sibling() {
                more = open.len() > 1 && cursor.goto_parent();
                if let Some(closed) = open.pop() {
                    self.entries[closed as usize].after = self.entries.len() as u32;
                }
            }
        }
        if parsed.root_node().child_count() == 0 && parsed.root_node().has_error() {
            self.fault.get_or_insert(first_line);
        }
    }

    /// What follows `#if 0` is a comment in all but name.
    fn is_switched_off(&self, parent: u32) -> bool {
        let text = |entry: &Entry| self.text.get(entry.bytes.start as usize..entry.bytes.end as usize);
        self.entries[parent as usize].kind == "preproc_if"
            && self.entries.get(parent as usize + 2).and_then(text) == Some("0")
    }

    fn lexeme(&self, kind: &str, text: &str, is_leaf: bool) -> Option<Lexeme> {
        let grammar = self.grammar();
        if grammar.strings.contains(&kind) {
            return Some(Lexeme::Text);
        }
        let first = text.trim_start().chars().next().filter(|_| is_leaf && kind != "line_continuation")?;
        Some(match first {
            _ if kind.ends_with("comment") => Lexeme::Comment,
            _ if kind == "preproc_arg" => Lexeme::Mark,
            _ if grammar.keywords.contains(text) || (first == '#' && text.len() > 1) => Lexeme::Keyword,
            _ if first.is_alphabetic() || first == '_' || first == '$' => Lexeme::Name,
            _ if text.trim_start_matches(['.', '-', '+']).starts_with(|c: char| c.is_ascii_digit()) => Lexeme::Number,
            _ => Lexeme::Mark,
        })
    }
}

fn without_open_quotes(text: &str) -> String {
    let is_open = |line: &str| {
        let bare = line.replace("\\\\", "").replace("\\\"", "").replace("'\"'", "").replace("\"\"\"", "");
        bare.matches('"').count() % 2 == 1
    };
    text.split_inclusive('\n').map(|line| if is_open(line) { line.replace('"', " ") } else { line.into() }).collect()
}
