//! Finds the maze in what a function returned.

use serde_json::Value;

use super::values::{self, uncoloured};
use crate::maze::{Grid, Size};

const FEWEST_ROWS: usize = 3;
/// Keeps a ragged drawing from being padded to a huge one.
const MOST_SQUARES: usize = 100_000;

/// How a maze was handed over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Text,
    /// One string with nothing between its rows.
    Flat,
    /// One string with the letter n between its rows: a newline that lost its backslash.
    LetterN,
    Rows,
    /// The string among other values.
    Bundled,
    Printed,
    /// With two characters for each square.
    Wide,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub lines: Vec<String>,
    pub form: Form,
}

/// What it takes to know an assignment's mazes when we see them.
#[derive(Clone, Copy)]
pub struct MazeDetector<'a> {
    pub walls: &'a [char],
    /// How long a row is, in a maze that is all on one line.
    pub width: &'a dyn Fn(&[char]) -> Option<usize>,
}

/// Finds a maze among other lines. A block is a run of lines of which each `joins` the next. This gives the block with
/// the highest `rank`, and the last of those. A block with no rank is no maze.
pub fn best_block<T, R: Ord>(
    lines: &[T],
    joins: impl FnMut(&T, &T) -> bool,
    rank: impl Fn(&[T]) -> Option<R>,
) -> Option<&[T]> {
    let ranked = lines.chunk_by(joins).filter_map(|block| Some((rank(block)?, block)));
    ranked.max_by(|(one, _), (other, _)| one.cmp(other)).map(|(_, block)| block)
}

fn are_as_wide(one: &&str, other: &&str) -> bool {
    one.chars().count() == other.chars().count()
}

impl MazeDetector<'_> {
    pub fn drawing<'t>(&self, lines: impl Iterator<Item = &'t str> + Clone, form: Form) -> Option<Drawing> {
        // A row of spaces is open ground, if it is as long as the others.
        let width = lines.clone().find(|line| !line.trim().is_empty())?.chars().count();
        let lines = lines.filter(|line| !line.trim().is_empty() || line.len() == width).map(String::from).collect();
        let drawing = Drawing { lines, form };
        let has_walls = drawing.lines.iter().any(|line| line.contains(self.walls));
        (drawing.lines.len() >= FEWEST_ROWS && (has_walls || drawing.size().is_some())).then_some(drawing)
    }

    pub fn returned(&self, value: &Value) -> Option<Drawing> {
        if let Some(text) = value.as_str() {
            let text = uncoloured(text);
            return self.drawing(text.lines(), Form::Text).or_else(|| self.unbroken(text.trim_matches('\n')));
        }
        let items = value.as_array()?;
        let texts = items.iter().filter(|item| items.len() <= 5 && item.is_string());
        let bundled = texts.filter_map(|item| self.returned(item)).next();
        bundled.map(|drawing| Drawing { form: Form::Bundled, ..drawing }).or_else(|| {
            let rows: Vec<String> = values::rows(value)?.iter().map(|row| row.concat()).collect();
            match rows.iter().all(|row| row.chars().count() <= 1) {
                true => self.returned(&rows.concat().into()).map(|drawing| Drawing { form: Form::Rows, ..drawing }),
                false => self.drawing(rows.iter().flat_map(|row| row.lines()), Form::Rows),
            }
        })
    }

    fn unbroken(&self, text: &str) -> Option<Drawing> {
        let bare = text.replace(['\\', '/', '\n'], "");
        let lettered = self.drawing(bare.split('n'), Form::LetterN);
        let has_walls = |drawing: &Drawing| drawing.lines.iter().all(|line| line.contains(self.walls));
        lettered.filter(has_walls).or_else(|| {
            let squares: Vec<char> = text.chars().collect();
            let width = (self.width)(&squares).filter(|width| *width >= FEWEST_ROWS)?;
            let rows: Vec<String> = squares.chunks(width).map(String::from_iter).collect();
            self.drawing(rows.iter().map(String::as_str), Form::Flat)
        })
    }

    /// The longest run of lines in a program's output that are of one length and have a wall among them.
    pub fn printed(&self, output: &str) -> Option<Drawing> {
        let output = uncoloured(output);
        let lines: Vec<&str> = output.lines().collect();
        let block =
            best_block(&lines, are_as_wide, |block| block.concat().contains(self.walls).then_some(block.len()))?;
        self.drawing(block.iter().copied(), Form::Printed)
    }
}

