//! What the harness is asked and what it answers. Student code shares its process, so no answer is trusted.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Ending, Trial, Tried};
use crate::model::Language;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message<'a> {
    Probe {
        canary: &'a Path,
        memory_bytes: u64,
    },
    Open {
        sources: Vec<&'a str>,
        staff: Vec<&'a Supplied>,
        reads_python_2: bool,
    },
    Run {
        file: &'a str,
        budget: Budget,
        maze_name: &'a str,
        #[serde(flatten)]
        request: &'a Request,
    },
}

#[derive(Clone, Copy, Serialize)]
pub struct Budget {
    pub steps: u64,
    /// Steps without progress before a run counts as stalled.
    pub idle_steps: u64,
    /// Whether slow steps without progress are borne too.
    pub patient: bool,
    pub cpu_seconds: u32,
    pub output_bytes: u64,
}

/// One of the staff's files, as a submission gets it.
#[derive(Clone, Debug, Serialize)]
pub struct Supplied {
    pub name: String,
    pub text: String,
    /// Whether it is used even where the student has a file of that name.
    pub replaces: bool,
}

impl Supplied {
    pub(super) fn is_module(&self) -> bool {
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

#[derive(Clone, Debug, Serialize)]
pub struct Launch {
    pub program: Program,
    pub arguments: Vec<String>,
    /// What is typed. After it the program is left waiting, and is told that there is no more only if it has not answered.
    pub input: String,
    /// The name and text of each file that is put in its folder.
    pub files: Vec<(String, String)>,
    /// With the machine's own clock and addresses, and not those that make a run repeatable.
    pub is_live: bool,
}

/// One of a submission's programs. Paths are those of its files, or of the staff's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Program {
    /// What the rubric calls it.
    pub name: String,
    /// What feedback calls it.
    pub label: String,
    pub language: Language,
    /// The file where it begins.
    pub entry: String,
    /// What is compiled or imported, `entry` first.
    pub sources: Vec<String>,
    /// Where to look, nearest first, for a name that `sources` leave undefined.
    pub spare: Vec<String>,
}

/// Why a program could not be built.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unbuilt {
    pub why: Unbuildable,
    /// The compiler's first error, or how it was stopped.
    pub message: String,
    pub at: Option<Line>,
}

