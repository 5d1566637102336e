//! Argument slots: the things that a case can hand to a function, by the names that rubrics use.

use serde_json::Value;

use crate::engine::read::alphabet::{Alphabet, DIRECTIONS};
use crate::maze::{Grid, Maze, Point, Size, Square, Step, cells, estimate};
use crate::rubric::{Invalid, MOST_ARGUMENTS};
use crate::runtime::{Argument, MAZE_FILE};
use crate::text::count;

/// All that one case has to offer.
#[derive(Clone, Default)]
pub struct Input {
    pub drawing: Option<Grid>,
    /// What the drawing shows, where the case is a maze to search.
    pub maze: Option<Maze>,
    /// The rows and columns that are asked for, or that the drawing has. Prompts are answered with it too.
    pub size: Size,
    /// Whether the assignment's programs ask for the width before the height.
    pub width_first: bool,
    pub start: Point,
    pub goal: Point,
    /// The move that led to `start`.
    pub step: Step,
    /// The wall and the open square to draw with.
    pub characters: [char; 2],
    /// Whether a maze that is to be drawn need not be perfect.
    pub may_loop: bool,
    /// What a generator is told to draw it from.
    pub seed: u32,
    /// Text to give in place of a drawing, which need not be a maze.
    pub text: Option<String>,
    /// Those that one of a part's `calls` spells out.
    pub arguments: Vec<Argument>,
    /// Whether the question is how many steps it takes, and not what it answers.
    pub asks_for_steps: bool,
}

impl Input {
    pub fn of_size(size: Size, width_first: bool) -> Input {
        Input { size, width_first, ..Input::default() }
    }

    pub fn of_drawing(drawing: &Grid) -> Input {
        Input { drawing: Some(drawing.clone()), size: drawing.size(), ..Input::default() }
    }

    pub fn is_in_cells(&self) -> bool {
        self.maze.as_ref().is_some_and(|maze| maze.in_cells)
    }

    /// The row and column by which the student knows a square.
    pub fn point_of(&self, square: Square) -> Point {
        self.maze.as_ref().map_or(square, |maze| maze.known_as(square)).point()
    }

    /// A list of rows, with a value for each square.
    fn table(&self, value: impl Fn(&Maze, Square) -> Value) -> Argument {
        let row = |maze: &Maze, row| (0..maze.cols()).map(|col| value(maze, Square(row, col))).collect::<Value>();
        given(self.maze.iter().flat_map(|maze| (0..maze.rows()).map(|at| row(maze, at))).collect::<Value>())
    }

    fn symbol_at(&self, point: Point) -> Argument {
        let symbol = self.drawing.as_ref().zip(Square::at(point)).and_then(|(drawing, square)| drawing.get(square));
        given(symbol.map(String::from))
    }

    pub fn lines(&self) -> Vec<String> {
        match &self.text {
            Some(text) => text.lines().map(String::from).collect(),
            None => self.drawing.as_ref().map_or(Vec::new(), Grid::lines),
        }
    }

    /// The maze as a file holds it.
    pub fn file_text(&self) -> Option<String> {
        self.text.clone().or(self.drawing.as_ref().map(ToString::to_string))
    }

    /// Completes "it fails on".
    pub fn in_words(&self) -> String {
        match &self.arguments[..] {
            [] => format!("a maze of {}x{}", self.size.0, self.size.1),
            arguments => {
                format!("the call {:.200}", Value::from_iter(arguments.iter().map(Argument::value)).to_string())
            }
        }
    }
}

/// How a drawing is turned into Python values.
#[derive(Clone, Debug, PartialEq)]
pub struct ArgumentEncoding {
    /// In a list of lists, the value for each character that does not stand for itself.
    pub values: Vec<(char, Value)>,
    /// In one string, what stands between rows. None for a function that wants lists even there.
    pub line_break: Option<&'static str>,
    pub leading_break: bool,
    pub final_break: bool,
}

impl ArgumentEncoding {
    pub const PLAIN: ArgumentEncoding =
        ArgumentEncoding { values: Vec::new(), line_break: Some("\n"), leading_break: false, final_break: true };

    pub fn numbers() -> ArgumentEncoding {
        ArgumentEncoding {
            values: ('0'..='9').zip(0..).map(|(digit, number)| (digit, number.into())).collect(),
            ..ArgumentEncoding::PLAIN
        }
    }

