//! How a suite in each of the C++ frameworks is built, asked for its tests, and told to run one.
//!
//! A process starts quickly, so each test has one of its own. Its result is read from the framework's JUnit report.

use std::sync::LazyLock;

use regex::Regex;

use crate::languages::language::Framework;
use crate::runtime::toolchain::TESTS_FILE;
use crate::runtime::{Line, Supplied, TestResult};
use crate::text::{pattern, single_spaced};

/// Every suite gets the same `main`, which is compiled once.
static ASKS_FOR_MAIN: LazyLock<Regex> =
    pattern!(r"(?m)^[ \t]*#[ \t]*define[ \t]+(?:CATCH_CONFIG_(?:MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT\w*).*");
static PLACE: LazyLock<Regex> =
    pattern!(r"(?m)^[ \t]*(?:at )?(?:unknown file|(?:\S*/)?([\w.+-]+\.[ch]\w*)[:(](\d+)\)?:?)[ \t]*$");

/// A framework that is destroyed in the middle of a test may crash, which would hide that the student's code quit.
const QUICK_EXIT: &str = "#ifdef __linux__\n#include <cstdlib>\nextern \"C\" void mg_exit(int code) __asm__(\"exit\");\n\
                          void mg_exit(int code) { std::_Exit(code); }\n#endif\n";

pub struct Runner {
    pub framework: Framework,
    /// Finds the line that includes it.
    include: LazyLock<Regex>,
    /// The file that holds `main`, with `{}` for that line.
    main: &'static str,
    pub libraries: &'static [&'static str],
    listing: &'static [&'static str],
    names: fn(&str) -> Vec<String>,
    running: fn(&str) -> Vec<String>,
}

const CATCH: Framework = Framework { name: "Catch2", apt: "catch2", pip: None };

