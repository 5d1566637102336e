//! The version of Python or of a compiler that a rubric states.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The first few numbers of a version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "toml::Value")]
pub struct Version(pub Vec<u32>);

impl Version {
    /// Whether `name`, such as "gcc 12.2.0", ends in a version that starts with these numbers.
    pub fn describes(&self, name: &str) -> bool {
        // Java 8 calls itself 1.8.
        let name = name.replace("Java 1.", "Java ");
        let numbers = name.rsplit(' ').next().unwrap_or_default().split(|symbol: char| !symbol.is_ascii_digit());
        numbers.map_while(|number| number.parse::<u32>().ok()).take(self.0.len()).eq(self.0.iter().copied())
    }

    /// As it stands in the name of a package or a command, which has `count` numbers.
    pub fn first(&self, count: usize) -> String {
        self.0.iter().take(count).map(u32::to_string).collect::<Vec<_>>().join(".")
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.first(self.0.len()))
    }
}

impl From<Version> for String {
    fn from(version: Version) -> String {
        version.to_string()
    }
}

impl TryFrom<toml::Value> for Version {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Version, Self::Error> {
        let text = match value {
            toml::Value::String(text) => text,
            toml::Value::Integer(number) => number.to_string(),
            _ => return Err("write a version in quotes: without them, 3.10 is the number 3.1"),
        };
        let numbers = text.trim().split('.').map(str::parse).collect::<Result<_, _>>();
        numbers.map(Version).map_err(|_| "a version is numbers with dots between them, such as \"3.12\" or \"17\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_describes_those_that_start_with_its_numbers() {
        let describes = |stated: &str, name| Version::try_from(toml::Value::from(stated)).unwrap().describes(name);
        assert!(
            describes("3.12", "CPython 3.12.1") && describes("12", "gcc 12.2.0") && describes("8", "Java 1.8.0_452")
        );
        assert!(!describes("3.1", "CPython 3.12.1") && !describes("3.12.4", "CPython 3.12.1"));
        assert!(!describes("17", "Java 21") && !describes("21.1", "Java 21"));
    }
}
