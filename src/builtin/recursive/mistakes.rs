//! What goes wrong in this assignment, in plain words.

use crate::engine::feedback::{Mistake, mistake_kinds};

mistake_kinds! {
    GRID_SIZE: "grid-size", "The grid is the wrong size", "The parameters count junctions, not squares. Which of them gives the number of rows?";
    GRID_VALUES: "grid-values", "The grid does not hold 0 and 1", "The handout says which number is a wall and which is a hall.";
    SHARED_ROWS: "shared-rows", "Every row is the same list", "Change one square of a new grid and print it. How many rows changed?";
    OFF_JUNCTIONS: "off-junctions", "The junctions are on odd squares", "Work out your starting square by hand for an odd width and an odd height.";
    STRAY: "stray-opening", "Opens a square that should stay a wall", "Junctions are two squares apart. Follow one step by hand, and then one from the edge of the grid.";
    UNREACHED: "unreached-junctions", "Some junctions are never reached", "Print a small maze. From each junction, is every direction tried, even after one has led somewhere?";
    UNJOINED: "unjoined-junctions", "Junctions are not joined by halls", "Follow one step by hand. Which square lies between the old junction and the new, and what does the next call get?";
    LEFTOVERS: "leftovers", "A second call goes wrong", "What does the first call leave behind in a global variable or a default argument?";
    FIXED_MAZE: "fixed-maze", "The maze is not generated", "The maze should be carved by the recursive function, from the size asked for and from random choices.";
    SPOILED: "spoiled-by-carving", "The finished maze depends on the carving", "Fix the recursive function first, and those marks should come back with it.";
    NO_CARVING: "carves-nothing", "Leaves the grid as it was", "Call it on a small grid of zeros and print the grid. Does it get past its first test, and does it change the list that it was given?";
    OUT_OF_BOUNDS: "out-of-bounds", "Does not stop outside the grid", "Try it just beyond each of the four edges. What does Python do with a negative index?";
    INSIDE_BOUNDS: "stops-inside-bounds", "Stops inside the grid", "Write down the first and last index of a row and of a column, and compare them with your test.";
    REVISITS: "revisits", "Does not leave a visited junction alone", "How can a call tell that it has been here before, and has it changed anything by then?";
    CHECKS_EARLY: "checks-before-calling", "The caller has to do the checking", "In the handout, each call decides for itself whether there is anything to do.";
    WRONG_SQUARES: "wrong-squares", "Opens the wrong squares", "Draw the grid. Mark the junction, then the square that the step came through. Which squares do your own indexes name?";
    NOT_RECURSIVE: "not-recursive", "Does not use recursion", "The assignment is about recursion: the call stack should remember where to go back to.";
    BORDER: "border", "The border is wrong", "The grid has a wall along its right and its bottom already. Which sides does it lack, and how long are they?";
    CELLS: "wrong-cells", "The drawing does not match the grid", "Draw a grid of two rows by hand, and compare it with your string square by square.";
    FIXED_DRAWING: "fixed-drawing", "The drawing does not come from the grid", "Call it with two grids of different sizes, and compare what it gives.";
    LAYOUT: "layout", "The drawing is not laid out like the grid", "Each row of the grid is one line, and each square is one character.";
    CHARACTERS: "characters", "Does not draw with the characters given", "Call it with two unusual characters. Which of them is for walls?";
}

pub fn unjoined(who: &str, opened: usize, joined: usize) -> Mistake {
    UNJOINED.says(match joined {
        0 | 1 => format!("{who} opened {opened} junctions, but joined none of them to another."),
        _ => format!("{who} opened {opened} junctions, but no more than {joined} of them are joined together."),
    })
}
