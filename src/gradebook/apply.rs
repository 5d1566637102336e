//! Applies the roster, the late policy and the adjustments to a class's raw marks.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::adjustments::{self, Action, Adjustments, Entry};
use super::agreement::{Agreement, DISPUTED};
use super::editing::{self, Editing};
use super::matching::Match;
use super::student_index::{self, StudentIndex, Who};
use super::{Classlist, GradingPolicy, MOST_NAMED};
use super::{absence, adjusting, deadlines, enrolling, mismatch, remarks, sharing, staleness, teams, waiving};
use crate::text::{self, listing_of};
use crate::types::{self, Graded, Part, Provenance, RawMarks, Results, Submission};

/// The staff's own files, read and checked.
pub struct Gradebook {
    pub roster: Arc<Classlist>,
    pub adjustments: Adjustments,
    /// Whether markers who disagree only flag their student, so that they can settle it on the marking pages.
    pub allows_disputes: bool,
    zero_absent: bool,
    roster_digest: String,
}

impl Gradebook {
    pub fn open(roster: Classlist, adjustment_files: &[PathBuf], zero_absent: bool) -> Result<Gradebook> {
        let rows = (roster.rows.iter()).map(|row| {
            serde_json::json!([row.student, row.unreadable_time, row.unreadable_due, row.status]).to_string()
        });
        let pieces: Vec<String> = rows.chain([zero_absent.to_string()]).collect();
        Ok(Gradebook {
            roster_digest: types::digest(pieces.iter().map(String::as_bytes)),
            roster: roster.into(),
            adjustments: Adjustments::read(adjustment_files)?,
            allows_disputes: false,
            zero_absent,
        })
    }

    /// The same roster, with other adjustments.
    pub fn with(&self, adjustments: Adjustments) -> Gradebook {
        Gradebook { roster: self.roster.clone(), adjustments, roster_digest: self.roster_digest.clone(), ..*self }
    }

    pub fn allowing_disputes(&self, allows_disputes: bool) -> Gradebook {
        Gradebook { allows_disputes, ..self.with(self.adjustments.clone()) }
    }

    pub fn has_roster(&self) -> bool {
        !self.roster.rows.is_empty()
    }

    /// A digest of all but the adjustments.
    pub fn roster_digest(&self) -> &str {
        &self.roster_digest
    }

    /// Changes whenever `apply_adjustments` could give other results, and does not depend on where the files lie.
    pub fn digest(&self) -> String {
        let entries = self.adjustments.entries.iter().chain(&self.adjustments.for_everyone).map(Entry::gist);
        let pieces: Vec<String> = entries.chain([self.roster_digest.clone()]).collect();
        types::digest(pieces.iter().map(String::as_bytes))
    }

    /// Gives each member of a group their own copy of its work. Also returns lines to warn with.
    pub fn share_out(&self, class: Vec<Submission>) -> Result<(Vec<Submission>, Vec<String>)> {
        let Classlist { rows, name, warnings, .. } = &*self.roster;
        let people = student_index::people(&class, rows, &self.adjustments.entries)?;
        let verdicts = teams::whose(&people, rows);
        mismatch::check(&people, &verdicts, rows).with_context(|| format!("cannot use {name}"))?;
        let (class, more) = sharing::share_out(class, &verdicts, rows);
        Ok((class, [warnings.clone(), more].concat()))
    }

    /// The ids in the results of those whom `names` mean: each is an id, or an email or name.
    pub fn identify(&self, class: &[Submission], names: &[String]) -> Result<HashSet<String>> {
        let student_index = StudentIndex::new(class, &self.roster.rows, &self.adjustments.entries, names, &[])?;
        let id = |who: &Who| match *who {
            Who::Submitter(at) => class[at].id.clone(),
            Who::Absent(row) => self.roster.rows[row].id.clone(),
        };
        Ok(student_index.named.iter().map(id).collect())
    }

