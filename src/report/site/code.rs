//! A student's source in colour, with the findings and comments on its lines.

use askama::Template;

use super::{excerpt, markdown};
use crate::languages;
use crate::report::words;
use crate::syntax::{self, Span};
use crate::types::{Comment, Finding, Graded, Prose};

/// Of all a student's files together. Colours make a page several times as large.
const MOST_COLOURED_BYTES: usize = 48_000;

#[derive(Template)]
#[template(path = "code.html", config = "src/report/templates/askama.toml")]
pub struct Code<'a> {
    files: Vec<File<'a>>,
    for_staff: bool,
}

struct File<'a> {
    path: &'a str,
    lines: Vec<Line<'a>>,
    /// What follows the last line.
    closing_prose: Vec<String>,
    left_out: usize,
}

#[derive(Default)]
struct Line<'a> {
    /// The notebook's Markdown that comes before it, as HTML.
    prose: Vec<String>,
    spans: Vec<Span<'a>>,
    is_cut: bool,
    /// With their numbers, from 1.
    findings: Vec<(usize, &'a Finding)>,
    is_commented: bool,
    /// Those that end here.
    comments: Vec<&'a Comment>,
}

impl<'a> Code<'a> {
    /// Staff also see who commented, and a notebook's Markdown.
    pub fn of(graded: &'a Graded, for_staff: bool) -> Self {
        let mut room = MOST_COLOURED_BYTES;
        let mut files = Vec::new();
        for (mut listing, source) in excerpt::listings(graded).into_iter().zip(&graded.sources) {
            let language = if source.text.len() <= room { languages::of(&source.path) } else { None };
            room -= language.map_or(0, |_| source.text.len());
            let mut coloured = language
                .map(|language| syntax::highlight(language.grammar(), &source.text))
                .unwrap_or_default()
                .into_iter();
            let line = |(text, number): (&&'a str, usize)| {
                let shown = &text[..text.floor_char_boundary(excerpt::LONGEST_LINE)];
                let is_cut = shown.len() < text.len();
                let spans = coloured.next().filter(|_| !is_cut).unwrap_or(vec![Span { text: shown, style: None }]);
                Line { spans, is_cut, findings: listing.marked.remove(&number).unwrap_or_default(), ..Line::default() }
            };
            let lines = listing.lines.iter().zip(1..).map(line).collect();
            let mut file = File { path: listing.path, lines, closing_prose: Vec::new(), left_out: listing.left_out };
            graded.comments.iter().for_each(|comment| file.add_comment(comment));
            if for_staff {
                source.prose.iter().for_each(|prose| file.add_prose(prose));
            }
            files.push(file);
        }
        Code { files, for_staff }
    }
}

impl<'a> File<'a> {
    fn add_comment(&mut self, comment: &'a Comment) {
        let Some(at) = comment.at.as_ref().filter(|at| at.file == self.path) else { return };
        let range = at.line.saturating_sub(1)..at.last_line.min(self.lines.len());
        if let Some([others @ .., last]) = self.lines.get_mut(range) {
            others.iter_mut().for_each(|line| line.is_commented = true);
            last.is_commented = true;
            last.comments.push(comment);
        }
    }

    fn add_prose(&mut self, prose: &Prose) {
        let place = self.lines.get_mut(prose.after_line).map_or(&mut self.closing_prose, |line| &mut line.prose);
        place.push(markdown::html(&prose.markdown));
    }

    fn is_remarked_on(&self) -> bool {
        self.lines.iter().any(|line| line.is_commented || !line.findings.is_empty())
    }
}
