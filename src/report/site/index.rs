//! The instructor's page.

use askama::Template;

use crate::report::plain::clip;
use crate::report::summary::{self, Cost, Mistake, Slip, Spread};
use crate::report::words;
use crate::types::{Graded, Part, Results};

/// Beside a mistake. The table's filter shows the rest.
const MOST_NAMED: usize = 6;

#[derive(Template)]
#[template(path = "index.html", config = "src/report/templates/askama.toml")]
pub struct IndexPage<'a> {
    results: &'a Results,
    rows: Vec<Row<'a>>,
    queue: Vec<Row<'a>>,
    reviewed: Vec<Row<'a>>,
    unfinished: usize,
    is_any_held: bool,
    sections: Vec<&'a str>,
    parts: Vec<&'a Part>,
    adjusted: bool,
    spread: Option<Spread>,
    costs: Vec<Cost<'a>>,
    mistakes: Vec<Mistake<'a>>,
    slips: Vec<Slip<'a>>,
}

#[derive(Clone)]
struct Row<'a> {
    graded: &'a Graded,
    stem: &'a str,
    /// The values of the filter that keep this row. A mistake's is its code.
    groups: Vec<String>,
}

impl<'a> IndexPage<'a> {
    pub fn new(results: &'a Results, stems: &'a [String]) -> Self {
        let class = &results.submissions;
        let row = |(graded, stem): (&'a Graded, &'a String)| {
            let groups = [
                ("review", graded.needs_review),
                ("unfinished", graded.unfinished),
                ("held", graded.would_be.is_some()),
                ("short", graded.score < graded.max),
                ("adjusted", !graded.adjustments.is_empty()),
            ];
            let groups = groups.into_iter().filter(|(_, belongs)| *belongs).map(|(group, _)| group.into()).collect();
            Row { graded, stem, groups }
        };
        let mut rows: Vec<_> = class.iter().zip(stems).map(row).collect();
        let (mistakes, slips) = (summary::mistakes(class), summary::slips(class));
        for mistake in &mistakes {
            mistake.students.iter().for_each(|&place| rows[place].groups.push(format!("made-{}", mistake.code)));
        }
        let mut sections: Vec<&str> = class.iter().filter_map(|graded| graded.student.section.as_deref()).collect();
        sections.sort_by(|one, other| natord::compare(one, other).then(one.cmp(other)));
        sections.dedup();
        IndexPage {
            results,
            queue: rows.iter().filter(|row| row.graded.needs_review).cloned().collect(),
            reviewed: rows.iter().filter(|row| !row.graded.reviewed.is_empty()).cloned().collect(),
            unfinished: class.iter().filter(|graded| graded.unfinished).count(),
            is_any_held: class.iter().any(|graded| graded.would_be.is_some()),
            sections,
            rows,
            parts: summary::parts(class),
            adjusted: class.iter().any(|graded| !graded.adjustments.is_empty()),
            spread: summary::spread(class),
            costs: summary::costs(class),
            mistakes,
            slips,
        }
    }

    fn has_adjusted_part(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.graded.parts).any(|part| part.counted() != part.score)
    }

    fn first_to_make(&self, mistake: &Mistake) -> Vec<&Row<'a>> {
        mistake.students.iter().take(MOST_NAMED).map(|&place| &self.rows[place]).collect()
    }
}
