//! Draw a maze of cells, each with its own four walls. A whole program may also give its ends, and a path.

use serde_json::Value;

use super::generator::{Generator, MazeKind};
use crate::engine::bind::Caller;
use crate::engine::cases::GeneratorCase;
use crate::engine::cases::check_area;
use crate::engine::checks::cell_path::{self, ENDS, OwnMaze};
use crate::engine::checks::generated::{self, CONNECTED, PERFECT, SOLVABLE, place};
use crate::engine::checks::path_run::{LEGAL, SHORTEST};
use crate::engine::checks::search::mistakes::WALLS_DISAGREE;
use crate::engine::feedback::NOT_A_MAZE;
use crate::engine::part::AnyTask;
use crate::engine::program::mistakes::{OPEN_BORDER, OTHER_SIDES, OUTPUT_FORM};
use crate::engine::read::cell_file;
use crate::engine::read::drawing::{Drawing, Form};
use crate::engine::read::values::{Symbol, squares};
use crate::engine::score::{CaseMarks, Severity, Slip};
use crate::engine::spec::Spec;
use crate::engine::task::Context;
use crate::maze::{Grid, Maze, Pieces, Size, Square, Symbols, cells};
use crate::rubric::Invalid;
use crate::runtime::Observation;
use crate::text::count;
use crate::types::Picture;

pub const AGREE: &str = "agree";
pub const BORDER: &str = "border";
const ALL_WALLS: char = 'f';
const SYMBOLS: Symbols = Symbols::unmarked('#', ' ');
/// A perfect maze has nearly one wall inside it for each cell. With less than this share of that, it is a field.
const LEAST_WALLS: f64 = 0.3;

/// Its drawing has a hexadecimal digit for each cell.
struct InCells {
    checks: Vec<&'static str>,
    /// How many cells may have all four walls, and so be no part of the maze.
    most_closed: usize,
    /// Whether the maze is followed by its ends and a path.
    is_solved: bool,
}

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    let of_solution = [ENDS, LEGAL, SHORTEST];
    if let Some(check) = of_solution.iter().find(|check| spec.part.has_marks_for(check) && spec.part.program.is_none())
    {
        return Err(Invalid::at(spec.at(format!("marks.{check}")), "this is read from what a whole `program` writes"));
    }
    let mut alike =
        spec.rubric.parts.values().filter(|part| part.program.is_some() && part.program == spec.part.program);
    let is_solved = alike.any(|part| of_solution.iter().any(|check| part.has_marks_for(check)));
    let mut checks = vec![CONNECTED, SOLVABLE, PERFECT, AGREE];
    checks.extend([LEGAL, SHORTEST, BORDER, ENDS].into_iter().filter(|check| spec.part.has_marks_for(check)));
    checks.sort_by_key(|check| !spec.part.has_marks_for(check));
    let roomy = |size: Size| {
        anyhow::ensure!(size.0.min(size.1) >= 3, "a maze to be drawn is at least 3x3 cells");
        check_area(size)
    };
    let most_closed = spec.rubric.maze.as_ref().and_then(|maze| maze.closed_cells).unwrap_or(0);
    Generator::build(spec, InCells { checks, most_closed, is_solved }, Form::Rows, roomy)
}

/// Rows of numbers from 0 to 15, or of hexadecimal digits.
fn read(value: &Value) -> Option<Drawing> {
    let digit = |cell: &Symbol| char::from_digit(cell.parse().ok().or(u32::from_str_radix(cell, 16).ok())?, 16);
    let line =
        |row: &Value| squares(row)?.iter().map(digit).collect::<Option<String>>().filter(|digits| !digits.is_empty());
    let lines: Vec<String> = value.as_array()?.iter().map(line).collect::<Option<_>>()?;
    (!lines.is_empty()).then_some(Drawing { lines, form: Form::Rows })
}

fn walls_of_cells(drawing: &Drawing) -> Vec<Vec<u8>> {
    let bits = |line: &String| line.chars().filter_map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    drawing.grid(ALL_WALLS).lines().iter().map(bits).collect()
}

fn picture(maze: &Maze) -> Picture {
    Picture::in_symbols(maze, &SYMBOLS)
}

