//! Which of a part's marks each test of its suite shares in.

use super::PASSED;
use crate::engine::invoke::StaffFault;
use crate::rubric::PartRubric;
use crate::text::listing;

/// `test_find` for `test_find[3-4]`.
pub fn without_parameters(test: &str) -> &str {
    test.split_once('[').map_or(test, |(name, _)| name)
}

/// `test_find` for `TestSets::test_find[3-4]`, or for `Sets.test_find`.
fn own_name(test: &str) -> &str {
    without_parameters(test).rsplit([':', '.']).next().unwrap_or(test)
}

/// Each of the `tests` that has marks, with their key. A name that fits several tests is shared among them.
pub fn with_checks(key: &str, part: &PartRubric, tests: Vec<String>) -> Result<Vec<(String, String)>, StaffFault> {
    let check_of = |test: &String| {
        let names = [test, without_parameters(test), own_name(test), PASSED];
        names.into_iter().find(|name| part.marks.contains_key(*name)).map(String::from)
    };
    let is_unused =
        |check: &&String| part.has_marks_for(check) && !tests.iter().any(|test| check_of(test).as_ref() == Some(check));
    if let Some(check) = part.marks.keys().find(is_unused) {
        let names: Vec<&str> = tests.iter().map(String::as_str).collect();
        let message = match &**check {
            PASSED => "every test has marks of its own, so none is left to share these".into(),
            _ => format!("the suite has no test called {check:?}: its tests are {}", listing(&names)),
        };
        return Err(StaffFault { key: format!("parts.{key}.marks.{check}"), message });
    }
    let checked = tests.iter().filter_map(|test| Some((test.clone(), check_of(test)?)));
    Ok(checked.filter(|(_, check)| part.has_marks_for(check)).collect())
}
