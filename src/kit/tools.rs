//! The Python and the compilers that a rubric needs, as Ubuntu names them.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Language, Version};
use crate::rubric::Rubric;
use crate::text::pattern;

static PACKAGED: LazyLock<Regex> = pattern!(r"^(gcc|g\+\+|clang)(?:\+\+)?(-\d+)?$");

/// A compiler of C or C++.
pub struct Native {
    pub command: String,
    pub packages: String,
}

/// One that the rubric names by its path is left to the staff.
pub fn native_compilers(rubric: &Rubric) -> Vec<Native> {
    let wanted =
        [(Language::C, "gcc"), (Language::Cpp, "g++")].into_iter().filter(|it| rubric.languages().contains(&it.0));
    let native = |(language, usual)| {
        let stated = rubric.build.of(language)?;
        let name = stated.compiler.as_ref().map_or(Some(usual), |name| name.to_str())?;
        let found = PACKAGED.captures(name)?;
        let number = stated.version.as_ref().filter(|_| found.get(2).is_none()).map(|it| format!("-{}", it.first(1)));
        let (own, number) = (found.get(2).map_or("", |it| it.as_str()), number.unwrap_or_default());
        Some(Native {
            command: format!("{name}{number}"),
            packages: format!("{}{own}{number} libc6-dev make", &found[1]),
        })
    };
    wanted.filter_map(native).collect()
}

/// None unless the rubric takes Java. Then its version, if that is stated.
pub fn java(rubric: &Rubric) -> Option<Option<&Version>> {
    rubric.languages().contains(&Language::Java).then_some(rubric.build.java.version.as_ref())
}
