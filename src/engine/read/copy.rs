//! Finds the maze that a program was given among what it printed, and the marks that it made on it.

use std::collections::BTreeMap;

use crate::maze::{Grid, Square, squares};
use crate::text::count;

/// A copy keeps at least this share of the walls, or has the path's mark on them.
const LEAST_WALLS_KEPT: f64 = 0.85;
/// And at least this share of the other squares are as they were, or hold a mark that was asked for.
const LEAST_OPEN_KEPT: f64 = 0.2;
const MOST_NEW_SYMBOLS: usize = 4;
/// By how many squares a row may be too long or too short.
const SLACK: usize = 2;

/// The squares of a row that is printed plainly, with one character between them, or as a list.
pub const SPELLINGS: [fn(&str) -> Vec<char>; 3] = [
    |line| line.chars().collect(),
    |line| line.chars().step_by(2).collect(),
    |line| line.chars().filter(|letter| !" \t,[]".contains(*letter)).collect(),
];

/// How a path is drawn on its maze.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawn {
    pub wall: char,
    pub open: char,
    pub mark: char,
    /// For a square that was searched and is not on the path.
    pub tried: Option<char>,
}

pub struct Copy {
    pub marks: Vec<Square>,
    pub tried: Vec<Square>,
    /// Each completes a sentence whose subject is the path.
    pub departures: Vec<String>,
    /// Not counting those with a mark on them, since lines that are full of marks would fit anywhere.
    walls_kept: usize,
}

impl Copy {
    /// The last and truest copy that has marks, or else one that has none.
    pub fn find(lines: &[&str], maze: &Grid, drawn: &Drawn) -> Option<Copy> {
        let spaces_are_squares = drawn.open == ' ';
        let in_spelling = |(index, spelling): (usize, &fn(&str) -> Vec<char>)| {
            // Blank lines between rows, and spaces after them, are nothing to a reader.
            let kept = lines.iter().filter(|line| spaces_are_squares || !line.trim().is_empty());
            let rows: Vec<Vec<char>> = kept.map(|line| spelling(line.trim_end())).collect();
            let copies = (0..rows.len()).filter_map(|first| Copy::at(&rows[first..], maze, drawn, spaces_are_squares));
            let mut copy = copies.max_by_key(|copy| (!copy.marks.is_empty(), copy.walls_kept))?;
            let is_spaced = index > 0 && !drawn.wall.is_ascii_digit();
            copy.departures.extend(is_spaced.then(|| "is drawn with space between the squares".into()));
            Some(copy)
        };
        SPELLINGS
            .iter()
            .enumerate()
            .filter_map(in_spelling)
            .rev()
            .max_by_key(|copy| (!copy.marks.is_empty(), copy.walls_kept))
    }

