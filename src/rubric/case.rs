//! One of a part's `cases` or `calls`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Invalid, MOST_CASES, PartRubric};
use crate::maze::Size;

pub const MOST_ARGUMENTS: usize = 12;

/// A maze that is drawn from the seed, or one that the staff wrote.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CaseRubric {
    #[serde(skip_serializing_if = "is_unstated")]
    pub size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tests: Option<String>,
    /// The text of the staff's own maze.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maze: Option<String>,
    /// A file that holds that text. It is read into `maze` when the rubric is loaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
    /// Whether the text is not a maze, and must be refused.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bad: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Among a call's arguments, the slot that the maze fills.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub slot: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a list of arguments, or a table with `arguments`")]
pub enum CallRubric {
    Plain(Vec<ArgumentRubric>),
    Described {
        arguments: Vec<ArgumentRubric>,
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        hidden: bool,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, try_from = "toml::Value")]
pub enum ArgumentRubric {
    Maze(CaseRubric),
    Plain(toml::Value),
}

fn is_unstated(size: &Size) -> bool {
    *size == Size::default()
}

impl TryFrom<toml::Value> for ArgumentRubric {
    type Error = toml::de::Error;

    fn try_from(value: toml::Value) -> Result<ArgumentRubric, Self::Error> {
        if value.is_table() { value.try_into().map(ArgumentRubric::Maze) } else { Ok(ArgumentRubric::Plain(value)) }
    }
}

impl CaseRubric {
    pub fn is_written(&self) -> bool {
        self.maze.is_some() || self.file.is_some()
    }

    fn validate(&self, at: &str) -> Result<(), Invalid> {
        let sources = [!is_unstated(&self.size), self.maze.is_some(), self.file.is_some()];
        let one = "a maze has one of a `size` of at least 1x1, its text in `maze`, and a `file` that holds it";
        Invalid::unless(sources.into_iter().filter(|is_stated| *is_stated).count() == 1, at, one)?;
        Invalid::unless(self.tests.is_none() || !self.is_written(), at, "`tests` is for a maze that is drawn")?;
        Invalid::unless(!self.bad || self.is_written(), at, "a bad maze is written out, in `maze` or a `file`")
    }
}

impl CallRubric {
    pub fn arguments(&self) -> &[ArgumentRubric] {
        let (CallRubric::Plain(arguments) | CallRubric::Described { arguments, .. }) = self;
        arguments
    }

    pub fn title(&self) -> Option<&str> {
        if let CallRubric::Described { title, .. } = self { title.as_deref() } else { None }
    }

    pub fn is_hidden(&self) -> bool {
        matches!(self, CallRubric::Described { hidden: true, .. })
    }

    pub(super) fn mazes_mut(&mut self) -> impl Iterator<Item = &mut CaseRubric> {
        let (CallRubric::Plain(arguments) | CallRubric::Described { arguments, .. }) = self;
        arguments.iter_mut().filter_map(|argument| match argument {
            ArgumentRubric::Maze(maze) => Some(maze),
            ArgumentRubric::Plain(_) => None,
        })
    }
}

pub(super) fn validate(key: &str, part: &PartRubric) -> Result<(), Invalid> {
    let at = |field: &str| format!("parts.{key}.{field}");
    if part.suite.is_some() {
        let has_cases = !part.cases.is_empty() || !part.calls.is_empty();
        return Invalid::unless(!has_cases, at("suite"), "its tests are the part's cases, so the part has no others");
    }
    let (field, count) = if part.calls.is_empty() { ("cases", part.cases.len()) } else { ("calls", part.calls.len()) };
    Invalid::unless((1..=MOST_CASES).contains(&count), at(field), format!("a part has 1 to {MOST_CASES} {field}"))?;
    let is_either = part.calls.is_empty() || part.cases.is_empty() && part.arguments.is_none();
    Invalid::unless(is_either, at("calls"), "these take the place of `cases` and `arguments`")?;
    for (index, case) in part.cases.iter().enumerate() {
        let at = at(&format!("cases[{index}]"));
        case.validate(&at)?;
        Invalid::unless(case.slot.is_none(), at, "`as` is for a maze among a call's arguments")?;
    }
    let wanted = part.argument_count();
    for (index, call) in part.calls.iter().enumerate() {
        let (at, count) = (at(&format!("calls[{index}]")), call.arguments().len());
        Invalid::unless(
            count == wanted,
            &at,
            format!("this call has {}, and the first has {wanted}", crate::text::count(count, "argument")),
        )?;
        Invalid::unless(count <= MOST_ARGUMENTS, &at, format!("a call has at most {MOST_ARGUMENTS} arguments"))?;
        for maze in call.clone().mazes_mut() {
            maze.validate(&at)?;
            Invalid::unless(!maze.hidden && !maze.bad, &at, "write it as { arguments = [...], hidden = true }")?;
        }
    }
    let are_places = part.outputs.iter().all(|place| (1..=wanted).contains(place));
    Invalid::unless(are_places, at("outputs"), format!("each is the place of an argument, from 1 to {wanted}"))
}
