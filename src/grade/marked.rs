//! A class as the grader marked it, with what is kept from the last run.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::json;

use super::Origin;
use super::applied::{Applied, Places};
use super::edited::EditedMarks;
use crate::gradebook::adjustments::Entry;
use crate::gradebook::{self, Dispute, Editing, Gradebook, GradingPolicy};
use crate::types::{
    Absent, Criterion, Evidence, Graded, Marking, Part, Points, Provenance, RawMarks, Results, Source, Submission,
    digest,
};

/// All that is needed to give the final marks under any adjustments.
#[derive(Clone, Default)]
pub struct MarkedClass {
    /// Everyone whom an adjustment may name.
    pub class: Arc<[Submission]>,
    /// Those whom this run touches, before any adjustment.
    pub raw: Vec<RawMarks>,
    pub run: Provenance,
    /// Those who stay as the last run left them, without their evidence.
    pub kept: Vec<Graded>,
    /// Each student's code and cases, by their id.
    evidence: Arc<HashMap<String, Evidence>>,
    edited: EditedMarks,
    policy: GradingPolicy,
    earlier_absent: Vec<Absent>,
    /// By id, a digest of the decisions that the last run's marks rest on, if it recorded them.
    earlier_decisions: Option<BTreeMap<String, String>>,
    places: Places,
    only: Option<HashSet<String>>,
    /// A digest of the class and the policy, taken before anything was kept.
    work: String,
    /// Once the marks are published, the marks that the class would get if they were not.
    unfrozen: Option<Box<MarkedClass>>,
}

pub struct FinalMarks {
    /// Without the evidence.
    pub results: Results,
    pub origin: Origin,
    pub warnings: Vec<String>,
    /// What publishing kept from changing, one line a student.
    pub withheld: Vec<String>,
}

impl MarkedClass {
    pub(super) fn new(
        class: Vec<Submission>,
        mut run: Provenance,
        (raw, evidence): (Vec<RawMarks>, Vec<Evidence>),
        policy: GradingPolicy,
        places: Places,
    ) -> Result<MarkedClass> {
        let evidence = Arc::new(raw.iter().map(|marks| marks.id.clone()).zip(evidence).collect());
        run.late = policy.late.as_ref().map(serde_json::to_value).transpose()?;
        let work = super::inputs(&class, &serde_json::to_string(&(&policy.late, &policy.hand_parts))?);
        Ok(MarkedClass { class: class.into(), raw, run, evidence, policy, places, work, ..MarkedClass::default() })
    }

    /// Keeps everyone in `earlier` that this run does not mark. With published marks, it also keeps what unchanged
    /// work earned, the late policy and the parts that are marked by hand.
    pub(super) fn keep(
        &mut self,
        earlier: Results,
        earlier_decisions: Option<BTreeMap<String, String>>,
        only: Option<HashSet<String>>,
        is_published: bool,
    ) -> Result<()> {
        (self.earlier_absent, self.only) = (earlier.absent, only);
        self.earlier_decisions = earlier_decisions;
        if is_published {
            self.unfrozen = Some(Box::new(MarkedClass { evidence: Arc::default(), ..self.clone() }));
            self.policy.hand_parts = earlier.submissions.first().map(unmarked_hand_parts).unwrap_or_default();
            let late = earlier.run.late.clone().map(serde_json::from_value).transpose();
            self.policy.late = late.context("the late policy of the published results cannot be read")?;
            self.run.late.clone_from(&earlier.run.late);
        }
        let run = &self.run;
        let evidence = Arc::make_mut(&mut self.evidence);
        let mut fresh: HashMap<String, &mut RawMarks> =
            self.raw.iter_mut().map(|marks| (marks.id.clone(), marks)).collect();
        for mut old in earlier.submissions {
            let its_run = old.earlier_run.take().unwrap_or_else(|| Box::new(earlier.run.clone()));
            old.earlier_run = Some(its_run).filter(|its| !its.differences(run).is_empty() || its.late != run.late);
            match fresh.get_mut(&old.id) {
                Some(new) if is_published && new.digest == old.digest && !old.is_unmarked() => {
                    self.policy.published.insert(old.id.clone(), old.student.clone());
                    if old.edited.is_some() {
                        self.edited.keep(old);
                        continue;
                    }
                    evidence.entry(old.id.clone()).or_default().cases = old.take_evidence().cases;
                    new.keep_scores_of(old);
                }
                Some(_) => {}
                None => {
                    evidence.insert(old.id.clone(), old.take_evidence());
                    self.kept.push(old);
                }
            }
        }
        Ok(())
    }

    /// One student's work as it was handed in, and its marks, if this run touches them.
    pub fn handed_in(&self, id: &str) -> Option<(&Submission, &RawMarks)> {
        self.class.iter().find(|work| work.id == id).zip(self.raw.iter().find(|marks| marks.id == id))
    }

    /// The work of each student who has edits, with those made.
    pub fn edited_work(&self, gradebook: &Gradebook) -> Result<Vec<Submission>> {
        let made = |editing| if let Editing::Made(work) = editing { Some(*work) } else { None };
        Ok(gradebook.edits(&self.raw, &self.policy, &self.class)?.into_values().filter_map(made).collect())
    }

