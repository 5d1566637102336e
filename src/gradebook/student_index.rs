//! Who is who: the class's submissions, the roster's rows and the students that adjustments name.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};

use super::adjustments::{Action, Entry};
use super::matching::{self, Evidence, Match, Person};
use super::names::{group_key, id_key, name_key};
use super::roster::Enrolled;
use super::sharing::GROUP_SUFFIX;
use super::teammates::{self, inherit};
use crate::text::listing;
use crate::types::{Part, Submission};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Who {
    /// A place in the class.
    Submitter(usize),
    /// A place on the roster that no submission matches.
    Absent(usize),
}

/// Before a group's name, it tells the group from a student with that id.
const GROUP_PREFIX: &str = "group:";

enum Named<'a> {
    Student(Who),
    Group(&'a BTreeSet<Who>),
}

pub struct StudentIndex<'a> {
    /// One for each submission. All are `Nobody` without a roster.
    pub matches: Vec<Match>,
    /// The rows that no submission matches.
    pub absent: Vec<usize>,
    /// Whom the `names` that it was given mean.
    pub named: Vec<Who>,
    entries: BTreeMap<Who, Vec<&'a Entry>>,
}

impl<'a> StudentIndex<'a> {
    pub fn new(
        class: &[Submission],
        roster: &[Enrolled],
        entries: &'a [Entry],
        names: &[String],
        hand_parts: &[Part],
    ) -> Result<StudentIndex<'a>> {
        let places: HashMap<&str, usize> = class.iter().enumerate().map(|(at, work)| (&*work.id, at)).collect();
        let people = people(class, roster, entries)?;
        let matches = matching::pair(&people, roster);
        let mut owners: Vec<Who> = (0..roster.len()).map(Who::Absent).collect();
        for (at, outcome) in matches.iter().enumerate() {
            if let Match::Row(row, _) = outcome {
                owners[*row] = Who::Submitter(at);
            }
        }
        let absent = (0..roster.len()).filter(|&row| owners[row] == Who::Absent(row)).collect();

        let aliases = LazyCell::new(|| aliases(class, roster, &owners));
        let groups = teammates::groups(class, &matches, roster);
        let members = LazyCell::new(|| members(class, roster, &groups, &owners));
        let find = |name: &str| -> Result<Named> {
            if let Some(at) = places.get(name) {
                return Ok(Named::Student(Who::Submitter(*at)));
            }
            let found = aliases.get(&id_key(name)).or_else(|| aliases.get(&name_key(name)));
            match found.map(|found| found.iter().copied().collect::<Vec<_>>()).as_deref() {
                Some([who]) => Ok(Named::Student(*who)),
                Some(several) => {
                    let id = |who: &Who| match *who {
                        Who::Submitter(at) => &class[at].id,
                        Who::Absent(row) => &roster[row].id,
                    };
                    bail!(
                        "\"{name}\" could be any of {}: use one of those",
                        listing(&several.iter().map(id).collect::<Vec<_>>())
                    )
                }
                None => {
                    let group = members.get(&group_key(name.strip_prefix(GROUP_PREFIX).unwrap_or(name)));
                    group.map(Named::Group).with_context(|| unknown(name, class))
                }
            }
        };
        let (mut by_student, mut by_group) = (BTreeMap::<Who, Vec<&Entry>>::new(), BTreeMap::<Who, Vec<&Entry>>::new());
        for entry in entries {
            if matches!(entry.action, Action::RosterId(_)) {
                let pinned = pinned(&entry.student, class).flatten();
                pinned.into_iter().for_each(|at| by_student.entry(Who::Submitter(at)).or_default().push(entry));
                continue;
            }
            match find(&entry.student).with_context(|| entry.place.clone())? {
                Named::Student(who) => by_student.entry(who).or_default().push(entry),
                Named::Group(members) => members.iter().for_each(|who| by_group.entry(*who).or_default().push(entry)),
            }
        }
        // A student's own entry comes before their group's, and that before a teammate's.
        let mut entries = by_student.clone();
        by_group.into_iter().for_each(|(who, more)| inherit(entries.entry(who).or_default(), more.into_iter()));
        let teams = if by_student.is_empty() { Vec::new() } else { teammates::teams(class, &groups) };
        for team in &teams {
            for at in team {
                let others = team.iter().filter(|other| *other != at);
                let theirs = others.filter_map(|&other| by_student.get(&Who::Submitter(other))).flatten().copied();
                let shared = theirs.filter(|entry| teammates::is_about_the_work(entry, hand_parts));
                inherit(entries.entry(Who::Submitter(*at)).or_default(), shared);
            }
        }
        let mut named = Vec::new();
        for name in names {
            match find(name.trim())? {
                Named::Student(who) => named.push(who),
                Named::Group(members) => named.extend(members),
            }
        }
        Ok(StudentIndex { matches, absent, named, entries })
    }

    pub fn entries(&self, who: Who) -> &[&'a Entry] {
        self.entries.get(&who).map_or(&[], Vec::as_slice)
    }
}

