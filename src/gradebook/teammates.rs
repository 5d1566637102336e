//! Which decisions about one member of a group reach the others.

use std::collections::{BTreeSet, HashMap};

use super::adjusting::is_hand_mark;
use super::adjustments::{Action, Entry};
use super::agreement::question;
use super::matching::Match;
use super::names::group_key;
use super::roster::Enrolled;
use crate::types::{Part, Submission};

/// For each submission, the key of its student's group.
pub fn groups(class: &[Submission], matches: &[Match], roster: &[Enrolled]) -> Vec<Option<String>> {
    let group = |(work, outcome): (&Submission, &Match)| {
        let listed = if let Match::Row(row, _) = outcome { roster[*row].student.group.as_ref() } else { None };
        listed.or(work.student.group.as_ref()).map(|group| group_key(group))
    };
    class.iter().zip(matches).map(group).collect()
}

/// The places in the class of those who are in one group and have the same work.
pub fn teams(class: &[Submission], groups: &[Option<String>]) -> Vec<Vec<usize>> {
    let mut members: HashMap<&String, Vec<usize>> = HashMap::new();
    for (at, group) in groups.iter().enumerate() {
        group.iter().for_each(|group| members.entry(group).or_default().push(at));
    }
    let mut teams: HashMap<_, Vec<usize>> = HashMap::new();
    for (group, members) in members.into_iter().filter(|(_, members)| members.len() > 1) {
        members.into_iter().for_each(|at| teams.entry((group, class[at].digest())).or_default().push(at));
    }
    teams.into_values().collect()
}

/// Hand marks, comments, edits and reviews are about the work. Whatever else changes a mark is about the student.
pub fn is_about_the_work(entry: &Entry, hand_parts: &[Part]) -> bool {
    !entry.alone
        && (is_hand_mark(entry, hand_parts)
            || matches!(entry.action, Action::Comment(..) | Action::Edit(..) | Action::Nothing))
}

/// Adds the entries of `more` that answer no question that `entries` has answered.
pub fn inherit<'a>(entries: &mut Vec<&'a Entry>, more: impl Iterator<Item = &'a Entry>) {
    let answered: BTreeSet<_> = entries.iter().filter_map(|entry| question(entry)).collect();
    entries.extend(more.filter(|entry| question(entry).is_none_or(|question| !answered.contains(&question))));
}
