//! Whether each piece of work is one student's or a group's, and which group's. Where two could be meant, neither is.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::matching::{self, Evidence, Match, Person};
use super::names::{self, id_key, name_key};
use super::roster::Enrolled;
use crate::text::{listing, who};
use crate::types::{IdKind, Student};

/// The rows of each group's members, by its name.
pub type Groups = BTreeMap<String, Vec<usize>>;

pub fn groups(roster: &[Enrolled]) -> Groups {
    let mut groups = Groups::new();
    for (at, row) in roster.iter().enumerate() {
        row.student.group.iter().for_each(|name| groups.entry(name.clone()).or_default().push(at));
    }
    groups
}

#[derive(Default)]
pub struct Verdict {
    /// The student whose id or name the work bears.
    pub row: Option<usize>,
    /// The group that it comes from.
    pub group: Option<String>,
    /// Whether it bears a group's name, known or not.
    pub by_group: bool,
    /// Whether that name is the one that the roster has for `group`.
    pub is_named: bool,
    pub doubt: Option<String>,
}

/// One for each person, in order.
pub fn whose(people: &[Person], roster: &[Enrolled]) -> Vec<Verdict> {
    let finder = Finder::new(people, roster);
    let matches = matching::pair(people, roster);
    let named: Vec<Vec<&str>> = people.iter().map(|person| finder.groups_named_by(person)).collect();
    // A label that fits a student and a group means what the rest of the class's labels mean.
    let count = |is_student: bool| {
        let is_only_that = |(outcome, groups): &(&Match, &Vec<&str>)| {
            matches!(outcome, Match::Row(..)) == is_student && groups.is_empty() == is_student
        };
        matches.iter().zip(&named).filter(is_only_that).count()
    };
    let (only_students, only_groups) = (count(true), count(false));

    let verdict = |((person, outcome), named): ((&Person, &Match), &Vec<&str>)| {
        let &Match::Row(row, evidence) = outcome else { return finder.without_student(person, named) };
        let (listed, group) = (&roster[row], roster[row].student.group.clone());
        let is_named = group.as_deref().is_some_and(|group| named.contains(&group));
        let own = Verdict { row: Some(row), group, by_group: person.student.by_group, ..Verdict::default() };
        let is_canvas = person.student.platform() == Some(IdKind::Canvas);
        match evidence {
            _ if person.student.group.is_some() => own,
            Evidence::Pinned => {
                let by_group = is_named || matching::is_groups(person, roster) || (is_canvas && !named.is_empty());
                Verdict { is_named: by_group && own.group.is_some(), by_group, ..own }
            }
            _ if is_canvas => on_canvas(person.student, listed, named, Verdict { is_named, ..own }),
            Evidence::Id(_) | Evidence::Email if person.student.name.is_some() => own,
            _ if is_named => Verdict { by_group: true, is_named, ..own },
            _ if named.is_empty() || (only_groups == 0 && only_students > 0) => own,
            _ if only_students == 0 && only_groups > 0 => finder.without_student(person, named),
            _ => unknown(format!(
                "Its name could mean {} or the group {}. Give its `roster_id` in the adjustments file, or rename it.",
                who(&listed.id, &listed.student),
                listing(named)
            )),
        }
    };
    people.iter().zip(&matches).zip(&named).map(verdict).collect()
}

fn unknown(doubt: String) -> Verdict {
    Verdict { by_group: true, doubt: Some(doubt), ..Verdict::default() }
}

