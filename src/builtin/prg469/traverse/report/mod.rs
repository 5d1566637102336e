//! Reads the values out of a report, however it is worded and whatever is printed around it.

mod returned;
mod wording;

use std::collections::HashSet;
use std::sync::Arc;

use crate::builtin::prg469::generator::ENTRANCE;
use crate::builtin::prg469::settings::Settings;
use crate::engine::cases::Puzzle;
use crate::engine::checks::follow::steps;
use crate::engine::read::moves;
use crate::engine::read::values::uncoloured;
use crate::engine::task::Run;
use crate::maze::{DOWN, Point, RIGHT};
use crate::runtime::Observation;

pub type ReportRun = Run<Arc<Puzzle>, Report>;
/// The letters for right and for down, in capitals.
pub type Letters = [char; 2];
pub type Pair = (usize, usize);
const NUMBERS_IN_A_REPORT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// As (rows, columns), if the student followed the rubric's order.
    pub size: Option<Pair>,
    pub goal: Option<Pair>,
    /// In capitals.
    pub path: Option<String>,
    pub searches: Option<usize>,
    pub blanks: Option<usize>,
    pub percent: Option<String>,
    /// Whether each line of the rubric's report is there exactly.
    pub exact: Vec<bool>,
    /// What was printed or returned, less any drawing of the maze.
    pub text: String,
    /// Whether some values came only from a returned tuple, list or dictionary.
    pub from_values: bool,
}

fn numbers_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// A row of a table looks much like a row of a maze, but holds a word.
fn is_maze_line(line: &str) -> bool {
    let is_word = |run: &str| run.len() > 2 && run.bytes().collect::<HashSet<_>>().len() > 2;
    let line = line.trim_start();
    line.len() >= 10
        && line.starts_with(['|', '-', '+', '@'])
        && line.trim_end().ends_with(['|', '-', '+'])
        && !line.split(|letter: char| !letter.is_ascii_alphabetic()).any(is_word)
}

/// From 0 to 100.
pub fn likeness(line: &str, other: &str) -> u32 {
    (strsim::sorensen_dice(&line.to_lowercase(), &other.to_lowercase()) * 100.0) as u32
}

impl Report {
    pub fn read(seen: &Observation, settings: &Settings, puzzle: &Puzzle) -> Report {
        let value = seen.value();
        let lines = value.as_array().and_then(|items| {
            items.iter().map(|item| item.as_str().filter(|line| line.len() > 1)).collect::<Option<Vec<_>>>()
        });
        let returned = value.as_str().map(String::from).or(lines.map(|lines| lines.join("\n")));
        let text = format!("{}\n{}", seen.output, returned.as_deref().unwrap_or_default());
        let mut report = Report::from_text(&text, settings, seen.ending.is_normal());
        if seen.ending.is_endless() {
            // What a run that never ended last printed is a note on its way, not an answer.
            report.path = if report.exact.iter().all(|exact| *exact) { report.path } else { None };
        }
        if returned.is_none() && !report.is_whole(settings) {
            report.fill_from(value, settings, puzzle);
        }
        report
    }

