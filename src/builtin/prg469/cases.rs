//! The handout's mazes, and what each kind of case asks of them.

use anyhow::{Result, bail, ensure};

use super::counts;
use super::generator::{self, BLANK, ENTRANCE, SYMBOLS};
use crate::engine::cases::{Puzzle, Source};
use crate::maze::{Grid, Moves, Random, Size, Step, depth_first};
use crate::types::Picture;

/// A recursive solution that never returns from a dead end must stay within Python's recursion limit.
const MOST_SEARCHES: usize = 900;
/// Well beyond any sensible tolerance on the count.
const CLEAR_DIFFERENCE: usize = 4;

/// The handout's generator, and its search, which tries these steps in turn.
pub struct Handout(pub [Step; 2]);

type Test = fn(&Puzzle, &Handout) -> bool;

const KINDS: [(&str, &str, Test); 9] = [
    ("any", "any maze", |_, _| true),
    ("goal-beside-start", "the goal beside the start", |puzzle, _| puzzle.search.path.len() == 2),
    ("no-backtracking", "a long path with no backtracking", |puzzle, _| {
        puzzle.search.dead_ends == 0 && puzzle.search.path.len() > puzzle.maze.rows().min(puzzle.maze.cols()) * 2 / 3
    }),
    ("one-dead-end", "one dead end", |puzzle, _| needs_search(puzzle, 1) && puzzle.search.dead_ends == 1),
    ("backtracking", "several dead ends", |puzzle, _| needs_search(puzzle, 3)),
    ("deep-backtracking", "deep backtracking", |puzzle, _| {
        needs_search(puzzle, puzzle.maze.area() / 60) && puzzle.search.visited.len() > 4 * puzzle.search.path.len()
    }),
    ("goal-by-right-wall", "the goal by the right wall", |puzzle, _| {
        needs_search(puzzle, 1) && puzzle.goal().1 + 3 >= puzzle.maze.cols()
    }),
    ("doubled-row", "a search through the doubled row", |puzzle, handout| {
        puzzle.search.visited.iter().any(|square| square.0 + 2 == puzzle.maze.rows()) && handout.needs_mask(puzzle)
    }),
    ("doubled-column", "a search through the doubled column", |puzzle, handout| {
        puzzle.search.visited.iter().any(|square| square.1 + 2 == puzzle.maze.cols()) && handout.needs_mask(puzzle)
    }),
];

/// Whether it takes a real search, and not a run along the top row or the first column.
fn needs_search(puzzle: &Puzzle, dead_ends: usize) -> bool {
    let (goal, search) = (puzzle.goal(), &puzzle.search);
    goal.0 > 1 && goal.1 > 1 && search.dead_ends >= dead_ends && search.visited.len() <= MOST_SEARCHES
}

fn with_backdrop(puzzle: Puzzle) -> Puzzle {
    Puzzle { backdrop: Picture { maze: puzzle.drawing.lines(), ..Picture::default() }, ..puzzle }
}

impl Handout {
    /// Its search has no path if the drawing has none.
    pub fn puzzle(&self, drawing: Grid) -> Puzzle {
        with_backdrop(self.searched(drawing))
    }

    /// With no backdrop, since most of the mazes that are drawn are thrown away.
    fn searched(&self, drawing: Grid) -> Puzzle {
        let maze = SYMBOLS.read(&drawing, Moves::Two);
        Puzzle {
            title: String::new(),
            search: depth_first(&maze, &self.0),
            has_choice: false,
            backdrop: Picture::default(),
            start_name: generator::START.into(),
            goal_name: generator::GOAL.into(),
            model_answer: None,
            maze,
            drawing,
        }
    }

    fn needs_mask(&self, puzzle: &Puzzle) -> bool {
        needs_search(puzzle, 1)
            && counts::without_mask(&puzzle.maze, self.0) >= puzzle.search.visited.len() + CLEAR_DIFFERENCE
    }

    /// A staff maze must keep the handout's promises, or a right solution could fail on it.
    pub fn vet(&self, Puzzle { maze, drawing, search, .. }: &Puzzle) -> Result<()> {
        ensure!(maze.start == ENTRANCE, "it needs one '@', at {ENTRANCE}");
        if let Some(odd) = drawing.squares().find(|square| !" |-+@#".contains(*square)) {
            bail!("it holds {odd:?}, and walls are drawn with '|', '-' and '+'");
        }
        let is_edge = |square: &crate::maze::Square| {
            [0, maze.rows() - 1].contains(&square.0) || [0, maze.cols() - 1].contains(&square.1)
        };
        if let Some(gap) = maze.open_squares().filter(is_edge).find(|square| *square != ENTRANCE) {
            bail!("its outer wall has a gap at {gap}");
        }
        ensure!(
            depth_first(maze, &[self.0[1], self.0[0]]).path == search.path,
            "it has more than one route from '@' to '#'"
        );
        Ok(())
    }
}

pub fn blanks(puzzle: &Puzzle) -> usize {
    puzzle.drawing.count(BLANK)
}

impl Source for Handout {
    fn kinds(&self) -> Vec<(&'static str, &'static str)> {
        KINDS.map(|(name, title, _)| (name, title)).into()
    }

    fn draw(&self, kind: &str, (rows, cols): Size, random: &mut Random) -> Result<Option<Puzzle>> {
        let is_odd = kind == "doubled-row" && rows % 2 == 1 || kind == "doubled-column" && cols % 2 == 1;
        ensure!(!is_odd, "only an even size is doubled, so no maze of {rows}x{cols} tests \"{kind}\"");
        let puzzle = self.searched(generator::generate(rows, cols, random)?);
        Ok(KINDS.iter().any(|(name, _, holds)| *name == kind && holds(&puzzle, self)).then(|| with_backdrop(puzzle)))
    }

    fn parse(&self, text: &str) -> Result<Puzzle> {
        let drawing = Grid::parse(text)?;
        SYMBOLS.check_ends(&drawing)?;
        let puzzle = self.puzzle(drawing);
        ensure!(puzzle.has_path(), "the maze has no route from '@' to '#' that moves only right and down");
        Ok(puzzle)
    }

    fn fallback(&self) -> &'static str {
        "backtracking"
    }
}
