//! Draws each kind of case to a rubric's `[maze]` table, and reads mazes that are written to it.

use anyhow::{Context, Result, bail, ensure};

use super::kinds::{Change, Ground, KINDS, Kind, Need, SEVERAL_GOALS};
use super::{CaseSet, Puzzle, Reference, Source};
use crate::engine::invoke::slots::{self, ArgumentEncoding};
use crate::engine::spec::Spec;
use crate::maze::fewest_moves;
use crate::maze::generate::{corridors, scattered};
use crate::maze::{Costs, Maze, Moves, Random, Size, Square, Symbols, breadth_first, cells, shortest_path};
use crate::rubric::{Border, CostsOn, Encoding, Ends, Invalid, MazeRubric};
use crate::text::count;
use crate::types::digest;

const LONGEST_SIDE: usize = 2001;
const MORE_GOALS: usize = 2;
const MOST_GAPS: usize = 3;

/// The mazes of one rubric.
pub struct Mazes {
    pub rubric: MazeRubric,
    pub symbols: Symbols,
    reference: Reference,
    /// Whether a maze in a file may have more than one.
    has_several_goals: bool,
}

impl Mazes {
    pub fn of(spec: &Spec) -> Result<Mazes, Invalid> {
        let rubric = spec.rubric.maze.clone().unwrap_or_default();
        let mut cases = spec.rubric.parts.values().flat_map(|part| &part.cases);
        let has_several_goals = cases.any(|case| case.tests.as_deref() == Some(SEVERAL_GOALS));
        Ok(Mazes { symbols: rubric.symbols()?, rubric, reference: Reference::Breadth, has_several_goals })
    }

    pub fn searched_by(spec: &Spec, reference: Reference) -> Result<Mazes, Invalid> {
        Ok(Mazes { reference, ..Mazes::of(spec)? })
    }

    /// The cases of a part that is given a maze, and must be told where its goal is.
    pub fn generate(spec: &Spec, reference: Reference) -> Result<CaseSet<Mazes>, Invalid> {
        let case_set = Mazes::generate_with_optional_goal(spec, reference)?;
        case_set.source.require_end(spec, &[slots::GOAL, slots::GOAL_XY, slots::GOAL_ROW, slots::GOALS])?;
        Ok(case_set)
    }

    /// The same for a question that may have no goal, such as how many squares can be reached.
    pub fn generate_with_optional_goal(spec: &Spec, reference: Reference) -> Result<CaseSet<Mazes>, Invalid> {
        let mazes = Mazes::searched_by(spec, reference)?;
        let passes = |any: &[slots::Slot]| spec.slots.iter().any(|slot| any.contains(slot));
        // Students may type in the one maze that the handout prints.
        let is_typed_in =
            matches!(&spec.part.cases[..], [only] if only.is_written()) && spec.rubric.staff_mazes.is_empty();
        let has_maze = spec.slots.iter().any(slots::Slot::is_maze) || passes(&[slots::FILE]) || is_typed_in;
        Invalid::unless(
            has_maze,
            spec.at_arguments(),
            match spec.part.program {
                Some(_) => "it is never given the maze: put {maze} in its `stdin` or one of its `files`",
                None => "one of these is the maze: \"grid\", \"strings\", \"text\" or another",
            },
        )?;
        let in_squares =
            passes(&[slots::GRID, slots::STRINGS, slots::TEXT, slots::FILE, slots::EXITS, slots::ESTIMATES]);
        let is_wrong_encoding = if mazes.is_in_cells() { in_squares } else { passes(&[slots::WALLS]) };
        let one_way = "the maze is given as \"walls\" where encoding = \"walls\", and nowhere else";
        Invalid::unless(!is_wrong_encoding, spec.at_arguments(), one_way)
            .map_err(|invalid| invalid.or_at("maze.encoding"))?;
        let told = match mazes.rubric.costs {
            Some(CostsOn::Squares) => passes(&[slots::COSTS, slots::EXITS]),
            Some(CostsOn::Moves) => passes(&[slots::EXITS]),
            Some(CostsOn::Diagonals) | None => true,
        };
        let untold = "costs are given by \"exits\" or, where they are on squares, by \"costs\"";
        Invalid::unless(told || !reference.counts_costs(), spec.at_arguments(), untold)
            .map_err(|invalid| invalid.or_at("maze.costs"))?;
        mazes.require_end(spec, &[slots::START, slots::START_XY, slots::START_ROW])?;
        CaseSet::generate(mazes, spec, Mazes::stream_of(spec))?.with_staff_mazes(spec, |_| Ok(()))
    }