    /// For each of `class`, the entries that name it, whether or not they are in force.
    pub fn entries(&self, policy: &GradingPolicy, class: &[Submission]) -> Result<Vec<Vec<&Entry>>> {
        let student_index = self.student_index(policy, class)?;
        Ok((0..class.len()).map(|at| student_index.entries(Who::Submitter(at)).to_vec()).collect())
    }

    /// By id, what the markers' edits come to, for those of `raw` who have any.
    pub fn edits(
        &self,
        raw: &[RawMarks],
        policy: &GradingPolicy,
        class: &[Submission],
    ) -> Result<BTreeMap<String, Editing>> {
        let mut edits = BTreeMap::new();
        if self.adjustments.entries.iter().all(|entry| entry.replacement().is_none()) {
            return Ok(edits);
        }
        let marked: HashSet<&String> = raw.iter().map(|marks| &marks.id).collect();
        for (work, entries) in
            class.iter().zip(self.entries(policy, class)?).filter(|(work, _)| marked.contains(&work.id))
        {
            edits.extend(editing::edit(work, &entries, policy)?.map(|editing| (work.id.clone(), editing)));
        }
        Ok(edits)
    }

    /// By id, a digest of the entries that reach each student who has any, whether or not they handed work in.
    pub fn digests_by_student(&self, policy: &GradingPolicy, class: &[Submission]) -> Result<BTreeMap<String, String>> {
        let student_index = self.student_index(policy, class)?;
        let mut by_student: BTreeMap<&String, Vec<&Entry>> = BTreeMap::new();
        for (at, work) in class.iter().enumerate() {
            let entries = by_student.entry(&work.id).or_default();
            entries.extend(student_index.entries(Who::Submitter(at)));
            entries.extend(&self.adjustments.for_everyone);
        }
        for &row in &student_index.absent {
            by_student.entry(&self.roster.rows[row].id).or_default().extend(student_index.entries(Who::Absent(row)));
        }
        by_student.retain(|_, entries| !entries.is_empty());
        Ok(by_student.into_iter().map(|(id, entries)| (id.clone(), adjustments::digest_of(&entries))).collect())
    }

