//! A class as the grader marked it, with what is kept from the last run.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::json;

use super::Origin;
use super::applied::{Applied, Places};
use crate::gradebook::adjustments::Entry;
use crate::gradebook::{self, Gradebook, GradingPolicy};
use crate::model::{Absent, Criterion, Graded, Part, Points, Results, Submission, digest};

/// All that is needed to give the final marks under any adjustments.
#[derive(Clone)]
pub struct Marked {
    /// Everyone whom an adjustment may name.
    pub class: Arc<[Submission]>,
    /// Those whom this run touches, before any adjustment.
    pub raw: Results,
    /// Those who stay as the last run left them.
    pub kept: Vec<Graded>,
    policy: GradingPolicy,
    earlier_absent: Vec<Absent>,
    /// By id, a digest of the decisions that the last run's marks rest on, if it recorded them.
    earlier_decisions: Option<BTreeMap<String, String>>,
    places: Places,
    only: Option<HashSet<String>>,
    /// A digest of the class and the terms, taken before anything was kept.
    work: String,
    /// Once the marks are published: the same, had they not been.
    unfrozen: Option<Box<Marked>>,
}

pub struct Settled {
    pub results: Results,
    pub origin: Origin,
    pub warnings: Vec<String>,
    /// What publishing kept from changing, one line a student.
    pub withheld: Vec<String>,
}

