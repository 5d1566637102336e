//! `mazegrade kit`

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::check::{parse_mark, pass_mark};
use super::console::warn;
use super::init::private_seed;
use super::options::{Python, RubricChoice, assignment};
use super::{handout, practice};
use crate::engine::CompiledRubric;
use crate::kit::{self, GraderSource, Piece, github, gradescope, students};
use crate::languages::Interpreter;
use crate::report::ci::gradescope::Visibility;
use crate::report::plain;
use crate::rubric::built_in::PRACTICE_FILE;
use crate::types::{Points, Version};
use crate::{builtin, files, grade};

/// A rubric's cases cannot be drawn from every seed.
const MOST_DRAWS: usize = 20;

/// Write the files that run mazegrade on another service
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade kit github --rubric rubric.toml --out ../student-template")]
pub struct Args {
    #[command(subcommand)]
    service: Service,
}

#[derive(clap::Subcommand)]
enum Service {
    Github(Github),
    Gradescope(Gradescope),
    Slurm(super::slurm::Args),
    Wheel(Wheel),
}

/// Add a workflow, a practice rubric, the handout and the starter code to the template of students' repositories
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade kit github --rubric rubric.toml --out ../student-template")]
struct Github {
    /// The root of the template repository
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A built-in rubric, or the path of a TOML file. Its seed is not copied [default: rubric.toml in this folder, or
    /// else prg469]
    #[arg(long, value_name = "R")]
    rubric: Option<PathBuf>,
    /// Chooses the mazes that students practise on [default: the public seed, unless it draws a maze that counts]
    #[arg(long, value_name = "N")]
    practice_seed: Option<u64>,
    /// The least mark that gets a green tick [default: full marks]
    #[arg(long, value_name = "N", value_parser = parse_mark)]
    min_score: Option<Points>,
    #[command(flatten)]
    python: Python,
    #[command(flatten)]
    common: Common,
}

/// Write an autograder zip for Gradescope
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade kit gradescope --rubric rubric.toml")]
struct Gradescope {
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    #[command(flatten)]
    rubric: RubricChoice,
    /// When students see their marks and feedback
    #[arg(long, value_enum, value_name = "WHEN", default_value = "visible")]
    visibility: Visibility,
    /// Chooses the mazes that feedback shows [default: the public seed, unless it draws a maze that counts]
    #[arg(long, value_name = "N")]
    practice_seed: Option<u64>,
    /// The memory of the container that you choose on Gradescope. The rubric's limits are lowered to fit it
    #[arg(long, value_name = "MB", default_value_t = gradescope::CONTAINER_MB, value_parser = clap::value_parser!(u32).range(384..))]
    container_mb: u32,
    #[command(flatten)]
    python: Python,
    #[command(flatten)]
    common: Common,
}

/// Copy a wheel for students, without the model solutions that the program holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade kit wheel mazegrade-0.1.0-py3-none-win_amd64.whl --out for-students")]
struct Wheel {
    /// A wheel of mazegrade for Linux or Windows
    wheel: PathBuf,
    /// The folder for the copy
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(clap::Args)]
struct Common {
    /// mazegrade for Linux on x86-64: a program, a wheel, or a wheel's URL [default: carry this program]
    #[arg(long, value_name = "FILE|URL")]
    grader: Option<PathBuf>,
    /// Replace files that differ
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    let next_step = match args.service {
        Service::Github(args) => write_github(args)?,
        Service::Gradescope(args) => write_gradescope(args)?,
        Service::Slurm(args) => super::slurm::write(args)?,
        Service::Wheel(args) => write_wheel(args)?,
    };
    writeln!(anstream::stdout(), "{}", plain(&next_step))?;
    Ok(())
}

fn write_github(args: Github) -> Result<String> {
    let choice = RubricChoice { rubric: args.rubric.clone(), seed: None };
    let mut compiled = choice.load()?;
    for secret in practice::secrets(&choice, &compiled)?.iter().chain(&compiled.file) {
        ensure!(
            !files::lies_in(secret, &args.out),
            "{} lies in the template, where students would read it. Keep the rubric, its mazes and its solutions \
             outside {}",
            secret.display(),
            args.out.display()
        );
    }
    let practice = practice::load(&choice, &compiled, args.practice_seed, |_| Ok(()))?;
    pass_mark(args.min_score, &practice.rubric)?;
    let practice_marks = practice.rubric.max();
    let rubric = practice::to_give(&mut compiled, &practice, &args.python)?;

    let mut pieces = github::pieces(rubric, args.min_score, args.common.grader("GitHub's Ubuntu", github::GLIBC)?)?;
    // A template's own handout and starter code stay, unless the assignment's folder has some to take their place.
    let is_new = |piece: &Piece| !compiled.rubric.programs.starter.is_empty() || !args.out.join(&piece.path).exists();
    pieces.extend(handout::pieces(&compiled, practice, &args.python)?.into_iter().filter(is_new));
    let paths: Vec<PathBuf> = pieces.iter().map(|piece| args.out.join(&piece.path)).collect();
    let written = kit::write(&pieces, &args.out, args.common.force)?;
    // An earlier kit's program may be too large for a template, or in more pieces.
    let program = args.out.join(github::PROGRAM);
    let earlier = (1..).map(|number| program.with_extension(format!("gz.{number}"))).take_while(|path| path.exists());
    for path in
        earlier.chain([program.clone()]).filter(|path| args.common.force && path.exists() && !paths.contains(path))
    {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }

    if compiled.rubric.hides_any() {
        warn(&format!("what is hidden was left out, so students practise for {} of the marks.", practice_marks));
    }
    if compiled.rubric.fixtures.is_some() {
        warn("the mazes in the rubric's `fixtures` folder were left out, as students can read the kit.");
    }
    Ok(format!(
        "{written}The assignment is {}.\n\
         Commit these. Students get the same marks at home with `mazegrade check`, which finds {PRACTICE_FILE}.",
        assignment(&compiled)
    ))
}

fn write_gradescope(args: Gradescope) -> Result<String> {
    let is_zip = args.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    ensure!(is_zip, "cannot write {}: the name must end in .zip", args.out.display());
    let mut compiled = args.rubric.load_with(|rubric| gradescope::fit_memory(rubric, args.container_mb))?;
    let is_practice = compiled.file.as_ref().is_some_and(|file| file.ends_with(PRACTICE_FILE));
    ensure!(
        !is_practice && !practice::stores_answers(&compiled.rubric),
        "this is a practice rubric, whose mazes students know: name your own with --rubric"
    );
    let mut notes = String::new();
    if compiled.seed_is_public() {
        ensure!(args.rubric.seed.is_none(), "--seed is the public one, from which students can work out the mazes");
        compiled = with_private_seed(&compiled, gradescope::seed_in(&args.out))?;
        notes += &format!(
            "The rubric's seed is public, so the kit has a private one. To mark on its mazes, add --seed {}.\n",
            compiled.rubric.seed
        );
    }
    let practice_seed = match compiled.rubric.hides_all() {
        true => compiled.public_seed().unwrap_or_default(),
        false => practice::load(&args.rubric, &compiled, args.practice_seed, |_| Ok(()))?.rubric.seed,
    };
    if compiled.rubric.programs.code.iter().any(|code| code.path.is_some()) {
        let runner = args.python.runner(&compiled.rubric)?;
        grade::model_solution::prepare(&mut compiled, &runner)?;
    }
    if compiled.rubric.python.is_none() {
        let version = python_for_gradescope(&args.python)?;
        notes += &format!("It marks with Python {version}. To choose another, set `python` in the rubric.\n");
        compiled.rubric.python = Some(version);
    }
    let grader = args.common.grader("Gradescope's Ubuntu 22.04", gradescope::GLIBC)?;
    let options = gradescope::Options { visibility: args.visibility, practice_seed };
    let zip = gradescope::zip(&compiled.rubric, &options, grader)?;
    files::check_free(&args.out, &zip, args.common.force)?;
    files::write(&args.out, zip)?;
    if compiled.rubric.late.is_some() {
        warn("the rubric's late policy does not apply on Gradescope.");
    }
    Ok(format!(
        "Wrote {}, for {}. It holds the seed: keep it from students.\n{notes}\
         A submission may use {} MB, which fits a container of {} MB.\n\
         Upload it under Configure Autograder, for an assignment worth {} points.",
        args.out.display(),
        assignment(&compiled),
        compiled.rubric.limits.memory_mb,
        args.container_mb,
        pass_mark(None, &compiled.rubric)?
    ))
}

/// The seed of an `earlier` kit is kept, so that writing the kit again moves nobody's mark.
fn with_private_seed(compiled: &CompiledRubric, earlier: Option<u64>) -> Result<CompiledRubric> {
    let mut seeds = Vec::from_iter(earlier.filter(|seed| Some(*seed) != compiled.public_seed()));
    for _ in 0..MOST_DRAWS {
        seeds.push(private_seed()?);
    }
    let reseeded = seeds.into_iter().find_map(|seed| builtin::reseeded(compiled, seed).ok());
    reseeded.context("no private seed that was drawn suits the rubric: choose one with --seed")
}

/// The Python that marks on this machine, unless the image's is newer. In an older one, correct code may not parse.
fn python_for_gradescope(python: &Python) -> Result<Version> {
    let here = Interpreter::find(python.python.as_deref(), None)?.version;
    Ok(Version(here.max(gradescope::PYTHON).into()))
}

fn write_wheel(args: Wheel) -> Result<String> {
    let name = args.wheel.file_name().unwrap_or_default().to_string_lossy();
    let copy = || students::wheel(&name, fs::File::open(&args.wheel)?);
    let copy = copy().with_context(|| format!("cannot copy {} for students", args.wheel.display()))?;
    let path = args.out.join(&copy.path);
    files::write(&path, &copy.bytes)?;
    Ok(format!("Wrote {}. It holds no model solution, so students may have it.", path.display()))
}

impl Common {
    fn grader(&self, service: &str, glibc: u32) -> Result<GraderSource> {
        let grader = GraderSource::find(self.grader.as_deref())?;
        grader.too_new_for(service, glibc).iter().for_each(|warning| warn(warning));
        Ok(grader)
    }
}
