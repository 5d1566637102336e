//! Cuts a gradebook down to what its import needs.
//!
//! A platform takes every cell that it is sent as a change, even a blank one. Any other cell of the downloaded file
//! could therefore erase or undo a mark that was entered after the download.

use crate::gradebook::columns::{Role, plain};
use crate::gradebook::platform::Platform;
use crate::gradebook::spreadsheet::{Row, Spreadsheet};

/// The columns that name the student and the column of marks, in the `marked` rows alone.
pub fn trimmed(
    sheet: &Spreadsheet,
    platform: Platform,
    marks_column: usize,
    marked: impl Iterator<Item = usize>,
) -> Spreadsheet {
    let columns: Vec<usize> = (0..sheet.header.len())
        .filter(|&column| column == marks_column || names_the_student(sheet, platform, column))
        .collect();
    let cut = |cells: &[String]| -> Vec<String> { columns.iter().map(|&column| cells[column].clone()).collect() };

    // Canvas reads what a new column is out of from this row.
    let points_possible = sheet.rows.iter().take(3).find(|row| row.is_points_possible());
    let kept = points_possible.into_iter().chain(marked.map(|row| &sheet.rows[row]));
    let mut rows: Vec<Row> = kept.map(|row| Row { line: row.line, cells: cut(&row.cells) }).collect();
    let mut header = cut(&sheet.header);
    if platform == Platform::Brightspace {
        header.push("End-of-Line Indicator".into());
        for row in &mut rows {
            row.cells.push("#".into());
        }
    }
    Spreadsheet { header, roles: Vec::new(), rows, separator: sheet.separator }
}

fn names_the_student(sheet: &Spreadsheet, platform: Platform, column: usize) -> bool {
    let headers: &[&str] = match platform {
        Platform::Canvas => {
            &["student", "lastname", "firstname", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section"]
        }
        Platform::Blackboard => &["lastname", "firstname", "studentid"],
        // Brightspace's documentation says not to import names.
        Platform::Brightspace | Platform::Moodle => &[],
    };
    let is_key = platform.id_kinds().iter().any(|kind| sheet.column(Role::Id(*kind)) == Some(column));
    is_key || headers.contains(&plain(&sheet.header[column]).as_str())
}
