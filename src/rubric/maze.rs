//! The `[maze]` table: how an assignment's mazes are written and walked.

use serde::{Deserialize, Serialize};

use super::Invalid;
use crate::maze::{Moves, Symbols};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct MazeRubric {
    pub encoding: Encoding,
    pub wall: Walls,
    pub open: Symbol,
    pub start: Symbol,
    pub goal: Symbol,
    pub ends: Ends,
    pub moves: Moves,
    pub border: Border,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs: Option<CostsOn>,
    /// How many cells of a maze that is drawn may have all four walls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closed_cells: Option<usize>,
}

/// What has a cost of its own. Without this, every move costs 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CostsOn {
    Squares,
    Moves,
    /// A straight move costs 10, and a diagonal one 15.
    Diagonals,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    Characters,
    Numbers,
    /// Cells, each with its own four walls.
    Walls,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected one character in quotes, or a number from 0 to 9")]
pub enum Symbol {
    Character(char),
    Number(u8),
}

/// One symbol for every wall, or one each for where walls meet, for those that run across and for those that run down.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected one character in quotes, a number from 0 to 9, or a list of two or three")]
pub enum Walls {
    One(Symbol),
    Several(Vec<Symbol>),
}

/// How the student learns where the start and the goal are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ends {
    Marked,
    /// The top left and the bottom right.
    Corners,
    Arguments,
    /// The start is marked, and any gap in the border is a goal.
    Gaps,
    /// One gap in the left of the border, and one in the right.
    Sides,
    /// The top left, and the square of the last row that is most moves from it.
    Farthest,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Border {
    Sometimes,
    Always,
    Never,
}

impl Symbol {
    /// `key` is where it is stated.
    pub fn character(&self, key: &str) -> Result<char, Invalid> {
        let symbol = match self {
            Symbol::Character(symbol) => Some(*symbol),
            Symbol::Number(number) => char::from_digit((*number).into(), 10),
        };
        let symbol = symbol.ok_or(Invalid::at(key, "a number here is from 0 to 9"))?;
        Invalid::unless(!symbol.is_control(), key, "a symbol cannot be a control character").map(|()| symbol)
    }
}

impl Ends {
    pub fn start_in_corner(self) -> bool {
        matches!(self, Ends::Corners | Ends::Farthest)
    }

    pub fn are_gaps(self) -> bool {
        matches!(self, Ends::Gaps | Ends::Sides)
    }
}

impl Default for MazeRubric {
    fn default() -> MazeRubric {
        let [wall, open, start, goal] = ['#', '.', 'S', 'E'].map(Symbol::Character);
        let (encoding, ends, border) = (Encoding::Characters, Ends::Marked, Border::Sometimes);
        MazeRubric {
            encoding,
            wall: Walls::One(wall),
            open,
            start,
            goal,
            ends,
            moves: Moves::Four,
            border,
            costs: None,
            closed_cells: None,
        }
    }
}

impl MazeRubric {
    pub fn symbols(&self) -> Result<Symbols, Invalid> {
        let (wall, other_walls) = match &self.wall {
            Walls::One(wall) => (wall, &[][..]),
            Walls::Several(walls) if (1..=3).contains(&walls.len()) => (&walls[0], &walls[1..]),
            Walls::Several(_) => return Err(Invalid::at("maze.wall", "a maze has 1 to 3 symbols for walls")),
        };
        let stated = [("wall", wall), ("open", &self.open), ("start", &self.start), ("goal", &self.goal)];
        let count = match self.ends {
            Ends::Marked => 4,
            Ends::Gaps => 3,
            Ends::Corners | Ends::Arguments | Ends::Sides | Ends::Farthest => 2,
        };
        let has_border = !self.ends.are_gaps() || self.border != Border::Never;
        Invalid::unless(has_border, "maze.border", "with these `ends` there is a border, for the gaps to be in")?;
        let suits_cells = count == 2 && !self.ends.are_gaps() && self.moves == Moves::Four && self.costs.is_none();
        let for_cells =
            "cells with walls take four moves, no costs, and ends that are \"corners\", \"farthest\" or \"arguments\"";
        Invalid::unless(self.encoding != Encoding::Walls || suits_cells, "maze.encoding", for_cells)?;
        let has_cells = self.encoding == Encoding::Walls || self.closed_cells.is_none();
        Invalid::unless(has_cells, "maze.closed_cells", "this is for encoding = \"walls\"")?;
        let mut taken: Vec<(&str, char)> = Vec::new();
        for (key, symbol) in stated.into_iter().take(count).chain(other_walls.iter().map(|wall| ("wall", wall))) {
            let at = format!("maze.{key}");
            let symbol = symbol.character(&at)?;
            let fits = self.encoding != Encoding::Numbers || symbol.is_ascii_digit();
            Invalid::unless(fits, &at, format!("with encoding = \"numbers\" this is a number, and not {symbol:?}"))?;
            if let Some((other, _)) = taken.iter().find(|(_, used)| *used == symbol) {
                let message =
                    format!("{symbol:?} stands for both `{other}` and `{key}`: each needs a symbol of its own");
                return Err(Invalid::at(at, message).or_at(format!("maze.{other}")));
            }
            taken.push((key, symbol));
        }
        let (usual, other_walls) = taken.split_at(count);
        let nth = |symbols: &[(&str, char)], index: usize| symbols.get(index).map(|(_, symbol)| *symbol);
        Ok(Symbols {
            start: nth(usual, 2),
            goal: nth(usual, 3),
            wall_across: nth(other_walls, 0),
            wall_down: nth(other_walls, 1),
            ..Symbols::unmarked(usual[0].1, usual[1].1)
        })
    }
}
