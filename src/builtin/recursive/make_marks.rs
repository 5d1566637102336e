//! Judges the mazes that `makeMaze` gave.

use super::cases::{self, DIGITS, JunctionSize};
use super::grids::{self, Listed, Source, picture};
use super::mistakes::*;
use crate::engine::feedback::{
    IGNORES_PARAMETERS, LOOPS, Mistake, RETURN_FORM, SAME_EVERY_TIME, of_no_result, prints_instead,
};
use crate::engine::read::values::Shape;
use crate::engine::score::{CaseMarks, INTERFACE, PartResult, Severity};
use crate::engine::task::{Context, Run};
use crate::maze::{Junctions, Maze, Square, loop_through};
use crate::rubric::Credit;
use crate::runtime::{Function, Observation, Termination};

const GRID: &str = "grid";
pub const REACHED: &str = "reached";
const NO_LOOPS: &str = "loops";
const VARIES: &str = "varies";
pub const CHECKS: &[(&str, &str)] = &[
    (INTERFACE, "name, parameters and result"),
    (GRID, "a grid of 0 and 1, twice the size given"),
    (REACHED, "every junction is reached"),
    (NO_LOOPS, "no loops"),
    (VARIES, "differs from call to call"),
];

/// Deep enough that one token call of itself does not count as recursion.
pub const CONVINCING_DEPTH: u64 = 4;
/// A maze that reaches less than this has too few halls to show that it avoids loops.
const ENOUGH_TO_JUDGE: f64 = 1.0 / 3.0;
/// In squares. A program would hardly choose to make a smaller maze than this.
const SMALLEST_CARVED: usize = 100;

/// One call's outcome.
#[derive(Clone)]
pub struct Made {
    ending: Termination,
    /// How deeply the program recursed on the way.
    pub deepest: u64,
    /// The maze and where it was found, or why there is none.
    found: Result<(Listed, Source), Mistake>,
}

impl Made {
    pub fn of(context: Context, seen: &Observation) -> Made {
        if context.binding.is_own_program() {
            Made::by_program(context.function, seen)
        } else {
            Made::by_call(context.who, seen)
        }
    }

    pub fn by_call(who: &str, seen: &Observation) -> Made {
        let value = seen.value();
        let found = (grids::listed(value).map(|listed| (listed, Source::List)))
            .or_else(|| Some((grids::drawn(value.as_str()?)?, Source::String)))
            .or_else(|| Some((grids::drawn(&seen.output).filter(|_| seen.ending.is_normal())?, Source::Output)));
        let why = || of_no_result(who, seen, "a list of rows");
        Made { ending: seen.ending.clone(), deepest: seen.deepest, found: found.ok_or_else(why) }
    }

    /// The maze that the program's own call of `maker` returned, or else the one that it printed.
    pub fn by_program(maker: Option<&Function>, seen: &Observation) -> Made {
        let own_call = seen.calls().iter().find(|call| maker.is_some_and(|maker| maker.defined_as == call.function));
        let returned = own_call.and_then(|call| grids::listed(&call.value)).map(|listed| (listed, Source::List));
        let found = returned.or_else(|| Some((grids::drawn(&seen.output)?, Source::Output)));
        let none = || of_no_result("The program", seen, "a maze");
        let made = Made { ending: Termination::Returned, deepest: seen.deepest, found: found.ok_or_else(none) };
        let is_maze = made.maze().is_some_and(|maze| Junctions::of(maze).share_reached() > 0.0) && !made.is_noise();
        if is_maze { made } else { Made { found: Err(none()), ..made } }
    }

    pub fn maze(&self) -> Option<&Maze> {
        self.found.as_ref().ok().map(|(listed, _)| &listed.maze)
    }

    pub fn source(&self) -> Option<Source> {
        self.found.as_ref().ok().map(|(_, source)| *source)
    }

