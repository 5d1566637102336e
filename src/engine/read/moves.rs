//! Finds a path written as moves among a program's other output. `letters` are the capitals that were asked for.

use std::collections::HashSet;

use crate::maze::Point;
use crate::text::only;

const LABELS: [&str; 8] = ["path", "route", "moves", "directions", "steps", "solution", "trail", "way"];
const WORDS: [&str; 8] = ["north", "east", "south", "west", "right", "down", "left", "up"];
/// Words allowed between a label and its path, as in "path taken to the # is".
const MOST_FILLERS: usize = 6;

/// Each label starts a search along the line, so many would make a long line slow.
const MOST_LABELS_A_LINE: usize = 4;
/// The largest count in a path written as "3N 2E".
const LONGEST_RUN: usize = 200;

/// The moves that a word stands for, as capitals.
fn moves_in(word: &str, letters: &[char]) -> Option<String> {
    let capitals = word.to_ascii_uppercase();
    if WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)) {
        return Some(capitals[..1].into());
    }
    let (letter, count) = (capitals.trim_matches(char::is_numeric), capitals.trim_matches(char::is_alphabetic));
    if let (true, Ok(count @ ..=LONGEST_RUN)) = (letter.len() == 1 && letter.starts_with(letters), count.parse()) {
        return Some(letter.repeat(count));
    }
    let within = |alphabet: &[char]| capitals.chars().all(|letter| alphabet.contains(&letter));
    // In small letters, the wider alphabets would take in ordinary words.
    let wide = capitals == word && (within(&['N', 'E', 'S', 'W']) || within(&['R', 'D', 'L', 'U']));
    let two_letters = capitals == word
        && word.len() > 4
        && word.chars().collect::<HashSet<_>>().len() <= 2
        && !word.contains(char::is_numeric);
    (wide || two_letters || within(letters) || within(&['R', 'D'])).then_some(capitals)
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The moves of a line that holds nothing else.
fn whole_line(line: &str, letters: &[char]) -> Option<String> {
    words(line).map(|word| moves_in(word, letters)).collect::<Option<String>>().filter(|moves| !moves.is_empty())
}

/// The one move on a line such as "step 4: E".
fn numbered_move(line: &str, letters: &[char]) -> Option<String> {
    let is_numbering = |word: &&str| word.parse::<usize>().is_ok() || ["step", "move"].contains(&&*word.to_lowercase());
    let rest = words(line).filter(|word| !is_numbering(word));
    only(rest).and_then(|word| moves_in(word, letters))
}

/// The last path that follows a word such as "path", on that line or below it. It may be written as squares.
pub fn labelled(lines: &[&str], letters: &[char], of_squares: impl Fn(&[Point]) -> Option<String>) -> Option<String> {
    let is_label = |word: &str| LABELS.iter().any(|label| label.eq_ignore_ascii_case(word));
    lines.iter().enumerate().rev().find_map(|(index, line)| {
        let words: Vec<&str> = words(line).collect();
        (0..words.len()).rev().filter(|at| is_label(words[*at])).take(MOST_LABELS_A_LINE).find_map(|label| {
            let after = &words[label + 1..];
            let fillers = after.iter().take_while(|word| moves_in(word, letters).is_none()).count();
            let own: Vec<String> = after[fillers..].iter().map_while(|word| moves_in(word, letters)).collect();
            let runs_on = fillers + own.len() == after.len();
            let (own, below) = (own.concat(), &lines[index + 1..if runs_on { lines.len() } else { index + 1 }]);
            let goes_on = |line: &&str| {
                whole_line(line, letters).or_else(|| if own.is_empty() { numbered_move(line, letters) } else { None })
            };
            let rest: String = below.iter().map_while(goes_on).collect();
            let path = if rest == own { own } else { own + &rest };
            (fillers <= MOST_FILLERS && !path.is_empty())
                .then_some(path)
                .or_else(|| of_squares(&pairs(after)))
                .or_else(|| arrows(line))
        })
    })
}

/// A line that ends in a path drawn with arrows.
fn arrows(line: &str) -> Option<String> {
    let drawn = line.rsplit(':').next()?.replace([' ', ','], "").replace('→', ">").replace(['↓', 'v'], "V");
    (drawn.starts_with('>') && drawn.chars().all(|arrow| ">V".contains(arrow))).then_some(drawn)
}

/// The last line that is only moves, or else the last long word that is.
pub fn unlabelled(lines: &[&str], letters: &[char]) -> Option<String> {
    let in_capitals = |word: &&str| word.len() > 3 && word.bytes().all(|letter| letter.is_ascii_uppercase());
    let last_word = |line: &&str| words(line).filter(in_capitals).filter_map(|word| moves_in(word, letters)).last();
    let only_letters = |line: &&str| {
        let moves = words(line).filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x'));
        only(moves).and_then(|word| moves_in(word, letters))
    };
    lines
        .iter()
        .rev()
        .find_map(|line| whole_line(line, letters).or_else(|| last_word(line)).or_else(|| only_letters(line)))
}

/// The pairs of numbers that the words begin with, after any other words.
pub fn pairs(words: &[&str]) -> Vec<Point> {
    let numbers = words.iter().skip_while(|word| word.parse::<usize>().is_err());
    let numbers: Vec<isize> = numbers.map_while(|word| word.parse::<i16>().ok().map(isize::from)).collect();
    numbers.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_found_after_a_label_however_they_are_written() {
        for text in ["log: 3 left\nPath: RRDL", "the route is\nright, right\ndown left", "moves = 2R D L"] {
            let lines: Vec<&str> = text.lines().collect();
            assert_eq!(labelled(&lines, &['U', 'D', 'L', 'R'], |_| None).as_deref(), Some("RRDL"), "{text}");
        }
        assert_eq!(labelled(&["no way through"], &['U', 'D', 'L', 'R'], |_| None), None);
    }
}
