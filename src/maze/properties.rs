//! What can be said of a maze as a whole.

use super::{Maze, Square, shortest_path};

/// How the open squares hang together, by moves in four directions.
pub struct Pieces {
    /// The largest piece, in the order of a walk.
    pub largest: Vec<Square>,
    /// The open squares outside it.
    pub cut_off: Vec<Square>,
    /// For each loop, a square that closes it.
    pub loops: Vec<Square>,
}

impl Pieces {
    pub fn of(maze: &Maze) -> Pieces {
        let mut pieces = Pieces { largest: Vec::new(), cut_off: Vec::new(), loops: Vec::new() };
        let mut unseen = maze.clone();
        for first in maze.open_squares() {
            let (mut piece, mut pending) = (Vec::new(), vec![first]);
            while let Some(square) = pending.pop() {
                if !unseen.is_open(square) {
                    continue;
                }
                unseen.set_open(square, false);
                let (ahead, reached): (Vec<_>, Vec<_>) =
                    square.neighbours().filter(|near| maze.is_open(*near)).partition(|near| unseen.is_open(*near));
                pieces.loops.extend(reached.iter().skip(1).map(|_| square));
                piece.push(square);
                pending.extend(ahead);
            }
            if piece.len() > pieces.largest.len() {
                std::mem::swap(&mut piece, &mut pieces.largest);
            }
            pieces.cut_off.extend(piece);
        }
        pieces
    }
}

/// The other squares of the shortest loop through `square`. None if it is on no loop.
pub fn loop_through(maze: &Maze, square: Square) -> Vec<Square> {
    let mut cut = Maze { moves: super::Moves::Four, ..maze.clone() };
    cut.set_open(square, false);
    let ends: Vec<Square> = cut.exits(square).collect();
    let onward = |place: usize| Maze { start: ends[place], goals: ends[place + 1..].into(), ..cut.clone() };
    let ways = (0..ends.len()).map(|place| shortest_path(&onward(place)));
    ways.filter(|way| !way.is_empty()).min_by_key(Vec::len).unwrap_or_default()
}

/// The share of the open squares that have no wall beside them, even diagonally. An open field is nearly all such.
pub fn open_room_share(maze: &Maze) -> f64 {
    let around = |square: Square| super::Moves::Eight.steps().iter().filter_map(move |step| square.offset(*step));
    let in_room = |square: &Square| around(*square).all(|near| maze.is_open(near) || !maze.holds(near));
    maze.open_squares().filter(in_room).count() as f64 / maze.open_squares().count().max(1) as f64
}

/// Whether a search could find a way to the goal that is not a shortest one.
pub fn has_longer_route(maze: &Maze) -> bool {
    let shortest = shortest_path(maze);
    let steps = maze.moves.steps();
    let longer = |first: usize| {
        let turned = [&steps[first..], &steps[..first]].concat();
        let mirrored: Vec<_> = turned.iter().rev().copied().collect();
        [turned, mirrored].iter().any(|order| super::depth_first(maze, order).path.len() > shortest.len())
    };
    (0..steps.len()).any(longer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::drawn;

    #[test]
    fn loops_and_cut_off_squares_are_counted() {
        let pieces = Pieces::of(&drawn("...#. .#.## ..... ##.#. ##..."));
        assert_eq!((pieces.largest.len(), pieces.loops.len(), pieces.cut_off), (15, 2, vec![Square(0, 4)]));
        assert!(Pieces::of(&drawn("... .#. .#.")).loops.is_empty());
    }

    #[test]
    fn only_a_maze_with_a_choice_has_a_longer_route() {
        assert!(has_longer_route(&drawn("S.E .#. ...")) && !has_longer_route(&drawn("S.E .#. .#.")));
    }
}
