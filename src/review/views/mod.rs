//! What the page is told. Lists go as JSON, and whatever a student's own page also shows goes as the same HTML.

mod class;
mod editor;
mod mistake;
mod student;

pub use class::class;
pub use editor::{editor, trial};
pub use mistake::mistake;
pub use student::student;

use super::classroom::Classroom;
use crate::gradebook::adjustments::{Action, Entry, Target};
use crate::text::who;
use crate::types::{Graded, Points};

fn label(room: &Classroom, at: usize, graded: &Graded, hide_names: bool) -> String {
    if hide_names { format!("Student {}", room.lots[at] + 1) } else { who(&graded.id, &graded.student) }
}

/// How the page names the question of a criterion's score.
fn question(part: &str, criterion: &str) -> String {
    format!("score:{part}:{criterion}")
}

/// What an entry does, in a few words.
fn described(entry: &Entry) -> String {
    match &entry.action {
        Action::Score(Target::Criterion { part, criterion }, score) => {
            format!("PART {part} {criterion} set to {score}")
        }
        Action::Score(Target::Part(part), score) => format!("PART {part} set to {score}"),
        Action::Score(Target::Total, score) => format!("Final mark set to {score}"),
        Action::Change { change, .. } => if *change > Points::ZERO { "Bonus" } else { "Deduction" }.into(),
        Action::Comment(_, span) => span.as_ref().map_or("Comment".into(), |span| format!("Line {}", span.line)),
        Action::Edit(..) => "Edit".into(),
        Action::Due(due) => format!("Due {due}"),
        Action::DaysLate(days) => format!("Days late set to {days}"),
        Action::RosterId(id) => format!("Given to {id} on the roster"),
        Action::Nothing => "Reviewed".into(),
        Action::Waive { .. } => "Waiver".into(),
    }
}
