//! What every check of a path shares: the names of the criteria, and one run of a search.

use std::sync::Arc;

use crate::engine::cases::Puzzle;
use crate::engine::read::path::Reading;
use crate::engine::task::Run;

pub const LEGAL: &str = "legal";
pub const SHORTEST: &str = "shortest";
pub const NO_PATH: &str = "no-path";

pub type PathRun = Run<Arc<Puzzle>, Reading>;
