//! The server's state, and the one way in which a decision is checked and saved.

use std::fs::{self, File};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;

use super::Setup;
use super::decisions::{Decision, Editor, Step, carry_out};
use super::fixes::Progress;
use super::refusal::Refusal;
use super::snapshot::Snapshot;
use super::store::{Draft, Store};
use crate::grade::{MarkedClass, OutFolder, Unwritten};
use crate::gradebook::Gradebook;
use crate::gradebook::adjustments::Entry;
use crate::types::{Graded, Points, RawMarks, digest};

pub struct Classroom {
    pub setup: Setup,
    pub store: Store,
    /// The marks under the last adjustments that were sound.
    pub snapshot: Arc<Snapshot>,
    /// Each student's place in an order that says nothing of who they are. Shares are cut from it.
    pub lots: Vec<usize>,
    /// Why the files cannot be used as they are now.
    pub problem: Option<String>,
    /// Why the output folder is behind.
    pub writing_problem: Option<String>,
    /// Raised from before a decision is saved until the output folder shows it.
    pub unwritten: Option<Unwritten>,
    /// Set as the server stops, so that nothing is saved after the results were last written.
    pub is_closed: bool,
    pub searching: Progress,
    pub marked: Arc<MarkedClass>,
    /// The steps of each decision made here. Its place is the number that undoes it.
    history: Vec<Vec<Step>>,
}

#[derive(Serialize)]
pub struct Preview {
    moves: Vec<Move>,
    digest: String,
}

#[derive(Debug, Serialize)]
struct Move {
    student: usize,
    from: Points,
    to: Points,
}

impl Classroom {
    pub fn open(setup: Setup, marked: MarkedClass, gradebook: Gradebook, mut store: Store) -> Result<Classroom> {
        store.refresh()?;
        let gradebook = gradebook.with(store.joined(None)?);
        let marked = setup.regrader.with_edits(&marked, &gradebook)?.unwrap_or(marked);
        let snapshot = Arc::new(Snapshot::first(&marked, gradebook)?);
        // The results were written without the answers in dispute, so nothing may be exported from them.
        let unwritten = (snapshot.dispute_count() > 0).then(|| Unwritten::raise(&setup.out)).transpose()?;
        let lots = lots(&snapshot);
        let (problem, writing_problem, is_closed, searching, history) = Default::default();
        Ok(Classroom {
            setup,
            store,
            snapshot,
            lots,
            problem,
            writing_problem,
            unwritten,
            is_closed,
            searching,
            marked: Arc::new(marked),
            history,
        })
    }

    /// Takes in whatever an editor or another marker has changed.
    pub fn refresh(&mut self) {
        let mut reload = || -> Result<()> {
            if self.store.refresh()? || self.problem.is_some() {
                self.snapshot = Arc::new(self.with_decisions(None)?);
            }
            Ok(())
        };
        self.problem = reload().err().map(|error| format!("{error:#}"));
    }

    /// Takes in a change to what the grader gave those who have these `ids`.
    pub fn remark(&mut self, ids: &[&str], change: impl Fn(&mut RawMarks)) {
        let all = Arc::make_mut(&mut self.marked).raw.iter_mut();
        all.filter(|raw| ids.contains(&&*raw.id)).for_each(change);
        // Under the gradebook that was last valid, so that it is not lost while the files are wrong.
        let gradebook = self.snapshot.gradebook.with(self.snapshot.gradebook.adjustments.clone());
        match self.snapshot.next(&self.marked, gradebook, ids) {
            Ok(snapshot) => self.snapshot = Arc::new(snapshot),
            Err(error) => self.problem = Some(format!("{error:#}")),
        }
    }

    fn with_decisions(&mut self, draft: Option<&Draft>) -> Result<Snapshot> {
        let gradebook = self.snapshot.gradebook.with(self.store.joined(draft)?);
        if let Some(marked) = self.setup.regrader.with_edits(&self.marked, &gradebook)? {
            self.marked = Arc::new(marked);
        }
        self.snapshot.next(&self.marked, gradebook, &[])
    }

