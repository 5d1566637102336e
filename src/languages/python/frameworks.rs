//! Python's two test frameworks.

use std::sync::LazyLock;

use regex::Regex;

use crate::languages::language::Framework;
use crate::text::pattern;

pub static PYTEST: Framework = Framework { name: "pytest", apt: "python3-pytest", pip: Some("pytest") };
static UNITTEST: Framework = Framework { name: "unittest", apt: "python3", pip: None };

static NEEDS_PYTEST: LazyLock<Regex> = pattern!(r"(?m)^(?:(?:import|from) pytest\b|def test|class Test\w*(?:\(\))?:)");

/// Plain functions are pytest's, whether or not they import it.
pub fn used_by(suite: &str) -> Option<&'static Framework> {
    if NEEDS_PYTEST.is_match(suite) { Some(&PYTEST) } else { suite.contains("unittest").then_some(&UNITTEST) }
}