    pub fn value(&self, symbol: char) -> Value {
        let spelled = self.values.iter().find(|(known, _)| *known == symbol);
        spelled.map_or_else(|| symbol.to_string().into(), |(_, value)| value.clone())
    }

    pub fn lists(&self, input: &Input) -> Value {
        input.lines().iter().map(|line| line.chars().map(|symbol| self.value(symbol)).collect::<Value>()).collect()
    }

    pub fn text(&self, input: &Input) -> Value {
        let Some(between) = self.line_break else { return self.lists(input) };
        let [before, after] = [self.leading_break, self.final_break].map(|has| between.repeat(has.into()));
        format!("{before}{}{after}", input.lines().join(between)).into()
    }
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub name: &'static str,
    /// What it is, in a sentence.
    pub words: &'static str,
    pub fill: fn(&Input, &ArgumentEncoding) -> Argument,
}

impl PartialEq for Slot {
    fn eq(&self, other: &Slot) -> bool {
        self.name == other.name
    }
}

impl Slot {
    pub fn is_spelled_out(&self) -> bool {
        *self == SPELLED_OUT[0]
    }

    pub fn is_maze(&self) -> bool {
        [GRID, STRINGS, TEXT, WALLS, EXITS].contains(self)
    }
}

pub fn given(value: impl Into<Value>) -> Argument {
    Argument::Value(value.into())
}

fn pair(first: impl Into<Value>, second: impl Into<Value>) -> Argument {
    Argument::Tuple(vec![first.into(), second.into()])
}

fn cost_of_entering(maze: &Maze, square: Square) -> Value {
    maze.costs.squares.get(&square).map_or(1, |cost| *cost).into()
}

fn exits(maze: &Maze, from: Square) -> Value {
    let names = Alphabet::new(&DIRECTIONS, maze.moves);
    let exit = |to: Square| serde_json::json!([names.name(from.step_to(to)), to.0, to.1, maze.costs.of(from, to)]);
    if maze.is_open(from) { maze.exits(from).map(exit).collect() } else { Value::Array(Vec::new()) }
}

/// Declares slots as `NAME: "name", "words", fill;`.
macro_rules! slots {
    ($($name:ident: $key:literal, $words:literal, $fill:expr;)*) => {
        $(pub const $name: $crate::engine::invoke::slots::Slot =
            $crate::engine::invoke::slots::Slot { name: $key, words: $words, fill: $fill };)*
    };
}
pub(crate) use slots;

