//! The mazes that students practise on, which are never those that mark them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::options::{Python, RubricChoice};
use crate::engine::CompiledRubric;
use crate::grade;
use crate::rubric::{Layers, ModelAnswers, PartRubric, Rubric};

/// A rubric's cases cannot be drawn from every seed, and two seeds may draw the same small maze.
const SEEDS_TRIED: u64 = 16;

/// Whether it marks on mazes that students cannot work out.
pub fn has_private_mazes(compiled: &CompiledRubric) -> bool {
    let rubric = &compiled.rubric;
    !stores_answers(rubric) && (!compiled.seed_is_public() || !rubric.staff_mazes.is_empty() || rubric.hides_any())
}

/// Whether a kit gave it the model's answers in place of the model, as it does only for practice.
pub fn stores_answers(rubric: &Rubric) -> bool {
    rubric.parts.values().any(|part| part.model_answers.is_some())
}

/// The files and folders that hold the private seed, the staff's mazes and the solutions.
pub fn secrets(choice: &RubricChoice, compiled: &CompiledRubric) -> Result<Vec<PathBuf>> {
    let Rubric { staff_folder, programs, .. } = &compiled.rubric;
    let mut secrets: Vec<PathBuf> =
        [staff_folder, &programs.model_path, &programs.wrong_folder].into_iter().flatten().cloned().collect();
    secrets.extend(programs.hidden_files.iter().cloned());
    secrets
        .extend(programs.code.iter().filter(|code| compiled.rubric.hides(code)).filter_map(|code| code.path.clone()));
    secrets.extend(compiled.file.clone().filter(|_| compiled.rubric.hides_any()));
    if !compiled.seed_is_public() {
        secrets.extend(Layers::read(choice.source())?.file_stating("seed").map(Path::to_path_buf));
    }
    Ok(secrets)
}

/// The rubric of `marking`, without the staff's mazes or anything hidden, and with another seed: `chosen`, or else the public one if that
/// will do. `change` is whatever was done to the rubric of `marking`.
pub fn load(
    choice: &RubricChoice,
    marking: &CompiledRubric,
    chosen: Option<u64>,
    change: impl Fn(&mut Rubric) -> Result<()>,
) -> Result<CompiledRubric> {
    ensure!(!marking.rubric.hides_all(), "every case is hidden, so students would have nothing to practise on");
    let load = |seed: u64| {
        choice.with_seed(seed).load_with(|rubric| {
            change(rubric)?;
            rubric.keep_only_practice();
            Ok(())
        })
    };
    if let Some(seed) = chosen {
        let kind = if marking.seed_is_public() { "seed" } else { "private seed" };
        ensure!(seed != marking.rubric.seed, "--practice-seed is the rubric's {kind}, whose mazes mark students");
        return load(seed).context("the practice seed does not suit the rubric");
    }
    let first = marking.public_seed().unwrap_or_default();
    let seeds = (first..first + SEEDS_TRIED).filter(|seed| *seed != marking.rubric.seed);
    let marked = mazes(marking);
    let mut candidates = Vec::new();
    for practice in seeds.filter_map(|seed| load(seed).ok()) {
        let shared = mazes(&practice).intersection(&marked).count();
        candidates.push((shared, practice));
        if shared == 0 {
            break;
        }
    }
    // A case such as a maze of one square is the same for every seed.
    let best = candidates.into_iter().min_by_key(|(shared, _)| *shared).map(|(_, practice)| practice);
    best.context("no practice seed that was tried suits the rubric: choose one with --practice-seed")
}

fn mazes(compiled: &CompiledRubric) -> HashSet<String> {
    compiled.fixtures().into_iter().map(|(_, _, fixture)| fixture.maze).collect()
}

/// The rubric of `practice` as students get it, with the model's answers in place of the model.
pub fn to_give(marking: &mut CompiledRubric, practice: &CompiledRubric, python: &Python) -> Result<Rubric> {
    let seed = practice.rubric.seed;
    let mut rubric = practice.rubric.clone();
    // Where the kit is used there is no model to prove the staff's code with.
    if rubric.parts.values().any(PartRubric::has_staff_code) {
        let runner = python.runner(&marking.rubric)?;
        grade::model_solution::prepare(marking, &runner)?;
        let driven = rubric.parts.values_mut().filter(|part| part.has_staff_code());
        driven.for_each(|part| part.model_answers = Some(ModelAnswers { seed, values: Vec::new() }));
    }
    for (key, inputs) in practice.questions() {
        let answers = grade::model_solution::answers(practice, &python.runner(&rubric)?, &key, &inputs)?;
        let stored = ModelAnswers { seed, values: answers.iter().map(ToString::to_string).collect() };
        rubric.parts.entry(key).and_modify(|part| part.model_answers = Some(stored));
        // A fix is proven on a second seed, for which the kit has no answers.
        rubric.fixes = None;
    }
    Ok(rubric)
}
