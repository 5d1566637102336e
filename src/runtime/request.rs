//! What one run is to do.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::Program;
use super::{Function, Launch, Trial};
use crate::maze::Size;

/// One of the staff's files, as a submission gets it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Supplied {
    pub name: String,
    pub text: String,
    /// Whether it is used even where the student has a file of that name.
    pub replaces: bool,
}

pub const MAZE_FILE: &str = "maze.txt";

/// One run, from a fresh start.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Request {
    pub invocation: Invocation,
    pub seed: u64,
    /// The size of the grid in play, which is the scale of the work expected.
    pub size: Size,
    pub environment: Environment,
    pub watch: Watch,
    pub trial: Option<Trial>,
    /// What is built for the calls, if their function is in a compiled language, or else for a suite.
    pub built_with: Option<Program>,
    /// Whether what it is given is kept from the student, so that no later run may share its process.
    #[serde(skip)]
    pub is_hidden: bool,
    /// Stop sooner than the rubric's step limit.
    #[serde(skip)]
    pub most_steps: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub enum Invocation {
    /// Runs the file's top-level code, up to any call of a watched function, and then makes the calls.
    Call {
        calls: Vec<Call>,
        /// Gets each call's function and arguments, and answers in its place.
        driver: Option<Supplied>,
        /// Runs only the imports, definitions and constants of the top-level code.
        only_definitions: bool,
    },
    /// Runs a file of functions from top to bottom, and guesses the answers to its prompts.
    Script {
        /// What watched functions seem to return to the script.
        substitutes: BTreeMap<String, Value>,
    },
    /// Runs a whole program exactly as the rubric says, with nothing guessed.
    Program(Launch),
    /// Runs the first of these tests, and as many more as is convenient, in order. With none, it lists them all.
    Suite { tests: Vec<String> },
}

impl Invocation {
    /// Loads a file, and calls nothing.
    pub const DEFINITIONS: Invocation = Invocation::Call { calls: Vec::new(), driver: None, only_definitions: true };
}

impl Default for Invocation {
    fn default() -> Invocation {
        Invocation::Call { calls: Vec::new(), driver: None, only_definitions: false }
    }
}

/// What the code finds around it, when it is called or run as a script.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Environment {
    /// The answers to prompts for the maze's size, in the order that the assignment asks for them.
    pub sizes: Vec<String>,
    pub argv: Vec<String>,
    /// Written to `MAZE_FILE` and to standard input. Code that opens a missing text file, or a sample maze of its own,
    /// gets this too.
    pub maze_file: Option<String>,
    /// Source that is run in each of the student's modules, to put a working function in place of theirs.
    pub stand_in: Option<String>,
    pub dialect: Option<Dialect>,
}

/// What to observe, besides the answer.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Watch {
    /// The functions being marked, by the names in their definitions.
    pub functions: Vec<String>,
    /// The trace is forgotten each time a watched function other than this one returns.
    pub focus: Option<String>,
    /// Whether to record the squares touched.
    pub record: bool,
    /// Whether to find the lines that printed and returned the answer, which is slow.
    pub locate: bool,
    /// Whether to count its work exactly, searches within the library included.
    pub measure: bool,
    /// Whether to look for leaks and for memory that is not its own.
    pub check_memory: bool,
}

impl Watch {
    /// Whether the run is made only to observe more of one whose answer is known.
    pub fn is_rerun(&self) -> bool {
        self.record || self.locate || self.measure || self.check_memory
    }
}

impl Request {
    pub fn calling(self, calls: Vec<Call>, driver: Option<Supplied>) -> Request {
        Request { invocation: Invocation::Call { calls, driver, only_definitions: false }, ..self }
    }

    pub fn into_script(self) -> Request {
        Request { invocation: Invocation::Script { substitutes: BTreeMap::new() }, ..self }
    }

    /// The program that is built for it, if there is one.
    pub fn program(&self) -> Option<&Program> {
        self.launch().map(|launch| &launch.program).or(self.built_with.as_ref())
    }

    pub fn launch(&self) -> Option<&Launch> {
        if let Invocation::Program(launch) = &self.invocation { Some(launch) } else { None }
    }
}

/// How much of an older version's meaning to give the code.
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

impl Argument {
    /// With each row of characters as a string.
    pub fn value(&self) -> Value {
        match self {
            Argument::Value(value) => value.clone(),
            Argument::Tuple(items) => items.clone().into(),
            Argument::Lists(rows) => rows.clone().into(),
            Argument::Pairs(pairs) => serde_json::json!(pairs),
            Argument::Previous => Value::Null,
        }
    }
}
