//! A roster or gradebook export, as cells under a header.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use super::columns::{self, Role};
use crate::files;
use crate::text::unix_lines;
use crate::types::IdKind;

const MOST_BYTES: u64 = 64 << 20;
/// The header is looked for among this many rows, as a title may stand above it.
const TOP_ROWS: usize = 20;
const SEPARATORS: [u8; 4] = *b",;\t|";

pub struct Spreadsheet {
    pub header: Vec<String>,
    pub roles: Vec<Option<Role>>,
    /// Each as wide as the header. Empty rows are left out.
    pub rows: Vec<Row>,
    pub separator: u8,
}

pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Spreadsheet {
    pub fn read(path: &Path) -> Result<Spreadsheet> {
        Spreadsheet::parse(&files::read_text(path, MOST_BYTES)?)
            .with_context(|| format!("cannot use {}", path.display()))
    }

    fn parse(text: &str) -> Result<Spreadsheet> {
        // A lone carriage return would not be counted as a line.
        let text = unix_lines(text).nfc().collect::<String>();
        if let Some(at) = text.find(['\u{fffd}', '\0']) {
            let line = text[..at].matches('\n').count() + 1;
            bail!("line {line} is not UTF-8 text: save the file as \"CSV UTF-8\"");
        }
        let mut best: Option<(usize, u8, usize, Vec<Option<Role>>)> = None;
        for separator in SEPARATORS {
            let top: Vec<Row> = rows(&text, separator).take(TOP_ROWS + 1).collect();
            for (at, row) in top.iter().enumerate().take(TOP_ROWS) {
                let roles = columns::roles(
                    &row.cells,
                    &top[at + 1..].iter().take(2).map(|below| &below.cells[..]).collect::<Vec<_>>(),
                );
                let known = roles.iter().flatten().filter(|role| role.identifies()).count();
                // Under a wrong separator a row is one cell, which must not pass for a header of one column.
                let is_split = row.cells.iter().all(|cell| !cell.bytes().any(|byte| SEPARATORS.contains(&byte)));
                if known > best.as_ref().map_or(0, |best| best.0) && (is_split || row.cells.len() > 1) {
                    best = Some((known, separator, at, roles));
                }
            }
        }
        let (_, separator, at, roles) =
            best.context("no header row names the students: head a column id, username, student id, email or name")?;
        let mut rows = rows(&text, separator).skip(at);
        let header = rows.next().map(|row| row.cells).unwrap_or_default();
        // A platform writes every cell of every row.
        let is_platforms = roles.iter().any(|role| matches!(role, Some(Role::Id(IdKind::Moodle | IdKind::Canvas))))
            && (columns::moodle_times(&header).is_some()
                || header.iter().any(|cell| columns::CANVAS_ITEM.is_match(cell)));
        let last_line = text.lines().count() as u64;
        let fit = |mut row: Row| {
            let runs_to_the_end = row.line + row.cells.concat().matches('\n').count() as u64 >= last_line;
            let is_cut = is_platforms && !text.ends_with('\n') && row.cells.len() + 1 < header.len() && runs_to_the_end;
            ensure!(!is_cut, "it ends in the middle of line {}, as if it was cut short: download it again", row.line);
            let has_more = row.cells.iter().skip(header.len()).any(|cell| !cell.trim().is_empty());
            ensure!(!has_more, "line {} has more cells than the header: quote any that holds a separator", row.line);
            let runs_on = row.cells.iter().zip(&roles).any(|(cell, role)| role.is_some() && cell.trim().contains('\n'));
            ensure!(!runs_on, "line {} has a name or id of several lines: is a quotation mark left open?", row.line);
            row.cells.resize(header.len(), String::new());
            Ok(row)
        };
        let rows = rows.filter(|row| row.cells != header).map(fit).collect::<Result<_>>()?;
        Ok(Spreadsheet { header, roles, rows, separator })
    }

    pub fn is_worksheet(&self) -> bool {
        self.column(Role::Id(IdKind::Moodle)).is_some()
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|found| *found == Some(role))
    }

    pub fn write(&self, separator: u8, quotes: csv::QuoteStyle) -> Result<String> {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).quote_style(quotes).from_writer(Vec::new());
        [&self.header]
            .into_iter()
            .chain(self.rows.iter().map(|row| &row.cells))
            .try_for_each(|row| writer.write_record(row))?;
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// Canvas's row of each column's maximum.
    pub fn is_points_possible(&self) -> bool {
        self.cells.iter().any(|cell| columns::plain(cell) == "pointspossible")
    }
}

/// With rows of any width allowed, text in memory cannot fail to parse.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        // The reader's position stands before any empty lines that it skipped.
        let line = record.position().map_or(0, |position| {
            let skipped = text.bytes().skip(position.byte() as usize).take_while(|byte| *byte == b'\n').count();
            position.line() + skipped as u64
        });
        Row { line, cells: record.iter().map(String::from).collect() }
    };
    reader.into_records().flatten().map(row).filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()))
}
