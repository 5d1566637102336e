//! Draw a maze of a given size.

use anyhow::Result;

use crate::engine::bind::{Adaptation, Caller, Cost, Route};
use crate::engine::cases::GeneratorCase;
use crate::engine::checks::generated::{self, PERFECT, REPEATABLE, SIZE, VARIES};
use crate::engine::checks::pattern;
use crate::engine::checks::shown::unanswered;
use crate::engine::feedback::*;
use crate::engine::invoke::slots::{self, Input};
use crate::engine::part::{AnyTask, boxed};
use crate::engine::program::mistakes::OTHER_SIDES;
use crate::engine::program::mistakes::UNREPEATABLE;
use crate::engine::read::drawing::{Drawing, Form};
use crate::engine::score::{CaseMarks, INTERFACE, PartResult, Severity, Slip};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Redraw, Run, RunOf, Task};
use crate::maze::{Grid, Random, Size, Square};
use crate::rubric::{Ends, Invalid};
use crate::runtime::{Invocation, Observation, Request};

/// A drawing that earns less than this for its kind is no maze, and its differing is no merit.
const LEAST_OF_A_MAZE: f64 = 0.2;

const MAY_LOOP: &str = "may-loop";
const CORNERS_EVERY: usize = 6;
const KINDS_OF_CASE: [&str; 2] = [PERFECT, MAY_LOOP];
/// Small enough for any language's `int`.
const SEEDS: usize = 1_000_000;
/// Apart from those of the mazes that students are given.
const STREAM: u64 = 1 << 48;

/// What kind of maze is wanted.
pub trait MazeKind: Send + Sync {
    /// Its checks, the main one first.
    fn checks(&self) -> &[&'static str];
    fn read(&self, caller: &Caller, seen: &Observation, asked: Size) -> Option<Drawing>;
    /// Gives a verdict for each of `checks`, and any slip in the drawing's form. The text is all that a program gave.
    fn judge(
        &self,
        context: Context,
        marks: &mut CaseMarks,
        drawing: &Drawing,
        of: (&GeneratorCase, &str),
    ) -> Option<Slip>;
    /// The drawing with its start and goal rubbed out.
    fn walls(&self, drawing: &Drawing) -> Grid;

    /// The drawing with a character for each square, whether it is a wall or open.
    fn squares(&self, drawing: &Drawing) -> Grid {
        self.walls(drawing)
    }

    /// From what a whole program printed or wrote.
    fn read_output(&self, _text: &str, _asked: Size) -> Option<Drawing> {
        None
    }

    fn other_sizes(&self, _run: &Run<GeneratorCase, Option<Drawing>>) -> Vec<Size> {
        Vec::new()
    }
}

pub struct Generator<K> {
    kind: K,
    cases: Vec<GeneratorCase>,
    /// Whether it is told a seed.
    is_seeded: bool,
    form: Form,
    width_first: bool,
}

impl<K: MazeKind + 'static> Generator<K> {
    pub fn build(spec: &Spec, kind: K, form: Form, vet: fn(Size) -> Result<()>) -> Result<Box<dyn AnyTask>, Invalid> {
        let is_told = |slot| spec.slots.contains(&slot);
        let has_ends = spec.rubric.maze.as_ref().is_some_and(|maze| maze.ends == Ends::Arguments);
        let mut cases = Vec::new();
        for (index, case) in spec.part.cases.iter().enumerate() {
            let at = spec.at(format!("cases[{index}]"));
            Invalid::unless(!case.is_written(), &at, "the student draws this part's mazes, so a case has a `size`")?;
            vet(case.size).map_err(|error| Invalid::at(&at, error))?;
            let untold = "the student draws this part's mazes, so it takes no `tests` unless it is given `perfect`";
            Invalid::unless(case.tests.is_none() || is_told(slots::PERFECT), &at, untold)?;
            let tests = case.tests.as_deref().unwrap_or(PERFECT);
            KINDS_OF_CASE.iter().find(|known| **known == tests).ok_or(Invalid::unknown(at, tests, KINDS_OF_CASE))?;
            // The same in every part, so that parts which mark one program share its runs.
            let mut random = Random::on_stream(spec.rubric.seed, STREAM + index as u64);
            let seed = 1 + random.below(SEEDS) as u32;
            let ends = (has_ends && is_told(slots::START_ROW)).then(|| on_the_edge(case.size, index, &mut random));
            cases.push(GeneratorCase {
                size: case.size,
                may_loop: tests == MAY_LOOP,
                ends,
                seed,
                is_told_row_first: false,
            });
        }
        let takes_maze = spec.slots.iter().any(slots::Slot::is_maze);
        Invalid::unless(!takes_maze, spec.at_arguments(), "a generator is given a size, such as [\"rows\", \"cols\"]")?;
        spec.require_tested(PERFECT, cases.iter().any(|case| !case.may_loop), "to ask for a perfect maze")?;
        let is_seeded = is_told(slots::SEED);
        let unseeded = "this needs a `seed` among what it is given";
        Invalid::unless(is_seeded || !spec.part.has_marks_for(REPEATABLE), spec.at("marks.repeatable"), unseeded)?;
        let width_first = spec.slots.first().is_some_and(|slot| [slots::COLS, slots::WIDTH].contains(slot));
        Ok(boxed(Generator { kind, cases, is_seeded, form, width_first }))
    }
}

