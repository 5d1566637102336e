//! Runs `mazeString` on reference grids, or on its own program's if it will draw no other.

use anyhow::Result;
use serde_json::Value;

use super::cases::{self, DIGITS, JunctionSize, ToDraw, input_of, junctions};
use super::grids::{self};
use super::printed;
use super::string_marks::{self, Drawn, HAS_CELLS};
use crate::engine::bind::{Adaptation, Binding, Caller, Cost, Route};
use crate::engine::feedback::{RETURN_FORM, prints_instead};
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::{ArgumentEncoding, GRID, Input};
use crate::engine::part::{AnyTask, boxed};
use crate::engine::read::values::{rows, squares};
use crate::engine::score::{PartResult, Severity};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Expected, Fixture, Redraw, Run, RunOf, Sample, Task};
use crate::maze::{Junctions, Random, Symbols};
use crate::rubric::Invalid;
use crate::runtime::{Function, Observation};

struct Draw(Vec<ToDraw>);

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    Ok(boxed(Draw(cases::to_draw(spec)?)))
}

/// The drawing that a call gave, and the slip if it was not returned as a string.
fn read(who: &str, value: &Value, output: &str) -> Option<Drawn> {
    if let Some(text) = value.as_str().filter(|text| !text.trim().is_empty()) {
        Some(Drawn { text: text.into(), slip: None })
    } else if let Some(rows) = rows(value).filter(|rows| !rows.is_empty()) {
        let lines: Vec<String> = rows.iter().map(|row| row.concat()).collect();
        let text = lines.join(if lines.iter().any(|line| line.contains('\n')) { "" } else { "\n" });
        let mistake =
            RETURN_FORM.says(format!("{who} returns a list, and not one string.")).versus("one string", "a list");
        Some(Drawn { text, slip: Some((Severity::Minor, mistake.in_answer())) })
    } else {
        let slip = Some((Severity::Major, prints_instead(who, "the maze", "one string")));
        (output.trim().lines().count() > 2).then(|| Drawn { text: output.into(), slip })
    }
}

/// The program's own call of the function.
fn own_call(function: Option<&Function>, seen: &Observation) -> Option<(ToDraw, Drawn)> {
    let call =
        seen.calls().iter().find(|call| function.is_some_and(|function| call.function == function.defined_as))?;
    let grid = grids::listed(call.arguments.first()?)?.maze;
    let [wall, hall] = squares(call.arguments.get(1)?)?.concat().chars().collect::<Vec<_>>()[..] else { return None };
    let drawn = Drawn { slip: None, ..read("", &call.value, &seen.output)? };
    (grid.rows() > 3).then(|| (ToDraw { title: "the program's own maze".into(), grid, wall, hall }, drawn))
}

/// The maze that the program prints. A list printed as it stands is not a drawing.
fn own_drawing(seen: &Observation) -> Option<(ToDraw, Drawn)> {
    let printed = printed::maze_in(&seen.output).filter(|printed| seen.output.contains(&printed.lines[1]))?;
    let grid = Some(cases::undrawn(&printed.maze)).filter(|grid| Junctions::of(grid).share_reached() >= 0.25)?;
    let (wall, hall) = ('#', ' ');
    let has_border = printed.maze.rows() % 2 + printed.maze.cols() % 2 == 2;
    let drawing =
        if has_border { grids::bordered(&grid, wall, hall) } else { Symbols::unmarked(wall, hall).draw(&printed.maze) };
    Some((
        ToDraw { title: "the program's own maze".into(), grid, wall, hall },
        Drawn { text: drawing.to_string(), slip: None },
    ))
}

fn fixture(ToDraw { title, grid, wall, hall }: &ToDraw) -> Fixture {
    let expected = Expected::Known(grids::bordered(grid, *wall, *hall).to_string());
    Fixture {
        title: title.clone(),
        maze: DIGITS.draw(grid).to_string(),
        expected,
        picture: grids::picture(grid, &[], None),
    }
}

impl Task for Draw {
    type Case = ToDraw;
    type Answer = Option<Drawn>;

    fn main_check(&self) -> &'static str {
        HAS_CELLS
    }

    fn cases(&self) -> &[ToDraw] {
        &self.0
    }

    fn input(&self, ToDraw { grid, wall, hall, .. }: &ToDraw) -> Input {
        Input {
            drawing: Some(DIGITS.draw(grid)),
            characters: [*wall, *hall],
            ..input_of(JunctionSize::of_grid(grid.size()))
        }
    }

    fn encoding(&self, _: &Invoker) -> ArgumentEncoding {
        ArgumentEncoding::numbers()
    }

    fn observe(&self, caller: &mut Caller, case: ToDraw, draw: usize) -> Result<RunOf<Self>> {
        let (request, seen) = caller.run(&self.input(&case), draw)?;
        let (case, drawn) = match caller.binding.is_own_program() {
            true => own_call(caller.function, &seen)
                .or_else(|| own_drawing(&seen))
                .map_or((case, None), |(own, drawn)| (own, Some(drawn))),
            false => (
                case,
                if seen.ending.is_normal() { read(Context::of(caller).who, seen.value(), &seen.output) } else { None },
            ),
        };
        Ok(Run::new(case, (request, seen), |_, _| drawn))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        string_marks::judge(context, runs)
    }

    /// Taking no characters is charged to them alone.
    fn parameter_lists(&self, function: &Function, _: &Binding) -> Vec<Adaptation> {
        (function.most == Some(1))
            .then(|| Adaptation { slots: Some(vec![GRID]), ..Adaptation::default() })
            .into_iter()
            .collect()
    }

    fn adaptations(&self, caller: &mut Caller, first: &Attempt<Self>) -> Result<Vec<Adaptation>> {
        let input = self.input(&self.0[0]);
        let mut all = Vec::from_iter(grids::own_symbols(caller, JunctionSize::of_grid(self.0[0].grid.size()))?);
        if first.result.cases.is_empty() || first.result.earned(HAS_CELLS) < 0.5 {
            all.extend(caller.function.map(|function| Adaptation::recovering(function, "a drawing")));
            let seen = caller.invoker.run(&caller.invoker.request(&input, 0).into_script())?;
            let tied = own_call(caller.function, &seen).map(|_| Cost::Tied("on its own program's maze".into()));
            all.push(Adaptation::by(Route::Own, tied.unwrap_or(Cost::Script)));
        }
        Ok(all)
    }

    fn redraw(&self, Redraw { index, ref mut random, .. }: Redraw) -> Result<Option<ToDraw>> {
        let case = &self.0[index];
        let grid = cases::generate(JunctionSize::of_grid(case.grid.size()), random)?;
        Ok(Some(ToDraw { grid, ..case.clone() }))
    }

    fn fixtures(&self) -> Vec<Fixture> {
        self.0.iter().map(fixture).collect()
    }

    fn sample(&self, sample: &Sample) -> Option<Result<Fixture>> {
        let drawn = |size, seed| {
            Ok(ToDraw {
                title: junctions(size),
                grid: cases::generate(size, &mut Random::new(seed))?,
                wall: '#',
                hall: ' ',
            })
        };
        let case = match *sample {
            Sample::Drawn { size, seed } => drawn(JunctionSize::stated(size), seed),
            Sample::Written(text) => cases::written(text, ""),
        };
        Some(case.map(|case| fixture(&case)))
    }
}
