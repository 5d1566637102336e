//! Runs a suite on one submission, so that whatever one test does costs that test alone.

use anyhow::{Context, Result};

use crate::engine::find::program_for_suite;
use crate::engine::invoke::slots::Input;
use crate::engine::invoke::{Invoker, supplied};
use crate::engine::spec::Spec;
use crate::rubric::code::Role;
use crate::runtime::{Invocation, Line, Observation, Program, Request, Termination, TestResult, Watch};

/// How far from a failure the call that it checks may be.
const NEARBY_LINES: usize = 12;

pub struct Built {
    pub program: Program,
    text: String,
    is_hidden: bool,
}

impl Built {
    pub fn of(invoker: &Invoker, spec: &Spec) -> Result<Built> {
        let suite = supplied(spec.rubric.code(&Role::Suite(spec.key.into())).context("the part has no suite")?);
        let program = program_for_suite(&suite, invoker.code.work()).context("the suite is not source code")?;
        Ok(Built { program, text: suite.text, is_hidden: spec.part.hidden })
    }

    pub fn label(&self) -> String {
        format!("With the tests in {}, your code", self.program.entry)
    }

    fn ask(&self, invoker: &mut Invoker, tests: &[String]) -> Result<Observation> {
        invoker.run(&Request {
            invocation: Invocation::Suite { tests: tests.to_vec() },
            built_with: Some(self.program.clone()),
            watch: Watch::default(),
            is_hidden: self.is_hidden,
            ..invoker.request(&Input::of_size((1, 1), false), 0)
        })
    }

    /// The inner `Err` says why the suite could not be loaded.
    pub fn list(&self, invoker: &mut Invoker) -> Result<Result<Vec<String>, String>> {
        let seen = self.ask(invoker, &[])?;
        let mut names: Vec<String> = seen.tests().iter().map(|test| test.name.clone()).collect();
        names.dedup();
        Ok(match seen.tests().iter().find_map(|test| test.failure.clone()) {
            Some(failure) => Err(failure),
            None if seen.ending.is_normal() => Ok(names),
            None => Err(format!("it {}", seen.ending)),
        })
    }

    /// A result for each of `names`, in order. A test is blamed for how a run ended only if it ran alone.
    pub fn run(&self, invoker: &mut Invoker, names: &[String]) -> Result<Vec<TestResult>> {
        let (mut results, mut is_careful) = (Vec::<TestResult>::new(), false);
        while let pending @ [next, ..] = &names[results.len()..] {
            let asked = if is_careful { &pending[..1] } else { pending };
            let seen = self.ask(invoker, asked)?;
            let finished = seen.tests().iter().zip(asked).take_while(|(test, name)| test.name == **name).count();
            results.extend_from_slice(&seen.tests()[..finished]);
            if finished == 0 && asked.len() == 1 {
                let ending = if seen.ending.is_normal() { Termination::Exited { at: None } } else { seen.ending };
                results.push(TestResult { name: next.clone(), ending, ..TestResult::default() });
            }
            // A process that is killed may lose the results of the tests before the one that killed it.
            is_careful = if finished == 0 { asked.len() > 1 } else { is_careful };
        }
        Ok(results)
    }

    /// The student's line where a test failed or, if it failed in the suite's own, their function that it was checking.
    pub fn students_line(&self, invoker: &Invoker, test: &TestResult) -> Option<Line> {
        let in_own_file = |frame: &Line| {
            let files = || invoker.own_sources().filter(|_| frame.file != self.program.entry);
            let file = files()
                .find(|file| file.path == frame.file)
                .or_else(|| files().find(|file| file.name() == frame.file))?;
            Some(Line { file: file.path.clone(), line: frame.line })
        };
        test.frames.iter().find_map(in_own_file).or_else(|| {
            let functions = &invoker.outline().functions;
            let called = |line: &str| {
                let before_brackets = line.split('(').rev().skip(1);
                let words =
                    before_brackets.filter_map(|text| text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
                words.filter_map(|word| functions.iter().rfind(|function| function.name == word)).collect::<Vec<_>>()
            };
            let nearest = self.lines_near(test).into_iter().map(called).find(|called| !called.is_empty())?;
            // Where one line calls several, there is no telling which was wrong.
            nearest.iter().all(|function| function.at == nearest[0].at).then(|| nearest[0].at.clone())
        })
    }

    /// The suite's line that failed, and then those above it.
    fn lines_near(&self, test: &TestResult) -> Vec<&str> {
        let failed = test.frames.iter().find(|frame| frame.file == self.program.entry).map_or(0, |frame| frame.line);
        self.text.lines().take(failed).collect::<Vec<_>>().into_iter().rev().take(NEARBY_LINES).collect()
    }
}
