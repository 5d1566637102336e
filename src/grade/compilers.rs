//! Makes sure, before anyone is marked, that the class's programs can be built, and with what the rubric states.

use anyhow::{Context, Result};

use crate::languages::{self, SCRIPTING};
use crate::rubric::Rubric;
use crate::runner::Runner;
use crate::syntax::Outline;
use crate::text::listing;
use crate::types::{File, Submission};

/// Only the languages that someone wrote in are needed.
pub fn require_compilers(rubric: &Rubric, runner: &Runner, class: &[Submission]) -> Result<()> {
    for language in languages::compiled().filter(|language| rubric.languages().contains(language)) {
        let starts = |path: &str, text: &str| {
            language.owns(path) && !languages::is_header(path) && Outline::of(language.grammar(), text).start.is_some()
        };
        let is_driven = rubric.programs.code.iter().any(|code| starts(&code.file.name, &code.file.text));
        let has_program = |file: &File| file.source().is_some_and(|(_, text)| starts(&file.path, text));
        let takes_functions = rubric.function_languages().contains(&language);
        let has_functions =
            |file: &File| takes_functions && language.owns(&file.path) && !languages::is_header(&file.path);
        let is_writer =
            |work: &&Submission| is_driven || work.files.iter().any(|file| has_functions(file) || has_program(file));
        // One writer is enough to need the compiler. The other students' files are parsed only to name them in an error.
        if class.iter().any(|work| is_writer(&work)) {
            runner.runtime(language).with_context(|| {
                let ids: Vec<&str> = class.iter().filter(is_writer).map(|work| &*work.id).collect();
                format!("cannot mark the {language} of {}", listing(&ids))
            })?;
        }
    }
    Ok(())
}

/// Says which of the interpreter and the compilers in use are not the versions that the rubric states.
pub fn unlike_stated(rubric: &Rubric, runner: &Runner) -> Vec<String> {
    let python = (SCRIPTING, rubric.python.as_ref(), &runner.interpreter().name, "name it with --python");
    let compilers = runner.compilers().map(|(language, installed)| {
        (
            language,
            language.settings(&rubric.build).and_then(|stated| stated.version.as_ref()),
            &installed.name,
            "put it first on PATH",
        )
    });
    let differences = compilers.chain([python]).filter_map(|(language, stated, found, advice)| {
        let stated = stated.filter(|stated| !stated.describes(found))?;
        Some(format!(
            "for {language} the rubric states version {stated}, and this is {found}, so a correct program may lose \
             marks. Install that version, and {advice}."
        ))
    });
    differences.collect()
}