    /// Where the ends are arguments, one of the part's must be among `any`.
    fn require_end(&self, spec: &Spec, any: &[slots::Slot]) -> Result<(), Invalid> {
        let is_told = self.rubric.ends != Ends::Arguments || spec.slots.iter().any(|slot| any.contains(slot));
        let needed = "with ends = \"arguments\", these must include the start and the goal";
        Invalid::unless(is_told, spec.at_arguments(), needed).map_err(|invalid| invalid.or_at("maze.ends"))
    }

    /// By the part's key, so that adding or dropping another part changes no maze.
    pub fn stream_of(spec: &Spec) -> u64 {
        u64::from_str_radix(&digest([spec.key.as_bytes()])[..10], 16).unwrap_or_default()
    }

    pub fn encoding(&self) -> ArgumentEncoding {
        if self.rubric.encoding == Encoding::Numbers { ArgumentEncoding::numbers() } else { ArgumentEncoding::PLAIN }
    }

    pub fn is_in_cells(&self) -> bool {
        self.rubric.encoding == Encoding::Walls
    }

    fn border(&self) -> Border {
        if self.is_in_cells() || self.rubric.ends.are_gaps() { Border::Always } else { self.rubric.border }
    }

    /// Why no maze of this kind can be drawn, if the rubric rules it out.
    fn check_possible(&self, kind: &Kind, (rows, cols): Size) -> Result<()> {
        let (MazeRubric { ends, moves, costs, .. }, border) = (&self.rubric, self.border());
        ensure!(rows.max(cols) <= LONGEST_SIDE, "a maze has at most {LONGEST_SIDE} rows and columns");
        let needs = |need| kind.needs.contains(&need);
        let needs_squares = needs(Need::UnmarkedEnds) || matches!(kind.ground, Ground::Scattered(_));
        let obstacles = [
            (needs(Need::UnmarkedEnds) && *ends == Ends::Marked, "the ends are marked on the maze"),
            (needs(Need::NoCorners) && ends.start_in_corner(), "the ends are the corners"),
            (needs(Need::NoGaps) && ends.are_gaps(), "the goals are gaps in the border"),
            (needs_squares && self.is_in_cells(), "the maze is cells with walls"),
            (needs(Need::Costs) && costs.is_none(), "there are no `costs`"),
            (needs(Need::CostsOnMoves) && *costs != Some(CostsOn::Moves), "costs are on squares"),
            (needs(Need::OpenEdge) && border == Border::Always, "there is always a border"),
            (needs(Need::WayBack) && *moves == Moves::Two, "moves are only right and down"),
        ];
        if let Some((_, obstacle)) = obstacles.into_iter().find(|(holds, _)| *holds) {
            bail!("\"{}\" cannot be drawn where {obstacle}", kind.name);
        }
        let is_even =
            self.rubric.ends == Ends::Sides && cols.is_multiple_of(2) && matches!(kind.ground, Ground::Corridors(_));
        ensure!(!is_even, "with ends = \"sides\" the number of columns must be odd: try size = [{rows}, {}]", cols + 1);
        let one_row = if border == Border::Always { 3 } else { 1 };
        ensure!(
            !needs(Need::OneRow) || rows == one_row,
            "\"{}\" needs a size with {}",
            kind.name,
            count(one_row, "row")
        );
        Ok(())
    }

