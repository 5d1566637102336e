//! The markers' files of hand marks, comments, edits, waivers, extensions and overrides: the only store of what people decide.

mod bank;
mod reading;
mod sources;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::text::unix_lines;
use crate::types::{Moment, Points, Replacement, digest};
pub use bank::{Banked, RivalWordings};
pub use sources::{MOST_BYTES, files_in, read_text};

pub const FILE_NAME: &str = "adjustments.toml";
/// Holds a file for each marker.
pub const FOLDER_NAME: &str = "adjustments";
pub const TEMPLATE: &str = include_str!("template.toml");
pub const FORMAT: u32 = 1;

/// What one file holds, or several together.
#[derive(Clone, Default)]
pub struct Adjustments {
    /// A table that names several students gives one for each.
    pub entries: Vec<Entry>,
    /// The waivers that name no student.
    pub for_everyone: Vec<Entry>,
    pub bank: Vec<Banked>,
    /// Found when the files are joined.
    pub rival_wordings: Vec<RivalWordings>,
}

impl Adjustments {
    pub fn parse(path: &Path, text: &str) -> Result<Adjustments> {
        reading::parse(path, text)
    }

    /// Reads the files, and joins them.
    pub fn read(files: &[PathBuf]) -> Result<Adjustments> {
        let read = |path: &PathBuf| Adjustments::parse(path, &read_text(path)?);
        Adjustments::join(files.iter().map(read).collect::<Result<Vec<_>>>()?)
    }

    /// By file name, a digest of the entries in each file that has any.
    pub fn digests_by_file(&self) -> BTreeMap<String, String> {
        let mut by_file: BTreeMap<String, Vec<&Entry>> = BTreeMap::new();
        for entry in self.entries.iter().chain(&self.for_everyone) {
            let name = entry.place.file.file_name().unwrap_or_default().to_string_lossy();
            by_file.entry(name.into()).or_default().push(entry);
        }
        by_file.into_iter().map(|(name, entries)| (name, digest_of(&entries))).collect()
    }

    /// What `parse` would give if more tables were `added` to this file, which has so many `lines`.
    pub fn followed_by(&self, path: &Path, lines: usize, added: &str) -> Result<Adjustments> {
        let is_waiver = |entry: &Entry| matches!(entry.action, Action::Waive { .. });
        let tables = |waivers: bool| {
            let of_kind = self.entries.iter().chain(&self.for_everyone).filter(|entry| is_waiver(entry) == waivers);
            of_kind.map(|entry| entry.place.index + 1).max().unwrap_or(0)
        };
        let (adjusts, waivers) = (tables(false), tables(true));
        // Only an error needs the lines above, to say where it is.
        let mut more = Adjustments::parse(path, added)
            .map_err(|error| Adjustments::parse(path, &("\n".repeat(lines) + added)).err().unwrap_or(error))?;
        let move_down =
            |place: &mut Place, tables| (place.line, place.index) = (place.line + lines, place.index + tables);
        for entry in more.entries.iter_mut().chain(&mut more.for_everyone) {
            let tables = if is_waiver(entry) { waivers } else { adjusts };
            move_down(&mut entry.place, tables);
        }
        more.bank.iter_mut().for_each(|item| move_down(&mut item.place, self.bank.len()));
        let mut all = self.clone();
        all.extend(more);
        all.entries.sort_by_key(is_waiver);
        Ok(all)
    }

    /// Those that can move a student whom they do not name. A `roster_id` takes a row that another may have had.
    pub fn class_wide(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| matches!(entry.action, Action::RosterId(_))).chain(&self.for_everyone)
    }

    /// The number of the latest rewording.
    pub fn revision(&self) -> u32 {
        let of_bank = self.bank.iter().map(|item| item.revision.max(item.was.is_some().into()));
        of_bank.chain(self.entries.iter().map(|entry| entry.revision)).max().unwrap_or(0)
    }

    fn extend(&mut self, more: Adjustments) {
        self.entries.extend(more.entries);
        self.for_everyone.extend(more.for_everyone);
        self.bank.extend(more.bank);
    }

    /// Joins the files, and gives each comment its latest wording.
    pub fn join(files: impl IntoIterator<Item = Adjustments>) -> Result<Adjustments> {
        let mut all = Adjustments::default();
        files.into_iter().for_each(|file| all.extend(file));
        bank::reword(&mut all)?;
        Ok(all)
    }
}

