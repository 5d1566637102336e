//! Answer a question about a maze with a plain value, which must be the model solution's.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use regex::Regex;
use serde_json::Value;

use super::path;
use crate::engine::bind::Caller;
use crate::engine::cases::{CaseSet, Mazes, Puzzle};
use crate::engine::checks::search::sight::marked_order;
use crate::engine::checks::tried;
use crate::engine::checks::value::{CORRECT, judge};
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::{ArgumentEncoding, Input, given};
use crate::engine::model_solution;
use crate::engine::part::{AnyTask, boxed};
use crate::engine::read::path::Delivery;
use crate::engine::read::ruling::Ruling;
use crate::engine::read::value::{Reading, Wanted, same};
use crate::engine::read::values;
use crate::engine::read::values::{describe, written};
use crate::engine::score::{CaseMarks, PartResult};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Expected, Fixture, Redraw, Run, RunOf, Sample, Task};
use crate::rubric::code::{Code, Role};
use crate::rubric::{Invalid, PartRubric, TRIED};
use crate::runtime::Observation;

struct Answer {
    case_set: CaseSet<Mazes>,
    wanted: Wanted,
    pattern: Option<Regex>,
    check: Option<Code>,
    /// What the squares that it tries are marked with.
    tried: Option<char>,
    /// Whether the cases are only those that students may see, which need not differ in their answers.
    may_be_constant: bool,
    /// Whether answers are a whole program's output.
    is_printed: bool,
}

pub fn build(spec: &Spec, wanted: Wanted) -> Result<Box<dyn AnyTask>, Invalid> {
    let check = spec.rubric.code(&Role::Check(spec.key.into())).cloned();
    let tried = spec.part.tried.as_ref().map(|tried| tried.character(&spec.at("tried"))).transpose()?;
    let leaves_maze = spec.part.is_function() || !spec.part.has_marks_for(TRIED);
    Invalid::unless(leaves_maze, spec.at("marks.tried"), "this is read from the maze that a `function` is given")?;
    let generate = if wanted == Wanted::Boolean { Mazes::generate } else { Mazes::generate_with_optional_goal };
    let task = Answer {
        case_set: generate(spec, path::reference(spec)?)?,
        wanted,
        pattern: super::pattern_of(spec)?,
        check,
        tried,
        may_be_constant: spec.rubric.is_practice || spec.part.model_answers.is_some(),
        is_printed: spec.part.program.is_some(),
    };
    path::require_order_cases(spec, &task.case_set)?;
    Ok(boxed(task))
}

fn right_for(puzzle: &Puzzle) -> &Value {
    puzzle.model_answer.as_ref().unwrap_or(&Value::Null)
}

impl Answer {
    /// The answer in what the model solution returned or printed.
    fn read_model(&self, answer: Value) -> Result<Value> {
        let got = describe(&answer);
        let reading = match self.is_printed {
            true => self.wanted.read_output(answer.as_str().unwrap_or_default(), self.pattern.as_ref()),
            false => self.wanted.read(&Observation::of_call(answer, ""), self.pattern.as_ref()),
        };
        let value =
            reading.value.filter(|value| self.wanted.may_be_returned(value) && reading.delivery == Delivery::Plain);
        let value = value
            .map(|value| if self.wanted == Wanted::Boolean { Value::from(value == true || value == 1) } else { value });
        value.with_context(|| format!("the model solution gave {got}, and not {}", self.wanted.words()))
    }

    /// None where there is no check, or no answer to put to it.
    fn ruling(&self, caller: &mut Caller, run: &RunOf<Self>) -> Result<Option<Ruling>> {
        let (right, input) = (right_for(&run.case), run.case.input());
        let answer = run.answer.value.as_ref().filter(|answer| !answer.is_null() || right.is_null());
        let Some((check, answer)) = self.check.as_ref().zip(answer) else { return Ok(None) };
        let asked = caller.binding.asked().iter().map(|slot| (slot.fill)(&input, &self.case_set.source.encoding()));
        let arguments = [given(answer.clone()), given(right.clone())].into_iter().chain(asked).collect();
        let unjudged = || Ruling {
            share: f64::from(same(answer, right)),
            message: Some("The staff's check could not judge this answer, so a person should.".into()),
            ..Ruling::default()
        };
        Ok(Some(caller.invoker.check(check, &input, arguments, Ruling::read)?.unwrap_or_else(unjudged)))
    }
}

impl Task for Answer {
    type Case = Arc<Puzzle>;
    type Answer = Reading;
    const TRACES: bool = true;

