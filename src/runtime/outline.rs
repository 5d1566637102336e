//! The functions and the syntax errors in a submission's source.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Argument;
use crate::maze::Size;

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
    /// Each parameter as it is declared, such as `char grid[][10]`.
    pub declarations: Vec<String>,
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

/// Where one parameter's value comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Passed {
    /// With its place among the call's arguments.
    Argument(usize, Value),
    /// A size that the function needs, and that the rubric does not name.
    Supplied(Value),
    Buffer,
    Count,
}

impl Function {
    /// What each parameter is given, as far as the `arguments` go. `size` is that of the maze.
    pub fn passed(&self, arguments: &[Argument], (rows, cols): Size) -> Vec<Passed> {
        let mut sides_to_supply = self.most.unwrap_or(0).saturating_sub(arguments.len());
        let mut values = arguments.iter().map(Argument::value).enumerate();
        let Some(signature) = &self.signature else {
            return values.map(|(place, value)| Passed::Argument(place, value)).collect();
        };
        let fill = |role: &Role| match role {
            Role::Buffer => Some(Passed::Buffer),
            Role::Count => Some(Passed::Count),
            Role::RowLengths => Some(Passed::Supplied(vec![cols; rows].into())),
            Role::Rows | Role::Cols if sides_to_supply > 0 => {
                sides_to_supply -= 1;
                Some(Passed::Supplied(if *role == Role::Rows { rows } else { cols }.into()))
            }
            Role::FlatArgument => values.next().map(|(place, value)| Passed::Argument(place, flattened(value))),
            _ => values.next().map(|(place, value)| Passed::Argument(place, value)),
        };
        signature.roles.iter().map_while(fill).collect()
    }

    /// Where a call has an argument for every parameter but the maze's sides, none of them is room for an answer.
    pub fn given_in_full(mut self, arguments: usize) -> Function {
        let Some(Signature { roles, .. }) = &mut self.signature else { return self };
        let sides = roles.iter().filter(|role| matches!(role, Role::Rows | Role::Cols)).count();
        if (roles.len() - sides..=roles.len()).contains(&arguments) {
            let unnamed = roles.iter_mut().filter(|role| matches!(role, Role::Buffer | Role::Count | Role::RowLengths));
            unnamed.for_each(|role| *role = Role::Argument);
            (self.fewest, self.most) = (roles.len() - sides, Some(roles.len()));
        }
        self
    }

    pub fn accepts(&self, arguments: usize) -> bool {
        self.fewest <= arguments && self.most.is_none_or(|most| arguments <= most)
    }
}

fn flattened(value: Value) -> Value {
    match value.as_array().map(Vec::as_slice) {
        Some(rows @ [Value::String(_), ..]) => rows.iter().filter_map(Value::as_str).collect::<String>().into(),
        Some(rows @ [Value::Array(_), ..]) => rows.iter().filter_map(Value::as_array).flatten().cloned().collect(),
        _ => value,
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
