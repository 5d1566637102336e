//! A path as a walker's own moves: F for forward, and L and R for turns on the spot, perhaps with counts, as in 4F.

use std::sync::LazyLock;

use regex::Regex;

use super::path::Shown;
use crate::maze::{Point, RIGHT, Square, Step};
use crate::text::pattern;

/// No path through a case is longer.
const MOST_MOVES: usize = 100_000;

/// Whole words of such moves that end a line, or are followed only by a remark in brackets.
static MOVES: LazyLock<Regex> = pattern!(r"(?-u:\b)((?:[0-9]{0,4} ?[FLR] *)+)(?:[.!\x22']|\(.*\))?\s*$");
static RUN: LazyLock<Regex> = pattern!(r"([0-9]*) ?([FLR])");

/// The longest path on any line, since a log may also show it as it grows.
pub fn found(lines: &[&str]) -> Option<(Shown, String)> {
    let spelled_out = |text: &str| -> String {
        let runs = RUN.captures_iter(text).map(|run| run[2].repeat(run[1].parse().unwrap_or(1)));
        runs.flat_map(|run| run.into_bytes()).take(MOST_MOVES).map(char::from).collect()
    };
    let texts = lines.iter().filter_map(|line| Some(MOVES.captures(line)?.get(1)?.as_str().trim()));
    let paths = texts.map(|text| (spelled_out(text), text)).filter(|(moves, _)| moves.contains('F'));
    paths.max_by_key(|(moves, _)| moves.len()).map(|(moves, text)| (Shown::Turns(moves), text.into()))
}

fn turned((down, right): Step, letter: char) -> Step {
    if letter == 'R' { (right, -down) } else { (-right, down) }
}

/// The walker begins facing right.
pub fn follow(start: Point, moves: &str) -> Vec<Point> {
    let (mut path, mut heading) = (vec![start], RIGHT);
    for letter in moves.chars() {
        let (row, col) = path[path.len() - 1];
        if letter == 'F' { path.push((row + heading.0, col + heading.1)) } else { heading = turned(heading, letter) }
    }
    path
}

pub fn write(path: &[Square]) -> String {
    let (mut moves, mut heading) = (Vec::new(), RIGHT);
    for step in path.windows(2).map(|pair| pair[0].step_to(pair[1])) {
        let turns = ["", "L", "R", "RR"].into_iter().find(|turns| turns.chars().fold(heading, turned) == step);
        moves.extend(turns.unwrap_or_default().chars().chain(['F']));
        heading = step;
    }
    let run = |run: &[char]| if run.len() == 1 { run[0].to_string() } else { format!("{}{}", run.len(), run[0]) };
    moves.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_are_read_among_log_lines_and_written_back() {
        let lines = ["[INFO] Reading from FILE", "[DEBUG] so far: 2F", "[INFO] Path: 2F R F L F", "[INFO] End of RUN"];
        let Some((Shown::Turns(moves), text)) = found(&lines) else { panic!("no path was found") };
        let path = follow((0, 0), &moves);
        assert_eq!(path, [(0, 0), (0, 1), (0, 2), (1, 2), (1, 3)]);
        assert_eq!(write(&path.into_iter().filter_map(Square::at).collect::<Vec<_>>()), text);
        assert_eq!(found(&["[INFO] ERROR", "turned R"]), None);
    }
}
