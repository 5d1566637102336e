//! Starts a whole program in a way that it accepts, and finds the maze that it made for itself.

use anyhow::Result;
use serde_json::Value;

use super::generator::{self, BLANK, ENTRANCE, GOAL, START, SYMBOLS, WALLS};
use crate::engine::feedback::raised;
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::{ArgumentEncoding, Input};
use crate::engine::read::drawing::{Drawing, Form, MazeDetector};
use crate::engine::read::values::uncoloured;
use crate::maze::{Random, Size};
use crate::runtime::{Cause, MAZE_FILE, Observation, Request, SeenCall, Termination};

/// The keys of the rubric's parts.
pub const GENERATE: &str = "generate";
pub const MATRIX: &str = "matrix";
pub const TRAVERSE: &str = "traverse";

/// `@` begins the second row, which gives the width of a maze on one line.
pub const DETECTOR: MazeDetector =
    MazeDetector { walls: &WALLS, width: &|squares| squares.iter().position(|square| *square == START) };
/// Odd sizes that the usual readings of the handout's minimums, and the usual maximums, let through.
const USUAL_SIZES: [Size; 6] = [(35, 35), (21, 35), (35, 21), (23, 23), (11, 21), (15, 15)];

/// Whether a run looks like a size being turned down, and not like a fault.
pub fn is_refusal(seen: &Observation) -> bool {
    match seen.ending {
        Termination::Returned => seen.refused || !seen.value().is_array() && seen.value().to_string().len() < 200,
        Termination::Exited { .. }
        | Termination::Unanswered { .. }
        | Termination::Raised { cause: Cause::Deliberate, .. } => true,
        _ => seen.refused,
    }
}

/// Sizes to offer in place of one, if it was `refused`. Parity is what a size tests, so it is kept.
pub fn in_place_of((rows, cols): Size, refused: bool) -> Vec<Size> {
    let alike = USUAL_SIZES.map(|(odd_rows, odd_cols)| (odd_rows + 1 - rows % 2, odd_cols + 1 - cols % 2));
    alike.into_iter().filter(|size| refused && *size != (rows, cols)).collect()
}

pub struct Program {
    pub request: Request,
    pub seen: Observation,
    pub maze: Option<Drawing>,
}

impl Program {
    pub fn run(invoker: &mut Invoker, size: Size) -> Result<Program> {
        let at = |size| invoker.request(&Input::of_size(size, false), 0).into_script();
        let (usual, others) = (at(size), USUAL_SIZES.map(at));
        let first = Program::start(invoker, usual.clone())?;
        let lacks_file = raised(&first.seen.ending, "FileNotFoundError")
            || first.seen.troubles.iter().any(|trouble| raised(trouble, "FileNotFoundError"));
        if first.maze.is_none() && invoker.function(GENERATE).is_none() || lacks_file {
            let reading = Program::start(invoker, with_maze_file(usual.clone()))?;
            if reading.maze.is_some() {
                return Ok(reading);
            }
        }
        let is_silent = first.seen.output.is_empty() && first.seen.ending == Termination::Returned;
        if first.maze.is_some() || !is_refusal(&first.seen) || is_silent {
            return Ok(first);
        }
        let mut bare = usual;
        bare.environment.argv.clear();
        for other in [bare].into_iter().chain(others) {
            let program = Program::start(invoker, other)?;
            if program.maze.is_some() {
                return Ok(program);
            }
        }
        Ok(first)
    }

    fn start(invoker: &mut Invoker, request: Request) -> Result<Program> {
        let seen = invoker.run(&request)?;
        let given = || {
            if seen.calls().is_empty() {
                None
            } else {
                DETECTOR.drawing(request.environment.maze_file.as_ref()?.lines(), Form::Text)
            }
        };
        Ok(Program { maze: own_maze(invoker, &seen).or_else(given), request, seen })
    }

    /// The same start with other random draws.
    pub fn again(&self, invoker: &mut Invoker, draw: usize) -> Result<Program> {
        let request = Request { seed: invoker.request(&Input::default(), draw).seed, ..self.request.clone() };
        Program::start(invoker, if request.environment.maze_file.is_some() { with_maze_file(request) } else { request })
    }

