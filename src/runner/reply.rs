//! Checks what the harness sent back, which the student's code may have written.

use serde_json::Value;

use super::{Ending, Failure, Line, Observation, packed};

/// The harness stays well under these. More means that the student's code wrote the reply.
const LONGEST_OUTPUT: usize = 200_000;
const MOST_VALUES: usize = 200_000;
const MOST_PRINTED: usize = 60;
const LONGEST_PRINTED: usize = 16_000;
const MOST_VISITS: usize = 20_000;
const MOST_TROUBLES: usize = 10;
const LONGEST_MESSAGE: usize = 2_000;

/// The reply with its values unpacked. None if the harness cannot have written it.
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
    let in_calls = seen.calls.iter_mut().flat_map(|call| call.arguments.iter_mut().chain([&mut call.value]));
    let values: Vec<&mut Value> =
        seen.values.iter_mut().chain(&mut seen.arguments).chain(&mut seen.variables).chain(in_calls).collect();
    let size: usize = values.iter().map(|value| packed::size(value)).sum::<Option<usize>>()?;
    if !is_plausible || size > MOST_VALUES {
        return None;
    }
    values.into_iter().for_each(packed::unpack);
    Some(seen)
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

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn packing_does_not_get_round_the_limit() {
        let fits = |value: Value| accepted(Observation { values: vec![value], ..Observation::default() }).is_some();
        assert!(fits(json!({ "<squares>": "x".repeat(MOST_VALUES - 1) })));
        assert!(!fits(json!({ "<squares>": "x".repeat(MOST_VALUES) })));
        assert!(!fits(json!({ "<rows>": vec!["x"; MOST_VALUES / 2] })));
    }
}
