//! Applies the roster, the late policy and the adjustments to a class's raw marks.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::adjustments::{self, Action, Adjustments, Entry, Target};
use super::matching::{Evidence, Match, why_unmatched};
use super::register::{Register, Who};
use super::roster::{self, Enrolled};
use super::spreadsheet::Spreadsheet;
use super::{MOST_NAMED, Terms, adjusting, agreement, names, pins, remarks, waiving};
use crate::model::{self, Absent, Graded, Part, Points, Results, Submission};
use crate::text::{self, listing_of};

/// The staff's own files, read and checked.
pub struct Books {
    roster: Arc<[Enrolled]>,
    pub adjustments: Adjustments,
    zero_absent: bool,
}

/// What came of settling, besides the marks.
#[derive(Default)]
pub struct Settlement<'a> {
    pub warnings: Vec<String>,
    /// By a submission's id, the entries that name it, whether or not they are in force.
    pub entries: HashMap<String, Vec<&'a Entry>>,
}

impl Books {
    pub fn open(roster: Option<&Path>, adjustment_files: &[PathBuf], zero_absent: bool) -> Result<Books> {
        let students = |path: &Path| {
            roster::students(&Spreadsheet::read(path)?).with_context(|| format!("cannot use {}", path.display()))
        };
        let read = |path: &PathBuf| Adjustments::parse(path, &adjustments::read_text(path)?);
        Ok(Books {
            roster: roster.map(students).transpose()?.unwrap_or_default().into(),
            adjustments: Adjustments::join(adjustment_files.iter().map(read).collect::<Result<Vec<_>>>()?)?,
            zero_absent,
        })
    }

    /// The same roster, with other adjustments.
    pub fn with(&self, adjustments: Adjustments) -> Books {
        Books { roster: self.roster.clone(), adjustments, zero_absent: self.zero_absent }
    }

    pub fn has_roster(&self) -> bool {
        !self.roster.is_empty()
    }

    /// Changes whenever `settle` could give other results, and does not depend on where the files lie.
    pub fn digest(&self) -> String {
        let rows = self.roster.iter().map(|row| format!("{:?}", (&row.student, &row.unreadable_time)));
        let entries = (self.adjustments.entries.iter().chain(&self.adjustments.for_everyone))
            .map(|e| format!("{:?}", (&e.student, &e.reason, &e.action, &e.digest, e.reviewed, &e.by, &e.overrules)));
        let pieces: Vec<String> = rows.chain(entries).chain([self.zero_absent.to_string()]).collect();
        model::digest(pieces.iter().map(String::as_bytes))
    }

    /// The ids in the results of those whom `names` mean: each is an id, or an email or name.
    pub fn identify(&self, class: &[Submission], names: &[String]) -> Result<HashSet<String>> {
        let register = Register::new(class, &self.roster, &self.adjustments.entries, names)?;
        let id = |who: &Who| match *who {
            Who::Submitter(at) => class[at].id.clone(),
            Who::Absent(row) => self.roster[row].id.clone(),
        };
        Ok(register.named.iter().map(id).collect())
    }

    /// `results` holds submissions as the grader marked them: all of `class`, or some of it.
    pub fn settle(&self, results: &mut Results, terms: &Terms, class: &[Submission]) -> Result<Settlement<'_>> {
        let register = Register::new(class, &self.roster, &self.adjustments.entries, &[])?;
        results.submissions.iter_mut().for_each(|graded| terms.add_hand_parts(graded));
        self.validate(&register, &results.submissions, terms, class)?;
        let places: HashMap<&str, usize> = class.iter().enumerate().map(|(at, work)| (&*work.id, at)).collect();
        let Settlement { mut warnings, mut entries } = Settlement::default();
        let mut untimed = Vec::new();
        for graded in &mut results.submissions {
            let at = *places.get(&*graded.id).with_context(|| format!("{} is not in the class", graded.id))?;
            let own = register.entries(Who::Submitter(at));
            self.settle_one(graded, &class[at], own, &register.matches[at], terms, &mut warnings)?;
            let is_ruled = own.iter().any(|entry| matches!(entry.action, Action::DaysLate(_)));
            let student = &graded.student;
            if terms.late.is_some() && student.submitted.is_none() && student.late != Some(false) && !is_ruled {
                untimed.push(text::who(&graded.id, student));
            }
            entries.insert(graded.id.clone(), own.to_vec());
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
        results.absent = self.absent(&register, &mut warnings)?;
        Ok(Settlement { warnings, entries })
    }