    fn student_index(&self, policy: &GradingPolicy, class: &[Submission]) -> Result<StudentIndex<'_>> {
        StudentIndex::new(class, &self.roster.rows, &self.adjustments.entries, &[], &policy.hand_parts)
    }

    /// The final marks of those in `raw`, which is all of `class` or some of it, and lines to warn with.
    pub fn apply_adjustments(
        &self,
        run: &Provenance,
        raw: Vec<RawMarks>,
        policy: &GradingPolicy,
        class: &[Submission],
    ) -> Result<(Results, Vec<String>)> {
        if !self.allows_disputes {
            self.adjustments.check_wordings_agree()?;
        }
        let mut results = Results::new(run.clone(), raw.into_iter().map(RawMarks::unadjusted).collect());
        let student_index = self.student_index(policy, class)?;
        results.submissions.iter_mut().for_each(|graded| policy.add_hand_parts(graded));
        self.validate(&student_index, &results.submissions, policy, class)?;
        let places: HashMap<&str, usize> = class.iter().enumerate().map(|(at, work)| (&*work.id, at)).collect();
        let (mut warnings, mut untimed) = (Vec::new(), Vec::new());
        for graded in &mut results.submissions {
            let at = *places.get(&*graded.id).with_context(|| format!("{} is not in the class", graded.id))?;
            let own = student_index.entries(Who::Submitter(at));
            self.adjust_one(graded, &class[at], own, &student_index.matches[at], policy, &mut warnings)?;
            let is_ruled = own.iter().any(|entry| matches!(entry.action, Action::DaysLate(_)));
            let student = &graded.student;
            if policy.late.is_some() && student.submitted.is_none() && student.late != Some(false) && !is_ruled {
                untimed.push(text::who(&graded.id, student));
            }
        }
        if !untimed.is_empty() {
            warnings.push(format!(
                "No time of submission is known, so no late penalty applies, for {}. \
                 A `submitted` column in the roster or `days_late` in the adjustments file can supply it.",
                listing_of(&untimed, MOST_NAMED)
            ));
        }
        if results.submissions.len() == class.len() {
            warnings.extend(waiving::unused(&self.adjustments.for_everyone, &results.submissions));
        }
        let roster = &self.roster.rows;
        warnings.extend(policy.late.iter().flat_map(|late| deadlines::warnings(late, roster)));
        warnings.extend(absence::record(&mut results, class, roster, &student_index, self.zero_absent)?);
        Ok((results, warnings))
    }

    /// Every entry, whether or not its student is among those `marked`.
    fn validate(
        &self,
        student_index: &StudentIndex,
        marked: &[Graded],
        policy: &GradingPolicy,
        class: &[Submission],
    ) -> Result<()> {
        let found = marked.iter().flat_map(|graded| &graded.findings).map(|finding| &*finding.code);
        let codes: BTreeSet<&str> = policy.codes.iter().map(String::as_str).chain(found).collect();
        let shapes: HashMap<&str, &[Part]> = marked.iter().map(|graded| (&*graded.id, &*graded.parts)).collect();
        let usual = marked.first().map_or(&[][..], |graded| &graded.parts);
        let check = |entry: &Entry, parts: &[Part]| {
            let checked =
                adjusting::validate(entry, parts, policy.late.as_ref()).and(waiving::check_code(entry, &codes));
            checked.with_context(|| entry.place.clone())
        };
        for (at, work) in class.iter().enumerate() {
            let parts = shapes.get(&*work.id).unwrap_or(&usual);
            student_index.entries(Who::Submitter(at)).iter().try_for_each(|entry| check(entry, parts))?;
        }
        let of_absent = student_index.absent.iter().flat_map(|&row| student_index.entries(Who::Absent(row))).copied();
        of_absent.chain(&self.adjustments.for_everyone).try_for_each(|entry| check(entry, usual))
    }

    fn adjust_one(
        &self,
        graded: &mut Graded,
        work: &Submission,
        entries: &[&Entry],
        outcome: &Match,
        policy: &GradingPolicy,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        enrolling::flag_status(graded, outcome, &self.roster.rows);
        // Doubts about the roster and lateness come after this, as each has a remedy of its own.
        let is_review = |entry: &&Entry| entry.reviewed && !staleness::is_stale(entry, &graded.digest, work, policy);
        let reviews: Vec<&Entry> = entries.iter().copied().filter(is_review).collect();
        remarks::review(graded, &reviews);
        if self.has_roster() {
            warnings.extend(enrolling::enrol(graded, outcome, &self.roster.rows, entries, policy.late.is_some()));
        }
        if let Some(then) = policy.published.get(&graded.id)
            && graded.roster_id.is_none()
        {
            (graded.student.submitted, graded.student.section) = (then.submitted, then.section.clone());
            // A later extension is a new decision, and a roster that is left off the command is none.
            graded.student.due = graded.student.due.or(then.due);
        }
        let Agreement { mut in_force, disputes, warnings: repeats, .. } = editing::agreement_on(work, entries, policy);
        warnings.extend(repeats);
        for dispute in disputes {
            ensure!(self.allows_disputes, dispute.explain());
            graded.review.push(DISPUTED.into());
        }
        // An edit that no longer fits costs nothing.
        in_force.retain(|entry| entry.replacement().is_none() || graded.edited.is_some());
        in_force.extend(&self.adjustments.for_everyone);
        adjusting::apply(graded, &in_force, policy.late.as_ref())?;
        remarks::comment(graded, work, &in_force, warnings);
        staleness::check(graded, work, &in_force, policy, warnings);
        graded.needs_review = !graded.review.is_empty();
        Ok(())
    }
}
