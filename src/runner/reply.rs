//! Checks what the harness sent back, which the student's code may have written, and unpacks it.

use std::sync::Arc;

use serde_json::Value;

use super::{Ending, Failure, Line, Observation};

/// The harness stays well under these. More means that the student's code wrote the reply.
const LONGEST_OUTPUT: usize = 200_000;
const MOST_VALUES: usize = 200_000;
const MOST_PRINTED: usize = 60;
const LONGEST_PRINTED: usize = 16_000;
const MOST_VISITS: usize = 20_000;
const MOST_TROUBLES: usize = 10;
const LONGEST_MESSAGE: usize = 2_000;
/// What an object costs beyond its fields, counted in values.
const OBJECT_COST: usize = 16;
/// The one field of an object that stands for a list of single characters.
const SQUARES: &str = "<squares>";
/// The same for a list of such lists.
const ROWS: &str = "<rows>";

/// None if the harness cannot have written it.
pub fn accepted(mut seen: Observation) -> Option<Observation> {
    let is_short = |ending: &Ending| {
        let text = match ending {
            Ending::Raised { error, message, module, .. } => {
                error.len() + message.len() + module.as_ref().map_or(0, String::len)
            }
            Ending::Trouble { message } => message.len(),
            _ => 0,
        };
        text + ending.at().map_or(0, |at| at.file.len()) <= LONGEST_MESSAGE
    };
    let is_line = |at: &Line| at.file.len() <= LONGEST_MESSAGE;
    let is_plausible = seen.output.len() <= LONGEST_OUTPUT
        && seen.printed.len() <= MOST_PRINTED
        && seen.printed.iter().all(|printed| printed.text.len() <= LONGEST_PRINTED && is_line(&printed.at))
        && seen.sites.values().chain(&seen.returned_at).chain(&seen.staff_at).all(is_line)
        && seen.visits.len() <= MOST_VISITS
        && seen.troubles.len() <= MOST_TROUBLES
        && seen.troubles.iter().chain([&seen.ending]).all(is_short);
    let (calls, variables) = (Arc::make_mut(&mut seen.calls), Arc::make_mut(&mut seen.variables));
    let in_calls = calls.iter_mut().flat_map(|call| call.arguments.iter_mut().chain([&mut call.value]));
    let values = seen.values.iter_mut().chain(&mut seen.arguments).chain(variables).chain(in_calls);
    let mut room = MOST_VALUES;
    let fits = values.into_iter().all(|value| unpack(value, &mut room).is_some());
    (is_plausible && fits).then_some(seen)
}

/// The ending of a run whose reply is not what was asked for.
pub fn failure(line: &[u8]) -> Ending {
    match serde_json::from_slice(line) {
        Ok(Failure { failed: failed @ (Ending::Trouble { .. } | Ending::Memory) }) if line.len() <= LONGEST_MESSAGE => {
            failed
        }
        _ => Ending::Garbled,
    }
}

/// None once there are more values than `room`.
fn unpack(value: &mut Value, room: &mut usize) -> Option<()> {
    *room = room.checked_sub(1)?;
    if let Some(Value::String(squares)) = value.get(SQUARES) {
        *value = list_of(squares, room)?;
        return Some(());
    }
    if let Some(Value::Array(rows)) = value.get(ROWS) {
        *room = room.checked_sub(rows.len())?;
        *value = rows.iter().map(|row| list_of(row.as_str()?, room)).collect::<Option<_>>()?;
        return Some(());
    }
    match value {
        Value::Array(items) => items.iter_mut().try_for_each(|item| unpack(item, room)),
        Value::Object(fields) => {
            *room = room.checked_sub(OBJECT_COST)?;
            fields.values_mut().try_for_each(|field| unpack(field, room))
        }
        _ => Some(()),
    }
}

fn list_of(squares: &str, room: &mut usize) -> Option<Value> {
    let count = squares.chars().count();
    *room = room.checked_sub(count)?;
    let mut list = Vec::with_capacity(count);
    list.extend(squares.char_indices().map(|(at, square)| Value::from(&squares[at..at + square.len_utf8()])));
    Some(Value::Array(list))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn returning(value: Value) -> Option<Value> {
        Some(accepted(Observation { values: vec![value], ..Observation::default() })?.value().clone())
    }

    #[test]
    fn packed_rows_become_lists() {
        assert_eq!(returning(json!([{ SQUARES: "@é" }, "ab"])), Some(json!([["@", "é"], "ab"])));
        assert_eq!(returning(json!({ ROWS: ["@é", "#"] })), Some(json!([["@", "é"], ["#"]])));
    }

    #[test]
    fn packing_does_not_get_round_the_limit() {
        assert_eq!(returning(json!({ SQUARES: "x".repeat(MOST_VALUES) })), None);
        assert_eq!(returning(json!({ ROWS: vec!["x"; MOST_VALUES / 2] })), None);
    }
}
