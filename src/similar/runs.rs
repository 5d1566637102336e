//! Runs of tokens, the unit in which code is compared.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Starter;
use crate::syntax::{Token, Word};

pub const RUN_LENGTH: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// Equal for runs that differ only in their names and strings.
    pub fingerprint: u64,
    pub first_token: usize,
}

/// The runs that hold no starter code and lie within one definition, so that moving a definition changes none.
/// Also, for each token, whether it is starter code.
pub fn own_runs(tokens: &[Token], starter: &Starter) -> (Vec<Run>, Vec<bool>) {
    let is_whole = |run: &Run| !tokens[run.first_token..][1..RUN_LENGTH].iter().any(|token| token.at_border);
    let runs =
        fingerprints(tokens).into_iter().zip(0..).map(|(fingerprint, first_token)| Run { fingerprint, first_token });
    let mut runs: Vec<Run> = runs.filter(is_whole).collect();
    let mut given = vec![false; tokens.len()];
    for run in runs.iter().filter(|run| starter.holds(run.fingerprint)) {
        given[run.first_token..][..RUN_LENGTH].fill(true);
    }
    runs.retain(|run| !given[run.first_token..][..RUN_LENGTH].contains(&true));
    (runs, given)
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::languages::SCRIPTING;
    use crate::syntax::words;

    const WALK: &str = "def walk(m, r, c):\n    while m[r][c] != '#':\n        r = r + 1\n    return r, c\n";
    const COUNT: &str = "def count(m):\n    return sum(1 for row in m for cell in row if cell == ' ')\n";
    const MAIN: &str = "print(count(maze), walk(maze, 1, 0))\n";

    fn own(source: &str, starter: &Starter) -> BTreeSet<u64> {
        own_runs(&words(SCRIPTING.grammar(), source), starter).0.iter().map(|run| run.fingerprint).collect()
    }

    #[test]
    fn names_do_not_matter_but_their_pattern_does() {
        let runs = |source| own(source, &Starter::default());
        assert_eq!(runs("a = a + b[0] * f(a, 'x')").len(), 4);
        assert_eq!(runs("a = a + b[0] * f(a, 'x')"), runs("é = é + y[0] * len(é, \"z\")"));
        assert_eq!(runs("count = count + row.count(' ') * 2"), runs("n = n + row.count(' ') * 2"));
        assert!(runs("a = a + b[0] * f(a, 'x')").is_disjoint(&runs("a = c + b[0] * f(b, 'x')")));
    }

    #[test]
    fn the_order_of_definitions_does_not_matter() {
        let runs = |parts: [&str; 3]| own(&parts.concat(), &Starter::default());
        assert!(runs([WALK, COUNT, MAIN]).len() > 30);
        assert_eq!(runs([WALK, COUNT, MAIN]), runs([COUNT, WALK, MAIN]));
        assert_eq!(runs([WALK, COUNT, MAIN]), runs([COUNT, MAIN, WALK]));
    }

    #[test]
    fn a_starter_is_left_out_even_with_its_indentation_lost() {
        for given in [WALK.to_owned(), WALK.replace("    ", ""), WALK.replace('\n', " ")] {
            let mut starter = Starter::default();
            assert!(starter.add(Some(SCRIPTING), &given));
            assert_eq!(own(&[WALK, COUNT].concat(), &starter), own(COUNT, &Starter::default()));
        }
    }
}
