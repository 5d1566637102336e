//! One of a part's `calls`, with its arguments made.

use serde_json::Value;

use super::{Mazes, Reference, Source};
use crate::engine::invoke::slots::{self, Input, given};
use crate::engine::spec::Spec;
use crate::maze::{Random, Size};
use crate::rubric::{ArgumentRubric, CallRubric, Invalid};
use crate::runtime::Function;

#[derive(Clone)]
pub struct CallCase {
    pub title: Option<String>,
    pub input: Input,
    /// The places of the arguments that are mazes.
    mazes: Vec<usize>,
    /// What the model solution gives. Null until it has been asked.
    pub expected: Value,
}

impl CallCase {
    /// Every maze of one call is drawn from the same numbers, so that two forms of it are one maze.
    pub fn of(spec: &Spec, index: usize, call: &CallRubric) -> Result<CallCase, Invalid> {
        let (at, source) = (spec.at(format!("calls[{index}]")), Mazes::searched_by(spec, Reference::Breadth)?);
        let (mut input, mut arguments, mut mazes) = (Input::default(), Vec::new(), Vec::new());
        for (place, argument) in call.arguments().iter().enumerate() {
            arguments.push(match argument {
                ArgumentRubric::Plain(value) => {
                    let plain = "an argument is a number, text, true or false, a list of those, or a maze";
                    let value = as_json(value).ok_or(Invalid::at(&at, plain))?;
                    input.size = if mazes.is_empty() { input.size.max(size_of(&value)) } else { input.size };
                    given(value)
                }
                ArgumentRubric::Maze(maze) => {
                    let random = Random::on_stream(spec.rubric.seed, Mazes::stream_of(spec) + index as u64);
                    let slot = maze.slot.as_ref().map_or(Ok(slots::GRID), |name| slots::named(name, &at))?;
                    input = source.stated(maze, &at, random)?.0.input();
                    mazes.extend(slot.is_maze().then_some(place));
                    (slot.fill)(&input, &source.encoding())
                }
            });
        }
        let title = call.title().map(String::from);
        Ok(CallCase { title, input: Input { arguments, ..input }, mazes, expected: Value::Null })
    }

    /// As the student would write it. A maze is too long for that, and goes by a name.
    pub fn written_for(&self, function: &Function) -> String {
        let name_of = |place: usize| self.mazes.contains(&place).then(|| "maze".into());
        function.written_call(&self.input.arguments, self.input.size, name_of)
    }
}

fn as_json(value: &toml::Value) -> Option<Value> {
    match value {
        toml::Value::Array(items) => items.iter().map(as_json).collect(),
        toml::Value::Table(_) | toml::Value::Datetime(_) => None,
        _ => serde_json::to_value(value).ok().filter(|value| !value.is_null()),
    }
}

/// A function in C needs the sides of a list of rows, whether or not that is a maze.
fn size_of(value: &Value) -> Size {
    let length = |row: &Value| row.as_array().map(Vec::len).or(row.as_str().map(str::len));
    value.as_array().map_or((0, 0), |rows| (rows.len(), rows.first().and_then(length).unwrap_or(0)))
}
