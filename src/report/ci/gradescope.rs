//! Gradescope's results.json: the feedback, then a test for each part.

use serde::Serialize;
use serde_json::{Value, json};

use super::{GRADER_FAILED, Preface, criteria, full_feedback, mistakes, part_feedback, part_name};
use crate::report::plain::{one_line, plain};
use crate::report::words::hidden_tests;
use crate::types::{Graded, Part};

const ABOUT_PRACTICE: &str = "This feedback, and the mark at its end, come from practice mazes.\n\
                              Your real mark comes from private mazes of the same kinds, and is shown for each part.\n\n";

/// When students see their marks and feedback.
#[derive(Clone, Copy, Default, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Visible,
    AfterDueDate,
    AfterPublished,
}

/// With `practice`, which is the same work on other mazes, nothing but numbers is taken from `graded`: any of its
/// words could hold a private maze. Staff read those in the log, which `stdout_visibility` keeps from students.
pub fn results(graded: &Graded, practice: Option<&Graded>, preface: &Preface, visibility: Visibility) -> Value {
    let shown = practice.unwrap_or(graded);
    let opening = if practice.is_some() { ABOUT_PRACTICE } else { "" };
    let mut feedback = opening.to_string() + &full_feedback(shown);
    if graded.needs_review && !shown.needs_review {
        feedback += "\nYour real mark is flagged for an instructor to look at.\n";
    }
    let mut tests = vec![json!({
        "name": "Feedback",
        "status": status(shown.score >= shown.max),
        "output": feedback,
        "visibility": visibility,
    })];
    for part in &graded.parts {
        let output = match practice {
            Some(practice) => private_part(part, practice),
            None => part_feedback(graded, part),
        };
        tests.push(json!({
            "name": part_name(part),
            "score": part.counted(),
            "max_score": part.max,
            "status": status(part.score >= part.max),
            "output": output,
            "visibility": visibility,
        }));
    }
    // Students may see this text at once, whatever the tests' visibility, so it tells nothing of the mark.
    let marked = match shown.sources.first() {
        Some(program) => format!("{} was marked.", plain(&program.path)),
        None => "No program was found in this submission.".into(),
    };
    json!({
        "score": graded.score,
        "output": preface.text() + &marked,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": visibility,
        "stdout_visibility": "hidden",
        "extra_data": { "needs_review": graded.needs_review || shown.needs_review, "review": shown.review },
        "tests": tests,
    })
}

/// A part's marks on the private mazes, and its mistakes on the practice ones.
fn private_part(part: &Part, practice: &Graded) -> String {
    let mut text = format!("Your marks, from the private mazes:\n{}", criteria(part));
    text.extend(hidden_tests(part).map(|line| one_line(&line) + "\n"));
    let mistakes = mistakes(practice, part);
    if !mistakes.is_empty() {
        text += &format!("\nWhat the practice mazes showed, and what it cost there:\n{mistakes}");
    }
    let passed_practice = practice.parts.iter().any(|same| same.id == part.id && same.score >= same.max);
    if passed_practice && part.score < part.max {
        text += "\nThis part got full marks on the practice mazes, but not on the private ones.\n\
                 Try it on more mazes of your own. The course staff can see what went wrong.\n";
    }
    text
}

/// Holds no score, so that it cannot be read as a zero. The cause may quote the rubric, and goes to staff's log alone.
pub fn failure() -> Value {
    json!({ "output": format!("{GRADER_FAILED}. Please tell the course staff."), "output_format": "text" })
}

fn status(passed: bool) -> &'static str {
    if passed { "passed" } else { "failed" }
}
