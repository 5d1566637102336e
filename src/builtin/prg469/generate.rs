//! The generator's part: could the handout's own generator have drawn each maze?

use super::generator::{BLANK, Choices, ENTRANCE, GOAL, START, SYMBOLS, WALLS, check_case};
use super::mistakes::WRONG_SHAPE;
use super::program::{self, DETECTOR};
use crate::engine::bind::Caller;
use crate::engine::cases::GeneratorCase;
use crate::engine::feedback;
use crate::engine::part::AnyTask;
use crate::engine::read::drawing::{Drawing, Form};
use crate::engine::score::{CaseMarks, Severity, Slip};
use crate::engine::spec::Spec;
use crate::engine::task::{Context, Run};
use crate::engine::tasks::generator::{Generator, MazeKind};
use crate::maze::{Grid, Moves, Size, Square, shortest_path, squares};
use crate::rubric::Invalid;
use crate::runtime::Observation;

pub const SHAPE: &str = "shape";
/// The most that a maze with wrong rows earns for its shape, the least if it can still be solved, and the least
/// for an empty room that can.
const MOST_FOR_FLAWED: f64 = 0.6;
const LEAST_FOR_SOLVABLE: f64 = 0.5;
const LEAST_FOR_ROOM: f64 = 0.25;

struct HandoutMaze;

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    Generator::build(spec, HandoutMaze, Form::Text, check_case)
}

impl MazeKind for HandoutMaze {
    fn checks(&self) -> &[&'static str] {
        &[SHAPE]
    }

    fn read(&self, caller: &Caller, seen: &Observation, _: Size) -> Option<Drawing> {
        match caller.binding.is_own_program() {
            true => program::own_maze(caller.invoker, seen),
            false => DETECTOR.returned(seen.value()).or_else(|| program::printed(&seen.output)),
        }
    }

    fn judge(
        &self,
        context: Context,
        marks: &mut CaseMarks,
        drawing: &Drawing,
        _: (&GeneratorCase, &str),
    ) -> Option<Slip> {
        let grid = drawing.grid(SYMBOLS.wall);
        if let Some(own) = own_symbols(&grid)
            && drawing.size().is_some()
        {
            marks.pass(SHAPE);
            let mistake =
                feedback::SYMBOLS.says(format!("{} draws the handout's kind of maze, but with {own}.", context.who));
            return Some((Severity::Minor, mistake.versus("|, - and + for walls, @ to start and # to find", own)));
        }
        let nearest = Choices::decode(&grid).map_or(Vec::new(), |choices| choices.draw().lines());
        let Some(row) = (0..drawing.lines.len()).find(|&row| nearest.get(row) != Some(&drawing.lines[row])) else {
            marks.pass(SHAPE);
            return None;
        };
        let right_rows = nearest.iter().zip(&drawing.lines).filter(|(right, drawn)| right == drawn).count();
        let least = match flaw(&grid) {
            Some(_) if !is_solvable(&grid) => 0.0,
            _ if grid.count(BLANK) * 10 < grid.area() * 7 => LEAST_FOR_SOLVABLE,
            _ => LEAST_FOR_ROOM,
        };
        let share = least.max(MOST_FOR_FLAWED * right_rows as f64 / drawing.lines.len() as f64);
        let message = flaw(&grid).unwrap_or_else(|| {
            format!(
                "No random choices would make the handout's generator draw row {row} (counting from 0) as yours does."
            )
        });
        let expected = nearest.get(row).map_or("a larger maze", String::as_str);
        marks.miss(SHAPE, share, WRONG_SHAPE.says(message), expected, &drawing.lines[row]);
        marks.expected = Some(nearest.join("\n"));
        None
    }

    fn walls(&self, drawing: &Drawing) -> Grid {
        drawing.grid(SYMBOLS.wall).map(|square| if square == GOAL { BLANK } else { square })
    }

    /// The size was turned down, or quietly brought within a range.
    fn other_sizes(
        &self,
        Run { case: GeneratorCase { size: asked, .. }, seen, answer, .. }: &Run<GeneratorCase, Option<Drawing>>,
    ) -> Vec<Size> {
        let is_smaller = |(rows, cols): Size| rows + 1 < asked.0 || cols + 1 < asked.1;
        let refused =
            answer.as_ref().map_or_else(|| program::is_refusal(seen), |drawing| drawing.size().is_some_and(is_smaller));
        program::in_place_of(*asked, refused)
    }
}

/// The symbols in words, if they are all that keeps it from being the handout's kind of maze.
fn own_symbols(grid: &Grid) -> Option<String> {
    let (corner, start) = (grid.get(Square(0, 0))?, grid.get(ENTRANCE)?);
    let is_wall = |symbol: char| symbol == corner || WALLS.contains(&corner) && WALLS.contains(&symbol);
    let inside =
        || squares(grid.size()).zip(grid.squares()).filter(|(square, symbol)| *square != ENTRANCE && !is_wall(*symbol));
    // Two squares along the top row, of which one at most is the goal.
    let open =
        [grid.get(Square(1, 1))?, grid.get(Square(1, 2))?].into_iter().max_by_key(|symbol| grid.count(*symbol))?;
    let [(_, goal)] = inside().filter(|(_, symbol)| *symbol != open).collect::<Vec<_>>()[..] else { return None };
    if is_wall(start) || start == open || WALLS.contains(&corner) && [start, goal, open] == [START, GOAL, BLANK] {
        return None;
    }
    let mut usual = grid.map(|symbol| {
        if is_wall(symbol) {
            SYMBOLS.wall
        } else if symbol == open {
            BLANK
        } else {
            GOAL
        }
    });
    usual.set(ENTRANCE, START);
    let nearest =
        Choices::decode(&usual)?.draw().map(|symbol| if WALLS.contains(&symbol) { SYMBOLS.wall } else { symbol });
    (nearest == usual)
        .then(|| format!("{corner:?} for walls, {open:?} for blanks, {start:?} to start and {goal:?} to find"))
}

fn is_solvable(grid: &Grid) -> bool {
    let maze = SYMBOLS.read(grid, Moves::Two);
    SYMBOLS.check_ends(grid).is_ok() && maze.start == ENTRANCE && !shortest_path(&maze).is_empty()
}

fn flaw(grid: &Grid) -> Option<String> {
    Some(match (grid.get(ENTRANCE), grid.count(GOAL)) {
        (start, _) if start != Some(START) => format!("The maze has no @ at {ENTRANCE}."),
        (_, 0) => "The maze has no #.".into(),
        (_, goals @ 2..) => format!("The maze has {goals} # characters, and should have one."),
        _ if grid.lines().last()?.contains([BLANK, GOAL]) => "The maze has no solid wall along the bottom.".into(),
        _ if !is_solvable(grid) => "No path that moves only right and down leads from @ to #.".into(),
        _ => return None,
    })
}
