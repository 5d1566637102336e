//! Squares, and the moves between them.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Rows and columns.
pub type Size = (usize, usize);
/// A row and a column that may lie outside the maze.
pub type Point = (isize, isize);
/// How many rows down and columns to the right.
pub type Step = (isize, isize);

pub const RIGHT: Step = (0, 1);
pub const LEFT: Step = (0, -1);
pub const DOWN: Step = (1, 0);
pub const UP: Step = (-1, 0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Moves {
    /// Right and down.
    Two,
    #[default]
    Four,
    /// Diagonals too, even between two walls.
    Eight,
    /// Diagonals too, where one of the two squares that they pass is open.
    #[serde(rename = "eight-no-squeezing")]
    EightNoSqueezing,
}

impl Moves {
    pub fn steps(self) -> &'static [Step] {
        match self {
            Moves::Two => &[RIGHT, DOWN],
            Moves::Four => &[RIGHT, LEFT, DOWN, UP],
            Moves::Eight | Moves::EightNoSqueezing => &[RIGHT, LEFT, DOWN, UP, (1, 1), (1, -1), (-1, 1), (-1, -1)],
        }
    }

    pub fn has_diagonals(self) -> bool {
        matches!(self, Moves::Eight | Moves::EightNoSqueezing)
    }

    /// Every order of the straight moves, which is where programs differ. Diagonals go after them.
    pub fn orders(self) -> impl Iterator<Item = Vec<Step>> {
        let (straight, diagonal) = self.steps().split_at(self.steps().len().min(4));
        let count = straight.len();
        let picks =
            (0..count.pow(count as u32)).map(move |code| (0..count as u32).map(move |at| code / count.pow(at) % count));
        let orders = picks.filter(move |pick| (0..count).all(|index| pick.clone().any(|picked| picked == index)));
        orders.map(move |pick| pick.map(|index| straight[index]).chain(diagonal.iter().copied()).collect())
    }
}

/// A row and a column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Default, Serialize, Deserialize, JsonSchema)]
pub struct Square(pub usize, pub usize);

impl Square {
    /// Its place among `area` squares that are read row by row, `cols` to a row.
    pub(super) fn place(self, cols: usize, area: usize) -> Option<usize> {
        self.0.checked_mul(cols)?.checked_add(self.1).filter(|place| self.1 < cols && *place < area)
    }

    pub fn transposed(self) -> Square {
        Square(self.1, self.0)
    }

    /// The squares to the right, left, below and above, less those off the top or the left.
    pub fn neighbours(self) -> impl Iterator<Item = Square> {
        Moves::Four.steps().iter().filter_map(move |by| self.offset(*by))
    }

    pub fn point(self) -> Point {
        (self.0 as isize, self.1 as isize)
    }

    /// None above the top row or left of the first column.
    pub fn at(point: Point) -> Option<Square> {
        Square(0, 0).offset(point)
    }

    pub fn step_to(self, next: Square) -> Step {
        (next.point().0 - self.point().0, next.point().1 - self.point().1)
    }

    pub fn offset(self, (down, right): Step) -> Option<Square> {
        Some(Square(self.0.checked_add_signed(down)?, self.1.checked_add_signed(right)?))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0, self.1)
    }
}

impl FromStr for Square {
    type Err = String;

    fn from_str(text: &str) -> Result<Square, String> {
        let parse = |(row, col): (&str, &str)| Some(Square(row.trim().parse().ok()?, col.trim().parse().ok()?));
        text.split_once(',').and_then(parse).ok_or_else(|| format!("{text:?} is not ROW,COLUMN"))
    }
}

/// Every square of a rectangle, row by row.
pub fn squares((rows, cols): Size) -> impl Iterator<Item = Square> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Square(row, col)))
}
