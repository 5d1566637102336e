//! How far one search got, and in plain words what stopped it.

use std::collections::HashSet;

use super::cross_case_signals::{CrossCaseSignals, Searched};
use super::follow::{Diagnosis, Fault, Followed, follow};
use crate::engine::cases::Puzzle;
use crate::engine::feedback::*;
use crate::engine::score::PartResult;
use crate::engine::task::Context;
use crate::engine::trace::{Tracer, Walk};
use crate::maze::{Moves, Square};
use crate::runtime::Touch;
use crate::types::Picture;

/// A short path is too easily one move from the right one by chance.
pub const SHORTEST_NEAR_MISS: usize = 5;
/// A search that keeps track looks at a square once from each side. This many times that is going round.
const REVISITS: usize = 3;

/// A case that did not end with a right path.
pub struct Shortfall {
    /// It reached the goal, and stopped there.
    pub found_goal: bool,
    /// From 0 to 1.
    pub progress: f64,
    pub picture: Picture,
    pub mistake: Mistake,
}

impl Shortfall {
    /// For what is no search at all.
    pub fn whole(searched: &Searched, mistake: Mistake) -> Shortfall {
        Shortfall { found_goal: false, progress: 0.0, picture: searched.puzzle.picture(Vec::new(), None), mistake }
    }
}

/// An answer that ignores the maze earns nothing, even where it happens to fit.
pub fn ignoring_the_maze(searched: &Searched, usual: &CrossCaseSignals, who: &str) -> Option<Shortfall> {
    let mistake = match (usual.constant, usual.ignores_walls) {
        (true, _) => CONSTANT.says(format!("{who} gives the same answer whatever the maze.")).in_answer(),
        (_, true) => {
            NO_WALK.says(format!("{who} goes straight on whatever walls are in the way, so it does not search."))
        }
        _ => return None,
    };
    Some(Shortfall::whole(searched, mistake))
}

/// None if the path is right. `who` is the function, and `case` the case's id.
pub fn shortfall(searched: &Searched, usual: &CrossCaseSignals, who: &str, case: &str) -> Option<Shortfall> {
    let Puzzle { maze, search, goal_name: goal, .. } = searched.puzzle;
    if let Some(short) = ignoring_the_maze(searched, usual, who) {
        return Some(short);
    }
    let shown = searched.path.as_ref().map(|path| follow(path, maze));
    let is_right = shown.as_ref().is_some_and(|shown| shown.is_right);
    if is_right && !usual.unproven {
        return None;
    }
    let mut walk = usual.walk(searched);
    // A search need not touch the goal to know that it has come there.
    let comes_to_goal =
        |shown: &Followed| matches!(shown.squares[..], [_, .., before_goal, _] if walk.reaches(before_goal));
    if is_right && (walk.solves(maze) || shown.as_ref().is_some_and(comes_to_goal)) {
        return None;
    }
    if let Some(shown) = shown.as_ref()
        && !usual.unproven
    {
        let proves_path = shown.near_miss.is_some() && search.path.len() > SHORTEST_NEAR_MISS;
        let legal = if shown.fault.is_none() { &shown.squares[..] } else { &[] };
        let evidence = if proves_path { &search.path[..] } else { legal };
        let unseen: Vec<Square> = evidence.iter().filter(|square| !walk.reaches(**square)).copied().collect();
        walk.squares.extend(unseen);
    }
    // Where the start is the goal, standing there shows nothing.
    let (reached_goal, subject) = (walk.solves(maze) && search.path.len() > 1, format!("On maze {case}, {who}"));
    // A search that looks at every square may still have stopped its path at the goal.
    let ends_at_goal = searched.ending.is_normal() && shown.as_ref().is_some_and(|shown| shown.near_miss.is_some());
    let found_goal = reached_goal && (ends_at_goal || !walk.goes_past(maze));
    let (mistake, wrong_at) = match (strayed(searched, usual, shown.as_ref(), &subject), reached_goal, found_goal) {
        (Some(found), ..) => found,
        (_, true, true) => after_goal(searched, shown.as_ref(), &format!("{subject} reached {goal}")),
        (_, true, false) => (past_goal(searched, &subject), Some(searched.puzzle.goal())),
        _ => before_goal(searched, shown.as_ref(), &walk, usual.backtracks, who, &subject),
    };
    let progress = if reached_goal { 1.0 } else { walk.progress(search) };
    let lines = searched.trace.and_then(|trace| usual.tracer.lines(trace, &walk.squares));
    let picture = Picture { lines, ..searched.puzzle.picture(walk.squares, wrong_at) };
    Some(Shortfall { found_goal, progress, picture, mistake })
}

