//! Judges what `recurseMaze` did to the grids that it was given. Each fault is laid to one criterion.

use super::cases::{Aim, BACK_STEP_COL, DIGITS, LONG_STEP_COL, Probe, Visit, is_junction};
use super::grids::picture;
use super::make_marks::{CONVINCING_DEPTH, Made};
use super::mistakes::*;
use crate::engine::bind::Binding;
use crate::engine::feedback::{LOOPS, Mistake, MistakeKind, of_ending, raised};
use crate::engine::invoke::slots::STEP_COL;
use crate::engine::score::{CaseMarks, INTERFACE, PartResult};
use crate::engine::task::{Context, Run};
use crate::maze::{Junctions, Maze, Square};
use crate::runtime::Termination;

pub const BOUNDS: &str = "bounds";
pub const VISITED: &str = "visited";
pub const CARVES: &str = "carves";
pub const FILLS: &str = "fills";
const RECURSES: &str = "recurses";
pub const CHECKS: &[(&str, &str)] = &[
    (INTERFACE, "name and parameters"),
    (BOUNDS, "stops at the edges of the grid"),
    (VISITED, "leaves visited junctions alone"),
    (CARVES, "opens each junction and the hall to it"),
    (FILLS, "goes on to every junction"),
    (RECURSES, "uses recursion"),
];
const ALL: [&str; 5] = [BOUNDS, VISITED, CARVES, FILLS, RECURSES];

/// What its other merits keep, if it opens no hall between any two junctions.
const WITHOUT_HALLS: f64 = 0.5;

pub const LEFT_ALONE: &str = "it returns, and the grid is as it was";

pub enum Carved {
    /// A grid of ours.
    Given(Box<Probed>),
    /// The maze that it makes for its own program, where it cannot be given one.
    Own(Box<Made>),
}

/// One call, and the grid as it was left, even by a crash.
pub struct CallResult {
    pub visit: Visit,
    pub after: Maze,
    pub ending: Termination,
    pub deepest: u64,
}

pub struct Probed {
    pub probe: Probe,
    pub outcome: CallResult,
    /// For an edge, the step onto the last junction before it.
    pub inside: Option<CallResult>,
}

impl CallResult {
    pub fn changed(&self) -> Vec<Square> {
        self.after.squares().filter(|&square| self.after.is_open(square) != self.visit.grid.is_open(square)).collect()
    }

    fn did_nothing(&self) -> bool {
        self.ending.is_normal() && self.changed().is_empty()
    }

    /// It stopped, having opened at most the way in.
    fn went_no_further_than_hall(&self) -> bool {
        self.ending.is_normal() && self.changed().into_iter().all(|square| Some(square) == self.visit.hall())
    }

    fn changes(&self) -> String {
        match &self.changed()[..] {
            [] => "changed nothing".into(),
            changed => format!("changed {}", listed(changed)),
        }
    }

    /// What happened, to follow the function's name.
    fn deed(&self) -> String {
        if self.ending.is_normal() { self.changes() } else { self.ending.to_string() }
    }

    fn called(&self) -> String {
        let Visit { x, y, heading: (dirx, diry), grid } = &self.visit;
        format!(
            "Called with x = {x}, y = {y}, dirx = {dirx} and diry = {diry} on a grid of {} rows of {}",
            grid.rows(),
            grid.cols()
        )
    }
}

fn listed(squares: &[Square]) -> String {
    let named: Vec<_> = squares.iter().take(2).map(|Square(row, col)| format!("maze[{row}][{col}]")).collect();
    if squares.len() > 2 { format!("{} and {} more", named.join(", "), squares.len() - 2) } else { named.join(" and ") }
}

/// What the cases show together, which decides where each one's fault belongs.
struct Judge<'a> {
    name: &'a str,
    /// Whether it is told the way that it came, and so can open the hall behind it.
    has_heading: bool,
    revisits: bool,
    opens_hall_first: bool,
    /// Whether it marks the junction that it is on. If not, it cannot know a visited one.
    marks_junctions: bool,
}

/// Whether it is told the way that it came.
pub fn has_heading(binding: &Binding) -> bool {
    binding.slots().iter().any(|slot| [STEP_COL, LONG_STEP_COL, BACK_STEP_COL].contains(slot))
}

/// Whether it carves as it should, by recursion or not.
pub fn is_sound(result: &PartResult) -> bool {
    ALL.into_iter().all(|criterion| criterion == RECURSES || result.earned(criterion) >= 1.0)
}

