//! Finds the one line that is wrong, by trying edits, and proves it by marking.
//!
//! The language offers the candidates, `rank` orders them by the lines that the failing cases ran, `search`
//! tries them with the engine's `PatchTester` within a budget, and `proof` marks those that survive.

mod proof;
mod rank;
mod search;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::CompiledRubric;
use crate::runner::Worker;
use crate::types::{Entry, Fix, FixPolicy, Location, Part, RawMarks, Submission, digest};

/// What the search made of one submission.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Searched {
    fix: Option<(Fix, Option<Location>)>,
    /// The grader itself had trouble, or the clock had a say, so this is not saved for the next run.
    #[serde(skip)]
    pub is_provisional: bool,
}

impl Searched {
    pub fn abandoned() -> Searched {
        Searched { fix: None, is_provisional: true }
    }

    pub fn has_fix(&self) -> bool {
        self.fix.is_some()
    }

    pub fn add_to(&self, marks: &mut RawMarks, policy: FixPolicy) {
        if marks.fix.is_none() {
            marks.fix = self.fix.clone().map(|(fix, quoted)| (Fix { policy, ..fix }, quoted));
        }
    }
}

/// The seed of the mazes that a fix must also pass, which the search never sees.
pub fn fresh_seed(seed: u64) -> u64 {
    u64::from_str_radix(&digest([&b"fixes"[..], &seed.to_le_bytes()])[..12], 16).unwrap_or_default()
}

/// Whether there is Python to change, and marks to gain.
pub fn is_worth_a_search(work: &Submission, parts: &[Part]) -> bool {
    work.files.iter().any(|file| file.script().is_some())
        && parts.iter().any(|part| !part.by_hand && part.score < part.max)
}

/// One rubric on two seeds.
#[derive(Clone, Copy)]
pub struct Finder<'a> {
    pub compiled: &'a CompiledRubric,
    pub fresh: &'a CompiledRubric,
}

impl Finder<'_> {
    /// Proofs run under a worker of their own, where no other candidate has been.
    pub fn find(self, sifter: &mut Worker, prover: &mut Worker, work: &Submission) -> Result<Searched> {
        let Entry::Program(entry) = &work.entry else { return Ok(Searched::default()) };
        let mut session = sifter.open(&work.files, entry)?;
        let (marking, mut patch_tester) = self.compiled.patch_tester(&work.files, entry, &mut session)?;
        let mut proof = proof::Proof::new(self, prover, &work.files, entry, &marking);
        let (fix, gave_up) = search::run(&mut patch_tester, &mut proof, &work.files, &marking)?;
        let is_provisional = marking.is_provisional || proof.is_provisional || gave_up;
        let quote = |fix: &Fix| {
            let line = fix.line - usize::from(fix.before.is_empty());
            let source = work.files.iter().find(|file| file.path == fix.file)?.script()?;
            Some(Location { file: fix.file.clone(), line, text: source.lines().nth(line.checked_sub(1)?)?.into() })
        };
        Ok(Searched { fix: fix.map(|fix| (fix.clone(), quote(&fix))), is_provisional })
    }
}
