//! Mazes of three sizes, on which the growth of a search's steps is measured.

use crate::engine::invoke::slots::Input;
use crate::maze::Size;

pub struct Growth {
    /// From the smallest to the largest.
    pub sizes: [Size; 3],
    pub mazes: Vec<Input>,
    /// The most that the steps of a sound search can grow by.
    pub of_the_mazes: f64,
    /// For each size, on all of its mazes together.
    pub model_steps: Vec<u64>,
}
