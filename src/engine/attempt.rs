//! Runs cases under one binding, with whatever reruns it takes to judge them.

use anyhow::Result;

use super::bind::{Binding, Caller};
use super::read::visits;
use super::score::PartResult;
use super::task::{Attempt, Context, Run, RunOf, Task};
use crate::maze::Size;
use crate::rubric::code::Code;
use crate::runtime::{Observation, Request, Termination, Trace, Watch};

/// Steps past a stalled run's last progress that its recorded run is given.
const STEPS_PAST_PROGRESS: u64 = 1024;

pub struct MarkedPart {
    pub result: PartResult,
    /// First the one that it was marked under. Others follow if no file was seen to be the part's program.
    pub bindings: Vec<RecordedBinding>,
}

impl MarkedPart {
    pub fn never_run(result: PartResult) -> MarkedPart {
        MarkedPart { result, bindings: Vec::new() }
    }
}

/// What it takes to run a part's cases again, as an attempt ran them.
#[derive(Clone)]
pub struct RecordedBinding {
    pub binding: Binding,
    /// The size at which each case was run.
    pub sizes: Vec<Size>,
}

impl RecordedBinding {
    pub fn of<T: Task>(task: &T, attempt: &Attempt<T>) -> RecordedBinding {
        let sizes = attempt.runs.iter().map(|run| task.input(&run.case).size).collect();
        RecordedBinding { binding: attempt.binding.clone(), sizes }
    }
}

/// Runs the cases at `indexes`. Without `tracing`, a search that fails earns nothing for how far it got.
pub fn attempt<T: Task>(task: &T, caller: &mut Caller, indexes: &[usize], tracing: bool) -> Result<Attempt<T>> {
    let mut runs = Vec::new();
    for &index in indexes {
        let resized = caller.binding.size().and_then(|size| task.resized(index, size));
        runs.push(task.observe(caller, resized.unwrap_or_else(|| task.cases()[index].clone()), index)?);
    }
    let mut result = judged(task, caller, &mut runs, tracing)?;
    if (tracing || !T::TRACES) && replace_refused(task, caller, indexes, &mut runs, &result)? {
        result = judged(task, caller, &mut runs, tracing)?;
    }
    caller.binding.charge(&mut result, caller.function, caller.part, caller.credit());
    Ok(Attempt { binding: caller.binding.clone(), runs, result })
}

/// Judges runs that have been made, as `attempt` judges a part's own cases.
pub fn judge_with_traces<T: Task>(task: &T, caller: &mut Caller, runs: &mut [RunOf<T>]) -> Result<PartResult> {
    judged(task, caller, runs, true)
}

/// Traces the runs that are in doubt. What the traces show may put others in doubt too.
fn judged<T: Task>(task: &T, caller: &mut Caller, runs: &mut [RunOf<T>], tracing: bool) -> Result<PartResult> {
    let part = caller.part;
    loop {
        let result = task.judge(Context::of(caller), runs);
        let marked = runs.iter_mut().zip(&result.cases);
        let mut doubted = marked.filter(|(run, marks)| run.trace.is_none() && task.needs_trace(part, marks)).peekable();
        if !tracing || doubted.peek().is_none() {
            return Ok(result);
        }
        doubted.try_for_each(|(run, _)| trace(task, caller, run))?;
    }
}

fn trace<T: Task>(task: &T, caller: &mut Caller, run: &mut RunOf<T>) -> Result<()> {
    let input = task.input(&run.case);
    // Among a driver's own states, there is no telling which square an index names.
    if caller.driver().is_some_and(Code::reports_visits) {
        run.trace = Some(Trace::default());
        return Ok(());
    }
    record(caller, input.size, run)?;
    run.trace.iter_mut().filter(|_| input.is_in_cells()).for_each(visits::from_cells);
    Ok(())
}

/// Runs it again, recording the squares that it touches in a maze of this `size`.
pub fn record<C, A>(caller: &mut Caller, size: Size, run: &mut Run<C, A>) -> Result<()> {
    use Termination::*;
    let Observation { ending, advanced_at, .. } = &run.seen;
    // A run that had to be killed would only be killed again, with nothing to show.
    let killed = matches!(ending, Blocked | Died | Garbled | Threads | Cpu { at: None }) && *advanced_at == 0;
    let focus = caller.function.map(|function| function.defined_as.clone());
    let request = Request {
        size,
        watch: Watch { record: true, focus, ..run.request.watch.clone() },
        most_steps: ending.is_endless().then_some(advanced_at.saturating_add(STEPS_PAST_PROGRESS)),
        ..run.request.clone()
    };
    let trace = if killed { Trace::default() } else { caller.invoker.run(&request)?.trace };
    // Code that makes its own maze may have made another this time.
    run.trace =
        Some(if trace.own_maze == run.seen.trace.own_maze { trace } else { Trace { touches: Vec::new(), ..trace } });
    Ok(())
}

/// Gives each case whose size was turned down another size. Stops offering once none helps.
fn replace_refused<T: Task>(
    task: &T,
    caller: &mut Caller,
    indexes: &[usize],
    runs: &mut [RunOf<T>],
    result: &PartResult,
) -> Result<bool> {
    let mut replaced = false;
    for ((&index, run), marks) in indexes.iter().zip(runs).zip(&result.cases) {
        let sizes = task.other_sizes(run, marks);
        if sizes.is_empty() {
            continue;
        }
        let refused = PartResult::of([marks.clone()]).merit(caller.part);
        let mut accepted = None;
        for case in sizes.into_iter().filter_map(|size| task.resized(index, size)) {
            let mut other = [task.observe(caller, case, index)?];
            let result = judged(task, caller, &mut other, true)?;
            let [other] = other;
            if result.merit(caller.part) > refused
                && result.cases.iter().all(|marks| task.other_sizes(&other, marks).is_empty())
            {
                accepted = Some(other);
                break;
            }
        }
        let Some(other) = accepted else { break };
        (*run, replaced) = (other, true);
    }
    Ok(replaced)
}
