//! What Moodle's import needs, and what it silently skips or damages.

use anyhow::{Context, Result, bail};

use super::marks::Mark;
use super::{Request, about, comments};
use crate::gradebook::columns::{Role, plain};
use crate::gradebook::platform::Platform;
use crate::gradebook::spreadsheet::{Row, Spreadsheet};
use crate::types::IdKind;

pub const OVERWRITING: &str = "Moodle silently skips a student who has been graded since the worksheet's date, as in a \
    regrade. When you upload, tick \"Allow updating records that have been modified more recently in Moodle than in the \
    spreadsheet\".";

/// Without that box, Moodle spares a comment that the worksheet does not show yet.
const OVERWRITING_COMMENTS: &str = "Moodle silently skips a student who has been graded since the worksheet's date. \
    Tick \"Allow updating records that have been modified more recently in Moodle than in the spreadsheet\" only if \
    nobody has written a comment since you downloaded the worksheet. Otherwise download it again, and export again.";

pub fn refuse_scale(sheet: &Spreadsheet) -> Result<()> {
    let Some(column) = sheet.column(Role::Scale) else { return Ok(()) };
    let steps: Vec<&str> = sheet.rows.first().map_or("", |row| row.cell(column)).split_whitespace().collect();
    bail!(
        "the assignment is graded on a scale ({}), which takes no numbers. In its settings, set the grade's type to \
         Point, and download the worksheet again: Moodle's gradebook can still show letters. If it has grades already, \
         the type is fixed, so choose each student's step from grades.csv",
        steps.join(" ")
    )
}

/// Moodle skips a grade above the maximum, which a bonus can give.
pub fn within_range(value: f64, points: f64, mark: &Mark, request: &Request, warnings: &mut Vec<String>) -> f64 {
    if request.platform != Platform::Moodle || value <= points {
        return value;
    }
    warnings.push(format!("{} has {value}, and Moodle takes no more than {points}, which was written.", mark.who()));
    points
}

/// Only the rows in `written`, and the columns that Moodle reads. Other cells do not survive the round trip: comments
/// lose their formatting, and one `\"` in a student's text voids the import.
pub fn trimmed(
    sheet: &Spreadsheet,
    written: &[(usize, &Mark)],
    request: &Request,
    warnings: &mut Vec<String>,
) -> Result<Spreadsheet> {
    let needed = [Role::Id(IdKind::Moodle), Role::Grade, Role::GradedAt];
    let columns: Vec<usize> = (needed.iter().map(|role| sheet.column(*role)).collect::<Option<_>>())
        .context("it lacks the column \"Last modified (grade)\", without which Moodle refuses the file")?;
    let no_box = "it has no column for --comments: turn on the assignment's feedback comments, and download it again";
    let comment_column = request.comment.map(|_| sheet.column(Role::Comments).context(no_box)).transpose()?;
    let changeable = sheet.column(Role::Changeable);

    let (mut rows, mut locked, mut reworded) = (Vec::new(), Vec::new(), Vec::new());
    for &(row, mark) in written {
        let row = &sheet.rows[row];
        let mut cells: Vec<String> = columns.iter().map(|&column| row.cell(column).into()).collect();
        if let Some((feedback_of, column)) = request.comment.zip(comment_column) {
            // An empty cell would clear the comment, so it goes back even for a student who has no feedback.
            let comment = match mark.graded {
                Some(graded) => comments::with_feedback(row.cell(column), &feedback_of(graded)),
                None => comments::unchanged(row.cell(column)),
            };
            if comment.has_teachers_words {
                reworded.push(mark.who());
            }
            cells.push(comment.html);
        }
        if changeable.is_some_and(|column| matches!(&*plain(row.cell(column)), "no" | "nein" | "non" | "não" | "nee"))
        {
            locked.push(mark.who());
        }
        rows.push(Row { line: row.line, cells });
    }
    warnings.extend(about(&locked, "Moodle will skip these, whose grades are locked or overridden in its gradebook"));
    warnings.extend(about(&reworded, "These have a teacher's comment, which keeps its words but loses any formatting"));
    warnings.push(if request.comment.is_some() { OVERWRITING_COMMENTS } else { OVERWRITING }.into());
    let header = columns.into_iter().chain(comment_column).map(|column| sheet.header[column].trim().into()).collect();
    Ok(Spreadsheet { header, roles: Vec::new(), rows, separator: b',' })
}
