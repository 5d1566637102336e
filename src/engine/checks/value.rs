//! Is each answer the model solution's?

use std::sync::Arc;

use serde_json::Value;

use super::cross_case_signals::{CrossCaseSignals, Searched};
use super::progress::note_unseen_walks;
use super::progress::shortfall;
use super::search::sight;
use super::shown;
use crate::engine::cases::Puzzle;
use crate::engine::feedback::*;
use crate::engine::read::path::Delivery;
use crate::engine::read::usual;
use crate::engine::read::value::{Reading, Wanted, is_infinity, same};
use crate::engine::read::values::written;
use crate::engine::score::{CaseMarks, INTERFACE, PartResult, Severity};
use crate::engine::task::{Context, Run};

pub const CORRECT: &str = "correct";

pub type ValueRun = Run<Arc<Puzzle>, Reading>;

/// Whether it is one of the ways of saying "there is no way".
fn means_none(value: &Value) -> bool {
    value.is_null() || *value == false || *value == -1 || is_infinity(value)
}

/// `right` holds the model's answer to each run.
pub fn judge(context: Context, wanted: Wanted, runs: &[ValueRun], right: &[&Value]) -> PartResult {
    let who = context.who;
    // What is printed is a note on the way, unless nothing is ever returned.
    let prints = runs.iter().all(|run| run.seen.value().is_null());
    let value_of = |run: &'_ ValueRun| match run.answer.delivery {
        Delivery::Printed if !prints => Some(Value::Null),
        _ => run.answer.value.clone(),
    };
    let given: Vec<Option<Value>> = runs.iter().map(value_of).collect();
    let differ = right.iter().any(|other| !same(other, right[0]));
    let answered = || given.iter().flatten();
    let constant = differ && answered().count() > 2 && answered().all(|answer| Some(answer) == answered().next());
    let is_out_by = |by: f64, index: usize| {
        let numbers = given[index].as_ref().and_then(Value::as_f64).zip(right[index].as_f64());
        numbers.is_some_and(|(given, right)| given == right + by && right >= 0.0)
    };
    let count = |by: &f64| (0..runs.len()).filter(|index| is_out_by(*by, *index)).count();
    let out_by =
        Some(usual(&[0.0, 1.0, -1.0], runs.len(), count)).filter(|by| *by != 0.0 && count(by) * 2 > runs.len());

    let all: Vec<Searched> = runs.iter().map(|run| Searched::of(run, None)).collect();
    let cross_case_signals = CrossCaseSignals::of(&all, false);
    let spelled = |value: &Value| match value {
        Value::Bool(truth) => if *truth { context.words().yes } else { context.words().no }.into(),
        _ => written(value),
    };
    let mut other_word = None;
    let mut result = PartResult::default();
    for (index, run) in runs.iter().enumerate() {
        let mut marks = CaseMarks::new(&run.case.title, run.ending());
        let is_truth =
            |value: &&Value| value.is_boolean() && run.located.is_none() && run.answer.delivery == Delivery::Plain;
        let got = run.answer.value.as_ref().filter(is_truth).map_or(run.answer.text.clone(), spelled);
        let (id, expected) = (context.case_id(index), spelled(right[index]));
        let ruling = if given[index] == run.answer.value { run.answer.ruling.as_ref() } else { None };
        let is_same = ruling.map_or_else(
            || given[index].as_ref().is_some_and(|answer| same(answer, right[index])),
            |ruling| ruling.share >= 1.0,
        );
        let says_none = ruling.is_none()
            && !run.case.has_path()
            && means_none(right[index])
            && given[index].as_ref().is_some_and(means_none);
        if (is_same || says_none) && !constant {
            other_word = other_word.or((!is_same).then_some((expected, got)));
            marks.pass(CORRECT);
        } else if let Some(ruling) = ruling
            && !constant
        {
            let said = ruling.message.as_deref().unwrap_or("It is not right.");
            let mistake = WRONG_VALUE.says(format!("On maze {id}, the answer from {who} was checked. {said}"));
            let (expected, got) = (ruling.expected.as_ref().unwrap_or(&expected), ruling.got.as_ref().unwrap_or(&got));
            marks.miss(CORRECT, ruling.share, mistake.in_answer(), expected, got);
        } else if out_by.is_some_and(|by| is_out_by(by, index)) {
            let message =
                format!("{who} is out by one on most mazes: on {id} it answers {got}, and should answer {expected}.");
            marks.miss(CORRECT, context.credit.partial, OFF_BY_ONE.says(message).in_answer(), expected, got);
        } else if let Some(short) = shortfall(&all[index], &cross_case_signals, who, &id) {
            let ended = of_ending(&format!("On maze {id}, which has no path, {who}"), run.ending());
            let explains = ![&NOT_SHOWN, &NO_WALK, &PASSES_GOAL, &STOPS_EARLY].contains(&short.mistake.kind);
            let mistake = match ended.filter(|_| !run.case.has_path() && cross_case_signals.ends_well_with_a_path) {
                Some(ended) if ![&WRAPS_ROUND, &NO_VISITED_SET].contains(&short.mistake.kind) => {
                    Mistake { kind: &CRASH_WITHOUT_PATH, ..ended }
                }
                _ if explains => short.mistake,
                _ if constant && given[index] == Some(Value::Null) => never_returns(context, who),
                _ if constant => CONSTANT.says(format!("{who} answers {got} whatever the maze.")).in_answer(),
                _ if given[index].is_none() && context.is_program() => {
                    shown::unanswered(&format!("On maze {id}, {who}"), run, wanted.words())
                }
                _ if given[index].is_none() => of_no_result(who, &run.seen, wanted.words()),
                _ => WRONG_VALUE
                    .says(format!("On maze {id}, {who} answered {got}, and the right answer is {expected}."))
                    .in_answer(),
            };
            let got = if is_same { format!("{got}, as for every maze") } else { got.clone() };
            marks.miss(CORRECT, context.credit.partial * short.progress, mistake, expected, got);
            marks.picture = Some(short.picture);
        }
        result.cases.push(marks);
    }

    sight::judge(context, CORRECT, &all, &cross_case_signals, &mut result);
    note_unseen_walks(context, CORRECT, &all, &cross_case_signals.tracer, &mut result);
    let delivered =
        runs.iter().zip(&result.cases).find(|(run, marks)| marks.passed() && run.answer.delivery != Delivery::Plain);
    let wanted = wanted.words();
    let slip = match (delivered.map(|(run, _)| &run.answer), other_word) {
        (Some(Reading { delivery: Delivery::Printed, text, .. }), _) if prints => {
            Some((Severity::Major, prints_instead(who, "its answer", wanted).read_from(Some(text))))
        }
        (Some(Reading { delivery: Delivery::Bundled | Delivery::InText, text, .. }), _) => {
            let mistake = RETURN_FORM.says(format!("{who} should give back {wanted}, and nothing else."));
            Some((Severity::Minor, mistake.versus(wanted, text).in_answer()))
        }
        (_, Some((expected, got))) => {
            let mistake = RETURN_FORM.says(format!("Where there is no path, {who} gives {got} and not {expected}."));
            Some((Severity::Minor, mistake.versus(expected, got)))
        }
        // With not even a crash to show for it, it cannot be told from a stub.
        _ if result.earned(CORRECT) == 0.0 && runs.iter().all(|run| run.ending().is_normal()) => {
            result.first_mistake().map(|mistake| (Severity::Major, mistake.clone()))
        }
        _ => None,
    };
    slip.into_iter().for_each(|slip| result.slip(context.credit, INTERFACE, slip));
    result
}

