//! Follows a path that was shown through its maze, and says what is wrong with it.

use std::collections::HashSet;

use crate::engine::feedback::{KEEPS_DEAD_ENDS, MistakeKind, PASSES_GOAL, STOPS_EARLY, THROUGH_WALL, WRONG_PATH};
use crate::maze::{Maze, Moves, Point, Square, Step};
use std::iter::repeat_n;

/// The first thing in a path that is not a legal move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Begins(Point),
    Wall(Square),
    Outside(Point),
    Jumps(Point),
}

pub struct Followed {
    /// From the start, as far as it is legal.
    pub squares: Vec<Square>,
    pub fault: Option<Fault>,
    pub is_right: bool,
    /// It ends on a goal, though perhaps by way of walls.
    pub lands_on_goal: bool,
    /// How it differs from a right path, if in a way that only finding that path explains.
    pub near_miss: Option<&'static str>,
    pub keeps_dead_ends: bool,
}

pub fn steps(path: &[Point]) -> Vec<Step> {
    path.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1)).collect()
}

/// How often a path changes direction.
pub fn turns(path: &[Point]) -> usize {
    steps(path).windows(2).filter(|pair| pair[0] != pair[1]).count()
}

pub fn is_right(path: &[Point], maze: &Maze) -> bool {
    let (squares, fault) = legal_start(path, maze);
    fault.is_none() && squares.last().is_some_and(|last| maze.is_goal(*last))
}

fn legal_start(path: &[Point], maze: &Maze) -> (Vec<Square>, Option<Fault>) {
    let mut squares = vec![maze.start];
    match path.first() {
        Some(&first) if first != maze.start.point() => return (squares, Some(Fault::Begins(first))),
        _ if !maze.is_open(maze.start) => return (squares, Some(Fault::Wall(maze.start))),
        _ => {}
    }
    for &point in path.iter().skip(1) {
        let fault = match Square::at(point).filter(|square| maze.holds(*square)) {
            None => Fault::Outside(point),
            Some(next) if !maze.is_move(squares[squares.len() - 1], next) => Fault::Jumps(point),
            Some(next) if !maze.is_open(next) => Fault::Wall(next),
            Some(next) => {
                squares.push(next);
                continue;
            }
        };
        return (squares, Some(fault));
    }
    (squares, None)
}

pub fn follow(path: &[Point], maze: &Maze) -> Followed {
    let (squares, fault) = legal_start(path, maze);
    let is_right = fault.is_none() && maze.is_goal(squares[squares.len() - 1]);
    let moves = if is_right || matches!(fault, Some(Fault::Begins(_))) { Vec::new() } else { steps(path) };
    // One move between cells crosses two squares.
    let stride = if maze.in_cells { 2 } else { 1 };
    let counted: Vec<Step> = moves.iter().copied().step_by(stride).collect();
    Followed {
        lands_on_goal: path.last().copied().and_then(Square::at).is_some_and(|last| maze.is_goal(last)),
        near_miss: near_miss(&counted, maze.moves, |moves| {
            solves(moves.iter().flat_map(|step| repeat_n(*step, stride)), maze)
        }),
        keeps_dead_ends: !is_right && !maze.in_cells && (retraces(&moves, maze) || lists_visits(path, maze)),
        squares,
        fault,
        is_right,
    }
}

/// How moves differ from some that `solve` the maze, if in a way that only having found those explains.
pub fn near_miss(moves: &[Step], allowed: Moves, solve: impl Fn(&[Step]) -> bool) -> Option<&'static str> {
    let with_any = |join: &dyn Fn(&[Step]) -> Vec<Step>| allowed.steps().chunks(1).any(|step| solve(&join(step)));
    let (_, rest) = moves.split_first()?;
    let reversed: Vec<Step> = moves.iter().rev().copied().collect();
    let misses = [
        (solve(&reversed), "is written backwards, from the goal to the start"),
        (with_any(&|step| [step, moves].concat()), "leaves out the first move"),
        (with_any(&|step| [moves, step].concat()), "leaves out the last move"),
        (solve(rest), "has one move too many at the start"),
        (solve(&moves[..rest.len()]), "has one move too many at the end"),
    ];
    misses.into_iter().find(|(holds, _)| *holds).map(|(_, how)| how)
}

/// Whether legal moves lead from the start to a goal.
pub fn solves(moves: impl IntoIterator<Item = Step>, maze: &Maze) -> bool {
    let onto = |square: Square, step: Step| {
        square.offset(step).filter(|next| maze.is_move(square, *next) && maze.is_open(*next))
    };
    moves.into_iter().try_fold(maze.start, onto).is_some_and(|end| maze.is_goal(end))
}

/// Whether the moves are those of a search that went back to forks, with the ways back left out.
fn retraces(moves: &[Step], maze: &Maze) -> bool {
    let (mut trail, mut seen) = (vec![maze.start], HashSet::from([maze.start]));
    for step in moves {
        let leads_on = |from: &Square| from.offset(*step).filter(|next| maze.is_open(*next) && !seen.contains(next));
        let Some((at, next)) = trail.iter().enumerate().rev().find_map(|(at, from)| Some((at, leads_on(from)?))) else {
            return false;
        };
        trail.truncate(at + 1);
        trail.push(next);
        seen.insert(next);
    }
    trail.len() <= moves.len() && trail.last().is_some_and(|last| maze.is_goal(*last))
}

