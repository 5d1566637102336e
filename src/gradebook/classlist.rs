//! The roster, with the groups and sections that a second file may add to it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::columns::{Role, plain};
use super::matching::{self, Match, Person};
use super::names::{self, id_key};
use super::roster::{self, Enrolled};
use super::spreadsheet::Spreadsheet;
use super::{MOST_NAMED, teams};
use crate::text::{listing_of, who};
use crate::types::{IdKind, Student, Submission};

#[derive(Default)]
pub struct Classlist {
    pub rows: Vec<Enrolled>,
    /// The roster's file, for messages.
    pub name: String,
    pub warnings: Vec<String>,
    by_canvas_id: HashMap<String, usize>,
}

impl Classlist {
    /// Without a roster, the groups file serves as one.
    pub fn open(roster: Option<&Path>, groups: Option<&Path>) -> Result<Classlist> {
        let Some(main) = roster.or(groups) else { return Ok(Classlist::default()) };
        let rows = read(main, if roster.is_some() { |sheet| roster::students(&sheet) } else { members })?;
        let mut list = Classlist { rows, name: main.display().to_string(), ..Classlist::default() };
        if let Some(path) = groups
            && roster.is_some()
        {
            list.add(&read(path, members)?, path).with_context(|| format!("cannot use {}", path.display()))?;
        }
        let mut spellings = HashMap::new();
        for group in list.rows.iter_mut().filter(|row| !row.works_in_group).filter_map(|row| row.student.group.as_mut())
        {
            *group = spellings.entry(names::group_key(group)).or_insert(group.clone()).clone();
        }
        let canvas_id = |(at, row): (usize, &Enrolled)| Some((id_key(row.student.ids.get(&IdKind::Canvas)?), at));
        list.by_canvas_id = list.rows.iter().enumerate().filter_map(canvas_id).collect();
        Ok(list)
    }

    fn add(&mut self, members: &[Enrolled], path: &Path) -> Result<()> {
        let matches = matching::pair(&members.iter().map(Person::listed).collect::<Vec<_>>(), &self.rows);
        let mut strangers = Vec::new();
        self.rows.iter_mut().for_each(|row| row.lacks_group = row.student.group.is_none());
        for (member, outcome) in members.iter().zip(matches) {
            let name = who(&member.id, &member.student);
            let Match::Row(row, _) = outcome else {
                strangers.push(format!("{name} on line {}", member.line));
                continue;
            };
            let row = &mut self.rows[row];
            row.lacks_group = false;
            row.student.section = member.student.section.clone().or(row.student.section.take());
            match (&row.student.group, &member.student.group) {
                // The worksheet names the group that handed the work in.
                _ if row.works_in_group => {}
                (Some(first), Some(second)) if names::group_key(first) != names::group_key(second) => bail!(
                    "line {} puts {name} in \"{second}\", and {} in \"{first}\": a student can be in one group only",
                    member.line,
                    self.name
                ),
                (Some(_), _) => {}
                (None, group) => row.student.group = group.clone(),
            }
        }
        ensure!(
            strangers.len() < members.len(),
            "none of its students is in {}. The two files need an id, an email address or a name in common",
            self.name
        );
        if !strangers.is_empty() {
            let strangers = listing_of(&strangers, MOST_NAMED);
            self.warnings.push(format!("In {}, but not clearly on the roster: {strangers}.", path.display()));
        }
        Ok(())
    }

    /// How well it knows a student of Canvas's: 0 if not at all, 1 by the id, and 2 by their or their group's name too.
    pub fn recognises(&self, student: &Student) -> u8 {
        let row = student.ids.get(&IdKind::Canvas).and_then(|id| self.by_canvas_id.get(&id_key(id)));
        let Some(Student { name, group, .. }) = row.map(|row| &self.rows[*row].student) else { return 0 };
        let is_named_so = |listed: &String| student.name.as_ref().is_some_and(|name| names::same(name, listed));
        1 + u8::from(name.iter().chain(group).any(is_named_so))
    }

    /// Says who each piece of work comes from, and which group, and shares none out.
    pub fn name_senders(&self, class: &mut [Submission]) {
        let verdicts = teams::whose(&class.iter().map(Person::sending).collect::<Vec<_>>(), &self.rows);
        for (work, verdict) in class.iter_mut().zip(verdicts) {
            work.student.name =
                verdict.row.and_then(|row| self.rows[row].student.name.clone()).or(work.student.name.take());
            work.student.group = verdict.group.map(|group| names::group_key(&group)).or(work.student.group.take());
        }
    }
}

fn read(path: &Path, students: fn(Spreadsheet) -> Result<Vec<Enrolled>>) -> Result<Vec<Enrolled>> {
    let rows = students(super::worksheet::read(path)?).and_then(|rows| check_no_lists(&rows).map(|()| rows));
    rows.with_context(|| format!("cannot use {}", path.display()))
}

/// A groups file may repeat a student, as for each of their sections.
fn members(mut sheet: Spreadsheet) -> Result<Vec<Enrolled>> {
    if sheet.column(Role::Group).is_none() {
        // Brightspace heads the column with the name of the set of groups.
        let is_likely = |header: &String| ["group", "team", "pair"].iter().any(|word| plain(header).contains(word));
        let likely: Vec<usize> = (0..sheet.header.len()).filter(|&column| is_likely(&sheet.header[column])).collect();
        match likely[..] {
            [column] => sheet.roles[column] = Some(Role::Group),
            [] if sheet.column(Role::Section).is_some() => {}
            _ => bail!("it is not clear which column names the groups: head that column `group`"),
        }
    }
    let mut members: Vec<Enrolled> = Vec::new();
    let mut places = HashMap::new();
    for row in roster::rows(&sheet)? {
        let place = *places.entry(id_key(&row.id)).or_insert(members.len());
        let Some(earlier) = members.get_mut(place) else {
            members.push(row);
            continue;
        };
        roster::check_one_group(earlier, &row)?;
        let Student { group, section, .. } = &mut earlier.student;
        *group = group.take().or(row.student.group);
        let more = row.student.section.filter(|more| Some(more) != section.as_ref());
        *section = section.take().into_iter().chain(more).reduce(|first, second| format!("{first}, {second}"));
    }
    Ok(members)
}

/// Refuses a cell such as "Red, Blue" where Red and Blue are groups, as in Moodle's list of participants.
fn check_no_lists(rows: &[Enrolled]) -> Result<()> {
    let named =
        || rows.iter().filter(|row| !row.works_in_group).filter_map(|row| Some((row, row.student.group.as_ref()?)));
    let groups: HashSet<String> = named().map(|(_, group)| names::group_key(group)).collect();
    for (row, cell) in named() {
        let is_list =
            cell.contains([',', ';']) && cell.split([',', ';']).all(|name| groups.contains(&names::group_key(name)));
        let name = who(&row.id, &row.student);
        ensure!(!is_list, "line {} puts {name} in two groups, \"{cell}\": keep the one for this assignment", row.line);
    }
    Ok(())
}
