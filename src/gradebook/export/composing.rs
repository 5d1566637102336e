//! Makes a new file, with only the columns that the platform needs.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use super::marks::Mark;
use super::{Export, Request, about, moodle, scaled};
use crate::gradebook::platform::Platform;
use crate::gradebook::spreadsheet::{Row, Spreadsheet};
use crate::text::pattern;
use crate::types::{IdKind, Points};

pub const ANONYMOUS: &str = "Canvas's gradebook takes no anonymous ids. Download the work again once Canvas shows the \
    names, or enter the marks of grades.csv in SpeedGrader. Left out";

pub fn compose<'a>(marks: &[Mark], max: Points, request: &Request, title: &str) -> Result<Export<'a>> {
    let Request { platform, points, .. } = *request;
    let wanted = platform.export_in_words();
    let kind = platform.id_kinds().iter().find(|kind| marks.iter().any(|mark| mark.student.ids.contains_key(kind)));
    let kind =
        kind.with_context(|| format!("the results lack the ids that {platform:?} goes by: give --roster {wanted}"))?;
    let points = points.unwrap_or(max.as_f64());
    let cells = |cells: &[&str]| cells.iter().map(|cell| as_text(cell)).collect::<Vec<_>>();
    let header = match platform {
        Platform::Canvas => cells(&["Student", "ID", "Section", title]),
        Platform::Moodle => cells(&["Identifier", "Full name", "Grade", "Last modified (grade)"]),
        Platform::Blackboard => cells(&["Username", &format!("{title} [Total Pts: {points}]")]),
        Platform::Brightspace => {
            let key = if *kind == IdKind::Number { "OrgDefinedId" } else { "Username" };
            cells(&[key, &format!("{title} Points Grade"), "End-of-Line Indicator"])
        }
    };
    let mut warnings =
        vec![format!("This is a new file. To reach an existing column at its own points, give --roster {wanted}.")];
    if platform == Platform::Moodle {
        warnings.extend(beware_of_groups(marks)?);
    }
    let (mut rows, mut left_out, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
    for mark in marks.iter().filter(|mark| mark.is_chosen) {
        let Some(score) = mark.score else { continue };
        let is_hidden = mark.student.is_anonymous_on_canvas();
        let Some(key) = mark.student.ids.get(kind).filter(|_| !is_hidden) else {
            if is_hidden { &mut hidden } else { &mut left_out }.push(mark.who());
            continue;
        };
        let value =
            &moodle::within_range(scaled(score, mark.max_or(max), points), points, mark, request, &mut warnings)
                .to_string();
        let name = mark.student.name.as_deref().unwrap_or("");
        let row = match platform {
            Platform::Canvas => cells(&[name, key, "", value]),
            Platform::Moodle => cells(&[&format!("Participant {key}"), &name.replace('\\', " "), value, ""]),
            Platform::Blackboard => cells(&[key, value]),
            Platform::Brightspace => cells(&[key, value, "#"]),
        };
        rows.push(Row { line: 0, cells: row });
    }
    let anonymous = about(&hidden, ANONYMOUS);
    let is_futile = rows.is_empty() && anonymous.is_some() && request.feedback.is_none();
    ensure!(!is_futile, "no mark can be written. {}", anonymous.unwrap_or_default());
    warnings.extend(anonymous);
    warnings.extend(about(&left_out, &format!("Left out, having no id that {platform:?} goes by")));
    if platform == Platform::Moodle {
        warnings.push(moodle::OVERWRITING.into());
    }
    let summary = format!("Wrote {} marks, out of {points}.", rows.len());
    let text = platform.write(&Spreadsheet { header, roles: Vec::new(), rows, separator: b',' })?;
    Ok(Export { text, summary, warnings, ..Export::default() })
}

/// Moodle's download names a group just as it names a student, and only the worksheet tells them apart.
fn beware_of_groups(marks: &[Mark]) -> Result<Option<String>> {
    static GROUP: LazyLock<Regex> = pattern!(r"(?i)\b(?:team|group|groupe|gruppe|grupo|[ée]quipe|equipo|pair)\b");
    let unchecked = || marks.iter().filter(|mark| mark.student.email.is_none() && mark.student.submitted.is_none());
    let danger = "its ids are the groups', and may be other students'";
    if let Some(mark) = unchecked().find(|mark| mark.student.name.as_ref().is_some_and(|name| GROUP.is_match(name))) {
        bail!("{} looks like a group. In such a download {danger}: give --roster the grading worksheet", mark.who());
    }
    let warning = format!("If the assignment is for groups, do not upload this file: {danger}. Give --roster instead.");
    Ok((unchecked().count() == marks.len()).then_some(warning))
}

/// Stops a spreadsheet from taking a student's name for a formula.
fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell.into() }
}