    /// `finished` allows values with no label, which in a run that crashed would only be debug prints.
    pub fn from_text(text: &str, settings: &Settings, finished: bool) -> Report {
        let text = uncoloured(text);
        let lines: Vec<&str> = text.lines().filter(|line| !is_maze_line(line) && !line.trim().is_empty()).collect();
        let text = lines.join("\n");
        let exact: Vec<_> = settings.exact_lines.iter().map(|line| line.captures_iter(&text).last()).collect();
        let field = |name: &str| exact.iter().flatten().find_map(|found| found.name(name)).map(|found| found.as_str());
        let whole = |name: &str| field(name)?.parse::<usize>().ok();
        let mut report = Report {
            size: whole("rows").zip(whole("cols")),
            goal: whole("row").zip(whole("col")),
            path: field("path")
                .filter(|path| path.len() > 1 || settings.exact_lines.len() == exact.iter().flatten().count())
                .map(str::to_ascii_uppercase),
            searches: whole("searches"),
            blanks: whole("blanks"),
            percent: field("percent").map(String::from),
            exact: exact.iter().map(Option::is_some).collect(),
            ..Report::default()
        };
        let letters = letters(settings);
        if !(report.exact.iter().all(|exact| *exact)
            && report.path.as_ref().is_some_and(|path| is_plain(path, settings))
            && lines.len() == exact.len())
        {
            // A path may be wrapped over lines, or be spelled out, even where its line looks exact.
            let labelled = moves::labelled(&lines, &letters, |squares| from_squares(squares, letters));
            let longer = labelled.filter(|whole| report.path.as_ref().is_none_or(|start| whole.starts_with(start)));
            report.path = longer
                .or(report.path.take())
                .or_else(|| if finished { moves::unlabelled(&lines, &letters) } else { None });
        }
        if !report.is_whole(settings) && !text.is_empty() {
            let unpadded: Vec<&str> = text.split([' ', '\t', '|']).filter(|word| !word.is_empty()).collect();
            report.fill_loosely(&unpadded.join(" ").to_lowercase(), settings, finished);
        }
        Report { text, ..report }
    }

    /// The line of its text that has these values. Of several, the one most like `template`, and then the last.
    pub fn line_with(&self, values: &[impl ToString], template: &str) -> Option<&str> {
        let has = |line: &str, value: String| {
            line.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '.' || symbol == 'x')
                .any(|word| word.trim_matches('.') == value)
        };
        let lines = self.text.lines().filter(|line| values.iter().all(|value| has(line, value.to_string())));
        lines.max_by_key(|line| likeness(line, template))
    }

    /// Whether it seems to hold more than could be read from it.
    pub fn is_puzzling(&self, settings: &Settings) -> bool {
        !self.is_whole(settings) && numbers_in(&self.text).count() >= NUMBERS_IN_A_REPORT
    }

    /// Whether it has every value that the rubric's report has.
    pub fn is_whole(&self, settings: &Settings) -> bool {
        let fields = [
            ("rows", self.size.is_some()),
            ("row", self.goal.is_some()),
            ("path", self.path.is_some()),
            ("searches", self.searches.is_some()),
            ("blanks", self.blanks.is_some()),
            ("percent", self.percent.is_some()),
        ];
        fields.iter().all(|(field, shown)| *shown || settings.place_of(field).is_none())
    }
}

/// Whether a path has only the rubric's letters.
fn is_plain(path: &str, settings: &Settings) -> bool {
    !path.is_empty() && path.chars().all(|letter| letters(settings).contains(&letter))
}

pub fn letters(settings: &Settings) -> Letters {
    [settings.right_letter, settings.down_letter].map(|letter| letter.to_ascii_uppercase())
}

