//! Pairs submissions with roster rows, one to one. Where two could be meant, neither is chosen.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::names::{self, id_key};
use super::roster::Enrolled;
use crate::types::{IdKind, Student, Submission};

pub struct Person<'a> {
    pub id: &'a str,
    pub student: &'a Student,
    /// The roster id that the instructor says is theirs.
    pub pinned: Option<&'a str>,
}

impl<'a> Person<'a> {
    pub fn sending(work: &'a Submission) -> Person<'a> {
        Person { id: &work.id, student: &work.student, pinned: None }
    }

    pub fn listed(row: &'a Enrolled) -> Person<'a> {
        Person { id: &row.id, student: &row.student, pinned: None }
    }
}

/// Whether the name is that of a group, whose members are not yet known.
pub fn is_groups(person: &Person, roster: &[Enrolled]) -> bool {
    let Person { student, .. } = person;
    let is_from_worksheets_download =
        student.platform() == Some(IdKind::Moodle) && roster.first().is_some_and(|row| row.works_in_group);
    student.group.is_none() && (student.by_group || is_from_worksheets_download)
}

/// Strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Evidence {
    Pinned,
    Id(IdKind),
    Email,
    /// A file's or folder's name is one of the row's identifiers.
    Label,
    /// So is what follows the prefix in `<assignment>-<login>`.
    Suffix,
    Name,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    Row(usize, Evidence),
    /// The rows that it could be, or that another submission has as good a claim to.
    Unsure(Vec<usize>),
    Nobody,
}

/// One for each person, in order.
pub fn pair(people: &[Person], roster: &[Enrolled]) -> Vec<Match> {
    let prefixes = shared_prefixes(people);
    let kinds: BTreeSet<IdKind> = roster.iter().flat_map(|row| row.student.ids.keys().copied()).collect();
    let by_id = kinds.into_iter().map(Evidence::Id);
    let weaker = [Evidence::Email, Evidence::Label, Evidence::Suffix, Evidence::Name];
    let mut matches = vec![Match::Nobody; people.len()];
    let mut taken = vec![false; roster.len()];

    for evidence in [Evidence::Pinned].into_iter().chain(by_id).chain(weaker) {
        let index = LazyCell::new(|| index(roster, evidence));
        let mut claims: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (at, person) in people.iter().enumerate() {
            let names_a_member = matches!(evidence, Evidence::Pinned | Evidence::Id(IdKind::Canvas));
            if matches!(matches[at], Match::Row(..)) || (is_groups(person, roster) && !names_a_member) {
                continue;
            }
            let Some(rows) = keys(person, evidence, &prefixes).iter().find_map(|key| index.get(key)) else { continue };
            let fitting = rows.iter().copied().filter(|&row| fits(person, &roster[row].student, evidence));
            match fitting.take(MOST_CANDIDATES).collect::<Vec<_>>()[..] {
                [] => {}
                [row] => claims.entry(row).or_default().push(at),
                ref rows => matches[at] = Match::Unsure(rows.to_vec()),
            }
        }
        for (row, claimants) in claims {
            let is_clear = claimants.len() == 1 && !taken[row];
            taken[row] |= is_clear;
            for at in claimants {
                matches[at] = if is_clear { Match::Row(row, evidence) } else { Match::Unsure(vec![row]) };
            }
        }
    }
    matches
}

const MOST_CANDIDATES: usize = 50;

pub fn index(roster: &[Enrolled], evidence: Evidence) -> HashMap<String, Vec<usize>> {
    let mut index: HashMap<String, Vec<usize>> = HashMap::new();
    for (row, Enrolled { student, id, .. }) in roster.iter().enumerate() {
        let email = student.email.as_deref();
        let identifiers = || student.ids.values().map(String::as_str).chain(email).chain([id.as_str()]);
        let mailbox = email.and_then(|email| email.split('@').next());
        let keys: BTreeSet<String> = match evidence {
            Evidence::Id(kind) => student.ids.get(&kind).map(|id| id_key(id)).into_iter().collect(),
            Evidence::Email => email.map(id_key).into_iter().collect(),
            Evidence::Pinned => identifiers().map(id_key).collect(),
            Evidence::Label | Evidence::Suffix => identifiers().chain(mailbox).map(id_key).collect(),
            Evidence::Name => student.name.iter().flat_map(|name| names::name_keys(name)).collect(),
        };
        keys.into_iter().for_each(|key| index.entry(key).or_default().push(row));
    }
    index
}

/// What to look a person up by, best first.
fn keys(person: &Person, evidence: Evidence, prefixes: &[&str]) -> Vec<String> {
    let Person { id, student, pinned } = *person;
    match evidence {
        Evidence::Pinned => pinned.map(id_key).into_iter().collect(),
        Evidence::Id(kind) => student.ids.get(&kind).map(|id| id_key(id)).into_iter().collect(),
        Evidence::Email => student.email.as_deref().map(id_key).into_iter().collect(),
        Evidence::Label => {
            [id].into_iter().chain(student.ids.get(&IdKind::Roster).map(String::as_str)).map(id_key).collect()
        }
        Evidence::Suffix => prefixes.iter().filter_map(|prefix| id.strip_prefix(prefix)).map(id_key).collect(),
        Evidence::Name => match &student.name {
            Some(name) => vec![names::name_key(name)],
            None => [id]
                .into_iter()
                .chain(prefixes.iter().filter_map(|prefix| id.strip_prefix(prefix)))
                .map(names::name_key)
                .collect(),
        },
    }
}

/// Weak evidence counts only where nothing speaks against it.
fn fits(person: &Person, row: &Student, evidence: Evidence) -> bool {
    let ids = &person.student.ids;
    let has_other_id = ids.iter().any(|(kind, id)| row.ids.get(kind).is_some_and(|other| id_key(other) != id_key(id)));
    match evidence {
        // Under another name it is a group's id, or one from another site.
        Evidence::Id(IdKind::Moodle) => !names::differ(person.student.name.as_deref(), row.name.as_deref()),
        Evidence::Pinned | Evidence::Id(_) | Evidence::Email => true,
        Evidence::Name => !has_other_id,
        Evidence::Label | Evidence::Suffix => {
            let is_label = |id: &String| id_key(id) == id_key(person.id);
            let came_as = ids.iter().find(|(_, id)| is_label(id)).map(|(kind, _)| *kind);
            let listed_as = |wanted: fn(IdKind) -> bool| row.ids.iter().any(|(kind, id)| wanted(*kind) && is_label(id));
            let comparable = match came_as {
                Some(kind) if kind.is_internal() => listed_as(|kind| kind == IdKind::Roster),
                Some(IdKind::Roster) | None => true,
                Some(_) => !listed_as(IdKind::is_internal),
            };
            comparable && !has_other_id && !names::differ(person.student.name.as_deref(), row.name.as_deref())
        }
    }
}

/// The starts, such as "maze-", that most ids share, shortest first.
pub fn shared_prefixes<'a>(people: &[Person<'a>]) -> Vec<&'a str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for Person { id, .. } in people {
        id.match_indices(['-', '_']).for_each(|(at, _)| *counts.entry(&id[..=at]).or_default() += 1);
    }
    counts.into_iter().filter(|(_, count)| count * 2 > people.len()).map(|(prefix, _)| prefix).collect()
}

/// Why a submission has no row, to follow its id in a sentence.
pub fn why_unmatched(outcome: &Match, student: &Student, roster: &[Enrolled]) -> Option<String> {
    let fix = "Give its `roster_id` in the adjustments file.";
    match outcome {
        Match::Row(..) => None,
        Match::Nobody if student.is_unknown_group() => {
            Some(format!("is a group's, and its members are not known. {fix}"))
        }
        Match::Nobody if student.is_anonymous_on_canvas() => {
            Some("is anonymous, so it matches nobody on the roster.".into())
        }
        Match::Nobody => Some("matches nobody on the roster.".into()),
        Match::Unsure(rows) => Some(match rows[..] {
            [row] => format!("is one of several submissions that match {} on the roster. {fix}", roster[row].id),
            _ => {
                let ids: Vec<&str> = rows.iter().map(|&row| &*roster[row].id).collect();
                format!("could be any of {} on the roster. {fix}", crate::text::listing(&ids))
            }
        }),
    }
}
