//! Java.

mod at_home;
pub mod grammar;
mod junit;
mod literals;
mod probes;
mod resident;
mod resources;
mod signature;
mod sources;
mod toolchain;

use anyhow::{Context, Result};
use serde_json::Value;

use super::at_home::{AtHome, Commands};
use super::language::{Framework, Installation, Language};
use crate::runtime::{Outline, Termination};
use crate::runtime::{Runtime, Setup, compiled};
use crate::sandbox;
use crate::syntax::Grammar;
use crate::types::{Build, Compiler};
use toolchain::Jdk;

/// What javac says of the language and the list methods that came after Java 17.
const VERSION_BOUND: [&str; 9] = [
    "preview feature",
    "not supported in -source",
    "method getFirst(",
    "method getLast(",
    "method addFirst(",
    "method addLast(",
    "method removeFirst(",
    "method removeLast(",
    "method reversed(",
];

pub struct Java;

impl Language for Java {
    fn name(&self) -> &'static str {
        "Java"
    }

    fn stub(&self, _heading: &str) -> &'static str {
        r#"throw new UnsupportedOperationException("Not written yet");"#
    }

    fn empty_program(&self, name: &str) -> String {
        let main = "    public static void main(String[] arguments) {\n        // Your code goes here.\n    }";
        format!("public class {} {{\n{main}\n}}\n", name.replace(['-', '.'], "_"))
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn grammar(&self) -> &'static Grammar {
        &grammar::GRAMMAR
    }

    fn prepare_at_home(&self, home: &AtHome, commands: &mut Commands) -> Option<Vec<String>> {
        at_home::prepare(home, commands)
    }

    fn find_runtime(&self, stated: &Compiler, setup: &Setup) -> Result<Box<dyn Runtime>> {
        let found = Jdk::find(stated, setup).and_then(|jdk| compiled::runtime(self.name(), jdk, setup));
        match sandbox::address_limit() {
            Some(limit) => found.with_context(|| {
                format!(
                    "this shell's `ulimit -v` is {limit}, and Java reserves gigabytes that it never uses: set it to \
                     unlimited, and try again"
                )
            }),
            None => found,
        }
    }

    fn may_depend_on_version(&self, message: &str) -> bool {
        VERSION_BOUND.iter().any(|words| message.contains(words))
    }

    fn outline(&self, path: &str, text: &str) -> Outline {
        signature::outline(path, text)
    }

    fn literal(&self, value: &Value, declared: &str) -> String {
        literals::literal(value, declared)
    }

    fn framework(&self, suite: &str) -> Option<&'static Framework> {
        junit::used_by(suite).map(|junit| &junit.framework)
    }

    fn ran_out_of_stack(&self, ending: &Termination) -> bool {
        matches!(ending, Termination::Raised { error, .. } if error == toolchain::STACK_OVERFLOW)
    }

    fn settings<'a>(&self, build: &'a Build) -> Option<&'a Compiler> {
        Some(&build.java)
    }

    fn least_memory_mb(&self) -> u32 {
        256
    }

    fn installation(&self, stated: &Compiler) -> Option<Installation> {
        let Some(version) = &stated.version else {
            return Some(Installation {
                command: "javac".into(),
                packages: "default-jdk-headless".into(),
                folder: None,
                action: None,
            });
        };
        let folder = format!("/usr/lib/jvm/java-{}-openjdk-amd64/bin", version.first(1));
        let action =
            format!("uses: actions/setup-java@v5\n  with:\n    distribution: temurin\n    java-version: '{version}'");
        Some(Installation {
            command: format!("{folder}/javac"),
            packages: format!("openjdk-{}-jdk-headless", version.first(1)),
            folder: Some(folder),
            action: Some(action),
        })
    }
}
