//! Makes the steps that change one marker's file.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};

use super::editing::{Kind, Step};
use crate::grade::MarkedClass;
use crate::gradebook::adjustments::Entry;
use crate::review::snapshot::Snapshot;
use crate::review::store::Store;
use crate::text::unix_lines;
use crate::types::{Graded, Points};

/// Makes steps in this marker's name.
pub struct Editor<'a> {
    pub marker: &'a str,
    pub store: &'a Store,
    pub snapshot: &'a Snapshot,
    pub marked: &'a MarkedClass,
    /// The steps of each decision so far. Its place is the number that undoes it.
    pub history: &'a [Vec<Step>],
    /// The marker's file, read only if a step changes a table that is there.
    pub tables: OnceCell<Table>,
}

impl Editor<'_> {
    pub fn is_own(&self, entry: &Entry) -> bool {
        self.store.is_own(entry, self.marker)
    }

    /// The other markers who made any of these.
    pub fn others<'e>(&self, entries: impl Iterator<Item = &'e Entry>) -> BTreeSet<String> {
        entries.filter(|entry| !self.is_own(entry)).map(Entry::marker).collect()
    }

    /// From any marker's file.
    pub fn table_of(&self, entry: &Entry) -> Result<Table> {
        let text = self.store.text_of(&entry.place).unwrap_or_default();
        table_at(&unix_lines(text).parse().unwrap_or_default(), Kind::of(entry), entry.place.index)
    }

    pub fn add(&self, kind: Kind, mut fields: Table) -> Step {
        fields.insert("by".into(), self.marker.into());
        Step { kind, from: None, to: Some(fields) }
    }

    /// Its digest has the student flagged if their work is ever replaced.
    pub fn add_for(&self, graded: &Graded, fields: Table) -> Step {
        let mut all = table([("student", graded.id.as_str().into())]);
        all.extend(fields);
        let mut step = self.add(Kind::Adjust, all);
        step.to.iter_mut().for_each(|fields| pin(fields, graded));
        step
    }

    pub fn written(&self, kind: Kind, index: usize) -> Result<Table> {
        let text = self.store.own_text()?;
        table_at(self.tables.get_or_init(|| unix_lines(text).parse().unwrap_or_default()), kind, index)
    }

    pub fn own_table(&self, entry: &Entry) -> Result<Table> {
        ensure!(self.is_own(entry), "only {} can change that, in {}", entry.marker(), entry.place);
        self.written(Kind::of(entry), entry.place.index)
    }

    /// The table stays for any other students that it names.
    pub fn drop_student(&self, entry: &Entry) -> Result<Step> {
        let from = self.own_table(entry)?;
        let mut others = from.get("students").and_then(Value::as_array).cloned().unwrap_or_default();
        others.retain(|id| id.as_str().map_or_else(|| id.to_string(), String::from) != entry.student);
        let mut to = if others.is_empty() { None } else { Some(from.clone()) };
        to.as_mut().map(|to| to.insert("students".into(), Value::Array(others)));
        Ok(Step { kind: Kind::of(entry), from: Some(from), to })
    }
}

fn table_at(file: &Table, kind: Kind, index: usize) -> Result<Table> {
    let table = file.get(kind.key()).and_then(|tables| tables.get(index)?.as_table());
    table.cloned().context("that entry is no longer there")
}

/// The field that overrules these markers, if there are any.
pub fn overruling(markers: BTreeSet<String>) -> Option<(String, Value)> {
    let value = match Vec::from_iter(markers) {
        markers if markers.len() > 1 => markers.into(),
        markers => markers.into_iter().next()?.into(),
    };
    Some(("overrules".into(), value))
}

pub fn pin(fields: &mut Table, graded: &Graded) {
    if !fields.get("digest").and_then(Value::as_str).is_some_and(|seen| graded.digest.starts_with(seen)) {
        fields.insert("digest".into(), format!("{:.8}", graded.digest).into());
    }
}

pub fn table<const N: usize>(fields: [(&str, Value); N]) -> Table {
    fields.into_iter().map(|(key, value)| (key.to_string(), value)).collect()
}

/// As a person would write it: 8, and not 8.0.
pub fn number(points: Points) -> Value {
    let value = points.as_f64();
    if value.fract() == 0.0 { Value::Integer(value as i64) } else { Value::Float(value) }
}
