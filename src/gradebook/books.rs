//! Applies the roster, the late policy and the adjustments to a class's raw marks.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};

use super::adjustments::{self, Action, Entry, Target};
use super::matching::{Evidence, Match, why_unmatched};
use super::pins::is_stale;
use super::register::{Register, Who};
use super::roster::{self, Enrolled};
use super::spreadsheet::Spreadsheet;
use super::{MOST_NAMED, adjusting, names};
use crate::model::{self, Absent, Graded, Points, Results, Submission};
use crate::rubric::late::LatePolicy;
use crate::text::{self, listing_of};

/// The instructor's own files, read and checked.
pub struct Books {
    roster: Vec<Enrolled>,
    entries: Vec<Entry>,
    zero_absent: bool,
}

impl Books {
    pub fn open(roster: Option<&Path>, adjustments: Option<&Path>, zero_absent: bool) -> Result<Books> {
        let students = |path: &Path| {
            roster::students(&Spreadsheet::read(path)?).with_context(|| format!("cannot use {}", path.display()))
        };
        Ok(Books {
            roster: roster.map(students).transpose()?.unwrap_or_default(),
            entries: adjustments.map(adjustments::read).transpose()?.unwrap_or_default(),
            zero_absent,
        })
    }

    /// Changes whenever `settle` could give other results, and does not depend on where the files lie.
    pub fn digest(&self) -> String {
        let rows = self.roster.iter().map(|row| format!("{:?}", (&row.student, &row.unreadable_time)));
        let entries =
            self.entries.iter().map(|e| format!("{:?}", (&e.student, &e.reason, &e.action, &e.digest, e.reviewed)));
        let pieces: Vec<String> = rows.chain(entries).chain([self.zero_absent.to_string()]).collect();
        model::digest(pieces.iter().map(String::as_bytes))
    }

    /// `results` holds freshly marked submissions: all of `class`, or one shard of it. Returns lines to warn with.
    pub fn settle(
        &self,
        results: &mut Results,
        late: Option<&LatePolicy>,
        class: &[Submission],
    ) -> Result<Vec<String>> {
        let register = Register::new(class, &self.roster, &self.entries)?;
        let parts = results.submissions.first().map_or(&[][..], |graded| &graded.parts);
        for entry in &self.entries {
            adjusting::validate(entry, parts, late).with_context(|| entry.place.clone())?;
        }
        let places: HashMap<&str, usize> = class.iter().enumerate().map(|(at, work)| (&*work.id, at)).collect();
        let mut warnings = Vec::new();
        let mut untimed = Vec::new();
        for graded in &mut results.submissions {
            let at = *places.get(&*graded.id).with_context(|| format!("{} is not in the class", graded.id))?;
            let entries = register.entries(Who::Submitter(at));
            // Doubts about the roster and lateness come after this, as each has a remedy of its own.
            if entries.iter().any(|entry| entry.reviewed && !is_stale(entry, &class[at])) {
                graded.review.clear();
            }
            if !self.roster.is_empty() {
                warnings.extend(self.enrol(graded, &register.matches[at], late.is_some()));
            }
            adjusting::apply(graded, entries, late)?;
            warnings.extend(entries.iter().filter_map(|entry| check_digest(graded, &class[at], entry)));
            let is_ruled = entries.iter().any(|entry| matches!(entry.action, Action::DaysLate(_)));
            if late.is_some() && graded.student.submitted.is_none() && graded.student.late != Some(false) && !is_ruled {
                untimed.push(text::who(&graded.id, &graded.student));
            }
            graded.needs_review = !graded.review.is_empty();
        }
        if !untimed.is_empty() {
            warnings.push(format!(
                "No time of submission is known, so no late penalty applies, for {}. \
                 A `submitted` column in the roster or `days_late` in the adjustments file can supply it.",
                listing_of(&untimed, MOST_NAMED)
            ));
        }
        results.absent = self.absent(&register, &mut warnings);
        Ok(warnings)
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

    fn absent(&self, register: &Register, warnings: &mut Vec<String>) -> Vec<Absent> {
        // Somebody whom a stray submission may belong to is not given a zero.
        let in_doubt: HashSet<usize> = (register.matches.iter())
            .flat_map(|outcome| if let Match::Unsure(rows) = outcome { &rows[..] } else { &[] })
            .copied()
            .collect();
        let mut absent = Vec::new();
        for &row in &register.absent {
            let mut score = (self.zero_absent && !in_doubt.contains(&row)).then_some(Points::ZERO);
            for entry in register.entries(Who::Absent(row)) {
                match entry.action {
                    Action::Score(Target::Total, total) => score = Some(total),
                    Action::Score(..) => warnings.push(format!(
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
        absent
    }
}

/// A mark was given for the work that the instructor saw, which may have been replaced since.
fn check_digest(graded: &mut Graded, work: &Submission, entry: &Entry) -> Option<String> {
    let line = format!("digest = \"{:.8}\"", graded.digest);
    let Entry { place, student, .. } = entry;
    match &entry.digest {
        Some(_) if is_stale(entry, work) => {
            graded.review.push(format!("The work has changed since this adjustment was made: {}", entry.reason));
            Some(format!(
                "{place}: the submission of {student} has changed since this adjustment, which still applies. \
                 If it should, write {line}."
            ))
        }
        None if entry.reviewed || matches!(entry.action, Action::Score(..)) => {
            Some(format!("{place}: add {line} to be warned whenever the work of {student} differs from today's."))
        }
        _ => None,
    }
}
