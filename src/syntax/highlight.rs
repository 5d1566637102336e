//! Source in coloured spans, for pages.

use std::collections::HashSet;
use std::ops::Range;

use super::grammar::Grammar;
use super::outline::definitions;
use super::tree::{Lexeme, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Keyword,
    String,
    Comment,
    Number,
    /// A type, or the name that a function or class is given.
    Name,
}

impl Style {
    /// For a style sheet.
    pub fn class(self) -> &'static str {
        match self {
            Style::Keyword => "keyword",
            Style::String => "string",
            Style::Comment => "comment",
            Style::Number => "number",
            Style::Name => "name",
        }
    }
}

/// The text is the student's own, and is not escaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<'a> {
    pub text: &'a str,
    pub style: Option<Style>,
}

fn styled(grammar: &Grammar, tree: &Tree) -> Vec<(Range<usize>, Style)> {
    let names: HashSet<usize> = definitions(grammar, tree).iter().map(|definition| definition.name_at).collect();
    let styled = tree.tokens_and_comments().filter_map(|token| {
        let style = match token.lexeme()? {
            Lexeme::Keyword => Style::Keyword,
            Lexeme::Text => Style::String,
            Lexeme::Comment => Style::Comment,
            Lexeme::Number => Style::Number,
            Lexeme::Name if token.kind().contains("type") || names.contains(&token.bytes().start) => Style::Name,
            Lexeme::Name | Lexeme::Mark => return None,
        };
        Some((token.bytes(), style))
    });
    styled.collect()
}

impl Span<'_> {
    /// Whether it is a comment or a string.
    pub fn is_prose(&self) -> bool {
        matches!(self.style, Some(Style::Comment | Style::String))
    }
}

/// For each of `text.lines()`, the spans that make it up.
pub fn highlight<'a>(grammar: &'static Grammar, text: &'a str) -> Vec<Vec<Span<'a>>> {
    let mut styled = styled(grammar, &Tree::of(grammar, text)).into_iter().peekable();
    let mut next_line = 0;
    let spans = |(whole, line): (&str, &str)| {
        let (mut at, end) = (next_line, next_line + line.len());
        next_line += whole.len();
        let mut spans = Vec::new();
        while at < end {
            while styled.next_if(|(bytes, _)| bytes.end <= at).is_some() {}
            let (to, style) = match styled.peek() {
                Some((bytes, style)) if bytes.start <= at => (bytes.end, Some(*style)),
                Some((bytes, _)) => (bytes.start, None),
                None => (end, None),
            };
            let to = text.ceil_char_boundary(to.min(end));
            spans.push(Span { text: &text[at..to], style });
            at = to;
        }
        spans
    };
    text.split_inclusive('\n').zip(text.lines()).map(spans).collect()
}
