//! The `init` command.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::console::warn;
use super::handout;
use super::options::{Python, RubricChoice};
use crate::files;
use crate::gradebook::adjustments;
use crate::languages::{self, Language};
use crate::report::plain;
use crate::rubric::StaffFile;
use crate::rubric::built_in::{BUILT_IN, RUBRIC_FILE};
use crate::rubric::copying::{self, Offer};

/// Results hold the seed, and some readers of JSON round a number that has more bits than this.
const SEED_BITS: u32 = 53;

/// Start an assignment's folder, from a built-in assignment or an example
///
/// With --from, the folder gets a rubric with a private seed, a model solution, wrong solutions, a handout and starter
/// code. Inside it, no command needs --rubric.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazegrade init --list\n  mazegrade init my-maze --from shortest-path --language java"
)]
pub struct Args {
    /// The folder, which is made if need be [default: the current one]
    dir: Option<PathBuf>,
    /// List what --from takes, and write nothing
    #[arg(long, exclusive = true)]
    list: bool,
    /// Copy this assignment whole, to change as you like
    #[arg(long, value_name = "NAME", value_parser = names(), conflicts_with = "rubric")]
    from: Option<String>,
    /// With --from: the one language that students write in (python, c, c++ or java)
    #[arg(long, value_name = "NAME", value_parser = language, requires = "from")]
    language: Option<&'static dyn Language>,
    /// Without --from: write only a rubric, which extends this built-in one
    #[arg(long, value_name = "NAME", default_value = BUILT_IN[0], value_parser = BUILT_IN)]
    rubric: String,
    /// The seed that chooses the mazes. Give two classes the same one for the same mazes [default: a new, random one]
    #[arg(long, value_parser = clap::value_parser!(u64).range(..1 << SEED_BITS))]
    seed: Option<u64>,
    #[command(flatten)]
    python: Python,
}

fn names() -> PossibleValuesParser {
    let described =
        |offer: Offer| PossibleValue::new(offer.name).help(format!("{} ({})", offer.summary, in_words(&offer)));
    PossibleValuesParser::new(copying::offers().into_iter().map(described))
}

fn language(name: &str) -> Result<&'static dyn Language> {
    languages::named(name).context("choose python, c, c++ or java")
}

fn in_words(offer: &Offer) -> String {
    offer.languages.iter().map(|language| language.name()).collect::<Vec<_>>().join(", ")
}

fn list() -> String {
    let entry = |offer: Offer| format!("  {:<17} {}\n  {:<17} {}\n", offer.name, offer.summary, "", in_words(&offer));
    let entries: String = copying::offers().into_iter().map(entry).collect();
    format!("Copy one of these with: mazegrade init DIR --from NAME\n\n{entries}")
}

pub fn private_seed() -> Result<u64> {
    Ok(getrandom::u64().map_err(anyhow::Error::msg).context("cannot draw a seed")? >> (u64::BITS - SEED_BITS))
}

pub fn run(args: Args) -> Result<()> {
    let mut out = anstream::stdout();
    if args.list {
        return Ok(write!(out, "{}", list())?);
    }
    let offer = copying::offers().into_iter().find(|offer| args.from.as_deref() == Some(offer.name));
    if let Some((offer, language)) = offer.as_ref().zip(args.language) {
        ensure!(
            offer.languages.contains(&language),
            "{} is not in {language}: choose from {}",
            offer.name,
            in_words(offer)
        );
    }
    let seed = args.seed.map_or_else(private_seed, Ok)?;
    let mut new = match &args.from {
        Some(name) => copying::copy(name, seed, args.language)?,
        None => copying::edition(&args.rubric, seed)?,
    };
    new.push(StaffFile { name: adjustments::FILE_NAME.into(), text: adjustments::TEMPLATE.into() });
    let path = |name: &str| args.dir.clone().unwrap_or_default().join(name);
    for path in new.iter().map(|file| path(&file.name)) {
        ensure!(path.symlink_metadata().is_err(), "{} exists already, so nothing was written", path.display());
    }
    new.iter().try_for_each(|file| files::write(&path(&file.name), &file.text))?;

    let [rubric, adjustments] = [RUBRIC_FILE, adjustments::FILE_NAME].map(|name| plain(&path(name).to_string_lossy()));
    writeln!(out, "Wrote {rubric}. Its seed chooses the mazes, so keep it from students.")?;
    writeln!(out, "Wrote {adjustments}, for extensions and changed marks.")?;
    if args.from.is_none() {
        writeln!(out, "It marks the built-in assignment {}. Is yours more like another?\n\n{}", args.rubric, list())?;
        return Ok(writeln!(out, "Next, in that folder:\n  mazegrade grade submissions.zip")?);
    }
    if new.iter().any(copying::is_model) {
        writeln!(out, "Wrote the model solution beside them, and wrong solutions with their marks in wrong/.")?;
    } else {
        writeln!(out, "The model and the wrong solutions are those of the built-in assignment that it extends.")?;
    }
    let choice = RubricChoice { rubric: Some(path(RUBRIC_FILE)), seed: None };
    match handout::write(&choice, &args.python, &path(""), false) {
        Ok(written) => write!(out, "{}", plain(&written))?,
        Err(error) => {
            warn(&format!("{error:#}\nOnce that is put right, `mazegrade handout` writes the handout and starter/."))
        }
    }
    let next = ["rubric check", "handout  # again, whenever you change the rubric", "review submissions.zip"];
    Ok(writeln!(out, "\nNext, in that folder:{}", next.map(|command| format!("\n  mazegrade {command}")).concat())?)
}
