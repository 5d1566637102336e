//! The solvers.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use super::{Maze, Square, Step};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Search {
    /// From the start to a goal, both included. Empty if there is no way.
    pub path: Vec<Square>,
    /// The distinct squares visited, in order, less the start and the goal.
    pub visited: Vec<Square>,
    /// How often the search went back to a fork.
    pub dead_ends: usize,
}

impl Search {
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.path.windows(2).map(|pair| pair[0].step_to(pair[1]))
    }
}

/// Tries the steps of `order` in turn at every fork.
pub fn depth_first(maze: &Maze, order: &[Step]) -> Search {
    let mut unseen = maze.clone();
    let mut found = Search::default();
    let mut pending = vec![(maze.start, 0)];
    while let Some((square, length)) = pending.pop() {
        if !unseen.is_open(square) {
            continue;
        }
        found.dead_ends += usize::from(length < found.path.len());
        found.path.truncate(length);
        found.path.push(square);
        if maze.is_goal(square) {
            return found;
        }
        unseen.set_open(square, false);
        found.visited.extend((square != maze.start).then_some(square));
        let onward = order.iter().rev().filter_map(|step| square.offset(*step));
        pending.extend(
            onward.filter(|&next| unseen.is_open(next) && !maze.squeezes(square, next)).map(|next| (next, length + 1)),
        );
    }
    Search { path: Vec::new(), ..found }
}

pub fn breadth_first(maze: &Maze) -> Search {
    let mut visited = Vec::new();
    let path = spread(maze, |square| visited.extend((square != maze.start).then_some(square)));
    Search { path, visited, dead_ends: 0 }
}

/// Empty if there is none.
pub fn shortest_path(maze: &Maze) -> Vec<Square> {
    spread(maze, |_| {})
}

fn spread(maze: &Maze, mut visit: impl FnMut(Square)) -> Vec<Square> {
    const UNSEEN: u8 = u8::MAX;
    let steps = maze.moves.steps();
    // A byte a square, since a maze may have tens of millions.
    let mut entered_by = vec![UNSEEN; maze.area()];
    let mut queue = VecDeque::from([(maze.start, 0)]);
    while let Some((square, by)) = queue.pop_front() {
        let Some(index) = maze.index(square).filter(|&index| maze.open[index] && entered_by[index] == UNSEEN) else {
            continue;
        };
        entered_by[index] = by;
        if maze.is_goal(square) {
            let before = |&square: &Square| {
                let (down, right) = steps[usize::from(entered_by[maze.index(square)?])];
                if square != maze.start { square.offset((-down, -right)) } else { None }
            };
            let mut path: Vec<Square> = std::iter::successors(Some(square), before).collect();
            path.reverse();
            return path;
        }
        visit(square);
        let onward = steps.iter().zip(0..).filter_map(|(step, by)| Some((square.offset(*step)?, by)));
        queue.extend(onward.filter(|(next, _)| !maze.squeezes(square, *next)));
    }
    Vec::new()
}

/// The path of a search that always goes on from the square nearest the goal.
pub fn greedy_path(maze: &Maze) -> Vec<Square> {
    let distance = |from: Square| maze.goals.iter().map(|to| to.0.abs_diff(from.0) + to.1.abs_diff(from.1)).min();
    let mut before = HashMap::from([(maze.start, None)]);
    let mut nearest = BinaryHeap::from([Reverse((distance(maze.start), maze.start))]);
    while let Some(Reverse((_, square))) = nearest.pop() {
        if maze.is_goal(square) {
            let mut path: Vec<Square> = std::iter::successors(Some(square), |square| before[square]).collect();
            path.reverse();
            return path;
        }
        for next in maze.exits(square) {
            before.entry(next).or_insert_with(|| {
                nearest.push(Reverse((distance(next), next)));
                Some(square)
            });
        }
    }
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::square::{DOWN, LEFT, RIGHT, UP};
    use crate::maze::{Moves, drawn};

    #[test]
    fn the_moves_decide_the_shortest_path() {
        let length = |moves, rows| shortest_path(&Maze { moves, ..drawn(rows) }).len();
        assert_eq!([Moves::Two, Moves::Four, Moves::Eight].map(|moves| length(moves, "S#. .#E ...")), [0, 6, 4]);
        assert_eq!([Moves::Four, Moves::Eight].map(|moves| length(moves, "S# #E")), [0, 2]);
    }

    #[test]
    fn depth_first_takes_the_way_that_it_tries_first() {
        let ring = drawn("S.E .#. ...");
        assert_eq!(depth_first(&ring, &[DOWN, RIGHT, UP, LEFT]).path.len(), 7);
        assert_eq!(depth_first(&ring, &[RIGHT, DOWN, UP, LEFT]).path, shortest_path(&ring));
    }

    #[test]
    fn a_blocked_end_leaves_no_path() {
        for end in [Square(0, 0), Square(0, 2)] {
            let mut maze = drawn("S.E");
            maze.set_open(end, false);
            assert!(breadth_first(&maze).path.is_empty() && depth_first(&maze, &[RIGHT]).path.is_empty());
        }
    }
}
