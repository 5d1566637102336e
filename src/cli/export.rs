//! The `export` command.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::console::{tell, warn};
use super::outcome::check_decisions;
use crate::gradebook::{self, Platform, Request};
use crate::text::log;
use crate::{files, report, runtime};

const MOST_POINTS: f64 = 1e6;

/// Print the final marks as a file that a platform's gradebook imports
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mazegrade export marks --to canvas --roster gradebook.csv --out upload.csv --feedback feedback.zip"
)]
pub struct Args {
    /// The folder that `grade` or `merge` wrote
    dir: PathBuf,
    /// Where the marks are going
    #[arg(long, value_enum, value_name = "PLATFORM", ignore_case = true)]
    to: Platform,
    /// The platform's own gradebook export, for its students and its column [default: make a new file]
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// The title of the column that takes the marks, or a part of it
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// What to scale the marks to [default: what the column is out of]
    #[arg(long, value_name = "N", value_parser = points)]
    points: Option<f64>,
    /// Write to this file, not to standard output
    #[arg(long, value_name = "FILE", value_parser = sheet_path)]
    out: Option<PathBuf>,
    /// Also write the students' pages: as the zip that the platform takes back, or into a new folder
    #[arg(long, value_name = "FILE.zip|FOLDER")]
    feedback: Option<PathBuf>,
    /// Put each student's short feedback in Moodle's "Feedback comments", beside any teacher's comment (needs --roster)
    #[arg(long)]
    comments: bool,
    /// Export only these students or groups, and leave the others as they were
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Export only this section (may be repeated)
    #[arg(long, value_name = "NAME")]
    section: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let request = Request {
        platform: args.to,
        gradebook: args.roster.as_deref(),
        column: args.column.as_deref(),
        points: args.points,
        only: &args.only,
        sections: &args.section,
        comment: args.comments.then_some(report::text::feedback),
        feedback: args.feedback.as_deref(),
    };
    if let (Some(Ok(out)), Some(Ok(roster))) =
        (args.out.as_ref().map(std::fs::canonicalize), args.roster.as_ref().map(std::fs::canonicalize))
    {
        ensure!(out != roster, "--out would replace {}, your record of the earlier marks", roster.display());
    }
    crate::grade::wait_until_written(&args.dir)?;
    let results = files::read_results(&args.dir)?;
    let applied = check_decisions(&args.dir, &results)?;
    let export = gradebook::export(&results, &request)?;
    applied.check_students(export.chosen.iter().copied())?;
    for path in args.feedback.iter().chain(&args.out) {
        files::remove_abandoned_beside(path);
    }
    if let Some(feedback_archive) = &export.feedback {
        // Ctrl-C becomes an error, so that the pages which were written so far are removed.
        runtime::listen_for_interrupt();
        let written = feedback_archive.write(|graded| {
            runtime::check_interrupt()?;
            report::site::student_page(graded, &results.run)
        });
        if written.is_err() && runtime::check_interrupt().is_err() {
            tell("Interrupted. Nothing was written.");
            return Ok(ExitCode::from(super::INTERRUPTED));
        }
        written?;
    }
    match &args.out {
        Some(path) => files::write(path, &export.text)?,
        // Not through anstream, which would strip characters from the students' names.
        None => std::io::stdout().write_all(log::text(&export.text).as_bytes())?,
    }
    export.warnings.iter().for_each(|warning| warn(warning));
    tell(&export.summary);
    if let Some(feedback_archive) = &export.feedback {
        tell(&format!(
            "Pages of feedback in {}: {}. {}",
            feedback_archive.path.display(),
            feedback_archive.pages.len(),
            feedback_archive.advice
        ));
    }
    Ok(ExitCode::SUCCESS)
}

/// A slip on the command line must not write over the results or a rubric. Blackboard calls its text files .xls.
fn sheet_path(text: &str) -> Result<PathBuf> {
    let is_sheet = [".csv", ".tsv", ".txt", ".xls"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    ensure!(is_sheet, "the file's name must end in .csv, .tsv, .txt or .xls");
    Ok(text.into())
}

fn points(text: &str) -> Result<f64> {
    let points: f64 = text.parse()?;
    ensure!((0.01..=MOST_POINTS).contains(&points), "a column is out of 0.01 to {MOST_POINTS} points");
    Ok(points)
}
