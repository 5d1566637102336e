//! How far a whole program got. What it shows says what went wrong, and is believed as far as its trace bears it out.

use std::collections::HashSet;

use super::cross_case_signals::{CrossCaseSignals, Searched};
use super::follow::{Diagnosis, follow};
use super::path_run::PathRun;
use super::progress;
use super::progress::{SHORTEST_NEAR_MISS, Shortfall, ignoring_the_maze};
use crate::engine::feedback::*;
use crate::engine::program::mistakes::{FALSE_NO_PATH, NO_ANSWER};
use crate::engine::read::output::UNMARKED;
use crate::engine::read::path::Shown;
use crate::engine::task::{Context, Run};
use crate::engine::trace::Walk;
use crate::maze::{Maze, Square, breadth_first};
use crate::text::plain::clip;
use crate::types::Picture;

const NEARLY_ALL: f64 = 0.8;

/// For each run, what keeps it from a right path.
pub fn shortfalls(
    context: Context,
    runs: &[PathRun],
    all: &[Searched],
    usual: &CrossCaseSignals,
) -> Vec<Option<Shortfall>> {
    let who = context.who;
    let solvable = all.iter().filter(|searched| searched.puzzle.has_path());
    let mostly_solves = solvable.clone().filter(|searched| searched.shows_right_path()).count() * 2 > solvable.count();
    let is_followed = all.iter().any(|searched| usual.walk(searched).squares.len() > SHORTEST_NEAR_MISS);
    let blanket = (!mostly_solves && marks_everything(runs))
        .then(|| NO_WALK.says(format!("{who} marks all or nearly all open squares, whatever the maze.")));
    let of_run = |(index, (run, searched))| match &blanket {
        Some(mistake) => Some(Shortfall::whole(searched, mistake.clone())),
        None => shortfall(run, searched, usual, who, &context.case_id(index), is_followed),
    };
    runs.iter().zip(all).enumerate().map(of_run).collect()
}

/// Whether it marks nearly every open square, as path or as tried, in a way that no search would.
///
/// A search may come to nearly all that it can reach, but never to squares that are walled off. Where no maze has any
/// of those, only marking every square of every maze tells.
fn marks_everything(runs: &[PathRun]) -> bool {
    let (mut marks_walled_off, mut leaves_none) = (false, runs.len() > 1);
    for run in runs {
        let maze = &run.case.maze;
        let marked: HashSet<Square> = marked_squares(run).collect();
        let between_ends = || maze.open_squares().filter(|square| *square != maze.start && !maze.is_goal(*square));
        leaves_none &= between_ends().all(|square| marked.contains(&square));
        if marked.is_empty() {
            continue;
        }
        let reachable: HashSet<Square> = breadth_first(&maze.without_goals()).visited.into_iter().collect();
        let (near, walled_off): (Vec<Square>, Vec<Square>) =
            between_ends().partition(|square| reachable.contains(square));
        let is_covered = |squares: &[Square]| {
            squares.iter().filter(|square| marked.contains(square)).count() as f64 >= NEARLY_ALL * squares.len() as f64
        };
        if !is_covered(&near) || !is_covered(&walled_off) {
            return false;
        }
        marks_walled_off |= maze.is_open(maze.start) && walled_off.len() > 1;
    }
    marks_walled_off || leaves_none
}

fn marked_squares(run: &PathRun) -> impl Iterator<Item = Square> {
    let path = if let Shown::Marked(marks) = &run.answer.shown { &marks[..] } else { &[] };
    path.iter().chain(&run.answer.tried).copied()
}

/// Why a run that holds no answer has none. `wanted` is such as "a maze".
pub fn unanswered<C, A>(subject: &str, run: &Run<C, A>, wanted: &str) -> Mistake {
    of_ending(subject, run.ending()).unwrap_or_else(|| {
        let last = run.output().lines().map(str::trim).rfind(|line| !line.is_empty());
        let got = last.map_or("nothing".into(), |line| format!("{:?}", clip(line, 80)));
        let what = match (run.located.as_ref().and_then(|located| located.unwritten.as_ref()), last) {
            (Some(file), Some(_)) => format!("did not write {file}. The last line that it printed was {got}"),
            (_, Some(_)) => format!("gave nothing that could be read as {wanted}. Its last line was {got}"),
            (_, None) => "ended without printing or writing anything".into(),
        };
        NO_ANSWER.says(format!("{subject} {what}.")).versus(wanted, got)
    })
}

