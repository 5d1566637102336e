//! The kinds of mistake in how a search went, and in a maze of cells.

use crate::engine::feedback::mistake_kinds;

mistake_kinds! {
    NOT_DEPTH_FIRST: "not-depth-first", "The search is not depth first", "Of the squares that are waiting, which does your search take next: the newest or the oldest?";
    NOT_BREADTH_FIRST: "not-breadth-first", "The search is not breadth first", "Of the squares that are waiting, which does your search take next: the newest or the oldest?";
    NOT_CHEAPEST: "not-cheapest", "The path is legal, but not the cheapest", "Print each square with its priority as you take it. What happens when a cheaper way to a waiting square turns up?";
    IGNORES_COSTS: "ignores-costs", "Searches by moves, and not by cost", "What number decides which square is taken next? Does each move's own cost go into it?";
    GOAL_ON_PUSH: "goal-on-push", "Stops when the goal is first seen", "When is the cheapest way to a square known: when it is first seen, or when it is taken?";
    IGNORES_HEURISTIC: "ignores-heuristic", "Searches by cost alone", "What number decides which square is taken next? Does the heuristic go into it?";
    TOO_MUCH_EFFORT: "too-much-effort", "Expands more squares than it needs", "Print each square with its priority as you take it. Which square is the heuristic asked about, and when does the search stop?";
    EXPANDS_TWICE: "expands-twice", "Expands a square more than once", "Can a square be waiting twice over? What happens when its second copy is taken?";
    UNSEEN_SEARCH: "unseen-search", "The path goes through squares that were never expanded", "Find each square's neighbours in the way that the handout gives.";
    NO_WRONG_TURN: "no-wrong-turn", "Knows the way without searching", "Learn about the maze only by asking for each square's neighbours, in the way that the handout gives.";
    WALLS_DISAGREE: "walls-disagree", "Two neighbours disagree about a wall", "A wall belongs to the cells on both sides of it. When you take one down, do both get to know?";
}
