//! The kinds of case that any rubric can ask for.

use anyhow::{Context, Result};

use crate::maze::has_long_forks;
use crate::maze::{BestFirst, Effort, Maze, Moves, Square, breadth_first, cost_of_shortest, depth_first, greedy_path};
use crate::maze::{has_longer_route, least_costs, shortest_path, tells_orders_apart};
use Need::*;

#[derive(Clone, Copy)]
pub enum Ground {
    /// Corridors, with a loop for each so many squares. At 0 there are none.
    Corridors(usize),
    /// Open ground, with this percentage of walls.
    Scattered(usize),
}

/// What is done to a maze that has a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    None,
    CutPath,
    BlockStart,
    BlockGoal,
    GoalBesideStart,
    MoreGoals,
}

/// What a rubric's mazes must allow, for a kind of case to be drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    UnmarkedEnds,
    NoCorners,
    NoGaps,
    Costs,
    /// The cost of entering a square is the same from every side, which will not do.
    CostsOnMoves,
    OpenEdge,
    WayBack,
    OneRow,
}

pub struct Kind {
    pub name: &'static str,
    pub title: &'static str,
    pub ground: Ground,
    /// Whether it has a wall all round, unless the rubric decides.
    pub border: bool,
    pub change: Change,
    pub needs: &'static [Need],
    pub holds: fn(&Maze) -> bool,
}

const fn kind(name: &'static str, title: &'static str, ground: Ground, border: bool, holds: fn(&Maze) -> bool) -> Kind {
    Kind { name, title, ground, border, change: Change::None, needs: &[], holds }
}

impl Kind {
    pub fn named(name: &str) -> Result<&'static Kind> {
        KINDS.iter().find(|known| known.name == name).with_context(|| format!("\"{name}\" is unknown"))
    }

    const fn with(self, change: Change, needs: &'static [Need]) -> Kind {
        Kind { change, needs, ..self }
    }

    const fn needing(self, needs: &'static [Need]) -> Kind {
        Kind { needs, ..self }
    }
}

pub const SEVERAL_GOALS: &str = "several-goals";
const LOOPED: Ground = Ground::Corridors(18);
const MANY_LOOPS: Ground = Ground::Corridors(14);
const PERFECT: Ground = Ground::Corridors(0);

pub static KINDS: [Kind; 22] = [
    kind("any", "any maze", LOOPED, true, |_| true),
    kind("one-route", "one route, and dead ends", PERFECT, true, |maze| is_long(maze) && needs_backtracking(maze)),
    kind("loops", "loops, where depth first is not shortest", LOOPED, true, misleads_depth_first),
    kind("up-and-left", "the goal above and to the left of the start", LOOPED, false, leads_up_and_left)
        .needing(&[NoCorners, NoGaps, WayBack]),
    kind("greedy-trap", "a trap for heading straight at the goal", LOOPED, true, misleads_greed).needing(&[WayBack]),
    kind("open-ground", "open ground with no border", Ground::Scattered(28), false, |maze| {
        is_long(maze) && bends(maze)
    }),
    kind("open-edge", "an open edge, where index -1 wraps round", LOOPED, false, has_false_shortcut)
        .needing(&[OpenEdge, WayBack]),
    kind("one-row", "a single row", Ground::Scattered(0), false, |maze| shortest_path(maze).len() > 3)
        .needing(&[NoGaps, OneRow]),
    kind("long-path", "a long winding path", PERFECT, true, |maze| shortest_path(maze).len() * 6 >= maze.area())
        .needing(&[WayBack]),
    kind("goal-beside-start", "the goal beside the start", LOOPED, false, |_| true)
        .with(Change::GoalBesideStart, &[NoCorners, NoGaps]),
    kind("no-path", "no path", LOOPED, true, is_roomy).with(Change::CutPath, &[]),
    kind("no-path-open-edge", "no path, unless index -1 wraps round", LOOPED, false, has_false_path)
        .with(Change::CutPath, &[OpenEdge, WayBack]),
    kind("blocked-start", "a wall on the start", LOOPED, false, |_| true)
        .with(Change::BlockStart, &[UnmarkedEnds, NoGaps]),
    kind("blocked-goal", "a wall on the goal", LOOPED, false, |_| true)
        .with(Change::BlockGoal, &[UnmarkedEnds, NoGaps]),
    kind(SEVERAL_GOALS, "several goals", LOOPED, true, hides_nearest_goal)
        .with(Change::MoreGoals, &[NoCorners, NoGaps]),
    kind("forks", "forks that tell depth first from breadth first", LOOPED, true, |maze| {
        is_long(maze) && tells_orders_apart(maze)
    }),
    kind("long-forks", "long branches that tell depth first from breadth first", PERFECT, true, has_long_forks),
    kind("costly-shortcut", "the fewest moves are not the cheapest", MANY_LOOPS, true, |maze| {
        cost_of_shortest(maze) > least_cost(maze)
    })
    .needing(&[Costs]),
    kind("costly-last-move", "the first way seen to the goal is not the cheapest", MANY_LOOPS, true, |maze| {
        is_long(maze) && has_costly_last_move(maze)
    })
    .needing(&[NoGaps, Costs, CostsOnMoves]),
    kind("costly-first-sight", "the first way seen to a square is not the cheapest", MANY_LOOPS, true, misleads_haste)
        .needing(&[Costs, CostsOnMoves]),
    kind("heuristic-helps", "corridors where a heuristic saves work", MANY_LOOPS, true, rewards_heuristic)
        .needing(&[NoCorners]),
    kind(
        "heuristic-helps-open",
        "open ground where a heuristic saves work",
        Ground::Scattered(15),
        false,
        rewards_heuristic,
    )
    .needing(&[NoCorners]),
];

