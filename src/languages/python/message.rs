//! What the harness is asked. `harness/protocol.py` has the same shapes.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::frameworks;
use crate::runtime::{Call, Environment, Invocation, Launch, MAZE_FILE, Request, Supplied, Trial, Watch};
use crate::types::{File, Limits};

/// Enough to redraw the maze a few times between one move and the next.
const IDLE_STEPS_PER_SQUARE: u64 = 8;
const FEWEST_IDLE_STEPS: u64 = 6_000;
const PATIENT_IDLE_STEPS: u64 = 250_000;

pub fn is_module(file: &File) -> bool {
    file.path.ends_with(".py") && str::from_utf8(&file.bytes).is_ok()
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message<'a> {
    Probe { canary: &'a Path, memory_bytes: u64 },
    Open { sources: Vec<&'a str>, staff: Vec<&'a Supplied>, prelude: &'a str, reads_python_2: bool },
    Run(Run<'a>),
}

#[derive(Serialize)]
pub struct Run<'a> {
    file: &'a str,
    budget: Budget,
    maze_name: &'a str,
    seed: u64,
    rows: usize,
    cols: usize,
    load: &'a str,
    calls: &'a [Call],
    driver: Option<&'a Supplied>,
    substitutes: Option<&'a BTreeMap<String, Value>>,
    launch: Option<&'a Launch>,
    trial: Option<&'a Trial>,
    suite: Option<Suite<'a>>,
    #[serde(flatten)]
    environment: &'a Environment,
    #[serde(flatten)]
    watch: &'a Watch,
}

#[derive(Serialize)]
struct Suite<'a> {
    file: &'a Supplied,
    framework: &'a str,
    tests: &'a [String],
}

impl<'a> Run<'a> {
    /// With `skips_setup`, no call runs the top-level code first.
    pub fn of(request: &'a Request, entry: &'a str, budget: Budget, skips_setup: bool) -> Run<'a> {
        let Request { seed, size: (rows, cols), .. } = *request;
        let script = Run {
            file: entry,
            budget,
            maze_name: MAZE_FILE,
            seed,
            rows,
            cols,
            load: "program",
            calls: &[],
            driver: None,
            substitutes: None,
            launch: None,
            trial: request.trial.as_ref(),
            suite: None,
            environment: &request.environment,
            watch: &request.watch,
        };
        match &request.invocation {
            Invocation::Call { calls, driver, only_definitions } => {
                let load = if *only_definitions || skips_setup { "definitions" } else { "setup" };
                Run { load, calls, driver: driver.as_ref(), ..script }
            }
            Invocation::Script { substitutes } => Run { substitutes: Some(substitutes), ..script },
            Invocation::Program(launch) => Run { file: &launch.program.entry, launch: Some(launch), ..script },
            Invocation::Suite { tests } => {
                let file = request.program().and_then(|program| program.suite.as_ref());
                let suite =
                    |file: &'a Supplied| Some(Suite { file, framework: frameworks::used_by(&file.text)?.name, tests });
                Run { load: "setup", suite: file.and_then(suite), ..script }
            }
        }
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Budget {
    steps: u64,
    /// Steps without progress before a run counts as stalled.
    idle_steps: u64,
    /// Whether slow steps without progress are borne too.
    patient: bool,
    cpu_seconds: u32,
    output_bytes: u64,
}

impl Budget {
    pub fn of(request: &Request, limits: &Limits, patient: bool) -> Budget {
        // Nothing says what counts as getting somewhere in a suite's test.
        let patient = patient || matches!(request.invocation, Invocation::Suite { .. });
        let idle_steps = FEWEST_IDLE_STEPS.max(IDLE_STEPS_PER_SQUARE * (request.size.0 * request.size.1) as u64);
        Budget {
            steps: request.most_steps.unwrap_or(u64::MAX).min(limits.steps.get()),
            idle_steps: if patient { idle_steps + PATIENT_IDLE_STEPS } else { idle_steps },
            patient,
            cpu_seconds: limits.cpu_seconds.get(),
            output_bytes: limits.output_bytes(),
        }
    }
}
