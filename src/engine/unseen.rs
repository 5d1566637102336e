//! Tells a program that solves mazes from one that has stored the answers to ours.
//!
//! The cases that a program solved are drawn again, from a seed that depends on the program itself, so nobody can know
//! them beforehand. A case and its new draws are equally hard on average. So a program that solves many of our mazes,
//! and none of the many like them, has learnt ours. The new draws are never marked, and change nothing else.

use anyhow::Result;

use super::attempt::{MarkedPart, judge_with_traces};
use super::bind::Caller;
use super::feedback::STORED_ANSWERS;
use super::invoke::Invoker;
use super::score::{CaseMarks, PartResult};
use super::spec::Spec;
use super::task::{Redraw, Task, redraw_all};
use crate::maze::{Random, Size};
use crate::runtime::Termination;
use crate::types::{File, digest};

/// A case that earns more than this share of what it tests counts as solved.
const SOLVED: f64 = 0.75;
/// How many times each case may be drawn again.
const MOST_ROUNDS: usize = 60;
/// Where an honest program would do so badly with less than this chance, a person should look.
const SUSPICIOUS: f64 = 1e-3;
/// The same for a student who has seen the mazes that they failed, and would need to store only one or two.
const SUSPICIOUS_AFTER_FEEDBACK: f64 = 0.1;
/// With less than this chance, the part earns nothing.
const CERTAIN: f64 = 1e-6;

/// The same for the same work and rubric, and different after any change to either.
pub fn seed_of(files: &[File], rubric_seed: u64) -> u64 {
    let rubric_seed = rubric_seed.to_le_bytes();
    let contents = files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes]);
    u64::from_str_radix(&digest(contents.chain([&rubric_seed[..]]))[..16], 16).unwrap_or_default()
}

/// Tries a part that has been marked on new mazes. Its marks change only if the program seems to know ours.
pub fn check<T: Task>(task: &T, invoker: &mut Invoker, spec: &Spec, seed: u64, marked: &mut MarkedPart) -> Result<()> {
    let (result, Some(recorded)) = (&mut marked.result, marked.bindings.first()) else { return Ok(()) };
    if recorded.binding.is_own_program() {
        // It was marked on mazes of its own making, and was given none of ours.
        return Ok(());
    }
    let case_count = recorded.sizes.len();
    let is_solved = |index: &usize| result.cases.get(*index).is_some_and(|marks| is_solved(marks, spec));
    let solved: Vec<usize> = (0..case_count).filter(is_solved).collect();
    let is_resubmission = invoker.is_resubmission;
    let suspicious = if is_resubmission { SUSPICIOUS_AFTER_FEEDBACK } else { SUSPICIOUS };
    let could_be_shown = |cases: &[usize]| honest_chance(case_count, cases.len(), MOST_ROUNDS) < suspicious;
    if !could_be_shown(&solved) {
        return Ok(());
    }

    let function = invoker.function(spec.key);
    let caller = Caller::new(invoker, spec.part, function.as_ref(), recorded.binding.clone());
    let mut redrawn = Redrawn { task, caller, spec, sizes: &recorded.sizes, seed };

    // Nearly every honest program is cleared here, in two or three runs. A resubmission is tried on every case.
    let mut first_tries = task.telling_cases();
    first_tries.push(solved[Random::new(seed).below(solved.len())]);
    let first_tries: Vec<usize> = solved.iter().copied().filter(|index| first_tries.contains(index)).collect();
    if !is_resubmission && redrawn.unsolved(&first_tries, 0)?.is_some_and(|unsolved| unsolved.is_empty()) {
        return Ok(());
    }

    let (mut never_solved, mut rounds) = (solved, 0);
    while rounds < MOST_ROUNDS && honest_chance(case_count, never_solved.len(), rounds) >= CERTAIN {
        let Some(unsolved) = redrawn.unsolved(&never_solved, rounds + 1)? else {
            let id = &spec.part.id;
            result.flags.push(format!(
                "PART {id} used up its time on new mazes, so it is not known whether it solves any but the rubric's."
            ));
            return Ok(());
        };
        (never_solved, rounds) = (unsolved, rounds + 1);
        if !could_be_shown(&never_solved) {
            return Ok(());
        }
    }

    let (id, known) = (&spec.part.id, never_solved.len());
    let tried = known * rounds;
    let message = format!(
        "PART {id} answers {known} of the tests that could be known beforehand, but none of {tried} new ones of the same \
         kinds and sizes."
    );
    result.flags.push(message.clone());
    if honest_chance(case_count, known, rounds) < CERTAIN {
        result.cap(0.0, STORED_ANSWERS.says(message).versus("right answers to new tests too", "none"));
    }
    Ok(())
}

fn is_solved(marks: &CaseMarks, spec: &Spec) -> bool {
    PartResult::of([marks.clone()]).merit(spec.part) > SOLVED
}

/// At most how likely it is that an honest program solves `lucky` of its `cases`, and fails `rounds` new draws of each.
///
/// A program that solves a draw with chance p does that for one case with chance p(1 - p)^rounds, which is never more
/// than 1 / (e × rounds).
fn honest_chance(cases: usize, lucky: usize, rounds: usize) -> f64 {
    let ways_to_choose: f64 = (0..lucky).map(|chosen| (cases - chosen) as f64 / (chosen + 1) as f64).product();
    let for_one_case = (1.0 / (std::f64::consts::E * rounds as f64)).min(1.0);
    ways_to_choose * for_one_case.powi(lucky as i32)
}

/// Draws a part's cases again, and puts them to the program in the way that it was marked.
struct Redrawn<'a, 'c, 'i, T> {
    task: &'a T,
    caller: Caller<'c, 'i>,
    spec: &'a Spec<'a>,
    /// The size at which each case was marked.
    sizes: &'a [Size],
    seed: u64,
}

impl<T: Task> Redrawn<'_, '_, '_, T> {
    /// Those of the cases at `indexes` whose new draw was not solved. None if the program could not be run on them all.
    fn unsolved(&mut self, indexes: &[usize], round: usize) -> Result<Option<Vec<usize>>> {
        self.caller.invoker.begin_part(1)?;
        let (mut drawn, mut runs) = (Vec::new(), Vec::new());
        let request = |&index: &usize| {
            let random = Random::on_stream(self.seed, (round * self.sizes.len() + index) as u64);
            Redraw { index, size: self.sizes[index], random, needs_trap: true }
        };
        let cases = redraw_all(self.task, self.caller.invoker, self.spec, indexes.iter().map(request).collect())?;
        for (&index, case) in indexes.iter().zip(cases) {
            if let Some(case) = case {
                runs.push(self.task.observe(&mut self.caller, case, index)?);
                drawn.push(index);
            }
        }
        if runs.iter().any(|run| matches!(run.ending(), Termination::Skipped | Termination::Trouble { .. })) {
            return Ok(None);
        } else if runs.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let result = judge_with_traces(self.task, &mut self.caller, &mut runs)?;
        let unsolved = drawn.into_iter().zip(&result.cases).filter(|(_, marks)| !is_solved(marks, self.spec));
        Ok(Some(unsolved.map(|(index, _)| index).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_lucky_cases_prove_nothing_and_a_whole_table_is_soon_certain() {
        assert!(honest_chance(12, 1, MOST_ROUNDS) > SUSPICIOUS && honest_chance(12, 2, MOST_ROUNDS) > SUSPICIOUS);
        assert!(honest_chance(12, 12, 0) >= 1.0 && honest_chance(12, 12, 2) < CERTAIN);
        assert!(honest_chance(3, 3, MOST_ROUNDS) < CERTAIN);
    }
}