pub fn judge(context: Context, runs: &[Run<Probe, Carved>]) -> PartResult {
    let (mut own, mut given) = (Vec::new(), Vec::new());
    for run in runs {
        match &run.answer {
            Carved::Own(made) => own.push(judge_own(made)),
            Carved::Given(probed) => given.push(&**probed),
        }
    }
    if given.is_empty() { PartResult::of(own) } else { judge_given(context.who, has_heading(context.binding), &given) }
}

fn judge_given(name: &str, has_heading: bool, all: &[&Probed]) -> PartResult {
    let outcomes = |wanted: fn(Aim) -> bool| {
        all.iter().filter(move |probed| wanted(probed.probe.aim)).map(|probed| &probed.outcome)
    };
    let (visits, fills) = (|| outcomes(|aim| aim == Aim::Visited), || outcomes(Aim::is_fill));
    let fresh = || outcomes(|aim| aim.is_fill() || matches!(aim, Aim::Step(_)));
    if let Some(fill) = fills().next()
        && fresh().all(|outcome| outcome.changed().is_empty())
    {
        return idle(name, all, fill);
    }
    let revisits = visits().any(|outcome| !outcome.did_nothing());
    // On a first call the hall behind a junction is the junction itself, which proves nothing.
    let marks_own = |outcome: &CallResult| {
        outcome.changed().into_iter().any(|square| is_junction(square) && Some(square) != outcome.visit.hall())
    };
    let judge = Judge {
        name,
        has_heading,
        revisits,
        opens_hall_first: revisits && visits().all(CallResult::went_no_further_than_hall),
        marks_junctions: fresh().any(marks_own),
    };
    let one = |Probed { probe, outcome, inside }: &&Probed| {
        let mut case = CaseMarks::new(probe.title(), &outcome.ending);
        match probe.aim {
            Aim::Edge(_) => judge.edge(&mut case, outcome, inside.as_ref()),
            Aim::Visited => judge.visited(&mut case, outcome),
            Aim::Step(_) => judge.step(&mut case, outcome),
            Aim::Fill | Aim::Branches => judge.fill(&mut case, outcome),
        }
        case
    };
    let mut result = PartResult::of(all.iter().map(one));
    // A wrong step spoils every fill too, and is one mistake.
    let verdicts = result.cases.iter_mut().flat_map(|case| &mut case.verdicts);
    let mut misses = verdicts.filter(|verdict| verdict.criterion == CARVES).filter_map(|verdict| verdict.miss.as_mut());
    if let Some(first) = misses.next() {
        misses.for_each(|miss| miss.mistake = first.mistake.clone());
    }
    // Of the edges that it ran past, one where it crashed says the most.
    let crashed = result.cases.iter().filter(|case| !case.ending.is_normal());
    let crash = crashed.flat_map(CaseMarks::mistakes).find(|mistake| *mistake.kind == OUT_OF_BOUNDS).cloned();
    if let Some(crash) = crash {
        result
            .mistakes_mut()
            .filter(|mistake| *mistake.kind == OUT_OF_BOUNDS)
            .for_each(|mistake| *mistake = crash.clone());
    }
    let recursed = |outcome: &CallResult| {
        let opened = outcome.changed().into_iter().filter(|&square| is_junction(square)).count() as u64;
        outcome.deepest >= opened.clamp(2, CONVINCING_DEPTH)
    };
    // Stopping at an edge or a visited junction is easy for a function that makes no maze anywhere.
    let joins_none =
        |outcome: &CallResult| outcome.ending.is_normal() && outcome.changed().into_iter().all(is_junction);
    if fills().all(joins_none)
        && let Some(mistake) = result.first_mistake().cloned()
    {
        [BOUNDS, VISITED, FILLS]
            .into_iter()
            .for_each(|criterion| result.charge(criterion, WITHOUT_HALLS, mistake.clone()));
    }
    if !fills().any(recursed) {
        let crash = fills().find_map(|outcome| of_ending(name, &outcome.ending));
        let message = format!("In no test did {name} go on from one junction to the next by recursion.");
        let mistake = crash.unwrap_or_else(|| NOT_RECURSIVE.says(message));
        for (case, _) in result.cases.iter_mut().zip(all).filter(|(_, probed)| probed.probe.aim.is_fill()) {
            case.miss(RECURSES, 0.0, mistake.clone(), "a call for each junction", "no such calls");
        }
    }
    result
}

