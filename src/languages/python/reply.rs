//! Checks what the harness sent back, which the student's code may have written.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::packed;
use crate::runtime::{
    Invocation, Line, Measured, Observation, Origins, Outcome, Printed, SeenCall, Termination, TestResult, Touch,
    Trace, Tried,
};

/// The harness stays well under these. More means that the student's code wrote the reply.
const LONGEST_OUTPUT: usize = 200_000;
const MOST_VALUES: usize = 200_000;
const MOST_PRINTED: usize = 60;
const LONGEST_PRINTED: usize = 16_000;
const MOST_VISITS: usize = 20_000;
const MOST_TROUBLES: usize = 10;
const LONGEST_MESSAGE: usize = 2_000;

/// The reply to a run. The harness leaves out what it has nothing to say of.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reply {
    ending: Option<Termination>,
    output: String,
    values: Vec<Value>,
    arguments: Vec<Value>,
    calls: Vec<SeenCall>,
    variables: Vec<Value>,
    troubles: Vec<Termination>,
    refused: bool,
    deepest: u64,
    advanced_at: u64,
    touches: Vec<Touch>,
    sites: BTreeMap<u32, Line>,
    visits: Vec<(i16, i16)>,
    own_maze: Option<String>,
    staff_at: Option<Line>,
    returned_at: Option<Line>,
    divided_at: Option<Line>,
    printed: Vec<Printed>,
    tried: Option<Tried>,
    measured: Option<Measured>,
    tests: Vec<TestResult>,
    /// How many threads the run left behind.
    pub threads: u64,
    pub exit_code: Option<i32>,
}

impl Reply {
    /// The reply with its values unpacked. None if the harness cannot have written it.
    pub fn accepted(mut self) -> Option<Reply> {
        let is_short = |ending: &Termination| {
            let text = match ending {
                Termination::Raised { error, message, module, .. } => {
                    error.len() + message.len() + module.as_ref().map_or(0, String::len)
                }
                Termination::Trouble { message } => message.len(),
                _ => 0,
            };
            text + ending.at().map_or(0, |at| at.file.len()) <= LONGEST_MESSAGE
        };
        let is_line = |at: &Line| at.file.len() <= LONGEST_MESSAGE;
        let is_plausible = self.output.len() <= LONGEST_OUTPUT
            && self.printed.len() <= MOST_PRINTED
            && self.printed.iter().all(|printed| printed.text.len() <= LONGEST_PRINTED && is_line(&printed.at))
            && self.sites.values().chain(&self.returned_at).chain(&self.staff_at).all(is_line)
            && self.visits.len() <= MOST_VISITS
            && self.tests.iter().all(|test| is_short(&test.ending))
            && self.troubles.len() <= MOST_TROUBLES
            && self.troubles.iter().chain([self.ending.as_ref()?]).all(is_short);
        let in_calls = self.calls.iter_mut().flat_map(|call| call.arguments.iter_mut().chain([&mut call.value]));
        let values: Vec<&mut Value> =
            self.values.iter_mut().chain(&mut self.arguments).chain(&mut self.variables).chain(in_calls).collect();
        let size: usize = values.iter().map(|value| packed::size(value)).sum::<Option<usize>>()?;
        if !is_plausible || size > MOST_VALUES {
            return None;
        }
        values.into_iter().for_each(packed::unpack);
        Some(self)
    }

    pub fn observation(self, invocation: &Invocation) -> Observation {
        let Reply { ending, output, troubles, refused, deepest, advanced_at, tried, measured, .. } = self;
        let outcome = match invocation {
            Invocation::Call { .. } => Outcome::Call { values: self.values, arguments: self.arguments },
            Invocation::Suite { .. } => Outcome::Suite(self.tests),
            _ => Outcome::Script { calls: self.calls, variables: self.variables },
        };
        let trace = Trace {
            touches: self.touches,
            sites: self.sites,
            visits: self.visits,
            own_maze: self.own_maze,
            is_unavailable: false,
        };
        let Reply { staff_at, returned_at, divided_at, printed, .. } = self;
        let origins = Origins { staff_at, returned_at, divided_at, printed };
        Observation {
            ending: ending.unwrap_or_default(),
            output,
            outcome,
            trace,
            origins,
            troubles,
            repairs: Vec::new(),
            refused,
            deepest,
            advanced_at,
            tried,
            measured,
            memory: None,
        }
    }
}

/// The reply to any message that the harness could not deal with.
#[derive(Deserialize)]
struct Failure {
    failed: Termination,
}

/// The ending of a run whose reply is not what was asked for.
pub fn failure(line: &[u8]) -> Termination {
    match serde_json::from_slice(line) {
        Ok(Failure { failed: failed @ (Termination::Trouble { .. } | Termination::Memory) })
            if line.len() <= LONGEST_MESSAGE =>
        {
            failed
        }
        _ => Termination::Garbled,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn packing_does_not_get_round_the_limit() {
        let reply = |value| Reply { ending: Some(Termination::Returned), values: vec![value], ..Reply::default() };
        let fits = |value: Value| reply(value).accepted().is_some();
        assert!(fits(json!({ "<squares>": "x".repeat(MOST_VALUES - 1) })));
        assert!(!fits(json!({ "<squares>": "x".repeat(MOST_VALUES) })));
        assert!(!fits(json!({ "<rows>": vec!["x"; MOST_VALUES / 2] })));
    }
}