    /// Carving leaves one piece, and squares opened at random leave many.
    pub fn is_noise(&self) -> bool {
        self.deepest < CONVINCING_DEPTH
            && self.maze().map(Junctions::of).is_some_and(|junctions| junctions.reached() < junctions.opened)
    }

    pub fn is_carved(&self) -> bool {
        self.deepest >= CONVINCING_DEPTH && self.maze().is_some_and(|maze| maze.area() >= SMALLEST_CARVED)
    }
}

fn has_one_size(runs: &[Run<JunctionSize, Made>]) -> bool {
    let shape = |run: &Run<JunctionSize, Made>| run.answer.maze().map(Maze::size);
    runs.iter().any(|run| run.case != runs[0].case)
        && runs.iter().all(|run| shape(run).is_some() && shape(run) == shape(&runs[0]))
}

/// If it takes no notice of the size asked, that is charged once, and its mazes are judged at their own size.
pub fn judged_size(context: Context, runs: &[Run<JunctionSize, Made>], run: &Run<JunctionSize, Made>) -> JunctionSize {
    let ignores_size = context.binding.is_own_program() || context.binding.slots().len() < 2 || has_one_size(runs);
    match run.answer.maze() {
        Some(maze) if ignores_size => JunctionSize::of_grid((maze.rows().max(2), maze.cols().max(2))),
        _ => run.case,
    }
}

pub fn judge(context: Context, runs: &[Run<JunctionSize, Made>]) -> PartResult {
    let (who, credit) = (context.who, context.credit);
    let mut result =
        PartResult::of(runs.iter().map(|run| judge_one(who, judged_size(context, runs, run), &run.answer, credit)));
    if context.binding.is_own_program() {
        return result;
    }
    let slip = match runs.iter().find_map(|run| run.answer.source()) {
        Some(Source::List) => None,
        Some(Source::Output) => Some((Severity::Major, prints_instead(who, "the maze", "a list of rows"))),
        Some(Source::String) => Some((
            Severity::Minor,
            RETURN_FORM
                .says(format!("{who} returns a drawing, not a list of rows."))
                .versus("a list of rows", "a string")
                .in_answer(),
        )),
        None => match result.first_mistake() {
            Some(mistake) if runs[0].seen.ending.is_normal() => Some((Severity::Major, mistake.clone())),
            _ => None,
        },
    };
    let deaf = (has_one_size(runs) && context.binding.slots().len() >= 2).then(|| {
        let mistake =
            IGNORES_PARAMETERS.says(format!("{who} makes a maze of one size, whatever size it is asked for."));
        (
            Severity::Major,
            mistake.versus("the size asked for", "one size").at(context.function.map(|function| &function.at)),
        )
    });
    slip.into_iter().chain(deaf).for_each(|slip| result.slip(credit, INTERFACE, slip));
    result
}

