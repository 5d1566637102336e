//! Finds a maze in a program's output, whatever it is drawn with and however wide its squares are.

use std::collections::BTreeSet;

use crate::engine::read::drawing::best_block;
use crate::engine::read::values::uncoloured;
use crate::maze::{Maze, Square};

const SHORTEST_SIDE: usize = 4;
const MOST_SQUARES: usize = 200_000;
/// Corners, walls across, walls down and open squares, with room for a start and a goal.
const MOST_SYMBOLS: usize = 6;
/// A way in and a way out.
const MOST_GAPS: usize = 2;
/// How many characters a wall's column and a cell's column may take, widest first.
const WIDTHS: [(usize, usize); 6] = [(3, 3), (2, 3), (2, 2), (1, 3), (1, 2), (1, 1)];

pub struct Printed {
    /// One square for each wall and each cell.
    pub maze: Maze,
    /// The lines that it was read from.
    pub lines: Vec<String>,
}

/// The largest block of lines that could be a maze. Its last square is taken for a wall.
pub fn maze_in(text: &str) -> Option<Printed> {
    let text = uncoloured(text).replace("], [", "\n");
    let bare = |line: &str| match line.contains(['0', '1']) && line.chars().all(|symbol| "01[], ".contains(symbol)) {
        true => line.replace(['[', ']', ',', ' '], ""),
        false => line.trim_end().to_string(),
    };
    let lines: Vec<Vec<char>> = text.lines().map(|line| bare(line).chars().collect()).collect();
    let symbols = |lines: &[Vec<char>]| lines.iter().flatten().copied().collect::<BTreeSet<char>>();
    let is_drawn = |line: &Vec<char>| {
        let symbols = symbols(std::slice::from_ref(line));
        line.len() >= SHORTEST_SIDE
            && symbols.len() <= MOST_SYMBOLS
            && symbols.iter().filter(|symbol| symbol.is_alphanumeric()).count() <= 2
    };
    // A gap in the right-hand wall leaves a line short.
    let alike = |one: &Vec<char>, next: &Vec<char>| {
        is_drawn(one) && is_drawn(next) && one.len().abs_diff(next.len()) * 3 <= one.len().max(next.len())
    };
    let block = best_block(&lines, alike, |block| Some(block.len()))?;
    let width = block.iter().map(Vec::len).max()?;
    let (first, last) = (
        block.iter().position(|line| line.len() + 3 >= width)?,
        block.iter().rposition(|line| line.len() + 3 >= width)?,
    );
    let (block, used) = (&block[first..=last], symbols(&block[first..=last]));
    // Lines of many lengths have squares of unlike widths, unless they end in open squares that were trimmed.
    let is_ragged =
        block.iter().filter(|line| line.len() < width).count() > MOST_GAPS && !is_padded(&text, block, width);
    if is_ragged || block.len() < SHORTEST_SIDE || block.len() * width > MOST_SQUARES || used.len() > MOST_SYMBOLS {
        return None;
    }
    let lines = block.iter().map(String::from_iter).collect();
    let block = &if used.iter().eq(&[' ', '_', '|']) { with_floors_apart(block, width) } else { block.to_vec() };
    let wall = *block[block.len() - 1].last()?;
    let is_open = |symbol: char| {
        symbol != wall && (used.len() <= 2 || symbol == ' ' || !used.contains(&' ') && !"+-|".contains(symbol))
    };
    let wide = Maze::from_fn((block.len(), width), |Square(row, col)| {
        block[row].get(col).is_none_or(|symbol| is_open(*symbol))
    });
    let maze = WIDTHS.into_iter().find_map(|widths| narrowed(&wide, widths))?;
    Some(Printed { maze, lines })
}

/// Gives each floor a row of its own, in a drawing that has it as `_` on the line of its room.
fn with_floors_apart(block: &[Vec<char>], width: usize) -> Vec<Vec<char>> {
    let has_posts = |col: usize| block.iter().any(|line| line.get(col) == Some(&'|'));
    let row = |is_wall: &dyn Fn(usize) -> bool| (0..width).map(|col| if is_wall(col) { '|' } else { ' ' }).collect();
    let rows = |line: &Vec<char>| {
        [row(&|col| line.get(col) == Some(&'|')), row(&|col| has_posts(col) || line.get(col) == Some(&'_'))]
    };
    block.iter().flat_map(rows).skip(usize::from(!block[0].contains(&'|'))).collect()
}

fn is_padded(text: &str, block: &[Vec<char>], width: usize) -> bool {
    text.lines().filter(|line| line.chars().count() == width).count() >= block.len()
}

/// None unless its columns come in runs of these widths that are each alike.
fn narrowed(wide: &Maze, (wall, cell): (usize, usize)) -> Option<Maze> {
    let begins_run = |col: &usize| [0, wall].contains(&(col % (wall + cell)));
    let starts: Vec<usize> = (0..wide.cols()).filter(begins_run).collect();
    let repeats = |square: Square| wide.is_open(square) == wide.is_open(Square(square.0, square.1 - 1));
    let fits = wide.squares().filter(|square| starts.binary_search(&square.1).is_err()).all(repeats);
    let is_maze =
        starts.len() >= SHORTEST_SIDE && (starts.len() == wide.cols() || wide.open_squares().next().is_some());
    (fits && is_maze && begins_run(&wide.cols()))
        .then(|| Maze::from_fn((wide.rows(), starts.len()), |Square(row, col)| wide.is_open(Square(row, starts[col]))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::drawn;

    #[test]
    fn a_maze_is_the_same_however_it_is_drawn() {
        for text in [
            "Size? 2\n#####\n#   #\n### #\n#   #\n#####\nBye",
            "##########\n##      ##\n######  ##\n##      ##\n##########",
            "+--+--+\n|     |\n+--+  +\n|     |\n+--+--+",
            "+---+---+\n|       |\n+---+   +\n|       |\n+---+---+",
            "1111111\n1000001\n1111001\n1000001\n1111111",
        ] {
            assert_eq!(maze_in(text).unwrap().maze, drawn("##### #...# ###.# #...# #####"), "{text}");
        }
    }

    #[test]
    fn a_drawing_whose_squares_differ_in_width_is_not_read() {
        assert!(maze_in("########\n#      ##\n###  ###\n#        #\n#####  #\n########").is_none());
    }

    #[test]
    fn words_are_not_a_maze() {
        assert!(maze_in("first\nsecond\nthird\nfourth\nfifth").is_none());
    }
}
