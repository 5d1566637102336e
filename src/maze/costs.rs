//! What each move costs, and how a maze file says so.

use std::collections::BTreeMap;
use std::fmt;

use super::Square;

/// The line of a maze file after which its costs are listed.
pub const HEADING: &str = "costs:";

const STRAIGHT: usize = 10;
const DIAGONAL: usize = 15;

/// Whatever is not listed costs 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Costs {
    /// Of entering each square.
    pub squares: BTreeMap<Square, u8>,
    /// Of the move between two squares, either way. The lesser square comes first.
    pub moves: BTreeMap<(Square, Square), u8>,
    /// Whether each move costs what its length does, in place of those.
    pub by_length: bool,
}

pub(super) fn ordered(one: Square, other: Square) -> (Square, Square) {
    (one.min(other), one.max(other))
}

impl Costs {
    pub fn is_empty(&self) -> bool {
        self.squares.is_empty() && self.moves.is_empty()
    }

    pub fn of(&self, from: Square, to: Square) -> usize {
        if self.by_length {
            return if from.0 == to.0 || from.1 == to.1 { STRAIGHT } else { DIAGONAL };
        }
        self.moves.get(&ordered(from, to)).or(self.squares.get(&to)).map_or(1, |cost| usize::from(*cost))
    }

    pub fn of_path(&self, path: &[Square]) -> usize {
        path.windows(2).map(|pair| self.of(pair[0], pair[1])).sum()
    }

    /// A maze file's drawing, and the lines of its costs.
    pub fn split(text: &str) -> (&str, &str) {
        let at = text.to_ascii_lowercase().find(HEADING);
        at.map_or((text, ""), |at| (text[..at].trim_end_matches([' ', '\t']), &text[at + HEADING.len()..]))
    }
}

/// As it follows the drawing in a maze file.
impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_empty() {
            writeln!(f, "\n{HEADING}")?;
        }
        self.squares.iter().try_for_each(|(at, cost)| writeln!(f, "{},{} {cost}", at.0, at.1))?;
        self.moves.iter().try_for_each(|((a, b), cost)| writeln!(f, "{},{} {},{} {cost}", a.0, a.1, b.0, b.1))
    }
}
