//! How a path was searched for: in what order, at what cost and with how much work.
//!
//! Each check is of a property that every right search has, whatever its order of neighbours and its tie-breaks.

mod cost;
mod foresight;
pub mod mistakes;
mod order;
pub mod sight;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;

use super::path_run::{LEGAL, PathRun};
use crate::engine::cases::Puzzle;
use crate::engine::feedback::Mistake;
use crate::engine::read::visits::Expansions;
use crate::engine::score::{CaseMarks, PartResult};
use crate::engine::task::Context;
use crate::maze::{Effort, Square, cost_of_shortest, tells_orders_apart};
use crate::types::{Picture, Trail};
use cost::Priority;
use foresight::Foresight;
use mistakes::UNSEEN_SEARCH;

pub const CHEAPEST: &str = "cheapest";
pub const DEPTH_FIRST: &str = "depth-first";
pub const BREADTH_FIRST: &str = "breadth-first";
pub const EFFORT: &str = "effort";
pub const ONCE: &str = "once";
/// Those that are judged on a driver's reports. Without any, `sight` judges the first two.
pub const OF_EXPANSIONS: [&str; 4] = [DEPTH_FIRST, BREADTH_FIRST, EFFORT, ONCE];

struct Case<'a> {
    puzzle: &'a Puzzle,
    expanded: Expansions,
    /// Such as "On maze A1, search".
    subject: String,
}

impl Case<'_> {
    /// Whether a goal is expanded, or only tested, is no matter.
    fn searched(&self) -> impl Iterator<Item = &Square> {
        self.expanded.order.iter().filter(|square| !self.puzzle.maze.is_goal(**square))
    }
}

struct Flaw {
    mistake: Mistake,
    expected: String,
    got: String,
    wrong_at: Square,
    share: f64,
}

impl Flaw {
    fn new(mistake: Mistake, expected: impl ToString, got: impl ToString, wrong_at: Square) -> Flaw {
        Flaw { mistake, expected: expected.to_string(), got: got.to_string(), wrong_at, share: 0.0 }
    }
}

/// In words, since the student's own states may be (x, y).
fn place(Square(row, col): Square) -> String {
    format!("row {row}, column {col}")
}

/// Whether a wrong search would fail `check` on this maze. Only there does passing it earn anything.
pub fn is_tested(check: &str, puzzle: &Puzzle) -> bool {
    let maze = &puzzle.maze;
    puzzle.has_path()
        && match check {
            CHEAPEST => puzzle.has_choice || cost_of_shortest(maze) > Some(maze.costs.of_path(&puzzle.search.path)),
            DEPTH_FIRST | BREADTH_FIRST => tells_orders_apart(maze),
            EFFORT => Effort::of(maze).is_some_and(|effort| effort.shows_heuristic()),
            _ => true,
        }
}

/// Adds to cases whose paths have been judged. `paths` holds each one that is legal.
pub fn judge(context: Context, runs: &[PathRun], paths: &[Option<Vec<Square>>], result: &mut PartResult) {
    let cases = runs.iter().enumerate().map(|(index, run)| Case {
        puzzle: &run.case,
        expanded: Expansions::of(&run.seen.trace.visits, &run.case.maze),
        subject: format!("On maze {}, {}", context.case_id(index), context.who),
    });
    let cases: Vec<Case> = cases.collect();
    let priority = LazyCell::new(|| Priority::of(&cases));
    let marked = || OF_EXPANSIONS.into_iter().filter(|check| context.is_reported && context.part.has_marks_for(check));
    let foresight = marked().next().and_then(|_| Foresight::of(&cases, paths, context.part.has_marks_for(EFFORT)));
    result.flags.extend(foresight.map(|foresight| foresight.describe(context.who)));
    for ((case, path), marks) in cases.iter().zip(paths).zip(&mut result.cases) {
        let mut flaws = Vec::new();
        let unseen = if marked().next().is_some() { path.as_deref().and_then(|path| unseen(case, path)) } else { None };
        for check in context.part.has_marks_for(CHEAPEST).then_some(CHEAPEST).into_iter().chain(marked()) {
            let flaw = match check {
                CHEAPEST => path.as_ref().and_then(|path| cost::cheapest(case, path, || *priority)),
                _ if let Some(square) = unseen => Some(never_expanded(case, square)),
                _ if let Some(flaw) = foresight.and_then(|foresight| foresight.flaw(case, context.who)) => Some(flaw),
                DEPTH_FIRST => order::depth_first(case),
                BREADTH_FIRST => order::breadth_first(case),
                EFFORT => Effort::of(&case.puzzle.maze)
                    .and_then(|most| cost::effort(case, &most, context.credit.partial, || *priority)),
                _ => cost::once(case),
            };
            flaws.extend(give_verdict(check, flaw, case.puzzle, marks));
        }
        if unseen.is_some() {
            result.flags.push(format!("{} found a path without being seen to search for it.", context.who));
        }
        draw(case, flaws.first().copied(), marks);
    }
    let finished = cases.iter().zip(paths).filter(|(_, path)| path.is_some());
    result.advice.extend(finished.filter_map(|(case, _)| cost::once(case)).map(|flaw| flaw.mistake).take(1));
}

/// Says where it went wrong, if it did.
fn give_verdict(check: &'static str, flaw: Option<Flaw>, puzzle: &Puzzle, marks: &mut CaseMarks) -> Option<Square> {
    match (marks.mistake(LEGAL).cloned(), flaw) {
        // An unfinished search is one mistake. As far as it went rightly, it earns what its progress does.
        (Some(mistake), flaw) if is_tested(check, puzzle) => {
            let share = if check == CHEAPEST || flaw.is_some() { 0.0 } else { marks.earned(LEGAL) };
            marks.miss(check, share, mistake, "a search that ends in a legal path", "no legal path");
        }
        (None, Some(Flaw { mistake, expected, got, wrong_at, share })) => {
            marks.miss(check, share, mistake, expected, got);
            return Some(wrong_at);
        }
        (None, None) if is_tested(check, puzzle) => marks.pass(check),
        _ => {}
    }
    None
}

fn unseen(case: &Case, path: &[Square]) -> Option<Square> {
    path.iter().copied().find(|square| !case.puzzle.maze.is_goal(*square) && !case.expanded.order.contains(square))
}

fn never_expanded(case: &Case, square: Square) -> Flaw {
    let message = format!("{} gave a path through {}, but never expanded it.", case.subject, place(square));
    let got = format!("{} squares expanded, without that one", case.expanded.order.len());
    Flaw::new(UNSEEN_SEARCH.says(message), "every square of the path expanded", got, square)
}

/// Shows the order of expansion beside the model's, wherever there is something to show.
fn draw(case: &Case, wrong_at: Option<Square>, marks: &mut CaseMarks) {
    if wrong_at.is_some() {
        marks.picture = Some(case.puzzle.picture(Vec::new(), wrong_at));
    }
    if let Some(picture) = marks.picture.take() {
        let (walk, model_walk) = (Trail(case.expanded.order.clone()), case.puzzle.model_walk());
        marks.picture = Some(if walk.0.is_empty() { picture } else { Picture { walk, model_walk, ..picture } });
    }
}
