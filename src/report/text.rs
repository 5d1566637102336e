//! Feedback short enough for a platform's comment box, which does its own wrapping.

use super::plain::{clip, one_line};
use super::words::{SEE_IT_YOURSELF, comparison, cost, heading, is_waiting, plain_lines, praise, quoted_line, signed};
use crate::text::count;
use crate::types::{Finding, Graded, Part, Points};

const MOST_FINDINGS: usize = 5;
const MOST_HUNKS: usize = 3;
const MOST_HUNK_LINES: usize = 6;
/// Findings after the first are left out once the text would pass this many bytes.
const BUDGET: usize = 2000;

/// The same, and then how to see each mistake at home, which is too long for a comment box.
pub fn feedback_file(graded: &Graded) -> String {
    let shown = graded.for_student();
    let numbered = shown.findings.iter().take(MOST_FINDINGS).zip(1..);
    let steps = numbered.filter_map(|(finding, number)| {
        let command = plain_lines(&finding.reproduce.as_ref()?.command);
        Some(format!("\nMore on {number}. {SEE_IT_YOURSELF}\n\n{command}"))
    });
    [feedback(graded)].into_iter().chain(steps).collect()
}

pub fn feedback(graded: &Graded) -> String {
    let graded = &*graded.for_student();
    let label = if graded.unfinished { "Mark so far" } else { "Mark" };
    let mut lines = vec![format!("{label}: {} / {}", graded.score, graded.max)];
    let part = |part: &Part| match is_waiting(graded, part) {
        true => format!("PART {}: not marked yet", short(&part.id)),
        false => format!("PART {}: {} / {}", short(&part.id), part.counted(), part.max),
    };
    lines.push(graded.parts.iter().map(part).collect::<Vec<_>>().join(", "));
    for criterion in graded
        .parts
        .iter()
        .filter(|part| part.by_hand)
        .flat_map(|part| &part.criteria)
        .filter(|criterion| !criterion.unmarked)
    {
        let reason = criterion.reason.as_ref().map_or(String::new(), |reason| format!(" ({})", short(reason)));
        lines.push(format!("{}: {} / {}{reason}", short(&heading(&criterion.title)), criterion.score, criterion.max));
    }
    if !graded.adjustments.is_empty() {
        lines.push(format!("Before adjustments: {} / {}", graded.raw_score, graded.max));
    }
    for adjustment in &graded.adjustments {
        let reason = if adjustment.reason.is_empty() { String::new() } else { format!(" ({})", adjustment.reason) };
        lines.push(format!("{}: {}{}", short(&heading(&adjustment.what)), signed(adjustment.change), short(&reason)));
    }
    if let Some(edited) = &graded.edited {
        lines.push(format!(
            "The work was marked with this edit. As it was handed in, the tests give it {}.",
            edited.unedited
        ));
        for hunk in edited.hunks.iter().take(MOST_HUNKS) {
            lines.push(format!("  {}, line {}:", short(&hunk.file), hunk.line));
            lines.extend(
                hunk.diff().into_iter().take(MOST_HUNK_LINES).map(|(sign, text)| format!("  {sign} {}", short(text))),
            );
        }
        let is_cut =
            edited.hunks.len() > MOST_HUNKS || edited.hunks.iter().any(|hunk| hunk.diff().len() > MOST_HUNK_LINES);
        lines.extend(is_cut.then(|| "  The full report has the rest of it.".into()));
    }
    lines.extend(graded.notes.iter().take(3).map(|note| format!("Note: {}", short(note))));
    // A marker's own words are never cut or left out.
    lines.extend(graded.comments.iter().map(|comment| match &comment.at {
        Some(at) => format!("Comment on {}: {}", short(&at.to_string()), one_line(&comment.text)),
        None => format!("Comment: {}", one_line(&comment.text)),
    }));
    lines.extend(praise(graded).map(|praise| format!("\n{praise}")));
    let mut text = lines.join("\n") + "\n";

    for (at, finding) in graded.findings.iter().enumerate() {
        let paragraph = paragraph(at + 1, finding);
        if at == MOST_FINDINGS || (at > 0 && text.len() + paragraph.len() > BUDGET) {
            let rest = &graded.findings[at..];
            let lost: Points = rest.iter().map(|finding| finding.lost).sum();
            text +=
                &format!("\nThe full report has {} to fix (marks lost: {lost}).\n", count(rest.len(), "more thing"));
            break;
        }
        text += &paragraph;
    }
    text
}

fn paragraph(number: usize, finding: &Finding) -> String {
    let mut text = format!("\n{number}. {} ({})\n", short(&heading(&finding.title)), cost(finding));
    text += &format!("{}\n", short(&finding.message));
    if let Some(at) = &finding.location {
        text += &format!("{}, line {}: {}\n", short(&at.file), at.line, quoted_line(at, 120));
    }
    text.extend(comparison(finding).iter().take(2).map(|(label, value)| format!("{label}: {}\n", clip(value, 80))));
    if let Some(hint) = &finding.hint {
        text += &format!("Hint: {}\n", short(hint));
    }
    text
}

fn short(text: &str) -> String {
    clip(&one_line(text), 400).into_owned()
}