    pub(super) fn unmarked_edits(&self, gradebook: &Gradebook) -> Result<Vec<Submission>> {
        Ok(self.edited_work(gradebook)?.into_iter().filter(|work| !self.edited.has(work)).collect())
    }

    pub(super) fn add_edited(&mut self, edited: &Submission, marking: Marking) {
        self.unfrozen.iter_mut().for_each(|unfrozen| unfrozen.add_edited(edited, marking.clone()));
        let mut known = std::mem::take(&mut self.edited);
        self.handed_in(&edited.id).into_iter().for_each(|(work, raw)| known.add(work, raw, edited, marking.clone()));
        self.edited = known;
    }

    pub fn sources(&self, id: &str) -> &[Source] {
        self.evidence.get(id).map_or(&[], |evidence| &evidence.sources)
    }

    pub fn with_evidence(&self, graded: Graded) -> Graded {
        let evidence = self.edited.evidence(&graded).or(self.evidence.get(&graded.id)).cloned().unwrap_or_default();
        graded.with_evidence(evidence)
    }

    /// Gives `results` their evidence. It is moved and not copied, since it is most of a large class's memory.
    pub fn move_evidence_to(&mut self, results: &mut Results) {
        let mut evidence = Arc::unwrap_or_clone(std::mem::take(&mut self.evidence));
        for graded in &mut results.submissions {
            let own = self.edited.evidence(graded).cloned().or(evidence.remove(&graded.id)).unwrap_or_default();
            *graded = std::mem::take(graded).with_evidence(own);
        }
    }

    /// By the id of each whom this run touches, the entries that name them.
    pub fn entries<'a>(&self, gradebook: &'a Gradebook) -> Result<HashMap<&str, Vec<&'a Entry>>> {
        let touched: HashSet<&str> = self.raw.iter().map(|graded| &*graded.id).collect();
        let all = self.class.iter().map(|work| &*work.id).zip(gradebook.entries(&self.policy, &self.class)?);
        Ok(all.filter(|(id, _)| touched.contains(id)).collect())
    }

    /// Each group of a student's `entries` on which markers disagree.
    pub fn disputes(&self, graded: &Graded, entries: &[Entry]) -> Vec<Vec<Entry>> {
        if !gradebook::is_disputed(graded) {
            return Vec::new();
        }
        let Some((work, _)) = self.handed_in(&graded.id) else { return Vec::new() };
        let disputes = gradebook::agreement_on(work, &Vec::from_iter(entries), &self.policy).disputes;
        disputes.into_iter().map(|Dispute(rivals)| rivals.into_iter().cloned().collect()).collect()
    }

    /// The final marks of those who have these `ids`, without the cost of working out the rest.
    pub fn final_marks_of(&self, gradebook: &Gradebook, ids: &HashSet<&str>) -> Result<Vec<Graded>> {
        // An entry for one of the rest may be sound only by their own parts or findings, so the whole has the last word.
        let (results, ..) = self.cut_to(ids).apply(gradebook).or_else(|_| self.apply(gradebook))?;
        Ok(results.submissions.into_iter().filter(|graded| ids.contains(&*graded.id)).collect())
    }

    fn cut_to(&self, ids: &HashSet<&str>) -> MarkedClass {
        // Entries for anyone who is not there are checked against the first student's parts.
        let wanted = self.raw.iter().enumerate().filter(|(at, marks)| *at == 0 || ids.contains(&*marks.id));
        let (run, raw) = (self.run.clone(), wanted.map(|(_, marks)| marks.clone()).collect());
        let unfrozen = self.unfrozen.as_ref().map(|unfrozen| Box::new(unfrozen.cut_to(ids)));
        let (class, policy, work) = (self.class.clone(), self.policy.clone(), self.work.clone());
        MarkedClass { class, raw, run, edited: self.edited.clone(), policy, work, unfrozen, ..MarkedClass::default() }
    }

    /// A digest of the work and of every decision.
    fn inputs(&self, gradebook: &Gradebook) -> String {
        digest([&self.work, &gradebook.digest()].map(String::as_bytes))
    }

    pub fn final_marks(&self, gradebook: &Gradebook) -> Result<FinalMarks> {
        let origin = self.origin(gradebook)?;
        let (mut results, warnings, withheld) = self.apply(gradebook)?;
        results.run.inputs = self.inputs(gradebook);
        Ok(FinalMarks { results, origin, warnings, withheld })
    }

    fn origin(&self, gradebook: &Gradebook) -> Result<Origin> {
        let (run, is_published) = (&self.run, self.unfrozen.is_some());
        let touched = self.raw.iter().map(|graded| graded.id.as_bytes());
        let roster = gradebook.roster_digest();
        let conditions =
            json!([self.work, run.rubric, run.seed, run.interpreter, run.grader, roster, is_published]).to_string();
        let applied = self.applied(gradebook)?;
        Ok(Origin {
            basis: digest(touched.chain([conditions.as_bytes()])),
            adjustments: applied.files.keys().cloned().collect(),
            applied: Some(applied),
        })
    }

    /// Those whom this run leaves alone still rest on the decisions of an earlier run.
    fn applied(&self, gradebook: &Gradebook) -> Result<Applied> {
        let mut applied = Applied {
            inputs: self.inputs(gradebook),
            places: self.places.clone(),
            files: gradebook.adjustments.digests_by_file(),
            students: gradebook.digests_by_student(&self.policy, &self.class)?,
            ..Applied::default()
        };
        let Some(earlier) = &self.earlier_decisions else { return Ok(applied) };
        let touched: HashSet<&String> = self.raw.iter().map(|graded| &graded.id).collect();
        let is_left_alone = |id: &&String| {
            !touched.contains(id)
                && (!gradebook.has_roster() || self.only.as_ref().is_some_and(|only| !only.contains(*id)))
        };
        let absent = self.earlier_absent.iter().map(|absent| &absent.id).filter(is_left_alone);
        for id in self.kept.iter().map(|graded| &graded.id).chain(absent) {
            if applied.students.get(id) != earlier.get(id) {
                applied.behind.insert(id.clone());
                applied.students.remove(id);
                applied.students.extend(earlier.get(id).map(|digest| (id.clone(), digest.clone())));
            }
        }
        Ok(applied)
    }

    /// The final marks, the warnings, and what publishing withheld.
    fn apply(&self, gradebook: &Gradebook) -> Result<(Results, Vec<String>, Vec<String>)> {
        let MarkedClass { class, raw, run, kept, policy, earlier_absent, only, unfrozen, .. } = self;
        let edits = gradebook.edits(raw, policy, class)?;
        let raw = raw.iter().map(|marks| self.edited.marks(marks, edits.get(&marks.id))).collect::<Result<_>>()?;
        let (mut results, mut warnings) = gradebook.apply_adjustments(run, raw, policy, class)?;
        let mut withheld = Vec::new();
        let is_published = unfrozen.is_some();
        match unfrozen.as_ref().map(|unfrozen| unfrozen.apply(gradebook)) {
            Some(Ok((free, ..))) => withheld = compare(&mut results, &free),
            Some(Err(error)) => warnings.push(format!("If these marks were not published, this would fail: {error:#}")),
            None => {}
        }
        results.submissions.extend(kept.iter().cloned());
        results.submissions.sort_by(|a, b| a.id.cmp(&b.id));
        if only.is_some() || is_published {
            keep_absent(&mut results, earlier_absent.clone(), only.as_ref(), gradebook.has_roster());
        }
        warnings.extend(mixed_maxima(&results));
        Ok((results, warnings, withheld))
    }
}