/// One for each submission, with any `roster_id` that it was given.
pub fn people<'a>(class: &'a [Submission], roster: &[Enrolled], entries: &'a [Entry]) -> Result<Vec<Person<'a>>> {
    let rows_by_id = LazyCell::new(|| matching::index(roster, Evidence::Pinned));
    let mut people: Vec<Person> = class.iter().map(Person::sending).collect();
    let mut pinned_rows = BTreeSet::new();
    for entry in entries {
        let Action::RosterId(id) = &entry.action else { continue };
        let mut pin = || {
            let at = pinned(&entry.student, class).with_context(|| unknown(&entry.student, class))?;
            at.into_iter().for_each(|at| people[at].pinned = Some(id));
            match rows_by_id.get(&id_key(id)).map(Vec::as_slice) {
                _ if roster.is_empty() => bail!("`roster_id` needs a --roster"),
                Some([row]) => ensure!(pinned_rows.insert(*row), "{id} was given another submission already"),
                Some(_) => bail!("several students on the roster have the id {id}"),
                None => bail!("nobody on the roster has the id {id}"),
            }
            Ok(())
        };
        pin().with_context(|| entry.place.clone())?;
    }
    Ok(people)
}

/// The place of the work that had this id in the download, or `Some(None)` if it has been shared out since.
fn pinned(id: &str, class: &[Submission]) -> Option<Option<usize>> {
    let id = id.strip_suffix(GROUP_SUFFIX).unwrap_or(id);
    let had_it = |work: &Submission| work.student.handed_as.as_ref().unwrap_or(&work.id) == id;
    let is_original = |work: &Submission| work.student.handed_as.is_none() || work.student.is_unknown_group();
    class.iter().any(had_it).then(|| class.iter().position(|work| had_it(work) && is_original(work)))
}

/// Each group's members, by its name and by the id that its work had in the download.
fn members(
    class: &[Submission],
    roster: &[Enrolled],
    groups: &[Option<String>],
    owners: &[Who],
) -> HashMap<String, BTreeSet<Who>> {
    let listed = roster.iter().map(|row| row.student.group.as_deref().map(group_key)).zip(owners.iter().copied());
    let submitters = || (0..).map(Who::Submitter);
    let mut members: HashMap<String, BTreeSet<Who>> = HashMap::new();
    for (group, who) in listed.chain(groups.iter().cloned().zip(submitters())) {
        if let Some(group) = group {
            members.entry(group).or_default().insert(who);
        }
    }
    let names: HashSet<String> = members.keys().cloned().collect();
    for (work, who) in class.iter().zip(submitters()) {
        let id = work.student.handed_as.as_deref().map(group_key).filter(|id| !names.contains(id));
        if let Some(id) = id {
            members.entry(id).or_default().insert(who);
        }
    }
    members
}

/// Everything that a student can be called, besides their submission's id.
fn aliases(class: &[Submission], roster: &[Enrolled], owners: &[Who]) -> HashMap<String, BTreeSet<Who>> {
    let submitters = class.iter().enumerate().map(|(at, work)| (Who::Submitter(at), &work.id, &work.student));
    let enrolled = roster.iter().zip(owners).map(|(row, who)| (*who, &row.id, &row.student));
    let mut aliases: HashMap<String, BTreeSet<Who>> = HashMap::new();
    for (who, id, student) in submitters.chain(enrolled) {
        let ids = student.ids.values().chain(&student.email).chain([id]).map(|id| id_key(id));
        for key in ids.chain(student.name.iter().flat_map(|name| super::names::name_keys(name))) {
            aliases.entry(key).or_default().insert(who);
        }
    }
    aliases
}

fn unknown(name: &str, class: &[Submission]) -> String {
    let close = class.iter().find(|work| name.len() < 256 && strsim::osa_distance(&work.id, name) <= 1);
    let hint = close.map_or(String::new(), |work| format!(" (the nearest is \"{}\")", work.id));
    format!("there is no student \"{name}\"{hint}")
}
