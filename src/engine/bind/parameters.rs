//! The parameter lists that students write in place of the one asked for.

use super::{Adaptation, Cost};
use crate::engine::feedback::{IGNORES_PARAMETERS, PARAMETERS};
use crate::engine::invoke::slots::*;
use crate::engine::score::Severity;
use crate::runtime::Function;
use crate::text::names::folded;

/// Slots that trade places when rows are taken for columns.
const TWINS: [(Slot, Slot); 8] = [
    (ROWS, COLS),
    (HEIGHT, WIDTH),
    (SIZE, SIZE_XY),
    (START, START_XY),
    (GOAL, GOAL_XY),
    (START_ROW, START_COL),
    (GOAL_ROW, GOAL_COL),
    (STEP_ROW, STEP_COL),
];

const PAIRS: [(Slot, [Slot; 2]); 4] =
    [(SIZE, [ROWS, COLS]), (START, [START_ROW, START_COL]), (GOAL, [GOAL_ROW, GOAL_COL]), (CHARACTERS, [WALL, OPEN])];

/// What a function may want as well.
const EXTRAS: [&[Slot]; 7] = [
    &[ROWS, COLS],
    &[START],
    &[START, GOAL],
    &[START_ROW, START_COL],
    &[START_ROW, START_COL, GOAL_ROW, GOAL_COL],
    &[START_ROW, START_COL, EMPTY_TEXT],
    &[START_ROW, START_COL, EMPTY_LIST],
];

/// What a parameter's name, in small letters alone, says that it is.
const NAMES: [(Slot, &str); 10] = [
    (ROWS, "rows nrows numrows n h"),
    (COLS, "cols columns ncols numcols m w"),
    (START, "start source src origin s begin pos position current startpos"),
    (GOAL, "goal end target dest destination dst finish exit e endpos"),
    (START_ROW, "row r i y startrow starty sr sy"),
    (START_COL, "col column c j x startcol startx sc sx"),
    (GOAL_ROW, "goalrow endrow goaly endy er ey gr gy"),
    (GOAL_COL, "goalcol endcol goalx endx ec ex gc gx"),
    (EMPTY_LIST, "path route visited seen stack"),
    (WALL, "wall"),
];

/// Calling `function` with `slots`, where the handout gives `asked`.
pub fn taking(function: &Function, asked: &[Slot], slots: &[Slot]) -> Adaptation {
    let (name, wanted, got) = (&function.name, in_words(asked), in_words(slots));
    let (severity, kind) =
        if slots.is_empty() { (Severity::Major, &IGNORES_PARAMETERS) } else { (Severity::Minor, &PARAMETERS) };
    let message = match function.accepts(asked.len()) {
        true => format!("{name} works when it is given {got}. The handout gives {wanted}."),
        false => format!("{name} takes ({}), and the handout gives {wanted}.", function.parameters.join(", ")),
    };
    let got = if function.accepts(asked.len()) { got } else { format!("({})", function.parameters.join(", ")) };
    let cost = Cost::Slip((severity, kind.says(message).versus(wanted, got)));
    Adaptation { slots: Some(slots.to_vec()), cost, subtle: slots == transposed(asked), ..Adaptation::default() }
}

