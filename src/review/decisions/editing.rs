//! Changes some tables of an adjustments file, and leaves everything else as its author wrote it.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;
use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, Table};

use super::Refusal;
use crate::gradebook::adjustments::{Action, Entry};
use crate::text::pattern;
use crate::text::unix_lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Adjust,
    Waive,
    Bank,
}

impl Kind {
    pub fn key(self) -> &'static str {
        match self {
            Kind::Adjust => "adjust",
            Kind::Waive => "waive",
            Kind::Bank => "bank",
        }
    }

    pub fn of(entry: &Entry) -> Kind {
        if matches!(entry.action, Action::Waive { .. }) { Kind::Waive } else { Kind::Adjust }
    }
}

/// Adds, changes or removes one table. It is found by what it holds, so a step can be undone after other edits, and
/// never touches a table that someone has changed since.
#[derive(Clone, Debug)]
pub struct Step {
    pub kind: Kind,
    pub from: Option<toml::Table>,
    pub to: Option<toml::Table>,
}

impl Step {
    pub fn inverse(&self) -> Step {
        Step { kind: self.kind, from: self.to.clone(), to: self.from.clone() }
    }
}

/// A file whose tables stand in a list, which a table with a header cannot be added to.
static LISTED: LazyLock<Regex> = pattern!(r#"(?m)^[ \t]*["']?(adjust|waive|bank)["']?[ \t]*="#);

/// `values` is the same text as plain values, if that has been read already.
pub fn apply(text: &str, steps: &[Step], mut values: Option<toml::Table>) -> Result<String, Refusal> {
    // Line ends are put back last, so that a comment of several lines is the same in either kind of file.
    let (has_returns, text) = (text.contains("\r\n"), unix_lines(text));
    // Most decisions only add, and then a long file need not be taken apart.
    let only_adds = steps.iter().all(|step| step.from.is_none()) && text.ends_with('\n') && !LISTED.is_match(&text);
    let (untouched, text) = text.split_at(if only_adds { text.len() } else { 0 });
    let mut document: DocumentMut = text.parse().context("the file is not TOML")?;
    let mut removed = Vec::new();
    let end = all_tables(&mut document).filter_map(|table| table.position()).max().unwrap_or(0);
    for (Step { kind, from, to }, position) in steps.iter().zip(end + 1..) {
        let Some(from) = from else {
            to.iter().try_for_each(|to| append(&mut document, *kind, to, position))?;
            continue;
        };
        let values = values.get_or_insert_with(|| text.parse::<toml::Table>().unwrap_or_default());
        let written = values.get_mut(kind.key()).and_then(|tables| tables.as_array_mut());
        let found =
            written.and_then(|all| all.iter_mut().enumerate().rfind(|(_, table)| table.as_table() == Some(from)));
        let (index, value) = found.ok_or_else(|| Refusal::Changed("That entry has been changed meanwhile.".into()))?;
        *value = to.clone().unwrap_or_default().into();
        match (to, tables(&mut document, *kind)?.get_mut(index)) {
            (Some(to), Some(table)) => fill(table, from, to)?,
            _ => removed.push((*kind, index)),
        }
    }
    removed.sort_unstable();
    removed.into_iter().rev().try_for_each(|(kind, index)| remove(&mut document, kind, index))?;
    let edited = format!("{untouched}{document}");
    Ok(if has_returns { edited.replace('\n', "\r\n") } else { edited })
}

fn tables(document: &mut DocumentMut, kind: Kind) -> Result<&mut ArrayOfTables> {
    let item = document.entry(kind.key()).or_insert(Item::None);
    // They may have been written as a list in braces.
    *item = Item::ArrayOfTables(std::mem::take(item).into_array_of_tables().unwrap_or_default());
    item.as_array_of_tables_mut().context("the file holds no list of tables")
}

fn all_tables(document: &mut DocumentMut) -> impl Iterator<Item = &mut Table> {
    document.iter_mut().filter_map(|(_, item)| item.as_array_of_tables_mut()).flat_map(ArrayOfTables::iter_mut)
}

/// After everything, the file's closing remarks included.
fn append(document: &mut DocumentMut, kind: Kind, fields: &toml::Table, position: isize) -> Result<()> {
    let mut table = Table::new();
    fill(&mut table, &toml::Table::new(), fields)?;
    let closing = document.trailing().as_str().unwrap_or_default();
    let gap = if closing.is_empty() || closing.ends_with('\n') { "\n" } else { "\n\n" };
    table.decor_mut().set_prefix(format!("{closing}{gap}"));
    table.set_position(Some(position));
    document.set_trailing("");
    tables(document, kind)?.push(table);
    Ok(())
}

fn fill(table: &mut Table, from: &toml::Table, to: &toml::Table) -> Result<()> {
    for key in from.keys().filter(|key| !to.contains_key(*key)) {
        let kept = remarks_at(table, key);
        table.remove(key);
        let before = table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("\n").to_string();
        table.decor_mut().set_prefix(before + &kept);
    }
    for (key, value) in to.iter().filter(|(key, value)| from.get(*key) != Some(value)) {
        let mut value: toml_edit::Value = value.to_string().parse()?;
        if let Some(old) = table.get(key).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        table[key] = Item::Value(value);
    }
    Ok(())
}

/// The remarks that a person wrote in it or above it pass to whatever follows.
fn remove(document: &mut DocumentMut, kind: Kind, index: usize) -> Result<()> {
    let table = tables(document, kind)?.get(index).context("that entry is no longer there")?.clone();
    tables(document, kind)?.remove(index);
    let above = table.decor().prefix().and_then(|prefix| prefix.as_str()).filter(|text| text.contains('#'));
    let mut kept = above.map_or(String::new(), |text| format!("{}\n", text.trim_end()));
    kept += &remarks(&Decor::new("", table.decor().suffix().cloned().unwrap_or_default()));
    kept.extend(table.iter().map(|(key, _)| remarks_at(&table, key)));
    if kept.is_empty() {
        return Ok(());
    }
    let following = all_tables(document).filter(|other| other.position() > table.position());
    if let Some(next) = following.min_by_key(|other| other.position()) {
        kept += next.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("\n");
        next.decor_mut().set_prefix(kept);
    } else {
        kept += document.trailing().as_str().unwrap_or_default();
        document.set_trailing(kept);
    }
    Ok(())
}

/// Those above a key and beside its value.
fn remarks_at(table: &Table, key: &str) -> String {
    let (above, beside) = (table.key(key), table.get(key).and_then(Item::as_value));
    above.map(|key| key.leaf_decor()).into_iter().chain(beside.map(|value| value.decor())).map(remarks).collect()
}

fn remarks(decor: &Decor) -> String {
    let texts = [decor.prefix(), decor.suffix()].into_iter().filter_map(|text| text?.as_str());
    texts.flat_map(str::lines).filter(|line| line.contains('#')).map(|line| format!("{}\n", line.trim())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "# Mine\nformat = 1\n\n# Ask again\n[[adjust]]\nstudent = 'a'   # the tall one\nscore = 8 # kind\n\n\
                        [[waive]]\nmistake = 'crash'\n# The end\n";

    fn step(from: Option<&str>, to: Option<&str>) -> Step {
        let table = |text: &str| text.replace("; ", "\n").parse().unwrap();
        Step { kind: Kind::Adjust, from: from.map(table), to: to.map(table) }
    }

    fn after(text: &str, step: &Step) -> Option<String> {
        apply(text, std::slice::from_ref(step), None).ok()
    }

    #[test]
    fn a_step_and_its_undoing_leave_the_file_as_it_was() {
        let add = step(None, Some("student = 'b'; comment = \"a \\\"b\\\"\\n[[adjust]]\""));
        let change = step(Some("student = 'a'; score = 8"), Some("student = 'a'; score = 7.5; by = 'ta'"));
        for file in [FILE.to_string(), FILE.replace('\n', "\r\n")] {
            for step in [&add, &change] {
                let edited = after(&file, step).unwrap();
                assert_ne!(edited, file);
                assert_eq!(edited.contains('\r'), file.contains('\r'));
                assert_eq!(after(&edited, &step.inverse()).unwrap(), file);
            }
        }
        assert!(after(FILE, &add).unwrap().starts_with(FILE));
        assert!(after(FILE, &change).unwrap().contains("student = 'a'   # the tall one\nscore = 7.5 # kind\n"));
    }

    #[test]
    fn remarks_outlive_their_table() {
        let edited = after(FILE, &step(Some("student = 'a'; score = 8"), None)).unwrap();
        let wanted =
            "# Mine\nformat = 1\n\n# Ask again\n# the tall one\n# kind\n\n[[waive]]\nmistake = 'crash'\n# The end\n";
        assert_eq!(edited, wanted);
    }

    #[test]
    fn a_table_that_was_changed_is_left_alone() {
        assert_eq!(after(FILE, &step(Some("student = 'a'; score = 9"), None)), None);
    }

    #[test]
    fn a_list_in_braces_is_kept() {
        let edited = after("adjust = [{ student = 'a', score = 1 }]\n", &step(None, Some("student = 'b'"))).unwrap();
        assert_eq!(edited.parse::<toml::Table>().unwrap()["adjust"].as_array().unwrap().len(), 2, "{edited}");
    }
}
