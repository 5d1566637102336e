//! A whole program: its files, how it is started, and why it may not build.

use serde::{Deserialize, Serialize};

use super::{Function, Line, Supplied};
use crate::text::plain::clip;

const LONGEST_MESSAGE: usize = 300;

#[derive(Clone, Debug, Default, Serialize)]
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
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Program {
    /// What the rubric calls it.
    pub name: String,
    /// What feedback calls it.
    pub label: String,
    /// The file where it begins, which also gives its language.
    pub entry: String,
    /// What is compiled or imported, `entry` first.
    pub sources: Vec<String>,
    /// Where to look, nearest first, for a name that `sources` leave undefined.
    pub spare: Vec<String>,
    /// None for a whole program, which begins at its own `main`.
    pub callee: Option<Box<Callee>>,
    /// The staff's tests, if it begins in those. They are among no other program's files.
    pub suite: Option<Supplied>,
}

/// The function at which a program begins, by way of a call that is generated.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Callee {
    /// The student's function or, with a driver, the driver's.
    pub function: Function,
    pub driver: Option<Supplied>,
    /// Whether each call's value is followed by a list of what the call left in its parameters.
    pub gives_back_arguments: bool,
    /// The errors in other functions, whose bodies are left out so that the rest can be built.
    pub left_out: Vec<BuildError>,
}

/// Why a program could not be built.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildError {
    pub why: BuildErrorKind,
    /// The compiler's first error, or how it was stopped.
    pub message: String,
    pub at: Option<Line>,
}

impl BuildError {
    pub fn new(why: BuildErrorKind, message: &str, at: Option<Line>) -> BuildError {
        BuildError { why, message: clip(message.trim(), LONGEST_MESSAGE).into(), at }
    }

    pub fn is_limit(&self) -> bool {
        self.why == BuildErrorKind::Limit
    }

    /// Whether the same files may build another time, once the machine has what they need.
    pub fn may_pass(&self) -> bool {
        !matches!(self.why, BuildErrorKind::Error | BuildErrorKind::Outside | BuildErrorKind::Call)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BuildErrorKind {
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
    /// The student's own code compiles, and the generated call or the driver does not.
    Call,
}
