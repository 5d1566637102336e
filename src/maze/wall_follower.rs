//! The walk of someone who keeps one hand on the wall.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::square::{DOWN, LEFT, RIGHT, UP};
use super::{Maze, Square, Step};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hand {
    #[default]
    Right,
    Left,
}

impl Hand {
    pub fn other(self) -> Hand {
        if self == Hand::Right { Hand::Left } else { Hand::Right }
    }

    pub fn name(self) -> &'static str {
        if self == Hand::Right { "right" } else { "left" }
    }

    /// A walk for each way of facing at the start that leads to a goal, dead ends included.
    pub fn walks(self, maze: &Maze) -> Vec<Vec<Square>> {
        let mut walks: Vec<_> =
            [RIGHT, DOWN, LEFT, UP].into_iter().filter_map(|facing| self.walk(maze, facing)).collect();
        walks.dedup();
        walks
    }

    fn walk(self, maze: &Maze, mut facing: Step) -> Option<Vec<Square>> {
        let (mut at, mut walk, mut seen) = (maze.start, vec![maze.start], HashSet::new());
        while !maze.is_goal(at) {
            if !seen.insert((at, facing)) {
                return None;
            }
            let (down, right) = facing;
            let (to_right, to_left) = ((right, -down), (-right, down));
            let (towards, away) = if self == Hand::Right { (to_right, to_left) } else { (to_left, to_right) };
            let open = |step: Step| Some((at.offset(step).filter(|next| maze.is_open(*next))?, step));
            (at, facing) = [towards, facing, away, (-down, -right)].into_iter().find_map(open)?;
            walk.push(at);
        }
        Some(walk)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::drawn;

    #[test]
    fn only_the_hand_on_a_dead_ends_side_goes_into_it() {
        let maze = drawn("S.E #.#");
        assert_eq!(Hand::Right.walks(&maze), [[(0, 0), (0, 1), (1, 1), (0, 1), (0, 2)].map(|(r, c)| Square(r, c))]);
        assert_eq!(Hand::Left.walks(&maze), [[Square(0, 0), Square(0, 1), Square(0, 2)]]);
    }

    #[test]
    fn a_goal_away_from_every_wall_is_never_reached() {
        assert!(Hand::Right.walks(&drawn("S.... ..... ..E.. ..... .....")).is_empty());
        assert!(Hand::Right.walks(&drawn("S#E")).is_empty());
    }
}