/// The maze among all that a whole program printed. In other `symbols`, only its size tells it from any other lines.
pub fn in_output(output: &str, symbols: &[char], (rows, cols): Size) -> Option<Drawing> {
    let by_size = || {
        let lines: Vec<&str> = output.lines().collect();
        let is_asked = |block: &[&str]| block.len() == rows && (cols..=2 * cols).contains(&block[0].chars().count());
        let block = best_block(&lines, are_as_wide, |block| is_asked(block).then_some(()))?;
        Some(Drawing { lines: block.iter().map(|line| line.to_string()).collect(), form: Form::Printed })
    };
    let own = in_symbols(output, symbols, rows);
    own.clone().filter(|drawing| drawing.lines.len() == rows).or_else(by_size).or(own)
}

/// The last block of `symbols` that has `rows`, or else the longest.
fn in_symbols(output: &str, symbols: &[char], rows: usize) -> Option<Drawing> {
    let has_spaces = symbols.contains(&' ');
    let lines = output.lines().map(|line| if has_spaces { line } else { line.trim() });
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let is_square = |symbol: char| symbols.contains(&symbol) || symbol == ' ';
    let is_row = |line: &str| line.chars().all(is_square);
    let rank = |block: &[&str]| is_row(block[0]).then_some((block.len() == rows, block.len()));
    let block = best_block(&lines, |one, next| is_row(one) && is_row(next), rank)?;
    let mut drawn: Vec<String> = block.iter().map(|line| line.to_string()).collect();
    // The last row may have no newline, and so run into whatever is printed next.
    let next = lines.iter().skip_while(|line| !std::ptr::eq(*line, &block[block.len() - 1])).nth(1);
    let width = block[0].chars().count();
    let start = next.map(|line| line.chars().take(width).collect::<String>());
    drawn.extend(start.filter(|start| drawn.len() + 1 == rows && is_row(start) && start.chars().count() == width));
    // A rule above or below it is no part of it.
    let is_rule = |line: &String| line.chars().count() != block[block.len() / 2].chars().count();
    if drawn.iter().filter(|line| !is_rule(line)).count() == rows {
        drawn.retain(|line| !is_rule(line));
    }
    (drawn.len() >= FEWEST_ROWS).then_some(Drawing { lines: drawn, form: Form::Printed })
}

impl Drawing {
    /// None if it is ragged.
    pub fn size(&self) -> Option<Size> {
        let width = self.widths().next()?;
        self.widths().all(|other| other == width).then_some((self.lines.len(), width))
    }

    pub fn widths(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().map(|line| line.chars().count())
    }

    /// With one character a square, if it has two for each of `cols`. A maze that is twice as high too is just larger.
    pub fn fitted(self, (rows, cols): Size) -> Drawing {
        let is_wide = self
            .size()
            .is_some_and(|(height, width)| width.div_ceil(2) == cols && width > cols && height < 2 * rows - 1);
        let narrow = |line: &String| line.chars().step_by(2).collect();
        if is_wide { Drawing { lines: self.lines.iter().map(narrow).collect(), form: Form::Wide } } else { self }
    }

    /// Cut, or padded with `wall`, to its median width.
    pub fn grid(&self, wall: char) -> Grid {
        let mut widths: Vec<usize> = self.widths().collect();
        widths.sort_unstable();
        Grid::of_lines(&self.lines, widths[widths.len() / 2].min(MOST_SQUARES / widths.len()).max(1), wall)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    const LINES: [&str; 4] = ["#####", "     ", "# ###", "#####"];
    const DETECTOR: MazeDetector = MazeDetector { walls: &['#'], width: &|_| Some(5) };

    #[test]
    fn each_form_gives_the_same_lines() {
        let lists: Vec<Vec<char>> = LINES.iter().map(|line| line.chars().collect()).collect();
        let forms = [
            (json!(format!("\n{}\n  ", LINES.join("\r\n"))), Form::Text),
            (json!(LINES.concat()), Form::Flat),
            (json!(lists), Form::Rows),
            (json!([LINES.join("\n"), 4, 5]), Form::Bundled),
        ];
        for (value, form) in forms {
            assert_eq!(DETECTOR.returned(&value), Some(Drawing { lines: LINES.map(String::from).into(), form }));
        }
        assert_eq!(DETECTOR.returned(&json!("###n# #n###n")).unwrap().form, Form::LetterN);
    }

    #[test]
    fn a_maze_is_at_double_width_only_if_it_is_not_twice_as_high_too() {
        let drawing = Drawing { lines: LINES.map(String::from).into(), form: Form::Text };
        assert_eq!(drawing.clone().fitted((4, 3)).size(), Some((4, 3)));
        assert_eq!(drawing.fitted((2, 3)).size(), Some((4, 5)));
    }

    #[test]
    fn a_printed_maze_is_told_from_what_surrounds_it() {
        assert_eq!(DETECTOR.printed(&format!("Size? 4\n{}\nBye #1", LINES.join("\n"))).unwrap().lines, LINES);
        assert_eq!(DETECTOR.printed("one\ntwo\nsix"), None);
    }
}
