//! What the engine needs to know of one form of answer: its cases, its reader and its checks.

use anyhow::{Result, bail};
use serde_json::Value;

use super::bind::{Adaptation, Binding, Caller, Route};
use super::invoke::slots::{ArgumentEncoding, Input};
use super::invoke::{Invoker, Launched, Located};
use super::read::visits;
use super::score::{CLEAR_GAIN, CaseMarks, PartResult};
use super::spec::Spec;
use crate::languages::{SCRIPTING, Words};
use crate::maze::{Random, Size};
use crate::rubric::code::Code;
use crate::rubric::{Credit, PartRubric};
use crate::runtime::{Function, Observation, Request, Termination, Trace};
use crate::types::Picture;

/// One case as it was put to the student's code, and what was read from that.
pub struct Run<C, A> {
    pub case: C,
    pub request: Request,
    pub seen: Observation,
    pub answer: A,
    /// Where the answer was found, if a whole program was run.
    pub located: Option<Located>,
    /// The squares that it touched. None until it is run again to record them, unless a driver reports them.
    pub trace: Option<Trace>,
}

impl<C, A> Run<C, A> {
    pub fn new(case: C, (request, seen): (Request, Observation), read: impl FnOnce(&C, &Observation) -> A) -> Self {
        Run {
            answer: read(&case, &seen),
            trace: visits::as_trace(&seen.trace.visits),
            located: None,
            case,
            request,
            seen,
        }
    }

    pub fn of_program(case: C, (request, seen, located): Launched, read: impl FnOnce(&C, &str) -> A) -> Self {
        Run { answer: read(&case, &located.text), trace: None, located: Some(located), case, request, seen }
    }

    /// How it ended. What a whole program does once it has answered does not count.
    pub fn ending(&self) -> &Termination {
        self.located.as_ref().map_or(&self.seen.ending, |located| &located.ending)
    }

    /// What it printed or, for a whole program, the text that holds its answer.
    pub fn output(&self) -> &str {
        self.located.as_ref().map_or(&self.seen.output, |located| &located.text)
    }
}

pub type RunOf<T> = Run<<T as Task>::Case, <T as Task>::Answer>;

/// Cases put in one way, and their marks.
pub struct Attempt<T: Task> {
    pub binding: Binding,
    pub runs: Vec<RunOf<T>>,
    pub result: PartResult,
}

impl<T: Task> Attempt<T> {
    pub fn always_returned_none(&self) -> bool {
        self.runs.iter().all(|run| run.seen.ending.is_normal() && run.seen.value().is_null())
    }
}

/// What checks are told besides the runs.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The function's or the program's name, or else "the program".
    pub who: &'a str,
    pub function: Option<&'a Function>,
    pub part: &'a PartRubric,
    pub credit: Credit,
    pub binding: &'a Binding,
    /// Whether a driver reports the squares that the search expands.
    pub is_reported: bool,
    pub extra_case: Option<&'a (usize, String)>,
}

impl Context<'_> {
    pub fn of<'a>(caller: &'a Caller) -> Context<'a> {
        let function = caller.function;
        let who = match (function, caller.binding.route()) {
            (Some(function), _) => &function.name,
            (None, Route::Launch(program)) => &program.label,
            (None, _) => "the program",
        };
        let is_reported = caller.driver().is_some_and(Code::reports_visits);
        let (binding, extra_case) = (&caller.binding, caller.extra_case.as_ref());
        Context { who, function, part: caller.part, credit: caller.credit(), binding, is_reported, extra_case }
    }

    /// Whether the part marks a whole program, run as the rubric says.
    pub fn is_program(&self) -> bool {
        self.part.program.is_some()
    }

    pub fn words(&self) -> Words {
        self.function.map_or(SCRIPTING, Function::language).words()
    }

    /// What reports call the case at `index`.
    pub fn case_id(&self, index: usize) -> String {
        match self.extra_case {
            Some((place, id)) if *place == index => id.clone(),
            _ => format!("{}{}", self.part.id, index + 1),
        }
    }
}

/// A maze and the right answer to it.
pub struct Fixture {
    /// What it tests.
    pub title: String,
    pub maze: String,
    pub expected: Expected,
    pub picture: Picture,
}

pub enum Expected {
    Known(String),
    /// Whatever the model solution answers to this.
    OfModel(Box<Input>),
}

/// A maze outside the cases.
pub enum Sample<'a> {
    /// The size is in the order that the assignment's programs ask for it.
    Drawn {
        size: Size,
        seed: u64,
    },
    Written(&'a str),
}

/// A request for a new case that tests the same thing as the case at `index`, on a maze of this `size`.
pub struct Redraw {
    pub index: usize,
    pub size: Size,
    pub random: Random,
    /// Whether it must hold the trap that the case is for. Without that, it is only built in the same way.
    pub needs_trap: bool,
}

pub trait Task: Send + Sync + Sized {
    type Case: Clone + Send;
    type Answer;

    /// Whether a case that misses `main_check` is run again with its squares recorded.
    const TRACES: bool = false;

    /// A function with another name is taken for the part's only if it earns more than this of `main_check`.
    const LEAST_FIT: f64 = CLEAR_GAIN;

