//! As much of a student's output and source as keeps a page small.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::report::diff;
use crate::types::{Case, Finding, Graded};

const MOST_OUTPUT_BYTES: usize = 4000;
/// Of all a student's files together.
const MOST_SOURCE_BYTES: usize = 120_000;
pub const LONGEST_LINE: usize = 500;

pub fn start(text: &str) -> Cow<'_, str> {
    if text.len() <= MOST_OUTPUT_BYTES {
        return text.into();
    }
    let kept = &text[..text.floor_char_boundary(MOST_OUTPUT_BYTES)];
    format!("{}\n… the rest is too long to show", kept.rsplit_once('\n').map_or(kept, |(whole, _)| whole)).into()
}

/// Where the student's output differs from the expected, and whether more of that is left out.
pub fn differences(case: &Case) -> (Vec<diff::Line<'_>>, bool) {
    let mut lines =
        diff::lines(case.expected.as_deref().unwrap_or_default(), case.actual.as_deref().unwrap_or_default());
    let (all, mut bytes) = (lines.len(), 0);
    lines.retain(|line| {
        bytes += line.before.len() + line.differing.len() + line.after.len() + 2;
        bytes <= MOST_OUTPUT_BYTES
    });
    let is_cut = lines.len() < all;
    (lines, is_cut)
}

/// A program's report comes last, after whatever else it printed.
pub fn end(text: &str) -> Cow<'_, str> {
    if text.len() <= MOST_OUTPUT_BYTES {
        return text.into();
    }
    let kept = text[text.ceil_char_boundary(text.len() - MOST_OUTPUT_BYTES)..].trim_end();
    format!("… the start is too long to show\n{}", kept.split_once('\n').map_or(kept, |(_, whole)| whole)).into()
}

pub struct Listing<'a> {
    pub path: &'a str,
    pub lines: Vec<&'a str>,
    pub left_out: usize,
    /// For a line's number, the findings that point at it, with their numbers. Both count from 1.
    pub marked: BTreeMap<usize, Vec<(usize, &'a Finding)>>,
}

pub fn listings(graded: &Graded) -> Vec<Listing<'_>> {
    let mut spent = 0;
    let mut listings = Vec::new();
    for source in &graded.sources {
        let fits = |line: &&str| {
            spent += line.len().min(LONGEST_LINE) + "<li></li>".len();
            spent <= MOST_SOURCE_BYTES
        };
        let lines: Vec<_> = source.text.lines().take_while(fits).collect();
        let mut marked: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (finding, number) in graded.findings.iter().zip(1..) {
            let here = finding.location.iter().filter(|at| at.file == source.path);
            for at in here.filter(|at| (1..=lines.len()).contains(&at.line)) {
                marked.entry(at.line).or_default().push((number, finding));
            }
        }
        let left_out = source.text.lines().count() - lines.len();
        listings.push(Listing { path: &source.path, lines, left_out, marked });
    }
    listings
}
