//! The recursive backtracker: `makeMaze`, `recurseMaze` and `mazeString`.
//!
//! Each part has one file that says how the student's code is called and one, `*_marks`, that judges what came back.

mod cases;
mod grids;
mod make;
mod make_marks;
mod mistakes;
mod printed;
mod recurse;
mod recurse_marks;
mod string;
mod string_marks;

use crate::engine::part::AnswerForm;
pub use cases::{JunctionSize, generate};
pub use grids::{bordered, picture};
pub use mistakes::KINDS;

const OPTIONS: &[&str] = &["settings"];

pub const MAZE: AnswerForm =
    AnswerForm { name: "recursive-maze", checks: make_marks::CHECKS, options: OPTIONS, build: make::build };
pub const CARVING: AnswerForm =
    AnswerForm { name: "recursive-carving", checks: recurse_marks::CHECKS, options: OPTIONS, build: recurse::build };
pub const DRAWING: AnswerForm =
    AnswerForm { name: "recursive-drawing", checks: string_marks::CHECKS, options: OPTIONS, build: string::build };
