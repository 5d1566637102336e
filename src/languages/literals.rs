//! Writes values and calls as a student would in their own source.

use serde_json::Value;

use crate::maze::Size;
use crate::runtime::{Argument, Function, Passed};

impl Function {
    /// Such as `in_bounds(3, 4, 0, -1)`. `name_of` may give a name to stand for the argument at a place.
    pub fn written_call(
        &self,
        arguments: &[Argument],
        size: Size,
        name_of: impl Fn(usize) -> Option<String>,
    ) -> String {
        let declared = |place: usize| Some(&**self.signature.as_ref()?.declarations.get(place)?);
        let write = |(place, passed): (usize, Passed)| match passed {
            Passed::Argument(argument, _) if let Some(name) = name_of(argument) => name,
            Passed::Argument(_, value) | Passed::Supplied(value) => {
                self.language().literal(&value, declared(place).unwrap_or_default())
            }
            Passed::Buffer => "path".into(),
            Passed::Count => "&count".into(),
        };
        let written: Vec<String> = self.passed(arguments, size).into_iter().enumerate().map(write).collect();
        format!("{}({})", self.name, written.join(", "))
    }
}

pub fn joined(items: &[Value], write: impl Fn(&Value) -> String) -> String {
    items.iter().map(write).collect::<Vec<_>>().join(", ")
}

/// As C and its descendants write an initialiser.
pub fn in_braces(value: &Value, declared: &str) -> String {
    let takes_letter = declared.to_lowercase().contains("char") && !declared.contains(['*', '[', '<']);
    match value {
        Value::String(text) if takes_letter && text.chars().count() == 1 => format!("'{}'", text.escape_default()),
        Value::String(text) if declared.contains("<char>") => {
            let letters: Vec<Value> = text.chars().map(|letter| letter.to_string().into()).collect();
            format!("{{{}}}", joined(&letters, |letter| in_braces(letter, "char")))
        }
        Value::Array(items) => format!("{{{}}}", joined(items, |item| in_braces(item, declared))),
        Value::Object(fields) if let Some(items) = fields.get("<items>") => in_braces(items, declared),
        _ => value.to_string(),
    }
}