/// Behind a driver, the `return` may be missing from any function that it calls, so no line is pointed at.
fn never_returns(context: Context, who: &str) -> Mistake {
    if context.part.driver.is_some() {
        let said =
            format!("The course's test code uses {who}, and got no answer for any maze, so a `return` is missing.");
        return NO_RESULT.says(said);
    }
    let said = format!("{who} returns nothing for any maze, so a `return` is missing.");
    NO_RESULT.says(said).at(context.function.map(|function| &function.at))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::engine::task::tests::{in_context, returning};

    fn marked(answers: [Value; 4]) -> (f64, Vec<&'static str>) {
        let run = |(maze, value)| {
            Run::new(Arc::new(Puzzle::drawn(maze)), returning(value), |_, seen| Wanted::Number.read(seen, None))
        };
        let runs: Vec<ValueRun> = ["SE", "S.E", "S..E", "S#E"].into_iter().zip(answers).map(run).collect();
        let right = [json!(1), json!(2), json!(3), json!(-1)];
        let mut result = in_context(&[CORRECT], |context| judge(context, Wanted::Number, &runs, &right.each_ref()));
        let mut codes: Vec<_> = result.mistakes_mut().map(|mistake| mistake.kind.code).collect();
        codes.dedup();
        ((result.earned(CORRECT) * 100.0).round(), codes)
    }

    #[test]
    fn answers_are_compared_with_the_models() {
        assert_eq!(marked([1, 2, 3, -1].map(Value::from)), (100.0, vec![]));
        assert_eq!(marked([1, 2, 9, -1].map(Value::from)), (75.0, vec!["wrong-value"]));
        assert_eq!(marked([2, 3, 4, -1].map(Value::from)), (70.0, vec!["off-by-one"]));
        assert_eq!(marked([json!(1), json!(2), json!(3), json!(null)]), (100.0, vec!["return-form"]));
    }

    #[test]
    fn one_answer_for_every_maze_earns_nothing_where_it_happens_to_fit() {
        assert_eq!(marked([-1; 4].map(Value::from)), (0.0, vec!["constant-report"]));
    }
}
