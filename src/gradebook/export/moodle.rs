//! What Moodle's import needs, and what it silently skips or damages.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex::Regex;

use super::marks::Mark;
use super::{Request, about};
use crate::gradebook::columns::{Role, plain};
use crate::gradebook::platform::Platform;
use crate::gradebook::spreadsheet::{Row, Spreadsheet};
use crate::model::IdKind;
use crate::text::{self, pattern};

pub const OVERWRITING: &str = "Moodle silently skips a student who has been graded since the worksheet's date, as in a \
    regrade. When you upload, tick \"Allow updating records that have been modified more recently in Moodle than in the \
    spreadsheet\".";

/// How the comments that we write begin.
static OURS: LazyLock<Regex> = pattern!(r"Mark: -?[0-9.]+ / [0-9.]+");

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
    let comments = request.comment.map(|_| sheet.column(Role::Comments).context(no_box)).transpose()?;
    let changeable = sheet.column(Role::Changeable);

    let (mut rows, mut locked, mut reworded) = (Vec::new(), Vec::new(), Vec::new());
    for &(row, mark) in written {
        let row = &sheet.rows[row];
        let mut cells: Vec<String> = columns.iter().map(|&column| row.cell(column).into()).collect();
        if let Some((comment, column)) = request.comment.zip(comments) {
            // An empty cell would clear the teacher's comment, so their words go back.
            let theirs = OURS.split(row.cell(column)).next().unwrap_or_default();
            reworded.extend((!theirs.is_empty()).then(|| mark.who()));
            let paragraphs = [theirs.into(), mark.graded.map(comment).unwrap_or_default()];
            cells.push(paragraphs.iter().map(|text| as_html(text)).collect());
        }
        if changeable.is_some_and(|column| matches!(&*plain(row.cell(column)), "no" | "nein" | "non" | "não" | "nee"))
        {
            locked.push(mark.who());
        }
        rows.push(Row { line: row.line, cells });
    }
    warnings.extend(about(&locked, "Moodle will skip these, whose grades are locked or overridden in its gradebook"));
    warnings.extend(about(&reworded, "These have a teacher's comment, which keeps its words but loses any formatting"));
    warnings.push(OVERWRITING.into());
    let header = columns.into_iter().chain(comments).map(|column| sheet.header[column].trim().into()).collect();
    Ok(Spreadsheet { header, roles: Vec::new(), rows, separator: b',' })
}

pub fn as_html(text: &str) -> String {
    let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\\", "&#92;"), ("\n", "<br>")];
    let html = escapes.iter().fold(text::plain(text.trim()), |text, (from, to)| text.replace(from, to));
    if html.is_empty() { html } else { format!("<p>{html}</p>") }
}