    /// The check that shows whether a function does this job at all.
    fn main_check(&self) -> &'static str;
    fn cases(&self) -> &[Self::Case];
    fn input(&self, case: &Self::Case) -> Input;
    /// Runs one case and reads the answer. `draw` chooses the student's random numbers.
    fn observe(&self, caller: &mut Caller, case: Self::Case, draw: usize) -> Result<RunOf<Self>>;
    /// One `CaseMarks` for each run, in order. Pure.
    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult;

    /// An answer in words, where that says more than the text that it was read from.
    fn read_as(&self, _answer: &Self::Answer) -> Option<String> {
        None
    }

    /// How a maze is handed over. It may follow a choice that the student made in an earlier part.
    fn encoding(&self, _earlier: &Invoker) -> ArgumentEncoding {
        ArgumentEncoding::PLAIN
    }

    /// Whether a run that did worse when prompts were told another size is this function's own doing.
    fn was_misled(&self, _usual: &RunOf<Self>, _misled: &RunOf<Self>) -> bool {
        true
    }

    fn needs_trace(&self, _part: &PartRubric, marks: &CaseMarks) -> bool {
        Self::TRACES && marks.missed(self.main_check())
    }

    /// The fewest cases that show whether a function does the job.
    fn telling_cases(&self) -> Vec<usize> {
        vec![0]
    }

    /// The cases to try an adaptation on: none if nothing failed that another way of calling could explain.
    fn unexplained(&self, attempt: &Attempt<Self>) -> Vec<usize> {
        attempt.result.cases.iter().position(|case| !case.passed()).into_iter().collect()
    }

    /// Parameter lists besides those that the engine works out, or at another cost.
    fn parameter_lists(&self, _function: &Function, _binding: &Binding) -> Vec<Adaptation> {
        Vec::new()
    }

    /// What else to try, once `first` has failed, from the nearest to the handout's way to the furthest.
    fn adaptations(&self, _caller: &mut Caller, _first: &Attempt<Self>) -> Result<Vec<Adaptation>> {
        Ok(Vec::new())
    }

    /// Sizes to offer in its place, if the run looks like a size being turned down where the handout allows that.
    fn other_sizes(&self, _run: &RunOf<Self>, _marks: &CaseMarks) -> Vec<Size> {
        Vec::new()
    }

    /// The case at `index`, testing the same thing at another size.
    fn resized(&self, _index: usize, _size: Size) -> Option<Self::Case> {
        None
    }

    /// None if there is no other case like the one that is asked for.
    fn redraw(&self, _asked: Redraw) -> Result<Option<Self::Case>> {
        Ok(None)
    }

    /// Gives redrawn cases the model solution's answers, where they need those. None for one that it cannot answer.
    fn with_answers(&self, _: &mut Invoker, _: &Spec, cases: Vec<Self::Case>) -> Result<Vec<Option<Self::Case>>> {
        Ok(cases.into_iter().map(Some).collect())
    }

    /// Checks that need runs of their own, made with the binding that was chosen. `earlier` are the parts before it.
    fn finish(
        &self,
        _caller: &mut Caller,
        _attempt: &mut Attempt<Self>,
        _earlier: &[(&str, &PartResult)],
    ) -> Result<()> {
        Ok(())
    }

    /// Whether other parts need its marks.
    fn comes_first(&self) -> bool {
        false
    }

    fn fixtures(&self) -> Vec<Fixture> {
        Vec::new()
    }

    /// None if the part has no answers to publish.
    fn sample(&self, _sample: &Sample) -> Option<Result<Fixture>> {
        None
    }

    /// The inputs whose answers it needs from the model solution.
    fn questions(&self) -> Vec<Input> {
        Vec::new()
    }

    /// Keeps the model solution's answers to `questions`.
    fn learn(&mut self, _answers: Vec<Value>) -> Result<()> {
        bail!("this part's answers do not come from a model solution")
    }
}

/// For testing checks with no Python.
/// Draws a case for each request, with any answers that the model must give. None where that cannot be done.
///
/// They are asked for together, since starting the model takes far longer than one of its answers.
pub fn redraw_all<T: Task>(
    task: &T,
    invoker: &mut Invoker,
    spec: &Spec,
    requests: Vec<Redraw>,
) -> Result<Vec<Option<T::Case>>> {
    let drawn = requests.into_iter().map(|asked| task.redraw(asked)).collect::<Result<Vec<_>>>()?;
    let cases: Vec<T::Case> = drawn.iter().flatten().cloned().collect();
    if cases.is_empty() {
        return Ok(drawn);
    }
    let mut answered = task.with_answers(invoker, spec, cases)?.into_iter();
    Ok(drawn.iter().map(|case| case.as_ref().and_then(|_| answered.next()?)).collect())
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::rubric::Slips;

    pub fn returning(value: Value) -> (Request, Observation) {
        (Request::default(), Observation::of_call(value, ""))
    }

    /// In a part with a mark for each of `checks`.
    pub fn in_context<T>(checks: &[&str], judge: impl FnOnce(Context) -> T) -> T {
        let marks: String = checks.iter().map(|check| format!("marks.{check} = 1\n")).collect();
        let part = toml::from_str(&format!("id = 'A'\ntitle = ''\nfunction = 'f'\ncases = []\n{marks}")).unwrap();
        let credit = Credit { partial: 0.6, script: 0.6, minor_slip: 0.5, slips: Slips::Lenient };
        judge(Context {
            who: "f",
            function: None,
            part: &part,
            credit,
            is_reported: true,
            extra_case: None,
            binding: &Binding::new(&[], ArgumentEncoding::PLAIN),
        })
    }
}
