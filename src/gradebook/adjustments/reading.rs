//! One adjustments file, from its text to entries that are sound on their own.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::{Action, Adjustments, Banked, Entry, FORMAT, Place, Span, Target, Wording};
use crate::rubric::late::Due;
use crate::text::unix_lines;
use crate::types::{Points, Replacement};

const SHORTEST_DIGEST: usize = 8;
const LONGEST_COMMENT: usize = 4000;
/// Of a file, with each of a table's `students` counted.
const MOST_ENTRIES: usize = 200_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    format: Option<u32>,
    #[serde(default)]
    adjust: Vec<Spanned<Adjust>>,
    #[serde(default)]
    waive: Vec<Spanned<Waive>>,
    #[serde(default)]
    bank: Vec<Spanned<Bank>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Adjust {
    student: Option<Id>,
    students: Option<Vec<Id>>,
    reason: Option<String>,
    by: Option<Id>,
    due: Option<Due>,
    days_late: Option<u32>,
    part: Option<Id>,
    criterion: Option<String>,
    score: Option<Points>,
    change: Option<Points>,
    comment: Option<String>,
    #[serde(default)]
    revision: u32,
    replace: Option<String>,
    with: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    last_line: Option<usize>,
    roster_id: Option<Id>,
    digest: Option<String>,
    #[serde(default)]
    reviewed: bool,
    flags: Option<Vec<String>>,
    overrules: Option<Markers>,
    #[serde(default)]
    alone: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Waive {
    mistake: String,
    reason: String,
    part: Option<Id>,
    student: Option<Id>,
    students: Option<Vec<Id>>,
    by: Option<Id>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bank {
    comment: String,
    #[serde(default)]
    change: Points,
    was: Option<Wording>,
    #[serde(default)]
    revision: u32,
    #[serde(default)]
    deleted: bool,
    #[serde(rename = "by")]
    _by: Option<Id>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a marker's name, or a list of names")]
enum Markers {
    One(Id),
    Several(Vec<Id>),
}

/// Many ids are numbers, so quotes are optional.
struct Id(String);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Id, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => Ok(Id(text)),
            toml::Value::Integer(number) => Ok(Id(number.to_string())),
            _ => Err(serde::de::Error::custom("an id goes in quotes")),
        }
    }
}

pub fn parse(path: &Path, text: &str) -> Result<Adjustments> {
    let file: Arc<Path> = path.into();
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let place = |at: usize, index: usize| Place {
        file: file.clone(),
        line: line_ends.partition_point(|end| *end < at) + 1,
        index,
    };
    if let Some(at) = text.find('\u{fffd}') {
        bail!("{}: this is not UTF-8 text: save the file as UTF-8", place(at, 0));
    }
    let document: Document = toml::from_str(text).map_err(|error| anyhow!("cannot use {}: {error}", path.display()))?;
    let format = document.format.unwrap_or(FORMAT);
    ensure!(format == FORMAT, "{} has format {format}, and this mazegrade reads format {FORMAT}", path.display());

    let mut all = Adjustments::default();
    for (index, written) in document.adjust.into_iter().enumerate() {
        let place = place(written.span().start, index);
        adjust(written.into_inner(), &place, &mut all.entries).context(place)?;
    }
    for (index, written) in document.waive.into_iter().enumerate() {
        let place = place(written.span().start, index);
        waive(written.into_inner(), &place, &mut all).context(place)?;
    }
    for (index, written) in document.bank.into_iter().enumerate() {
        let place = place(written.span().start, index);
        let Bank { comment, change, was, revision, deleted, .. } = written.into_inner();
        let wording = wording(comment, change).with_context(|| place.clone())?;
        all.bank.push(Banked { place, wording, was: was.map(Wording::tidied), revision, is_deleted: deleted });
    }
    Ok(all)
}

