//! What one run was seen to do.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::Line;
use crate::runner::{Ending, Tried};

/// The harness leaves out what it has nothing to say of.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Observation {
    pub ending: Ending,
    /// What the last call printed, or the whole program. The middle of a long output is cut.
    pub output: String,
    /// What each call returned.
    #[serde(default)]
    pub values: Vec<Value>,
    #[serde(default)]
    pub arguments: Vec<Value>,
    /// Top-level statements that failed and were passed over.
    #[serde(default)]
    pub troubles: Vec<Ending>,
    /// Whether top-level code turned the size down before it reached a watched function.
    #[serde(default)]
    pub refused: bool,
    /// The program's own calls of watched functions.
    #[serde(default)]
    pub calls: Vec<SeenCall>,
    /// The program's variables that might hold a maze.
    #[serde(default)]
    pub variables: Vec<Value>,
    /// How deeply a watched function called itself.
    #[serde(default)]
    pub deepest: u64,
    /// The step at which the run was last seen to get anywhere.
    #[serde(default)]
    pub advanced_at: u64,
    /// In order of first touch.
    #[serde(default)]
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
    pub exit_code: Option<i32>,
    /// Of a `Trial` that was run.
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
        match (&self.ending, self.values.last()) {
            (Ending::Returned, Some(value)) => value,
            _ => &Value::Null,
        }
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
