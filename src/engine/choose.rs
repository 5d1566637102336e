//! The one rule for choosing a binding.
//!
//! The handout's way is tried first. An adaptation is kept if it earns more, even after its charge, and explains
//! the failure: every case now passes, or the gain is too large to be chance and spoils no other check, unless it makes
//! the main check right in every case. If a
//! function passes two test mazes and crashes on a third, the crash counts: the grader does not retry it on other sizes.

use anyhow::Result;

use super::attempt::attempt;
use super::bind::{Adaptation, Binding, Caller, Cost, other_parameters};
use super::porting;
use super::score::{CLEAR_GAIN, CaseMarks, PartResult};
use super::task::{Attempt, Context, Task};
use crate::languages::SCRIPTING;
use crate::maze::Size;
use crate::runtime::{Cause, Termination};

const NEXT_TO_NOTHING: f64 = 0.02;
/// This many cases that work show that a function is being called rightly.
const CONVINCING_CASES: usize = 2;

/// The binding to begin with, and the other parameter lists that the function would take.
pub fn first_binding<T: Task>(task: &T, caller: &Caller) -> (Binding, Vec<Adaptation>) {
    // A driver decides for itself what the function is given, and nothing says what a call's own arguments mean.
    let called = if caller.part.driver.is_none() && caller.part.calls.is_empty() { caller.function } else { None };
    let Some(function) = called else { return (caller.binding.clone(), Vec::new()) };
    let mut lists = task.parameter_lists(function, &caller.binding);
    lists.retain(|list| list.slots.as_ref().is_none_or(|slots| function.accepts(slots.len())));
    let mut general = other_parameters(function, caller.binding.asked());
    general.retain(|list| lists.iter().all(|own| own.slots != list.slots));
    lists.extend(general);
    if function.accepts(caller.binding.slots().len()) || lists.is_empty() {
        return (caller.binding.clone(), lists);
    }
    (caller.binding.with(lists.remove(0)), lists)
}

/// Every case, under the best binding that begins from the caller's.
pub fn choose<T: Task>(task: &T, caller: &mut Caller) -> Result<Attempt<T>> {
    let all: Vec<usize> = (0..task.cases().len()).collect();
    let (binding, mut lists) = first_binding(task, caller);
    let mut best = match caller.function {
        Some(_) => attempt(task, &mut caller.bound(binding), &all, true)?,
        None => {
            let result = PartResult::nothing(caller.invoker.missing(caller.part));
            Attempt { binding, runs: Vec::new(), result }
        }
    };
    let doubted = |best: &Attempt<T>| if best.runs.is_empty() { task.telling_cases() } else { task.unexplained(best) };
    if doubted(&best).is_empty() {
        return Ok(best);
    }
    lists.extend(task.adaptations(&mut caller.bound(best.binding.clone()), &best)?);
    let crash = best.runs.iter().map(|run| porting::adaptations(Context::of(caller).who, &run.seen.ending));
    lists.splice(0..0, crash.into_iter().find(|ported| !ported.is_empty()).unwrap_or_default());
    let is_script = caller.function.map_or(caller.invoker.has_script(), |function| function.language() == SCRIPTING);
    lists.retain(|adaptation| is_script || !adaptation.needs_script());
    lists.sort_by_key(|adaptation| !matches!(adaptation.cost, Cost::Free) || adaptation.route.is_some());
    let mut is_adapted = false;
    for adaptation in lists {
        let indexes = doubted(&best);
        let called_rightly =
            !is_adapted && best.result.cases.iter().filter(|marks| marks.passed()).count() >= CONVINCING_CASES;
        if indexes.is_empty() || called_rightly && !adaptation.subtle {
            continue;
        }
        let binding = best.binding.with(adaptation);
        if indexes.len() < all.len() && !is_promising(task, caller, &binding, &best, &indexes)? {
            continue;
        }
        let other = attempt(task, &mut caller.bound(binding), &all, true)?;
        let [old, new] = [&best, &other].map(|attempt| Standing::of(task, caller, attempt));
        if new.beats(&old) {
            (best, is_adapted) = (other, true);
        } else if is_adapted && new.ties_with(&old) {
            let who = Context::of(caller).who;
            let reason = format!("{who} does equally well when called in two ways, but on different cases.");
            best.result.flags.push(reason);
        }
    }
    Ok(best)
}

/// Whether a binding does better on a few cases, and so is worth trying on them all.
fn is_promising<T: Task>(
    task: &T,
    caller: &mut Caller,
    binding: &Binding,
    best: &Attempt<T>,
    indexes: &[usize],
) -> Result<bool> {
    let before = PartResult::of(indexes.iter().filter_map(|index| best.result.cases.get(*index).cloned()));
    // Where a search already gets somewhere, getting further under another binding would be luck.
    let tracing = before.cases.is_empty() || before.earned(task.main_check()) == 0.0;
    let probe = attempt(task, &mut caller.bound(binding.clone()), indexes, tracing)?;
    // On other mazes a little more or less is luck too.
    let margin =
        if binding.size() == best.binding.size() || tracing || probe.result.passed() { 0.0 } else { CLEAR_GAIN };
    // One case cannot show a habit, such as always giving the same answer, so it looks better alone under any binding.
    let alone = if indexes.len() == 1 { best.runs.get(indexes[0]..=indexes[0]) } else { None };
    let alone =
        alone.map_or(0.0, |run| task.judge(Context::of(&caller.bound(best.binding.clone())), run).merit(caller.part));
    Ok(probe.result.merit(caller.part) > before.merit(caller.part).max(alone) + margin)
}