static RUNNERS: [Runner; 4] = [
    Runner {
        framework: Framework { name: "GoogleTest", apt: "libgtest-dev", pip: None },
        include: pattern!(r#"#\s*include\s*[<"](?:gtest/)?gtest\.h[>"]"#),
        main: "{}\nint main(int count, char **words) { testing::InitGoogleTest(&count, words); return RUN_ALL_TESTS(); }\n",
        libraries: &["-lgtest"],
        listing: &["--gtest_list_tests"],
        names: google_names,
        running: |test| vec![format!("--gtest_filter={test}"), format!("--gtest_output=xml:{TESTS_FILE}")],
    },
    Runner {
        framework: Framework { name: "doctest", apt: "doctest-dev", pip: None },
        include: pattern!(r#"#\s*include\s*[<"][\w./]*doctest\.h[>"]"#),
        main: "#define DOCTEST_CONFIG_NO_POSIX_SIGNALS\n#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n{}\n",
        libraries: &[],
        listing: &["--list-test-cases"],
        names: |output| {
            let is_name = |line: &&str| !line.starts_with("[doctest]") && !line.starts_with("=====");
            output.lines().filter(is_name).map(String::from).collect()
        },
        running: |test| {
            let filter = format!("--test-case={}", escaped(test, "\\,"));
            vec![filter, "--case-sensitive".into(), "--reporters=junit".into(), format!("--out={TESTS_FILE}")]
        },
    },
    Runner {
        framework: CATCH,
        include: pattern!(r#"#\s*include\s*[<"][\w./]*catch\.hpp[>"]"#),
        main: "#define CATCH_CONFIG_NO_POSIX_SIGNALS\n#define CATCH_CONFIG_MAIN\n{}\n",
        libraries: &[],
        listing: &["--list-test-names-only"],
        names: catch_names,
        running: catch_running,
    },
    // Version 3, which is a library.
    Runner {
        framework: CATCH,
        include: pattern!(r#"#\s*include\s*[<"]catch2/catch_\w+\.hpp[>"]"#),
        main: "#include <catch2/catch_session.hpp>\nint main(int count, char **words) { return Catch::Session().run(count, words); }\n",
        libraries: &["-lCatch2"],
        listing: &["--list-tests", "--verbosity", "quiet"],
        names: catch_names,
        running: catch_running,
    },
];

pub fn runner_for(text: &str) -> Option<&'static Runner> {
    RUNNERS.iter().find(|runner| runner.include.is_match(text))
}

pub fn without_main(text: &str) -> String {
    ASKS_FOR_MAIN.replace_all(text, "").into()
}

impl Runner {
    pub fn main_for(&self, suite: &Supplied) -> String {
        self.main.replace("{}", self.include.find(&suite.text).map_or("", |line| line.as_str())) + QUICK_EXIT
    }

    pub fn arguments(&self, tests: &[String]) -> Vec<String> {
        tests
            .first()
            .map_or_else(|| self.listing.iter().map(ToString::to_string).collect(), |test| (self.running)(test))
    }

    pub fn results(&self, tests: &[String], output: &str, report: &str) -> Vec<TestResult> {
        match tests.first() {
            Some(test) => read_report(test, report).into_iter().collect(),
            None => (self.names)(output).into_iter().map(|name| TestResult { name, ..TestResult::default() }).collect(),
        }
    }
}

/// Each group's name stands on a line, and its tests are indented below it.
fn google_names(output: &str) -> Vec<String> {
    let (mut group, mut names) = ("", Vec::new());
    for line in output.lines() {
        let word = line.split_whitespace().next().unwrap_or_default();
        if line.starts_with(' ') {
            names.push(format!("{group}{word}"));
        } else {
            group = word;
        }
    }
    names
}

/// A name that begins with `#` is listed in quotes.
fn catch_names(output: &str) -> Vec<String> {
    let name = |line: &str| match line.strip_prefix("\"#").and_then(|rest| rest.strip_suffix('"')) {
        Some(rest) => format!("#{rest}"),
        None => line.into(),
    };
    output.lines().filter(|line| !line.is_empty()).map(name).collect()
}

fn catch_running(test: &str) -> Vec<String> {
    // The backslash keeps a name that begins with a dash from being an option.
    let name = format!("\\{}", escaped(test, "\\,[]\"~").trim_start_matches('\\'));
    vec![name, "--reporter".into(), "junit".into(), "--out".into(), TESTS_FILE.into()]
}

fn escaped(name: &str, special: &str) -> String {
    name.chars().flat_map(|letter| special.contains(letter).then_some('\\').into_iter().chain([letter])).collect()
}

/// A test's sections are reported apart. None unless the report is whole, as it is not after an exit or a crash.
fn read_report(test: &str, report: &str) -> Option<TestResult> {
    let document = roxmltree::Document::parse(report).ok()?;
    let cases: Vec<_> = document.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    let details = || cases.iter().flat_map(|case| case.children());
    // Catch2 tells of a signal that it caught as a failure, and the crash itself says more.
    let is_fatal = |text: &str| text.contains("due to a fatal error condition") || text.contains("SIGSEGV");
    let failed = details().find(|node| node.has_tag_name("failure") || node.has_tag_name("error"));
    let said = failed.map(|node| node.text().or(node.attribute("message")).unwrap_or_default());
    if cases.is_empty() || said.is_some_and(is_fatal) {
        return None;
    }
    let line =
        |found: regex::Captures| Some(Line { file: found.get(1)?.as_str().into(), line: found[2].parse().ok()? });
    Some(TestResult {
        name: test.into(),
        failure: said.map(|said| single_spaced(PLACE.replace_all(said, "").trim().trim_start_matches("FAILED:"))),
        frames: PLACE.captures_iter(said.unwrap_or_default()).filter_map(line).collect(),
        was_skipped: details().any(|node| node.has_tag_name("skipped"))
            || cases.iter().all(|case| case.attribute("status") == Some("notrun")),
        ..TestResult::default()
    })
}
