//! Has a search marked the squares that it tried, on the maze that it was given?

use std::collections::HashSet;

use super::shown::joined;
use super::value::{CORRECT, ValueRun};
use crate::engine::feedback::NOT_MARKED;
use crate::engine::read::marked::{changed, maze_after};
use crate::engine::score::PartResult;
use crate::engine::task::Context;
use crate::maze::{Maze, Square, breadth_first};
use crate::rubric::TRIED;

/// Adds to cases whose answers have been judged. `symbol` is what the marks should be.
pub fn judge(context: Context, symbol: Option<char>, runs: &[ValueRun], result: &mut PartResult) {
    for (index, (run, marks)) in runs.iter().zip(&mut result.cases).enumerate() {
        let (puzzle, expected) = (&run.case, "every square that it tried, marked");
        if let Some(mistake) = marks.mistake(CORRECT).cloned() {
            marks.miss(TRIED, marks.earned(CORRECT), mistake, expected, "no right answer");
            continue;
        }
        let after = maze_after(&run.seen, &puzzle.drawing).unwrap_or(puzzle.drawing.clone());
        let marked = changed(&puzzle.drawing, &after);
        let other =
            marked.iter().filter_map(|square| after.get(*square)).find(|own| symbol.is_some_and(|asked| *own != asked));
        let (share, what) = match (flaw(&puzzle.maze, &marked, puzzle.has_path()), other.zip(symbol)) {
            (Some(flaw), _) => (0.0, flaw),
            (None, Some((other, asked))) => {
                (context.credit.after_slip(), format!("marked with {other:?}, not {asked:?}"))
            }
            (None, None) => {
                marks.pass(TRIED);
                continue;
            }
        };
        let message = format!("On maze {}, {} {what}.", context.case_id(index), context.who);
        marks.miss(TRIED, share, NOT_MARKED.says(message), expected, format!("it {what}"));
        marks.actual = Some(after.lines().join("\n"));
    }
}

/// Completes a sentence whose subject is the search. The ends may keep their own symbols.
fn flaw(maze: &Maze, marked: &[Square], has_path: bool) -> Option<String> {
    let reached: HashSet<Square> = joined(maze, marked.iter(), maze.start).into_iter().collect();
    if let Some(wall) = marked.iter().find(|square| !maze.is_open(**square)) {
        Some(format!("marked the wall at {wall}"))
    } else if let Some(stray) = marked.iter().find(|square| !reached.contains(square)) {
        Some(format!("marked {stray}, which its other marks do not join to the start"))
    } else if has_path {
        let is_joined = maze.goals.iter().any(|goal| reached.contains(goal));
        let what = if marked.is_empty() { "marked no square" } else { "left marks that do not lead to the goal" };
        (!is_joined).then(|| what.into())
    } else {
        let missed = breadth_first(maze).visited.into_iter().find(|square| !reached.contains(square))?;
        Some(format!("did not mark {missed}, which it had to try to know that there is no path"))
    }
}
