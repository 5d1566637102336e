//! Finds a number, a truth or any other plain value in what a function returned or printed.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::by_pattern;
use super::path::Delivery;
use super::ruling::Ruling;
use super::values::{uncoloured, written};
use crate::runtime::Observation;
use crate::text::pattern;

static LAST_WORD: LazyLock<Regex> = pattern!(r"(?i-u)(-?[0-9]+(?:\.[0-9]+)?|\b(?:true|false|yes|no|none)\b)");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Number,
    Boolean,
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// None if the run gave no answer.
    pub value: Option<Value>,
    pub delivery: Delivery,
    pub text: String,
    /// What the staff's check made of it, where there is one.
    pub ruling: Option<Ruling>,
}

impl Wanted {
    pub fn words(self) -> &'static str {
        match self {
            Wanted::Number => "a number",
            Wanted::Boolean => "True or False",
            Wanted::Any => "a value",
        }
    }

    /// None stands for "there is no answer", where a number is wanted.
    pub fn fits(self, value: &Value) -> bool {
        match self {
            Wanted::Number => value.is_number() || value.is_null() || is_infinity(value),
            Wanted::Boolean => value.is_boolean(),
            Wanted::Any => true,
        }
    }

    /// Whether a model solution may return it. C has 0 and 1 for its truths.
    pub fn may_be_returned(self, value: &Value) -> bool {
        self.fits(value) || self == Wanted::Boolean && (*value == 0 || *value == 1)
    }

    /// The value that a piece of text spells.
    pub fn spelled(self, text: &str) -> Option<Value> {
        let value = match text.trim().to_lowercase().as_str() {
            "true" | "yes" => true.into(),
            "false" | "no" if self == Wanted::Boolean => false.into(),
            "none" | "no" => Value::Null,
            other => other.parse::<serde_json::Number>().map_or_else(|_| text.trim().into(), Value::Number),
        };
        self.fits(&value).then_some(value)
    }

    /// Among all that a whole program printed. Without a `pattern`, the last word of its kind, or else the whole text.
    pub fn read_output(self, output: &str, pattern: Option<&Regex>) -> Reading {
        let fitting =
            LAST_WORD.find_iter(output).map(|found| found.as_str()).filter(|word| self.spelled(word).is_some());
        let found = match (pattern, self) {
            (Some(pattern), _) => by_pattern(pattern, output),
            (None, Wanted::Any) => Some(output.trim()).filter(|text| !text.is_empty()),
            (None, _) => fitting.last(),
        };
        let (value, text) = (found.and_then(|found| self.spelled(found)), found.unwrap_or("no answer").into());
        Reading { value, delivery: Delivery::Plain, text, ruling: None }
    }

    /// With a `pattern`, the answer is wanted as text.
    pub fn read(self, seen: &Observation, pattern: Option<&Regex>) -> Reading {
        let (value, output) = (seen.value(), uncoloured(&seen.output));
        let reading = |value, delivery, text: &str| Reading { value, delivery, text: text.into(), ruling: None };
        let last_word = |text| if self != Wanted::Any { by_pattern(&LAST_WORD, text) } else { None };
        let last_line = output.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let inside = value.as_array().filter(|items| items.len() <= 3).into_iter().flatten();
        if !seen.ending.is_normal() {
            reading(None, Delivery::Plain, "no answer")
        } else if let Some(found) = pattern.and_then(|pattern| by_pattern(pattern, value.as_str().unwrap_or(&output))) {
            reading(self.spelled(found), Delivery::Plain, found)
        } else if let Some(printed) = last_word(last_line).and_then(|word| self.spelled(word))
            && value.is_null()
        {
            reading(Some(printed), Delivery::Printed, last_line)
        } else if self.fits(value) || value.is_null() || value.is_boolean() || value.is_number() {
            reading(Some(value.clone()), Delivery::Plain, &written(value))
        } else if let Some(text) = value.as_str() {
            reading(last_word(text).and_then(|word| self.spelled(word)), Delivery::InText, &written(value))
        } else {
            reading(inside.into_iter().find(|item| self.fits(item)).cloned(), Delivery::Bundled, &written(value))
        }
    }
}

/// What a call returned. If it has `outputs`, a list of that and then of what it left in each of those arguments.
pub fn with_outputs(seen: &Observation, outputs: &[usize]) -> Value {
    let left = |place: &usize| seen.arguments().get(place - 1).cloned().unwrap_or_default();
    match outputs {
        [] => seen.value().clone(),
        _ => [seen.value().clone()].into_iter().chain(outputs.iter().map(left)).collect(),
    }
}

pub fn is_infinity(value: &Value) -> bool {
    value.get("<type>").is_some_and(|name| name == "inf")
}

/// As Python compares them, but for the rounding of floats.
pub fn same(one: &Value, other: &Value) -> bool {
    let number = |value: &Value| value.as_f64().or(value.as_bool().map(f64::from));
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| same(a, b))
        }
        _ => number(one).zip(number(other)).map_or(one == other, |(a, b)| (a - b).abs() <= 1e-6 * a.abs().max(1.0)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn number(value: Value, output: &str, pattern: Option<&str>) -> (Option<Value>, Delivery) {
        let seen = Observation::of_call(value, output);
        let reading = Wanted::Number.read(&seen, pattern.map(|pattern| Regex::new(pattern).unwrap()).as_ref());
        (reading.value, reading.delivery)
    }

    #[test]
    fn a_number_is_found_however_it_is_handed_over() {
        assert_eq!(number(json!(7), "trying 3", None), (Some(json!(7)), Delivery::Plain));
        assert_eq!(number(json!("7 moves"), "", None), (Some(json!(7)), Delivery::InText));
        assert_eq!(number(json!([[[0, 0]], 7]), "", None), (Some(json!(7)), Delivery::Bundled));
        assert_eq!(number(json!(null), "at 3\nIt takes 7.\n", None), (Some(json!(7)), Delivery::Printed));
        assert_eq!(number(json!(null), "moves: 7\ntime: 2", Some(r"moves: (\d+)")), (Some(json!(7)), Delivery::Plain));
        assert_eq!(number(json!([[0, 0], [0, 1]]), "", None).0, None);
    }

    #[test]
    fn a_debug_line_of_another_kind_is_not_the_answer() {
        let reading = Wanted::Boolean.read(&Observation::of_call(json!(null), "Solving... 2 4\n"), None);
        assert_eq!((reading.value, reading.delivery), (Some(json!(null)), Delivery::Plain));
    }

    #[test]
    fn values_are_compared_as_python_would() {
        assert!(same(&json!([1, true]), &json!([1.0000001, 1])) && !same(&json!(null), &json!(0)));
    }
}
