//! Finds a maze of cells in what a whole program wrote: a hexadecimal digit a cell, then its ends and a path.

use std::sync::LazyLock;

use regex::Regex;

use super::drawing::{Drawing, Form, best_block};
use crate::maze::Square;
use crate::text::pattern;

const FEWEST_ROWS: usize = 3;

static PAIR: LazyLock<Regex> = pattern!(r"^[^0-9]*([0-9]{1,5})[^0-9]{1,6}([0-9]{1,5})[^0-9]*$");
static PLAIN_PAIR: LazyLock<Regex> = pattern!(r"^[0-9]+,[0-9]+$");

/// What follows the maze.
#[derive(Debug, Default, PartialEq)]
pub struct Below {
    /// The start and the goal, as cells.
    pub ends: Option<[Square; 2]>,
    /// The words of the path.
    pub path: Vec<String>,
    /// Each completes a sentence whose subject is the file.
    pub departures: Vec<&'static str>,
}

/// The longest run of lines of digits.
pub fn drawing(text: &str) -> Option<Drawing> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let digits = |line: &str| {
        let apart: Vec<&str> = line.split([' ', '\t', ',']).filter(|cell| !cell.is_empty()).collect();
        let is_row = apart.len() == 1 || apart.len() > 2 && apart.iter().all(|cell| cell.len() == 1);
        Some(apart.concat()).filter(|row| is_row && row.chars().all(|digit| digit.is_ascii_hexdigit()))
    };
    let are_rows = |one: &&str, next: &&str| digits(one).is_some() && digits(next).is_some();
    let block = best_block(&lines, are_rows, |block| (block.len() >= FEWEST_ROWS).then_some(block.len()))?;
    let is_spaced = block.iter().any(|line| line.contains([' ', '\t', ',']));
    Some(Drawing {
        lines: block.iter().filter_map(|line| Some(digits(line)?.to_lowercase())).collect(),
        form: if is_spaced { Form::Wide } else { Form::Printed },
    })
}

/// `text` holds a `drawing`.
pub fn below(text: &str, drawing: &Drawing) -> Below {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let is_last_row = |line: &&str| Some(&line.replace([' ', '\t', ','], "").to_lowercase()) == drawing.lines.last();
    let after = &lines[lines.iter().rposition(is_last_row).map_or(lines.len(), |last| last + 1)..];
    let written: Vec<&str> = after.iter().copied().filter(|line| !line.is_empty()).collect();
    let cell = |line: &&str| PAIR.captures(line).and_then(|xy| Some(Square(xy[2].parse().ok()?, xy[1].parse().ok()?)));
    let (stated, rest) = written.split_at(written.iter().take(2).take_while(|line| cell(line).is_some()).count());
    let ends = stated.iter().filter_map(cell).collect::<Vec<_>>().try_into().ok();
    let unlabelled = rest.iter().map(|line| line.rsplit([':', '=']).next().unwrap_or(line));
    let path: Vec<String> = unlabelled.flat_map(super::moves::words).map(String::from).collect();
    let departures = [
        (!written.is_empty() && !after[0].is_empty(), "has no blank line after the maze"),
        (stated.iter().any(|line| !PLAIN_PAIR.is_match(line)), "has ends that are not written as x,y alone"),
        (!path.is_empty() && rest != [path.concat()], "has a path that is not one word on one line"),
    ];
    Below { ends, path, departures: departures.into_iter().filter(|(holds, _)| *holds).map(|(_, how)| how).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (Vec<String>, Below) {
        let drawing = drawing(text).unwrap();
        (drawing.lines.clone(), below(text, &drawing))
    }

    #[test]
    fn a_file_is_read_whole() {
        let (lines, below) = read("D53\n956\nc57\n\n0,0\n2,1\nEES\n");
        assert_eq!(lines, ["d53", "956", "c57"]);
        assert_eq!(
            below,
            Below { ends: Some([Square(0, 0), Square(1, 2)]), path: vec!["EES".into()], departures: vec![] }
        );
    }

    #[test]
    fn labels_and_spaces_are_read_and_named() {
        let (lines, below) = read("Maze:\nD 5 3\n9 5 6\nC 5 7\nEntry: (0, 0)\nExit: (2, 1)\nPath: E, E, S");
        assert_eq!(
            (lines.len(), below.ends, below.path.concat()),
            (3, Some([Square(0, 0), Square(1, 2)]), "EES".into())
        );
        assert_eq!(below.departures.len(), 3);
    }
}