    /// `prefers_border` counts only where the rubric leaves that open.
    fn build(&self, kind: &Kind, size: Size, prefers_border: bool, random: &mut Random) -> Result<Option<Maze>> {
        self.check_possible(kind, size)?;
        let size @ (rows, cols) = if self.is_in_cells() { cells::drawn_size(size) } else { size };
        let border = usize::from(match self.border() {
            Border::Sometimes => prefers_border && !self.rubric.ends.start_in_corner(),
            stated => stated == Border::Always,
        });
        let inside = (rows.saturating_sub(2 * border), cols.saturating_sub(2 * border));
        // Ends that have no symbols of their own may be one square.
        let least = if [Ends::Corners, Ends::Arguments].contains(&self.rubric.ends) { 1 } else { 2 };
        ensure!(inside.0 * inside.1 >= least, "{rows}x{cols} leaves no room for a start and a goal");
        let ground = match kind.ground {
            // Winding corridors can seldom be walked by right and down alone.
            Ground::Corridors(_) if self.rubric.moves == Moves::Two => scattered(inside, 22, random),
            Ground::Corridors(each) => corridors(inside, (rows * cols).checked_div(each).unwrap_or(0), random),
            Ground::Scattered(percent) => scattered(inside, percent, random),
        };
        let finished = || {
            let mut maze = self.with_ends(ground, random)?.placed(Square(border, border), size);
            maze.in_cells = self.is_in_cells();
            let maze = match self.rubric.ends {
                Ends::Gaps => with_gaps(maze, random)?,
                Ends::Sides => with_sides(maze, random)?,
                _ => maze,
            };
            let mut maze = changed(maze, kind.change, random)?;
            maze.costs = match self.rubric.costs {
                Some(CostsOn::Squares) => Costs::on_squares(&maze, random),
                Some(CostsOn::Moves) => Costs::on_moves(&maze, random),
                Some(CostsOn::Diagonals) => Costs { by_length: true, ..Costs::default() },
                None => Costs::default(),
            };
            Some(maze)
        };
        Ok(finished())
    }

    /// Puts the ends where the rubric has them. None if that leaves no path.
    fn with_ends(&self, mut maze: Maze, random: &mut Random) -> Option<Maze> {
        maze.moves = self.rubric.moves;
        if self.rubric.ends == Ends::Farthest {
            maze.goals = vec![farthest_in_row(&maze, maze.rows() - 1)?];
        } else if self.rubric.ends == Ends::Corners {
            let Square(row, col) = Square(maze.rows() - 1, maze.cols() - 1);
            // An even size leaves the corner off the corridors.
            let way_in = [Square(0, 0), Square(row, col), Square(row - row % 2, col)];
            way_in.into_iter().for_each(|square| maze.set_open(square, true));
            maze.goals = vec![Square(row, col)];
        } else if maze.area() == 1 {
            maze.goals = vec![maze.start];
        } else {
            let can_be_end = |square: &Square| !self.is_in_cells() || square.0 % 2 + square.1 % 2 == 0;
            let open: Vec<Square> = maze.open_squares().filter(can_be_end).collect();
            maze.start = *open.get(random.below(open.len()))?;
            let reached: Vec<Square> = breadth_first(&maze).visited.into_iter().filter(can_be_end).collect();
            maze.goals = vec![*reached.get(reached.len() / 2 + random.below(reached.len().div_ceil(2)))?];
        }
        (shortest_path(&maze).len() > usize::from(maze.area() > 1)).then_some(maze)
    }
}

/// None unless one is farther than all the others, since handouts differ over ties.
fn farthest_in_row(maze: &Maze, row: usize) -> Option<Square> {
    let mut in_row: Vec<_> =
        fewest_moves(&maze.without_goals()).into_iter().filter(|(square, _)| square.0 == row).collect();
    in_row.sort_by_key(|(_, moves)| *moves);
    let (farthest, most) = in_row.pop()?;
    in_row.last().is_none_or(|(_, moves)| *moves < most).then_some(farthest)
}