fn adjust(mut written: Adjust, place: &Place, entries: &mut Vec<Entry>) -> Result<()> {
    let action = action(&mut written)?;
    let reason = written.reason.unwrap_or_default().trim().to_string();
    // Whether a part is marked by hand, and so needs none, is known only with the rubric.
    let may_lack = matches!(action, Action::Comment(..) | Action::Score(Target::Part(_) | Target::Criterion { .. }, _));
    ensure!(may_lack || !reason.is_empty(), "this needs a `reason`");
    let digest = written.digest.map(|digest| digest.trim().to_lowercase());
    let is_digest = |text: &String| text.len() >= SHORTEST_DIGEST && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    ensure!(
        digest.iter().all(is_digest),
        "`digest` takes at least {SHORTEST_DIGEST} characters of the submission's digest"
    );
    let is_shared = written.students.is_some();
    let is_for_one = digest.is_some() || matches!(action, Action::RosterId(_));
    ensure!(!(is_shared && is_for_one), "`digest` and `roster_id` are for one `student`");
    let students = named(written.student, written.students)?.context("this needs a `student`, or `students`")?;
    ensure!(written.reviewed || written.flags.is_none(), "`flags` needs `reviewed = true`");
    let overrules = match written.overrules {
        Some(Markers::Several(markers)) => markers.into_iter().filter_map(|marker| name(Some(marker))).collect(),
        Some(Markers::One(marker)) => Vec::from_iter(name(Some(marker))),
        None => Vec::new(),
    };
    let (by, reviewed, flags, revision) = (name(written.by), written.reviewed, written.flags, written.revision);
    let (place, student, alone) = (place.clone(), String::new(), written.alone);
    share(
        Entry { place, student, reason, action, digest, reviewed, flags, by, overrules, revision, alone, is_shared },
        students,
        entries,
    )
}

fn action(written: &mut Adjust) -> Result<Action> {
    if written.replace.is_some() || written.with.is_some() {
        return edit(written);
    }
    let part = part_id(written.part.take());
    let scores = written.score.is_some();
    ensure!(scores || written.criterion.is_none(), "a `criterion` needs its `part` and its `score`");
    let changes_part = written.change.is_some() && written.comment.is_none();
    ensure!(scores || changes_part || part.is_none(), "a `part` needs its `score`, or a `change`");
    let span = span(written.file.take(), written.line, written.last_line)?;
    ensure!(span.is_none() || written.comment.is_some(), "a `line` needs its `comment`, or a `replace`");
    let (comment, roster_id) = (written.comment.take(), written.roster_id.take());
    Ok(match (written.score, written.change, comment, written.due, written.days_late, roster_id) {
        (Some(score), None, None, None, None, None) => {
            ensure!(score >= Points::ZERO, "a score of {score} is below zero");
            let target = match (part, &written.criterion) {
                (Some(part), Some(criterion)) => Target::Criterion { part, criterion: criterion.trim().to_lowercase() },
                (Some(part), None) => Target::Part(part),
                (None, Some(_)) => bail!("a `criterion` needs its `part`"),
                (None, None) => Target::Total,
            };
            Action::Score(target, score)
        }
        (None, change, Some(text), None, None, None) => {
            Action::Comment(wording(text, change.unwrap_or_default())?, span)
        }
        (None, Some(change), None, None, None, None) => Action::Change { part, change },
        (None, None, None, Some(Due(due)), None, None) => Action::Due(due),
        (None, None, None, None, Some(days), None) => Action::DaysLate(days),
        (None, None, None, None, None, Some(Id(id))) => Action::RosterId(id),
        (None, None, None, None, None, None) if written.reviewed => Action::Nothing,
        _ => bail!(
            "each [[adjust]] takes exactly one of `score`, `change`, `comment`, `replace`, `due`, `days_late` and \
             `roster_id`, or only `reviewed = true`. A `comment` or a `replace` may have a `change`"
        ),
    })
}

