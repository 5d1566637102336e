//! One submission's marks and feedback, for a first-year student.

use anstyle::Style;
use textwrap::core::display_width;

use super::{BAD, BOLD, DIM, GOOD, GUIDE, PARTLY, WIDTH, hang, pad, paint, picture, style_of};
use crate::report::diff::{self, Side};
use crate::report::evidence::{self, Test};
use crate::report::plain::{clip, one_line, plain};
use crate::report::words::{
    SEE_IT_YOURSELF, comparison, cost, findings_title, heading, hidden_tests, plain_lines, praise, quoted_line, signed,
    who,
};
use crate::text::count;
use crate::types::{Finding, Graded, Points, Reproduce};

const MOST_OUTPUT_LINES: usize = 8;
const MOST_COMMAND_LINES: usize = 60;
const MOST_DIFF_LINES: usize = 14;

pub fn feedback(graded: &Graded) -> String {
    let mut text = paint(BOLD, who(&graded.id, &graded.student)) + "\n";
    for (label, value) in graded.student.facts() {
        text += &hang(&paint(DIM, format!("{label}: ")), &value);
    }
    text.extend(graded.notes.iter().map(|note| hang(&paint(DIM, "Note: "), note)));
    if !graded.findings.is_empty() {
        text += &format!("\n{}\n", paint(BOLD.underline(), findings_title(graded)));
    }
    for (at, (finding, test)) in evidence::examples(graded).into_iter().enumerate() {
        text += &describe(at + 1, finding, test);
    }
    if let Some((test, maze)) = evidence::smallest_maze(graded) {
        text += &format!("\n{}\n", paint(BOLD.underline(), "The smallest maze that went wrong"));
        text += &hang("", &format!("Test {}: {}", test.case.id, test.case.title));
        text += &format!("\n{}", picture::walk(maze));
    }
    let hidden: String = graded.parts.iter().flat_map(hidden_tests).map(|line| hang("", &line)).collect();
    text.extend((!hidden.is_empty()).then(|| format!("\n{hidden}")));
    // The marks come last, where a terminal leaves them in view.
    text += &format!("\n{}", marks(graded));
    text.extend(praise(graded).map(|praise| format!("\n{}\n", paint(GOOD, praise))));
    if !graded.review.is_empty() {
        text += &format!("\n{}\n", paint(PARTLY, "This mark is flagged for an instructor to look at:"));
        text.extend(graded.review.iter().map(|reason| hang("  - ", reason)));
    }
    text
}

fn describe(number: usize, finding: &Finding, test: Option<Test>) -> String {
    let title = format!("{number}. {}", heading(&finding.title));
    let cost = format!("({})", cost(finding));
    let gap = if display_width(&title) + cost.len() < WIDTH { " " } else { "\n   " };
    let style = if finding.lost > Points::ZERO || finding.is_slip() { BAD } else { DIM };
    let mut text = format!("\n{}{gap}{}\n", paint(BOLD, title), paint(style, cost));
    text += &hang("   ", &finding.message);
    if let Some(at) = &finding.location {
        text += &format!("     {}\n", paint(DIM, format!("{}, line {}:", one_line(&at.file), at.line)));
        text += &format!("       {}\n", paint(BOLD, quoted_line(at, 160)));
    }
    // An example shows the two in full.
    let is_shown = |label: &str| label == "Read from" || test.is_none_or(|test| test.case.losses.is_empty());
    for (label, value) in comparison(finding).into_iter().filter(|(label, _)| is_shown(label)) {
        text += &hang(&paint(DIM, format!("     {:<10}", format!("{label}: "))), &value);
    }
    text.extend(finding.hint.iter().map(|hint| hang(&paint(GUIDE, "   Hint: "), hint)));
    text.extend(test.map(|test| example(test, finding.cases.len())));
    if let Some(Reproduce { command, .. }) =
        finding.reproduce.as_ref().filter(|it| it.command.lines().count() <= MOST_COMMAND_LINES)
    {
        // It is not indented, so that it can be pasted.
        text += &format!("{}\n\n{}", paint(GUIDE, format!("   {SEE_IT_YOURSELF}")), plain_lines(command));
    }
    text
}

