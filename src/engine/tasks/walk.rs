//! Walk a maze with one hand on the wall.

use std::sync::Arc;

use anyhow::Result;

use super::path;
use crate::engine::bind::Caller;
use crate::engine::cases::{CaseSet, Mazes, Puzzle, Reference};
use crate::engine::checks::path_form::{Given, PathForm};
use crate::engine::checks::path_run::LEGAL;
use crate::engine::checks::walk::{FOLLOWS_WALL, Walked, judge};
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::{ArgumentEncoding, Input};
use crate::engine::part::{AnyTask, boxed};
use crate::engine::read::copy::Drawn;
use crate::engine::read::path::{Shown, read};
use crate::engine::read::values::uncoloured;
use crate::engine::read::{frames, output};
use crate::engine::score::PartResult;
use crate::engine::spec::Spec;
use crate::engine::task::{Context, Expected, Fixture, Redraw, Run, RunOf, Sample, Task};
use crate::maze::{Hand, Moves, Search};
use crate::rubric::Invalid;

/// Of a longer output, only the two ends are kept.
const MOST_PRINTED: usize = 60_000;

struct FollowWall {
    case_set: CaseSet<Mazes>,
    hand: Hand,
    form: PathForm,
    /// How the walk is marked on the maze, where it is shown in pictures.
    drawn: Option<Drawn>,
}

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    let (case_set, hand) = (Mazes::generate(spec, Reference::Breadth)?, spec.part.hand.unwrap_or_default());
    let mazes = &case_set.source;
    let has_walls = mazes.rubric.moves == Moves::Four && !mazes.is_in_cells();
    Invalid::unless(has_walls, spec.at("answer"), "a wall is followed by four moves, in a maze drawn in symbols")?;
    let drawn = spec.part.mark.as_ref().map(|_| path::drawn(spec, &mazes.symbols)).transpose()?;
    for (index, puzzle) in case_set.puzzles.iter().enumerate() {
        let at = spec.at(format!("cases[{index}]"));
        let walks = hand.walks(&puzzle.maze);
        let lost = "a hand on the wall never reaches this maze's goal: use tests = \"one-route\"";
        let moves = walks.iter().map(Vec::len).max().ok_or(Invalid::at(&at, lost))?;
        // Each square may have a space after it.
        let fits = drawn.is_none() || moves * (2 * puzzle.maze.area() + puzzle.maze.rows()) <= MOST_PRINTED;
        Invalid::unless(
            fits,
            at,
            format!("a picture for each of {moves} moves is too much to read: use a smaller maze"),
        )?;
    }
    let tells_hands_apart = |puzzle: &Arc<Puzzle>| hand.walks(&puzzle.maze) != hand.other().walks(&puzzle.maze);
    spec.require_tested(FOLLOWS_WALL, case_set.puzzles.iter().any(tells_hands_apart), "a fork")?;
    let form = path::form(spec, if spec.part.letters.is_empty() { Given::Squares } else { Given::Moves }, mazes)?;
    Ok(boxed(FollowWall { case_set, hand, form, drawn }))
}

impl FollowWall {
    /// `shown` is whatever list of squares or moves was found.
    fn walked(&self, printed: &str, shown: &Shown, puzzle: &Puzzle) -> Walked {
        let pictures = self.drawn.as_ref().map(|drawn| frames::newly_marked(printed, &puzzle.drawing, drawn));
        match (pictures.filter(|all| all.iter().any(|marked| !marked.is_empty())), self.form.path(shown, puzzle)) {
            (Some(pictures), _) => Walked::Pictures(pictures),
            (None, Some(points)) if self.drawn.is_none() => Walked::Squares(points),
            _ => Walked::Nothing,
        }
    }

    fn read_output(&self, text: &str, puzzle: &Puzzle) -> Walked {
        self.walked(text, &output::read(text, &puzzle.drawing, &self.form, None, |_| false).shown, puzzle)
    }

    fn fixture(&self, puzzle: &Puzzle) -> Fixture {
        let path = self.hand.walks(&puzzle.maze).into_iter().next().unwrap_or_default();
        let walked =
            Puzzle { search: Search { visited: path.clone(), path, ..puzzle.search.clone() }, ..puzzle.clone() };
        walked.fixture(Expected::Known(self.form.write(&walked)))
    }
}

impl Task for FollowWall {
    type Case = Arc<Puzzle>;
    type Answer = Walked;

    fn main_check(&self) -> &'static str {
        LEGAL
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
        if self.form.is_printed {
            // It may wait for a key after each move, so only a walk that has arrived is an answer to stop at.
            let has_arrived = |text: &str| self.read_output(text, &case).arrives(&case.maze);
            let ran = caller.launch(caller.request(&case.input(), draw), &has_arrived)?;
            let mut run = Run::of_program(case, ran, |case, text| self.read_output(text, case));
            let has_walk = !matches!(run.answer, Walked::Nothing);
            run.located.iter_mut().for_each(|located| located.has_answer = has_walk);
            return Ok(run);
        }
        let ran = caller.run(&case.input(), draw)?;
        Ok(Run::new(case, ran, |case, seen| {
            self.walked(&uncoloured(&seen.output), &read(seen, &case.drawing, None).shown, case)
        }))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        judge(context, self.hand, runs)
    }

    fn redraw(&self, mut asked: Redraw) -> Result<Option<Arc<Puzzle>>> {
        Ok(self.case_set.redraw(&mut asked).filter(|puzzle| !self.hand.walks(&puzzle.maze).is_empty()))
    }

    fn fixtures(&self) -> Vec<Fixture> {
        self.case_set.puzzles.iter().map(|puzzle| self.fixture(puzzle)).collect()
    }

    fn sample(&self, sample: &Sample) -> Option<Result<Fixture>> {
        Some(self.case_set.sample(sample).map(|puzzle| self.fixture(&puzzle)))
    }
}