/// A walk that was not seen is never drawn as one that went nowhere. If none was seen in code that does search, or that
/// never got to say what it found, a person should look.
pub fn note_unseen_walks(context: Context, main: &str, all: &[Searched], tracer: &Tracer, result: &mut PartResult) {
    let (mut unseen, mut has_seen, mut solves_one) = (Vec::new(), context.is_reported, false);
    for (searched, marks) in all.iter().zip(&mut result.cases) {
        let is_empty = |picture: &mut Picture| picture.walk.0.len() <= 1 && picture.wrong_at.is_none();
        let went_nowhere = marks.picture.take_if(is_empty).is_some();
        let is_long = searched.puzzle.search.path.len() > SHORTEST_NEAR_MISS;
        let is_at_start = |touch: &Touch| tracer.square_of(touch) == Some(searched.puzzle.maze.start);
        has_seen |= marks.picture.is_some() || tracer.steps(searched.touches()).any(is_at_start);
        solves_one |= is_long && marks.earned(main) >= 1.0;
        unseen.extend((went_nowhere && is_long && searched.trace.is_some()).then_some(searched.ending));
    }
    let (who, may_search) = (context.who, solves_one && unseen.len() > 1 || unseen.iter().any(|end| !end.is_normal()));
    if all.iter().any(|searched| searched.trace.is_some_and(|trace| trace.is_unavailable)) {
        result.flags.push(format!(
            "{who} could not be built with its squares recorded, so it was marked on its answers alone."
        ));
    } else if may_search && !has_seen {
        result.flags.push(format!(
            "No walk could be followed in {who}, so the cases that it failed earn nothing for how far they got."
        ));
    }
}

/// A mistake, and the square where it shows.
type Cause = (Mistake, Option<Square>);

/// The two faults that only a search which can turn back has: going off the edge, and going round.
fn strayed(searched: &Searched, usual: &CrossCaseSignals, shown: Option<&Followed>, subject: &str) -> Option<Cause> {
    let (maze, ending) = (&searched.puzzle.maze, searched.ending);
    let steps = usual.tracer.steps(searched.touches()).filter(|_| maze.moves != Moves::Two);
    let ended = of_ending("In the end it", ending).map_or(String::new(), |ended| format!(" {}", ended.message));
    let wraps = searched.language.counts_from_end() && !maze.in_cells;
    let off_edge =
        |depth: i16| steps.clone().find(|touch| wraps && !touch.paired && touch.row.min(touch.col) <= -depth);
    let line_of = |touch: &Touch| searched.trace?.sites.get(&touch.site);
    if let Some((shown, Fault::Outside((row, col)))) = shown.and_then(|shown| Some((shown, shown.fault?)))
        && wraps
        && row.min(col) == -1
        // A driver's reports show whether the search itself went there.
        && (off_edge(1).is_some() || searched.trace.is_none_or(|trace| trace.visits.is_empty()))
    {
        let message =
            format!("{subject} gave a path that {}. Python reads index -1 as the far edge.", shown.flaw(maze));
        return Some((
            WRAPS_ROUND.says(message).at(off_edge(1).and_then(line_of)).in_answer(),
            shown.squares.last().copied(),
        ));
    }
    // Looking at index -1 may be harmless. Looking at -2 is done from there.
    if let Some((first, further)) = off_edge(1).zip(off_edge(2)) {
        let message = format!(
            "{subject} went off the edge of the maze, and read row {}, column {}. Python counts a negative index from the far edge.{ended}",
            further.row, further.col
        );
        let edge = Square::at((first.row.max(0).into(), first.col.max(0).into()));
        return Some((WRAPS_ROUND.says(message).at(line_of(first)), edge));
    }
    let ways = maze.moves.steps().len();
    let again = steps.filter(|touch| touch.times as usize >= REVISITS * ways);
    let squares: HashSet<Square> = again.clone().filter_map(|touch| usual.tracer.square_of(touch)).collect();
    // A loop that never moves on looks at one square and those round it.
    let stands_still =
        |centre: &Square| squares.iter().all(|square| square == centre || maze.is_move(*centre, *square));
    let moves_about =
        !squares.iter().flat_map(|square| square.neighbours().chain([*square])).any(|centre| stands_still(&centre));
    let goes_round = match searched.language.ran_out_of_stack(ending) {
        true => squares.iter().filter(|square| maze.is_open(**square)).count() > 1,
        false => ending.is_endless() && moves_about,
    };
    let is_open = |touch: &&Touch| usual.tracer.square_of(touch).is_some_and(|square| maze.is_open(square));
    let most = again.filter(is_open).max_by_key(|touch| touch.times).filter(|_| goes_round)?;
    let square = usual.tracer.square_of(most)?;
    let message = format!(
        "{subject} kept coming back to squares that it had already searched, such as {}.{ended}",
        maze.place(square)
    );
    Some((
        NO_VISITED_SET.says(message).at(line_of(most)).at(if ending.is_endless() { ending.at() } else { None }),
        Some(square),
    ))
}

