//! Does a walk reach the goal by legal moves, and are they those of a hand on the wall?

use std::collections::HashSet;
use std::sync::Arc;

use super::follow::follow;
use super::path_run::LEGAL;
use super::shown::unanswered;
use crate::engine::cases::Puzzle;
use crate::engine::feedback::*;
use crate::engine::score::{CaseMarks, INTERFACE, PartResult, Severity};
use crate::engine::task::{Context, Run};
use crate::maze::{Hand, Maze, Point, Square};

pub const FOLLOWS_WALL: &str = "follows-wall";

/// What a run showed of its walk.
pub enum Walked {
    /// Every square in order, the ways back included.
    Squares(Vec<Point>),
    /// For each picture, the squares that it was the first to mark. A way back marks nothing new.
    Pictures(Vec<Vec<Square>>),
    Nothing,
}

pub type WalkRun = Run<Arc<Puzzle>, Walked>;

impl Walked {
    pub fn arrives(&self, maze: &Maze) -> bool {
        legal_part(self, maze, &[]).is_some_and(|legal| legal.squares.iter().any(|square| maze.is_goal(*square)))
    }
}

/// A walk as far as it is legal, and what is wrong with the rest.
struct Legal {
    squares: Vec<Square>,
    flaw: Option<(&'static MistakeKind, String)>,
}

pub fn judge(context: Context, hand: Hand, runs: &[WalkRun]) -> PartResult {
    let judge_one = |(index, run)| judge_case(context, hand, &context.case_id(index), run);
    let mut result = PartResult::of(runs.iter().enumerate().map(judge_one));
    let skips_moves = |run: &WalkRun| {
        // The first picture may show the start and the first move together.
        matches!(&run.answer, Walked::Pictures(all) if all.iter().any(|marked| marked.len() > 2))
    };
    if runs.iter().any(skips_moves) {
        let mistake =
            UNSHOWN_MOVES.says(format!("{} makes several moves between one picture and the next.", context.who));
        result.slip(context.credit, INTERFACE, (Severity::Major, mistake.versus("a picture after each move", "fewer")));
    } else if let Some(mistake) = result.first_mistake().cloned()
        && result.earned(LEGAL) == 0.0
        && runs.iter().all(|run| run.ending().is_normal())
    {
        // With not even a crash to show for it, it cannot be told from a stub.
        result.charge(INTERFACE, 0.0, mistake);
    }
    result
}

fn judge_case(context: Context, hand: Hand, id: &str, run: &WalkRun) -> CaseMarks {
    let (puzzle, maze) = (&*run.case, &run.case.maze);
    let (subject, mut marks) = (format!("On maze {id}, {}", context.who), CaseMarks::new(&puzzle.title, run.ending()));
    let as_seen = |walk: Vec<Square>| if matches!(run.answer, Walked::Pictures(_)) { first_visits(walk) } else { walk };
    let walks_by = |hand: Hand| hand.walks(maze).into_iter().map(as_seen).collect::<Vec<_>>();
    let (right_walks, expected) = (walks_by(hand), format!("a walk to {}", puzzle.goal_name));
    let Some(Legal { squares, flaw }) = legal_part(&run.answer, maze, &right_walks[0]) else {
        let mistake = match context.is_program() {
            true => unanswered(&subject, run, "a walk"),
            false => of_no_result(context.who, &run.seen, "a walk"),
        };
        return marks.fail(&[LEGAL, FOLLOWS_WALL], &mistake, &expected, "no walk");
    };
    let shared = |right: &Vec<Square>| squares.iter().zip(right).take_while(|(own, right)| own == right).count();
    let right = right_walks.iter().rev().max_by_key(|right| shared(right)).unwrap_or(&right_walks[0]);
    let (agreed, last) = (shared(right), squares[squares.len() - 1]);
    let share_of = |count: usize| context.credit.partial * (count - 1) as f64 / (right.len() - 1).max(1) as f64;
    let shortfall = match flaw {
        Some((kind, how)) => Some(kind.says(format!("{subject} showed a walk that {how}."))),
        None if squares.iter().any(|square| maze.is_goal(*square)) => None,
        None => of_ending(&format!("{subject} got as far as {last}. There it"), run.ending())
            .or(Some(STOPS_EARLY.says(format!("{subject} stopped at {last}, short of {}.", puzzle.goal_name)))),
    };
    match &shortfall {
        Some(mistake) => {
            let covered = right.iter().filter(|square| squares.contains(square)).count().max(agreed);
            marks.miss(LEGAL, share_of(covered), mistake.clone(), &expected, format!("a legal walk as far as {last}"));
        }
        None => marks.pass(LEGAL),
    }
    let by_hand = format!("the {} hand on the wall", hand.name());
    let mut wrong_at = last;
    match (squares.get(agreed).zip(right.get(agreed)), shortfall) {
        (Some(_), None) if walks_by(hand.other()).contains(&squares) => {
            let message =
                format!("{subject} kept its {} hand on the wall, and not its {}.", hand.other().name(), hand.name());
            marks.miss(FOLLOWS_WALL, context.credit.after_slip(), LEAVES_WALL.says(message), by_hand, "the other hand");
            wrong_at = squares[agreed];
        }
        (Some((own, wanted)), _) => {
            let from = squares[agreed - 1];
            let message =
                format!("After {from}, {} went to {own} on maze {id}. With {by_hand}, {wanted} is next.", context.who);
            marks.miss(FOLLOWS_WALL, share_of(agreed), LEAVES_WALL.says(message), wanted, own);
            wrong_at = *own;
        }
        (None, Some(mistake)) => {
            marks.miss(FOLLOWS_WALL, share_of(agreed), mistake, by_hand, format!("that, as far as {last}"))
        }
        (None, None) => marks.pass(FOLLOWS_WALL),
    }
    marks.picture = Some(puzzle.picture(squares, Some(wrong_at)));
    marks
}

fn first_visits(mut walk: Vec<Square>) -> Vec<Square> {
    let mut seen = HashSet::new();
    walk.retain(|square| seen.insert(*square));
    walk
}

/// None if there is no walk. Squares that one picture marks together are taken in the `usual` order.
fn legal_part(walked: &Walked, maze: &Maze, usual: &[Square]) -> Option<Legal> {
    match walked {
        Walked::Nothing => None,
        Walked::Squares(points) => {
            let shown = follow(points, maze);
            let flaw = shown.fault.map(|_| (shown.diagnose(maze, None).kind(), shown.flaw(maze)));
            Some(Legal { squares: shown.squares, flaw })
        }
        Walked::Pictures(all) => Some(through_pictures(all, maze, usual)),
    }
}

fn through_pictures(all: &[Vec<Square>], maze: &Maze, usual: &[Square]) -> Legal {
    let mut squares = vec![maze.start];
    for marked in all {
        let mut left: Vec<Square> = marked.iter().copied().filter(|square| *square != maze.start).collect();
        left.sort_by_key(|square| usual.iter().position(|known| known == square).unwrap_or(usize::MAX));
        while let Some(&first) = left.first() {
            let is_next =
                |square: &Square| maze.is_open(*square) && maze.behind(*square).any(|from| squares.contains(&from));
            let Some(place) = left.iter().position(is_next) else {
                let flaw = match maze.is_open(first) {
                    true => (&WRONG_PATH, format!("jumps to {first}, which is beside no square that it has been to")),
                    false => (&THROUGH_WALL, format!("goes into the wall at {first}")),
                };
                return Legal { squares, flaw: Some(flaw) };
            };
            squares.push(left.remove(place));
        }
    }
    // The exit may keep its own symbol, or be left as the walk steps out of it.
    let last = squares[squares.len() - 1];
    squares.extend(maze.exits(last).find(|next| maze.is_goal(*next) && !maze.is_goal(last)));
    Legal { squares, flaw: None }
}