fn leads_up_and_left(maze: &Maze) -> bool {
    is_long(maze) && maze.goals[0].0 < maze.start.0 && maze.goals[0].1 < maze.start.1 && has_longer_route(maze)
}

fn misleads_greed(maze: &Maze) -> bool {
    greedy_path(maze).len() > shortest_path(maze).len() && has_longer_route(maze)
}

fn misleads_haste(maze: &Maze) -> bool {
    [false, true].into_iter().all(|guided| cost_by(BestFirst { guided, hasty: true }, maze) > least_cost(maze))
}

fn has_false_shortcut(maze: &Maze) -> bool {
    is_long(maze) && wrapped_length(maze).is_some_and(|wrapped| wrapped < shortest_path(maze).len())
}

fn has_false_path(maze: &Maze) -> bool {
    is_roomy(maze) && wrapped_length(maze).is_some()
}

/// The first goal, and the one that is nearest but for the walls, are not the one that takes fewest moves.
fn hides_nearest_goal(maze: &Maze) -> bool {
    let apart = |goal: &&Square| goal.0.abs_diff(maze.start.0) + goal.1.abs_diff(maze.start.1);
    let path = shortest_path(maze);
    let is_hidden = maze.moves == Moves::Two || maze.goals.iter().min_by_key(apart) != path.last();
    path.len() > 3 && maze.goals.len() > 2 && maze.goals.first() != path.last() && is_hidden
}

fn cost_by(search: BestFirst, maze: &Maze) -> Option<usize> {
    Some(search.search(maze).path).filter(|path| !path.is_empty()).map(|path| maze.costs.of_path(&path))
}

fn least_cost(maze: &Maze) -> Option<usize> {
    cost_by(BestFirst::default(), maze)
}

/// However ties are broken, the first square to be expanded beside the goal is the wrong one to end from.
fn has_costly_last_move(maze: &Maze) -> bool {
    let (costs, goal) = (least_costs(maze), maze.goals[0]);
    let ways = || maze.behind(goal).filter_map(|from| Some((*costs.get(&from)?, maze.costs.of(from, goal))));
    let first = ways().map(|(so_far, _)| so_far).min();
    ways().filter(|(so_far, _)| Some(*so_far) == first).all(|(so_far, last)| Some(&(so_far + last)) > costs.get(&goal))
}

fn rewards_heuristic(maze: &Maze) -> bool {
    is_long(maze) && Effort::of(maze).is_some_and(|effort| effort.blind * 2 >= effort.most * 3)
}

fn is_long(maze: &Maze) -> bool {
    shortest_path(maze).len() * 2 > maze.rows().max(maze.cols())
}

/// Whether the path goes out of its way, so that a straight line is wrong.
fn bends(maze: &Maze) -> bool {
    let open = maze.redrawn(maze.size(), |_| true);
    maze.moves == Moves::Two || shortest_path(maze).len() > shortest_path(&open).len()
}

/// A share of the maze can be reached, so that a search has work to do before it gives up.
fn is_roomy(maze: &Maze) -> bool {
    breadth_first(maze).visited.len() * 5 >= maze.open_squares().count()
}

fn needs_backtracking(maze: &Maze) -> bool {
    maze.moves.orders().filter(|order| depth_first(maze, order).dead_ends > 0).count() * 2
        >= maze.moves.orders().count()
}

/// With only right and down every route is as long as the next.
fn misleads_depth_first(maze: &Maze) -> bool {
    let shortest = shortest_path(maze).len();
    let misleads = |order: Vec<_>| depth_first(maze, &order).path.len() > shortest;
    is_long(maze) && (maze.moves == Moves::Two || maze.moves.orders().all(misleads))
}

/// The length of the path that Python finds if negative indexes count from the far edge.
fn wrapped_length(maze: &Maze) -> Option<usize> {
    let (rows, cols) = maze.size();
    let mut tiled = maze.redrawn((2 * rows, 2 * cols), |Square(row, col)| maze.is_open(Square(row % rows, col % cols)));
    let copies = |&Square(row, col): &Square| [(0, 0), (0, cols), (rows, 0)].map(|(r, c)| Square(row + r, col + c));
    (tiled.start, tiled.goals) =
        (Square(maze.start.0 + rows, maze.start.1 + cols), maze.goals.iter().flat_map(copies).collect());
    Some(shortest_path(&tiled).len()).filter(|length| *length > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::drawn;

    #[test]
    fn wrapping_finds_the_false_shortcut() {
        assert_eq!(wrapped_length(&drawn("S...E")), Some(2));
        assert_eq!(wrapped_length(&drawn("##### #S.E# #####")), None);
    }

    #[test]
    fn a_last_move_is_costly_only_if_the_nearer_side_has_it() {
        for (costs, holds) in [("0,1 0,2 9", true), ("1,2 0,2 9", false), ("0,0 0,1 9", false)] {
            let mut maze = drawn("S.E .#. ...");
            maze.costs = crate::maze::Costs::parse(costs, &maze).unwrap();
            assert_eq!(has_costly_last_move(&maze), holds, "{costs}");
        }
    }
}
