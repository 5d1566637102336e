//! The class's marks under one state of the adjustments. They are worked out by the same code as in `grade`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::grade::MarkedClass;
use crate::gradebook::Gradebook;
use crate::gradebook::adjustments::{Action, Entry};
use crate::types::{Absent, Graded, digest};

/// A student is known by their place among those who can be marked, which no decision changes.
pub struct Snapshot {
    /// Counts from 1.
    pub revision: u64,
    pub gradebook: Gradebook,
    /// Those on the roster for whom there was no work to mark when the server started.
    pub absent: Arc<[Absent]>,
    standings: Vec<Arc<Standing>>,
}

struct Standing {
    /// Without the evidence.
    graded: Graded,
    /// Those that name the student.
    entries: Vec<Entry>,
    /// Each group of those on which markers disagree.
    disputes: Vec<Vec<Entry>>,
    /// The revision at which anything about them last changed.
    revised: u64,
}

impl Snapshot {
    pub fn first(marked: &MarkedClass, gradebook: Gradebook) -> Result<Snapshot> {
        let finals = marked.final_marks(&gradebook)?;
        let entries = marked.entries(&gradebook)?;
        let standing = |graded: Graded| {
            let entries: Vec<Entry> = entries.get(&*graded.id)?.iter().copied().cloned().collect();
            Some(Arc::new(Standing { disputes: marked.disputes(&graded, &entries), graded, entries, revised: 1 }))
        };
        let absent = finals.results.without_work().cloned().collect();
        let standings = finals.results.submissions.into_iter().filter_map(standing).collect();
        Ok(Snapshot { revision: 1, gradebook, absent, standings })
    }

    /// Works out again only the marks that can have moved: the `remarked`, and any whose entries differ in this `gradebook`.
    pub fn next(&self, marked: &MarkedClass, gradebook: Gradebook, remarked: &[&str]) -> Result<Snapshot> {
        let entries = marked.entries(&gradebook)?;
        let entries_of = |id: &str| entries.get(id).into_iter().flatten().copied();
        let is_for_all = !gradebook.adjustments.class_wide().eq(self.gradebook.adjustments.class_wide());
        let touched: HashSet<&str> = (self.students().map(|(_, graded, old)| (&*graded.id, old)))
            .filter(|(id, old)| is_for_all || remarked.contains(id) || !entries_of(id).eq(*old))
            .map(|(id, _)| id)
            .collect();
        let finals = marked.final_marks_of(&gradebook, &touched)?;
        let mut finals: HashMap<String, Graded> =
            finals.into_iter().map(|graded| (graded.id.clone(), graded)).collect();
        let revision = self.revision + 1;
        let standing = |old: &Arc<Standing>| {
            let Some(graded) = finals.remove(&old.graded.id) else { return old.clone() };
            let entries: Vec<Entry> = entries_of(&graded.id).cloned().collect();
            let is_same = old.graded == graded && old.entries.iter().map(gist).eq(entries.iter().map(gist));
            let (disputes, revised) =
                (marked.disputes(&graded, &entries), if is_same { old.revised } else { revision });
            Arc::new(Standing { graded, entries, disputes, revised })
        };
        let standings = self.standings.iter().map(standing).collect();
        Ok(Snapshot { revision, gradebook, absent: self.absent.clone(), standings })
    }

    pub fn students(&self) -> impl ExactSizeIterator<Item = (usize, &Graded, &[Entry])> {
        self.standings.iter().enumerate().map(|(at, standing)| (at, &standing.graded, &*standing.entries))
    }

    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = (usize, &Graded, &[Entry])> {
        self.students().filter(move |(at, ..)| self.standings[*at].revised > revision)
    }

    pub fn student(&self, at: usize) -> Result<(&Graded, &[Entry])> {
        self.standings
            .get(at)
            .map(|standing| (&standing.graded, &*standing.entries))
            .context("there is no such student")
    }

    /// Each group of one student's entries on which markers disagree.
    pub fn disputes(&self, at: usize) -> &[Vec<Entry>] {
        self.standings.get(at).map_or(&[], |standing| &standing.disputes)
    }

    /// How many disagreements the markers have still to settle.
    pub fn dispute_count(&self) -> usize {
        let over_students: usize = self.standings.iter().map(|standing| standing.disputes.len()).sum();
        over_students + self.gradebook.adjustments.rival_wordings.len()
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
        self.gradebook.adjustments.for_everyone.iter().chain(named.filter(is_waiver))
    }
}

/// What an entry says, apart from where in its file it stands.
fn gist(entry: &Entry) -> impl PartialEq + serde::Serialize + use<'_> {
    (entry.place.file.to_string_lossy(), &entry.student, &entry.action, &entry.reason, &entry.by, &entry.overrules)
}

/// Names an entry to the page. It no longer fits once anyone has changed what the entry says.
pub fn handle(entry: &Entry) -> String {
    digest([serde_json::json!(gist(entry)).to_string().as_bytes()])
}
