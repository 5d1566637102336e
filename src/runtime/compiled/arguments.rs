//! Writes a request's calls as a file that a harness in any language can read with a few lines.
//!
//! The file is a list of calls, and each call is a list of values. A value is a letter, and then what it needs:
//! `n 12`, `s 3 abc` with the text's length in bytes, `l 2` and two values, `b` for a buffer, or `c` for its count.

use serde_json::Value;

use crate::maze::Size;
use crate::runtime::{Call, Callee, Function, Outcome, Passed};

pub const CALLS_FILE: &str = ".mazegrade-calls";

/// `function` is the one that is really called, which may be a driver's. `size` is that of the maze.
pub fn calls_file(function: &Function, calls: &[Call], size: Size) -> String {
    let of_call = |call: &Call| list(function.passed(&call.arguments, size).iter().map(parameter).collect());
    list(calls.iter().map(of_call).collect())
}

/// A row of characters travels as a string, which the harness turns into whatever the parameter's type holds.
fn parameter(passed: &Passed) -> String {
    match passed {
        Passed::Argument(_, value) | Passed::Supplied(value) => written(value),
        Passed::Buffer => "b".into(),
        Passed::Count => "c".into(),
    }
}

/// What the calls gave, where `values` may follow each with what it left in its parameters.
pub fn outcome(callee: &Callee, calls: &[Call], size: Size, values: Vec<Value>) -> Outcome {
    let (Some(last), true) = (calls.last(), callee.gives_back_arguments) else {
        return Outcome::Call { values, arguments: Vec::new() };
    };
    let left = values.get(2 * calls.len() - 1).and_then(Value::as_array).into_iter().flatten();
    let passed = callee.function.passed(&last.arguments, size).into_iter().zip(left);
    let arguments = passed.filter(|(passed, _)| matches!(passed, Passed::Argument(..))).map(|(_, left)| left.clone());
    Outcome::Call { arguments: arguments.collect(), values: values.into_iter().step_by(2).collect() }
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
    use crate::runtime::{Argument, Role};

    #[test]
    fn the_sides_of_a_plain_array_are_supplied_unless_the_call_has_them() {
        let roles = vec![Role::Rows, Role::Cols, Role::FlatArgument, Role::Buffer];
        let signature = Some(Signature { roles, ..Signature::default() });
        let function = Function { fewest: 1, most: Some(3), signature, ..Function::default() };
        let grid = Argument::Lists(vec!["S.#".into(), "..E".into()]);
        let given = |arguments: &[Argument]| {
            function.passed(arguments, (2, 3)).iter().map(parameter).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(given(std::slice::from_ref(&grid)), "n 2 n 3 s 6 S.#..E b");
        assert_eq!(given(&[Argument::Value(7.into()), Argument::Value(true.into()), grid]), "n 7 n 1 s 6 S.#..E b");
    }
}
