//! Ranks pairs of submissions by the code that they share. It is evidence for a person, and no mark depends on it.
//!
//! Source becomes words, then `runs`, which `rank` scores. `listing` shows the result, and `page` the `passages`.

mod align;
mod export;
mod listing;
mod model_copy;
mod page;
mod passages;
mod rank;
mod runs;
mod starter;

pub use export::write as export;
pub use model_copy::ModelCode;
pub use starter::Starter;

use std::num::NonZeroUsize;
use std::thread;

use crate::languages::Language;
use crate::syntax::words;
use crate::text::who;
use crate::types::Submission;
use rank::{Index, Pair};

pub struct Comparison<'a> {
    class: &'a [Submission],
    starter: &'a Starter,
    index: Index,
    /// Highest score first.
    pairs: Vec<Pair>,
}

impl<'a> Comparison<'a> {
    pub fn new(class: &'a [Submission], starter: &'a Starter) -> Comparison<'a> {
        let fingerprints = |submission| read(submission, starter);
        let share = class.len().div_ceil(thread::available_parallelism().map_or(1, NonZeroUsize::get)).max(1);
        let index = thread::scope(|scope| {
            let start = |some: &'a [Submission]| scope.spawn(move || some.iter().map(fingerprints).collect::<Vec<_>>());
            let readers: Vec<_> = class.chunks(share).map(start).collect();
            Index::new(
                readers
                    .into_iter()
                    .flat_map(|reader| reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
            )
        });
        let group = |at: usize| class[at].student.group.as_ref();
        let mut pairs = index.pairs();
        pairs.retain(|pair| group(pair.a).is_none() || group(pair.a) != group(pair.b));
        Comparison { class, starter, pairs, index }
    }

    /// The pairs to put before a person.
    fn shortlist(&self, most: usize) -> Vec<Pair> {
        rank::linking(&self.pairs).take(most).collect()
    }

    /// What a reader needs to know to judge the scores.
    fn summary(&self) -> Vec<String> {
        let mut sentences = vec![format!("Submissions compared: {}.", self.class.len())];
        if let slight @ 1.. = self.index.slight() {
            sentences.push(format!("With too little code of their own for a match to prove much: {slight}."));
        }
        if !self.starter.sources.is_empty() {
            sentences.push("The starter code was left out: it counts for nothing, and is not marked.".into());
        }
        if self.pairs.is_empty() {
            sentences.push("No pair has shared code that counts.".into());
            return sentences;
        }
        if self.starter.sources.is_empty() {
            sentences
                .push("No starter was given, so code from the handout may count. --starter FILE leaves it out.".into());
        }
        sentences.push("A score is not a verdict: some pair comes first in every class. Read the code.".into());
        sentences
    }
}

/// The fingerprints of its own runs, and a hash of its words as they are spelled, in whatever order its files come.
fn read(submission: &Submission, starter: &Starter) -> (Vec<u64>, u64) {
    let (mut fingerprints, mut wording) = (Vec::new(), 0u64);
    for (_, language, source) in sources(submission) {
        let tokens = words(language.grammar(), source);
        fingerprints.extend(starter::own_runs(&tokens, starter).0.iter().map(|run| run.fingerprint));
        let spelled: Vec<&str> = tokens.iter().map(|token| &source[token.bytes.clone()]).collect();
        wording = wording.wrapping_add(runs::hash(spelled));
    }
    (fingerprints, wording)
}

/// The path, language and text of each source file.
fn sources(submission: &Submission) -> impl Iterator<Item = (&str, &'static dyn Language, &str)> {
    submission.files.iter().filter_map(|file| file.source().map(|(language, text)| (&*file.path, language, text)))
}

fn label(submission: &Submission) -> String {
    who(&submission.id, &submission.student)
}
