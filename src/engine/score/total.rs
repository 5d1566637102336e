//! From parts' results to the marks and findings that are stored.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use similar::TextDiff;

use super::part_result::{CaseMarks, Miss, PartResult, Shrunk};
use crate::engine::feedback::Mistake;
use crate::rubric::PartRubric;
use crate::types::{Case, Criterion, File, Finding, Flag, Location, Loss, Marking, Part};

const SHOWN_LINES: usize = 70;
const SHOWN_CHARACTERS: usize = 160;

/// A part's result, with the rubric that weighs it.
pub struct WeighedPart<'a> {
    pub rubric: &'a PartRubric,
    /// The key and title of each criterion that has marks.
    pub criteria: Vec<(&'a str, &'a str)>,
    pub result: PartResult,
}

/// Adds up the parts, and `diagnostics` on the whole file. `hints` replace the usual ones, by code.
pub fn total(
    marked: &[WeighedPart],
    diagnostics: &PartResult,
    files: &[File],
    hints: &BTreeMap<String, String>,
) -> Marking {
    let mut findings = Findings { files, hints, list: Vec::new(), shrunk: BTreeMap::new() };
    let mut parts: Vec<Part> = marked.iter().map(|part| score_part(part, &mut findings)).collect();
    parts.sort_by(|a, b| a.id.cmp(&b.id));
    let mut review: Vec<String> = Vec::new();
    for result in [diagnostics].into_iter().chain(marked.iter().map(|part| &part.result)) {
        result.advice.iter().for_each(|mistake| findings.advise(mistake));
        for reason in &result.flags {
            if !review.contains(&sentence(reason)) {
                review.push(sentence(reason));
            }
        }
    }
    // Last, since findings are joined by their words.
    findings.shrunk.iter().for_each(|(place, shrunk)| show_on(shrunk, &mut findings.list[*place]));
    findings.list.sort_by_key(|finding| Reverse(finding.lost));
    let results = || [diagnostics].into_iter().chain(marked.iter().map(|part| &part.result));
    let is_provisional = results().any(|result| result.is_provisional);
    let mut missing_libraries: Vec<String> = results().flat_map(|result| result.missing_libraries.clone()).collect();
    missing_libraries.dedup();
    Marking {
        parts,
        findings: findings.list,
        flags: review.into_iter().map(Flag::Doubt).collect(),
        is_provisional,
        missing_libraries,
    }
}

fn score_part<'a>(WeighedPart { rubric, criteria, result }: &'a WeighedPart, findings: &mut Findings<'a>) -> Part {
    let numbered = |(case, number): (&CaseMarks, usize)| Case {
        id: format!("{}{number}", rubric.id),
        title: case.title.clone(),
        hidden: case.is_hidden,
        transcript: case.transcript.clone(),
        ..Case::default()
    };
    let mut cases: Vec<Case> = result.cases.iter().zip(1..).map(numbered).collect();
    let mut scored = Vec::new();
    for &(id, title) in criteria {
        let max = rubric.marks[id];
        // Each loss is the drop in the rounded running score, so the losses add up to what was lost.
        let (mut share, mut score) = (1.0, max);
        let mut lower_to = |lower: &dyn Fn(f64) -> f64| {
            share = lower(share);
            std::mem::replace(&mut score, max.share(share)) - score
        };
        let count = result.verdicts(id).count() as f64;
        for (index, verdict) in result.verdicts(id).filter(|(_, verdict)| verdict.share < 1.0) {
            let lost = lower_to(&|share| share - (1.0 - verdict.share) / count);
            if let Some(Miss { mistake, expected, got }) = &verdict.miss {
                let (expected, got) = side_by_side(expected, got, mistake);
                let place = findings.add(mistake, Some(&rubric.id), Some(&cases[index].id));
                let finding = &mut findings.list[place];
                finding.charge(&rubric.id, id, lost);
                if finding.expected.is_none() {
                    (finding.expected, finding.got) = (Some(expected.clone()), Some(got.clone()));
                }
                if finding.cases.first() == Some(&cases[index].id) && !findings.shrunk.contains_key(&place) {
                    finding.reproduce = result.cases[index].reproduce.clone();
                    let is_of_it = |shrunk: &&Shrunk| {
                        shrunk.case == index && shrunk.marks.mistakes().any(|own| own.is_like(mistake))
                    };
                    findings.shrunk.extend(result.shrunk.iter().find(is_of_it).map(|shrunk| (place, shrunk)));
                }
                cases[index].losses.push(Loss { criterion: id.into(), lost, expected, got });
            }
        }
        for charge in result.charges_on(id) {
            let lost = lower_to(&|share| share * charge.keeps);
            let place = findings.add(&charge.mistake, Some(&rubric.id), None);
            findings.list[place].charge(&rubric.id, id, lost);
        }
        scored.push(Criterion { id: id.into(), title: title.into(), score, max, ..Criterion::default() });
    }
    for (case, marks) in cases.iter_mut().zip(&result.cases).filter(|(case, _)| !case.passed()) {
        add_evidence(case, marks);
    }
    Part {
        id: rubric.id.clone(),
        title: rubric.title.clone(),
        score: scored.iter().map(|criterion| criterion.score).sum(),
        max: scored.iter().map(|criterion| criterion.max).sum(),
        criteria: scored,
        cases,
        ..Part::default()
    }
}

