//! Recognises work that is still the starter code.

use crate::rubric::Programs;
use crate::syntax::Outline;
use crate::types::{File, Submission};

/// Whether each of its source files is one of the starter's, but for layout.
pub fn is_starter(work: &Submission, programs: &Programs) -> bool {
    let is_given =
        |text: &str| programs.starter.iter().any(|file| file.text.split_whitespace().eq(text.split_whitespace()));
    !programs.starter.is_empty() && work.files.iter().filter_map(File::source).all(|(_, text)| is_given(text))
}

/// Whether its own files have functions, and none of those has any code yet.
pub fn is_all_stubs(work: &Submission, programs: &Programs) -> bool {
    let is_own = |file: &&File| programs.code.iter().all(|code| code.file.name != file.name());
    let mut has_stub = false;
    for (language, text) in work.files.iter().filter(is_own).filter_map(File::source) {
        let outline = Outline::of(language.grammar(), text);
        let mut functions = outline.definitions.iter().filter(|found| !found.is_class).peekable();
        has_stub |= functions.peek().is_some();
        if !functions.all(|function| function.is_stub) {
            return false;
        }
        // A script may do its work outside any function.
        let rest = outline.outside_definitions(text);
        if language.grammar().is_dynamic && Outline::of(language.grammar(), &rest).code_lines > outline.imports.len() {
            return false;
        }
    }
    has_stub
}
