//! The students in the results, and which of them are to be exported.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};

use super::Request;
use crate::gradebook::MOST_NAMED;
use crate::gradebook::names::{group_key, id_key};
use crate::text::{listing_of, who};
use crate::types::{Graded, Points, Results, Student};

pub struct Mark<'a> {
    pub id: &'a str,
    /// With what the gradebook adds, once it has been read.
    pub student: Student,
    /// None leaves the cell as it was.
    pub score: Option<Points>,
    /// None where there was no work.
    pub graded: Option<&'a Graded>,
    /// Why there is a mark, or a blank, without work.
    pub reason: Option<&'a str>,
    pub is_chosen: bool,
}

impl Mark<'_> {
    pub fn who(&self) -> String {
        who(self.id, &self.student)
    }

    /// What the mark is out of. A student who was kept from an earlier run may have another maximum than the `usual`.
    pub fn max_or(&self, usual: Points) -> Points {
        self.graded.map(|graded| graded.max).filter(|max| *max > Points::ZERO).unwrap_or(usual)
    }

    /// Whether it is a zero that nobody decided on but `--zero-absent`.
    pub fn is_for_absence(&self) -> bool {
        self.graded.is_none() && self.reason.is_none() && self.score == Some(Points::ZERO)
    }
}

pub fn of(results: &Results) -> Vec<Mark<'_>> {
    let mark = |id, student: &Student, score, graded, reason| Mark {
        id,
        student: student.clone(),
        score,
        graded,
        reason,
        is_chosen: true,
    };
    let marked = results.submissions.iter().map(|graded| {
        let score = (!graded.unfinished).then_some(graded.score);
        mark(graded.id.as_str(), &graded.student, score, Some(graded), None)
    });
    let others = results.without_work();
    marked
        .chain(others.map(|absent| mark(&absent.id, &absent.student, absent.score, None, absent.reason.as_deref())))
        .collect()
}

/// Applies `--only` and `--section`.
pub fn choose(marks: &mut [Mark], request: &Request) -> Result<()> {
    let mut named = BTreeSet::new();
    for wanted in request.only.iter().map(|wanted| wanted.trim()) {
        let (id, group) = (id_key(wanted), group_key(wanted));
        let those = |fits: &dyn Fn(&Mark) -> bool| (0..marks.len()).filter(|&at| fits(&marks[at])).collect::<Vec<_>>();
        let mut found = those(&|mark| mark.id == wanted);
        if found.is_empty() {
            found = those(&|mark| mark.student.ids.values().chain(&mark.student.email).any(|own| id_key(own) == id));
            ensure!(found.len() < 2, "several students have the id {wanted}: give --only the id in grades.csv");
        }
        if found.is_empty() {
            found = those(&|mark| mark.student.group.as_deref().is_some_and(|own| group_key(own) == group));
        }
        ensure!(!found.is_empty(), "--only names \"{wanted}\", and the results have no such student or group");
        named.extend(found);
    }
    for wanted in request.sections {
        if !marks.iter().any(|mark| mark.student.is_in_section(wanted)) {
            let known: BTreeSet<&String> = marks.iter().filter_map(|mark| mark.student.section.as_ref()).collect();
            ensure!(!known.is_empty(), "nobody's section is known: grade with a --roster that has a `section` column");
            bail!("nobody is in section \"{wanted}\". Choose from: {}", listing_of(&Vec::from_iter(known), MOST_NAMED));
        }
    }
    for (at, mark) in marks.iter_mut().enumerate() {
        let is_in_section = request.sections.iter().any(|wanted| mark.student.is_in_section(wanted));
        mark.is_chosen = (named.is_empty() || named.contains(&at)) && (request.sections.is_empty() || is_in_section);
    }
    ensure!(marks.iter().any(|mark| mark.is_chosen), "none of the students in --only is in that --section");
    Ok(())
}

/// A warning for each reason why students have no mark.
pub fn blanks(marks: &[Mark]) -> Vec<String> {
    let mut blanks: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for mark in marks.iter().filter(|mark| mark.is_chosen && mark.score.is_none()) {
        mark.reason.into_iter().for_each(|reason| blanks.entry(reason).or_default().push(mark.who()));
    }
    blanks.iter().map(|(why, names)| format!("Left as they were: {}. {why}", listing_of(names, MOST_NAMED))).collect()
}
