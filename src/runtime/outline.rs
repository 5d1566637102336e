//! The functions and the syntax errors in a submission's source.

use serde::{Deserialize, Serialize};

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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// None in a language that has no types to go by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signature: Option<Signature>,
}

/// What the types of a compiled function say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// As it is written, on one line.
    pub text: String,
    /// One for each parameter.
    pub roles: Vec<Role>,
}

/// What a parameter is given. A plain array does not know its own size and cannot be returned, so a function that takes
/// one has parameters that the rubric never names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// The next of the call's arguments.
    Argument,
    /// The same, with its rows joined into one.
    FlatArgument,
    /// One side of the maze, unless the call has an argument for it.
    Rows,
    Cols,
    /// The length of each row.
    RowLengths,
    /// Room for the answer.
    Buffer,
    /// Room for the number of squares in the buffer.
    Count,
}

impl Function {
    pub fn accepts(&self, arguments: usize) -> bool {
        self.fewest <= arguments && self.most.is_none_or(|most| arguments <= most)
    }
}

/// From the most to the least likely to be the function meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    #[default]
    Module,
    Alias,
    Nested,
    Method,
    /// A class that is built on the arguments, and then has each of its methods called.
    Class,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub file: String,
    pub line: usize,
}

/// A part of a file that has a syntax error.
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
