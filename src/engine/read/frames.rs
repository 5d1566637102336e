//! Reads a walk from the pictures of its maze that a program printed along the way.

use super::copy::{Drawn, SPELLINGS};
use crate::maze::{Grid, Square, squares};

/// In a picture, at least this share of the squares are wall where the maze has one, and not where it has none.
const LEAST_KEPT: f64 = 0.85;

/// For each picture, the squares that are marked in it and were in none before.
pub fn newly_marked(text: &str, maze: &Grid, drawn: &Drawn) -> Vec<Vec<Square>> {
    let in_spelling = |spelling: &fn(&str) -> Vec<char>| {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        pictures(&lines.map(spelling).collect::<Vec<_>>(), maze, drawn)
    };
    let pictures = SPELLINGS.iter().map(in_spelling).rev().max_by_key(Vec::len).unwrap_or_default();
    let Some(first) = pictures.first() else { return Vec::new() };
    // A student who typed the maze in may have used other symbols for it, so each picture is compared with their first.
    let is_marked = |picture: &Grid, square: Square| {
        let is_mark = picture.get(square).is_some_and(|symbol| symbol.eq_ignore_ascii_case(&drawn.mark));
        is_mark && first.get(square) != maze.get(square) || picture.get(square) != first.get(square)
    };
    let mut unmarked: Vec<Square> = squares(maze.size()).collect();
    pictures.iter().map(|picture| unmarked.extract_if(.., |square| is_marked(picture, *square)).collect()).collect()
}

fn pictures(lines: &[Vec<char>], maze: &Grid, drawn: &Drawn) -> Vec<Grid> {
    let (mut found, mut rest) = (Vec::new(), lines);
    while let Some(block) = rest.get(..maze.rows()) {
        let picture = picture(block, maze, drawn);
        rest = &rest[if picture.is_some() { maze.rows() } else { 1 }..];
        found.extend(picture);
    }
    found
}

fn picture(block: &[Vec<char>], maze: &Grid, drawn: &Drawn) -> Option<Grid> {
    let cols = maze.cols();
    let row = |(index, line): (usize, &Vec<char>)| {
        let length = line.iter().rposition(|symbol| *symbol != ' ').map_or(0, |last| last + 1);
        // A prompt may stand before the first row.
        let from = if index == 0 { length.saturating_sub(cols) } else { 0 };
        (length - from <= cols && length + 1 >= cols).then(|| line[from..length].iter().collect::<String>())
    };
    let picture = Grid::of_lines(&block.iter().enumerate().map(row).collect::<Option<Vec<_>>>()?, cols, ' ');
    let agrees = |(given, shown): &(char, char)| (*given == drawn.wall) == (*shown == drawn.wall);
    let kept = maze.squares().zip(picture.squares()).filter(agrees).count();
    (kept as f64 >= LEAST_KEPT * maze.area() as f64).then_some(picture)
}
