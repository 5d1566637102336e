//! Finds the matrix in what a function returned or printed.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::engine::read::values;
use crate::text::pattern;

pub type Rows = Vec<Vec<values::Symbol>>;

pub fn returned_rows(value: &Value) -> Option<Rows> {
    let bundled = || value.as_array().filter(|items| items.len() <= 3)?.iter().find_map(values::rows);
    values::rows(value).or_else(bundled).or_else(|| keyed_rows(value)).filter(|rows| !rows.is_empty())
}

/// A dictionary keyed by row or by (row, column), or an object that holds the rows.
fn keyed_rows(value: &Value) -> Option<Rows> {
    let fields = value.as_object()?;
    let by_pair =
        |row: usize| (0..).map_while(|col| fields.get(&format!("({row}, {col})")).cloned()).collect::<Value>();
    let row = |row: usize| {
        values::squares(fields.get(&row.to_string()).unwrap_or(&by_pair(row))).filter(|squares| !squares.is_empty())
    };
    let rows: Rows = (0..).map_while(row).collect();
    Some(rows).filter(|rows| !rows.is_empty()).or_else(|| fields.values().find_map(values::rows))
}

/// Lists as Python prints them. A maze printed as text shows no matrix.
pub fn printed_rows(output: &str) -> Option<Rows> {
    static ROW: LazyLock<Regex> = pattern!(r"\['((?:.', ')+.)'\]");
    let rows = ROW.captures_iter(output).map(|row| row[1].split("', '").map(values::symbol).collect());
    Some(rows.collect::<Rows>()).filter(|rows| rows.len() > 1)
}
