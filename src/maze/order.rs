//! What the order in which a search expands its squares shows of it.

use std::collections::{HashMap, HashSet};

use super::{Maze, Square, depth_first, fewest_moves};

/// In levels.
pub const LONG_FORK: usize = 4;

/// A search expanded `taken` while `waiting` should have come first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub taken: Square,
    pub waiting: Square,
}

/// Where `order`, which has no repeats, first leaves a branch that is not finished.
///
/// Neighbours may be tried in any order. A square need only be taken from the one that saw it first, as a stack has
/// it when squares are marked on being pushed.
pub fn not_depth_first(maze: &Maze, order: &[Square]) -> Option<Turn> {
    let (mut branch, mut expanded) = (Vec::<Square>::new(), HashSet::new());
    let mut first_seen_from: HashMap<Square, Square> = HashMap::new();
    for &taken in order {
        // A goal may be tested when it is seen or when it is taken, so its place in the order says nothing.
        if maze.is_goal(taken) {
            maze.exits(taken).for_each(|next| _ = first_seen_from.entry(next).or_insert(taken));
            continue;
        }
        let is_past_goal = first_seen_from.get(&taken).is_some_and(|from| maze.is_goal(*from));
        while let Some(&last) = branch.last().filter(|last| !maze.is_move(**last, taken) && !is_past_goal) {
            let is_waiting = |next: &Square| {
                first_seen_from.get(next) == Some(&last) && !expanded.contains(next) && !maze.is_goal(*next)
            };
            if let Some(waiting) = maze.exits(last).find(is_waiting) {
                return Some(Turn { taken, waiting });
            }
            branch.pop();
        }
        branch.push(taken);
        expanded.insert(taken);
        maze.exits(taken).for_each(|next| _ = first_seen_from.entry(next).or_insert(taken));
    }
    None
}

/// Where `order`, which has no repeats, first takes a square while one nearer the start is still to be taken.
pub fn not_breadth_first(maze: &Maze, order: &[Square]) -> Option<Turn> {
    runs_ahead(maze, order, 1)
}

/// Where `order` first takes a square while one that is at least so many `levels` nearer the start is still to be taken.
pub fn runs_ahead(maze: &Maze, order: &[Square], levels: usize) -> Option<Turn> {
    let moves = fewest_moves(maze);
    let mut left: Vec<(usize, Square)> =
        moves.iter().filter(|(square, _)| !maze.is_goal(**square)).map(|(square, moves)| (*moves, *square)).collect();
    left.sort_unstable_by(|a, b| b.cmp(a));
    let mut expanded = HashSet::new();
    for &taken in order.iter().filter(|square| !maze.is_goal(**square)) {
        expanded.insert(taken);
        while left.pop_if(|(_, square)| expanded.contains(square)).is_some() {}
        let (nearest, waiting) = *left.last()?;
        if moves.get(&taken).is_some_and(|moves| *moves >= nearest + levels) {
            return Some(Turn { taken, waiting });
        }
    }
    None
}

/// Whether every depth-first search of it runs so far ahead of a breadth-first one that even the order in which they
/// first look at squares tells them apart.
pub fn has_long_forks(maze: &Maze) -> bool {
    let runs_far_ahead = |order: Vec<_>| {
        let search = depth_first(maze, &order);
        !search.path.is_empty() && runs_ahead(maze, &[&[maze.start], &search.visited[..]].concat(), LONG_FORK).is_some()
    };
    maze.moves.orders().all(runs_far_ahead)
}

/// Whether no breadth-first search of it could pass for depth first, nor the other way round.
///
/// Two squares of one level that both lead on must both be expanded before anything that they lead to.
pub fn tells_orders_apart(maze: &Maze) -> bool {
    let moves = fewest_moves(maze);
    let Some(&length) = maze.goals.iter().filter_map(|goal| moves.get(goal)).min() else { return false };
    let only_way_to = |from: Square, next: Square| {
        moves[&next] > moves[&from]
            && maze
                .behind(next)
                .all(|before| before == from || moves.get(&before).is_none_or(|count| *count > moves[&next]))
    };
    let leads_on = |from: Square| moves[&from] + 2 < length && maze.exits(from).any(|next| only_way_to(from, next));
    let mut levels = HashSet::new();
    moves.iter().filter(|(square, _)| leads_on(**square)).any(|(_, level)| !levels.insert(*level))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::generate::{corridors, scattered};
    use crate::maze::{Random, shortest_path};

    /// A search that tries neighbours in a new order each time.
    fn expansions(maze: &Maze, from_stack: bool, marks_on_push: bool, random: &mut Random) -> Vec<Square> {
        let (mut waiting, mut pushed, mut order) = (vec![maze.start], HashSet::from([maze.start]), Vec::new());
        while !waiting.is_empty() {
            let square = waiting.remove(if from_stack { waiting.len() - 1 } else { 0 });
            if maze.is_goal(square) {
                break;
            } else if !order.contains(&square) {
                order.push(square);
                let mut next: Vec<Square> =
                    maze.exits(square).filter(|next| pushed.insert(*next) || !marks_on_push).collect();
                random.shuffle(&mut next);
                waiting.extend(next);
            }
        }
        order
    }

    #[test]
    fn each_order_passes_its_own_test_and_fails_the_other() {
        let mut told_apart = 0;
        for seed in 0..300 {
            let random = &mut Random::new(seed);
            let ground = if seed % 2 == 0 { corridors((9, 11), 6, random) } else { scattered((9, 11), 20, random) };
            let maze = Maze { start: Square(4, 4), goals: vec![Square(8, 10)], ..ground };
            if shortest_path(&maze).is_empty() {
                continue;
            }
            for marks_on_push in [false, true] {
                let [deep, wide] = [true, false].map(|stack| expansions(&maze, stack, marks_on_push, random));
                assert_eq!((not_depth_first(&maze, &deep), not_breadth_first(&maze, &wide)), (None, None), "{seed}");
                if tells_orders_apart(&maze) {
                    assert!(
                        not_depth_first(&maze, &wide).is_some() && not_breadth_first(&maze, &deep).is_some(),
                        "{seed}"
                    );
                    told_apart += 1;
                }
            }
        }
        assert!(told_apart > 300, "{told_apart}");
    }
}
