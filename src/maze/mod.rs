//! Mazes: their encodings, generators, solvers and properties. No I/O, and no handout's symbols.

pub mod cells;
mod cheapest;
mod costs;
mod encoding;
pub mod generate;
mod grid;
mod junctions;
mod order;
mod passages;
mod pricing;
mod properties;
mod random;
mod route;
mod search;
mod square;
mod wall_follower;

pub use cheapest::{BestFirst, Effort, cost_of_shortest, estimate, fewest_moves, least_costs};
pub use costs::Costs;
pub use encoding::Symbols;
pub use grid::Grid;
pub use junctions::Junctions;
pub use order::{LONG_FORK, Turn, has_long_forks, not_breadth_first, not_depth_first, runs_ahead, tells_orders_apart};
pub use passages::Maze;
pub use properties::{Pieces, has_longer_route, loop_through, open_room_share};
pub use random::Random;
pub use route::{halls, route};
pub use search::{Search, breadth_first, depth_first, greedy_path, shortest_path};
pub use square::{DOWN, Moves, Point, RIGHT, Size, Square, Step, squares};
pub use wall_follower::Hand;

/// A maze for a test: rows of `#`, `.`, `S` and `E`, with spaces between them.
#[cfg(test)]
pub fn drawn(rows: &str) -> Maze {
    let symbols = Symbols::marked('#', '.', 'S', 'E');
    symbols.read(&Grid::parse(&rows.replace(' ', "\n")).unwrap(), Moves::Four)
}
