//! Judges the values of one report.

use super::conventions::{Conventions, Order, Skew};
use super::criteria::{COORDINATES, FORMAT, PERCENTAGE, SEARCHES};
use super::report::{self, Pair, ReportRun};
use crate::builtin::prg469::mistakes::{self, BLANK_COUNT, NO_MASK, SEARCH_COUNT};
use crate::builtin::prg469::settings::Settings;
use crate::builtin::prg469::{cases, counts};
use crate::engine::feedback::{Mistake, NOT_SHOWN};
use crate::engine::read::values::spaces_shown;
use crate::engine::score::CaseMarks;
use crate::rubric::Credit;

const NOT_GIVEN: &str = "nothing";

pub struct Values<'a> {
    pub settings: &'a Settings,
    pub credit: Credit,
    pub run: &'a ReportRun,
    pub usual: &'a Conventions,
    pub id: &'a str,
    /// Why the search fell short of the goal.
    pub stopped: Option<Mistake>,
    /// Why the report was never finished.
    pub cut_off: Option<Mistake>,
    pub marks: CaseMarks,
}

impl Values<'_> {
    fn absence(&self, what: &str) -> Mistake {
        self.cut_off
            .clone()
            .unwrap_or_else(|| NOT_SHOWN.says(format!("What it printed or returned was not seen to give {what}.")))
    }

    /// Notes the line that a wrong value was read from, unless the mistake is the search's.
    fn with_source(&self, mistake: Mistake, field: &str, values: &[impl ToString]) -> Mistake {
        if self.stopped.as_ref() == Some(&mistake) {
            mistake
        } else {
            mistake.read_from(self.run.answer.line_with(values, self.settings.line_of(field)))
        }
    }

    pub fn pair(&mut self, criterion: &'static str, shown: Option<Pair>, truth: Pair, skew: Skew) {
        let settings = self.settings;
        let is_goal = criterion == COORDINATES;
        let write = |(row, col): Pair| match is_goal {
            true if settings.place_of("row") < settings.place_of("col") => format!("({row}, {col})"),
            true => format!("({col}, {row})"),
            false if settings.place_of("rows") < settings.place_of("cols") => format!("{row}x{col}"),
            false => format!("{col}x{row}"),
        };
        let Some(shown) = shown else {
            let what = if is_goal { "the coordinates of #" } else { "the maze's dimensions" };
            return self.marks.miss(criterion, 0.0, self.absence(what), write(truth), NOT_GIVEN);
        };
        if !self.usual.search.constant && (shown == truth || shown == skew.apply(truth)) {
            return self.marks.pass(criterion);
        }
        let (id, expected, got) = (self.id, write(truth), write(shown));
        let mistake = match &self.stopped {
            Some(mistake) if is_goal || self.usual.search.constant => mistake.clone(),
            _ if is_goal && shown == (1, 0) => mistakes::COORDINATES
                .says("The report gives the coordinates of @, where the search starts, and not those of #."),
            _ if is_goal => {
                mistakes::COORDINATES.says(format!("On maze {id}, # is at {expected}, but the report says {got}."))
            }
            _ => mistakes::DIMENSIONS.says(format!("Maze {id} is {expected}, but the report says {got}.")),
        };
        let mistake = self.with_source(mistake, if is_goal { "row" } else { "rows" }, &[shown.0, shown.1]);
        self.marks.miss(criterion, 0.0, mistake, expected, got);
    }

    pub fn searches(&mut self) {
        let (settings, id) = (self.settings, self.id);
        let ReportRun { case: puzzle, answer: report, .. } = self.run;
        let (visited, blanks) = settings.counts_like(puzzle, report.searches, report.blanks);
        let expected = format!("{visited} of {blanks} blanks");
        let Some(count) = report.searches else {
            return self.marks.miss(SEARCHES, 0.0, self.absence("the number of searches"), expected, NOT_GIVEN);
        };
        let got = report.blanks.map_or(count.to_string(), |blanks| format!("{count} of {blanks}"));
        let miscount = || {
            SEARCH_COUNT.says(format!(
                "On maze {id}, the handout's search steps on {visited} blank squares, but the report says {count}."
            ))
        };
        let half = self.credit.after_slip();
        let explained = [Order::AsAsked, self.usual.order].iter().any(|order| order.explains(count, puzzle, settings));
        let near = |other: usize| count.abs_diff(other) <= settings.search_tolerance;
        let loose = || counts::loosely_counted(puzzle, settings.order());
        let (mut share, mut mistake) = match &self.stopped {
            Some(mistake) => (0.0, Some(mistake.clone())),
            None if explained => (1.0, None),
            None if self.usual.lacks_mask && near(counts::without_mask(&puzzle.maze, settings.order())) => (
                half,
                Some(NO_MASK.says(format!(
                    "On maze {id}, the handout's search steps on {visited} blank squares, but the report says {count}. That is the count if a square is searched once for each way into it."
                ))),
            ),
            None if loose().contains(&count) || near(*loose().end()) || near(*loose().start()) => {
                (half, Some(miscount()))
            }
            None => (0.0, Some(miscount())),
        };
        let total_is_right = report.blanks == Some(blanks);
        if !total_is_right && settings.place_of("blanks").is_some() {
            share *= half;
            mistake.get_or_insert_with(|| match report.blanks {
                Some(shown) => {
                    BLANK_COUNT.says(format!("Maze {id} has {blanks} blank squares, but the report says {shown}."))
                }
                None => self.absence("the number of blank squares"),
            });
        }
        match mistake {
            None => self.marks.pass(SEARCHES),
            Some(mistake) => {
                self.marks.miss(SEARCHES, share, self.with_source(mistake, "searches", &[count]), expected, got)
            }
        }
    }

    pub fn percentage(&mut self) {
        let ReportRun { case: puzzle, answer: report, .. } = self.run;
        let (Some(shown), Some(count)) = (&report.percent, report.searches) else {
            let what = if report.percent.is_none() { "the percentage" } else { "the number of searches" };
            return self.marks.miss(
                PERCENTAGE,
                0.0,
                self.absence(what),
                "searches as a percentage of blanks",
                NOT_GIVEN,
            );
        };
        let blanks = cases::blanks(puzzle);
        let totals = report.blanks.map_or(vec![blanks, blanks.saturating_sub(1), blanks + 1], |shown| vec![shown]);
        let percent = |total: usize| 100.0 * count as f64 / total.max(1) as f64;
        // Within one in the last place shown, so that cutting off is as good as rounding.
        let decimals = shown.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(6));
        let follows = |total: &usize| {
            shown.parse().is_ok_and(|shown: f64| (shown - percent(*total)).abs() < 0.1f64.powi(decimals as i32))
        };
        if totals.iter().any(follows) && !self.usual.search.constant {
            return self.marks.pass(PERCENTAGE);
        }
        let expected = format!("{:.4}%", percent(totals[0]));
        let own = || {
            mistakes::PERCENTAGE.says(format!(
                "On maze {}, {count} of {} is {expected}, but the report says {shown}%.",
                self.id, totals[0]
            ))
        };
        let mistake = if self.usual.search.constant { self.stopped.clone().unwrap_or_else(own) } else { own() };
        self.marks.miss(PERCENTAGE, 0.0, self.with_source(mistake, "percent", &[shown]), expected, format!("{shown}%"));
    }

    pub fn format(&mut self) {
        let ReportRun { case: puzzle, answer: report, .. } = self.run;
        let Some(line) = report.exact.iter().position(|exact| !exact) else { return self.marks.pass(FORMAT) };
        let share = report.exact.iter().filter(|exact| **exact).count() as f64 / report.exact.len() as f64;
        let right = self.settings.report_like(puzzle, report.searches, report.blanks);
        let expected = right.lines().nth(line).unwrap_or_default();
        let likeness = |line: &&str| report::likeness(line, expected);
        let is_another = |line: &&str| self.settings.exact_lines.iter().any(|exact| exact.is_match(line));
        let got = report
            .text
            .lines()
            .rev()
            .take(20)
            .filter(|line| line.len() < 500 && !is_another(line))
            .max_by_key(likeness)
            .filter(|line| likeness(line) > 35);
        let mistake = match got {
            Some(got) if self.cut_off.is_none() || report.is_whole(self.settings) => mistakes::FORMAT
                .says(format!(
                    "Line {} of the report should be laid out like \"{expected}\", and yours is \"{}\".",
                    line + 1,
                    spaces_shown(got)
                ))
                .read_from(Some(got)),
            None if report.is_whole(self.settings) => {
                mistakes::FORMAT.says(format!("The report has no line like \"{expected}\"."))
            }
            _ => self.absence(&format!("a line like \"{expected}\"")),
        };
        self.marks.miss(FORMAT, share, mistake, expected, got.map_or(NOT_GIVEN.into(), spaces_shown));
    }
}
