//! `mazegrade report`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::outcome::{lock, show};
use crate::{files, report};

/// Draw the pages, feedback files and grades.csv again from results.json
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade report marks")]
pub struct Args {
    /// The folder that `grade` or `merge` wrote
    dir: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    // Locking would leave files in a folder that is not ours.
    ensure!(args.dir.join(files::RESULTS).is_file(), "there is no {} in {}", files::RESULTS, args.dir.display());
    let _out = lock(&args.dir)?;
    let results = files::read_results(&args.dir)?;
    report::site::write(&results, &args.dir, |_| true)?;
    show(&results, None, &[], &args.dir)
}
