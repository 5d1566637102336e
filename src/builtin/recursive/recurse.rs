//! Calls `recurseMaze` on prepared grids.

use anyhow::Result;

use super::cases::{self, *};
use super::grids::{self, MAKE, left_in};
use super::make_marks::{CONVINCING_DEPTH, Made};
use super::mistakes::{CHECKS_EARLY, REVISITS};
use super::recurse_marks::*;
use crate::engine::attempt::attempt;
use crate::engine::bind::{Adaptation, Binding, Caller, Cost, Route, taking};
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::*;
use crate::engine::part::{AnyTask, boxed};
use crate::engine::score::{INTERFACE, PartResult, Severity};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Run, RunOf, Task};
use crate::maze::{self, Junctions, Square};
use crate::rubric::{Invalid, Slips};
use crate::runtime::{Function, Invocation, Observation, Request};

struct Recurse(Vec<Probe>);

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    Ok(boxed(Recurse(cases::probes(spec)?)))
}

/// `watch_all` sees recursion that a helper does.
fn visit(
    caller: &mut Caller,
    visit: Visit,
    draw: usize,
    watch_all: bool,
) -> Result<(CallResult, (Request, Observation))> {
    let mut request = caller.request(&visit.input(), draw);
    if let Invocation::Call { calls, .. } = &mut request.invocation
        && let Some(last) = calls.last_mut()
    {
        last.keep_arguments = true;
    }
    let request = if watch_all { caller.invoker.watching_all(request) } else { request };
    let seen = caller.invoker.run(&request)?;
    let arguments = seen.arguments();
    let left = arguments.iter().find_map(|value| left_in(value, &visit.grid, caller.binding.encoding()));
    let after = left.unwrap_or_else(|| visit.grid.clone());
    Ok((CallResult { after, visit, ending: seen.ending.clone(), deepest: seen.deepest }, (request, seen)))
}

/// Looks again at a fill that stopped at once, and at whether its recursion is what does the carving.
fn fill(caller: &mut Caller, probe: Probe, draw: usize, mut outcome: CallResult) -> Result<CallResult> {
    // On a first call the hall is the junction itself, so one that opens it too early takes it for visited.
    if outcome.deepest <= 1 && outcome.changed().len() == 1 {
        let (stepped, _) = visit(caller, Visit { heading: (1, 0), ..probe.visit() }, draw, false)?;
        if stepped.changed().len() > 2 {
            outcome = stepped;
        }
    }
    let by_helper = outcome.deepest < CONVINCING_DEPTH;
    if by_helper {
        let again = Visit { heading: outcome.visit.heading, ..probe.visit() };
        outcome.deepest = outcome.deepest.max(visit(caller, again, draw, true)?.0.deepest);
    }
    // Recursion that goes as deep for one junction as for many is for show. A constructor or a maker adds its own.
    let is_alone = caller.function.is_some_and(|function| function.owner.is_none())
        && matches!(caller.binding.route(), Route::Call);
    if outcome.deepest >= CONVINCING_DEPTH && is_alone {
        let (single, _) = visit(caller, Probe { aim: Aim::Step((1, 0)), ..probe }.visit(), draw, by_helper)?;
        if single.ending.is_normal() && single.changed().len() <= 2 && single.deepest >= outcome.deepest {
            outcome.deepest = 1;
        }
    }
    Ok(outcome)
}

/// The maze that recursion makes for its own program: by `makeMaze` if that gives one, or else in a whole run.
fn own_maze(
    caller: &mut Caller,
    JunctionSize { width, height }: JunctionSize,
    draw: usize,
) -> Result<(Made, (Request, Observation))> {
    let (input, maker) =
        (input_of(JunctionSize { width: width + 3, height: height + 2 }), caller.invoker.function(MAKE));
    let watched = caller.invoker.watching_all(caller.invoker.request(&input, draw));
    if let Some(maker) = &maker {
        let request = watched.clone().calling(vec![grids::call_of_maker(caller, maker, &input)], None);
        let seen = caller.invoker.run(&request)?;
        let made = Made::by_call(&maker.name, &seen);
        if made.maze().is_some() {
            return Ok((made, (request, seen)));
        }
    }
    let request = watched.into_script();
    let seen = caller.invoker.run(&request)?;
    Ok((Made::by_program(maker.as_ref(), &seen), (request, seen)))
}

impl Task for Recurse {
    type Case = Probe;
    type Answer = Carved;