/// Where a table stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: Arc<Path>,
    pub line: usize,
    /// Among the file's tables of its kind, from 0.
    pub index: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}", self.file.display(), self.line)
    }
}

/// One `[[adjust]]` or `[[waive]]` table, for one student.
#[derive(Clone, PartialEq)]
pub struct Entry {
    pub place: Place,
    pub student: String,
    /// Empty where none is needed.
    pub reason: String,
    pub action: Action,
    /// The start of the digest of the work that the marker saw.
    pub digest: Option<String>,
    /// Whether the marker has dealt with the flags on that work.
    pub reviewed: bool,
    /// The flags that they saw. None stands for all.
    pub flags: Option<Vec<String>>,
    pub by: Option<String>,
    /// The markers whose answers to the same question this replaces.
    pub overrules: Vec<String>,
    /// Of a comment: the last rewording that its words already take into account.
    pub revision: u32,
    /// Whether a hand mark or a comment is kept from the student's teammates.
    pub alone: bool,
    /// Whether its table names `students`.
    pub is_shared: bool,
}

/// A digest of what the entries say, whatever their order.
pub fn digest_of(entries: &[&Entry]) -> String {
    let mut gists: Vec<String> = entries.iter().map(|entry| entry.gist()).collect();
    gists.sort();
    digest(gists.iter().map(String::as_bytes))
}

impl Entry {
    /// What it says, without where it stands.
    pub fn gist(&self) -> String {
        let Entry { student, reason, action, digest, reviewed, flags, by, overrules, alone, .. } = self;
        let overrules = (!overrules.is_empty()).then(|| overrules.join(","));
        let gist = serde_json::json!([student, reason, action, digest, reviewed, by, overrules, alone]).to_string();
        gist + &flags.as_ref().map_or(String::new(), |flags| flags.join("\n"))
    }

    /// Whether it names the marker of `other` as overruled.
    pub fn overrules(&self, other: &Entry) -> bool {
        let is_named = |name: &String| name.to_lowercase() == other.marker().to_lowercase();
        self.place != other.place && self.overrules.iter().any(is_named)
    }

    pub fn replacement(&self) -> Option<&Replacement> {
        if let Action::Edit(replacement, _) = &self.action { Some(replacement) } else { None }
    }

    /// Who made it: `by`, or else the file's name.
    pub fn marker(&self) -> String {
        self.by.clone().unwrap_or_else(|| self.place.file.file_stem().unwrap_or_default().to_string_lossy().into())
    }
}

/// Stored digests cover its serialised form, so a variant that is renamed must keep its name there.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Action {
    Due(Moment),
    DaysLate(u32),
    Score(Target, Points),
    Change {
        part: Option<String>,
        change: Points,
    },
    Comment(Wording, Option<Span>),
    /// With what it adds to the mark, which is seldom above zero.
    Edit(Replacement, Points),
    Waive {
        mistake: String,
        part: Option<String>,
    },
    RosterId(String),
    /// The mark stands.
    Nothing,
}

/// In the order in which they apply.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Target {
    Criterion { part: String, criterion: String },
    Part(String),
    Total,
}

/// A comment's words and what it changes. Comments with the same of both are one item of the bank.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    pub comment: String,
    #[serde(default)]
    pub change: Points,
}

impl Wording {
    /// Without the space that an editor or a form leaves around it.
    pub fn tidied(self) -> Wording {
        Wording { comment: unix_lines(self.comment.trim()), ..self }
    }
}

/// The lines that a comment is on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Span {
    /// None for the program itself.
    pub file: Option<String>,
    pub line: usize,
    pub last_line: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_that_are_added_read_as_the_whole_file_does() {
        let tables = "[[waive]]\nmistake = 'a'\nstudent = 1\nreason = 'r'\n[[bank]]\ncomment = 'c'\n\
                      [[adjust]]\nstudents = [1, 2]\ncomment = 'c'\n[[waive]]\nmistake = 'b'\nreason = 'r'\n";
        let places = |all: Adjustments| -> Vec<Place> {
            let entries = all.entries.into_iter().chain(all.for_everyone).map(|entry| entry.place);
            entries.chain(all.bank.into_iter().map(|item| item.place)).collect()
        };
        let parse = |text: &str| Adjustments::parse(Path::new("a.toml"), text).unwrap();
        let added = parse(tables).followed_by(Path::new("a.toml"), tables.lines().count(), tables).unwrap();
        assert_eq!(places(added), places(parse(&tables.repeat(2))));
    }
}