impl InCells {
    /// The maze with each disputed wall closed, and with each open. None if it is no maze.
    fn judge_walls(
        &self,
        context: Context,
        marks: &mut CaseMarks,
        drawing: &Drawing,
        case: &GeneratorCase,
    ) -> Option<[Maze; 2]> {
        let walls = walls_of_cells(drawing);
        let reordered = cells::in_other_bits(&walls);
        let walls = reordered.clone().unwrap_or(walls);
        let (mut strict, disputed) = cells::read(&walls);
        if let Some([start, goal]) = case.ends {
            (strict.start, strict.goals) = (cells::square_of(start), vec![cells::square_of(goal)]);
        }
        if context.part.has_marks_for(BORDER) {
            border(context, marks, &walls, &strict);
        }
        let (rows, cols) = cells::size(&strict);
        let inner: Vec<Square> =
            strict.squares().filter(|square| (square.0 + square.1) % 2 == 1 && !strict.is_on_border(*square)).collect();
        let inner_walls = inner.iter().filter(|square| !strict.is_open(**square)).count();
        let is_solid = disputed.is_empty() && inner_walls * 10 > inner.len() * 9;
        if is_solid || (inner_walls as f64) < LEAST_WALLS * ((rows - 1) * (cols - 1)) as f64 {
            let what = if is_solid { "nearly all wall" } else { "an open field" };
            let mistake = NOT_A_MAZE.says(format!("What it drew is {what}.")).in_answer();
            let lost: Vec<_> =
                case.tested(&self.checks).into_iter().filter(|check| ![BORDER, ENDS].contains(check)).collect();
            *marks = marks.clone().fail(&lost, &mistake, "corridors between walls", what);
            return None;
        }
        let between = |(one, other): &(Square, Square)| Square(one.0 + other.0 + 1, one.1 + other.1 + 1);
        let mut lenient = strict.clone();
        disputed.iter().for_each(|pair| lenient.set_open(between(pair), true));
        // One mistake is charged once: the rest is judged on whichever the program is likelier to have meant.
        let meant = [&lenient, &strict].map(|maze| self.without_closed_cells(maze));
        let flaws = |maze: &Maze| {
            let pieces = Pieces::of(maze);
            pieces.loops.len() + pieces.cut_off.len()
        };
        let meant = meant.into_iter().min_by_key(flaws)?;
        generated::properties(context, marks, &meant, &SYMBOLS, case);
        match disputed.first() {
            None if reordered.is_some() => {
                let (message, expected) = match context.is_program() {
                    true => (
                        "Its digits make a maze only if their bits stand for other sides",
                        "a set bit is a wall: N 1, E 2, S 4, W 8",
                    ),
                    false => ("Its cells make a maze only if their walls stand for other sides", "the handout's sides"),
                };
                marks.miss(
                    AGREE,
                    0.0,
                    OTHER_SIDES.says(format!("{message}. It was marked that way.")),
                    expected,
                    "other sides",
                );
            }
            None => marks.pass(AGREE),
            Some(pair @ (one, other)) => {
                let mistake = WALLS_DISAGREE
                    .says(disagreement(&walls, *one, *other, &|cell| place(context, &strict, cells::square_of(cell))));
                marks.miss(AGREE, 0.0, mistake, "no such pair", count(disputed.len(), "such pair"));
                if context.part.has_marks_for(AGREE) {
                    marks.picture = Some(Picture { wrong_at: Some(between(pair)), ..picture(&strict) });
                }
            }
        }
        Some([strict, lenient])
    }

    /// Too many are not a pattern, and count as cut off.
    fn without_closed_cells(&self, maze: &Maze) -> Maze {
        let is_end = |square: &Square| *square == maze.start || maze.is_goal(*square);
        let closed: Vec<Square> =
            maze.open_squares().filter(|square| maze.exits(*square).count() == 0 && !is_end(square)).collect();
        let mut without = maze.clone();
        if closed.len() <= self.most_closed {
            closed.iter().for_each(|cell| without.set_open(*cell, false));
        }
        without
    }
}

fn border(context: Context, marks: &mut CaseMarks, walls: &[Vec<u8>], maze: &Maze) {
    let sides = crate::maze::squares(cells::size(maze)).flat_map(|cell| cells::SIDES.map(|side| (cell, side)));
    let lacking = sides.filter(|(cell, (bit, _))| walls[cell.0][cell.1] & bit == 0);
    let outside = lacking.filter_map(|(cell, (_, step))| Some((cell, cells::square_of(cell).offset(step)?)));
    let gaps: Vec<(Square, Square)> = outside.filter(|(_, side)| maze.is_on_border(*side)).collect();
    let Some((cell, gap)) = gaps.first() else { return marks.pass(BORDER) };
    let message = format!(
        "The border has {}. One is beside {}.",
        count(gaps.len(), "gap"),
        place(context, maze, cells::square_of(*cell))
    );
    marks.miss(BORDER, 0.0, OPEN_BORDER.says(message), "no gaps", gaps.len());
    let mut gapped = maze.clone();
    gaps.iter().for_each(|(_, gap)| gapped.set_open(*gap, true));
    marks.picture = Some(Picture { wrong_at: Some(*gap), ..picture(&gapped) });
}

