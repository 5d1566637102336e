//! Phrases that every format shares.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::plain::{clip, one_line, plain};
pub use super::who;
use crate::types::{Case, Finding, Graded, Location, Part, Points};

pub const UNFINISHED: &str = "This mark is not final: some of the work is still to be marked by hand.";

pub const SEE_IT_YOURSELF: &str =
    "To see this yourself, paste these lines into a terminal, in the folder that holds your work:";

/// Each line made safe to show, and ended.
pub fn plain_lines(text: &str) -> String {
    text.lines().map(|line| plain(line) + "\n").collect()
}

pub fn marks(points: Points) -> String {
    format!("{points} mark{}", if points.as_f64() == 1.0 { "" } else { "s" })
}

pub fn signed(change: Points) -> String {
    format!("{}{change}", if change > Points::ZERO { "+" } else { "" })
}

/// Such as "PART C, 4.5 marks lost".
pub fn cost(finding: &Finding) -> String {
    let lost = match finding.lost {
        Points::ZERO if finding.is_slip() => "one line from right".into(),
        Points::ZERO => "no marks lost".into(),
        lost if finding.waived => format!("{} waived", marks(lost)),
        lost => format!("{} lost", marks(lost)),
    };
    let lost = if finding.hidden { format!("{lost}, hidden from the student") } else { lost };
    match &finding.part {
        Some(part) => format!("PART {}, {lost}", one_line(part)),
        None => lost,
    }
}

/// The student's line. A no-break space, which comes with code pasted from a handout, is a fault that must show.
pub fn quoted_line(at: &Location, most: usize) -> String {
    one_line(&clip(at.text.replace('\u{a0}', r"\xa0").trim(), most))
}

/// What was expected, what came, and the text that it was read from, as labels and values.
pub fn comparison(finding: &Finding) -> Vec<(&'static str, String)> {
    let is_new = |text: &&String| finding.got.as_ref() != Some(text) && !finding.message.contains(text.as_str());
    let rows = [
        ("Expected", finding.expected.as_ref()),
        ("Yours", finding.got.as_ref()),
        ("Read from", finding.read_from.as_ref().filter(is_new)),
    ];
    rows.into_iter().filter_map(|(label, text)| Some((label, one_line(&clip(text?, 200))))).collect()
}

/// A sentence for each of a part's hidden cases, with all that a student may know of it.
pub fn hidden_tests(part: &Part) -> impl Iterator<Item = String> {
    let verdict = |case: &Case| if case.passed() { "passed" } else { "failed" };
    let hidden = part.cases.iter().filter(|case| case.hidden);
    hidden.map(move |case| format!("Hidden test {} ({}) {}.", case.id, case.title, verdict(case)))
}

fn lost_nothing(graded: &Graded) -> bool {
    graded.parts.iter().all(|part| part.by_hand || part.score >= part.max)
}

/// Whether the part has no mark yet, as it is marked by hand.
pub fn is_waiting(graded: &Graded, part: &Part) -> bool {
    graded.unfinished && part.is_unfinished() && part.adjusted.is_none()
}

/// Such as "Section 2" for "2", and "Lab B" as it is.
pub fn section(name: &str) -> String {
    if name.chars().count() <= 4 { format!("Section {name}") } else { name.into() }
}

/// What to say of work in which nothing is amiss.
pub fn praise(graded: &Graded) -> Option<&'static str> {
    (lost_nothing(graded) && graded.findings.is_empty()).then_some("Your program passed every test. Well done.")
}

pub fn findings_title(graded: &Graded) -> &'static str {
    if lost_nothing(graded) { "Advice" } else { "What to fix, most useful first" }
}

pub fn first_to_fix(graded: &Graded) -> Option<String> {
    graded.main_finding().map(|(_, finding)| heading(&finding.title))
}

/// The text with a capital letter, for titles that also serve in mid-sentence.
pub fn heading(text: &str) -> String {
    let first_word = text.split([' ', ',']).next().unwrap_or_default();
    // A word such as mazeGen is a name in the code, and keeps its spelling.
    let is_prose = first_word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let mut heading = one_line(text);
    if let Some(first) = heading.get_mut(..1)
        && is_prose
    {
        first.make_ascii_uppercase();
    }
    heading
}

/// Keeps a square such as "(7, 13)" on one line, with a no-break space.
pub fn glue_squares(text: &str) -> Cow<'_, str> {
    static SQUARE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\([0-9]+,) ([0-9]+\))").expect("a fixed pattern"));
    SQUARE.replace_all(text, "$1\u{a0}$2")
}

/// How much of `whole` is `part`, from 0 to 100.
pub fn percent(part: Points, whole: Points) -> f64 {
    if whole > Points::ZERO { (100.0 * part.as_f64() / whole.as_f64()).clamp(0.0, 100.0) } else { 0.0 }
}
