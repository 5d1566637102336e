//! How a submission writes its paths, where that is not as the rubric asks. It is adapted to, and charged once.

use std::collections::{BTreeSet, HashSet};

use super::follow::is_right;
use super::ordering;
use crate::engine::cases::Puzzle;
use crate::engine::read::alphabet::Alphabet;
use crate::engine::read::copy::Drawn;
use crate::engine::read::path::Shown;
use crate::engine::read::{turns, usual};
use crate::maze::{Maze, Moves, Point, Square};
use Convention::*;

/// How a rubric asks for a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Given {
    Squares,
    Moves,
    Turns,
    /// Squares in any order, or marks on the maze.
    Marks,
}

/// A way of writing squares that differs from (row, column), counted from 0 at the top, from the start to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Convention {
    ColumnFirst,
    NoStart,
    NoGoal,
    Backwards,
    FromOne,
    RowsUpwards,
}

/// Each convention, with the words for a path that has it unasked, and for one that lacks it.
const CONVENTIONS: [(Convention, &str, &str); 6] = [
    (ColumnFirst, "gives the column before the row", "gives the row before the column"),
    (RowsUpwards, "counts rows from the bottom", "counts rows from the top"),
    (Backwards, "runs from the goal back to the start", "runs from the start to the goal"),
    (NoStart, "leaves out the start", "includes the start"),
    (NoGoal, "leaves out the goal", "includes the goal"),
    (FromOne, "counts rows and columns from 1", "counts rows and columns from 0"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct PathForm {
    /// Whether a path is moves, and not squares.
    pub as_moves: bool,
    pub alphabet: Alphabet,
    pub conventions: BTreeSet<Convention>,
    pub given: Given,
    /// Whether it is a whole program's output, and not a function's value.
    pub is_printed: bool,
    pub drawn: Option<Drawn>,
    /// What a program says where there is no path, if the rubric has words for that.
    pub no_path: Option<String>,
    /// What a function gives back there, as its language spells it.
    pub nothing: &'static str,
}

impl PathForm {
    #[cfg(test)]
    pub fn squares(moves: Moves) -> PathForm {
        let (as_moves, alphabet) = (false, Alphabet::initials(moves));
        PathForm {
            as_moves,
            alphabet,
            conventions: BTreeSet::new(),
            given: Given::Squares,
            is_printed: false,
            drawn: None,
            no_path: None,
            nothing: "None",
        }
    }

    fn has(&self, convention: Convention) -> bool {
        self.conventions.contains(&convention)
    }

    /// The path from the start, as the rows and columns of squares.
    pub fn path(&self, shown: &Shown, puzzle: &Puzzle) -> Option<Vec<Point>> {
        let path = self.path_as_counted(shown, puzzle)?;
        Some(if puzzle.maze.in_cells { through_cells(&path) } else { path })
    }

    /// The same, where a maze of cells has rows and columns of cells.
    fn path_as_counted(&self, shown: &Shown, puzzle: &Puzzle) -> Option<Vec<Point>> {
        let (maze, shift) = (&puzzle.maze, isize::from(self.has(FromOne)));
        match shown {
            Shown::Squares(points) => {
                let plain = |&(a, b): &Point| {
                    if self.has(ColumnFirst) { (b - shift, a - shift) } else { (a - shift, b - shift) }
                };
                let plain = |point: &Point| self.turned(plain(point), maze);
                let mut points: Vec<Point> = points.iter().map(plain).collect();
                if self.given == Given::Marks {
                    let squares = points.iter().map(|point| Square::at(*point)).collect::<Option<Vec<_>>>();
                    return squares
                        .and_then(|squares| in_order(&squares, maze))
                        .or_else(|| Some(as_walked(points, maze)));
                } else if self.has(Backwards) {
                    points.reverse();
                }
                let missing = |convention, end: Square| self.has(convention).then_some(maze.known_as(end).point());
                let (first, last) = (missing(NoStart, maze.start), missing(NoGoal, puzzle.goal()));
                Some(first.into_iter().chain(points).chain(last).collect())
            }
            Shown::Moves(words) => Some(self.alphabet.follow(maze.known_as(maze.start).point(), words)),
            Shown::Turns(moves) => Some(turns::follow(maze.start.point(), moves)),
            Shown::Marked(marked) if !maze.in_cells => in_order(marked, maze),
            _ => None,
        }
    }

    fn turned(&self, (row, col): Point, maze: &Maze) -> Point {
        (if self.has(RowsUpwards) { maze.known_as(Square(maze.rows(), 0)).0 as isize - 1 - row } else { row }, col)
    }

    /// The form in which most of the answers are right paths.
    pub fn used(&self, answers: &[(&Shown, &Puzzle)]) -> PathForm {
        let paths = || answers.iter().filter(|(shown, puzzle)| shown.is_path() && puzzle.has_path());
        let fits = |form: &PathForm| {
            paths()
                .filter(|(shown, puzzle)| form.path(shown, puzzle).is_some_and(|path| is_right(&path, &puzzle.maze)))
                .count()
        };
        // Every set of conventions to switch, the smallest first.
        let mut switches = vec![BTreeSet::new()];
        for convention in [ColumnFirst, NoStart, NoGoal, Backwards, FromOne, RowsUpwards] {
            switches.extend(switches.clone().iter().map(|others| others | &BTreeSet::from([convention])));
        }
        switches.sort_by_key(BTreeSet::len);
        let switched =
            switches.iter().map(|switch| PathForm { conventions: &self.conventions ^ switch, ..self.clone() });
        let moves = answers.first().map_or(Moves::Four, |(_, puzzle)| puzzle.maze.moves);
        let lettered = Alphabet::common(moves).into_iter().map(|alphabet| PathForm { alphabet, ..self.clone() });
        let used = usual(&switched.chain(lettered).collect::<Vec<_>>(), paths().count(), fits);
        let lettered = paths().filter(|(shown, _)| matches!(shown, Shown::Moves(_))).count();
        PathForm { as_moves: if fits(&used) == 0 { self.as_moves } else { lettered * 2 > paths().count() }, ..used }
    }

    /// How it departs from `asked`. Each completes a sentence whose subject is the path.
    pub fn departures(&self, asked: &PathForm) -> Vec<String> {
        let names = |form: &PathForm| form.alphabet.0.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(", ");
        let mut departures = Vec::new();
        if self.as_moves != asked.as_moves {
            departures.push(
                if self.as_moves { "is given as moves, not squares" } else { "is given as squares, not moves" }.into(),
            );
        }
        if asked.as_moves && self.alphabet != asked.alphabet {
            departures.push(format!("calls its moves {}, not {}", names(self), names(asked)));
        }
        for (convention, having, lacking) in CONVENTIONS {
            if !self.as_moves && !asked.as_moves && self.has(convention) != asked.has(convention) {
                departures.push(if self.has(convention) { having } else { lacking }.into());
            }
        }
        departures
    }

    /// What stands for there being no path.
    pub fn none(&self) -> String {
        match (&self.no_path, self.is_printed) {
            (Some(words), _) => format!("{words:?}"),
            (None, true) => "that there is no path".into(),
            (None, false) => self.nothing.into(),
        }
    }

    /// The same as `write`, in a line.
    pub fn brief(&self, puzzle: &Puzzle) -> String {
        match puzzle.search.path.len() {
            0 => self.none(),
            squares if self.drawn.is_some() => format!("one path, such as the shortest, of {squares} squares"),
            _ => self.write(puzzle),
        }
    }

    /// The puzzle's path in this form, as Python would show it or a program print it.
    pub fn write(&self, puzzle: &Puzzle) -> String {
        let counted = puzzle.search.path.iter().step_by(if puzzle.maze.in_cells { 2 } else { 1 });
        let path = &counted.map(|square| puzzle.maze.known_as(*square)).collect::<Vec<_>>();
        let names = path.windows(2).map(|pair| self.alphabet.name(pair[0].step_to(pair[1])));
        let listed = |items: Vec<String>| format!("[{}]", items.join(", "));
        if path.is_empty() {
            self.no_path.clone().unwrap_or_else(|| if self.is_printed { "no path" } else { self.nothing }.into())
        } else if self.given == Given::Turns {
            turns::write(path)
        } else if let Some(drawn) = &self.drawn {
            let mut grid = puzzle.drawing.clone();
            // Ends that have symbols of their own keep them.
            path.iter()
                .filter(|square| puzzle.drawing.get(**square) == Some(drawn.open))
                .for_each(|square| grid.set(*square, drawn.mark));
            grid.lines().join("\n")
        } else if self.is_printed && self.as_moves {
            names.collect::<Vec<_>>().join(if self.alphabet.is_letters() { "" } else { " " })
        } else if !self.as_moves {
            let shown = path
                .iter()
                .skip(usize::from(self.has(NoStart)))
                .map(|square| self.turned(square.point(), &puzzle.maze));
            let ordered = shown.map(|(row, col)| if self.has(ColumnFirst) { (col, row) } else { (row, col) });
            listed(ordered.map(|pair| format!("{pair:?}")).collect())
        } else if self.alphabet.is_letters() {
            format!("{:?}", names.collect::<String>())
        } else {
            listed(names.map(|name| format!("{name:?}")).collect())
        }
    }
}

/// The squares that a path of cells is drawn through. Nothing lies between two cells that are not neighbours.
fn through_cells(cells: &[Point]) -> Vec<Point> {
    let mut squares: Vec<Point> = Vec::new();
    for (row, col) in cells.iter().map(|(row, col)| (2 * row + 1, 2 * col + 1)) {
        let neighbour = squares.last().filter(|last| last.0.abs_diff(row) + last.1.abs_diff(col) == 2);
        squares.extend(neighbour.map(|last| ((last.0 + row) / 2, (last.1 + col) / 2)));
        squares.push((row, col));
    }
    squares
}

/// Marks that are no path, in the order in which a search from the start would come to them.
fn as_walked(mut left: Vec<Point>, maze: &Maze) -> Vec<Point> {
    let mut unwalked: HashSet<Point> = left.iter().copied().collect();
    let (mut walked, mut pending) = (Vec::new(), vec![maze.start]);
    unwalked.insert(maze.start.point());
    while let Some(square) = pending.pop() {
        if unwalked.remove(&square.point()) {
            walked.push(square.point());
            // Walls last, so that the legal part is as long as it can be.
            pending.extend(maze.onward(square).filter(|next| !maze.is_open(*next)).chain(maze.exits(square)));
        }
    }
    left.retain(|point| unwalked.remove(point));
    [walked, left].concat()
}

fn in_order(marked: &[Square], maze: &Maze) -> Option<Vec<Point>> {
    Some(ordering::in_order(marked, maze)?.into_iter().map(Square::point).collect())
}
