//! The class at a glance.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::words::percent;
use crate::types::{Criterion, Finding, Fix, Graded, Part, Points, SlipKind};

pub struct Spread {
    pub max: Points,
    pub mean: Points,
    pub median: Points,
    pub lowest: Points,
    pub highest: Points,
    pub full_marks: usize,
    /// Tenths of the maximum, lowest first. The last holds full marks too.
    pub bands: Vec<Band>,
}

pub struct Band {
    /// In percent, such as "60–69".
    pub label: String,
    pub students: usize,
    /// Of the fullest band, from 0 to 1.
    pub share: f64,
}

/// The spread of final marks, unless there are none.
pub fn spread(class: &[Graded]) -> Option<Spread> {
    let class: Vec<&Graded> = class.iter().filter(|graded| !graded.is_unmarked()).collect();
    let mut scores: Vec<Points> = class.iter().map(|graded| graded.score).collect();
    scores.sort_unstable();
    let (&lowest, &highest) = (scores.first()?, scores.last()?);
    let mut counts = [0; 10];
    for graded in &class {
        // The nudge keeps an exact tenth from falling a band through rounding.
        counts[((percent(graded.score, graded.max) / 10.0 + 1e-9) as usize).min(9)] += 1;
    }
    let fullest = counts.into_iter().max()?;
    let band = |(tenth, students): (usize, usize)| Band {
        label: format!("{}–{}", 10 * tenth, if tenth == 9 { 100 } else { 10 * tenth + 9 }),
        students,
        share: students as f64 / fullest as f64,
    };
    Some(Spread {
        max: class.iter().map(|graded| graded.max).max()?,
        mean: mean(scores.iter().copied().sum(), scores.len()),
        median: mean(scores[(scores.len() - 1) / 2] + scores[scores.len() / 2], 2),
        lowest,
        highest,
        full_marks: class.iter().filter(|graded| graded.score >= graded.max).count(),
        bands: counts.into_iter().enumerate().map(band).collect(),
    })
}

fn mean(total: Points, count: usize) -> Points {
    Points::try_from(total.as_f64() / count.max(1) as f64).unwrap_or_default()
}

/// The parts that head a table's columns.
pub fn parts(class: &[Graded]) -> Vec<&Part> {
    let mut parts: Vec<&Part> = Vec::new();
    for part in class.iter().flat_map(|graded| &graded.parts) {
        if !parts.iter().any(|known| known.id == part.id) {
            parts.push(part);
        }
    }
    parts
}

pub fn part_of<'a>(graded: &'a Graded, column: &Part) -> Option<&'a Part> {
    graded.parts.iter().find(|part| part.id == column.id)
}

/// One kind of mistake, and the places in the class of those who made it.
pub struct Mistake<'a> {
    pub code: &'a str,
    pub title: &'a str,
    /// Those whom it cost more than any other come first.
    pub students: Vec<usize>,
    /// How many of them those are. In the rest it may only follow from a greater mistake.
    pub main: usize,
    /// For everyone who made it.
    pub is_waived: bool,
    /// Whether it is a kind of proven one-line slip.
    pub is_slip: bool,
    lost: Points,
}

impl Mistake<'_> {
    pub fn mean_lost(&self) -> Points {
        mean(self.lost, self.students.len())
    }
}

/// Proven slips, then the one that is most often a student's main mistake, then the commonest, then the costliest.
pub fn mistakes<'a>(class: impl IntoIterator<Item = &'a Graded>) -> Vec<Mistake<'a>> {
    let mut by_code: HashMap<&str, (Mistake, Vec<usize>)> = HashMap::new();
    for (place, graded) in class.into_iter().enumerate() {
        let main = graded.main_finding().map(|(_, finding)| &finding.code);
        for finding @ Finding { code, title, lost, waived, .. } in &graded.findings {
            let is_slip = finding.is_slip();
            let first =
                Mistake { code, title, students: Vec::new(), main: 0, is_waived: true, is_slip, lost: Points::ZERO };
            let (mistake, others) = by_code.entry(code).or_insert((first, Vec::new()));
            (mistake.lost, mistake.is_waived) =
                (mistake.lost + if *waived { Points::ZERO } else { *lost }, mistake.is_waived && *waived);
            let students = if main == Some(code) { &mut mistake.students } else { others };
            if students.last() != Some(&place) {
                students.push(place);
            }
        }
    }
    let mut mistakes: Vec<Mistake> = Vec::new();
    for (mut mistake, others) in by_code.into_values() {
        mistake.main = mistake.students.len();
        mistake.students.extend(others);
        mistakes.push(mistake);
    }
    mistakes.sort_by_key(|mistake| {
        (Reverse((mistake.is_slip, mistake.main, mistake.students.len(), mistake.lost)), mistake.code)
    });
    mistakes
}

/// Those who are one line from right in the same way, each with their place in the class.
pub struct Slip<'a> {
    pub kind: SlipKind,
    pub students: Vec<(usize, &'a Fix)>,
}

/// The commonest first.
pub fn slips(class: &[Graded]) -> Vec<Slip<'_>> {
    let mut by_kind: BTreeMap<SlipKind, Vec<(usize, &Fix)>> = BTreeMap::new();
    for (place, fix) in class.iter().enumerate().filter_map(|(place, graded)| Some((place, graded.fix.as_ref()?))) {
        by_kind.entry(fix.kind).or_default().push((place, fix));
    }
    let mut slips: Vec<Slip> = by_kind.into_iter().map(|(kind, students)| Slip { kind, students }).collect();
    slips.sort_by_key(|slip| Reverse(slip.students.len()));
    slips
}

/// What one criterion cost the class.
pub struct Cost<'a> {
    pub part: &'a str,
    pub criterion: &'a Criterion,
    pub students: usize,
    /// Over the whole class.
    pub mean_lost: Points,
}

/// The criteria that cost anyone a mark, the costliest first.
pub fn costs(class: &[Graded]) -> Vec<Cost<'_>> {
    let mut costs: Vec<Cost> = Vec::new();
    for part in class.iter().flat_map(|graded| &graded.parts) {
        for criterion in
            part.criteria.iter().filter(|criterion| !criterion.unmarked && criterion.counted() < criterion.max)
        {
            let lost = criterion.max - criterion.counted();
            match costs.iter_mut().find(|cost| cost.part == part.id && cost.criterion.id == criterion.id) {
                Some(cost) => (cost.students, cost.mean_lost) = (cost.students + 1, cost.mean_lost + lost),
                None => costs.push(Cost { part: &part.id, criterion, students: 1, mean_lost: lost }),
            }
        }
    }
    costs.iter_mut().for_each(|cost| cost.mean_lost = mean(cost.mean_lost, class.len()));
    costs.sort_by_key(|cost| Reverse(cost.mean_lost));
    costs
}
