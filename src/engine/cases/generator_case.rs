//! A case for a generator: the maze that it is asked for.

use crate::maze::{Size, Square};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct GeneratorCase {
    pub size: Size,
    pub may_loop: bool,
    /// The start and the goal, where it is told them.
    pub ends: Option<[Square; 2]>,
    pub seed: u32,
}