/// Whether it is every square that a search visited, each next to an earlier one.
fn lists_visits(path: &[Point], maze: &Maze) -> bool {
    let mut seen = HashSet::from([maze.start]);
    let joins = |point: &Point| {
        let square = Square::at(*point).filter(|square| maze.is_open(*square));
        let is_joined =
            square.is_some_and(|square| square == maze.start || maze.behind(square).any(|from| seen.contains(&from)));
        seen.extend(square);
        is_joined
    };
    let all_join = path.iter().all(joins);
    let jumps_back = steps(path).iter().any(|step| *step != (0, 0) && !maze.moves.steps().contains(step));
    all_join && jumps_back && maze.goals.iter().any(|goal| seen.contains(goal))
}

/// What keeps a path from being right.
#[derive(Clone, Copy, PartialEq)]
pub enum Diagnosis {
    /// The words complete a sentence whose subject is the path.
    NearMiss(&'static str),
    KeepsDeadEnds,
    ThroughWall,
    Illegal,
    PassesGoal,
    StopsShort,
}

impl Diagnosis {
    pub fn kind(self) -> &'static MistakeKind {
        match self {
            Diagnosis::NearMiss(_) | Diagnosis::Illegal => &WRONG_PATH,
            Diagnosis::KeepsDeadEnds => &KEEPS_DEAD_ENDS,
            Diagnosis::ThroughWall => &THROUGH_WALL,
            Diagnosis::PassesGoal => &PASSES_GOAL,
            Diagnosis::StopsShort => &STOPS_EARLY,
        }
    }

    /// Whether only a search that found the goal could have given such a path.
    pub fn shows_goal_was_found(self) -> bool {
        matches!(self, Diagnosis::NearMiss(_) | Diagnosis::KeepsDeadEnds)
    }
}

impl Followed {
    /// `near_miss` is the one to believe, since a short path is easily near the right one by chance.
    pub fn diagnose(&self, maze: &Maze, near_miss: Option<&'static str>) -> Diagnosis {
        match (near_miss, self.fault) {
            (Some(how), _) => Diagnosis::NearMiss(how),
            _ if self.keeps_dead_ends => Diagnosis::KeepsDeadEnds,
            (_, Some(Fault::Wall(_))) => Diagnosis::ThroughWall,
            (_, Some(_)) => Diagnosis::Illegal,
            _ if self.squares.iter().any(|square| maze.is_goal(*square)) => Diagnosis::PassesGoal,
            _ => Diagnosis::StopsShort,
        }
    }

    /// Completes a sentence whose subject is the path.
    pub fn flaw(&self, maze: &Maze) -> String {
        let end = self.squares[self.squares.len() - 1];
        let last = maze.place(end);
        let named = |(row, col): Point| match maze.in_cells {
            true => format!("({}, {})", row.div_euclid(2), col.div_euclid(2)),
            false => format!("({row}, {col})"),
        };
        match self.fault {
            Some(Fault::Begins(point)) => format!("begins at {}, and the start is at {last}", named(point)),
            Some(Fault::Wall(wall)) if wall == end => format!("begins on the wall at {last}"),
            Some(Fault::Wall(_)) if maze.in_cells => format!("goes through a wall of {last}"),
            Some(Fault::Wall(wall)) => format!("goes from {last} into the wall at {wall}"),
            Some(Fault::Outside(point)) => format!("goes from {last} to {}, which is outside the maze", named(point)),
            Some(Fault::Jumps(point)) if point == end.point() => format!("has something at {last} that is not a move"),
            Some(Fault::Jumps(point)) => format!("jumps from {last} to {}", named(point)),
            None => format!("ends at {last}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::read::alphabet::Alphabet;
    use crate::maze::drawn;

    const MAZE: &str = "S..# .#.. .##E";

    fn by_letters(letters: &str) -> Followed {
        let maze = drawn(MAZE);
        follow(&Alphabet::initials(maze.moves).follow((0, 0), &[letters]), &maze)
    }

    #[test]
    fn the_first_illegal_move_is_named() {
        assert!(by_letters("RRDRD").is_right);
        assert_eq!(by_letters("RDD").flaw(&drawn(MAZE)), "goes from (0, 1) into the wall at (1, 1)");
        assert_eq!(by_letters("RU").fault, Some(Fault::Outside((-1, 1))));
        assert_eq!(follow(&[(0, 0), (0, 2)], &drawn(MAZE)).flaw(&drawn(MAZE)), "jumps from (0, 0) to (0, 2)");
        assert_eq!(follow(&[(0, 1)], &drawn(MAZE)).fault, Some(Fault::Begins((0, 1))));
    }

    #[test]
    fn a_path_that_is_nearly_right_says_how() {
        assert_eq!(by_letters("RDRD").near_miss, Some("leaves out the first move"));
        assert_eq!(by_letters("RRDR").near_miss, Some("leaves out the last move"));
        assert_eq!(by_letters("RR").near_miss, None);
    }

    #[test]
    fn dead_ends_are_seen_only_where_the_path_really_holds_them() {
        assert!(by_letters("DDRRDRD").keeps_dead_ends && !by_letters("RRRRRDDRD").keeps_dead_ends);
        let visits = [(0, 0), (1, 0), (0, 1), (0, 2), (1, 2), (1, 3), (2, 3)];
        assert!(follow(&visits, &drawn(MAZE)).keeps_dead_ends);
    }
}
