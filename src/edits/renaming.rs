//! Guesses at a renaming, where a finding speaks of a name that the code lacks and the code has a near one.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::highlight;
use crate::text::pattern;
use crate::types::Submission;

static WORD: LazyLock<Regex> = pattern!(r"[A-Za-z_]\w*");
/// A word that is in quotes, or that is spelt as only code is.
static NAME: LazyLock<Regex> = pattern!(r#"['‘`"]([A-Za-z_]\w*)['’`"]|\b(\w*_\w+|[a-z]+[A-Z]\w*)"#);
static SYLLABLE: LazyLock<Regex> = pattern!(r"[A-Z]?[a-z]+|[A-Z]+");
const LONGEST_NAME: usize = 60;
/// Sides, which tell the members of a family of names apart.
const SIDES: [&str; 10] = ["top", "bottom", "left", "right", "north", "south", "east", "west", "up", "down"];

/// Each name in the code, and what it would become. Empty if nothing is near.
pub fn suggest_renaming<'a>(work: &Submission, messages: impl Iterator<Item = &'a str>) -> BTreeMap<String, String> {
    let used = uses(work);
    let spoken =
        messages.flat_map(|message| NAME.captures_iter(message)).filter_map(|found| found.get(1).or(found.get(2)));
    let suggest = |name: &str| misspelling(name, &used).or_else(|| family(name, &used));
    spoken.map(|name| name.as_str()).filter(|name| name.len() <= LONGEST_NAME).find_map(suggest).unwrap_or_default()
}

/// How often each word stands in the code, outside comments and strings.
fn uses(work: &Submission) -> BTreeMap<&str, usize> {
    let mut used = BTreeMap::new();
    for (language, text) in work.files.iter().filter_map(|file| file.source()) {
        let code = highlight(language.grammar(), text).into_iter().flatten().filter(|span| !span.is_prose());
        let words = code.flat_map(|span| WORD.find_iter(span.text)).filter(|word| word.len() <= LONGEST_NAME);
        words.for_each(|word| *used.entry(word.as_str()).or_default() += 1);
    }
    used
}

/// A name that the code lacks is wanted by the rubric. One that it has is a slip for a name that it uses as often.
fn misspelling(name: &str, used: &BTreeMap<&str, usize>) -> Option<BTreeMap<String, String>> {
    let plain = |word: &str| word.replace('_', "").to_lowercase();
    let distance = |other: &str| strsim::osa_distance(&plain(name), &plain(other));
    let own = used.get(name).copied().unwrap_or(0);
    let near =
        used.iter().filter(|(other, count)| **other != name && **count >= own && distance(other) <= name.len() / 4);
    let near = *near.min_by_key(|(other, _)| distance(other))?.0;
    let (from, to) = if own == 0 { (near, name) } else { (name, near) };
    Some([(from.into(), to.into())].into())
}

/// With `has_top_wall` wanted, `top_closed` becomes that, and `left_closed` becomes `has_left_wall`.
fn family(name: &str, used: &BTreeMap<&str, usize>) -> Option<BTreeMap<String, String>> {
    let wanted = around_side(name).filter(|_| !used.contains_key(name))?;
    let mut families: BTreeMap<(&str, &str), Vec<(&str, &str)>> = BTreeMap::new();
    for (word, (before, side, after)) in used.keys().filter_map(|word| Some((*word, around_side(word)?))) {
        families.entry((before, after)).or_default().push((word, side));
    }
    let has_its_side =
        |members: &Vec<(&str, &str)>| members.iter().any(|(_, side)| side.eq_ignore_ascii_case(wanted.1));
    let weight =
        |members: &Vec<(&str, &str)>| (members.len(), members.iter().map(|(word, _)| used[word]).sum::<usize>());
    let renamed = |side: &str| {
        let mut side = side.to_lowercase();
        if wanted.1.starts_with(char::is_uppercase) {
            side[..1].make_ascii_uppercase();
        }
        format!("{}{side}{}", wanted.0, wanted.2)
    };
    let members = families.into_values().filter(has_its_side).max_by_key(weight)?;
    Some(members.into_iter().map(|(word, side)| (word.into(), renamed(side))).collect())
}

/// What stands before the side in a name, the side, and what stands after it.
fn around_side(name: &str) -> Option<(&str, &str, &str)> {
    let side = SYLLABLE.find_iter(name).find(|part| SIDES.contains(&&*part.as_str().to_lowercase()))?;
    Some((&name[..side.start()], side.as_str(), &name[side.end()..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::File;

    fn suggested(code: &str, message: &str) -> String {
        let work =
            Submission { files: vec![File { path: "a.py".into(), bytes: code.into() }], ..Submission::default() };
        let pairs = suggest_renaming(&work, [message].into_iter());
        pairs.iter().map(|(from, to)| format!("{from}>{to}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_missing_name_is_matched_with_a_near_one() {
        let walls = "c.top_closed = c.left_closed = top_left = 1";
        assert_eq!(suggested(walls, "no cells with has_top_wall"), "left_closed>has_left_wall top_closed>has_top_wall");
        assert_eq!(suggested("m.visited = m.visited + m.vistied", "has no attribute 'vistied'"), "vistied>visited");
        assert_eq!(suggested("def Solve(): pass", "has no attribute 'solve'"), "Solve>solve");
        assert_eq!(suggested("x = 1  # solves", "has no attribute 'solve'"), "");
    }
}
