//! Turns the reports of one search into verdicts.

use super::conventions::{Conventions, Order, Skew, searched, shown_goal, shown_size};
use super::criteria::{COORDINATES, DIMENSIONS, FORMAT, PERCENTAGE, SEARCHES, STANDALONE, TRAVERSAL};
use super::report::{self, Pair, ReportRun};
use super::values::Values;
use crate::builtin::prg469::mistakes::{self, SEARCH_ORDER};
use crate::builtin::prg469::settings::{First, Settings};
use crate::engine::checks::progress::{Shortfall, shortfall};
use crate::engine::feedback::{LETTERS, Mistake, MistakeKind, RETURN_FORM, of_ending};
use crate::engine::score::CLEAR_GAIN;
use crate::engine::score::{CaseMarks, INTERFACE, PartResult, Severity};
use crate::engine::task::Context;
use crate::runtime::{Cause, Termination};

pub struct Judge<'a> {
    pub context: Context<'a>,
    pub settings: &'a Settings,
    pub usual: &'a Conventions,
}

pub fn judge(context: Context, settings: &Settings, runs: &[ReportRun]) -> PartResult {
    let judge = Judge { context, settings, usual: &Conventions::of(runs, settings) };
    let mut result =
        PartResult::of(runs.iter().enumerate().map(|(index, run)| judge.case(run, &context.case_id(index))));
    if !judge.usual.search.constant {
        for (criterion, mistake) in judge.slips(runs) {
            result.slip(context.credit, criterion, (Severity::Minor, mistake));
        }
    }
    result.flags.extend(judge.doubt(runs, &result));
    spare_unreached(&mut result);
    charge_looking_up(&mut result, runs);
    result
}

/// A search that stopped is not charged again for the lines that it never came to. Those are judged where it finished
/// or, if it never did, earn as much as its walk.
fn spare_unreached(result: &mut PartResult) {
    let is_unreached = |case: &CaseMarks, criterion| {
        let stopped = case.mistake(SEARCHES).is_some_and(|mistake| case.mistake(TRAVERSAL) == Some(mistake));
        stopped && case.earned(TRAVERSAL) > 0.0 && case.mistake(criterion) == case.mistake(TRAVERSAL)
    };
    for criterion in [DIMENSIONS, PERCENTAGE, FORMAT] {
        let ever_finished = result.cases.iter().any(|case| !case.missed(TRAVERSAL));
        for case in result.cases.iter_mut().filter(|case| is_unreached(case, criterion)) {
            let walked = case.earned(TRAVERSAL);
            case.verdicts.retain(|verdict| verdict.criterion != criterion || !ever_finished);
            case.verdicts
                .iter_mut()
                .filter(|verdict| verdict.criterion == criterion)
                .for_each(|verdict| verdict.share = verdict.share.max(walked));
        }
    }
}

/// The coordinates and the percentage are the results of a search, and earn nothing where there was none.
fn charge_looking_up(result: &mut PartResult, runs: &[ReportRun]) {
    let never_searches = runs.len() > 1 && result.earned(TRAVERSAL) == 0.0 && result.earned(SEARCHES) < CLEAR_GAIN;
    if never_searches && let Some(mistake) = result.first_mistake().cloned() {
        [COORDINATES, PERCENTAGE, STANDALONE]
            .into_iter()
            .for_each(|criterion| result.charge(criterion, 0.0, mistake.clone()));
    }
}

