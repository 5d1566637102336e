//! Find a path through a maze that the student's own code made, and that the driver showed.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use regex::Regex;

use super::path;
use crate::engine::bind::Caller;
use crate::engine::cases::{Mazes, Puzzle, Reference, Source, check_area};
use crate::engine::checks::path::judge;
use crate::engine::checks::path_form::{Given, PathForm};
use crate::engine::checks::path_run::{LEGAL, SHORTEST};
use crate::engine::checks::search::CHEAPEST;
use crate::engine::checks::search::sight::marked_order;
use crate::engine::feedback::{Mistake, UNSOLVABLE, WRONG_SIZE, of_ending};
use crate::engine::invoke::slots::{Input, Slot};
use crate::engine::part::{AnyTask, boxed};
use crate::engine::read::path::{Reading, read};
use crate::engine::read::values::uncoloured;
use crate::engine::score::{CaseMarks, PartResult};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Run, RunOf, Task};
use crate::maze::{Maze, Size};
use crate::rubric::Invalid;
use crate::runtime::Observation;

struct SearchOwnMaze {
    mazes: Mazes,
    form: PathForm,
    pattern: Option<Regex>,
    /// All wall, since only their sizes are known until the student's code has run.
    cases: Vec<Arc<Puzzle>>,
}

pub fn build(spec: &Spec, given: Given) -> Result<Box<dyn AnyTask>, Invalid> {
    let mazes = Mazes::searched_by(spec, path::reference(spec)?)?;
    let needs = [
        (spec.part.driver.is_some(), "this needs a `driver`, which shows the maze"),
        (!spec.slots.iter().any(Slot::is_maze), "its `arguments` are then a size, such as [\"rows\", \"cols\"]"),
        (!mazes.is_in_cells(), "this is for mazes that are drawn in symbols"),
        (
            spec.part.cases.iter().all(|case| case.tests.is_none()),
            "the student draws its mazes, so a case takes no `tests`",
        ),
        (marked_order(spec.part).is_none(), "a maze that is not ours may not tell depth first from breadth first"),
    ];
    needs.into_iter().try_for_each(|(holds, why)| Invalid::unless(holds, spec.at("own_maze"), why))?;
    let mut cases = Vec::new();
    for (index, case) in spec.part.cases.iter().enumerate() {
        check_area(case.size).map_err(|error| Invalid::at(spec.at(format!("cases[{index}]")), error))?;
        cases.push(Arc::new(
            Puzzle::of(Maze::solid(case.size), &mazes.symbols, Reference::Breadth).titled("its own maze"),
        ));
    }
    Ok(boxed(SearchOwnMaze { form: path::form(spec, given, &mazes)?, pattern: super::pattern_of(spec)?, mazes, cases }))
}

impl SearchOwnMaze {
    /// Whatever stands between the symbols of a drawing, such as brackets and commas, is passed over.
    fn maze_in(&self, seen: &Observation, (rows, cols): Size) -> Result<Puzzle> {
        let drawing = uncoloured(seen.trace.own_maze.as_deref().context("it made no maze")?);
        let squares =
            |line: &str| line.chars().filter(|symbol| self.mazes.symbols.all().any(|own| own == *symbol)).collect();
        let lines: Vec<String> =
            drawing.lines().map(squares).filter(|line: &String| line.chars().count() >= cols / 2).collect();
        ensure!(
            lines.len() >= rows / 2 && lines.len() <= 2 * rows + 1,
            "no maze of {rows}x{cols} could be read in what it shows"
        );
        let puzzle = self.mazes.parse(&lines.join("\n"))?;
        check_area(puzzle.maze.size())?;
        ensure!(puzzle.search.path.len() > 1, "its maze has no path");
        // The marks for a best path must not come free with a maze that has only one.
        Ok(Puzzle { has_choice: true, ..puzzle }.titled("its own maze"))
    }

    /// Why nothing can be said of the search in this run.
    fn fault_of_maze(&self, who: &str, run: &RunOf<Self>, marks: &CaseMarks) -> Option<Mistake> {
        let (rows, cols) = run.request.size;
        match self.maze_in(&run.seen, (rows, cols)) {
            Err(why) => {
                let subject = format!("{who} could not be tried, as the code that makes its maze");
                let crash = of_ending(&subject, run.ending()).filter(|_| run.seen.trace.own_maze.is_none());
                Some(crash.unwrap_or_else(|| UNSOLVABLE.says(format!("{subject} gave none to search: {why}."))))
            }
            Ok(puzzle) if marks.missed(LEGAL) && puzzle.maze.area() > 2 * rows * cols => {
                Some(WRONG_SIZE.says(format!(
                    "{who} could not be judged. Its maze is shown larger than was asked for, and its path does not \
                     lead through the squares that are shown."
                )))
            }
            Ok(_) => None,
        }
    }
}

impl Task for SearchOwnMaze {
    type Case = Arc<Puzzle>;
    type Answer = Reading;
    const TRACES: bool = true;

    fn read_as(&self, answer: &Reading) -> Option<String> {
        Some(answer.shown.in_words())
    }

    fn main_check(&self) -> &'static str {
        LEGAL
    }

    fn cases(&self) -> &[Arc<Puzzle>] {
        &self.cases
    }

    fn input(&self, case: &Arc<Puzzle>) -> Input {
        Input::of_size(case.maze.size(), false)
    }

    fn observe(&self, caller: &mut Caller, case: Arc<Puzzle>, draw: usize) -> Result<RunOf<Self>> {
        let (request, seen) = caller.run(&self.input(&case), draw)?;
        let case = self.maze_in(&seen, case.maze.size()).map_or(case, Arc::new);
        Ok(Run::new(case, (request, seen), |case, seen| read(seen, &case.drawing, self.pattern.as_ref())))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        let mut result = judge(context, &self.form, runs);
        for (run, marks) in runs.iter().zip(&mut result.cases) {
            let Some(mistake) = self.fault_of_maze(context.who, run, marks) else { continue };
            result.flags.push(mistake.message.clone());
            *marks = CaseMarks::new(&marks.title, run.ending()).fail(
                &[LEGAL, SHORTEST, CHEAPEST],
                &mistake,
                "a maze with a path",
                "none",
            );
        }
        result
    }

    /// The driver decides how it is called.
    fn unexplained(&self, _: &Attempt<Self>) -> Vec<usize> {
        Vec::new()
    }
}
