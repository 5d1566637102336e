//! Students on the roster for whom there is no work. None gets a zero while any could be theirs.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use super::MOST_NAMED;
use super::adjustments::{Action, Target};
use super::agreement::Agreement;
use super::matching::{self, Evidence, Match};
use super::names::{group_key, name_key};
use super::roster::Enrolled;
use super::student_index::{StudentIndex, Who};
use crate::text::{listing, listing_of, who};
use crate::types::{Absent, IdKind, Points, Results, Student, Submission};

/// Fills in `absent` and `not_downloaded`, and returns lines to warn with.
pub fn record(
    results: &mut Results,
    class: &[Submission],
    roster: &[Enrolled],
    student_index: &StudentIndex,
    zero_absent: bool,
) -> Result<Vec<String>> {
    let doubts = Doubts::new(class, roster, &student_index.matches);
    let (mut warnings, mut blanks) = (Vec::new(), BTreeMap::<String, Vec<String>>::new());
    let mut missing = Vec::new();
    (results.absent, results.not_downloaded) = Default::default();
    for &at in student_index.absent.iter().filter(|&&at| !roster[at].is_test_student()) {
        let row = &roster[at];
        let (name, elsewhere) = (who(&row.id, &row.student), handed_in_elsewhere(row));
        let mut reason = doubts.of_row(at).or(elsewhere.clone()).or_else(|| doubts.of_anyone(row));
        let mut score = (zero_absent && reason.is_none()).then_some(Points::ZERO);
        let agreement = Agreement::of(student_index.entries(Who::Absent(at)).iter().copied());
        agreement.disputes.iter().try_for_each(|dispute| Err(anyhow::anyhow!(dispute.explain())))?;
        for entry in agreement.in_force {
            match entry.action {
                Action::Score(Target::Total, total) => (score, reason) = (Some(total), Some(entry.reason.clone())),
                Action::Score(..) | Action::Change { .. } | Action::Comment(..) | Action::Edit(..) => {
                    warnings.push(format!(
                        "{}: {} handed nothing in, so only a final mark can be set. This entry was not used.",
                        entry.place, entry.student
                    ))
                }
                _ => {}
            }
        }
        match (&reason, score) {
            (Some(reason), None) => blanks.entry(reason.clone()).or_default().push(name),
            _ if elsewhere.is_none() => missing.push((&row.id, name)),
            _ => {}
        }
        let list = if elsewhere.is_some() { &mut results.not_downloaded } else { &mut results.absent };
        list.push(Absent { id: row.id.clone(), student: row.student.clone(), score, reason });
    }
    results.absent.sort_by(|a, b| a.id.cmp(&b.id));
    results.not_downloaded.sort_by(|a, b| a.id.cmp(&b.id));
    missing.sort();
    if !missing.is_empty() {
        let names: Vec<&String> = missing.iter().map(|(_, name)| name).collect();
        warnings.push(format!("No submission from {}.", listing_of(&names, MOST_NAMED)));
    }
    warnings.extend(blanks.iter().map(|(why, names)| format!("Left blank: {}. {why}", listing_of(names, MOST_NAMED))));
    Ok(warnings)
}

/// Why the download lacks work that the roster knows of.
fn handed_in_elsewhere(row: &Enrolled) -> Option<String> {
    match &row.status {
        Some(status) if status.is_reopened() => {
            Some("The attempt was reopened, and nothing new was handed in. Any mark in Moodle stands.".into())
        }
        _ if !row.has_time() => None,
        Some(status) => Some(format!(
            "Moodle has \"{}\", but no work in the download is theirs. It may be cut short, or older than the worksheet.",
            status.state()
        )),
        None => Some("The roster has a time of submission, but no work here is theirs. Is the download whole?".into()),
    }
}

#[derive(Default)]
struct Doubts {
    rows: HashMap<usize, String>,
    /// The groups that have handed something in.
    groups: HashMap<String, String>,
    /// Work that could be anybody's.
    anyone: Option<String>,
    has_group_work: bool,
}

impl Doubts {
    fn new(class: &[Submission], roster: &[Enrolled], matches: &[Match]) -> Doubts {
        let mut doubts = Doubts { has_group_work: class.iter().any(|work| work.student.by_group), ..Doubts::default() };
        let (mut groups, mut anonymous, mut strays) = (Vec::new(), Vec::new(), Vec::new());
        let by_name = LazyCell::new(|| matching::index(roster, Evidence::Name));
        let mut listed_kinds = vec![IdKind::Canvas, IdKind::Moodle, IdKind::Username];
        listed_kinds.retain(|kind| roster.iter().all(|row| row.student.ids.contains_key(kind)));
        for (Submission { id, student, .. }, outcome) in class.iter().zip(matches) {
            let name = who(id, student);
            let could_be = |row: &usize| (*row, format!("The submission {name} could be theirs."));
            match outcome {
                Match::Row(row, _) if student.group.is_some() || !student.by_group => {
                    let group = roster[*row].student.group.as_deref();
                    doubts.groups.extend(group.map(|group| (group_key(group), name)));
                }
                Match::Unsure(rows) if !student.by_group => doubts.rows.extend(rows.iter().map(could_be)),
                _ if student.by_group => groups.push(name),
                _ if student.is_anonymous_on_canvas() => anonymous.push(name),
                _ if !doubts.has_group_work && is_not_enrolled(student, &listed_kinds) => {
                    let namesakes = student.name.as_deref().and_then(|name| by_name.get(&name_key(name)));
                    doubts.rows.extend(namesakes.into_iter().flatten().map(could_be));
                }
                _ => strays.push(name),
            }
        }
        let kinds = [
            (groups, "It is not known who is in the group behind", "Give --groups, or a `group` column in the roster"),
            (anonymous, "Canvas hides who handed in", "Download the work again once it shows the names"),
            (
                strays,
                "It is not known who handed in",
                "Give its `roster_id` in the adjustments, or --groups, or take it out",
            ),
        ];
        let first = kinds.into_iter().find(|(names, ..)| !names.is_empty());
        doubts.anyone = first.map(|(names, what, fix)| format!("{what} {}. {fix}.", listing(&names)));
        doubts
    }

    fn of_row(&self, row: usize) -> Option<String> {
        self.rows.get(&row).cloned()
    }

    fn of_anyone(&self, row: &Enrolled) -> Option<String> {
        let of_group = |group: &String| match self.groups.get(&group_key(group)) {
            Some(_) => {
                Some(format!("Their group, \"{group}\", handed work in, but it is not clear that it is theirs."))
            }
            // In place of a group's name, Moodle says why a student who is in two groups or none cannot hand in.
            None => (row.works_in_group && group.ends_with(['.', '。'])).then(|| format!("Moodle says: {group}")),
        };
        let unlisted =
            || (row.lacks_group && self.has_group_work).then(|| "The groups file does not list them.".into());
        self.anyone.clone().or_else(|| row.student.group.as_ref().and_then(of_group)).or_else(unlisted)
    }
}

/// Whether a platform vouches for an id that the roster would have listed, as for a student who has left the course.
fn is_not_enrolled(student: &Student, listed_kinds: &[IdKind]) -> bool {
    // Without a receipt's name, Blackboard's label may be a group's.
    student.ids.keys().any(|kind| listed_kinds.contains(kind) && (*kind != IdKind::Username || student.name.is_some()))
}