impl Judge<'_> {
    /// Why a person might find more to mark than could be seen here.
    fn doubt(&self, runs: &[ReportRun], result: &PartResult) -> Option<String> {
        let (who, searched) = (self.context.who, result.earned(TRAVERSAL));
        let mostly = |holds: &dyn Fn(&ReportRun) -> bool| runs.iter().filter(|run| holds(run)).count() * 2 > runs.len();
        if searched == 0.0 && mostly(&|run| matches!(run.seen.ending, Termination::Raised { .. })) {
            Some(format!("{who} crashes before its first move, so none of its search could be marked."))
        } else if searched == 0.0 && mostly(&|run| run.answer.path.is_none()) {
            Some(format!("No walk could be seen in {who}. If it does search, it is in a way that cannot be followed."))
        } else {
            let is_puzzling = mostly(&|run| run.seen.ending.is_normal() && run.answer.is_puzzling(self.settings));
            (searched >= 0.9 * self.context.credit.partial && is_puzzling).then(|| {
                format!(
                    "{who} prints more than could be read as a report. The missing values may be there in another form."
                )
            })
        }
    }

    fn slips(&self, runs: &[ReportRun]) -> Vec<(&'static str, Mistake)> {
        let (Judge { settings, usual, .. }, who) = (self, self.context.who);
        type Shown = fn(&ReportRun) -> (Option<Pair>, Pair);
        let skewed = |skew: Skew, kind: &'static MistakeKind, what: &str, pairs: Shown| {
            let how = match skew {
                Skew::None => return None,
                Skew::Swapped => "with the row and the column the other way round",
                Skew::OneMore => "with each number one too high",
                Skew::OneLess => "with each number one too low",
            };
            let is_example = |run: &&ReportRun| {
                pairs(run).0.is_some_and(|shown| shown == skew.apply(pairs(run).1) && shown != pairs(run).1)
            };
            let run = runs.iter().find(is_example)?;
            let (right, shown) = (pairs(run).1, skew.apply(pairs(run).1));
            let mistake =
                kind.says(format!("The {what} are given {how}.")).versus(format!("{right:?}"), format!("{shown:?}"));
            Some(mistake.read_from(run.answer.line_with(&[shown.0, shown.1], what)))
        };
        let names = |[right, down]: [char; 2]| format!("{right} for right and {down} for down");
        let (used, asked) = (names(usual.letters), names(report::letters(settings)));
        let letters = (used != asked)
            .then(|| LETTERS.says(format!("The path has {used}. It should have {asked}.")).versus(asked, used));
        let (first, second) = if settings.first == First::Down { ("down", "right") } else { ("right", "down") };
        let order = match usual.order {
            Order::AsAsked => None,
            Order::OtherWayFirst => Some(format!(
                "The counts from {who} are those of a search that goes {second} first at a fork. The handout goes {first}."
            )),
            Order::BreadthFirst => Some(format!(
                "The counts from {who} are those of a breadth-first search. The handout follows one way to its end before trying another."
            )),
        };
        let counts = runs.iter().filter_map(|run| Some((run.case.search.visited.len(), run.answer.searches?)));
        let miscounted = counts.max_by_key(|(right, count)| right.abs_diff(*count));
        let miscounted =
            miscounted.map(|(right, count)| (format!("{right} searches, on one maze"), format!("{count} searches")));
        let goes_wrong_later = |run: &&ReportRun| {
            let ending = &run.seen.ending;
            run.answer.is_whole(settings)
                && (ending.is_endless() || matches!(ending, Termination::Raised { cause: Cause::Bug, .. }))
        };
        let after_report = runs.iter().filter(goes_wrong_later).nth(runs.len() / 2);
        let separate = runs.iter().find(|run| run.answer.from_values).map(|run| {
            let mistake =
                RETURN_FORM.says(format!("{who} returns separate values, and should print or return the report."));
            mistake.versus("the report", &run.answer.text).in_answer()
        });
        let slips = [
            (INTERFACE, after_report.and_then(|run| of_ending(&format!("After its report, {who}"), &run.seen.ending))),
            (COORDINATES, skewed(usual.goal, &mistakes::COORDINATES, "coordinates of #", shown_goal)),
            (DIMENSIONS, skewed(usual.size, &mistakes::DIMENSIONS, "dimensions", shown_size)),
            (FORMAT, letters),
            (
                SEARCHES,
                order.zip(miscounted).map(|(message, (right, count))| SEARCH_ORDER.says(message).versus(right, count)),
            ),
            (INTERFACE, separate),
        ];
        slips.into_iter().filter_map(|(criterion, mistake)| Some((criterion, mistake?))).collect()
    }

    pub fn case(&self, run: &ReportRun, id: &str) -> CaseMarks {
        let (Judge { context, settings, usual }, ReportRun { case: puzzle, answer: report, seen, .. }) = (self, run);
        let mut marks = CaseMarks::new(&puzzle.title, &seen.ending);
        let mut short = shortfall(&searched(run, usual.letters), &usual.search, context.who, id);
        if let Some(Shortfall { mistake, .. }) =
            short.as_mut().filter(|short| short.mistake.in_answer && short.found_goal)
        {
            mistake.read_from = report
                .path
                .as_ref()
                .and_then(|path| report.line_with(&[path], settings.line_of("path")))
                .map(String::from);
        }
        match &short {
            None => marks.pass(TRAVERSAL),
            Some(Shortfall { progress, picture, mistake, .. }) => {
                let got = report.path.as_deref().unwrap_or("no path");
                marks.miss(
                    TRAVERSAL,
                    context.credit.partial * progress,
                    mistake.clone(),
                    settings.path_of(puzzle),
                    got,
                );
                marks.picture = Some(picture.clone());
            }
        }
        // A value that is wrong or missing because the search stopped is not a second mistake.
        let stopped = short.as_ref().filter(|short| !short.found_goal).map(|short| short.mistake.clone());
        let unshown = if report.path.is_none() { short.map(|short| short.mistake) } else { None };
        let cut_off = stopped.clone().or(unshown).or_else(|| of_ending(context.who, &seen.ending));
        let mut values = Values { settings, credit: context.credit, run, usual, id, stopped, cut_off, marks };
        values.pair(COORDINATES, report.goal, (puzzle.goal().0, puzzle.goal().1), usual.goal);
        values.pair(DIMENSIONS, report.size, puzzle.maze.size(), usual.size);
        values.searches();
        values.percentage();
        values.format();
        let mut marks = values.marks;
        if !marks.passed() {
            marks.expected = Some(settings.report_like(puzzle, report.searches, report.blanks));
            marks.actual = Some(report.text.clone());
        }
        marks
    }
}