/// Opens a few squares of the border that can be reached, and makes them the goals.
fn with_gaps(mut maze: Maze, random: &mut Random) -> Option<Maze> {
    maze.goals.clear();
    let reached = breadth_first(&maze).visited;
    let further = reached[reached.len() / 3..].iter().flat_map(|square| maze.onward(*square));
    let mut gaps: Vec<Square> = further.filter(|square| maze.is_on_border(*square)).collect();
    random.shuffle(&mut gaps);
    gaps.truncate(1 + random.below(MOST_GAPS));
    gaps.sort();
    gaps.dedup();
    gaps.iter().for_each(|gap| maze.set_open(*gap, true));
    maze.goals = gaps;
    (shortest_path(&maze).len() > 2).then_some(maze)
}

/// Opens a square in each side of the border, and makes them the start and the goal.
fn with_sides(mut maze: Maze, random: &mut Random) -> Option<Maze> {
    let mut gap = |col: usize| {
        let gaps: Vec<Square> =
            (0..maze.rows()).map(|row| Square(row, col)).filter(|square| maze.exits(*square).count() > 0).collect();
        gaps.get(random.below(gaps.len().max(1))).copied()
    };
    let (start, goal) = (gap(0)?, gap(maze.cols() - 1)?);
    [start, goal].into_iter().for_each(|gap| maze.set_open(gap, true));
    (maze.start, maze.goals) = (start, vec![goal]);
    (shortest_path(&maze).len() > 2).then_some(maze)
}

fn changed(mut maze: Maze, change: Change, random: &mut Random) -> Option<Maze> {
    match change {
        Change::None => {}
        Change::BlockStart => maze.set_open(maze.start, false),
        Change::BlockGoal => maze.set_open(maze.goals[0], false),
        Change::GoalBesideStart => maze.goals = vec![*shortest_path(&maze).get(1 + usize::from(maze.in_cells))?],
        Change::MoreGoals => {
            let can_be_goal = |square: &Square| *square != maze.start && (!maze.in_cells || cells::is_cell(*square));
            let reached = breadth_first(&maze.without_goals()).visited;
            let reached: Vec<Square> = reached.into_iter().filter(can_be_goal).collect();
            maze.goals.extend((0..MORE_GOALS).filter_map(|_| reached.get(random.below(reached.len()))));
            maze.goals.sort();
            maze.goals.dedup();
        }
        Change::CutPath => {
            while let [_, between @ .., _] = &shortest_path(&maze)[..] {
                let later = between.len() / 2 + random.below(between.len().div_ceil(2));
                // A wall goes between two cells, and never on one.
                let later = if maze.in_cells { later - later % 2 } else { later };
                maze.set_open(*between.get(later)?, false);
            }
        }
    }
    Some(maze)
}

impl Source for Mazes {
    fn kinds(&self) -> Vec<(&'static str, &'static str)> {
        KINDS.iter().map(|kind| (kind.name, kind.title)).collect()
    }

    fn draw(&self, kind: &str, size: Size, random: &mut Random) -> Result<Option<Puzzle>> {
        let kind = Kind::named(kind)?;
        let (rows, cols) = if self.is_in_cells() { cells::drawn_size(size) } else { size };
        let maze = self.build(kind, size, kind.border && rows.min(cols) > 4, random)?;
        Ok(maze.filter(kind.holds).map(|maze| Puzzle::of(maze, &self.symbols, self.reference)))
    }

    /// However small it is, it has a border if its kind does, since a handout may promise one.
    fn draw_like(&self, kind: &str, size: Size, random: &mut Random) -> Result<Option<Puzzle>> {
        let kind = Kind::named(kind)?;
        Ok(self.build(kind, size, kind.border, random)?.map(|maze| Puzzle::of(maze, &self.symbols, self.reference)))
    }