/// A start and a goal that are clear of any pattern in the middle.
///
/// Most stay in the maze if x is taken for y, so that such a program is still marked on the rest of its work.
fn on_the_edge((rows, cols): Size, index: usize, random: &mut Random) -> [Square; 2] {
    let side = rows.min(cols);
    let (far, near) = (side - 1 - random.below(side / 3), 1 + random.below(side / 3));
    match index % CORNERS_EVERY {
        0 | 4 => [Square(0, far), Square(far - 1, 0)],
        1 => [Square(far, 0), Square(0, near)],
        2 => [Square(0, 0), Square(0, far)],
        3 => [Square(near, 0), Square(0, far)],
        _ => [Square(0, 0), Square(rows - 1, cols - 1)],
    }
}

impl<K: MazeKind> Generator<K> {
    fn read_call(&self, caller: &Caller, case: GeneratorCase, ran: (Request, Observation)) -> RunOf<Self> {
        Run::new(case, ran, |_, seen| Some(self.kind.read(caller, seen, case.size)?.fitted(case.size)))
    }

    /// With `is_live`, the program has the machine's own clock and addresses.
    fn launch(&self, caller: &mut Caller, case: GeneratorCase, draw: usize, is_live: bool) -> Result<RunOf<Self>> {
        let mut request = caller.request(&self.input(&case), draw);
        if let Invocation::Program(launch) = &mut request.invocation {
            launch.is_live = is_live;
        }
        let launched = caller.launch(request, &|text| self.kind.read_output(text, case.size).is_some())?;
        Ok(Run::of_program(case, launched, |_, text| Some(self.kind.read_output(text, case.size)?.fitted(case.size))))
    }

    /// What it draws when asked again, in each way that could make a difference, until one `is_enough`.
    fn again(
        &self,
        caller: &mut Caller,
        case: GeneratorCase,
        is_enough: impl Fn(&Drawing) -> bool,
    ) -> Result<Vec<Drawing>> {
        let (input, mut drawn) = (self.input(&case), Vec::new());
        for is_last in [false, true] {
            let run = match (&caller.part.program, is_last) {
                // A program may seed itself from an address, which is the same in every run that repeats.
                (Some(_), is_live) => self.launch(caller, case, usize::MAX - usize::from(is_live), is_live)?,
                (None, false) => self.observe(caller, case, usize::MAX)?,
                // A file that seeds `random` once, at the top, differs only between calls in one run.
                (None, true) => caller.run_twice(&input, usize::MAX).map(|ran| self.read_call(caller, case, ran))?,
            };
            drawn.extend(run.answer);
            if drawn.last().is_some_and(&is_enough) {
                break;
            }
        }
        Ok(drawn)
    }
}

impl<K: MazeKind> Task for Generator<K> {
    type Case = GeneratorCase;
    type Answer = Option<Drawing>;

