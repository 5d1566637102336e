//! Writes a value as Java's source would.

use serde_json::Value;

use crate::languages::literals::{in_braces, joined};

/// `declared` is a parameter with its name, or is empty.
pub fn literal(value: &Value, declared: &str) -> String {
    let (type_name, name) = declared.trim_start_matches("final ").rsplit_once(' ').unwrap_or_default();
    // The brackets of an array may follow its name.
    of_type(value, &(type_name.replace(' ', "").replace("...", "[]") + &"[]".repeat(name.matches('[').count())))
}

fn of_type(value: &Value, type_name: &str) -> String {
    let generic = type_name.strip_suffix('>').and_then(|rest| rest.split_once('<'));
    match (value, type_name.strip_suffix("[]"), generic) {
        (Value::String(_), Some("char"), _) => format!("{value}.toCharArray()"),
        (Value::String(text), Some(_), _) | (Value::String(text), _, Some(_)) => {
            of_type(&text.chars().map(String::from).collect(), type_name)
        }
        (Value::Array(items), Some(item), _) => {
            format!("new {type_name} {{{}}}", joined(items, |value| of_type(value, item)))
        }
        (Value::Array(items), _, Some((list, item))) => {
            let class = if list.ends_with("List") && !list.contains("Linked") { "ArrayList" } else { "LinkedList" };
            let items = joined(items, |value| of_type(value, item));
            format!("new java.util.{class}<{item}>(java.util.List.of({items}))")
        }
        (Value::Array(items), ..) if !type_name.is_empty() => {
            format!("new {type_name}({})", joined(items, Value::to_string))
        }
        _ => in_braces(value, type_name),
    }
}
