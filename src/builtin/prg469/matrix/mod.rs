//! The matrix's part: the ways of handing the student's function a maze.

mod judge;
mod rows;

use std::sync::Arc;

use anyhow::Result;
use serde_json::Value;

use super::cases::Handout;
use super::generator::SYMBOLS;
use super::program::{self, GENERATE, MATRIX, Program};
use super::settings::Settings;
use crate::engine::bind::{Adaptation, Binding, Caller, Cost, Route, taking};
use crate::engine::cases::{CaseSet, Puzzle};
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::{ArgumentEncoding, Input, TEXT, given, slots};
use crate::engine::part::{AnyTask, boxed};
use crate::engine::read::values;
use crate::engine::score::{CaseMarks, PartResult};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Fixture, Redraw, Run, RunOf, Task};
use crate::maze::Size;
use crate::rubric::Invalid;
use crate::runtime::Function;
pub use judge::CHECKS;
use judge::{CELLS, Matrix};
use rows::{printed_rows, returned_rows};

// The handout's own code takes one from each size, and some programs pass those on.
slots! {
    FEWER_ROWS: "fewer-rows", "one less than the number of rows", |input, _| given(input.size.0 - 1);
    FEWER_COLS: "fewer-cols", "one less than the number of columns", |input, _| given(input.size.1 - 1);
}

const BARE: ArgumentEncoding =
    ArgumentEncoding { values: Vec::new(), line_break: Some("\n"), leading_break: false, final_break: false };

struct Store {
    case_set: CaseSet<Handout>,
    settings: Settings,
}

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    let settings = Settings::read(spec.rubric)?;
    Ok(boxed(Store { case_set: CaseSet::generate(Handout(settings.order()), spec, 1000)?, settings }))
}

fn own_encoding(invoker: &Invoker) -> Option<ArgumentEncoding> {
    program::encoding_of(invoker.returned.get(GENERATE)?)
}

impl Task for Store {
    type Case = Arc<Puzzle>;
    type Answer = Matrix;

    fn main_check(&self) -> &'static str {
        CELLS
    }

    fn cases(&self) -> &[Arc<Puzzle>] {
        &self.case_set.puzzles
    }

    fn input(&self, case: &Arc<Puzzle>) -> Input {
        case.input()
    }

    fn observe(&self, caller: &mut Caller, case: Arc<Puzzle>, draw: usize) -> Result<RunOf<Self>> {
        if !caller.binding.is_own_program() {
            return Ok(Run::new(case.clone(), caller.run(&case.input(), 0)?, |_, seen| {
                match returned_rows(seen.value()) {
                    Some(rows) => Matrix { rows: Some(rows), printed: false },
                    None => Matrix { rows: printed_rows(&seen.output), printed: true },
                }
            }));
        }
        let program = Program::run(caller.invoker, self.settings.program_size)?.again(caller.invoker, draw)?;
        let is_lists = |value: &&Value| value.get(0).is_some_and(Value::is_array);
        let kept = || program.seen.variables().iter().filter(is_lists).find_map(values::rows);
        let call = if program.maze.is_some() { caller.invoker.last_call(&program.seen, MATRIX) } else { None };
        let rows = call.and_then(|call| returned_rows(&call.value).or_else(kept));
        let own = program.maze.map_or(case, |maze| Arc::new(self.case_set.source.puzzle(maze.grid(SYMBOLS.wall))));
        Ok(Run::new(own, (program.request, program.seen), |_, _| Matrix { rows, printed: false }))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        judge::judge(context, runs)
    }

    fn parameter_lists(&self, function: &Function, binding: &Binding) -> Vec<Adaptation> {
        vec![taking(function, binding.asked(), &[TEXT, FEWER_ROWS, FEWER_COLS])]
    }

    /// A final newline is optional, so the function must suit its own generator's choice, or either if that is unknown.
    fn encoding(&self, earlier: &Invoker) -> ArgumentEncoding {
        own_encoding(earlier).filter(|own| *own == BARE).unwrap_or(ArgumentEncoding::PLAIN)
    }

    fn adaptations(&self, caller: &mut Caller, _: &Attempt<Self>) -> Result<Vec<Adaptation>> {
        let encoding =
            Some(own_encoding(caller.invoker).unwrap_or(BARE)).filter(|own| own != caller.binding.encoding());
        let spelled = encoding.map(|encoding| Adaptation { encoding: Some(encoding), ..Adaptation::default() });
        let in_program = Adaptation::by(Route::Own, Cost::Tied("inside its own program".into()));
        Ok(if caller.function.is_some() { spelled.into_iter().chain([in_program]).collect() } else { Vec::new() })
    }

    fn other_sizes(&self, run: &RunOf<Self>, _: &CaseMarks) -> Vec<Size> {
        program::in_place_of(run.case.maze.size(), run.answer.rows.is_none() && program::is_refusal(&run.seen))
    }

    fn resized(&self, index: usize, size: Size) -> Option<Arc<Puzzle>> {
        self.case_set.resized(index, size)
    }

    fn redraw(&self, mut asked: Redraw) -> Result<Option<Arc<Puzzle>>> {
        Ok(self.case_set.redraw(&mut asked))
    }

    fn fixtures(&self) -> Vec<Fixture> {
        self.case_set.puzzles.iter().map(|puzzle| self.settings.fixture(puzzle)).collect()
    }
}
