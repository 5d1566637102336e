//! `mazegrade check`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs, thread};

use anstream::adapter::strip_str;
use anyhow::{Context, Result, ensure};

use super::console::{defused, show, tell, warn};
use super::fixing::{Fixes, add_fixes};
use super::options::{Python, RubricChoice, assignment};
use super::practice;
use crate::engine::CompiledRubric;
use crate::files;
use crate::languages;
use crate::report::ci::gradescope::Visibility;
use crate::report::ci::{Preface, classroom50, github, gradescope, junit};
use crate::report::terminal;
use crate::rubric::Rubric;
use crate::rubric::Wanted;
use crate::runner::{self, Runner};
use crate::runtime;
use crate::text::log;
use crate::types::{Graded, Points, Results, Submission};
use crate::{grade, gradebook, intake};

const NOT_PASSED: u8 = 1;

const WATCH_PAUSE: Duration = Duration::from_millis(250);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Mark one file or repository, and say what to fix
///
/// Exits with 0 if the work passes, 1 if it does not, and 2 if it could not be marked.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazegrade check maze.py\n  mazegrade check maze.py --part A --watch\n  \
                        mazegrade check . --min-score 50 --format junit > marks.xml")]
pub struct Args {
    /// A source file, a notebook, a zip, or the folder that holds the work
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    rubric: RubricChoice,
    /// Mark only these parts, such as A or A,B
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    part: Vec<String>,
    /// The least mark that passes [default: full marks]
    #[arg(long, value_name = "N", value_parser = parse_mark)]
    min_score: Option<Points>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// With --format gradescope: when students see the marks and feedback [default: visible]
    #[arg(long, value_enum, value_name = "WHEN")]
    visibility: Option<Visibility>,
    /// With --format gradescope and private mazes: chooses the mazes that feedback shows [default: the public seed]
    #[arg(long, value_name = "N")]
    practice_seed: Option<u64>,
    /// Check again each time that the work is saved, until Ctrl-C
    #[arg(long, conflicts_with_all = ["format", "min_score"])]
    watch: bool,
    #[command(flatten)]
    fixes: Fixes,
    #[command(flatten)]
    python: Python,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
    Github,
    Gradescope,
    Classroom50,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.format != Format::Gradescope {
        ensure!(args.visibility.is_none(), "--visibility needs --format gradescope");
        ensure!(args.practice_seed.is_none(), "--practice-seed needs --format gradescope");
    }
    let outcome = if args.watch { watch(&args) } else { check(&args) };
    outcome.or_else(|error| {
        if runtime::check_interrupt().is_err() {
            return Ok(ExitCode::from(super::INTERRUPTED));
        }
        // The first failure is the one to report, even if the service cannot be told of it.
        let _ = report_failure(args.format, &format!("{error:#}"));
        Err(error)
    })
}

fn check(args: &Args) -> Result<ExitCode> {
    let mut compiled = load(args)?;
    let pass_mark = pass_mark(args.min_score, &compiled.rubric)?;
    let is_empty_folder = fs::read_dir(&args.path).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(!is_empty_folder, "there is nothing to check: the folder {} is empty", args.path.display());
    let work = intake::single(&args.path, &compiled.rubric.wanted())?;
    let runner = args.python.runner(&compiled.rubric)?;
    if args.format == Format::Gradescope && practice::has_private_mazes(&compiled) {
        let mark = check_on_private_mazes(args, compiled, runner, &work)?;
        return Ok(exit_code(mark >= pass_mark));
    }
    grade::model_solution::prepare(&mut compiled, &runner)?;
    let results = for_student(mark(args, &compiled, &runner, &work)?);
    let (graded, preface) = (only(&results)?, preface(&compiled, &results.run.sandbox));
    let passed = graded.score >= pass_mark;
    let text = match args.format {
        Format::Text => defused(&(preface.text() + &terminal::feedback(graded))) + &verdict(args.min_score, passed),
        Format::Json => results_document(&compiled, results.clone(), &preface)?,
        Format::Junit => junit::report(graded, &preface)?,
        Format::Github => {
            add_to_step_summary(&github::summary(graded, &preface))?;
            github::log(graded, &preface, passed, |file| in_repository(&args.path, graded, file))
        }
        Format::Gradescope => json(&gradescope::results(graded, None, &preface, args.visibility.unwrap_or_default()))?,
        Format::Classroom50 => {
            json(&classroom50::result(graded, &preface, jiff::Timestamp::now(), |name| env::var(name).ok())?)?
        }
    };
    // A person may be reading the log and not the document.
    if !matches!(args.format, Format::Text | Format::Github) {
        preface.warning.iter().for_each(|warning| warn(warning));
    }
    print(&text)?;
    Ok(exit_code(passed))
}

