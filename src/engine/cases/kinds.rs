//! The kinds of case that any rubric can ask for.

use crate::maze::{BestFirst, Effort, Maze, Moves, Square, breadth_first, cost_of_shortest, depth_first, greedy_path};
use crate::maze::{has_longer_route, least_costs, shortest_path, tells_orders_apart};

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

pub struct Kind {
    pub name: &'static str,
    pub title: &'static str,
    pub ground: Ground,
    /// Whether it has a wall all round, unless the rubric decides.
    pub border: bool,
    pub change: Change,
    pub holds: fn(&Maze) -> bool,
}

const fn kind(name: &'static str, title: &'static str, ground: Ground, border: bool, holds: fn(&Maze) -> bool) -> Kind {
    Kind { name, title, ground, border, change: Change::None, holds }
}

pub const SEVERAL_GOALS: &str = "several-goals";
const LOOPED: Ground = Ground::Corridors(18);
const MANY_LOOPS: Ground = Ground::Corridors(14);
const PERFECT: Ground = Ground::Corridors(0);

pub static KINDS: [Kind; 21] = [
    kind("any", "any maze", LOOPED, true, |_| true),
    kind("one-route", "one route, and dead ends", PERFECT, true, |it| is_long(it) && needs_backtracking(it)),
    kind("loops", "loops, where depth first is not shortest", LOOPED, true, |it| {
        is_long(it) && misleads_depth_first(it)
    }),
    kind("up-and-left", "the goal above and to the left of the start", LOOPED, false, |it| {
        is_long(it) && it.goals[0].0 < it.start.0 && it.goals[0].1 < it.start.1 && has_longer_route(it)
    }),
    kind("greedy-trap", "a trap for heading straight at the goal", LOOPED, true, |it| {
        greedy_path(it).len() > shortest_path(it).len() && has_longer_route(it)
    }),
    kind("open-ground", "open ground with no border", Ground::Scattered(28), false, |it| is_long(it) && bends(it)),
    kind("open-edge", "an open edge, where index -1 wraps round", LOOPED, false, |it| {
        is_long(it) && wrapped_length(it).is_some_and(|wrapped| wrapped < shortest_path(it).len())
    }),
    kind("one-row", "a single row", Ground::Scattered(0), false, |it| shortest_path(it).len() > 3),
    kind("long-path", "a long winding path", PERFECT, true, |it| shortest_path(it).len() * 6 >= it.area()),
    Kind {
        change: Change::GoalBesideStart,
        ..kind("goal-beside-start", "the goal beside the start", LOOPED, false, |_| true)
    },
    Kind { change: Change::CutPath, ..kind("no-path", "no path", LOOPED, true, is_roomy) },
    Kind {
        change: Change::CutPath,
        ..kind("no-path-open-edge", "no path, unless index -1 wraps round", LOOPED, false, |it| {
            is_roomy(it) && wrapped_length(it).is_some()
        })
    },
    Kind { change: Change::BlockStart, ..kind("blocked-start", "a wall on the start", LOOPED, false, |_| true) },
    Kind { change: Change::BlockGoal, ..kind("blocked-goal", "a wall on the goal", LOOPED, false, |_| true) },
    Kind { change: Change::MoreGoals, ..kind(SEVERAL_GOALS, "several goals", LOOPED, true, hides_nearest_goal) },
    kind("forks", "forks that tell depth first from breadth first", LOOPED, true, |it| {
        is_long(it) && tells_orders_apart(it)
    }),
    kind("costly-shortcut", "the fewest moves are not the cheapest", MANY_LOOPS, true, |it| {
        cost_of_shortest(it) > least_cost(it)
    }),
    kind("costly-last-move", "the first way seen to the goal is not the cheapest", MANY_LOOPS, true, |it| {
        is_long(it) && has_costly_last_move(it)
    }),
    kind("costly-first-sight", "the first way seen to a square is not the cheapest", MANY_LOOPS, true, |it| {
        [false, true].into_iter().all(|guided| cost_by(BestFirst { guided, hasty: true }, it) > least_cost(it))
    }),
    kind("heuristic-helps", "corridors where a heuristic saves work", MANY_LOOPS, true, rewards_heuristic),
    kind(
        "heuristic-helps-open",
        "open ground where a heuristic saves work",
        Ground::Scattered(15),
        false,
        rewards_heuristic,
    ),
];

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
    maze.moves == Moves::Two || maze.moves.orders().all(|order| depth_first(maze, &order).path.len() > shortest)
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
