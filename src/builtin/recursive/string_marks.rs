//! Judges a drawing of a grid: its border, its squares and its characters, each apart from the others.

use std::collections::BTreeMap;

use super::cases::ToDraw;
use super::grids::bordered;
use super::mistakes::{BORDER, CELLS, CHARACTERS, FIXED_DRAWING, LAYOUT};
use crate::engine::feedback::{PARAMETERS, SCRIPT, of_no_result};
use crate::engine::invoke::slots::GRID;
use crate::engine::read::values::uncoloured;
use crate::engine::score::{CaseMarks, INTERFACE, PartResult, Severity, Slip};
use crate::engine::task::{Context, Run};
use crate::maze::Square;
use crate::rubric::Credit;
use crate::runtime::Termination;

const HAS_BORDER: &str = "border";
pub const HAS_CELLS: &str = "cells";
const HAS_CHARACTERS: &str = "characters";
pub const CHECKS: &[(&str, &str)] = &[
    (INTERFACE, "name, parameters and result"),
    (HAS_BORDER, "a wall along the top and the left"),
    (HAS_CELLS, "every square in its place"),
    (HAS_CHARACTERS, "uses the characters given"),
];

pub struct Drawn {
    pub text: String,
    /// How it was handed over, if not as a string.
    pub slip: Option<Slip>,
}

const MOST_LINES: usize = 600;

type Lines = Vec<Vec<char>>;

/// One way to lay the grid over the text.
#[derive(Clone, Copy)]
struct Fit<'a> {
    lines: &'a Lines,
    /// How the text had to be rearranged, to follow "The drawing".
    rearranged: Option<&'static str>,
    wall: char,
    hall: char,
    /// The wall that was asked for, which is a border even where the squares are drawn the other way round.
    given_wall: char,
    /// The line and column of the grid's first square.
    origin: Square,
}

impl Fit<'_> {
    fn line(&self, row: usize) -> &[char] {
        self.lines.get(self.origin.0 + row).and_then(|line| line.get(self.origin.1..)).unwrap_or_default()
    }

    /// The grid's last row and column are solid, so they are judged with the border.
    fn right_rows(&self, ToDraw { grid, .. }: &ToDraw) -> usize {
        let wanted = |row, col| if grid.is_open(Square(row, col)) { self.hall } else { self.wall };
        let is_right = |&row: &usize| {
            let line = self.line(row);
            line.len() + 1 >= grid.cols()
                && line
                    .iter()
                    .enumerate()
                    .all(|(col, &symbol)| symbol == wanted(row, col) || (col >= grid.cols() && symbol != self.hall))
        };
        (0..grid.rows() - 1).filter(is_right).count()
    }

    fn can_be_border(&self, symbol: char) -> bool {
        symbol != self.hall || symbol == self.given_wall
    }

    /// The line above the grid, if it is a run of one character that is not a hall.
    fn top(&self) -> Option<&[char]> {
        let line = self.lines.get(self.origin.0.checked_sub(1)?)?;
        (line.len() > 1 && line.iter().all(|&symbol| symbol == line[0] && self.can_be_border(symbol))).then_some(line)
    }

    fn left(&self, rows: usize) -> Option<char> {
        let mut firsts = self.lines.iter().skip(self.origin.0).take(rows).filter_map(|line| line.first().copied());
        let first = firsts.next().filter(|&first| self.origin.1 == 1 && self.can_be_border(first))?;
        firsts.all(|symbol| symbol == first).then_some(first)
    }

    /// Each completes "The drawing".
    fn border_faults(&self, ToDraw { grid, .. }: &ToDraw, whole: bool) -> Vec<&'static str> {
        let (rows, cols) = grid.size();
        let width = self.origin.1 + self.line(0).len();
        let solid =
            |row: usize| self.line(row).len() + 1 >= cols && self.line(row).iter().all(|&symbol| symbol == self.wall);
        let faults = [
            (self.top().is_none(), "has no wall along the top"),
            (
                self.top().is_some_and(|top| ![cols + 1, width].contains(&top.len())),
                "has a top wall of the wrong length",
            ),
            (self.left(rows - 1).is_none(), "has no wall down the left"),
            (whole && (self.line(0).len() < cols || !solid(rows - 1)), "has lost the wall on its right or its bottom"),
            (whole && (self.line(0).len() > cols || solid(rows)), "has a second wall on its right or its bottom"),
        ];
        faults.into_iter().filter_map(|(found, fault)| found.then_some(fault)).collect()
    }
}