fn example(test: Test, tests_like_it: usize) -> String {
    let case = test.case;
    let others = if tests_like_it > 1 && !case.losses.is_empty() {
        format!(", one of {tests_like_it} that show this")
    } else {
        String::new()
    };
    let mut text = hang(&paint(DIM, "   Example: "), &format!("test {} ({}){others}", case.id, case.title));
    if let (Some(expected), Some(actual), true) = (&case.expected, &case.actual, case.diff.is_some()) {
        let lines = diff::lines(expected, actual);
        text.extend(lines.iter().take(MOST_DIFF_LINES).map(diff_line));
        text += &left_out(lines.len().saturating_sub(MOST_DIFF_LINES), "more line");
    } else if let (Some(expected), Some(actual)) = (&case.expected, &case.actual) {
        text += &output(GUIDE, "Expected:", expected);
        text += &output(PARTLY, "Yours:", actual);
    } else if let Some(loss) = case.losses.iter().rev().max_by_key(|loss| loss.lost) {
        text += &hang(&paint(GUIDE, "     Expected: "), &clip(&loss.expected, 200));
        text += &hang(&paint(PARTLY, "     Yours:    "), &clip(&loss.got, 200));
    }
    text
}

fn diff_line(line: &diff::Line) -> String {
    let style = match line.side {
        Side::Expected => GUIDE,
        Side::Yours => PARTLY,
        Side::Both => DIM,
    };
    let [before, differing, after] =
        [line.before, line.differing, line.after].map(|text| plain(&clip(text, 2 * WIDTH)));
    let label = paint(style, format!("{:>8}", line.side.label()));
    format!("     {label}  {before}{}{after}\n", paint(style.invert(), differing))
}

/// The end of some output, where a report would be.
fn output(style: Style, label: &str, output: &str) -> String {
    let lines: Vec<_> = output.trim_end().lines().collect();
    if lines.is_empty() {
        return format!("     {} nothing\n", paint(style, label));
    }
    let skipped = lines.len().saturating_sub(MOST_OUTPUT_LINES);
    let quoted: String = lines[skipped..].iter().map(|line| quote(Style::new(), &format!("  {line}"))).collect();
    format!("     {}\n{}{quoted}", paint(style, label), left_out(skipped, "earlier line"))
}

fn quote(style: Style, line: &str) -> String {
    format!("     {}\n", paint(style, clip(&plain(line), 2 * WIDTH)))
}

fn left_out(lines: usize, noun: &str) -> String {
    if lines == 0 { String::new() } else { quote(DIM, &format!("  … {}", count(lines, noun))) }
}

/// Every part, each criterion that lost marks, and the steps to the final mark.
fn marks(graded: &Graded) -> String {
    let out_of = |score: Points, max: Points| paint(style_of(score, max), format!("{score:>6} / {max}"));
    let mut rows = Vec::new();
    for part in &graded.parts {
        rows.push((one_line(&format!("PART {}  {}", part.id, heading(&part.title))), out_of(part.score, part.max), ""));
        for criterion in part.criteria.iter().filter(|criterion| criterion.score < criterion.max) {
            let label = paint(DIM, format!("          {}", heading(&criterion.title)));
            rows.push((label, paint(DIM, format!("{:>6} / {}", criterion.score, criterion.max)), ""));
        }
    }
    if !graded.adjustments.is_empty() {
        rows.push(("Before adjustments".into(), out_of(graded.raw_score, graded.max), ""));
    }
    for adjustment in &graded.adjustments {
        rows.push((heading(&adjustment.what), format!("{:>6}", signed(adjustment.change)), &adjustment.reason));
    }
    let total = paint(style_of(graded.score, graded.max).bold(), format!("{:>6} / {}", graded.score, graded.max));
    rows.push((paint(BOLD, "Mark"), total, ""));
    let width = rows.iter().map(|(label, ..)| display_width(label)).max().unwrap_or(0).min(WIDTH - 14);
    let row = |(label, mark, reason): (String, String, &str)| {
        let reason = if reason.is_empty() { String::new() } else { hang("          ", reason) };
        format!("{} {mark}\n{reason}", pad(&label, width))
    };
    rows.into_iter().map(row).collect()
}
