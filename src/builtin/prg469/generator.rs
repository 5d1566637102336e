//! The PRG469 generator: every cell is entered from above or from the left.

use anyhow::{Result, ensure};

use crate::engine::cases::check_area;
use crate::maze::{Grid, Random, Size, Square, Symbols};

pub const START: char = '@';
pub const GOAL: char = '#';
pub const BLANK: char = ' ';
pub const WALLS: [char; 3] = ['|', '-', '+'];
pub const SYMBOLS: Symbols = Symbols::marked(WALLS[0], BLANK, START, GOAL);
pub const ENTRANCE: Square = Square(1, 0);

const SMALLEST: (usize, usize) = (10, 15);
const LONGEST_SIDE: usize = 4001;

/// The random choices that make one maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choices {
    rows: usize,
    cols: usize,
    /// The goal's cell, counted from 0 row by row.
    goal: usize,
    /// For each cell below the first row of cells, whether it is entered from above.
    coins: Vec<bool>,
}

fn check_size(rows: usize, cols: usize) -> Result<()> {
    let (fewest_rows, fewest_cols) = SMALLEST;
    ensure!(
        (fewest_rows..=LONGEST_SIDE).contains(&rows) && (fewest_cols..=LONGEST_SIDE).contains(&cols),
        "a maze has {fewest_rows} to {LONGEST_SIDE} rows and {fewest_cols} to {LONGEST_SIDE} columns, not {rows}x{cols}"
    );
    Ok(())
}

pub fn check_case(size: Size) -> Result<()> {
    check_size(size.0, size.1).and_then(|()| check_area(size))
}

pub fn generate(rows: usize, cols: usize, random: &mut Random) -> Result<Grid> {
    check_size(rows, cols)?;
    let cells = cells(cols) * (cells(rows) - 1);
    let goal = random.below(cells);
    let coins = (0..cells).map(|_| random.coin()).collect();
    Ok(Choices { rows, cols, goal, coins }.draw())
}

fn cells(side: usize) -> usize {
    side.saturating_sub(1) / 2
}

impl Choices {
    /// The choices that come closest to drawing `grid`. None if it is too small to hold any.
    pub fn decode(grid: &Grid) -> Option<Choices> {
        let (rows, cols) = grid.size();
        let (down, across) = (cells(rows), cells(cols));
        if down < 2 || across < 1 {
            return None;
        }
        let cell = |Square(row, col): Square| (row / 2).min(down - 2) * across + (col / 2).min(across - 1);
        let open_above =
            |index: usize| matches!(grid.get(Square(index / across * 2, index % across * 2 + 1)), Some(BLANK | GOAL));
        let coins = (across..down * across).map(open_above).collect();
        Some(Choices { rows, cols, goal: grid.find(GOAL).map_or(0, cell), coins })
    }

    pub fn draw(&self) -> Grid {
        let (down, across) = (cells(self.rows), cells(self.cols));
        let (last_row, last_col) = (self.rows - 1, self.cols - 1);
        let from_above = |i: usize, j: usize| (1..down).contains(&i) && (j == 0 || self.coins[(i - 1) * across + j]);
        let mut grid = Grid::filled(self.rows, self.cols, BLANK);
        // One more band than there are rows of cells: the last is the bottom wall.
        for i in 0..=down {
            let row = if i == down { last_row } else { 2 * i };
            for j in 0..across {
                let gap = from_above(i, j);
                let post = match gap {
                    true if j == 0 || from_above(i, j - 1) => '|',
                    true => '+',
                    false if i > 0 && from_above(i - 1, j) => '+',
                    false => '-',
                };
                grid.set(Square(row, 2 * j), post);
                // An even width doubles the last column of cells.
                let width = if j + 1 == across { last_col - 2 * j - 1 } else { 1 };
                for col in 2 * j + 1..=2 * j + width {
                    grid.set(Square(row, col), if gap { BLANK } else { '-' });
                }
            }
            grid.set(Square(row, last_col), if from_above(i, across - 1) { '|' } else { '+' });
        }
        // An even height doubles the last row of cells.
        for row in (1..last_row).filter(|row| row % 2 == 1 || *row == 2 * down) {
            for j in (0..across).filter(|&j| from_above((row - 1) / 2, j)) {
                grid.set(Square(row, 2 * j), '|');
            }
            grid.set(Square(row, last_col), '|');
        }
        grid.set(ENTRANCE, START);
        grid.set(Square(self.goal / across * 2 + 1, self.goal % across * 2 + 1), GOAL);
        grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{DOWN, Moves, RIGHT, depth_first};

    #[test]
    fn the_recorded_draws_give_the_recorded_mazes_and_searches() {
        let recorded: Vec<serde_json::Value> =
            serde_json::from_str(include_str!("../../../fixtures/golden/prg469-draws.json")).unwrap();
        assert_eq!(recorded.len(), 14);
        for record in recorded {
            let number = |key: &str| record[key].as_u64().unwrap() as usize;
            let coins = record["coin_draws"].as_str().unwrap().chars().map(|coin| coin == '1').collect();
            let grid =
                Choices { rows: number("rows"), cols: number("cols"), goal: number("goal_draw") - 1, coins }.draw();
            assert_eq!(serde_json::json!(grid.lines()), record["maze"]);
            let found = depth_first(&SYMBOLS.read(&grid, Moves::Two), &[DOWN, RIGHT]);
            assert_eq!(
                found.steps().map(|step| if step == RIGHT { 'N' } else { 'E' }).collect::<String>(),
                record["path"]
            );
            assert_eq!((found.visited.len(), grid.count(BLANK)), (number("searches"), number("blanks")));
        }
    }

    #[test]
    fn every_parity_gives_a_solvable_maze_of_the_size_asked_that_decodes() {
        for seed in 0..400 {
            let mut random = Random::new(seed);
            let rows = 10 + 2 * random.below(15) + seed as usize % 2;
            let cols = 20 + 2 * random.below(15) + seed as usize / 2 % 2;
            let grid = generate(rows, cols, &mut random).unwrap();
            assert_eq!(grid.size(), (rows, cols));
            assert_eq!(grid.count(GOAL), 1);
            assert_eq!(Choices::decode(&grid).unwrap().draw(), grid);
            let maze = SYMBOLS.read(&grid, Moves::Two);
            let (east, north) = (depth_first(&maze, &[DOWN, RIGHT]), depth_first(&maze, &[RIGHT, DOWN]));
            assert_eq!(east.path, north.path, "there is only one path");
            assert!(east.path.last().unwrap().0 < 2 * cells(rows) - 1, "the goal is not in the last row of cells");
        }
    }
}
