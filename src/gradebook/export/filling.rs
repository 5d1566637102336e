//! Places the marks in one column of the instructor's own gradebook file.

use anyhow::{Context, Result, bail, ensure};

use super::marks::{self, Mark};
use super::{Export, Request, about, moodle, scaled, trimming};
use crate::gradebook::matching::{self, Match, Person};
use crate::gradebook::platform::{Item, Platform};
use crate::gradebook::roster::{self, Enrolled};
use crate::gradebook::spreadsheet::Spreadsheet;
use crate::gradebook::{mismatch, names, numbers, sharing, teams};
use crate::text::who;
use crate::types::{Address, IdKind, Points};

pub fn fill<'a>(mut sheet: Spreadsheet, marks: &mut [Mark], max: Points, request: &Request) -> Result<Export<'a>> {
    moodle::refuse_scale(&sheet)?;
    let item = choose(request.platform.items(&sheet), &sheet, request)?;
    let mut warnings = Vec::new();
    let points = out_of(&item, request, &mut warnings)?.unwrap_or(max.as_f64());
    let separator = if item.points.as_deref().is_some_and(numbers::has_decimal_comma) { "," } else { "." };
    let roster = roster::students(&sheet)?;
    let places = place(marks, &roster)?;
    let is_matched = places.iter().any(Result::is_ok);
    let is_anonymous = marks.iter().any(|mark| mark.student.is_anonymous_on_canvas());
    ensure!(
        is_matched || is_anonymous,
        "none of its students is in the results. It should be {}",
        request.platform.export_in_words()
    );
    for (mark, place) in marks.iter_mut().zip(&places) {
        place.iter().flatten().for_each(|&row| learn(mark, &roster[row]));
    }
    marks::choose(marks, request)?;

    let (mut written, mut replaced, mut kept, mut excused, mut hidden) = (vec![], vec![], vec![], vec![], vec![]);
    for (mark, place) in marks.iter().zip(places).filter(|(mark, _)| mark.is_chosen) {
        let Some(score) = mark.score else { continue };
        match &place {
            Err(_) if mark.student.is_anonymous_on_canvas() => hidden.push(mark.who()),
            Err(why) => warnings.push(format!("Left out: {} {why}", mark.who())),
            Ok(_) => {}
        }
        for listed in place.into_iter().flatten().map(|row| &roster[row]) {
            let (cell, value) =
                (&mut sheet.rows[listed.row].cells[item.column], scaled(score, mark.max_or(max), points));
            // A mark may be a letter or a word.
            let has_other_mark = cell.contains(char::is_alphanumeric) && numbers::number(cell) != Some(value);
            let had = format!("{} had {}", mark.who(), cell.trim());
            if ["ex", "excused", "exempt"].iter().any(|word| cell.trim().eq_ignore_ascii_case(word)) {
                excused.push(mark.who());
            } else if mark.is_for_absence() && has_other_mark {
                kept.push(had);
            } else {
                if has_other_mark && !cell.trim().eq_ignore_ascii_case("Needs Grading") {
                    replaced.push(had);
                }
                let value = moodle::within_range(value, points, mark, request, &mut warnings);
                *cell = value.to_string().replace('.', separator);
                written.push((listed.row, mark));
            }
        }
    }
    let anonymous = about(&hidden, super::composing::ANONYMOUS);
    if let Some(why) = anonymous.as_ref()
        && written.is_empty()
        && request.feedback.is_none()
    {
        bail!("no mark can be written. {why}");
    }
    warnings.extend(anonymous);
    warnings.extend(about(&replaced, "Earlier marks were replaced"));
    warnings.extend(about(&kept, "No work was found, but these have a mark already, which was kept"));
    warnings.extend(about(&excused, "Excused, and left so"));
    let students = roster.iter().filter(|row| !row.is_test_student()).count();
    let summary = format!("Wrote {} of {students} students' marks to {}, out of {points}.", written.len(), item.title);
    written.sort_by_key(|(row, _)| *row);
    let upload = match request.platform {
        Platform::Moodle => moodle::trimmed(&sheet, &written, request, &mut warnings)?,
        platform => trimming::trimmed(&sheet, platform, item.column, written.iter().map(|(row, _)| *row)),
    };
    Ok(Export { text: request.platform.write(&upload)?, summary, warnings, ..Export::default() })
}

