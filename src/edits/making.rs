//! Makes replacements in a copy of a student's work.

use std::ops::Range;

use crate::types::{File, Replacement, Submission};

/// By which the edits may lengthen a file.
const MOST_ADDED_BYTES: usize = 1 << 20;

/// Why the work cannot be edited so. Each number is a place among the replacements.
#[derive(Debug, PartialEq)]
pub enum Unmade {
    NotFound(usize),
    Overlap(usize, usize),
    TooLong(usize),
}

/// Each replacement is looked for in the work as it is, so their order does not matter.
pub fn make(work: &Submission, replacements: &[&Replacement]) -> Result<Submission, Unmade> {
    let mut is_found = vec![false; replacements.len()];
    let mut edited = work.clone();
    for (file, copy) in work.files.iter().zip(&mut edited.files) {
        let Ok(text) = str::from_utf8(&file.bytes) else { continue };
        let mut spans: Vec<(Range<usize>, usize)> = Vec::new();
        for (at, replacement) in replacements.iter().enumerate().filter(|(_, one)| is_for(one, file, work)) {
            spans.extend(occurrences(replacement, text).map(|span| (span, at)));
        }
        spans.iter().for_each(|(_, at)| is_found[*at] = true);
        spans.sort_by_key(|(span, _)| (span.start, span.end));
        spans.dedup_by_key(|(span, at)| (span.clone(), &replacements[*at].with));
        copy.bytes = spliced(text, &spans, replacements)?.into_bytes();
    }
    is_found.iter().position(|is_found| !is_found).map_or(Ok(edited), |at| Err(Unmade::NotFound(at)))
}

fn is_for(replacement: &Replacement, file: &File, work: &Submission) -> bool {
    match &replacement.file {
        Some(name) => work.file_called(name).is_some_and(|named| named.path == file.path),
        None => file.source().is_some(),
    }
}

fn occurrences(Replacement { replace, line, .. }: &Replacement, text: &str) -> impl Iterator<Item = Range<usize>> {
    let start_of = |line: usize| text.split_inclusive('\n').take(line - 1).map(str::len).sum::<usize>();
    let within = line.map_or(0..text.len(), |line| start_of(line)..start_of(line.saturating_add(1)));
    let starts = text[within.start..].match_indices(&**replace).map(move |(at, _)| within.start + at);
    starts.take_while(move |start| *start < within.end).map(|start| start..start + replace.len())
}

/// `spans` are in order.
fn spliced(text: &str, spans: &[(Range<usize>, usize)], replacements: &[&Replacement]) -> Result<String, Unmade> {
    let (mut made, mut done, mut last) = (String::new(), 0, 0);
    for (span, at) in spans {
        made += text.get(done..span.start).ok_or(Unmade::Overlap(last, *at))?;
        made += &replacements[*at].with;
        if made.len() > text.len() + MOST_ADDED_BYTES {
            return Err(Unmade::TooLong(*at));
        }
        (done, last) = (span.end, *at);
    }
    Ok(made + &text[done..])
}
