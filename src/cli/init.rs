//! The `init` command.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::gradebook::adjustments;
use crate::report::plain;
use crate::rubric::built_in::{BUILT_IN, RUBRIC_FILE};
use crate::rubric::{StaffFile, starter};

/// Start a course folder: a commented rubric with a private seed, and an empty adjustments file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazegrade init maze-2026\n  mazegrade init my-maze --from shortest-path")]
pub struct Args {
    /// The folder, which is made if need be [default: the current one]
    dir: Option<PathBuf>,
    /// The built-in assignment to set, with changes or without
    #[arg(long, value_name = "NAME", default_value = BUILT_IN[0], value_parser = BUILT_IN)]
    rubric: String,
    /// Copy a built-in assignment whole, with its model solution and wrong solutions, to make another of it
    #[arg(long, value_name = "NAME", value_parser = BUILT_IN, conflicts_with = "rubric")]
    from: Option<String>,
}

/// It has 53 bits, which every reader of JSON keeps exactly.
pub fn private_seed() -> Result<u64> {
    Ok(getrandom::u64().map_err(anyhow::Error::msg).context("cannot draw a seed")? >> 11)
}

pub fn run(args: Args) -> Result<()> {
    let seed = private_seed()?;
    let mut new =
        args.from.as_ref().map_or_else(|| starter::edition(&args.rubric, seed), |name| starter::copy(name, seed))?;
    new.push(StaffFile { name: adjustments::FILE_NAME.into(), text: adjustments::TEMPLATE.into() });
    let path = |name: &str| args.dir.clone().unwrap_or_default().join(name);
    for path in new.iter().map(|file| path(&file.name)) {
        ensure!(path.symlink_metadata().is_err(), "{} exists already, so nothing was written", path.display());
    }
    new.iter().try_for_each(|file| files::write(&path(&file.name), &file.text))?;

    let [rubric, adjustments] = [RUBRIC_FILE, adjustments::FILE_NAME].map(|name| plain(&path(name).to_string_lossy()));
    let mut out = anstream::stdout();
    writeln!(out, "Wrote {rubric}. Its seed chooses the mazes, so keep it from students.")?;
    writeln!(out, "Wrote {adjustments}, for extensions and changed marks.")?;
    if args.from.is_some() {
        writeln!(out, "Wrote the model solution beside them, and wrong solutions with their marks in wrong/.")?;
    }
    writeln!(out, "\nNext, in that folder:")?;
    if args.from.is_some() {
        writeln!(out, "  mazegrade rubric check")?;
    }
    writeln!(out, "  mazegrade grade submissions.zip --out marks")?;
    Ok(())
}
