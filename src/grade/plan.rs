//! Whom a run marks, and whom it keeps from the last one.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use super::shard::shard_of;
use super::{Marked, OutFolder};
use crate::gradebook::{Books, Terms};
use crate::model::{Results, Shard, Student, Submission};
use crate::text::listing;

pub struct Plan {
    /// The last run's results, if any of them are to be kept.
    earlier: Option<Results>,
    is_published: bool,
    only: Option<HashSet<String>>,
    shard: Option<Shard>,
    /// How many of the class have their work in the input. They come first.
    present: usize,
}

impl Plan {
    /// Adds those who are kept without their work to `class`, so that adjustments can still name them.
    pub fn new(
        out: &OutFolder,
        class: &mut Vec<Submission>,
        books: &Books,
        only: &[String],
        shard: Option<Shard>,
    ) -> Result<Plan> {
        let is_published = out.is_published();
        ensure!(!is_published || shard.is_none(), "a shard cannot replace published marks: choose another --out");
        let earlier = if is_published || !only.is_empty() { out.earlier_results()? } else { None };
        ensure!(!is_published || earlier.is_some(), "the marks were published, and results.json is gone: put it back");
        let is_shard = earlier.as_ref().is_some_and(|earlier| earlier.run.shard.is_some());
        ensure!(!is_shard, "the earlier results are one shard: join them all with `mazegrade merge`");

        let present = class.len();
        let ids: HashSet<String> = class.iter().map(|work| work.id.clone()).collect();
        for old in earlier.iter().flat_map(|earlier| &earlier.submissions).filter(|old| !ids.contains(&old.id)) {
            class.push(Submission { id: old.id.clone(), student: old.student.clone(), ..Submission::default() });
        }
        let only = (!only.is_empty()).then(|| books.identify(class, only)).transpose()?;
        let is_named = |id: &&String| only.as_ref().is_some_and(|only| only.contains(*id));
        let lacking: Vec<&String> = class[present..].iter().map(|work| &work.id).filter(is_named).collect();
        ensure!(lacking.is_empty(), "--only: the input has no work from {}", listing(&lacking));
        Ok(Plan { earlier, is_published, only, shard, present })
    }

    pub fn to_mark<'a>(&self, class: &'a [Submission]) -> Vec<&'a Submission> {
        let is_ours = |work: &&Submission| {
            self.shard.is_none_or(|shard| shard_of(&work.id, shard.count) == shard)
                && self.only.as_ref().is_none_or(|only| only.contains(&work.id))
        };
        class[..self.present].iter().filter(is_ours).collect()
    }

    /// `raw` holds the marks of those who were to be marked.
    pub fn join(self, mut class: Vec<Submission>, mut raw: Results, terms: Terms) -> Result<Marked> {
        // A file that is handed over by itself says nothing of whose it is.
        for graded in raw.submissions.iter_mut().filter(|it| self.only.is_some() && it.student == Default::default()) {
            let Some(old) = self.earlier.iter().flat_map(|it| &it.submissions).find(|old| old.id == graded.id) else {
                continue;
            };
            graded.student = Student { submitted: None, late: None, attempt: None, ..old.student.clone() };
            let work = class.iter_mut().find(|work| work.id == graded.id).context("the work was not read")?;
            work.student = graded.student.clone();
        }
        let mut marked = Marked::new(class, raw, terms)?;
        if let Some(earlier) = self.earlier {
            marked.keep(earlier, self.only, self.is_published)?;
        }
        Ok(marked)
    }
}
