//! Who is who: the class's submissions, the roster's rows and the students that adjustments name.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, bail, ensure};

use super::adjustments::{Action, Entry};
use super::matching::{self, Evidence, Match, Person};
use super::names::{id_key, name_key};
use super::roster::Enrolled;
use crate::model::Submission;
use crate::text::listing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Who {
    /// A place in the class.
    Submitter(usize),
    /// A place on the roster that no submission matches.
    Absent(usize),
}

pub struct Register<'a> {
    /// One for each submission. All are `Nobody` without a roster.
    pub matches: Vec<Match>,
    /// The rows that no submission matches.
    pub absent: Vec<usize>,
    /// Whom the `names` that it was given mean.
    pub named: Vec<Who>,
    entries: BTreeMap<Who, Vec<&'a Entry>>,
}

impl<'a> Register<'a> {
    pub fn new(
        class: &[Submission],
        roster: &[Enrolled],
        entries: &'a [Entry],
        names: &[String],
    ) -> Result<Register<'a>> {
        let places: HashMap<&str, usize> = class.iter().enumerate().map(|(at, work)| (&*work.id, at)).collect();
        let rows_by_id = matching::index(roster, Evidence::Pinned);
        let mut people: Vec<Person> =
            class.iter().map(|work| Person { id: &work.id, student: &work.student, pinned: None }).collect();
        let mut pinned_rows = BTreeSet::new();
        for entry in entries {
            let Action::RosterId(id) = &entry.action else { continue };
            let mut pin = || {
                let at = places.get(&*entry.student).with_context(|| unknown(&entry.student, class))?;
                people[*at].pinned = Some(id);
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
        let matches = matching::pair(&people, roster);
        let mut owners: Vec<Who> = (0..roster.len()).map(Who::Absent).collect();
        for (at, outcome) in matches.iter().enumerate() {
            if let Match::Row(row, _) = outcome {
                owners[*row] = Who::Submitter(at);
            }
        }
        let absent = (0..roster.len()).filter(|&row| owners[row] == Who::Absent(row)).collect();

        let aliases = LazyCell::new(|| aliases(class, roster, &owners));
        let find = |name: &str| -> Result<Who> {
            if let Some(at) = places.get(name) {
                return Ok(Who::Submitter(*at));
            }
            let found = aliases.get(&id_key(name)).or_else(|| aliases.get(&name_key(name)));
            match found.map(|found| found.iter().copied().collect::<Vec<_>>()).as_deref() {
                Some([who]) => Ok(*who),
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
                None => bail!(unknown(name, class)),
            }
        };
        let mut by_student: BTreeMap<Who, Vec<&Entry>> = BTreeMap::new();
        for entry in entries {
            by_student.entry(find(&entry.student).with_context(|| entry.place.clone())?).or_default().push(entry);
        }
        let named = names.iter().map(|name| find(name.trim())).collect::<Result<_>>().context("--only")?;
        Ok(Register { matches, absent, named, entries: by_student })
    }

    pub fn entries(&self, who: Who) -> &[&'a Entry] {
        self.entries.get(&who).map_or(&[], Vec::as_slice)
    }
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
