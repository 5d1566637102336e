//! A maze to search, with a reference search of it.

use serde_json::Value;

use crate::engine::invoke::slots::Input;
use crate::engine::task::{Expected, Fixture};
use crate::maze::{
    BestFirst, Grid, Maze, Search, Square, Symbols, breadth_first, cells, depth_first, has_longer_route,
};
use crate::types::{Picture, Trail};

/// The search that a part asks for, which progress is measured against and which pictures show.
#[derive(Clone, Copy, PartialEq)]
pub enum Reference {
    Breadth,
    Depth,
    Cheapest,
    /// A*.
    Guided,
}

impl Reference {
    pub fn counts_costs(self) -> bool {
        matches!(self, Reference::Cheapest | Reference::Guided)
    }

    fn search(self, maze: &Maze) -> Search {
        match self {
            Reference::Breadth => breadth_first(maze),
            Reference::Depth => depth_first(maze, maze.moves.steps()),
            _ => BestFirst { guided: self == Reference::Guided, hasty: false }.search(maze),
        }
    }
}

#[derive(Clone)]
pub struct Puzzle {
    pub title: String,
    pub maze: Maze,
    /// As the student is given it.
    pub drawing: Grid,
    pub search: Search,
    /// Whether a search could find a way that is not a shortest one.
    pub has_choice: bool,
    /// The maze with nothing drawn on it.
    pub backdrop: Picture,
    /// What feedback calls the start and the goal.
    pub start_name: String,
    pub goal_name: String,
    /// What the model solution answers, in a part that is marked against that, once it has been asked.
    pub model_answer: Option<Value>,
}

impl Puzzle {
    /// In an assignment's own symbols.
    pub fn of(maze: Maze, symbols: &Symbols, reference: Reference) -> Puzzle {
        let name = |symbol: Option<char>, words: &str| {
            symbol.filter(|symbol| *symbol != ' ' && !symbol.is_ascii_digit()).map_or(words.into(), String::from)
        };
        Puzzle {
            title: String::new(),
            drawing: symbols.draw(&maze),
            search: reference.search(&maze),
            has_choice: has_longer_route(&maze),
            backdrop: Picture::in_symbols(&maze, symbols),
            start_name: name(symbols.start, "the start"),
            goal_name: name(symbols.goal, "the goal"),
            model_answer: None,
            maze,
        }
    }

    pub fn has_path(&self) -> bool {
        !self.search.path.is_empty()
    }

    /// The goal that the reference search reaches, or else the first.
    pub fn goal(&self) -> Square {
        self.search.path.last().or(self.maze.goals.first()).copied().unwrap_or_default()
    }

    pub fn input(&self) -> Input {
        let input = Input { maze: Some(self.maze.clone()), size: self.size(), ..Input::of_drawing(&self.drawing) };
        Input { start: input.point_of(self.maze.start), goal: input.point_of(self.goal()), ..input }
    }

    /// As the student counts it.
    fn size(&self) -> (usize, usize) {
        if self.maze.in_cells { cells::size(&self.maze) } else { self.drawing.size() }
    }

    /// As a maze file has it.
    pub fn text(&self) -> String {
        format!("{}{}", self.drawing, self.maze.costs)
    }

    /// The squares that the reference search expands, in order.
    pub fn model_walk(&self) -> Trail {
        Trail([self.maze.start].iter().chain(&self.search.visited).chain(self.search.path.last()).copied().collect())
    }

    pub fn picture(&self, walk: Vec<Square>, wrong_at: Option<Square>) -> Picture {
        Picture { path: Trail(self.search.path.clone()), walk: Trail(walk), wrong_at, ..self.backdrop.clone() }
    }

    pub fn fixture(&self, expected: Expected) -> Fixture {
        let picture = self.picture(self.search.visited.clone(), None);
        Fixture { title: self.title.clone(), maze: self.text(), expected, picture }
    }

    pub fn titled(self, what: &str) -> Puzzle {
        let (rows, cols) = self.size();
        Puzzle { title: format!("{rows}x{cols}, {what}"), ..self }
    }
}

#[cfg(test)]
impl Puzzle {
    /// Rows of `#`, `.`, `S` and `E`, with spaces between them.
    pub fn drawn(rows: &str) -> Puzzle {
        let maze = crate::maze::drawn(rows);
        let symbols = Symbols::marked('#', '.', 'S', 'E');
        Puzzle::of(maze, &symbols, Reference::Breadth)
    }
}
