//! A value for each square of a picture, whose rows may be ragged and whose trails may stray outside.

use crate::maze::{Moves, Square};
use crate::types::{Picture, START};

pub struct Layer<T>(Vec<Vec<T>>);

impl<T: Copy> Layer<T> {
    pub fn over(picture: &Picture, value: impl Fn(char) -> T) -> Layer<T> {
        Layer(picture.maze.iter().map(|row| row.chars().map(&value).collect()).collect())
    }

    pub fn get(&self, Square(row, col): Square) -> Option<T> {
        self.0.get(row)?.get(col).copied()
    }

    pub fn get_mut(&mut self, Square(row, col): Square) -> Option<&mut T> {
        self.0.get_mut(row)?.get_mut(col)
    }

    pub fn rows(&self) -> &[Vec<T>] {
        &self.0
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0.iter().map(Vec::len).max().unwrap_or(0))
    }
}

pub fn find_all(picture: &Picture, wanted: char) -> impl Iterator<Item = Square> {
    picture.maze.iter().enumerate().flat_map(move |(row, text)| {
        text.chars().enumerate().filter(move |(_, symbol)| *symbol == wanted).map(move |(col, _)| Square(row, col))
    })
}

fn find(picture: &Picture, wanted: char) -> Option<Square> {
    find_all(picture, wanted).next()
}

/// Whether its rows and columns are those that the student's code sees, and so worth numbering.
pub fn is_numbered(picture: &Picture) -> bool {
    picture.legend.is_some() || find(picture, START).is_some()
}

pub fn is_in_cells(picture: &Picture) -> bool {
    picture.legend.is_some_and(|legend| legend.in_cells)
}

/// The number by which the student knows a row or a column. The walls between cells have none.
pub fn number(picture: &Picture, index: usize) -> Option<usize> {
    match is_in_cells(picture) {
        true => (index % 2 == 1).then_some(index / 2),
        false => is_numbered(picture).then_some(index),
    }
}

/// Such as "row 2, column 4".
pub fn place(picture: &Picture, &Square(row, col): &Square) -> Option<String> {
    Some(format!("row {}, column {}", number(picture, row)?, number(picture, col)?))
}

pub fn moves_of(picture: &Picture) -> Moves {
    let unstated = || if find(picture, START).is_some() { Moves::Two } else { Moves::Four };
    picture.legend.map_or_else(unstated, |legend| legend.moves)
}