/// All that the rule looks at.
#[derive(Clone, Debug, Default)]
struct Standing {
    /// Of the part's marks, after charges.
    share: f64,
    /// The same before charges.
    merit: f64,
    /// What each criterion earns.
    checks: Vec<f64>,
    /// What each case that tests the main check earns of it.
    main: Vec<f64>,
    passed: bool,
    sizes: Vec<Size>,
    /// Whether the cases were drawn at the one size that the program knows.
    has_fixed_size: bool,
    /// It crashes on some mazes, and does its job on others.
    crashes_at_times: bool,
}

impl Standing {
    fn of<T: Task>(task: &T, caller: &Caller, Attempt { binding, runs, result }: &Attempt<T>) -> Standing {
        let crashed = |case: &CaseMarks| matches!(case.ending, Termination::Raised { cause: Cause::Bug, .. });
        let worked = result.cases.iter().filter(|case| !crashed(case) && case.earned(task.main_check()) >= 1.0);
        let earned = caller.part.marks.keys().map(|check| result.earned(check));
        Standing {
            share: result.share(caller.part),
            merit: result.merit(caller.part),
            checks: if runs.is_empty() { Vec::new() } else { earned.collect() },
            main: result.cases.iter().filter_map(|case| Some(case.verdict(task.main_check())?.share)).collect(),
            passed: !runs.is_empty() && result.passed(),
            sizes: runs.iter().map(|run| task.input(&run.case).size).collect(),
            has_fixed_size: binding.size().is_some(),
            crashes_at_times: worked.count() >= CONVINCING_CASES && result.cases.iter().any(crashed),
        }
    }

    fn works(&self) -> bool {
        self.main.iter().sum::<f64>() > NEXT_TO_NOTHING * self.main.len() as f64
    }

    fn beats(&self, old: &Standing) -> bool {
        let begins = !old.works() && self.main.iter().all(|share| *share > 0.0);
        let harms = self.checks.iter().zip(&old.checks).any(|(new, old)| new + CLEAR_GAIN < *old);
        let solves = |standing: &Standing| standing.main.iter().all(|share| *share >= 1.0);
        let gains = self.works()
            && (!harms || solves(self) && !solves(old))
            && (begins || self.merit >= old.merit + CLEAR_GAIN);
        let hides_a_crash = old.crashes_at_times && self.sizes != old.sizes && !(self.has_fixed_size && self.passed);
        // Everyone with one habit gets one mark for it, even where it happened to cost a hair less unexplained.
        let explains_all =
            self.passed && !old.passed && self.sizes == old.sizes && self.share > old.share - NEXT_TO_NOTHING;
        !hides_a_crash && (explains_all || (gains || self.passed) && self.share > old.share)
    }

    fn ties_with(&self, old: &Standing) -> bool {
        (self.share - old.share).abs() < 1e-9 && self.main != old.main
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(main: &[f64], charge: f64) -> Standing {
        let (merit, main, sizes) = (main.iter().sum::<f64>() / main.len() as f64, main.to_vec(), vec![(9, 9)]);
        Standing { share: merit - charge, merit, main, passed: merit >= 1.0, sizes, ..Standing::default() }
    }

    #[test]
    fn an_adaptation_must_explain_the_failure_and_pay_for_itself() {
        let old = standing(&[1.0, 0.8, 0.6], 0.0);
        assert!(standing(&[1.0, 1.0, 1.0], 0.05).beats(&old));
        assert!(!standing(&[1.0, 0.9, 0.8], 0.05).beats(&old), "a small gain may be chance");
        assert!(!standing(&[1.0, 1.0, 1.0], 0.3).beats(&old), "its charge is more than its gain");
    }

    #[test]
    fn a_gain_in_one_check_may_not_be_bought_with_another() {
        let old = Standing { checks: vec![0.0, 1.0], ..standing(&[0.5], 0.0) };
        assert!(Standing { checks: vec![0.8, 1.0], ..standing(&[0.9], 0.0) }.beats(&old));
        assert!(!Standing { checks: vec![1.0, 0.6], ..standing(&[0.9], 0.0) }.beats(&old));
    }

    #[test]
    fn other_mazes_may_not_hide_a_crash() {
        let old = Standing { crashes_at_times: true, ..standing(&[1.0, 1.0, 0.0], 0.0) };
        let smaller = Standing { sizes: vec![(5, 5)], ..standing(&[1.0, 1.0, 1.0], 0.05) };
        assert!(!smaller.beats(&old));
        assert!(Standing { has_fixed_size: true, ..smaller }.beats(&old));
    }

    #[test]
    fn a_tie_matters_only_where_the_cases_differ() {
        let old = standing(&[1.0, 0.0], 0.05);
        assert!(standing(&[0.0, 1.0], 0.05).ties_with(&old) && !old.ties_with(&old));
    }
}