/// Prints Gradescope's results, with feedback from practice mazes, and gives the mark from the private ones.
fn check_on_private_mazes(
    args: &Args,
    mut compiled: CompiledRubric,
    runner: Runner,
    work: &Submission,
) -> Result<Points> {
    let load = || practice::load(&args.rubric, &compiled, args.practice_seed, |rubric| keep_parts(rubric, &args.part));
    let practice = (!compiled.rubric.hides_all()).then(load).transpose()?;
    let mut preface = preface(&compiled, &runner.worker().probe()?);
    let secrets = practice::secrets(&args.rubric, &compiled)?;
    let results_file = fs::read_link("/proc/self/fd/1").ok().filter(|path| path.is_file());
    let runner = runner.keeping_secret(&secrets, results_file.as_deref())?;
    if let Some(warning) = &mut preface.warning {
        *warning += " It could neither read the rubric nor change the results.";
        warn(warning);
    }
    // Practice comes first, so that no file or process that has seen a private maze can be there when it runs.
    let practise = |mut practice: CompiledRubric| {
        grade::model_solution::prepare(&mut practice, &runner)?;
        mark(args, &practice, &runner, work)
    };
    let practised = practice.map(practise).transpose()?;
    grade::model_solution::prepare(&mut compiled, &runner)?;
    let results = mark(args, &compiled, &runner, work)?;

    let graded = only(&results)?;
    tell(&format!("For staff only. On the private mazes:\n\n{}", strip_str(&terminal::feedback(graded))));
    let visibility = args.visibility.unwrap_or_default();
    let practised = practised.as_ref().map(only).transpose()?;
    print(&json(&gradescope::results(&graded.for_student(), practised, &preface, visibility))?)?;
    Ok(graded.score)
}

fn exit_code(passed: bool) -> ExitCode {
    if passed { ExitCode::SUCCESS } else { ExitCode::from(NOT_PASSED) }
}

/// `in_force` names the sandbox's protections that hold.
fn preface(compiled: &CompiledRubric, in_force: &[String]) -> Preface {
    let gaps: Vec<&str> = runner::gaps(in_force).collect();
    let warning = format!("The sandbox is partial here, so the work could {}.", gaps.join(", and "));
    Preface { assignment: assignment(compiled), warning: (!gaps.is_empty()).then_some(warning) }
}

/// The same document as results.json, less a private seed.
fn results_document(compiled: &CompiledRubric, mut results: Results, preface: &Preface) -> Result<String> {
    for graded in &mut results.submissions {
        graded.notes.extend(preface.warning.clone());
    }
    if compiled.seed_is_public() {
        return json(&results);
    }
    let mut document = serde_json::to_value(results)?;
    if let Some(run) = document["run"].as_object_mut() {
        run.remove("seed");
    }
    json(&document)
}

/// Whatever `check` prints, the student may read.
fn for_student(mut results: Results) -> Results {
    results.submissions.iter_mut().for_each(|graded| *graded = graded.for_student().into_owned());
    results
}

fn mark(args: &Args, compiled: &CompiledRubric, runner: &Runner, work: &Submission) -> Result<Results> {
    let mut results = grade::one(compiled, runner, work, |raw| match args.fixes.are_wanted(compiled) {
        true => add_fixes((compiled, runner), std::slice::from_ref(work), raw, None, 1),
        false => Ok(()),
    })?;
    grade::unlike_stated(&compiled.rubric, runner).iter().for_each(|difference| warn(difference));
    for graded in &mut results.submissions {
        gradebook::limit_slip(graded, &[]);
        graded.fix.iter_mut().filter(|fix| !fix.policy.shows_edit).for_each(|fix| fix.after = None);
    }
    Ok(results)
}

/// Reading the work again finds every kind of save, on any file system, and ignores files that are not marked.
fn watch(args: &Args) -> Result<ExitCode> {
    let mut compiled = load(args)?;
    let (runner, wanted) = (args.python.runner(&compiled.rubric)?, compiled.rubric.wanted());
    grade::model_solution::prepare(&mut compiled, &runner)?;
    let mut work = intake::single(&args.path, &wanted)?;
    loop {
        let results = for_student(mark(args, &compiled, &runner, &work)?);
        let feedback = preface(&compiled, &results.run.sandbox).text() + &terminal::feedback(only(&results)?);
        let clear = if io::stdout().is_terminal() { CLEAR_SCREEN } else { "" };
        show(&format!("{clear}{feedback}\n"))?;
        tell(&format!(
            "Checked at {}. Save to check again, or press Ctrl-C to stop.",
            jiff::ZonedDateTime::now().strftime("%T")
        ));
        work = next_save(&args.path, &wanted, &work.digest())?;
    }
}

