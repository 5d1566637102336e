//! What moves are called.

use crate::maze::{Moves, Point, Step};

/// By the names that a rubric's `letters` uses, in the order of `Moves::Eight`.
pub const DIRECTIONS: [&str; 8] = ["right", "left", "down", "up", "down-right", "down-left", "up-right", "up-left"];
const INITIALS: [&str; 8] = ["R", "L", "D", "U", "DR", "DL", "UR", "UL"];
const COMPASS: [&str; 8] = ["E", "W", "S", "N", "SE", "SW", "NE", "NW"];
const POINTS: [&str; 8] = ["east", "west", "south", "north", "southeast", "southwest", "northeast", "northwest"];
const ARROWS: [[&str; 4]; 2] = [[">", "<", "v", "^"], ["→", "←", "↓", "↑"]];

#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet(pub Vec<(String, Step)>);

fn plainly(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| !['-', '_', ' '].contains(letter)).flat_map(char::to_uppercase)
}

impl Alphabet {
    /// `names` are in the order of `DIRECTIONS`.
    pub fn new(names: &[impl AsRef<str>], moves: Moves) -> Alphabet {
        let named = names.iter().zip(Moves::Eight.steps()).filter(|(_, step)| moves.steps().contains(step));
        Alphabet(named.map(|(name, step)| (name.as_ref().to_string(), *step)).collect())
    }

    pub fn initials(moves: Moves) -> Alphabet {
        Alphabet::new(&INITIALS, moves)
    }

    /// Those that students use unasked.
    pub fn common(moves: Moves) -> Vec<Alphabet> {
        let all = [&INITIALS[..], &COMPASS, &DIRECTIONS, &POINTS, &ARROWS[0], &ARROWS[1]];
        all.map(|names| Alphabet::new(names, moves)).into()
    }

    pub fn name(&self, step: Step) -> &str {
        self.0.iter().find(|(_, known)| *known == step).map_or("?", |(name, _)| name)
    }

    pub fn is_letters(&self) -> bool {
        self.0.iter().all(|(name, _)| name.chars().count() == 1)
    }

    fn step(&self, name: &str) -> Option<Step> {
        let exact = self.0.iter().find(|(known, _)| known == name);
        exact.or_else(|| self.0.iter().find(|(known, _)| plainly(known).eq(plainly(name)))).map(|(_, step)| *step)
    }

    /// Where the moves lead from `start`. A word that names no move is read letter by letter, and a letter that
    /// names none stays where it is.
    pub fn follow(&self, start: Point, words: &[impl AsRef<str>]) -> Vec<Point> {
        let letter = |letter: char| self.step(letter.encode_utf8(&mut [0; 4])).unwrap_or_default();
        let steps = |word: &str| self.step(word).map_or_else(|| word.chars().map(letter).collect(), |step| vec![step]);
        let mut path = vec![start];
        for (down, right) in words.iter().flat_map(|word| steps(word.as_ref())) {
            let (row, col) = path[path.len() - 1];
            path.push((row + down, col + right));
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_words_or_letters() {
        let eight = Alphabet::common(Moves::Eight);
        assert_eq!(eight[3].follow((2, 2), &["North-East", "south"]), [(2, 2), (1, 3), (2, 3)]);
        assert_eq!(Alphabet::initials(Moves::Four).follow((0, 0), &["dr?"]), [(0, 0), (1, 0), (1, 1), (1, 1)]);
    }
}
