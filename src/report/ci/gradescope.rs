//! Gradescope's results.json: the feedback, then a test for each part.

use serde::Serialize;
use serde_json::{Value, json};

use super::{GRADER_FAILED, full_feedback, part_feedback, part_name};
use crate::model::Graded;
use crate::report::plain::plain;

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

pub fn results(graded: &Graded, visibility: Visibility) -> Value {
    let feedback = json!({
        "name": "Feedback",
        "status": status(graded.score >= graded.max),
        "output": full_feedback(graded),
        "visibility": visibility,
    });
    let parts = graded.parts.iter().map(|part| {
        json!({
            "name": part_name(part),
            "score": part.counted(),
            "max_score": part.max,
            "status": status(part.score >= part.max),
            "output": part_feedback(graded, part),
            "visibility": visibility,
        })
    });
    // Students may see this text at once, whatever the tests' visibility, so it tells nothing of the mark.
    let output = match graded.sources.first() {
        Some(program) => format!("{} was marked.", plain(&program.path)),
        None => "No Python program was found in this submission.".into(),
    };
    json!({
        "score": graded.score,
        "output": output,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": visibility,
        "extra_data": { "needs_review": graded.needs_review, "review": graded.review },
        "tests": std::iter::once(feedback).chain(parts).collect::<Vec<_>>(),
    })
}

/// Holds no score, so that it cannot be read as a zero. The cause may quote the rubric, and goes to staff's log alone.
pub fn failure() -> Value {
    json!({ "output": format!("{GRADER_FAILED}. Please tell the course staff."), "output_format": "text" })
}

fn status(passed: bool) -> &'static str {
    if passed { "passed" } else { "failed" }
}
