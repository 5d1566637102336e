//! The formats that CI services read. None of them holds the seed, and none gives a mark when the grader failed.

pub mod classroom50;
pub mod github;
pub mod gradescope;
pub mod junit;
mod preface;

use anstream::adapter::strip_str;

use super::plain::{clip, one_line};
use super::terminal;
use super::words::{comparison, cost, heading};
use crate::types::{Criterion, Finding, Graded, Part};
pub use preface::Preface;

const GRADER_FAILED: &str = "The grader failed, so this work has no mark yet";

/// All that `check` shows in a terminal, without the colours.
fn full_feedback(graded: &Graded) -> String {
    strip_str(&terminal::feedback(graded)).to_string()
}

/// Such as "PART C: Search it".
fn part_name(part: &Part) -> String {
    one_line(&format!("PART {}: {}", part.id, heading(&part.title)))
}

/// A part's criteria, then its mistakes.
fn part_feedback(graded: &Graded, part: &Part) -> String {
    criteria(part) + &mistakes(graded, part)
}

/// Marks and the rubric's titles, and so nothing of a maze or of what the work printed.
fn criteria(part: &Part) -> String {
    let line = |criterion: &Criterion| {
        format!("{:>6} / {:<4} {}\n", criterion.score, criterion.max, heading(&criterion.title))
    };
    part.criteria.iter().map(line).collect()
}

fn mistakes(graded: &Graded, part: &Part) -> String {
    let findings = graded.findings.iter().filter(|finding| finding.part.as_ref().is_none_or(|id| *id == part.id));
    findings.map(|finding| format!("\n{}\n{}\n", finding_title(finding), advice(finding))).collect()
}

fn finding_title(finding: &Finding) -> String {
    format!("{} ({})", heading(&finding.title), cost(finding))
}

/// What happened, where, and the hint.
fn advice(finding: &Finding) -> String {
    let place = finding.location.as_ref().map(|at| format!("{}, line {}: {}", at.file, at.line, at.text.trim()));
    let hint = finding.hint.as_ref().map(|hint| format!("Hint: {hint}"));
    let compared = comparison(finding).into_iter().map(|(label, value)| format!("{label}: {value}"));
    let lines = [finding.message.clone()].into_iter().chain(place).chain(compared).chain(hint);
    lines.map(|line| one_line(&clip(&line, 1000))).collect::<Vec<_>>().join("\n")
}
