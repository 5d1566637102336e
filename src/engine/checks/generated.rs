//! Is a maze that a student drew the size asked for, solvable, in one piece and free of loops?

use crate::engine::cases::GeneratorCase;
use crate::engine::feedback::*;
use crate::engine::read::drawing::Drawing;
use crate::engine::read::values::Shape;
use crate::engine::score::CaseMarks;
use crate::engine::task::Context;
use crate::maze::{Grid, Maze, Pieces, Size, Square, Symbols, breadth_first, cells, loop_through, open_room_share};
use crate::text;
use crate::types::{Picture, Trail};

pub const SIZE: &str = "size";
pub const SOLVABLE: &str = "solvable";
pub const CONNECTED: &str = "connected";
pub const PERFECT: &str = "perfect";
pub const VARIES: &str = "varies";
pub const REPEATABLE: &str = "repeatable";

/// Beyond this share of its squares out of sight of any wall, it is a field.
const MOST_OPEN_ROOM: f64 = 0.5;
/// With less than this share of its squares open, it is solid rock with a way through at most.
const LEAST_OPEN: f64 = 0.2;

impl GeneratorCase {
    /// Those of `checks` that it tests.
    pub fn tested(&self, checks: &[&'static str]) -> Vec<&'static str> {
        checks.iter().copied().filter(|check| !self.may_loop || *check != PERFECT).collect()
    }
}

/// Such as "a maze of 9x15". Programs are often told the width first, so for them it is spelled out.
pub fn wanted(context: Context, case: &GeneratorCase) -> String {
    let ((rows, cols), loops) = (case.size, if case.may_loop { ", which may have loops" } else { "" });
    match context.is_program() {
        true => format!("a maze {cols} wide and {rows} high{loops}"),
        false => format!("a maze of {rows}x{cols}{loops}"),
    }
}

/// What the student would call a square.
pub fn place(context: Context, maze: &Maze, square: Square) -> String {
    let Square(row, col) = cells::cell_of(square);
    match (maze.in_cells, context.is_program()) {
        (true, true) => format!("the cell at x {col}, y {row}"),
        (true, false) => format!("the cell in row {row}, column {col}"),
        (false, _) => square.to_string(),
    }
}

pub fn size(context: Context, marks: &mut CaseMarks, drawing: &Drawing, asked @ (rows, cols): Size) {
    if drawing.size() == Some(asked) {
        return marks.pass(SIZE);
    }
    let (asked, got) = match (context.is_program(), drawing.size()) {
        (true, Some((high, wide))) => {
            (format!("{cols} wide and {rows} high"), format!("one {wide} wide and {high} high"))
        }
        (true, None) => (format!("{cols} wide and {rows} high"), Shape::of(drawing.widths()).to_string()),
        (false, _) => (format!("of {rows}x{cols}"), Shape::of(drawing.widths()).to_string()),
    };
    let mistake = WRONG_SIZE.says(format!("Asked for a maze {asked}, it drew {got}.")).in_answer();
    marks.miss(SIZE, 0.0, mistake, asked.trim_start_matches("of "), got.trim_start_matches("one "));
}

/// The symbols that a drawing uses, if it has a wall and an open square and they are not the rubric's.
pub fn own_symbols(grid: &Grid, asked: &Symbols) -> Option<Symbols> {
    let (_, stranger) = asked.stranger(grid)?;
    let mut common: Vec<char> = grid.squares().collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    common.sort_by_key(|symbol| std::cmp::Reverse(grid.count(*symbol)));
    let [first, second, ..] = common[..] else { return None };
    let as_wall = |wall, open| Symbols { wall, open, ..*asked };
    let joined = |symbols: &Symbols| {
        let pieces = Pieces::of(&symbols.read(grid, crate::maze::Moves::Four));
        (
            symbols.wall == asked.wall || symbols.open == asked.open,
            pieces.cut_off.is_empty(),
            grid.squares().next_back() == Some(symbols.wall),
        )
    };
    let own = [as_wall(second, first), as_wall(first, second)].into_iter().max_by_key(joined)?;
    [first, second].contains(&stranger).then_some(own)
}

pub fn properties(context: Context, marks: &mut CaseMarks, maze: &Maze, symbols: &Symbols, case: &GeneratorCase) {
    let (open, partial) = (maze.open_squares().count(), context.credit.partial);
    let no_maze = match open as f64 / maze.area() as f64 {
        share if share < LEAST_OPEN => Some("nearly all wall"),
        _ => (open_room_share(maze) > MOST_OPEN_ROOM).then_some("an open field"),
    };
    if let Some(what) = no_maze {
        let mistake = NOT_A_MAZE.says(format!("What it drew is {what}.")).in_answer();
        let lost = case.tested(&[SOLVABLE, CONNECTED, PERFECT]);
        *marks = marks.clone().fail(&lost, &mistake, "corridors between walls", what);
        return;
    }
    // A case has one picture, which must show what cost it marks.
    let show = |marks: &mut CaseMarks, check: &str, walk: &[Square], wrong_at| {
        if context.part.has_marks_for(check) {
            marks.picture =
                Some(Picture { walk: Trail(walk.to_vec()), wrong_at, ..Picture::in_symbols(maze, symbols) });
        }
    };
    let (pieces, search) = (Pieces::of(maze), breadth_first(maze));
    let joined = pieces.largest.len() as f64 / open as f64;
    let counts = |square: &Square| !maze.in_cells || cells::is_cell(*square);
    let (all, apart) = (maze.open_squares().filter(counts).count(), pieces.cut_off.iter().copied().filter(counts));
    let first_apart = apart.clone().next();
    let cut_off = first_apart.map(|square| {
        let (count, things) = (apart.clone().count(), if maze.in_cells { "cells" } else { "open squares" });
        CUT_OFF.says(format!(
            "{count} of its {all} {things} are cut off from the rest, such as {}.",
            place(context, maze, square)
        ))
    });
    match (pieces.loops.first(), &cut_off) {
        _ if case.may_loop => {}
        (None, None) => marks.pass(PERFECT),
        (None, Some(mistake)) => {
            // It is charged in earnest once: here, unless `connected` has marks of its own.
            let share = joined * if context.part.has_marks_for(CONNECTED) { joined } else { partial };
            marks.miss(PERFECT, share, mistake.clone(), "one way to every square", "no way to some");
            show(marks, PERFECT, &pieces.largest, first_apart);
        }
        (Some(&square), _) => {
            let (count, around) = (pieces.loops.len(), [vec![square], loop_through(maze, square)].concat());
            let square = around.iter().copied().find(counts).unwrap_or(square);
            let mistake = LOOPS.says(format!(
                "The maze has {}. One goes through {}.",
                text::count(count, "loop"),
                place(context, maze, square)
            ));
            let share = partial * joined * (1.0 - 4.0 * count as f64 / open as f64).max(0.0);
            marks.miss(PERFECT, share, mistake, "no loops", text::count(count, "loop"));
            show(marks, PERFECT, &around, Some(square));
        }
    }
    match cut_off {
        None => marks.pass(CONNECTED),
        Some(mistake) => {
            let got = format!("{} joined", all - apart.count());
            marks.miss(CONNECTED, partial * joined, mistake, format!("all {all} joined"), got);
            show(marks, CONNECTED, &pieces.largest, first_apart);
        }
    }
    if search.path.is_empty() {
        let why = match maze.goals.first() {
            None => "has no goal",
            Some(_) if !maze.is_open(maze.start) => "has a wall where its start should be",
            Some(goal) if !maze.is_open(*goal) => "has a wall where its goal should be",
            Some(_) => "has no path from its start to its goal",
        };
        marks.miss(SOLVABLE, 0.0, UNSOLVABLE.says(format!("The maze {why}.")), "a path", "none");
        show(marks, SOLVABLE, &search.visited, None);
    } else {
        marks.pass(SOLVABLE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::task::tests::in_context;
    use crate::maze::drawn;

    const SYMBOLS: Symbols = Symbols::marked('#', '.', 'S', 'E');

    fn missed(rows: &str) -> Vec<&'static str> {
        let mut marks = CaseMarks::default();
        in_context(&[CONNECTED], |context| {
            properties(context, &mut marks, &drawn(rows), &SYMBOLS, &GeneratorCase::default())
        });
        [SOLVABLE, CONNECTED, PERFECT].into_iter().filter(|check| marks.missed(check)).collect()
    }

    #[test]
    fn each_property_is_judged_apart() {
        assert!(missed("S.. ##. E..").is_empty());
        assert_eq!(missed("S.. .#. E.."), [PERFECT]);
        assert_eq!(missed("S.E ### .#."), [CONNECTED, PERFECT]);
        assert_eq!(missed("S... .... ...E"), [SOLVABLE, CONNECTED, PERFECT], "an open field is not a maze");
    }

    #[test]
    fn other_symbols_are_worked_out() {
        let own = own_symbols(&Grid::parse("XXXXX\nXS  X\nXXX X\nXE  X\nXXXXX").unwrap(), &SYMBOLS).unwrap();
        assert_eq!((own.wall, own.open), ('X', ' '));
        assert_eq!(own_symbols(&Grid::parse("S.#\n#.E").unwrap(), &SYMBOLS), None);
    }
}
