//! Finds a report's values in a tuple, list or dictionary that was returned in its place.

use serde_json::Value;

use super::{Pair, Report, from_squares, is_plain, letters, numbers_in};
use crate::builtin::prg469::cases::blanks;
use crate::builtin::prg469::settings::Settings;
use crate::engine::cases::Puzzle;
use crate::engine::read::moves;
use crate::engine::read::values::written;
use crate::maze::Square;

/// A report is a handful of values. More would be a way to offer every answer.
const MOST_RETURNED: usize = 10;

impl Report {
    /// Returned values have no labels, so each is taken for what it equals.
    pub(super) fn fill_from(&mut self, value: &Value, settings: &Settings, puzzle: &Puzzle) {
        let items: Vec<&Value> = match value {
            Value::Array(items) if items.len() <= MOST_RETURNED => items.iter().collect(),
            Value::Object(fields) if fields.len() <= MOST_RETURNED => fields.values().collect(),
            _ => Vec::new(),
        };
        let as_path = |value: &Value| {
            let text = value.to_string();
            let numbers: Vec<&str> = numbers_in(&text).collect();
            let squares = value
                .get(0)
                .is_some_and(Value::is_array)
                .then(|| from_squares(&moves::pairs(&numbers), letters(settings)));
            let is_moves = value.is_string()
                || value.get(0).is_some_and(Value::is_string)
                    && value
                        .as_array()
                        .is_some_and(|all| all.iter().all(|item| item.as_str().is_some_and(|word| word.len() < 6)));
            squares.flatten().or_else(|| if is_moves { moves::unlabelled(&[&text], &letters(settings)) } else { None })
        };
        let spread = items.iter().flat_map(|item| {
            item.as_array().filter(|pair| pair.len() == 2).map_or(vec![*item], |pair| pair.iter().collect())
        });
        let numbers: Vec<usize> = spread.filter_map(|item| Some(item.as_u64()? as usize)).collect();
        let either_way = |(a, b): Pair| {
            let stands = |pair: &Pair| numbers.windows(2).any(|two| two == [pair.0, pair.1]);
            let among = || (value.is_object() && numbers.contains(&a) && numbers.contains(&b)).then_some((a, b));
            among().or_else(|| [(a, b), (b, a)].into_iter().find(stands))
        };
        let near =
            |wanted: usize, tolerance| numbers.iter().copied().find(|number| number.abs_diff(wanted) <= tolerance);
        let before = self.clone();
        let Square(row, col) = puzzle.goal();
        self.path = self.path.take().or_else(|| {
            items
                .iter()
                .copied()
                .chain([value])
                .filter_map(as_path)
                .max_by_key(|path| (is_plain(path, settings), path.len()))
        });
        self.goal = self.goal.or(either_way((row, col)));
        self.size = self.size.or(either_way(puzzle.maze.size()));
        self.searches = self.searches.or(near(puzzle.search.visited.len(), settings.search_tolerance));
        self.blanks = self.blanks.or(near(blanks(puzzle), settings.blank_tolerance));
        self.percent =
            self.percent.take().or_else(|| items.iter().find(|item| item.is_f64()).map(|item| item.to_string()));
        // Numbers that only happen to be near a count are junk, unless the path or the goal is among them.
        if self.path.is_none() && self.goal.is_none() {
            *self = before.clone();
        }
        self.from_values = *self != before;
        if self.from_values {
            self.text = format!("{}\nreturned: {}", self.text, written(value)).trim_start().into();
        }
    }
}