    fn main_check(&self) -> &'static str {
        FILLS
    }

    fn cases(&self) -> &[Probe] {
        &self.0
    }

    fn input(&self, probe: &Probe) -> Input {
        input_of(probe.size)
    }

    fn encoding(&self, _: &Invoker) -> ArgumentEncoding {
        ArgumentEncoding::numbers()
    }

    fn observe(&self, caller: &mut Caller, probe: Probe, draw: usize) -> Result<RunOf<Self>> {
        if caller.binding.is_own_program() {
            let (made, ran) = own_maze(caller, probe.size, draw)?;
            return Ok(Run::new(probe, ran, |_, _| Carved::Own(Box::new(made))));
        }
        let ((mut outcome, ran), mut inside) = (visit(caller, probe.visit(), draw, false)?, None);
        match probe.aim {
            Aim::Edge(heading) => inside = Some(visit(caller, probe.along_edge(heading), draw, false)?.0),
            Aim::Fill | Aim::Branches if outcome.ending.is_normal() => outcome = fill(caller, probe, draw, outcome)?,
            _ => {}
        }
        Ok(Run::new(probe, ran, |_, _| Carved::Given(Box::new(Probed { probe, outcome, inside }))))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        judge(context, runs)
    }

    /// The cases are small, and each is judged in the light of the others.
    fn telling_cases(&self) -> Vec<usize> {
        (0..self.0.len()).collect()
    }

    fn unexplained(&self, attempt: &Attempt<Self>) -> Vec<usize> {
        if is_sound(&attempt.result) { Vec::new() } else { self.telling_cases() }
    }

    fn parameter_lists(&self, function: &Function, binding: &Binding) -> Vec<Adaptation> {
        let (asked, place) = (binding.asked(), [GRID, START_COL, START_ROW]);
        let lists = [
            [&place[..], &[LONG_STEP_COL, LONG_STEP_ROW]].concat(),
            [&place[..], &[BACK_STEP_COL, BACK_STEP_ROW]].concat(),
            [asked, &[WIDTH, HEIGHT]].concat(),
            [asked, &[SQUARES_WIDE, SQUARES_HIGH]].concat(),
        ];
        lists.map(|slots| Adaptation { subtle: true, ..taking(function, asked, &slots) }).into()
    }

    fn adaptations(&self, caller: &mut Caller, first: &Attempt<Self>) -> Result<Vec<Adaptation>> {
        let mut all = Vec::from_iter(grids::own_symbols(caller, self.0[0].size)?);
        if let Some(maker) = caller.invoker.function(MAKE)
            && caller.function.is_some()
        {
            let after = Route::After { part: MAKE, slots: grids::slots_of_maker(&maker) };
            let tied =
                |how: String, size| Adaptation { size, subtle: true, ..Adaptation::by(after.clone(), Cost::Tied(how)) };
            all.push(tied(format!("after {} has run", maker.name), None));
            let request = caller.invoker.request(&input_of(self.0[0].size), 0).into_script();
            let own = Made::by_program(Some(&maker), &caller.invoker.run(&request)?);
            let own = own.maze().map(|maze| (maze.rows() / 2, maze.cols() / 2));
            if let Some((rows, cols)) =
                own.filter(|&(height, width)| fits(JunctionSize { width, height }) && width.min(height) > 3)
            {
                // One that mixes up rows and columns is sound on every square grid, which is another mistake.
                let larger = caller.binding.with(tied(String::new(), Some((rows + 1, cols + 1))));
                if !is_sound(&attempt(self, &mut caller.bound(larger), &self.telling_cases(), false)?.result) {
                    all.push(tied("at its own program's size".into(), own));
                }
            }
        }
        let carves = !first.runs.is_empty() && first.result.earned(CARVES) > 0.0;
        all.extend((!carves).then(|| Adaptation::by(Route::Own, Cost::Script)));
        Ok(all)
    }

    fn resized(&self, index: usize, (rows, cols): maze::Size) -> Option<Probe> {
        Some(Probe { size: JunctionSize { width: cols, height: rows }, ..self.0[index] })
    }

    fn finish(&self, caller: &mut Caller, attempt: &mut Attempt<Self>, _: &[(&str, &PartResult)]) -> Result<()> {
        let (result, credit) = (&mut attempt.result, caller.credit());
        let (kind, how) = match (result.earned(BOUNDS) < 1.0, result.earned(VISITED) < 1.0) {
            (true, true) => (&CHECKS_EARLY, "goes wrong if it is called outside the grid or on a visited junction"),
            (true, false) => (&CHECKS_EARLY, "goes wrong if it is called outside the grid"),
            (false, true) => {
                (&REVISITS, "does not tell from the grid that the junction it is called on has been visited")
            }
            (false, false) => return Ok(()),
        };
        // One that looks before each call of itself never makes a bad one.
        let mut is_perfect = credit.slips == Slips::Lenient && !caller.binding.is_own_program();
        for (draw, run) in attempt.runs.iter().enumerate() {
            if is_perfect {
                let (mut outcome, _) = visit(caller, run.case.whole(), draw, false)?;
                if let Some(start) = outcome.visit.junction()
                    && !has_heading(&caller.binding)
                {
                    outcome.after.set_open(start, true);
                }
                is_perfect = outcome.ending.is_normal() && Junctions::from(&outcome.after, Square(0, 0)).is_perfect();
            }
        }
        if is_perfect {
            [BOUNDS, VISITED].into_iter().for_each(|criterion| result.forget(criterion));
            let mistake = kind.says(format!("{} makes good mazes, but {how}.", Context::of(caller).who));
            result.slip(credit, INTERFACE, (Severity::Major, mistake.versus(LEFT_ALONE, format!("it {how}"))));
        }
        Ok(())
    }

    /// What is wrong with it decides how its caller is marked.
    fn comes_first(&self) -> bool {
        true
    }
}
