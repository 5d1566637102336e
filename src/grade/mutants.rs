//! Tries small mistakes in the model solution, to find those that a rubric's cases let through.

use anyhow::Result;

use super::grader::share;
use super::model_solution;
use crate::engine::CompiledRubric;
use crate::engine::cases::kind_names;
use crate::engine::invoke::Trust;
use crate::languages::SCRIPTING;
use crate::rubric::{CaseRubric, Rubric};
use crate::runner::{Runner, Worker};
use crate::syntax::{Mutation, mutations};
use crate::types::{Marking, Submission};

const MOST_OF_SCRIPTS: usize = 16;
/// Each of these takes a build.
const MOST_OF_COMPILED: usize = 4;
/// Steps for each square. Many mutants never end, so they get the limit after the first that the model can do with.
const STEP_LIMITS: [u64; 4] = [50, 200, 800, 3200];
const SIZES: [(usize, usize); 3] = [(7, 9), (9, 7), (1, 9)];

pub struct Mutants {
    pub tried: usize,
    /// Those that keep full marks although a maze shows them to be wrong.
    pub missed: Vec<Missed>,
}

pub struct Missed {
    pub file: String,
    pub mutation: Mutation,
    /// The key of the part, and a maze for it that catches the mistake.
    pub part: String,
    pub maze: String,
}

/// Gives the rubric that is being checked, after a change to it.
pub type Reload<'a> = &'a dyn Fn(&dyn Fn(&mut Rubric)) -> Result<CompiledRubric>;

pub fn try_mutants(
    compiled: &CompiledRubric,
    runner: &Runner,
    reload: Reload,
    most: Option<usize>,
    jobs: usize,
) -> Result<Mutants> {
    let model = model_solution::of(compiled)?;
    let mutants = mutants_of(&model, most);
    if mutants.is_empty() {
        return Ok(Mutants { tried: 0, missed: Vec::new() });
    }
    let steps = step_limit(compiled, runner, &model)?;
    let mark = |rubric: &CompiledRubric, works: &[&Submission]| {
        let one = |worker: &mut Worker, work: &&Submission| mark_mutant(steps, rubric, worker, work);
        share(works, jobs, &mut runner.worker(), || Ok(runner.worker()), one)
    };
    let markings = mark(compiled, &mutants.iter().map(|(.., work)| work).collect::<Vec<_>>())?;
    let survivors: Vec<_> =
        mutants.iter().zip(&markings).filter(|(_, marking)| is_full(marking)).map(|pair| pair.0).collect();
    let mut found = Mutants { tried: mutants.len(), missed: Vec::new() };
    let Some(wide) = (!survivors.is_empty()).then(|| with_every_kind(compiled, runner, reload)).flatten() else {
        return Ok(found);
    };

    let works: Vec<&Submission> = [&model].into_iter().chain(survivors.iter().map(|(.., work)| work)).collect();
    let mut failures = mark(&wide, &works)?.into_iter().map(failed_cases);
    let (of_model, fixtures) = (failures.next().unwrap_or_default(), wide.fixtures());
    for ((file, mutation, _), failed) in survivors.into_iter().zip(failures) {
        let catching = fixtures.iter().filter(|(_, id, _)| failed.contains(id) && !of_model.contains(id));
        found.missed.extend(catching.min_by_key(|(.., fixture)| fixture.maze.len()).map(|(part, _, fixture)| Missed {
            file: file.clone(),
            mutation: mutation.clone(),
            part: part.clone(),
            maze: fixture.maze.clone(),
        }));
    }
    Ok(found)
}

/// None for a compiled model, whose loops are stopped quickly as it is, and for one that needs more steps than any.
fn step_limit(compiled: &CompiledRubric, runner: &Runner, model: &Submission) -> Result<Option<u64>> {
    if is_script(model) {
        let worker = &mut runner.worker();
        for limits in STEP_LIMITS.windows(2) {
            if is_full(&mark_mutant(Some(limits[0]), compiled, worker, model)?) {
                return Ok(Some(limits[1]));
            }
        }
    }
    Ok(None)
}

fn is_full(marking: &Option<Marking>) -> bool {
    marking.as_ref().is_some_and(|marking| marking.score() == marking.max())
}

/// None if it broke the staff's driver, which catches it as well as a failed case does.
fn mark_mutant(
    steps: Option<u64>,
    rubric: &CompiledRubric,
    worker: &mut Worker,
    work: &Submission,
) -> Result<Option<Marking>> {
    match model_solution::mark_within(steps, rubric, worker, work, Trust::WrongSolution) {
        Err(_) if crate::runtime::check_interrupt().is_ok() => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn is_script(model: &Submission) -> bool {
    model.files.iter().all(|file| SCRIPTING.owns(&file.path))
}

fn mutants_of(model: &Submission, most: Option<usize>) -> Vec<(String, Mutation, Submission)> {
    let mut mutants = Vec::new();
    let sources = model.files.iter().enumerate().filter_map(|(at, file)| Some((at, file, file.source()?)));
    let each = most.unwrap_or(if is_script(model) { MOST_OF_SCRIPTS } else { MOST_OF_COMPILED });
    for (at, file, (language, text)) in sources {
        for (rank, mutation) in mutations(language.grammar(), text).into_iter().take(each).enumerate() {
            let mut work = model.clone();
            work.files[at].bytes = mutation.made_in(text).into();
            mutants.push((rank, (file.path.clone(), mutation, work)));
        }
    }
    mutants.sort_by_key(|(rank, _)| *rank);
    mutants.into_iter().take(each).map(|(_, mutant)| mutant).collect()
}

fn failed_cases(marking: Option<Marking>) -> Vec<String> {
    let cases = marking.into_iter().flat_map(|marking| marking.parts).flat_map(|part| part.cases);
    cases.filter(|case| !case.passed()).map(|case| case.id).collect()
}

/// The rubric with more cases, of every kind that its mazes allow. None if it has no `[maze]`, or the model fails those.
fn with_every_kind(compiled: &CompiledRubric, runner: &Runner, reload: Reload) -> Option<CompiledRubric> {
    compiled.rubric.maze.as_ref()?;
    let given_mazes: Vec<String> = compiled.fixtures().into_iter().map(|(part, ..)| part).collect();
    let with = |more: &[CaseRubric]| {
        reload(&|rubric| {
            let parts = rubric
                .parts
                .iter_mut()
                .filter(|(key, part)| given_mazes.contains(key) && part.cases.iter().any(|case| !case.bad));
            parts.for_each(|(_, part)| part.cases.extend_from_slice(more));
            (rubric.challenge, rubric.staff_mazes) = (Some(0), Vec::new());
        })
    };
    let of_kind = |kind: &str| SIZES.map(|size| CaseRubric { size, tests: Some(kind.into()), ..CaseRubric::default() });
    let more: Vec<CaseRubric> =
        kind_names().flat_map(of_kind).filter(|case| with(std::slice::from_ref(case)).is_ok()).collect();
    let mut wide = with(&more).ok()?;
    model_solution::teach(&mut wide, runner).ok().map(|()| wide)
}
