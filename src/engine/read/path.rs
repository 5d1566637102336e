//! Finds a path, or the word that there is none, in what a function returned or printed.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::alphabet::Alphabet;
use super::values::{self, uncoloured, written};
use super::{by_pattern, moves};
use crate::maze::{Grid, Moves, Point, Square, squares};
use crate::runtime::{Cause, Observation, Termination};
use crate::text::pattern;

/// More would be a way to offer every answer.
const MOST_BUNDLED: usize = 5;
const LONGEST_MOVE: usize = 12;

static PAIR: LazyLock<Regex> = pattern!(r"[(\[{] *(-?[0-9]{1,5}) *, *(-?[0-9]{1,5}) *[)\]}]");
/// Such as `Point[row=1, col=2]`, as an object describes itself.
static LABELLED: LazyLock<Regex> =
    pattern!(r"(?i-u)\b(?:r|row\w*)[ :=]+(-?[0-9]{1,5})[ ,;]+(?:c|col\w*)[ :=]+(-?[0-9]{1,5})");
/// A square on the only floor of a maze that could have several.
static ON_FLOOR: LazyLock<Regex> = pattern!(r"[(\[{] *0 *, *(-?[0-9]{1,5}) *, *(-?[0-9]{1,5}) *[)\]}]");
static NO_PATH: LazyLock<Regex> =
    pattern!(r"(?i-u)\b(no|none|not|never|cannot|can't|impossible|unreachable|unsolvable|blocked|fail\w*)\b|^ *-1 *$");

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shown {
    Squares(Vec<Point>),
    Moves(Vec<String>),
    /// F, L and R, one for each move or turn.
    Turns(String),
    /// Squares in no order: a set, or marks on the maze.
    Marked(Vec<Square>),
    /// A number, which may be the path's length.
    Length(f64),
    NoPath,
    #[default]
    Nothing,
}

impl Shown {
    pub fn in_words(&self) -> String {
        match self {
            Shown::Squares(points) => format!("a path through {}", listed(points.iter().map(|at| (at.0, at.1)))),
            Shown::Moves(moves) => format!("a path with the moves {}", moves.join(" ")),
            Shown::Turns(turns) => format!("a path with the moves and turns {turns}"),
            Shown::Marked(squares) => {
                format!("a path over these squares: {}", listed(squares.iter().map(|at| (at.0, at.1))))
            }
            Shown::Length(number) => format!("the number {number}, and no path"),
            Shown::NoPath => "that there is no path".into(),
            Shown::Nothing => "no answer".into(),
        }
    }

    pub fn is_path(&self) -> bool {
        matches!(self, Shown::Squares(_) | Shown::Moves(_) | Shown::Turns(_) | Shown::Marked(_))
    }
}

