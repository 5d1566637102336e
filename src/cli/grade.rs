//! `mazegrade grade`

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::console::{tell, warn};
use super::course::Course;
use super::fixing::{Fixes, add_fixes};
use super::options::{Jobs, Python, RubricChoice};
use super::outcome;
use crate::engine::CompiledRubric;
use crate::grade::{self, Cache, FinalMarks, Grader, MarkedClass, OutFolder, Plan, Regrader, Scope};
use crate::gradebook::{Gradebook, GradingPolicy, adjustments};
use crate::intake;
use crate::rubric::Wanted;
use crate::runner::{self, PROTECTIONS, Runner};
use crate::runtime;
use crate::text::listing_of;
use crate::types::{Evidence, Marking, Provenance, RawMarks, Results, Shard, Submission};

/// Mark a class: a folder or zip of submissions, or a platform's download
///
/// Run it again to go on after a stop, or to regrade: only what changed is marked again.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade grade submissions.zip --rubric rubric.toml --out marks")]
pub struct Args {
    /// The folder or zip that holds the submissions
    input: PathBuf,
    /// Where results.json, grades.csv and the pages go
    #[arg(long, value_name = "DIR", default_value = "marks")]
    pub out: PathBuf,
    #[command(flatten)]
    pub conditions: Conditions,
    #[command(flatten)]
    jobs: Jobs,
    /// Mark only part I of N of the class, for `merge` to join
    #[arg(long, value_name = "I/N", value_parser = grade::parse_shard)]
    shard: Option<Shard>,
    /// Touch these students alone, and keep the others in --out as they were. With one id, INPUT may be their file
    #[arg(long, value_name = "ID,ID", value_delimiter = ',', conflicts_with = "shard")]
    only: Vec<String>,
    /// Mark the work that INPUT holds for these students, even if newer work of theirs has been marked in --out
    #[arg(long, value_name = "ID,ID", value_delimiter = ',', conflicts_with = "shard")]
    replace_newer: Vec<String>,
    /// Remove these students from the results in --out. Otherwise, those whom INPUT lacks are kept
    #[arg(long, value_name = "ID,ID", value_delimiter = ',', conflicts_with = "shard")]
    drop: Vec<String>,
}

impl Args {
    pub fn jobs(&self) -> usize {
        self.jobs.count()
    }
}

// The flags that every shard of a class must share. A doc comment would become the command's summary.
#[derive(clap::Args)]
pub struct Conditions {
    #[command(flatten)]
    pub rubric: RubricChoice,
    #[command(flatten)]
    pub course: Course,
    #[command(flatten)]
    python: Python,
    #[command(flatten)]
    pub fixes: Fixes,
    /// Go on without a whole sandbox. A partial one is kept; a whole one is turned off
    #[arg(long)]
    no_sandbox: bool,
}

impl Conditions {
    pub fn open(&self, out: &Path) -> Result<(CompiledRubric, Gradebook)> {
        let compiled = self.rubric.load()?;
        let gradebook = self.course.open(compiled.file.as_deref(), out)?;
        Ok((compiled, gradebook))
    }
}

/// A class that has been marked and adjusted, and written to its folder.
pub struct Done {
    pub results: Results,
    pub earlier: Option<Results>,
    pub withheld: Vec<String>,
    pub gradebook: Gradebook,
    pub regrader: Regrader,
    /// For a caller that goes on to serve the marking pages.
    pub marked: Option<MarkedClass>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    unless_interrupted(|| {
        let Done { results, earlier, withheld, .. } =
            grade_class(&args, args.conditions.rubric.load()?, Purpose::Grading)?;
        outcome::show(&results, earlier.as_ref(), &withheld, &args.out)
    })
}

