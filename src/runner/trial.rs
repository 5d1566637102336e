//! Runs of a program that has one line changed: the few steps that they get, and what came of them.

use std::collections::{BTreeMap, BTreeSet};

use crate::runtime::{Line, Observation, Request, Termination, Trial, Work};

/// What a run may take, unless the program as it was handed in needed more.
const FEWEST_STEPS: u64 = 768;
const STEPS_PER_SQUARE: u64 = 16;
/// What a run counts for before its first step.
const STEPS_PER_RUN: u64 = 1000;
/// The same for a whole program, which is compiled again and is given files.
const STEPS_PER_PROGRAM: u64 = 30_000;
const STEPS_PER_BYTE_OF_PROGRAM: u64 = 5;

/// What the runs of one test are allowed.
#[derive(Clone, Default)]
pub struct TrialLimits {
    pub trial: Trial,
    pub fewest_steps: u64,
    /// Multiplies the steps.
    pub patience: u64,
}

/// What came of one test.
#[derive(Clone, Default)]
pub struct TrialOutcome {
    pub passed: bool,
    /// The work done, in steps. A run that was stopped counts for all that it was allowed, whatever stopped it.
    pub work: u64,
    /// The most steps of a run that ended by itself.
    pub longest: u64,
    /// Whether a run was still going when its steps ran out.
    pub was_cut_short: bool,
    /// Whether a run met a limit on time or memory, which steps do not measure.
    pub was_heavy: bool,
    pub lines: BTreeMap<String, BTreeSet<usize>>,
    pub crashed_at: Option<Line>,
    /// How many syntax errors the edited file has.
    pub faults: Option<usize>,
}

impl TrialLimits {
    pub(super) fn hurry(&self, request: &Request) -> Request {
        let usual = FEWEST_STEPS + STEPS_PER_SQUARE * (request.size.0 * request.size.1) as u64;
        let most_steps = Some(usual.max(self.fewest_steps).saturating_mul(self.patience.max(1)));
        Request { trial: Some(self.trial.clone()), most_steps, ..request.clone() }
    }
}

impl TrialOutcome {
    /// Of a test that is not worth running.
    pub fn too_heavy() -> TrialOutcome {
        TrialOutcome { was_heavy: true, work: u64::MAX, ..TrialOutcome::default() }
    }

    pub(super) fn note(&mut self, work: &Work, request: &Request, seen: &mut Observation) {
        use Termination::*;
        let (tried, allowed) = (seen.tried.take(), request.most_steps.unwrap_or(0));
        let endings = || seen.troubles.iter().chain([&seen.ending]).chain(&seen.program().afterwards);
        let steps = tried.as_ref().map_or(0, |tried| tried.steps.min(allowed));
        let was_stopped = endings().any(Termination::is_endless);
        let bytes: usize = work.files.iter().filter_map(|file| file.script()).map(str::len).sum();
        self.work += match request.launch() {
            Some(_) => STEPS_PER_PROGRAM + STEPS_PER_BYTE_OF_PROGRAM * bytes as u64,
            None => STEPS_PER_RUN,
        };
        self.work += if was_stopped { allowed } else { steps };
        self.longest = self.longest.max(if was_stopped { 0 } else { steps });
        self.was_cut_short |= endings().any(|ending| matches!(ending, Steps { .. }));
        self.was_heavy |= endings().any(|ending| {
            matches!(
                ending,
                Cpu { .. } | Slow { .. } | SlowSetup | Blocked | Memory | Died | Threads | Scratch | Garbled
            )
        });
        if let Raised { at, .. } = &seen.ending {
            self.crashed_at = self.crashed_at.take().or(at.clone());
        }
        self.faults = tried.as_ref().map(|tried| tried.faults);
        for (file, lines) in tried.into_iter().flat_map(|tried| tried.lines) {
            self.lines.entry(file).or_default().extend(lines);
        }
    }
}
