//! How an edited copy of some work differs from it.

use std::collections::BTreeSet;
use std::ops::Range;

use similar::{DiffTag, TextDiff};

use super::make;
use crate::types::{Hunk, Replacement, Submission};

/// With more lines changed than this, no renaming is looked for.
const MOST_LINES_RENAMED: usize = 2000;

/// Each stretch of `old` that differs, with the stretch of `new` that takes its place.
fn differences(old: &[&str], new: &[&str]) -> Vec<(Range<usize>, Range<usize>)> {
    let mut found: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    let (mut old_at, mut new_at) = (0, 0);
    for step in TextDiff::from_slices(old, new).ops() {
        let (old_end, new_end) = (old_at + step.old_range().len(), new_at + step.new_range().len());
        match found.last_mut() {
            _ if step.tag() == DiffTag::Equal => {}
            Some((old, new)) if old.end == old_at => (old.end, new.end) = (old_end, new_end),
            _ => found.push((old_at..old_end, new_at..new_end)),
        }
        (old_at, new_at) = (old_end, new_end);
    }
    found
}

/// The path of each file that differs, with its two texts.
fn changed<'a>(work: &'a Submission, edited: &'a Submission) -> impl Iterator<Item = (&'a str, &'a str, &'a str)> {
    let pairs = work.files.iter().zip(&edited.files).filter(|(old, new)| old != new);
    pairs
        .filter_map(|(old, new)| Some((&*old.path, str::from_utf8(&old.bytes).ok()?, str::from_utf8(&new.bytes).ok()?)))
}

pub fn hunks(work: &Submission, edited: &Submission) -> Vec<Hunk> {
    let mut hunks = Vec::new();
    for (path, old, new) in changed(work, edited) {
        let [old, new]: [Vec<&str>; 2] = [old, new].map(|text| text.lines().collect());
        let owned = |lines: &[&str]| lines.iter().map(|line| line.to_string()).collect();
        hunks.extend(differences(&old, &new).into_iter().map(|(before, after)| Hunk {
            file: path.into(),
            line: before.start + 1,
            before: owned(&old[before]),
            after: owned(&new[after]),
        }));
    }
    hunks
}

/// Replacements that turn `work` into `edited`. Where they can, they say what was renamed, which may suit other work too.
pub fn replacements(work: &Submission, edited: &Submission) -> Vec<Replacement> {
    let each_file = |of: fn(&str, &str, &str) -> Vec<Replacement>| {
        changed(work, edited).flat_map(|(path, old, new)| of(path, old, new)).collect::<Vec<_>>()
    };
    let is_exact = |found: &Vec<Replacement>| {
        let has_text = found.iter().all(|one| !one.replace.is_empty());
        has_text && make(work, &Vec::from_iter(found)).is_ok_and(|made| made.files == edited.files)
    };
    let whole = |path: &str, old: &str, new: &str| vec![on_line(path, 1, old, new)];
    [renamings(&hunks(work, edited)), each_file(by_line)].into_iter().find(is_exact).unwrap_or_else(|| each_file(whole))
}

fn renamings(hunks: &[Hunk]) -> Vec<Replacement> {
    let mut pairs = BTreeSet::new();
    for (before, after) in hunks.iter().flat_map(|hunk| hunk.before.iter().zip(&hunk.after)).take(MOST_LINES_RENAMED) {
        let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let words = before.split(is_gap).zip(after.split(is_gap));
        pairs.extend(words.filter(|(old, new)| old != new && old.starts_with(|first: char| !first.is_numeric())));
    }
    let everywhere =
        |(old, new): (&str, &str)| Replacement { replace: old.into(), with: new.into(), file: None, line: None };
    pairs.into_iter().map(everywhere).collect()
}

fn by_line(path: &str, old: &str, new: &str) -> Vec<Replacement> {
    let [old, new]: [Vec<&str>; 2] = [old, new].map(|text| text.split_inclusive('\n').collect());
    let replacement = |(mut before, mut after): (Range<usize>, Range<usize>)| {
        // Lines that are only added hold on to the one above them, or else to the one below.
        if before.is_empty() && before.start > 0 {
            (before.start, after.start) = (before.start - 1, after.start - 1);
        } else if before.is_empty() {
            (before.end, after.end) = (old.len().min(1), new.len().min(after.end + 1));
        }
        let (line, before, after) = (before.start + 1, old[before].concat(), new[after].concat());
        let indent = &before[..before.len() - before.trim_start().len()];
        let bare = |text: &'_ str| Some(text.strip_prefix(indent)?.strip_suffix('\n')?.to_string());
        let (before, after) = bare(&before).zip(bare(&after)).unwrap_or((before.clone(), after.clone()));
        on_line(path, line, &before, &after)
    };
    differences(&old, &new).into_iter().map(replacement).collect()
}

fn on_line(path: &str, line: usize, replace: &str, with: &str) -> Replacement {
    Replacement { replace: replace.into(), with: with.into(), file: Some(path.into()), line: Some(line) }
}

/// `typed` is an edit of `shown`, which is `real` with some words hidden. Lines that it leaves alone get those back.
pub fn with_lines_of(real: &str, shown: &str, typed: &str) -> String {
    let [mut real, shown, typed]: [Vec<&str>; 3] = [real, shown, typed].map(|text| text.split('\n').collect());
    real.resize(real.len().max(shown.len()), "");
    for (before, after) in differences(&shown, &typed).into_iter().rev() {
        real.splice(before, typed[after].iter().copied());
    }
    real.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::File;

    fn work(text: &str) -> Submission {
        Submission { files: vec![File { path: "a.py".into(), bytes: text.into() }], ..Submission::default() }
    }

    fn between(old: &str, new: &str) -> Vec<(String, String, Option<usize>)> {
        replacements(&work(old), &work(new)).into_iter().map(|one| (one.replace, one.with, one.line)).collect()
    }

    #[test]
    fn a_renaming_is_said_once_and_any_other_change_by_its_line() {
        assert_eq!(between("a.top = 1\nif a.top: b\n", "a.up = 1\nif a.up: b\n"), [("top".into(), "up".into(), None)]);
        assert_eq!(
            between("q.pop()\n  q.pop()\n", "q.pop()\n  q.pop(0)\n"),
            [("q.pop()".into(), "q.pop(0)".into(), Some(2))]
        );
    }

    #[test]
    fn the_replacements_give_back_every_edit() {
        let lines = ["a\n", "  a\n", "\n", "ab"];
        let text =
            |number: usize| (0..number % 4).map(|place| lines[number >> (2 + 2 * place) & 3]).collect::<String>();
        let texts: BTreeSet<String> = (0..256).map(text).collect();
        for (old, new) in texts.iter().skip(1).flat_map(|old| texts.iter().map(move |new| (old, new))) {
            let found = replacements(&work(old), &work(new));
            assert_eq!(make(&work(old), &Vec::from_iter(&found)).unwrap().files, work(new).files, "{old:?} to {new:?}");
        }
    }

    #[test]
    fn hidden_words_come_back_in_lines_that_were_left_alone() {
        assert_eq!(with_lines_of("# Ann\nx = 1\n", "# ▒\nx = 1\n", "# ▒\ny = 0\nx = 2\n"), "# Ann\ny = 0\nx = 2\n");
    }
}
