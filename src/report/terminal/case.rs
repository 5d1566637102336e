//! One case of one submission, in full.

use super::picture::picture;
use crate::report::words::heading;
use crate::text::plain;
use crate::types::{Case, CheckVerdict, Finding, Part, Points};

/// `findings` are those of the whole marking.
pub fn case(part: &Part, case: &Case, findings: &[Finding]) -> String {
    let mut text = format!("Case {} of PART {}: {}\n", case.id, part.id, plain(&case.title));
    let mut section = |title: &str, body: &str| {
        text += &format!("\n{}:\n{}\n", plain(title), textwrap::indent(plain(body).trim_end(), "  "))
    };
    let transcript = case.transcript.clone().unwrap_or_default();
    transcript.given.iter().chain(&transcript.came_back).for_each(|(title, body)| section(title, body));
    transcript.ending.iter().chain(&case.ending).take(1).for_each(|ending| section("How it ended", ending));
    transcript.read_as.iter().for_each(|answer| section("That was read as", answer));
    case.expected.iter().for_each(|expected| section("A right answer", expected));

    let verdict = |CheckVerdict { check, share, why }: &CheckVerdict| {
        let title = &part.criteria.iter().find(|criterion| criterion.id == *check)?.title;
        let lost: Points = case.losses.iter().filter(|loss| loss.criterion == *check).map(|loss| loss.lost).sum();
        let why = why.as_ref().map_or(String::new(), |why| format!(", which loses {lost}. {}", heading(why)));
        Some(format!("{} ({check}): {:.0}% of this case{why}\n", heading(title), share * 100.0))
    };
    let mut verdicts: String = transcript.verdicts.iter().filter_map(verdict).collect();
    let is_told_here = |finding: &&Finding| match &finding.cases[..] {
        [] => finding.costs.iter().any(|cost| cost.part == part.id),
        cases => transcript.verdicts.is_empty() && cases.contains(&case.id),
    };
    verdicts.extend(
        findings
            .iter()
            .filter(is_told_here)
            .map(|finding| format!("{} lost in the part: {}\n", finding.lost, finding.message)),
    );
    section("What it earned", if verdicts.is_empty() { "It passed." } else { &verdicts });
    transcript.command.iter().for_each(|command| section("To run it yourself", command));
    text + &case.picture.as_ref().map_or(String::new(), |drawn| format!("\n{}", picture(drawn)))
}
