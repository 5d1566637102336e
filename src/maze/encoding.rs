//! Writes a maze in an assignment's symbols, and reads it back.

use anyhow::{Result, bail, ensure};

use super::square::{DOWN, LEFT, RIGHT, UP};
use super::{Grid, Maze, Moves, Square, squares};
use crate::text::unix_lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    pub wall: char,
    pub open: char,
    /// None where the ends are not marked.
    pub start: Option<char>,
    pub goal: Option<char>,
    /// In place of `wall`, where a wall only runs across the maze, or only down it.
    pub wall_across: Option<char>,
    pub wall_down: Option<char>,
}

impl Symbols {
    pub const fn unmarked(wall: char, open: char) -> Symbols {
        Symbols { wall, open, start: None, goal: None, wall_across: None, wall_down: None }
    }

    pub const fn marked(wall: char, open: char, start: char, goal: char) -> Symbols {
        Symbols { start: Some(start), goal: Some(goal), ..Symbols::unmarked(wall, open) }
    }

    pub fn walls(&self) -> Vec<char> {
        [Some(self.wall), self.wall_across, self.wall_down].into_iter().flatten().collect()
    }

    fn wall_at(&self, maze: &Maze, square: Square) -> char {
        let is_wall = |step| square.offset(step).is_some_and(|next| maze.holds(next) && !maze.is_open(next));
        match (is_wall(LEFT) || is_wall(RIGHT), is_wall(UP) || is_wall(DOWN)) {
            (true, false) => self.wall_across.unwrap_or(self.wall),
            (false, true) => self.wall_down.unwrap_or(self.wall),
            _ => self.wall,
        }
    }

    pub fn draw(&self, maze: &Maze) -> Grid {
        let mut grid = Grid::filled(maze.rows(), maze.cols(), self.wall);
        maze.open_squares().for_each(|square| grid.set(square, self.open));
        if self.wall_across.is_some() {
            let walls = maze.squares().filter(|square| !maze.is_open(*square));
            walls.for_each(|square| grid.set(square, self.wall_at(maze, square)));
        }
        let ends = [(maze.start, self.start)].into_iter().chain(maze.goals.iter().map(|goal| (*goal, self.goal)));
        for (square, symbol) in ends.filter(|(square, _)| maze.is_open(*square)) {
            grid.set(square, symbol.unwrap_or(self.open));
        }
        grid
    }

    /// Whatever is not open, the start or a goal is a wall.
    pub fn read(&self, grid: &Grid, moves: Moves) -> Maze {
        let [start, goal] = [self.start, self.goal].map(|end| end.unwrap_or(self.open));
        Maze {
            open: grid.squares().map(|symbol| (symbol == self.open) | (symbol == start) | (symbol == goal)).collect(),
            start: self.start.and_then(|start| grid.find(start)).unwrap_or_default(),
            goals: self.goal.map(|goal| grid.find_all(goal).collect()).unwrap_or_default(),
            moves,
            ..Maze::solid((0, grid.cols()))
        }
    }

    /// Whether each end that has a symbol is marked exactly once.
    pub fn check_ends(&self, grid: &Grid) -> Result<()> {
        for (symbol, purpose) in [(self.start, "start from"), (self.goal, "find")] {
            match symbol.map(|symbol| (symbol, grid.count(symbol))) {
                Some((symbol, 0)) => bail!("the maze has no {symbol:?} to {purpose}"),
                Some((symbol, count @ 2..)) => bail!("the maze has {count} {symbol:?} characters, and must have one"),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = char> + use<> {
        [Some(self.wall), Some(self.open), self.start, self.goal, self.wall_across, self.wall_down]
            .into_iter()
            .flatten()
    }

    /// The first square that holds none of the symbols.
    pub fn stranger(&self, grid: &Grid) -> Option<(Square, char)> {
        squares(grid.size()).zip(grid.squares()).find(|(_, found)| !self.all().any(|symbol| symbol == *found))
    }

    /// A maze from a file, which must hold these symbols alone. Separators between squares are passed over.
    pub fn parse(&self, text: &str) -> Result<Grid> {
        let grid = self.parse_with_any_goals(text)?;
        self.check_ends(&grid).map(|()| grid)
    }

    /// The same, where there may be several goals.
    pub fn parse_with_any_goals(&self, text: &str) -> Result<Grid> {
        let is_separator = |symbol: char| " \t,;[]".contains(symbol) && !self.all().any(|own| own == symbol);
        let text = unix_lines(text).replace('\u{a0}', " ").replace(is_separator, "");
        let grid = if self.all().any(|symbol| symbol == ' ') {
            // Editors take the spaces off the ends of lines, and here they are squares.
            let lines: Vec<&str> = text.trim_matches('\n').lines().collect();
            let cols = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
            ensure!(cols > 0, "the maze is empty");
            ensure!(lines.len() * cols <= 16 * text.len(), "the maze is ragged: its lines differ greatly in length");
            Grid::of_lines(&lines, cols, ' ')
        } else {
            Grid::parse(&text)?
        };
        if let Some((square, odd)) = self.stranger(&grid) {
            let known: Vec<String> = self.all().map(|symbol| format!("{symbol:?}")).collect();
            bail!("the maze holds {odd:?} at {square}, and the rubric's symbols are {}", known.join(", "));
        }
        Symbols { goal: self.goal.filter(|goal| grid.count(*goal) < 2), ..*self }.check_ends(&grid).map(|()| grid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::drawn;

    const SPACED: Symbols = Symbols::marked('X', ' ', 'A', 'B');

    #[test]
    fn a_maze_is_the_same_in_any_symbols() {
        let maze = drawn("..S. .#.. E#..");
        assert_eq!(SPACED.read(&SPACED.draw(&maze), Moves::Four), maze);
    }

    #[test]
    fn spaces_that_an_editor_trimmed_are_put_back() {
        let read = SPACED.parse("\r\n  A\r\n X\r\nBX X\r\n\r\n").unwrap();
        assert_eq!(SPACED.read(&read, Moves::Four), drawn("..S. .#.. E#.#"));
    }

    #[test]
    fn numbers_may_stand_apart() {
        let digits = Symbols::unmarked('1', '0');
        for text in ["01\n10", "0 1\n1 0\n", "[[0, 1],\n [1, 0]]", "0;1\r1;0"] {
            assert_eq!(digits.parse(text).unwrap().lines(), ["01", "10"], "{text:?}");
        }
        assert!(digits.parse("02").unwrap_err().to_string().contains("'2' at (0, 1)"));
    }
}