pub fn unless_interrupted(work: impl FnOnce() -> Result<()>) -> Result<ExitCode> {
    match work() {
        Err(_) if runtime::check_interrupt().is_err() => {
            tell("Interrupted. What was finished is saved, and the same command goes on from there.");
            Ok(ExitCode::from(super::INTERRUPTED))
        }
        outcome => outcome.map(|()| ExitCode::SUCCESS),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Grading,
    /// Markers who disagree do not stop it, since the marking pages are where they settle that.
    Reviewing,
}

pub fn grade_class(args: &Args, mut compiled: CompiledRubric, purpose: Purpose) -> Result<Done> {
    let (rubric, rubric_file, course) = (&compiled.rubric.clone(), compiled.file.clone(), &args.conditions.course);
    let gradebook = course.open(rubric_file.as_deref(), &args.out)?;
    OutFolder::check_apart(&args.out, &args.input)?;
    let course_files = course.files(rubric_file.as_deref(), &args.out);
    let ours = [&args.out].into_iter().chain(&rubric_file).chain(rubric.staff_paths()).chain(&course_files);
    let secrets: Vec<&Path> = ours.map(PathBuf::as_path).collect();
    let class = read_class(args, &gradebook, &secrets, &rubric.wanted())?;
    let unread = course.unread(rubric_file.as_deref(), &args.out)?;
    if !unread.is_empty() {
        warn(&format!("--adjustments leaves out these markers' files: {}.", listing_of(&unread, 20)));
    }

    let mut runner = args.conditions.python.runner(rubric)?;
    if args.conditions.no_sandbox && runner.worker().probe()?.len() == PROTECTIONS.len() {
        runner = runner.unconfined();
    }
    let waiting = super::console::waiting("Trying the compilers and the model solution");
    grade::require_compilers(rubric, &runner, &class)?;
    waiting.suspend(|| grade::unlike_stated(rubric, &runner).iter().for_each(|difference| warn(difference)));
    grade::model_solution::prepare(&mut compiled, &runner)?;
    drop(waiting);
    let mut grader = Grader::new(&compiled, &runner)?;
    check_sandbox(args, &runner, &grader.protections, &secrets)?;
    if compiled.seed_is_public() {
        tell("The mazes come from the public built-in seed. `mazegrade init` makes a private one.");
    }

    let out = outcome::lock(&args.out)?;
    let (earlier, is_published) = (out.earlier_marks(), out.is_published());
    let scope = Scope {
        input: &args.input,
        title: &rubric.title,
        adjustments: &course.places(rubric_file.as_deref(), &args.out),
        shard: args.shard,
        only: &args.only,
        replace_newer: &args.replace_newer,
        drop: &args.drop,
    };
    let plan = Plan::new(&out, earlier.as_ref(), class, &gradebook, &scope)?;
    plan.warnings.iter().for_each(|warning| warn(warning));
    // Newer work that stands may be in another language than any in the input.
    grade::require_compilers(rubric, &runner, &plan.class)?;
    let run = Provenance { shard: args.shard, ..grader.provenance(String::new()) };
    let cache = Cache::new(&out, &run, &runner);
    let (mut raw, evidence) = mark(args, plan.to_mark(), &mut grader, &cache)?;
    if args.conditions.fixes.are_wanted(&compiled) {
        add_fixes((&compiled, &runner), &plan.class, &mut raw, Some(&cache), args.jobs())?;
    }
    let dropping = outcome::dropping(earlier.as_ref(), plan.class.iter().map(|work| &*work.id));
    let (marked, history) = plan.join(run, (raw, evidence), GradingPolicy::of(rubric, &compiled.codes))?;
    let is_whole = marked.kept.is_empty();
    drop(grader);
    let regrader = Regrader { compiled, runner, cache, jobs: args.jobs() };

    // Markers may have been at work meanwhile.
    let gradebook = course.open(rubric_file.as_deref(), &args.out)?.allowing_disputes(purpose == Purpose::Reviewing);
    let warn_of_dropping = |_: &anyhow::Error| dropping.iter().for_each(|warning| warn(&format!("{warning}.")));
    let mut marked = regrader.with_edits(&marked, &gradebook).inspect_err(warn_of_dropping)?.unwrap_or(marked);
    let FinalMarks { mut results, origin, warnings, withheld } =
        marked.final_marks(&gradebook).inspect_err(warn_of_dropping)?;
    let to_review = (purpose == Purpose::Reviewing).then(|| marked.clone());
    marked.move_evidence_to(&mut results);
    if is_published {
        out.check_none_left_out(&adjustments::files_in(&course.sources(rubric_file.as_deref(), &args.out))?)?;
    }
    warnings.iter().for_each(|warning| warn(warning));
    history.save()?;
    outcome::write(&out, &results, &origin, earlier.as_ref())?;
    if is_whole {
        regrader.cache.keep_only(&Vec::from_iter(marked.class.iter().chain(&marked.edited_work(&gradebook)?)));
    }
    Ok(Done { results, earlier, withheld, gradebook, regrader, marked: to_review })
}

/// With `--only` and one id, the input may be that student's file.
fn read_class(args: &Args, gradebook: &Gradebook, secrets: &[&Path], wanted: &Wanted) -> Result<Vec<Submission>> {
    if let [id] = &args.only[..]
        && args.input.is_file()
        && !intake::is_archive(&args.input)
    {
        return Ok(vec![Submission { id: id.trim().into(), ..intake::single(&args.input, wanted)? }]);
    }
    let intake::Class { submissions, warnings } =
        intake::class(&args.input, secrets, wanted, &|student| gradebook.roster.recognises(student))?;
    warnings.iter().for_each(|warning| warn(warning));
    let (submissions, warnings) = gradebook.share_out(submissions)?;
    warnings.iter().for_each(|warning| warn(warning));
    Ok(submissions)
}

fn check_sandbox(args: &Args, runner: &Runner, in_force: &[String], secrets: &[&Path]) -> Result<()> {
    let mut gaps: Vec<String> = runner::gaps(in_force).map(|act| format!("\n  - {act}")).collect();
    for path in secrets.iter().chain([&args.input.as_path()]) {
        if let Some(root) = runner.exposes(path) {
            gaps.push(format!(
                "\n  - read {}, which lies in {}, a folder that Python or a compiler needs",
                path.display(),
                root.display()
            ));
        }
    }
    let gaps = gaps.concat();
    if args.conditions.no_sandbox {
        warn(&format!("with --no-sandbox, a submission can:{gaps}"));
    } else if !gaps.is_empty() {
        bail!(
            "the sandbox is not whole here. A submission could:{gaps}\n\
             {}\n`mazegrade doctor` says more. To grade all the same, add --no-sandbox.",
            crate::sandbox::ADVICE
        );
    }
    Ok(())
}

/// Takes what is saved, and marks the rest.
fn mark(
    args: &Args,
    work: Vec<&Submission>,
    grader: &mut Grader,
    cache: &Cache,
) -> Result<(Vec<RawMarks>, Vec<Evidence>)> {
    let originals = originals(&work);
    let distinct: Vec<&Submission> = (0..work.len()).filter(|&at| originals[at] == at).map(|at| work[at]).collect();
    let markings = cache.load_or(&distinct, |queue| {
        if queue.len() < distinct.len() {
            tell(&format!("{} already marked and unchanged; {} to mark.", distinct.len() - queue.len(), queue.len()));
        }
        let progress = super::console::progress("Marking", queue.len())?;
        grader.mark_all(queue, cache, args.jobs(), || progress.inc(1))
    })?;
    warn_of_missing(markings.iter().map(|marking| &marking.missing_libraries));
    let mut markings = markings.into_iter();
    let mut marked: Vec<Marking> = Vec::new();
    for (at, original) in originals.into_iter().enumerate() {
        marked.extend(if original == at { markings.next() } else { marked.get(original).cloned() });
    }
    Ok(work.into_iter().zip(marked).map(|(work, marking)| grade::split(work, marking)).collect())
}

/// For each submission, the place of the first copy of it. A group's work is marked once.
fn originals(work: &[&Submission]) -> Vec<usize> {
    let mut first = HashMap::new();
    let key = |work: &Submission| (work.student.handed_as.clone().unwrap_or(work.id.clone()), work.digest());
    work.iter().enumerate().map(|(at, work)| *first.entry(key(work)).or_insert(at)).collect()
}

/// Says once what to install. Each list is one student's.
fn warn_of_missing<'a>(lists: impl Iterator<Item = &'a Vec<String>>) {
    let mut wanted: BTreeMap<&str, usize> = BTreeMap::new();
    lists.flatten().for_each(|library| *wanted.entry(library).or_default() += 1);
    let counted: Vec<String> = wanted.iter().map(|(library, students)| format!("{library:?} ({students})")).collect();
    if !counted.is_empty() {
        warn(&format!(
            "these imports are not installed here, with how many students use each: {}. Install those that your \
             course allows into this Python, and grade again. Some may be files that a student left out.",
            listing_of(&counted, 20)
        ));
    }
}
