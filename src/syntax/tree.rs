//! A syntax tree laid flat, in the order of the text, so that no depth of nesting needs recursion to read.

use std::ops::Range;

pub struct Tree<'a> {
    pub text: &'a str,
    /// The line of the first syntax error. A file that is too hard to parse has one too.
    pub fault: Option<usize>,
    /// The root comes first.
    pub(super) entries: Vec<Entry>,
    /// The places in `entries` of the tokens, comments among them.
    pub(super) leaves: Vec<u32>,
}

pub(super) struct Entry {
    pub kind: &'static str,
    /// What its parent calls it, or nothing.
    pub field: &'static str,
    pub lexeme: Option<Lexeme>,
    pub bytes: Range<u32>,
    pub line: u32,
    pub parent: u32,
    /// The place after its last descendant.
    pub after: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    Name,
    Keyword,
    Number,
    /// A whole string, with any code that is set into it.
    Text,
    Comment,
    Mark,
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree<'t>,
    /// Rises through the text, and from a node to its children.
    pub place: usize,
}

impl Tree<'_> {
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, place: 0 }
    }

    pub fn tokens_and_comments(&self) -> impl Iterator<Item = Node<'_>> {
        self.leaves.iter().map(|&place| Node { tree: self, place: place as usize })
    }

    pub fn tokens(&self) -> impl Iterator<Item = Node<'_>> {
        self.tokens_in(0..self.text.len())
    }

    /// Those that begin within `bytes`.
    pub fn tokens_in(&self, bytes: Range<usize>) -> impl Iterator<Item = Node<'_>> {
        let from = |at| self.leaves.partition_point(|&leaf| (self.entries[leaf as usize].bytes.start as usize) < at);
        let leaves = self.leaves.get(from(bytes.start)..from(bytes.end)).unwrap_or_default();
        leaves
            .iter()
            .map(|&place| Node { tree: self, place: place as usize })
            .filter(|token| !token.is(Lexeme::Comment))
    }
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.place]
    }

    fn at(self, place: usize) -> Node<'t> {
        Node { place, ..self }
    }

    pub fn kind(self) -> &'static str {
        self.entry().kind
    }

    /// What its parent calls it, or nothing.
    pub fn role(self) -> &'static str {
        self.entry().field
    }

    pub fn lexeme(self) -> Option<Lexeme> {
        self.entry().lexeme
    }

    pub fn is(self, lexeme: Lexeme) -> bool {
        self.lexeme() == Some(lexeme)
    }

    pub fn bytes(self) -> Range<usize> {
        self.entry().bytes.start as usize..self.entry().bytes.end as usize
    }

    pub fn text(self) -> &'t str {
        self.tree.text.get(self.bytes()).unwrap_or_default()
    }

    /// Its tokens, with nothing between them.
    pub fn spelling(self) -> String {
        self.tree.tokens_in(self.bytes()).map(Node::text).collect()
    }

    /// Counts from 1.
    pub fn line(self) -> usize {
        self.entry().line as usize
    }

    /// The root is its own parent.
    pub fn parent(self) -> Node<'t> {
        self.at(self.entry().parent as usize)
    }

    /// Without comments.
    pub fn children(self) -> impl Iterator<Item = Node<'t>> {
        let within = move |place: usize| (place < self.entry().after as usize).then(|| self.at(place));
        let all = std::iter::successors(within(self.place + 1), move |child| within(child.entry().after as usize));
        all.filter(|child| !child.is(Lexeme::Comment))
    }

    pub fn child(self, kind: &str) -> Option<Node<'t>> {
        self.children().find(|child| child.kind() == kind)
    }

    pub fn fields(self, role: &'static str) -> impl Iterator<Item = Node<'t>> {
        self.children().filter(move |child| child.role() == role)
    }

    pub fn field(self, role: &'static str) -> Option<Node<'t>> {
        self.fields(role).next()
    }

    /// Itself first.
    pub fn descendants(self) -> impl Iterator<Item = Node<'t>> {
        (self.place..self.entry().after as usize).map(move |place| self.at(place))
    }
}
