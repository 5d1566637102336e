//! Find a path through a maze, as squares or as moves.

use std::sync::Arc;

use anyhow::Result;
use regex::Regex;

use crate::engine::bind::{Adaptation, Caller};
use crate::engine::cases::{CaseSet, Mazes, Puzzle, Reference};
use crate::engine::checks::follow::is_right;
use crate::engine::checks::path::judge;
use crate::engine::checks::path_form::{Convention, Given, PathForm};
use crate::engine::checks::path_run::{LEGAL, NO_PATH, SHORTEST};
use crate::engine::checks::search::ONCE;
use crate::engine::checks::search::sight::marked_order;
use crate::engine::checks::search::{BREADTH_FIRST, CHEAPEST, DEPTH_FIRST, EFFORT, is_tested};
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::{ArgumentEncoding, Input};
use crate::engine::part::{AnyTask, boxed};
use crate::engine::read::alphabet::{Alphabet, DIRECTIONS};
use crate::engine::read::copy::Drawn;
use crate::engine::read::path::{Reading, Shown, read};
use crate::engine::read::{marked, output};
use crate::engine::score::{CaseMarks, PartResult};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Expected, Fixture, Redraw, Run, RunOf, Sample, Task};
use crate::languages::SCRIPTING;
use crate::maze::{Moves, Size, Symbols, has_long_forks};
use crate::rubric::code::Code;
use crate::rubric::{Coordinates, Invalid, PartRubric};
use crate::runtime::Observation;

struct FindPath {
    case_set: CaseSet<Mazes>,
    form: PathForm,
    pattern: Option<Regex>,
}

pub fn build(spec: &Spec, given: Given) -> Result<Box<dyn AnyTask>, Invalid> {
    let case_set = Mazes::generate(spec, reference(spec)?)?;
    require_order_cases(spec, &case_set)?;
    type Tests = fn(&Puzzle) -> bool;
    let needs: [(&str, Tests, &str); 5] = [
        (LEGAL, Puzzle::has_path, "a path"),
        (SHORTEST, |puzzle| puzzle.has_choice, "routes of different lengths, such as \"loops\""),
        (NO_PATH, |puzzle| !puzzle.has_path(), "no path, such as \"no-path\""),
        (CHEAPEST, |puzzle| is_tested(CHEAPEST, puzzle), "routes of different costs, such as \"costly-shortcut\""),
        (EFFORT, |puzzle| is_tested(EFFORT, puzzle), "work for a heuristic to save, such as \"heuristic-helps\""),
    ];
    for (check, tests, what) in needs {
        spec.require_tested(check, case_set.puzzles.iter().any(|puzzle| tests(puzzle)), what)?;
    }
    let form = form(spec, given, &case_set.source)?;
    Ok(boxed(FindPath { case_set, form, pattern: super::pattern_of(spec)? }))
}

pub fn require_order_cases(spec: &Spec, case_set: &CaseSet<Mazes>) -> Result<(), Invalid> {
    let Some(check) = marked_order(spec.part) else { return Ok(()) };
    let has = |tests: &dyn Fn(&Puzzle) -> bool| case_set.puzzles.iter().any(|puzzle| tests(puzzle));
    let (is_tested, kind) = match is_reported(spec) && spec.part.marks.contains_key(LEGAL) {
        true => (has(&|puzzle| is_tested(check, puzzle)), "forks"),
        false => (has(&|puzzle| has_long_forks(&puzzle.maze)), "long-forks"),
    };
    spec.require_tested(check, is_tested, &format!("\"{kind}\""))
}

fn is_reported(spec: &Spec) -> bool {
    spec.part.driver.is_some() && spec.rubric.drivers_of(spec.part).all(Code::reports_visits)
}

