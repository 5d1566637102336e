//! A bug in the grader, which no input is known to cause, is made by a form of answer that has one.

use anyhow::Result;
use serde_json::Value;

use super::*;
use crate::engine::attempt::{MarkedPart, RecordedBinding};
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::{ArgumentEncoding, Input};
use crate::engine::part::{AnswerForm, AnyTask};
use crate::engine::score::PartResult;
use crate::engine::spec::Spec;
use crate::engine::task::{Fixture, Sample};
use crate::engine::trial::Test;
use crate::engine::{Extensions, tasks};
use crate::languages::Interpreter;
use crate::report;
use crate::types::{Entry, File, Points};

/// Marks as the task inside it does, unless the work has a function called `trap`.
struct Buggy(Box<dyn AnyTask>);

impl AnyTask for Buggy {
    fn mark(&self, invoker: &mut Invoker, spec: &Spec, earlier: &[(&str, &PartResult)]) -> Result<MarkedPart> {
        assert!(invoker.outline().functions.iter().all(|function| function.name != "trap"), "a planted bug");
        self.0.mark(invoker, spec, earlier)
    }
    fn passes(&self, invoker: &mut Invoker, spec: &Spec, bindings: &[RecordedBinding], test: Test) -> Result<bool> {
        self.0.passes(invoker, spec, bindings, test)
    }
    fn try_unseen(&self, invoker: &mut Invoker, spec: &Spec, seed: u64, marked: &mut MarkedPart) -> Result<()> {
        self.0.try_unseen(invoker, spec, seed, marked)
    }
    fn comes_first(&self) -> bool {
        self.0.comes_first()
    }
    fn encoding(&self, earlier: &Invoker) -> ArgumentEncoding {
        self.0.encoding(earlier)
    }
    fn fixtures(&self) -> Vec<Fixture> {
        self.0.fixtures()
    }
    fn sample(&self, sample: &Sample) -> Option<Result<Fixture>> {
        self.0.sample(sample)
    }
    fn questions(&self) -> Vec<Input> {
        self.0.questions()
    }
    fn learn(&mut self, answers: Vec<Value>) -> Result<()> {
        self.0.learn(answers)
    }
}

fn path_form() -> &'static AnswerForm {
    tasks::FORMS.iter().find(|form| form.name == "squares").unwrap()
}

#[test]
fn a_panic_leaves_one_student_flagged_and_unmarked_and_the_class_finishes() {
    let buggy =
        AnswerForm { name: "buggy", build: |spec| Ok(Box::new(Buggy((path_form().build)(spec)?))), ..*path_form() };
    let more = Extensions { forms: vec![buggy].leak(), kinds: &[] };
    let compiled = CompiledRubric::load("shortest-path".as_ref(), &more, |rubric| {
        rubric.parts.values_mut().for_each(|part| part.answer = Some("buggy".into()));
        Ok(())
    });
    let (compiled, right) =
        (compiled.unwrap(), std::fs::read_to_string("tests/samples/shortest-path/ok_arrows_in_place.py").unwrap());
    let class = [("a", ""), ("b", "def trap(): pass"), ("c", "")].map(|(id, more)| Submission {
        id: id.into(),
        files: vec![File { path: "maze.py".into(), bytes: format!("{right}\n{more}\n").into() }],
        entry: Entry::Program("maze.py".into()),
        ..Submission::default()
    });
    let runner = Runner::new(Interpreter::find(None, None).unwrap(), compiled.rubric.limits.clone()).unwrap();
    let (folder, mut grader) = (tempfile::tempdir().unwrap(), Grader::new(&compiled, &runner).unwrap());
    let out = OutFolder::lock(folder.path(), || {}).unwrap();
    let cache = Cache::new(&out, &grader.provenance(String::new()), &runner);

    let markings = grader.mark_all(&class.each_ref(), &cache, 1, || {}).unwrap();
    let graded = class.iter().zip(markings).map(|(work, marking)| split(work, marking).0.unadjusted()).collect();
    let results = Results::new(grader.provenance(String::new()), graded);
    let [a, b, c] = &results.submissions[..] else { panic!("someone is missing") };
    assert!([a, c].iter().all(|it| it.score == it.max && it.max > Points::ZERO && !it.needs_review));
    assert!(b.is_unmarked() && b.needs_review && b.findings.is_empty(), "{b:?}");
    assert_eq!(class.each_ref().map(|work| cache.load(work).is_some()), [true, false, true]);

    out.write(&results, &Origin::default()).unwrap();
    let grades = std::fs::read_to_string(folder.path().join("grades.csv")).unwrap();
    assert!(grades.contains("\nb,,,100,") && grades.contains("a bug in mazegrade"), "{grades}");
    let table = report::terminal::class(&crate::files::read_results(folder.path()).unwrap());
    assert!(table.contains("2 submissions marked") && table.contains("lowest 100"), "{table}");
    let unread = grader.mark(&Submission { entry: Entry::Unread, ..Submission::default() }).unwrap();
    assert!(unread.parts.iter().all(|part| part.is_unfinished()) && !unread.flags.is_empty());
    assert!(one(&compiled, &runner, &class[1], |_| Ok(())).is_err());
}
