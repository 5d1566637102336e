//! The students that a sheet lists.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::columns::{PARTICIPANT, Role};
use super::names::name_keys;
use super::spreadsheet::{Row, Spreadsheet};
use super::worksheet::Status;
use crate::text::times;
use crate::types::{IdKind, Moment, Student};

pub struct Enrolled {
    /// The first identifier that the row has, or else the name.
    pub id: String,
    pub student: Student,
    /// Its place among the sheet's rows.
    pub row: usize,
    pub line: u64,
    /// A time of submission that could not be read.
    pub unreadable_time: Option<String>,
    /// An extension or a due date that could not be read.
    pub unreadable_due: Option<String>,
    /// Only Moodle's worksheet has it.
    pub status: Option<Status>,
    /// Whether the sheet is the worksheet of an assignment for groups, whose download names groups alone.
    pub works_in_group: bool,
    /// Whether there is a groups file, and it does not list this student.
    pub lacks_group: bool,
}

impl Enrolled {
    /// Whether the sheet says that they handed something in.
    pub fn has_time(&self) -> bool {
        self.student.submitted.is_some()
            || self.unreadable_time.as_deref().is_some_and(|time| time.contains(char::is_numeric))
    }

    /// Canvas lists the account that teachers use for Student View. It has no student number, and a digest for a login.
    pub fn is_test_student(&self) -> bool {
        let Student { ids, name, .. } = &self.student;
        let is_digest = |login: &String| login.len() == 40 && login.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_named_so = name.as_deref().is_some_and(|name| name_keys(name).iter().any(|key| key == "teststudent"));
        ids.contains_key(&IdKind::Canvas)
            && !ids.contains_key(&IdKind::Number)
            && (is_named_so || ids.get(&IdKind::Username).is_some_and(is_digest))
    }
}

/// With one row for each student.
pub fn students(sheet: &Spreadsheet) -> Result<Vec<Enrolled>> {
    let students = rows(sheet)?;
    let mut seen = HashMap::new();
    for later in &students {
        if let Some(earlier) = seen.insert(&later.id, later) {
            check_one_group(earlier, later)?;
            bail!(
                "lines {} and {} both list {}: each student needs one row and their own id",
                earlier.line,
                later.line,
                later.id
            );
        }
    }
    Ok(students)
}

/// The two rows are one student's.
pub fn check_one_group(earlier: &Enrolled, later: &Enrolled) -> Result<()> {
    match (&earlier.student.group, &later.student.group) {
        (Some(first), Some(second)) if first != second => bail!(
            "lines {} and {} put {} in two groups, \"{first}\" and \"{second}\": keep the one for this assignment",
            earlier.line,
            later.line,
            crate::text::who(&later.id, &later.student)
        ),
        _ => Ok(()),
    }
}

pub fn rows(sheet: &Spreadsheet) -> Result<Vec<Enrolled>> {
    let times_in = |role| {
        let column = sheet.column(role);
        let written: Vec<&str> = sheet.rows.iter().map(|row| column.map_or("", |column| row.cell(column))).collect();
        times::read_column(&written)
    };
    let times = times_in(Role::Submitted).into_iter().zip(times_in(Role::Due));
    let rows = sheet.rows.iter().zip(times).enumerate();
    let students: Vec<Enrolled> = rows.filter_map(|(at, (row, times))| enrolled(sheet, at, row, times)).collect();
    ensure!(!students.is_empty(), "it lists no students");
    Ok(students)
}

fn enrolled(sheet: &Spreadsheet, at: usize, row: &Row, times: (Option<Moment>, Option<Moment>)) -> Option<Enrolled> {
    let (submitted, due) = times;
    let raw = |role| sheet.column(role).map(|column| row.cell(column));
    let cell = |role| raw(role).filter(|cell| cell.contains(char::is_alphanumeric));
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
    let label = |role| raw(role).filter(|cell| !is_placeholder(cell));
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let status = raw(Role::Status).map(Status::of);
    let (due, written_due) = match status.as_ref().and_then(Status::extension) {
        Some(phrase) => (times::read_ending(phrase), Some(phrase)),
        None => (due, label(Role::Due)),
    };
    let student = Student {
        name: name.as_deref().map(tidy),
        email: cell(Role::Email).map(String::from),
        ids: kinds.filter_map(id).collect(),
        section: label(Role::Section).map(tidy),
        // Blackboard's codes spell a space so.
        group: label(Role::Group).map(|group| tidy(&group.replace("_gc_", " "))),
        submitted,
        due,
        ..Student::default()
    };
    (!row.is_points_possible()).then_some(Enrolled {
        id: student.ids.values().next().or(student.email.as_ref()).or(student.name.as_ref())?.clone(),
        student,
        row: at,
        line: row.line,
        unreadable_time: cell(Role::Submitted)
            .filter(|cell| submitted.is_none() && !is_placeholder(cell))
            .map(String::from),
        unreadable_due: if due.is_none() { written_due.map(String::from) } else { None },
        status,
        works_in_group: sheet.is_worksheet() && sheet.column(Role::Group).is_some(),
        lacks_group: false,
    })
}

/// What people write in a cell that they have nothing for. Those who have no group are not one group.
fn is_placeholder(cell: &str) -> bool {
    let words = ["", "n/a", "#n/a", "na", "none", "null", "nan", "no group", "unassigned", "tbd", "tba"];
    words.contains(&&*cell.trim_matches(['-', '–', '—', '?', '.', '(', ')']).to_lowercase())
}
