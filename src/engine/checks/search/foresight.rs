//! Did it know the way before it began? A program that reads the maze by other means, and then expands only the
//! squares of its path, finds a best path without one wrong turn.

use std::collections::HashSet;

use super::mistakes::NO_WRONG_TURN;
use super::{Case, Flaw};
use crate::maze::{Square, estimate, least_costs, shortest_path};

/// A search takes the best way at about half of its forks. With this many, a person should look.
const SUSPICIOUS_FORKS: usize = 10;
/// This many are no luck, and what the search was seen to do earns nothing.
const CERTAIN_FORKS: usize = 20;

/// A search that, in every maze, expanded the squares of a shortest or a cheapest path and no others.
#[derive(Clone, Copy)]
pub struct Foresight {
    /// How many times in all it had a choice of ways.
    forks: usize,
}

impl Foresight {
    /// `paths` holds each case's path, if that is legal. `has_heuristic` says whether the search was given one.
    pub fn of(cases: &[Case], paths: &[Option<Vec<Square>>], has_heuristic: bool) -> Option<Foresight> {
        // A heuristic may lead straight to the goal, unless some wrong way looks better than the right one.
        let (mut forks, mut is_explained) = (0, has_heuristic);
        for (case, path) in cases.iter().zip(paths).filter(|(case, _)| case.puzzle.has_path()) {
            let (maze, path) = (&case.puzzle.maze, path.as_ref()?);
            let on_path: HashSet<Square> = path.iter().copied().collect();
            if !case.searched().all(|square| on_path.contains(square)) {
                return None;
            }
            let is_cheapest = maze.costs.of_path(path) <= maze.costs.of_path(&case.puzzle.search.path);
            if !is_cheapest && path.len() > shortest_path(maze).len() {
                return None;
            }
            forks += case.searched().filter(|square| maze.exits(**square).any(|way| !on_path.contains(&way))).count();
            let looks_better = |(square, cost): (&Square, &usize)| {
                !on_path.contains(square) && cost + estimate(maze, *square) < maze.costs.of_path(path)
            };
            is_explained &= !least_costs(maze).iter().any(looks_better);
        }
        (forks >= SUSPICIOUS_FORKS && !is_explained).then_some(Foresight { forks })
    }

    pub fn describe(self, who: &str) -> String {
        format!(
            "{who} took the best way at each of {} forks, and never expanded a square that is not on its path. \
             It was not seen to search.",
            self.forks
        )
    }

    pub fn flaw(self, case: &Case, who: &str) -> Option<Flaw> {
        let mistake = NO_WRONG_TURN.says(self.describe(who));
        let start = case.puzzle.maze.start;
        (self.forks >= CERTAIN_FORKS)
            .then(|| Flaw::new(mistake, "a search that tries other ways too", "only the path's squares", start))
    }
}
