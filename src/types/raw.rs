//! What the grader gave one student, before anything that people decided.

use super::{Edited, Finding, Fix, Flag, Graded, Location, Marking, Part, Points, Provenance, Student, Submission};

/// The final marks are made from these afresh whenever a decision changes, so no decision is ever undone by hand.
#[derive(Clone)]
pub struct RawMarks {
    pub id: String,
    pub student: Student,
    pub digest: String,
    pub notes: Vec<String>,
    pub flags: Vec<Flag>,
    /// Without their cases, which are `Evidence`, and without the parts that are marked by hand.
    pub parts: Vec<Part>,
    pub findings: Vec<Finding>,
    /// A proven one-line fix, and the student's line to quote with it.
    pub fix: Option<(Fix, Option<Location>)>,
    pub edited: Option<Edited>,
    /// The run that marked it, if that was under other conditions than the rest.
    pub earlier_run: Option<Box<Provenance>>,
}

impl RawMarks {
    pub fn new(submission: &Submission, marking: Marking) -> RawMarks {
        RawMarks {
            id: submission.id.clone(),
            student: submission.student.clone(),
            digest: submission.digest(),
            notes: submission.notes.clone(),
            flags: submission.review.iter().cloned().map(Flag::Doubt).chain(marking.flags).collect(),
            parts: marking.parts,
            findings: marking.findings,
            fix: None,
            edited: None,
            earlier_run: None,
        }
    }

    pub fn score(&self) -> Points {
        self.parts.iter().map(|part| part.score).sum()
    }

    /// Whether the grader failed on it.
    pub fn is_unmarked(&self) -> bool {
        self.parts.iter().any(Part::is_unfinished)
    }

    /// The marks as they stand before any decision.
    pub fn unadjusted(self) -> Graded {
        let score = self.score();
        let mut graded = Graded {
            score,
            raw_score: score,
            max: self.parts.iter().map(|part| part.max).sum(),
            unfinished: self.is_unmarked(),
            review: self.flags.iter().map(Flag::to_string).collect(),
            id: self.id,
            student: self.student,
            digest: self.digest,
            notes: self.notes,
            parts: self.parts,
            findings: self.findings,
            edited: self.edited,
            earlier_run: self.earlier_run,
            ..Graded::default()
        };
        if let Some((fix, quoted)) = self.fix {
            graded.findings.insert(0, fix.finding(&graded.parts, quoted));
            graded.review.push(fix.flag(&graded.parts));
            graded.fix = Some(fix);
        }
        graded.needs_review = !graded.review.is_empty();
        graded
    }

    /// Takes the grader's scores from stored results, in place of its own. Those keep each score beside what decisions
    /// made of it.
    pub fn keep_scores_of(&mut self, stored: Graded) {
        let (slips, findings): (Vec<Finding>, Vec<Finding>) = stored.findings.into_iter().partition(Finding::is_slip);
        // A fix that is found later may be shown, so long as it moves no mark.
        let later = self.fix.take().filter(|(fix, _)| !fix.policy.is_granted && stored.earlier_run.is_none());
        self.fix = stored.fix.map(|fix| (fix, slips.into_iter().find_map(|slip| slip.location))).or(later);
        self.findings = findings.into_iter().map(|finding| Finding { waived: false, ..finding }).collect();
        self.parts = stored.parts.into_iter().filter(|part| !part.by_hand).collect();
        for part in &mut self.parts {
            part.adjusted = None;
            part.criteria.iter_mut().for_each(|criterion| criterion.adjusted = None);
        }
        self.earlier_run = stored.earlier_run;
    }
}