/// Doing nothing is right outside the grid and on a visited junction, but earns nothing unless it can also do something.
fn idle(name: &str, all: &[&Probed], fill: &CallResult) -> PartResult {
    let unchanged = || NO_CARVING.says(format!("{}, {name} changed nothing.", fill.called()));
    let mistake = of_ending(name, &fill.ending).unwrap_or_else(unchanged);
    let case = |probed: &&Probed| {
        CaseMarks::new(probed.probe.title(), &probed.outcome.ending).fail(
            &ALL,
            &mistake,
            "halls carved in some grid",
            "every grid as it was",
        )
    };
    let mut result = PartResult::of(all.iter().map(case));
    // With no crash to show for it, it cannot be told from a stub.
    if fill.ending.is_normal() {
        result.charge(INTERFACE, 0.0, mistake);
        result.flags.push(format!("{name} changes no grid that it is given."));
    }
    result
}

fn judge_own(made: &Made) -> CaseMarks {
    let mut case = CaseMarks::new("the program's own maze", &Termination::Returned);
    let carved = made.maze().filter(|_| made.deepest >= CONVINCING_DEPTH).map(|maze| (maze, Junctions::of(maze)));
    let Some((maze, found)) = carved.filter(|(_, found)| found.share_reached() >= 0.25) else {
        return case.fail(&ALL, &NO_CARVING.says("No maze was seen to be carved by recursion."), "a maze", "none");
    };
    case.picture = Some(picture(maze, &found.piece, found.strays.first().or(found.loops.first()).copied()));
    let (reached, all) = (found.reached(), found.all);
    if reached < all {
        let mistake = UNREACHED.says(format!("The program's maze reaches {reached} of its {all} junctions."));
        case.miss(FILLS, found.share_reached(), mistake, format!("{all} joined"), format!("{reached} joined"));
    }
    if !found.loops.is_empty() {
        case.miss(VISITED, 0.0, LOOPS.says("The program's maze has loops."), "no loops", "loops");
    }
    if !found.strays.is_empty() {
        let mistake = STRAY.says("The program's maze is open where there is neither a junction nor a hall.");
        case.miss(BOUNDS, 0.0, mistake, "a wall there", "a hall");
    }
    ALL.into_iter().for_each(|criterion| {
        if case.verdict(criterion).is_none() {
            case.pass(criterion)
        }
    });
    case
}

