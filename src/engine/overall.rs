//! What can be said only of a submission as a whole, once it is marked.

use super::feedback::{COMPILE_ERROR, CRASH, EMPTY, IMPORT, SYNTAX, TABS};
use crate::languages::{self, Language, SCRIPTING};
use crate::runner::Runner;
use crate::types::{File, Finding, Flag, Marking, Points};

/// Lines of code. A program this long is a real attempt.
const SUBSTANTIAL: usize = 12;
const ALMOST_NOTHING: f64 = 0.15;

pub fn review(marking: &mut Marking, files: &[File], runner: &Runner) {
    let code_lines = |(language, text): (&dyn Language, &str)| {
        text.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with(language.line_comment()))
            .count()
    };
    let sources = || files.iter().filter_map(File::source);
    let lines: usize = sources().map(code_lines).sum();
    let (score, max) = (marking.score(), marking.max());
    if lines == 0 && score == Points::ZERO {
        let what = if sources().all(|(_, text)| text.trim().is_empty()) { "is empty" } else { "holds only comments" };
        marking.flags = vec![Flag::Doubt(format!("There is no code: the file {what}."))];
        marking.findings = vec![Finding {
            code: EMPTY.code.into(),
            title: EMPTY.title.into(),
            hint: Some(EMPTY.hint.into()),
            lost: max,
            message: format!("The file that was handed in {what}, so there is nothing to mark."),
            expected: Some("a program".into()),
            got: Some("no code".into()),
            ..Finding::default()
        }];
    } else if lines >= SUBSTANTIAL && score < max.share(ALMOST_NOTHING) && marking.flags.is_empty() {
        marking.flags.push(Flag::Doubt(format!("It has {lines} lines of code, and earned only {score} of {max}.")));
    }
    for finding in &mut marking.findings {
        let language = finding.location.as_ref().and_then(|at| languages::of(&at.file)).unwrap_or(SCRIPTING);
        let is_one_of = |codes: &[&str]| codes.contains(&finding.code.as_str());
        let may_differ = is_one_of(&[SYNTAX.code, TABS.code, IMPORT.code])
            || is_one_of(&[CRASH.code, COMPILE_ERROR.code]) && language.may_depend_on_version(&finding.message);
        if may_differ && let Ok(runtime) = runner.runtime(language) {
            let version = &runtime.installed().name;
            finding.message += &format!(" It was marked with {version}, and another {language} may differ.");
        }
    }
}
