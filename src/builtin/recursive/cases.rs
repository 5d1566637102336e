//! The grids that submissions are given, made from the rubric and its seed.

use anyhow::{Result, ensure};

use crate::engine::invoke::slots::{Input, given, slots};
use crate::engine::spec::Spec;
use crate::maze::generate::backtracker;
use crate::maze::{Grid, Junctions, Maze, Random, Square, Symbols};
use crate::rubric::{CaseRubric, Invalid};

/// Keeps the deepest recursion, even through a helper, within Python's default limit of 1000.
const MOST_JUNCTIONS: usize = 400;
const SHORTEST_SIDE: usize = 3;
const LONGEST_SIDE: usize = 4000;

pub const DIGITS: Symbols = Symbols::unmarked('0', '1');
/// The key of the part that carves.
pub const RECURSE: &str = "recurse";

slots! {
    LONG_STEP_COL: "long-step-col", "a step of two in columns", |input, _| given(2 * input.step.1);
    LONG_STEP_ROW: "long-step-row", "a step of two in rows", |input, _| given(2 * input.step.0);
    BACK_STEP_COL: "back-step-col", "the step back in columns", |input, _| given(-input.step.1);
    BACK_STEP_ROW: "back-step-row", "the step back in rows", |input, _| given(-input.step.0);
    SQUARES_WIDE: "squares-wide", "the width in squares", |input, _| given(2 * input.size.1);
    SQUARES_HIGH: "squares-high", "the height in squares", |input, _| given(2 * input.size.0);
}

/// The size of a maze, in junctions. This handout gives the width first.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct JunctionSize {
    pub width: usize,
    pub height: usize,
}

impl JunctionSize {
    /// From a rubric or the command line.
    pub fn stated((width, height): (usize, usize)) -> JunctionSize {
        JunctionSize { width, height }
    }

    /// Of a grid of squares, with or without its border.
    pub fn of_grid((rows, cols): crate::maze::Size) -> JunctionSize {
        JunctionSize { width: cols / 2, height: rows / 2 }
    }

    pub fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }
}

/// A step of one square, as (x, y).
pub type Heading = (isize, isize);

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Edge(Heading),
    Visited,
    Step(Heading),
    Fill,
    /// A fill with one way to each junction, so that a direction left untried is never made up for.
    Branches,
}

impl Aim {
    pub fn is_fill(self) -> bool {
        matches!(self, Aim::Fill | Aim::Branches)
    }
}

const AIMS: [(&str, &str, Aim); 11] = [
    ("left-edge", "the left edge", Aim::Edge((-1, 0))),
    ("right-edge", "the right edge", Aim::Edge((1, 0))),
    ("top-edge", "the top edge", Aim::Edge((0, -1))),
    ("bottom-edge", "the bottom edge", Aim::Edge((0, 1))),
    ("visited", "a visited junction", Aim::Visited),
    ("step-left", "a step left", Aim::Step((-1, 0))),
    ("step-right", "a step right", Aim::Step((1, 0))),
    ("step-up", "a step up", Aim::Step((0, -1))),
    ("step-down", "a step down", Aim::Step((0, 1))),
    ("fill", "filling a space", Aim::Fill),
    ("branches", "corridors that branch", Aim::Branches),
];

/// A test of the recursive function.
#[derive(Clone, Copy)]
pub struct Probe {
    pub aim: Aim,
    pub what: &'static str,
    pub size: JunctionSize,
}

/// One call of the recursive function.
pub struct Visit {
    pub grid: Maze,
    pub x: isize,
    pub y: isize,
    pub heading: Heading,
}

/// A grid to draw.
#[derive(Clone)]
pub struct ToDraw {
    pub title: String,
    pub grid: Maze,
    pub wall: char,
    pub hall: char,
}

impl Probe {
    pub fn title(&self) -> String {
        format!("{}, {}", self.what, junctions(self.size))
    }

