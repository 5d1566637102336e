//! What a Python file offers towards an assignment, for choosing among a student's files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use crate::languages::SCRIPTING;
use crate::syntax::{self, Definition};
use crate::text::names::{folded, is_close};
use crate::types::digest;

const MOST_REMEMBERED: usize = 1000;

/// By a digest of the text and the wanted names. Most files in a class's repositories are the same starter code.
static REMEMBERED: Mutex<BTreeMap<String, Outline>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Default)]
pub struct Outline {
    /// Which of the wanted functions it fills in, by their place in the list. A stub does not count.
    pub defines: BTreeSet<usize>,
    /// How many of those it spells as the assignment does, but for capitals and underscores.
    pub well_named: usize,
    pub has_functions: bool,
    /// Every name in its import statements that could be a module or a package.
    pub imports: BTreeSet<String>,
    /// Those of them that Python looks for beside the program.
    pub modules: BTreeSet<String>,
    pub code_lines: usize,
}

impl Outline {
    pub fn of(text: &str, functions: &[String]) -> Outline {
        let key = digest(functions.iter().map(String::as_bytes).chain([text.as_bytes()]));
        let remembered = || REMEMBERED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(outline) = remembered().get(&key) {
            return outline.clone();
        }
        let outline = Outline::read(text, functions);
        let mut all = remembered();
        if all.len() == MOST_REMEMBERED {
            all.clear();
        }
        all.entry(key).or_insert(outline).clone()
    }

    fn read(text: &str, functions: &[String]) -> Outline {
        let syntax::Outline { definitions, imports, code_lines, .. } = syntax::Outline::of(SCRIPTING.grammar(), text);
        let absolute = imports.iter().filter(|import| !import.is_local);
        let filled = || definitions.iter().filter(|definition| !definition.is_stub);
        let is_well_named = |name: &&String| filled().any(|definition| folded(&definition.name) == folded(name));
        Outline {
            defines: filled().filter_map(|definition| place_of(definition, functions)).collect(),
            well_named: functions.iter().filter(is_well_named).count(),
            has_functions: definitions.iter().any(|definition| !definition.is_class),
            imports: imports.iter().flat_map(|import| import.steps()).map(String::from).collect(),
            modules: absolute.filter_map(|import| Some(import.steps().first()?.to_string())).collect(),
            code_lines,
        }
    }
}

/// The names of the functions and classes that a text defines, less the stubs.
pub fn filled_functions(text: &str) -> BTreeSet<String> {
    let definitions = syntax::Outline::of(SCRIPTING.grammar(), text).definitions.into_iter();
    definitions.filter(|definition| !definition.is_stub).map(|definition| definition.name).collect()
}

/// Which of the wanted names it has, or nearly has.
fn place_of(definition: &Definition, functions: &[String]) -> Option<usize> {
    if definition.is_class {
        // By its exact name, since a helper class is often named after the function that uses it.
        return functions.iter().position(|name| *name == definition.name);
    }
    let exact = functions.iter().position(|name| folded(name) == folded(&definition.name));
    exact.or_else(|| functions.iter().position(|name| is_close(&definition.name, name)))
}
