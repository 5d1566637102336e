//! Finds a grid in what a program returned or printed, and gives it one to work on.

use anyhow::Result;
use serde_json::Value;

use super::cases::{DIGITS, JunctionSize, input_of, undrawn};
use super::mistakes::GRID_VALUES;
use super::printed;
use crate::engine::bind::{Adaptation, Caller, Cost};
use crate::engine::invoke::slots::{ArgumentEncoding, HEIGHT, Input, Slot, WIDTH};
use crate::engine::read::values::{self, Shape, written};
use crate::engine::score::Severity;
use crate::maze::{Grid, Maze, Square, Symbols};
use crate::runtime::{Call, Function};
use crate::types::{Picture, Trail};

/// The key of the part that makes a grid.
pub const MAKE: &str = "make";
/// A ragged list is padded, which must not let a few long rows claim a great deal of memory.
const MOST_SQUARES: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    List,
    String,
    Output,
}

#[derive(Clone)]
pub struct Listed {
    pub maze: Maze,
    /// Whether every square is the number 0 for a wall or 1 for a hall.
    pub plain: bool,
    pub shape: Shape,
}

/// With the top and left borders that a grid lacks.
fn framed(grid: &Maze) -> Maze {
    grid.placed(Square(1, 1), (grid.rows() + 1, grid.cols() + 1))
}

pub fn bordered(grid: &Maze, wall: char, hall: char) -> Grid {
    Symbols::unmarked(wall, hall).draw(&framed(grid))
}

/// The grid with its border, the squares in `walk`, and a cross at `wrong_at`.
pub fn picture(grid: &Maze, walk: &[Square], wrong_at: Option<Square>) -> Picture {
    let inside = |&Square(row, col): &Square| Square(row + 1, col + 1);
    Picture {
        walk: Trail(walk.iter().map(inside).collect()),
        wrong_at: wrong_at.as_ref().map(inside),
        ..Picture::of(&framed(grid))
    }
}

/// As many of the width and the height as `makeMaze` takes.
pub fn slots_of_maker(maker: &Function) -> Vec<Slot> {
    [WIDTH, HEIGHT].into_iter().take(maker.most.unwrap_or(2)).collect()
}

pub fn call_of_maker(caller: &Caller, maker: &Function, input: &Input) -> Call {
    caller.call_of(maker, &slots_of_maker(maker), input)
}

/// Grids of whatever the student's own hold, if that is not 0 and 1. Their other functions will expect the same.
pub fn own_symbols(caller: &mut Caller, size: JunctionSize) -> Result<Option<Adaptation>> {
    let (Some(function), Some(maker)) = (caller.function, caller.invoker.function(MAKE)) else { return Ok(None) };
    let input = input_of(size);
    let request = caller.invoker.request(&input, 0).calling(vec![call_of_maker(caller, &maker, &input)], None);
    let seen = caller.invoker.run(&request)?;
    let held = |open: bool| {
        let maze = listed(seen.value()).filter(|listed| !listed.plain)?.maze;
        let Square(row, col) = maze.squares().find(|square| maze.is_open(*square) == open)?;
        seen.value().get(row)?.get(col).cloned()
    };
    Ok(held(false).zip(held(true)).map(|(wall, hall)| {
        let own = format!("{:.20} for a wall and {:.20} for a hall", written(&wall), written(&hall));
        let mistake = GRID_VALUES.says(format!("{} needs {own}, and was given grids like that.", function.name));
        let cost = Cost::Slip((Severity::Minor, mistake.versus("0 for a wall and 1 for a hall", own)));
        let encoding =
            ArgumentEncoding { values: vec![(DIGITS.wall, wall), (DIGITS.open, hall)], ..ArgumentEncoding::PLAIN };
        Adaptation { encoding: Some(encoding), cost, subtle: true, ..Adaptation::default() }
    }))
}