    /// The call that tests the aim. Other junctions are marked as visited, so that nothing else is tested with it.
    pub fn visit(&self) -> Visit {
        let JunctionSize { width, height } = self.size;
        // Off the diagonal where there is room, so that x and y cannot be swapped unseen.
        let middle = Square((height - 1) / 2 * 2, width / 2 * 2);
        let on_ring = |Square(row, col)| row == 0 || col == 0 || row == 2 * height - 2 || col == 2 * width - 2;
        match self.aim {
            Aim::Edge(heading) => {
                let Visit { x, y, .. } = self.along_edge(heading);
                Visit { grid: self.solid(), x: x + 2 * heading.0, y: y + 2 * heading.1, heading }
            }
            Aim::Visited => self.at(middle, if width % 2 == 1 { (1, 0) } else { (0, -1) }, |_| true),
            Aim::Step(heading) => self.at(middle, heading, |junction| junction != middle),
            Aim::Fill => self.at(middle, (0, 0), on_ring),
            Aim::Branches => self.at(middle, (0, 0), |junction @ Square(row, col)| {
                on_ring(junction) || (row != middle.0 && col % 4 != middle.1 % 4)
            }),
        }
    }

    /// A step onto the last junction before an edge.
    pub fn along_edge(&self, heading: Heading) -> Visit {
        let along = |step: isize, side: usize| [0, side / 2 * 2, 2 * side - 2][(step + 1) as usize];
        let last = Square(along(heading.1, self.size.height), along(heading.0, self.size.width));
        self.at(last, heading, |junction| junction != last)
    }

    /// The first call on a new grid.
    pub fn whole(&self) -> Visit {
        self.at(Square(self.size.height / 2 * 2, self.size.width / 2 * 2), (0, 0), |_| false)
    }

    fn solid(&self) -> Maze {
        Maze::solid((2 * self.size.height, 2 * self.size.width))
    }

    fn at(&self, Square(row, col): Square, heading: Heading, visited: impl Fn(Square) -> bool) -> Visit {
        let grid = Maze::from_fn(self.solid().size(), |square| is_junction(square) && visited(square));
        Visit { grid, x: col as isize, y: row as isize, heading }
    }
}

impl Visit {
    pub fn input(&self) -> Input {
        let (start, step) = ((self.y, self.x), (self.heading.1, self.heading.0));
        Input {
            drawing: Some(DIGITS.draw(&self.grid)),
            start,
            step,
            ..input_of(JunctionSize::of_grid(self.grid.size()))
        }
    }

    pub fn junction(&self) -> Option<Square> {
        Square(0, 0).offset((self.y, self.x))
    }

    /// The square that the step came through.
    pub fn hall(&self) -> Option<Square> {
        let (rows, cols) = self.grid.size();
        let wrapped = |index: isize, length: usize| index.rem_euclid(length as isize);
        // As Python would index it.
        Square(0, 0).offset((wrapped(self.y - self.heading.1, rows), wrapped(self.x - self.heading.0, cols)))
    }
}

pub fn input_of(JunctionSize { width, height }: JunctionSize) -> Input {
    Input::of_size((height, width), true)
}

pub fn generate(JunctionSize { width, height }: JunctionSize, random: &mut Random) -> Result<Maze> {
    let allowed = 1..=LONGEST_SIDE;
    ensure!(
        allowed.contains(&width) && allowed.contains(&height),
        "a recursive maze is 1 to {LONGEST_SIDE} junctions wide and high, not {width}x{height}"
    );
    Ok(backtracker((height, width), random))
}

pub fn is_junction(Square(row, col): Square) -> bool {
    row % 2 == 0 && col % 2 == 0
}

pub fn junctions(JunctionSize { width, height }: JunctionSize) -> String {
    format!("{width} junctions wide and {height} high")
}

pub fn fits(size: JunctionSize) -> bool {
    size.width.min(size.height) >= SHORTEST_SIDE && size.area() <= MOST_JUNCTIONS
}

/// Reads each of a part's cases with `read`, which says what is wrong with its `tests`.
fn each<T>(spec: &Spec, read: impl Fn(usize, &CaseRubric) -> Result<T, String>) -> Result<Vec<T>, Invalid> {
    let checked = spec.part.cases.iter().enumerate().map(|(index, case)| {
        let at = |field: &str| spec.at(format!("cases[{index}].{field}"));
        let rule = format!(
            "a case is at least {SHORTEST_SIDE} junctions each way, and at most {MOST_JUNCTIONS} in all to stay within Python's recursion limit"
        );
        Invalid::unless(fits(JunctionSize::stated(case.size)), at("size"), rule)?;
        read(index, case).map_err(|message| Invalid::at(at("tests"), message))
    });
    checked.collect()
}

