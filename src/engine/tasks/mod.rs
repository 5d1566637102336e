//! The forms of answer that any rubric can ask for. Each joins cases, a reader and checks.

mod calls;
mod cells;
pub mod generator;
mod own_maze;
mod path;
mod refusal;
mod symbols;
mod value;
mod walk;

use regex::Regex;

use super::checks::cell_path::ENDS;
use super::checks::generated::{CONNECTED, PERFECT, REPEATABLE, SIZE, SOLVABLE, VARIES};
use super::checks::path_form::Given;
use super::checks::path_run::{LEGAL, NO_PATH, SHORTEST};
use super::checks::search::{BREADTH_FIRST, CHEAPEST, DEPTH_FIRST, EFFORT, ONCE};
use super::checks::value::CORRECT;
use super::checks::walk::FOLLOWS_WALL;
use super::part::{AnswerForm, AnyTask};
use super::read::drawing::Form;
use super::read::value::Wanted;
use super::resources::{EFFICIENT, MEMORY_SAFE};
use super::score::INTERFACE;
use super::spec::Spec;
use crate::rubric::{Invalid, TRIED};

pub const INTERFACE_CHECK: (&str, &str) = (INTERFACE, "Name, parameters and result");
const DEPTH_FIRST_CHECK: (&str, &str) = (DEPTH_FIRST, "Searches depth first");
const BREADTH_FIRST_CHECK: (&str, &str) = (BREADTH_FIRST, "Searches breadth first");
const MEMORY_CHECK: (&str, &str) = (MEMORY_SAFE, "No leaks, and only its own memory");
const EFFICIENT_CHECK: (&str, &str) = (EFFICIENT, "Keeps up as the maze grows");
const CORRECT_CHECK: (&str, &str) = (CORRECT, "The right answer");
const PATH: &[(&str, &str)] = &[
    INTERFACE_CHECK,
    (LEGAL, "A legal path from start to goal"),
    (SHORTEST, "No path is shorter"),
    (NO_PATH, "Says when there is no path"),
    (CHEAPEST, "No path costs less"),
    DEPTH_FIRST_CHECK,
    BREADTH_FIRST_CHECK,
    (EFFORT, "Expands no more than the heuristic leaves"),
    (ONCE, "Expands each square once"),
    MEMORY_CHECK,
    EFFICIENT_CHECK,
];
const VALUE: &[(&str, &str)] = &[
    INTERFACE_CHECK,
    CORRECT_CHECK,
    DEPTH_FIRST_CHECK,
    BREADTH_FIRST_CHECK,
    (TRIED, "Marks the squares that it tried"),
    MEMORY_CHECK,
    EFFICIENT_CHECK,
];
const VALUE_OPTIONS: &[&str] = &["pattern", "program", "driver", "check", "tried"];
const MAZE: &[(&str, &str)] = &[
    INTERFACE_CHECK,
    (SIZE, "The size asked for"),
    (SOLVABLE, "A path from start to goal"),
    (CONNECTED, "Every open square can be reached"),
    (PERFECT, "One way between any two squares"),
    (REPEATABLE, "The same maze for the same seed"),
    (VARIES, "Differs from call to call"),
    MEMORY_CHECK,
];

const CELLS: &[(&str, &str)] = &[
    INTERFACE_CHECK,
    (SIZE, "The size asked for"),
    (cells::BORDER, "A wall all round"),
    (cells::AGREE, "Neighbours agree about their walls"),
    (SOLVABLE, "A path from corner to corner"),
    (CONNECTED, "Every cell can be reached"),
    (PERFECT, "One way between any two cells"),
    (REPEATABLE, "The same maze for the same seed"),
    (VARIES, "Differs from call to call"),
    (ENDS, "The start and the goal, as asked"),
    (LEGAL, "A legal path from start to goal"),
    (SHORTEST, "No path is shorter"),
    MEMORY_CHECK,
];
const WALK: &[(&str, &str)] = &[
    INTERFACE_CHECK,
    (LEGAL, "A legal walk from start to goal"),
    (FOLLOWS_WALL, "Keeps its hand on the wall"),
    MEMORY_CHECK,
];

/// The form of every part that has `calls`.
pub static CALLS: AnswerForm = AnswerForm {
    name: "value",
    checks: &[INTERFACE_CHECK, CORRECT_CHECK, MEMORY_CHECK],
    options: &["driver", "outputs"],
    build: calls::build,
};

pub static FORMS: [AnswerForm; 12] = [
    AnswerForm {
        name: "squares",
        checks: PATH,
        options: &["coordinates", "includes_start", "pattern", "driver", "own_maze", "program", "no_path"],
        build: |spec| search(spec, Given::Squares),
    },
    AnswerForm {
        name: "moves",
        checks: PATH,
        options: &["letters", "pattern", "driver", "own_maze", "program", "no_path"],
        build: |spec| search(spec, Given::Moves),
    },
    AnswerForm {
        name: "turns",
        checks: PATH,
        options: &["pattern", "program", "no_path"],
        build: |spec| path::build(spec, Given::Turns),
    },
    AnswerForm {
        name: "marks",
        checks: PATH,
        options: &["coordinates", "driver", "program", "mark", "tried", "no_path"],
        build: |spec| path::build(spec, Given::Marks),
    },
    AnswerForm {
        name: "walk",
        checks: WALK,
        options: &["hand", "mark", "coordinates", "includes_start", "letters", "driver", "program"],
        build: walk::build,
    },
    AnswerForm {
        name: "refusal",
        checks: &[(refusal::REFUSES, "Refuses a bad maze"), MEMORY_CHECK],
        options: &["pattern", "exit_code", "driver", "program"],
        build: refusal::build,
    },
    AnswerForm {
        name: "number",
        checks: VALUE,
        options: VALUE_OPTIONS,
        build: |spec| value::build(spec, Wanted::Number),
    },
    AnswerForm {
        name: "boolean",
        checks: VALUE,
        options: VALUE_OPTIONS,
        build: |spec| value::build(spec, Wanted::Boolean),
    },
    AnswerForm { name: "value", checks: VALUE, options: VALUE_OPTIONS, build: |spec| value::build(spec, Wanted::Any) },
    AnswerForm {
        name: "maze-grid",
        checks: MAZE,
        options: &["driver"],
        build: |spec| symbols::build(spec, Form::Rows),
    },
    AnswerForm {
        name: "maze-text",
        checks: MAZE,
        options: &["driver", "program"],
        build: |spec| symbols::build(spec, Form::Text),
    },
    AnswerForm { name: "maze-walls", checks: CELLS, options: &["driver", "program"], build: cells::build },
];

fn search(spec: &Spec, given: Given) -> Result<Box<dyn AnyTask>, Invalid> {
    if spec.part.own_maze { own_maze::build(spec, given) } else { path::build(spec, given) }
}

/// Where the usual title speaks of functions.
pub fn title_for_programs(check: &str) -> Option<&'static str> {
    let titles = [(INTERFACE, "The form of the answer"), (VARIES, "Differs from run to run")];
    titles.into_iter().find(|(known, _)| *known == check).map(|(_, title)| title)
}

fn pattern_of(spec: &Spec) -> Result<Option<Regex>, Invalid> {
    let invalid = |error: regex::Error| {
        let cause = error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ").to_string();
        Invalid::at(spec.at("pattern"), format!("this is not a regular expression: {cause}"))
    };
    spec.part.pattern.as_deref().map(Regex::new).transpose().map_err(invalid)
}