    fn parse(&self, text: &str) -> Result<Puzzle> {
        let (drawing, costs) = if self.rubric.costs.is_some() { Costs::split(text) } else { (text, "") };
        let parse = if self.has_several_goals { Symbols::parse_with_any_goals } else { Symbols::parse };
        let drawing = parse(&self.symbols, drawing)?;
        let mut maze = self.symbols.read(&drawing, self.rubric.moves);
        maze.costs = Costs { by_length: self.rubric.costs == Some(CostsOn::Diagonals), ..Costs::parse(costs, &maze)? };
        let is_as_stated = maze.costs.moves.is_empty() || self.rubric.costs == Some(CostsOn::Moves);
        ensure!(is_as_stated, "the maze has costs on moves, and the rubric's are on squares");
        maze.in_cells = self.is_in_cells();
        let is_of_cells = || cells::read(&cells::walls(&maze)).0.open_squares().eq(maze.open_squares());
        let how = "cells are drawn on the odd rows and columns, inside a whole border, with a wall at each corner";
        ensure!(
            !maze.in_cells || maze.rows().min(maze.cols()) > 2 && is_of_cells(),
            "this is not a maze of cells: {how}"
        );
        if self.rubric.ends == Ends::Gaps {
            maze.goals = maze.open_squares().filter(|square| maze.is_on_border(*square)).collect();
        } else if self.rubric.ends == Ends::Sides {
            let gap = |col: usize| (0..maze.rows()).map(|row| Square(row, col)).find(|square| maze.is_open(*square));
            let Some((start, goal)) = gap(0).zip(gap(maze.cols() - 1)) else {
                bail!("the maze needs a gap in each side")
            };
            (maze.start, maze.goals) = (start, vec![goal]);
        } else if self.rubric.ends != Ends::Marked {
            let inset = usize::from(self.border() == Border::Always && maze.rows().min(maze.cols()) > 2);
            (maze.start, maze.goals) =
                (Square(inset, inset), vec![Square(maze.rows() - 1 - inset, maze.cols() - 1 - inset)]);
            if self.rubric.ends == Ends::Farthest {
                let goal = farthest_in_row(&maze, maze.rows() - 1 - inset);
                maze.goals =
                    vec![goal.context("one square of the last row must be farther from the start than the rest")?];
            }
        }
        // Its walls keep the symbols that they were written with.
        Ok(Puzzle { drawing, ..Puzzle::of(maze, &self.symbols, self.reference) })
    }

    fn fallback(&self) -> &'static str {
        KINDS[0].name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_can_be_drawn_for_any_moves_and_ends_or_says_why_not() {
        let all_moves = [Moves::Two, Moves::Four, Moves::Eight].into_iter();
        let plain = all_moves.flat_map(|moves| {
            [Ends::Marked, Ends::Corners].map(|ends| MazeRubric { moves, ends, ..MazeRubric::default() })
        });
        let others = [
            "ends = 'gaps'",
            "ends = 'sides'",
            "costs = 'moves'",
            "costs = 'squares'",
            "encoding = 'walls'\nends = 'arguments'",
        ];
        for rubric in plain.chain(others.map(|text| toml::from_str(text).unwrap())) {
            let (symbols, MazeRubric { moves, ends, .. }) = (rubric.symbols().unwrap(), rubric.clone());
            let mazes = Mazes { symbols, rubric, reference: Reference::Breadth, has_several_goals: true };
            for kind in &KINDS {
                let (size, random) = (
                    if kind.name == "one-row" { (1, 9) } else { (11, 14 + usize::from(ends == Ends::Sides)) },
                    &mut Random::new(1),
                );
                let mut draws = (0..5000).map(|_| mazes.draw(kind.name, size, random));
                let found = draws.find_map(Result::transpose);
                match found.unwrap_or_else(|| panic!("no {} for {moves:?} and {ends:?}", kind.name)) {
                    Ok(puzzle) => {
                        let solvable =
                            [Change::None, Change::GoalBesideStart, Change::MoreGoals].contains(&kind.change);
                        assert_eq!((puzzle.input().size, puzzle.has_path()), (size, solvable), "{}", kind.name);
                        let read_back = mazes.parse(&puzzle.text()).unwrap().maze;
                        assert!(ends == Ends::Arguments || read_back == puzzle.maze, "{}", puzzle.text());
                    }
                    Err(why) => assert!(why.to_string().contains("cannot be drawn where"), "{why}"),
                }
            }
        }
    }
}