    fn read_as(&self, answer: &Reading) -> Option<String> {
        Some(answer.value.as_ref().map_or("no answer".into(), values::written))
    }

    fn main_check(&self) -> &'static str {
        CORRECT
    }

    fn cases(&self) -> &[Arc<Puzzle>] {
        &self.case_set.puzzles
    }

    fn input(&self, case: &Arc<Puzzle>) -> Input {
        case.input()
    }

    fn encoding(&self, _: &Invoker) -> ArgumentEncoding {
        self.case_set.source.encoding()
    }

    fn observe(&self, caller: &mut Caller, case: Arc<Puzzle>, draw: usize) -> Result<RunOf<Self>> {
        let (input, pattern) = (case.input(), self.pattern.as_ref());
        let mut run = if self.is_printed {
            let holds_answer = |text: &str| self.wanted.read_output(text, pattern).value.is_some();
            let launched = caller.launch(caller.request(&input, draw), &holds_answer)?;
            Run::of_program(case, launched, |_, text| self.wanted.read_output(text, pattern))
        } else {
            Run::new(case, caller.run(&input, draw)?, |_, seen| self.wanted.read(seen, pattern))
        };
        run.answer.ruling = self.ruling(caller, &run)?;
        Ok(run)
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        let right: Vec<&Value> = runs.iter().map(|run| right_for(&run.case)).collect();
        let mut result = judge(context, self.wanted, runs, &right);
        if context.part.has_marks_for(TRIED) {
            tried::judge(context, self.tried, runs, &mut result);
        }
        result
    }

    fn needs_trace(&self, part: &PartRubric, marks: &CaseMarks) -> bool {
        marks.missed(CORRECT) || marked_order(part).is_some_and(|check| marks.verdict(check).is_some())
    }

    /// A search in the wrong order was still called rightly.
    fn unexplained(&self, attempt: &Attempt<Self>) -> Vec<usize> {
        attempt.result.cases.iter().position(|case| case.missed(CORRECT)).into_iter().collect()
    }

    /// Enough that one answer for every maze is seen for what it is.
    fn telling_cases(&self) -> Vec<usize> {
        (0..self.case_set.puzzles.len()).collect()
    }

    fn redraw(&self, mut asked: Redraw) -> Result<Option<Arc<Puzzle>>> {
        Ok(self.case_set.redraw(&mut asked))
    }

    fn with_answers(
        &self,
        invoker: &mut Invoker,
        spec: &Spec,
        cases: Vec<Arc<Puzzle>>,
    ) -> Result<Vec<Option<Arc<Puzzle>>>> {
        let inputs: Vec<Input> = cases.iter().map(|puzzle| puzzle.input()).collect();
        let answers = model_solution::answers_apart(invoker, spec, self.case_set.source.encoding(), &inputs)?;
        let answered = |(mut puzzle, answer): (Arc<Puzzle>, Option<Value>)| {
            Arc::make_mut(&mut puzzle).model_answer = Some(self.read_model(answer?).ok()?);
            Some(puzzle)
        };
        Ok(cases.into_iter().zip(answers).map(answered).collect())
    }

    fn fixtures(&self) -> Vec<Fixture> {
        let expected = |puzzle: &Puzzle| match &puzzle.model_answer {
            Some(answer) => Expected::Known(written(answer)),
            None => Expected::OfModel(puzzle.input().into()),
        };
        self.case_set.puzzles.iter().map(|puzzle| puzzle.fixture(expected(puzzle))).collect()
    }

    fn sample(&self, sample: &Sample) -> Option<Result<Fixture>> {
        Some(self.case_set.sample(sample).map(|puzzle| puzzle.fixture(Expected::OfModel(puzzle.input().into()))))
    }

    fn questions(&self) -> Vec<Input> {
        self.case_set
            .puzzles
            .iter()
            .filter(|puzzle| puzzle.model_answer.is_none())
            .map(|puzzle| puzzle.input())
            .collect()
    }

    fn learn(&mut self, answers: Vec<Value>) -> Result<()> {
        let right: Vec<Value> = answers.into_iter().map(|answer| self.read_model(answer)).collect::<Result<_>>()?;
        let varies = self.may_be_constant || right.len() < 2 || right.iter().any(|other| !same(other, &right[0]));
        ensure!(varies, "the model solution answers {} to every case, so they test nothing", written(&right[0]));
        for (puzzle, answer) in self.case_set.puzzles.iter_mut().zip(right) {
            Arc::make_mut(puzzle).model_answer = Some(answer);
        }
        Ok(())
    }
}
