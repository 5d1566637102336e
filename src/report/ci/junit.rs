//! JUnit XML: a suite for each part, with a test for each case and one for the part's marks.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{GRADER_FAILED, Preface, part_feedback, part_name};
use crate::report::evidence::Test;
use crate::report::plain::{one_line, plain};
use crate::report::words::{heading, marks};
use crate::text::log;
use crate::types::{Graded, Part};

const NAME: &str = "mazegrade";

pub fn report(graded: &Graded, preface: &Preface) -> Result<String> {
    let mut report = Report::new(NAME);
    report.add_test_suites(graded.parts.iter().map(|part| suite(graded, part, preface)));
    Ok(log::xml(&report.to_string()?))
}

/// An error, which JUnit keeps apart from a failed test.
pub fn failure(cause: &str) -> Result<String> {
    let mut suite = TestSuite::new(NAME);
    suite.add_test_case(test_case(NAME, "The grader", unsuccessful(NonSuccessKind::Error, GRADER_FAILED, cause)));
    Ok(log::xml(&Report::new(NAME).add_test_suite(suite).to_string()?))
}

fn suite(graded: &Graded, part: &Part, preface: &Preface) -> TestSuite {
    let name = part_name(part);
    let mut suite = TestSuite::new(&name);
    suite.add_properties([("score", &*part.score.to_string()), ("max", &*part.max.to_string())]);
    suite.add_property(("assignment", &*preface.assignment));
    suite.add_properties(preface.warning.as_deref().map(|warning| ("warning", warning)));
    // Some marks, such as those for a function's name, belong to no one case.
    let status = if part.score < part.max {
        unsuccessful(NonSuccessKind::Failure, &format!("{} / {}", part.score, part.max), &part_feedback(graded, part))
    } else {
        TestCaseStatus::success()
    };
    suite.add_test_case(test_case(&name, &format!("Full marks for PART {}", part.id), status));
    for case in &part.cases {
        let status = if case.passed() { TestCaseStatus::success() } else { failed(Test { part, case }) };
        suite.add_test_case(test_case(&name, &format!("{}: {}", case.id, case.title), status));
    }
    suite
}

fn failed(test: Test) -> TestCaseStatus {
    let losses = test.case.losses.iter().map(|loss| {
        format!("{}\n  Expected: {}\n  Yours:    {}", heading(test.criterion(loss)), loss.expected, loss.got)
    });
    let details: Vec<String> = losses.chain(test.case.ending.clone()).chain(test.case.diff.clone()).collect();
    unsuccessful(NonSuccessKind::Failure, &format!("{} lost", marks(test.lost())), &details.join("\n"))
}

fn unsuccessful(kind: NonSuccessKind, message: &str, details: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(message).set_description(plain(details));
    status
}

fn test_case(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(one_line(name), status);
    case.set_classname(class);
    case
}
