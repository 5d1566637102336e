//! Marks a part by the course's own tests. The model solution says which tests there are, and must pass them all.

mod names;
mod running;

use anyhow::{Result, bail};
use serde_json::Value;

use super::attempt::MarkedPart;
use super::feedback::{Mistake, TEST_FAILED, of_ending};
use super::invoke::slots::Input;
use super::invoke::{Invoker, StaffFault};
use super::part::{AnswerForm, AnyTask};
use super::program::mistakes::of_build_error;
use super::score::{CaseMarks, PartResult};
use super::spec::Spec;
use crate::rubric::PartRubric;
use crate::runtime::{Termination, TestResult};
use crate::text::plain::clip;
use running::Built;

/// The marks that are shared among all the tests that have none of their own.
pub const PASSED: &str = "passed";
const MOST_TESTS: usize = 500;
const LONGEST_MESSAGE: usize = 400;

/// Its other checks are the names of its tests.
pub static FORM: AnswerForm = AnswerForm {
    name: "suite",
    checks: &[(PASSED, "The course's tests")],
    options: &[],
    build: |spec| Ok(Box::new(Suite { key: spec.key.into(), part: spec.part.clone(), tests: Vec::new() })),
};

struct Suite {
    key: String,
    part: PartRubric,
    /// Those that have marks, in order, each with the key of its marks.
    tests: Vec<(String, String)>,
}

impl AnyTask for Suite {
    fn mark(&self, invoker: &mut Invoker, spec: &Spec, _: &[(&str, &PartResult)]) -> Result<MarkedPart> {
        let suite = Built::of(invoker, spec)?;
        let mut result = match invoker.build_error(&suite.program)? {
            Some(error) => {
                let result = PartResult::no_attempt(of_build_error(&suite.label(), &error));
                PartResult { is_provisional: error.may_pass(), ..result }
            }
            None => {
                let names: Vec<String> = self.tests.iter().map(|(name, _)| name.clone()).collect();
                let results = suite.run(invoker, &names)?;
                let marked = self.tests.iter().zip(&results);
                PartResult::of(marked.map(|((_, check), test)| self.judge(invoker, &suite, check, test)))
            }
        };
        result.mistakes_mut().for_each(|mistake| mistake.is_hidden = self.part.hidden);
        Ok(MarkedPart::never_run(result))
    }

    fn questions(&self) -> Vec<Input> {
        if self.tests.is_empty() { vec![Input::default()] } else { Vec::new() }
    }

    fn learn(&mut self, answers: Vec<Value>) -> Result<()> {
        let names: Vec<String> = serde_json::from_value(answers.into_iter().next().unwrap_or_default())?;
        self.tests = names::with_checks(&self.key, &self.part, names)?;
        Ok(())
    }
}

impl Suite {
    fn judge(&self, invoker: &Invoker, suite: &Built, check: &str, test: &TestResult) -> CaseMarks {
        // A test's parameters are its input.
        let title = if self.part.hidden { names::without_parameters(&test.name) } else { &test.name };
        let mut marks = CaseMarks { is_hidden: self.part.hidden, ..CaseMarks::new(title, &test.ending) };
        match failure(test) {
            None => marks.pass(check.to_string()),
            Some((mistake, got)) => {
                let at = mistake.at.clone().or_else(|| suite.students_line(invoker, test));
                marks.miss(
                    check.to_string(),
                    0.0,
                    Mistake { at, stands_alone: true, versus: None, ..mistake },
                    "it passes",
                    got,
                );
            }
        }
        marks
    }
}

/// The mistake, and what came of the test in a few words. None if it passed.
fn failure(test: &TestResult) -> Option<(Mistake, String)> {
    let subject = format!("In the test {}, your code", test.name);
    if let Some(mistake) = of_ending(&subject, &test.ending) {
        return Some((mistake, format!("it {}", test.ending)));
    }
    let got = match &test.failure {
        _ if let Termination::Exited { at } = &test.ending => {
            let mistake = TEST_FAILED.says(format!("{subject} quit the whole program, so the test could not finish."));
            return Some((mistake.at(at.as_ref()), "it quit".into()));
        }
        Some(message) => clip(message, LONGEST_MESSAGE).into_owned(),
        None if test.was_skipped => "it was skipped".into(),
        None => return None,
    };
    Some((TEST_FAILED.says(format!("The test {} failed: {got}", test.name)), got))
}

/// The names of the tests that the model, which `invoker` holds, does not skip. Any failure is the rubric's error.
pub fn tests_of_model(invoker: &mut Invoker, spec: &Spec) -> Result<Vec<String>> {
    let fault = |message: String| StaffFault { key: spec.at("suite"), message };
    let suite = Built::of(invoker, spec)?;
    let name = &suite.program.entry;
    if let Some(error) = invoker.build_error(&suite.program).map_err(|error| fault(format!("{error:#}")))? {
        bail!(fault(format!("with the model solution, {}", of_build_error(name, &error).message)));
    }
    let names = suite
        .list(invoker)?
        .map_err(|why| fault(format!("with the model solution, {name} cannot be loaded: {why}")))?;
    if names.len() > MOST_TESTS {
        bail!(fault(format!("{name} has {} tests, and the limit is {MOST_TESTS}", names.len())));
    }
    let mut results = suite.run(invoker, &names)?;
    results.retain(|test| !test.was_skipped);
    if let Some((test, (_, got))) = results.iter().find_map(|test| Some((&test.name, failure(test)?))) {
        bail!(fault(format!("the model solution fails {test} in {name}: {got}")));
    } else if results.is_empty() {
        bail!(fault(format!("{name} has no tests")));
    }
    Ok(results.into_iter().map(|test| test.name).collect())
}
