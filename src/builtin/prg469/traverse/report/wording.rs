//! Finds a report's values in text that is worded in the student's own way.

use std::sync::LazyLock;

use regex::bytes::{Captures, Regex, RegexBuilder};

use super::{Pair, Report};
use crate::builtin::prg469::settings::Settings;
use crate::text::pattern;

/// Each list goes from the surest pattern to the loosest. Text is in small letters by then.
struct Patterns {
    size: Vec<Regex>,
    goal: Vec<Regex>,
    counts: Vec<Regex>,
    blanks: Vec<Regex>,
    percent: Vec<Regex>,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    // Over bytes, since Unicode classes make these many times slower to compile.
    let compile = |patterns: &[&str]| {
        let expand = |pattern: &&str| {
            let pattern = pattern.replace("<pair>", r"(?:<rowcol>|(?<a>[0-9]+)[^0-9\n]{1,12}(?<b>[0-9]+))");
            let rowcol = r"rows?[ :=]*(?<row>[0-9]+)[^0-9]{1,16}(?<col>[0-9]+)|col(?:umn)?s?[ :=]*(?<col2>[0-9]+)[^0-9]{1,16}(?<row2>[0-9]+)";
            let pattern = pattern.replace("<rowcol>", rowcol).replace("<gap>", r"[^0-9\n]*?\n?[^0-9a-z\n]*?");
            pattern
                .replace("<by>", r"(?<a>[0-9]+) *(?:x|×|\*|by) *(?<b>[0-9]+)")
                .replace("<of>", r"(?<a>[0-9]+)[ )]*(?:/|(?:[a-z]+ ){0,2}(?:out )?of)(?: the)?[ (]*(?<b>[0-9]+)")
        };
        patterns
            .iter()
            .map(expand)
            .map(|pattern| RegexBuilder::new(&pattern).unicode(false).build().expect("the pattern is fixed and valid"))
            .collect()
    };
    Patterns {
        size: compile(&[
            "dimen<gap>(?:(?<row3>[0-9]+) rows[^0-9]+(?<col3>[0-9]+)|(?<col4>[0-9]+) col[^0-9]+(?<row4>[0-9]+)|<pair>)",
            "<by>",
            r"(?<row>[0-9]+) rows[^0-9]{1,12}(?<col>[0-9]+) col",
            "size<gap><pair>",
            r"(?:rows|height)[ :=]+(?<row>[0-9]+)[^0-9]{1,16}(?<col>[0-9]+)",
        ]),
        goal: compile(&[
            "found<gap><pair>",
            "(?:goal|#|target|exit|treasure|finish|solved|hash|destination|(?-u:\\b)end(?:ed)?[ :=])<gap><pair>",
            "(?:coord|locat|position)<gap><pair>",
        ]),
        counts: compile(&[
            "(?:search|visit|explor)<gap><of>",
            "<of>",
            "search<gap>(?<a>[0-9]+)",
            r"(?<a>[0-9]+) (?:[a-z]+ )?(?:search|visit)",
            "(?:visit|explor)<gap>(?<a>[0-9]+)",
        ]),
        blanks: compile(&[
            r"(?<a>[0-9]+) (?:blank|open|empty|space)",
            r"(?:blank|open|empty|space)[a-z ]*[:= ] *(?<a>[0-9]+)(?:[^.0-9]|$)",
        ]),
        percent: compile(&[
            r"(?<a>[0-9]+(?:\.[0-9]+)?)[ )]*(?:%|per ?cent)",
            r"(?:percent|pct|%)<gap>(?<a>[0-9]+(?:\.[0-9]+)?)",
        ]),
    }
});

static SHARE: LazyLock<regex::Regex> = pattern!(r"[0-9]+\.[0-9]+|[0-9]+ ?(?:%|per ?cent)");
static TRAIL: LazyLock<regex::Regex> = pattern!(r"(?:[(\[][0-9]+, ?[0-9]+[)\]][ ,>-]*){3,}");

fn last_match<'t>(patterns: &[Regex], text: &'t str) -> Option<Captures<'t>> {
    patterns.iter().find_map(|pattern| pattern.captures_iter(text.as_bytes()).last())
}

fn number(found: &Captures, name: &str) -> Option<usize> {
    str::from_utf8(found.name(name)?.as_bytes()).ok()?.parse().ok()
}

/// Numbers that are named as row and column are taken so. Bare ones stand in the rubric's order.
fn pair(found: &Captures, row_first: bool) -> Option<Pair> {
    let both = |a: &str, b: &str| number(found, a).zip(number(found, b));
    let named = ["", "2", "3", "4"].iter().find_map(|suffix| both(&format!("row{suffix}"), &format!("col{suffix}")));
    named.or_else(|| if row_first { both("a", "b") } else { both("b", "a") })
}

impl Report {
    /// `text` is in small letters, with single spaces.
    pub(super) fn fill_loosely(&mut self, text: &str, settings: &Settings, finished: bool) {
        // A trail of squares is not the coordinates of any one of them.
        let text = &TRAIL.replace_all(text, "");
        let find = |patterns: &[Regex]| last_match(&patterns[..if finished { patterns.len() } else { 1 }], text);
        let comes_first = |a, b| settings.place_of(a) <= settings.place_of(b);
        self.size = self.size.or_else(|| pair(&find(&PATTERNS.size)?, comes_first("rows", "cols")));
        self.goal = self.goal.or_else(|| pair(&find(&PATTERNS.goal)?, comes_first("row", "col")));
        self.percent = self.percent.take().or_else(|| String::from_utf8(find(&PATTERNS.percent)?["a"].to_vec()).ok());
        // A percentage or a fraction is not a count.
        let text = &SHARE.replace_all(text, "%");
        let find = |patterns: &[Regex]| last_match(&patterns[..if finished { patterns.len() } else { 1 }], text);
        let counts = find(&PATTERNS.counts);
        self.searches = self.searches.or_else(|| number(counts.as_ref()?, "a"));
        self.blanks =
            self.blanks.or_else(|| number(counts.as_ref()?, "b")).or_else(|| number(&find(&PATTERNS.blanks)?, "a"));
    }
}
