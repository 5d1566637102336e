//! Orders candidates by how usual their slip is, and by which tests ran their line.

use crate::languages::Edit;
use crate::runner::TrialOutcome;

/// These add to a candidate's rarity, and are on its scale.
const FOR_PASSING_TESTS: f64 = 2.0;
const FOR_A_FAILURE_ELSEWHERE: f64 = 5.0;
const FOR_NO_CRASH_HERE: f64 = 1.0;

/// `tests` are of the program as it is. An edit where no failing test goes can mend none, and is left out.
pub fn order<'c>(candidates: &'c [Edit], tests: &[&TrialOutcome]) -> Vec<&'c Edit> {
    let (passing, failing): (Vec<&TrialOutcome>, Vec<&TrialOutcome>) = tests.iter().partition(|test| test.passed);
    // A run that had to be killed has told nothing of its lines.
    let failing: Vec<&TrialOutcome> = failing.into_iter().filter(|test| !test.lines.is_empty()).collect();
    let doubt = |candidate: &Edit| {
        let (file, reach) = (&candidate.edit.file, &candidate.reach);
        let ran = |test: &&&TrialOutcome| {
            test.lines.get(file).is_some_and(|lines| lines.range(reach.clone()).next().is_some())
        };
        let (failed, passed) = (failing.iter().filter(ran).count(), passing.iter().filter(ran).count());
        let mut crashes = failing.iter().filter_map(|test| test.crashed_at.as_ref());
        let crashes_here = crashes.any(|at| at.file == *file && at.line == candidate.edit.line);
        (failed > 0).then(|| {
            candidate.rarity
                + FOR_PASSING_TESTS * passed as f64 / passing.len().max(1) as f64
                + if failed < failing.len() { FOR_A_FAILURE_ELSEWHERE } else { 0.0 }
                + if crashes_here { 0.0 } else { FOR_NO_CRASH_HERE }
        })
    };
    let mut ranked: Vec<(f64, &Edit)> = candidates.iter().filter_map(|edit| Some((doubt(edit)?, edit))).collect();
    ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}
