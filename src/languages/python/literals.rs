//! Writes a value as Python's source would.

use serde_json::Value;

use crate::languages::literals::joined;

pub fn literal(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::Array(items) => format!("[{}]", joined(items, literal)),
        Value::Object(fields) if let Some(Value::Array(items)) = fields.get("<items>") => {
            format!("{{{}}}", joined(items, literal))
        }
        _ => value.to_string(),
    }
}
