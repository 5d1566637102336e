//! Rows, squares and words for what a student's function gave back.

use crate::maze::Size;
use crate::text::unix_lines;
use std::borrow::Cow;
use std::sync::LazyLock;

use serde_json::Value;

/// What one square holds. A grid has thousands, and nearly every one is a character that needs no copy.
pub type Symbol = Cow<'static, str>;

pub fn symbol(text: &str) -> Symbol {
    static ASCII: LazyLock<String> = LazyLock::new(|| ('\0'..='\x7f').collect());
    match *text.as_bytes() {
        [byte] => ASCII[byte.into()..=byte.into()].into(),
        _ => text.to_string().into(),
    }
}

pub fn symbols(line: &str) -> Vec<Symbol> {
    let mut symbols = Vec::with_capacity(line.len());
    symbols.extend(line.chars().map(|letter| symbol(letter.encode_utf8(&mut [0; 4]))));
    symbols
}

/// A row's squares, whether it is a list or a string.
pub fn squares(row: &Value) -> Option<Vec<Symbol>> {
    let square = |value: &Value| value.as_str().map_or_else(|| value.to_string().into(), symbol);
    match row {
        Value::String(text) => Some(symbols(text)),
        Value::Array(items) => Some(items.iter().map(square).collect()),
        _ => None,
    }
}

/// The rows of a list of lists or of strings.
pub fn rows(grid: &Value) -> Option<Vec<Vec<Symbol>>> {
    grid.as_array()?.iter().map(squares).collect()
}

/// Whether `rows` would find any, without a copy of every square.
pub fn has_rows(grid: &Value) -> bool {
    grid.as_array().is_some_and(|rows| rows.iter().all(|row| row.is_string() || row.is_array()))
}

/// Whether the harness found it too large to send.
pub fn is_huge(value: &Value) -> bool {
    value.get("<huge>").is_some()
}

/// A few words for a value that is not what was asked for.
pub fn describe(value: &Value) -> String {
    match value {
        Value::Null => "nothing".into(),
        Value::Bool(_) => written(value),
        Value::Number(number) => format!("the number {number}"),
        Value::String(text) if text.is_empty() => "an empty string".into(),
        Value::String(text) => format!("a string of {} characters", text.chars().count()),
        Value::Array(items) if items.is_empty() => "an empty list".into(),
        Value::Array(items) => format!("a list or tuple of {} items", items.len()),
        Value::Object(fields) => match fields.get("<type>").and_then(Value::as_str) {
            Some(name) if is_huge(value) => format!("a huge {name:.40}, far larger than any answer"),
            Some("inf") => "infinity".into(),
            Some(name) => format!("a value of type {name:.40}"),
            None => "a dictionary or an object".into(),
        },
    }
}

/// As Python shows it. The harness sends tuples as lists, so a pair of whole numbers is taken for one.
pub fn written(value: &Value) -> String {
    let joined = |items: &[Value]| items.iter().map(written).collect::<Vec<_>>().join(", ");
    match value {
        Value::Null => "None".into(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::Array(items) if items.len() == 2 && items.iter().all(Value::is_i64) => format!("({})", joined(items)),
        Value::Array(items) => format!("[{}]", joined(items)),
        Value::Object(fields) if let Some(Value::Array(items)) = fields.get("<items>") => {
            format!("{{{}}}", joined(items))
        }
        Value::Object(fields) if fields.contains_key("<type>") => describe(value),
        Value::Object(fields) => {
            let entries: Vec<String> = fields.iter().map(|(key, field)| format!("{key}: {}", written(field))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        Value::Number(_) | Value::String(_) => value.to_string(),
    }
}

/// The shape of a list of rows.
#[derive(Clone, PartialEq)]
pub enum Shape {
    Even(Size),
    Ragged { rows: usize, shortest: usize, longest: usize },
    Empty,
}

impl Shape {
    pub fn of(lengths: impl Iterator<Item = usize>) -> Shape {
        let lengths: Vec<usize> = lengths.collect();
        match (lengths.iter().min(), lengths.iter().max()) {
            (Some(shortest), Some(&longest)) if *shortest == longest => Shape::Even((lengths.len(), longest)),
            (Some(&shortest), Some(&longest)) => Shape::Ragged { rows: lengths.len(), shortest, longest },
            _ => Shape::Empty,
        }
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Shape::Even((rows, cols)) => write!(f, "{rows}x{cols}"),
            Shape::Ragged { rows, shortest, longest } => write!(f, "{rows} rows of {shortest} to {longest}"),
            Shape::Empty => f.write_str("no rows"),
        }
    }
}

/// Text without its colour and cursor codes, and with `\n` line ends.
pub fn uncoloured(text: &str) -> String {
    unix_lines(&anstream::adapter::strip_str(text).to_string())
}

/// Text with its tabs and runs of spaces made visible, which a page or a wrapped line would hide.
pub fn spaces_shown(text: &str) -> String {
    text.replace("  ", "␣␣").replace("␣ ", "␣␣").replace('\t', "⇥")
}
