//! What the page is told. Lists go as JSON, and whatever a student's own page also shows goes as the same HTML.

mod class;
mod hiding;
mod mistake;
mod student;

pub use class::class;
pub use mistake::mistake;
pub use student::student;

use super::classroom::Classroom;
use crate::text::who;
use crate::types::Graded;

fn label(room: &Classroom, at: usize, graded: &Graded, hide_names: bool) -> String {
    if hide_names { format!("Student {}", room.lots[at] + 1) } else { who(&graded.id, &graded.student) }
}

/// How the page names the question of a criterion's score.
fn question(part: &str, criterion: &str) -> String {
    format!("score:{part}:{criterion}")
}
