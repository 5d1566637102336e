//! Reads the marks that a function left on its maze, whether it gave that back or changed the one that it was given.

use serde_json::Value;

use super::copy::Drawn;
use super::output::UNMARKED;
use super::path::{Reading, Shown};
use super::values::{rows, written};
use crate::maze::{Grid, Square, squares};
use crate::runtime::Observation;

/// The maze as the call left it. None if neither its value nor an argument has the maze's shape.
pub fn maze_after(seen: &Observation, maze: &Grid) -> Option<Grid> {
    let as_grid = |value: &Value| {
        let letters = |row: &Vec<_>| row.iter().map(|symbol: &super::values::Symbol| symbol.chars().next()).collect();
        let lines: Vec<String> = rows(value)?.iter().map(letters).collect::<Option<_>>()?;
        let fits = lines.len() == maze.rows() && lines.iter().all(|line| line.chars().count() == maze.cols());
        fits.then(|| Grid::of_lines(&lines, maze.cols(), ' '))
    };
    [seen.value()].into_iter().chain(seen.arguments()).find_map(as_grid)
}

pub fn changed(maze: &Grid, after: &Grid) -> Vec<Square> {
    squares(maze.size()).filter(|square| after.get(*square) != maze.get(*square)).collect()
}

/// Beside its marks, it may say with a truth whether it found a path.
pub fn path(seen: &Observation, maze: &Grid, drawn: &Drawn) -> Option<Reading> {
    let after = maze_after(seen, maze).filter(|_| seen.ending.is_normal())?;
    let (tried, marks): (Vec<Square>, Vec<Square>) =
        changed(maze, &after).into_iter().partition(|square| after.get(*square) == drawn.tried);
    let value = seen.value();
    let other_symbol = marks.iter().filter_map(|square| after.get(*square)).find(|symbol| *symbol != drawn.mark);
    let departures = other_symbol.map(|other| format!("is marked with {other:?}, not {:?}", drawn.mark));
    let (shown, text) = match marks.is_empty() {
        _ if *value == false || *value == 0 => {
            let tried = [tried, marks].concat();
            return Some(Reading { shown: Shown::NoPath, text: written(value), tried, ..Reading::default() });
        }
        true if *value == true || *value == 1 => (Shown::Nothing, UNMARKED.into()),
        true => (Shown::NoPath, UNMARKED.into()),
        false => (Shown::Marked(marks), after.lines().join("\n")),
    };
    Some(Reading { shown, text, tried, departures: departures.into_iter().collect(), ..Reading::default() })
}
