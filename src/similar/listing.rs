//! The ranking as text and as JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use textwrap::core::display_width;

use super::{Comparison, label};

#[derive(Serialize)]
struct Listing<'a> {
    format: u32,
    pairs: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    a: &'a str,
    b: &'a str,
    score: f64,
}

impl Comparison<'_> {
    pub fn write_json(&self, most: usize, out: &mut impl Write) -> Result<()> {
        let pairs = self.pairs.iter().take(most);
        let pairs =
            pairs.map(|pair| Listed { a: &self.class[pair.a].id, b: &self.class[pair.b].id, score: pair.score() });
        Ok(writeln!(out, "{}", serde_json::to_string_pretty(&Listing { format: 1, pairs: pairs.collect() })?)?)
    }

    pub fn write_text(&self, most: usize, out: &mut impl Write) -> Result<()> {
        let shortlist = self.shortlist(most);
        if !shortlist.is_empty() {
            let rows: Vec<_> =
                shortlist.iter().map(|pair| (pair, [pair.a, pair.b].map(|place| label(&self.class[place])))).collect();
            let width = rows.iter().map(|(_, [a, _])| display_width(a)).max().unwrap_or_default();
            writeln!(out, "Shared  Pair")?;
            for (pair, [a, b]) in rows {
                let (percent, note) = (
                    pair.percent(),
                    if pair.is_slight() && pair.percent() >= 50 { "  (little of it is rare)" } else { "" },
                );
                writeln!(out, "{percent:>5}%  {a}{}  {b}{note}", " ".repeat(width - display_width(&a)))?;
            }
            writeln!(out)?;
        }
        self.summary().iter().try_for_each(|sentence| Ok(writeln!(out, "{sentence}")?))
    }
}
