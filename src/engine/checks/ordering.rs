//! Puts the squares that are marked on a maze in the order of a path.

use std::collections::HashSet;

use crate::maze::{Maze, Moves, Square, depth_first};

/// Bounds the search for an order, counted in squares looked at.
const MOST_WORK: usize = 2_000_000;

/// The marked squares as a path, if one path from the start to a goal holds them all.
///
/// A path may run beside itself, and then finding its order can take too long. Marks that nothing rules out by then are
/// given the benefit of the doubt, as the longest path that was found among them.
pub fn in_order(marked: &[Square], maze: &Maze) -> Option<Vec<Square>> {
    let mut only = maze.redrawn(maze.size(), |_| false);
    marked.iter().chain([&maze.start]).chain(&maze.goals).for_each(|square| only.set_open(*square, true));
    let wanted: HashSet<Square> = marked.iter().copied().chain([maze.start]).collect();
    let holds_all = |path: &[Square]| path.iter().filter(|square| wanted.contains(square)).count() == wanted.len();
    // A search that tries its moves in a fixed order is retraced exactly by the same order.
    let mut longest: Vec<Square> = Vec::new();
    for order in maze.moves.orders() {
        let path = depth_first(&only, &order).path;
        if path.is_empty() || holds_all(&path) {
            return Some(path).filter(|path| !path.is_empty());
        }
        longest = if path.len() > longest.len() { path } else { longest };
    }
    if !has_even_colours(&wanted, maze) {
        return None;
    }
    let (mut path, mut untried, mut work) = (Vec::new(), vec![vec![maze.start]], 0);
    while work < MOST_WORK {
        let Some(next) = untried.last_mut()?.pop() else {
            untried.pop();
            path.pop().into_iter().for_each(|square| only.set_open(square, true));
            continue;
        };
        path.push(next);
        only.set_open(next, false);
        if maze.is_goal(next) && holds_all(&path) {
            return Some(path);
        }
        work += wanted.len();
        let goes_on = maze.goals.iter().any(|goal| only.is_open(*goal)) && can_finish(&only, next, &wanted);
        let mut onward: Vec<Square> = if goes_on { only.exits(next).collect() } else { Vec::new() };
        // The square with the fewest ways on is the one most easily cut off, so it is tried first.
        onward.sort_by_key(|square| (!maze.is_goal(*square), std::cmp::Reverse(only.exits(*square).count())));
        untried.push(onward);
    }
    Some(longest)
}

/// With straight moves a path alternates between a chessboard's colours, so its ends decide how many it has of each.
fn has_even_colours(wanted: &HashSet<Square>, maze: &Maze) -> bool {
    let colour = |square: &Square| if (square.0 + square.1).is_multiple_of(2) { 1 } else { -1 };
    let fits = |goal: &Square| {
        let all = wanted.iter().chain(Some(goal).filter(|goal| !wanted.contains(goal)));
        2 * all.map(colour).sum::<isize>() == colour(&maze.start) + colour(goal)
    };
    maze.moves.has_diagonals() || maze.goals.iter().any(fits)
}

/// Whether every square that is `left` can still be reached from `here`, and left again.
fn can_finish(left: &Maze, here: Square, wanted: &HashSet<Square>) -> bool {
    let (mut reached, mut pending) = (HashSet::new(), vec![here]);
    while let Some(square) = pending.pop() {
        pending.extend(left.exits(square).filter(|next| reached.insert(*next)));
    }
    let is_passable = |square: &Square| {
        let near = left.onward(*square).chain(left.behind(*square).filter(|_| left.moves == Moves::Two));
        left.is_goal(*square) || near.filter(|near| left.is_open(*near) || *near == here).count() > 1
    };
    wanted.iter().filter(|square| left.is_open(**square)).all(|square| reached.contains(square) && is_passable(square))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Random, drawn};

    #[test]
    fn marks_are_a_path_even_where_it_runs_beside_itself() {
        let maze = drawn("S.E ... .##");
        let marks = [Square(1, 1), Square(0, 1), Square(1, 0)];
        let path = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 2)].map(|(row, col)| Square(row, col));
        assert_eq!(in_order(&marks, &maze), Some(path.into()));
        assert_eq!(in_order(&[&marks[..], &[Square(2, 0)]].concat(), &maze), None, "a dead end is not on a path");
    }

    #[test]
    fn a_random_walk_over_open_ground_is_a_path_and_a_square_more_is_not() {
        for seed in 0..20 {
            let (mut random, goal) = (Random::new(seed), Square(11, 14));
            let mut maze = Maze::from_fn((12, 15), |_| true);
            maze.goals = vec![goal];
            let (mut path, mut seen) = (vec![maze.start], HashSet::from([maze.start]));
            while path[path.len() - 1] != goal {
                let onward: Vec<Square> =
                    maze.exits(path[path.len() - 1]).filter(|square| !seen.contains(square)).collect();
                match onward.get(random.below(onward.len().max(1))) {
                    Some(next) => path.extend(seen.insert(*next).then_some(*next)),
                    None => drop(path.pop()),
                }
            }
            assert!(in_order(&path, &maze).is_some(), "seed {seed}");
            path.extend(maze.squares().find(|square| !path.contains(square)));
            assert_eq!(in_order(&path, &maze), None, "seed {seed}");
        }
    }
}
