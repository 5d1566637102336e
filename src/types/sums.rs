//! Whether stored results add up, as they do unless someone has edited them.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use super::{Graded, Part, Points, Results};

impl Results {
    pub fn check_sums(&self) -> Result<()> {
        let mut ids = HashSet::new();
        for graded in &self.submissions {
            ensure!(ids.insert(&graded.id), "{} is there twice", graded.id);
            check_student(graded).with_context(|| format!("the marks of {} do not add up", graded.id))?;
        }
        let max = self.submissions.iter().map(|graded| graded.max).max();
        for absent in self.without_work() {
            let Some((score, max)) = absent.score.zip(max) else { continue };
            ensure!((Points::ZERO..=max).contains(&score), "{} has {score} of {max}", absent.id);
        }
        Ok(())
    }
}

fn check_student(graded: &Graded) -> Result<()> {
    graded.parts.iter().try_for_each(|part| check_part(part).with_context(|| format!("in PART {}", part.id)))?;
    let (parts, changes) = (&graded.parts, graded.adjustments.iter().map(|adjustment| adjustment.change));
    check_sum("max", graded.max, "the parts", parts.iter().map(|part| part.max))?;
    check_sum("raw_score", graded.raw_score, "the parts", parts.iter().map(|part| part.score))?;
    check_sum("score", graded.score, "raw_score and the adjustments", changes.chain([graded.raw_score]))
}

fn check_part(part: &Part) -> Result<()> {
    for criterion in &part.criteria {
        ensure!(criterion.score <= criterion.max, "{} has {} of {}", criterion.id, criterion.score, criterion.max);
    }
    check_sum("max", part.max, "the criteria", part.criteria.iter().map(|criterion| criterion.max))?;
    check_sum("score", part.score, "the criteria", part.criteria.iter().map(|criterion| criterion.score))
}

fn check_sum(field: &str, stated: Points, what: &str, terms: impl Iterator<Item = Points>) -> Result<()> {
    let sum: Points = terms.sum();
    ensure!(stated == sum, "{field} is {stated}, and {what} come to {sum}");
    Ok(())
}
