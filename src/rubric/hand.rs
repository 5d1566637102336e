//! A `[parts.KEY]` table with `by_hand = true`. People mark it, so the engine never sees it.

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{Invalid, Rubric, read};
use crate::types::{Criterion, Part, Points};

const MOST_CRITERIA: usize = 30;

#[derive(Clone, Debug)]
pub struct HandPart {
    pub key: String,
    /// As it stands before anyone has marked it.
    pub part: Part,
    written: Written,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(skip_serializing_if = "Option::is_none")]
    enabled: Option<bool>,
    id: String,
    title: String,
    by_hand: bool,
    /// A table keeps the order in which they were written, which is the order in which they are marked.
    marks: Table,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    titles: Table,
}

/// Takes the parts that are marked by hand out of a rubric's table, and gives those that are enabled.
pub fn take(rubric: &mut Table) -> Result<Vec<HandPart>, Invalid> {
    let Some(Value::Table(parts)) = rubric.get_mut("parts") else { return Ok(Vec::new()) };
    let mut taken = Vec::new();
    for (key, mut value) in std::mem::take(parts) {
        let at = format!("parts.{key}.by_hand");
        match value.get("by_hand") {
            Some(Value::Boolean(true)) => {
                let is_run = "this part has a function to run: set enabled = false, and mark by hand under a new key";
                Invalid::unless(value.get("function").is_none(), at, is_run)?;
                let written: Written = read(&format!("parts.{key}"), value)?;
                if written.enabled != Some(false) {
                    taken.push(HandPart { part: unmarked(&key, &written)?, key, written });
                }
            }
            Some(Value::Boolean(false)) | None => {
                value.as_table_mut().map(|part| part.remove("by_hand"));
                parts.insert(key, value);
            }
            Some(_) => return Err(Invalid::at(at, "expected true or false")),
        }
    }
    taken.sort_by(|a, b| a.part.id.cmp(&b.part.id));
    Ok(taken)
}

/// Undoes `take`.
pub fn put_back(rubric: &mut Table, hand_parts: &[HandPart]) -> anyhow::Result<()> {
    if let Some(Value::Table(parts)) = rubric.get_mut("parts") {
        for hand in hand_parts {
            parts.insert(hand.key.clone(), Value::try_from(&hand.written)?);
        }
    }
    Ok(())
}

fn unmarked(key: &str, written: &Written) -> Result<Part, Invalid> {
    let at = |table: &str, name: &str| format!("parts.{key}.{table}.{name}");
    if let Some(name) = written.titles.keys().find(|name| !written.marks.contains_key(*name)) {
        return Err(Invalid::unknown(at("titles", name), name, written.marks.keys().map(String::as_str)));
    }
    let mut criteria: Vec<Criterion> = Vec::new();
    for (id, marks) in &written.marks {
        let max: Points = read(&at("marks", id), marks.clone())?;
        Invalid::unless(max >= Points::ZERO, at("marks", id), "marks cannot be negative")?;
        let is_plain = !id.is_empty() && id.trim() == id;
        Invalid::unless(is_plain, at("marks", id), "a criterion needs a name, with no space around it")?;
        let is_new = criteria.iter().all(|other| other.id.to_lowercase() != id.to_lowercase());
        Invalid::unless(is_new, at("marks", id), "another criterion has this name")?;
        let title = written.titles.get(id).map(|title| read(&at("titles", id), title.clone())).transpose()?;
        let title = title.unwrap_or_else(|| id.replace('_', " "));
        if max > Points::ZERO {
            criteria.push(Criterion { id: id.clone(), title, max, unmarked: true, ..Criterion::default() });
        }
    }
    let counted = format!("a part that is marked by hand has 1 to {MOST_CRITERIA} criteria with marks");
    Invalid::unless((1..=MOST_CRITERIA).contains(&criteria.len()), format!("parts.{key}.marks"), counted)?;
    Ok(Part {
        id: written.id.clone(),
        title: written.title.clone(),
        max: criteria.iter().map(|criterion| criterion.max).sum(),
        by_hand: true,
        criteria,
        ..Part::default()
    })
}

/// Their ids head the same columns as the other parts'.
pub fn validate(rubric: &Rubric) -> Result<(), Invalid> {
    let mut ids: Vec<&str> = rubric.enabled_parts().iter().map(|(_, part)| &*part.id).collect();
    for HandPart { key, part, .. } in &rubric.hand_parts {
        let at = format!("parts.{key}.id");
        Invalid::unless(super::is_part_id(&part.id), &at, "an id is 1 to 8 letters or digits")?;
        Invalid::unless(!ids.iter().any(|id| id.eq_ignore_ascii_case(&part.id)), &at, "another part has this id")?;
        ids.push(&part.id);
    }
    Ok(())
}
