//! Does a program's own maze of cells have the ends asked for, and is its path between them a shortest one?

use super::follow::{Diagnosis, follow, is_right, near_miss, solves};
use super::generated::place;
use super::path_run::{LEGAL, SHORTEST};
use crate::engine::feedback::*;
use crate::engine::program::mistakes::WRONG_ENDS;
use crate::engine::read::alphabet::Alphabet;
use crate::engine::read::cell_file::Below;
use crate::engine::score::CaseMarks;
use crate::engine::task::Context;
use crate::engine::trace::Walk;
use crate::maze::{Maze, Moves, Point, Square, Step, breadth_first, cells, shortest_path};
use crate::types::{Picture, Trail};

pub const ENDS: &str = "ends";

/// A maze as a program wrote it. Where neighbours disagree about a wall, it is in `strict` and not in `lenient`.
pub struct OwnMaze<'a> {
    pub strict: &'a Maze,
    pub lenient: &'a Maze,
    pub picture: &'a dyn Fn(&Maze) -> Picture,
}

fn xy([start, goal]: [Square; 2]) -> String {
    format!("{},{} and {},{}", start.1, start.0, goal.1, goal.0)
}

pub fn ends(marks: &mut CaseMarks, below: &Below, asked: [Square; 2], is_told_row_first: bool) {
    if is_told_row_first {
        let message = format!("It gave no maze for the ends {}. It gave one when x and y were swapped.", xy(asked));
        return marks.miss(ENDS, 0.0, WRONG_ENDS.says(message), "it reads x and then y", "it reads y and then x");
    } else if below.ends == Some(asked) {
        return marks.pass(ENDS);
    }
    let got = below.ends.map_or("no such lines".into(), xy);
    let message = format!("After the maze should come its ends, {}, and there are {got}.", xy(asked));
    marks.miss(ENDS, 0.0, WRONG_ENDS.says(message), xy(asked), got);
}

