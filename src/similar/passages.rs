//! Finds where two submissions match, for a person to read.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use super::Starter;
use super::rank::Index;
use super::runs::{RUN_LENGTH, Run};
use super::starter::own_runs;
use crate::languages::Language;
use crate::syntax::{Token, words};
use crate::types::Submission;

/// Matches this few tokens apart on both sides are one passage with a small edit in it.
const WIDEST_GAP: usize = 30;
/// Bounds the search in code that repeats itself.
const MOST_CANDIDATES: usize = 16;

/// One source file of a submission.
pub struct Document<'a> {
    pub path: &'a str,
    pub source: &'a str,
    pub line_starts: Vec<usize>,
    pub tokens: Vec<Token<'a>>,
    /// For each token, whether it is starter code.
    pub given: Vec<bool>,
    runs: Vec<Run>,
}

impl Document<'_> {
    /// Counted from 0.
    pub fn line_at(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte) - 1
    }
}

pub fn documents<'a>(submission: &'a Submission, starter: &Starter) -> Vec<Document<'a>> {
    let read = |(path, language, source): (_, &dyn Language, &'a str)| {
        let tokens = words(language.grammar(), source);
        let (runs, given) = own_runs(&tokens, starter);
        let line_starts = [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Document { path, source, line_starts, tokens, given, runs }
    };
    super::sources(submission).map(read).collect()
}

/// One submission's half of a passage.
pub struct Place {
    pub document: usize,
    /// From its first match to its last.
    pub tokens: Range<usize>,
}

impl Place {
    fn is_continued_at(&self, document: usize, first_token: usize) -> bool {
        let near = self.tokens.end - (RUN_LENGTH - 1)..=self.tokens.end + WIDEST_GAP;
        self.document == document && near.contains(&first_token)
    }
}

pub struct Passage {
    pub places: [Place; 2],
    /// How many submissions hold each of its runs.
    holders: Vec<usize>,
}

impl Passage {
    /// At least half of the passage is in no more than this many submissions besides the pair.
    pub fn others(&self) -> usize {
        let mut holders = self.holders.clone();
        holders.sort_unstable();
        holders.get(holders.len().saturating_sub(1) / 2).map_or(0, |median| median.saturating_sub(2))
    }
}

/// The passages that `a` shares with `b`, weightiest first.
pub fn shared(a: &[Document], b: &[Document], index: &Index) -> Vec<Passage> {
    let mut starts: HashMap<u64, Vec<(usize, &[Run])>> = HashMap::new();
    for (number, document) in b.iter().enumerate() {
        for (at, run) in document.runs.iter().enumerate() {
            starts.entry(run.fingerprint).or_default().push((number, &document.runs[at..]));
        }
    }
    let mut passages: Vec<Passage> = Vec::new();
    for (number, document) in a.iter().enumerate() {
        let mut rest = &document.runs[..];
        while let Some(first) = rest.first() {
            let candidates = starts.get(&first.fingerprint).into_iter().flatten().take(MOST_CANDIDATES);
            let measured = candidates.map(|&(number, runs)| (common_length(rest, runs), number, runs[0].first_token));
            // A copy mostly goes on where it left off, even if the same few words also stand elsewhere.
            let goes_on =
                |other, token| passages.last().is_some_and(|last| last.places[1].is_continued_at(other, token));
            let best = measured.min_by_key(|&(length, other, token)| {
                Reverse(length + RUN_LENGTH * usize::from(goes_on(other, token)))
            });
            let Some((length, other, other_token)) = best else {
                rest = &rest[1..];
                continue;
            };
            let holders = rest[..length].iter().map(|run| index.holders(run.fingerprint)).collect();
            add(&mut passages, [(number, first.first_token), (other, other_token)], holders);
            rest = &rest[length..];
        }
    }
    let weight = |passage: &Passage| passage.holders.iter().map(|&holders| index.weight(holders)).sum::<u64>();
    passages.sort_by_cached_key(|passage| Reverse(weight(passage)));
    passages
}

/// How many runs match from the start of both, with no token skipped.
fn common_length(a: &[Run], b: &[Run]) -> usize {
    let matches = |&(step, (x, y)): &(usize, (&Run, &Run))| {
        x.fingerprint == y.fingerprint
            && x.first_token == a[0].first_token + step
            && y.first_token == b[0].first_token + step
    };
    a.iter().zip(b).enumerate().take_while(matches).count()
}

/// Adds consecutive matching runs, which start at a document and token on each side.
fn add(passages: &mut Vec<Passage>, starts: [(usize, usize); 2], holders: Vec<usize>) {
    let length = holders.len() + RUN_LENGTH - 1;
    let continued = |last: &Passage| {
        last.places.iter().zip(starts).all(|(place, (document, token))| place.is_continued_at(document, token))
    };
    let mut passage = passages.pop_if(|last| continued(last)).unwrap_or_else(|| Passage {
        places: starts.map(|(document, token)| Place { document, tokens: token..token }),
        holders: Vec::new(),
    });
    for (place, (_, token)) in passage.places.iter_mut().zip(starts) {
        place.tokens.end = token + length;
    }
    passage.holders.extend(holders);
    passages.push(passage);
}
