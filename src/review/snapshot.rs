//! The class's marks under one state of the adjustments. They are settled exactly as `grade` settles them.

use std::collections::HashMap;

use anyhow::{Context, Result};

use crate::grade::{Marked, Origin, Settled};
use crate::gradebook::Books;
use crate::gradebook::adjustments::{Action, Banked, Entry};
use crate::model::{Case, Graded, Results, Source, digest};

/// Sources and tests, by id. No decision changes them, and they are most of the results' size, so they are kept apart.
pub struct Evidence(HashMap<String, (Vec<Source>, CasesByPart)>);

type CasesByPart = HashMap<String, Vec<Case>>;

impl Evidence {
    pub fn take_from(marked: &mut Marked) -> Evidence {
        marked.forget_unfrozen_evidence();
        let take = |graded: &mut Graded| {
            let cases =
                graded.parts.iter_mut().map(|part| (part.id.clone(), std::mem::take(&mut part.cases))).collect();
            (graded.id.clone(), (std::mem::take(&mut graded.sources), cases))
        };
        Evidence(marked.each().map(take).collect())
    }

    pub fn sources(&self, graded: &Graded) -> &[Source] {
        self.0.get(&graded.id).map_or(&[], |(sources, _)| sources)
    }

    pub fn restore(&self, bare: &Graded) -> Graded {
        let mut graded = bare.clone();
        if let Some((sources, cases)) = self.0.get(&graded.id) {
            graded.sources.clone_from(sources);
            graded.parts.iter_mut().for_each(|part| part.cases = cases.get(&part.id).cloned().unwrap_or_default());
        }
        graded
    }
}

/// A student is known by their place in `results`, which no decision changes.
pub struct Snapshot {
    /// Counts from 1.
    pub revision: u64,
    /// Without the evidence.
    pub results: Results,
    pub origin: Origin,
    /// For each student, the entries that name them. None for one who is only kept from an earlier run.
    entries: Vec<Option<Vec<Entry>>>,
    /// For each student, the revision at which anything about them last changed.
    pub revised: Vec<u64>,
    /// The waivers that name no student.
    pub for_everyone: Vec<Entry>,
    pub bank: Vec<Banked>,
}

impl Snapshot {
    pub fn settle(marked: &Marked, books: Books, last: Option<&Snapshot>) -> Result<Snapshot> {
        let Settled { results, origin, entries, .. } = marked.clone().settle(&books)?;
        let own = |graded: &Graded| Some(entries.get(&graded.id)?.iter().copied().cloned().collect());
        let entries: Vec<Option<Vec<Entry>>> = results.submissions.iter().map(own).collect();
        let revision = last.map_or(1, |last| last.revision + 1);
        let revised = |at: usize| {
            let is_same = |last: &&Snapshot| {
                let (old, new) = (last.entries[at].iter().flatten(), entries[at].iter().flatten());
                last.results.submissions[at] == results.submissions[at] && old.map(gist).eq(new.map(gist))
            };
            last.filter(is_same).map_or(revision, |last| last.revised[at])
        };
        let revised = (0..entries.len()).map(revised).collect();
        let (for_everyone, bank) = (books.adjustments.for_everyone, books.adjustments.bank);
        Ok(Snapshot { revision, results, origin, entries, revised, for_everyone, bank })
    }

    /// Those who can be marked.
    pub fn students(&self) -> impl Iterator<Item = (usize, &Graded, &[Entry])> {
        let all = self.results.submissions.iter().zip(&self.entries).enumerate();
        all.filter_map(|(at, (graded, entries))| Some((at, graded, entries.as_deref()?)))
    }

    pub fn student(&self, at: usize) -> Result<(&Graded, &[Entry])> {
        let entries = self.entries.get(at).and_then(Option::as_deref).context("there is no such student")?;
        Ok((&self.results.submissions[at], entries))
    }

    /// How many others in a student's group have the very same work, and so share its hand marks and comments.
    pub fn teammates(&self, graded: &Graded) -> usize {
        let group = &graded.student.group;
        let is_mate =
            |other: &Graded| other.student.group == *group && other.digest == graded.digest && other.id != graded.id;
        self.students().filter(|(_, other, _)| group.is_some() && is_mate(other)).count()
    }

    /// Every waiver, once for each student that it names.
    pub fn waivers(&self) -> impl Iterator<Item = &Entry> {
        let named = self.students().flat_map(|(_, _, entries)| entries);
        let is_waiver = |entry: &&Entry| matches!(entry.action, Action::Waive { .. });
        self.for_everyone.iter().chain(named.filter(is_waiver))
    }
}

/// What an entry says, apart from where in its file it stands.
fn gist(entry: &Entry) -> impl PartialEq + std::fmt::Debug + use<'_> {
    (&entry.place.file, &entry.student, &entry.action, &entry.reason, &entry.by, &entry.overrules)
}

/// Names an entry to the page. It no longer fits once anyone has changed what the entry says.
pub fn handle(entry: &Entry) -> String {
    digest([format!("{:?}", gist(entry)).as_bytes()])
}
