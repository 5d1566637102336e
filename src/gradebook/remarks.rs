//! What markers wrote that is not a mark: comments, and reviews of flags.

use super::adjustments::{Action, Entry, Span};
use crate::types::{Comment, Graded, Lines, Points, Reviewed, Submission};

/// The lines that a span means, if the work has them.
pub fn lines_of(span: &Span, work: &Submission) -> Option<Lines> {
    let program = match &work.entry {
        crate::types::Entry::Program(path) => Some(path),
        _ => None,
    };
    let file = work.file_called(span.file.as_ref().or(program)?)?;
    let length = file.source()?.1.lines().count();
    (span.line <= length).then(|| Lines {
        file: file.path.clone(),
        line: span.line,
        last_line: span.last_line.min(length),
    })
}

/// A comment on a line that is not there is kept, as one on the whole work.
pub fn comment(graded: &mut Graded, work: &Submission, entries: &[&Entry], warnings: &mut Vec<String>) {
    for entry in entries {
        let Action::Comment(wording, span) = &entry.action else { continue };
        let at = span.as_ref().and_then(|span| lines_of(span, work));
        if let (Some(Span { file, line, .. }), None) = (span, &at) {
            let (place, student, file) = (&entry.place, &entry.student, file.as_deref().unwrap_or("the program"));
            warnings.push(format!(
                "{place}: the work of {student} has no line {line} in {file}, so this comment is shown without one."
            ));
        }
        let change = Some(wording.change).filter(|change| *change != Points::ZERO);
        graded.comments.push(Comment { text: wording.comment.clone(), at, change, by: entry.by.clone() });
    }
    graded.comments.sort_by(|a, b| a.at.cmp(&b.at));
}

/// Takes off the flags that each marker saw, and records why.
pub fn review(graded: &mut Graded, reviews: &[&Entry]) {
    for entry in reviews {
        let was_seen = |flag: &mut String| entry.flags.as_ref().is_none_or(|seen| seen.contains(flag));
        let flags = graded.review.extract_if(.., was_seen).collect();
        graded.reviewed.push(Reviewed { reason: entry.reason.clone(), by: entry.by.clone(), flags });
    }
}
