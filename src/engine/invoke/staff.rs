//! Runs the staff's own code, and says whose fault it is when that fails.

use std::fmt;

use anyhow::Result;

use super::slots::Input;
use super::{Invoker, call};
use crate::rubric::code::{CHECK, Code, Role};
use crate::runtime::{Argument, Function, Line, Observation, Request, Supplied, Termination, Watch};
use crate::types::File;

const MOST_FLAGS: usize = 10;

/// What a failure in the staff's code proves, which depends on who wrote the code that led to it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Trust {
    /// A student's may have caused or faked it, so it is only flagged.
    #[default]
    Student,
    /// A wrong solution may upset a driver, but a check must bear any answer.
    WrongSolution,
    Model,
}

/// The rubric's error.
#[derive(Debug)]
pub struct StaffFault {
    /// The rubric's key that names the file.
    pub key: String,
    pub message: String,
}

impl fmt::Display for StaffFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for StaffFault {}

impl StaffFault {
    fn of(code: &Code, line: Option<usize>, what: &str) -> StaffFault {
        let line = line.or(code.entry_line()).map_or(String::new(), |line| format!(", line {line}"));
        StaffFault { key: code.role.key(), message: format!("{}{line}: {what}", code.place()) }
    }
}

pub fn supplied(code: &Code) -> Supplied {
    Supplied { name: code.file.name.clone(), text: code.file.text.clone(), replaces: code.role == Role::Replaces }
}

impl Invoker<'_> {
    /// Deals with a run that ended in the staff's code.
    pub(super) fn note_staff_ending(&mut self, request: &Request, seen: &Observation) -> Result<()> {
        let ending = &seen.ending;
        let named = |name: &str| self.rubric.programs.code.iter().find(|code| code.file.name == name);
        let at_line = seen.origins.staff_at.as_ref().and_then(|at| Some((named(&at.file)?, at.line)));
        if ending.is_normal() {
            return Ok(());
        }
        let Some((code, line)) = at_line else { return Ok(()) };
        if self.trust == Trust::Model {
            let from = ending.at().map_or(String::new(), |at| format!(", called from line {} of the model", at.line));
            let what = format!("it {ending}{from}, on a maze of {}x{}", request.size.0, request.size.1);
            return Err(StaffFault::of(code, Some(line), &what).into());
        } else if matches!(ending, Termination::Raised { at: None, .. }) {
            self.flag(format!(
                "A run ended at line {line} of the staff's {}, and not in the student's code.",
                code.file.name
            ));
        }
        Ok(())
    }

    /// What `read` makes of the check's reply to `arguments`. None if the check failed.
    pub fn check<T>(
        &mut self,
        check: &Code,
        input: &Input,
        arguments: Vec<Argument>,
        read: impl Fn(&serde_json::Value) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let program = File { path: check.file.name.clone(), bytes: check.file.text.clone().into() };
        let (name, at) = (CHECK.to_string(), Line { file: program.path.clone(), line: 1 });
        let function = Function { defined_as: name.clone(), name, at, ..Function::default() };
        let mut request = self.request(input, 0).calling(vec![call(&function, arguments)], None);
        request.watch = Watch { locate: self.trust > Trust::Student, ..Watch::default() };
        request.environment.maze_file = input.drawing.as_ref().map(ToString::to_string);
        let (seen, faults) = {
            let mut apart = self.code.open_apart(std::slice::from_ref(&program), &program.path)?;
            apart.begin_part(1);
            (apart.run_until(&request, &|_| false)?, apart.outline().faults.clone())
        };
        let (at, what) = match (faults.first(), seen.troubles.first().unwrap_or(&seen.ending)) {
            (Some(fault), _) => (Some(&fault.at), format!("cannot be read: {}", fault.message)),
            (_, ending) if !ending.is_normal() => (ending.at(), ending.to_string()),
            _ => match read(seen.value()) {
                Ok(reply) => return Ok(Some(reply)),
                Err(why) => (seen.origins.returned_at.as_ref(), why),
            },
        };
        if self.trust > Trust::Student {
            return Err(StaffFault::of(check, at.map(|at| at.line), &format!("it {what}")).into());
        }
        let line = at.map_or(String::new(), |at| format!(" at line {}", at.line));
        self.flag(format!(
            "The staff's {} failed{line} on one of its answers, which needs marking by hand.",
            program.path
        ));
        Ok(None)
    }

    pub(super) fn flag(&mut self, reason: String) {
        if !self.diagnostics.flags.contains(&reason) && self.diagnostics.flags.len() < MOST_FLAGS {
            self.diagnostics.flags.push(reason);
        }
    }
}
