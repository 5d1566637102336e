//! Splits what the grader found into the marks and the evidence for them.

use crate::types::{Entry, Evidence, Marking, RawMarks, Source, Submission};

pub fn split(submission: &Submission, mut marking: Marking) -> (RawMarks, Evidence) {
    let evidence = Evidence::take(sources(submission), &mut marking.parts);
    (RawMarks::new(submission, marking), evidence)
}

/// The program comes first.
pub fn sources(submission: &Submission) -> Vec<Source> {
    let mut sources = Vec::new();
    for (path, (_, text)) in submission.files.iter().filter_map(|file| Some((&file.path, file.source()?))) {
        let prose = submission.prose.iter().filter(|(own, _)| own == path).map(|(_, cell)| cell.clone()).collect();
        sources.push(Source { path: path.clone(), text: text.into(), prose });
    }
    sources.sort_by_key(|source| submission.entry != Entry::Program(source.path.clone()));
    sources
}
