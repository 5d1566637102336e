//! Tries candidates, the likeliest first, within a budget that no clock has a say in.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;

use super::proof::Proof;
use super::rank;
use crate::engine::patch_tester::PatchTester;
use crate::engine::trial::Test;
use crate::languages::{Edit, SCRIPTING};
use crate::runner::{TrialLimits, TrialOutcome};
use crate::runtime::Trial;
use crate::types::{File, Fix, Marking, Part, Points};

/// These three are for each part that lost marks, and once more for syntax errors.
const MOST_CANDIDATES: usize = 4000;
const MOST_WORK: u64 = 30_000_000;
const MOST_PROOFS: usize = 12;
/// For all of a submission's parts together.
const MOST_WORK_IN_ALL: u64 = 2 * MOST_WORK;
/// Once there is a fix, so many more candidates are tried for a smaller one.
const MOST_AFTER_A_FIX: usize = 500;
/// How many times the steps a candidate gets at its second try, and the program as it is at its only one.
const PATIENCE: u64 = 16;
/// How many times the steps that the program took as it is a candidate always gets.
const SLACK: u64 = 3;
/// Runs of one submission that may meet a limit on time or memory before the search gives up.
const MOST_HEAVY_RUNS: usize = 24;

/// The fix that earns most, and of those the smallest. Also says whether the search gave up.
pub fn run(
    patch_tester: &mut PatchTester,
    proof: &mut Proof,
    files: &[File],
    marking: &Marking,
) -> Result<(Option<Fix>, bool)> {
    let mut search =
        Search { patch_tester, proof, files, best: None, heavy_runs: 0, earlier_work: 0, spent: Spent::default() };
    let mut short: Vec<&Part> = marking.parts.iter().filter(|part| part.score < part.max).collect();
    short.sort_by_key(|part| Reverse(part.max - part.score));
    if !short.is_empty() {
        search.mend_syntax()?;
    }
    let mut made = BTreeMap::new();
    for part in short {
        if search.best.as_ref().is_none_or(|(fix, _)| fix.parts.get(&part.id) != Some(&part.max)) {
            search.earlier_work += std::mem::take(&mut search.spent).work;
            search.repair(&part.id, &mut made)?;
        }
    }
    Ok((search.best.map(|(fix, _)| fix), search.heavy_runs >= MOST_HEAVY_RUNS))
}

struct Search<'s, 'a, 'p, 'r> {
    patch_tester: &'s mut PatchTester<'a>,
    proof: &'s mut Proof<'p, 'r>,
    files: &'s [File],
    /// With the size of its edit.
    best: Option<(Fix, usize)>,
    heavy_runs: usize,
    /// On the parts before this one.
    earlier_work: u64,
    spent: Spent,
}

#[derive(Default)]
struct Spent {
    candidates: usize,
    work: u64,
    proofs: usize,
}

enum Verdict {
    Survives,
    Fails,
    /// It may only be slow.
    CutShort,
}

impl Search<'_, '_, '_, '_> {
    fn may_go_on(&self) -> bool {
        let Spent { candidates, work, proofs } = self.spent;
        let has_work_left = work < MOST_WORK && self.earlier_work + work < MOST_WORK_IN_ALL;
        candidates < MOST_CANDIDATES && has_work_left && proofs < MOST_PROOFS && self.heavy_runs < MOST_HEAVY_RUNS
    }

    fn source(&self, path: &str) -> &str {
        self.files.iter().find(|file| file.path == path).and_then(File::script).unwrap_or_default()
    }

    /// A function that Python could not read has no cases to sift with. Few edits make it readable.
    fn mend_syntax(&mut self) -> Result<()> {
        let faults = self.patch_tester.outline().faults.iter().map(|fault| &fault.at);
        let candidates: Vec<Edit> =
            faults.take(2).flat_map(|at| SCRIPTING.syntax_edits(&at.file, self.source(&at.file), at.line)).collect();
        let mut smallest = usize::MAX;
        for candidate in &candidates {
            if candidate.size < smallest && self.may_go_on() {
                self.spent.candidates += 1;
                if self.patch_tester.mends(&candidate.edit)? && self.prove(candidate)? {
                    smallest = candidate.size;
                }
            }
        }
        Ok(())
    }

