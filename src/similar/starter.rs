//! The code that the whole class was given.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::runs::{RUN_LENGTH, fingerprints};
use crate::files;
use crate::languages::{self, Language};
use crate::syntax::words;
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
    pub(super) fn add(&mut self, language: Option<&'static dyn Language>, source: &str) -> bool {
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

    pub(super) fn holds(&self, fingerprint: u64) -> bool {
        self.fingerprints.contains(&fingerprint)
    }
}
