//! Runs `makeMaze`, or the whole program if that is the only way to get a maze.

use anyhow::Result;
use serde::Deserialize;

use super::cases::{self, JunctionSize, RECURSE, input_of};
use super::grids::Source;
use super::make_marks::{self, CONVINCING_DEPTH, Made, REACHED, judge_variety, lift};
use super::mistakes::FIXED_MAZE;
use crate::engine::bind::{Adaptation, Binding, Caller, Cost, Route, taking};
use crate::engine::choose::choose;
use crate::engine::feedback::Mistake;
use crate::engine::invoke::slots::Input;
use crate::engine::part::{AnyTask, boxed};
use crate::engine::reproduce;
use crate::engine::score::{PartResult, Severity};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Run, RunOf, Task};
use crate::rubric::{self, Invalid};
use crate::runtime::{Function, Request};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    stand_in_share: f64,
}

struct Make {
    sizes: Vec<JunctionSize>,
    stand_in_share: f64,
}

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    let Settings { stand_in_share } = rubric::read("settings", spec.rubric.settings.clone().into())?;
    Invalid::unless((0.0..=1.0).contains(&stand_in_share), "settings.stand_in_share", "a share is between 0 and 1")?;
    Ok(boxed(Make { sizes: cases::sizes(spec)?, stand_in_share }))
}

/// A working carver under the name of the student's.
fn with_carver(binding: &Binding, name: &str) -> Binding {
    let stand_in = Some(format!("{}\n_mg_carve('{name}')\n", include_str!("stand_ins.py")));
    binding.with(Adaptation { stand_in, ..Adaptation::default() })
}

fn made(caller: &mut Caller, request: &Request) -> Result<Made> {
    let seen = caller.invoker.run(request)?;
    Ok(Made::of(Context::of(caller), &seen))
}

impl Make {
    /// Adds the case that calls it again. False if every call gave one maze, which may simply have been typed in.
    fn add_variety(&self, caller: &mut Caller, Attempt { runs, result, .. }: &mut Attempt<Self>) -> Result<bool> {
        let largest = runs.iter().enumerate().max_by_key(|(_, run)| (run.answer.maze().is_some(), run.case.area()));
        let Some((draw, first)) = largest else { return Ok(true) };
        let other = self.observe(caller, first.case, runs.len())?.answer;
        let input = input_of(first.case);
        let (second, (request, seen)) = match caller.binding.is_own_program() {
            true => (other.clone(), (first.request.clone(), first.seen.clone())),
            false => {
                let twice = caller.run_twice(&input, draw)?;
                (Made::of(Context::of(caller), &twice.1), twice)
            }
        };
        let size = make_marks::judged_size(Context::of(caller), runs, first);
        let mut marks = judge_variety(Context::of(caller), size, [&first.answer, &second, &other]);
        if !marks.passed() {
            marks.reproduce = reproduce::of(caller, &request, &seen, &input)?;
        }
        result.cases.push(marks);
        let mut all = runs.iter().map(|run| &run.answer).chain([&second, &other]);
        let is_drawn = first.answer.maze().is_some_and(|maze| maze.open_squares().next().is_some());
        Ok(!is_drawn
            || first.answer.is_carved()
            || runs.len() < 2
            || !all.all(|made| made.maze() == first.answer.maze()))
    }

    /// Why the grid is no attempt at a maze: it is blank, a fixed pattern or noise, and a working carver would not help.
    fn carves_nothing(&self, caller: &mut Caller, carver: &str) -> Result<Option<&'static str>> {
        let input = input_of(self.sizes.iter().copied().max_by_key(|size| size.area()).unwrap_or_default());
        let mut watched = caller.invoker.watching_all(caller.request(&input, 0));
        let own = made(caller, &watched)?;
        if own.deepest >= CONVINCING_DEPTH {
            return Ok(None);
        }
        let Some(maze) = own.maze() else { return Ok(None) };
        let helped = caller.bound(with_carver(&caller.binding, carver)).request(&input, 0);
        let (helped, (_, again)) = (made(caller, &helped)?, caller.run_twice(&input, 1)?);
        Ok(if own.is_noise() && helped.is_noise() {
            Some("opens squares here and there, and carves no maze")
        } else if helped.maze() != Some(maze) || Made::of(Context::of(caller), &again).maze() != Some(maze) {
            None
        } else if maze.open_squares().count() % maze.area() > 0 {
            Some("gave the same grid in each of three runs, and did not carve it by recursion")
        } else {
            // A blank grid is an attempt if the carver was set to work on it.
            watched.watch.functions =
                caller.invoker.function(RECURSE).map(|carver| carver.defined_as).into_iter().collect();
            (made(caller, &watched)?.deepest == 0).then_some("gives a blank grid, and calls nothing to carve it")
        })
    }
}

