//! A maze with a walk on it, in characters.

use std::ops::Range;

use anstyle::Style;

use super::{BAD, BOLD, DIM, GUIDE, PARTLY, paint};
use crate::maze::Square;
use crate::report::layer::{Layer, is_in_cells, is_numbered, number, place};
use crate::types::{BLANK, Cost, GOAL, Picture, START};

/// The most rows and columns of a maze that feedback shows.
const WINDOW: (usize, usize) = (40, 72);
const MOST_COSTS: usize = 24;
const COSTS_A_LINE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Wall,
    Blank,
    End,
    OnPath,
    OffPath,
    Missed,
    Wrong,
}

impl Mark {
    fn look(self) -> (Option<char>, Style) {
        match self {
            Mark::Wall | Mark::Blank => (None, DIM),
            Mark::End => (None, BOLD),
            Mark::OnPath => (Some('*'), PARTLY.bold()),
            Mark::OffPath => (Some('.'), PARTLY),
            Mark::Missed => (Some('o'), GUIDE),
            Mark::Wrong => (Some('X'), BAD.bold().invert()),
        }
    }
}

/// The whole maze with its path and the squares searched, then a legend.
pub fn picture(picture: &Picture) -> String {
    // With no record of a search, the path is simply the way through.
    let walk = if picture.walk.0.is_empty() && picture.wrong_at.is_none() { &picture.path } else { &picture.walk };
    let marks = marks(picture, &walk.0);
    let mut text = String::new();
    for (line, marks) in picture.maze.iter().zip(marks.rows()) {
        draw_row(&mut text, picture, line, marks, 0..marks.len());
    }
    let meanings = [
        (Mark::OnPath, "path"),
        (Mark::OffPath, if picture.path.0.is_empty() { "reached" } else { "searched, off the path" }),
        (Mark::Missed, "path not reached"),
        (Mark::Wrong, "went wrong"),
    ];
    let legend = legend(&marks, &meanings);
    if legend.is_empty() { text } else { text + &legend.join("   ") + "\n" }
}

/// A student's walk, with rows and columns numbered. Of a large maze, only the part where the walk went wrong.
pub(super) fn walk(picture: &Picture) -> String {
    let marks = marks(picture, &picture.walk.0);
    let size = marks.size();
    let focus = picture.wrong_at.or(picture.walk.0.last().copied()).unwrap_or(Square(0, 0));
    let (rows, cols) = (around(focus.0, WINDOW.0, size.0), around(focus.1, WINDOW.1, size.1));
    let mut text = String::new();
    if is_numbered(picture) {
        let (offset, gap) = if is_in_cells(picture) { (1, 4) } else { (0, 5) };
        let first = cols.start.next_multiple_of(gap) + offset;
        let labels = (first..cols.end).step_by(gap).filter_map(|col| number(picture, col));
        let ruler: String = labels.map(|col| format!("{col:<gap$}")).collect();
        text += &format!("{}{}\n", " ".repeat(7 + first - cols.start), paint(DIM, ruler.trim_end()));
    }
    for (row, (line, marks)) in picture.maze.iter().zip(marks.rows()).enumerate().take(rows.end).skip(rows.start) {
        text += &number(picture, row).map_or_else(|| " ".repeat(7), |row| paint(DIM, format!("{row:>6} ")));
        draw_row(&mut text, picture, line, marks, cols.clone());
    }
    let wrong = match picture.wrong_at.and_then(|square| place(picture, &square)) {
        Some(place) => format!("where it went wrong: {place}"),
        None => "where it went wrong".into(),
    };
    let meanings = [
        (Mark::OnPath, "your walk, on the correct path"),
        (Mark::OffPath, if picture.path.0.is_empty() { "squares reached" } else { "your walk, off the correct path" }),
        (Mark::Missed, "the correct path, where your walk did not go"),
        (Mark::Wrong, &wrong),
    ];
    text.extend(legend(&marks, &meanings).iter().map(|entry| format!("       {entry}\n")));
    text.extend(costs(picture).iter().map(|line| format!("       {line}\n")));
    if (rows.len(), cols.len()) != size {
        text += &format!("       This is only a part of the maze, which is {}x{}.\n", size.0, size.1);
    }
    text
}

/// There is no room between squares, so costs are listed, where they are few enough to read.
fn costs(picture: &Picture) -> Vec<String> {
    if !(1..=MOST_COSTS).contains(&picture.costs.len()) {
        return Vec::new();
    }
    let entry = |Cost(squares, cost): &Cost| {
        format!("{}: {cost}", squares.0.iter().map(Square::to_string).collect::<Vec<_>>().join("-"))
    };
    let lines = picture.costs.chunks(COSTS_A_LINE).map(|few| few.iter().map(entry).collect::<Vec<_>>().join("   "));
    ["Costs, by row and column. The rest are 1.".into()].into_iter().chain(lines).collect()
}

/// At most `most` of `0..length`, centred on `focus` where they can be.
fn around(focus: usize, most: usize, length: usize) -> Range<usize> {
    let start = focus.saturating_sub(most / 2).min(length.saturating_sub(most));
    start..length.min(start + most)
}

