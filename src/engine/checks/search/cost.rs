//! Is the path a cheapest one, and was it found with no more work than a heuristic leaves?

use std::collections::HashMap;

use super::mistakes::*;
use super::{Case, Flaw, place};
use crate::maze::{Effort, Maze, Square, estimate, fewest_moves, least_costs};
use crate::text::count;

/// What the order of expansion follows in every case alike. One case may fit by chance.
#[derive(Clone, Copy)]
pub struct Priority {
    cost: bool,
    cost_and_estimate: bool,
    /// With the estimate or without.
    moves: bool,
}

impl Priority {
    pub fn of(cases: &[Case]) -> Priority {
        let follows = |measure: fn(&Maze) -> HashMap<Square, usize>, guided: bool| {
            let rises = |case: &Case| {
                let (maze, so_far) = (&case.puzzle.maze, measure(&case.puzzle.maze));
                let key =
                    |square: &Square| Some(so_far.get(square)? + if guided { estimate(maze, *square) } else { 0 });
                case.searched().map(key).is_sorted()
            };
            cases.iter().any(|case| case.searched().count() > 2) && cases.iter().all(rises)
        };
        let moves = follows(fewest_moves, false) || follows(fewest_moves, true);
        Priority { cost: follows(least_costs, false), cost_and_estimate: follows(least_costs, true), moves }
    }
}

pub fn cheapest(case: &Case, path: &[Square], priority: impl FnOnce() -> Priority) -> Option<Flaw> {
    let (maze, subject) = (&case.puzzle.maze, &case.subject);
    let (cost, least) = (maze.costs.of_path(path), maze.costs.of_path(&case.puzzle.search.path));
    if cost <= least {
        return None;
    }
    let (costs, priority) = (least_costs(maze), priority());
    let paid = |moves: usize| maze.costs.of_path(&path[..=moves]);
    let overpaid = (0..path.len()).find(|moves| Some(&paid(*moves)) > costs.get(&path[*moves]));
    let wrong_at = path[overpaid.unwrap_or(path.len() - 1)];
    let gave = format!("{subject} gave a legal path that costs {cost}, and the cheapest costs {least}.");
    let beside_goal = case.searched().find(|square| maze.exits(**square).any(|next| maze.is_goal(next)));
    let stopped_at = beside_goal.filter(|square| case.searched().last() == Some(square));
    let is_by_cost = priority.cost || priority.cost_and_estimate;
    let mistake = match (stopped_at, overpaid) {
        (Some(last), _) if is_by_cost && maze.is_goal(wrong_at) => GOAL_ON_PUSH.says(format!(
            "{gave} It stopped as soon as it saw the goal, from {}, while a cheaper way was still waiting.",
            place(*last)
        )),
        _ if priority.moves && !is_by_cost => IGNORES_COSTS
            .says(format!("{gave} On every maze it expanded squares in an order that counts each move as 1.")),
        (_, Some(moves)) => NOT_CHEAPEST.says(format!(
            "{gave} It pays {} to get to {}, which can be reached for {}.",
            paid(moves),
            place(wrong_at),
            costs[&wrong_at]
        )),
        _ => NOT_CHEAPEST.says(gave),
    };
    Some(Flaw::new(mistake.in_answer(), format!("a cost of {least}"), format!("a cost of {cost}"), wrong_at))
}

/// `partial` is what a search earns whose only waste is in repeats.
pub fn effort(case: &Case, most: &Effort, partial: f64, priority: impl FnOnce() -> Priority) -> Option<Flaw> {
    let (maze, most, subject) = (&case.puzzle.maze, most.most, &case.subject);
    let distinct = case.searched().count();
    let count = distinct + case.expanded.repeats.len();
    let (expected, got) = (format!("at most {most} expansions"), format!("{count} expansions"));
    if count <= most {
        return None;
    } else if distinct <= most {
        return once(case).map(|flaw| Flaw { share: partial, expected, got, ..flaw });
    }
    let (costs, least) = (least_costs(maze), maze.costs.of_path(&case.puzzle.search.path));
    let is_needless = |square: &&Square| costs.get(square).is_none_or(|cost| cost + estimate(maze, **square) > least);
    let needless = *case.searched().find(is_needless)?;
    let did = format!("{subject} expanded {distinct} squares, and the heuristic leaves at most {most} to expand.");
    let mistake = match priority().cost {
        true => IGNORES_HEURISTIC.says(format!("{did} On every maze it took them in order of their cost alone.")),
        false => TOO_MUCH_EFFORT.says(format!("{did} The first that it did not need was {}.", place(needless))),
    };
    Some(Flaw::new(mistake, expected, got, needless))
}

pub fn once(case: &Case) -> Option<Flaw> {
    let repeats = &case.expanded.repeats;
    let first = *repeats.first()?;
    let times = 1 + repeats.iter().filter(|square| **square == first).count();
    let message = format!(
        "{} expanded {} {times} times, and made {} in all.",
        case.subject,
        place(first),
        count(repeats.len(), "repeat")
    );
    let (expected, got) = ("each square expanded once", count(repeats.len(), "repeat"));
    Some(Flaw::new(EXPANDS_TWICE.says(message).versus(expected, &got), expected, got, first))
}
