//! grades.csv: one row for each student, absent or not.

use anyhow::Result;

use super::plain::one_line;
use super::summary::{part_of, parts};
use crate::types::{Points, Results, Student};

pub fn csv(results: &Results) -> Result<Vec<u8>> {
    let parts = parts(&results.submissions);
    let by_hand = parts.iter().any(|part| part.by_hand);
    let number = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    let opening = |id: &str, student: &Student, score, max| {
        vec![text(id), text(student.name.as_deref().unwrap_or_default()), number(score), number(max)]
    };
    let mut rows = Vec::new();
    for graded in &results.submissions {
        let known = |points| if graded.is_unmarked() { None } else { Some(points) };
        let mut row = opening(&graded.id, &graded.student, known(graded.score), Some(graded.max));
        let scores = parts.iter().map(|part| part_of(graded, part).filter(|part| !part.is_unfinished()));
        row.extend(scores.map(|part| number(part.map(|part| part.score))));
        row.extend([graded.raw_score, graded.score - graded.raw_score].map(|points| number(known(points))));
        row.extend([true, graded.needs_review].map(|flag| flag.to_string()));
        row.push(text(&graded.review.join(" | ")));
        row.extend(by_hand.then(|| graded.unfinished.to_string()));
        rows.push((&graded.id, row));
    }
    for absent in results.without_work() {
        let max = results.submissions.first().map(|graded| graded.max);
        let mut row = opening(&absent.id, &absent.student, absent.score, max);
        row.extend(parts.iter().map(|_| String::new()));
        let is_submitted = results.not_downloaded.binary_search_by(|other| other.id.cmp(&absent.id)).is_ok();
        let why_blank = if absent.score.is_none() { absent.reason.as_deref() } else { None };
        row.extend([String::new(), String::new(), is_submitted.to_string(), why_blank.is_some().to_string()]);
        row.push(text(why_blank.unwrap_or_default()));
        row.extend(by_hand.then(|| false.to_string()));
        rows.push((&absent.id, row));
    }
    rows.sort_by_key(|(id, _)| *id);

    let mut header = ["id", "name", "score", "max"].map(String::from).to_vec();
    header.extend(parts.iter().map(|part| text(&part.id)));
    header.extend(["raw_score", "adjustment", "submitted", "needs_review", "review"].map(String::from));
    header.extend(by_hand.then(|| "unfinished".into()));
    let mut out = csv::Writer::from_writer(Vec::new());
    out.write_record(header)?;
    rows.iter().try_for_each(|(_, row)| out.write_record(row))?;
    Ok(out.into_inner()?)
}

/// A cell that no spreadsheet takes for a formula, even one that splits rows at semicolons.
fn text(cell: &str) -> String {
    let defuse = |piece: &str| {
        let is_formula = piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    one_line(cell).split(';').map(defuse).collect::<Vec<_>>().join(";")
}