/// The text as it is, then as it would be without each common mistake of layout.
fn layouts(text: &str, symbols: [char; 2], cols: usize) -> Vec<(Option<&'static str>, Lines)> {
    let mut lines: Lines =
        text.lines().rev().take(MOST_LINES).map(|line| line.chars().take(MOST_LINES).collect()).collect();
    lines.reverse();
    let squares: Vec<char> = text.chars().filter(|symbol| symbols.contains(symbol)).take(MOST_LINES * cols).collect();
    let cut = |width: usize| squares.chunks(width).map(<[char]>::to_vec).collect();
    let narrowed = lines.iter().map(|line| line.iter().copied().step_by(2).collect()).collect();
    let longest = lines.iter().map(Vec::len).max().unwrap_or(0);
    let turned = (0..longest).map(|col| lines.iter().filter_map(|line| line.get(col).copied()).collect()).collect();
    let broken = Some("has the right squares, but its line breaks are wrong or there are other characters among them");
    vec![
        (None, lines),
        (Some("takes two characters for each square"), narrowed),
        (Some("has its rows and columns swapped"), turned),
        (broken, cut(cols + 1)),
        (broken, cut(cols)),
    ]
}

/// The characters given, those swapped, and the commonest two in the text.
fn pairs(text: &str, ToDraw { wall, hall, .. }: &ToDraw) -> Vec<[char; 2]> {
    let mut counts = BTreeMap::new();
    text.chars().filter(|&symbol| symbol != '\n').for_each(|symbol| *counts.entry(symbol).or_insert(0) += 1);
    let mut common: Vec<char> = counts.keys().copied().collect();
    common.sort_by_key(|symbol| std::cmp::Reverse(counts[symbol]));
    let mut pairs = vec![[*wall, *hall], [*hall, *wall]];
    if let [first, second, ..] = common[..]
        && !pairs.contains(&[first, second])
    {
        pairs.extend([[first, second], [second, first]]);
    }
    pairs
}

pub fn judge(context: Context, runs: &[Run<ToDraw, Option<Drawn>>]) -> PartResult {
    let Context { who, credit, binding, function, .. } = context;
    let (mut result, mut slip) = (PartResult::default(), None);
    for Run { case, seen, answer, .. } in runs {
        result.cases.push(match answer {
            Some(drawn) => judge_one(who, case, &drawn.text, credit),
            None => {
                let wanted = "a drawing of the grid";
                let mistake = of_no_result(who, seen, wanted);
                slip = slip.or(seen.ending.is_normal().then(|| (Severity::Major, mistake.clone())));
                CaseMarks::new(&case.title, &seen.ending).fail(
                    &[HAS_BORDER, HAS_CELLS, HAS_CHARACTERS],
                    &mistake,
                    wanted,
                    "no drawing",
                )
            }
        });
        slip = slip.or_else(|| answer.as_ref()?.slip.clone());
    }
    slip.into_iter().for_each(|slip| result.slip(credit, INTERFACE, slip));
    let texts = || runs.iter().map(|run| run.answer.as_ref().map(|drawn| drawn.text.as_str()));
    let shapes =
        || texts().map(|text| text.map(|text| text.lines().map(|line| line.chars().count()).collect::<Vec<_>>()));
    let is_own_call = |run: &Run<_, _>| {
        run.seen.calls().iter().any(|call| function.is_some_and(|function| function.defined_as == call.function))
    };
    let is_script = binding.is_own_program() && !runs.iter().any(is_own_call);
    // Wrong drawings of one shape for grids of several, or a program's maze that never changes, may have been typed in.
    let is_fixed = match is_script {
        true => runs.len() > 1 && texts().all(|text| text.is_some() && Some(text) == texts().next()),
        false => {
            let sizes_differ = runs.iter().any(|run| run.case.grid.cols() != runs[0].case.grid.cols());
            sizes_differ
                && result.earned(HAS_CELLS) < 0.5
                && shapes().all(|shape| shape.is_some() && Some(&shape) == shapes().next().as_ref())
        }
    };
    if is_fixed {
        let mistake = FIXED_DRAWING.says(format!("{who} gives a drawing of one size, whatever grid it is given."));
        let fail = |case: CaseMarks| {
            CaseMarks { verdicts: Vec::new(), ..case }.fail(
                &[HAS_BORDER, HAS_CELLS, HAS_CHARACTERS],
                &mistake,
                "a drawing of this grid",
                "one of the same size as for every grid",
            )
        };
        return PartResult {
            cases: result.cases.into_iter().map(fail).collect(),
            ..PartResult::no_attempt(mistake.clone())
        };
    }
    if (is_script || binding.slots() == [GRID]) && result.earned(HAS_CELLS) > 0.0 {
        let why = if is_script {
            SCRIPT.says("No function could be given the characters to draw with.")
        } else {
            PARAMETERS.says(format!("{who} has no parameter for the characters."))
        };
        result.forget(HAS_CHARACTERS);
        result.charge(
            HAS_CHARACTERS,
            0.0,
            why.versus("a parameter for the characters", "none").at(function.map(|function| &function.at)),
        );
    }
    result
}