/// Each other list that the function could be called with, likeliest first.
pub fn other_parameters(function: &Function, asked: &[Slot]) -> Vec<Adaptation> {
    let maze = asked.iter().position(Slot::is_maze);
    let mut lists: Vec<Vec<Slot>> = by_names(function, asked).into_iter().chain([asked.to_vec()]).collect();
    lists.extend((maze == Some(0)).then(|| [&asked[1..], &asked[..1]].concat()));
    for (whole, halves) in PAIRS {
        lists.push(asked.iter().flat_map(|slot| if *slot == whole { halves.to_vec() } else { vec![*slot] }).collect());
        let at = asked.windows(2).position(|two| two == halves);
        lists.extend(at.map(|at| [&asked[..at], &[whole], &asked[at + 2..]].concat()));
    }
    lists.extend((asked == [ROWS, COLS]).then(|| vec![COMMAND_LINE]));
    lists.extend((0..asked.len()).rev().map(|kept| asked[..kept].to_vec()).filter(|list| has_maze_if(maze, list)));
    for extra in EXTRAS.iter().filter(|extra| !extra.iter().any(|slot| asked.contains(slot))) {
        lists.push([asked, extra].concat());
        if maze.is_some() && extra.len() <= 2 {
            lists.push([extra, asked].concat());
        }
    }
    let mut lists: Vec<Vec<Slot>> = lists.into_iter().flat_map(|list| [list.clone(), transposed(&list)]).collect();
    if let Some(at) = maze {
        let usual = lists.iter().find(|list| function.accepts(list.len())).cloned().unwrap_or_default();
        let as_form = |form| usual.iter().map(|slot| if *slot == asked[at] { form } else { *slot }).collect();
        lists.extend([GRID, STRINGS, TEXT].map(as_form));
    }
    let mut others: Vec<Vec<Slot>> = Vec::new();
    for list in lists {
        // One that could be called as asked is never called with less.
        let is_needless = list.len() < asked.len() && function.accepts(asked.len());
        if function.accepts(list.len()) && list != asked && !is_needless && !others.contains(&list) {
            others.push(list);
        }
    }
    others.iter().map(|slots| taking(function, asked, slots)).collect()
}

fn has_maze_if(asked_at: Option<usize>, list: &[Slot]) -> bool {
    asked_at.is_none() || list.is_empty() || list.iter().any(Slot::is_maze)
}

fn transposed(slots: &[Slot]) -> Vec<Slot> {
    let twin = |slot: &Slot| TWINS.iter().find_map(|(a, b)| (a == slot).then_some(*b).or((b == slot).then_some(*a)));
    slots.iter().map(|slot| twin(slot).unwrap_or(*slot)).collect()
}

/// For a function that cannot be called as asked: the list that its parameters' names spell out.
fn by_names(function: &Function, asked: &[Slot]) -> Option<Vec<Slot>> {
    let mut unnamed = asked.iter().filter(|slot| slot.is_maze());
    let slot_for = |name: &String| {
        let name = folded(name);
        let named = NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|(slot, _)| slot);
        NAMED.iter().find(|slot| slot.name == name && !slot.is_maze()).or(named).or_else(|| unnamed.next()).copied()
    };
    let needed = function.parameters.iter().take(function.fewest.max(asked.len()));
    needed.map(slot_for).collect::<Option<Vec<Slot>>>().filter(|list| list.len() > asked.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lists(parameters: &str, asked: &[Slot]) -> Vec<String> {
        let parameters: Vec<String> = parameters.split_whitespace().map(String::from).collect();
        let (fewest, most) = (parameters.len(), Some(parameters.len()));
        let function = Function { parameters, fewest, most, ..Function::default() };
        let names = |adaptation: Adaptation| {
            adaptation.slots.unwrap().iter().map(|slot| slot.name).collect::<Vec<_>>().join(" ")
        };
        other_parameters(&function, asked).into_iter().map(names).collect()
    }

    #[test]
    fn names_say_what_extra_parameters_are() {
        assert_eq!(lists("start end_pos board", &[GRID])[0], "start goal grid");
        assert_eq!(lists("width height start_x start_y", &[WIDTH, HEIGHT])[0], "width height start-col start-row");
    }

    #[test]
    fn only_lists_that_the_function_takes_are_offered() {
        assert_eq!(lists("a", &[GRID]), ["strings", "text"]);
        assert_eq!(lists("a", &[ROWS, COLS]), ["size", "size-xy", "command-line", "rows", "cols"]);
        assert_eq!(lists("a b c", &[GRID, CHARACTERS])[0], "grid wall open");
        assert_eq!(lists("", &[TEXT, ROWS, COLS]), [""]);
    }
}