    pub fn is_own(&self, entry: &Entry) -> bool {
        self.store.is_own(entry, &self.setup.marker)
    }

    /// The marks as a decision would leave them. Nothing is saved.
    pub fn foresee(&mut self, decision: &Decision) -> Result<Snapshot, Refusal> {
        Ok(self.try_out(decision)?.2)
    }

    /// Returns once the decision is on the disk, with the number that undoes it. It has none if the file said so already.
    pub fn decide(&mut self, decision: &Decision, previewed: Option<&str>) -> Result<Option<usize>, Refusal> {
        let _turn = self.take_turn().map_err(Refusal::Failed)?;
        let (steps, draft, after) = self.try_out(decision)?;
        if previewed.is_some_and(|seen| seen != self.moves_to(&after).digest) {
            return Err(Refusal::Changed("Some marks have changed since the preview.".into()));
        }
        if steps.is_empty() {
            return Ok(None);
        }
        if self.unwritten.is_none() {
            self.unwritten = Some(Unwritten::raise(&self.setup.out).map_err(Refusal::Failed)?);
        }
        self.store.save(draft)?;
        self.snapshot = Arc::new(after);
        self.history.push(steps);
        Ok(Some(self.history.len() - 1))
    }

    /// Two servers on one output folder decide one at a time.
    fn take_turn(&self) -> Result<File> {
        anyhow::ensure!(!self.is_closed, "the server is stopping");
        let state = OutFolder::state_of(&self.setup.out);
        let lock = || -> Result<File> {
            fs::create_dir_all(&state)?;
            let file = File::options().create(true).append(true).open(state.join("deciding"))?;
            file.lock()?;
            Ok(file)
        };
        lock().with_context(|| format!("cannot write to {}", self.setup.out.display()))
    }

    /// Against the files as they are now. What `grade` would refuse is refused here.
    fn try_out(&mut self, decision: &Decision) -> Result<(Vec<Step>, Draft, Snapshot), Refusal> {
        self.store.make_own().map_err(Refusal::Failed)?;
        self.refresh();
        if let Some(problem) = &self.problem {
            return Err(Refusal::Failed(anyhow!("the adjustments must be put right first: {problem}")));
        }
        let editor = Editor {
            marker: &self.setup.marker,
            store: &self.store,
            snapshot: &self.snapshot,
            marked: &self.marked,
            history: &self.history,
            tables: Default::default(),
        };
        let (steps, text) = carry_out(decision, editor)?;
        let draft = self.store.draft(text)?;
        let after = self.with_decisions(Some(&draft))?;
        if after.dispute_count() > self.snapshot.dispute_count() {
            return Err(Refusal::Changed("Another marker has decided that otherwise meanwhile.".into()));
        }
        Ok((steps, draft, after))
    }

    pub fn moves_to(&self, after: &Snapshot) -> Preview {
        let pairs =
            self.snapshot.students().zip(after.students()).map(|((at, old, _), new)| (at, old.score, new.1.score));
        let moves: Vec<Move> =
            pairs.filter(|pair| pair.1 != pair.2).map(|(student, from, to)| Move { student, from, to }).collect();
        // A hand mark that is given meanwhile changes no student's gain or loss.
        let gains: Vec<_> = moves.iter().map(|moved| (moved.student, moved.to - moved.from)).collect();
        Preview { digest: digest([serde_json::json!(gains).to_string().as_bytes()]), moves }
    }
}

/// By a digest of the id, so that a late submission moves hardly anyone to another share. A group stays together.
fn lots(snapshot: &Snapshot) -> Vec<usize> {
    let key = |graded: &Graded| digest([graded.student.group.as_ref().unwrap_or(&graded.id).as_bytes()]);
    let mut order: Vec<(String, usize)> = snapshot.students().map(|(at, graded, _)| (key(graded), at)).collect();
    order.sort();
    let mut lots = vec![0; order.len()];
    order.into_iter().enumerate().for_each(|(lot, (_, at))| lots[at] = lot);
    lots
}