    /// The one size that it knows, if it takes no notice of the size that it is given.
    pub fn fixed_size(&self, invoker: &mut Invoker) -> Result<Option<Size>> {
        let size = self.maze.as_ref().and_then(Drawing::size).filter(|size| generator::check_case(*size).is_ok());
        if size != Some(self.request.size) || self.request.environment.argv.is_empty() || !invoker.outline().may_ask {
            return Ok(size);
        }
        let larger = Input::of_size((self.request.size.0 + 2, self.request.size.1 + 2), false);
        let other = Program::start(invoker, invoker.request(&larger, 0).into_script())?;
        Ok(if other.maze.and_then(|maze| maze.size()) == size { size } else { None })
    }

    /// How its own generator writes a maze, which its other functions may rely on.
    pub fn encoding(&self, invoker: &Invoker) -> Option<ArgumentEncoding> {
        encoding_of(&invoker.last_call(&self.seen, GENERATE)?.value)
    }
}

pub fn encoding_of(maze: &Value) -> Option<ArgumentEncoding> {
    let line_break = match DETECTOR.returned(maze)?.form {
        Form::Bundled => return None,
        Form::Rows => None,
        Form::Flat => Some(""),
        Form::LetterN => Some("n"),
        Form::Text | Form::Printed | Form::Wide => Some("\n"),
    };
    let text = maze.as_str().unwrap_or_default();
    let (leading_break, final_break) = (text.starts_with('\n'), text.ends_with(['\n', 'n']));
    Some(ArgumentEncoding { line_break, leading_break, final_break, ..ArgumentEncoding::PLAIN })
}

/// A program with no generator may expect a maze in a file.
fn with_maze_file(mut request: Request) -> Request {
    let maze = generator::generate(request.size.0, request.size.1, &mut Random::new(request.seed));
    request.environment.argv = vec![MAZE_FILE.into()];
    request.environment.maze_file = maze.ok().map(|maze| maze.to_string());
    request
}

/// The first maze in a program's output: the lines of wall around one that begins with `@`.
pub fn printed(output: &str) -> Option<Drawing> {
    let output = uncoloured(output);
    let lines: Vec<&str> = output.lines().filter(|line| !line.is_empty()).collect();
    let is_top = |index: usize| lines.get(index + 1).is_some_and(|next| next.starts_with(START));
    let top = (0..lines.len()).find(|&index| is_top(index) && lines[index].contains("---"))?;
    let within = |&index: &usize| lines[index].starts_with(WALLS) && lines[index].ends_with(WALLS) && !is_top(index);
    let mut end = (top + 2..lines.len()).take_while(within).last()?;
    // A rule drawn under the maze is not part of it.
    while end > top + 2 && !lines[end - 1].starts_with('|') && !lines[end - 1].contains(BLANK) {
        end -= 1;
    }
    // A prompt may stand before the top wall.
    let first = &lines[top][lines[top].find(WALLS)?..];
    DETECTOR.drawing([first].into_iter().chain(lines[top + 1..=end].iter().copied()), Form::Printed)
}

/// The last maze that it worked on, as first seen, since later code may spoil it.
pub fn own_maze<'s>(invoker: &Invoker, seen: &'s Observation) -> Option<Drawing> {
    let [generated, stored, searched] = [GENERATE, MATRIX, TRAVERSE].map(|key| invoker.last_call(seen, key));
    let given = |call: Option<&'s SeenCall>| call.into_iter().flat_map(|call| &call.arguments);
    let returned = [generated, stored].into_iter().flatten().map(|call| &call.value);
    let passed = given(stored).chain(returned).chain(given(searched)).filter_map(|value| DETECTOR.returned(value));
    let clean = |square| if WALLS.contains(&square) || [START, GOAL].contains(&square) { square } else { BLANK };
    let without_trail = |drawing: Drawing| Drawing {
        lines: drawing.lines.iter().map(|line| line.chars().map(clean).collect()).collect(),
        ..drawing
    };
    let kept = seen.variables().iter().filter_map(|value| DETECTOR.returned(value));
    let drawn_on = std::iter::once_with(|| printed(&seen.output)).flatten().chain(kept).map(without_trail);
    let mut first = None;
    for drawing in passed.chain(drawn_on) {
        let grid = drawing.grid(SYMBOLS.wall);
        if grid.get(ENTRANCE) == Some(START) && grid.count(GOAL) == 1 {
            return Some(drawing);
        }
        first.get_or_insert(drawing);
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_maze_is_told_from_what_surrounds_it() {
        let maze = "----+\n@  #|\n| --+\n+---+";
        for output in [format!("-----\nSize? {maze}\n-----\ndone"), format!("{maze}\n{maze}")] {
            assert_eq!(printed(&output).unwrap().lines.join("\n"), maze);
        }
        assert_eq!(printed("me\n@home\nnow"), None);
    }
}
