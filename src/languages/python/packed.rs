//! The harness sends a list of single characters as one string, which is far shorter. This undoes that.

use serde_json::Value;

/// What an object costs beyond its fields, counted in values.
const OBJECT_COST: usize = 16;
/// The one field of an object that stands for a list of single characters.
const SQUARES: &str = "<squares>";
/// The same for a list of such lists.
const ROWS: &str = "<rows>";

/// How many values it will hold once it is unpacked. None if the harness cannot have packed it.
pub fn size(value: &Value) -> Option<usize> {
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

pub fn unpack(value: &mut Value) {
    let list_of = |squares: &str| squares.chars().map(String::from).collect::<Value>();
    if let Some(Value::String(squares)) = value.get(SQUARES) {
        *value = list_of(squares);
    } else if let Some(Value::Array(rows)) = value.get(ROWS) {
        *value = rows.iter().filter_map(Value::as_str).map(list_of).collect();
    } else if let Value::Array(items) = value {
        items.iter_mut().for_each(unpack);
    } else if let Value::Object(fields) = value {
        fields.values_mut().for_each(unpack);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn unpacked(mut value: Value) -> Value {
        unpack(&mut value);
        value
    }

    #[test]
    fn packed_rows_become_lists() {
        assert_eq!(unpacked(json!([{ SQUARES: "@é" }, "ab"])), json!([["@", "é"], "ab"]));
        assert_eq!(unpacked(json!({ ROWS: ["@é", "#"] })), json!([["@", "é"], ["#"]]));
        assert_eq!(unpacked(json!({ "grid": { ROWS: ["@é", "#"] } })), json!({ "grid": [["@", "é"], ["#"]] }));
    }

    #[test]
    fn a_value_is_as_large_packed_as_unpacked() {
        for packed in [json!({ SQUARES: "@é" }), json!([1, { ROWS: ["@é", "#"] }]), json!({ "a": { SQUARES: "x" } })]
        {
            assert_eq!(size(&packed), Some(size(&unpacked(packed.clone())).unwrap()), "{packed}");
        }
        assert_eq!(size(&json!({ ROWS: ["ab", "c"] })), Some(6));
        assert_eq!(size(&json!({ ROWS: [1] })), None);
    }
}
