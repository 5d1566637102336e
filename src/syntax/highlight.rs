//! Source in coloured spans, for pages.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::grammar::Grammar;
use super::outline::definitions;
use super::tree::{Lexeme, Tree};
use crate::model::Language;
use crate::text::pattern;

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

type Styled = Vec<(Range<usize>, Style)>;

/// A string, a comment, a number or a word. A string that is left open runs as far as it could.
static PYTHON_TOKEN: LazyLock<Regex> = pattern!(&{
    let strings = ['"', '\''].map(|quote| {
        let (long, short) = (quote.to_string().repeat(3), format!(r"\\\r\n|\\.|[^{quote}\\\n]"));
        // Since Python 3.12, what is set into a string may hold that string's own quotes.
        let formatted = format!(r"[rR]?[fFtT][rR]?{quote}(?:\{{\{{|\{{[^{{}}\n]*\}}|{short})*{quote}?");
        format!(r"{PREFIX}{long}(?:\\.|[^\\])*?(?:{long}|\\?\z)|{formatted}|{PREFIX}{quote}(?:{short})*{quote}?")
    });
    format!(r"(?s){}|#[^\n]*|\.?[0-9](?:[eE][+-][0-9]|[[:word:].])*|[[:word:][:^ascii:]]+", strings.join("|"))
});
const PREFIX: &str = "[rRbBuUfFtT]{0,2}";

/// Python's tokens alone decide their styles, and parsing would take most of the time that a page takes.
fn styled_python(text: &str) -> Styled {
    let mut before = "";
    let styled = PYTHON_TOKEN.find_iter(text).filter_map(|found| {
        let token = found.as_str();
        let style = match std::mem::replace(&mut before, token) {
            _ if token.starts_with('#') => Style::Comment,
            _ if token.contains(['"', '\'']) => Style::String,
            _ if token.starts_with(|first: char| first == '.' || first.is_ascii_digit()) => Style::Number,
            _ if Grammar::of(Language::Python).keywords.contains(token) => Style::Keyword,
            "def" | "class" => Style::Name,
            _ => return None,
        };
        Some((found.range(), style))
    });
    styled.collect()
}

fn styled_by_tree(tree: &Tree) -> Styled {
    let names: HashSet<usize> = definitions(tree).iter().map(|definition| definition.name_at).collect();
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

/// For each of `text.lines()`, the spans that make it up.
pub fn highlight(language: Language, text: &str) -> Vec<Vec<Span<'_>>> {
    let styled = match language {
        Language::Python => styled_python(text),
        _ => styled_by_tree(&Tree::of(language, text)),
    };
    let mut styled = styled.into_iter().peekable();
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

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str, styled: Styled) -> Vec<(&str, Style)> {
        styled.into_iter().map(|(bytes, style)| (text[bytes].trim_end(), style)).collect()
    }

    #[test]
    fn python_is_coloured_as_its_parser_reads_it() {
        let awkward = [
            r##"a = f"{row["name"]} {{" + 'it\'s' + rb'\\' + "" + "#" if'x'else 1e-5 + .5 + 0xFF  # "no""##,
            "class É:\r\n  async def go(x1): return '''a\\'''\r\n#b''' 'c\\\r\nd' f'''{x1}'\n'''\r\n",
        ];
        let samples = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).into_iter();
        let samples = samples.flatten().filter(|file| file.path().extension().is_some_and(|it| it == "py"));
        let samples = samples.filter_map(|file| std::fs::read_to_string(file.path()).ok());
        let samples: Vec<String> = samples.filter(|text| Tree::of(Language::Python, text).fault.is_none()).collect();
        assert!(samples.len() > 100);
        for text in samples.iter().map(String::as_str).chain(awkward) {
            let tree = Tree::of(Language::Python, text);
            assert_eq!(pieces(text, styled_python(text)), pieces(text, styled_by_tree(&tree)));
        }
    }

    #[test]
    fn a_python_string_that_is_left_open_is_still_a_string() {
        let text = "print('by me)\nif x: \"\"\"and\nme\\";
        let wanted = [("'by me)", Style::String), ("if", Style::Keyword), ("\"\"\"and\nme\\", Style::String)];
        assert_eq!(pieces(text, styled_python(text)), wanted);
    }
}
