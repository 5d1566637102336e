//! What an edition of the handout may change: its letters, its search order and its report.

use regex::Regex;
use serde::Deserialize;

use super::cases;
use super::generator::check_case;
use crate::engine::cases::Puzzle;
use crate::engine::task::{Expected, Fixture};
use crate::maze::{DOWN, RIGHT, Step};
use crate::rubric::{self, Invalid, Rubric};

const FIELDS: [&str; 8] = ["rows", "cols", "row", "col", "path", "searches", "blanks", "percent"];
const MOST_LINES: usize = 20;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum First {
    Right,
    Down,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub right_letter: char,
    pub down_letter: char,
    pub first: First,
    pub search_tolerance: usize,
    pub blank_tolerance: usize,
    pub program_size: (usize, usize),
    pub report: Vec<String>,
    /// For each line of the report, a pattern that only the exact wording fits. Its groups are the fields.
    #[serde(skip)]
    pub exact_lines: Vec<Regex>,
}

impl Settings {
    pub fn read(rubric: &Rubric) -> Result<Settings, Invalid> {
        let mut settings: Settings = rubric::read("settings", rubric.settings.clone().into())?;
        for (key, letter) in [("right_letter", settings.right_letter), ("down_letter", settings.down_letter)] {
            Invalid::unless(letter.is_ascii_alphabetic(), format!("settings.{key}"), "this is one letter, A to Z")?;
        }
        let distinct = !settings.right_letter.eq_ignore_ascii_case(&settings.down_letter);
        Invalid::unless(distinct, "settings.down_letter", "the two directions need different letters")?;
        check_case(settings.program_size).map_err(|error| Invalid::at("settings.program_size", error))?;
        settings.check_report().map_err(|message| Invalid::at("settings.report", message))?;
        let capitals = settings.right_letter.is_uppercase() && settings.down_letter.is_uppercase();
        let exact: Result<_, _> = settings.report.iter().map(|line| exact_pattern(line, capitals)).collect();
        settings.exact_lines = exact.map_err(|error| Invalid::at("settings.report", error))?;
        Ok(settings)
    }

    #[cfg(test)]
    pub fn built_in() -> Settings {
        let text = rubric::built_in::text("prg469", rubric::built_in::RUBRIC_FILE).unwrap();
        Settings::read(&toml::from_str(text).unwrap()).unwrap()
    }

    /// The steps that are tried at a fork, in turn.
    pub fn order(&self) -> [Step; 2] {
        if self.first == First::Down { [DOWN, RIGHT] } else { [RIGHT, DOWN] }
    }

    fn check_report(&self) -> Result<(), String> {
        let one_line = |line: &String| !line.trim().is_empty() && !line.contains(char::is_control);
        if !(1..=MOST_LINES).contains(&self.report.len()) || !self.report.iter().all(one_line) {
            return Err(format!("a report is 1 to {MOST_LINES} strings, each one line of text"));
        }
        let text = self.report.join("\n");
        for (name, _) in text.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            if !FIELDS.contains(&name) {
                return Err(format!("{{{name}}} is unknown, expected one of {{{}}}", FIELDS.join("}, {")));
            }
            if text.matches(&format!("{{{name}}}")).count() > 1 {
                return Err(format!("{{{name}}} stands more than once"));
            }
        }
        Ok(())
    }

    /// Where a field stands in the report, for telling which of two comes first.
    pub fn place_of(&self, field: &str) -> Option<usize> {
        self.report.join("\n").find(&format!("{{{field}}}"))
    }

    /// The line of the report that has a field.
    pub fn line_of(&self, field: &str) -> &str {
        self.report.iter().find(|line| line.contains(&format!("{{{field}}}"))).map_or("", String::as_str)
    }

    /// The handout's examples print one less than the number of blanks.
    pub fn fixture(&self, puzzle: &Puzzle) -> Fixture {
        let blanks = cases::blanks(puzzle).saturating_sub(self.blank_tolerance.min(1));
        puzzle.fixture(Expected::Known(self.report_like(puzzle, None, Some(blanks))))
    }

    pub fn path_of(&self, puzzle: &Puzzle) -> String {
        puzzle.search.steps().map(|step| if step == RIGHT { self.right_letter } else { self.down_letter }).collect()
    }

    /// The right counts: a student's own, where they are within the tolerance.
    pub fn counts_like(&self, puzzle: &Puzzle, searches: Option<usize>, blanks: Option<usize>) -> (usize, usize) {
        let like = |own: Option<usize>, right: usize, tolerance| {
            own.filter(|count| count.abs_diff(right) <= tolerance).unwrap_or(right)
        };
        (
            like(searches, puzzle.search.visited.len(), self.search_tolerance),
            like(blanks, cases::blanks(puzzle), self.blank_tolerance),
        )
    }

    /// The right report, with those counts and a final newline.
    pub fn report_like(&self, puzzle: &Puzzle, searches: Option<usize>, blanks: Option<usize>) -> String {
        let (goal, (searches, blanks)) = (puzzle.goal(), self.counts_like(puzzle, searches, blanks));
        let values = [
            puzzle.maze.rows().to_string(),
            puzzle.maze.cols().to_string(),
            goal.0.to_string(),
            goal.1.to_string(),
            self.path_of(puzzle),
            searches.to_string(),
            blanks.to_string(),
            format!("{:.4}", 100.0 * searches as f64 / blanks.max(1) as f64),
        ];
        let fill = |text: String, (name, value): (&&str, String)| text.replace(&format!("{{{name}}}"), &value);
        FIELDS.iter().zip(values).fold(self.report.join("\n") + "\n", fill)
    }
}

fn exact_pattern(line: &str, capitals: bool) -> Result<Regex, regex::Error> {
    let group = |pattern: String, name: &&str| {
        let value = match *name {
            "path" if capitals => "[A-Z]*",
            "path" => "[A-Za-z]*",
            "percent" => r"[0-9]+\.[0-9]{4}",
            _ => "[0-9]+",
        };
        pattern.replace(&format!(r"\{{{name}\}}"), &format!("(?<{name}>{value})"))
    };
    // Open at the start, where a debug print that ended in no newline may stand.
    Regex::new(&format!(r"(?m){}[ \t]*$", FIELDS.iter().fold(regex::escape(line.trim()), group)))
}