/// A path written as the squares on it, in either order of row and column.
fn from_squares(squares: &[Point], [right, down]: Letters) -> Option<String> {
    let squares: Vec<Point> = match squares.get(..2)? {
        [(0, 1), _] => squares.iter().map(|&(col, row)| (row, col)).collect(),
        [(1, 1), _] => [&[ENTRANCE.point()], squares].concat(),
        [first, _] if *first == ENTRANCE.point() => squares.to_vec(),
        _ => return None,
    };
    let letter = |step| {
        if step == RIGHT {
            right
        } else if step == DOWN {
            down
        } else {
            '?'
        }
    };
    Some(steps(&squares).into_iter().map(letter).collect::<String>())
        .filter(|path| path.matches('?').count() * 4 <= path.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_are_read_whatever_the_wording() {
        let reports = [
            "at 3 4\npath so far: NN\nmaze dimensions: (20x35)\nfound # at coords: (3, 5) path: NNNEENN\ntotal searches: (12/327) 3.67% of maze\nbye",
            "\x1b[1mMAZE DIMENSIONS\x1b[0m [20 X 35]\nFound # at coords:(3,5)\nPath:\nNNNE\nENN\nTotal Searches : 12 / 327  3.67 %",
            "The maze has 20 rows and 35 columns.\nGoal at column 5, row 3\nThe route taken was ['N', 'N', 'N', 'E', 'E', 'N', 'N']\nSearched 12 of 327 blanks (3.67 percent)",
            "size: 20, 35\n# is at row=3 col=5\nmoves: north -> north -> north -> east -> east -> north -> north\nsearches: 12\nblanks: 327\npercentage: 3.67",
            "Rows       : 20\nColumns              : 35\nStart : (1, 0)\nEnd   : (3, 5)\nPath:\n1. N\n2. N\nstep 3: N\n4. E\n5. E\n6. N\n7. N\n12/327 3.67%",
            "| Size  | 20 x 35 |\n| Goal  | 3, 5    |\n| Route | NNNEENN |\nI looked at 12 of the 327 squares, which is 3.67 percent",
            "20x35\nfound (3, 5) path: 3N 2E N2\n12/327 3.67%",
            "20x35\nfound (3, 5)\npath: [(1, 0), (1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 4), (3, 5)]\n12/327 3.67%",
            "dimensions 20 × 35\n|NNN  EEE |  |\ncoords 3 5\nnnneenn\n(12/327) 3.67%",
        ];
        let settings = Settings::built_in();
        for text in reports {
            let report = Report::from_text(text, &settings, true);
            let values = (
                report.size,
                report.goal,
                report.path.as_deref(),
                report.searches,
                report.blanks,
                report.percent.as_deref(),
            );
            assert_eq!(
                values,
                (Some((20, 35)), Some((3, 5)), Some("NNNEENN"), Some(12), Some(327), Some("3.67")),
                "{text}"
            );
        }
    }

    #[test]
    fn values_are_read_by_their_meaning() {
        let read = |text| Report::from_text(text, &Settings::built_in(), true);
        let share = read("share searched: 88.1234%");
        assert_eq!((share.searches, share.percent.as_deref()), (None, Some("88.1234")));
        let sentence = read("It took 14 tries out of 98, or 14.3 percent");
        assert_eq!((sentence.searches, sentence.blanks), (Some(14), Some(98)));
        assert_eq!(read("found it! (1, 0) -> (1, 1) -> (2, 1)").goal, None);
        assert_eq!(read("  | 1 2 3 # |  4 5 |\n  @12#4 5 6 |").goal, None);
    }

    #[test]
    fn debug_prints_before_a_crash_are_not_a_report() {
        let report = Report::from_text("position (3, 5)\nNNE\n7/9\n", &Settings::built_in(), false);
        assert_eq!((report.goal, report.path, report.searches), (None, None, None));
    }

    #[test]
    fn a_written_report_is_read_back_and_any_text_can_be_read() {
        use crate::builtin::prg469::{cases::Handout, generator::generate};
        let settings = Settings::built_in();
        for seed in 0..10 {
            let puzzle =
                Handout(settings.order()).puzzle(generate(11, 21, &mut crate::maze::Random::new(seed)).unwrap());
            let (written, read) = (settings.report_like(&puzzle, None, None), |text: &str| {
                Report::read(&Observation::of_call(text.into(), ""), &settings, &puzzle)
            });
            assert_eq!((read(&written).path, read(&written).size), (Some(settings.path_of(&puzzle)), Some((11, 21))));
            for text in crate::text::noise::texts(
                &[&written, "path: (1, 0) (1, 1) (2, 1)\nroute 3N 2E, 12 of 40 = 30 percent"],
                30,
            ) {
                assert_eq!(read(&text).exact.len(), settings.report.len());
            }
        }
    }
}
