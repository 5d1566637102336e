//! The solvers that count costs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::{Maze, Search, Square};

/// The fewest moves to a goal if there were no walls. No move costs less than 1, so it is a consistent heuristic.
pub fn estimate(maze: &Maze, from: Square) -> usize {
    let apart = |to: &Square| {
        let (down, across) = (to.0.abs_diff(from.0), to.1.abs_diff(from.1));
        if maze.moves.has_diagonals() { down.max(across) } else { down + across }
    };
    maze.goals.iter().map(apart).min().unwrap_or(0)
}

/// A search that goes on from the square whose cost so far is least.
#[derive(Clone, Copy, Default)]
pub struct BestFirst {
    /// It adds the estimate to that cost, as A* does.
    pub guided: bool,
    /// It keeps the first way that it sees to each square but a goal, which may not be the cheapest.
    pub hasty: bool,
}

impl BestFirst {
    pub fn search(self, maze: &Maze) -> Search {
        self.spread(maze).0
    }

    /// Also the cost of the best way that it saw to each square.
    fn spread(self, maze: &Maze) -> (Search, HashMap<Square, (usize, Option<Square>)>) {
        let (mut found, mut done) = (Search::default(), HashSet::new());
        let mut ways = HashMap::from([(maze.start, (0, None))]);
        let mut waiting = BinaryHeap::from_iter(maze.is_open(maze.start).then_some(Reverse((0, maze.start))));
        while let Some(Reverse((_, square))) = waiting.pop() {
            if maze.is_goal(square) {
                found.path = std::iter::successors(Some(square), |square| ways[square].1).collect();
                found.path.reverse();
                break;
            } else if !done.insert(square) {
                continue;
            }
            found.visited.extend((square != maze.start).then_some(square));
            for next in maze.exits(square) {
                let cost = ways[&square].0 + maze.costs.of(square, next);
                if ways.get(&next).is_none_or(|(known, _)| cost < *known && (!self.hasty || maze.is_goal(next))) {
                    ways.insert(next, (cost, Some(square)));
                    waiting.push(Reverse((cost + if self.guided { estimate(maze, next) } else { 0 }, next)));
                }
            }
        }
        (found, ways)
    }
}

/// The least cost of reaching each square that can be reached.
pub fn least_costs(maze: &Maze) -> HashMap<Square, usize> {
    let (_, ways) = BestFirst::default().spread(&maze.without_goals());
    ways.into_iter().map(|(square, (cost, _))| (square, cost)).collect()
}

/// The fewest moves to each square that can be reached.
pub fn fewest_moves(maze: &Maze) -> HashMap<Square, usize> {
    least_costs(&Maze { costs: Default::default(), ..maze.clone() })
}

/// How many squares a search expands, not counting goals.
pub struct Effort {
    /// The most that A* does, however it breaks ties.
    pub most: usize,
    /// The fewest that a search by cost alone does.
    pub blind: usize,
}

impl Effort {
    /// None if there is no path.
    pub fn of(maze: &Maze) -> Option<Effort> {
        let costs = least_costs(maze);
        let least = *maze.goals.iter().filter_map(|goal| costs.get(goal)).min()?;
        let others = || costs.iter().filter(|(square, _)| !maze.is_goal(**square));
        Some(Effort {
            most: others().filter(|(square, cost)| **cost + estimate(maze, **square) <= least).count(),
            blind: others().filter(|(_, cost)| **cost < least).count(),
        })
    }

    pub fn shows_heuristic(&self) -> bool {
        self.blind > self.most
    }
}

/// The least that a path of the fewest moves can cost.
pub fn cost_of_shortest(maze: &Maze) -> Option<usize> {
    let (mut level, mut seen) = (HashMap::from([(maze.start, 0)]), HashSet::from([maze.start]));
    while !level.is_empty() {
        if let Some(cost) = maze.goals.iter().filter_map(|goal| level.get(goal)).min() {
            return Some(*cost);
        }
        let mut next: HashMap<Square, usize> = HashMap::new();
        for (&from, cost) in &level {
            for to in maze.exits(from).filter(|to| !seen.contains(to)) {
                let known = next.entry(to).or_insert(usize::MAX);
                *known = (*known).min(cost + maze.costs.of(from, to));
            }
        }
        seen.extend(next.keys());
        level = next;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Moves;
    use crate::maze::generate::corridors;
    use crate::maze::{Costs, Random, drawn};

    #[test]
    fn the_long_way_round_may_be_the_cheap_one() {
        let mut maze = drawn("S..E .#.# ...#");
        maze.costs = Costs::parse("0,1 0,2 9", &maze).unwrap();
        let cost = |hasty| maze.costs.of_path(&BestFirst { guided: false, hasty }.search(&maze).path);
        assert_eq!((cost(false), cost(true), cost_of_shortest(&maze)), (7, 11, Some(11)));
    }

    #[test]
    fn the_estimate_saves_work_and_loses_nothing() {
        for (seed, moves) in (0..12).zip([Moves::Four, Moves::Eight].into_iter().cycle()) {
            let random = &mut Random::new(seed);
            let mut maze =
                Maze { start: Square(4, 6), goals: vec![Square(8, 12)], moves, ..corridors((9, 13), 9, random) };
            maze.costs = Costs::on_moves(&maze, random);
            let [plain, guided] = [false, true].map(|guided| BestFirst { guided, hasty: false }.search(&maze));
            assert_eq!(maze.costs.of_path(&guided.path), least_costs(&maze)[&Square(8, 12)], "seed {seed}");
            assert!(guided.visited.len() <= plain.visited.len(), "seed {seed}");
        }
    }
}