fn listed<T: ToString>(pairs: impl Iterator<Item = (T, T)>) -> String {
    pairs.map(|(one, other)| format!("({}, {})", one.to_string(), other.to_string())).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Delivery {
    /// As the rubric asks.
    #[default]
    Plain,
    /// Returned among other values.
    Bundled,
    /// Returned, written out in a string.
    InText,
    Printed,
    Raised,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub shown: Shown,
    pub delivery: Delivery,
    /// What it was read from.
    pub text: String,
    /// The squares that a program marked as searched.
    pub tried: Vec<Square>,
    /// How a program's drawing departs from the handout's. Each completes a sentence whose subject is the path.
    pub departures: Vec<String>,
    /// Whether a program that shows a right path also says that there is none.
    pub also_says_no_path: bool,
}

/// `maze` is the drawing that the function was given. With a `pattern`, the answer is wanted as text.
pub fn read(seen: &Observation, maze: &Grid, pattern: Option<&Regex>) -> Reading {
    let reading = |shown, delivery, text: &str| Reading { shown, delivery, text: text.into(), ..Reading::default() };
    let (value, output) = (seen.value(), uncoloured(&seen.output));
    if let Termination::Raised { cause: Cause::Deliberate, error, .. } = &seen.ending {
        return reading(Shown::NoPath, Delivery::Raised, &format!("raises {error}"));
    } else if !seen.ending.is_normal() {
        return reading(Shown::Nothing, Delivery::Plain, "no answer");
    }
    let text = value.as_str().unwrap_or(&output);
    if let Some(found) = pattern.and_then(|pattern| by_pattern(pattern, text)) {
        return reading(in_text(found, maze), Delivery::Plain, found);
    }
    let lines: Vec<&str> = output.lines().collect();
    let printed = || printed_squares(&lines, maze).or_else(|| printed_moves(&lines, &Alphabet::initials(Moves::Four)));
    if value.is_null()
        && let Some((shown, line)) = printed()
    {
        return reading(shown, Delivery::Printed, &line);
    }
    let parts: Vec<&Value> = match value {
        Value::Array(items) if items.len() <= MOST_BUNDLED => items.iter().collect(),
        Value::Object(fields) if fields.len() <= MOST_BUNDLED && !fields.contains_key("<type>") => {
            fields.values().collect()
        }
        _ => Vec::new(),
    };
    match of_value(value, maze) {
        Shown::Nothing => {
            let inside: Vec<Shown> = parts.iter().map(|part| of_value(part, maze)).collect();
            // A search's path is never longer than the list of what it visited.
            let rank = |shown: &&Shown| match shown {
                Shown::Squares(path) => (0, path.len()),
                Shown::Moves(_) => (1, 0),
                Shown::NoPath => (2, 0),
                _ => (3, 0),
            };
            let has_none = parts.iter().any(|part| part.is_null() || **part == Value::Array(Vec::new()));
            let best = inside.iter().filter(|shown| !has_none || **shown == Shown::NoPath).min_by_key(rank);
            let best = best.filter(|shown| shown.is_path() || **shown == Shown::NoPath);
            reading(best.cloned().unwrap_or(Shown::Nothing), Delivery::Bundled, &written(value))
        }
        shown @ Shown::Squares(_) if value.is_string() => reading(shown, Delivery::InText, &written(value)),
        shown => reading(shown, Delivery::Plain, &written(value)),
    }
}

fn point(value: &Value) -> Option<Point> {
    let whole = |value: &Value| {
        value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e6).map(|number| number as isize)
    };
    match value {
        Value::Array(pair) if pair.len() == 2 => whole(&pair[0]).zip(whole(&pair[1])),
        Value::Object(fields) => [("row", "col"), ("r", "c"), ("y", "x"), ("i", "j")]
            .into_iter()
            .find_map(|(row, col)| whole(fields.get(row)?).zip(whole(fields.get(col)?))),
        _ => None,
    }
}

fn of_value(value: &Value, maze: &Grid) -> Shown {
    let points = |items: &[Value]| items.iter().map(point).collect::<Option<Vec<Point>>>();
    let word = |item: &Value| item.as_str().filter(|word| word.chars().count() <= LONGEST_MOVE).map(String::from);
    match value {
        Value::Null | Value::Bool(false) => Shown::NoPath,
        Value::Number(number) => number.as_f64().filter(|number| *number > 0.0).map_or(Shown::NoPath, Shown::Length),
        Value::String(text) => in_text(text, maze),
        Value::Array(items) if items.is_empty() => Shown::NoPath,
        Value::Array(items) => (points(items).map(Shown::Squares))
            .or_else(|| marks(&values::rows(value)?, maze))
            .or_else(|| items.iter().map(word).collect::<Option<_>>().map(Shown::Moves))
            .unwrap_or(Shown::Nothing),
        Value::Object(fields) if fields.get("<type>").is_some_and(|name| name == "inf") => Shown::NoPath,
        Value::Object(fields) => {
            let set = fields.get("<items>").and_then(|items| points(items.as_array()?));
            set.map_or(Shown::Nothing, |set| Shown::Marked(set.into_iter().filter_map(Square::at).collect()))
        }
        Value::Bool(true) => Shown::Nothing,
    }
}

/// The squares that differ, in a copy of the maze.
fn marks(rows: &[Vec<values::Symbol>], maze: &Grid) -> Option<Shown> {
    let is_copy = rows.len() == maze.rows() && rows.iter().all(|row| row.len() == maze.cols());
    let changed = |square: &Square| rows[square.0][square.1].chars().next() != maze.get(*square);
    is_copy.then(|| Shown::Marked(squares(maze.size()).filter(changed).collect()))
}

fn pairs_in(text: &str) -> Vec<Point> {
    spelled(&PAIR, text)
}

fn spelled(spelling: &Regex, text: &str) -> Vec<Point> {
    spelling.captures_iter(text).filter_map(|pair| pair[1].parse().ok().zip(pair[2].parse().ok())).collect()
}

