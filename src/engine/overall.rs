//! What can be said only of a submission as a whole, once it is marked.

use super::feedback::{CRASH, EMPTY, IMPORT, SYNTAX, TABS};
use crate::languages::{Language, SCRIPTING};
use crate::types::{File, Finding, Flag, Marking, Points};

/// Lines of code. A program this long is a real attempt.
const SUBSTANTIAL: usize = 12;
const ALMOST_NOTHING: f64 = 0.15;
/// `interpreter` is the name and version of the one that ran it.
pub fn review(marking: &mut Marking, files: &[File], interpreter: &str) {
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
        let is_bound = finding.code == CRASH.code && SCRIPTING.may_depend_on_version(&finding.message);
        if is_bound || [SYNTAX.code, TABS.code, IMPORT.code].contains(&finding.code.as_str()) {
            finding.message += &format!(" It was marked with {interpreter}, and another {SCRIPTING} may differ.");
        }
    }
}
