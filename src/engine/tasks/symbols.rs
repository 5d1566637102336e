//! Draw a maze in the rubric's symbols.

use super::generator::{Generator, MazeKind};
use crate::engine::bind::Caller;
use crate::engine::cases::GeneratorCase;
use crate::engine::cases::{Mazes, check_area};
use crate::engine::checks::generated::{self, CONNECTED, PERFECT, SOLVABLE};
use crate::engine::feedback::SYMBOLS;
use crate::engine::part::AnyTask;
use crate::engine::read::drawing::{Drawing, Form, MazeDetector, in_output};
use crate::engine::score::{CaseMarks, Severity, Slip};
use crate::engine::spec::Spec;
use crate::engine::task::Context;
use crate::maze::{Grid, Size, Square};
use crate::rubric::{Border, Ends, Invalid};
use crate::runtime::Observation;

pub fn build(spec: &Spec, form: Form) -> Result<Box<dyn AnyTask>, Invalid> {
    let mazes = Mazes::of(spec)?;
    let has_ends = [Ends::Marked, Ends::Corners].contains(&mazes.rubric.ends) || !spec.part.has_marks_for(SOLVABLE);
    Invalid::unless(has_ends, spec.at("marks.solvable"), "this needs ends that are marked, or at the corners")?;
    let mut checks = vec![CONNECTED, SOLVABLE, PERFECT];
    checks.sort_by_key(|check| !spec.part.has_marks_for(check));
    let roomy = |size: Size| {
        anyhow::ensure!(size.0.min(size.1) >= 5, "a maze to be drawn is at least 5x5");
        check_area(size)
    };
    Generator::build(spec, InSymbols { mazes, checks }, form, roomy)
}

/// Any maze in the rubric's symbols, judged by its properties.
struct InSymbols {
    mazes: Mazes,
    checks: Vec<&'static str>,
}

impl MazeKind for InSymbols {
    fn checks(&self) -> &[&'static str] {
        &self.checks
    }

    fn read(&self, _: &Caller, seen: &Observation, (rows, cols): Size) -> Option<Drawing> {
        let width = |squares: &[char]| (squares.len() == rows * cols).then_some(cols);
        let walls = self.mazes.symbols.walls();
        let detector = MazeDetector { walls: &walls, width: &width };
        detector.returned(seen.value()).or_else(|| detector.printed(&seen.output))
    }

    fn read_output(&self, text: &str, asked: Size) -> Option<Drawing> {
        in_output(text, &self.mazes.symbols.all().collect::<Vec<_>>(), asked)
    }

    fn judge(
        &self,
        context: Context,
        marks: &mut CaseMarks,
        drawing: &Drawing,
        (case, _): (&GeneratorCase, &str),
    ) -> Option<Slip> {
        let (asked, rubric) = (&self.mazes.symbols, &self.mazes.rubric);
        let walls = asked.walls();
        let grid = drawing.grid(asked.wall).map(|symbol| if walls.contains(&symbol) { asked.wall } else { symbol });
        let own = generated::own_symbols(&grid, asked);
        let symbols = own.unwrap_or(*asked);
        let mut maze = symbols.read(&grid, rubric.moves);
        if rubric.ends != Ends::Marked {
            let inset = usize::from(rubric.border == Border::Always);
            let corner = Square(grid.rows().saturating_sub(1 + inset), grid.cols().saturating_sub(1 + inset));
            (maze.start, maze.goals) = (Square(inset, inset), vec![corner]);
        } else if symbols.check_ends(&grid).is_err() {
            maze.goals.clear();
        }
        generated::properties(context, marks, &maze, &symbols, case);
        let pair = |symbols: &crate::maze::Symbols| {
            format!("{:?} for walls and {:?} for open squares", symbols.wall, symbols.open)
        };
        let message = format!("{} draws with {}.", context.who, pair(&own?));
        Some((Severity::Minor, SYMBOLS.says(message).versus(pair(asked), pair(&symbols))))
    }

    fn walls(&self, drawing: &Drawing) -> Grid {
        let symbols = &self.mazes.symbols;
        drawing
            .grid(symbols.wall)
            .map(|symbol| if [symbols.start, symbols.goal].contains(&Some(symbol)) { symbols.open } else { symbol })
    }
}
