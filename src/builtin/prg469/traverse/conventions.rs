//! What a submission's reports do in every case alike, such as giving (column, row). Each is charged once.

use std::cmp::Reverse;

use super::report::{self, Letters, Pair, ReportRun};
use crate::builtin::prg469::counts;
use crate::builtin::prg469::settings::Settings;
use crate::engine::cases::Puzzle;
use crate::engine::checks::cross_case_signals::{CrossCaseSignals, Searched};
use crate::engine::checks::follow::follow;
use crate::engine::read::alphabet::Alphabet;
use crate::engine::read::usual;
use crate::maze::{Moves, depth_first};

/// How a pair of numbers is consistently off.
#[derive(Clone, Copy, PartialEq)]
pub enum Skew {
    None,
    Swapped,
    OneMore,
    OneLess,
}

impl Skew {
    pub fn apply(self, (a, b): Pair) -> Pair {
        match self {
            Skew::None => (a, b),
            Skew::Swapped => (b, a),
            Skew::OneMore => (a + 1, b + 1),
            Skew::OneLess => (a.saturating_sub(1), b.saturating_sub(1)),
        }
    }

    fn of(runs: &[ReportRun], shown_and_true: fn(&ReportRun) -> (Option<Pair>, Pair)) -> Skew {
        let fits = |skew: &Skew| {
            runs.iter().map(shown_and_true).filter(|(shown, truth)| *shown == Some(skew.apply(*truth))).count()
        };
        usual(&[Skew::None, Skew::Swapped, Skew::OneMore, Skew::OneLess], runs.len(), fits)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    AsAsked,
    OtherWayFirst,
    BreadthFirst,
}

impl Order {
    pub fn explains(self, count: usize, puzzle: &Puzzle, settings: &Settings) -> bool {
        let (exactly, [first, second]) = (|count: usize| count..=count, settings.order());
        let range = match self {
            Order::AsAsked => exactly(puzzle.search.visited.len()),
            Order::OtherWayFirst => exactly(depth_first(&puzzle.maze, &[second, first]).visited.len()),
            Order::BreadthFirst => counts::breadth_first(puzzle),
        };
        let tolerance = settings.search_tolerance;
        count.saturating_add(tolerance) >= *range.start() && count.saturating_sub(tolerance) <= *range.end()
    }
}

pub struct Conventions {
    pub letters: Letters,
    pub goal: Skew,
    pub size: Skew,
    pub order: Order,
    /// Whether its counts are, time after time, those of a search with no mask.
    pub lacks_mask: bool,
    pub search: CrossCaseSignals,
}

impl Conventions {
    pub fn of(runs: &[ReportRun], settings: &Settings) -> Conventions {
        let counted = |order: &Order| {
            runs.iter()
                .filter(|run| run.answer.searches.is_some_and(|count| order.explains(count, &run.case, settings)))
                .count()
        };
        let order = usual(&[Order::AsAsked, Order::OtherWayFirst, Order::BreadthFirst], runs.len(), counted);
        let letters = letters_used(runs, settings);
        let mut values = runs
            .iter()
            .map(|run| &run.answer)
            .filter(|report| report.path.is_some())
            .map(|report| (report.size, report.goal, report.searches));
        let is_constant = values
            .next()
            .is_some_and(|first| (first.1.is_some() || first.2.is_some()) && values.all(|other| other == first));
        let is_unmasked = |run: &&ReportRun| {
            let unmasked = || counts::without_mask(&run.case.maze, settings.order());
            run.answer.searches.is_some_and(|count| count.abs_diff(unmasked()) <= settings.search_tolerance)
        };
        let has_counts = || runs.iter().filter(|run| run.answer.searches.is_some());
        Conventions {
            lacks_mask: counted(&order) < has_counts().count()
                && has_counts().filter(is_unmasked).count() * 3 >= has_counts().count() * 2,
            letters,
            goal: Skew::of(runs, shown_goal),
            size: Skew::of(runs, shown_size),
            // A count can fall in another order's range by chance, so that order must explain most of them.
            order: Some(order)
                .filter(|order| *order != Order::AsAsked && counted(order) * 3 >= runs.len() * 2)
                .unwrap_or(Order::AsAsked),
            search: CrossCaseSignals::of(
                &runs.iter().map(|run| searched(run, letters)).collect::<Vec<_>>(),
                is_constant,
            ),
        }
    }
}

/// What the report gives, and the truth.
pub fn shown_goal(run: &ReportRun) -> (Option<Pair>, Pair) {
    (run.answer.goal, (run.case.goal().0, run.case.goal().1))
}

pub fn shown_size(run: &ReportRun) -> (Option<Pair>, Pair) {
    (run.answer.size, run.case.maze.size())
}

pub fn searched(run: &ReportRun, [right, down]: Letters) -> Searched<'_> {
    let alphabet = Alphabet::new(&[right, ' ', down].map(String::from), Moves::Two);
    Searched::of(run, run.answer.path.as_ref().map(|path| alphabet.follow(run.case.maze.start.point(), &[path])))
}

fn letters_used(runs: &[ReportRun], settings: &Settings) -> Letters {
    let asked @ [right, down] = report::letters(settings);
    let followed =
        |letters| runs.iter().filter_map(move |run| Some(follow(&searched(run, letters).path?, &run.case.maze)));
    let makes_sense = |letters: &Letters| {
        let sensible = followed(*letters).filter(|walk| {
            walk.squares.len() > 1 && walk.fault.is_none()
                || walk.near_miss.is_some()
                || walk.keeps_dead_ends && walk.squares.len() > 3
        });
        sensible.count()
    };
    // The first move is always to the right, so any path with a turn in it shows both letters.
    let shown = |path: &String| {
        path.chars().next().and_then(|first| Some([first, path.chars().find(|letter| *letter != first)?]))
    };
    let own = runs.iter().filter_map(|run| run.answer.path.as_ref()).rev().find_map(shown).unwrap_or(asked);
    // A path that is right but for a stray letter at its start begins with the other one.
    let mut readings = [asked, own, [own[1], own[0]], [down, right], ['N', 'E'], ['E', 'S'], ['R', 'D']];
    // Where no reading makes sense, other letters than the handout's are still not read as the handout's.
    if own.iter().any(|letter| !asked.contains(letter)) {
        let legal_moves = |letters: &Letters| followed(*letters).map(|walk| walk.squares.len()).sum::<usize>();
        readings.sort_by_cached_key(|letters| {
            (!own.iter().all(|letter| letters.contains(letter)), Reverse(legal_moves(letters)))
        });
    }
    usual(&readings, runs.len(), makes_sense)
}
