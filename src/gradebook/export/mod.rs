//! Writes final marks as a file that a platform's gradebook imports, and feedback as a zip that it takes back.

mod comments;
mod composing;
mod feedback;
mod feedback_archive;
mod filling;
mod marks;
mod moodle;
mod trimming;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::MOST_NAMED;
use super::platform::Platform;
use crate::text::listing_of;
use crate::types::{Graded, Points, Results};
pub use feedback_archive::FeedbackArchive;
use marks::Mark;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub platform: Platform,
    /// The instructor's exported file. Without one, a new file is made.
    pub gradebook: Option<&'a Path>,
    pub column: Option<&'a str>,
    /// What the column is out of, in place of what the file says.
    pub points: Option<f64>,
    /// The students or groups to export, if not all.
    pub only: &'a [String],
    pub sections: &'a [String],
    /// Gives the text for Moodle's comment box, if that is wanted.
    pub comment: Option<fn(&Graded) -> String>,
    /// The zip or folder for the students' pages.
    pub feedback: Option<&'a Path>,
}

#[derive(Default)]
pub struct Export<'a> {
    pub text: String,
    /// How many marks went to which column.
    pub summary: String,
    pub warnings: Vec<String>,
    pub feedback: Option<FeedbackArchive<'a>>,
    /// The ids of the students whom `--only` and `--section` chose.
    pub chosen: Vec<&'a str>,
}

pub fn export<'a>(results: &'a Results, request: &Request<'a>) -> Result<Export<'a>> {
    ensure!(results.run.shard.is_none(), "these are the results of one shard: join them all with `mazegrade merge`");
    let is_moodle = request.platform == Platform::Moodle;
    ensure!(is_moodle || request.comment.is_none(), "only Moodle takes --comments. For the others, use --feedback");
    ensure!(
        request.comment.is_none() || request.gradebook.is_some(),
        "--comments would replace the comments that teachers wrote in Moodle. Give --roster the grading worksheet, \
         which holds them"
    );
    let max = results.submissions.first().map(|graded| graded.max).filter(|max| *max > Points::ZERO);
    let max = max.context("these results hold no marks")?;
    let mut marks = marks::of(results);
    let mut export = match request.gradebook {
        Some(path) => {
            let sheet = super::worksheet::read(path)?;
            filling::fill(sheet, &mut marks, max, request)
                .with_context(|| format!("cannot fill in {}", path.display()))?
        }
        None => {
            marks::choose(&mut marks, request)?;
            composing::compose(&marks, max, request, request.column.unwrap_or(&results.run.title))?
        }
    };
    let names = |fits: fn(&Mark, &Graded) -> bool| -> Vec<String> {
        let chosen = marks.iter().filter(|mark| mark.is_chosen && mark.graded.is_some_and(|graded| fits(mark, graded)));
        chosen.map(Mark::who).collect()
    };
    export
        .warnings
        .extend(about(&names(|_, graded| graded.unfinished), "Not yet marked by hand, and left as they were"));
    let flagged = names(|mark, graded| mark.score.is_some() && graded.needs_review);
    export.warnings.extend(about(&flagged, "Flagged for review, so look before you upload"));
    export.warnings.extend(marks::blanks(&marks));
    if let Some(path) = request.feedback {
        export.feedback = Some(feedback::feedback_archive(&marks, request.platform, path, &mut export.warnings)?);
    }
    export.chosen = marks.iter().filter(|mark| mark.is_chosen).map(|mark| mark.id).collect();
    Ok(export)
}

fn about(students: &[String], what: &str) -> Option<String> {
    (!students.is_empty()).then(|| format!("{what}: {}.", listing_of(students, MOST_NAMED)))
}

fn scaled(score: Points, max: Points, points: f64) -> f64 {
    // Hundredths are whole numbers, so a half is exactly a half when it is rounded.
    let hundredths = |value: f64| (value * 100.0).round();
    (hundredths(score.as_f64()) * hundredths(points) / hundredths(max.as_f64())).round() / 100.0
}
