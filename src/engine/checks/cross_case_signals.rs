//! What a search does in every case alike, which decides how far the paths that it shows are believed.

use std::sync::Arc;

use super::follow::{follow, is_right, steps, turns};
use crate::engine::cases::Puzzle;
use crate::engine::task::Run;
use crate::engine::trace::{Tracer, Walk};
use crate::languages::Language;
use crate::maze::Point;
use crate::runtime::{Termination, Touch, Trace};

/// One run of a search.
pub struct Searched<'a> {
    pub puzzle: &'a Puzzle,
    /// The path that it showed, from the start.
    pub path: Option<Vec<Point>>,
    pub ending: &'a Termination,
    pub trace: Option<&'a Trace>,
    pub language: &'static dyn Language,
}

impl<'a> Searched<'a> {
    pub fn of<A>(run: &'a Run<Arc<Puzzle>, A>, path: Option<Vec<Point>>) -> Searched<'a> {
        Searched {
            puzzle: &run.case,
            path,
            ending: run.ending(),
            trace: run.trace.as_ref(),
            language: run.request.language(),
        }
    }

    pub fn shows_right_path(&self) -> bool {
        self.path.as_ref().is_some_and(|path| is_right(path, &self.puzzle.maze))
    }

    pub fn touches(&self) -> &'a [Touch] {
        self.trace.map_or(&[], |trace| &trace.touches)
    }
}

#[derive(Default)]
pub struct CrossCaseSignals {
    /// The answer is the same for different mazes.
    pub constant: bool,
    /// Its paths could have been written without walking, so only the run itself is evidence.
    pub unproven: bool,
    /// It heads for the goal, or runs on, whatever is in the way.
    pub ignores_walls: bool,
    /// It is in the habit of going back to forks.
    pub backtracks: bool,
    /// It neither crashes nor loops on any maze that has a path.
    pub ends_well_with_a_path: bool,
    pub tracer: Tracer,
}

impl CrossCaseSignals {
    /// `rest_is_constant` says that whatever the runs gave besides a path was the same each time.
    pub fn of(all: &[Searched], rest_is_constant: bool) -> CrossCaseSignals {
        let recorded = all.iter().filter(|searched| searched.trace.is_some());
        let tracer = Tracer::of(recorded.map(|searched| (searched.touches(), &searched.puzzle.maze)));
        let walks: Vec<Walk> =
            all.iter().map(|searched| tracer.walk(searched.touches(), &searched.puzzle.maze)).collect();
        let runs = || all.iter().zip(&walks);
        let backtracks =
            runs().filter(|(searched, walk)| walk.goes_back(&searched.puzzle.maze)).count() * 3 > all.len();
        let runs_into_wall = |walk: &&Walk| {
            walk.breach.is_some() && turns(&walk.squares.iter().map(|square| square.point()).collect::<Vec<_>>()) == 0
        };
        let ignores_walls = all.len() > 2 && walks.iter().filter(runs_into_wall).count() * 3 >= all.len() * 2;
        let mut found = CrossCaseSignals { backtracks, ignores_walls, tracer, ..CrossCaseSignals::default() };
        let solvable = runs().filter(|(searched, _)| searched.puzzle.has_path());
        found.ends_well_with_a_path = solvable.clone().all(|(searched, _)| searched.ending.is_normal());
        let paths: Vec<_> =
            solvable.filter_map(|(searched, walk)| Some((searched.puzzle, searched.path.as_ref()?, walk))).collect();
        // Mazes may happen to have straight or equal paths, so paths are doubted only if one of them is wrong.
        let shows_wrong_path = |searched: &Searched| searched.path.is_some() && !searched.shows_right_path();
        if let [(first, first_path, _), rest @ ..] = &paths[..]
            && all.iter().any(shows_wrong_path)
        {
            let first_steps = steps(first_path);
            let same_path = !rest.is_empty() && rest.iter().all(|(_, path, _)| steps(path) == first_steps);
            let mazes_differ = rest.iter().any(|(puzzle, ..)| !puzzle.search.steps().eq(first.search.steps()));
            let straight = paths.len() > 2 && paths.iter().all(|(_, path, _)| turns(path) <= 2);
            let cuts = |(puzzle, path, walk): &&(&Puzzle, &Vec<Point>, &Walk)| {
                let shown = follow(path, &puzzle.maze);
                shown.lands_on_goal && shown.fault.is_some() && shown.near_miss.is_none() && !walk.solves(&puzzle.maze)
            };
            let cuts_across = paths.iter().filter(cuts).count() * 3 >= paths.len();
            found.constant = same_path && mazes_differ && rest_is_constant;
            found.unproven = same_path || straight || cuts_across;
            found.ignores_walls |= straight && cuts_across;
        }
        found
    }

    pub fn walk(&self, searched: &Searched) -> Walk {
        self.tracer.walk(searched.touches(), &searched.puzzle.maze)
    }
}
