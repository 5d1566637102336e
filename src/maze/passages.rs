//! The one form of a maze that generators, solvers and checks know.

use super::cells;
use super::{Costs, Moves, Size, Square, squares};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(super) cols: usize,
    pub(super) open: Vec<bool>,
    pub start: Square,
    /// Reaching any of them solves it.
    pub goals: Vec<Square>,
    pub moves: Moves,
    pub costs: Costs,
    /// Whether the assignment knows it as cells with walls.
    pub in_cells: bool,
}

impl Maze {
    /// All wall.
    pub fn solid((rows, cols): Size) -> Maze {
        let (start, goals, moves, costs, in_cells) = Default::default();
        Maze { cols, open: vec![false; rows * cols], start, goals, moves, costs, in_cells }
    }

    pub fn from_fn(size: Size, is_open: impl FnMut(Square) -> bool) -> Maze {
        Maze { open: squares(size).map(is_open).collect(), ..Maze::solid((0, size.1)) }
    }

    pub fn rows(&self) -> usize {
        self.open.len() / self.cols.max(1)
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn size(&self) -> Size {
        (self.rows(), self.cols)
    }

    pub fn area(&self) -> usize {
        self.open.len()
    }

    /// The square's place when the maze is read row by row.
    pub fn index(&self, square: Square) -> Option<usize> {
        square.place(self.cols, self.area())
    }

    pub fn holds(&self, square: Square) -> bool {
        self.index(square).is_some()
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.index(square).is_some_and(|index| self.open[index])
    }

    pub fn set_open(&mut self, square: Square, open: bool) {
        if let Some(index) = self.index(square) {
            self.open[index] = open;
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        squares(self.size())
    }

    pub fn open_squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.squares().filter(|square| self.is_open(*square))
    }

    pub fn is_on_border(&self, Square(row, col): Square) -> bool {
        row == 0 || col == 0 || row + 1 == self.rows() || col + 1 == self.cols()
    }

    pub fn is_goal(&self, square: Square) -> bool {
        self.goals.contains(&square)
    }

    /// The squares one move on, walls included.
    pub fn onward(&self, square: Square) -> impl Iterator<Item = Square> + Clone {
        self.moves.steps().iter().filter_map(move |step| square.offset(*step)).filter(|next| self.holds(*next))
    }

    /// The open squares one move on.
    pub fn exits(&self, square: Square) -> impl Iterator<Item = Square> + Clone {
        self.onward(square).filter(move |next| self.is_open(*next) && !self.squeezes(square, *next))
    }

    /// The squares from which one move leads here, walls included.
    pub fn behind(&self, square: Square) -> impl Iterator<Item = Square> + Clone + use<> {
        self.moves.steps().iter().filter_map(move |(down, right)| square.offset((-down, -right)))
    }

    pub fn is_move(&self, from: Square, to: Square) -> bool {
        self.moves.steps().contains(&from.step_to(to)) && !self.squeezes(from, to)
    }

    /// Whether it is a diagonal move between two walls, where that is not allowed.
    pub fn squeezes(&self, from: Square, to: Square) -> bool {
        let is_diagonal = from.0 != to.0 && from.1 != to.1;
        self.moves == Moves::EightNoSqueezing
            && is_diagonal
            && !self.is_open(Square(from.0, to.1))
            && !self.is_open(Square(to.0, from.1))
    }

    /// The row and column by which the student knows a square.
    pub fn known_as(&self, square: Square) -> Square {
        if self.in_cells { cells::cell_of(square) } else { square }
    }

    /// The same in a sentence, where a square may also lie between two cells.
    pub fn place(&self, square @ Square(row, col): Square) -> String {
        if !self.in_cells || cells::is_cell(square) {
            return self.known_as(square).to_string();
        }
        let before = Square(row.saturating_sub(1), col.saturating_sub(1));
        format!("the side between {} and {}", cells::cell_of(before), cells::cell_of(square))
    }

    /// How many moves the student would count along a path. One move between cells crosses two squares.
    pub fn moves_along(&self, path: &[Square]) -> usize {
        path.len().saturating_sub(1) / if self.in_cells { 2 } else { 1 }
    }

    /// So that a search of it goes everywhere.
    pub fn without_goals(&self) -> Maze {
        Maze { goals: Vec::new(), ..self.clone() }
    }

    /// The same ends and moves, on other ground.
    pub fn redrawn(&self, size: Size, is_open: impl FnMut(Square) -> bool) -> Maze {
        Maze { start: self.start, goals: self.goals.clone(), moves: self.moves, ..Maze::from_fn(size, is_open) }
    }

    /// Set at `origin` in a solid maze of `size`, and cut to fit.
    pub fn placed(&self, origin: Square, size: Size) -> Maze {
        let shift = |square: &Square| Square(square.0 + origin.0, square.1 + origin.1);
        let mut placed = Maze::solid(size);
        self.open_squares().for_each(|square| placed.set_open(shift(&square), true));
        Maze { start: shift(&self.start), goals: self.goals.iter().map(shift).collect(), moves: self.moves, ..placed }
    }
}
