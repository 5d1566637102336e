//! Marks an edited program from the start, as if it had been handed in, on the rubric's seed and on a fresh one.

use anyhow::Result;

use super::Finder;
use crate::engine::CompiledRubric;
use crate::languages::Edit;
use crate::runner::Worker;
use crate::types::{Case, File, Fix, FixPolicy, Marking, Part, Points};

pub struct Proof<'a, 'r> {
    finder: Finder<'a>,
    worker: &'a mut Worker<'r>,
    files: &'a [File],
    entry: &'a str,
    /// What the program earns as it is.
    before: &'a Marking,
    /// The same on the fresh seed. None until it is needed.
    fresh_before: Option<Marking>,
    pub is_provisional: bool,
}

fn is_full(part: &Part) -> bool {
    part.score >= part.max
}

/// No check earns less, and no answer that was right is wrong.
fn loses_nothing(before: &Marking, after: &Marking) -> bool {
    let keeps_up = |(old, new): (&Part, &Part)| {
        let was_right = |case: &Case| old.cases.iter().any(|earlier| earlier.id == case.id && earlier.passed());
        old.criteria.iter().zip(&new.criteria).all(|(old, new)| new.score >= old.score)
            && new.cases.iter().all(|case| case.passed() || !was_right(case))
    };
    before.parts.iter().zip(&after.parts).all(keeps_up)
}

impl<'a, 'r> Proof<'a, 'r> {
    pub fn new(
        finder: Finder<'a>,
        worker: &'a mut Worker<'r>,
        files: &'a [File],
        entry: &'a str,
        before: &'a Marking,
    ) -> Self {
        Proof { finder, worker, files, entry, before, fresh_before: None, is_provisional: false }
    }

    /// The fix, if the candidate is one and earns at least `least` in all.
    pub fn of(&mut self, Edit { edit, kind, .. }: &Edit, least: Points) -> Result<Option<Fix>> {
        let mut files = self.files.to_vec();
        let Some(file) = files.iter_mut().find(|file| file.path == edit.file) else { return Ok(None) };
        let source = file.script().unwrap_or_default();
        let line = source.split('\n').nth(edit.line - 1).unwrap_or_default();
        let before = if edit.removes { line.to_string() } else { String::new() };
        file.bytes = edit.apply(source).into_bytes();

        let after = self.mark(self.finder.compiled, &files)?;
        let score: Points = after.parts.iter().map(|part| part.score).sum();
        let pairs = || self.before.parts.iter().zip(&after.parts);
        let repaired: Vec<usize> =
            pairs().enumerate().filter(|(_, (old, new))| !is_full(old) && is_full(new)).map(|(at, _)| at).collect();
        if repaired.is_empty() || score < least || !loses_nothing(self.before, &after) {
            return Ok(None);
        }
        let gains = pairs().filter(|(old, new)| new.score > old.score);
        let parts = gains.map(|(_, new)| (new.id.clone(), new.score)).collect();

        let again = self.mark(self.finder.fresh, &files)?;
        if !repaired.iter().all(|&at| is_full(&again.parts[at])) {
            return Ok(None);
        }
        if !again.parts.iter().all(is_full) && self.fresh_before.is_none() {
            self.fresh_before = Some(self.mark(self.finder.fresh, self.files)?);
        }
        Ok(self.fresh_before.iter().all(|before| loses_nothing(before, &again)).then(|| Fix {
            file: edit.file.clone(),
            line: edit.line,
            before,
            after: Some(edit.text.clone().unwrap_or_default()),
            score,
            kind: *kind,
            parts,
            policy: FixPolicy::default(),
        }))
    }

    fn mark(&mut self, compiled: &CompiledRubric, files: &[File]) -> Result<Marking> {
        let marking = compiled.mark(files, self.entry, &mut self.worker.open(files, self.entry)?)?;
        self.is_provisional |= marking.is_provisional;
        Ok(marking)
    }
}