/// How the part asks for its path.
pub fn form(spec: &Spec, given: Given, mazes: &Mazes) -> Result<PathForm, Invalid> {
    let is_walkable = !mazes.is_in_cells() || matches!(given, Given::Squares | Given::Moves);
    Invalid::unless(is_walkable, spec.at("answer"), "a path among cells with walls is \"squares\" or \"moves\"")
        .map_err(|invalid| invalid.or_at("maze.encoding"))?;
    let (moves, is_printed) = (mazes.rubric.moves, spec.part.program.is_some());
    let is_drawn = given == Given::Marks && (is_printed || spec.part.mark.is_some() || spec.part.tried.is_some());
    Invalid::unless(
        is_printed || given != Given::Turns,
        spec.at("answer"),
        "this is for what a whole `program` prints",
    )?;
    let has_words = spec.part.no_path.as_ref().is_none_or(|words| !words.trim().is_empty());
    Invalid::unless(has_words, spec.at("no_path"), "these are the words that say that there is no path")?;
    Invalid::unless(given != Given::Turns || moves == Moves::Four, spec.at("answer"), "turns take four moves")?;
    let conventions = [
        (Convention::ColumnFirst, spec.part.coordinates.is_some_and(|stated| stated != Coordinates::RowCol)),
        (Convention::RowsUpwards, spec.part.coordinates == Some(Coordinates::XY)),
        (Convention::NoStart, spec.part.includes_start == Some(false)),
    ];
    Ok(PathForm {
        nothing: SCRIPTING.words().no_path,
        as_moves: given == Given::Moves,
        given,
        is_printed,
        drawn: is_drawn.then(|| drawn(spec, &mazes.symbols)).transpose()?,
        no_path: spec.part.no_path.as_ref().map(|words| words.trim().into()),
        alphabet: alphabet(spec, moves)?,
        conventions: conventions
            .into_iter()
            .filter(|(_, is_asked)| *is_asked)
            .map(|(convention, _)| convention)
            .collect(),
    })
}

pub fn drawn(spec: &Spec, symbols: &Symbols) -> Result<Drawn, Invalid> {
    let (at_mark, at_tried) = (spec.at("mark"), spec.at("tried"));
    let mark = spec.part.mark.as_ref().ok_or(Invalid::at(&at_mark, "say what the path is marked with"))?;
    let (mark, tried) =
        (mark.character(&at_mark)?, spec.part.tried.as_ref().map(|tried| tried.character(&at_tried)).transpose()?);
    let own = "this symbol already stands for something else";
    Invalid::unless(symbols.all().all(|symbol| symbol != mark), at_mark, own)?;
    Invalid::unless(symbols.all().chain([mark]).all(|symbol| Some(symbol) != tried), at_tried, own)?;
    Ok(Drawn { wall: symbols.wall, open: symbols.open, mark, tried })
}

