//! `mazegrade publish`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::console::warn;
use super::outcome::{check_decisions, lock};
use crate::text::{listing_of, plain, who};
use crate::types::Graded;
use crate::{files, grade};

/// Freeze the marks, so that only new work or a new decision changes one
///
/// From then on, `grade` into this folder lists what a change of rubric, seed, Python or grader would have done, and
/// does not do it. Nothing is sent anywhere: `export` makes the file for your platform.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade publish marks")]
pub struct Args {
    /// The folder that `grade`, `review` or `merge` wrote
    dir: PathBuf,
    /// Unfreeze them, so that the next `grade` changes whatever differs
    #[arg(long)]
    undo: bool,
}

pub fn run(args: Args) -> Result<()> {
    let dir = plain(&args.dir.to_string_lossy());
    // Locking would leave files in a folder that is not ours.
    ensure!(args.dir.join(files::RESULTS).is_file(), "there is no {} in {dir}", files::RESULTS);
    if args.undo {
        lock(&args.dir)?.unpublish()?;
        writeln!(anstream::stdout(), "The marks in {dir} are no longer frozen. The next `grade` may change any.")?;
        return Ok(());
    }
    grade::wait_until_written(&args.dir)?;
    let out = lock(&args.dir)?;
    let results = files::read_results(&args.dir)?;
    let ids = results.submissions.iter().map(|graded| &*graded.id);
    check_decisions(&args.dir, &results)?
        .check_students(ids.chain(results.without_work().map(|absent| &*absent.id)))?;
    out.publish(&results)?;
    let mention = |what: &str, applies: fn(&Graded) -> bool| {
        let names: Vec<String> = results
            .submissions
            .iter()
            .filter(|graded| applies(graded))
            .map(|graded| who(&graded.id, &graded.student))
            .collect();
        if !names.is_empty() {
            warn(&format!("{what}: {}.", listing_of(&names, 20)));
        }
    };
    mention("Unfinished, so `export` leaves them out until their hand marks are in", |graded| graded.unfinished);
    mention("Still flagged for review", |graded| graded.needs_review);
    let finished = results.submissions.iter().filter(|graded| !graded.unfinished).count();
    writeln!(
        anstream::stdout(),
        "Published {finished} of {} marks in {dir}. Only new work or a new decision changes one now.",
        results.submissions.len()
    )?;
    Ok(())
}