/// A grid that we supplied, as the student's code left it. Whatever is no longer a wall is open.
pub fn left_in(value: &Value, supplied: &Maze, encoding: &ArgumentEncoding) -> Option<Maze> {
    let (wall, held) = (encoding.value(DIGITS.wall), |Square(row, col)| value.get(row)?.get(col));
    supplied
        .squares()
        .all(|square| held(square).is_some())
        .then(|| Maze::from_fn(supplied.size(), |square| held(square) != Some(&wall)))
}

/// A list of rows, in whichever two symbols it uses.
pub fn listed(value: &Value) -> Option<Listed> {
    let rows = values::rows(value)?;
    let cols = rows.iter().map(Vec::len).max().filter(|cols| (1..=MOST_SQUARES / rows.len()).contains(cols))?;
    let is_one = |symbol: &values::Symbol| matches!(&**symbol, "1" | "1.0" | "true");
    // The last row and column of a maze are solid, which shows what its wall is.
    let corner = rows.last()?.last()?;
    let solid = rows.last()?.iter().chain(rows.iter().filter_map(|row| row.last())).all(|symbol| symbol == corner);
    let zero_is_wall = is_zero(corner)
        || rows.iter().flatten().all(is_one)
        || (!solid && rows.iter().flatten().any(|symbol| is_zero(symbol)));
    let is_open = |symbol: &values::Symbol| if zero_is_wall { !is_zero(symbol) } else { symbol != corner };
    let maze = Maze::from_fn((rows.len(), cols), |Square(row, col)| rows[row].get(col).is_some_and(is_open));
    let numbers = |row: &Value| row.as_array().is_some_and(|row| !row.iter().any(Value::is_string));
    let plain = zero_is_wall
        && value.as_array()?.iter().all(numbers)
        && rows.iter().flatten().all(|symbol| is_zero(symbol) || is_one(symbol));
    Some(Listed { maze, plain, shape: Shape::of(rows.iter().map(Vec::len)) })
}

fn is_zero(symbol: &str) -> bool {
    matches!(symbol, "0" | "0.0" | "false")
}

pub fn drawn(text: &str) -> Option<Listed> {
    let maze = undrawn(&printed::maze_in(text)?.maze);
    Some(Listed { plain: true, shape: Shape::Even(maze.size()), maze })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const SMALL: &str = "1110\n0010\n1110\n0000\n";

    #[test]
    fn any_two_symbols_are_read_and_only_numbers_are_plain() {
        for (value, plain) in [
            (json!([[true, 1.0, 1, 0], [0, 0, 1, false], [1, 1, 1, 0], [0, 0, 0, 0]]), true),
            (json!([[0, 0, 0, 1], [1, 1, 0, 1], [0, 0, 0, 1], [1, 1, 1, 1]]), false),
            (json!(["   #", "## #", "   #", "####"]), false),
            (json!(["1110", "0010", "1110", "0000"]), false),
        ] {
            let read = listed(&value).unwrap();
            assert_eq!((DIGITS.draw(&read.maze).to_string(), read.plain), (SMALL.into(), plain), "{value}");
        }
        for value in [json!([]), json!([[]]), json!([[1], []]), json!([1, 0]), json!(null)] {
            assert!(listed(&value).is_none(), "{value}");
        }
    }

    #[test]
    fn a_printed_maze_is_found_among_other_lines() {
        for text in [
            "Width? \n#####\n#   #\n### #\n#   #\n#####\n\nBye\n",
            "...X\nXX.X\n...X\nXXXX",
            "[[1, 1, 1, 0], [0, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 0]]",
        ] {
            assert_eq!(DIGITS.draw(&drawn(text).unwrap().maze).to_string(), SMALL, "{text}");
        }
    }

    #[test]
    fn a_maze_that_is_found_in_any_text_has_squares() {
        let samples = ["#####\n#   #\n### #\n#   #\n#####", "+--+--+\n|     |\n+--+  +\n|     |\n+--+--+", SMALL];
        assert!(
            crate::text::noise::texts(&samples, 500).filter_map(|text| drawn(&text)).all(|found| found.maze.area() > 0)
        );
    }
}
