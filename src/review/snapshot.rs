//! The class's marks under one state of the adjustments. They are settled exactly as `grade` settles them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::grade::Marked;
use crate::gradebook::Gradebook;
use crate::gradebook::adjustments::{Action, Entry};
use crate::model::{Case, Graded, Source, digest};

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

/// A student is known by their place among those who can be marked, which no decision changes.
pub struct Snapshot {
    /// Counts from 1.
    pub revision: u64,
    pub gradebook: Gradebook,
    standings: Vec<Arc<Standing>>,
}

struct Standing {
    /// Without the evidence.
    graded: Graded,
    /// Those that name the student.
    entries: Vec<Entry>,
    /// The revision at which anything about them last changed.
    revised: u64,
}

impl Snapshot {
    pub fn first(marked: &Marked, gradebook: Gradebook) -> Result<Snapshot> {
        let settled = marked.clone().settle(&gradebook)?;
        let entries = marked.entries(&gradebook)?;
        let standing = |graded: Graded| {
            let entries = entries.get(&*graded.id)?.iter().copied().cloned().collect();
            Some(Arc::new(Standing { graded, entries, revised: 1 }))
        };
        let standings = settled.results.submissions.into_iter().filter_map(standing).collect();
        Ok(Snapshot { revision: 1, gradebook, standings })
    }

    /// Settles only those who can have moved: the `remarked`, and any whose entries differ in this `gradebook`.
    pub fn next(&self, marked: &Marked, gradebook: Gradebook, remarked: &[&str]) -> Result<Snapshot> {
        let entries = marked.entries(&gradebook)?;
        let entries_of = |id: &str| entries.get(id).into_iter().flatten().copied();
        let is_for_all = !gradebook.adjustments.class_wide().eq(self.gradebook.adjustments.class_wide());
        let touched: HashSet<&str> = (self.students().map(|(_, graded, old)| (&*graded.id, old)))
            .filter(|(id, old)| is_for_all || remarked.contains(id) || !entries_of(id).eq(*old))
            .map(|(id, _)| id)
            .collect();
        let settled = marked.settle_some(&gradebook, &touched)?;
        let mut settled: HashMap<String, Graded> = settled.into_iter().map(|it| (it.id.clone(), it)).collect();
        let revision = self.revision + 1;
        let standing = |old: &Arc<Standing>| {
            let Some(graded) = settled.remove(&old.graded.id) else { return old.clone() };
            let entries: Vec<Entry> = entries_of(&graded.id).cloned().collect();
            let is_same = old.graded == graded && old.entries.iter().map(gist).eq(entries.iter().map(gist));
            Arc::new(Standing { graded, entries, revised: if is_same { old.revised } else { revision } })
        };
        let standings = self.standings.iter().map(standing).collect();
        Ok(Snapshot { revision, gradebook, standings })
    }

    pub fn students(&self) -> impl ExactSizeIterator<Item = (usize, &Graded, &[Entry])> {
        self.standings.iter().enumerate().map(|(at, it)| (at, &it.graded, &*it.entries))
    }

    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = (usize, &Graded, &[Entry])> {
        self.students().filter(move |(at, ..)| self.standings[*at].revised > revision)
    }

    pub fn student(&self, at: usize) -> Result<(&Graded, &[Entry])> {
        self.standings.get(at).map(|it| (&it.graded, &*it.entries)).context("there is no such student")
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
