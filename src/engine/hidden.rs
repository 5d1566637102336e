//! Says which of a part's mistakes could tell a student something of a hidden case.
//!
//! A check may quote one case when it speaks of another, or of the whole part. So a mistake is shown only if the cases
//! that are not hidden are enough to find it, word for word.

use super::feedback::{CANNOT_CALL, IGNORES_PARAMETERS, Mistake, MistakeKind, NAME, PARAMETERS, PLACE, SCRIPT, TIED};
use super::score::{CaseMarks, PartResult};
use super::task::{Context, RunOf, Task};

/// These speak of the source, and of no run.
static OF_THE_SOURCE: [&MistakeKind; 7] =
    [&NAME, &PLACE, &PARAMETERS, &IGNORES_PARAMETERS, &TIED, &SCRIPT, &CANNOT_CALL];

/// Gives back the runs that are not hidden, each with its place.
pub fn conceal<T: Task>(
    task: &T,
    context: Context,
    runs: Vec<RunOf<T>>,
    result: &mut PartResult,
) -> Vec<(usize, RunOf<T>)> {
    let part = context.part;
    if !part.hides_any() {
        return runs.into_iter().enumerate().collect();
    }
    let (places, open_runs): (Vec<usize>, Vec<RunOf<T>>) =
        runs.into_iter().enumerate().filter(|(index, _)| !part.hides(*index)).unzip();
    let mut of_open_runs = if open_runs.is_empty() { PartResult::default() } else { task.judge(context, &open_runs) };
    let open: Vec<Mistake> = of_open_runs.mistakes_mut().map(|mistake| mistake.clone()).collect();
    result.cases.iter_mut().enumerate().for_each(|(index, case)| case.is_hidden = part.hides(index));
    let hidden_cases = result.cases.iter().filter(|case| case.is_hidden);
    let hidden: Vec<Mistake> = hidden_cases.flat_map(CaseMarks::mistakes).cloned().collect();

    let is_among = |mistake: &Mistake, all: &[Mistake]| {
        all.iter().any(|other| {
            (&other.message, &other.versus, &other.read_from) == (&mistake.message, &mistake.versus, &mistake.read_from)
        })
    };
    for case in &mut result.cases {
        let is_hidden = case.is_hidden;
        for mistake in case.mistakes_mut() {
            mistake.is_hidden = is_hidden || is_among(mistake, &hidden) && !is_among(mistake, &open);
        }
    }
    for mistake in result.charges.iter_mut().map(|charge| &mut charge.mistake).chain(&mut result.advice) {
        let is_of_source = OF_THE_SOURCE.contains(&mistake.kind) && !is_among(mistake, &hidden);
        mistake.is_hidden = !is_of_source && !is_among(mistake, &open);
    }
    places.into_iter().zip(open_runs).collect()
}