impl Judge<'_> {
    /// `place` says where the call was made, and `deed` what came of it.
    fn says(&self, kind: &'static MistakeKind, outcome: &CallResult, place: &str, deed: &str) -> Mistake {
        kind.says(format!("{}, {place}, {} {deed}.", outcome.called(), self.name)).at(outcome.ending.at())
    }

    fn edge(&self, case: &mut CaseMarks, outside: &CallResult, inside: Option<&CallResult>) {
        let stopped = |outcome: &CallResult| {
            outcome.did_nothing() || (self.opens_hall_first && outcome.went_no_further_than_hall())
        };
        // A crash of another kind, before anything was touched, is not about the edge.
        let unrelated = outside.changed().is_empty()
            && matches!(&outside.ending, Termination::Raised { error, .. } if error != "IndexError" && error != "RecursionError");
        if !stopped(outside) && !unrelated {
            let mistake = self.says(&OUT_OF_BOUNDS, outside, "which is outside it", &outside.deed());
            case.miss(BOUNDS, 0.0, mistake, LEFT_ALONE, format!("it {}", outside.deed()));
        } else if let Some(inside) = inside.filter(|inside| self.has_heading && self.marks_junctions && stopped(inside))
        {
            let mistake = self.says(&INSIDE_BOUNDS, inside, "at a new junction just inside the edge", &inside.deed());
            case.miss(BOUNDS, 0.0, mistake, "the junction is opened", "it is still a wall");
        } else {
            case.pass(BOUNDS);
        }
    }

    fn visited(&self, case: &mut CaseMarks, outcome: &CallResult) {
        if outcome.did_nothing() {
            return case.pass(VISITED);
        }
        let mistake = self.says(&REVISITS, outcome, "at a junction that was already open", &outcome.deed());
        case.miss(VISITED, 0.0, mistake, LEFT_ALONE, format!("it {}", outcome.deed()));
    }

    fn step(&self, case: &mut CaseMarks, outcome: &CallResult) {
        let (Some(junction), Some(hall), true) = (outcome.visit.junction(), outcome.visit.hall(), self.has_heading)
        else {
            return;
        };
        let changed = outcome.changed();
        let right = [junction, hall].iter().filter(|square| changed.contains(square)).count();
        // Halls to visited junctions are the other criterion's business.
        let excused = |square: &Square| self.revisits && (square.0 + square.1) % 2 == 1;
        let extra = changed.iter().any(|square| ![junction, hall].contains(square) && !excused(square));
        if right == 2 && !extra {
            return case.pass(CARVES);
        }
        let crash = if right < 2 && !raised(&outcome.ending, "RecursionError") {
            of_ending(self.name, &outcome.ending)
        } else {
            None
        };
        let place = "at a new junction whose neighbours had all been visited";
        let kind = if right == 2 { &STRAY } else { &WRONG_SQUARES };
        let deed = format!("{}. It should change only {}", outcome.changes(), listed(&[hall, junction]));
        let mistake = crash.unwrap_or_else(|| self.says(kind, outcome, place, &deed));
        let mut expected = outcome.visit.grid.clone();
        [junction, hall].into_iter().for_each(|square| expected.set_open(square, true));
        (case.expected, case.actual) =
            (Some(DIGITS.draw(&expected).to_string()), Some(DIGITS.draw(&outcome.after).to_string()));
        let share = if right == 2 { 0.25 } else { right as f64 / 4.0 };
        let wanted = format!("it changes {}", listed(&[hall, junction]));
        case.miss(CARVES, share, mistake, wanted, format!("it {}", outcome.changes()));
    }

    fn fill(&self, case: &mut CaseMarks, outcome: &CallResult) {
        let name = self.name;
        let (before, changed) = (&outcome.visit.grid, outcome.changed());
        let waiting: Vec<Square> =
            before.squares().filter(|&square| is_junction(square) && !before.is_open(square)).collect();
        let came_to = |junction: &&Square| {
            changed.contains(junction)
                || (!self.marks_junctions && junction.neighbours().any(|hall| changed.contains(&hall)))
        };
        let (reached, all) = (waiting.iter().filter(came_to).count(), waiting.len());
        case.actual = Some(DIGITS.draw(&outcome.after).to_string());

        // Without a test for visited junctions the walk never ends, and how far it got is luck.
        let runaway = raised(&outcome.ending, "RecursionError") && (self.revisits || !self.marks_junctions);
        let crash = if runaway { None } else { of_ending(self.name, &outcome.ending) };
        let wandered = runaway && reached >= 4;
        if !wandered && (reached < all || crash.is_some()) {
            let message =
                format!("Started in the middle of {all} unvisited junctions, {name} came to {reached} of them.");
            let share =
                (reached.saturating_sub(1) as f64 / (all - 1) as f64).min(if crash.is_some() { 0.5 } else { 1.0 });
            let mistake = crash.unwrap_or_else(|| UNREACHED.says(message));
            case.miss(FILLS, share, mistake, format!("all {all} junctions opened"), format!("{reached} opened"));
            case.picture = Some(picture(&outcome.after, &changed, None));
        } else {
            case.pass(FILLS);
        }
        self.halls(case, outcome, waiting.iter().filter(|junction| changed.contains(junction)).count());
    }

    /// Whether a fill that opened `opened` junctions put the right halls between them.
    fn halls(&self, case: &mut CaseMarks, outcome: &CallResult, opened: usize) {
        let name = self.name;
        let junctions = Junctions::from(&outcome.after, Square(0, 0));
        if let Some(&stray) = junctions.strays.iter().find(|_| !self.revisits || junctions.standing < 1.0) {
            let message = format!("{name} opened {}, which is neither a junction nor between two.", listed(&[stray]));
            case.miss(CARVES, 0.0, STRAY.says(message), "a wall there", "a hall");
            case.picture = Some(picture(&outcome.after, &[], Some(stray)));
        } else if junctions.reached() < opened {
            let joined = junctions.reached();
            let (mistake, share) = (unjoined(name, opened, joined), joined as f64 / opened as f64);
            case.miss(CARVES, share, mistake, format!("{opened} joined"), format!("{joined} joined"));
            case.picture = Some(picture(&outcome.after, &junctions.piece, None));
        } else if let Some(&hall) = junctions.loops.first()
            && !self.revisits
        {
            let message = format!("{name} opened {}, which makes a second way to a junction.", listed(&[hall]));
            case.miss(CARVES, 0.5, LOOPS.says(message), "no loops", "a loop");
            case.picture = Some(picture(&outcome.after, &[], Some(hall)));
        } else if opened > 1 || !self.has_heading {
            case.pass(CARVES);
        }
    }
}