pub(super) fn in_text(text: &str, maze: &Grid) -> Shown {
    let mut spellings = [&PAIR, &LABELLED, &ON_FLOOR].into_iter().map(|spelling| spelled(spelling, text));
    let pairs = spellings.find(|pairs| pairs.len() > 1).unwrap_or_default();
    let rows: Vec<_> = text.lines().map(values::symbols).collect();
    if pairs.len() > 1 {
        Shown::Squares(pairs)
    } else if text.trim().is_empty() || NO_PATH.is_match(text) {
        Shown::NoPath
    } else if let Some(marked) = marks(&rows, maze)
        && maze.rows() > 1
    {
        marked
    } else {
        let text = text.replace("->", " ");
        let words = text.split([' ', ',', '\n', '\'', '"', '[', ']']).filter(|word| !word.is_empty());
        Shown::Moves(words.map(String::from).collect())
    }
}

pub(super) fn printed_squares(lines: &[&str], maze: &Grid) -> Option<(Shown, String)> {
    let one_each = lines.rsplit(|line| pairs_in(line).len() != 1).find(|run| run.len() > 1).map(|run| run.join("\n"));
    let line = lines.iter().rfind(|line| pairs_in(line).len() > 1).map(|line| line.to_string());
    line.or(one_each).map(|text| (in_text(&text, maze), text))
}

pub(super) fn printed_moves(lines: &[&str], alphabet: &Alphabet) -> Option<(Shown, String)> {
    let names = || alphabet.0.iter().map(|(name, _)| name);
    let is_name = |word: &&str| names().any(|name| name.eq_ignore_ascii_case(word));
    if !alphabet.is_letters() {
        let named = |line: &&str| moves::words(line).filter(is_name).map(String::from).collect::<Vec<_>>();
        let on_one_line = lines.iter().map(named).filter(|words| words.len() > 1).max_by_key(Vec::len);
        let one_each = || Some(lines.iter().map(|line| line.trim()).filter(is_name).map(String::from).collect());
        let words: Option<Vec<String>> = on_one_line.or_else(one_each).filter(|words: &Vec<String>| !words.is_empty());
        if let Some(words) = words {
            return Some((Shown::Moves(words.clone()), words.join(" ")));
        }
    }
    let letters: Vec<char> = names().filter_map(|name| name.to_uppercase().chars().next()).collect();
    let found = moves::labelled(lines, &letters, |_| None).or_else(|| moves::unlabelled(lines, &letters))?;
    Some((Shown::Moves(found.chars().map(String::from).collect()), found))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn reading(value: Value, output: &str) -> (Shown, Delivery) {
        let seen = Observation::of_call(value, output);
        let reading = read(&seen, &Grid::parse("S..\n#.E").unwrap(), None);
        (reading.shown, reading.delivery)
    }

    #[test]
    fn squares_are_found_however_they_are_handed_over() {
        let (path, shown) = (json!([[0, 0], [0, 1]]), Shown::Squares(vec![(0, 0), (0, 1)]));
        for (value, output, delivery) in [
            (path.clone(), "(5, 5) (6, 6)", Delivery::Plain),
            (json!([{"x": 0, "y": 0}, {"x": 1, "y": 0}]), "", Delivery::Plain),
            (json!([1, [[0, 0], [0, 1], [1, 1]], path]), "", Delivery::Bundled),
            (json!("(0,0) -> (0,1)"), "", Delivery::InText),
            (json!("[Row: 0 Column: 0, Row: 0 Column: 1]"), "", Delivery::InText),
            (json!("[{0,0,0}, {0,0,1}]"), "", Delivery::InText),
            (json!(null), "start (0, 0)\nPath: [(0, 0), (0, 1)]\ndone", Delivery::Printed),
            (json!(null), "Path:\n(0, 0)\n(0, 1)\n", Delivery::Printed),
        ] {
            assert_eq!(reading(value.clone(), output), (shown.clone(), delivery), "{value} {output}");
        }
    }

    #[test]
    fn no_path_has_many_spellings() {
        for value in [json!(null), json!([]), json!(false), json!(-1), json!("No path found"), json!([null, [[0, 0]]])]
        {
            assert_eq!(reading(value.clone(), "").0, Shown::NoPath, "{value}");
        }
    }

    #[test]
    fn other_answers_are_told_apart() {
        assert_eq!(reading(json!(["S*.", "#*E"]), "").0, Shown::Marked(vec![Square(0, 1), Square(1, 1)]));
        assert_eq!(reading(json!("right, down"), "").0, Shown::Moves(vec!["right".into(), "down".into()]));
        assert_eq!([json!(3), json!(true)].map(|value| reading(value, "").0), [Shown::Length(3.0), Shown::Nothing]);
    }
}