/// The search that earns all of the part's marks, if one can.
pub fn reference(spec: &Spec) -> Result<Reference, Invalid> {
    let first_of = |checks: &[&'static str]| checks.iter().copied().find(|check| spec.part.has_marks_for(check));
    let at = |check: &str| spec.at(format!("marks.{check}"));
    if let Some(check) = first_of(&[EFFORT, ONCE])
        && !is_reported(spec)
    {
        return Err(Invalid::at(at(check), "this is judged on the squares that a `driver` reports, and there is none"));
    }
    let has_costs = spec.rubric.maze.as_ref().is_some_and(|maze| maze.costs.is_some());
    let clashes: [(&[_], &[_]); 3] = [
        (&[DEPTH_FIRST], &[SHORTEST, CHEAPEST, BREADTH_FIRST, EFFORT]),
        (&[BREADTH_FIRST], &[EFFORT]),
        (if has_costs { &[SHORTEST, BREADTH_FIRST] } else { &[] }, &[CHEAPEST, EFFORT]),
    ];
    if let Some((one, other)) = clashes.iter().find_map(|(ones, others)| first_of(ones).zip(first_of(others))) {
        return Err(Invalid::at(at(one), format!("no search can earn both `{one}` and `{other}`")).or_at(at(other)));
    }
    Ok(match first_of(&[DEPTH_FIRST, EFFORT, CHEAPEST]) {
        Some(DEPTH_FIRST) => Reference::Depth,
        Some(EFFORT) => Reference::Guided,
        Some(_) => Reference::Cheapest,
        None => Reference::Breadth,
    })
}

pub fn alphabet(spec: &Spec, moves: Moves) -> Result<Alphabet, Invalid> {
    let letters = &spec.part.letters;
    if let Some(unknown) = letters.keys().find(|direction| !DIRECTIONS.contains(&direction.as_str())) {
        return Err(Invalid::unknown(spec.at(format!("letters.{unknown}")), unknown, DIRECTIONS));
    } else if letters.is_empty() {
        return Ok(Alphabet::initials(moves));
    }
    let alphabet = Alphabet::new(&DIRECTIONS.map(|direction| letters.get(direction).map_or("", String::as_str)), moves);
    for ((name, _), (direction, _)) in alphabet.0.iter().zip(Alphabet::new(&DIRECTIONS, moves).0) {
        Invalid::unless(!name.trim().is_empty(), spec.at("letters"), format!("`{direction}` needs a name too"))?;
        let is_own = alphabet.0.iter().filter(|(other, _)| other.to_uppercase() == name.to_uppercase()).count() == 1;
        Invalid::unless(is_own, spec.at(format!("letters.{direction}")), format!("{name:?} stands for two moves"))?;
    }
    Ok(alphabet)
}

impl FindPath {
    fn read_output(&self, text: &str, puzzle: &Puzzle) -> Reading {
        let is_right = |shown: &Shown| self.form.path(shown, puzzle).is_some_and(|path| is_right(&path, &puzzle.maze));
        let mut reading = output::read(text, &puzzle.drawing, &self.form, self.pattern.as_ref(), is_right);
        let symbols = &self.case_set.source.symbols;
        self.accept_unmarked(&mut reading, puzzle);
        if let Shown::Marked(marks) = &reading.shown {
            // An end that has a symbol of its own may keep it.
            let ends = [(symbols.start, &[puzzle.maze.start][..], "start"), (symbols.goal, &puzzle.maze.goals, "goal")];
            let left_out =
                ends.iter().filter(|(symbol, at, _)| symbol.is_none() && !at.iter().any(|end| marks.contains(end)));
            reading.departures.extend(left_out.map(|(.., end)| format!("leaves out the {end}")));
        }
        reading
    }

    fn read_call(&self, seen: &Observation, puzzle: &Puzzle) -> Reading {
        let marked = self.form.drawn.as_ref().and_then(|drawn| marked::path(seen, &puzzle.drawing, drawn));
        let mut reading = marked.unwrap_or_else(|| read(seen, &puzzle.drawing, self.pattern.as_ref()));
        self.accept_unmarked(&mut reading, puzzle);
        if self.form.no_path.as_ref().is_some_and(|words| seen.value() == words) {
            return Reading { shown: Shown::NoPath, ..reading };
        }
        let is_empty = *seen.value() == "" || seen.value().as_array().is_some_and(Vec::is_empty);
        // Where the start is the goal, the right path has no moves.
        let takes_no_moves = is_empty && self.form.as_moves && puzzle.search.path.len() == 1;
        if takes_no_moves { Reading { shown: Shown::Moves(Vec::new()), ..reading } } else { reading }
    }

    /// Where the goal is beside the start, and both keep their own symbols, the right path leaves nothing to mark.
    fn accept_unmarked(&self, reading: &mut Reading, puzzle: &Puzzle) {
        let Symbols { start, goal, .. } = self.case_set.source.symbols;
        if reading.text == output::UNMARKED && start.is_some() && goal.is_some() && puzzle.search.path.len() == 2 {
            reading.shown = Shown::Marked(Vec::new());
        }
    }

    fn fixture(&self, puzzle: &Puzzle) -> Fixture {
        puzzle.fixture(Expected::Known(self.form.write(puzzle)))
    }
}

impl Task for FindPath {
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
            let holds_answer = |text: &str| self.read_output(text, &case).shown != Shown::Nothing;
            let ran = caller.launch(caller.request(&case.input(), draw), &holds_answer)?;
            return Ok(Run::of_program(case, ran, |case, text| self.read_output(text, case)));
        }
        let ran = caller.run(&case.input(), draw)?;
        Ok(Run::new(case, ran, |case, seen| self.read_call(seen, case)))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        judge(context, &self.form, runs)
    }

    fn needs_trace(&self, part: &PartRubric, marks: &CaseMarks) -> bool {
        marks.missed(LEGAL)
            || marks.missed(NO_PATH)
            || marked_order(part).is_some_and(|check| marks.verdict(check).is_some())
    }

    fn telling_cases(&self) -> Vec<usize> {
        let is_telling = |index: &usize| self.case_set.puzzles[*index].search.path.len() > 2;
        Some((0..self.case_set.puzzles.len()).filter(is_telling).take(2).collect::<Vec<_>>())
            .filter(|telling| !telling.is_empty())
            .unwrap_or(vec![0])
    }

    fn unexplained(&self, attempt: &Attempt<Self>) -> Vec<usize> {
        attempt.result.cases.iter().position(|case| case.missed(LEGAL)).into_iter().collect()
    }

    fn adaptations(&self, caller: &mut Caller, first: &Attempt<Self>) -> Result<Vec<Adaptation>> {
        let forgetful = if first.always_returned_none() { caller.function } else { None };
        Ok(forgetful.map(|function| Adaptation::recovering(function, "a path")).into_iter().collect())
    }

    fn resized(&self, index: usize, size: Size) -> Option<Arc<Puzzle>> {
        self.case_set.resized(index, size)
    }

    fn redraw(&self, mut asked: Redraw) -> Result<Option<Arc<Puzzle>>> {
        Ok(self.case_set.redraw(&mut asked))
    }

    fn fixtures(&self) -> Vec<Fixture> {
        self.case_set.puzzles.iter().map(|puzzle| self.fixture(puzzle)).collect()
    }

    fn sample(&self, sample: &Sample) -> Option<Result<Fixture>> {
        Some(self.case_set.sample(sample).map(|puzzle| self.fixture(&puzzle)))
    }
}
