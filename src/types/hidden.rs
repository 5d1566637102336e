//! The marks as a student sees them, with nothing of a hidden case but its title and its cost.

use std::borrow::Cow;

use super::{Case, Finding, Graded, Loss, Points};

const CODE: &str = "hidden-tests";
const WITHHELD: &str = "hidden";

impl Graded {
    pub fn for_student(&self) -> Cow<'_, Graded> {
        let has_hidden_case = self.parts.iter().flat_map(|part| &part.cases).any(|case| case.hidden);
        if !has_hidden_case && !self.findings.iter().any(|finding| finding.hidden) {
            return Cow::Borrowed(self);
        }
        let mut shown = self.clone();
        shown.parts.iter_mut().flat_map(|part| &mut part.cases).filter(|case| case.hidden).for_each(conceal);
        shown.findings.retain(|finding| !finding.hidden);
        for finding in self.findings.iter().filter(|finding| finding.hidden && finding.lost > Points::ZERO) {
            add_cost(&mut shown.findings, finding);
        }
        // A flag may quote what a hidden run printed.
        if !shown.review.is_empty() {
            shown.review = vec!["The reason is for staff alone, since some of the tests are hidden.".into()];
        }
        shown.reviewed.clear();
        Cow::Owned(shown)
    }
}

fn conceal(case: &mut Case) {
    let withheld = |loss: &Loss| Loss { expected: WITHHELD.into(), got: WITHHELD.into(), ..loss.clone() };
    let losses = case.losses.iter().map(withheld).collect();
    *case = Case { id: case.id.clone(), title: case.title.clone(), hidden: true, losses, ..Case::default() };
}

/// Each part has one finding for all that its hidden tests cost.
fn add_cost(shown: &mut Vec<Finding>, hidden: &Finding) {
    for cost in &hidden.costs {
        let is_same = |finding: &Finding| {
            finding.code == CODE && finding.part.as_ref() == Some(&cost.part) && finding.waived == hidden.waived
        };
        let place = shown.iter().position(is_same).unwrap_or_else(|| {
            shown.push(Finding {
                code: CODE.into(),
                title: "Hidden tests show a mistake".into(),
                part: Some(cost.part.clone()),
                message: "What these tests give your code, and what they expect, is not shown.".into(),
                hint: Some("Read the handout again, and try inputs of your own, such as the smallest one.".into()),
                waived: hidden.waived,
                ..Finding::default()
            });
            shown.len() - 1
        });
        let finding = &mut shown[place];
        finding.charge(&cost.part, &cost.criterion, cost.lost);
        let new: Vec<String> = hidden.cases.iter().filter(|id| !finding.cases.contains(id)).cloned().collect();
        finding.cases.extend(new);
    }
}
