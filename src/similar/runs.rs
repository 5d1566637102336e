//! Runs of tokens, the unit in which code is compared.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::syntax::{Token, Word};

pub const RUN_LENGTH: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// Equal for runs that differ only in their names and strings.
    pub fingerprint: u64,
    pub first_token: usize,
}

/// One for each run. A name stands for how far back in the run it was last used, so `a = a + b` matches
/// `x = x + y` but not `x = y + z`.
pub fn fingerprints<'a>(tokens: &[Token<'a>]) -> Vec<u64> {
    let mut last_use = HashMap::new();
    let shape = |(at, token): (usize, &Token<'a>)| match token.word {
        Word::Name(name) => {
            // A variable can be renamed without the attribute or method of the same name.
            let is_attribute = tokens[..at].last().is_some_and(|before| matches!(before.word, Word::Fixed("." | "->")));
            (0, last_use.insert((name, is_attribute), at).map_or(0, |before| at - before))
        }
        word => (hash(word), 0),
    };
    let shapes: Vec<(u64, usize)> = tokens.iter().enumerate().map(shape).collect();
    let fingerprint = |run: &[(u64, usize)]| {
        hash(std::array::from_fn::<u64, RUN_LENGTH, _>(|place| match run[place] {
            (0, back) if back <= place => back as u64,
            (word, _) => word,
        }))
    };
    shapes.windows(RUN_LENGTH).map(fingerprint).collect()
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
