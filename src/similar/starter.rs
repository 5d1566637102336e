//! The code that the whole class was given.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::runs::{RUN_LENGTH, Run, fingerprints};
use crate::files;
use crate::languages::{self, Language};
use crate::syntax::{Token, words};
use crate::text::unix_lines;

const MOST_BYTES: u64 = 1 << 20;
const MOST_FILES: usize = 500;

#[derive(Default)]
pub struct Starter {
    /// With its language, if its name tells.
    pub sources: Vec<(Option<&'static dyn Language>, String)>,
    fingerprints: HashSet<u64>,
}

impl Starter {
    /// A file, or the source files in a folder.
    pub fn read(&mut self, path: &Path) -> Result<()> {
        let language = |path: &Path| languages::of(&path.to_string_lossy());
        let mut paths = Vec::new();
        let entries = WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in
            entries.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
        {
            let entry =
                entry.map_err(std::io::Error::from).with_context(|| format!("cannot read {}", path.display()))?;
            if !entry.path().is_dir() && (entry.depth() == 0 || language(entry.path()).is_some()) {
                paths.push(entry.into_path());
            }
            ensure!(
                paths.len() <= MOST_FILES,
                "cannot use {} as a starter: it holds over {MOST_FILES} files",
                path.display()
            );
        }
        let mut is_of_use = false;
        for path in &paths {
            is_of_use |= self.add(language(path), &files::read_text(path, MOST_BYTES)?);
        }
        ensure!(
            is_of_use,
            "cannot use {} as a starter: it holds fewer than {RUN_LENGTH} tokens of code",
            path.display()
        );
        Ok(())
    }

    /// Whether it holds a run. Text of no known language is read as each of them.
    pub fn add(&mut self, language: Option<&'static dyn Language>, source: &str) -> bool {
        let source = unix_lines(source);
        let languages =
            languages::ALL.iter().copied().filter(|known| language.is_none_or(|language| language == *known));
        // Borders are ignored: they depend on indentation, which a starter pasted from a handout has lost.
        let found: Vec<u64> =
            languages.flat_map(|language| fingerprints(&words(language.grammar(), &source))).collect();
        self.fingerprints.extend(&found);
        self.sources.push((language, source));
        !found.is_empty()
    }

    fn holds(&self, fingerprint: u64) -> bool {
        self.fingerprints.contains(&fingerprint)
    }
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
