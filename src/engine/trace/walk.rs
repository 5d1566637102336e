//! The squares that a search stood on, joined up from the squares that it touched.

use std::collections::{HashMap, HashSet};

use crate::maze::{Maze, Moves, Search, Square};

/// Looking two squares ahead is not yet walking through a wall; going on to a third is.
const THROUGH_WALL: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    /// From where it began, in the order stood on. Each joins an earlier one by a legal move.
    pub squares: Vec<Square>,
    /// Those that it has in sight, where that is how a search spreads: it queues a square before it stands there.
    in_sight: Vec<Square>,
    /// The wall that it went on through.
    pub breach: Option<Square>,
}

impl Walk {
    /// One that was shown, and not traced. It holds at least the start.
    pub fn of(squares: Vec<Square>) -> Walk {
        Walk { squares, in_sight: Vec::new(), breach: None }
    }

    pub fn reaches(&self, square: Square) -> bool {
        self.squares.contains(&square)
    }

    pub fn has_in_sight(&self, square: Square) -> bool {
        self.in_sight.contains(&square)
    }

    /// Whether it joins the start to a goal, from either end.
    pub fn solves(&self, maze: &Maze) -> bool {
        self.reaches(maze.start) && maze.goals.iter().any(|goal| self.reaches(*goal))
    }

    /// The larger of its share of the reference search, and of the true path.
    pub fn progress(&self, reference: &Search) -> f64 {
        let reached: HashSet<&Square> = self.squares.iter().chain(&self.in_sight).collect();
        let is_reached = |square: &&Square| reached.contains(square);
        let path = reference.path.iter();
        let covered = path.clone().take_while(is_reached).count().max(path.rev().take_while(is_reached).count());
        let of_path = covered.saturating_sub(1) as f64 / reference.path.len().saturating_sub(1).max(1) as f64;
        of_path.max((reached.len() - 1) as f64 / reference.visited.len().max(1) as f64).min(1.0)
    }

    /// Whether it went on from the goal until there was nowhere left to go.
    pub fn goes_past(&self, maze: &Maze) -> bool {
        let after = self.squares.iter().rev().take_while(|square| !maze.is_goal(**square)).count();
        // A search that can spread all ways may rightly go on for a while after it first sees the goal.
        let grace = if maze.moves == Moves::Two { 2 } else { self.squares.len() / 3 };
        after > grace && self.squares[0] == maze.start && self.open_fork(maze).is_none_or(|fork| maze.is_goal(fork))
    }

    /// Whether it ever left one branch for another.
    pub fn goes_back(&self, maze: &Maze) -> bool {
        self.squares.windows(2).any(|pair| !maze.is_move(pair[0], pair[1]))
    }

    /// The latest fork with a way that it never took.
    pub fn open_fork(&self, maze: &Maze) -> Option<Square> {
        let reached: HashSet<&Square> = self.squares.iter().collect();
        self.squares.iter().copied().rfind(|square| maze.exits(*square).any(|next| !reached.contains(&next)))
    }

