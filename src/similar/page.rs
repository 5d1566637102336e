//! The instructor's page: each top pair's matching passages, side by side.

use std::ops::Range;

use anyhow::Result;
use askama::Template;

use super::align::{Likeness, align};
use super::passages::{self, Document, Passage};
use super::rank::Pair;
use super::{Comparison, label};
use crate::text::plain;

const MOST_PASSAGES: usize = 20;
const MOST_LINES: usize = 200;
const WIDEST_LINE: usize = 400;

#[derive(Template)]
#[template(path = "similar.html", config = "src/similar/templates/askama.toml")]
struct Page {
    summary: Vec<String>,
    pairs: Vec<PairView>,
}

struct PairView {
    labels: [String; 2],
    percent: u64,
    is_slight: bool,
    passages: Vec<PassageView>,
    passages_left_out: usize,
}

struct PassageView {
    others: usize,
    paths: [String; 2],
    /// What stands side by side, however the lines wrap.
    rows: Vec<[Vec<Line>; 2]>,
    is_cut: bool,
}

struct Line {
    number: usize,
    /// In columns. It is drawn as a margin, so that a wrapped line keeps it.
    indent: usize,
    pieces: Vec<(String, Option<Likeness>)>,
}

impl Comparison<'_> {
    pub fn page(&self, most: usize) -> Result<String> {
        let pairs = self.shortlist(most).into_iter().map(|pair| self.view(pair)).collect();
        Ok(Page { summary: self.summary(), pairs }.render()?)
    }

    fn view(&self, pair: Pair) -> PairView {
        let sides = [pair.a, pair.b].map(|place| passages::documents(&self.class[place], self.starter));
        let found = passages::shared(&sides[0], &sides[1], &self.index);
        let views = found.iter().take(MOST_PASSAGES).map(|passage| PassageView::new(&sides, passage));
        PairView {
            labels: [pair.a, pair.b].map(|place| label(&self.class[place])),
            percent: pair.percent(),
            is_slight: pair.is_slight(),
            passages: views.filter(|view| !view.rows.is_empty()).collect(),
            passages_left_out: found.len().saturating_sub(MOST_PASSAGES),
        }
    }
}

impl PassageView {
    fn new(sides: &[Vec<Document>; 2], passage: &Passage) -> PassageView {
        let documents = [0, 1].map(|side| &sides[side][passage.places[side].document]);
        let alignment = align(documents, &passage.places);
        let (mut rows, mut room, mut is_cut) = (Vec::new(), MOST_LINES, alignment.is_cut);
        for row in &alignment.rows {
            let mut cells = [0, 1].map(|side| {
                let lines =
                    row[side].clone().filter_map(|line| Line::new(documents[side], line, &alignment.marks[side]));
                lines.take(room + 1).collect::<Vec<_>>()
            });
            let height = cells[0].len().max(cells[1].len());
            is_cut |= height > room;
            cells.iter_mut().for_each(|cell| cell.truncate(room));
            rows.extend((height.min(room) > 0).then_some(cells));
            room = room.saturating_sub(height);
        }
        PassageView { others: passage.others(), paths: documents.map(|document| plain(document.path)), rows, is_cut }
    }
}