    fn at(lines: &[Vec<char>], maze: &Grid, drawn: &Drawn, spaces_are_squares: bool) -> Option<Copy> {
        let (rows, cols) = maze.size();
        let fits = |line: &[char]| line.len().abs_diff(cols) <= SLACK || spaces_are_squares && line.len() < cols;
        let mut block: Vec<&[char]> = lines.iter().take(rows).map(Vec::as_slice).collect();
        let is_square =
            |symbol: &char| *symbol == drawn.mark || Some(*symbol) == drawn.tried || maze.find(*symbol).is_some();
        // A prompt may stand before the first row, and since the last may have no newline, anything after it.
        if rows > 2 && block.first().is_some_and(|line| line.len() > cols + SLACK) {
            block[0] = &block[0][block[0].len() - cols..];
        }
        if rows > 2
            && block.get(rows - 1).is_some_and(|line| line.len() > cols + SLACK && line[..cols].iter().all(is_square))
        {
            block[rows - 1] = &block[rows - 1][..cols];
        }
        block.truncate(block.iter().take_while(|line| fits(line)).count());
        if block.len() + usize::from(rows > 2) < rows {
            return None;
        }
        let padding = spaces_are_squares.then_some(' ');
        let shown = |Square(row, col): Square| block.get(row)?.get(col).copied().or(padding);
        let (mut changes, mut walls, mut open) = (BTreeMap::<char, Vec<Square>>::new(), (0, 0), (0, 0));
        for (square, given) in squares(maze.size()).zip(maze.squares()) {
            let Some(symbol) = shown(square) else { continue };
            let (kept, all) = if given == drawn.wall { &mut walls } else { &mut open };
            *all += 1;
            *kept += usize::from(symbol == given || symbol == drawn.mark || Some(symbol) == drawn.tried);
            if symbol != given {
                changes.entry(symbol).or_default().push(square);
            }
        }
        let keeps = |(kept, all): (usize, usize), least: f64| kept as f64 >= least * all as f64;
        if !keeps(walls, LEAST_WALLS_KEPT) || !keeps(open, LEAST_OPEN_KEPT) || changes.len() > MOST_NEW_SYMBOLS {
            return None;
        }
        let mut departures = Vec::new();
        let tried = drawn.tried.and_then(|tried| changes.remove(&tried)).unwrap_or_default();
        let marks = changes.remove(&drawn.mark).unwrap_or_else(|| {
            let new = changes.iter().filter(|(symbol, _)| maze.find(**symbol).is_none());
            let other = new.max_by_key(|(_, squares)| squares.len()).map(|(symbol, _)| *symbol);
            departures.extend(other.map(|other| format!("is marked with {other:?}, not {:?}", drawn.mark)));
            other.and_then(|other| changes.remove(&other)).unwrap_or_default()
        });
        if let Some((symbol, squares)) = changes.iter().max_by_key(|(_, squares)| squares.len()) {
            let (others, first) = (count(squares.len(), "other square"), squares[0]);
            departures.push(format!("is on a maze where {others}, such as {first}, became {symbol:?}"));
        }
        let is_ragged = |line: &&[char]| line.len() > cols || line.len() < cols && !spaces_are_squares;
        if block.len() < rows || block.iter().any(is_ragged) {
            departures.push(format!("is on a maze that is not {rows} rows of {cols} squares"));
        }
        let is_unchanged_wall =
            |square: &Square| maze.get(*square) == Some(drawn.wall) && shown(*square) == Some(drawn.wall);
        Some(Copy { marks, tried, departures, walls_kept: squares(maze.size()).filter(is_unchanged_wall).count() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn copy(text: &str) -> Option<(usize, Vec<String>)> {
        let (maze, drawn) =
            (Grid::parse("**X*\nX*X*\nX***").unwrap(), Drawn { wall: 'X', open: '*', mark: 'o', tried: None });
        Copy::find(&text.lines().collect::<Vec<_>>(), &maze, &drawn).map(|copy| (copy.marks.len(), copy.departures))
    }

    #[test]
    fn the_marked_copy_is_found_among_other_lines() {
        for text in ["ooX*\nXoX*\nXooo", "read\n**X*\nX*X*\nX***\nSolved: ooX*\r\nXoX*\nXoooBye for now\n"] {
            assert_eq!(copy(text), Some((6, Vec::new())), "{text}");
        }
        assert_eq!(copy("some\nmore\ntext"), None);
    }

    #[test]
    fn a_copy_that_is_full_of_marks_is_not_read_a_row_out_of_place() {
        let drawn = Drawn { wall: 'X', open: '*', mark: 'o', tried: None };
        let maze = Grid::parse("****\n*X**\n****\n****").unwrap();
        let copy = Copy::find(&["oooo", "oXoo", "oooo", "oooo"], &maze, &drawn).unwrap();
        assert_eq!((copy.marks.len(), copy.departures), (15, Vec::new()));
    }

    #[test]
    fn each_departure_is_named() {
        for (text, words) in [
            ("..X*\nX.X*\nX...", "marked with '.'"),
            ("o o X *\nX o X *\nX o o o", "space between"),
            ("ooX-\nXoX-\nXooo", "such as (0, 3), became '-'"),
            ("ooX*\nXoX*\nXoo", "not 3 rows of 4"),
        ] {
            assert!(copy(text).is_some_and(|(_, said)| said.len() == 1 && said[0].contains(words)), "{text}");
        }
    }
}
