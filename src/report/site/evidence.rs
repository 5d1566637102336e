//! A student's findings and tests, as their own page and the marking screen both show them.

use askama::Template;

use super::excerpt;
use crate::report::evidence::{self, Test};
use crate::report::plain::clip;
use crate::report::{layer, svg, words};
use crate::types::{Case, Graded, Location, Part, Picture, Points};

/// A report has a few lines, and a maze has more.
const MOST_WRAPPED_LINES: usize = 6;

#[derive(Template)]
#[template(path = "findings.html", config = "src/report/templates/askama.toml")]
pub struct Findings<'a> {
    graded: &'a Graded,
    listings: Vec<excerpt::Listing<'a>>,
}

impl<'a> Findings<'a> {
    pub fn of(graded: &'a Graded) -> Self {
        Findings { graded, listings: excerpt::listings(graded) }
    }

    fn picture_beside(&self, example: &Option<Test<'a>>) -> Option<&'a Picture> {
        example.as_ref()?.telling_picture()
    }

    /// The id of the line in the listing, if the listing reaches it.
    fn line_anchor(&self, at: &Location) -> Option<String> {
        let file = self.listings.iter().position(|file| file.path == at.file && file.marked.contains_key(&at.line))?;
        Some(format!("line-{}-{}", file + 1, at.line))
    }
}

#[derive(Template)]
#[template(path = "tests.html", config = "src/report/templates/askama.toml")]
pub struct Tests<'a> {
    graded: &'a Graded,
    /// Whether a part with a failed test starts unfolded.
    opens_failures: bool,
}

impl<'a> Tests<'a> {
    pub fn of(graded: &'a Graded, opens_failures: bool) -> Self {
        Tests { graded, opens_failures }
    }

    fn has_tests(&self) -> bool {
        self.graded.parts.iter().any(|part| !part.cases.is_empty())
    }

    /// What the part lost that none of its tests shows.
    fn lost_besides(&self, part: &Part) -> Option<Points> {
        let in_tests: Points = part.cases.iter().flat_map(|case| &case.losses).map(|loss| loss.lost).sum();
        Some(part.max - part.score - in_tests).filter(|lost| *lost > Points::ZERO)
    }

    fn passes(&self, part: &Part) -> usize {
        part.cases.iter().filter(|case| case.passed()).count()
    }
}

/// Whether its outputs are drawings, which stand side by side and must not be wrapped.
fn is_tall(case: &Case) -> bool {
    [&case.expected, &case.actual].into_iter().flatten().any(|text| text.lines().count() > MOST_WRAPPED_LINES)
}