fn unmarked_hand_parts(graded: &Graded) -> Vec<Part> {
    let unmarked = |Criterion { id, max, title, .. }: &Criterion| Criterion {
        id: id.clone(),
        max: *max,
        title: title.clone(),
        unmarked: true,
        ..Criterion::default()
    };
    let part = |part: &Part| Part {
        score: Points::ZERO,
        adjusted: None,
        criteria: part.criteria.iter().map(unmarked).collect(),
        ..part.clone()
    };
    graded.parts.iter().filter(|part| part.by_hand).map(part).collect()
}

/// Notes on each student what they would have had. Both hold the same students, in one order.
fn compare(frozen: &mut Results, free: &Results) -> Vec<String> {
    for (held, free) in frozen.submissions.iter_mut().zip(&free.submissions) {
        held.would_be = Some(free.score).filter(|score| *score != held.score);
    }
    let absent = std::mem::replace(&mut frozen.absent, free.absent.clone());
    let lines = gradebook::changes(frozen, free);
    frozen.absent = absent;
    lines
}

/// A flag that is left off the command is no decision about those who handed nothing in.
fn keep_absent(results: &mut Results, earlier: Vec<Absent>, only: Option<&HashSet<String>>, has_roster: bool) {
    let mut absent: BTreeMap<String, Absent> =
        results.absent.drain(..).map(|absent| (absent.id.clone(), absent)).collect();
    let ids = results.submissions.iter().flat_map(|graded| graded.student.ids.values().chain([&graded.id]));
    let handed_in: HashSet<&String> = ids.collect();
    for old in earlier {
        match absent.get_mut(&old.id) {
            Some(new) if only.is_some_and(|only| !only.contains(&old.id)) => *new = old,
            Some(new) if new.reason.is_some() => {}
            Some(new) => new.score = new.score.or(old.score.filter(|score| *score == Points::ZERO)),
            None if has_roster || old.student.ids.values().chain([&old.id]).any(|id| handed_in.contains(id)) => {}
            None => drop(absent.insert(old.id.clone(), old)),
        }
    }
    results.absent = absent.into_values().collect();
}

fn mixed_maxima(results: &Results) -> Option<String> {
    let first = results.submissions.first()?;
    let other = results.submissions.iter().find(|graded| graded.max != first.max)?;
    Some(format!(
        "The rubric has changed since some of these marks were given: {} is marked out of {}, and {} out of {}.",
        first.id, first.max, other.id, other.max
    ))
}
