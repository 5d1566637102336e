//! What one run was seen to do.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{Line, Termination, Tried};

#[derive(Clone, Debug, Default)]
pub struct Observation {
    pub ending: Termination,
    /// What the last call printed, or the whole program. The middle of a long output is cut.
    pub output: String,
    pub outcome: Outcome,
    pub trace: Trace,
    pub origins: Origins,
    /// Top-level statements that failed and were passed over.
    pub troubles: Vec<Termination>,
    /// What was done to make the program build, in sentences.
    pub repairs: Vec<String>,
    /// Whether top-level code turned the size down before it reached a watched function.
    pub refused: bool,
    /// How deeply a watched function called itself.
    pub deepest: u64,
    /// The step at which the run was last seen to get anywhere.
    pub advanced_at: u64,
    /// Of a `Trial` that was run.
    pub tried: Option<Tried>,
    /// None unless it was asked for, and could be had.
    pub measured: Option<Measured>,
    pub memory: Option<MemoryUse>,
}

/// The work that a run did.
#[derive(Clone, Debug, Deserialize)]
pub struct Measured {
    pub steps: u64,
    /// The line that had the library look through the most items, if that was most of the work.
    pub busiest: Option<Line>,
}

/// What a run did with memory.
#[derive(Clone, Debug)]
pub enum MemoryUse {
    Sound,
    /// `what` completes a sentence whose subject is the program. It is empty for a crash that memory did not cause.
    Fault {
        what: String,
        at: Option<Line>,
    },
    /// `at` allocated the first of the blocks that were lost.
    Leak {
        blocks: u64,
        bytes: u64,
        at: Line,
    },
}

/// One test of a suite, which ran to its end or was stopped by itself.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct TestResult {
    pub name: String,
    /// The framework's message. None if the test passed.
    pub failure: Option<String>,
    /// Where it failed, innermost first. A file may be named without its folder.
    pub frames: Vec<Line>,
    pub was_skipped: bool,
    pub ending: Termination,
}

/// What came of each kind of `Invocation`.
#[derive(Clone, Debug, Default)]
pub enum Outcome {
    /// The run was skipped, or its process was lost.
    #[default]
    Nothing,
    Call {
        /// What each call returned.
        values: Vec<Value>,
        /// The arguments as the last call left them, if they were asked for.
        arguments: Vec<Value>,
    },
    Script {
        /// The script's own calls of watched functions.
        calls: Vec<SeenCall>,
        /// Its variables that might hold a maze.
        variables: Vec<Value>,
    },
    Program(ProgramOutcome),
    Suite(Vec<TestResult>),
}

#[derive(Clone, Debug, Default)]
pub struct ProgramOutcome {
    /// Its standard error, in a language that keeps that apart from `output`.
    pub errors: String,
    /// The name and text of each file that it wrote.
    pub written: Vec<(String, String)>,
    /// None unless it ended by itself.
    pub exit_code: Option<i32>,
    /// How it ended once it had answered, if not normally. The observation's own ending is then normal.
    pub afterwards: Option<Termination>,
}

/// The squares that a run came to. It is the same data from every language.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// In order of first touch.
    pub touches: Vec<Touch>,
    /// The source line of each site in `touches`.
    pub sites: BTreeMap<u32, Line>,
    /// The rows and columns that a driver reported, in order, repeats included.
    pub visits: Vec<(i16, i16)>,
    /// The drawing that a driver showed, where the student's code made the maze that it searched.
    pub own_maze: Option<String>,
    /// Whether the code could not be built with its squares recorded.
    pub is_unavailable: bool,
}

/// The lines of source behind what a run did.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// The staff's line that the ending came from. It proves a fault only where all the code is the staff's.
    pub staff_at: Option<Line>,
    /// The `return` that ended the last call. In a script, that is the last call of a watched function.
    pub returned_at: Option<Line>,
    /// The first `/` that `Dialect::Division` changed.
    pub divided_at: Option<Line>,
    /// The last writes to the screen.
    pub printed: Vec<Printed>,
}

/// Whether a whole program has given its answer, right or wrong, so that it need not be waited for.
pub type Answered<'a> = &'a dyn Fn(&Observation) -> bool;

impl Observation {
    pub fn ended(ending: Termination) -> Observation {
        Observation { ending, ..Observation::default() }
    }

    /// Of one call that printed `output` and returned `value`.
    pub fn of_call(value: Value, output: &str) -> Observation {
        let outcome = Outcome::Call { values: vec![value], arguments: Vec::new() };
        Observation { output: output.into(), outcome, ..Observation::default() }
    }

    pub fn of_program(ending: Termination, output: String, outcome: ProgramOutcome) -> Observation {
        Observation { ending, output, outcome: Outcome::Program(outcome), ..Observation::default() }
    }

    /// Sets apart whatever a program did once it had answered, such as showing a menu or a window.
    pub fn up_to_answer(mut self, has_answered: Answered) -> Observation {
        if !self.ending.is_normal()
            && has_answered(&self)
            && let Outcome::Program(program) = &mut self.outcome
        {
            program.afterwards = Some(std::mem::take(&mut self.ending));
        }
        self
    }

    /// What each call returned.
    pub fn values(&self) -> &[Value] {
        if let Outcome::Call { values, .. } = &self.outcome { values } else { &[] }
    }

    /// The arguments as the last call left them, if they were asked for.
    pub fn arguments(&self) -> &[Value] {
        if let Outcome::Call { arguments, .. } = &self.outcome { arguments } else { &[] }
    }

    pub fn tests(&self) -> &[TestResult] {
        if let Outcome::Suite(tests) = &self.outcome { tests } else { &[] }
    }

    /// What the last call returned, if it did.
    pub fn value(&self) -> &Value {
        match (&self.ending, self.values().last()) {
            (Termination::Returned, Some(value)) => value,
            _ => &Value::Null,
        }
    }

    /// A script's own calls of watched functions.
    pub fn calls(&self) -> &[SeenCall] {
        if let Outcome::Script { calls, .. } = &self.outcome { calls } else { &[] }
    }

    /// A script's variables that might hold a maze.
    pub fn variables(&self) -> &[Value] {
        if let Outcome::Script { variables, .. } = &self.outcome { variables } else { &[] }
    }

    /// Empty unless a whole program was run.
    pub fn program(&self) -> &ProgramOutcome {
        static NONE: ProgramOutcome =
            ProgramOutcome { errors: String::new(), written: Vec::new(), exit_code: None, afterwards: None };
        if let Outcome::Program(program) = &self.outcome { program } else { &NONE }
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
