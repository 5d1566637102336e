//! Tells depth first from breadth first where no driver reports what is expanded.
//!
//! A trace shows only when each square was first looked at. A breadth-first search looks at them level by level, however
//! it is written, and a depth-first one runs far ahead along one branch. Nothing in between is charged.

use super::mistakes::{NOT_BREADTH_FIRST, NOT_DEPTH_FIRST};
use super::{BREADTH_FIRST, DEPTH_FIRST};
use crate::engine::checks::cross_case_signals::{CrossCaseSignals, Searched};
use crate::engine::score::PartResult;
use crate::engine::task::Context;
use crate::maze::{LONG_FORK, Turn, has_long_forks, runs_ahead};
use crate::rubric::PartRubric;
use crate::types::Picture;

/// A breadth-first search may look a square or two past its level, as when it tests a diagonal move.
const LEVELS_AHEAD: usize = LONG_FORK - 1;

/// The check of order that a part has marks for.
pub fn marked_order(part: &PartRubric) -> Option<&'static str> {
    [DEPTH_FIRST, BREADTH_FIRST].into_iter().find(|check| part.has_marks_for(check))
}

/// Adds to cases whose answers have been judged under `main`.
pub fn judge(context: Context, main: &str, all: &[Searched], usual: &CrossCaseSignals, result: &mut PartResult) {
    let Some(check) = marked_order(context.part) else { return };
    let mut is_unseen = false;
    for (index, (searched, marks)) in all.iter().zip(&mut result.cases).enumerate() {
        let (puzzle, maze) = (searched.puzzle, &searched.puzzle.maze);
        if !has_long_forks(maze) {
            continue;
        }
        let sighted = usual.tracer.sighted(searched.touches(), maze);
        let is_whole = sighted.iter().any(|square| maze.exits(*square).any(|next| maze.is_goal(next)));
        let subject = format!("On maze {}, {}", context.case_id(index), context.who);
        let flaw = match check {
            BREADTH_FIRST => runs_ahead(maze, &sighted, LEVELS_AHEAD).map(|Turn { taken, waiting }| {
                let (far, near) = (maze.place(taken), maze.place(waiting));
                let message = format!(
                    "{subject} looked at {far} before {near}, which is at least {LEVELS_AHEAD} moves nearer the start."
                );
                (NOT_BREADTH_FIRST.says(message), format!("{near} before {far}"), format!("{far} first"), Some(taken))
            }),
            _ => (is_whole && runs_ahead(maze, &sighted, 1).is_none()).then(|| {
                let message = format!(
                    "{subject} looked at the squares level by level, each no nearer the start than the one before."
                );
                (NOT_DEPTH_FIRST.says(message), "one branch at a time".into(), "every branch together".into(), None)
            }),
        };
        match (flaw, marks.mistake(main).cloned()) {
            (Some((mistake, expected, got, wrong_at)), _) => {
                marks.miss(check, 0.0, mistake, expected, got);
                marks
                    .picture
                    .get_or_insert(Picture { model_walk: puzzle.model_walk(), ..puzzle.picture(sighted, wrong_at) });
            }
            // An unfinished search is one mistake. As far as it went rightly, it earns what its progress does.
            (None, Some(mistake)) => {
                marks.miss(check, marks.earned(main), mistake, "a search that ends in the right answer", "none")
            }
            (None, None) => {
                is_unseen |= !is_whole && searched.trace.is_some();
                marks.pass(check);
            }
        }
    }
    if is_unseen {
        let who = context.who;
        result.flags.push(format!(
            "No walk could be followed in {who}, so check by eye that it is {check}. Nothing was taken off."
        ));
    }
}
