//! From the squares that a driver reported to the search that they show.

use std::collections::{HashMap, HashSet};

use crate::maze::{Maze, Square};
use crate::runtime::{Touch, Trace};

/// How many reports may come from trying the staff's object out, as handouts suggest, before the search begins.
const LONGEST_PRELUDE: usize = 8;

/// The reports as the touches of a recorded run, if there are any.
pub fn as_trace(visits: &[(i16, i16)]) -> Option<Trace> {
    let (mut touches, mut places) = (Vec::<Touch>::new(), HashMap::new());
    for &(row, col) in visits {
        let place = *places.entry((row, col)).or_insert(touches.len());
        if place == touches.len() {
            touches.push(Touch { site: 0, paired: false, row, col, written: true, times: 0 });
        }
        touches[place].times += 1;
    }
    (!touches.is_empty()).then(|| Trace { touches, visits: visits.to_vec(), ..Trace::default() })
}

/// Turns a trace whose rows and columns count cells into one that counts the squares which they are drawn with.
pub fn from_cells(trace: &mut Trace) {
    let touched = trace.touches.iter_mut().flat_map(|touch| [&mut touch.row, &mut touch.col]);
    for index in trace.visits.iter_mut().flat_map(|(row, col)| [row, col]).chain(touched) {
        *index = index.saturating_mul(2).saturating_add(1);
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Expansions {
    /// Each open square, the first time that it was reported.
    pub order: Vec<Square>,
    /// Each later time, while the search was still going.
    pub repeats: Vec<Square>,
}

impl Expansions {
    /// Asking about the start again, or about one square twice running, is not expanding it twice.
    pub fn of(visits: &[(i16, i16)], maze: &Maze) -> Expansions {
        let squares = visits.iter().filter_map(|&(row, col)| Square::at((row.into(), col.into())));
        let mut squares: Vec<Square> = squares.filter(|square| maze.is_open(*square)).collect();
        squares.dedup();
        let begins = |at: &usize| squares[*at] == maze.start && is_joined(&squares[*at..], maze);
        let prelude = squares.iter().take(LONGEST_PRELUDE).take_while(|square| !maze.is_goal(**square)).count();
        let first = (0..prelude).rfind(begins).unwrap_or(0);
        let (mut found, mut seen, mut pending) = (Expansions::default(), HashSet::new(), Vec::new());
        for &square in &squares[first..] {
            if seen.insert(square) {
                found.order.push(square);
                // Those after the last new square are the path being read back.
                found.repeats.append(&mut pending);
            } else if square != maze.start && !maze.is_goal(square) {
                pending.push(square);
            }
        }
        found
    }
}

/// Whether they go on from the first, each next to an earlier one.
fn is_joined(squares: &[Square], maze: &Maze) -> bool {
    let mut seen = HashSet::from([maze.start]);
    let joins = |square: &Square| {
        let joins = seen.contains(square) || maze.behind(*square).any(|from| seen.contains(&from));
        seen.insert(*square);
        joins
    };
    squares.len() > 1 && squares.iter().all(joins)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::drawn;

    /// The columns in order, and those repeated, in one row whose start is column 2.
    fn read(cols: &[i16]) -> [Vec<usize>; 2] {
        let found = Expansions::of(&cols.iter().map(|col| (0, *col)).collect::<Vec<_>>(), &drawn("..S...E"));
        [found.order, found.repeats].map(|squares| squares.iter().map(|square| square.1).collect())
    }

    #[test]
    fn trying_the_object_out_and_reading_the_path_back_are_not_the_search() {
        assert_eq!(read(&[2, 1, 2, 3, 3, 4, 5, 6, 2, 3, 4, 5]), [vec![2, 3, 4, 5, 6], vec![]]);
    }

    #[test]
    fn a_square_expanded_again_on_the_way_is_a_repeat() {
        assert_eq!(read(&[2, 1, 3, 2, 0, 4, 1, 3, 5, 99, -1]), [vec![2, 1, 3, 0, 4, 5], vec![1, 3]]);
    }
}