/// `is_followed` says whether the program's walk shows in its traces at all. If not, what it prints is all there is.
fn shortfall(
    run: &PathRun,
    searched: &Searched,
    usual: &CrossCaseSignals,
    who: &str,
    case: &str,
    is_followed: bool,
) -> Option<Shortfall> {
    if let Some(short) = ignoring_the_maze(searched, usual, who) {
        return Some(short);
    }
    let (puzzle, subject) = (searched.puzzle, format!("On maze {case}, {who}"));
    let (maze, goal) = (&puzzle.maze, &puzzle.goal_name);
    let marks = if let Shown::Marked(marks) = &run.answer.shown { &marks[..] } else { &[] };
    let mut walk = joined(maze, marks.iter().chain(&run.answer.tried), maze.start);
    if is_followed && searched.path.is_none() && marks.is_empty() && !run.ending().is_normal() {
        return progress::shortfall(searched, usual, who, case);
    }
    let (mistake, wrong_at) = match searched.path.as_ref().map(|path| follow(path, maze)) {
        Some(shown) if shown.is_right => return None,
        Some(shown) => {
            let last = shown.squares.last().copied();
            let is_telling = puzzle.search.path.len() > SHORTEST_NEAR_MISS || shown.keeps_dead_ends;
            let diagnosis = shown.diagnose(maze, if is_telling { shown.near_miss } else { None });
            let is_found = diagnosis.shows_goal_was_found() && puzzle.has_path();
            walk = if is_found { puzzle.search.path.clone() } else { shown.squares.clone() };
            let how = match diagnosis {
                Diagnosis::NearMiss(how) => how.into(),
                Diagnosis::KeepsDeadEnds => format!("keeps its dead ends: it {}", shown.flaw(maze)),
                Diagnosis::ThroughWall | Diagnosis::Illegal => shown.flaw(maze),
                Diagnosis::PassesGoal => format!("goes on past {goal}, and {}", shown.flaw(maze)),
                Diagnosis::StopsShort => format!("{}, short of {goal}", shown.flaw(maze)),
            };
            (diagnosis.kind().says(format!("{subject} showed a path that {how}.")), last)
        }
        None if !marks.is_empty() => {
            let found = wrong_marks(marks, maze, &subject, goal);
            // A path that is traced back from the goal may be the part that is right.
            let from_goal =
                marks.iter().any(|mark| maze.is_move(*mark, puzzle.goal())) && !walk.contains(&puzzle.goal());
            if from_goal && puzzle.has_path() && walk.len() == 1 {
                walk.extend(joined(maze, marks.iter(), puzzle.goal()));
            }
            found
        }
        None if run.answer.shown == Shown::NoPath => {
            let message = format!("{subject} said that there is no path, and there is one.");
            walk = if is_followed { usual.walk(searched).squares } else { walk };
            (FALSE_NO_PATH.says(message), if walk.len() > 1 { walk.last().copied() } else { None })
        }
        None if run.answer.text == UNMARKED && run.ending().is_normal() => {
            (NO_ANSWER.says(format!("{subject} showed {UNMARKED}.")), None)
        }
        None => (unanswered(&subject, run, "a path"), None),
    };
    let mut traced = Walk::of(vec![maze.start]);
    if is_followed && !searched.touches().is_empty() {
        let sighted: HashSet<Square> = usual.tracer.sighted(searched.touches(), maze).into_iter().collect();
        traced = usual.walk(searched);
        walk.retain(|square| sighted.contains(square) || traced.reaches(*square) || maze.is_goal(*square));
        let is_one_piece = traced.squares[0] == maze.start;
        walk = if is_one_piece && traced.squares.len() > walk.len() && searched.path.is_none() {
            traced.squares.clone()
        } else {
            walk
        };
    }
    let is_shown_found = joined(maze, walk.iter(), maze.start).contains(&puzzle.goal()) && walk.len() > 1;
    let found_goal = puzzle.has_path() && (is_shown_found || traced.solves(maze));
    let progress = if found_goal {
        1.0
    } else {
        Walk::of(walk.clone()).progress(&puzzle.search).max(traced.progress(&puzzle.search))
    };
    let lines = searched.trace.and_then(|trace| usual.tracer.lines(trace, &walk));
    Some(Shortfall { found_goal, progress, picture: Picture { lines, ..puzzle.picture(walk, wrong_at) }, mistake })
}

/// The open squares among `marks` that legal moves join to `first`, depth first. A goal need not be marked.
pub fn joined<'a>(maze: &'a Maze, marks: impl Iterator<Item = &'a Square>, first: Square) -> Vec<Square> {
    let mut left: HashSet<Square> = marks.chain(&maze.goals).copied().chain([first]).collect();
    let (mut walk, mut pending) = (Vec::new(), vec![first]);
    while let Some(square) = pending.pop() {
        if left.remove(&square) {
            walk.push(square);
            if maze.is_open(square) {
                pending.extend(maze.exits(square));
            }
        }
    }
    walk
}

/// What is wrong with marks that are no one path.
fn wrong_marks(marks: &[Square], maze: &Maze, subject: &str, goal: &str) -> (Mistake, Option<Square>) {
    let walk = joined(maze, marks.iter(), maze.start);
    let reached: HashSet<&Square> = walk.iter().collect();
    let is_end = |square: &Square| *square == maze.start || maze.is_goal(*square);
    let is_dead_end =
        |square: &&Square| !is_end(square) && square.neighbours().filter(|near| reached.contains(near)).count() < 2;
    let apart = marks.iter().find(|mark| !reached.contains(mark));
    let (kind, what, at) = match (marks.iter().find(|mark| !maze.is_open(**mark)), apart) {
        (Some(wall), _) => (&THROUGH_WALL, format!("marked the wall at {wall} as part of its path"), Some(wall)),
        (_, apart) if !walk.iter().any(|square| maze.is_goal(*square)) => {
            let last = &walk[walk.len() - 1];
            match apart {
                Some(next) => (
                    &WRONG_PATH,
                    format!("left a gap: its marks from the start end at {last}, and do not join those such as {next}"),
                    Some(last),
                ),
                None => (
                    &STOPS_EARLY,
                    format!("marked a way from the start that ends at {last}, short of {goal}"),
                    Some(last),
                ),
            }
        }
        (_, Some(stray)) => {
            (&WRONG_PATH, format!("marked a way to {goal}, and also {stray}, which is not joined to it"), Some(stray))
        }
        _ => match walk.iter().find(is_dead_end) {
            Some(end) => (
                &KEEPS_DEAD_ENDS,
                format!("reached {goal}, but also marked dead ends, such as the one at {end}"),
                Some(end),
            ),
            None => (
                &KEEPS_DEAD_ENDS,
                format!("reached {goal}, but marked more squares than any one path goes through"),
                None,
            ),
        },
    };
    (kind.says(format!("{subject} {what}.")), at.copied())
}
