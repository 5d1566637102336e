//! The `similar` command.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::console::{show, tell, warn};
use super::options::RubricChoice;
use crate::gradebook::Classlist;
use crate::similar::{self, Comparison, Starter};
use crate::text::log;
use crate::{files, intake, languages};

const SHORTLIST: usize = 25;

/// Rank pairs of submissions by the code that they share
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade similar submissions.zip --starter mazeGen.py --page similar.html")]
pub struct Args {
    /// A folder or zip of submissions
    input: PathBuf,
    /// A file or folder of code that the whole class was given, to leave out (may be repeated)
    #[arg(long, value_name = "FILE")]
    starter: Vec<PathBuf>,
    /// The assignment, whose starter code and staff files are left out [default: rubric.toml in this folder, if any]
    #[arg(long, value_name = "R")]
    rubric: Option<PathBuf>,
    /// The class list, which gives the names. With a `group` column, partners are not reported
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// Who is in which group, as for `grade`
    #[arg(long, value_name = "CSV")]
    groups: Option<PathBuf>,
    /// How to print the ranking
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// How many pairs to show [default: 25, or no limit in JSON]
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// Write a page, for instructors only, with the top pairs side by side
    #[arg(long, value_name = "FILE", value_parser = page_path)]
    page: Option<PathBuf>,
    /// Lay the class out in a new folder for Dolos, JPlag and MOSS; nothing is uploaded
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: Args) -> Result<()> {
    let mut starter = Starter::default();
    args.starter.iter().try_for_each(|path| starter.read(path))?;
    let choice = RubricChoice { rubric: args.rubric.clone(), seed: None };
    if choice.rubric.is_some() || choice.found().is_some() {
        let programs = choice.load()?.rubric.programs;
        let staff_files = programs.code.iter().filter(|code| code.is_supplied()).map(|code| &code.file);
        for file in programs.starter.iter().chain(staff_files) {
            languages::of(&file.name).into_iter().for_each(|language| _ = starter.add(Some(language), &file.text));
        }
    }
    let ignore: Vec<&Path> =
        args.starter.iter().chain(&args.page).chain(&args.roster).chain(&args.groups).map(PathBuf::as_path).collect();
    let roster = Classlist::open(args.roster.as_deref(), args.groups.as_deref())?;
    let mut class = intake::distinct_work(&args.input, &ignore, &|student| roster.recognises(student))?;
    roster.name_senders(&mut class.submissions);
    class.warnings.iter().chain(&roster.warnings).for_each(|warning| warn(warning));

    if let Some(folder) = &args.export {
        ensure!(
            !files::lies_in(folder, &args.input),
            "cannot export to {}: inside the class, it would be taken for a student's work",
            folder.display()
        );
        similar::export(folder, &class.submissions, &starter)?;
        tell(&format!("Laid out for Dolos, JPlag and MOSS in {}. Nothing was uploaded.", folder.display()));
    }
    let comparison = Comparison::new(&class.submissions, &starter);
    let top = |default| args.top.map_or(default, NonZeroUsize::get);
    if let Some(path) = &args.page {
        files::write(path, comparison.page(top(SHORTLIST))?)?;
        tell(&format!("Wrote {}. It holds students' code: keep it from the class.", path.display()));
    }
    let mut listing = Vec::new();
    match args.format {
        Format::Text => comparison.write_text(top(SHORTLIST), &mut listing)?,
        Format::Json => comparison.write_json(top(usize::MAX), &mut listing)?,
    }
    let listing = String::from_utf8(listing)?;
    show(&if matches!(args.format, Format::Json) { log::json(&listing) } else { listing })?;
    Ok(())
}

/// A slip on the command line must not write the page over a program.
fn page_path(text: &str) -> Result<PathBuf> {
    ensure!(text.to_lowercase().ends_with(".html"), "the page's name must end in .html");
    Ok(text.into())
}
