//! `efficient`: counts a search's steps on mazes of three sizes, and compares how they grow with the model's.

use anyhow::{Context as _, Result};
use serde_json::Value;

use super::EFFICIENT;
use crate::engine::bind::Caller;
use crate::engine::cases::growth::Growth;
use crate::engine::cases::{Mazes, Puzzle, Reference, Source};
use crate::engine::feedback::INEFFICIENT;
use crate::engine::invoke::slots::Input;
use crate::engine::score::PartResult;
use crate::engine::spec::Spec;
use crate::engine::task::Context;
use crate::maze::{Random, Size};
use crate::rubric::Invalid;
use crate::runtime::{Measured, Termination};

/// Several, so that no search is quick on the small size by luck.
const MAZES_OF_EACH_SIZE: usize = 4;
/// A search whose work goes by the square of the maze's size grows far more than this many times too fast.
const TOLERANCE: f64 = 2.5;
/// The part's largest case is the largest size, since a student's arrays may hold no more, unless it is under this.
const LEAST_LARGE_AREA: usize = 600;
const USUAL_LARGE_SIZE: Size = (31, 31);
const SHORTEST_SIDE: usize = 7;
/// Apart from those of the cases.
const STREAM: u64 = 1 << 52;

/// From what a search must see of the small mazes, to all of the large ones.
fn most_growth(mazes: &[Puzzle]) -> f64 {
    let (small, large) = (&mazes[..MAZES_OF_EACH_SIZE], &mazes[2 * MAZES_OF_EACH_SIZE..]);
    let at_most = |puzzle: &Puzzle| {
        if puzzle.has_path() { puzzle.maze.open_squares().count() } else { puzzle.search.visited.len() }
    };
    let at_least: usize = small.iter().map(|puzzle| puzzle.search.visited.len()).sum();
    large.iter().map(at_most).sum::<usize>() as f64 / at_least.max(1) as f64
}

impl Growth {
    /// None if the check has no marks.
    pub fn of(spec: &Spec) -> Result<Option<Growth>, Invalid> {
        if !spec.part.has_marks_for(EFFICIENT) {
            return Ok(None);
        }
        let at = spec.at(format!("marks.{EFFICIENT}"));
        let is_given_any = !spec.part.own_maze && spec.part.cases.iter().any(|case| !case.is_written());
        Invalid::unless(is_given_any, &at, "this needs mazes of several sizes, and the part's are all fixed")?;
        let sizes = spec.part.cases.iter().map(|case| case.size);
        let large = sizes.filter(|(rows, cols)| rows * cols >= LEAST_LARGE_AREA).max_by_key(|(rows, cols)| rows * cols);
        let (rows, cols) = large.unwrap_or(USUAL_LARGE_SIZE);
        let shrunk = |by: usize| ((rows / by).max(SHORTEST_SIDE) | 1, (cols / by).max(SHORTEST_SIDE) | 1);
        let sizes = [shrunk(4), shrunk(2), (rows, cols)];
        // With no path, every search must cover the same squares, in whatever order it goes.
        let may_have_none = spec.part.cases.iter().any(|case| case.tests.as_deref() == Some("no-path"));
        let source = Mazes::searched_by(spec, Reference::Breadth)?;
        let kind = if may_have_none { "no-path" } else { source.fallback() };
        let random = &mut Random::on_stream(spec.rubric.seed, STREAM);
        let each_size = sizes.into_iter().flat_map(|size| [size; MAZES_OF_EACH_SIZE]);
        let mazes = each_size.map(|size| source.draw_one(kind, size, random)).collect::<Result<_>>();
        let mazes: Vec<Puzzle> = mazes.map_err(|error| Invalid::at(at, error))?;
        let (of_the_mazes, mazes) = (most_growth(&mazes), mazes.iter().map(Puzzle::input).collect());
        Ok(Some(Growth { sizes, mazes, of_the_mazes, model_steps: Vec::new() }))
    }

    fn inputs(&self) -> impl Iterator<Item = Input> {
        self.mazes.iter().map(|maze| Input { asks_for_steps: true, ..maze.clone() })
    }

    pub fn questions(&self) -> Vec<Input> {
        if self.model_steps.is_empty() { self.inputs().collect() } else { Vec::new() }
    }

    pub fn learn(&mut self, answers: &[Value]) -> Result<()> {
        let sum = |of_size: &[Value]| of_size.iter().map(Value::as_u64).sum::<Option<u64>>();
        let sums: Option<Vec<u64>> = answers.chunks(MAZES_OF_EACH_SIZE).map(sum).collect();
        self.model_steps = sums.context("the model's steps are not whole numbers")?;
        Ok(())
    }

    pub fn judge(&self, caller: &mut Caller, result: &mut PartResult) -> Result<()> {
        let who = Context::of(caller).who.to_string();
        let (mut steps, mut busiest) = ([0_u64; 3], None);
        for (index, input) in self.inputs().enumerate() {
            let (size, (rows, cols)) = (index / MAZES_OF_EACH_SIZE, input.size);
            match measure(caller, &input)? {
                Ok(measured) => (steps[size], busiest) = (steps[size].saturating_add(measured.steps), measured.busiest),
                Err(Termination::Steps { at } | Termination::Stalled { at }) if size > 0 => {
                    let message =
                        format!("{who} finishes on small mazes, but runs out of steps on one of {rows}x{cols}.");
                    let mistake =
                        INEFFICIENT.says(message).versus(self.table(&self.model_steps), self.table(&steps[..size]));
                    result.charge(EFFICIENT, 0.0, mistake.at(at.as_ref()));
                    return Ok(());
                }
                Err(ending) => {
                    result.flags.push(format!(
                        "The steps of {who} could not be counted on a maze of {rows}x{cols}, where it {ending}. \
                         Nothing was taken off for `{EFFICIENT}`."
                    ));
                    return Ok(());
                }
            }
        }
        let growth = |steps: &[u64]| steps[2] as f64 / steps[0].max(1) as f64;
        let (own, model) = (growth(&steps), growth(&self.model_steps));
        if own > TOLERANCE * model.max(self.of_the_mazes) {
            let [(rows, cols), _, (more_rows, more_cols)] = self.sizes;
            let message = format!(
                "When the maze grows from {rows}x{cols} to {more_rows}x{more_cols}, {who} takes {own:.0} times as many \
                 steps. The model solution takes {model:.0} times as many."
            );
            let mistake = INEFFICIENT.says(message).versus(self.table(&self.model_steps), self.table(&steps));
            result.charge(EFFICIENT, 0.0, mistake.at(busiest.as_ref()));
        }
        Ok(())
    }

    /// Such as "120 steps at 7x7, 510 steps at 15x15".
    fn table(&self, steps: &[u64]) -> String {
        let cell = |(steps, (rows, cols)): (&u64, Size)| {
            format!("{} steps at {rows}x{cols}", steps / MAZES_OF_EACH_SIZE as u64)
        };
        steps.iter().zip(self.sizes).map(cell).collect::<Vec<_>>().join(", ")
    }
}

/// The inner `Err` is how a run that could not be measured ended.
pub fn measure(caller: &mut Caller, input: &Input) -> Result<Result<Measured, Termination>> {
    let seen = caller.invoker.run(&caller.request(input, 0))?;
    let unbuilt = Termination::Trouble { message: "it could not be built with its steps counted".into() };
    Ok(if seen.ending.is_normal() { seen.measured.ok_or(unbuilt) } else { Err(seen.ending) })
}
