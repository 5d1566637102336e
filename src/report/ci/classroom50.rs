//! Classroom 50's result.json, whose marks are whole numbers.

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Preface, part_feedback, part_name};
use crate::types::{Graded, Part, Points};

/// `variable` reads the environment that Classroom 50's runner sets.
pub fn result(
    graded: &Graded,
    preface: &Preface,
    now: Timestamp,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Value> {
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    let needed = |name| variable(name).with_context(|| format!("{name} is not set, as Classroom 50's runner sets it"));
    for Part { id, max, .. } in &graded.parts {
        ensure!(max.as_f64().fract() == 0.0, "Classroom 50 takes whole marks, but the rubric gives PART {id} {max}");
    }
    let scores = whole_scores(&graded.parts.iter().map(Part::counted).collect::<Vec<_>>(), graded.max);
    let tests = graded.parts.iter().zip(&scores).map(|(part, score)| {
        json!({
            "test-name": part_name(part),
            "passed": part.score >= part.max,
            "score": score,
            "max-score": whole(part.max),
            "output": preface.text() + &part_feedback(graded, part),
        })
    });
    Ok(json!({
        "schema": "classroom50/result/v1",
        "classroom": needed("CLASSROOM")?,
        "assignment": needed("ASSIGNMENT")?,
        "assignment_type": needed("ASSIGNMENT_TYPE")?,
        "owner": needed("OWNER")?,
        "submission": needed("SUBMISSION_TAG")?,
        "commit": needed("COMMIT_URL")?,
        "release": needed("RELEASE_URL")?,
        "review": variable("REVIEW_URL").or(variable("COMMIT_URL")),
        // The runner replaces this with the time of the commit.
        "datetime": now.strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
        "score": scores.iter().sum::<u64>(),
        "max-score": whole(graded.max),
        "tests": tests.collect::<Vec<_>>(),
    }))
}

fn whole(points: Points) -> u64 {
    points.as_f64() as u64
}

/// Rounds the total once, never up to full marks, and gives what that adds to the parts with the largest fractions.
fn whole_scores(scores: &[Points], max: Points) -> Vec<u64> {
    let exact: Points = scores.iter().copied().sum();
    let total = (exact.as_f64().round() as u64).min(whole(max).saturating_sub(u64::from(exact < max)));
    let mut wholes: Vec<u64> = scores.iter().copied().map(whole).collect();
    let spare = total.saturating_sub(wholes.iter().sum());
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].as_f64().fract().total_cmp(&scores[a].as_f64().fract()));
    order.into_iter().take(spare as usize).for_each(|part| wholes[part] += 1);
    wholes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(scores: [f64; 3]) -> Vec<u64> {
        whole_scores(&scores.map(|score| score.try_into().unwrap()), 100.0.try_into().unwrap())
    }

    #[test]
    fn the_total_is_rounded_once() {
        assert_eq!(rounded([10.4, 10.45, 30.4]), [10, 11, 30]);
        assert_eq!(rounded([10.5, 10.6, 30.7]), [10, 11, 31]);
    }

    #[test]
    fn only_full_marks_become_full_marks() {
        assert_eq!(rounded([20.0, 20.0, 59.99]), [20, 20, 59]);
        assert_eq!(rounded([20.0, 20.0, 60.0]), [20, 20, 60]);
    }
}