/// `who` made a maze when asked for `size`.
fn judge_one(who: &str, size: JunctionSize, made: &Made, credit: Credit) -> CaseMarks {
    let mut case = CaseMarks::new(cases::junctions(size), &made.ending);
    let listed = match &made.found {
        Ok((listed, _)) => listed,
        Err(mistake) => return case.fail(&[GRID, REACHED, NO_LOOPS], mistake, "a maze", "no maze"),
    };
    let (grid, junctions) = (&listed.maze, Junctions::of(&listed.maze));
    case.actual = Some(DIGITS.draw(grid).to_string());
    let lines = DIGITS.draw(grid).lines();
    let shared_rows = (junctions.opened > 0
        && lines.len() > 2
        && lines.iter().all(|line| *line == lines[0])
        && junctions.standing > 0.0)
        .then(|| {
            SHARED_ROWS.says(format!("Every row of the grid from {who} is the same, as if they were all one list."))
        });
    let cause = |usual: Mistake| shared_rows.clone().unwrap_or(usual);
    match grid_fault(who, size, listed, &junctions, credit) {
        Some((share, mistake, expected, got)) => case.miss(GRID, share, cause(mistake), expected, got),
        None => case.pass(GRID),
    }

    // A grid of the wrong size is judged as it is, unless it is so small that reaching all of it shows nothing.
    let large_enough = (5.0 * junctions.all as f64 / size.area() as f64).min(1.0);
    let (reached, all) = (junctions.share_reached() * large_enough, junctions.all);
    let shortfall = cause(match junctions.reached() {
        _ if junctions.is_field() => {
            STRAY.says(format!("The grid from {who} is an open field, with hardly any walls."))
        }
        joined if joined == all => {
            GRID_SIZE.says(format!("The grid from {who} is too small to be the maze asked for."))
        }
        joined if joined < junctions.opened => unjoined(who, junctions.opened, joined),
        joined => UNREACHED.says(format!("The maze from {who} reaches {joined} of its {all} junctions.")),
    });
    let joined = if junctions.is_field() { "an open field".into() } else { format!("{} joined", junctions.reached()) };
    if reached < 1.0 {
        case.miss(REACHED, reached, shortfall.clone(), format!("all {all} junctions joined by halls"), &joined);
    } else {
        case.pass(REACHED);
    }

    let shown = (reached / ENOUGH_TO_JUDGE).min(1.0);
    match junctions.loops.len() {
        0 if shown < 1.0 => case.miss(NO_LOOPS, shown, shortfall, "a maze", joined),
        0 => case.pass(NO_LOOPS),
        loops => {
            let share = credit.partial * shown * (1.0 - loops as f64 / junctions.most_loops as f64);
            let message = format!("The maze from {who} has more than one way between some of its junctions.");
            let mistake = if shown < 1.0 { shortfall } else { cause(LOOPS.says(message)) };
            case.miss(
                NO_LOOPS,
                share,
                mistake,
                "no loops",
                if loops == 1 { "1 loop".into() } else { format!("{loops} loops") },
            );
        }
    }
    let wrong_at = junctions.strays.first().or(junctions.loops.first()).copied();
    let walk = match junctions.loops.first() {
        Some(&hall) if junctions.reached() == all => loop_through(grid, hall),
        _ if junctions.reached() == all => Vec::new(),
        _ => junctions.piece,
    };
    case.picture = Some(picture(grid, &walk, wrong_at));
    case
}

/// The worst thing wrong with the grid itself: the share that it keeps, and what was expected and what came.
fn grid_fault(
    who: &str,
    JunctionSize { width, height }: JunctionSize,
    Listed { plain, shape, .. }: &Listed,
    junctions: &Junctions,
    credit: Credit,
) -> Option<(f64, Mistake, String, String)> {
    let (rows, cols, slip) = (2 * height, 2 * width, credit.after_slip());
    if *shape != Shape::Even((rows, cols)) {
        let swapped = *shape == Shape::Even((cols, rows));
        let bordered = *shape == Shape::Even((rows + 1, cols + 1));
        let got =
            if let Shape::Even((rows, cols)) = shape { format!("{rows} rows of {cols}") } else { shape.to_string() };
        let how = if swapped { " Its width and height are swapped." } else { "" };
        let message = format!(
            "Asked for a width of {width} and a height of {height}, {who} gave {got}, and not {rows} rows of {cols}.{how}"
        );
        return Some((
            if swapped || bordered { slip } else { 0.0 },
            GRID_SIZE.says(message),
            format!("{rows} rows of {cols}"),
            got,
        ));
    }
    let (mistake, expected, got) = if !plain {
        let message = format!("The grid from {who} does not use the number 0 for walls and 1 for halls.");
        (GRID_VALUES.says(message), "0 and 1", "other values".into())
    } else if junctions.origin != Square(0, 0) {
        let message = format!("{who} started on an odd row or column, so the maze is open along one side.");
        (
            OFF_JUNCTIONS.says(message),
            "junctions on even rows and columns",
            format!("the first at {}", junctions.origin),
        )
    } else {
        let Square(row, col) = junctions.strays.first()?;
        let message = format!("{who} opened maze[{row}][{col}], which is neither a junction nor between two.");
        (STRAY.says(message), "a wall there", "a hall".into())
    };
    Some((slip, mistake, expected.into(), got))
}