    fn main_check(&self) -> &'static str {
        self.kind.checks()[0]
    }

    fn cases(&self) -> &[GeneratorCase] {
        &self.cases
    }

    fn input(&self, &GeneratorCase { size, may_loop, ends, is_told_row_first, seed }: &GeneratorCase) -> Input {
        let [start, goal] =
            ends.unwrap_or_default().map(|end| if is_told_row_first { end.transposed() } else { end }.point());
        Input { start, goal, may_loop, seed, ..Input::of_size(size, self.width_first) }
    }

    fn observe(&self, caller: &mut Caller, case: GeneratorCase, draw: usize) -> Result<RunOf<Self>> {
        if caller.part.program.is_none() {
            return caller.run(&self.input(&case), draw).map(|ran| self.read_call(caller, case, ran));
        }
        let run = self.launch(caller, case, draw, false)?;
        // One that reads a row for a column may find an end outside its maze. That is one slip, and not a second.
        let seems_outside = |end: &Square| end.1 >= case.size.0 || end.0 >= case.size.1;
        if run.answer.is_none() && case.ends.is_some_and(|ends| ends.iter().any(seems_outside)) {
            let swapped = self.launch(caller, GeneratorCase { is_told_row_first: true, ..case }, draw, false)?;
            return Ok(if swapped.answer.is_some() { swapped } else { run });
        }
        Ok(run)
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        let (who, checks) = (context.who, self.kind.checks());
        let (mut result, mut slip) = (PartResult::default(), None);
        for run @ Run { case, seen, answer, .. } in runs {
            let asked = generated::wanted(context, case);
            let mut marks = CaseMarks::new(&asked, run.ending());
            marks.actual = answer
                .as_ref()
                .map(|drawing| drawing.lines.join("\n"))
                .or(Some(run.output().to_string()).filter(|output| !output.is_empty()));
            if let Some(drawing) = answer {
                marks.actual = if context.is_program() { Some(run.output().to_string()) } else { marks.actual };
                generated::size(context, &mut marks, drawing, case.size);
                let in_symbols = self.kind.judge(context, &mut marks, drawing, (case, run.output()));
                let form = if context.is_program() { Form::Printed } else { self.form };
                let handed_over =
                    if context.binding.is_own_program() { None } else { form_slip(who, form, drawing.form) };
                slip = slip.or(handed_over).or(in_symbols);
            } else {
                let mistake = match context.is_program() {
                    true => unanswered(&format!("Asked for {asked}, {who}"), run, "a maze"),
                    false => of_no_result(who, seen, "a maze"),
                };
                marks = marks.fail(&case.tested(&[&[SIZE], checks].concat()), &mistake, &asked, "no maze");
            }
            result.cases.push(marks);
        }
        let drawn: Vec<_> = runs.iter().filter_map(|run| Some((run.case.size, run.answer.as_ref()?))).collect();
        if drawn.windows(2).all(|pair| pair[0].1 == pair[1].1) && drawn.iter().any(|other| other.0 != drawn[0].0) {
            let message =
                format!("{who} gives one and the same maze whatever size is asked for, so nothing is generated.");
            let mistake = SAME_EVERY_TIME.says(message).versus("a new maze each time", "the same maze");
            checks.iter().chain(&[VARIES, REPEATABLE]).for_each(|check| result.charge(check, 0.0, mistake.clone()));
        } else if checks.iter().all(|check| result.earned(check) < LEAST_OF_A_MAZE)
            && let Some(mistake) = result.cases.iter().find_map(|case| case.mistake(checks[0])).cloned()
        {
            [VARIES, REPEATABLE].into_iter().for_each(|check| result.charge(check, 0.0, mistake.clone()));
        }
        let largest = drawn.iter().map(|(_, drawing)| self.kind.squares(drawing)).max_by_key(Grid::area);
        if result.earned(checks[0]) >= LEAST_OF_A_MAZE && largest.is_some_and(|grid| pattern::is_regular(&grid)) {
            result.flags.push(format!("{who} draws walls that hardly turn or fork, which may be a fixed pattern."));
        }
        if !context.is_program()
            && result.first_of_each_mistake().iter().any(|(_, mistake)| *mistake.kind == OTHER_SIDES)
        {
            result
                .flags
                .push(format!("{who} may have its rows and columns swapped, which could cost it in other parts."));
        }
        slip.into_iter().for_each(|slip| result.slip(context.credit, INTERFACE, slip));
        result
    }

    fn unexplained(&self, attempt: &Attempt<Self>) -> Vec<usize> {
        attempt.result.cases.iter().position(|case| case.missed(SIZE)).into_iter().collect()
    }

    fn adaptations(&self, caller: &mut Caller, first: &Attempt<Self>) -> Result<Vec<Adaptation>> {
        let forgetful = if first.always_returned_none() { caller.function } else { None };
        let cost = caller.function.map_or(Cost::Script, |_| Cost::Tied("inside its own program".into()));
        let recovering = forgetful.map(|function| Adaptation::recovering(function, "a maze"));
        Ok(recovering.into_iter().chain([Adaptation::by(Route::Own, cost)]).collect())
    }

    fn other_sizes(&self, run: &RunOf<Self>, _: &CaseMarks) -> Vec<Size> {
        self.kind.other_sizes(run)
    }

    fn resized(&self, index: usize, size: Size) -> Option<GeneratorCase> {
        Some(GeneratorCase { size, ..*self.cases.get(index)? })
    }

    /// Only a generator that is told a seed or its ends can be asked for anything new at one size.
    fn redraw(&self, Redraw { index, size, ref mut random, .. }: Redraw) -> Result<Option<GeneratorCase>> {
        let case = self.cases[index];
        if !self.is_seeded && case.ends.is_none() {
            return Ok(None);
        }
        let seed = 1 + random.below(SEEDS) as u32;
        Ok(Some(GeneratorCase { size, seed, ends: case.ends.map(|_| on_the_edge(size, index, random)), ..case }))
    }

    fn finish(&self, caller: &mut Caller, attempt: &mut Attempt<Self>, _: &[(&str, &PartResult)]) -> Result<()> {
        let Attempt { runs, result, .. } = attempt;
        let Some((case, first)) = runs.iter().find_map(|run| Some((run.case, run.answer.as_ref()?))) else {
            return Ok(());
        };
        let is_asked = |check| result.kept(check) > 0.0 && (caller.part.has_marks_for(check) || !self.is_seeded);
        let (asks_to_vary, asks_to_repeat) = (is_asked(VARIES), self.is_seeded && is_asked(REPEATABLE));
        let (who, differs) = (Context::of(caller).who.to_string(), |drawing: &Drawing| {
            self.kind.walls(drawing) != self.kind.walls(first)
        });
        if asks_to_repeat && self.again(caller, case, differs)?.iter().any(differs) {
            let message = format!("{who} was given the seed {} twice, and drew two different mazes.", case.seed);
            result.charge(REPEATABLE, 0.0, UNREPEATABLE.says(message).versus("the same maze", "another"));
        }
        if !asks_to_vary {
            return Ok(());
        }
        let first_squares = self.kind.squares(first);
        let is_new = |other: &Drawing| !pattern::barely_differ(&first_squares, &self.kind.squares(other));
        let others =
            self.again(caller, GeneratorCase { seed: case.seed + 1, ..case }, |other| differs(other) && is_new(other))?;
        if others.iter().any(differs) {
            if !others.iter().any(is_new) {
                result.flags.push(format!("{who} draws nearly the same maze each time, which may be a fixed pattern."));
            }
            return Ok(());
        }
        let ends_move = others.iter().any(|other| other.lines != first.lines);
        let (keeps, what) =
            if ends_move { (0.5, "the same walls, with only an end moved") } else { (0.0, "the same maze") };
        let asked = if self.is_seeded { "given two seeds" } else { "asked twice" };
        let mistake = SAME_EVERY_TIME.says(format!("{who} was {asked} for one size, and drew {what}."));
        // A maze that never changes is not made from the seed.
        for check in [VARIES, REPEATABLE] {
            result.charge(check, keeps, mistake.clone().versus("different walls", what));
        }
        Ok(())
    }
}

fn form_slip(who: &str, asked: Form, form: Form) -> Option<Slip> {
    let wanted = if asked == Form::Text { "one string, with a line for each row" } else { "a list of rows" };
    let (kind, got) = match form {
        _ if form == asked => return None,
        Form::Printed => return Some((Severity::Major, prints_instead(who, "the maze", wanted))),
        Form::Wide => {
            let mistake = SYMBOLS.says(format!("{who} draws each square two characters wide."));
            return Some((Severity::Minor, mistake.versus("one character a square", "two")));
        }
        Form::Flat => (&NO_NEWLINES, "the whole maze on one line"),
        Form::LetterN => (&NO_NEWLINES, "rows with the letter n between them"),
        Form::Text => (&RETURN_FORM, "a string"),
        Form::Rows => (&RETURN_FORM, "a list"),
        Form::Bundled => (&RETURN_FORM, "the maze among other values"),
    };
    Some((
        Severity::Minor,
        kind.says(format!("{who} returns {got}, and should return {wanted}.")).versus(wanted, got).in_answer(),
    ))
}