    /// Every entry, whether or not its student is among those `marked`.
    fn validate(&self, register: &Register, marked: &[Graded], terms: &Terms, class: &[Submission]) -> Result<()> {
        let found = marked.iter().flat_map(|graded| &graded.findings).map(|finding| &*finding.code);
        let codes: BTreeSet<&str> = terms.codes.iter().map(String::as_str).chain(found).collect();
        let shapes: HashMap<&str, &[Part]> = marked.iter().map(|graded| (&*graded.id, &*graded.parts)).collect();
        let usual = marked.first().map_or(&[][..], |graded| &graded.parts);
        let check = |entry: &Entry, parts: &[Part]| {
            let checked =
                adjusting::validate(entry, parts, terms.late.as_ref()).and(waiving::check_code(entry, &codes));
            checked.with_context(|| entry.place.clone())
        };
        for (at, work) in class.iter().enumerate() {
            let parts = shapes.get(&*work.id).unwrap_or(&usual);
            register.entries(Who::Submitter(at)).iter().try_for_each(|entry| check(entry, parts))?;
        }
        let of_absent = register.absent.iter().flat_map(|&row| register.entries(Who::Absent(row))).copied();
        of_absent.chain(&self.adjustments.for_everyone).try_for_each(|entry| check(entry, usual))
    }

    fn settle_one(
        &self,
        graded: &mut Graded,
        work: &Submission,
        entries: &[&Entry],
        outcome: &Match,
        terms: &Terms,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        // Doubts about the roster and lateness come after this, as each has a remedy of its own.
        let is_review = |entry: &&Entry| entry.reviewed && !pins::is_stale(entry, graded, work);
        let reviews: Vec<&Entry> = entries.iter().copied().filter(is_review).collect();
        remarks::review(graded, &reviews);
        if self.has_roster() {
            warnings.extend(self.enrol(graded, outcome, terms.late.is_some()));
        }
        if let Some(then) = terms.published.get(&graded.id).filter(|_| graded.roster_id.is_none()) {
            (graded.student.submitted, graded.student.section) = (then.submitted, then.section.clone());
        }
        let mut in_force = agreement::in_force(entries, warnings)?;
        in_force.extend(&self.adjustments.for_everyone);
        adjusting::apply(graded, &in_force, terms.late.as_ref())?;
        remarks::comment(graded, work, &in_force, warnings);
        pins::check(graded, work, &in_force, warnings);
        graded.needs_review = !graded.review.is_empty();
        Ok(())
    }

    /// Adds what the roster knows, and says what is wrong if the submission has no row.
    fn enrol(&self, graded: &mut Graded, outcome: &Match, time_matters: bool) -> Option<String> {
        let who = text::who(&graded.id, &graded.student);
        let &Match::Row(row, evidence) = outcome else {
            let why = why_unmatched(outcome, &self.roster)?;
            graded.review.push(format!("This submission {why}"));
            return Some(format!("{who} {why}"));
        };
        let Enrolled { student: listed, unreadable_time, id, .. } = &self.roster[row];
        let student = &mut graded.student;
        let mut doubt = None;
        graded.roster_id = (evidence == Evidence::Pinned).then(|| id.clone());
        if evidence == Evidence::Name {
            graded.notes.push(format!("Matched to {id} on the roster by name."));
        } else if evidence != Evidence::Pinned && names::differ(student.name.as_deref(), listed.name.as_deref()) {
            doubt = Some(format!("{who} has the id of {} on the roster, but not the name.", text::who(id, listed)));
        }
        student.name = listed.name.clone().or(student.name.take());
        student.email = listed.email.clone().or(student.email.take());
        student.ids.extend(listed.ids.clone());
        student.section = listed.section.clone();
        student.group = listed.group.clone().or(student.group.take());
        student.submitted = student.submitted.or(listed.submitted);
        if let Some(time) = unreadable_time.as_ref().filter(|_| time_matters && student.submitted.is_none()) {
            let fix = "write it as 2026-03-09 23:59";
            doubt =
                doubt.or(Some(format!("The roster's time for {who}, \"{time}\", is ambiguous or unreadable: {fix}.")));
        }
        graded.review.extend(doubt.clone());
        doubt
    }

    fn absent(&self, register: &Register, warnings: &mut Vec<String>) -> Result<Vec<Absent>> {
        // Somebody whom a stray submission may belong to is not given a zero.
        let in_doubt: HashSet<usize> = (register.matches.iter())
            .flat_map(|outcome| if let Match::Unsure(rows) = outcome { &rows[..] } else { &[] })
            .copied()
            .collect();
        let mut absent = Vec::new();
        for &row in &register.absent {
            let mut score = (self.zero_absent && !in_doubt.contains(&row)).then_some(Points::ZERO);
            for entry in agreement::in_force(register.entries(Who::Absent(row)), warnings)? {
                match entry.action {
                    Action::Score(Target::Total, total) => score = Some(total),
                    Action::Score(..) | Action::Change { .. } | Action::Comment(..) => warnings.push(format!(
                        "{}: {} handed nothing in, so only a final mark can be set. This entry was not used.",
                        entry.place, entry.student
                    )),
                    _ => {}
                }
            }
            absent.push(Absent { id: self.roster[row].id.clone(), student: self.roster[row].student.clone(), score });
        }
        absent.sort_by(|a, b| a.id.cmp(&b.id));
        if !absent.is_empty() {
            let names: Vec<String> = absent.iter().map(|absent| text::who(&absent.id, &absent.student)).collect();
            warnings.push(format!("No submission from {}.", listing_of(&names, MOST_NAMED)));
        }
        Ok(absent)
    }
}
