//! What the headers of rosters and gradebook exports mean.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::pattern;
use crate::types::IdKind;

/// Moodle's "Participant 12", in any language.
pub static PARTICIPANT: LazyLock<Regex> = pattern!(r"^\p{L}[^0-9]*([0-9]+)$");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Id(IdKind),
    Email,
    Name,
    FirstName,
    LastName,
    Submitted,
    Section,
    Group,
    Due,
    // The rest are in Moodle's worksheet alone.
    Status,
    Grade,
    Maximum,
    Scale,
    Changeable,
    GradedAt,
    Comments,
}

impl Role {
    /// Whether it tells one student from another.
    pub fn identifies(self) -> bool {
        matches!(self, Role::Id(_) | Role::Email | Role::Name | Role::FirstName | Role::LastName)
    }
}

/// Lower-case letters and digits alone.
pub fn plain(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The meaning of each column, given the first few rows below the header.
pub fn roles(header: &[String], below: &[&[String]]) -> Vec<Option<Role>> {
    let names: Vec<String> = header.iter().map(|cell| plain(cell)).collect();
    let mut roles: Vec<Option<Role>> = names.iter().map(|name| role(name)).collect();
    let has = |wanted: &str| names.iter().any(|name| name == wanted);
    let mut set = |column: Option<usize>, role| column.and_then(|at| roles.get_mut(at)).map(|slot| *slot = Some(role));

    let has_canvas_ids = has("sisuserid") || has("sisloginid") || header.iter().any(|cell| CANVAS_ITEM.is_match(cell));
    if has("section") && has_canvas_ids {
        set(names.iter().position(|name| name == "id"), Role::Id(IdKind::Canvas));
    }
    let with_participant =
        |at: usize| below.iter().find(|row| row.get(at).is_some_and(|cell| PARTICIPANT.is_match(cell.trim())));
    let is_english = |at: &usize| {
        let is_participant = |row: &&[String]| row.get(*at).is_some_and(|cell| plain(cell).starts_with("participant"));
        below.iter().any(is_participant) || (has("lastmodifiedgrade") && with_participant(*at).is_some())
    };
    let may_be_id = names.first().is_some_and(|name| name == "id" || name == "identifier" || role(name).is_none());
    if let Some(at) = names.iter().position(|name| name == "identifier").filter(is_english) {
        set(Some(at), Role::Id(IdKind::Moodle));
    } else if let Some(((modified, _), row)) = moodle_times(header).zip(with_participant(0))
        && may_be_id
    {
        set(Some(0), Role::Id(IdKind::Moodle));
        set(Some(modified), Role::Submitted);
        // Under blind marking there are neither addresses nor names.
        let email = row.iter().take(modified).position(|cell| cell.contains('@'));
        set(email.map(|_| 1), Role::Name);
        set(email, Role::Email);
    }
    roles
}

pub static CANVAS_ITEM: LazyLock<Regex> = pattern!(r"^(.*\S)\s*\([0-9]+\)\s*$");

/// Moodle translates its headers, but in any language two are alike up to a bracket: "Last modified (submission)" and
/// "Last modified (grade)".
pub fn moodle_times(header: &[String]) -> Option<(usize, usize)> {
    fn start(cell: &str) -> Option<&str> {
        if cell.contains(char::is_numeric) { None } else { Some(cell.split_once(['(', '（'])?.0) }
    }
    let starts: Vec<Option<&str>> = header.iter().map(|cell| start(cell)).collect();
    let twin_of = |at: usize| (at + 1..starts.len()).take(4).find(|&other| starts[other] == starts[at]);
    (2..starts.len()).filter(|&at| starts[at].is_some()).find_map(|at| Some((at, twin_of(at)?)))
}

fn role(name: &str) -> Option<Role> {
    Some(match name {
        "id" | "identifier" | "rosteridentifier" | "userid" => Role::Id(IdKind::Roster),
        "canvasid" | "canvasuserid" => Role::Id(IdKind::Canvas),
        "username" | "login" | "loginid" | "sisloginid" | "netid" => Role::Id(IdKind::Username),
        "studentid" | "studentnumber" | "studentno" | "sid" | "sisuserid" | "idnumber" | "orgdefinedid" => {
            Role::Id(IdKind::Number)
        }
        "github" | "githubusername" | "githublogin" => Role::Id(IdKind::Github),
        "email" | "emailaddress" | "studentemail" => Role::Email,
        "name" | "fullname" | "student" | "studentname" => Role::Name,
        "firstname" | "givenname" | "forename" | "first" => Role::FirstName,
        "lastname" | "surname" | "familyname" | "last" => Role::LastName,
        "submitted" | "submittedat" | "submissiontime" | "lastmodifiedsubmission" => Role::Submitted,
        "section" | "sections" | "sectionname" => Role::Section,
        "group" | "groupname" | "groupcode" | "team" | "teamname" | "pair" => Role::Group,
        "due" | "duedate" | "deadline" => Role::Due,
        _ => return None,
    })
}
