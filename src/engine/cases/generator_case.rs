//! A case for a generator: the maze that it is asked for.

use crate::maze::{Size, Square};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct GeneratorCase {
    pub size: Size,
    pub may_loop: bool,
    /// The start and the goal, where it is told them.
    pub ends: Option<[Square; 2]>,
    /// Whether it is told each end with its two numbers swapped, having refused the ends as the handout writes them.
    pub is_told_row_first: bool,
    pub seed: u32,
}
