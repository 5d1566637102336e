//! Proves a rubric: right work gets full marks, empty work none, and each wrong solution what it says it should.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use super::grader::share;
use super::model_solution;
use crate::engine::CompiledRubric;
use crate::engine::invoke::Trust;
use crate::rubric::{StaffFile, WRONG_FOLDER};
use crate::runner::{Runner, Worker};
use crate::text::pattern;
use crate::types::{Marking, Points, Submission};

/// Besides the rubric's own.
const OTHER_SEEDS: u64 = 4;
/// A search can lose a little by chance, on its own program's maze, without any case catching it.
const NEARLY_ALL: f64 = 0.95;

static MARKS: LazyLock<Regex> = pattern!(r"(?mi)^(?:#|//) *marks: *([0-9.]+)(?: *(?:to|-) *([0-9.]+))?\s*$");
static SAYS: LazyLock<Regex> = pattern!(r"(?mi)^(?:#|//) *says: *(.*)$");

pub struct Proof {
    /// On the first seed where it loses marks, or else on the rubric's own.
    pub model: Marking,
    pub seeds: usize,
    /// The model in each other language, by its file's name.
    pub other_models: Vec<(String, Marking)>,
    pub empty: Marking,
    pub wrong: Vec<Wrong>,
    /// The part's id, the check and its title, for each criterion that no wrong solution loses.
    pub untested: Vec<[String; 3]>,
}

pub struct Wrong {
    pub name: String,
    /// From its first comment, such as "a search that never backtracks".
    pub what: String,
    pub marking: Marking,
    /// How it differs from what it states. Marks that were stated for another rubric bind nobody.
    pub complaint: Option<String>,
    /// Whether the complaint is this seed's doing, since it gets what it states on at least half of the other seeds.
    pub is_chance: bool,
    /// Whether it states codes, and loses marks under each.
    loses_as_it_says: bool,
}

impl Wrong {
    fn of(program: &StaffFile, marking: Marking, is_inherited: bool) -> Result<Wrong> {
        let name = format!("{WRONG_FOLDER}/{}", program.name);
        let complaint = complaint(&program.text, &marking).with_context(|| format!("cannot read {name}"))?;
        let complaint = if is_inherited { None } else { complaint };
        let costs =
            |code: &&str| marking.findings.iter().any(|finding| finding.code == *code && finding.lost > Points::ZERO);
        let codes = stated_codes(&program.text);
        let loses_as_it_says = !codes.is_empty() && codes.iter().all(costs);
        let what = description(&program.text).unwrap_or(name.clone());
        Ok(Wrong { what, name, marking, complaint, is_chance: false, loses_as_it_says })
    }

    pub fn is_caught(&self) -> bool {
        self.marking.score() < self.marking.max().share(NEARLY_ALL)
            || self.loses_as_it_says
            || self.marking.score() < self.marking.max() && self.states_a_slip()
    }

    fn states_a_slip(&self) -> bool {
        self.marking.parts.iter().flat_map(|part| &part.cases).all(|case| case.passed())
    }
}

impl Proof {
    pub fn holds(&self) -> bool {
        let as_stated = self.wrong.iter().all(|wrong| wrong.complaint.is_none() || wrong.is_chance);
        let mut models = self.other_models.iter().map(|(_, marking)| marking).chain([&self.model]);
        models.all(|model| model.score() == model.max()) && self.empty.score() == Points::ZERO && as_stated
    }
}

/// One of the markings that a proof takes.
enum Trial {
    OtherSeed(u64),
    OtherModel(Submission),
    Wrong(Submission),
}

