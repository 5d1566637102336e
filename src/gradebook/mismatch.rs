//! Refuses a roster that cannot be the one for this work.

use anyhow::{Result, bail, ensure};

use super::matching::Person;
use super::names::id_key;
use super::roster::Enrolled;
use super::teams::Verdict;
use crate::text::{listing, who};
use crate::types::IdKind;

/// Takes a verdict for each person.
pub fn check(people: &[Person], verdicts: &[Verdict], roster: &[Enrolled]) -> Result<()> {
    for platform in [IdKind::Moodle, IdKind::Canvas] {
        if !roster.iter().any(|row| row.student.ids.contains_key(&platform)) {
            continue;
        }
        let id_of = |person: &Person| person.student.ids.get(&platform).map(|id| id_key(id));
        let is_comparable = |(person, _): &(&Person, &Verdict)| {
            let has_id = person.student.platform() == Some(platform) || id_of(person).is_some();
            has_id && !person.student.is_anonymous_on_canvas() && person.pinned.is_none()
        };
        let is_listed = |(person, verdict): &(&Person, &Verdict)| match verdict.row {
            Some(row) => id_of(person)
                .is_none_or(|id| roster[row].student.ids.get(&platform).is_some_and(|own| id_key(own) == id)),
            None => verdict.group.is_some() || verdict.doubt.is_some(),
        };
        let (listed, unlisted): (Vec<_>, Vec<_>) =
            people.iter().zip(verdicts).filter(is_comparable).partition(is_listed);
        // A worksheet may hold one section's rows. Then most of those who have a time on it still have work.
        let dated = roster.iter().filter(|row| row.has_time() && !row.works_in_group).count();
        if unlisted.len() <= listed.len() || (!listed.is_empty() && listed.len() * 2 >= dated) {
            continue;
        }
        let names: Vec<String> = unlisted.iter().map(|(person, _)| who(person.id, person.student)).collect();
        let names = listing(&names);
        ensure!(platform == IdKind::Moodle, "it looks like the gradebook of another course: it does not list {names}");
        let why = match roster.iter().any(|row| row.works_in_group) {
            true => "it is for groups, and none of them is",
            false => "Moodle numbers participants anew for each, and it does not list",
        };
        bail!("it looks like the worksheet of another assignment: {why} {names}. Download this assignment's worksheet");
    }
    Ok(())
}
