//! A student's value as the harness sent it. A grid stays packed until it is read square by square.

use std::ops::Deref;
use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::Value;

/// What an object costs beyond its fields, counted in values.
const OBJECT_COST: usize = 16;
/// The one field of an object that stands for a list of single characters.
const SQUARES: &str = "<squares>";
/// The same for a list of such lists.
const ROWS: &str = "<rows>";

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Value")]
pub struct Sent {
    packed: Value,
    whole: OnceLock<Value>,
}

pub(super) static NOTHING: Sent = Sent { packed: Value::Null, whole: OnceLock::new() };

impl From<Value> for Sent {
    fn from(packed: Value) -> Sent {
        Sent { packed, whole: OnceLock::new() }
    }
}

impl Deref for Sent {
    type Target = Value;

    fn deref(&self) -> &Value {
        match self.packed {
            Value::Array(_) | Value::Object(_) => self.whole.get_or_init(|| unpacked(&self.packed)),
            _ => &self.packed,
        }
    }
}

impl Sent {
    pub fn is_null(&self) -> bool {
        self.packed.is_null()
    }

    /// Each row as text, if it is a list of lists of single characters.
    pub fn lines(&self) -> Option<impl Iterator<Item = &str>> {
        let rows = self.packed.get(ROWS).filter(|_| self.packed.get(SQUARES).is_none())?;
        Some(rows.as_array()?.iter().filter_map(Value::as_str))
    }

    /// How many values it holds when unpacked. None if the harness cannot have packed it.
    pub fn size(&self) -> Option<usize> {
        size(&self.packed)
    }
}

fn size(value: &Value) -> Option<usize> {
    let inner = match (value.get(SQUARES), value.get(ROWS), value) {
        (Some(Value::String(squares)), ..) => squares.chars().count(),
        (_, Some(Value::Array(rows)), _) => {
            rows.iter().map(|row| Some(1 + row.as_str()?.chars().count())).sum::<Option<_>>()?
        }
        (.., Value::Array(items)) => items.iter().map(size).sum::<Option<_>>()?,
        (.., Value::Object(fields)) => OBJECT_COST + fields.values().map(size).sum::<Option<usize>>()?,
        _ => 0,
    };
    Some(1 + inner)
}

fn unpacked(value: &Value) -> Value {
    let list_of = |squares: &str| squares.chars().map(String::from).collect::<Value>();
    match (value.get(SQUARES), value.get(ROWS), value) {
        (Some(Value::String(squares)), ..) => list_of(squares),
        (_, Some(Value::Array(rows)), _) => rows.iter().filter_map(Value::as_str).map(list_of).collect(),
        (.., Value::Array(items)) => items.iter().map(unpacked).collect(),
        (.., Value::Object(fields)) => fields.iter().map(|(key, field)| (key, unpacked(field))).collect(),
        _ => value.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn packed_rows_become_lists() {
        assert_eq!(*Sent::from(json!([{ SQUARES: "@é" }, "ab"])), json!([["@", "é"], "ab"]));
        assert_eq!(*Sent::from(json!({ ROWS: ["@é", "#"] })), json!([["@", "é"], ["#"]]));
        assert_eq!(*Sent::from(json!({ "grid": { ROWS: ["@é", "#"] } })), json!({ "grid": [["@", "é"], ["#"]] }));
    }

    #[test]
    fn a_value_is_as_large_packed_as_unpacked() {
        for packed in [json!({ SQUARES: "@é" }), json!([1, { ROWS: ["@é", "#"] }]), json!({ "a": { SQUARES: "x" } })]
        {
            let sent = Sent::from(packed);
            assert_eq!(sent.size(), Some(size(&sent).unwrap()), "{sent:?}");
        }
        assert_eq!(Sent::from(json!({ ROWS: ["ab", "c"] })).size(), Some(6));
        assert_eq!(Sent::from(json!({ ROWS: [1] })).size(), None);
    }
}