fn next_save(path: &Path, wanted: &Wanted, checked: &str) -> Result<Submission> {
    let mut last_seen = None;
    loop {
        thread::sleep(WATCH_PAUSE);
        runtime::check_interrupt()?;
        // While an editor saves, the file may be missing or half written: wait until two looks agree.
        let work = intake::single(path, wanted).ok();
        let seen = work.as_ref().map(Submission::digest);
        match work {
            Some(work) if seen == last_seen && seen.as_deref() != Some(checked) => return Ok(work),
            _ => last_seen = seen,
        }
    }
}

fn load(args: &Args) -> Result<CompiledRubric> {
    let is_for_a_service = !matches!(args.format, Format::Text | Format::Json);
    if is_for_a_service && let Some(file) = args.rubric.found() {
        ensure!(
            !files::lies_in(Path::new("."), &args.path),
            "{} is among the files that are marked, so the student could have written it. \
             Name the rubric with --rubric",
            file.display()
        );
    }
    args.rubric.load_with(|rubric| keep_parts(rubric, &args.part))
}

pub fn keep_parts(rubric: &mut Rubric, wanted: &[String]) -> Result<()> {
    let ids: Vec<String> = rubric.enabled_parts().iter().map(|(_, part)| part.id.clone()).collect();
    for name in wanted {
        let is_known = ids.iter().any(|id| id.eq_ignore_ascii_case(name.trim()));
        ensure!(is_known, "the rubric has no part {name:?}: its parts are {}", ids.join(", "));
    }
    for part in rubric.parts.values_mut() {
        part.enabled &= wanted.is_empty() || wanted.iter().any(|name| part.id.eq_ignore_ascii_case(name.trim()));
    }
    Ok(())
}

pub fn parse_mark(text: &str) -> Result<Points> {
    let mark = text.parse::<f64>().ok().filter(|mark| *mark >= 0.0).context("a mark is a number, 0 or more")?;
    mark.try_into().map_err(anyhow::Error::msg)
}

pub fn pass_mark(min_score: Option<Points>, rubric: &Rubric) -> Result<Points> {
    let max = rubric.max();
    let pass_mark = min_score.unwrap_or(max);
    ensure!(pass_mark <= max, "nothing can pass --min-score {pass_mark}: full marks are {max}");
    Ok(pass_mark)
}

fn only(results: &Results) -> Result<&Graded> {
    results.submissions.first().context("the work was not marked")
}

fn verdict(min_score: Option<Points>, passed: bool) -> String {
    let verb = if passed { "reaches" } else { "is below" };
    min_score.map(|mark| format!("\nThis {verb} the pass mark of {mark}.\n")).unwrap_or_default()
}

fn report_failure(format: Format, cause: &str) -> Result<()> {
    match format {
        Format::Text | Format::Json | Format::Classroom50 => Ok(()),
        Format::Junit => print(&junit::failure(cause)?),
        Format::Gradescope => print(&json(&gradescope::failure())?),
        Format::Github => print(&github::failure_log(cause)).and(add_to_step_summary(&github::failure_summary(cause))),
    }
}

/// The path that GitHub knows a file by. Lines of a notebook's or a zip's code are in no such file.
fn in_repository(checked: &Path, graded: &Graded, file: &str) -> Option<String> {
    let is_program = graded.sources.first().is_some_and(|program| program.path == file);
    let path = match checked.is_dir() {
        true => checked.join(file),
        false if is_program || intake::is_archive(checked) => checked.to_path_buf(),
        false => checked.with_file_name(file),
    };
    let root = fs::canonicalize(env::var_os("GITHUB_WORKSPACE").unwrap_or(".".into())).ok()?;
    let path = languages::of(&path.to_string_lossy()).is_some().then(|| path.canonicalize())?.ok()?;
    let steps: Option<Vec<&str>> = path.strip_prefix(root).ok()?.iter().map(|step| step.to_str()).collect();
    Some(steps?.join("/"))
}

fn add_to_step_summary(markdown: &str) -> Result<()> {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else { return Ok(()) };
    let append = || fs::File::options().create(true).append(true).open(&path)?.write_all(markdown.as_bytes());
    append().with_context(|| format!("cannot write the step summary {}", path.display()))
}

fn json(document: &impl serde::Serialize) -> Result<String> {
    Ok(log::json(&serde_json::to_string_pretty(document)?) + "\n")
}

/// A closed pipe must not turn work that did not pass into a success.
fn print(text: &str) -> Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}
