//! GitHub Actions: a log with annotations, and a step summary in Markdown.

use super::{GRADER_FAILED, Preface, advice, finding_title, full_feedback, part_name};
use crate::report::plain::plain;
use crate::report::words::praise;
use crate::text::log;
use crate::types::{Finding, Graded, Points};

/// `locate` gives the path in the repository of one of the submission's files, if it has one.
pub fn log(graded: &Graded, preface: &Preface, passed: bool, locate: impl Fn(&str) -> Option<String>) -> String {
    let mut log = quoted(&(preface.text() + &full_feedback(graded)));
    log.extend(preface.warning.iter().map(|warning| command("warning", &[("title", "Sandbox".into())], warning)));
    log.extend(graded.findings.iter().map(|finding| annotation(finding, passed, &locate)));
    let parts: Vec<_> =
        graded.parts.iter().map(|part| format!("{}: {} / {}", part_name(part), part.score, part.max)).collect();
    log + &command("notice", &[("title", mark(graded))], &parts.join("\n"))
}

pub fn summary(graded: &Graded, preface: &Preface) -> String {
    let preface: String = preface.lines().iter().map(|line| literal(line) + "\n\n").collect();
    let mut page = format!("## {}\n\n{preface}| Part | Mark |\n| --- | ---: |\n", mark(graded));
    for part in &graded.parts {
        page += &format!("| {} | {} / {} |\n", literal(&part_name(part)), part.score, part.max);
    }
    match praise(graded) {
        Some(praise) if graded.findings.is_empty() && graded.review.is_empty() => format!("{page}\n{praise}\n"),
        _ => format!("{page}\n{}", fenced(&full_feedback(graded))),
    }
}

pub fn failure_log(cause: &str) -> String {
    command("error", &[("title", GRADER_FAILED.into())], cause)
}

pub fn failure_summary(cause: &str) -> String {
    format!("## {GRADER_FAILED}\n\n{}", fenced(&plain(cause)))
}

fn mark(graded: &Graded) -> String {
    format!("Mark: {} / {}", graded.score, graded.max)
}

fn annotation(finding: &Finding, passed: bool, locate: impl Fn(&str) -> Option<String>) -> String {
    let level = match finding.lost {
        Points::ZERO => "notice",
        _ if passed => "warning",
        _ => "error",
    };
    let mut properties = Vec::new();
    if let Some(at) = &finding.location
        && let Some(path) = locate(&at.file)
    {
        properties.extend([("file", path), ("line", at.line.to_string())]);
    }
    properties.push(("title", finding_title(finding)));
    command(level, &properties, &advice(finding))
}

fn command(name: &str, properties: &[(&str, String)], message: &str) -> String {
    let escape = |text: &str| log::inside_lines(&plain(text)).replace('%', "%25").replace('\n', "%0A");
    let property =
        |(key, value): &(&str, String)| format!("{key}={}", escape(value).replace(':', "%3A").replace(',', "%2C"));
    format!("::{name} {}::{}\n", properties.iter().map(property).collect::<Vec<_>>().join(","), escape(message))
}

/// The runner obeys a line that starts with `::` after any spaces, so each line gets a margin.
fn quoted(text: &str) -> String {
    log::inside_lines(text).lines().map(|line| format!("│ {line}\n")).collect()
}

fn literal(text: &str) -> String {
    text.chars().flat_map(|symbol| symbol.is_ascii_punctuation().then_some('\\').into_iter().chain([symbol])).collect()
}

/// A code block whose fence is longer than any inside it.
fn fenced(text: &str) -> String {
    let longest = text.split(|symbol| symbol != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n", text.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_stays_on_one_line_with_its_own_properties() {
        let line = command("error", &[("file", "a,line=9::b.py".into())], "100%0A\n::add-mask::x\r##[error]y");
        assert_eq!(line, "::error file=a%2Cline=9%3A%3Ab.py::100%250A%0A::add-mask::x\\r## [error]y\n");
    }

    #[test]
    fn no_text_closes_its_code_block() {
        assert_eq!(fenced("````\n# Mark: 100\n"), "`````text\n````\n# Mark: 100\n`````\n");
    }
}
