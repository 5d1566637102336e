//! Lines up the two halves of a passage, statement by statement.
//!
//! A run of tokens begins and ends anywhere, so it can take in the start of two statements that go on to differ. Only
//! whole statements of the same shape are marked.

use std::collections::HashMap;
use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::passages::{Document, Place};
use crate::syntax::{Token, Word};

/// Of one half, which bounds the work and the page.
const MOST_STATEMENTS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    Same,
    /// Another name or string stands in its place.
    Changed,
}

#[derive(Default)]
pub struct Alignment {
    /// The lines that stand beside each other, counted from 0. One side may have none.
    pub rows: Vec<[Range<usize>; 2]>,
    /// For each side, stretches of bytes in order.
    pub marks: [Vec<(Range<usize>, Likeness)>; 2],
    /// Whether the passage goes on past these rows.
    pub is_cut: bool,
}

pub fn align(documents: [&Document; 2], places: &[Place; 2]) -> Alignment {
    let mut statements = [0, 1].map(|side| statements(documents[side], &places[side]));
    let is_cut = statements.iter().any(|half| half.len() > MOST_STATEMENTS);
    statements.iter_mut().for_each(|half| half.truncate(MOST_STATEMENTS));
    let mut alignment = Alignment { is_cut, ..Alignment::default() };
    let shapes = statements.each_ref().map(|half| half.iter().map(|tokens| shape(tokens)).collect::<Vec<_>>());
    for step in capture_diff_slices(Algorithm::Myers, &shapes[0], &shapes[1]) {
        if let DiffOp::Equal { old_index, new_index, len } = step {
            for (a, b) in statements[0][old_index..][..len].iter().zip(&statements[1][new_index..]) {
                alignment.add(documents, [a, b]);
            }
        }
    }
    alignment
}

/// Those that a place touches, less any that are all starter code.
fn statements<'d>(document: &'d Document, place: &Place) -> Vec<&'d [Token<'d>]> {
    let (tokens, mut found) = (&document.tokens, Vec::new());
    let mut at = tokens[..=place.tokens.start].iter().rposition(|token| token.begins_statement).unwrap_or(0);
    for statement in tokens[at..].chunk_by(|_, next| !next.begins_statement) {
        if at >= place.tokens.end {
            break;
        }
        found.extend(document.given[at..][..statement.len()].contains(&false).then_some(statement));
        at += statement.len();
    }
    found
}

/// Each name stands for where the statement first has it.
fn shape<'a>(tokens: &[Token<'a>]) -> Vec<(usize, &'a str)> {
    let mut first_use = HashMap::new();
    let shape = |(at, token): (usize, &Token<'a>)| match token.word {
        Word::Name(name) => {
            let is_attribute = at > 0 && matches!(tokens[at - 1].word, Word::Fixed("." | "->"));
            (*first_use.entry((name, is_attribute)).or_insert(at), "")
        }
        Word::Text => (0, "\""),
        Word::Fixed(text) => (0, text),
    };
    tokens.iter().enumerate().map(shape).collect()
}

impl Alignment {
    /// Two statements of the same shape, which come after all that were added before.
    fn add(&mut self, documents: [&Document; 2], statements: [&[Token]; 2]) {
        for at in 0..statements[0].len() {
            let bytes = statements.map(|tokens| tokens[at].bytes.clone());
            let [a, b] = [0, 1].map(|side| &documents[side].source[bytes[side].clone()]);
            let likeness = if a == b { Likeness::Same } else { Likeness::Changed };
            for side in [0, 1] {
                let is_bridged =
                    |end: usize| !documents[side].source[end..bytes[side].start].contains(['#', '/', '\'', '"']);
                match self.marks[side].last_mut() {
                    Some((last, Likeness::Same)) if at > 0 && likeness == Likeness::Same && is_bridged(last.end) => {
                        last.end = bytes[side].end;
                    }
                    _ => self.marks[side].push((bytes[side].clone(), likeness)),
                }
            }
        }
        let lines = [0, 1].map(|side| {
            let (first, last) = (&statements[side][0], &statements[side][statements[side].len() - 1]);
            documents[side].line_at(first.bytes.start)..documents[side].line_at(last.bytes.end - 1) + 1
        });
        match self.rows.last_mut() {
            // One side has put it on the same line as the statement before.
            Some(row) if (0..2).any(|side| lines[side].start < row[side].end) => {
                (0..2).for_each(|side| row[side].end = lines[side].end);
            }
            Some(row) => {
                let between = [0, 1].map(|side| row[side].end..lines[side].start);
                self.rows.extend([between, lines]);
            }
            None => self.rows.push(lines),
        }
    }
}
