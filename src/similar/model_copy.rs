//! Tells whether a submission is a copy of the model solution, whatever its names, comments and layout.

use std::collections::HashSet;

use super::runs::fingerprints;
use crate::syntax::words;
use crate::types::File;

/// With fewer runs than this, a file or a definition could be matched by chance.
const FEWEST_RUNS: usize = 40;
/// The share of a file's runs that a copy has.
const SHARE_OF_FILE: f64 = 0.7;
/// A model may be mostly starter code, which everyone has. So a copy also has this share of each long definition.
const SHARE_OF_DEFINITION: f64 = 0.4;

/// The source files of a model solution.
pub struct ModelCode(Vec<ModelFile>);

struct ModelFile {
    path: String,
    /// The fingerprints of each definition, and of the code between definitions.
    definitions: Vec<Vec<u64>>,
}

impl ModelCode {
    pub fn new(files: &[File]) -> ModelCode {
        let read = |file: &File| ModelFile { path: file.path.clone(), definitions: definitions(file) };
        let is_long_enough = |file: &ModelFile| file.definitions.concat().len() >= FEWEST_RUNS;
        ModelCode(files.iter().map(read).filter(is_long_enough).collect())
    }

    /// The path of a file of the model's that `files` hold a copy of.
    pub fn copied_in(&self, files: &[File]) -> Option<&str> {
        if self.0.is_empty() {
            return None;
        }
        let own: HashSet<u64> = files.iter().flat_map(definitions).flatten().collect();
        let share = |runs: &[u64]| runs.iter().filter(|run| own.contains(run)).count() as f64 / runs.len() as f64;
        let is_copied = |file: &&ModelFile| {
            let mut long = file.definitions.iter().filter(|runs| runs.len() >= FEWEST_RUNS);
            share(&file.definitions.concat()) >= SHARE_OF_FILE && long.all(|runs| share(runs) >= SHARE_OF_DEFINITION)
        };
        self.0.iter().find(is_copied).map(|file| file.path.as_str())
    }
}

fn definitions(file: &File) -> Vec<Vec<u64>> {
    let Some((language, source)) = file.source() else { return Vec::new() };
    words(language.grammar(), source).chunk_by(|_, next| !next.at_border).map(fingerprints).collect()
}
