//! Tries each check that was passed in every case on many more mazes. A failure counts as one more failed case.

use anyhow::Result;

use super::{Trying, Wanted};
use crate::engine::score::PartResult;
use crate::engine::task::{Context, RunOf, Task};

/// Where each run is a process, there is one maze for so many.
const FEWER_IF_SLOW: usize = 5;
/// A case is small if it has no more squares than this, or than half as many again as the part's smallest.
const SMALL_AREA: usize = 150;
/// Work that earns less than this has no full marks worth doubting.
const LEAST_MERIT: f64 = 0.5;
/// It stops after this many wrong answers that touch no check which is still whole.
const MOST_KNOWN_FAULTS: usize = 10;

impl<T: Task> Trying<'_, '_, '_, T> {
    pub(super) fn challenge(&mut self, runs: &mut Vec<RunOf<T>>, result: &mut PartResult) -> Result<()> {
        let part = self.spec.part;
        let is_whole = |check: &&String| {
            let is_tested = result.cases.iter().any(|case| case.verdict(check).is_some());
            is_tested && part.has_marks_for(check) && result.earned(check) >= 1.0
        };
        let mut whole: Vec<&String> = part.marks.keys().filter(is_whole).collect();
        let is_worth_doubting =
            |whole: &[&String], result: &PartResult| !whole.is_empty() && result.merit(part) >= LEAST_MERIT;
        if !is_worth_doubting(&whole, result) {
            return Ok(());
        }
        let (mut mazes, mut known_faults) = (self.challenge_mazes(runs), 0);
        mazes.retain(|wanted| result.cases[wanted.like].passed());
        for (like, case) in self.draw(&mazes)? {
            let Some(run) = self.doubtful_run(like, case)? else { continue };
            let id = Context::of(self.caller).case_id(result.cases.len());
            let (run, mut marks) = self.judge_beside(runs, run, &id)?;
            let is_unanswered = marks.missed(self.task.main_check());
            marks
                .verdicts
                .retain(|verdict| verdict.share < 1.0 && whole.iter().any(|check| **check == verdict.criterion));
            if marks.passed() {
                known_faults += 1;
            } else {
                whole.retain(|check| !marks.missed(check));
                result.cases.push(self.explain(run, marks)?);
                // More mazes on which it gives no answer would only charge the same mistake to other checks.
                if is_unanswered || !is_worth_doubting(&whole, result) {
                    break;
                }
            }
            if known_faults == MOST_KNOWN_FAULTS {
                break;
            }
        }
        Ok(())
    }

    /// They have the kinds and the sizes of the part's small cases, so the handout allows them too.
    fn challenge_mazes(&self, runs: &[RunOf<T>]) -> Vec<Wanted> {
        let (part, sizes) = (self.spec.part, runs.iter().map(|run| self.size_of(run)).enumerate());
        let is_usable = |(like, _): &(usize, _)| {
            part.cases.get(*like).is_some_and(|case| !case.is_written() && (!case.hidden || part.hidden))
        };
        let mut small: Vec<(usize, (usize, usize))> = sizes.filter(is_usable).collect();
        let least = small.iter().map(|(_, (rows, cols))| rows * cols).min().unwrap_or(0);
        small.retain(|(_, (rows, cols))| rows * cols <= SMALL_AREA.max(least + least / 2));
        let count = self.spec.rubric.challenge().div_ceil(if self.is_slow() { FEWER_IF_SLOW } else { 1 });
        let in_turn = small.into_iter().cycle().zip(0..count);
        in_turn.map(|((like, size), number)| Wanted { like, size, number }).collect()
    }
}
