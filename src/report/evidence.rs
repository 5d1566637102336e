//! Which tests and pictures best show a student their mistakes.

use crate::types::{Case, Finding, Graded, Loss, Part, Picture, Points};

/// A test, with the part that names its criteria.
#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub part: &'a Part,
    pub case: &'a Case,
}

impl<'a> Test<'a> {
    pub fn criterion(&self, loss: &'a Loss) -> &'a str {
        let criterion = self.part.criteria.iter().find(|criterion| criterion.id == loss.criterion);
        criterion.map_or("This test", |criterion| &criterion.title)
    }

    pub fn lost(&self) -> Points {
        self.case.losses.iter().map(|loss| loss.lost).sum()
    }

    /// The picture, if it shows something amiss: a walk that is right teaches nothing about a wrong report.
    pub fn telling_picture(&self) -> Option<&'a Picture> {
        self.case
            .picture
            .as_ref()
            .filter(|picture| picture.wrong_at.is_some() || picture.bad_step.is_some() || falls_short(picture))
    }
}

/// Whether the walk ends before the last step to the goal, or there is no goal to reach.
fn falls_short(picture: &Picture) -> bool {
    let mut ending = picture.path.0.iter().rev().take(2);
    !picture.walk.0.is_empty() && !ending.any(|square| picture.walk.0.contains(square))
}

pub fn failed(graded: &Graded) -> impl Iterator<Item = Test<'_>> {
    let tests = graded.parts.iter().flat_map(|part| part.cases.iter().map(move |case| Test { part, case }));
    tests.filter(|test| !test.case.passed())
}

fn smallest<'a>(graded: &'a Graded, finding: &'a Finding) -> Option<Test<'a>> {
    let Test { part, .. } = failed(graded).find(|test| finding.cases.contains(&test.case.id))?;
    Some(Test { part, case: finding.smallest.as_deref()? })
}

/// Each finding with the test that its message speaks of, unless an earlier finding has shown that test.
pub fn examples(graded: &Graded) -> Vec<(&Finding, Option<Test<'_>>)> {
    let mut shown = Vec::new();
    let example = |finding| {
        let Finding { cases, .. }: &Finding = finding;
        let test = smallest(graded, finding).or(failed(graded).find(|test| Some(&test.case.id) == cases.first()));
        let test = test.filter(|test| !shown.contains(&test.case));
        shown.extend(test.map(|test| test.case));
        (finding, test)
    };
    graded.findings.iter().map(example).collect()
}

/// The failed test with the smallest maze that shows something amiss.
pub fn smallest_maze(graded: &Graded) -> Option<(Test<'_>, &Picture)> {
    let shrunk = graded.findings.iter().filter_map(|finding| smallest(graded, finding));
    let pictured = shrunk.chain(failed(graded)).filter_map(|test| Some((test, test.telling_picture()?)));
    pictured.min_by_key(|(_, picture)| picture.maze.iter().map(String::len).sum::<usize>())
}