slots! {
    GRID: "grid", "the maze as a list of lists", |input, encoding| match encoding.values.is_empty() {
        true => Argument::Lists(input.lines()),
        false => given(encoding.lists(input)),
    };
    STRINGS: "strings", "the maze as a list of strings", |input, _| given(input.lines());
    TEXT: "text", "the maze as one string", |input, encoding| given(encoding.text(input));
    ROWS: "rows", "the number of rows", |input, _| given(input.size.0);
    COLS: "cols", "the number of columns", |input, _| given(input.size.1);
    HEIGHT: "height", "the height", ROWS.fill;
    WIDTH: "width", "the width", COLS.fill;
    SIZE: "size", "the size as (rows, columns)", |input, _| pair(input.size.0, input.size.1);
    START: "start", "the start as (row, column)", |input, _| pair(input.start.0, input.start.1);
    GOAL: "goal", "the goal as (row, column)", |input, _| pair(input.goal.0, input.goal.1);
    START_XY: "start-xy", "the start as (column, row)", |input, _| pair(input.start.1, input.start.0);
    GOAL_XY: "goal-xy", "the goal as (column, row)", |input, _| pair(input.goal.1, input.goal.0);
    START_ROW: "start-row", "a row to start from", |input, _| given(input.start.0);
    START_COL: "start-col", "a column to start from", |input, _| given(input.start.1);
    GOAL_ROW: "goal-row", "the goal's row", |input, _| given(input.goal.0);
    GOAL_COL: "goal-col", "the goal's column", |input, _| given(input.goal.1);
    STEP_ROW: "step-row", "the step in rows", |input, _| given(input.step.0);
    STEP_COL: "step-col", "the step in columns", |input, _| given(input.step.1);
    CHARACTERS: "characters", "a pair of characters", |input, _| pair(input.characters[0].to_string(), input.characters[1].to_string());
    WALL: "wall", "the character for walls", |input, _| given(input.characters[0].to_string());
    OPEN: "open", "the character for open squares", |input, _| given(input.characters[1].to_string());
    FILE: "file", "the name of the maze's file", |_, _| given(MAZE_FILE);
    WALLS: "walls", "each cell's walls", |input, _| given(input.maze.as_ref().map(cells::walls));
    GOALS: "goals", "the goals as (row, column)", |input, _| {
        Argument::Pairs(input.maze.iter().flat_map(|maze| &maze.goals).map(|goal| input.point_of(*goal)).collect())
    };
    COSTS: "costs", "the cost of entering each square", |input, _| input.table(cost_of_entering);
    EXITS: "exits", "the moves from each square", |input, _| input.table(exits);
    ESTIMATES: "estimates", "each square's distance from the goal", |input, _| input.table(|maze, at| estimate(maze, at).into());
    START_SYMBOL: "start-symbol", "the character that marks the start", |input, _| input.symbol_at(input.start);
    GOAL_SYMBOL: "goal-symbol", "the character that marks the goal", |input, _| input.symbol_at(input.goal);
    SEED: "seed", "a seed", |input, _| given(input.seed);
    PERFECT: "perfect", "whether the maze must be perfect", |input, _| given(!input.may_loop);

    SIZE_XY: "size-xy", "the size as (columns, rows)", |input, _| pair(input.size.1, input.size.0);
    EMPTY_TEXT: "empty-text", "an empty string", |_, _| given("");
    EMPTY_LIST: "empty-list", "an empty list", |_, _| given(Vec::<Value>::new());
    PREVIOUS: "previous", "what the function before it returned", |_, _| Argument::Previous;
    COMMAND_LINE: "command-line", "a command line", |input, _| {
        given(["maze.py".to_string(), input.size.0.to_string(), input.size.1.to_string()].to_vec())
    };
}

/// Those that a rubric can name. The rest are for adapting to a student's own parameters.
pub const NAMED: [Slot; 31] = [
    GRID,
    STRINGS,
    TEXT,
    ROWS,
    COLS,
    HEIGHT,
    WIDTH,
    SIZE,
    START,
    GOAL,
    START_XY,
    GOAL_XY,
    START_ROW,
    START_COL,
    GOAL_ROW,
    GOAL_COL,
    STEP_ROW,
    STEP_COL,
    CHARACTERS,
    WALL,
    OPEN,
    FILE,
    WALLS,
    GOALS,
    COSTS,
    EXITS,
    ESTIMATES,
    SEED,
    PERFECT,
    START_SYMBOL,
    GOAL_SYMBOL,
];

/// The slot that a rubric calls `name` at the key `at`.
pub fn named(name: &str, at: &str) -> Result<Slot, Invalid> {
    let unknown = || Invalid::unknown(at, name, NAMED.map(|slot| slot.name));
    NAMED.into_iter().find(|slot| slot.name == name).ok_or_else(unknown)
}

/// Those of a part's `calls`, in order.
pub const SPELLED_OUT: [Slot; MOST_ARGUMENTS] = {
    const fn nth<const PLACE: usize>() -> Slot {
        Slot { name: "argument", words: "an argument", fill: |input, _| input.arguments[PLACE].clone() }
    }
    [
        nth::<0>(),
        nth::<1>(),
        nth::<2>(),
        nth::<3>(),
        nth::<4>(),
        nth::<5>(),
        nth::<6>(),
        nth::<7>(),
        nth::<8>(),
        nth::<9>(),
        nth::<10>(),
        nth::<11>(),
    ]
};

/// Such as "the maze as one string, then the number of rows".
pub fn in_words(slots: &[Slot]) -> String {
    match slots.iter().map(|slot| slot.words).collect::<Vec<_>>()[..] {
        [] => "no parameters".into(),
        _ if slots[0].is_spelled_out() => count(slots.len(), "argument"),
        [only] => format!("only {only}"),
        [ref earlier @ .., last] => format!("{}, then {last}", earlier.join(", ")),
    }
}
