//! Writes a request's calls as a file that a harness in any language can read with a few lines.
//!
//! The file is a list of calls, and each call is a list of values. A value is a letter, and then what it needs:
//! `n 12`, `s 3 abc` with the text's length in bytes, `l 2` and two values, `b` for a buffer, or `c` for its count.

use serde_json::Value;

use crate::maze::Size;
use crate::runtime::{Argument, Call, Function, Role};

pub const CALLS_FILE: &str = ".mazegrade-calls";

/// `function` is the one that is really called, which may be a driver's. `size` is that of the maze.
pub fn calls_file(function: &Function, calls: &[Call], size: Size) -> String {
    list(calls.iter().map(|call| list(parameters(function, &call.arguments, size))).collect())
}

fn parameters(function: &Function, arguments: &[Argument], (rows, cols): Size) -> Vec<String> {
    let roles = function.signature.iter().flat_map(|signature| &signature.roles);
    let mut sides_to_supply = function.most.unwrap_or(0).saturating_sub(arguments.len());
    let mut values = arguments.iter().map(value_of);
    let fill = |role: &Role| match role {
        Role::Buffer => Some("b".into()),
        Role::Count => Some("c".into()),
        Role::RowLengths => Some(written(&vec![cols; rows].into())),
        Role::Rows | Role::Cols if sides_to_supply > 0 => {
            sides_to_supply -= 1;
            Some(written(&if *role == Role::Rows { rows } else { cols }.into()))
        }
        Role::FlatArgument => Some(written(&flattened(values.next()?))),
        _ => Some(written(&values.next()?)),
    };
    roles.map_while(fill).collect()
}

/// A row of characters travels as a string, which the harness turns into whatever the parameter's type holds.
fn value_of(argument: &Argument) -> Value {
    match argument {
        Argument::Value(value) => value.clone(),
        Argument::Tuple(items) => items.clone().into(),
        Argument::Lists(rows) => rows.clone().into(),
        Argument::Pairs(pairs) => serde_json::json!(pairs),
        Argument::Previous => Value::Null,
    }
}

fn flattened(value: Value) -> Value {
    match value.as_array().map(Vec::as_slice) {
        Some(rows @ [Value::String(_), ..]) => rows.iter().filter_map(Value::as_str).collect::<String>().into(),
        Some(rows @ [Value::Array(_), ..]) => rows.iter().filter_map(Value::as_array).flatten().cloned().collect(),
        _ => value,
    }
}

fn written(value: &Value) -> String {
    match value {
        Value::Number(number) => format!("n {number}"),
        Value::Bool(truth) => format!("n {}", u8::from(*truth)),
        Value::String(text) => format!("s {} {text}", text.len()),
        Value::Array(items) => list(items.iter().map(written).collect()),
        Value::Null | Value::Object(_) => list(Vec::new()),
    }
}

fn list(items: Vec<String>) -> String {
    items.iter().fold(format!("l {}", items.len()), |list, item| list + " " + item)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Signature;

    #[test]
    fn the_sides_of_a_plain_array_are_supplied_unless_the_call_has_them() {
        let roles = vec![Role::Rows, Role::Cols, Role::FlatArgument, Role::Buffer];
        let signature = Some(Signature { roles, ..Signature::default() });
        let function = Function { fewest: 1, most: Some(3), signature, ..Function::default() };
        let grid = Argument::Lists(vec!["S.#".into(), "..E".into()]);
        let given = |arguments: &[Argument]| parameters(&function, arguments, (2, 3)).join(" ");
        assert_eq!(given(std::slice::from_ref(&grid)), "n 2 n 3 s 6 S.#..E b");
        assert_eq!(given(&[Argument::Value(7.into()), Argument::Value(true.into()), grid]), "n 7 n 1 s 6 S.#..E b");
    }
}
