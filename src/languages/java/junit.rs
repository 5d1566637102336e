//! The two versions of JUnit: which a suite uses, where its jars are, and the class that runs its tests.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::languages::language::Framework;
use crate::runtime::Supplied;

/// Where Debian and Ubuntu install jars.
pub const SYSTEM_JARS: &str = "/usr/share/java";

pub struct JUnit {
    pub framework: Framework,
    /// What a suite's imports begin with.
    packages: &'static [&'static str],
    /// The name of the class that runs the tests, and its source.
    pub runner: (&'static str, &'static str),
    /// The first must be there.
    jars: &'static [&'static str],
}

static VERSIONS: [JUnit; 2] = [
    JUnit {
        framework: Framework { name: "JUnit 5", apt: "junit5", pip: None },
        packages: &["org.junit.jupiter"],
        runner: ("JUnit5", include_str!("harness/JUnit5.java")),
        jars: &[
            "junit-platform-launcher",
            "junit-platform-commons",
            "junit-platform-engine",
            "junit-jupiter-api",
            "junit-jupiter-engine",
            "junit-jupiter-params",
            "opentest4j",
            "apiguardian-api",
            "univocity-parsers",
        ],
    },
    JUnit {
        framework: Framework { name: "JUnit 4", apt: "junit4", pip: None },
        packages: &["org.junit", "junit.framework"],
        runner: ("JUnit4", include_str!("harness/JUnit4.java")),
        jars: &["junit4", "hamcrest"],
    },
];

pub fn used_by(text: &str) -> Option<&'static JUnit> {
    VERSIONS.iter().find(|junit| junit.packages.iter().any(|package| text.contains(package)))
}

/// The system's jars for a suite. None are needed where the rubric's `own` have JUnit among them.
pub fn jars_for(suite: &Supplied, own: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let has_own = own.iter().any(|jar| jar.file_name().is_some_and(|name| name.to_string_lossy().contains("junit")));
    let (Some(junit), false) = (used_by(&suite.text), has_own) else { return Ok(Vec::new()) };
    let jars: Vec<PathBuf> = junit.jars.iter().map(|name| Path::new(SYSTEM_JARS).join(format!("{name}.jar"))).collect();
    if !jars[0].exists() {
        let missing = junit.framework.missing(&suite.name);
        anyhow::bail!("{missing}, or name its jars in the rubric's `build.jars`");
    }
    Ok(jars.into_iter().filter(|jar| jar.exists()).collect())
}