fn edit(written: &Adjust) -> Result<Action> {
    let Adjust { replace, with, file, line, last_line, part, criterion, score, comment, due, days_late, .. } = written;
    let (Some(replace), Some(with)) = (replace, with) else { bail!("an edit needs both `replace` and `with`") };
    let others = [
        ("last_line", last_line.is_some()),
        ("part", part.is_some()),
        ("criterion", criterion.is_some()),
        ("score", score.is_some()),
        ("comment", comment.is_some()),
        ("due", due.is_some()),
        ("days_late", days_late.is_some()),
        ("roster_id", written.roster_id.is_some()),
    ];
    if let Some((key, _)) = others.iter().find(|(_, is_given)| *is_given) {
        bail!("an edit takes no `{key}`: give that an [[adjust]] of its own");
    }
    ensure!(!replace.is_empty(), "`replace` is empty: to add a line, replace its neighbour with both");
    ensure!(*line != Some(0), "lines are counted from 1");
    let (replace, with, file) = (unix_lines(replace), unix_lines(with), file.as_deref().map(path));
    Ok(Action::Edit(Replacement { replace, with, file, line: *line }, written.change.unwrap_or_default()))
}

fn path(file: &str) -> String {
    file.trim().replace('\\', "/")
}

fn span(file: Option<String>, line: Option<usize>, last_line: Option<usize>) -> Result<Option<Span>> {
    let Some(line) = line else {
        ensure!(file.is_none() && last_line.is_none(), "`file` and `last_line` need a `line`");
        return Ok(None);
    };
    let last_line = last_line.unwrap_or(line);
    ensure!(line > 0, "lines are counted from 1");
    ensure!(last_line >= line, "`last_line` comes before `line`");
    Ok(Some(Span { file: file.as_deref().map(path), line, last_line }))
}

fn wording(comment: String, change: Points) -> Result<Wording> {
    let wording = Wording { comment, change }.tidied();
    ensure!(!wording.comment.is_empty(), "the `comment` is empty");
    ensure!(wording.comment.chars().count() <= LONGEST_COMMENT, "a comment has at most {LONGEST_COMMENT} characters");
    Ok(wording)
}

fn waive(written: Waive, place: &Place, all: &mut Adjustments) -> Result<()> {
    ensure!(!written.reason.trim().is_empty(), "this needs a `reason`");
    let entry = Entry {
        place: place.clone(),
        student: String::new(),
        reason: written.reason.trim().into(),
        action: Action::Waive { mistake: written.mistake.trim().to_lowercase(), part: part_id(written.part) },
        digest: None,
        reviewed: false,
        by: name(written.by),
        flags: None,
        overrules: Vec::new(),
        revision: 0,
        alone: false,
        is_shared: written.student.is_none(),
    };
    match named(written.student, written.students)? {
        Some(students) => share(entry, students, &mut all.entries)?,
        None => all.for_everyone.push(entry),
    }
    Ok(())
}

fn named(one: Option<Id>, several: Option<Vec<Id>>) -> Result<Option<Vec<Id>>> {
    ensure!(one.is_none() || several.is_none(), "this takes `student` or `students`, and not both");
    ensure!(several.iter().all(|ids| !ids.is_empty()), "`students` is empty");
    Ok(several.or(one.map(|id| vec![id])))
}

fn share(entry: Entry, students: Vec<Id>, entries: &mut Vec<Entry>) -> Result<()> {
    ensure!(entries.len() + students.len() <= MOST_ENTRIES, "the limit is {MOST_ENTRIES} entries a file");
    entries.extend(students.into_iter().map(|Id(student)| Entry { student, ..entry.clone() }));
    Ok(())
}

fn part_id(part: Option<Id>) -> Option<String> {
    part.map(|Id(part)| part.trim().to_uppercase())
}

fn name(marker: Option<Id>) -> Option<String> {
    marker.map(|Id(name)| name.trim().to_string()).filter(|name| !name.is_empty())
}
