//! What one run is to do.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::{Function, Launch};
use crate::runner::Trial;

/// One of the staff's files, as a submission gets it.
#[derive(Clone, Debug, Serialize)]
pub struct Supplied {
    pub name: String,
    pub text: String,
    /// Whether it is used even where the student has a file of that name.
    pub replaces: bool,
}

impl Supplied {
    pub(in crate::runner) fn is_module(&self) -> bool {
        self.name.ends_with(".py")
    }
}

pub const MAZE_FILE: &str = "maze.txt";

/// One run, from a fresh namespace.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Request {
    pub seed: u64,
    /// The size of the grid in play: the answer to prompts, and the scale of the work expected.
    pub rows: usize,
    pub cols: usize,
    /// That size as the assignment's programs ask for it, in order.
    pub sizes: Vec<String>,
    pub argv: Vec<String>,
    /// Written to `MAZE_FILE`, and to standard input, for a program that reads its maze.
    /// A program that opens a missing text file, or a sample maze of its own, gets this too.
    pub maze_file: Option<String>,
    pub load: Load,
    /// The functions being marked, by the names in their `def`s.
    pub watch: Vec<String>,
    /// What watched functions seem to return to the program that calls them.
    pub substitutes: BTreeMap<String, Value>,
    /// Touches are forgotten each time a watched function other than this returns.
    pub focus: Option<String>,
    /// Python source run in each of the student's modules once loaded, to put a working function in place of theirs.
    pub stand_in: Option<String>,
    pub calls: Vec<Call>,
    /// Gets each call's function and arguments, and answers in its place.
    pub driver: Option<Supplied>,
    /// Whether to record the squares touched.
    pub record: bool,
    /// Whether to fill in `returned_at` and `printed`, which is slow.
    pub locate: bool,
    /// How much of Python 2's meaning to give it.
    pub dialect: Option<Dialect>,
    /// Runs a whole program exactly as the rubric says, with nothing guessed.
    pub launch: Option<Launch>,
    pub trial: Option<Trial>,
    /// Stop sooner than the rubric's step limit.
    #[serde(skip)]
    pub most_steps: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    /// All top-level code, less each statement's remainder once it calls a watched function.
    #[default]
    Setup,
    /// Only imports, definitions and constants.
    Definitions,
    /// The whole program, as from the command line.
    Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    /// `xrange`, `raw_input` and the like, and a `range` that is a list.
    Names,
    /// Those, and a `/` that gives a whole number of whole numbers.
    Division,
}

#[derive(Clone, Debug, Serialize)]
pub struct Call {
    pub function: Function,
    pub arguments: Vec<Argument>,
    /// Report the arguments as the call left them.
    pub keep_arguments: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Argument {
    Value(Value),
    Tuple(Vec<Value>),
    /// A list of lists of characters, sent as one string a row.
    Lists(Vec<String>),
    /// A list of tuples.
    Pairs(Vec<(isize, isize)>),
    /// What the call before this one returned.
    Previous,
}
