//! Reads what the staff's check says of an answer.

use serde_json::Value;

use super::values::describe;

const FIELDS: [&str; 4] = ["share", "message", "expected", "got"];
const LONGEST: usize = 500;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ruling {
    pub share: f64,
    pub message: Option<String>,
    pub expected: Option<String>,
    pub got: Option<String>,
}

impl Ruling {
    /// An `Err` completes a sentence whose subject is the check.
    pub fn read(reply: &Value) -> Result<Ruling, String> {
        let fields = match reply {
            Value::Bool(is_right) => return Ok(Ruling { share: f64::from(*is_right), ..Ruling::default() }),
            Value::Object(fields) if !fields.contains_key("<type>") => fields,
            other => return Err(format!("gave back {}, and not True, False or a dictionary", describe(other))),
        };
        if let Some(unknown) = fields.keys().find(|key| !FIELDS.contains(&key.as_str())) {
            return Err(format!("gave back the key {unknown:?}, and the keys are {}", FIELDS.join(", ")));
        }
        let share = fields.get("share").and_then(Value::as_f64).filter(|share| (0.0..=1.0).contains(share));
        let text = |key: &str| {
            let text =
                fields.get(key).map(|field| field.as_str().map_or_else(|| super::values::written(field), String::from));
            text.map(|text| text.chars().take(LONGEST).collect())
        };
        let share = share.ok_or("gave back no \"share\" from 0 to 1")?;
        Ok(Ruling { share, message: text("message"), expected: text("expected"), got: text("got") })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_reply_is_a_truth_or_a_share_with_its_reasons() {
        assert_eq!(Ruling::read(&json!(true)).unwrap().share, 1.0);
        let ruling = Ruling::read(&json!({"share": 0.5, "message": "Half.", "got": 3})).unwrap();
        assert_eq!((ruling.share, ruling.got.as_deref(), ruling.expected), (0.5, Some("3"), None));
        for reply in [json!(null), json!(1), json!({"share": 2}), json!({"share": 1, "mesage": ""}), json!({})] {
            assert!(Ruling::read(&reply).is_err(), "{reply}");
        }
    }
}
