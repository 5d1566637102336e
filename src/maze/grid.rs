//! A rectangle of characters: a maze as it is drawn.

use std::fmt;

use anyhow::{Result, bail};

use super::{Size, Square};
use crate::text::unix_lines;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    cols: usize,
    squares: Vec<char>,
}

impl Grid {
    pub fn filled(rows: usize, cols: usize, with: char) -> Grid {
        Grid { cols, squares: vec![with; rows * cols] }
    }

    /// Reads one row a line. Empty lines, a shared indent and spaces at the ends of lines are not part of a maze.
    pub fn parse(text: &str) -> Result<Grid> {
        let text = unix_lines(text);
        let lines = text.lines().map(str::trim_end);
        let lines = lines.map(str::trim_end).enumerate().filter(|(_, line)| !line.is_empty());
        let indent = |line: &str| line.chars().take_while(|symbol| symbol.is_whitespace()).count();
        let shared = lines.clone().map(|(_, line)| indent(line)).min().unwrap_or(0);
        let mut grid = Grid { cols: 0, squares: Vec::new() };
        for (index, line) in lines {
            let width = line.chars().count() - shared;
            if grid.cols != 0 && width != grid.cols {
                bail!(
                    "the maze is ragged: line {} has {width} characters, but the lines above it have {}",
                    index + 1,
                    grid.cols
                );
            }
            grid.cols = width;
            // A maze copied from a web page has no-break spaces.
            grid.squares.extend(line.chars().skip(shared).map(|symbol| if symbol == '\u{a0}' { ' ' } else { symbol }));
        }
        if grid.squares.is_empty() {
            bail!("the maze is empty");
        }
        Ok(grid)
    }

    /// Each line cut or padded to `cols`.
    pub fn of_lines(lines: &[impl AsRef<str>], cols: usize, padding: char) -> Grid {
        let mut grid = Grid::filled(lines.len(), cols, padding);
        for (row, line) in grid.squares.chunks_mut(cols.max(1)).zip(lines) {
            row.iter_mut().zip(line.as_ref().chars()).for_each(|(square, symbol)| *square = symbol);
        }
        grid
    }

    pub fn rows(&self) -> usize {
        self.squares.len() / self.cols.max(1)
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn size(&self) -> Size {
        (self.rows(), self.cols)
    }

    pub fn area(&self) -> usize {
        self.squares.len()
    }

    fn index(&self, square: Square) -> Option<usize> {
        square.place(self.cols, self.area())
    }

    pub fn get(&self, square: Square) -> Option<char> {
        self.index(square).map(|index| self.squares[index])
    }

    pub fn set(&mut self, square: Square, to: char) {
        if let Some(index) = self.index(square) {
            self.squares[index] = to;
        }
    }

    pub fn find(&self, wanted: char) -> Option<Square> {
        self.find_all(wanted).next()
    }

    pub fn find_all(&self, wanted: char) -> impl Iterator<Item = Square> {
        let found = self.squares.iter().enumerate().filter(move |(_, square)| **square == wanted);
        found.map(|(index, _)| Square(index / self.cols, index % self.cols))
    }

    /// Row by row.
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = char> {
        self.squares.iter().copied()
    }

    pub fn count(&self, wanted: char) -> usize {
        self.squares.iter().filter(|&&square| square == wanted).count()
    }

    pub fn map(&self, change: impl Fn(char) -> char) -> Grid {
        Grid { cols: self.cols, squares: self.squares.iter().map(|&square| change(square)).collect() }
    }

    pub fn lines(&self) -> Vec<String> {
        // Byte for byte is many times quicker, and nearly every maze allows it.
        let is_ascii = self.squares.iter().fold(0, |bits, square| bits | u32::from(*square)) < 128;
        let quickly = |row: &[char]| String::from_utf8(row.iter().map(|square| *square as u8).collect()).ok();
        let line = |row: &[char]| is_ascii.then(|| quickly(row)).flatten().unwrap_or_else(|| row.iter().collect());
        self.squares.chunks(self.cols.max(1)).map(line).collect()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
