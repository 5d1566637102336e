//! Names: how they are matched, and how students and files are named in a sentence.

use std::sync::LazyLock;

use regex::Regex;

use super::plain::{clip, one_line};
use crate::types::Student;

const MOST_TYPOS: usize = 2;
const LETTERS_PER_TYPO: usize = 4;

/// The name of a file that is probably not the work to be marked.
pub static DRAFT: LazyLock<Regex> = pattern!(
    r"(?i)(?:^|[^a-z])(?:old|backup|bak|copy|draft|starter|template|skeleton|bonus|examples?|setup|cmakefiles)(?:[^a-z]|$)"
);
pub static TEST: LazyLock<Regex> = pattern!(r"(?i)(?:^|[^a-z])test|tests?\.\w+$");

/// A name without its capitals and separators, so that `mazeGen` and `maze_gen` are the same.
pub fn folded(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// How many letters must change to turn one name into the other.
pub fn typos(name: &str, wanted: &str) -> usize {
    strsim::damerau_levenshtein(&folded(name), &folded(wanted))
}

/// Whether `name` is `wanted`, or a misspelling of it. Two changes turn a short name into another word, as `solve` into
/// `save`, so a short name allows fewer.
pub fn is_close(name: &str, wanted: &str) -> bool {
    let most = MOST_TYPOS.min(wanted.len() / LETTERS_PER_TYPO);
    folded(name).len().abs_diff(folded(wanted).len()) <= most && typos(name, wanted) <= most
}

/// The student's name with their id, or the id alone.
pub fn who(id: &str, student: &Student) -> String {
    let short = |text| one_line(&clip(text, 80));
    match student.name.as_deref().filter(|name| *name != id) {
        Some(name) => format!("{} ({})", short(name), short(id)),
        None => short(id),
    }
}

/// A few names in a sentence.
pub fn listing(names: &[impl AsRef<str>]) -> String {
    listing_of(names, 5)
}

pub fn listing_of(names: &[impl AsRef<str>], most: usize) -> String {
    let shown = names.iter().take(most).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if names.len() > most { format!("{shown} and {} more", names.len() - most) } else { shown }
}
