//! Does each of a part's calls give what the model solution's does?

use std::sync::Arc;

use serde_json::Value;

use super::value::CORRECT;
use crate::engine::cases::CallCase;
use crate::engine::feedback::*;
use crate::engine::read::value::{same, with_outputs};
use crate::engine::read::values::{describe, uncoloured};
use crate::engine::score::{CaseMarks, INTERFACE, PartResult};
use crate::engine::task::{Context, Run};
use crate::languages::SCRIPTING;
use crate::runtime::{Function, Observation, Termination};
use crate::text::plain::clip;

const LONGEST_CALL: usize = 140;
/// Fewer calls could all get one answer by an honest slip.
const FEWEST_FOR_A_CONSTANT: usize = 3;

/// Its answer is None if the call did not return.
pub type CallRun = Run<Arc<CallCase>, Option<Value>>;

pub fn read(seen: &Observation, outputs: &[usize]) -> Option<Value> {
    (seen.ending == Termination::Returned).then(|| with_outputs(seen, outputs))
}

pub fn judge(context: Context, runs: &[CallRun]) -> PartResult {
    let is_constant = runs.len() >= FEWEST_FOR_A_CONSTANT
        && runs
            .iter()
            .all(|run| run.answer.as_ref().is_some_and(|answer| !answer.is_null()) && run.answer == runs[0].answer)
        && runs.iter().any(|run| !is_right(&run.case.expected, &runs[0].case.expected));
    let judge_one = |(index, run)| judge_call(context, index, run, is_constant);
    let mut result = PartResult::of(runs.iter().enumerate().map(judge_one));
    if let Some(mistake) = result.first_mistake().cloned()
        && (result.earned(CORRECT) == 0.0 || *mistake.kind == PRINTS)
        && runs.iter().all(|run| run.ending().is_normal())
    {
        result.charge(INTERFACE, 0.0, mistake);
    }
    result
}

fn judge_call(context: Context, index: usize, run: &CallRun, is_constant: bool) -> CaseMarks {
    let Run { case, seen, answer, .. } = run;
    let call = context.function.map_or(String::new(), |function| case.written_for(function));
    let call = clip(&call, LONGEST_CALL);
    let untitled = if context.part.hides(index) { "a hidden call" } else { &call };
    let mut marks = CaseMarks::new(case.title.as_deref().unwrap_or(untitled), run.ending());
    // A function in C says true and false with numbers.
    let as_number = case.expected.as_bool().filter(|_| answer.as_ref().is_some_and(Value::is_number));
    let expected = written(context, &as_number.map_or(case.expected.clone(), |truth| u8::from(truth).into()));
    let Some(answer) = answer else {
        marks.miss(CORRECT, 0.0, of_no_result(&call, seen, &expected), expected, "no answer");
        return marks;
    };
    let (got, output) = (written(context, answer), uncoloured(&seen.output));
    let printed = output.lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default();
    let is_printed = !printed.is_empty() && printed.eq_ignore_ascii_case(expected.trim_matches('"'));
    let (share, mistake) = match is_right(answer, &case.expected) {
        _ if is_constant => (0.0, CONSTANT.says(format!("{} gives {got} to every call.", context.who))),
        true => {
            marks.pass(CORRECT);
            return marks;
        }
        false if answer.is_null() && is_printed => {
            (context.credit.partial, prints_instead(context.who, "its answer", &expected).read_from(Some(printed)))
        }
        false if answer.is_null() => {
            (0.0, NO_RESULT.says(format!("{call} returns nothing, and should return {expected}.")))
        }
        false => {
            let place = if context.part.outputs.is_empty() { first_difference(answer, &case.expected) } else { None };
            let (got, expected) = (clip(&got, LONGEST_CALL), clip(&expected, LONGEST_CALL));
            (
                0.0,
                WRONG_RESULT
                    .says(format!("{call} gives {got}, and should give {expected}.{}", place.unwrap_or_default())),
            )
        }
    };
    let yours = if is_constant { format!("{got}, as for every call") } else { got.clone() };
    marks.miss(CORRECT, share, mistake.in_answer(), &expected, yours);
    CaseMarks { expected: Some(expected), actual: Some(got), is_exact: true, ..marks }
}

/// Languages differ over whether a row of characters is a string, and C has numbers for its truths.
fn is_right(answer: &Value, expected: &Value) -> bool {
    let letters = |text: &str| text.chars().map(String::from).collect::<Value>();
    match (answer, expected) {
        (Value::Array(own), Value::Array(right)) => {
            own.len() == right.len() && own.iter().zip(right).all(|(own, right)| is_right(own, right))
        }
        (Value::Object(own), Value::Object(right))
            if let Some((Value::Array(own), Value::Array(right))) = own.get("<items>").zip(right.get("<items>")) =>
        {
            own.len() == right.len() && right.iter().all(|right| own.iter().any(|own| is_right(own, right)))
        }
        (Value::String(text), Value::Array(_)) | (Value::Array(_), Value::String(text)) if !text.is_empty() => {
            [answer, expected].contains(&&letters(text))
        }
        _ => same(answer, expected),
    }
}

fn first_difference(answer: &Value, expected: &Value) -> Option<String> {
    let (what, agreed) = match (answer, expected) {
        (Value::Array(own), Value::Array(right)) => {
            ("item", own.iter().zip(right).take_while(|(own, right)| is_right(own, right)).count())
        }
        (Value::String(own), Value::String(right)) => {
            ("character", own.chars().zip(right.chars()).take_while(|(own, right)| own == right).count())
        }
        _ => return None,
    };
    (agreed > 0).then(|| format!(" They first differ at {what} {}, counting from 1.", agreed + 1))
}

/// In the student's language, with what is left in each output after it.
fn written(context: Context, value: &Value) -> String {
    let language = context.function.map_or(SCRIPTING, Function::language);
    let literal = |value: &Value| match value.get("<type>") {
        Some(_) if value.get("<items>").is_none() => describe(value),
        _ => language.literal(value, ""),
    };
    let (Some([returned, left @ ..]), false) = (value.as_array().map(Vec::as_slice), context.part.outputs.is_empty())
    else {
        return literal(value);
    };
    let outputs =
        context.part.outputs.iter().zip(left).map(|(place, left)| format!("{} in argument {place}", literal(left)));
    let returned = (!returned.is_null()).then(|| literal(returned));
    returned.into_iter().chain(outputs).collect::<Vec<_>>().join(", and ")
}
