//! What makes a carved grid a maze, whatever random choices carved it: junctions two squares apart, and halls between.

use super::{Maze, Moves, Square};

pub struct Junctions {
    /// The first junction: (0, 0), unless the maze was carved on odd rows or columns.
    pub origin: Square,
    pub all: usize,
    /// How many junctions are open, joined or not.
    pub opened: usize,
    /// The halls and junctions of the largest piece of the maze, in the order of a walk.
    pub piece: Vec<Square>,
    /// For each loop, a hall that closes it.
    pub loops: Vec<Square>,
    /// The loops of a grid with every hall open.
    pub most_loops: usize,
    /// Open squares that are neither junctions nor between two.
    pub strays: Vec<Square>,
    /// The share of the corners between halls that are still walls.
    pub standing: f64,
}

fn parity(Square(row, col): Square) -> Square {
    Square(row % 2, col % 2)
}

fn opposite(Square(row, col): Square) -> Square {
    Square(1 - row, 1 - col)
}

impl Junctions {
    /// Finds the junctions where they fit best.
    pub fn of(maze: &Maze) -> Junctions {
        let open =
            |kind| maze.squares().filter(|&square| parity(square) == kind && maze.is_open(square)).count() as isize;
        let fit = |origin| open(origin) - open(opposite(origin));
        let shifted = [Square(1, 1), Square(0, 1), Square(1, 0)].into_iter().max_by_key(|&origin| fit(origin));
        // Only a clear fit: a few stray squares are not a maze in another place.
        let clear = |origin: &Square| fit(*origin) > fit(Square(0, 0)) && open(opposite(*origin)) == 0;
        Junctions::from(maze, shifted.filter(clear).unwrap_or(Square(0, 0)))
    }

    pub fn from(maze: &Maze, origin: Square) -> Junctions {
        let of_kind = |kind| maze.squares().filter(move |&square| parity(square) == kind);
        let (down, across) = ((maze.rows() + 1 - origin.0) / 2, (maze.cols() + 1 - origin.1) / 2);
        let between_junctions = |square: Square| {
            square.neighbours().filter(|&next| parity(next) == origin && maze.holds(next)).count() == 2
        };
        let stray = |&square: &Square| maze.is_open(square) && parity(square) != origin && !between_junctions(square);
        let corners = of_kind(opposite(origin)).count().max(1);
        let fallen = of_kind(opposite(origin)).filter(|&square| maze.is_open(square)).count();
        let mut junctions = Junctions {
            origin,
            all: down * across,
            opened: of_kind(origin).filter(|&square| maze.is_open(square)).count(),
            piece: Vec::new(),
            loops: Vec::new(),
            most_loops: down.saturating_sub(1) * across.saturating_sub(1),
            strays: maze.squares().filter(stray).collect(),
            standing: 1.0 - fallen as f64 / corners as f64,
        };
        let mut unseen = maze.clone();
        for junction in of_kind(origin) {
            let piece = junctions.explore(maze, &mut unseen, junction);
            if piece.len() > junctions.piece.len() {
                junctions.piece = piece;
            }
        }
        junctions
    }

    /// Walks the piece that holds `start`, rubbing it out of `unseen` and noting its loops.
    fn explore(&mut self, maze: &Maze, unseen: &mut Maze, start: Square) -> Vec<Square> {
        let mut piece = Vec::new();
        let mut pending = vec![(None, start)];
        while let Some((hall, junction)) = pending.pop() {
            if hall.is_some_and(|hall| !unseen.is_open(hall)) {
                continue;
            }
            hall.inspect(|&hall| unseen.set_open(hall, false));
            if !unseen.is_open(junction) {
                self.loops.extend(hall);
                continue;
            }
            unseen.set_open(junction, false);
            piece.extend(hall.into_iter().chain([junction]));
            let steps = Moves::Four
                .steps()
                .iter()
                .filter_map(|&by| Some((junction.offset(by)?, junction.offset(by)?.offset(by)?)));
            pending.extend(steps.filter(|&(_, next)| maze.is_open(next)).map(|(hall, next)| (Some(hall), next)));
        }
        piece
    }

    /// The junctions of the largest piece.
    pub fn reached(&self) -> usize {
        self.piece.len().div_ceil(2)
    }

    pub fn is_field(&self) -> bool {
        self.standing < 0.5
    }

    /// An open field joins everything and is no maze, so fallen corners count against it.
    pub fn share_reached(&self) -> f64 {
        let field = if self.is_field() { self.standing } else { 1.0 };
        field * self.reached() as f64 / self.all.max(1) as f64
    }

    pub fn is_perfect(&self) -> bool {
        self.reached() == self.all && self.loops.is_empty() && self.strays.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Random, drawn, generate, loop_through};

    fn digits(rows: &str) -> Maze {
        drawn(&rows.replace('0', "#").replace('1', "."))
    }

    fn junctions(rows: &str) -> Junctions {
        Junctions::of(&digits(rows))
    }

    #[test]
    fn each_wall_taken_from_a_perfect_maze_makes_one_loop() {
        for seed in 0..30 {
            let mut maze = generate::backtracker((4, 5), &mut Random::new(seed));
            assert!(Junctions::of(&maze).is_perfect());
            let inner_wall = |&Square(row, col): &Square| (row + col) % 2 == 1 && row < 7 && col < 9;
            let walls: Vec<_> = maze.squares().filter(inner_wall).filter(|&wall| !maze.is_open(wall)).collect();
            assert_eq!(walls.len(), Junctions::of(&maze).most_loops);
            for (wall, loops) in walls.into_iter().zip(1..) {
                maze.set_open(wall, true);
                let found = Junctions::of(&maze);
                assert_eq!((found.loops.len(), found.reached()), (loops, 20));
            }
        }
    }

    #[test]
    fn pieces_strays_and_shifts_are_told_apart() {
        let broken = junctions("1110 0000 1011 0000");
        assert_eq!((broken.opened, broken.reached(), broken.strays), (4, 2, vec![Square(2, 3)]));
        let shifted = junctions("0111 0001 0111 0000");
        assert!(shifted.is_perfect() && shifted.origin == Square(0, 1));
        assert_eq!(junctions("1111 1111 1111 1111").share_reached(), 0.0);
        assert_eq!(loop_through(&digits("1110 1010 1110 0000"), Square(0, 1)).len(), 7);
        assert_eq!(junctions("0000 0000").share_reached(), 0.0);
    }
}
