//! A `[parts.KEY]` table.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::case::{CallRubric, CaseRubric};
use super::maze::Symbol;
use crate::maze::Hand;
use crate::types::Points;

/// The check that a search marks the squares which it tried.
pub const TRIED: &str = "tried";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartRubric {
    #[serde(default = "enabled")]
    pub enabled: bool,
    pub id: String,
    pub title: String,
    /// Whether students see only its cases' titles, and whether each passed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Empty where the part marks a program, or has a suite.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub function: String,
    /// The class whose method the function is, in a language that has classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// The name of the file that holds the function.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The name of the whole program that is marked, which has a `[programs.NAME]` table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// The course's own tests, which take the place of a function and its cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suite: Option<PathBuf>,
    /// The staff's code that calls the function, and is given the arguments in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub driver: Option<Drivers>,
    /// Whether the maze that is searched is one that the student's code makes, and the driver shows.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_maze: bool,
    /// The staff's Python that judges the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<PathBuf>,
    /// The names of the slots that fill its parameters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Vec<String>>,
    /// The name of the answer's form, which decides how it is read and which checks there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coordinates: Option<Coordinates>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub includes_start: Option<bool>,
    /// What each move is called, by its direction.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub letters: BTreeMap<String, String>,
    /// Finds the answer in what the function prints or returns as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// What a program draws on the squares of its path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Symbol>,
    /// What it draws on the other squares that it searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tried: Option<Symbol>,
    /// What a program says where there is no path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_path: Option<String>,
    /// The hand that a walk keeps on the wall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Hand>,
    /// What a program ends with when it refuses a bad maze.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<CaseRubric>,
    /// In place of `cases`, for a function that is not a search.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<CallRubric>,
    /// The places, from 1, of the arguments in which a call leaves some of its answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<usize>,
    /// By the name of a check.
    pub marks: BTreeMap<String, Points>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub titles: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_answers: Option<ModelAnswers>,
}

/// A part's driver, or one for each language.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a file's path in quotes, or a list of them")]
pub enum Drivers {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

impl Drivers {
    pub fn paths(&self) -> &[PathBuf] {
        match self {
            Drivers::One(path) => std::slice::from_ref(path),
            Drivers::Several(paths) => paths,
        }
    }

    pub(super) fn paths_mut(&mut self) -> &mut [PathBuf] {
        match self {
            Drivers::One(path) => std::slice::from_mut(path),
            Drivers::Several(paths) => paths,
        }
    }
}

fn enabled() -> bool {
    true
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coordinates {
    RowCol,
    ColRow,
    /// The column, then the row counted from the bottom.
    #[serde(rename = "x-y")]
    XY,
}

/// Stands in for the model solution in a rubric that students can read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelAnswers {
    pub seed: u64,
    /// As JSON, which unlike TOML can say None.
    pub values: Vec<String>,
}

impl PartRubric {
    pub fn max(&self) -> Points {
        self.marks.values().copied().sum()
    }

    pub fn has_staff_code(&self) -> bool {
        self.driver.is_some() || self.check.is_some() || self.suite.is_some()
    }

    pub fn is_function(&self) -> bool {
        self.program.is_none() && self.suite.is_none()
    }

    /// Whether a second such part with its function would only be a mistake.
    pub(super) fn owns_function(&self) -> bool {
        self.is_function()
            && self.driver.is_none()
            && self.calls.is_empty()
            && !self.hidden
            && !self.cases.iter().any(|case| case.bad)
    }

    /// How many arguments its function is given.
    pub fn argument_count(&self) -> usize {
        let named = self.arguments.as_ref().map_or(1, Vec::len);
        self.calls.first().map_or(named, |call| call.arguments().len())
    }

    /// Whether some of its function's answer lies in the arguments, once the call is over.
    pub fn reads_arguments(&self) -> bool {
        self.is_function() && (!self.outputs.is_empty() || self.mark.is_some() || self.has_marks_for(TRIED))
    }

    pub fn has_marks_for(&self, check: &str) -> bool {
        self.marks.get(check).is_some_and(|marks| *marks > Points::ZERO)
    }
}
