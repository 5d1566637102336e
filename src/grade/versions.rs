//! Decides, for each student, between the work in the input and the work that an earlier run marked.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::history::{Arrival, History, Version};
use crate::text::{listing_of, who};
use crate::types::{Graded, Student, Submission};

/// The ids of the students whom each flag names.
pub struct Named {
    pub only: Option<HashSet<String>>,
    pub replace_newer: HashSet<String>,
}

pub struct Versions<'a> {
    pub input: PathBuf,
    /// By id, the digest of each piece of work in the input.
    pub digests: &'a HashMap<String, String>,
    /// By id, the marks that are in the folder.
    pub olds: &'a HashMap<&'a str, &'a Graded>,
    pub named: &'a Named,
}

#[derive(Default)]
pub struct Chosen {
    /// The ids of those whose work stands, although neither the input nor the history has it.
    pub without_work: HashSet<String>,
    /// Those whom the input lacks.
    missing: Vec<String>,
    /// Those whose work in the input has been replaced.
    outdated: Vec<String>,
}

impl Versions<'_> {
    /// Puts the work that stands into `class`, and adds what is new to the `history`.
    pub fn choose(&self, class: &mut [Submission], history: &mut History) -> Chosen {
        let mut chosen = Chosen::default();
        for work in class {
            let old = self.olds.get(&*work.id).copied();
            let is_touched = self.named.only.as_ref().is_none_or(|only| only.contains(&work.id));
            match old {
                Some(old) if self.old_work_stands(work, old, history) => {
                    if is_touched {
                        let is_in_input = self.digests.contains_key(&work.id);
                        let list = if is_in_input { &mut chosen.outdated } else { &mut chosen.missing };
                        list.push(who(&old.id, &old.student));
                    }
                    *work = history.copy_of(old).unwrap_or_else(|| {
                        chosen.without_work.insert(old.id.clone());
                        placeholder(old)
                    });
                }
                _ if is_touched => self.take(work, old, history),
                _ => {}
            }
            history.flag_doubt(work);
            work.is_resubmission = history.replaced_other_work(work);
        }
        chosen
    }

    fn old_work_stands(&self, work: &Submission, old: &Graded, history: &History) -> bool {
        let Some(digest) = self.digests.get(&work.id) else { return true };
        if *digest == old.digest || self.named.replace_newer.contains(&work.id) {
            return false;
        }
        history.is_older(&Version::of(work), old, &self.input)
    }

    fn take(&self, work: &mut Submission, old: Option<&Graded>, history: &mut History) {
        // A file that is handed over by itself says nothing of whose it is.
        if let Some(old) = old
            && self.named.only.is_some()
            && work.student == Student::default()
        {
            work.student = Student { submitted: None, late: None, attempt: None, ..old.student.clone() };
        }
        let is_named = self.named.only.is_some() || self.named.replace_newer.contains(&work.id);
        let is_first_download = self.olds.is_empty() && !is_named;
        if !is_first_download && old.map(|old| &old.digest) != self.digests.get(&work.id) {
            history.add(work, old, Arrival { input: self.input.clone(), is_named });
        }
    }
}

impl Chosen {
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.missing.is_empty() {
            warnings.push(format!(
                "These students are not in this input, and stay in the results: {}. To remove any, add --drop ID,ID. \
                 For another class, choose another --out.",
                listing_of(&self.missing, 20)
            ));
        }
        if !self.outdated.is_empty() {
            warnings.push(format!(
                "This input's work has been replaced, and the newer work stands, for {}. To mark what this input \
                 holds instead, add --replace-newer ID,ID.",
                listing_of(&self.outdated, 20)
            ));
        }
        warnings
    }
}

/// Stands in the class for a student whose work is not at hand, so that adjustments can still name them.
pub fn placeholder(old: &Graded) -> Submission {
    Submission { id: old.id.clone(), student: old.student.clone(), ..Submission::default() }
}
