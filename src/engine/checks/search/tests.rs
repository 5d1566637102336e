use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::engine::cases::Reference;
use crate::engine::checks::path;
use crate::engine::checks::path_form::PathForm;
use crate::engine::read::path::read;
use crate::engine::task::Run;
use crate::engine::task::tests::{in_context, returning};
use crate::maze::{Costs, Moves, Symbols, drawn};

/// Two ways round a ring. The short one, along the top, ends in a dear move.
const RING: (&str, &str) = ("S...E .###. .....", "0,3 0,4 9");
const TOP: &str = "00 01 02 03 04";
const BOTTOM: &str = "00 10 20 21 22 23 24 14 04";
const BY_LEVELS: &str = "00 01 10 02 20 03 21 22 23 24 14";
/// Squares to the left of the start, which a heuristic rules out.
const LINE: (&str, &str) = ("...S...E", "");

/// What `check` earns, and the codes that are said. Each square is its row and its column, a digit each.
fn marked(check: &str, (rows, costs): (&str, &str), expanded: &str, path: &str) -> (f64, Vec<&'static str>) {
    let squares = |text: &str| {
        text.split_whitespace()
            .map(|digits| digits.parse::<i16>().unwrap())
            .map(|number| (number / 10, number % 10))
            .collect::<Vec<_>>()
    };
    let mut maze = drawn(rows);
    maze.costs = Costs::parse(costs, &maze).unwrap();
    let puzzle = Puzzle::of(maze, &Symbols::unmarked('#', '.'), Reference::Cheapest);
    let (request, mut seen) = returning(json!(squares(path)));
    seen.trace.visits = squares(expanded);
    let run = Run::new(Arc::new(puzzle), (request, seen), |puzzle, seen| read(seen, &puzzle.drawing, None));
    let mut result =
        in_context(&[LEGAL, check], |context| path::judge(context, &PathForm::squares(Moves::Four), &[run]));
    let mut codes: Vec<_> = result.mistakes_mut().map(|mistake| mistake.kind.code).collect();
    codes.dedup();
    (result.earned(check), codes)
}

#[test]
fn either_way_round_is_depth_first_and_both_at_once_is_not() {
    assert_eq!(marked(DEPTH_FIRST, RING, TOP, TOP), (1.0, vec![]));
    assert_eq!(marked(DEPTH_FIRST, RING, BOTTOM, BOTTOM), (1.0, vec![]));
    assert_eq!(marked(DEPTH_FIRST, RING, BY_LEVELS, TOP), (0.0, vec!["not-depth-first"]));
    assert_eq!(marked(BREADTH_FIRST, RING, "00 10 01 20 02 03 21", TOP), (1.0, vec![]));
    assert_eq!(marked(BREADTH_FIRST, RING, TOP, TOP), (0.0, vec!["not-breadth-first"]));
}

#[test]
fn a_dear_path_is_told_what_its_order_shows() {
    assert_eq!(marked(CHEAPEST, RING, BY_LEVELS, BOTTOM), (1.0, vec![]));
    assert_eq!(marked(CHEAPEST, RING, "00 01 10 02 20 03 04", TOP), (0.0, vec!["goal-on-push"]));
    assert_eq!(marked(CHEAPEST, RING, BY_LEVELS, TOP), (0.0, vec!["not-cheapest"]));
    let dear_first = (RING.0, "0,0 0,1 9");
    assert_eq!(marked(CHEAPEST, dear_first, "00 01 10 02 20 03 21", TOP), (0.0, vec!["ignores-costs"]));
}

#[test]
fn effort_is_what_the_heuristic_leaves() {
    let path = "03 04 05 06 07";
    assert_eq!(marked(EFFORT, LINE, path, path), (1.0, vec![]));
    assert_eq!(marked(EFFORT, LINE, "03 02 04 01 05 00 06", path), (0.0, vec!["ignores-heuristic"]));
    assert_eq!(marked(EFFORT, LINE, "03 02 01 04 05 06", path), (0.0, vec!["too-much-effort"]));
    assert_eq!(marked(EFFORT, LINE, "03 04 05 04 06", path), (0.6, vec!["expands-twice"]));
    assert_eq!(marked(EFFORT, LINE, "03", path), (0.0, vec!["unseen-search"]));
}

#[test]
fn a_repeat_costs_only_where_the_rubric_says_so() {
    let twice = "00 01 02 01 03";
    assert_eq!(marked(DEPTH_FIRST, RING, twice, TOP), (1.0, vec!["expands-twice"]));
    assert_eq!(marked(ONCE, RING, twice, TOP), (0.0, vec!["expands-twice"]));
}

#[test]
fn an_unfinished_search_earns_for_its_order_as_far_as_it_went() {
    let (earned, codes) = marked(DEPTH_FIRST, RING, "00 10 20 21 22", "");
    assert!(0.0 < earned && earned < 0.6 && codes.len() == 1, "{earned} {codes:?}");
    assert_eq!(marked(DEPTH_FIRST, RING, "00 10 01 20 02", "").0, 0.0);
}

#[test]
fn a_heuristic_may_lead_straight_to_the_goal() {
    let maze = drawn(&format!("S{0}E .{0}.", ".".repeat(30)));
    let puzzle = Puzzle::of(maze, &Symbols::unmarked('#', '.'), Reference::Guided);
    let path = puzzle.search.path.clone();
    let expanded = Expansions { order: path.clone(), repeats: Vec::new() };
    let (cases, paths) = ([Case { puzzle: &puzzle, expanded, subject: String::new() }], [Some(path)]);
    assert!(Foresight::of(&cases, &paths, true).is_none() && Foresight::of(&cases, &paths, false).is_some());
}
