//! `mazegrade kit`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::check::{parse_mark, pass_mark};
use super::console::warn;
use super::options::{Python, RubricChoice};
use crate::kit::{Grader, github, gradescope};
use crate::model::Points;
use crate::report::ci::gradescope::Visibility;
use crate::report::plain;
use crate::rubric::{ModelAnswers, PartRubric};
use crate::{files, grade};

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
}

/// Add a workflow and a practice rubric to the template of students' repositories
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade kit github --rubric rubric.toml --out ../student-template")]
struct Github {
    /// The root of the template repository
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A built-in rubric, or the path of a TOML file. Its seed is not copied
    #[arg(long, value_name = "R", default_value = "prg469")]
    rubric: PathBuf,
    /// Chooses the mazes that students practise on [default: the public built-in seed]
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
#[command(after_help = "Example:\n  mazegrade kit gradescope --rubric rubric.toml --visibility after_published")]
struct Gradescope {
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    #[command(flatten)]
    rubric: RubricChoice,
    /// When students see their marks and feedback, which shows the mazes that they failed
    #[arg(long, value_enum, value_name = "WHEN", default_value = "visible")]
    visibility: Visibility,
    #[command(flatten)]
    python: Python,
    #[command(flatten)]
    common: Common,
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

pub fn run(args: Args) -> Result<ExitCode> {
    let next_step = match args.service {
        Service::Github(args) => write_github(args)?,
        Service::Gradescope(args) => write_gradescope(args)?,
        Service::Slurm(args) => super::slurm::write(args)?,
    };
    writeln!(anstream::stdout(), "{}", plain(&next_step))?;
    Ok(ExitCode::SUCCESS)
}

fn write_github(args: Github) -> Result<String> {
    let mut scheme = RubricChoice { rubric: args.rubric.clone(), seed: None }.load()?;
    pass_mark(args.min_score, &scheme.rubric)?;
    let seed = args.practice_seed.or(scheme.public_seed()).unwrap_or_default();
    let gives_seed_away = seed == scheme.rubric.seed && !scheme.seed_is_public();
    ensure!(!gives_seed_away, "--practice-seed is the rubric's private seed, and students would read it");
    let practice = RubricChoice { rubric: args.rubric.clone(), seed: Some(seed) };
    let practice = practice
        .load_with(|rubric| {
            rubric.staff_mazes.clear();
            Ok(())
        })
        .context("the practice seed does not suit the rubric")?;
    let mut rubric = practice.rubric.clone();
    // Where the kit is used there is no model to prove the staff's code with.
    if rubric.parts.values().any(PartRubric::has_staff_code) {
        let runner = args.python.runner(&rubric)?;
        grade::model::prepare(&mut scheme, &runner)?;
        let driven = rubric.parts.values_mut().filter(|part| part.has_staff_code());
        driven.for_each(|part| part.model_answers = Some(ModelAnswers { seed, values: Vec::new() }));
    }
    for (key, inputs) in practice.questions() {
        let answers = grade::model::answers(&practice, &args.python.runner(&rubric)?, &key, &inputs)?;
        let stored = ModelAnswers { seed, values: answers.iter().map(ToString::to_string).collect() };
        rubric.parts.entry(key).and_modify(|part| part.model_answers = Some(stored));
        // A fix is proven on a second seed, for which the kit has no answers.
        rubric.fixes = None;
    }

    let pieces = github::pieces(rubric, args.min_score, args.common.grader("GitHub's Ubuntu", github::GLIBC)?)?;
    let paths: Vec<PathBuf> = pieces.iter().map(|piece| args.out.join(&piece.path)).collect();
    if let Some(file) = &scheme.file {
        let is_replaced = paths.iter().any(|path| lies_in(file, path));
        ensure!(!is_replaced, "the kit would replace {}, the rubric that it is made from", file.display());
    }
    paths.iter().zip(&pieces).try_for_each(|(path, piece)| args.common.check_free(path, &piece.bytes))?;
    paths.iter().zip(&pieces).try_for_each(|(path, piece)| files::write(path, &piece.bytes))?;
    // An earlier kit's program may be too large for a template, or in more pieces.
    let program = args.out.join(github::PROGRAM);
    let earlier = (1..).map(|number| program.with_extension(format!("gz.{number}"))).take_while(|path| path.exists());
    for path in
        earlier.chain([program.clone()]).filter(|path| args.common.force && path.exists() && !paths.contains(path))
    {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }

    if seed == scheme.rubric.seed {
        warn("students will practise on the very mazes that mark them. `mazegrade init` makes a private seed.");
    } else if let Some(file) = scheme.file.as_ref().filter(|file| lies_in(file, &args.out)) {
        warn(&format!("{} holds the seed that marks students: move it out of the template.", file.display()));
    }
    if scheme.rubric.fixtures.is_some() {
        warn("the mazes in the rubric's `fixtures` folder were left out, as students can read the kit.");
    }
    let written: String = paths.iter().map(|path| format!("Wrote {}\n", path.display())).collect();
    Ok(format!(
        "{written}Commit these. Students get the same marks at home with: mazegrade check --rubric {}",
        github::RUBRIC
    ))
}

fn write_gradescope(args: Gradescope) -> Result<String> {
    let is_zip = args.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    ensure!(is_zip, "cannot write {}: the name must end in .zip", args.out.display());
    let mut scheme = args.rubric.load()?;
    if scheme.rubric.programs.code.iter().any(|code| code.path.is_some()) {
        let runner = args.python.runner(&scheme.rubric)?;
        grade::model::prepare(&mut scheme, &runner)?;
    }
    let grader = args.common.grader("Gradescope's Ubuntu 22.04", gradescope::GLIBC)?;
    let zip = gradescope::zip(&scheme.rubric, args.visibility, grader)?;
    args.common.check_free(&args.out, &zip)?;
    files::write(&args.out, zip)?;
    if scheme.seed_is_public() {
        warn("the mazes come from the public built-in seed. `mazegrade init` makes a private one.");
    }
    if scheme.rubric.python.is_none() {
        warn(
            "the image's own Python will mark, which is 3.10 on Ubuntu 22.04, and newer code will lose marks. State yours in the rubric, as in `python = \"3.12\"`.",
        );
    }
    if scheme.rubric.late.is_some() {
        warn("the rubric's late policy does not apply on Gradescope.");
    }
    Ok(format!(
        "Wrote {}. It holds the seed: keep it from students.\n\
         Upload it under Configure Autograder, for an assignment worth {} points.",
        args.out.display(),
        pass_mark(None, &scheme.rubric)?
    ))
}

impl Common {
    fn grader(&self, service: &str, glibc: u32) -> Result<Grader> {
        let grader = Grader::find(self.grader.as_deref())?;
        grader.too_new_for(service, glibc).iter().for_each(|warning| warn(warning));
        Ok(grader)
    }

    fn check_free(&self, path: &Path, contents: &[u8]) -> Result<()> {
        let is_free = self.force || !path.exists() || fs::read(path).is_ok_and(|old| old == contents);
        ensure!(is_free, "{} exists and differs: add --force to replace it", path.display());
        Ok(())
    }
}

fn lies_in(file: &Path, place: &Path) -> bool {
    file.canonicalize().is_ok_and(|file| place.canonicalize().is_ok_and(|place| file.starts_with(place)))
}