    /// Keeps what joins `first` by legal moves, up to the first move through a wall. A touch says if it was a write.
    pub fn along(touches: impl Iterator<Item = (Square, bool)>, maze: &Maze, first: Square) -> Walk {
        let touches: Vec<(Square, bool)> = touches.collect();
        let mut trail =
            Trail { maze, touches: &touches, order: Vec::new(), joined: HashMap::new(), touched: HashMap::new() };
        trail.join(first, None, 0);
        // For squares off the walk: how far beyond it they lie, and by way of which wall.
        let mut beyond: HashMap<Square, (usize, Square)> = HashMap::new();
        let mut breach = None;
        for (time, &(square, written)) in touches.iter().enumerate() {
            if !trail.joined.contains_key(&square) && !trail.extend_to(square, time) {
                if square.neighbours().chain(maze.behind(square)).any(|near| trail.joined.contains_key(&near)) {
                    if let Some(from) = trail.way_into(square, time)
                        && !maze.is_open(square)
                    {
                        trail.joined.entry(from).and_modify(|from| from.saw_wall = true);
                        beyond.insert(square, (1, square));
                    }
                } else if let Some(&(depth, wall)) = maze.behind(square).filter_map(|square| beyond.get(&square)).min()
                {
                    // A search from both ends comes here from the other side.
                    let is_stray = |square: Square| {
                        maze.is_open(square) && trail.touched.contains_key(&square) && !beyond.contains_key(&square)
                    };
                    if !is_stray(square) && !maze.is_goal(square) && !maze.behind(square).any(is_stray) {
                        if depth + 1 >= THROUGH_WALL {
                            breach = Some(wall);
                            break;
                        }
                        beyond.insert(square, (depth + 1, wall));
                    }
                }
            }
            let touched = trail.touched.entry(square).or_insert(Touched { first: time, ..Touched::default() });
            let second = touched.second.or((time > touched.first).then_some(time));
            *touched = Touched {
                last: time,
                second,
                written: touched.written || written,
                length: trail.order.len(),
                ..*touched
            };
        }
        let mut squares: Vec<Square> = trail.order.iter().copied().filter(|square| trail.stood_on(*square)).collect();
        squares[1..].sort_by_cached_key(|square| trail.stood_at(*square));
        Walk { squares, in_sight: if maze.moves == Moves::Two { Vec::new() } else { trail.order }, breach }
    }
}

#[derive(Clone, Copy, Default)]
struct Touched {
    first: usize,
    second: Option<usize>,
    last: usize,
    written: bool,
    /// How many squares had been joined when it was last touched.
    length: usize,
}

struct Joined {
    place: usize,
    from: Option<Square>,
    time: usize,
    /// When the first square was joined from it.
    left_at: Option<usize>,
    /// Whether a wall was looked at from it.
    saw_wall: bool,
}

/// Every open square that was looked at from the walk, whether or not it was then stood on.
struct Trail<'a> {
    maze: &'a Maze,
    touches: &'a [(Square, bool)],
    order: Vec<Square>,
    joined: HashMap<Square, Joined>,
    touched: HashMap<Square, Touched>,
}

