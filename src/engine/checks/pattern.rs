//! Tells a fixed pattern, such as a comb or a spiral, from a maze that was generated.
//!
//! A pattern can have every property that is marked, so this only asks a person to look.

use crate::maze::{Grid, Square, squares};

/// In a smaller drawing, chance alone could make a maze look regular.
const LEAST_AREA_FOR_CORNERS: usize = 300;
const LEAST_AREA_FOR_CHANGES: usize = 100;
/// A generated maze has a corner at about half of its squares. A pattern has them only along a few lines.
const FEWEST_CORNERS: f64 = 0.2;
/// Two generated mazes differ in about a fifth of their squares.
const FEWEST_CHANGES: f64 = 0.1;

/// Whether nearly all of its walls run straight on, with few turns, forks or ends.
pub fn is_regular(grid: &Grid) -> bool {
    let is_corner = |Square(row, col): &Square| {
        let [top_left, top_right, bottom_left, bottom_right] =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| grid.get(Square(row + down, col + right)));
        let runs_across = top_left == top_right && bottom_left == bottom_right;
        let runs_down = top_left == bottom_left && top_right == bottom_right;
        !runs_across && !runs_down
    };
    let places = squares((grid.rows().saturating_sub(1), grid.cols().saturating_sub(1)));
    let corners = places.clone().filter(is_corner).count();
    grid.area() >= LEAST_AREA_FOR_CORNERS && (corners as f64) < FEWEST_CORNERS * places.count() as f64
}

/// Whether two drawings are the same but for a few squares.
pub fn barely_differ(one: &Grid, other: &Grid) -> bool {
    let changes = one.squares().zip(other.squares()).filter(|(one, other)| one != other).count();
    one.size() == other.size()
        && one.area() >= LEAST_AREA_FOR_CHANGES
        && (changes as f64) < FEWEST_CHANGES * one.area() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::generate::corridors;
    use crate::maze::{Maze, Random, Symbols};

    const SYMBOLS: Symbols = Symbols::unmarked('#', '.');

    #[test]
    fn a_comb_and_a_serpent_are_regular() {
        let comb = Maze::from_fn((25, 31), |Square(row, col)| row % 2 == 0 || col == 30);
        let serpent = Maze::from_fn((25, 31), |Square(row, col)| col % 2 == 0 || row == [24, 0][col / 2 % 2]);
        assert!(is_regular(&SYMBOLS.draw(&comb)) && is_regular(&SYMBOLS.draw(&serpent)));
    }

    #[test]
    fn generated_mazes_are_neither_regular_nor_alike() {
        let draw = |seed| SYMBOLS.draw(&corridors((17, 19), 0, &mut Random::new(seed)));
        for seed in 0..200 {
            assert!(!is_regular(&draw(seed)) && !barely_differ(&draw(seed), &draw(seed + 1)), "{seed}");
        }
        let mut touched = draw(0);
        touched.set(Square(1, 1), '.');
        assert!(barely_differ(&draw(0), &touched));
    }
}
