//! A bug in the grader, which no input is known to cause, is made by a form of answer that has one.

use anyhow::Result;

use super::*;
use crate::engine::bind::Caller;
use crate::engine::invoke::slots::Input;
use crate::engine::part::AnswerForm;
use crate::engine::score::{CaseMarks, PartResult};
use crate::engine::task::{Context, Run, RunOf, Task};
use crate::engine::{Extensions, tasks};
use crate::languages::Interpreter;
use crate::report;
use crate::types::{Entry, File, Points};

/// Gives full marks, unless the work has a function called `trap`.
struct Buggy;

impl Task for Buggy {
    type Case = ();
    type Answer = ();

    fn main_check(&self) -> &'static str {
        "legal"
    }

    fn cases(&self) -> &[()] {
        &[()]
    }

    fn input(&self, _: &()) -> Input {
        Input::default()
    }

    fn observe(&self, caller: &mut Caller, _: (), _: usize) -> Result<RunOf<Self>> {
        assert!(caller.invoker.outline().functions.iter().all(|function| function.name != "trap"), "a planted bug");
        Ok(Run::new((), Default::default(), |_, _| ()))
    }

    fn judge(&self, _: Context, _: &[RunOf<Self>]) -> PartResult {
        PartResult::of([CaseMarks::default()])
    }
}

#[test]
fn a_panic_leaves_one_student_flagged_and_unmarked_and_the_class_finishes() {
    let path_form = tasks::FORMS.iter().find(|form| form.name == "squares").unwrap();
    let buggy = AnswerForm { name: "buggy", build: |_| Ok(crate::engine::part::boxed(Buggy)), ..*path_form };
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
    assert!(
        [a, c].iter().all(|graded| graded.score == graded.max && graded.max > Points::ZERO && !graded.needs_review)
    );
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