/// Compares `first` with a second call in the same run and with a call in another run.
pub fn judge_variety(
    Context { who, credit, .. }: Context,
    size: JunctionSize,
    [first, second, other]: [&Made; 3],
) -> CaseMarks {
    let mut case = CaseMarks::new(format!("called again, {}", cases::junctions(size)), &second.ending);
    let alone = judge_one(who, size, first, credit);
    let again = judge_one(who, size, second, credit);
    let spoiled = again.earned(GRID) == 0.0 || again.earned(REACHED) < 0.1;
    // With no maze, or no walls left to choose between, sameness follows from a mistake that has been named.
    let earlier = if alone.earned(NO_LOOPS) < 0.2 { alone.mistake(NO_LOOPS).cloned() } else { None };
    if alone.passed() && judge_one(who, size, other, credit).passed() && spoiled {
        let message = format!("{who} makes a good maze the first time that it is called, but not the second.");
        case.miss(
            VARIES,
            0.0,
            LEFTOVERS.says(message),
            "another maze",
            second.maze().map_or("none", |_| "a broken one"),
        );
    } else if first.maze().is_some()
        && [second, other].iter().any(|made| made.maze().is_some_and(|grid| Some(grid) != first.maze()))
    {
        case.pass(VARIES);
    } else {
        let failure = [first, second, other].into_iter().find_map(|made| made.found.as_ref().err().cloned());
        let got = if failure.is_some() { "no maze" } else { "the same maze" };
        let same = || SAME_EVERY_TIME.says(format!("{who} gave the same maze three times running."));
        case.miss(VARIES, 0.0, earlier.or(failure).unwrap_or_else(same), "different mazes", got);
    }
    case
}

/// Lifts each verdict to what it earned with a working carver: wholly for the grid, and in part for the maze in it.
/// What is still lost is laid to the carver's mistake, so that the student reads of it once.
pub fn lift(
    result: &mut PartResult,
    helped: PartResult,
    maker: &str,
    carver: &str,
    fault: Option<&Mistake>,
    stand_in_share: f64,
) {
    let crash = result.cases.iter().map(|case| &case.ending).find(|ending| !ending.is_normal());
    let spoiled = SPOILED.says(format!(
        "{maker} calls {carver}, so the fault there spoils its mazes too{}. We also tried {maker} with a correct one, \
         and gave it credit for how it did.{}",
        crash.map_or(String::new(), |ending| format!(": in one test it {ending}")),
        if fault.is_some() { " What it still lost is counted under that fault." } else { "" }
    ));
    let mut still_lost = false;
    for (case, helped) in result.cases.iter_mut().zip(&helped.cases) {
        for verdict in &mut case.verdicts {
            let (Some(miss), Some(helped)) = (&mut verdict.miss, helped.verdict(&verdict.criterion)) else { continue };
            // Sameness is tested nowhere else, so it has not been charged already.
            if helped.share <= verdict.share || *miss.mistake.kind == SAME_EVERY_TIME {
                continue;
            }
            let kept = if verdict.criterion == GRID { 1.0 } else { stand_in_share };
            verdict.share = verdict.share.max(helped.share * kept);
            miss.mistake = match &helped.miss {
                Some(own) if verdict.share == helped.share => own.mistake.clone(),
                _ => fault.cloned().unwrap_or_else(|| spoiled.clone()),
            };
            still_lost |= verdict.share < helped.share;
        }
    }
    // What a crash hid, such as a grid that is never returned.
    let is_new = |mistake: &Mistake| result.charges.iter().all(|own| own.mistake.kind != mistake.kind);
    let hidden: Vec<_> = helped.charges.into_iter().filter(|charge| is_new(&charge.mistake)).collect();
    result.charges.extend(hidden);
    result.advice.extend(still_lost.then_some(spoiled));
}
