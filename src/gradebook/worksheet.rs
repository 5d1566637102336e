//! Moodle's grading worksheet. Its headers and its words are translated, so columns are found by their order:
//!
//! Identifier, (name, email…), Status, (three dates), (Group), (Marker), Grade, Maximum grade or Scale, (workflow),
//! Grade can be changed, Last modified (submission), (Online text), Last modified (grade), (Feedback comments).

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use super::columns::{PARTICIPANT, Role, moodle_times, plain};
use super::numbers::number;
use super::spreadsheet::Spreadsheet;
use crate::text::{pattern, times};
use crate::types::IdKind;

static STATUS: LazyLock<Regex> =
    pattern!(r"^(?:status|statut|stato|estado|estatus|estat|статус|ステータス|状态|狀態|상태)$");
static GROUP: LazyLock<Regex> =
    pattern!(r"group|grup|groep|hópur|ryhm|skupin|csoport|груп|ομάδα|グループ|[组組]|그룹|nhóm");
static REOPENED: LazyLock<Regex> = pattern!(
    r"^(?:reopened|erneutgeöffnet|rouvert|reabierto|reaberto|riaperto|heropend|återöppnad|再オープン|已开启重交)$"
);

/// Reads a spreadsheet that may be a worksheet.
pub fn read(path: &Path) -> Result<Spreadsheet> {
    let mut sheet = Spreadsheet::read(path)?;
    recognise(&mut sheet).with_context(|| format!("cannot use {}", path.display()))?;
    Ok(sheet)
}

/// If the sheet is a worksheet, drops the rows that are no participant's and gives its columns their roles.
fn recognise(sheet: &mut Spreadsheet) -> Result<()> {
    let Some(id) = sheet.column(Role::Id(IdKind::Moodle)) else {
        let has_participants = |column| sheet.rows.iter().all(|row| PARTICIPANT.is_match(row.cell(column)));
        let has_states = |column| sheet.rows.iter().all(|row| row.cell(column).ends_with("-  -"));
        let columns = || 0..sheet.header.len();
        let is_reordered = !sheet.rows.is_empty() && columns().any(has_states) && columns().any(has_participants);
        ensure!(!is_reordered, "it is a Moodle worksheet whose columns were moved or removed: download it again");
        return Ok(());
    };
    sheet.rows.retain(|row| row.cell(id).contains(|c: char| c.is_ascii_digit()));
    find_columns(sheet);
    Ok(())
}

fn find_columns(sheet: &mut Spreadsheet) {
    let names: Vec<String> = sheet.header.iter().map(|header| plain(header)).collect();
    let named = |wanted: &str| names.iter().position(|name| name == wanted);
    let all = |column: usize, fits: &dyn Fn(&str) -> bool| sheet.rows.iter().all(|row| fits(row.cell(column)));
    let first = |column: usize| sheet.rows.first().map_or("", |row| row.cell(column));
    let (submitted, graded_at) = moodle_times(&sheet.header).unzip();

    let is_scale = |column: usize| {
        let steps = first(column);
        number(steps).is_none() && (steps.contains("  ") || steps.contains(['\n', ','])) && all(column, &|c| c == steps)
    };
    let is_maximum = |column: usize| number(first(column)).is_some() && all(column, &|cell| cell == first(column));
    let limit = || (2..submitted?).rev().take(3).find(|&column| is_scale(column) || is_maximum(column));
    let (grade, maximum, scale) = match named("grade") {
        Some(grade) => (Some(grade), named("maximumgrade"), named("scale")),
        None => (limit().map(|at| at - 1), limit().filter(|at| is_maximum(*at)), limit().filter(|at| is_scale(*at))),
    };

    // English headers say what they hold, in whatever order they come.
    let is_english = named("identifier").is_some() && named("grade").is_some();
    let end = if is_english { 0 } else { grade.or(submitted).unwrap_or(0) };
    let status = (names.iter().position(|name| STATUS.is_match(name)))
        .or_else(|| (1..end).find(|&column| all(column, &|cell| cell.contains(" -"))));
    let after_status = status.map_or(end, |status| status + 1)..end;
    let holds_times = |column: &usize| all(*column, &|cell| cell.is_empty() || times::has_time(cell));
    let found = [
        (status.filter(|status| (2..end).contains(status)).map(|_| 1), Role::Name),
        (status, Role::Status),
        (after_status.clone().take_while(holds_times).nth(1), Role::Due),
        (after_status.clone().find(|&column| GROUP.is_match(&names[column])), Role::Group),
        (grade, Role::Grade),
        (maximum, Role::Maximum),
        (scale, Role::Scale),
        (named("gradecanbechanged").or(if is_english { None } else { submitted.map(|at| at - 1) }), Role::Changeable),
        (named("lastmodifiedgrade").or(graded_at), Role::GradedAt),
        (named("feedbackcomments").or(if is_english { None } else { graded_at.map(|at| at + 1) }), Role::Comments),
    ];
    for (column, role) in found {
        let is_new = sheet.column(role).is_none();
        if is_new && let Some(slot) = column.and_then(|column| sheet.roles.get_mut(column)) {
            slot.get_or_insert(role);
        }
    }
}

/// A cell such as "Submitted for grading - Graded - Extension granted until: Friday, 13 March 2026, 11:59 PM".
#[derive(Debug, serde::Serialize)]
pub struct Status(String);

impl Status {
    pub fn of(cell: &str) -> Status {
        Status(cell.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn phrases(&self) -> impl Iterator<Item = &str> {
        self.0.split(" - ").map(|phrase| phrase.trim_matches([' ', '-'])).filter(|phrase| !phrase.is_empty())
    }

    /// Such as "Submitted for grading".
    pub fn state(&self) -> &str {
        self.phrases().next().unwrap_or_default()
    }

    /// Each translation of "Draft (not submitted)" keeps the brackets, which no other state has.
    pub fn is_draft(&self) -> bool {
        self.state().contains(['(', '（']) || plain(self.state()) == "draft"
    }

    pub fn is_reopened(&self) -> bool {
        REOPENED.is_match(&plain(self.state()))
    }

    /// The phrase that grants one. No other has a date.
    pub fn extension(&self) -> Option<&str> {
        self.phrases().find(|phrase| times::has_time(phrase))
    }

    /// Whether it has the dashes that Moodle writes, and so was not shortened by hand.
    pub fn is_moodles_own(&self) -> bool {
        self.0.contains(" -")
    }

    /// Whether Moodle shows the work as on time. It would have said by how much it was late.
    pub fn is_on_time(&self) -> bool {
        self.is_moodles_own()
            && !self.phrases().any(|phrase| phrase.contains(char::is_numeric) && !times::has_time(phrase))
    }
}
