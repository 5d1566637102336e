//! Python. Its code runs in the harness, inside the machine's own CPython.

mod at_home;
mod boot;
mod channel;
mod edits;
mod encoding;
mod executor;
mod frameworks;
mod grammar;
mod interpreter;
mod launch;
mod literals;
mod message;
mod modules;
mod packed;
mod reply;
#[cfg(test)]
mod tests;
mod versions;
#[cfg(target_os = "linux")]
mod warm;

use anyhow::Result;
use serde_json::Value;

pub use interpreter::Interpreter;

use super::at_home::{AtHome, Commands};
use super::language::{Edit, Framework, Language, Words};
use crate::runtime::Termination;
use crate::runtime::{Runtime, Setup};
use crate::syntax::Grammar;
use crate::types::Compiler;

pub struct Python;

impl Language for Python {
    fn name(&self) -> &'static str {
        "Python"
    }

    fn stub(&self, _heading: &str) -> &'static str {
        "pass"
    }

    fn empty_program(&self, _name: &str) -> String {
        "# Your code goes here.\n".into()
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn grammar(&self) -> &'static Grammar {
        &grammar::GRAMMAR
    }

    fn prepare_at_home(&self, home: &AtHome, commands: &mut Commands) -> Option<Vec<String>> {
        at_home::prepare(home, commands)
    }

    fn find_runtime(&self, stated: &Compiler, _: &Setup) -> Result<Box<dyn Runtime>> {
        Ok(Box::new(Interpreter::find(stated.compiler.as_deref(), stated.version.as_ref())?))
    }

    fn line_comment(&self) -> &'static str {
        "#"
    }

    fn decode(&self, bytes: &[u8]) -> String {
        encoding::source(bytes)
    }

    fn words(&self) -> Words {
        Words { no_path: "None", empty_is_no_path: false, yes: "True", no: "False", visit: ".visit" }
    }

    fn literal(&self, value: &Value, _: &str) -> String {
        literals::literal(value)
    }

    fn framework(&self, suite: &str) -> Option<&'static Framework> {
        frameworks::used_by(suite)
    }

    fn counts_from_end(&self) -> bool {
        true
    }

    fn ran_out_of_stack(&self, ending: &Termination) -> bool {
        matches!(ending, Termination::Raised { error, .. } if error == "RecursionError")
    }

    fn change_behind(&self, error: &str, message: &str) -> Option<String> {
        versions::python_2_change(error, message)
    }

    fn may_depend_on_version(&self, message: &str) -> bool {
        versions::VERSION_BOUND.iter().any(|words| message.contains(words))
    }

    fn edits(&self, path: &str, source: &str, marked: &[&str]) -> Vec<Edit> {
        edits::of(path, source, marked)
    }

    fn syntax_edits(&self, path: &str, source: &str, line: usize) -> Vec<Edit> {
        edits::of_syntax(path, source, line)
    }
}
