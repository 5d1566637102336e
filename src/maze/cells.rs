//! Cells that each have four walls. As a `Maze`, cells lie on odd rows and columns, with a square between each two.

use super::square::{DOWN, LEFT, RIGHT, UP};
use super::{Maze, Moves, Size, Square, Step, squares};

/// The bit that is set for a wall on each side.
pub const SIDES: [(u8, Step); 4] = [(1, UP), (2, RIGHT), (4, DOWN), (8, LEFT)];

pub fn square_of(Square(row, col): Square) -> Square {
    Square(2 * row + 1, 2 * col + 1)
}

pub fn cell_of(Square(row, col): Square) -> Square {
    Square(row / 2, col / 2)
}

pub fn is_cell(Square(row, col): Square) -> bool {
    row % 2 == 1 && col % 2 == 1
}

/// The squares that it takes to draw so many cells.
pub fn drawn_size((rows, cols): Size) -> Size {
    (2 * rows + 1, 2 * cols + 1)
}

pub fn size(maze: &Maze) -> Size {
    (maze.rows() / 2, maze.cols() / 2)
}

/// Each cell's walls, row by row.
pub fn walls(maze: &Maze) -> Vec<Vec<u8>> {
    let (rows, cols) = size(maze);
    let bits = |cell: Square| {
        let is_wall = |step: Step| !square_of(cell).offset(step).is_some_and(|side| maze.is_open(side));
        SIDES.iter().filter(|(_, step)| is_wall(*step)).map(|(bit, _)| bit).sum::<u8>()
    };
    (0..rows).map(|row| (0..cols).map(|col| bits(Square(row, col))).collect()).collect()
}

/// The maze from corner to corner, and each two neighbours of which only one has the wall between them.
///
/// Such a wall counts as closed, and so does any gap in the border.
pub fn read(walls: &[Vec<u8>]) -> (Maze, Vec<(Square, Square)>) {
    let size @ (rows, cols) = (walls.len(), walls.first().map_or(0, Vec::len));
    let has = |Square(row, col): Square, bit: u8| Some(walls.get(row)?.get(col)? & bit > 0);
    let (mut maze, mut disputed) = (Maze::solid(drawn_size(size)), Vec::new());
    for cell in squares(size) {
        maze.set_open(square_of(cell), true);
        for (own, step, facing) in [(2, RIGHT, 8), (4, DOWN, 1)] {
            let (Some(next), Some(between)) = (cell.offset(step), square_of(cell).offset(step)) else { continue };
            let Some((here, there)) = has(cell, own).zip(has(next, facing)) else { continue };
            maze.set_open(between, !here && !there);
            disputed.extend((here != there).then_some((cell, next)));
        }
    }
    let last = Square(rows.saturating_sub(1), cols.saturating_sub(1));
    (Maze { start: Square(1, 1), goals: vec![square_of(last)], in_cells: true, ..maze }, disputed)
}

/// The walls as they were meant, if they make a closed maze whose neighbours agree only once the bits are taken for
/// other sides, or for openings.
pub fn in_other_bits(written: &[Vec<u8>]) -> Option<Vec<Vec<u8>>> {
    let bit_of = |step: &Step| SIDES.iter().find(|(_, side)| side == step).map_or(0, |(bit, _)| *bit);
    let orders = Moves::Four.orders().map(|order| order.iter().map(bit_of).collect::<Vec<u8>>());
    let reading = |(order, flipped): (Vec<u8>, u8)| -> Vec<Vec<u8>> {
        let cell =
            |bits: &u8| (0..4).filter(|place| (bits ^ flipped) >> place & 1 > 0).map(|place| order[place]).sum::<u8>();
        written.iter().map(|row| row.iter().map(cell).collect()).collect()
    };
    let is_sound = |given: &[Vec<u8>]| walls(&read(given).0) == given;
    let mut readings = orders.flat_map(|order| [(order.clone(), 0), (order, 15)]).map(reading);
    if is_sound(written) { None } else { readings.find(|reading| is_sound(reading)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::drawn;

    #[test]
    fn walls_are_written_and_read_back() {
        let maze = Maze { in_cells: true, ..drawn("##### #S..# ###.# #..E# #####") };
        assert_eq!(walls(&maze), [[13, 3], [13, 6]]);
        assert_eq!(read(&walls(&maze)), (maze, Vec::new()));
    }

    #[test]
    fn bits_for_other_sides_or_for_openings_are_worked_out() {
        let right = vec![vec![13, 3], vec![13, 6]];
        assert_eq!(in_other_bits(&[vec![11, 12], vec![11, 6]]).as_ref(), Some(&right));
        assert_eq!(in_other_bits(&[vec![2, 12], vec![2, 9]]).as_ref(), Some(&right));
        assert_eq!(in_other_bits(&right), None);
    }

    #[test]
    fn a_wall_that_only_one_side_has_is_closed_and_named() {
        let (maze, disputed) = read(&[vec![13, 15]]);
        assert_eq!((maze.is_open(Square(1, 2)), disputed), (false, vec![(Square(0, 0), Square(0, 1))]));
    }
}
