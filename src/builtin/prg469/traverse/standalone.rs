//! Whether the file, run as a program, prints a report that fits the maze that it made.

use super::criteria::{COORDINATES, DIMENSIONS, STANDALONE, TRAVERSAL};
use super::judge::Judge;
use super::report::{Report, ReportRun};
use crate::builtin::prg469::mistakes;
use crate::builtin::prg469::program::Program;
use crate::engine::feedback::NOT_ATTEMPTED;
use crate::engine::feedback::{CRASH, ENDLESS, Mistake, of_ending};
use crate::engine::score::{CaseMarks, PartResult};

const WHO: &str = "Run as a program, it";

/// `own` is the run on the program's own maze, and `result` what the cases showed.
pub fn judge(
    judge: &Judge,
    program: &Program,
    own: Option<&ReportRun>,
    result: &PartResult,
    unreadable: Option<Mistake>,
) -> CaseMarks {
    let seen = &program.seen;
    let mut marks = CaseMarks::new("run as a program", &seen.ending);
    let passes = |case: &CaseMarks, criterion| case.earned(criterion) >= 1.0;
    let usually =
        |criterion| result.cases.iter().filter(|case| passes(case, criterion)).count() * 2 > result.cases.len();
    let on_own = own.map(|run| judge.case(run, "of its own"));
    // What the function gets wrong in the cases has been charged there.
    let fits = on_own.as_ref().is_some_and(|case| {
        let as_good =
            [TRAVERSAL, COORDINATES, DIMENSIONS].into_iter().all(|check| passes(case, check) || !usually(check));
        as_good && (passes(case, TRAVERSAL) || passes(case, COORDINATES))
    });
    let shown = Report::from_text(&seen.output, judge.settings, seen.ending.is_normal());
    // A path that the cases could not fault, from a program that never shows its maze, has nothing to disagree with.
    let unseen_maze = program.maze.is_none() && shown.path.is_some() && usually(TRAVERSAL) && !seen.calls().is_empty();
    if unreadable.is_none() && (fits || unseen_maze) {
        marks.pass(STANDALONE);
        return marks;
    }
    let has_report = shown.path.is_some() || shown.goal.is_some();
    let fails_alike = on_own.as_ref().is_some_and(|case| case.missed(TRAVERSAL)) && !usually(TRAVERSAL);
    let same_as_cases =
        || if fails_alike { result.cases.iter().find_map(|case| case.mistake(TRAVERSAL)).cloned() } else { None };
    // An import that failed is passed over, and shows later as a missing name.
    let ended =
        || of_ending(WHO, if has_report { &seen.ending } else { seen.troubles.first().unwrap_or(&seen.ending) });
    let mistake = unreadable.or_else(same_as_cases).or_else(ended).unwrap_or_else(|| {
        mistakes::STANDALONE.says(match own {
            _ if !has_report => format!("{WHO} printed no report."),
            Some(_) => format!("{WHO} printed a report that does not fit the maze that it made."),
            None => format!("{WHO} printed a report, but no maze with a path from @ to # was seen in it."),
        })
    });
    let got = if has_report { "a report that does not" } else { "no report" };
    marks.miss(STANDALONE, 0.0, mistake, "a report that fits its own maze", got);
    if has_report {
        marks.expected = own.map(|run| judge.settings.report_like(&run.case, None, None));
    }
    marks.actual = Some(shown.text);
    marks
}

/// A line that works in every case is not blamed for what the program's faulty parts hand it.
pub fn clear_correct_line(marks: &mut CaseMarks, result: &PartResult, earlier: &[(&str, &PartResult)]) {
    let faults = || {
        let in_cases = earlier.iter().flat_map(|(_, result)| &result.cases).flat_map(CaseMarks::mistakes);
        let charged = earlier.iter().flat_map(|(_, result)| &result.charges).map(|charge| &charge.mistake);
        in_cases.chain(charged.filter(|mistake| *mistake.kind == NOT_ATTEMPTED))
    };
    let is_sound = faults().next().is_some() && result.cases.iter().all(|case| case.ending.is_normal());
    for mistake in marks.mistakes_mut().filter(|mistake| is_sound && [&CRASH, &ENDLESS].contains(&mistake.kind)) {
        if !faults().any(|fault| fault.at == mistake.at) {
            mistake.at = None;
            mistake.message += " The search does not do that on our mazes. Put the earlier parts right first.";
        }
    }
}