impl Marked {
    pub(super) fn new(
        class: Vec<Submission>,
        mut raw: Results,
        policy: GradingPolicy,
        places: Places,
    ) -> Result<Marked> {
        raw.run.late = policy.late.as_ref().map(serde_json::to_value).transpose()?;
        let work = super::inputs(&class, &serde_json::to_string(&(&policy.late, &policy.hand_parts))?);
        let (kept, earlier_absent, earlier_decisions, only, unfrozen) = Default::default();
        Ok(Marked {
            class: class.into(),
            raw,
            kept,
            policy,
            earlier_absent,
            earlier_decisions,
            places,
            only,
            work,
            unfrozen,
        })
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
            self.unfrozen = Some(Box::new(self.clone()));
            self.policy.hand_parts = earlier.submissions.first().map(unmarked_hand_parts).unwrap_or_default();
            let late = earlier.run.late.clone().map(serde_json::from_value).transpose();
            self.policy.late = late.context("the late policy of the published results cannot be read")?;
            self.raw.run.late.clone_from(&earlier.run.late);
        }
        let run = &self.raw.run;
        let mut fresh: HashMap<String, &mut Graded> =
            self.raw.submissions.iter_mut().map(|it| (it.id.clone(), it)).collect();
        for mut old in earlier.submissions {
            let its_run = old.earlier_run.take().unwrap_or_else(|| Box::new(earlier.run.clone()));
            old.earlier_run = Some(its_run).filter(|its| !its.differences(run).is_empty() || its.late != run.late);
            match fresh.get_mut(&old.id) {
                Some(new) if is_published && new.digest == old.digest && !old.is_unmarked() => {
                    self.policy.published.insert(old.id.clone(), old.student.clone());
                    hold(new, old);
                }
                Some(_) => {}
                None => self.kept.push(old),
            }
        }
        Ok(())
    }

    /// Everyone's marks, wherever they are held.
    pub fn each(&mut self) -> impl Iterator<Item = &mut Graded> {
        self.raw.submissions.iter_mut().chain(&mut self.kept)
    }

    /// Leaves only what settling needs of the marks that are merely compared with.
    pub fn forget_unfrozen_evidence(&mut self) {
        for graded in self.unfrozen.iter_mut().flat_map(|unfrozen| unfrozen.each()) {
            graded.sources = Vec::new();
            graded.parts.iter_mut().for_each(|part| part.cases = Vec::new());
        }
    }

    /// By the id of each whom this run touches, the entries that name them.
    pub fn entries<'a>(&self, gradebook: &'a Gradebook) -> Result<HashMap<&str, Vec<&'a Entry>>> {
        let touched: HashSet<&str> = self.raw.submissions.iter().map(|graded| &*graded.id).collect();
        let all = self.class.iter().map(|work| &*work.id).zip(gradebook.entries(&self.policy, &self.class)?);
        Ok(all.filter(|(id, _)| touched.contains(id)).collect())
    }

    /// What `settle` gives those who have these `ids`, without the cost of settling the rest.
    pub fn settle_some(&self, gradebook: &Gradebook, ids: &HashSet<&str>) -> Result<Vec<Graded>> {
        // An entry for one of the rest may be sound only by their own parts or findings, so the whole has the last word.
        let (results, ..) = self.cut_to(ids).apply(gradebook).or_else(|_| self.clone().apply(gradebook))?;
        Ok(results.submissions.into_iter().filter(|graded| ids.contains(&*graded.id)).collect())
    }

    fn cut_to(&self, ids: &HashSet<&str>) -> Marked {
        // Entries for anyone who is not there are checked against the first student's parts.
        let wanted = self.raw.submissions.iter().enumerate().filter(|(at, it)| *at == 0 || ids.contains(&*it.id));
        let (run, submissions) = (self.raw.run.clone(), wanted.map(|(_, graded)| graded.clone()).collect());
        let raw = Results { run, submissions, absent: Vec::new(), not_downloaded: Vec::new(), ..self.raw };
        let unfrozen = self.unfrozen.as_ref().map(|unfrozen| Box::new(unfrozen.cut_to(ids)));
        let (class, policy, work) = (self.class.clone(), self.policy.clone(), self.work.clone());
        let (kept, earlier_absent, earlier_decisions, places, only) = Default::default();
        Marked { class, raw, kept, policy, earlier_absent, earlier_decisions, places, only, work, unfrozen }
    }

    pub fn settle(mut self, gradebook: &Gradebook) -> Result<Settled> {
        self.raw.run.inputs = digest([&self.work, &gradebook.digest()].map(String::as_bytes));
        let origin = self.origin(gradebook)?;
        let (results, warnings, withheld) = self.apply(gradebook)?;
        Ok(Settled { results, origin, warnings, withheld })
    }

    fn origin(&self, gradebook: &Gradebook) -> Result<Origin> {
        let (run, is_published) = (&self.raw.run, self.unfrozen.is_some());
        let touched = self.raw.submissions.iter().map(|graded| graded.id.as_bytes());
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
            inputs: self.raw.run.inputs.clone(),
            places: self.places.clone(),
            files: gradebook.adjustments.digests_by_file(),
            students: gradebook.digests_by_student(&self.policy, &self.class)?,
            ..Applied::default()
        };
        let Some(earlier) = &self.earlier_decisions else { return Ok(applied) };
        let touched: HashSet<&String> = self.raw.submissions.iter().map(|graded| &graded.id).collect();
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
    fn apply(self, gradebook: &Gradebook) -> Result<(Results, Vec<String>, Vec<String>)> {
        let Marked { class, raw: mut results, kept, policy, earlier_absent, only, unfrozen, .. } = self;
        let mut warnings = gradebook.settle(&mut results, &policy, &class)?;
        let mut withheld = Vec::new();
        let is_published = unfrozen.is_some();
        match unfrozen.map(|unfrozen| unfrozen.apply(gradebook)) {
            Some(Ok((free, ..))) => withheld = compare(&mut results, &free),
            Some(Err(error)) => warnings.push(format!("If these marks were not published, this would fail: {error:#}")),
            None => {}
        }
        results.submissions.extend(kept);
        results.submissions.sort_by(|a, b| a.id.cmp(&b.id));
        if only.is_some() || is_published {
            keep_absent(&mut results, earlier_absent, only.as_ref(), gradebook.has_roster());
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

/// Puts what the grader gave `old`, with everything that people decided taken off again, in place of what it gave `new`.
fn hold(new: &mut Graded, mut old: Graded) {
    // A fix that is found later may be shown, so long as it moves no mark.
    let later = new.take_fix().filter(|(fix, _)| !fix.policy.is_granted && old.earlier_run.is_none());
    let fix = old.take_fix().or(later);
    let (by_hand, parts): (Vec<Part>, Vec<Part>) = old.parts.into_iter().partition(|part| part.by_hand);
    new.raw_score = old.raw_score - by_hand.iter().map(|part| part.score).sum();
    new.max = old.max - by_hand.iter().map(|part| part.max).sum();
    (new.score, new.parts, new.findings, new.earlier_run) = (new.raw_score, parts, old.findings, old.earlier_run);
    new.findings.iter_mut().for_each(|finding| finding.waived = false);
    for part in &mut new.parts {
        part.adjusted = None;
        part.criteria.iter_mut().for_each(|criterion| criterion.adjusted = None);
    }
    fix.into_iter().for_each(|(fix, quoted)| new.add_fix(fix, quoted));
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
    let mut absent: BTreeMap<String, Absent> = results.absent.drain(..).map(|it| (it.id.clone(), it)).collect();
    let ids = results.submissions.iter().flat_map(|it| it.student.ids.values().chain([&it.id]));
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