/// Canvas gives a group's work one member's id, so only the name shows that it is a group's.
fn on_canvas(sent: &Student, listed: &Enrolled, named: &[&str], own: Verdict) -> Verdict {
    let Some(name) = &sent.name else { return Verdict { is_named: false, ..own } };
    let is_personal = match &listed.student.name {
        Some(listed) => names::same(name, listed),
        None => {
            named.is_empty()
                && !name.contains(char::is_numeric)
                && !["team", "group"].iter().any(|word| name.contains(word))
        }
    };
    let doubt = match (&listed.student.group, named) {
        _ if own.is_named => None,
        _ if is_personal => return own,
        // It may be only another form of the student's name.
        (None, []) if listed.student.name.is_some() && !names::differ(Some(name), listed.student.name.as_deref()) => {
            None
        }
        (None, _) => Some(format!(
            "Canvas names this work \"{name}\", so it is likely a group's. Give --groups, and the teammates get its mark."
        )),
        (Some(group), []) => {
            Some(format!("Canvas names this work \"{name}\", but the student's group is \"{group}\"."))
        }
        (Some(group), _) => {
            let doubt = format!("Canvas has this work from \"{name}\", but this student's group is \"{group}\".");
            return Verdict { row: own.row, ..unknown(doubt + " Are the groups another assignment's?") };
        }
    };
    Verdict { by_group: true, doubt, ..own }
}

struct Finder<'a> {
    roster: &'a [Enrolled],
    prefixes: Vec<&'a str>,
    /// Groups by their names as Moodle puts them in a file's name, and then by their letters and digits alone.
    spellings: [HashMap<String, BTreeSet<String>>; 2],
    labels: HashMap<String, Vec<usize>>,
}

const SPELLINGS: [fn(&str) -> String; 2] = [names::as_file_name, |name| id_key(&name_key(name))];

impl<'a> Finder<'a> {
    fn new(people: &[Person<'a>], roster: &'a [Enrolled]) -> Finder<'a> {
        let spellings = SPELLINGS.map(|spell| {
            let mut index: HashMap<String, BTreeSet<String>> = HashMap::new();
            for group in roster.iter().filter_map(|row| row.student.group.as_ref()) {
                index.entry(spell(group)).or_default().insert(group.clone());
            }
            index.remove("");
            index
        });
        let labels = if spellings[0].is_empty() { HashMap::new() } else { matching::index(roster, Evidence::Label) };
        Finder { roster, prefixes: matching::shared_prefixes(people), spellings, labels }
    }

    /// What the download calls the work: its name or else its id, whole or in part.
    fn labels_of(&self, person: &Person<'a>) -> Vec<&'a str> {
        match &person.student.name {
            Some(name) => [name.as_str()].into_iter().chain(name.rsplit_once(" - ").map(|(group, _)| group)).collect(),
            None if person.student.platform().is_some() => Vec::new(),
            None => [person.id]
                .into_iter()
                .chain(self.prefixes.iter().filter_map(|prefix| person.id.strip_prefix(prefix)))
                .collect(),
        }
    }

    fn groups_named_by(&self, person: &Person<'a>) -> Vec<&str> {
        // Canvas keeps less of a name than Moodle does.
        let skipped = usize::from(person.student.platform() == Some(IdKind::Canvas));
        let groups_of = |label: &str| {
            SPELLINGS.iter().zip(&self.spellings).skip(skipped).find_map(|(spell, index)| index.get(&spell(label)))
        };
        let labels = if person.student.group.is_some() { Vec::new() } else { self.labels_of(person) };
        labels.into_iter().find_map(groups_of).into_iter().flatten().map(String::as_str).collect()
    }

    fn without_student(&self, person: &Person<'a>, named: &[&str]) -> Verdict {
        let group = match named {
            [] => self.labels_of(person).into_iter().find_map(|label| self.group_of_partners(label)),
            [group] => Some(group.to_string()),
            _ => return unknown(format!("Its name could mean any of the groups {}.", listing(named))),
        };
        let is_named = group.is_some();
        Verdict {
            group,
            is_named,
            by_group: is_named || matching::is_groups(person, self.roster),
            ..Verdict::default()
        }
    }

    /// The one group of the students in a name such as "ann_bob".
    fn group_of_partners(&self, label: &str) -> Option<String> {
        let pieces = label.split(['_', '-', '+', '&', ',', ' ']).filter(|piece| !matches!(*piece, "" | "and"));
        let group_of = |piece| match self.labels.get(&id_key(piece))?[..] {
            [row] => self.roster[row].student.group.clone(),
            _ => None,
        };
        let groups: Vec<String> = pieces.map(group_of).collect::<Option<_>>()?;
        groups.first().filter(|first| groups.len() > 1 && groups.iter().all(|group| group == *first)).cloned()
    }
}