impl Task for Make {
    type Case = JunctionSize;
    type Answer = Made;

    fn main_check(&self) -> &'static str {
        REACHED
    }

    fn cases(&self) -> &[JunctionSize] {
        &self.sizes
    }

    fn input(&self, size: &JunctionSize) -> Input {
        input_of(*size)
    }

    fn observe(&self, caller: &mut Caller, size: JunctionSize, draw: usize) -> Result<RunOf<Self>> {
        let usual = caller.request(&input_of(size), draw);
        let request = if caller.function.is_some() { usual } else { caller.invoker.watching_all(usual) };
        let seen = caller.invoker.run(&request)?;
        Ok(Run::new(size, (request, seen), |_, seen| Made::of(Context::of(caller), seen)))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        make_marks::judge(context, runs)
    }

    /// A maze that is only carved worse is the carver's doing.
    fn was_misled(&self, usual: &RunOf<Self>, misled: &RunOf<Self>) -> bool {
        usual.answer.maze().zip(misled.answer.maze()).is_some_and(|(usual, misled)| usual.size() != misled.size())
    }

    /// A grid with its sides exchanged is charged as that, since its parameters may not be the cause.
    fn unexplained(&self, attempt: &Attempt<Self>) -> Vec<usize> {
        attempt.runs.iter().all(|run| run.answer.maze().is_none()).then_some(0).into_iter().collect()
    }

    fn parameter_lists(&self, function: &Function, binding: &Binding) -> Vec<Adaptation> {
        let mut one_side = taking(function, binding.asked(), &binding.asked()[..binding.asked().len().min(1)]);
        if let Cost::Slip((severity, _)) = &mut one_side.cost {
            *severity = Severity::Major;
        }
        if function.accepts(binding.asked().len()) { Vec::new() } else { vec![one_side] }
    }

    fn adaptations(&self, caller: &mut Caller, first: &Attempt<Self>) -> Result<Vec<Adaptation>> {
        let forgetful = if first.runs.iter().any(|run| run.seen.ending.is_normal()) { caller.function } else { None };
        let in_program = caller.binding.with(Adaptation::by(Route::Own, Cost::Free));
        let cost = match self.observe(&mut caller.bound(in_program), self.sizes[0], 0)?.answer.source() {
            Some(Source::List) => Cost::Tied("when its own program calls it".into()),
            _ => Cost::Script,
        };
        Ok(forgetful
            .map(|function| Adaptation::recovering(function, "a grid"))
            .into_iter()
            .chain([Adaptation::by(Route::Own, cost)])
            .collect())
    }

    fn finish(&self, caller: &mut Caller, attempt: &mut Attempt<Self>, earlier: &[(&str, &PartResult)]) -> Result<()> {
        let (who, at) = (Context::of(caller).who.to_string(), caller.function.map(|function| &function.at));
        let refuse = |what: &str| {
            PartResult::no_attempt(
                FIXED_MAZE.says(format!("{who} {what}.")).versus("a maze that is carved at random", "none").at(at),
            )
        };
        if !self.add_variety(caller, attempt)? {
            attempt.result = refuse("gives one and the same maze, however often it is run");
        }
        if attempt.result.share(caller.part) >= 1.0
            || attempt.result.cases.is_empty()
            || caller.binding.is_own_program()
        {
            return Ok(());
        }
        let usual_name = caller.invoker.rubric.parts.get(RECURSE).map_or("", |part| &part.function);
        let carver = caller.invoker.function(RECURSE).map_or(usual_name.into(), |function| function.name);
        if let Some(what) = self.carves_nothing(caller, &carver)? {
            attempt.result = refuse(what);
            return Ok(());
        }
        let carving = earlier.iter().find(|(key, _)| *key == RECURSE).map(|(_, result)| result);
        if let Some(carving) = carving.filter(|result| result.first_mistake().is_some() || result.cases.is_empty()) {
            let mut helped = choose(self, &mut caller.bound(with_carver(&caller.binding, &carver)))?;
            if !helped.binding.is_own_program() {
                self.add_variety(&mut caller.bound(helped.binding.clone()), &mut helped)?;
                let fault: Option<&Mistake> = carving.first_mistake();
                lift(&mut attempt.result, helped.result, &who, &carver, fault, self.stand_in_share);
            }
        }
        Ok(())
    }
}