impl Unbuilt {
    /// Whether the same files may build another time, once the machine has what they need.
    pub fn may_pass(&self) -> bool {
        !matches!(self.why, Unbuildable::Error | Unbuildable::Outside)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unbuildable {
    Error,
    /// A name is declared, and defined nowhere or twice.
    Linking,
    /// A header or a package is neither in the submission nor installed.
    NotInstalled,
    /// It includes a file that the sandbox does not show.
    Outside,
    /// The compiler met a limit.
    Limit,
    /// The rubric's build command failed, or made no program.
    Command,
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

/// The reply to any message that the harness could not deal with.
#[derive(Deserialize)]
pub(super) struct Failure {
    pub failed: Ending,
}

/// What reading the source shows, before any of it runs.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Outline {
    pub functions: Vec<Function>,
    /// Those at the top level, which only a driver has a use for.
    #[serde(default)]
    pub classes: Vec<Function>,
    pub faults: Vec<Fault>,
    /// False if nothing in the source could read the command line, the keyboard or the environment.
    pub may_ask: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    /// Differs from `name` for an alias.
    pub defined_as: String,
    pub scope: Scope,
    /// A method's class.
    pub owner: Option<String>,
    /// The names of its positional parameters, less a method's `self`.
    pub parameters: Vec<String>,
    pub fewest: usize,
    pub most: Option<usize>,
    pub at: Line,
}

impl Function {
    pub fn accepts(&self, arguments: usize) -> bool {
        self.fewest <= arguments && self.most.is_none_or(|most| arguments <= most)
    }
}

/// From the most to the least likely to be the function meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Module,
    Alias,
    Nested,
    Method,
    /// A class that is built on the arguments, and then has each of its methods called.
    Class,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub file: String,
    pub line: usize,
}

/// A part of a file that Python cannot read.
#[derive(Clone, Debug, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    pub at: Line,
    /// The functions that went with it.
    pub loses: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Syntax,
    Python2,
    /// Tabs mixed with spaces. The file was read with its tabs expanded.
    Tabs,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Observation {
    pub ending: Ending,
    /// What the last call printed, or the whole program. The middle of a long output is cut.
    pub output: String,
    /// What each call returned.
    pub values: Vec<Value>,
    pub arguments: Vec<Value>,
    /// Top-level statements that failed and were passed over.
    pub troubles: Vec<Ending>,
    /// Whether top-level code turned the size down before it reached a watched function.
    pub refused: bool,
    /// The program's own calls of watched functions.
    pub calls: Vec<SeenCall>,
    /// The program's variables that might hold a maze.
    pub variables: Vec<Value>,
    /// How deeply a watched function called itself.
    pub deepest: u64,
    /// The step at which the run was last seen to get anywhere.
    pub advanced_at: u64,
    /// In order of first touch.
    pub touches: Vec<Touch>,
    /// Where each site in `touches` is.
    #[serde(default)]
    pub sites: BTreeMap<u32, Line>,
    /// The rows and columns that a driver reported, in order, repeats included.
    #[serde(default)]
    pub visits: Vec<(i16, i16)>,
    /// The staff's line that the ending came from. It proves a fault only where all the code is the staff's.
    pub staff_at: Option<Line>,
    /// The `return` that ended the last call or, in a whole program, the last call of `focus` or of any watched function.
    pub returned_at: Option<Line>,
    /// The first `/` that `Dialect::Division` changed.
    pub divided_at: Option<Line>,
    /// The last writes to the screen.
    #[serde(default)]
    pub printed: Vec<Printed>,
    /// How many threads the run left behind.
    #[serde(default)]
    pub threads: u64,
    /// Of a whole program that ended by itself.
    #[serde(default)]
    pub exit_code: Option<i32>,
    /// Of a `Trial` that was run.
    #[serde(default)]
    pub tried: Option<Tried>,
    /// A compiled program's standard error. Python's is part of `output`.
    #[serde(skip)]
    pub errors: String,
    /// The name and text of each file that a whole program wrote.
    #[serde(skip)]
    pub written: Vec<(String, String)>,
    /// How a whole program ended once it had answered, where that was not normally. `ending` is then normal.
    #[serde(skip)]
    pub afterwards: Option<Ending>,
    /// Whether a whole program's `output` holds an answer, right or wrong. Its reader sets this and the next two.
    #[serde(skip)]
    pub has_answer: bool,
    /// Where the answer should have been, and where it was found.
    #[serde(skip)]
    pub misplaced: Option<(String, String)>,
    /// The file that it should have written, if it did not.
    #[serde(skip)]
    pub unwritten: Option<String>,
}

/// Whether a whole program has given its answer, right or wrong, so that it need not be waited for.
pub type Answered<'a> = &'a dyn Fn(&Observation) -> bool;

impl Observation {
    pub fn ended(ending: Ending) -> Observation {
        Observation { ending, ..Observation::default() }
    }

    /// Whatever a program does once it has answered, such as showing a menu or a window, is set apart.
    pub fn settled(mut self, has_answered: Answered) -> Observation {
        if !self.ending.is_normal() && has_answered(&self) {
            self.afterwards = Some(std::mem::take(&mut self.ending));
        }
        self
    }

    /// What the last call returned, if it did.
    pub fn value(&self) -> &Value {
        self.values.last().filter(|_| self.ending == Ending::Returned).unwrap_or(&Value::Null)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct SeenCall {
    pub function: String,
    pub arguments: Vec<Value>,
    pub value: Value,
}

/// What one line wrote to the screen before another line did. Only the end of a long text is kept.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Printed {
    pub at: Line,
    pub text: String,
}

/// One place in the code reading or writing one square. Sent as an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Touch {
    pub site: u32,
    /// Named by a pair, which may be (column, row), and not by a grid's own indexes.
    pub paired: bool,
    /// Negative as the program computed it. A literal such as `grid[-1]` is meant, and is not recorded.
    pub row: i16,
    pub col: i16,
    pub written: bool,
    pub times: u32,
}
