//! Who handed the work in and when, and what changed its mark afterwards.

use std::collections::BTreeMap;
use std::fmt;

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Points;

/// What the download or the roster says about a student. A plain folder says nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Student {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
    /// What platforms and rosters call this student.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ids: BTreeMap<IdKind, String>,
    /// The section of the course, which may have a deadline of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// The team that hands in one piece of work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Whether the work was handed in for a group. Until `group` is known, the ids here may be nobody's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_group: bool,
    /// The id that the work had in the download, if it is a copy for one of its group, or gave its id up to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handed_as: Option<String>,
    /// Where the platform takes feedback on this work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback_to: Option<Address>,
    /// The deadline that the roster gives this student, by an extension or an override.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub due: Option<Moment>,
    /// The attempt that was marked, counted from 1, where the download tells attempts apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<usize>,
    /// When it was handed in, in ISO 8601. Without an offset it is the platform's local time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub submitted: Option<Moment>,
    /// By the rubric's late policy where that can tell, or else by the platform's own flag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<bool>,
}

/// A place in the zip of feedback that a platform takes back. It reaches the whole group, if the work is a group's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Address {
    /// The platform, by the kind of its ids.
    pub platform: IdKind,
    /// None for work that the platform cannot attach a file to.
    pub path: Option<String>,
}

impl Address {
    /// `id` is a participant's or, in an assignment for groups, a group's. Moodle looks for it after the first `_`.
    pub fn moodle_path(name: &str, id: &str) -> String {
        let name = name.replace(|c: char| c.is_control() || r#"_/\:*?"<>|"#.contains(c), " ");
        format!("{}_{id}_assignsubmission_file/feedback.html", name.trim_start_matches('.'))
    }
}

/// Identifiers of different kinds are never compared: one student's Canvas id may be another's student number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum IdKind {
    Canvas,
    Moodle,
    Brightspace,
    Roster,
    Username,
    Number,
    Github,
}

impl IdKind {
    /// Whether it is a platform's own row number, which means nothing elsewhere.
    pub fn is_internal(self) -> bool {
        matches!(self, IdKind::Canvas | IdKind::Moodle | IdKind::Brightspace)
    }

    fn label(self) -> &'static str {
        match self {
            IdKind::Canvas => "Canvas id",
            IdKind::Moodle => "Moodle participant",
            IdKind::Brightspace => "Brightspace id",
            IdKind::Roster => "Roster id",
            IdKind::Username => "Username",
            IdKind::Number => "Student number",
            IdKind::Github => "GitHub login",
        }
    }
}

impl Student {
    /// The platform whose download held the work, where feedback can go back to it.
    pub fn platform(&self) -> Option<IdKind> {
        self.feedback_to.as_ref().map(|address| address.platform)
    }

    /// Canvas lists a student's several sections as "A and B" or "A, B, and C".
    pub fn is_in_section(&self, wanted: &str) -> bool {
        let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let listed =
            |text: &str| format!(",{},", tidy(text).replace(" and ", ",").replace(';', ",").replace(", ", ","));
        self.section.as_deref().is_some_and(|sections| listed(sections).contains(&listed(wanted)))
    }

    pub fn is_anonymous_on_canvas(&self) -> bool {
        self.ids.get(&IdKind::Canvas).is_some_and(|id| id.starts_with("anon_"))
    }

    /// Whether this is a group whose members are not known.
    pub fn is_unknown_group(&self) -> bool {
        self.by_group && self.group.is_none()
    }

    /// Records that the name is a group's. So is the id, which may equal a student's, except on Canvas.
    pub fn mark_as_groups(&mut self) {
        self.by_group = true;
        self.ids.retain(|kind, _| *kind == IdKind::Canvas);
    }

    /// All that is known besides the name, as labels and values for a report.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let ids = self.ids.iter().map(|(kind, id)| (kind.label(), id.clone()));
        let others = [
            ("Email", self.email.clone()),
            ("Section", self.section.clone()),
            ("Group", self.group.clone()),
            ("Attempt", self.attempt.map(|attempt| attempt.to_string())),
            ("Submitted", self.submitted.map(|moment| moment.to_string())),
            ("Late", self.late.map(|late| if late { "yes" } else { "no" }.to_string())),
        ];
        ids.chain(others.into_iter().filter_map(|(label, value)| Some((label, value?)))).collect()
    }
}

/// A time as a platform or an instructor wrote it, which is often without a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Moment {
    pub clock: DateTime,
    pub offset: Option<Offset>,
}

impl Moment {
    /// What clocks in `zone` showed. A time without an offset is taken to be in `zone` already.
    pub fn clock_in(self, zone: &TimeZone) -> DateTime {
        let instant = self.offset.and_then(|offset| offset.to_timestamp(self.clock).ok());
        instant.map_or(self.clock, |instant| zone.to_datetime(instant))
    }
}

impl TryFrom<String> for Moment {
    type Error = String;

    fn try_from(text: String) -> Result<Moment, String> {
        let unreadable = || format!("\"{text}\" is not a date and time: write it as \"2026-03-09 23:59\"");
        let pieces = Pieces::parse(text.trim()).map_err(|_| unreadable())?;
        let time = pieces.time().filter(|_| pieces.time_zone_annotation().is_none()).ok_or_else(unreadable)?;
        let clock = pieces.date().at(time.hour(), time.minute(), time.second(), 0);
        Ok(Moment { clock, offset: pieces.to_numeric_offset() })
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> String {
        let pieces = Pieces::from(moment.clock);
        match moment.offset {
            Some(offset) => pieces.with_offset(offset).to_string(),
            None => pieces.to_string(),
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.clock.strftime("%Y-%m-%d %H:%M"))?;
        match self.offset {
            Some(Offset::UTC) => write!(f, " UTC"),
            Some(offset) => write!(f, " UTC{offset}"),
            None => Ok(()),
        }
    }
}

/// One step from the raw mark to the final mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Adjustment {
    /// What was done, such as "2 days late" or "PART C set to 50".
    pub what: String,
    pub reason: String,
    /// Negative for a penalty.
    pub change: Points,
    /// The marker who decided it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

/// A student on the roster for whom no work was marked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Absent {
    pub id: String,
    pub student: Student,
    /// Blank unless the instructor gave a mark or asked for zeros.
    pub score: Option<Points>,
    /// Why the instructor gave that mark, or why it is blank although they may have handed work in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Absent {
    /// The mark that was given, or why there is none, to follow the student's name.
    pub fn outcome(&self) -> String {
        match (self.score, &self.reason) {
            (Some(score), _) => format!(": given {score}"),
            (None, Some(reason)) => format!(": left blank. {reason}"),
            (None, None) => String::new(),
        }
    }
}
