//! Finds a path, or the word that there is none, among all that a whole program printed.

use std::sync::LazyLock;

use regex::Regex;

use super::copy::Copy;
use super::path::{Delivery, Reading, Shown, in_text, printed_moves, printed_squares};
use super::{by_pattern, turns};
use crate::engine::checks::path_form::{Given, PathForm};
use crate::maze::{Grid, Square};
use crate::text::{count, pattern};

pub const UNMARKED: &str = "the maze with no path marked";

/// Narrower than for a function's value, since log lines say "not" of many things.
static NO_PATH: LazyLock<Regex> = pattern!(
    r"(?im-u)\bno (?:\w+ ){0,2}(?:solution|path|route|way|exit)s?\b|\b(?:solution|path|route|way|exit|maze)s?\b[ -~]{0,24}(?:not|n't) (?:be )?(?:found|exist|solv|reach|possible)|(?:not|n't|unable to) (?:be )?(?:find a|solve|reach)|\b(?:unsolvable|impossible|unreachable)\b|^(?:-1|none|false)$"
);

/// `maze` is the drawing that the program was given. `is_right` says whether a path that it shows solves that maze.
pub fn read(
    text: &str,
    maze: &Grid,
    form: &PathForm,
    pattern: Option<&Regex>,
    is_right: impl Fn(&Shown) -> bool,
) -> Reading {
    let mut reading = read_path(text, maze, form, pattern);
    let Some(words) = form.no_path.as_ref().filter(|words| says(text, words)) else { return reading };
    if is_right(&reading.shown) {
        return Reading { also_says_no_path: true, ..reading };
    }
    // A search that gives up may leave its marks behind, and they show how far it got.
    if let Shown::Marked(marks) = reading.shown {
        reading.tried.extend(marks);
    }
    Reading { shown: Shown::NoPath, text: words.clone(), tried: reading.tried, ..Reading::default() }
}

/// What it shows, leaving aside the rubric's own words for there being no path.
fn read_path(text: &str, maze: &Grid, form: &PathForm, pattern: Option<&Regex>) -> Reading {
    let reading = |shown, delivery, text: &str| Reading { shown, delivery, text: text.into(), ..Reading::default() };
    let lines: Vec<&str> = text.lines().collect();
    let copy = form.drawn.as_ref().and_then(|drawn| Copy::find(&lines, maze, drawn));
    let tried: Vec<Square> = copy.as_ref().map_or(Vec::new(), |copy| copy.tried.clone());
    let found = match (pattern.map(|pattern| by_pattern(pattern, text)), form.given) {
        (Some(found), Given::Turns) => found.and_then(|found| turns::found(&[found])),
        (Some(found), _) => found.map(|found| (in_text(found, maze), found.into())),
        (None, Given::Turns) => turns::found(&lines),
        (None, Given::Moves) => printed_moves(&lines, &form.alphabet).or_else(|| printed_squares(&lines, maze)),
        (None, Given::Squares) => printed_squares(&lines, maze).or_else(|| printed_moves(&lines, &form.alphabet)),
        (None, Given::Marks) => None,
    };
    let nothing = if copy.is_some() { UNMARKED } else { "no answer" };
    let marked = copy.filter(|copy| !copy.marks.is_empty());
    match (marked, found, NO_PATH.find_iter(text).last()) {
        (Some(copy), ..) => {
            let text = count(copy.marks.len(), "marked square");
            Reading { tried, departures: copy.departures, ..reading(Shown::Marked(copy.marks), Delivery::Plain, &text) }
        }
        (_, Some((shown, text)), _) => reading(shown, Delivery::Plain, &text),
        (.., Some(words)) => {
            let line = lines.iter().rfind(|line| line.contains(words.as_str())).unwrap_or(&"").trim();
            let delivery = if form.no_path.is_some() { Delivery::InText } else { Delivery::Plain };
            Reading { tried, ..reading(Shown::NoPath, delivery, &format!("{line:?}")) }
        }
        _ => Reading { tried, ..reading(Shown::Nothing, Delivery::Plain, nothing) },
    }
}

/// As whole words, so that "false" is not found in "falsehood".
fn says(text: &str, words: &str) -> bool {
    let is_edge = |next: Option<char>| !next.is_some_and(char::is_alphanumeric);
    let stands_alone =
        |(at, _)| is_edge(text[..at].chars().next_back()) && is_edge(text[at + words.len()..].chars().next());
    text.match_indices(words).any(stands_alone)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Moves;

    fn reading(given: Given, text: &str) -> (Shown, Delivery) {
        let form = PathForm { given, no_path: Some("no way out".into()), ..PathForm::squares(Moves::Four) };
        let reading = read(text, &Grid::parse("S..\n#.E").unwrap(), &form, None, |_| false);
        (reading.shown, reading.delivery)
    }

    #[test]
    fn log_lines_are_neither_a_path_nor_the_lack_of_one() {
        let logs = "INFO: the cache is not warm\nWARN: log file not found\n";
        assert_eq!(reading(Given::Moves, logs).0, Shown::Nothing);
        let shown = reading(Given::Moves, &format!("{logs}Path: RDR\nINFO: done")).0;
        assert_eq!(shown, Shown::Moves(["R", "D", "R"].map(String::from).into()));
    }

    #[test]
    fn no_path_in_other_words_is_told_from_the_handouts() {
        assert_eq!(reading(Given::Squares, "Sorry: no way out.\n"), (Shown::NoPath, Delivery::Plain));
        for words in ["No Way Out", "The maze can't be solved", "Path not found!", "-1"] {
            assert_eq!(reading(Given::Squares, words), (Shown::NoPath, Delivery::InText), "{words}");
        }
    }
}