fn marks(picture: &Picture, walk: &[Square]) -> Layer<Mark> {
    let mut marks = Layer::over(picture, |square| match square {
        BLANK => Mark::Blank,
        START | GOAL => Mark::End,
        _ => Mark::Wall,
    });
    let mut change = |squares: &[Square], to: fn(Mark) -> Mark| {
        for &square in squares {
            if let Some(mark) = marks.get_mut(square) {
                *mark = to(*mark);
            }
        }
    };
    change(&picture.path.0, |mark| if mark == Mark::Blank { Mark::Missed } else { mark });
    change(walk, |mark| match mark {
        Mark::Missed => Mark::OnPath,
        Mark::Blank | Mark::Wall => Mark::OffPath,
        _ => mark,
    });
    change(picture.wrong_at.as_slice(), |_| Mark::Wrong);
    marks
}

fn draw_row(text: &mut String, picture: &Picture, line: &str, marks: &[Mark], cols: Range<usize>) {
    let mut squares = line.chars().skip(cols.start).map(|stored| fitted(picture, stored));
    let shown = marks.get(cols.start..cols.end.min(marks.len())).unwrap_or_default();
    for run in shown.chunk_by(|one, next| one.look() == next.look()) {
        let (symbol, style) = run[0].look();
        *text +=
            &paint(style, squares.by_ref().take(run.len()).map(|square| symbol.unwrap_or(square)).collect::<String>());
    }
    text.push('\n');
}

/// A square in the assignment's own symbol, unless that is not plain or would be taken for a mark.
fn fitted(picture: &Picture, stored: char) -> char {
    let is_clear = |symbol: &char| matches!(symbol, '!'..='~') && !"*.oX".contains(*symbol);
    [picture.shown(stored), stored].into_iter().find(is_clear).unwrap_or(if stored == BLANK { BLANK } else { '+' })
}

/// An entry for each of the marks that the picture uses.
fn legend(marks: &Layer<Mark>, meanings: &[(Mark, &str)]) -> Vec<String> {
    let used = meanings.iter().filter(|(mark, _)| marks.rows().iter().any(|row| row.contains(mark)));
    let entry = |(mark, meaning): &(Mark, &str)| {
        let (symbol, style) = mark.look();
        Some(format!("{} {meaning}", paint(style, symbol?)))
    };
    used.filter_map(entry).collect()
}

#[cfg(test)]
mod tests {
    use anstream::adapter::strip_str;

    use super::*;
    use crate::types::Trail;

    fn small(walk: &str) -> Picture {
        let trail = |text: &str| Trail::try_from(text.to_string()).unwrap();
        let maze = ["----+", "@   |", "| |#|", "| |\x1b|"].map(String::from).to_vec();
        Picture { maze, path: trail("1,0 1,1 1,2 1,3 2,3"), walk: trail(walk), ..Picture::default() }
    }

    #[test]
    fn a_cell_is_named_as_the_student_counts_it() {
        let (maze, _) = crate::maze::cells::read(&[vec![13, 5, 7]]);
        let symbols = crate::maze::Symbols::unmarked('#', '.');
        let drawn = |square| walk(&Picture { wrong_at: Some(square), ..Picture::in_symbols(&maze, &symbols) });
        assert!(drawn(Square(1, 3)).contains("wrong: row 0, column 1"));
        assert!(drawn(Square(1, 2)).contains("where it went wrong\n"));
    }

    #[test]
    fn a_search_reads_without_colour() {
        let drawn = strip_str(&picture(&small("1,1 2,1 3,1 1,2 1,3"))).to_string();
        assert_eq!(drawn, "----+\n@***|\n|.|#|\n|.|+|\n* path   . searched, off the path\n");
    }

    #[test]
    fn a_failed_walk_shows_what_it_missed() {
        let failed = Picture { wrong_at: Some(Square(3, 1)), ..small("1,1 2,1 3,1") };
        let drawn = strip_str(&walk(&failed)).to_string();
        assert!(drawn.contains("     1 @*oo|\n     2 |.|#|\n     3 |X|+|\n"), "{drawn}");
        assert!(drawn.contains("X where it went wrong: row 3, column 1"), "{drawn}");
    }

    #[test]
    fn costs_are_listed_under_the_maze() {
        let costs = vec![Cost(Trail(vec![Square(1, 1), Square(1, 2)]), 7), Cost(Trail(vec![Square(2, 1)]), 3)];
        assert!(walk(&Picture { costs, ..small("1,1") }).contains("(1, 1)-(1, 2): 7   (2, 1): 3\n"));
    }

    #[test]
    fn a_large_maze_is_cut_to_where_the_walk_went_wrong() {
        let mut maze = vec![" ".repeat(300); 200];
        maze[0].replace_range(..1, "@");
        let drawn = walk(&Picture { maze, wrong_at: Some(Square(199, 150)), ..Picture::default() });
        let drawn = strip_str(&drawn).to_string();
        let column = |wanted: &str| drawn.lines().find_map(|line| line.find(wanted));
        assert_eq!(column("X"), column("150"));
        assert!(drawn.lines().all(|line| line.len() < 85) && drawn.lines().count() < 45, "{drawn}");
    }
}