fn out_of(item: &Item, request: &Request, warnings: &mut Vec<String>) -> Result<Option<f64>> {
    let Item { title, points, .. } = item;
    match (request.points, points) {
        (None, Some(text)) => (numbers::number(text).filter(|points| *points > 0.0 && !numbers::is_ambiguous(text)))
            .with_context(|| format!("{title} is out of \"{text}\": say what to scale to with --points"))
            .map(Some),
        (None, None) => {
            warnings.push(format!("The file does not say what {title} is out of. To scale the marks, use --points."));
            Ok(None)
        }
        (given, _) => Ok(given),
    }
}

/// For each mark, its rows, or why it has none. Work that was graded without the worksheet may be a whole group's.
fn place(marks: &[Mark], roster: &[Enrolled]) -> Result<Vec<Result<Vec<usize>, String>>> {
    let people: Vec<Person> =
        marks.iter().map(|mark| Person { id: mark.id, student: &mark.student, pinned: None }).collect();
    let verdicts = teams::whose(&people, roster);
    mismatch::check(&people, &verdicts, roster)?;
    let (matches, groups) = (matching::pair(&people, roster), teams::groups(roster));
    let mut claims = vec![0; roster.len()];
    let rows_of = |verdict: &teams::Verdict| {
        let members = &groups[verdict.group.as_ref().filter(|_| verdict.is_named && verdict.row.is_none())?];
        let is_theirs = |row: &usize| roster[*row].works_in_group && roster[*row].has_time();
        let rows: Vec<usize> = members.iter().copied().filter(is_theirs).collect();
        Some(rows).filter(|rows| !rows.is_empty() && !sharing::are_namesakes(rows, roster))
    };
    let shared: Vec<Option<Vec<usize>>> = verdicts.iter().map(rows_of).collect();
    let own = matches.iter().filter_map(|outcome| if let Match::Row(row, _) = outcome { Some(row) } else { None });
    shared.iter().flatten().flatten().chain(own).for_each(|&row| claims[row] += 1);

    let place = |((mark, outcome), shared): ((&Mark, &Match), Option<Vec<usize>>)| match (outcome, shared) {
        (_, Some(rows)) if rows.iter().all(|&row| claims[row] == 1) => Ok(rows),
        (Match::Row(row, _), _)
            if names::differ(mark.student.name.as_deref(), roster[*row].student.name.as_deref()) =>
        {
            Err(format!(
                "has the id of {}, but not the name. If they are one student, grade with this --roster. \
                 If it is a group's name, add --groups.",
                who(&roster[*row].id, &roster[*row].student)
            ))
        }
        (Match::Row(row, _), _) => Ok(vec![*row]),
        _ => Err(matching::why_unmatched(outcome, &mark.student, roster).unwrap_or_default()),
    };
    Ok(marks.iter().zip(&matches).zip(shared).map(place).collect())
}

/// The gradebook may know a section, and where feedback goes, although the results do not.
fn learn(mark: &mut Mark, listed: &Enrolled) {
    let student = &mut mark.student;
    student.section = student.section.take().or(listed.student.section.clone());
    let participant = if listed.works_in_group { None } else { listed.student.ids.get(&IdKind::Moodle) };
    if let Some(id) = participant
        && student.platform() != Some(IdKind::Moodle)
    {
        let path = Address::moodle_path(listed.student.name.as_deref().unwrap_or("Participant"), id);
        (student.by_group, student.feedback_to) = (false, Some(Address { platform: IdKind::Moodle, path: Some(path) }));
    }
}

fn choose(mut items: Vec<Item>, sheet: &Spreadsheet, request: &Request) -> Result<Item> {
    ensure!(!items.is_empty(), "it has no column for marks. It should be {}", request.platform.export_in_words());
    let header = |item: &Item| sheet.header[item.column].trim();
    let list = |items: &[Item]| items.iter().map(|item| format!("\n  {}", header(item))).collect::<String>();
    if let Some(wanted) = request.column.map(|wanted| wanted.trim().to_lowercase()) {
        let is_exact = |item: &Item| [header(item), &item.title].iter().any(|name| name.to_lowercase() == wanted);
        let is_close = |item: &Item| header(item).to_lowercase().contains(&wanted);
        match (items.iter().any(is_exact), items.iter().any(is_close)) {
            (true, _) => items.retain(is_exact),
            (_, true) => items.retain(is_close),
            _ => bail!("it has no column \"{wanted}\". Choose one with --column:{}", list(&items)),
        }
    }
    ensure!(items.len() == 1, "several columns could take the marks. Choose one with --column:{}", list(&items));
    Ok(items.remove(0))
}