/// Has a finding speak of the smaller maze.
fn show_on(Shrunk { id, marks, .. }: &Shrunk, finding: &mut Finding) {
    let Some(Miss { mistake, expected, got }) = marks.verdicts.first().and_then(|verdict| verdict.miss.as_ref()) else {
        return;
    };
    let (expected, got) = mistake.versus.as_ref().map_or((expected, got), |(expected, got)| (expected, got));
    let (expected, got) = side_by_side(expected, got, mistake);
    let mut case = Case { id: id.clone(), title: marks.title.clone(), ..Case::default() };
    add_evidence(&mut case, marks);
    (finding.message, finding.expected, finding.got) = (sentence(&mistake.message), Some(expected), Some(got));
    finding.read_from = mistake.read_from.as_deref().map(excerpt);
    (finding.smallest, finding.reproduce) = (Some(Box::new(case)), marks.reproduce.clone());
}

fn add_evidence(case: &mut Case, marks: &CaseMarks) {
    case.expected = marks.expected.as_deref().map(excerpt);
    // How much an endless run printed says only when it was stopped.
    let beginning = |text: &str| text.lines().take(10).collect::<Vec<_>>().join("\n");
    let shown = |text: &str| if marks.ending.is_endless() { excerpt(&beginning(text)) } else { excerpt(text) };
    case.actual = marks.actual.as_deref().map(shown);
    case.ending = (!marks.ending.is_normal()).then(|| format!("It {}.", marks.ending));
    case.picture = marks.picture.clone();
    if case.expected == case.actual {
        (case.expected, case.actual) = (None, None);
    } else if let (Some(expected), Some(actual)) = (&case.expected, &case.actual) {
        let (expected, actual) = (format!("{expected}\n"), format!("{actual}\n"));
        let diff = TextDiff::from_lines(&expected, &actual);
        let helps = marks.is_exact || diff.ratio() >= 0.3;
        case.diff = helps.then(|| diff.unified_diff().context_radius(1).header("expected", "yours").to_string());
    }
}

/// Two values as they are shown together. They never look the same, or the loss would seem to have no reason.
fn side_by_side(expected: &str, got: &str, mistake: &Mistake) -> (String, String) {
    let shared = expected.chars().zip(got.chars()).take_while(|(one, other)| one == other).count();
    let skipped = if expected == got || shared < SHOWN_CHARACTERS / 3 { 0 } else { shared - SHOWN_CHARACTERS / 4 };
    let shown = |text: &str| match skipped {
        0 => excerpt(text),
        _ => excerpt(&format!("...{}", text.chars().skip(skipped).collect::<String>())),
    };
    match (shown(expected), shown(got)) {
        (expected, got) if expected.trim() == got.trim() => {
            (expected, format!("{got} (but: {})", mistake.kind.title.to_lowercase()))
        }
        (expected, got) if got.is_empty() => (expected, "nothing".into()),
        different => different,
    }
}

/// The last lines of a text, each cut to a length that can be shown.
fn excerpt(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end_matches('\n').lines().collect();
    let shown = lines[lines.len().saturating_sub(SHOWN_LINES)..].iter().map(|line| {
        match line.char_indices().nth(SHOWN_CHARACTERS) {
            Some((end, _)) => format!("{}...", &line[..end]),
            None => line.to_string(),
        }
    });
    shown.collect::<Vec<_>>().join("\n")
}

/// A message may begin with a function's name, which keeps its spelling, or with "the program".
fn sentence(message: &str) -> String {
    message.strip_prefix("the ").map_or(message.into(), |rest| format!("The {rest}"))
}

struct Findings<'a> {
    files: &'a [File],
    hints: &'a BTreeMap<String, String>,
    list: Vec<Finding>,
    /// By a finding's place in the list, a smaller maze that shows it.
    shrunk: BTreeMap<usize, &'a Shrunk>,
}

impl Findings<'_> {
    /// Joins the finding of the same kind at the same line, within a part or where the words are the same. Gives its place.
    fn add(&mut self, mistake: &Mistake, part: Option<&String>, case: Option<&String>) -> usize {
        let location = mistake.at.as_ref().and_then(|at| {
            let (_, source) = self.files.iter().find(|file| file.path == at.file)?.source()?;
            let text = excerpt(source.lines().nth(at.line.checked_sub(1)?)?);
            Some(Location { file: at.file.clone(), line: at.line, text })
        });
        let same = |finding: &Finding| {
            let is_in_part = finding.part.as_ref() == part || finding.costs.iter().any(|cost| Some(&cost.part) == part);
            let together =
                is_in_part && case.is_some() && !mistake.stands_alone || finding.message == sentence(&mistake.message);
            finding.code == mistake.kind.code
                && finding.location == location
                && finding.hidden == mistake.is_hidden
                && together
        };
        let index = self.list.iter().position(same).unwrap_or_else(|| {
            let (expected, got) =
                mistake.versus.as_ref().map(|(wanted, got)| side_by_side(wanted, got, mistake)).unzip();
            let hint = self.hints.get(mistake.kind.code).map_or(mistake.kind.hint, String::as_str);
            self.list.push(Finding {
                code: mistake.kind.code.into(),
                title: mistake.kind.title.into(),
                hint: if hint.is_empty() { None } else { Some(hint.into()) },
                part: part.cloned(),
                message: sentence(&mistake.message),
                location,
                expected,
                got,
                read_from: mistake.read_from.as_deref().map(excerpt),
                hidden: mistake.is_hidden,
                ..Finding::default()
            });
            self.list.len() - 1
        });
        let finding = &mut self.list[index];
        if part.is_some() && finding.part.as_ref() != part {
            finding.part = None;
        }
        finding.cases.extend(case.filter(|case| !finding.cases.contains(case)).cloned());
        index
    }

    fn advise(&mut self, mistake: &Mistake) {
        let line = mistake.at.as_ref().map(|at| at.line);
        let said = |finding: &Finding| {
            finding.code == mistake.kind.code && finding.location.as_ref().map(|at| at.line) == line
        };
        if !self.list.iter().any(said) {
            self.add(mistake, None, None);
        }
    }
}