/// Also says how the path is written, if that is not as asked. `asked` are the start and the goal, as cells.
pub fn path(
    context: Context,
    marks: &mut CaseMarks,
    own: OwnMaze,
    below: &Below,
    asked: [Square; 2],
) -> Option<&'static str> {
    let between = |maze: &Maze, [start, goal]: [Square; 2]| {
        let mut maze = maze.clone();
        (maze.start, maze.goals) = (cells::square_of(start), vec![cells::square_of(goal)]);
        maze
    };
    let maze = between(own.lenient, asked);
    let alphabets = Alphabet::common(Moves::Four);
    // The compass, and then the others.
    let spelled = [1, 0, 3, 2]
        .map(|index| alphabets[index].follow((0, 0), &below.path))
        .map(|points| super::follow::steps(&points));
    let known = |steps: &Vec<Step>| steps.iter().all(|step| *step != (0, 0));
    let spelling = spelled.iter().position(known).unwrap_or(0);
    let steps = &spelled[spelling];
    let shown = follow(&walked(maze.start, steps), &maze);
    let search = breadth_first(&maze);
    let (partial, moves) = (context.credit.partial, steps.len());
    let picture = |walk: &[Square], wrong_at| {
        Some(Picture { path: Trail(search.path.clone()), walk: Trail(walk.into()), wrong_at, ..(own.picture)(&maze) })
    };
    let has_marks = context.part.has_marks_for(LEGAL) || context.part.has_marks_for(SHORTEST);

    if shown.is_right && moves > 0 {
        marks.pass(LEGAL);
        let fewest = [&maze, &between(own.strict, asked)].map(|maze| shortest_path(maze).len() / 2);
        if moves <= fewest[0].max(fewest[1]) {
            marks.pass(SHORTEST);
        } else {
            let message =
                format!("Its path is legal and has {moves} moves, and the shortest in its maze has {}.", fewest[0]);
            marks.miss(
                SHORTEST,
                0.0,
                NOT_SHORTEST.says(message),
                format!("{} moves", fewest[0]),
                format!("{moves} moves"),
            );
            marks.picture = picture(&shown.squares, None).filter(|_| has_marks).or(marks.picture.take());
        }
        let is_small = below.path.iter().any(|word| word.chars().any(char::is_lowercase));
        return (spelling > 0 || is_small).then_some("has a path that is not written in N, E, S and W");
    }

    // A path that is right but for one habit shows that the search found the goal.
    let other_ends = [below.ends, Some(asked.map(Square::transposed))].into_iter().flatten().find(|ends| {
        let maze = between(own.lenient, *ends);
        moves > 0 && is_right(&walked(maze.start, steps), &maze)
    });
    let solve = |steps: &[Step]| solves(steps.iter().flat_map(|step| [*step; 2]), &maze);
    let mirrored = || mirror_images(steps).into_iter().find(|(_, steps)| solve(steps)).map(|(how, _)| how);
    let near_miss = if moves > 2 { near_miss(steps, Moves::Four, solve).or_else(mirrored) } else { None };
    let diagnosis = shown.diagnose(&maze, near_miss);
    let last = shown.squares[shown.squares.len() - 1];
    let last = if cells::is_cell(last) { last } else { shown.squares[shown.squares.len().saturating_sub(2)] };
    let (here, is_found) = (place(context, &maze, last), other_ends.is_some() || diagnosis.shows_goal_was_found());
    let message = match diagnosis {
        Diagnosis::NearMiss(how) => format!("Its path {how}."),
        Diagnosis::ThroughWall => {
            format!("Move {} of its path goes through a wall of {here}.", shown.squares.len().div_ceil(2))
        }
        Diagnosis::Illegal | Diagnosis::KeepsDeadEnds => {
            format!("At {here}, its path has something that is not a move.")
        }
        Diagnosis::PassesGoal => format!("Its path goes on past the goal, to {here}."),
        Diagnosis::StopsShort => format!("Its path ends at {here}, short of the goal."),
    };
    let mistake = match other_ends {
        Some(ends) => WRONG_ENDS.says(format!("Its path joins {}, and not {}.", xy(ends), xy(asked))),
        None if search.path.is_empty() => UNSOLVABLE.says(format!("Its maze has no path between {}.", xy(asked))),
        None if moves == 0 => NOT_SHOWN.says("No path follows the maze and its ends."),
        None => diagnosis.kind().says(message),
    };
    let progress = if search.path.is_empty() { 0.0 } else { Walk::of(shown.squares.clone()).progress(&search) };
    let got = if moves == 0 { "no path".into() } else { below.path.concat() };
    marks.miss(
        LEGAL,
        partial * if is_found { 1.0 } else { progress },
        mistake.clone(),
        "a path from the start to the goal",
        &got,
    );
    marks.miss(SHORTEST, if is_found { partial } else { 0.0 }, mistake, "a shortest path", "no legal path");
    marks.picture = picture(&shown.squares, if moves > 0 { Some(last) } else { None })
        .filter(|_| has_marks)
        .or(marks.picture.take());
    None
}

/// Each move between cells crosses two squares.
fn walked(start: Square, steps: &[Step]) -> Vec<Point> {
    let onward = steps.iter().flat_map(|step| [step; 2]).scan(start.point(), |at, step| {
        *at = (at.0 + step.0, at.1 + step.1);
        Some(*at)
    });
    [start.point()].into_iter().chain(onward).collect()
}

/// The moves with each common confusion of directions undone. The words complete a sentence whose subject is the path.
fn mirror_images(steps: &[Step]) -> [(&'static str, Vec<Step>); 5] {
    let each = |change: fn(Step) -> Step| steps.iter().copied().map(change).collect::<Vec<Step>>();
    let opposite = each(|(down, right)| (-down, -right));
    [
        ("runs from the goal back to the start", opposite.iter().rev().copied().collect()),
        ("names each move by its opposite", opposite),
        ("has north and south the wrong way round", each(|(down, right)| (-down, right))),
        ("has east and west the wrong way round", each(|(down, right)| (down, -right))),
        ("takes rows for columns", each(|(down, right)| (right, down))),
    ]
}
