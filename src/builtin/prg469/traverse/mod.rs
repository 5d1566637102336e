//! The search's part: the ways of putting a maze in front of the student's search.

mod conventions;
mod criteria;
mod fed;
mod judge;
mod report;
mod standalone;
mod values;

use std::sync::Arc;

use anyhow::Result;

use super::cases::Handout;
use super::generator::{ENTRANCE, SYMBOLS};
use super::program::{self, GENERATE, MATRIX, Program};
use super::settings::Settings;
use crate::engine::attempt::record;
use crate::engine::bind::{Adaptation, Binding, Caller, Cost, Route, taking};
use crate::engine::cases::{CaseSet, Puzzle};
use crate::engine::feedback::{RETURN_FORM, of_ending};
use crate::engine::invoke::slots::{COLS, GRID, Input, PREVIOUS, ROWS, STRINGS, Slot, TEXT};
use crate::engine::part::{AnyTask, boxed};
use crate::engine::reproduce;
use crate::engine::score::{CaseMarks, PartResult, Severity};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Fixture, Redraw, Run, Sample, Task};
use crate::maze::Size;
use crate::rubric::{Invalid, LARGEST_CASE};
use crate::runtime::{Function, Observation, Termination};
use conventions::Conventions;
pub use criteria::CHECKS;
use criteria::{DIMENSIONS, FIELDS_NEEDED, FORMAT, SEARCHES, TRAVERSAL};
use report::{Report, ReportRun};

struct Traverse {
    case_set: CaseSet<Handout>,
    settings: Settings,
}

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    let settings = Settings::read(spec.rubric)?;
    for (check, fields) in FIELDS_NEEDED.iter().filter(|(check, _)| spec.part.has_marks_for(check)) {
        if let Some(field) = fields.iter().find(|field| settings.place_of(field).is_none()) {
            return Err(Invalid::at(
                "settings.report",
                format!("the report needs {{{field}}} while `{check}` has marks"),
            ));
        }
    }
    let handout = || Handout(settings.order());
    let case_set = CaseSet::generate(handout(), spec, 2000)?.with_staff_mazes(spec, |puzzle| handout().vet(puzzle))?;
    Ok(boxed(Traverse { case_set, settings }))
}

impl Traverse {
    fn read(&self, case: Arc<Puzzle>, ran: (crate::runtime::Request, Observation)) -> ReportRun {
        Run::new(case, ran, |case, seen| Report::read(seen, &self.settings, case))
    }

    /// A run of the whole program, on the maze that it made. None if that is no maze.
    fn on_own_maze(&self, program: &Program) -> Option<ReportRun> {
        let grid = program.maze.as_ref()?.grid(SYMBOLS.wall);
        let is_maze = SYMBOLS.check_ends(&grid).is_ok() && grid.area() <= 4 * LARGEST_CASE;
        let puzzle = is_maze
            .then(|| self.case_set.source.puzzle(grid))
            .filter(|puzzle| puzzle.maze.start == ENTRANCE && puzzle.has_path())?;
        Some(self.read(Arc::new(puzzle.titled("made by the program")), (program.request.clone(), program.seen.clone())))
    }

    /// What it costs that the search is marked inside its program, given how it did when it was called.
    fn cost_in_program(caller: &Caller, first: &Attempt<Self>) -> Cost {
        let Some(function) = caller.function else { return Cost::Script };
        let finished = first.runs.iter().all(|run| run.seen.ending.is_normal());
        let searched = first.result.earned(TRAVERSAL) >= 0.9 * caller.credit().partial;
        if function.most == Some(0) {
            Cost::Tied("on its own program's globals".into())
        } else if !function.accepts(caller.binding.asked().len()) {
            taking(function, caller.binding.asked(), caller.binding.slots()).cost
        } else if finished && searched && first.result.earned(FORMAT) < 1.0 {
            let message = format!(
                "{} should print or return the whole report. The main program puts part of it together.",
                function.name
            );
            Cost::Slip((Severity::Minor, RETURN_FORM.says(message).versus("the whole report", "a part of it, or none")))
        } else {
            Cost::Tied("inside its own program".into())
        }
    }
}

impl Task for Traverse {
    type Case = Arc<Puzzle>;
    type Answer = Report;
    const TRACES: bool = true;

