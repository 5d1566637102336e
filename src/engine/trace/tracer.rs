//! What is the same in all of one submission's recorded runs.

use std::collections::{HashMap, HashSet};

use super::{Walk, scans};
use crate::maze::{Maze, Moves, Square};
use crate::runtime::{Line, Touch, Trace};
use crate::types::WalkLines;

#[derive(Clone, Default)]
pub struct Tracer {
    /// The places in the code that go through the whole maze without walking it.
    scans: HashSet<u32>,
    /// Whether it names squares as (column, row).
    transposed: bool,
    /// Whether it searches from the goal.
    backwards: bool,
}

impl Tracer {
    pub fn of<'a>(runs: impl Iterator<Item = (&'a [Touch], &'a Maze)> + Clone) -> Tracer {
        let scans = scans::among(runs.clone());
        let pairs = runs.clone().any(|(touches, _)| touches.iter().any(|touch| touch.paired));
        let two_way = runs.clone().all(|(_, maze)| maze.moves != Moves::Two);
        let readings = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        let possible = readings.filter(|&(transposed, backwards)| (pairs || !transposed) && (two_way || !backwards));
        let mut tracers: Vec<Tracer> =
            possible.map(|(transposed, backwards)| Tracer { scans: scans.clone(), transposed, backwards }).collect();
        if tracers.len() > 1 {
            tracers.sort_by_cached_key(|tracer| {
                runs.clone().map(|(touches, maze)| tracer.strays(touches, maze)).sum::<usize>()
            });
        }
        tracers.swap_remove(0)
    }

    /// The touches that are not part of a scan.
    pub fn steps<'t>(&self, touches: &'t [Touch]) -> impl Iterator<Item = &'t Touch> + Clone {
        touches.iter().filter(|touch| !self.scans.contains(&touch.site))
    }

    pub fn square_of(&self, touch: &Touch) -> Option<Square> {
        scans::square_of(touch).map(|square| if self.transposed && touch.paired { square.transposed() } else { square })
    }

    /// The line that first wrote to each square of a walk, or else first read it. None if the trace has no lines.
    pub fn lines(&self, trace: &Trace, walk: &[Square]) -> Option<WalkLines> {
        let mut touches: Vec<&Touch> = self.steps(&trace.touches).collect();
        touches.sort_by_key(|touch| !touch.written);
        let placed =
            touches.iter().rev().filter_map(|touch| Some((self.square_of(touch)?, trace.sites.get(&touch.site)?)));
        let first: HashMap<Square, &Line> = placed.collect();
        let file = &walk.iter().rev().find_map(|square| first.get(square))?.file;
        let number = |square| first.get(square).filter(|at| at.file == *file).map_or(0, |at| at.line).to_string();
        Some(WalkLines { file: file.clone(), numbers: walk.iter().map(number).collect::<Vec<_>>().join(" ") })
    }

    /// How many touches lie neither on the walk nor beside it.
    fn strays(&self, touches: &[Touch], maze: &Maze) -> usize {
        let near: HashSet<Square> =
            self.walk(touches, maze).squares.iter().flat_map(|square| square.neighbours().chain([*square])).collect();
        self.steps(touches).filter_map(|touch| self.square_of(touch)).filter(|square| !near.contains(square)).count()
    }

    /// The open squares in the order in which they were first looked at, from the start. Each joins an earlier one.
    pub fn sighted(&self, touches: &[Touch], maze: &Maze) -> Vec<Square> {
        let (mut order, mut seen) = (vec![maze.start], HashSet::from([maze.start]));
        for square in self.steps(touches).filter_map(|touch| self.square_of(touch)) {
            let is_joined = maze.behind(square).any(|from| seen.contains(&from) && maze.is_move(from, square));
            if maze.is_open(square) && is_joined && seen.insert(square) {
                order.push(square);
            }
        }
        order
    }

    pub fn walk(&self, touches: &[Touch], maze: &Maze) -> Walk {
        let first = if self.backwards { maze.goals.first().unwrap_or(&maze.start) } else { &maze.start };
        Walk::along(self.steps(touches).filter_map(|touch| Some((self.square_of(touch)?, touch.written))), maze, *first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::generate::corridors;
    use crate::maze::{Random, breadth_first};

    fn maze(seed: u64) -> Maze {
        let mut inside = corridors((13, 23), 6, &mut Random::new(seed));
        (inside.start, inside.goals) = (Square(0, 4), vec![Square(12, 20)]);
        inside.placed(Square(1, 1), (15, 25))
    }

    fn touch(site: u32, paired: bool, Square(row, col): Square) -> Touch {
        Touch { site, paired, row: row as i16, col: col as i16, written: false, times: 1 }
    }

    fn walk_of(touches: &[Touch], maze: &Maze) -> Walk {
        Tracer::of([(touches, maze)].into_iter()).walk(touches, maze)
    }

    fn half_search(maze: &Maze) -> Vec<Square> {
        let visited = breadth_first(maze).visited;
        let stood = [maze.start].into_iter().chain(visited[..visited.len() / 2].iter().copied());
        stood.flat_map(|square| maze.onward(square)).collect()
    }

    #[test]
    fn reading_every_square_in_any_order_is_not_walking() {
        let maze = maze(1);
        let by_rows = |from| (from..15).flat_map(move |row| (from..24).map(move |col| Square(row, col)));
        let by_columns = (1..24).flat_map(|col| (1..15).map(move |row| Square(row, col)));
        let snake = by_rows(1).map(|Square(row, col)| Square(row, if row % 2 == 0 { 24 - col } else { col }));
        let as_graph = maze.open_squares().flat_map(|square| maze.onward(square));
        let mut shuffled: Vec<Square> = by_rows(0).collect();
        Random::new(1).shuffle(&mut shuffled);
        let (all, inside, open) = (by_rows(0).collect(), by_rows(1).collect(), maze.open_squares().collect());
        for order in [shuffled, snake.collect(), as_graph.collect(), by_columns.collect(), all, inside, open] {
            let touches: Vec<Touch> = order.into_iter().map(|square| touch(7, false, square)).collect();
            assert_eq!(walk_of(&touches, &maze).squares, [maze.start]);
        }
    }

    #[test]
    fn pairs_are_read_in_the_order_that_the_program_means() {
        for maze in (0..6).map(maze) {
            let looks = half_search(&maze).into_iter();
            let plain: Vec<Touch> = looks.clone().map(|square| touch(0, false, square)).collect();
            let swapped: Vec<Touch> = looks.map(|square| touch(0, true, square.transposed())).collect();
            assert!(walk_of(&plain, &maze).squares.len() > 20);
            assert_eq!(walk_of(&swapped, &maze), walk_of(&plain, &maze));
        }
    }

    #[test]
    fn a_search_from_the_goal_is_followed_from_there() {
        let maze = maze(2);
        let mut turned = maze.clone();
        std::mem::swap(&mut turned.start, &mut turned.goals[0]);
        let touches: Vec<Touch> = half_search(&turned).into_iter().map(|square| touch(0, false, square)).collect();
        let walk = walk_of(&touches, &maze);
        assert!(walk.squares[0] == turned.start && walk.progress(&breadth_first(&maze)) > 0.3);
    }
}
