//! What can be said only of a submission as a whole, once it is marked.

use super::feedback::{CRASH, EMPTY, IMPORT, SYNTAX, TABS};
use crate::types::{File, Finding, Flag, Marking, Points};

/// Lines of code. A program this long is a real attempt.
const SUBSTANTIAL: usize = 12;
const ALMOST_NOTHING: f64 = 0.15;
/// Parts of the errors that one version of Python gives and another does not.
const VERSION_BOUND: [&str; 6] = [
    "module '",
    "'type' object is not subscriptable",
    "for |: 'type'",
    "unexpected keyword argument",
    "takes no keyword arguments",
    "Population must be a sequence",
];

/// `python` is the interpreter that ran it.
pub fn review(marking: &mut Marking, files: &[File], python: &str) {
    let is_code = |line: &&str| {
        !line.trim().is_empty() && !line.trim_start().starts_with('#') && !line.trim_start().starts_with("//")
    };
    let sources = || files.iter().filter_map(File::source).map(|(_, text)| text);
    let lines = sources().flat_map(str::lines).filter(is_code).count();
    let (score, max) = (marking.score(), marking.max());
    if lines == 0 && score == Points::ZERO {
        let what = if sources().all(|text| text.trim().is_empty()) { "is empty" } else { "holds only comments" };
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
        let is_bound = finding.code == CRASH.code && VERSION_BOUND.iter().any(|words| finding.message.contains(words));
        if is_bound || [SYNTAX.code, TABS.code, IMPORT.code].contains(&finding.code.as_str()) {
            finding.message += &format!(" It was marked with {python}, and another Python may differ.");
        }
    }
}