pub fn sizes(spec: &Spec) -> Result<Vec<JunctionSize>, Invalid> {
    each(spec, |_, case| match case.tests {
        None => Ok(JunctionSize::stated(case.size)),
        Some(_) => Err("this part's cases have only a size".into()),
    })
}

pub fn probes(spec: &Spec) -> Result<Vec<Probe>, Invalid> {
    let probes = each(spec, |_, case| {
        let known = AIMS.iter().find(|(name, ..)| case.tests.as_deref() == Some(name));
        let &(_, what, aim) = known.ok_or(format!("expected one of {}", AIMS.map(|(name, ..)| name).join(", ")))?;
        let roomy = !aim.is_fill() || case.size.0.min(case.size.1) >= 5;
        roomy
            .then_some(Probe { aim, what, size: JunctionSize::stated(case.size) })
            .ok_or("a fill is at least 5 junctions each way".into())
    })?;
    // A criterion that no case tests would be given away.
    let has = |wanted: fn(&Aim) -> bool| probes.iter().any(|probe| wanted(&probe.aim));
    let complete =
        has(|aim| matches!(aim, Aim::Edge(_))) && has(|aim| *aim == Aim::Visited) && has(|aim| aim.is_fill());
    Invalid::unless(complete, spec.at("cases"), "the cases need an edge, a \"visited\" and a \"fill\"")?;
    Ok(probes)
}

pub fn to_draw(spec: &Spec) -> Result<Vec<ToDraw>, Invalid> {
    let mut drawings = each(spec, |index, case| {
        let (wall, hall) = match case.tests.as_deref().unwrap_or("# ").chars().collect::<Vec<_>>()[..] {
            [wall, hall] if wall != hall && !wall.is_whitespace() && !wall.is_control() && !hall.is_control() => {
                (wall, hall)
            }
            _ => return Err("expected two different characters: a wall that can be seen, then a hall".into()),
        };
        let random = &mut Random::on_stream(spec.rubric.seed, index as u64 + 1);
        let size = JunctionSize::stated(case.size);
        let grid = generate(size, random).map_err(|error| error.to_string())?;
        Ok(ToDraw { title: format!("drawn with {wall:?} and {hall:?}, {}", junctions(size)), grid, wall, hall })
    })?;
    for maze in &spec.rubric.staff_mazes {
        drawings.push(
            written(&maze.text, &maze.name)
                .map_err(|error| Invalid::at("fixtures", format!("{}: {error}", maze.name)))?,
        );
    }
    Ok(drawings)
}

/// A grid of 0 and 1, or a drawing of one with its border.
pub fn written(text: &str, name: &str) -> Result<ToDraw> {
    let written = Grid::parse(text)?;
    let symbols: std::collections::BTreeSet<char> = written.squares().collect();
    ensure!(symbols.len() == 2, "a maze has one character for walls and one for halls, and this has {}", symbols.len());
    let size = JunctionSize::of_grid(written.size());
    ensure!(fits(size), "a maze is at least {SHORTEST_SIDE} junctions each way, and at most {MOST_JUNCTIONS} in all");
    let grid = undrawn(&Maze::from_fn(written.size(), |square| written.get(square) != written.squares().next_back()));
    let found = Junctions::from(&grid, Square(0, 0));
    ensure!(found.strays.is_empty(), "the maze has an opening that is neither a junction nor between two");
    ensure!(found.loops.is_empty(), "the maze has a loop");
    ensure!(found.is_perfect(), "only {} of its {} junctions are joined", found.reached(), found.all);
    Ok(ToDraw { title: format!("the staff's maze {name}, {}", junctions(size)), grid, wall: '#', hall: ' ' })
}

/// The grid that a drawing shows, less the top and left border if it has them.
pub fn undrawn(drawing: &Maze) -> Maze {
    let (rows, cols) = drawing.size();
    let size = (rows - rows % 2, cols - cols % 2);
    // A gap in a whole border is a way in or out, and not part of the carving.
    let is_border = |Square(row, col)| rows % 2 + cols % 2 == 2 && (row + 1 == size.0 || col + 1 == size.1);
    Maze::from_fn(size, |square| {
        !is_border(square) && drawing.is_open(Square(square.0 + rows % 2, square.1 + cols % 2))
    })
}