    /// `made` holds each file's candidates, once a failing test has run any of it.
    fn repair(&mut self, part: &str, made: &mut BTreeMap<String, Vec<Edit>>) -> Result<()> {
        let mut tests = self.survey(part)?;
        let failing = tests.iter().filter(|(_, outcome)| !outcome.passed);
        for (path, _) in failing.flat_map(|(_, outcome)| &outcome.lines).filter(|(_, lines)| !lines.is_empty()) {
            if !made.contains_key(path) {
                let marked = self.patch_tester.functions();
                let marked: Vec<&str> = marked.iter().map(String::as_str).collect();
                made.insert(path.clone(), SCRIPTING.edits(path, self.source(path), &marked));
            }
        }
        let all: Vec<Edit> = made.values().flatten().cloned().collect();
        let mut queue = rank::order(&all, &tests.iter().map(|(_, outcome)| outcome).collect::<Vec<_>>());
        // Once there is a fix, only a smaller edit is worth trying.
        let mut smallest = usize::MAX;
        for patience in [1, PATIENCE] {
            for candidate in std::mem::take(&mut queue) {
                if candidate.size >= smallest || !self.may_go_on() {
                    continue;
                }
                self.spent.candidates += usize::from(patience == 1);
                match self.sift(part, candidate, &mut tests, patience)? {
                    Verdict::Survives if self.prove(candidate)? => {
                        smallest = candidate.size;
                        self.spent.candidates = self.spent.candidates.max(MOST_CANDIDATES - MOST_AFTER_A_FIX);
                    }
                    Verdict::CutShort => queue.push(candidate),
                    _ => {}
                }
            }
            if smallest < usize::MAX {
                break;
            }
            // The tries that follow are of candidates that have been counted.
            self.spent.candidates = 0;
        }
        Ok(())
    }

    /// Runs the program as it is. The tests that it fails come first, and the cheapest first among each kind.
    fn survey(&mut self, part: &str) -> Result<Vec<(Test, TrialOutcome)>> {
        let limits = TrialLimits { trial: Trial { edit: None, covers: true }, fewest_steps: 0, patience: PATIENCE };
        let (cases, mut tests) = (self.patch_tester.cases(part), Vec::new());
        let last = cases.first().map(|&case| Test { case, finishes: true });
        for test in cases.into_iter().map(|case| Test { case, finishes: false }).chain(last) {
            // After a run that met a limit, a larger case would only meet it too.
            let outcome = match tests.last() {
                Some((_, TrialOutcome { was_heavy: true, .. })) => TrialOutcome::too_heavy(),
                _ => self.patch_tester.test(part, test, limits.clone())?,
            };
            tests.push((test, outcome));
        }
        tests.sort_by_key(|(test, outcome)| (outcome.passed, test.finishes, outcome.work));
        Ok(tests)
    }

    fn sift(
        &mut self,
        part: &str,
        candidate: &Edit,
        tests: &mut [(Test, TrialOutcome)],
        patience: u64,
    ) -> Result<Verdict> {
        for at in 0..tests.len() {
            let (test, before) = &tests[at];
            let trial = Trial { edit: Some(candidate.edit.clone()), covers: false };
            let outcome = self.patch_tester.test(
                part,
                *test,
                TrialLimits { trial, fewest_steps: SLACK * before.longest, patience },
            )?;
            self.spent.work += outcome.work;
            self.heavy_runs += usize::from(outcome.was_heavy);
            if !outcome.passed {
                // A test that has caught one near miss is likely to catch the next.
                tests[at.min(1)..=at].rotate_right(1);
                return Ok(if outcome.was_cut_short { Verdict::CutShort } else { Verdict::Fails });
            }
        }
        Ok(Verdict::Survives)
    }

    /// Whether it is a fix, and better than any so far.
    fn prove(&mut self, candidate: &Edit) -> Result<bool> {
        self.spent.proofs += 1;
        let least = self.best.as_ref().map_or(Points::ZERO, |(fix, _)| fix.score);
        let is_better =
            |fix: &Fix| self.best.as_ref().is_none_or(|(best, size)| fix.score > best.score || candidate.size < *size);
        let Some(fix) = self.proof.of(candidate, least)?.filter(is_better) else { return Ok(false) };
        self.best = Some((fix, candidate.size));
        Ok(true)
    }
}