fn judge_one(who: &str, drawing: &ToDraw, text: &str, credit: Credit) -> CaseMarks {
    let mut case = CaseMarks::new(&drawing.title, &Termination::Returned);
    let (text, expected) = (uncoloured(text), bordered(&drawing.grid, drawing.wall, drawing.hall).to_string());
    if text.trim_end_matches('\n') == expected.trim_end_matches('\n') {
        [HAS_BORDER, HAS_CELLS, HAS_CHARACTERS].into_iter().for_each(|criterion| case.pass(criterion));
        return case;
    }
    let (rows, cols) = drawing.grid.size();
    let readings: Vec<_> = pairs(&text, drawing).into_iter().map(|pair| (pair, layouts(&text, pair, cols))).collect();
    let plain = &readings[0].1[0].1;
    let ToDraw { wall, hall, .. } = *drawing;
    let mut fit = Fit { lines: plain, rearranged: None, wall, hall, given_wall: wall, origin: Square(1, 1) };
    let mut right = fit.right_rows(drawing);
    for &([wall, hall], ref layouts) in &readings {
        for &(rearranged, ref lines) in layouts {
            for origin in (0..lines.len()).flat_map(|row| [Square(row, 1), Square(row, 0)]) {
                let other = Fit { lines, rearranged, wall, hall, origin, ..fit };
                let found = other.right_rows(drawing);
                // A row or two can match by chance, which must not be taken for a slip.
                let as_asked = rearranged.is_none() && wall == drawing.wall && hall == drawing.hall;
                if found > right && (as_asked || 2 * found >= rows) {
                    (fit, right) = (other, found);
                }
            }
        }
    }

    let whole = right == rows - 1;
    match &fit.border_faults(drawing, whole)[..] {
        [] => case.pass(HAS_BORDER),
        faults => {
            let mistake = BORDER.says(format!("The drawing from {who} {}.", faults.join(", and ")));
            let share = (1.0 - faults.len() as f64 / 2.0).max(0.0);
            case.miss(HAS_BORDER, share, mistake, "one wall on every side", format!("it {}", faults[0]));
        }
    }
    let share = right as f64 / (rows - 1) as f64;
    match fit.rearranged {
        Some(how) => {
            let mistake = LAYOUT.says(format!("The drawing from {who} {how}."));
            case.miss(
                HAS_CELLS,
                share * credit.after_slip(),
                mistake,
                "a line a row, a character a square",
                format!("it {how}"),
            );
        }
        None if whole => case.pass(HAS_CELLS),
        None => {
            let how = match text.lines().count() {
                lines if lines < rows - 1 => format!("has rows missing: it has {lines} of its {} lines", rows + 1),
                _ => "does not show every row of the grid as it is".into(),
            };
            let mistake = CELLS.says(format!("The drawing from {who} {how}."));
            case.miss(
                HAS_CELLS,
                share,
                mistake,
                format!("{} rows of halls and walls", rows - 1),
                format!("{right} right"),
            );
        }
    }

    let mut border = fit.top().map(|top| top[0]).into_iter().chain(fit.left(rows - 1));
    let used = if (fit.wall, fit.hall) != (wall, hall) {
        Some(format!("{:?} for walls and {:?} for halls", fit.wall, fit.hall))
    } else if let Some(other) = border.find(|&symbol| symbol != wall) {
        Some(format!("{other:?} for the border"))
    } else {
        (!text.contains(wall) || !text.contains(hall)).then(|| "only one of them, or neither".into())
    };
    match used {
        Some(used) => {
            let mistake =
                CHARACTERS.says(format!("Given {wall:?} for walls and {hall:?} for halls, {who} used {used}."));
            case.miss(HAS_CHARACTERS, 0.0, mistake, format!("{wall:?} and {hall:?}"), used);
        }
        None => case.pass(HAS_CHARACTERS),
    }
    (case.expected, case.actual) = (Some(expected), Some(text));
    case
}
