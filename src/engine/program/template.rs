//! Fills the placeholders in a program's arguments, input and files.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::engine::invoke::slots::{self, ArgumentEncoding, Input, Slot};
use crate::rubric::{Invalid, ProgramRubric};
use crate::runtime::{Argument, Launch, Program};
use crate::text::pattern;

static PLACEHOLDER: LazyLock<Regex> = pattern!(r"\{\{|\{(?<name>[\w-]+)(?::(?<option>[^{}]*))?\}");

const MAZE: &str = "maze";
const PERFECT: &str = "perfect";
const NUMBERS: [Slot; 9] = [
    slots::ROWS,
    slots::COLS,
    slots::HEIGHT,
    slots::WIDTH,
    slots::START_ROW,
    slots::START_COL,
    slots::GOAL_ROW,
    slots::GOAL_COL,
    slots::SEED,
];

/// What the program called `name` is told, as the slots that a function would take.
pub fn slots_of(name: &str, program: &ProgramRubric) -> Result<Vec<Slot>, Invalid> {
    let arguments = program.arguments.iter().map(|text| ("arguments", text));
    let texts = arguments.chain([("stdin", &program.stdin)]).chain(program.files.values().map(|text| ("files", text)));
    let mut told = Vec::new();
    for (key, text) in texts {
        let at = format!("programs.{name}.{key}");
        for found in PLACEHOLDER.captures_iter(text) {
            let Some(name) = found.name("name").map(|name| name.as_str()) else { continue };
            let option = found.name("option").map(|option| option.as_str());
            told.push(match (name, option) {
                (MAZE, _) => slots::TEXT,
                (PERFECT, Some(words)) if words.matches('|').count() == 1 => slots::PERFECT,
                (PERFECT, _) => {
                    return Err(Invalid::at(at, "write it as {perfect:YES|NO}, with the words to use for each"));
                }
                _ => {
                    let known = [MAZE, PERFECT].into_iter().chain(NUMBERS.map(|slot| slot.name));
                    let slot = NUMBERS.into_iter().find(|slot| slot.name == name && option.is_none());
                    slot.ok_or_else(|| Invalid::unknown(&at, found[0].trim_matches(['{', '}']), known))?
                }
            });
        }
    }
    Ok(told)
}

fn filled(text: &str, input: &Input) -> String {
    let fill = |found: &Captures| {
        let option = found.name("option").map_or("", |option| option.as_str());
        match found.name("name").map(|name| name.as_str()) {
            None => "{".into(),
            Some(MAZE) => {
                let spaced = |line: &String| line.chars().map(String::from).collect::<Vec<_>>().join(option);
                input.lines().iter().map(spaced).collect::<Vec<_>>().join("\n")
            }
            Some(PERFECT) => option.split('|').nth(usize::from(input.may_loop)).unwrap_or_default().into(),
            Some(name) => {
                match NUMBERS
                    .iter()
                    .find(|slot| slot.name == name)
                    .map(|slot| (slot.fill)(input, &ArgumentEncoding::PLAIN))
                {
                    Some(Argument::Value(number)) => number.to_string(),
                    _ => String::new(),
                }
            }
        }
    };
    PLACEHOLDER.replace_all(text, fill).into()
}

/// An argument that comes to nothing is left out.
pub fn launch(program: &Program, rubric: &ProgramRubric, input: &Input) -> Launch {
    Launch {
        program: program.clone(),
        arguments: rubric
            .arguments
            .iter()
            .map(|text| filled(text, input))
            .filter(|argument| !argument.is_empty())
            .collect(),
        input: filled(&rubric.stdin, input),
        files: rubric.files.iter().map(|(name, text)| (name.clone(), filled(text, input))).collect(),
        is_live: false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Grid;

    #[test]
    fn each_kind_of_placeholder_is_filled() {
        let input = Input { may_loop: true, ..Input::of_drawing(&Grid::parse("011\n110").unwrap()) };
        let text = "{width} {rows} {{rows} {perfect:yes|no}\n{maze}\n{maze:, }";
        assert_eq!(filled(text, &input), "3 2 {rows} no\n011\n110\n0, 1, 1\n1, 1, 0");
    }

    #[test]
    fn an_unknown_placeholder_is_named() {
        let program = ProgramRubric { stdin: "{hieght}".into(), ..ProgramRubric::default() };
        let invalid = slots_of("solver", &program).err().unwrap();
        assert!(invalid.key == "programs.solver.stdin" && invalid.message.contains("\"hieght\" is unknown"));
    }
}
