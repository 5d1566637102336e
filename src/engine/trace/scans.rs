//! Tells the places in the code that copy, count, draw or scan a maze from those that walk it.

use std::collections::{HashMap, HashSet};

use crate::maze::{Maze, Square};
use crate::runtime::Touch;

/// A scan that also looks at each square's neighbours strays this many rows from the one that it is on.
const JITTER: usize = 2;
/// A search never covers this many whole rows in order: it comes back to a fork higher up.
const FEWEST_ROWS: usize = 8;
const SAMPLED_TOUCHES: usize = 20;

pub fn square_of(touch: &Touch) -> Option<Square> {
    Square::at((touch.row.into(), touch.col.into()))
}

/// A scan that stops early does not look like one, and a short search may by chance. So the runs vote.
pub fn among<'a>(runs: impl Iterator<Item = (&'a [Touch], &'a Maze)>) -> HashSet<u32> {
    let found: Vec<HashSet<u32>> = runs.map(|(touches, maze)| find(touches, maze)).collect();
    let is_usual = |site: &u32| found.iter().filter(|scans| scans.contains(site)).count() * 4 >= found.len();
    found.iter().flatten().copied().filter(is_usual).collect()
}

fn find(touches: &[Touch], maze: &Maze) -> HashSet<u32> {
    let mut by_site: HashMap<u32, Vec<Square>> = HashMap::new();
    for (touch, square) in touches.iter().filter_map(|touch| Some((touch, square_of(touch)?))) {
        let squares = by_site.entry(touch.site).or_default();
        if squares.last() != Some(&square) {
            squares.push(square);
        }
    }
    let in_order = by_site.into_iter().filter(|(_, squares)| is_in_order(squares, maze));
    let mut scans: HashSet<u32> = in_order.map(|(site, _)| site).collect();
    scans.extend(scattered(touches.iter().filter(|touch| !scans.contains(&touch.site))));
    scans
}

fn is_in_order(squares: &[Square], maze: &Maze) -> bool {
    // A walk has no reason to look at the corner first, unless it begins there or next to it.
    let corner = Square(0, 0);
    let ends = || [maze.start].into_iter().chain(maze.goals.iter().copied());
    if squares.len() > 2 && squares[0] == corner && !ends().any(|end| end == corner || maze.is_move(end, corner)) {
        return true;
    }
    let reversed: Vec<Square> = squares.iter().rev().copied().collect();
    let either_way = |squares: &[Square]| {
        let across: Vec<Square> = squares.iter().map(|square| square.transposed()).collect();
        is_raster(squares)
            || is_raster(&across)
            || covers_rows(squares, maze, |square| square)
            || covers_rows(&across, maze, Square::transposed)
    };
    squares.len() > maze.cols().min(maze.rows()) / 2 && (either_way(squares) || either_way(&reversed))
}

/// In reading order, going back for new rows: twice to the left edge or, if it skips squares, four times anywhere.
fn is_raster(squares: &[Square]) -> bool {
    let wraps = || squares.windows(2).filter(|pair| pair[1].1 + 4 < pair[0].1);
    squares.is_sorted() && (wraps().filter(|pair| pair[1].1 <= 2).count() >= 2 || wraps().count() >= 4)
}

/// Goes down the rows and never back, in any order within a row, and misses hardly an open square.
fn covers_rows(squares: &[Square], maze: &Maze, on_maze: fn(Square) -> Square) -> bool {
    let mut lowest = 0;
    let never_back = squares.iter().all(|square| {
        lowest = lowest.max(square.0);
        square.0 + JITTER >= lowest
    });
    let rows = squares[0].0..lowest;
    if !never_back || rows.len() < FEWEST_ROWS {
        return false;
    }
    let touched: HashSet<&Square> = squares.iter().collect();
    let band = rows.flat_map(|row| (0..maze.rows().max(maze.cols())).map(move |col| Square(row, col)));
    let (hit, missed): (Vec<_>, Vec<_>) =
        band.filter(|square| maze.is_open(on_maze(*square))).partition(|square| touched.contains(square));
    missed.len() * 10 <= hit.len()
}

/// The sites that begin by touching squares far from any touched before, which a walk cannot do.
fn scattered<'a>(touches: impl Iterator<Item = &'a Touch>) -> Vec<u32> {
    let mut seen = HashSet::new();
    let mut counts: HashMap<u32, (usize, usize)> = HashMap::new();
    for (touch, square) in touches.filter_map(|touch| Some((touch, square_of(touch)?))) {
        let (sampled, isolated) = counts.entry(touch.site).or_default();
        if *sampled < SAMPLED_TOUCHES {
            let mut near = square.neighbours().flat_map(Square::neighbours).chain(square.neighbours());
            *sampled += 1;
            *isolated += usize::from(!near.any(|other| other != square && seen.contains(&other)));
        }
        seen.insert(square);
    }
    let is_scattered = |(_, (_, isolated)): &(u32, (usize, usize))| isolated * 2 > SAMPLED_TOUCHES;
    counts.into_iter().filter(is_scattered).map(|(site, _)| site).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::generate::corridors;
    use crate::maze::{Moves, Random, breadth_first, depth_first};

    /// From the corner, where a scan would begin too.
    fn searched(seed: usize) -> (Vec<Touch>, Maze) {
        let size = (9 + seed % 14, 15 + seed % 17);
        let maze = corridors(size, seed % 9, &mut Random::new(seed as u64));
        let search =
            if (seed / 12).is_multiple_of(2) { breadth_first(&maze) } else { depth_first(&maze, Moves::Four.steps()) };
        let looks = |square: Square| maze.onward(square).map(|next| (1, next)).chain([(0, square)]);
        let touch = |(site, Square(row, col))| Touch {
            site,
            paired: false,
            row: row as i16,
            col: col as i16,
            written: false,
            times: 1,
        };
        ([maze.start].into_iter().chain(search.visited).flat_map(looks).map(touch).collect(), maze.clone())
    }

    #[test]
    fn a_real_search_is_not_taken_for_a_scan_wherever_it_stops() {
        for first in (0..72).step_by(12) {
            let runs: Vec<_> = (first..first + 12).map(searched).collect();
            for length in (0..900).step_by(60) {
                let stopped = runs.iter().map(|(touches, maze)| (&touches[..length.min(touches.len())], maze));
                assert!(among(stopped).is_empty(), "seeds from {first}, {length} touches");
            }
        }
    }
}
