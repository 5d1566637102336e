//! A rubric written out whole, for staff.

use anyhow::Result;
use toml::{Table, Value};

use super::Rubric;

/// TOML that reads back as the same rubric, with one case a line.
pub fn toml(rubric: &Rubric) -> Result<String> {
    // Through text, which turns a date back into one.
    let mut table: Table = toml::to_string(rubric)?.parse()?;
    super::hand::put_back(&mut table, &rubric.hand_parts)?;
    let mut text = String::new();
    section(&mut text, "", &table);
    Ok(text)
}

pub fn section(text: &mut String, path: &str, table: &Table) {
    if !path.is_empty() && table.values().any(|value| !value.is_table()) {
        *text += &format!("\n[{path}]\n");
    }
    for (key, value) in table {
        let key = toml_edit::Key::new(key);
        match value {
            Value::Table(_) => {}
            Value::Array(items) if items.iter().any(|item| item.is_table() || item.is_str()) => {
                *text +=
                    &format!("{key} = [\n{}]\n", items.iter().map(|item| format!("    {item},\n")).collect::<String>());
            }
            _ => *text += &format!("{key} = {value}\n"),
        }
    }
    for (key, inner) in table.iter().filter_map(|(key, value)| Some((key, value.as_table()?))) {
        section(text, format!("{path}.{}", toml_edit::Key::new(key)).trim_start_matches('.'), inner);
    }
}
