//! The students that a sheet lists.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::columns::{PARTICIPANT, Role};
use super::spreadsheet::{Row, Spreadsheet};
use crate::model::{IdKind, Moment, Student};
use crate::text::times;

pub struct Enrolled {
    /// The first identifier that the row has, or else the name.
    pub id: String,
    pub student: Student,
    /// Its place among the sheet's rows.
    pub row: usize,
    pub line: u64,
    /// A time of submission that could not be read.
    pub unreadable_time: Option<String>,
}

pub fn students(sheet: &Spreadsheet) -> Result<Vec<Enrolled>> {
    let column = sheet.column(Role::Submitted);
    let written: Vec<&str> = sheet.rows.iter().map(|row| column.map_or("", |column| row.cell(column))).collect();
    let rows = sheet.rows.iter().zip(times::read_column(&written)).enumerate();
    let students: Vec<Enrolled> = rows.filter_map(|(at, (row, time))| enrolled(sheet, at, row, time)).collect();
    ensure!(!students.is_empty(), "it lists no students");
    let mut lines = HashMap::new();
    for student in &students {
        if let Some(earlier) = lines.insert(&student.id, student.line) {
            bail!(
                "lines {earlier} and {} both list {}: each student needs one row and their own id",
                student.line,
                student.id
            );
        }
    }
    Ok(students)
}

fn enrolled(sheet: &Spreadsheet, at: usize, row: &Row, submitted: Option<Moment>) -> Option<Enrolled> {
    let cell =
        |role| sheet.column(role).map(|column| row.cell(column)).filter(|cell| cell.contains(char::is_alphanumeric));
    let id = |kind| {
        let text = cell(Role::Id(kind))?;
        let id = match PARTICIPANT.captures(text).filter(|_| kind == IdKind::Moodle) {
            Some(found) => found.extract::<1>().1[0],
            // Brightspace puts a # before its identifiers.
            None => text.trim_start_matches('#'),
        };
        (!id.is_empty()).then(|| (kind, id.to_string()))
    };
    let kinds = sheet.roles.iter().filter_map(|role| if let Some(Role::Id(kind)) = role { Some(*kind) } else { None });
    let name = match (cell(Role::FirstName), cell(Role::LastName)) {
        (Some(first), Some(last)) => Some(format!("{first} {last}")),
        (first, last) => cell(Role::Name).or(first).or(last).map(String::from),
    };
    let student = Student {
        name: name.map(|name| name.split_whitespace().collect::<Vec<_>>().join(" ")),
        email: cell(Role::Email).map(String::from),
        ids: kinds.filter_map(id).collect(),
        section: cell(Role::Section).map(String::from),
        group: cell(Role::Group).map(String::from),
        submitted,
        ..Student::default()
    };
    let id = student.ids.values().next().or(student.email.as_ref()).or(student.name.as_ref())?.clone();
    let unreadable_time = cell(Role::Submitted).filter(|_| submitted.is_none()).map(String::from);
    (!row.is_points_possible()).then_some(Enrolled { id, student, row: at, line: row.line, unreadable_time })
}