impl MazeKind for InCells {
    fn checks(&self) -> &[&'static str] {
        &self.checks
    }

    fn read(&self, _: &Caller, seen: &Observation, _: Size) -> Option<Drawing> {
        read(seen.value())
    }

    fn read_output(&self, text: &str, _: Size) -> Option<Drawing> {
        cell_file::drawing(text)
    }

    fn judge(
        &self,
        context: Context,
        marks: &mut CaseMarks,
        drawing: &Drawing,
        (case, text): (&GeneratorCase, &str),
    ) -> Option<Slip> {
        let mazes = self.judge_walls(context, marks, drawing, case);
        if !self.is_solved {
            return None;
        }
        let mut below = cell_file::below(text, drawing);
        below.ends = below.ends.filter(|_| !case.is_told_row_first);
        let asked = case.ends.unwrap_or([Square(0, 0), Square(case.size.0 - 1, case.size.1 - 1)]);
        cell_path::ends(marks, &below, asked, case.is_told_row_first);
        let spelling = mazes.and_then(|[strict, lenient]| {
            cell_path::path(
                context,
                marks,
                OwnMaze { strict: &strict, lenient: &lenient, picture: &picture },
                &below,
                asked,
            )
        });
        let departures: Vec<&str> = below.departures.into_iter().chain(spelling).collect();
        let mistake = OUTPUT_FORM.says(format!("What {} writes {}.", context.who, departures.join(", and ")));
        Some((Severity::Minor, mistake.versus("the handout's layout", format!("it {}", departures.first()?))))
    }

    fn walls(&self, drawing: &Drawing) -> Grid {
        drawing.grid(ALL_WALLS)
    }

    fn squares(&self, drawing: &Drawing) -> Grid {
        SYMBOLS.draw(&cells::read(&walls_of_cells(drawing)).0)
    }
}

/// `second` lies to the east or to the south of `first`, and only one of them has the wall between them.
fn disagreement(walls: &[Vec<u8>], first: Square, second: Square, name: &dyn Fn(Square) -> String) -> String {
    let (bit, side, facing) = if first.0 == second.0 { (2, "east", "west") } else { (4, "south", "north") };
    let (walled, side, open, facing) =
        if walls[first.0][first.1] & bit > 0 { (first, side, second, facing) } else { (second, facing, first, side) };
    format!("There is a wall on the {side} of {}, but none on the {facing} of {}.", name(walled), name(open))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::engine::task::tests::in_context;

    const CHECKS: [&str; 5] = [BORDER, AGREE, SOLVABLE, CONNECTED, PERFECT];

    fn missed(most_closed: usize, walls: Value) -> Vec<&'static str> {
        let (mut marks, kind) =
            (CaseMarks::default(), InCells { checks: CHECKS.into(), most_closed, is_solved: false });
        in_context(&CHECKS, |context| {
            kind.judge_walls(context, &mut marks, &read(&walls).unwrap(), &GeneratorCase::default())
        });
        CHECKS.into_iter().filter(|check| marks.missed(check)).collect()
    }

    #[test]
    fn each_property_of_cells_is_judged_apart() {
        assert!(missed(0, json!([[13, 5, 3], [9, 5, 6], [12, 5, 7]])).is_empty());
        assert_eq!(missed(0, json!(["D53", "956", "CD7"])), [AGREE]);
        assert_eq!(missed(0, json!(["553", "956", "C57"])), [BORDER]);
        assert_eq!(missed(0, json!(["d53", "956", "c7f"])), [SOLVABLE, CONNECTED, PERFECT]);
        assert_eq!(missed(0, json!(["913", "802", "c46"])).len(), 4, "an open field is not a maze");
        assert_eq!(read(&json!([[16]])), None);
    }

    #[test]
    fn a_few_cells_may_be_closed_where_the_rubric_says_so() {
        let ring = json!(["953", "afa", "c7e"]);
        assert_eq!((missed(1, ring.clone()), missed(0, ring)), (vec![], vec![CONNECTED, PERFECT]));
    }

    #[test]
    fn a_disagreement_says_which_cell_has_the_wall() {
        let walls = [vec![2, 0], vec![1, 0]];
        let said = |second| disagreement(&walls, Square(0, 0), second, &|cell| cell.to_string());
        let east = "There is a wall on the east of (0, 0), but none on the west of (0, 1).";
        let north = "There is a wall on the north of (1, 0), but none on the south of (0, 0).";
        assert_eq!([said(Square(0, 1)), said(Square(1, 0))], [east, north]);
    }
}
