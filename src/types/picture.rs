//! A maze with a walk on it, stored so that reports can draw it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::maze::{Maze, Moves, Square, Symbols};

/// What a stored picture's squares hold, whatever the assignment's own symbols.
pub const START: char = '@';
pub const GOAL: char = '#';
pub const BLANK: char = ' ';
const WALL: char = '+';

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Picture {
    /// One string a row. A space is open, `@` is the start, `#` the goal, and the rest is wall.
    pub maze: Vec<String>,
    /// The true path from start to goal. Empty where a maze has no goal.
    pub path: Trail,
    /// The squares that the submission reached, in order. It jumps where a search went back.
    pub walk: Trail,
    /// The squares that a model search expands, in order, where the walk is an order of expansion.
    #[serde(default, skip_serializing_if = "Trail::is_empty")]
    pub model_walk: Trail,
    /// The line of the source that came to each square of the walk.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<WalkLines>,
    /// The path that the submission gave, as far as it is legal.
    #[serde(default, skip_serializing_if = "Trail::is_empty")]
    pub answer: Trail,
    /// The row and the column to which that path then goes by a step that is not legal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bad_step: Option<(isize, isize)>,
    /// The start or the goals that are walls.
    #[serde(default, skip_serializing_if = "Trail::is_empty")]
    pub blocked: Trail,
    /// What costs more than 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub costs: Vec<Cost>,
    /// Where the walk went wrong.
    pub wrong_at: Option<Square>,
    /// How to show it, where that is not as it is stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub legend: Option<Legend>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WalkLines {
    pub file: String,
    /// With a space between them, to keep results small. 0 stands for one that is not known.
    pub numbers: String,
}

/// The cost of a move between two squares, or of entering one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Cost(pub Trail, pub u8);

/// An assignment's own symbols and moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Legend {
    pub wall: char,
    pub start: char,
    pub goal: char,
    pub moves: Moves,
    /// Whether the student counts cells, which are the squares in odd rows and columns.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_cells: bool,
}

impl Picture {
    /// The walls alone.
    pub fn of(maze: &Maze) -> Picture {
        Picture { maze: Symbols::unmarked(WALL, BLANK).draw(maze).lines(), ..Picture::default() }
    }

    /// The walls and the ends, to be shown in `symbols`.
    pub fn in_symbols(maze: &Maze, symbols: &Symbols) -> Picture {
        let stored = Symbols::marked(WALL, BLANK, START, GOAL);
        let (start, goal) = (symbols.start.unwrap_or('S'), symbols.goal.unwrap_or('E'));
        let legend = Legend { wall: symbols.wall, start, goal, moves: maze.moves, in_cells: maze.in_cells };
        let of_squares = maze.costs.squares.iter().map(|(square, cost)| Cost(Trail(vec![*square]), *cost));
        let of_moves = maze.costs.moves.iter().map(|((one, other), cost)| Cost(Trail(vec![*one, *other]), *cost));
        let costs = of_squares.chain(of_moves).collect();
        let is_wall = |end: &Square| end.0 < maze.rows() && end.1 < maze.cols() && !maze.is_open(*end);
        let blocked = Trail(maze.goals.iter().copied().chain([maze.start]).filter(is_wall).collect());
        Picture { maze: stored.draw(maze).lines(), costs, blocked, legend: Some(legend), ..Picture::default() }
    }

    /// The same maze with the model's search on it, if that is known.
    pub fn of_model(&self) -> Option<Picture> {
        let (walk, model_walk) = (self.model_walk.clone(), Trail::default());
        (!walk.is_empty()).then(|| Picture {
            walk,
            model_walk,
            wrong_at: None,
            lines: None,
            answer: Trail::default(),
            bad_step: None,
            ..self.clone()
        })
    }

    /// The character to show for a stored one.
    pub fn shown(&self, stored: char) -> char {
        match (self.legend, stored) {
            (None, _) | (_, BLANK) => stored,
            (Some(legend), START) => legend.start,
            (Some(legend), GOAL) => legend.goal,
            (Some(legend), _) => legend.wall,
        }
    }
}

/// Squares in order, stored as "row,column row,column" to keep results small.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub struct Trail(pub Vec<Square>);

impl Trail {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Trail> for String {
    fn from(trail: Trail) -> String {
        let squares = trail.0.iter().map(|Square(row, col)| format!("{row},{col}"));
        squares.collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Trail {
    type Error = String;

    fn try_from(text: String) -> Result<Trail, String> {
        let squares = text.split_whitespace().map(str::parse);
        squares.collect::<Result<_, _>>().map(Trail)
    }
}