impl Trail<'_> {
    fn join(&mut self, square: Square, from: Option<Square>, time: usize) {
        if let Some(before) = from.and_then(|from| self.joined.get_mut(&from)) {
            before.left_at.get_or_insert(time);
        }
        self.joined.insert(square, Joined { place: self.order.len(), from, time, left_at: None, saw_wall: false });
        self.order.push(square);
    }

    /// The joined square from which it was looked at. Of several, the one that the looks about that time centre on.
    fn way_into(&self, square: Square, time: usize) -> Option<Square> {
        let reach = self.maze.moves.steps().len();
        let about_then = &self.touches[time.saturating_sub(reach)..self.touches.len().min(time + reach + 1)];
        let explained = |from: Square| {
            about_then.iter().filter(|(square, _)| *square == from || self.maze.is_move(from, *square)).count()
        };
        let joined = self.maze.behind(square).filter_map(|from| Some((from, self.joined.get(&from)?.place)));
        joined.max_by_key(|&(from, place)| (explained(from), place)).map(|(from, _)| from)
    }

    /// Joins an open square that is one move on, or two by way of a square that the code never named.
    fn extend_to(&mut self, square: Square, time: usize) -> bool {
        if !self.maze.is_open(square) {
            return false;
        }
        if self.way_into(square, time).is_none() {
            let is_unnamed = |step: &Square| self.maze.is_open(*step) && !self.touched.contains_key(step);
            let mut steps = self.maze.behind(square).filter(is_unnamed);
            let Some((step, from)) = steps.find_map(|step| Some((step, self.way_into(step, time)?))) else {
                return false;
            };
            self.join(step, Some(from), time);
        }
        self.join(square, self.way_into(square, time), time);
        true
    }

    /// A square that was only looked at from a fork was not walked on.
    fn stood_on(&self, square: Square) -> bool {
        let (maze, joined) = (self.maze, &self.joined[&square]);
        let Some(from) = joined.from else { return true };
        let touched = self.touched.get(&square).copied().unwrap_or_default();
        // Seeing the goal from a passage is finding it. From a fork, the search may yet go the other way.
        let from_passage = || maze.exits(from).filter(|exit| Some(*exit) != self.joined[&from].from).count() == 1;
        let found = maze.is_goal(square) && (touched.length + 1 >= self.order.len() || from_passage());
        let stuck = self.order.last() == Some(&square)
            && (maze.moves == Moves::Two || joined.saw_wall)
            && maze.exits(square).all(|exit| exit == from);
        let looked_round = || maze.onward(square).all(|next| next == from || self.touched.contains_key(&next));
        stuck
            || touched.written
            || found
            || joined.left_at.is_some()
            || (joined.saw_wall || maze.onward(square).all(|next| maze.is_open(next))) && looked_round()
    }

    /// When it was left or, for a dead end, last looked round from. It may have been seen from its fork long before.
    fn stood_at(&self, square: Square) -> usize {
        let joined = &self.joined[&square];
        let own = self.touched.get(&square).copied().unwrap_or_default();
        if self.maze.is_goal(square) {
            return joined.left_at.unwrap_or(own.last);
        }
        // Its own last touch may be much later, when the search is over and is drawn.
        let looks = self.maze.onward(square).filter_map(|next| Some(self.touched.get(&next)?.first));
        joined.left_at.or(looks.max().filter(|time| *time > joined.time)).or(own.second).unwrap_or(joined.time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::generate::corridors;
    use crate::maze::{DOWN, RIGHT, Random, breadth_first, depth_first, drawn};

    /// What a search does that looks at the square that it is on, then at each way on.
    fn looks(maze: &Maze, visited: &[Square]) -> Vec<(Square, bool)> {
        let round = |square: &Square| [*square].into_iter().chain(maze.onward(*square)).collect::<Vec<_>>();
        [maze.start].iter().chain(visited).flat_map(round).map(|square| (square, false)).collect()
    }

    #[test]
    fn a_longer_legal_walk_never_earns_less() {
        for (seed, moves) in (0..12).zip([Moves::Two, Moves::Four, Moves::Eight].into_iter().cycle()) {
            let mut maze = corridors((9, 13), 12, &mut Random::new(seed));
            (maze.goals, maze.moves) = (vec![Square(8, 12)], moves);
            let reference = breadth_first(&maze);
            let mut before = 0.0;
            for count in 1..=reference.visited.len() {
                let walk = Walk::along(looks(&maze, &reference.visited[..count]).into_iter(), &maze, maze.start);
                assert!(
                    walk.squares.len().max(walk.in_sight.len()) > count && walk.breach.is_none(),
                    "seed {seed} after {count}"
                );
                assert!(walk.progress(&reference) >= before, "seed {seed} after {count}");
                before = walk.progress(&reference);
            }
        }
    }

    #[test]
    fn squares_come_in_the_order_stood_on_and_not_as_first_seen() {
        let mut maze = drawn("S.....# #.#.#.# #.#.#E# #######");
        maze.moves = Moves::Two;
        let search = depth_first(&maze, &[DOWN, RIGHT]);
        let walk = Walk::along(looks(&maze, &search.visited).into_iter(), &maze, maze.start);
        assert_eq!(walk.squares[1..=search.visited.len()], search.visited);
    }

    #[test]
    fn a_walk_ends_at_the_wall_that_it_goes_through() {
        let maze = drawn("S..#...E");
        let walk = Walk::along((1..8).map(|col| (Square(0, col), false)), &maze, maze.start);
        assert_eq!((walk.breach, walk.solves(&maze)), (Some(Square(0, 3)), false));
    }
}
