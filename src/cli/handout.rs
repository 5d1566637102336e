//! `mazegrade handout`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::console::{show, warn};
use super::options::{Python, RubricChoice};
use super::practice;
use crate::engine::CompiledRubric;
use crate::files;
use crate::grade::model_solution;
use crate::handout::{self, Document};
use crate::kit::{self, Piece, github};
use crate::report::plain;
use crate::rubric::built_in::{self, HANDOUT_FILE, PRACTICE_FILE};
use crate::rubric::{STARTER_FOLDER, StaffFile, read_sources};

const MOST_BYTES: u64 = 1 << 20;

/// Write handout.md and starter/ from the rubric, to give to students
///
/// Your own words at the top of handout.md are kept, and so is starter code that you have changed. starter/ also gets
/// a practice rubric, so that students can run `mazegrade check` in it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade handout")]
pub struct Args {
    #[command(flatten)]
    rubric: RubricChoice,
    /// The folder to write in [default: the rubric's, or else this one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace starter code that you have changed
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    python: Python,
}

pub fn run(args: Args) -> Result<()> {
    let folder = args.out.clone().map_or_else(|| args.rubric.load().map(|compiled| folder_of(&compiled).into()), Ok)?;
    Ok(show(&plain(&write(&args.rubric, &args.python, &folder, args.force)?))?)
}

fn folder_of(compiled: &CompiledRubric) -> &Path {
    compiled.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
}

/// Gives the lines that say what was written.
pub fn write(choice: &RubricChoice, python: &Python, folder: &Path, force: bool) -> Result<String> {
    let choice = &RubricChoice { rubric: Some(choice.source().into()), ..*choice };
    let mut compiled = choice.load()?;
    ensure!(!practice::stores_answers(&compiled.rubric), "this is a practice rubric: name your own with --rubric");
    let (file, starter) = (folder.join(HANDOUT_FILE), folder.join(STARTER_FOLDER));
    let document = document_in(folder, &compiled)?;
    let old = if starter.is_dir() { read_sources(&starter)? } else { Vec::new() };
    let is_replaced = force || document.wrote(&old);

    let practice = practice::load(choice, &compiled, None, |_| Ok(()))?;
    let mut pieces = github::practice_pieces(practice::to_give(&mut compiled, &practice, python)?)?;
    let code = if is_replaced { handout::starter(&practice.rubric) } else { old.clone() };
    let made = page(&compiled, practice, &code, python);
    if is_replaced {
        for path in old.iter().map(|file| starter.join(&file.name)) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        pieces.extend(code.iter().map(|file| Piece::new(&file.name, &*file.text)));
    }
    kit::write(&pieces, &starter, true)?;
    let written = is_replaced.then(|| read_sources(&starter)).transpose()?;
    files::write(&file, document.text(&compiled.rubric.title, &made, written.as_deref()))?;
    let kept =
        if is_replaced { "" } else { "You have changed the starter code, so it was kept. --force writes it afresh.\n" };
    Ok(format!("Wrote {} and {}, to give to students.\n{kept}", file.display(), starter.join("").display()))
}

/// A built-in assignment's own words serve until the folder has a handout.
fn document_in(folder: &Path, compiled: &CompiledRubric) -> Result<Document> {
    let file = folder.join(HANDOUT_FILE);
    Ok(match file.exists() {
        true => Document::parse(&files::read_text(&file, MOST_BYTES)?),
        false => built_in_document(compiled),
    })
}

fn built_in_document(compiled: &CompiledRubric) -> Document {
    Document::parse(built_in::text(&compiled.rubric.assignment, HANDOUT_FILE).unwrap_or_default())
}

fn page(compiled: &CompiledRubric, mut practice: CompiledRubric, code: &[StaffFile], python: &Python) -> String {
    // Only the first cases are shown.
    practice.rubric.challenge = Some(0);
    let mut run_model = || {
        let (model, runner) = (model_solution::of(&practice)?, python.runner(&practice.rubric)?);
        model_solution::teach(&mut practice, &runner)?;
        model_solution::transcribe(&practice, &runner, &model)
    };
    let examples = run_model().inspect_err(|error| warn(&format!("the handout has no worked examples: {error:#}")));
    handout::page(compiled, code, &examples.unwrap_or_default(), &format!("mazegrade check --rubric {PRACTICE_FILE}"))
}

/// The handout and the starter code, for a kit. Both are made afresh, except for what the staff wrote.
pub fn pieces(compiled: &CompiledRubric, practice: CompiledRubric, python: &Python) -> Result<Vec<Piece>> {
    let document = match &compiled.file {
        Some(_) => document_in(folder_of(compiled), compiled)?,
        None => built_in_document(compiled),
    };
    let own = &compiled.rubric.programs.starter;
    let code = if document.wrote(own) { handout::starter(&practice.rubric) } else { own.clone() };
    let text = document.for_students(&compiled.rubric.title, &page(compiled, practice, &code, python));
    Ok(code.into_iter().map(|file| Piece::new(file.name, file.text)).chain([Piece::new(HANDOUT_FILE, text)]).collect())
}

/// Whether the rubric or the model has been changed since the handout beside them was written.
pub fn is_behind(compiled: &CompiledRubric) -> bool {
    let changed = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    let practice = folder_of(compiled).join(STARTER_FOLDER).join(PRACTICE_FILE);
    let mut sources = compiled.file.iter().chain(&compiled.rubric.programs.model_path);
    changed(&practice).is_some_and(|written| sources.any(|source| changed(source) > Some(written)))
}
