//! Where each platform's gradebook file keeps its marks.

use std::sync::LazyLock;

use anyhow::Result;
use csv::QuoteStyle;
use regex::Regex;

use super::columns::{CANVAS_ITEM, Role, plain};
use super::numbers::number;
use super::spreadsheet::Spreadsheet;
use crate::text::pattern;
use crate::types::IdKind;

static BLACKBOARD_ITEM: LazyLock<Regex> =
    pattern!(r"^(.*?)\s*\[[^\[\]:]*:\s*([0-9][0-9.,]*)([^\]]*)\]\s*(?:\|\s*[0-9]+)?$");
static BRIGHTSPACE_ITEM: LazyLock<Regex> =
    pattern!(r"(?i)^(.*?)\s+Points Grade\s*(?:<.*?(?:MaxPoints:\s*([0-9.,]+).*)?>)?$");

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// A column that marks can be written to.
pub struct Item {
    pub column: usize,
    pub title: String,
    /// What it is out of, as the file writes it.
    pub points: Option<String>,
}

impl Platform {
    /// The identifiers that its import goes by, best first.
    pub fn id_kinds(self) -> &'static [IdKind] {
        match self {
            Platform::Canvas => &[IdKind::Canvas],
            Platform::Moodle => &[IdKind::Moodle],
            Platform::Blackboard => &[IdKind::Username],
            Platform::Brightspace => &[IdKind::Number, IdKind::Username],
        }
    }

    /// The file to fill in, and where to get it.
    pub fn export_in_words(self) -> &'static str {
        match self {
            Platform::Canvas => "the gradebook's export, with its ID and Section columns and the assignment's",
            Platform::Moodle => "the assignment's grading worksheet, with its Identifier and Grade columns",
            Platform::Blackboard => "the Grade Center's download, with its Username column and the assignment's",
            Platform::Brightspace => "the grades export, with names, OrgDefinedId or Username, and Points grade",
        }
    }

    /// The sheet as the platform's import reads it.
    pub fn write(self, sheet: &Spreadsheet) -> Result<String> {
        if self != Platform::Blackboard {
            return sheet.write(sheet.separator, QuoteStyle::Necessary);
        }
        // It takes tabs, or else commas with every cell in quotes. It reads accents by the byte-order mark.
        let (separator, quotes) =
            if sheet.separator == b'\t' { (b'\t', QuoteStyle::Necessary) } else { (b',', QuoteStyle::Always) };
        Ok(format!("\u{feff}{}", sheet.write(separator, quotes)?))
    }

    pub fn items(self, sheet: &Spreadsheet) -> Vec<Item> {
        if !self.id_kinds().iter().any(|kind| sheet.column(Role::Id(*kind)).is_some()) {
            return Vec::new();
        }
        if self == Platform::Moodle {
            return moodle_item(sheet).into_iter().collect();
        }
        let points_possible = sheet.rows.iter().take(3).find(|row| row.is_points_possible());
        let item = |(column, header): (usize, &String)| {
            let (title, points) = match self {
                Platform::Blackboard => {
                    let [title, points, kind] = BLACKBOARD_ITEM.captures(header.trim())?.extract().1;
                    (plain(kind) != "text").then_some((title, Some(points)))?
                }
                Platform::Brightspace => {
                    let found = BRIGHTSPACE_ITEM.captures(header.trim())?;
                    (found.get(1)?.as_str(), found.get(2).map(|points| points.as_str()))
                }
                _ => {
                    let points = points_possible.map(|row| row.cell(column)).filter(|points| !points.is_empty());
                    let title = CANVAS_ITEM.captures(header).map(|found| found.extract::<1>().1[0]);
                    // Totals are marked "(read only)". A column added by hand has points, but no id yet.
                    let is_writable = column > 0 && points.map_or(title.is_some(), |points| number(points).is_some());
                    is_writable.then_some((title.unwrap_or(header), points))?
                }
            };
            Some(Item { column, title: title.trim().into(), points: points.map(String::from) })
        };
        sheet.header.iter().enumerate().filter_map(item).collect()
    }
}

fn moodle_item(sheet: &Spreadsheet) -> Option<Item> {
    let column = sheet.column(Role::Grade)?;
    let points = sheet.column(Role::Maximum).and_then(|maximum| Some(sheet.rows.first()?.cell(maximum).to_string()));
    Some(Item { column, title: sheet.header.get(column)?.clone(), points })
}