/// `reload` gives the same rubric with another seed. `progress` is called after each marking, with how many there are.
pub fn prove(
    compiled: &mut CompiledRubric,
    runner: &Runner,
    reload: impl Fn(u64) -> Result<CompiledRubric> + Sync,
    jobs: usize,
    progress: impl Fn(usize) + Sync,
) -> Result<Proof> {
    model_solution::teach(compiled, runner)?;
    let (compiled, right) = (&*compiled, model_solution::of(compiled)?);
    let (programs, accepted) = (&compiled.rubric.programs, compiled.rubric.languages());
    let is_accepted =
        |program: &&StaffFile| program.is_script() || crate::languages::is_wanted(&program.name, &accepted);
    let wrong_programs: Vec<&StaffFile> = programs.wrong.iter().filter(is_accepted).collect();
    let others: Vec<Submission> = crate::engine::model_solution::others(&compiled.rubric).collect();

    let empty = model_solution::wrong(&StaffFile { name: "empty.py".into(), text: String::new() }, &[])?;
    let mut trials = vec![Trial::Wrong(empty)];
    let other_seeds = || (1..=OTHER_SEEDS).map(|step| compiled.rubric.seed.wrapping_add(step));
    trials.extend(other_seeds().map(Trial::OtherSeed));
    trials.extend(others.iter().cloned().map(Trial::OtherModel));
    for program in &wrong_programs {
        trials.push(Trial::Wrong(model_solution::wrong(program, &programs.model)?));
    }
    let worker = &mut runner.worker();
    let own_seed = model_solution::mark(compiled, worker, &right, Trust::Model)?;
    let mark = |worker: &mut Worker, trial: &Trial| {
        let marking = match trial {
            // A rubric's cases need not be drawable from every seed.
            Trial::OtherSeed(seed) => match reload(*seed) {
                Ok(mut other) if own_seed.score() == own_seed.max() => {
                    model_solution::teach(&mut other, runner)?;
                    Some(model_solution::mark(&other, worker, &right, Trust::Model)?)
                }
                _ => None,
            },
            Trial::OtherModel(model) => Some(model_solution::mark(compiled, worker, model, Trust::Model)?),
            Trial::Wrong(work) => Some(model_solution::mark(compiled, worker, work, Trust::WrongSolution)?),
        };
        progress(trials.len());
        Ok(marking)
    };
    let mut markings = share(&trials, jobs, worker, || Ok(runner.worker()), mark)?.into_iter();
    let empty = markings.next().flatten().context("the empty file was not marked")?;
    let on_seeds: Vec<Marking> = markings.by_ref().take(OTHER_SEEDS as usize).flatten().collect();
    let seeds = 1 + on_seeds.len();
    let marked_model = on_seeds.into_iter().find(|marking| marking.score() < marking.max()).unwrap_or(own_seed);
    let mut markings = markings.flatten();
    let other_models = others.into_iter().map(|model| model.id).zip(&mut markings).collect();
    let judge = |(program, marking)| Wrong::of(program, marking, programs.wrong_are_inherited);
    let mut wrong: Vec<Wrong> = wrong_programs.iter().copied().zip(markings).map(judge).collect::<Result<_>>()?;
    for (wrong, program) in wrong.iter_mut().zip(wrong_programs).filter(|(wrong, _)| wrong.complaint.is_some()) {
        let (work, mut as_stated) = (model_solution::wrong(program, &programs.model)?, 0);
        for mut other in other_seeds().filter_map(|seed| reload(seed).ok()) {
            model_solution::teach(&mut other, runner)?;
            let marking = model_solution::mark(&other, worker, &work, Trust::WrongSolution)?;
            as_stated += u64::from(complaint(&program.text, &marking)?.is_none());
        }
        wrong.is_chance = 2 * as_stated >= OTHER_SEEDS;
    }

    let is_lost = |part: &str, check: &str| {
        let parts = wrong.iter().flat_map(|wrong| &wrong.marking.parts).filter(|marked| marked.id == part);
        parts.flat_map(|part| &part.criteria).any(|criterion| criterion.id == check && criterion.score < criterion.max)
    };
    let criteria =
        marked_model.parts.iter().flat_map(|part| part.criteria.iter().map(move |criterion| (&part.id, criterion)));
    let untested = criteria.filter(|(part, criterion)| !is_lost(part, &criterion.id));
    let untested =
        untested.map(|(part, criterion)| [part, &criterion.id, &criterion.title].map(String::clone)).collect();
    Ok(Proof { model: marked_model, seeds, other_models, empty, wrong, untested })
}

fn description(source: &str) -> Option<String> {
    let comment = source.lines().next().filter(|line| !MARKS.is_match(line))?;
    let comment =
        comment.strip_prefix("//").or(comment.strip_prefix('#').filter(|rest| !rest.starts_with("include")))?;
    let mut letters = comment.trim().trim_end_matches('.').chars();
    Some(letters.next()?.to_lowercase().chain(letters).collect())
}

fn stated_codes(source: &str) -> Vec<&str> {
    let stated = SAYS.captures(source).and_then(|found| found.get(1)).map_or("", |codes| codes.as_str());
    stated.split([',', ' ', '\r']).filter(|code| !code.is_empty()).collect()
}

fn complaint(source: &str, marking: &Marking) -> Result<Option<String>> {
    let stated =
        MARKS.captures(source).context("it needs a line that states its marks, such as \"# marks: 40 to 60\"")?;
    let number = |group: usize| stated.get(group).map_or(&stated[1], |found| found.as_str()).parse::<f64>();
    let (lowest, highest) = (number(1)?, number(2)?);
    ensure!(lowest <= highest, "its marks run from {lowest} down to {highest}");
    if !(lowest..=highest).contains(&marking.score().as_f64()) {
        return Ok(Some(if lowest == highest {
            format!("it states {lowest}")
        } else {
            format!("it states {lowest} to {highest}")
        }));
    }
    let said: Vec<&str> = marking.findings.iter().map(|finding| finding.code.as_str()).collect();
    let unsaid = stated_codes(source).into_iter().find(|code| !said.contains(code));
    Ok(unsaid.map(|code| format!("it is told of {}, and not of {code}", said.join(", "))))
}