fn past_goal(searched: &Searched, subject: &str) -> Mistake {
    let (name, goal) = (&searched.puzzle.goal_name, searched.puzzle.maze.place(searched.puzzle.goal()));
    let passed = format!("{subject} came to {name} at {goal} but did not stop, and went on searching.");
    match of_ending("In the end it", searched.ending) {
        Some(ended) => PASSES_GOAL.says(format!("{passed} {}", ended.message)).at(ended.at.as_ref()),
        None => PASSES_GOAL.says(passed),
    }
}

fn after_goal(searched: &Searched, shown: Option<&Followed>, reached: &str) -> Cause {
    let Some(shown) = shown else {
        let no_path = || NOT_SHOWN.says(format!("{reached}, but no path was found in what it printed or returned."));
        return (
            of_ending(&format!("{reached} and then"), searched.ending).unwrap_or_else(|| no_path().in_answer()),
            None,
        );
    };
    let (maze, last) = (&searched.puzzle.maze, shown.squares.last().copied());
    let (mistake, wrong_at) = match shown.diagnose(maze, shown.near_miss) {
        Diagnosis::NearMiss(how) => (WRONG_PATH.says(format!("{reached}, but the path {how}.")), None),
        Diagnosis::KeepsDeadEnds => {
            let message = format!(
                "{reached}, but the path keeps its dead ends: it goes to {}, then on from an earlier square.",
                shown.squares[shown.squares.len() - 1]
            );
            (KEEPS_DEAD_ENDS.says(message), last)
        }
        // The trace shows that the search itself was sound, whatever the path says of it.
        _ => (WRONG_PATH.says(format!("{reached}, but the path that it shows {}.", shown.flaw(maze))), last),
    };
    (mistake.in_answer(), wrong_at)
}

fn before_goal(
    searched: &Searched,
    shown: Option<&Followed>,
    walk: &Walk,
    backtracks: bool,
    who: &str,
    subject: &str,
) -> Cause {
    let (maze, ending, start) = (&searched.puzzle.maze, searched.ending, &searched.puzzle.start_name);
    let last = walk.squares[walk.squares.len() - 1];
    if let Some(shown) = shown.filter(|shown| {
        let is_illegal = matches!(shown.fault, Some(Fault::Jumps(_) | Fault::Outside(_)));
        is_illegal && (walk.breach.is_some() || shown.lands_on_goal && walk.squares.len() > 1)
    }) {
        let message = format!("{subject} showed a path that {}.", shown.flaw(maze));
        return (WRONG_PATH.says(message).in_answer(), shown.squares.last().copied());
    } else if let Some(wall) = walk.breach {
        let message = format!(
            "{subject} went on past the wall at {}, to squares that no legal move had led to.",
            maze.place(wall)
        );
        return (THROUGH_WALL.says(message), Some(wall));
    }
    if walk.squares.len() == 1 {
        let what = match shown {
            Some(shown) if shown.fault.is_none() && shown.squares.len() <= 2 => {
                "stopped after its first move at most".into()
            }
            Some(_) => format!("gave a path, but was not seen to walk it square by square from {start}"),
            None => format!("was not seen to move from {start}"),
        };
        return (
            of_ending(who, ending).unwrap_or_else(|| NO_WALK.says(format!("{subject} {what}.")).in_answer()),
            None,
        );
    }
    // Taking the goal from a queue touches no square, so there is no telling whether it had.
    if walk.has_in_sight(searched.puzzle.goal())
        && let Some(ended) = of_ending(&format!("{subject} saw {} and then", searched.puzzle.goal_name), ending)
    {
        return (ended, None);
    }
    let dead_end = maze.exits(last).all(|next| walk.reaches(next));
    let (wrong_at, last) = (Some(last), maze.place(last));
    let fork = if dead_end && !backtracks { walk.open_fork(maze).map(|fork| maze.place(fork)) } else { None };
    let cuts_across = shown.filter(|shown| shown.lands_on_goal && matches!(shown.fault, Some(Fault::Wall(_))));
    let mistake = match (cuts_across, fork, ending.is_normal()) {
        (Some(shown), ..) => THROUGH_WALL.says(format!("{subject} showed a path that {}.", shown.flaw(maze))),
        (_, Some(fork), true) => NO_BACKTRACKING
            .says(format!("{subject} stopped at the dead end at {last} and never went back to the fork at {fork}.")),
        (_, None, true) if walk.open_fork(maze).is_none() => {
            STOPS_EARLY.says(format!("{subject} searched every square that can be reached, and stopped at {last}."))
        }
        (_, None, true) => STOPS_EARLY.says(format!("{subject} stopped at {last}, with open ways still to try.")),
        (_, fork, false) => {
            let place = fork.map_or(last.to_string(), |fork| {
                format!("the dead end at {last}, with the fork at {fork} still to try")
            });
            let ended = of_ending(&format!("{subject} got as far as {place}. There it"), ending);
            return (ended.unwrap_or_else(|| STOPS_EARLY.says(subject)), wrong_at);
        }
    };
    (mistake.in_answer(), wrong_at)
}
