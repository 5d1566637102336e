//! No text makes a reader panic, and what a writer writes, its reader reads back.

use super::copy::Drawn;
use super::drawing::{self, MazeDetector};
use super::value::Wanted;
use super::{cell_file, output, path};
use crate::engine::cases::{Puzzle, Reference};
use crate::engine::checks::follow::follow;
use crate::engine::checks::path_form::{Given, PathForm};
use crate::maze::generate::corridors;
use crate::maze::{Grid, Moves, Random, Square, Symbols, cells};
use crate::runtime::Observation;
use crate::text::noise;

const SYMBOLS: Symbols = Symbols::marked('#', '.', 'S', 'E');

fn forms() -> [PathForm; 4] {
    [Given::Squares, Given::Moves, Given::Turns, Given::Marks].map(|given| PathForm {
        given,
        as_moves: given == Given::Moves,
        is_printed: true,
        drawn: (given == Given::Marks).then_some(Drawn { wall: '#', open: '.', mark: 'o', tried: Some('x') }),
        no_path: Some("no way".into()),
        ..PathForm::squares(Moves::Four)
    })
}

#[test]
fn a_path_or_a_maze_that_is_written_is_read_back() {
    for seed in 0..40 {
        let mut maze = corridors((5 + seed % 4 * 2, 9), seed % 3, &mut Random::new(seed as u64));
        maze.goals = vec![Square(4, 8)];
        let puzzle = Puzzle::of(maze, &SYMBOLS, Reference::Breadth);
        for form in forms() {
            let text = format!("Solving\n{}\nDone\n", form.write(&puzzle));
            let shown = output::read(&text, &puzzle.drawing, &form, None, |_| true).shown;
            assert_eq!(
                follow(&form.path(&shown, &puzzle).unwrap(), &puzzle.maze).squares,
                puzzle.search.path,
                "{text}"
            );
        }
        let (text, size) = (format!("Here:\n{}Bye", puzzle.text()), puzzle.maze.size());
        assert_eq!(drawing::in_output(&text, &['#', '.', 'S', 'E'], size).unwrap().lines, puzzle.drawing.lines());
        assert_eq!(SYMBOLS.parse(&puzzle.text()).unwrap(), puzzle.drawing);
        let walls = cells::walls(&puzzle.maze.placed(Square(1, 1), (size.0 + 2, size.1 + 2)));
        let digits: Vec<String> =
            walls.iter().map(|row| row.iter().map(|cell| format!("{cell:x}")).collect()).collect();
        assert_eq!(cell_file::drawing(&digits.join("\n")).unwrap().lines, digits);
    }
}

#[test]
fn any_text_is_read_as_a_path_or_a_maze_within_the_one_given() {
    let samples = [
        "Path: [(0, 0), (0, 1), (1, 1), (1, 2)]\nno way",
        "the route is R, down, 2R\nstep 1: E\n2F R F L 3F",
        "So.#\n#ox.\n.ooE\nS . . #\n#####\n#...#",
        "D53\n956\nc57\n\n0,0\n2,1\nEES\n",
    ];
    let puzzle = Puzzle::drawn("S..# #... ...E");
    for text in noise::texts(&samples, 300) {
        let calls = [Observation::of_call(text.clone().into(), ""), Observation::of_call(().into(), &text)];
        for form in forms() {
            let returned = calls.iter().map(|seen| path::read(seen, &puzzle.drawing, None));
            for reading in returned.chain([output::read(&text, &puzzle.drawing, &form, None, |_| false)]) {
                let walked = follow(&form.path(&reading.shown, &puzzle).unwrap_or_default(), &puzzle.maze).squares;
                assert!(walked.iter().all(|square| puzzle.maze.is_open(*square)), "{text:?}");
            }
        }
        assert!(Wanted::Number.read_output(&text, None).value.is_none_or(|value| Wanted::Number.fits(&value)));
        let detector = MazeDetector { walls: &['#'], width: &|_| Some(4) };
        let in_cells = cell_file::drawing(&text).inspect(|drawing| drop(cell_file::below(&text, drawing)));
        let drawings = [
            detector.printed(&text),
            detector.returned(calls[0].value()),
            drawing::in_output(&text, &['#', '.'], (3, 4)),
        ];
        let grids = drawings.into_iter().chain([in_cells]).flatten().map(|drawing| drawing.fitted((4, 4)).grid('#'));
        assert!(grids.chain(Grid::parse(&text)).chain(SYMBOLS.parse(&text)).all(|grid| grid.area() > 0), "{text:?}");
    }
}
