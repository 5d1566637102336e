//! How a run ended, and the words for it.

use std::fmt;

use serde::Deserialize;

use super::Line;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Termination {
    #[default]
    Returned,
    Exited {
        at: Option<Line>,
    },
    Unanswered {
        at: Option<Line>,
    },
    Raised {
        error: String,
        message: String,
        cause: Cause,
        /// With `Cause::Import`, the top-level module that is not installed.
        module: Option<String>,
        at: Option<Line>,
    },
    /// It needed a name that went with a line that has a syntax error.
    Unreadable {
        at: Option<Line>,
    },
    /// It called a function that does not compile.
    Uncompiled {
        message: String,
        at: Option<Line>,
    },
    /// The harness itself failed, or the student's code made it seem to. This says nothing about the program.
    Trouble {
        message: String,
    },
    Stalled {
        at: Option<Line>,
    },
    /// Stalled, as judged by CPU time because its steps are so slow.
    Slow {
        at: Option<Line>,
    },
    Steps {
        at: Option<Line>,
    },
    Cpu {
        at: Option<Line>,
    },
    Output {
        at: Option<Line>,
    },
    SlowSetup,
    Memory,
    Missing,
    Blocked,
    Threads,
    Processes,
    Scratch,
    Died,
    Garbled,
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Bug,
    /// The student's own `raise` or `assert`.
    Deliberate,
    Import,
    /// A file, the network or the like.
    Environment,
    /// Our own call raised it, before any of the student's code ran.
    Call,
    /// The sandbox refused something.
    Refused,
}

impl Termination {
    pub fn at(&self) -> Option<&Line> {
        use Termination::*;
        match self {
            Exited { at }
            | Unanswered { at }
            | Raised { at, .. }
            | Unreadable { at }
            | Uncompiled { at, .. }
            | Stalled { at }
            | Slow { at }
            | Steps { at }
            | Cpu { at }
            | Output { at } => at.as_ref(),
            _ => None,
        }
    }

    pub fn is_normal(&self) -> bool {
        matches!(self, Termination::Returned | Termination::Exited { .. })
    }

    /// Whether the run used up its CPU time, or the time that it may wait.
    pub fn is_overrun(&self) -> bool {
        matches!(self, Termination::Cpu { .. } | Termination::Blocked)
    }

    pub fn is_endless(&self) -> bool {
        use Termination::*;
        matches!(self, Stalled { .. } | Slow { .. } | Steps { .. } | Cpu { .. } | Output { .. } | SlowSetup)
    }
}

/// Completes a sentence whose subject is the program.
impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Termination::Raised { error, message, .. } if message.is_empty() => {
                return write!(f, "crashed with {error}");
            }
            Termination::Raised { error, message, .. } => return write!(f, "crashed with {error}: {message}"),
            Termination::Trouble { message } => {
                return write!(f, "could not be run, through a fault in the grader ({message})");
            }
            Termination::Uncompiled { message, .. } => {
                return write!(f, "needs a function that does not compile ({message})");
            }
            Termination::Unreadable { .. } => "needs a line that Python cannot read",
            Termination::Returned => "finished",
            Termination::Exited { .. } => "quit",
            Termination::Unanswered { .. } => "kept asking for input, whatever it was told",
            Termination::Stalled { .. } | Termination::Slow { at: Some(_) } => {
                "went round and round without getting any further, and was stopped"
            }
            Termination::Steps { .. }
            | Termination::Cpu { .. }
            | Termination::Slow { at: None }
            | Termination::SlowSetup => "ran for too long, and was stopped",
            Termination::Output { .. } => "printed more than the limit, and was stopped",
            Termination::Memory => "ran out of memory",
            Termination::Missing => "was not defined once the file had loaded",
            Termination::Blocked => "waited for something that never came, and was stopped",
            Termination::Threads => "started too many threads, and was stopped",
            Termination::Processes => "tried to start other processes, which the sandbox does not allow",
            Termination::Scratch => "wrote more to files than the limit, and was stopped",
            Termination::Died => "ended abruptly, because its process crashed or was killed",
            Termination::Garbled => "interfered with the grader's results channel",
            Termination::Skipped => "was not run, because earlier cases had used up its time",
        })
    }
}