    fn main_check(&self) -> &'static str {
        TRAVERSAL
    }

    fn cases(&self) -> &[Arc<Puzzle>] {
        &self.case_set.puzzles
    }

    fn input(&self, case: &Arc<Puzzle>) -> Input {
        case.input()
    }

    fn observe(&self, caller: &mut Caller, case: Arc<Puzzle>, draw: usize) -> Result<ReportRun> {
        if !caller.binding.is_own_program() {
            return Ok(self.read(case.clone(), caller.run(&case.input(), draw)?));
        }
        let program = Program::run(caller.invoker, self.settings.program_size)?.again(caller.invoker, draw + 1)?;
        Ok(self.on_own_maze(&program).unwrap_or_else(|| self.read(case, (program.request, Observation::default()))))
    }

    fn judge(&self, context: Context, runs: &[ReportRun]) -> PartResult {
        judge::judge(context, &self.settings, runs)
    }

    fn telling_cases(&self) -> Vec<usize> {
        vec![self.case_set.puzzles.iter().position(|puzzle| puzzle.search.path.len() > 10).unwrap_or(0)]
    }

    /// By choice, a case that needs backtracking.
    fn unexplained(&self, Attempt { binding, runs, result }: &Attempt<Self>) -> Vec<usize> {
        // A program that was fed our maze may still hold counts from the one that it generated.
        let telling =
            &[TRAVERSAL, DIMENSIONS, SEARCHES][..if matches!(binding.route(), Route::Custom(_)) { 3 } else { 2 }];
        let failed = |index: &usize| {
            let report = &runs[*index].answer;
            telling.iter().any(|check| result.cases[*index].missed(check))
                || report.from_values
                || !report.is_whole(&self.settings)
        };
        (0..runs.len()).filter(failed).min_by_key(|index| runs[*index].case.search.dead_ends == 0).into_iter().collect()
    }

    /// The handout lets rows be strings.
    fn parameter_lists(&self, _: &Function, _: &Binding) -> Vec<Adaptation> {
        vec![Adaptation { slots: Some(vec![STRINGS]), ..Adaptation::default() }]
    }

    fn adaptations(&self, caller: &mut Caller, first: &Attempt<Self>) -> Result<Vec<Adaptation>> {
        let program = Program::run(caller.invoker, self.settings.program_size)?;
        let (encoding, mut all) = (program.encoding(caller.invoker), Vec::new());
        let by = |route, slots: &[Slot], cost| Adaptation {
            slots: Some(slots.to_vec()),
            encoding: encoding.clone(),
            ..Adaptation::by(route, cost)
        };
        if let (Some(function), Some(matrix)) = (caller.function, caller.invoker.function(MATRIX)) {
            let after = Route::After {
                part: MATRIX,
                slots: [TEXT, ROWS, COLS][..if matrix.accepts(3) { 3 } else { 1 }].to_vec(),
            };
            let tied = Cost::Tied("after the matrix function has set its globals".into());
            let sized = taking(function, caller.binding.asked(), &[GRID, ROWS, COLS]).cost;
            let lists: [(&[Slot], Cost); 4] =
                [(&[GRID], tied.clone()), (&[PREVIOUS], Cost::Free), (&[PREVIOUS, ROWS, COLS], sized), (&[], tied)];
            all.extend(
                lists
                    .into_iter()
                    .filter(|(slots, _)| function.accepts(slots.len()))
                    .map(|(slots, cost)| by(after.clone(), slots, cost)),
            );
        }
        let (cost, size) = (Traverse::cost_in_program(caller, first), program.fixed_size(caller.invoker)?);
        if caller.function.is_some() && size.is_some() {
            let cost = Cost::Tied("at the size that its own program uses".into());
            all.push(Adaptation { size, cost, subtle: true, ..Adaptation::default() });
        }
        let feeds = [(MATRIX, vec![(GENERATE, TEXT), (MATRIX, GRID)]), (GENERATE, vec![(GENERATE, TEXT)])];
        for (_, parts) in feeds.into_iter().filter(|(key, _)| caller.invoker.last_call(&program.seen, key).is_some()) {
            all.push(by(fed::route(&parts, None), caller.binding.slots(), cost.clone()));
            if size.is_some() {
                let at_own_size = fed::route(&parts, Some(program.request.clone()));
                all.push(Adaptation { size, ..by(at_own_size, caller.binding.slots(), cost.clone()) });
            }
        }
        all.extend(program.maze.map(|_| by(Route::Own, caller.binding.slots(), cost)));
        Ok(all)
    }

    /// The handout's minimums let a search turn a size down, if it says so before it begins.
    fn other_sizes(&self, ReportRun { case, seen, answer, .. }: &ReportRun, marks: &CaseMarks) -> Vec<Size> {
        let said_so = seen.ending != Termination::Returned || !seen.output.is_empty();
        let refused = said_so && answer.path.is_none() && marks.earned(TRAVERSAL) == 0.0 && program::is_refusal(seen);
        program::in_place_of(case.maze.size(), refused)
    }

    fn resized(&self, index: usize, size: Size) -> Option<Arc<Puzzle>> {
        self.case_set.resized(index, size)
    }

    fn finish(
        &self,
        caller: &mut Caller,
        Attempt { runs, result, .. }: &mut Attempt<Self>,
        earlier: &[(&str, &PartResult)],
    ) -> Result<()> {
        let program = Program::run(caller.invoker, self.settings.program_size)?;
        let (mut own, usual) = (self.on_own_maze(&program), Conventions::of(runs, &self.settings));
        if let Some(own) = own.as_mut()
            && usual.search.unproven
        {
            record(caller, own.case.maze.size(), own)?;
        }
        let judge = judge::Judge { context: Context::of(caller), settings: &self.settings, usual: &usual };
        let mut as_program = standalone::judge(&judge, &program, own.as_ref(), result, caller.invoker.unreadable());
        standalone::clear_correct_line(&mut as_program, result, earlier);
        if as_program.passed() && program.seen.ending.at().is_some() {
            result.advice.extend(of_ending("After its report, the program", &program.seen.ending));
        }
        let shows_nothing = runs.iter().all(|run| run.answer.path.is_none() && run.seen.ending.is_normal());
        if shows_nothing && own.is_some_and(|own| own.answer.path.is_some() || own.answer.goal.is_some()) {
            let who = Context::of(caller).who;
            result.flags.push(format!(
                "{who} shows no path. Its program prints a report, which could not be tried on our mazes."
            ));
        }
        if !as_program.passed() {
            let input = Input::of_size(program.request.size, false);
            as_program.reproduce = reproduce::of(caller, &program.request, &program.seen, &input)?;
        }
        result.cases.push(as_program);
        Ok(())
    }

    fn redraw(&self, mut asked: Redraw) -> Result<Option<Arc<Puzzle>>> {
        Ok(self.case_set.redraw(&mut asked))
    }

    fn fixtures(&self) -> Vec<Fixture> {
        self.case_set.puzzles.iter().map(|puzzle| self.settings.fixture(puzzle)).collect()
    }

    fn sample(&self, sample: &Sample) -> Option<Result<Fixture>> {
        Some(self.case_set.sample(sample).map(|puzzle| self.settings.fixture(&puzzle)))
    }
}