impl Line {
    /// Nothing for a blank line.
    fn new(document: &Document, line: usize, marks: &[(Range<usize>, Likeness)]) -> Option<Line> {
        let (source, start) = (document.source, document.line_starts[line]);
        let whole = source[start..].lines().next().filter(|whole| !whole.trim().is_empty())?.trim_end();
        let margin = &whole[..whole.len() - whole.trim_start().len()];
        let mut at = start + margin.len();
        let end = source.floor_char_boundary((start + whole.len()).min(at + WIDEST_LINE));
        let mut pieces = Vec::new();
        let mut add = |to: usize, likeness| {
            if to.min(end) > at {
                pieces.push((plain(&source[at..to.min(end)]), likeness));
                at = to.min(end);
            }
        };
        for (bytes, likeness) in
            marks[marks.partition_point(|mark| mark.0.end <= start)..].iter().take_while(|mark| mark.0.start < end)
        {
            add(bytes.start, None);
            add(bytes.end, Some(*likeness));
        }
        add(end, None);
        pieces.extend((end < start + whole.len()).then(|| ("…".into(), None)));
        Some(Line { number: line + 1, indent: margin.len() + 3 * margin.matches('\t').count(), pieces })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::similar::Starter;
    use crate::types::{File, Submission};

    fn view(path: &str, sources: [&str; 2]) -> PairView {
        let class = sources.map(|source| Submission {
            files: vec![File { path: path.into(), bytes: source.into() }],
            ..Submission::default()
        });
        let starter = Starter::default();
        let comparison = Comparison::new(&class, &starter);
        comparison.view(comparison.pairs[0])
    }

    /// Each row, with «what is the same» and ‹what was changed›.
    fn rows(passage: &PassageView) -> Vec<String> {
        let piece = |(text, likeness): &(String, _)| match likeness {
            Some(Likeness::Same) => format!("«{text}»"),
            Some(Likeness::Changed) => format!("‹{text}›"),
            None => text.clone(),
        };
        let line = |line: &Line| format!("{} {}", line.number, line.pieces.iter().map(piece).collect::<String>());
        let cell = |cell: &Vec<Line>| cell.iter().map(line).collect::<Vec<_>>().join(" ");
        passage.rows.iter().map(|[a, b]| format!("{} | {}", cell(a), cell(b))).collect()
    }

    #[test]
    fn an_added_statement_is_not_marked_and_moves_nothing() {
        let view = view(
            "maze.py",
            [
                "def g(m, r):\n  x = m[r + 1][0]  # é\n  y = m[r - 1][2] or min(m[0][r])\n",
                "def g(m, r):\n  x = m[r + 1][0]\n\n  spare = 7\n  y = (m[r - 1][2]\n    or max(m[0][r]))\n",
            ],
        );
        assert_eq!(
            rows(&view.passages[0]),
            [
                "1 «def g(m, r):» | 1 «def g(m, r):»",
                "2 «x = m[r + 1][0]»  # é | 2 «x = m[r + 1][0]»",
                " | 4 spare = 7",
                "3 «y = m[r - 1][2] or» ‹min›«(m[0][r])» | 5 «y = (m[r - 1][2]» 6 «or» ‹max›«(m[0][r])»)",
            ]
        );
    }

    #[test]
    fn a_statement_that_differs_in_the_middle_is_not_marked() {
        let source = |sign| {
            format!("a = f(b, c[1], d[2], 3)\ne = g(b, c[4], d[5]) {sign} h(b, c[6], d[7])\nk = [b, 8, 9, c, d, 0]\n")
        };
        let view = view("maze.py", [&source("+"), &source("-")]);
        let rows = rows(&view.passages[0]);
        assert!(rows[0].contains('«') && !rows[1].contains(['«', '‹']) && rows[2].contains('«'), "{rows:?}");
    }

    #[test]
    fn moved_code_in_another_layout_is_lined_up() {
        let view = view(
            "maze.c",
            [
                "int f(int a) { return g(a * 2, a % 3); }\nint h(int *m, int r) {\n  if (m[r + 1]) return 1;\n  return m[r - 1];\n}\n",
                "int h(int *m, int r)\n{\n  if (m[r + 1]) {\n    return 1;\n  }\n  return m[r - 1];\n}\nint e(int a) { return g(a*2, a%3); }\n",
            ],
        );
        let numbers = |passage: &PassageView| -> Vec<[Vec<usize>; 2]> {
            passage
                .rows
                .iter()
                .map(|row| row.each_ref().map(|cell| cell.iter().map(|line| line.number).collect()))
                .collect()
        };
        let [longer, shorter] = &view.passages[..] else { panic!("expected two passages") };
        assert_eq!(format!("{:?}", numbers(longer)), "[[[2], [1]], [[], [2]], [[3], [3, 4]], [[], [5]], [[4], [6]]]");
        assert_eq!(numbers(shorter), [[[1], [8]]]);
    }

    #[test]
    fn a_huge_passage_is_cut_and_says_so() {
        let source = format!("a = '{}'\n", "é".repeat(9000)) + &"a = a + 1\n".repeat(999);
        let view = view("maze.py", [&source, &source]);
        let passage = &view.passages[0];
        assert_eq!((passage.rows.len(), passage.is_cut), (MOST_LINES, true));
        let [(shown, _), (rest, _)] = &passage.rows[0][0][0].pieces[..] else { panic!("expected two pieces") };
        assert_eq!((shown.len(), rest.as_str()), (WIDEST_LINE - 1, "…"));
    }
}
