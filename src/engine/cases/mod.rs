//! Cases: mazes drawn from the seed until each tests one thing.

mod deck;
mod kinds;
mod mazes;
mod order;
mod puzzle;

pub use deck::{Deck, Source, check_area};
pub use mazes::Mazes;
pub use order::Order;
pub use puzzle::{Puzzle, Reference};
