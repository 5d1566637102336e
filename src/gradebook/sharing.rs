//! Gives each member of a group their own copy of its work, so that each can have their own deadline and adjustments.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::MOST_NAMED;
use super::roster::Enrolled;
use super::teams::{self, Verdict};
use crate::text::{listing_of, who};
use crate::types::{Moment, Student, Submission};

pub const GROUP_SUFFIX: &str = "~group";
/// A group whose members hand in more pieces of work than this is a class, and no team.
const MOST_VERSIONS: usize = 3;
/// So is one with more members than this.
const MOST_PARTNERS: usize = 8;

/// Takes a verdict for each submission. Returns the class sorted by id, and what to warn of.
pub fn share_out(
    mut class: Vec<Submission>,
    verdicts: &[Verdict],
    roster: &[Enrolled],
) -> (Vec<Submission>, Vec<String>) {
    let mut works: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
    for (at, (work, verdict)) in class.iter_mut().zip(verdicts).enumerate() {
        work.review.extend(verdict.doubt.clone());
        if verdict.by_group && work.student.group.is_none() {
            work.student.mark_as_groups();
        }
        verdict.group.iter().for_each(|group| works.entry(group).or_default().push(at));
    }
    let versions: Vec<usize> =
        works.values().map(|works| works.iter().map(|&at| class[at].digest()).collect::<HashSet<_>>().len()).collect();
    let divided = versions.iter().filter(|count| **count > 1).count();
    let are_teams = divided * 2 <= versions.len() && versions.iter().all(|count| *count <= MOST_VERSIONS);

    let groups = teams::groups(roster);
    let (mut replaced, mut copies, mut unshared) = (HashSet::new(), Vec::new(), Vec::new());
    for ((&name, works), versions) in works.iter().zip(versions) {
        let members = &groups[name];
        let named: Vec<usize> = works.iter().copied().filter(|&at| verdicts[at].is_named).collect();
        let mut flag = |doubt: String| works.iter().for_each(|&at| class[at].review.push(doubt.clone()));
        if named.len() > 1 || are_namesakes(members, roster) {
            flag(format!("More than one group or submission is named \"{name}\", so it is not known whose this is."));
            continue;
        }
        let is_team = are_teams && members.len() <= MOST_PARTNERS;
        if !is_team && named.is_empty() && works.len() < members.len() {
            unshared.push(name);
        }
        if versions > 1 && (is_team || !named.is_empty()) {
            flag(format!("The group \"{name}\" handed in different work. Those who sent their own were marked on it."));
        }
        let time_of = |at: usize| class[at].student.submitted.or(roster[verdicts[at].row?].student.submitted);
        let earliest = works.iter().copied().min_by_key(|&at| time_of(at).map(|time| time.clock));
        let Some(source) = named.first().copied().or(if is_team && versions == 1 { earliest } else { None }) else {
            continue;
        };

        let is_replaced = class[source].student.is_unknown_group();
        let others = works.iter().filter(|&&at| at != source || !is_replaced);
        let have_own: HashSet<usize> = others.filter_map(|&at| verdicts[at].row).collect();
        let is_dated = members.iter().any(|&row| roster[row].has_time());
        // A worksheet says who has work: all of the group, or nobody but those who sent their own.
        let may_share = |row: &Enrolled| match row.status {
            Some(_) if row.works_in_group => row.has_time() || !is_dated,
            Some(_) => !row.has_time(),
            None => true,
        };
        let sharers = members.iter().filter(|row| !have_own.contains(row)).map(|&row| &roster[row]);
        let latest = members.iter().filter_map(|&row| roster[row].student.submitted).max_by_key(|time| time.clock);
        let before = copies.len();
        let (work, time) = (&class[source], time_of(source).or(latest));
        copies.extend(sharers.filter(|row| may_share(row)).map(|row| copy(work, time, row, name)));
        if is_replaced && copies.len() > before {
            replaced.insert(source);
        }
    }
    let borrowed = copies.iter().filter(|copy| !copy.student.by_group).map(|Submission { id, student, .. }| {
        format!("{} from {}", who(id, student), student.handed_as.as_deref().unwrap_or_default())
    });
    let lists = [
        ("Marked on a partner's work", borrowed.collect::<Vec<_>>()),
        (
            "These groups do not look like teams, as they are large or their members hand in work of their own. So no \
             member's work was shared. If they are classes, head their column `section`",
            unshared.into_iter().cloned().collect(),
        ),
    ];
    let said = lists.iter().filter(|(_, names)| !names.is_empty());
    let warnings = said.map(|(what, names)| format!("{what}: {}.", listing_of(names, MOST_NAMED))).collect();
    let kept = class.into_iter().enumerate().filter(|(at, _)| !replaced.contains(at)).map(|(_, work)| work);
    (with_own_ids(kept.chain(copies).collect()), warnings)
}

/// Moodle lets two groups have one name. Its worksheet gives all the members of one group the same time.
pub fn are_namesakes(members: &[usize], roster: &[Enrolled]) -> bool {
    let rows = members.iter().map(|&row| &roster[row]).filter(|row| row.works_in_group);
    rows.filter_map(|row| Some(row.student.submitted?.clock)).collect::<BTreeSet<_>>().len() > 1
}

fn copy(work: &Submission, submitted: Option<Moment>, member: &Enrolled, group: &str) -> Submission {
    let Student { by_group, attempt, late, .. } = work.student;
    let feedback_to = if by_group { work.student.feedback_to.clone() } else { None };
    let handed_as = Some(work.id.clone());
    let student = Student { by_group, attempt, late, submitted, feedback_to, handed_as, ..member.student.clone() };
    let mut copy = Submission { id: member.id.clone(), student, ..work.clone() };
    copy.notes.insert(0, format!("This is the work of the group \"{group}\"."));
    copy
}

/// A group's id may be a student's too. The student keeps it.
fn with_own_ids(mut class: Vec<Submission>) -> Vec<Submission> {
    class.sort_by_key(|work| work.student.is_unknown_group());
    let mut taken = HashSet::new();
    for work in &mut class {
        while !taken.insert(work.id.clone()) {
            let renamed = format!("{}{}", work.id, if work.student.is_unknown_group() { GROUP_SUFFIX } else { "~2" });
            work.student.handed_as.get_or_insert(std::mem::replace(&mut work.id, renamed));
        }
    }
    class.sort_by(|a, b| a.id.cmp(&b.id));
    class
}
