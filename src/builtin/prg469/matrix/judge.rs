//! Has the matrix the maze's shape, and every square in its place?

use std::sync::Arc;

use super::rows::Rows;
use crate::builtin::prg469::mistakes::{MATRIX_CELLS, MATRIX_SHAPE, NEWLINES_STORED, SHARED_ROWS};
use crate::engine::cases::Puzzle;
use crate::engine::feedback::{RETURN_FORM, of_no_result, prints_instead};
use crate::engine::read::values::{Shape, Symbol, describe, has_rows, symbols};
use crate::engine::score::{CaseMarks, INTERFACE, PartResult, Severity};
use crate::engine::task::{Context, Run};
use crate::engine::tasks::INTERFACE_CHECK;

const SHAPE: &str = "shape";
pub const CELLS: &str = "cells";
pub const CHECKS: &[(&str, &str)] =
    &[INTERFACE_CHECK, (SHAPE, "Rows and their length"), (CELLS, "Every square in its place")];

pub struct Matrix {
    pub rows: Option<Rows>,
    pub printed: bool,
}

pub fn judge(context: Context, runs: &[Run<Arc<Puzzle>, Matrix>]) -> PartResult {
    let (who, wanted) = (context.who, "a list of rows");
    let mut result = PartResult::of(runs.iter().map(|run| judge_one(who, run)));
    let answered =
        if context.binding.is_own_program() { None } else { runs.iter().find(|run| run.answer.rows.is_some()) };
    if answered.is_some_and(|run| run.answer.printed) {
        result.slip(context.credit, INTERFACE, (Severity::Major, prints_instead(who, "the matrix", wanted)));
    } else if let Some(value) = answered.map(|run| run.seen.value()).filter(|value| !has_rows(value)) {
        let mistake = RETURN_FORM.says(format!("{who} should return {wanted}, and nothing else.")).in_answer();
        result.slip(context.credit, INTERFACE, (Severity::Minor, mistake.versus(wanted, describe(value))));
    }
    result
}

fn judge_one(name: &str, run: &Run<Arc<Puzzle>, Matrix>) -> CaseMarks {
    let (height, width) = run.case.maze.size();
    let size = format!("{height}x{width}");
    let mut marks = CaseMarks::new(format!("a maze of {size}"), &run.seen.ending);
    let Some(rows) = &run.answer.rows else {
        let mistake = of_no_result(name, &run.seen, "a list of rows");
        return marks.fail(&[SHAPE, CELLS], &mistake, &format!("a matrix of {size}"), "no matrix");
    };
    let lines = run.case.drawing.lines();
    let wrong_rows = |rows: &Rows| -> Vec<usize> {
        let right =
            |row: usize| rows.get(row).is_some_and(|squares| squares.len() == width && squares.concat() == lines[row]);
        (0..height).filter(|row| !right(*row)).collect()
    };
    let shape_is_right = rows.len() == height && rows.iter().all(|row| row.len() == width);
    let mut wrong = wrong_rows(rows);
    if shape_is_right && wrong.is_empty() {
        [SHAPE, CELLS].into_iter().for_each(|criterion| marks.pass(criterion));
        return marks;
    }
    let got = Shape::of(rows.iter().map(Vec::len));
    let show = |row: &Vec<Symbol>| row.concat().replace('\n', "\\n");
    (marks.expected, marks.actual) =
        (Some(lines.join("\n")), Some(rows.iter().map(show).collect::<Vec<_>>().join("\n")));
    let mut mistake = if rows.iter().flatten().any(|square| square.contains('\n')) {
        NEWLINES_STORED
            .says(format!("{name} stored the newlines as squares, though they only mark where each row ends."))
    } else if rows.len() > 1
        && rows.iter().all(|row| *row == rows[0])
        && rows[0].iter().any(|square| *square != rows[0][0])
    {
        SHARED_ROWS
            .says(format!("Every row that {name} gave back holds the same squares, as if they were all one list."))
    } else if shape_is_right {
        MATRIX_CELLS.says(format!(
            "For a maze of {size}, {} rows are wrong. The first is row {}.",
            wrong.len(),
            wrong[0]
        ))
    } else {
        MATRIX_SHAPE.says(format!("For a maze of {size}, {name} made a matrix of {got}."))
    };
    // A matrix that is only laid out wrongly is charged for its shape, and not again for its squares.
    for (relaid, how) in relayings(rows, height, width) {
        if !shape_is_right && wrong_rows(&relaid).len() < wrong.len() / 2 {
            wrong = wrong_rows(&relaid);
            mistake = how.map_or(mistake, |how| MATRIX_SHAPE.says(format!("{name} {how}.")));
        }
    }
    let only_an_empty_row = rows.len() == height + 1 && rows[height].is_empty() && wrong_rows(rows).is_empty();
    match (shape_is_right, only_an_empty_row) {
        (true, _) => marks.pass(SHAPE),
        (_, true) => marks.miss(
            SHAPE,
            0.5,
            MATRIX_SHAPE.says(format!("{name} adds an empty row after the maze's final newline.")),
            size,
            got,
        ),
        _ => marks.miss(SHAPE, 0.0, mistake.clone(), size, got),
    }
    match wrong.first() {
        None => marks.pass(CELLS),
        Some(&row) => {
            let got = rows.get(row).map_or("no such row".into(), show);
            let share = 1.0 - wrong.len() as f64 / height as f64;
            marks.miss(CELLS, share, mistake, format!("row {row}: {}", lines[row]), format!("row {row}: {got}"));
        }
    }
    marks
}

/// Other readings of the same squares, with words for those that the plain diagnosis misses.
fn relayings(rows: &Rows, height: usize, width: usize) -> [(Rows, Option<&'static str>); 4] {
    let filled = rows.iter().filter(|row| !row.concat().trim_matches('\n').is_empty());
    let trimmed = filled.map(|row| row.iter().take(width).cloned().collect()).collect();
    let column = |col: usize| rows.iter().filter_map(|row| row.get(col).cloned()).collect();
    let is_flat = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
    let squares: Vec<Symbol> = rows.iter().flatten().filter(|square| is_flat && *square != "\n").cloned().collect();
    let split = |row: &Vec<Symbol>| symbols(row.concat().trim_end_matches('\n'));
    [
        (trimmed, None),
        (
            (0..height).map(column).collect(),
            Some("stores the maze column by column, so its rows and columns are exchanged"),
        ),
        (
            squares.chunks(width).map(<[Symbol]>::to_vec).collect(),
            Some("gives back one long list, and not a list of rows"),
        ),
        (rows.iter().map(split).collect(), Some("keeps each row as one item, and not as separate squares")),
    ]
}
