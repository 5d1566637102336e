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
/// How compilers, interpreters and our own findings say that a name is missing.
static MISSING: LazyLock<Regex> = pattern!(
    r"no (?:attribute|function|member|list)|not de(?:fined|clared)|unde(?:fined|clared)|cannot (?:find|import)"
);
/// Each row holds the words for one side. Sides tell the members of a family of names apart.
const SIDES: [[&str; 4]; 4] = [
    ["top", "up", "north", "n"],
    ["bottom", "down", "south", "s"],
    ["left", "left", "west", "w"],
    ["right", "right", "east", "e"],
];

/// Each name in the code, and what it would become. Empty if nothing is near.
pub fn suggest_renaming<'a>(work: &Submission, messages: impl Iterator<Item = &'a str>) -> BTreeMap<String, String> {
    let used = uses(work);
    let suggest = |name: &str| family(name, &used).or_else(|| misspelling(name, &used));
    let missing = |message: &'a str| {
        let found = NAME.captures_iter(message).last().filter(|_| MISSING.is_match(message))?;
        Some(found.get(1).or(found.get(2))?.as_str()).filter(|name| name.len() <= LONGEST_NAME)
    };
    // Python ends some messages with the name that it thinks was meant.
    let without_guess = messages.map(|message| message.split("Did you mean").next().unwrap_or_default());
    without_guess.filter_map(missing).find_map(suggest).unwrap_or_default()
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
    let plain = |word: &str| word.trim_matches('_').to_lowercase();
    let distance = |other: &str| strsim::osa_distance(&plain(name), &plain(other));
    let own = used.get(name).copied().unwrap_or(0);
    let near = used
        .iter()
        .filter(|(other, count)| **other != name && **count >= own && distance(other) <= (name.len() / 4).min(3));
    let near = *near.min_by_key(|(other, _)| distance(other))?.0;
    let (from, to) = if own == 0 { (near, name) } else { (name, near) };
    Some([(from.into(), to.into())].into())
}

/// With `has_top_wall` wanted, `top_closed` becomes that, and `left_closed` becomes `has_left_wall`.
fn family(name: &str, used: &BTreeMap<&str, usize>) -> Option<BTreeMap<String, String>> {
    let wanted = Sided::of(name).filter(|_| !used.contains_key(name))?;
    let mut families: BTreeMap<(&str, &str), Vec<Sided>> = BTreeMap::new();
    for member in used.keys().filter_map(|word| Sided::of(word)) {
        families.entry((member.before, member.after)).or_default().push(member);
    }
    let has_its_side = |members: &Vec<Sided>| members.iter().any(|member| member.side == wanted.side);
    let weight = |members: &Vec<Sided>| (members.len(), members.iter().map(|member| used[member.name]).sum::<usize>());
    let members = families.into_values().filter(has_its_side).max_by_key(weight)?;
    Some(members.iter().map(|member| (member.name.into(), wanted.for_side(member.side))).collect())
}

/// A name with a word for a side in it.
struct Sided<'a> {
    name: &'a str,
    before: &'a str,
    after: &'a str,
    /// The word's row and column in `SIDES`.
    side: usize,
    spelling: usize,
}

impl<'a> Sided<'a> {
    fn of(name: &'a str) -> Option<Sided<'a>> {
        SYLLABLE.find_iter(name).filter(|word| word.len() < name.len()).find_map(|word| {
            let column = |words: &[&str; 4]| words.iter().position(|known| known.eq_ignore_ascii_case(word.as_str()));
            let (side, spelling) = SIDES.iter().enumerate().find_map(|(row, words)| Some((row, column(words)?)))?;
            Some(Sided { name, before: &name[..word.start()], after: &name[word.end()..], side, spelling })
        })
    }

    fn for_side(&self, side: usize) -> String {
        let mut word = SIDES[side][self.spelling].to_string();
        if self.name[self.before.len()..].starts_with(char::is_uppercase) {
            word[..1].make_ascii_uppercase();
        }
        format!("{}{word}{}", self.before, self.after)
    }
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
        assert_eq!(
            suggested(walls, "no list of cells with has_top_wall"),
            "left_closed>has_left_wall top_closed>has_top_wall"
        );
        assert_eq!(suggested("m.visited = m.visited + m.vistied", "has no attribute 'vistied'"), "vistied>visited");
        assert_eq!(suggested("c.has_N_wall", "has no attribute 'has_top_wall'"), "has_N_wall>has_top_wall");
        assert_eq!(suggested("find_all(find_one)", "find_all crashed with KeyError: 'find_al'"), "");
        assert_eq!(suggested("def Solve(): pass", "has no attribute 'solve'"), "Solve>solve");
        assert_eq!(suggested("x = 1  # solves", "has no attribute 'solve'"), "");
    }
}
